# Questions about the members of a drug class or a disease group, and about the stays that have one.
macros: |
  {% extends "table/one_patient.j2" %}
  {% macro class_orders() -%}
    kind.drug AS e WHERE e.patient = {{ patient }} AND e.item = {{ item }} AND {{ window }}
  {%- endmacro %}
  {# Two names with one ingredient, such as a brand and its generic, may or may not be two drugs. #}
  {% macro one_name_per_ingredient() -%}
    NOT EXISTS (
      SELECT 1 FROM (SELECT DISTINCT e.item FROM {{ class_orders() }}) AS ordered
      JOIN {{ drug_ingredients("i") }} ON i.drug_name = ordered.item
      GROUP BY i.ingredient HAVING COUNT(*) > 1
    )
  {%- endmacro %}
  {# `rows` is a FROM clause with its conditions, in which `e` is a row to count. #}
  {% macro most_frequent_name(rows) -%}
    SELECT item FROM (
      SELECT e.item, RANK() OVER (ORDER BY COUNT(*) DESC) AS rnk FROM {{ rows }} GROUP BY e.item
    ) AS ranked
    WHERE rnk = 1
  {%- endmacro %}
  {# The names of another ingredient must not add up to the count of the most frequent name. #}
  {% macro same_top_ingredient(rows) -%}
    NOT EXISTS (
      SELECT 1 FROM (
        SELECT e.item, COUNT(*) AS order_count, MAX(COUNT(*)) OVER () AS top_count FROM {{ rows }} GROUP BY e.item
      ) AS counts
      JOIN {{ drug_ingredients("i") }} ON i.drug_name = counts.item
      GROUP BY i.ingredient HAVING SUM(order_count) >= MAX(top_count) AND MAX(order_count) < MAX(top_count)
    )
  {%- endmacro %}
  {% macro all_orders() %}kind.drug AS e WHERE e.item = {{ item }} AND {{ window }}{% endmacro %}
  {% macro orders_in_disease_stays() -%}
    (SELECT DISTINCT a.patient, a.visit FROM kind.diagnosis AS a WHERE a.item = {{ item }} AND {{ window }}) AS stay
    JOIN kind.drug AS e ON e.patient = stay.patient AND e.visit = stay.visit
    WHERE e.item = {{ other }}
  {%- endmacro %}
  {% macro stays_with(event_kind, alias, concept_slot) -%}
    SELECT {{ alias }}.visit FROM kind.{{ event_kind }} AS {{ alias }} WHERE {{ alias }}.item = {{ concept_slot }}
  {%- endmacro %}
  {% macro stay_count_hint() -%}
    Count each hospital stay once, however many such records it has. Any time period applies to the time of admission.
  {%- endmacro %}
  {% macro long_periods() %}none abs-year-* rel-year-this rel-year-last rel-year-since{% endmacro %}
  {% macro reporting_periods() %}{{ long_periods() }} abs-month-in abs-month-since rel-month-since{% endmacro %}

shared:
  class_question: &class_question
    witness: {e: drug}
    slots: &slots
      patient: e.patient
      item: e.item
      window: {window: e, without: "{{ ago_filters() }}"}
    concepts: {item: drug_class}
  stay_slots: &stay_slots
    item: a.item
    other: b.item
    window: {window: a, filters: "{{ reporting_periods() }}"}
  # Eye drops are no beta blocker. Patient 3 has metoprolol under two names.
  rows: &rows
    admission: |
      patient | visit | time             | end_time
      1       | 10    | 2105-02-27 08:00 | 2105-03-05
      1       | 11    | 2105-03-20 08:00 | 2105-03-25
      2       | 20    | 2105-03-01 08:00 | 2105-03-11
      3       | 30    | 2105-06-01 08:00 | 2105-06-09
      4       | 40    | 2105-12-30 08:00 |
    diagnosis: |
      patient | visit | time             | item                            | icd_code
      1       | 10    | 2105-02-27 08:00 | acute systolic heart failure    | I50.21
      1       | 10    | 2105-02-27 08:00 | chronic diastolic heart failure | I50.32
      1       | 11    | 2105-03-20 08:00 | chronic diastolic heart failure | I50.32
      1       | 11    | 2105-03-20 08:00 | type 2 diabetes mellitus        | E11.9
      2       | 20    | 2105-03-01 08:00 | congestive heart failure        | 428.0
      2       |       | 2105-08-01 08:00 | congestive heart failure        | 428.0
      2       |       | 2105-09-01 08:00 | congestive heart failure        | 428.0
      3       | 30    | 2105-06-01 08:00 | type 2 diabetes mellitus        | E11.9
      4       | 40    | 2105-12-30 08:00 | heart failure, unspecified      | I50.9
    drug: |
      patient | visit | time             | end_time         | item                | route
      1       | 10    | 2105-02-28 10:00 | 2105-03-01 10:00 | labetalol           | iv
      1       | 10    | 2105-03-01 10:00 | 2105-03-02 10:00 | labetalol           | iv
      1       | 10    | 2105-03-03 10:00 | 2105-03-05 00:00 | carvedilol          | po
      1       | 10    | 2105-03-01 12:00 | 2105-03-02 00:00 | furosemide          | iv
      1       | 11    | 2105-03-21 10:00 | 2105-03-25 00:00 | atenolol            | po
      1       | 11    | 2105-03-21 10:00 | 2105-03-22 10:00 | labetalol           | iv
      1       | 11    | 2105-03-24 10:00 | 2105-03-25 10:00 | timolol             | both eyes
      1       | 11    | 2105-03-22 10:00 | 2105-03-25 00:00 | lisinopril          | po
      2       | 20    | 2105-03-02 08:00 | 2105-03-09 00:00 | timolol             | both eyes
      2       | 20    | 2105-03-02 08:00 | 2105-03-09 00:00 | lasix               | iv
      3       | 30    | 2105-06-02 08:00 | 2105-06-03 08:00 | metoprolol tartrate | po
      3       | 30    | 2105-06-03 08:00 | 2105-06-04 08:00 | lopressor           | po
      3       | 30    | 2105-06-04 08:00 | 2105-06-05 08:00 | toprol              | po
    lab: |
      patient | visit | time             | item          | value
      1       | 10    | 2105-03-01 12:00 | urea nitrogen | 5
      1       | 10    | 2105-03-01 13:00 | urea nitrogen | 25
      1       | 10    | 2105-03-02 12:00 | bun           | 35
      1       | 10    | 2105-03-02 12:01 | urea nitrogen | 50
      2       | 20    | 2105-03-02 09:00 | urea nitrogen |
      2       | 20    | 2105-03-02 10:00 | urea nitrogen | 15
  values:
    - &drug {item: beta blocker}
    - &disease {item: heart failure}
    - &march {window: abs-month-in 2105-03}

families:
  - <<: *class_question
    id: concept.drug.list_in_class
    question:
      - Which {{ item.plural }} was patient {{ patient }} prescribed {{ window }}?
      - List the {{ item.plural }} ordered for patient {{ patient }} {{ window }}.
      - What {{ item.plural }} did patient {{ patient }} have orders for {{ window }}?
      - "Pt {{ patient }}: which {{ item.plural }} were ordered {{ window }}?"
      - Show me all {{ item.plural }} prescribed to patient {{ patient }} {{ window }}.
      - I need the names of the {{ item.plural }} that patient {{ patient }} was prescribed {{ window }}.
    hint: Give only the names, as they are stored.
    answer: list
    sql: SELECT DISTINCT e.item FROM {{ class_orders() }}
    examples:
      - rows: *rows
        ask:
          - {<<: *drug, patient: 1, answer: [labetalol, carvedilol, atenolol]}
          - {<<: *drug, patient: 1, window: abs-month-in 2105-02, answer: [labetalol]}
          - {<<: *drug, patient: 2, answer: dropped}

  - <<: *class_question
    id: concept.drug.count_in_class
    question:
      - How many different {{ item.plural }} was patient {{ patient }} prescribed {{ window }}?
      - Count the distinct {{ item.plural }} ordered for patient {{ patient }} {{ window }}.
      - How many different {{ item.plural }} were ordered for patient {{ patient }} {{ window }}?
      - Number of different {{ item.plural }} ordered for pt {{ patient }} {{ window }}?
      - Give me the number of distinct {{ item.plural }} prescribed to patient {{ patient }} {{ window }}.
      - How many distinct {{ item.plural }} did patient {{ patient }} have orders for {{ window }}?
    hint: Count distinct names, not prescriptions.
    answer: count
    sql: SELECT COUNT(DISTINCT e.item) FROM {{ class_orders() }}
    require: &one_name {one_name_per_ingredient: "{{ one_name_per_ingredient() }}"}
    examples:
      - rows: *rows
        ask:
          - {<<: *drug, patient: 1, answer: [3]}
          - {<<: *drug, patient: 1, window: rel-hosp-first, answer: [2]}
          - {<<: *drug, patient: 2, answer: [0]}
          - {<<: *drug, patient: 3, answer: dropped}

  - <<: *class_question
    id: concept.drug.nth_in_class
    needs: '{{ dated(["drug"]) }}'
    slots: {<<: *slots, order: {operation: order, only: [first, last]}}
    question:
      - What was the {{ order }} {{ item }} prescribed to patient {{ patient }} {{ window }}?
      - Tell me which {{ item }} was {{ order.adverb }} ordered for patient {{ patient }} {{ window }}.
      - Which {{ item }} was patient {{ patient }} {{ order.adverb }} prescribed {{ window }}?
      - "Pt {{ patient }}: name of {{ order }} {{ item }} ordered {{ window }}?"
      - Which drug was on patient {{ patient }}'s {{ order }} {{ item }} order {{ window }}?
      - Name the {{ order }} {{ item }} ordered for patient {{ patient }} {{ window }}.
    hint: Give only the name. If several have the same {{ by_precision(["drug"], "time", "date") }}, list them all.
    answer: list
    sql: |
      SELECT DISTINCT item FROM (
        SELECT e.item, {{ order.rank("e.time") }} AS rnk FROM {{ class_orders() }}
      ) AS orders
      WHERE rnk = {{ order.n }}
    examples:
      - rows: *rows
        ask:
          - {<<: *drug, patient: 1, order: last, window: rel-hosp-first, answer: [carvedilol]}
          - {<<: *drug, patient: 1, order: last, answer: [atenolol, labetalol]}
          - {<<: *drug, patient: 1, order: first, answer: [labetalol]}

  - <<: *class_question
    id: concept.drug.switched_in_class
    needs: '{{ unsupported("prescriptions have no time of day") if precision("drug") != "second" else "" }}'
    slots: {<<: *slots, window: {window: e, filters: [none, rel-hosp-first, rel-hosp-last]}}
    # The classes whose members are alternatives to each other.
    concepts:
      item: [antibiotic, beta-lactam, cephalosporin, opioid, benzodiazepine, antipsychotic, anticonvulsant, anticoagulant,
        beta blocker, calcium channel blocker, ACE inhibitor or ARB, statin, loop diuretic, vasopressor, corticosteroid,
        proton pump inhibitor]
    near_miss: []
    question:
      - Was patient {{ patient }} switched from one {{ item }} to another {{ window }}?
      - Check whether patient {{ patient }} was changed from one {{ item }} to another {{ window }}.
      - Did the team switch patient {{ patient }} from one {{ item }} to a different one {{ window }}?
      - "Pt {{ patient }}: any switch between {{ item.plural }} {{ window }}?"
      - Was one {{ item }} replaced with another for patient {{ patient }} {{ window }}?
      - Did patient {{ patient }} switch {{ item.plural }} {{ window }}?
    hint:
      - In each hospital stay, the course of a drug runs from the earliest start to the latest end of the prescriptions with its name.
      - Answer yes if a course starts and ends strictly later than another in that stay, and starts at most 24 hours before or after the other's end.
    answer: boolean
    sql: |
      WITH course AS (
        SELECT e.visit, MIN(e.time) AS start_time, MAX(e.end_time) AS end_time
        FROM {{ class_orders() }}
        GROUP BY e.visit, e.item
      )
      SELECT COUNT(*) > 0
      FROM course AS earlier_course JOIN course AS later_course ON later_course.visit = earlier_course.visit
      WHERE later_course.start_time > earlier_course.start_time AND later_course.end_time > earlier_course.end_time
        AND ABS(EPOCH(later_course.start_time) - EPOCH(earlier_course.end_time)) <= 24 * 3600
    require:
      <<: *one_name
      ended_inpatient_orders: NOT EXISTS (SELECT 1 FROM {{ class_orders() }} AND (e.end_time IS NULL OR e.visit IS NULL))
    examples:
      - rows: *rows
        ask:
          # Carvedilol starts exactly 24 hours after labetalol ends.
          - {<<: *drug, patient: 1, window: rel-hosp-first, answer: [yes]}
          # Two drugs that start together are no switch.
          - {<<: *drug, patient: 1, window: rel-hosp-last, answer: [no]}
          - {<<: *drug, patient: 3, answer: dropped}

  - id: concept.drug.two_classes_in_stay
    witness: {a: drug, b: {kind: drug, same: [patient, visit]}}
    slots: {patient: a.patient, item: a.item, other: b.item}
    concepts: {item: drug_class, other: drug_class}
    near_miss: [{swap: other, same: patient}]
    question:
      - Was patient {{ patient }} ever prescribed both {{ item }} and {{ other }} in the same admission?
      - Check whether patient {{ patient }} had orders for both {{ item }} and {{ other }} during one hospital stay.
      - Did any of patient {{ patient }}'s admissions include orders for both {{ item }} and {{ other }}?
      - "Pt {{ patient }}: {{ item }} and {{ other }} ever ordered in the same stay?"
      - Has patient {{ patient }} had a hospital stay with prescriptions for both {{ item }} and {{ other }}?
      - Were {{ item.plural }} and {{ other.plural }} ever ordered for patient {{ patient }} in the same admission?
    hint: The two prescriptions must belong to one hospital stay. They need not overlap.
    answer: boolean
    sql: |
      SELECT COUNT(*) > 0 FROM kind.drug AS a JOIN kind.drug AS b ON b.visit = a.visit
      WHERE a.patient = {{ patient }} AND b.patient = {{ patient }} AND a.item = {{ item }} AND b.item = {{ other }}
    examples:
      - rows: *rows
        ask:
          - {<<: *drug, patient: 1, other: loop diuretic, answer: [yes]}
          - {patient: 1, item: ACE inhibitor, other: loop diuretic, answer: [no]}
          - {<<: *drug, patient: 2, other: loop diuretic, answer: [no]}

  - id: concept.lab.extreme_after_first_order
    witness: {a: drug, b: {kind: lab, same: [patient, visit], after: a}}
    needs: '{{ unsupported("prescriptions or lab tests have no time of day") if by_precision(["drug", "lab"], "", "yes") else "" }}'
    slots:
      patient: a.patient
      item: a.item
      other: b.item
      sort: sort
      period:
        choices:
          24_hours: {words: 24 hours, sql: "{0} + INTERVAL 24 HOUR"}
          72_hours: {words: 72 hours, sql: "{0} + INTERVAL 72 HOUR"}
      window: {window: a, filters: [none, rel-hosp-*]}
    # The drugs after which these tests are monitored.
    concepts:
      item: [ACE inhibitor, ARB, diuretic, loop diuretic, thiazide diuretic, aldosterone antagonist, NSAID, nephrotoxic drug]
      other: [potassium, sodium, creatinine, urea nitrogen]
    question:
      - What was patient {{ patient }}'s {{ sort }} {{ other }} in the {{ period }} after their first {{ item }} order {{ window }}?
      - Find the {{ sort }} {{ other }} within {{ period }} after patient {{ patient }} was first prescribed {{ item }} {{ window }}.
      - After patient {{ patient }} was first started on {{ item }} {{ window }}, what was the {{ sort }} {{ other }} over the next {{ period }}?
      - "Pt {{ patient }}: {{ sort }} {{ other }} in the {{ period }} after first {{ item }} order {{ window }}?"
      - Give me patient {{ patient }}'s {{ sort }} {{ other }} result in the {{ period }} following their first order for {{ item }} {{ window }}.
      - What was the {{ sort }} {{ other }} value in the {{ period }} after patient {{ patient }}'s first {{ item }} prescription {{ window }}?
    hint:
      - Use the results that are strictly later than the start of that prescription, and at most {{ period }} later.
      - A stay selects only the prescription. Give only the number.
    answer: number
    sql: |
      WITH first_order AS (
        SELECT MIN(a.time) AS time FROM kind.drug AS a
        WHERE a.patient = {{ patient }} AND a.item = {{ item }} AND {{ window }}
      )
      SELECT DISTINCT value FROM (
        SELECT b.value, {{ sort.rank("b.value") }} AS rnk
        FROM first_order JOIN kind.lab AS b ON b.time > first_order.time AND b.time <= {{ period("first_order.time") }}
        WHERE b.patient = {{ patient }} AND b.item = {{ other }}
      ) AS results
      WHERE rnk = 1
    require:
      comparable_results_in_ended_period: |
        (
          SELECT COUNT(b.value) = COUNT(*) AND {{ period("MIN(first_order.time)") }} <= {{ now }}
            {{ "AND COUNT(DISTINCT COALESCE(b.unit, '')) = 1" if has("lab", "unit") }}
          FROM (
            SELECT MIN(a.time) AS time FROM kind.drug AS a
            WHERE a.patient = {{ patient }} AND a.item = {{ item }} AND {{ window }}
          ) AS first_order
          JOIN kind.lab AS b ON b.time > first_order.time AND b.time <= {{ period("first_order.time") }}
          WHERE b.patient = {{ patient }} AND b.item = {{ other }}
        )
    examples:
      - rows: *rows
        ask:
          # Furosemide starts at 12:00. The result at that time does not count, and that of 24 hours later does.
          - &after_diuretic {patient: 1, item: loop diuretic, other: urea nitrogen, sort: highest, period: 24_hours, answer: [35]}
          - {<<: *after_diuretic, sort: lowest, answer: [25]}
          - {<<: *after_diuretic, period: 72_hours, answer: [50]}
          - {<<: *after_diuretic, patient: 2, answer: dropped}

  - id: concept.diagnosis.count_stays
    witness: {e: diagnosis}
    slots: {<<: *slots, window: {window: e, filters: "{{ long_periods() }}"}}
    concepts: item
    question:
      - How many admissions with a diagnosis of {{ item }} did patient {{ patient }} have {{ window }}?
      - Count patient {{ patient }}'s hospital stays {{ window }} with a diagnosis of {{ item }}.
      - In how many of patient {{ patient }}'s admissions {{ window }} was {{ item }} listed as a diagnosis?
      - Number of admissions with a dx of {{ item }} for pt {{ patient }} {{ window }}?
      - How many of patient {{ patient }}'s hospital stays {{ window }} were coded for {{ item.bare }}?
      - Tell me how many of patient {{ patient }}'s hospitalizations {{ window }} had a diagnosis of {{ item }}.
    hint: "{{ stay_count_hint() }}"
    answer: count
    sql: |
      SELECT COUNT(*) FROM kind.admission AS v
      WHERE v.patient = {{ patient }} AND {{ window("v") }}
        AND v.visit IN ({{ stays_with("diagnosis", "e", item) }} AND e.patient = {{ patient }})
    examples:
      - rows: *rows
        ask:
          - {<<: *disease, patient: 1, answer: [2]}
          - {<<: *disease, patient: 2, answer: [1]}  # two diagnoses belong to no stay
          - {<<: *disease, patient: 1, window: abs-year-in 2104, answer: [0]}

  - id: concept.diagnosis.list_in_group
    witness: {e: diagnosis}
    slots: {<<: *slots, window: {window: e, filters: "{{ long_periods() }} rel-hosp-*"}}
    concepts: item
    question:
      - Which specific {{ item.bare }} diagnoses were recorded for patient {{ patient }} {{ window }}?
      - List the {{ item }} diagnoses on patient {{ patient }}'s chart {{ window }}.
      - Under which diagnosis names was patient {{ patient }}'s {{ item }} recorded {{ window }}?
      - "Pt {{ patient }}: exact {{ item }} diagnoses {{ window }}?"
      - Show me the full name of each {{ item }} diagnosis that patient {{ patient }} had {{ window }}.
      - What {{ item }} diagnoses were listed for patient {{ patient }} {{ window }}?
    hint:
      - '{{ kind_hint(words("diagnosis")) }}'
      - Give only the names, as they are stored.
    answer: list
    sql: SELECT DISTINCT e.item FROM kind.diagnosis AS e WHERE e.patient = {{ patient }} AND e.item = {{ item }} AND {{ window }}
    examples:
      - rows: *rows
        ask:
          - {<<: *disease, patient: 1, answer: [acute systolic heart failure, chronic diastolic heart failure]}
          - {<<: *disease, patient: 1, window: rel-hosp-last, answer: [chronic diastolic heart failure]}

  - id: concept.cohort.diagnosis.codes_in_group
    witness: {e: diagnosis}
    slots: &cohort_slots {item: e.item, window: {window: e, filters: "{{ reporting_periods() }}"}}
    concepts: item
    question:
      - Which ICD codes were used for {{ item.bare }} {{ window }}?
      - List the {{ item.bare }} ICD codes recorded {{ window }}.
      - What diagnosis codes did we record for {{ item.bare }} {{ window }}?
      - ICD codes used for {{ item.bare }} {{ window }}?
      - Show me every {{ item.bare }} code that was assigned to a patient {{ window }}.
      - Under which ICD codes was {{ item.bare }} recorded {{ window }}?
    hint: Give each code that at least one such diagnosis has, exactly as it is stored.
    answer: list
    sql: SELECT DISTINCT e.icd_code FROM kind.diagnosis AS e WHERE e.item = {{ item }} AND {{ window }}
    require:
      # Some sources store a list of codes in one cell.
      one_code_per_diagnosis: |
        NOT EXISTS (SELECT 1 FROM kind.diagnosis AS e WHERE e.item = {{ item }} AND {{ window }} AND INSTR(e.icd_code, ',') > 0)
    examples:
      - rows: *rows
        ask:
          - {<<: [*disease, *march], answer: [I50.32, "428.0"]}
          - {<<: *disease, window: abs-month-in 2105-06, answer: dropped}

  - id: concept.cohort.diagnosis.stays
    witness: {e: diagnosis}
    slots: *cohort_slots
    concepts: item
    question:
      - How many admissions {{ window }} had a diagnosis of {{ item }}?
      - Count the hospital stays with a diagnosis of {{ item }} {{ window }}.
      - How many hospitalizations {{ window }} were coded for {{ item.bare }}?
      - Number of admissions with a dx of {{ item }} {{ window }}?
      - How many of our admissions {{ window }} listed {{ item }} as a diagnosis?
      - Give me the number of inpatient stays {{ window }} with a diagnosis of {{ item }}.
    hint: "{{ stay_count_hint() }}"
    answer: count
    sql: |
      SELECT COUNT(*) FROM kind.admission AS v
      WHERE v.visit IN ({{ stays_with("diagnosis", "e", item) }}) AND {{ window("v") }}
    examples:
      - rows: *rows
        ask:
          - {<<: *disease, answer: [4]}
          - {<<: [*disease, *march], answer: [2]}

  - id: concept.cohort.diagnosis.stays_without_class
    witness: {a: diagnosis, b: {kind: drug, same: [patient, visit]}}
    slots: *stay_slots
    concepts: &disease_and_class {item: disease, other: drug_class}
    near_miss: []
    question:
      - How many admissions with {{ item }} {{ window }} had no order for {{ other }}?
      - Count the hospital stays {{ window }} with a diagnosis of {{ item }} and no {{ other }} order.
      - In how many admissions with {{ item }} {{ window }} was no {{ other }} prescribed?
      - Number of admissions {{ window }} with {{ item }} but no {{ other }} ordered?
      - Of the stays with a diagnosis of {{ item }} {{ window }}, how many had no prescription for {{ other }}?
      - How many hospitalizations with {{ item }} {{ window }} went without an order for {{ other }}?
    hint:
      - Only stays that have ended count, and only the prescriptions that belong to that stay.
      - "{{ stay_count_hint() }}"
    answer: count
    sql: |
      SELECT COUNT(*) FROM kind.admission AS v
      WHERE v.visit IN ({{ stays_with("diagnosis", "a", item) }}) AND v.end_time IS NOT NULL AND {{ window("v") }}
        AND NOT EXISTS (SELECT 1 FROM kind.drug AS b WHERE b.patient = v.patient AND b.visit = v.visit AND b.item = {{ other }})
    examples:
      - rows: *rows
        ask:
          # Stays 10 and 20. Patient 1 had lisinopril only in stay 11, and stay 40 has not ended.
          - {<<: *disease, other: ACE inhibitor or ARB, answer: [2]}
          - {<<: [*disease, *march], other: beta blocker, answer: [1]}

  - id: concept.cohort.diagnosis.share_with_disease
    witness: {a: diagnosis, b: diagnosis}
    slots: {<<: *stay_slots, window: {window: a, filters: "{{ long_periods() }}"}}
    concepts: [item, other]
    question:
      - What percentage of patients diagnosed with {{ item }} {{ window }} also have a diagnosis of {{ other }}?
      - Give me the percentage of patients diagnosed with {{ item }} {{ window }} who have {{ other }} on record too.
      - Of the patients diagnosed with {{ item }} {{ window }}, what percent were ever diagnosed with {{ other }}?
      - Percent of pts diagnosed with {{ item }} {{ window }} who also have a dx of {{ other }}?
      - Among patients diagnosed with {{ item }} {{ window }}, what percent also have {{ other }} in their chart?
      - What percent of our patients diagnosed with {{ item }} {{ window }} have ever been diagnosed with {{ other }}?
    hint: Count each patient once. Any time period applies only to {{ item.bare }}. The other diagnosis may be from any time, earlier or later.
    answer: number
    sql: |
      WITH cohort AS (
        SELECT DISTINCT a.patient FROM kind.diagnosis AS a WHERE a.item = {{ item }} AND {{ window }}
      ), comorbid AS (
        SELECT DISTINCT b.patient FROM kind.diagnosis AS b WHERE b.item = {{ other }}
      )
      SELECT 100.0 * COUNT(comorbid.patient) / COUNT(*)
      FROM cohort LEFT JOIN comorbid ON comorbid.patient = cohort.patient
    examples:
      - rows: *rows
        ask:
          - {<<: *disease, other: diabetes, answer: [33.333]}
          - {item: diabetes, other: heart failure, answer: [50]}

  - id: concept.cohort.drug.share_of_stays
    witness: {e: drug}
    slots: *cohort_slots
    concepts: {item: drug_class}
    question:
      - What percentage of admissions {{ window }} had an order for {{ item }}?
      - Give me the percentage of hospital stays {{ window }} in which {{ item }} was prescribed.
      - In what percent of admissions {{ window }} did we prescribe {{ item }}?
      - Percent of admissions {{ window }} with any {{ item }} order?
      - Calculate the percentage of inpatient stays {{ window }} that had at least one {{ item }} order.
      - What percent of our hospitalizations {{ window }} included a prescription for {{ item }}?
    hint:
      - Only stays that have ended count.
      - "{{ stay_count_hint() }}"
    answer: number
    sql: |
      SELECT 100.0 * (
        SELECT COUNT(DISTINCT v.visit)
        FROM kind.admission AS v JOIN kind.drug AS e ON e.patient = v.patient AND e.visit = v.visit
        WHERE e.item = {{ item }} AND v.end_time IS NOT NULL AND {{ window("v") }}
      ) / stays.stay_count
      FROM (
        SELECT COUNT(*) AS stay_count FROM kind.admission AS v WHERE v.end_time IS NOT NULL AND {{ window("v") }}
      ) AS stays
    examples:
      - rows: *rows
        ask:
          - {<<: *drug, answer: [75]}
          - {<<: [*drug, *march], answer: [50]}

  - id: concept.cohort.drug.top_in_class
    witness: {e: drug}
    slots: *cohort_slots
    concepts: {item: drug_class}
    question:
      - What was the most commonly prescribed {{ item.bare }} {{ window }}?
      - Tell me which {{ item }} was ordered most often {{ window }}.
      - Which {{ item }} did we prescribe most often {{ window }}?
      - Most ordered {{ item.bare }} {{ window }}?
      - Of all {{ item.plural }}, which had the most orders {{ window }}?
      - What was our most frequently ordered {{ item.bare }} {{ window }}?
    hint: &top_hint Count the prescriptions for each stored name, and give only the name.
    answer: text
    sql: "{{ most_frequent_name(all_orders()) }}"
    require: {same_top_ingredient: "{{ same_top_ingredient(all_orders()) }}"}
    examples:
      - rows: *rows
        ask:
          - {<<: [*drug, *march], answer: [labetalol]}
          - {<<: *drug, answer: dropped}  # the three names of metoprolol have as many orders as labetalol
          - {item: loop diuretic, answer: dropped}

  - id: concept.cohort.diagnosis.top_in_class
    witness: {a: diagnosis, b: {kind: drug, same: [patient, visit]}}
    slots: {<<: *stay_slots, window: {window: a, filters: "{{ long_periods() }}"}}
    concepts: *disease_and_class
    question:
      - Which {{ other }} was prescribed most often in admissions with a diagnosis of {{ item }} {{ window }}?
      - Find the most commonly ordered {{ other.bare }} in stays with a diagnosis of {{ item }} {{ window }}.
      - For inpatients diagnosed with {{ item }} {{ window }}, which {{ other }} did we order most during those stays?
      - Most ordered {{ other.bare }} in admissions with {{ item }} {{ window }}?
      - In stays with a diagnosis of {{ item }} {{ window }}, what was the most frequently prescribed {{ other.bare }}?
      - Which {{ other }} had the most orders in hospitalizations with {{ item }} {{ window }}?
    hint:
      - Use all prescriptions of the hospital stays with that diagnosis. Any time period applies to the diagnosis.
      - *top_hint
    answer: text
    sql: "{{ most_frequent_name(orders_in_disease_stays()) }}"
    require: {same_top_ingredient: "{{ same_top_ingredient(orders_in_disease_stays()) }}"}
    examples:
      - rows: *rows
        ask:
          - {<<: *disease, other: beta blocker, answer: [labetalol]}
          - {item: diabetes, other: beta blocker, answer: dropped}
