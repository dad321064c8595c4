# The measures of composed templates. docs/guides/compose.md explains the keys.
# In the examples, every admission except 99 meets the criteria.
macros: |
  {% macro cohort() %}kind.admission AS v WHERE {{ in_cohort("v") }}{% endmacro %}
  {% macro ended() %}{{ cohort() }} AND v.end_time IS NOT NULL{% endmacro %}
  {% macro stay_days() %}(EPOCH(v.end_time) - EPOCH(v.time)) / 86400.0{% endmacro %}
  {% macro mortality() %}100.0 * SUM(v.died) / COUNT(*){% endmacro %}
  {% macro known_outcomes() %}COUNT(v.died) = COUNT(*) AS require_known_outcomes{% endmacro %}
  {% macro ended_hint() %}Only admissions that have ended count.{% endmacro %}
  {% macro stay_hint() %}{{ ended_hint() }} Give the elapsed days from admission to discharge, with a fraction.{% endmacro %}
  {% macro median(sql) -%}
    WITH measured AS ({{ sql }}),
    ranked AS (
      SELECT value, RANK() OVER (ORDER BY value) AS rnk, COUNT(*) OVER (PARTITION BY value) AS tie_count,
        COUNT(*) OVER () AS row_count
      FROM measured
    )
    SELECT AVG(DISTINCT value) FROM ranked
    WHERE rnk <= row_count / 2.0 + 1 AND rnk + tie_count - 1 >= row_count / 2.0
  {%- endmacro %}
  {% macro median_hint() %}The median of an even number of values is the mean of the middle two.{% endmacro %}
  {% macro lab_results() -%}
    kind.admission AS v JOIN kind.lab AS e ON e.visit = v.visit
    WHERE {{ in_cohort("v") }} AND e.item = {{ item }} AND e.value IS NOT NULL
  {%- endmacro %}
  {% macro top_items(kind) -%}
    WITH item_counts AS (
      SELECT e.item, COUNT(DISTINCT v.visit) AS admission_count
      FROM kind.admission AS v JOIN kind.{{ kind }} AS e ON e.visit = v.visit
      WHERE {{ in_cohort("v") }} AND e.item IS NOT NULL GROUP BY e.item
    )
    SELECT item FROM (
      SELECT item, RANK() OVER (ORDER BY admission_count DESC) AS rnk FROM item_counts
    ) AS ranked WHERE rnk <= {{ top }}
  {%- endmacro %}
  {% macro top_hint() -%}
    Rank the stored names by the number of those admissions that have them, and not by records.
    Include every name that fewer than {{ top }} others outrank, and give only the names.
  {%- endmacro %}

shared:
  stays: &stays
    admission: |
      patient | visit | time             | end_time         | age | died
      1       | 10    | 2104-03-01 00:00 | 2104-03-02 12:00 | 60  | 0
      1       | 11    | 2104-04-01 12:00 | 2104-04-05 12:00 | 60  | 0
      1       | 12    | 2105-02-01 00:00 | 2105-02-05 00:00 | 61  | 1
      2       | 20    | 2105-03-01 00:00 | 2105-03-11 00:00 | 40  | 0
      2       | 99    | 2105-04-10 00:01 | 2105-05-30 00:00 | 40  | 1
      3       | 30    | 2105-12-30 00:00 |                  | 29  |
  labs: &labs
    <<: *stays
    lab: |
      visit | time             | item       | value | unit
      10    | 2104-03-01 01:00 | creatinine | 1     | mg/dl
      10    | 2104-03-01 02:00 | creatinine | 3     | mg/dl
      11    | 2104-04-02 00:00 | creatinine |       | mg/dl
      20    | 2105-03-02 00:00 | creatinine | 2     | mg/dl
      20    | 2105-03-02 00:00 | sodium     | 140   | meq/l
      30    | 2105-12-30 01:00 | creatinine | 7     | mg/dl
      99    | 2105-04-11 00:00 | creatinine | 9     | mg/dl
  lab_witness: &lab_witness {e: {kind: lab, same: [visit], where: e.value IS NOT NULL}}
  patient: &patient {patient: v.patient}

