# Counts of patients and events. docs/reference/cohort-questions.md defines the terms.

shared:
  window: &window {window: e, filters: "{{ count_periods() }}"}
  stay_window: &stay_window {window: v, filters: "{{ count_periods() }} mix-day-*"}
  stays: &stays
    admission: |
      patient | visit | time             | end_time         | age | died
      1       | 10    | 2105-02-28 23:59 | 2105-03-01 00:00 | 39  | 0
      1       | 11    | 2105-03-10       | 2105-03-31 23:59 | 39  | 0
      2       | 20    | 2105-03-01       | 2105-04-01       | 40  | 0
      2       | 21    | 2105-12-01       |                  | 40  |
      3       | 30    | 2105-12-30       |                  | 50  |
  events: &events
    "{{ kind }}": |
      patient | visit | event | time       | item
      1       | 10    | 1     | 2105-02-28 | x
      1       | 11    | 2     | 2105-03-01 | x
      1       | 12    | 3     | 2105-03-31 | x
      2       | 20    | 4     | 2105-03-31 | x
      2       | 21    | 5     | 2105-04-01 | x
      3       | 30    | 6     | 2105-03-15 | y
      2       | 21    | 7     | 2105-04-01 | y

macros: |
  {% extends "table/cohort.j2" %}
  {% macro occurrences(alias) -%}
    {{ "COUNT(DISTINCT " ~ alias ~ ".event)" if has(kind, "event") else "COUNT(*)" }}
  {%- endmacro %}
  {% macro define_series(kind) -%}
    Give one row for each {{ per.noun }} with at least one such {{ kind.noun }}: the {{ per.noun }},
    and the number of {{ kind.nouns }}.
  {%- endmacro %}
  {# A daily series covers at most a quarter, and a yearly one at least two years. #}
  {% macro unit_suits_window() -%}
    {% set day_count = "DATE_DIFF('day', " ~ window.start ~ ", LEAST(" ~ window.end ~ ", " ~ now ~ "))" %}
    CASE {{ per(now) }}
      WHEN STRFTIME({{ now }}, '%Y-%m-%d') THEN {{ day_count }} <= 92
      WHEN STRFTIME({{ now }}, '%Y') THEN {{ day_count }} >= 729
      ELSE TRUE
    END
  {%- endmacro %}

families:
  - id: cohort.current.{{ setting }}
    for_each:
      setting:
        - {name: hospital, kind: admission, where: in the hospital, census: inpatient}
        - {name: icu, kind: icu_stay, where: in the ICU, census: ICU}
    question:
      - How many patients are {{ setting.where }} right now?
      - Count the patients currently {{ setting.where }}.
      - What's the current {{ setting.census }} census?
      - "{{ setting.census }} census right now?"
      - Give me the number of patients {{ setting.where }} at the moment.
      - How many patients do we have {{ setting.where }} right now?
    hint: A patient is {{ setting.where }} if they have a stay there with no end time.
    answer: count
    sql: SELECT COUNT(DISTINCT v.patient) FROM kind.{{ setting.kind }} AS v WHERE v.end_time IS NULL
    examples:
      - rows:
          "{{ setting.kind }}": |
            patient | time       | end_time
            1       | 2105-12-01 | 2105-12-31 23:58
            2       | 2105-01-01 | 2105-01-05
            2       | 2105-12-01 |
            3       | 2105-12-30 |
        ask: [{answer: [2]}]

  - id: cohort.current.by_age
    slots: {ages: age_group}
    question:
      - How many current inpatients are {{ ages }}?
      - Count the patients {{ ages }} who are currently admitted.
      - How many patients {{ ages }} are in the hospital right now?
      - Number of current inpatients {{ ages }}?
      - Of the patients in house right now, how many are {{ ages }}?
      - How many inpatients {{ ages }} do we have at the moment?
    hint: A current inpatient has a hospital stay with no end time. Use the age at that admission.
    answer: count
    sql: |
      SELECT COUNT(DISTINCT v.patient) FROM kind.admission AS v
      WHERE v.end_time IS NULL AND {{ ages("v.age") }}
    examples:
      - rows: *stays
        ask:
          - {ages: 40s, answer: [1]}
          - {ages: 30s, answer: [0]}

  - id: cohort.admitted.{{ setting }}
    for_each:
      setting:
        - {name: hospital, kind: admission, to: the hospital, admission: an inpatient admission}
        - {name: icu, kind: icu_stay, to: the ICU, admission: an ICU admission}
    witness: {v: "{{ setting.kind }}"}
    slots: {window: *stay_window}
    question:
      - How many patients were admitted to {{ setting.to }} {{ window }}?
      - Count the patients admitted to {{ setting.to }} {{ window }}.
      - How many patients did we admit to {{ setting.to }} {{ window }}?
      - Number of unique patients admitted to {{ setting.to }} {{ window }}?
      - How many people had {{ setting.admission }} {{ window }}?
      - Give me the number of patients admitted to {{ setting.to }} {{ window }}.
    answer: count
    sql: SELECT COUNT(DISTINCT v.patient) FROM kind.{{ setting.kind }} AS v WHERE {{ window }}
    examples:
      - rows:
          "{{ setting.kind }}": |
            patient | time
            1       | 2105-02-28 23:59
            2       | 2105-03-01 00:00
            2       | 2105-03-20 00:00
            3       | 2105-04-01 00:00
        ask:
          - {window: abs-month-in 2105-03, answer: [1]}
          - {window: abs-month-since 2105-03, answer: [2]}
          - {answer: [3]}

  - id: cohort.discharged
    witness:
      v: {kind: admission, sql: SELECT v.end_time AS time FROM kind.admission AS v WHERE v.end_time IS NOT NULL}
    slots: {window: *stay_window}
    question:
      - How many patients were discharged from the hospital {{ window }}?
      - Count the patients discharged {{ window }}.
      - How many patients did we discharge {{ window }}?
      - Number of unique patients discharged {{ window }}?
      - How many inpatients left the hospital {{ window }}?
      - Give me the number of patients discharged from the hospital {{ window }}.
    hint: A discharge is the end of a hospital stay, even by death, and its time is the stay's end time.
    answer: count
    sql: |
      SELECT COUNT(DISTINCT v.patient) FROM kind.admission AS v
      WHERE v.end_time IS NOT NULL AND {{ window("v.end_time") }}
    examples:
      - rows: *stays
        ask:
          - {window: abs-month-in 2105-03, answer: [1]}
          - {window: abs-month-in 2105-02, answer: [0]}
          - {answer: [2]}

  - id: cohort.{{ kind }}.patients
    for_each:
      kind: [diagnosis, procedure, drug, lab, intake, output, specimen, microbiology_test, organism, allergy]
    witness: {e: "{{ kind }}"}
    slots: {item: e.item, window: *window}
    question:
      - How many patients {{ kind.cohort_did(item) }} {{ window }}?
      - Count the patients {{ kind.cohort_who(item) }} {{ window }}.
      - How many of our patients {{ kind.cohort_had(item) }} {{ window }}?
      - Number of patients {{ kind.cohort_who(item) }} {{ window }}?
      - I need a count of patients who {{ kind.cohort_had(item) }} {{ window }}.
      - How many people {{ kind.cohort_did(item) }} {{ window }}?
    hint: "{{ define_item(kind, item) }}"
    answer: count
    sql: SELECT COUNT(DISTINCT e.patient) FROM kind.{{ kind }} AS e WHERE e.item = {{ item }} AND {{ window }}
    examples:
      - rows: *events
        ask:
          - {item: x, window: abs-month-in 2105-03, answer: [2]}
          - {item: x, window: abs-month-since 2105-04, answer: [1]}
          - {item: y, window: rel-year-last, answer: [0]}

  - id: cohort.care_unit.patients
    witness: {e: care_unit}
    slots: {item: e.item, window: *window}
    question:
      - How many patients were admitted or transferred to {{ item }} {{ window }}?
      - Count the patients transferred or admitted to {{ item }} {{ window }}.
      - How many patients were admitted to {{ item }} {{ window }}?
      - Number of unique patients admitted to {{ item }} {{ window }}?
      - I need a count of patients admitted to {{ item }} {{ window }}.
      - How many patients did we admit or transfer to {{ item }} {{ window }}?
    hint: Here, {{ item }} is a care unit. Count the patients who entered it, whether by admission or by transfer.
    answer: count
    sql: SELECT COUNT(DISTINCT e.patient) FROM kind.care_unit AS e WHERE e.item = {{ item }} AND {{ window }}
    examples:
      - rows:
          care_unit: |
            patient | time       | end_time   | item
            1       | 2105-02-28 | 2105-03-05 | ccu
            2       | 2105-03-01 | 2105-03-02 | ccu
            2       | 2105-03-04 | 2105-03-05 | ccu
        ask: [{item: ccu, window: abs-month-in 2105-03, answer: [1]}]

  - id: cohort.{{ kind }}.patients_n_times
    for_each: {kind: [diagnosis, procedure, drug, lab, specimen]}
    witness: {e: "{{ kind }}"}
    slots:
      item: e.item
      # An exact count is of interest only for an event that seldom recurs.
      times: {operation: n_times, only: "twice_or_more {{ 'exactly_twice' if kind == 'procedure' }}"}
      window: {window: e, filters: "{{ reporting_periods() }}"}
    question:
      - How many patients {{ kind.cohort_did(item) }} {{ times }} {{ window }}?
      - Count the patients {{ kind.cohort_who(item) }} {{ times }} {{ window }}.
      - How many of our patients {{ kind.cohort_did(item) }} {{ times }} {{ window }}?
      - Number of patients {{ kind.cohort_who(item) }} {{ times }} {{ window }}?
      - I need a count of patients who {{ kind.cohort_had(item) }} {{ times }} {{ window }}.
      - How many people {{ kind.cohort_did(item) }} {{ times }} {{ window }}?
    hint:
      - "{{ define_item(kind, item) }}"
      - Every {{ kind.noun }} counts, even if several are in one stay or at the same time.
    answer: count
    sql: |
      SELECT COUNT(*) FROM (
        SELECT e.patient FROM kind.{{ kind }} AS e WHERE e.item = {{ item }} AND {{ window }}
        GROUP BY e.patient HAVING {{ times(occurrences("e")) }}
      ) AS repeat_patients
    examples:
      - rows: *events
        ask:
          - {item: x, times: exactly_twice, answer: [1], when: kind == "procedure"}
          - {item: x, times: twice_or_more, answer: [2]}
          - {item: x, times: twice_or_more, window: abs-month-in 2105-03, answer: [1]}
          - {item: y, times: twice_or_more, answer: [0]}

  - id: cohort.{{ kind }}.cases
    for_each: {kind: [diagnosis, procedure, drug, lab, specimen, microbiology_test]}
    witness: {e: "{{ kind }}"}
    slots: {item: e.item, window: *window}
    question:
      - How many {{ kind.named_nouns(item) }} were {{ kind.done }} {{ window }}?
      - Count all {{ kind.cases(item) }} {{ window }}.
      - How many times {{ kind.passive(item) }} {{ window }}?
      - Total {{ kind.named_nouns(item) }} {{ window }}?
      - Give me the number of {{ kind.cases(item) }} across the hospital {{ window }}.
      - How many {{ kind.cases(item) }} were there {{ window }}?
    hint:
      - "{{ define_item(kind, item) }}"
      - Count every {{ kind.noun }}, including a patient's repeats.
    answer: count
    sql: SELECT {{ occurrences("e") }} FROM kind.{{ kind }} AS e WHERE e.item = {{ item }} AND {{ window }}
    examples:
      - rows: *events
        ask:
          - {item: x, window: abs-month-in 2105-03, answer: [3]}
          - {item: x, answer: [5]}
      - when: kind in ["specimen", "microbiology_test"]
        rows:
          "{{ kind }}": |
            patient | event | time       | item | organism
            1       | 1     | 2105-03-01 | x    | e. coli
            1       | 1     | 2105-03-01 | x    | yeast
        ask: [{item: x, answer: [1]}]

  - id: cohort.{{ kind }}.patient_ids
    for_each: {kind: [diagnosis, procedure, organism]}
    witness: {e: "{{ kind }}"}
    slots: {item: e.item, window: *window}
    question:
      - Which patients {{ kind.cohort_did(item) }} {{ window }}?
      - List the IDs of patients {{ kind.cohort_with(item) }} {{ window }}.
      - Show me all patients {{ kind.cohort_who(item) }} {{ window }}.
      - Pts {{ kind.cohort_with(item) }} {{ window }}?
      - Pull a list of everyone {{ kind.cohort_who(item) }} {{ window }}.
      - Which of our patients {{ kind.cohort_had(item) }} {{ window }}?
    hint:
      - "{{ define_item(kind, item) }}"
      - Give only the patients' ids.
    answer: list
    sql: SELECT DISTINCT e.patient FROM kind.{{ kind }} AS e WHERE e.item = {{ item }} AND {{ window }}
    examples:
      - rows: *events
        ask:
          - {item: x, window: abs-month-in 2105-03, answer: [1, 2]}
          - {item: y, window: abs-month-in 2105-02, answer: dropped}

  - id: cohort.{{ kind }}.without_{{ other_kind }}
    for_each: {kind: [diagnosis, procedure], other_kind: [drug, procedure]}
    unless: kind == other_kind
    witness: {a: "{{ kind }}", b: {kind: "{{ other_kind }}", same: [patient]}}
    slots: {item: a.item, other: b.item, window: {window: a, filters: "{{ reporting_periods() }}"}}
    near_miss: []
    question:
      - How many patients {{ kind.cohort_who(item) }} {{ window }} {{ other_kind.cohort_never(other) }}?
      - Count the patients who {{ kind.cohort_had(item) }} {{ window }} but {{ other_kind.cohort_never(other) }}.
      - Of the patients {{ kind.cohort_who(item) }} {{ window }}, how many {{ other_kind.cohort_never(other) }}?
      - Number of patients {{ kind.cohort_who(item) }} {{ window }} with no record of {{ other }}?
      - How many patients {{ kind.cohort_did(item) }} {{ window }} but {{ other_kind.cohort_never(other) }}?
      - How many of our patients {{ kind.cohort_who(item) }} {{ window }} {{ other_kind.cohort_never(other) }}?
    hint:
      - "{{ define_pair(kind, item, other_kind, other) }}"
      - Any time period applies only to the {{ kind.noun }}. Leave out every patient who has such {{ other_kind.a_noun }} at any time, before or after it.
    answer: count
    sql: |
      SELECT COUNT(DISTINCT a.patient) FROM kind.{{ kind }} AS a
      WHERE a.item = {{ item }} AND {{ window }} AND NOT EXISTS (
        SELECT 1 FROM kind.{{ other_kind }} AS b WHERE b.patient = a.patient AND b.item = {{ other }}
      )
    examples:
      - rows:
          <<: *events
          "{{ other_kind }}": |
            patient | time       | item
            1       | 2101-01-01 | z
            3       | 2105-03-15 | z
        ask:
          - {item: x, other: z, window: abs-month-in 2105-03, answer: [1]}
          - {item: x, other: z, window: abs-month-in 2105-02, answer: [0]}

  - id: cohort.{{ kind }}.series
    for_each: {kind: [diagnosis, procedure, drug, lab, specimen]}
    witness: {e: "{{ kind }}"}
    slots:
      item: e.item
      per: {operation: unit_average, only: "monthly yearly {{ 'daily' if precision(kind) != 'visit' }}"}
      window: {window: e, filters: "{{ reporting_periods() }}", without: abs-year-until}
    question:
      - How many {{ kind.named_nouns(item) }} were {{ kind.done }} each {{ per.noun }} {{ window }}?
      - Give me {{ per }} counts of {{ kind.named_nouns(item) }} {{ window }}.
      - Show me the number of {{ kind.cases(item) }} by {{ per.noun }} {{ window }}.
      - Number of {{ kind.named_nouns(item) }} per {{ per.noun }} {{ window }}?
      - Show the {{ per }} trend in {{ kind.cases(item) }} {{ window }}.
      - How many {{ kind.cases(item) }} did we have each {{ per.noun }} {{ window }}?
    hint:
      - "{{ define_item(kind, item) }}"
      - "{{ define_series(kind) }}"
    answer: table
    sql: |
      SELECT {{ per("e.time") }} AS period, {{ occurrences("e") }}, COUNT(*) OVER () > 1 AS require_two_periods
      FROM kind.{{ kind }} AS e WHERE e.item = {{ item }} AND {{ window }} GROUP BY period
    require: {suitable_unit: "{{ unit_suits_window() }}"}
    examples:
      - rows: *events
        ask:
          - {item: x, per: monthly, window: abs-month-since 2105-03, answer: [[2105-03, 3], [2105-04, 1]]}
          - {item: x, per: yearly, answer: dropped}  # a series needs more than one period

  - id: cohort.admission.series
    witness: {v: admission}
    slots:
      per: unit_average
      window: {window: v, filters: "{{ reporting_periods() }}", without: abs-year-until}
    question:
      - How many hospital admissions were there each {{ per.noun }} {{ window }}?
      - Break down hospital admissions by {{ per.noun }} {{ window }}.
      - Show me {{ per }} hospital admission counts {{ window }}.
      - Hospital admissions per {{ per.noun }} {{ window }}?
      - Show the {{ per }} trend in inpatient admissions {{ window }}.
      - How many admissions did we have each {{ per.noun }} {{ window }}?
    hint: '{{ define_series(words("admission")) }}'
    answer: table
    sql: |
      SELECT {{ per("v.time") }} AS period, COUNT(*), COUNT(*) OVER () > 1 AS require_two_periods
      FROM kind.admission AS v WHERE {{ window }} GROUP BY period
    require: {suitable_unit: "{{ unit_suits_window() }}"}
    examples:
      - rows: *stays
        ask:
          - {per: monthly, window: abs-year-in 2105, answer: [[2105-02, 1], [2105-03, 2], [2105-12, 2]]}
          - {per: daily, window: abs-year-in 2105, answer: dropped}  # too long for a daily series
          - {per: daily, window: rel-month-this, answer: [[2105-12-01, 1], [2105-12-30, 1]]}
          - {per: monthly, window: rel-month-this, answer: dropped}
