# Runs of readings or days past a threshold, and time-weighted means.
macros: |
  {% extends "clinical/courses.j2" %}
  {% macro sign_rows(rows) %}{{ rows }} AND {{ concept(sign.concept, "e") }}{% endmacro %}
  {% macro is_past_limit(value) %}{{ value }} {{ "<" if sign.side == "below" else ">" }} {{ limit }}{% endmacro %}
  {% macro threshold() %}{{ sign.side }} {{ limit }}{{ sign.suffix }}{% endmacro %}

  {# The CTE `readings`, with one row for each time. #}
  {% macro flagged_readings() -%}
    readings AS (
      SELECT e.time, MIN(CASE WHEN {{ is_past_limit("e.value") }} THEN 1 ELSE 0 END) AS is_abnormal
      FROM {{ sign_rows(icu_stay_rows("vital")) }}
      GROUP BY e.time
    )
  {%- endmacro %}
  {# The CTE `runs`. Each normal reading starts a new run, and adds nothing to its length. #}
  {% macro reading_runs() -%}
    {{ flagged_readings() }}, numbered_readings AS (
      SELECT is_abnormal, SUM(1 - is_abnormal) OVER (ORDER BY time) AS run_number FROM readings
    ), runs AS (
      SELECT SUM(is_abnormal) AS reading_count FROM numbered_readings GROUP BY run_number
    )
  {%- endmacro %}
  {% macro simultaneous_hint() -%}
    Readings at the same time count as one, which is {{ sign.side }} the limit only if they all are.
  {%- endmacro %}
  {% macro run_hint() %}Only a reading that is not {{ sign.side }} the limit ends a run; a gap in time does not.{% endmacro %}

  {# The trapezoidal mean of the slot `item`. #}
  {% macro time_weighted_mean(rows) -%}
    WITH readings AS (
      SELECT e.time, AVG(e.value) AS value FROM {{ rows }} AND e.item = {{ item }} GROUP BY e.time
    ), segments AS (
      SELECT (value + LEAD(value) OVER (ORDER BY time)) / 2.0 AS mean_value,
        EPOCH(LEAD(time) OVER (ORDER BY time)) - EPOCH(time) AS seconds
      FROM readings
    )
    SELECT SUM(mean_value * seconds) / SUM(seconds), COUNT(*) >= 3 AS require_three_readings FROM segments
  {%- endmacro %}
  {% macro mean_hint() -%}
    Average any values that have the same time. Join consecutive values with straight lines, and divide
    the area under them by the time from the first to the last.
  {%- endmacro %}
  {% macro values_are_comparable(rows) -%}
    (SELECT COUNT(e.value) = COUNT(*) AND COUNT(DISTINCT COALESCE(e.unit, '')) = 1 FROM {{ rows }} AND e.item = {{ item }})
  {%- endmacro %}

shared:
  # `mild` and `severe` are limits. The examples use `stored`, `unit` and `abnormal`, which is between them.
  signs:
    - &hypotension {name: hypotension, concept: mean arterial pressure, noun: MAP, short: MAP, side: below, mild: "65", severe: "60", suffix: "", stored: mean blood pressure, unit: mmhg, abnormal: "62"}
    - &tachycardia {name: tachycardia, concept: heart rate, noun: heart rate, short: HR, side: above, mild: "100", severe: "120", suffix: "", stored: heart rate, unit: bpm, abnormal: "110"}
    - &tachypnea {name: tachypnea, concept: respiratory rate, noun: respiratory rate, short: RR, side: above, mild: "24", severe: "30", suffix: "", stored: respiratory rate, unit: insp/min, abnormal: "28"}
    - &desaturation {name: desaturation, concept: oxygen saturation, noun: oxygen saturation, short: SpO2, side: below, mild: "92", severe: "90", suffix: "%", stored: oxygen saturation, unit: "%", abnormal: "91"}
    - &fever {name: fever, kind: vital, concept: temperature, noun: temperature, short: temp, side: above, mild: "38", severe: "38.3", suffix: " °C", stored: temperature, unit: °c, abnormal: "38.2"}
    - &hyperglycemia {name: hyperglycemia, kind: lab, concept: glucose, noun: lab glucose, short: lab glucose, side: above, mild: "180", severe: "250", suffix: " mg/dL", stored: glucose, unit: mg/dl, abnormal: "200"}
  limit: &limit
    choices:
      mild: {words: "{{ sign.mild }}", sql: "{{ sign.mild }}"}
      severe: {words: "{{ sign.severe }}", sql: "{{ sign.severe }}"}
  needs: &needs [vital.unit, "{{ require_times(['vital']) }}"]
  witness: &witness
    e: {kind: vital, where: "{{ concept(sign.concept, 'e') }} AND e.value {{ '<' if sign.side == 'below' else '>' }} {{ sign.mild }}"}
  slots: &slots {patient: e.patient, stay: e.stay, limit: *limit}
  guards: &guards
    numbers: "{{ values_are_numbers(sign_rows(icu_stay_rows('vital'))) }}"
  # In stay 100, the runs past the mild limit have 2 and 3 readings, and last 2 and 7.5 hours.
  rows: &rows
    vital: |
      patient | visit | stay | time | item | value | unit
      {% for row in [
        (100, "00:00", sign.abnormal), (100, "01:00", sign.abnormal),
        (100, "02:00", sign.abnormal), (100, "02:00", sign.mild),
        (100, "03:00", sign.abnormal), (100, "04:00", sign.abnormal), (100, "04:00", sign.severe),
        (100, "10:30", sign.abnormal),
        (101, "12:00", sign.abnormal), (101, "13:00", ""), (101, "14:00", sign.abnormal)] %}
      1 | 10 | {{ row[0] }} | 2105-03-01 {{ row[1] }} | {{ sign.stored }} | {{ row[2] }} | {{ sign.unit }}
      {% endfor %}

families:
  - id: clinical.longest_run.{{ sign }}
    for_each: {sign: [*hypotension, *tachycardia, *desaturation]}
    needs: *needs
    witness: *witness
    slots: *slots
    near_miss: []
    question:
      - What was the largest number of consecutive {{ sign.noun }} readings {{ threshold() }} for patient {{ patient }} in ICU stay {{ stay }}?
      - What's the most readings in a row that patient {{ patient }} had with {{ sign.noun }} {{ threshold() }} during ICU stay {{ stay }}?
      - Max consecutive {{ sign.short }} readings {{ threshold() }} for pt {{ patient }}, ICU stay {{ stay }}?
      - Count the readings in patient {{ patient }}'s longest run of {{ sign.noun }} {{ threshold() }} in ICU stay {{ stay }}.
      - In ICU stay {{ stay }}, how many readings were in patient {{ patient }}'s longest streak of {{ sign.short }} {{ threshold() }}?
      - Give me the highest number of back-to-back {{ sign.short }} readings {{ threshold() }} for patient {{ patient }} in ICU stay {{ stay }}.
    hint: &run_hint ["{{ membership_hint('ICU stay') }}", "{{ simultaneous_hint() }}", "{{ run_hint() }}"]
    answer: count
    require: *guards
    sql: |
      WITH {{ reading_runs() }}
      SELECT MAX(reading_count) FROM runs
    examples:
      - rows: *rows
        ask:
          - {patient: 1, stay: 100, limit: mild, answer: [3]}
          - {patient: 1, stay: 100, limit: severe, answer: [0]}
          - {patient: 1, stay: 101, limit: mild, answer: dropped}  # a reading is no number

  - id: clinical.sustained.{{ sign }}
    for_each: {sign: [*hypotension, *tachycardia, *tachypnea]}
    needs: *needs
    witness: *witness
    slots:
      <<: *slots
      length:
        choices:
          "3": {words: [three, "3"], sql: "3", mutants: ["6"]}
          "4": {words: [four, "4"], sql: "4", mutants: ["6"]}
          "6": {words: [six, "6"], sql: "6", mutants: ["3"]}
    near_miss: []
    question:
      - Did patient {{ patient }} have {{ length }} or more consecutive {{ sign.noun }} readings {{ threshold() }} in ICU stay {{ stay }}?
      - Was patient {{ patient }}'s {{ sign.noun }} ever {{ threshold() }} for {{ length }} readings in a row during ICU stay {{ stay }}?
      - Any run of {{ length }} or more {{ sign.short }} readings {{ threshold() }} for pt {{ patient }}, ICU stay {{ stay }}?
      - Check whether patient {{ patient }}'s {{ sign.noun }} stayed {{ threshold() }} for at least {{ length }} straight readings in ICU stay {{ stay }}.
      - In ICU stay {{ stay }}, did patient {{ patient }} ever have {{ length }} back-to-back {{ sign.short }} readings {{ threshold() }}?
      - Did patient {{ patient }} have sustained {{ sign }} in ICU stay {{ stay }}, with {{ sign.short }} {{ threshold() }} on {{ length }} consecutive readings?
    hint: *run_hint
    answer: boolean
    require: *guards
    sql: |
      WITH {{ reading_runs() }}
      SELECT MAX(reading_count) >= {{ length }} FROM runs
    examples:
      - rows: *rows
        ask:
          - {patient: 1, stay: 100, limit: mild, length: "3", answer: [yes]}
          - {patient: 1, stay: 100, limit: mild, length: "4", answer: [no]}
          - {patient: 1, stay: 100, limit: severe, length: "3", answer: [no]}

  - id: clinical.hours_past_limit.{{ sign }}
    for_each: {sign: [*hypotension]}
    needs: *needs
    witness: *witness
    slots: *slots
    question:
      - How many hours did patient {{ patient }} spend with {{ sign.noun }} {{ threshold() }} in ICU stay {{ stay }}?
      - For how many hours in total was patient {{ patient }}'s {{ sign.noun }} {{ threshold() }} during ICU stay {{ stay }}?
      - Total hours of {{ sign.short }} {{ threshold() }} for pt {{ patient }}, ICU stay {{ stay }}?
      - Add up the hours that patient {{ patient }}'s {{ sign.concept }} was {{ threshold() }} in ICU stay {{ stay }}.
      - In ICU stay {{ stay }}, how many hours of {{ sign }} ({{ sign.short }} {{ threshold() }}) did patient {{ patient }} have?
      - What was patient {{ patient }}'s cumulative time, in hours, with {{ sign.noun }} {{ threshold() }} in ICU stay {{ stay }}?
    hint:
      - "{{ membership_hint('ICU stay') }}"
      - "{{ simultaneous_hint() }}"
      - Each reading holds until the next one, and the last one adds no time.
    answer: number
    require: *guards
    sql: |
      WITH {{ flagged_readings() }}, segments AS (
        SELECT is_abnormal, EPOCH(LEAD(time) OVER (ORDER BY time)) - EPOCH(time) AS seconds FROM readings
      )
      SELECT SUM(seconds) / 3600.0 FROM segments WHERE is_abnormal = 1
    examples:
      - rows: *rows
        ask:
          - {patient: 1, stay: 100, limit: mild, answer: [9.5]}
          - {patient: 1, stay: 101, limit: mild, answer: dropped}

  - id: clinical.consecutive_days.{{ sign }}
    for_each: {sign: [*fever, *hyperglycemia]}
    needs: ["{{ sign.kind }}.unit", "{{ require_dates(sign.kind) }}"]
    witness:
      e: {kind: "{{ sign.kind }}", where: "{{ concept(sign.concept, 'e') }} AND e.value > {{ sign.mild }}"}
    slots: {patient: e.patient, visit: e.visit, limit: *limit}
    near_miss: []
    question:
      - What was the largest number of consecutive days on which patient {{ patient }} had a {{ sign.noun }} {{ threshold() }} in admission {{ visit }}?
      - What's the most days in a row that patient {{ patient }}'s {{ sign.noun }} went {{ threshold() }} during admission {{ visit }}?
      - Max consecutive days with a {{ sign.short }} {{ threshold() }} for pt {{ patient }}, admission {{ visit }}?
      - Find patient {{ patient }}'s longest run of days with a {{ sign.noun }} {{ threshold() }} in admission {{ visit }}. How many days was it?
      - In admission {{ visit }}, how many days running did patient {{ patient }} have {{ sign }} ({{ threshold() }}), at the longest?
      - Give me the highest number of straight days on which patient {{ patient }} had a {{ sign.noun }} {{ threshold() }} in admission {{ visit }}.
    hint:
      - "{{ membership_hint() }}"
      - A calendar day counts if any of its values is above the limit. Any other day ends a run, even one with no value.
    answer: count
    require:
      numbers: "{{ values_are_numbers(sign_rows(admission_rows(sign.kind))) }}"
    sql: |
      WITH abnormal_days AS (
        SELECT DISTINCT DATE_TRUNC('day', e.time) AS day_start
        FROM {{ sign_rows(admission_rows(sign.kind)) }} AND {{ is_past_limit("e.value") }}
      ), ordered_days AS (
        SELECT day_start, LAG(day_start) OVER (ORDER BY day_start) AS previous_day FROM abnormal_days
      ), numbered_days AS (
        SELECT SUM(CASE WHEN DATE_DIFF('day', previous_day, day_start) = 1 THEN 0 ELSE 1 END) OVER (ORDER BY day_start) AS run_number
        FROM ordered_days
      ), runs AS (
        SELECT COUNT(*) AS day_count FROM numbered_days GROUP BY run_number
      )
      SELECT MAX(day_count) FROM runs
    examples:
      - rows:
          "{{ sign.kind }}": |
            patient | visit | time | item | value | unit
            {% for row in [
              (10, "02-26 12:00", sign.abnormal), (10, "02-28 23:59", sign.abnormal),
              (10, "03-01 00:00", sign.abnormal), (10, "03-01 06:00", sign.mild),
              (10, "03-01 12:00", sign.abnormal), (10, "03-02 23:00", sign.severe),
              (10, "03-03 12:00", sign.mild), (10, "03-04 12:00", sign.abnormal),
              (11, "03-05 12:00", sign.abnormal), (11, "03-06 12:00", "")] %}
            1 | {{ row[0] }} | 2105-{{ row[1] }} | {{ sign.stored }} | {{ row[2] }} | {{ sign.unit }}
            {% endfor %}
        ask:
          - {patient: 1, visit: 10, limit: mild, answer: [3]}
          - {patient: 1, visit: 10, limit: severe, answer: dropped}  # no such day
          - {patient: 1, visit: 11, limit: mild, answer: dropped}  # a value is no number

  - id: clinical.time_weighted_mean.vital
    needs: "{{ require_times(['vital']) }}"
    concepts: {item: [vital]}
    witness: {e: vital}
    slots: {patient: e.patient, stay: e.stay, item: e.item}
    question:
      - What was patient {{ patient }}'s time-weighted average {{ item }} during ICU stay {{ stay }}?
      - Calculate the time-weighted mean {{ item }} for patient {{ patient }} over ICU stay {{ stay }}.
      - Time-weighted avg {{ item }} for pt {{ patient }}, ICU stay {{ stay }}?
      - Weighted by time, what did patient {{ patient }}'s {{ item }} average in ICU stay {{ stay }}?
      - In ICU stay {{ stay }}, what was the time-weighted mean of patient {{ patient }}'s {{ item }} values?
      - Give me patient {{ patient }}'s mean {{ item }} for ICU stay {{ stay }}, weighted by time.
    hint: ["{{ membership_hint('ICU stay') }}", "{{ mean_hint() }}"]
    answer: number
    require:
      comparable_values: "{{ values_are_comparable(icu_stay_rows('vital')) }}"
    sql: "{{ time_weighted_mean(icu_stay_rows('vital')) }}"
    examples:
      - rows:
          vital: |
            patient | visit | stay | time             | item       | value | unit
            1       | 10    | 100  | 2105-03-01 00:00 | heart rate | 60    | bpm
            1       | 10    | 100  | 2105-03-01 01:00 | heart rate | 90    | bpm
            1       | 10    | 100  | 2105-03-01 01:00 | heart rate | 110   | bpm
            1       | 10    | 100  | 2105-03-01 04:00 | heart rate | 140   | bpm
            1       | 11    | 101  | 2105-04-01 00:00 | heart rate | 60    | bpm
            1       | 11    | 101  | 2105-04-01 01:00 | heart rate | 80    | bpm
        ask:
          - {patient: 1, stay: 100, item: heart rate, answer: [110]}  # 1 hour at 80, and 3 at 120
          - {patient: 1, stay: 101, item: heart rate, answer: dropped}  # too few values

  - id: clinical.time_weighted_mean.lab
    needs: "{{ require_times(['lab']) }}"
    concepts: {item: [glucose, lactate, sodium, potassium, hemoglobin, pCO2]}
    witness: {e: lab}
    slots: {patient: e.patient, visit: e.visit, item: e.item}
    question:
      - What was patient {{ patient }}'s time-weighted average {{ item }} during admission {{ visit }}?
      - Calculate the time-weighted mean {{ item }} for patient {{ patient }} over admission {{ visit }}.
      - Time-weighted avg {{ item }} for pt {{ patient }}, admission {{ visit }}?
      - Weighted by time, what did patient {{ patient }}'s {{ item }} average in admission {{ visit }}?
      - In admission {{ visit }}, what was the time-weighted mean of patient {{ patient }}'s {{ item }} values?
      - Give me patient {{ patient }}'s mean {{ item }} for admission {{ visit }}, weighted by time.
    hint: ["{{ membership_hint('admission') }}", "{{ mean_hint() }}"]
    answer: number
    require:
      comparable_values: "{{ values_are_comparable(admission_rows('lab')) }}"
    sql: "{{ time_weighted_mean(admission_rows('lab')) }}"
    examples:
      - rows:
          lab: |
            patient | visit | time             | item       | value | unit
            1       | 10    | 2105-03-01 00:00 | glucose    | 60    | mg/dl
            1       | 10    | 2105-03-01 01:00 | glucose    | 90    | mg/dl
            1       | 10    | 2105-03-01 01:00 | glucose    | 110   | mg/dl
            1       | 10    | 2105-03-01 04:00 | glucose    | 140   | mg/dl
            1       | 11    | 2105-04-01 00:00 | glucose    | 60    | mg/dl
            1       | 11    | 2105-04-01 01:00 | glucose    | 80    | mg/dl
        ask:
          - {patient: 1, visit: 10, item: glucose, answer: [110]}  # 1 hour at 80, and 3 at 120
          - {patient: 1, visit: 11, item: glucose, answer: dropped}  # too few values
