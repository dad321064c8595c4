# How a lab value changed in one admission: lactate clearance, correction and hemoglobin drop.
macros: |
  {% extends "clinical/courses.j2" %}
  {% macro lab_rows(rows, lab) %}{{ rows }} AND {{ concept(lab, "e") }}{% endmacro %}
  {% macro lab_results(rows, lab) -%}
    results AS (SELECT e.visit, e.time, e.value FROM {{ lab_rows(rows, lab) }})
  {%- endmacro %}

  {# The CTE `clearances`, in percent, with one row for each admission. #}
  {% macro lactate_clearances(rows) -%}
    {{ lab_results(rows, "lactate") }}, onsets AS (
      SELECT visit, MIN(time) AS time FROM results WHERE value > 2 GROUP BY visit
    ), repeats AS (
      SELECT o.visit, o.time AS initial_time, MAX(r.time) AS repeat_time
      FROM onsets AS o
      JOIN results AS r ON r.visit = o.visit AND r.time > o.time AND r.time <= {{ horizon("o.time") }}
      GROUP BY o.visit, o.time
    ), clearances AS (
      SELECT DISTINCT p.visit, 100.0 * (a.value - b.value) / a.value AS clearance
      FROM repeats AS p
      JOIN results AS a ON a.visit = p.visit AND a.time = p.initial_time
      JOIN results AS b ON b.visit = p.visit AND b.time = p.repeat_time
    )
  {%- endmacro %}
  {% macro clearance_hint() -%}
    The initial lactate is the admission's first result above 2 mmol/L. The repeat is the last result
    that follows it by at most {{ horizon }}. Clearance is the fall from the initial to the repeat, as a
    percentage of the initial, and is negative for a rise.
  {%- endmacro %}

  {% macro is_abnormal(value) %}{{ value }} {{ "<" if disorder.side == "below" else ">" }} {{ disorder.limit }}{% endmacro %}
  {# The CTE `corrections`, with one row for each admission whose first episode ended. #}
  {% macro corrections(rows) -%}
    {{ lab_results(rows, disorder.lab) }}, onsets AS (
      SELECT visit, MIN(time) AS time FROM results WHERE {{ is_abnormal("value") }} GROUP BY visit
    ), corrections AS (
      SELECT o.visit, (EPOCH(MIN(r.time)) - EPOCH(o.time)) / 3600.0 AS hours
      FROM onsets AS o
      JOIN results AS r ON r.visit = o.visit AND r.time > o.time
      WHERE r.value {{ ">=" if disorder.side == "below" else "<=" }} {{ disorder.limit }}
      GROUP BY o.visit, o.time
    )
  {%- endmacro %}
  {% macro correction_hint() -%}
    Measure from the admission's first {{ disorder.lab }} result {{ disorder.side }} {{ disorder.limit }} {{ disorder.unit }}
    to the next one that is {{ disorder.limit }} or {{ "higher" if disorder.side == "below" else "lower" }}.
  {%- endmacro %}
  {% macro results_agree_on_disorder(rows) -%}
    {{ simultaneous_rows_agree(lab_rows(rows, disorder.lab), "CASE WHEN " ~ is_abnormal("e.value") ~ " THEN 1 ELSE 0 END") }}
  {%- endmacro %}

  {# The FROM clause of the pairs of `results` in which `b` follows `a` within the slot `horizon`. #}
  {% macro result_pairs() -%}
    results AS a JOIN results AS b ON b.visit = a.visit AND b.time > a.time AND b.time <= {{ horizon("a.time") }}
  {%- endmacro %}
  {% macro drop_hint() %}Compare each result with every later one that is at most {{ horizon }} after it.{% endmacro %}

shared:
  needs: &needs [lab.unit, "{{ require_times(['lab']) }}"]
  stay_slots: &stay_slots {patient: e.patient, visit: e.visit}
  window: &window {window: v, filters: "{{ cohort_periods() }}"}
  high_lactate: &high_lactate {kind: lab, where: "{{ concept('lactate', 'e') }} AND e.value > 2"}
  lactate_horizon: &lactate_horizon
    choices:
      "6": {words: {default: 6 hours, adjective: 6-hour}, sql: "{0} + INTERVAL 6 HOUR", mutants: ["24"]}
      "12": {words: {default: 12 hours, adjective: 12-hour}, sql: "{0} + INTERVAL 12 HOUR", mutants: ["6"]}
      "24": {words: {default: 24 hours, adjective: 24-hour}, sql: "{0} + INTERVAL 24 HOUR", mutants: ["6"]}
  lactate_guards: &lactate_guards
    ended_admission: "{{ admission_has_ended() }}"
    numbers: "{{ values_are_numbers(lab_rows(admission_rows('lab'), 'lactate')) }}"
    one_value_per_time: "{{ simultaneous_rows_agree(lab_rows(admission_rows('lab'), 'lactate')) }}"
  lactate_rows: &lactate_rows
    admission: |
      patient | visit | time       | end_time
      1       | 10    | 2105-03-01 | 2105-03-20
      1       | 11    | 2105-04-01 | 2105-04-20
      2       | 20    | 2105-05-01 | 2105-05-20
      3       | 30    | 2105-06-01 | 2105-06-20
      4       | 40    | 2105-12-31 |
    lab: |
      patient | visit | time             | item    | value | unit
      1       | 10    | 2105-03-01 00:00 | lactate | 2     | mmol/l
      1       | 10    | 2105-03-01 02:00 | lactate | 4     | mmol/l
      1       | 10    | 2105-03-01 04:00 | lactate | 1     | mmol/l
      1       | 10    | 2105-03-01 08:00 | lactate | 3     | mmol/l
      1       | 10    | 2105-03-01 08:01 | lactate | 5     | mmol/l
      1       | 11    | 2105-04-01 00:00 | lactate | 3     | mmol/l
      1       | 11    | 2105-04-01 07:00 | lactate | 2.7   | mmol/l
      2       | 20    | 2105-05-01 00:00 | lactate | 4     | mmol/l
      2       | 20    | 2105-05-01 00:00 | lactate | 1.5   | mmol/l
      2       | 20    | 2105-05-01 02:00 | lactate | 1     | mmol/l
      3       | 30    | 2105-06-01 00:00 | lactate |       | mmol/l
      3       | 30    | 2105-06-01 01:00 | lactate | 4     | mmol/l
      3       | 30    | 2105-06-01 02:00 | lactate | 1     | mmol/l
      4       | 40    | 2105-12-31 20:00 | lactate | 4     | mmol/l
      4       | 40    | 2105-12-31 22:00 | lactate | 1     | mmol/l

  # `abnormal` and `normal` are values for the examples.
  disorders:
    - &hypokalemia {name: hypokalemia, lab: potassium, side: below, level: low, limit: "3.5", unit: mEq/L, abnormal: "3.4", normal: "4"}
    - &hyperkalemia {name: hyperkalemia, lab: potassium, side: above, level: high, limit: "5.5", unit: mEq/L, abnormal: "5.6", normal: "4"}
    - &hyponatremia {name: hyponatremia, lab: sodium, side: below, level: low, limit: "135", unit: mEq/L, abnormal: "134", normal: "140"}
    - &hypernatremia {name: hypernatremia, lab: sodium, side: above, level: high, limit: "145", unit: mEq/L, abnormal: "146", normal: "140"}
    - &hypomagnesemia {name: hypomagnesemia, lab: magnesium, side: below, level: low, limit: "1.7", unit: mg/dL, abnormal: "1.6", normal: "2"}
    - &hypophosphatemia {name: hypophosphatemia, lab: phosphate, side: below, level: low, limit: "2.5", unit: mg/dL, abnormal: "2.4", normal: "3"}
  abnormal_result: &abnormal_result {kind: lab, where: "{{ concept(disorder.lab, 'e') }} AND {{ is_abnormal('e.value') }}"}
  correction_rows: &correction_rows
    admission: |
      patient | visit | time       | end_time
      1       | 10    | 2105-03-01 | 2105-03-20
      1       | 11    | 2105-03-25 | 2105-03-28
      2       | 20    | 2105-03-31 | 2105-04-20
      3       | 30    | 2105-06-01 | 2105-06-20
      4       | 40    | 2105-07-01 | 2105-07-20
    lab: |
      patient | visit | time             | item               | value                   | unit
      {% for row in [
        (1, 10, "03-01 00:00", disorder.limit), (1, 10, "03-01 06:00", disorder.abnormal),
        (1, 10, "03-01 12:00", disorder.abnormal), (1, 10, "03-01 16:30", disorder.limit),
        (1, 10, "03-02 00:00", disorder.abnormal), (1, 10, "03-04 00:00", disorder.normal),
        (1, 11, "03-25 00:00", disorder.abnormal),
        (2, 20, "04-01 00:00", disorder.abnormal), (2, 20, "04-01 04:30", disorder.normal),
        (3, 30, "06-01 00:00", disorder.abnormal), (3, 30, "06-01 00:00", disorder.normal),
        (3, 30, "06-02 00:00", disorder.normal),
        (4, 40, "07-01 00:00", disorder.abnormal), (4, 40, "07-02 00:00", ""), (4, 40, "07-03 00:00", disorder.normal)] %}
      {{ row[0] }} | {{ row[1] }} | 2105-{{ row[2] }} | {{ disorder.lab }} | {{ row[3] }} | {{ disorder.unit | lower }}
      {% endfor %}

  hemoglobin_result: &hemoglobin_result {kind: lab, where: "{{ concept('hemoglobin', 'e') }}"}
  hemoglobin_horizon: &hemoglobin_horizon
    choices:
      "24": {words: {default: 24 hours, adjective: 24-hour}, sql: "{0} + INTERVAL 24 HOUR"}
      "48": {words: {default: 48 hours, adjective: 48-hour}, sql: "{0} + INTERVAL 48 HOUR"}
  hemoglobin_rows: &hemoglobin_rows
    admission: |
      patient | visit | time
      1       | 10    | 2105-03-01
      1       | 11    | 2105-04-01
      2       | 20    | 2105-05-01
      3       | 30    | 2105-06-01
    lab: |
      patient | visit | time             | item       | value | unit
      1       | 10    | 2105-03-01 00:00 | hemoglobin | 12    | g/dl
      1       | 10    | 2105-03-01 12:00 | hemoglobin | 11    | g/dl
      1       | 10    | 2105-03-02 00:00 | hemoglobin | 10.5  | g/dl
      1       | 10    | 2105-03-02 12:01 | hemoglobin | 9.2   | g/dl
      1       | 11    | 2105-04-01 00:00 | hemoglobin | 7     | g/dl
      1       | 11    | 2105-04-01 12:00 | hemoglobin | 10    | g/dl
      2       | 20    | 2105-05-01 00:00 | hemoglobin | 9.2   | g/dl
      2       | 20    | 2105-05-01 12:00 | hemoglobin | 7.2   | g/dl
      3       | 30    | 2105-06-01 00:00 | hemoglobin | 12    | g/dl
      3       | 30    | 2105-06-01 06:00 | hemoglobin |       | g/dl
      3       | 30    | 2105-06-01 12:00 | hemoglobin | 11    | g/dl

families:
  - id: clinical.lactate_clearance
    needs: *needs
    witness: {e: *high_lactate}
    slots: {<<: *stay_slots, horizon: *lactate_horizon}
    question:
      - What was patient {{ patient }}'s {{ horizon.adjective }} lactate clearance in admission {{ visit }}?
      - What percentage of patient {{ patient }}'s first elevated lactate in admission {{ visit }} had cleared by {{ horizon }}?
      - Lactate clearance at {{ horizon }} for pt {{ patient }}, admission {{ visit }}?
      - Calculate the {{ horizon.adjective }} lactate clearance for patient {{ patient }} in admission {{ visit }}.
      - In admission {{ visit }}, what was the percent lactate clearance for patient {{ patient }} at {{ horizon }}?
      - Give me patient {{ patient }}'s lactate clearance over {{ horizon }} during admission {{ visit }}, as a percentage.
    hint: ["{{ membership_hint() }}", "{{ clearance_hint() }}"]
    answer: number
    require: *lactate_guards
    sql: |
      WITH {{ lactate_clearances(admission_rows("lab")) }}
      SELECT clearance FROM clearances
    examples:
      - rows: *lactate_rows
        ask:
          - {patient: 1, visit: 10, horizon: "6", answer: [25]}
          - {patient: 1, visit: 10, horizon: "12", answer: [-25]}
          - {patient: 1, visit: 11, horizon: "6", answer: dropped}  # no repeat
          - {patient: 2, visit: 20, horizon: "6", answer: dropped}  # two initial values
          - {patient: 3, visit: 30, horizon: "6", answer: dropped}  # a result is no number
          - {patient: 4, visit: 40, horizon: "6", answer: dropped}  # the admission is ongoing

  - id: clinical.lactate_cleared
    needs: *needs
    witness: {e: *high_lactate}
    slots:
      <<: *stay_slots
      horizon: *lactate_horizon
      target:
        choices:
          "10": {words: 10%, sql: "10", mutants: []}
          "20": {words: 20%, sql: "20", mutants: []}
    near_miss: []
    question:
      - Was patient {{ patient }}'s {{ horizon.adjective }} lactate clearance at least {{ target }} in admission {{ visit }}?
      - Had patient {{ patient }}'s first elevated lactate in admission {{ visit }} come down by {{ target }} or more at {{ horizon }}?
      - Lactate clearance of {{ target }} or more at {{ horizon }} for pt {{ patient }}, admission {{ visit }}?
      - Check whether patient {{ patient }} met a lactate clearance goal of {{ target }} at {{ horizon }} in admission {{ visit }}.
      - In admission {{ visit }}, had patient {{ patient }} cleared at least {{ target }} of their lactate at {{ horizon }}?
      - Did the {{ horizon.adjective }} lactate clearance reach {{ target }} for patient {{ patient }} during admission {{ visit }}?
    hint: ["{{ membership_hint() }}", "{{ clearance_hint() }}"]
    answer: boolean
    require: *lactate_guards
    sql: |
      WITH {{ lactate_clearances(admission_rows("lab")) }}
      SELECT clearance >= {{ target }}, {{ differs_from("clearance", target) }} AS require_off_threshold
      FROM clearances
    examples:
      - rows: *lactate_rows
        ask:
          - {patient: 1, visit: 10, horizon: "6", target: "20", answer: [yes]}
          - {patient: 1, visit: 10, horizon: "24", target: "10", answer: [no]}
          - {patient: 1, visit: 11, horizon: "12", target: "20", answer: [no]}
          - {patient: 1, visit: 11, horizon: "12", target: "10", answer: dropped}  # exactly 10%

  - id: clinical.time_to_correct.{{ disorder }}
    for_each: {disorder: [*hypokalemia, *hyperkalemia, *hyponatremia, *hypernatremia, *hypomagnesemia, *hypophosphatemia]}
    needs: *needs
    witness: {e: *abnormal_result}
    slots: *stay_slots
    question:
      - How many hours did it take to correct patient {{ patient }}'s {{ disorder }} in admission {{ visit }}?
      - After patient {{ patient }}'s first {{ disorder.level }} {{ disorder.lab }} in admission {{ visit }}, how many hours passed until it was corrected?
      - Hours to correction of {{ disorder }} for pt {{ patient }}, admission {{ visit }}?
      - Give me the time in hours from onset to correction of patient {{ patient }}'s {{ disorder }} in admission {{ visit }}.
      - In admission {{ visit }}, how many hours did patient {{ patient }}'s first episode of {{ disorder }} last?
      - How long, in hours, did patient {{ patient }}'s {{ disorder.level }} {{ disorder.lab }} take to resolve during admission {{ visit }}?
    hint: ["{{ membership_hint() }}", "{{ correction_hint() }}"]
    answer: number
    require:
      numbers: "{{ values_are_numbers(lab_rows(admission_rows('lab'), disorder.lab)) }}"
      consistent_results: "{{ results_agree_on_disorder(admission_rows('lab')) }}"
    sql: |
      WITH {{ corrections(admission_rows("lab")) }}
      SELECT hours FROM corrections
    examples:
      - rows: *correction_rows
        ask:
          - {patient: 1, visit: 10, answer: [10.5]}
          - {patient: 1, visit: 11, answer: dropped}  # never corrected
          - {patient: 3, visit: 30, answer: dropped}  # normal and abnormal at one time
          - {patient: 4, visit: 40, answer: dropped}  # a result is no number

  - id: clinical.cohort.mean_time_to_correct.{{ disorder }}
    for_each: {disorder: [*hypomagnesemia, *hypophosphatemia]}
    needs: *needs
    witness: {e: *abnormal_result, v: {kind: admission, same: [patient, visit]}}
    slots: {window: *window}
    question:
      - On average, how many hours did it take to correct {{ disorder }} in admissions {{ window }}?
      - What was the mean time to correction of {{ disorder }}, in hours, for admissions {{ window }}?
      - Avg hours to correct {{ disorder.level }} {{ disorder.lab }} across admissions {{ window }}?
      - Give me the average hours from first {{ disorder.level }} {{ disorder.lab }} to correction for admissions {{ window }}.
      - Across admissions {{ window }}, how many hours did the first episode of {{ disorder }} last on average?
      - For hospital stays {{ window }}, how long did {{ disorder }} take to resolve on average, in hours?
    hint: ["{{ cohort_hint() }}", "{{ correction_hint() }}", Average over the admissions that have both results.]
    answer: number
    require:
      numbers: "{{ values_are_numbers(lab_rows(cohort_rows('lab'), disorder.lab)) }}"
      consistent_results: "{{ results_agree_on_disorder(cohort_rows('lab')) }}"
    support: |
      WITH {{ corrections(cohort_rows("lab")) }}
      SELECT COUNT(DISTINCT a.patient) FROM corrections AS c JOIN kind.admission AS a ON a.visit = c.visit
    sql: |
      WITH {{ corrections(cohort_rows("lab")) }}
      SELECT AVG(hours) FROM corrections
    examples:
      - rows: *correction_rows
        ask:
          - {window: abs-month-in 2105-03, answer: [7.5]}
          - {window: abs-month-in 2105-06, answer: dropped}

  - id: clinical.hemoglobin_drop
    needs: *needs
    witness: {e: *hemoglobin_result}
    slots: {<<: *stay_slots, horizon: *hemoglobin_horizon}
    question:
      - What was patient {{ patient }}'s largest hemoglobin drop within {{ horizon }} during admission {{ visit }}?
      - What's the most that patient {{ patient }}'s hemoglobin fell in any {{ horizon.adjective }} period of admission {{ visit }}?
      - Max {{ horizon.adjective }} Hgb drop for pt {{ patient }}, admission {{ visit }}?
      - Find the biggest fall in hemoglobin within {{ horizon }} for patient {{ patient }} in admission {{ visit }}.
      - In admission {{ visit }}, how big was patient {{ patient }}'s worst {{ horizon.adjective }} hemoglobin drop?
      - Give me the largest {{ horizon.adjective }} decrease in patient {{ patient }}'s hemoglobin during admission {{ visit }}.
    hint: ["{{ membership_hint() }}", "{{ drop_hint() }}", Give the drop as a positive number in g/dL.]
    answer: number
    require: &hemoglobin_guards
      numbers: "{{ values_are_numbers(lab_rows(admission_rows('lab'), 'hemoglobin')) }}"
    sql: |
      WITH {{ lab_results(admission_rows("lab"), "hemoglobin") }}
      SELECT MAX(a.value - b.value) FROM {{ result_pairs() }} WHERE b.value < a.value
    examples:
      - rows: *hemoglobin_rows
        ask:
          - {patient: 1, visit: 10, horizon: "24", answer: [1.5]}
          - {patient: 1, visit: 10, horizon: "48", answer: [2.8]}
          - {patient: 1, visit: 11, horizon: "24", answer: dropped}  # only a rise
          - {patient: 3, visit: 30, horizon: "24", answer: dropped}  # a result is no number

  - id: clinical.hemoglobin_dropped
    needs: *needs
    witness: {e: *hemoglobin_result}
    slots:
      <<: *stay_slots
      horizon: *hemoglobin_horizon
      amount:
        choices:
          "2": {words: 2 g/dL, sql: "2"}
          "3": {words: 3 g/dL, sql: "3"}
    near_miss: []
    question:
      - Did patient {{ patient }}'s hemoglobin drop by {{ amount }} or more within {{ horizon }} during admission {{ visit }}?
      - Was there a {{ horizon.adjective }} period in admission {{ visit }} when patient {{ patient }}'s hemoglobin fell by at least {{ amount }}?
      - Any Hgb drop of {{ amount }} or more in {{ horizon }} for pt {{ patient }}, admission {{ visit }}?
      - Check whether patient {{ patient }} had a hemoglobin fall of at least {{ amount }} within {{ horizon }} in admission {{ visit }}.
      - In admission {{ visit }}, did patient {{ patient }} ever lose {{ amount }} or more of hemoglobin within {{ horizon }}?
      - Did patient {{ patient }}'s worst {{ horizon.adjective }} hemoglobin drop in admission {{ visit }} reach {{ amount }}?
    hint: ["{{ membership_hint() }}", "{{ drop_hint() }}"]
    answer: boolean
    require: *hemoglobin_guards
    sql: |
      WITH {{ lab_results(admission_rows("lab"), "hemoglobin") }}
      SELECT MAX(a.value - b.value) >= {{ amount }},
        {{ differs_from("MAX(a.value - b.value)", amount) }} AS require_off_threshold
      FROM {{ result_pairs() }}
    examples:
      - rows: *hemoglobin_rows
        ask:
          - {patient: 1, visit: 10, horizon: "24", amount: "2", answer: [no]}
          - {patient: 1, visit: 10, horizon: "48", amount: "2", answer: [yes]}
          - {patient: 1, visit: 11, horizon: "24", amount: "2", answer: [no]}  # a rise
          - {patient: 2, visit: 20, horizon: "24", amount: "2", answer: dropped}  # exactly 2