measures:
  - id: count
    weight: 3
    question:
      - What is the number of {{ admissions }}?
      - "{{ intro }} How many are there?"
      - Count the {{ admissions }}.
      - "{{ intro }} How many such admissions are there?"
      - I need the number of {{ admissions }}.
      - "{{ intro }} How many admissions qualify?"
    answer: count
    sql: SELECT COUNT(*) FROM {{ cohort() }}
    examples: [{rows: *stays, ask: [{answer: [5]}]}]

  - id: patient_count
    weight: 2
    question:
      - How many {{ patients_had }}?
      - "{{ intro }} How many different patients is that?"
      - Can you tell me how many {{ patients_had }}?
      - "{{ intro }} Count the unique patients."
      - I need to know how many {{ patients_had }}.
      - "{{ intro }} How many patients do they belong to?"
    hint: One such admission is enough, and each patient counts once.
    answer: count
    sql: SELECT COUNT(DISTINCT v.patient) FROM {{ cohort() }}
    examples: [{rows: *stays, ask: [{answer: [3]}]}]

  - id: patient_list
    question:
      - Which {{ patients_had }}?
      - "{{ intro }} List the patients."
      - Show me which {{ patients_had }}.
      - "{{ intro }} Which patients does that include?"
      - Can you list which {{ patients_had }}?
      - "{{ intro }} Give me the patient IDs."
    hint: One such admission is enough. Give only the patients' ids.
    answer: list
    sql: SELECT DISTINCT v.patient FROM {{ cohort() }}
    examples: [{rows: *stays, ask: [{answer: [1, 2, 3]}]}]

  - id: admission_list
    question:
      - List the {{ admissions }}.
      - "{{ intro }} Which admissions qualify?"
      - Pull the IDs of {{ admissions }}.
      - "{{ intro }} List the admission IDs."
      - Find all {{ admissions }}.
      - "{{ intro }} Show me their IDs."
    hint: Give only the admissions' ids.
    answer: list
    sql: SELECT v.visit FROM {{ cohort() }}
    examples: [{rows: *stays, ask: [{answer: [10, 11, 12, 20, 30]}]}]

  - id: mortality
    question:
      - What was the in-hospital mortality for {{ admissions }}?
      - "{{ intro }} What percentage ended in death?"
      - Give me the inpatient death rate for {{ admissions }}.
      - "{{ intro }} What was the in-hospital mortality?"
      - Calculate hospital mortality among {{ admissions }}.
      - "{{ intro }} How often did the patient die in the hospital, as a percentage?"
    hint: "{{ ended_hint() }} Give the percentage of them in which the patient died."
    answer: number
    sql: SELECT {{ mortality() }}, {{ known_outcomes() }} FROM {{ ended() }}
    examples: [{rows: *stays, ask: [{answer: [25]}]}]

  - id: readmission
    needs: ordered_visits
    question:
      - What was the 30-day readmission rate after {{ admissions }}?
      - "{{ intro }} What percentage led to a readmission within 30 days?"
      - Give me the 30-day readmit rate for {{ admissions }}.
      - "{{ intro }} What was the 30-day readmission rate?"
      - Calculate 30-day all-cause readmissions, as a percentage, for {{ admissions }}.
      - "{{ intro }} What percent were followed by a readmission in 30 days?"
    hint:
      - Only admissions that ended in a live discharge at least 30 days before the current time count.
      - Give the percentage of them for which another admission of the patient, of any sort, began from 0 to 30 days after the discharge.
    answer: number
    sql: |
      SELECT 100.0 * COUNT(DISTINCT CASE WHEN readmission.visit IS NOT NULL THEN v.visit END)
        / COUNT(DISTINCT v.visit)
      FROM kind.admission AS v
      LEFT JOIN kind.admission AS readmission ON readmission.patient = v.patient AND readmission.visit <> v.visit
        AND readmission.time BETWEEN v.end_time AND v.end_time + INTERVAL 30 DAY
      WHERE {{ in_cohort("v") }} AND v.died = 0 AND v.end_time <= {{ now }} - INTERVAL 30 DAY
    # Admission 11 began exactly 30 days after 10 ended, and 99 a minute too late for 20.
    examples: [{rows: *stays, ask: [{answer: [33.333]}]}]

  - id: mean_stay
    without: long_stay
    weight: 1.5
    question:
      - What was the average length of stay for {{ admissions }}?
      - "{{ intro }} What was the mean length of stay?"
      - Give me the mean LOS in days for {{ admissions }}.
      - "{{ intro }} How many days did they last on average?"
      - Calculate the average hospital stay for {{ admissions }}.
      - "{{ intro }} What's their average LOS?"
    hint: "{{ stay_hint() }}"
    answer: number
    sql: SELECT AVG({{ stay_days() }}) FROM {{ ended() }}
    examples: [{rows: *stays, ask: [{answer: [4.875]}]}]

  - id: median_stay
    without: long_stay
    question:
      - What was the median length of stay for {{ admissions }}?
      - "{{ intro }} What was the median length of stay?"
      - Give me the median LOS in days for {{ admissions }}.
      - "{{ intro }} What was the median stay in days?"
      - Calculate the median hospital stay for {{ admissions }}.
      - "{{ intro }} What's their median LOS?"
    hint: "{{ stay_hint() }} {{ median_hint() }}"
    answer: number
    sql: '{{ median("SELECT " ~ stay_days() ~ " AS value FROM " ~ ended()) }}'
    support: SELECT COUNT(DISTINCT v.patient) FROM {{ ended() }}
    examples:
      - {rows: *stays, ask: [{answer: [4]}]}
      - rows:
          admission: |
            patient | visit | time       | end_time
            1       | 10    | 2105-03-01 | 2105-03-02
            2       | 20    | 2105-03-01 | 2105-03-02
            3       | 30    | 2105-03-01 | 2105-03-05
            4       | 40    | 2105-03-01 | 2105-03-21
        ask: [{answer: [2.5]}]

  - id: mean_peak_lab
    witness: *lab_witness
    slots: {item: e.item}
    concepts: {item: [creatinine, urea nitrogen, glucose, white blood cell count, lactate, total bilirubin, INR]}
    needs: lab.unit
    weight: 0.6
    question:
      - What was the average peak {{ item }} in {{ admissions }}?
      - "{{ intro }} What was the mean peak {{ item }}?"
      - Give me the mean of the highest {{ item }} per stay for {{ admissions }}.
      - "{{ intro }} On average, how high did the {{ item }} get?"
      - Calculate the mean peak {{ item }} for {{ admissions }}.
      - "{{ intro }} Average each stay's highest {{ item }}."
    hint: Take the highest number of each admission that has one, and give the mean of those.
    answer: number
    sql: |
      WITH peaks AS (SELECT v.visit, MAX(e.value) AS peak FROM {{ lab_results() }} GROUP BY v.visit)
      SELECT AVG(peak) FROM peaks
    support: &lab_support SELECT COUNT(DISTINCT v.patient) FROM {{ lab_results() }}
    examples: [{rows: *labs, ask: [{item: creatinine, answer: [4]}]}]

  - id: median_lowest_lab
    witness: *lab_witness
    slots: {item: e.item}
    concepts: {item: [hemoglobin, platelet count, sodium, bicarbonate, albumin, creatinine]}
    needs: lab.unit
    weight: 0.3
    question:
      - What was the median nadir {{ item }} in {{ admissions }}?
      - "{{ intro }} What was the median nadir {{ item }}?"
      - Give me the median of the lowest {{ item }} per stay for {{ admissions }}.
      - "{{ intro }} Find the median of their lowest {{ item }} values."
      - Calculate the median {{ item }} nadir for {{ admissions }}.
      - "{{ intro }} What's the median of each stay's lowest {{ item }}?"
    hint: Take the lowest number of each admission that has one, and give the median of those. {{ median_hint() }}
    answer: number
    sql: '{{ median("SELECT v.visit, MIN(e.value) AS value FROM " ~ lab_results() ~ " GROUP BY v.visit") }}'
    support: *lab_support
    examples: [{rows: *labs, ask: [{item: creatinine, answer: [2]}]}]

  - id: drug_share
    witness: {e: {kind: drug, same: [visit]}}
    slots: {item: e.item}
    concepts: {item: drug_class}
    weight: 1.5
    question:
      - What percentage of {{ admissions }} included an order for {{ item }}?
      - "{{ intro }} In what percentage was {{ item }} prescribed?"
      - Among {{ admissions }}, what percent had {{ item }} ordered?
      - "{{ intro }} What percent included {{ item }}?"
      - For {{ admissions }}, what was the {{ item.bare }} prescribing rate?
      - "{{ intro }} What percentage had an order for {{ item }}?"
    hint: Give the percentage of those admissions that have at least one such prescription, at any time.
    answer: number
    sql: |
      WITH cohort AS (SELECT v.patient, v.visit FROM {{ cohort() }}),
      treated AS (SELECT DISTINCT e.visit FROM kind.drug AS e WHERE e.item = {{ item }})
      SELECT 100.0 * COUNT(treated.visit) / COUNT(*), COUNT(treated.visit) < COUNT(*) AS require_untreated
      FROM cohort LEFT JOIN treated ON treated.visit = cohort.visit
    support: SELECT COUNT(DISTINCT v.patient) FROM {{ cohort() }}
    examples:
      - rows:
          <<: *stays
          drug: |
            visit | item                | route
            10    | metoprolol tartrate | po
            10    | atenolol            | po
            11    | lisinopril          | po
            99    | atenolol            | po
        ask: [{item: beta blocker, answer: [20]}]

  - id: top_drugs
    slots: {top: n_rank}
    question:
      - Which {{ top }} drugs were prescribed in the most {{ admissions }}?
      - "{{ intro }} Which {{ top }} drugs were prescribed in the most stays?"
      - List the top {{ top }} medications for {{ admissions }}.
      - "{{ intro }} What were their top {{ top }} medications?"
      - Show me the {{ top }} most common meds in {{ admissions }}.
      - "{{ intro }} Name the {{ top }} most widely used drugs."
    hint: "{{ top_hint() }}"
    answer: ranking
    sql: '{{ top_items("drug") }}'
    weight: 0.6
    examples:
      - rows:
          <<: *stays
          drug: &ranked_items |
            patient | visit | item
            1       | 10    | a
            1       | 11    | a
            2       | 20    | a
            1       | 10    | b
            2       | 20    | b
            1       | 11    | c
            3       | 30    | c
            1       | 12    | d
            1       | 12    | d
            1       | 12    | d
            2       | 99    | d
        ask: [{top: 3, answer: [a, b, c]}]

  - id: top_diagnoses
    slots: {top: n_rank}
    question:
      - What were the {{ top }} most common diagnoses in {{ admissions }}?
      - "{{ intro }} Which {{ top }} diagnoses were the most common?"
      - List the top {{ top }} diagnoses for {{ admissions }}.
      - "{{ intro }} What were their top {{ top }} diagnoses?"
      - Show me the {{ top }} most frequent diagnoses among {{ admissions }}.
      - "{{ intro }} Name the {{ top }} diagnoses that came up most."
    hint: "{{ top_hint() }}"
    answer: ranking
    sql: '{{ top_items("diagnosis") }}'
    weight: 0.6
    examples: [{rows: {<<: *stays, diagnosis: *ranked_items}, ask: [{top: 3, answer: [a, b, c]}]}]

  - id: stay_by_sex
    without: [sex, long_stay]
    question:
      - Compare the average length of stay of men and women for {{ admissions }}.
      - "{{ intro }} What was the mean length of stay by sex?"
      - Give me the mean LOS by sex for {{ admissions }}.
      - "{{ intro }} How long did men and women stay on average?"
      - Break down the average hospital stay by sex for {{ admissions }}.
      - "{{ intro }} Show the average LOS for each sex."
    hint: "{{ stay_hint() }} Give one row for each sex: the sex as stored, and the mean."
    answer: table
    sql: |
      SELECT p.sex, AVG({{ stay_days() }}), COUNT(*) OVER () = 2 AS require_two_groups
      FROM kind.admission AS v JOIN kind.patient AS p ON p.patient = v.patient
      WHERE {{ in_cohort("v") }} AND v.end_time IS NOT NULL GROUP BY p.sex
    weight: 0.7
    examples:
      - rows:
          <<: *stays
          patient: |
            patient | sex
            1       | f
            2       | m
            3       | m
        ask: [{answer: [[f, 3.167], [m, 10]]}]

  - id: mortality_by_age
    without: age
    question:
      - Compare in-hospital mortality under and over age 65 for {{ admissions }}.
      - "{{ intro }} What was the in-hospital mortality under 65, and at 65 or older?"
      - For {{ admissions }}, what was the inpatient death rate under 65 versus 65 and up?
      - "{{ intro }} Compare hospital mortality between patients under 65 and the rest."
      - Among {{ admissions }}, what was the in-hospital mortality for patients under 65 and for older ones?
      - "{{ intro }} How did the inpatient death rate under 65 compare with 65 and up?"
    hint:
      - "{{ ended_hint() }} Age is at admission."
      - "Give one row with two percentages of admissions in which the patient died: first for ages under 65, then for 65 or older."
    answer: table
    sql: |
      SELECT 100.0 * AVG(CASE WHEN v.age < 65 THEN v.died END), 100.0 * AVG(CASE WHEN v.age >= 65 THEN v.died END),
        {{ known_outcomes() }}, COUNT(v.age) = COUNT(*) AS require_known_ages
      FROM {{ ended() }}
    support: SELECT COUNT(DISTINCT v.patient) FROM {{ ended() }} GROUP BY v.age < 65
    weight: 0.5
    examples:
      - rows:
          admission: |
            patient | visit | end_time   | age | died
            1       | 10    | 2105-03-01 | 64  | 0
            2       | 20    | 2105-03-01 | 65  | 1
            3       | 30    | 2105-03-01 | 80  | 0
            4       | 99    | 2105-03-01 | 30  | 1
        ask: [{answer: [[0, 50]]}]

  - id: count_by_year
    without: period
    question:
      - What is the yearly number of {{ admissions }}?
      - "{{ intro }} How many were there each year?"
      - Give me yearly counts of {{ admissions }}.
      - "{{ intro }} Break the count down by year."
      - Show the annual trend in {{ admissions }}.
      - "{{ intro }} What are the yearly totals?"
    hint: "Give one row for each calendar year in which such an admission began: the year as the text YYYY, and the count."
    answer: table
    sql: |
      SELECT STRFTIME(v.time, '%Y') AS admission_year, COUNT(*), COUNT(*) OVER () > 1 AS require_two_periods
      FROM {{ cohort() }} GROUP BY admission_year
    examples: [{rows: *stays, ask: [{answer: [["2104", 2], ["2105", 3]]}]}]

  # A patient needs an admission that fails only one criterion, for each of them.
  - id: patient_any
    slots: *patient
    max_criteria: 2
    weight: 3
    question:
      - Did patient {{ patient }} have any {{ admissions }}?
      - Check whether patient {{ patient }} had any {{ admissions }}.
      - Has patient {{ patient }} had any {{ admissions }}?
      - "Pt {{ patient }}: any {{ admissions }}?"
      - Does patient {{ patient }}'s chart show any {{ admissions }}?
      - Can you tell me if patient {{ patient }} had any {{ admissions }}?
    answer: boolean
    sql: SELECT COUNT(*) > 0 FROM {{ cohort() }} AND v.patient = {{ patient }}
    examples: [{rows: *stays, ask: [{patient: 2, answer: [yes]}, {patient: 4, answer: [no]}]}]

  - id: patient_admission_count
    slots: *patient
    max_criteria: 3
    weight: 1.5
    question:
      - Find the number of {{ admissions }} for patient {{ patient }}.
      - Count patient {{ patient }}'s {{ admissions }}.
      - Can you count patient {{ patient }}'s {{ admissions }}?
      - "Pt {{ patient }}: number of {{ admissions }}?"
      - Give me the number of patient {{ patient }}'s {{ admissions }}.
      - In patient {{ patient }}'s chart, count the {{ admissions }}.
    answer: count
    sql: SELECT COUNT(*) FROM {{ cohort() }} AND v.patient = {{ patient }}
    examples: [{rows: *stays, ask: [{patient: 1, answer: [3]}, {patient: 2, answer: [1]}]}]

  - id: patient_admission_list
    slots: *patient
    max_criteria: 3
    weight: 1.5
    question:
      - List patient {{ patient }}'s {{ admissions }}.
      - For patient {{ patient }}, find the {{ admissions }}.
      - Show me patient {{ patient }}'s {{ admissions }}.
      - "Pt {{ patient }}: IDs of {{ admissions }}?"
      - Look up patient {{ patient }}'s {{ admissions }}.
      - Pull up patient {{ patient }}'s {{ admissions }}.
    hint: Give only the admissions' ids.
    answer: list
    sql: SELECT v.visit FROM {{ cohort() }} AND v.patient = {{ patient }}
    examples: [{rows: *stays, ask: [{patient: 1, answer: [10, 11, 12]}, {patient: 2, answer: [20]}]}]
