# Acute kidney injury by the KDIGO criteria. docs/reference/clinical-questions.md defines the terms.
macros: |
  {% extends "clinical/scores.j2" %}
  {% macro has_baseline() %}EXISTS ({{ creatinine_baselines(this_admission()) }}){% endmacro %}
  {# The percentage with AKI among the admissions that meet `condition`. NOT IN marks a test for absence,
     so a gap in the lab records drops the question instead of lowering the rate. #}
  {% macro aki_rate(condition) -%}
    SELECT 100.0 * AVG(CASE WHEN v.visit NOT IN (SELECT r.visit FROM {{ aki_results(condition) }}) THEN 0 ELSE 1 END)
    FROM kind.admission AS v WHERE {{ condition }}
  {%- endmacro %}

shared:
  admission: &admission
    witness: {v: admission}
    slots: {visit: v.visit}
  cohort: &cohort
    witness: {v: admission}
    slots: {window: &window {window: v, filters: "{{ reporting_periods() }}"}}
  # 10: a rise of exactly 0.3 in exactly 48 hours, and later twice the baseline.
  # 11: a rise of 0.3 in 48 hours and a minute, and 1.5 times a result of 7 days and a minute ago.
  # 12: exactly 1.5 times a result that is exactly 7 days old and belongs to no admission.
  # 20: a rise to 4.0. 30: exactly 3 times. 40: above 4.0 with no rise, and two simultaneous results.
  # 50: no earlier result. 60: ongoing.
  rows: &rows
    admission: |
      patient | visit | time             | end_time   | died
      1       | 10    | 2104-03-01 06:00 | 2104-03-09 | 0
      1       | 11    | 2105-01-01 06:00 | 2105-01-12 | 0
      1       | 12    | 2105-06-05 20:00 | 2105-06-12 | 0
      2       | 20    | 2104-12-31 20:00 | 2105-01-05 | 1
      3       | 30    | 2105-02-01 06:00 | 2105-02-09 | 1
      4       | 40    | 2105-02-01 06:00 | 2105-02-09 | 1
      5       | 50    | 2105-02-01 06:00 | 2105-02-09 | 0
      6       | 60    | 2105-12-28 06:00 |            |
    lab: |
      patient | visit | time             | item       | value | unit
      1       | 10    | 2104-03-01 08:00 | creatinine | 0.9   | mg/dl
      1       | 10    | 2104-03-03 08:00 | creatinine | 1.2   | mg/dl
      1       | 10    | 2104-03-04 08:00 | creatinine | 1.8   | mg/dl
      1       | 11    | 2105-01-01 08:00 | creatinine | 1.0   | mg/dl
      1       | 11    | 2105-01-03 08:01 | creatinine | 1.3   | mg/dl
      1       | 11    | 2105-01-08 08:01 | creatinine | 1.5   | mg/dl
      1       | 11    | 2105-01-08 09:00 | potassium  | 4.0   | meq/l
      1       |       | 2105-06-01 08:00 | creatinine | 0.8   | mg/dl
      1       | 12    | 2105-06-08 08:00 | creatinine | 1.2   | mg/dl
      2       | 20    | 2105-01-01 08:00 | creatinine | 3.7   | mg/dl
      2       | 20    | 2105-01-02 08:30 | creatinine | 4.0   | mg/dl
      3       | 30    | 2105-02-01 08:00 | creatinine | 1.1   | mg/dl
      3       | 30    | 2105-02-05 08:00 | creatinine | 3.3   | mg/dl
      4       | 40    | 2105-02-01 08:00 | creatinine | 5.0   | mg/dl
      4       | 40    | 2105-02-02 08:00 | creatinine | 4.5   | mg/dl
      4       | 40    | 2105-02-02 08:00 | creatinine | 4.9   | mg/dl
      5       | 50    | 2105-02-02 08:00 | creatinine | 2.0   | mg/dl
      6       | 60    | 2105-12-28 08:00 | creatinine | 1.0   | mg/dl
      6       | 60    | 2105-12-29 08:00 | creatinine | 1.4   | mg/dl

families:
  - <<: *admission
    id: clinical.aki
    near_miss: []
    question:
      - Did the patient develop AKI by KDIGO creatinine criteria during admission {{ visit }}?
      - Does the creatinine in admission {{ visit }} meet the KDIGO definition of AKI?
      - Was there an acute kidney injury in admission {{ visit }}, going by creatinine?
      - "Admission {{ visit }}: AKI by creatinine?"
      - Check whether admission {{ visit }} meets the KDIGO creatinine criteria for AKI.
      - During admission {{ visit }}, did creatinine rise enough to count as AKI?
    hint: "{{ aki_hint() }}"
    answer: boolean
    sql: SELECT COUNT(*) > 0 FROM {{ aki_results(this_admission()) }}
    require: {baseline: "{{ has_baseline() }}"}
    examples:
      - rows: *rows
        ask:
          - {visit: 10, answer: [yes]}
          - {visit: 11, answer: [no]}
          - {visit: 12, answer: [yes]}
          - {visit: 40, answer: [no]}
          - {visit: 50, answer: dropped}

  - <<: *admission
    id: clinical.aki_stage
    question:
      - What was the highest KDIGO stage by creatinine during admission {{ visit }}?
      - What AKI stage did the patient reach in admission {{ visit }}, based on creatinine?
      - Stage the AKI in admission {{ visit }} using the KDIGO creatinine criteria.
      - "Admission {{ visit }}: max KDIGO stage by creatinine?"
      - Going by creatinine, what was the worst AKI stage in admission {{ visit }}?
      - Give me the peak KDIGO creatinine stage for admission {{ visit }}.
    hint: ["{{ aki_hint() }}", "{{ aki_stage_hint() }}", "Give the highest stage as a number, or 0 for no AKI."]
    answer: number
    sql: SELECT COALESCE(MAX(stage), 0) FROM ({{ aki_stages(this_admission()) }}) AS aki
    require: {baseline: "{{ has_baseline() }}"}
    examples:
      - rows: *rows
        ask:
          - {visit: 10, answer: [2]}
          - {visit: 12, answer: [1]}
          - {visit: 20, answer: [3]}
          - {visit: 30, answer: [3]}
          - {visit: 40, answer: [0]}
          - {visit: 50, answer: dropped}

  - <<: *admission
    id: clinical.aki_onset_time
    question:
      - When did creatinine first meet the KDIGO criteria for AKI in admission {{ visit }}?
      - When did the AKI start during admission {{ visit }}, going by creatinine?
      - Find the onset of AKI by creatinine for admission {{ visit }}.
      - "Admission {{ visit }}: time of AKI onset by creatinine?"
      - In admission {{ visit }}, when was the first creatinine that qualified as AKI drawn?
      - Give me the date and time that admission {{ visit }} first met KDIGO creatinine criteria.
    hint: ["{{ aki_hint() }}", Give the date and time of the first such result.]
    answer: time
    sql: SELECT MIN(r.time) FROM {{ aki_results(this_admission()) }}
    examples:
      - rows: *rows
        ask:
          - {visit: 10, answer: [2104-03-03 08:00]}
          - {visit: 12, answer: [2105-06-08 08:00]}
          - {visit: 11, answer: dropped}

  - <<: *admission
    id: clinical.hours_to_aki
    question:
      - How many hours into admission {{ visit }} did creatinine first meet the criteria for AKI?
      - For admission {{ visit }}, how many hours passed between admission and AKI onset by creatinine?
      - Calculate the hours from admission to the first KDIGO creatinine rise for admission {{ visit }}.
      - "Admission {{ visit }}: hours from admit to AKI by creatinine?"
      - How long after the start of admission {{ visit }} did creatinine show AKI, in hours?
      - What was the time to AKI in hours for admission {{ visit }}, by KDIGO creatinine criteria?
    hint: ["{{ aki_hint() }}", Measure from the admission time to the first such result.]
    answer: number
    sql: |
      WITH onset AS (SELECT MIN(r.time) AS time FROM {{ aki_results(this_admission()) }})
      SELECT (EPOCH(onset.time) - EPOCH(a.time)) / 3600.0, onset.time > a.time AS require_after_admission
      FROM kind.admission AS a CROSS JOIN onset WHERE a.visit = {{ visit }}
    examples:
      - rows: *rows
        ask:
          - {visit: 10, answer: [50]}
          - {visit: 20, answer: [36.5]}
          - {visit: 11, answer: dropped}

  - id: clinical.creatinine_baseline_{{ period }}
    for_each:
      period: [{name: 48h, noun: 48 hours, adjective: 48-hour}, {name: 7d, noun: 7 days, adjective: 7-day}]
    witness: {e: {kind: lab, where: "{{ concept('creatinine', 'e') }}"}}
    slots: {visit: e.visit, moment: {at: e}}
    question:
      - What was the {{ period.adjective }} baseline for the creatinine drawn at {{ moment }} in admission {{ visit }}?
      - For admission {{ visit }}, what was the lowest creatinine in the {{ period.noun }} before the one at {{ moment }}?
      - Find the {{ period.adjective }} KDIGO baseline for the {{ moment }} creatinine in admission {{ visit }}.
      - "Admission {{ visit }}: {{ period.adjective }} baseline creatinine as of {{ moment }}?"
      - In admission {{ visit }}, how low was the patient's creatinine in the {{ period.noun }} before {{ moment }}?
      - Give me the creatinine nadir for the {{ period.noun }} leading up to {{ moment }} in admission {{ visit }}.
    hint:
      - Give the patient's lowest creatinine of the {{ period.noun }} before the result at that time.
      - "{{ baseline_hint() }}"
    answer: number
    sql: |
      SELECT DISTINCT r.baseline_{{ period }}
      FROM ({{ creatinine_baselines(this_admission() ~ " AND cr.time = " ~ moment) }}) AS r
    examples:
      - rows: *rows
        ask:
          - {visit: 10, moment: 2104-03-03 08:00, answer: [0.9]}
          - {visit: 40, moment: 2105-02-02 08:00, answer: [5.0]}
          - {visit: 10, moment: 2104-03-01 08:00, answer: dropped}
          - {visit: 10, moment: 2104-03-04 08:00, answer: [1.2], when: period == "48h"}
          - {visit: 11, moment: 2105-01-03 08:01, answer: dropped, when: period == "48h"}
          - {visit: 10, moment: 2104-03-04 08:00, answer: [0.9], when: period == "7d"}
          - {visit: 11, moment: 2105-01-08 08:01, answer: [1.3], when: period == "7d"}
          - {visit: 12, moment: 2105-06-08 08:00, answer: [0.8], when: period == "7d"}

  - id: clinical.aki_admissions_of_patient
    needs: ordered_visits
    witness: {v: admission}
    slots: {patient: v.patient}
    near_miss: []
    question:
      - In how many admissions did patient {{ patient }} have AKI by creatinine?
      - How many of patient {{ patient }}'s hospital stays met the KDIGO creatinine criteria?
      - Count patient {{ patient }}'s admissions with a creatinine rise that qualifies as AKI.
      - "Pt {{ patient }}: number of admissions with AKI by creatinine?"
      - Going by creatinine, how many hospital stays with acute kidney injury has patient {{ patient }} had?
      - For patient {{ patient }}, how many admissions were complicated by AKI, based on creatinine?
    hint: "{{ aki_hint() }}"
    answer: count
    sql: SELECT COUNT(DISTINCT r.visit) FROM {{ aki_results("v.patient = " ~ patient) }}
    require:
      several_admissions: (SELECT COUNT(*) FROM kind.admission AS v WHERE v.patient = {{ patient }}) > 1
    examples:
      - rows: *rows
        ask: [{patient: 1, answer: [2]}, {patient: 2, answer: dropped}]

  - <<: *cohort
    id: clinical.aki_count
    question:
      - How many admissions {{ window }} met the KDIGO creatinine criteria for AKI?
      - In how many admissions {{ window }} did the patient develop AKI by creatinine?
      - Count the admissions {{ window }} with a creatinine rise that qualifies as AKI.
      - Number of admissions {{ window }} with AKI by creatinine?
      - Going by creatinine, how many admissions {{ window }} were complicated by acute kidney injury?
      - How many hospital admissions {{ window }} had creatinine-defined AKI?
    hint: ["{{ aki_hint() }}", "{{ admissions_hint() }}"]
    answer: count
    sql: SELECT COUNT(DISTINCT r.visit) FROM {{ aki_results(in_window()) }}
    examples:
      - rows: *rows
        ask:
          - {answer: [5]}
          - {window: abs-year-in 2104, answer: [2]}  # the AKI of admission 20 is in 2105
          - {window: abs-month-in 2105-01, answer: [0]}

  - <<: *cohort
    id: clinical.aki_stage_count
    slots:
      window: *window
      stage:
        choices:
          "1": {words: [stage 1], sql: "{0} = 1"}
          "2": {words: [stage 2], sql: "{0} = 2"}
          "3": {words: [stage 3], sql: "{0} = 3"}
          2_or_3: {words: [stage 2 or 3], sql: "{0} >= 2"}
    question:
      - How many admissions {{ window }} peaked at KDIGO {{ stage }} by creatinine?
      - In how many admissions {{ window }} was the worst AKI {{ stage }}, going by creatinine?
      - Count the admissions {{ window }} whose highest KDIGO creatinine stage was {{ stage }}.
      - Number of admissions {{ window }} with peak AKI {{ stage }} by creatinine?
      - Based on creatinine, how many admissions {{ window }} had AKI that peaked at {{ stage }}?
      - Using creatinine criteria, give me the number of admissions {{ window }} with a maximum of KDIGO {{ stage }}.
    hint: ["{{ aki_hint() }}", "{{ aki_stage_hint() }}", Use each admission's highest stage., "{{ admissions_hint() }}"]
    answer: count
    sql: SELECT COUNT(*) FROM ({{ aki_stages(in_window()) }}) AS aki WHERE {{ stage("aki.stage") }}
    examples:
      - rows: *rows
        ask:
          - {stage: "1", answer: [2]}
          - {stage: "2", answer: [1]}
          - {stage: 2_or_3, answer: [3]}
          - {stage: "3", window: abs-year-in 2105, answer: [1]}

  - <<: *cohort
    id: clinical.aki_rate
    question:
      - What percentage of admissions {{ window }} met the KDIGO creatinine criteria for AKI?
      - What was the rate of AKI by creatinine among admissions {{ window }}?
      - Calculate the incidence of creatinine-defined AKI for admissions {{ window }}, as a percentage.
      - AKI rate by creatinine for admissions {{ window }}?
      - Going by creatinine, what percent of admissions {{ window }} were complicated by acute kidney injury?
      - In what percentage of admissions {{ window }} did creatinine rise enough to count as AKI?
    hint:
      - "{{ aki_hint() }}"
      - &rate_hint Give a percentage. The denominator includes ongoing admissions, and those with no creatinine result.
      - "{{ admissions_hint() }}"
    answer: number
    sql: "{{ aki_rate(in_window()) }}"
    examples:
      - rows: *rows
        ask: [{answer: [62.5]}, {window: abs-month-in 2105-02, answer: [33.333]}]

  - id: clinical.aki_with_disease_rate
    witness: {e: diagnosis, v: {kind: admission, same: [patient, visit]}}
    slots: {item: e.item, window: *window}
    concepts:
      item: [heart failure, diabetes, hypertension, chronic kidney disease, atrial fibrillation, sepsis,
        pneumonia, COPD, myocardial infarction]
    question:
      - What percentage of admissions with {{ item }} {{ window }} met the KDIGO creatinine criteria for AKI?
      - What was the rate of AKI by creatinine among admissions with {{ item }} {{ window }}?
      - Calculate the incidence of creatinine-defined AKI for admissions with {{ item }} {{ window }}, as a percentage.
      - AKI rate by creatinine for admissions with {{ item }} {{ window }}?
      - Among admissions with {{ item }} {{ window }}, what percent had AKI, going by creatinine?
      - In what percentage of admissions with {{ item }} {{ window }} did creatinine rise enough to count as AKI?
    hint:
      - The diagnosis must be one of the admission's own.
      - "{{ aki_hint() }}"
      - *rate_hint
      - "{{ admissions_hint() }}"
    answer: number
    sql: '{{ aki_rate(in_window() ~ " AND " ~ has_disease()) }}'
    examples:
      - rows:
          <<: *rows
          diagnosis: |
            patient | visit | item | icd_code
            1       | 10    | a    | I50.9
            1       | 10    | b    | I50.22
            1       | 11    | a    | I50.9
            5       | 50    | c    | 428.0
            2       | 20    | d    | I10
        ask:
          - {item: heart failure, answer: [33.333]}
          - {item: heart failure, window: abs-year-in 2104, answer: [100]}

  - <<: *cohort
    id: clinical.aki_mortality
    question:
      - What was the in-hospital mortality for admissions {{ window }} with AKI by creatinine?
      - What percentage of admissions {{ window }} that met KDIGO creatinine criteria ended in death?
      - Calculate hospital mortality among admissions {{ window }} with creatinine-defined AKI.
      - Inpatient mortality rate for admissions {{ window }} with AKI by creatinine?
      - Of the admissions {{ window }} with AKI by creatinine, what percent ended in death?
      - Going by creatinine, what was the in-hospital death rate for AKI admissions {{ window }}?
    hint: ["{{ aki_hint() }}", "{{ mortality_hint() }}"]
    answer: number
    sql: '{{ mortality("SELECT r.visit FROM " ~ aki_results(in_window())) }}'
    examples:
      - rows: *rows
        ask: [{answer: [50]}, {window: abs-month-since 2105-03, answer: [0]}]
