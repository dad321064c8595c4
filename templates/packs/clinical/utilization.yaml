# Repeated admissions within any period of a given length.
macros: |
  {% extends "clinical/courses.j2" %}
  {# The CTE `periods`: the number of admissions in the period that each admission starts. #}
  {% macro admission_periods(condition) -%}
    periods AS (
      SELECT v.patient, v.visit, COUNT(*) AS admission_count
      FROM kind.admission AS v
      JOIN kind.admission AS w ON w.patient = v.patient AND w.time >= v.time AND {{ span("v.time", "w.time") }}
      WHERE {{ condition }}
      GROUP BY v.patient, v.visit
    )
  {%- endmacro %}
  {% macro span_hint() -%}
    Use admission times, and include an ongoing stay. The first and the last of the admissions can be at most {{ span }} apart.
  {%- endmacro %}
  {% macro period_hint() %}If the question names a period, count only the admissions that began in it.{% endmacro %}

shared:
  # The readings count calendar days, with and without the last one.
  span: &span
    choices:
      "30":
        words: {default: 30 days, adjective: 30-day}
        sql: "{1} <= {0} + INTERVAL 30 DAY"
        readings: ["DATE_DIFF('day', {0}, {1}) <= 30", "DATE_DIFF('day', {0}, {1}) < 30"]
        mutants: ["90"]
      "90":
        words: {default: 90 days, adjective: 90-day}
        sql: "{1} <= {0} + INTERVAL 90 DAY"
        readings: ["DATE_DIFF('day', {0}, {1}) <= 90", "DATE_DIFF('day', {0}, {1}) < 90"]
        mutants: ["30"]
      "365":
        words: {default: 365 days, adjective: 365-day}
        sql: "{1} <= {0} + INTERVAL 365 DAY"
        readings: ["DATE_DIFF('day', {0}, {1}) <= 365", "DATE_DIFF('day', {0}, {1}) < 365"]
        mutants: ["90"]
  minimum: &minimum
    choices:
      "2": {words: [two, "2"], sql: "2", mutants: ["3"]}
      "3": {words: [three, "3"], sql: "3", mutants: ["2"]}
      "4": {words: [four, "4"], sql: "4", mutants: ["3"]}
  cohort_slots: &cohort_slots
    minimum: *minimum
    span: *span
    window: {window: v, filters: [none, abs-year-in, abs-year-since, rel-year-this, rel-year-last, rel-year-since]}
  # Patient 1's second to fourth admissions span exactly 30 days, across the turn of the year.
  rows: &rows
    admission: |
      patient | visit | time             | end_time
      1       | 10    | 2104-11-01 08:00 | 2104-11-03
      1       | 11    | 2104-12-20 08:00 | 2104-12-22
      1       | 12    | 2105-01-05 08:00 | 2105-01-07
      1       | 13    | 2105-01-19 08:00 | 2105-01-21
      2       | 20    | 2105-11-01 08:00 | 2105-11-03
      2       | 21    | 2105-12-01 08:01 | 2105-12-03
      2       | 22    | 2105-12-30 08:00 |
      3       | 30    | 2105-01-01 08:00 | 2105-01-20
      3       | 31    | 2105-02-10 08:00 | 2105-02-12

families:
  - id: clinical.frequent_admissions
    needs: ordered_visits
    witness: {v: admission, w: {kind: admission, after: v}}
    slots: {patient: v.patient, minimum: *minimum, span: *span}
    near_miss: []
    question:
      - Has patient {{ patient }} ever had {{ minimum }} or more admissions within {{ span }}?
      - Did patient {{ patient }} have at least {{ minimum }} hospital admissions in any {{ span.adjective }} period?
      - Any {{ span.adjective }} window with {{ minimum }} or more admits for pt {{ patient }}?
      - Check whether patient {{ patient }} has had at least {{ minimum }} admissions in the space of {{ span }}.
      - Was there ever a {{ span.adjective }} stretch in which patient {{ patient }} was admitted {{ minimum }} or more times?
      - Does patient {{ patient }} have a history of {{ minimum }} or more hospitalizations within {{ span }}?
    hint: "{{ span_hint() }}"
    answer: boolean
    sql: |
      WITH {{ admission_periods("v.patient = " ~ patient) }}
      SELECT MAX(admission_count) >= {{ minimum }} FROM periods
    examples:
      - rows: *rows
        ask:
          - {patient: 1, minimum: "3", span: "30", answer: [yes]}
          - {patient: 1, minimum: "4", span: "30", answer: [no]}
          - {patient: 2, minimum: "3", span: "90", answer: [yes]}
          - {patient: 3, minimum: "2", span: "30", answer: [no]}  # 21 days after the discharge

  - id: clinical.most_admissions
    needs: ordered_visits
    witness: {v: admission, w: {kind: admission, after: v}}
    slots: {patient: v.patient, span: *span}
    near_miss: []
    question:
      - What is the highest number of admissions that patient {{ patient }} has had in any {{ span.adjective }} period?
      - At most, how many times has patient {{ patient }} been admitted within {{ span }}?
      - Max admits in any {{ span.adjective }} window for pt {{ patient }}?
      - Give me patient {{ patient }}'s maximum number of hospital admissions in a span of {{ span }}.
      - How many admissions did patient {{ patient }} have in their busiest {{ span.adjective }} stretch?
      - Over a rolling {{ span.adjective }} window, what was patient {{ patient }}'s peak admission count?
    hint: "{{ span_hint() }}"
    answer: count
    sql: |
      WITH {{ admission_periods("v.patient = " ~ patient) }}
      SELECT MAX(admission_count) FROM periods
    examples:
      - rows: *rows
        ask:
          - {patient: 1, span: "30", answer: [3]}
          - {patient: 1, span: "90", answer: [4]}
          - {patient: 2, span: "30", answer: [2]}
          - {patient: 3, span: "30", answer: [1]}

  - id: clinical.cohort.frequent_admissions
    needs: ordered_visits
    witness: {v: admission}
    slots: *cohort_slots
    near_miss: []
    question:
      - "{{ window }}, how many patients had {{ minimum }} or more admissions within {{ span }}?"
      - How many patients had at least {{ minimum }} hospital admissions in any {{ span.adjective }} period {{ window }}?
      - Number of pts with {{ minimum }} or more admits in a {{ span.adjective }} window {{ window }}?
      - Count the patients with at least {{ minimum }} admissions {{ window }} that fell within {{ span }} of each other.
      - How many people were admitted {{ minimum }} or more times in a single {{ span.adjective }} stretch {{ window }}?
      - "{{ window }}, how many of our patients reached {{ minimum }} admissions in a rolling {{ span.adjective }} window?"
    hint: ["{{ span_hint() }}", "{{ period_hint() }}"]
    answer: count
    sql: |
      WITH {{ admission_periods(window("v") ~ " AND " ~ window("w")) }}
      SELECT COUNT(DISTINCT patient) FROM periods WHERE admission_count >= {{ minimum }}
    examples:
      - rows: *rows
        ask:
          - {minimum: "2", span: "30", answer: [2]}
          - {minimum: "3", span: "30", answer: [1]}
          - {minimum: "3", span: "90", window: abs-year-in 2105, answer: [1]}
          - {minimum: "2", span: "30", window: abs-year-in 2104, answer: [0]}

  - id: clinical.cohort.frequently_admitted_patients
    needs: ordered_visits
    witness: {v: admission}
    slots: *cohort_slots
    question:
      - "{{ window }}, which patients had {{ minimum }} or more admissions within {{ span }}?"
      - List the patients with at least {{ minimum }} hospital admissions in any {{ span.adjective }} period {{ window }}.
      - IDs of pts with {{ minimum }} or more admits in a {{ span.adjective }} window {{ window }}?
      - Find everyone with at least {{ minimum }} admissions {{ window }} that fell within {{ span }} of each other.
      - Who was admitted {{ minimum }} or more times in a single {{ span.adjective }} stretch {{ window }}?
      - "{{ window }}, which of our patients reached {{ minimum }} admissions in a rolling {{ span.adjective }} window?"
    hint: ["{{ span_hint() }}", "{{ period_hint() }}", Give the patients' ids.]
    answer: list
    sql: |
      WITH {{ admission_periods(window("v") ~ " AND " ~ window("w")) }}
      SELECT DISTINCT patient FROM periods WHERE admission_count >= {{ minimum }}
    examples:
      - rows: *rows
        ask:
          - {minimum: "3", span: "90", answer: [1, 2]}
          - {minimum: "3", span: "90", window: abs-year-in 2105, answer: [2]}
          - {minimum: "4", span: "30", answer: dropped}
