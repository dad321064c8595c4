# KDIGO by urine output. docs/reference/clinical-questions.md defines the terms.
macros: |
  {% extends "clinical/scores.j2" %}
  {% macro stay_weights() -%}
    {{ require_role("weight", "unit") }}
    SELECT w.value, w.unit, RANK() OVER (ORDER BY w.time) AS rnk
    FROM kind.icu_stay AS s JOIN kind.weight AS w ON w.patient = s.patient AND w.stay = s.stay
    WHERE s.stay = {{ stay }}
  {%- endmacro %}
  {# The CTE `rates` has a row for each time of a urine record, with `rate_N` in mL/kg/h for each N
     of `periods`. A record holds the urine since the previous one, so a period that starts before
     the first record is incomplete, and its rate is NULL. #}
  {% macro urine_rates(periods) -%}
    {{ require_times(["output", "weight"]) }}{{ require_role("output", "unit") }}
    WITH urine AS (
      SELECT e.time, SUM(e.value) AS volume
      FROM kind.icu_stay AS s JOIN kind.output AS e ON e.patient = s.patient AND e.stay = s.stay
      WHERE s.stay = {{ stay }} AND {{ concept("urine output", "e") }}
      GROUP BY e.time
    ), first_urine AS (
      SELECT MIN(urine.time) AS time FROM urine
    ), first_weight AS (
      SELECT MIN(weights.value) AS kg FROM ({{ stay_weights() }}) AS weights WHERE weights.rnk = 1
    ), rates AS (
      SELECT u.time
        {%- for hours in periods %},
        CASE WHEN first_urine.time <= u.time - INTERVAL {{ hours }} HOUR
          THEN SUM(CASE WHEN earlier.time > u.time - INTERVAL {{ hours }} HOUR THEN earlier.volume END)
            / ({{ hours }}.0 * first_weight.kg) END AS rate_{{ hours }}
        {%- endfor %}
      FROM urine AS u
      JOIN urine AS earlier ON earlier.time <= u.time AND earlier.time > u.time - INTERVAL {{ periods | max }} HOUR
      CROSS JOIN first_urine CROSS JOIN first_weight
      GROUP BY u.time, first_urine.time, first_weight.kg
    )
  {%- endmacro %}
  {% macro is_below(rate, limit) %}{{ rate }} + 1e-9 < {{ limit }}{% endmacro %}
  {% macro urine_rate_hint() -%}
    Use the records with that ICU stay's id, and the first weight among them. At the time of each urine output
    record, the N-hour rate in mL/kg/h is the volume of the last N hours, divided by N and by the weight.
    That period includes its end but not its start. Skip a period that starts before the first urine output record.
  {%- endmacro %}

shared:
  stay: &stay
    witness: {s: icu_stay}
    slots: {stay: s.stay}
    require:
      one_weight: >-
        (SELECT COUNT(DISTINCT weights.value) FROM ({{ stay_weights() }}) AS weights WHERE weights.rnk = 1) = 1
      kilograms: >-
        NOT EXISTS (SELECT 1 FROM ({{ stay_weights() }}) AS weights
        WHERE weights.rnk = 1 AND LOWER(COALESCE(weights.unit, '')) NOT IN ('kg', 'kilogram', 'kilograms'))
  # 1: exactly 0.5 mL/kg/h by the first weight. 2: 0.4 for 6 hours. 3: 0.4 for 12 hours, and exactly 0.3 for 24.
  # 4: 0.25 for 24 hours. 5: anuria for 12 hours. 6: under 6 hours of records. 7: two first weights.
  # 8: a weight in pounds.
  rows: &rows
    icu_stay: |
      patient | stay | time
      1       | 1    | 2105-03-01
      2       | 2    | 2105-03-01
      3       | 3    | 2105-03-01
      4       | 4    | 2105-03-01
      5       | 5    | 2105-03-01
      6       | 6    | 2105-03-01
      7       | 7    | 2105-03-01
      8       | 8    | 2105-03-01
    weight: |
      patient | stay | time       | value | unit
      1       | 1    | 2105-03-01 | 50    | kg
      1       | 1    | 2105-03-02 | 60    | kg
      2       | 2    | 2105-03-01 | 50    | kg
      3       | 3    | 2105-03-01 | 50    | kg
      4       | 4    | 2105-03-01 | 50    | kg
      5       | 5    | 2105-03-01 | 50    | kg
      6       | 6    | 2105-03-01 | 50    | kg
      7       | 7    | 2105-03-01 | 50    | kg
      7       | 7    | 2105-03-01 | 90    | kg
      8       | 8    | 2105-03-01 | 110   | lb
    output: |
      patient | stay | time             | item       | value | unit
      1       | 1    | 2105-03-01 01:00 | foley      | 10    | ml
      1       | 1    | 2105-03-01 07:00 | foley      | 100   | ml
      1       | 1    | 2105-03-01 07:00 | void       | 50    | ml
      2       | 2    | 2105-03-01 01:00 | foley      | 500   | ml
      2       | 2    | 2105-03-01 04:00 | foley      | 60    | ml
      2       | 2    | 2105-03-01 05:00 | chest tube | 400   | ml
      2       | 2    | 2105-03-01 07:00 | foley      | 60    | ml
      3       | 3    | 2105-03-01 01:00 | foley      | 500   | ml
      3       | 3    | 2105-03-01 13:00 | foley      | 240   | ml
      3       | 3    | 2105-03-02 01:00 | foley      | 120   | ml
      4       | 4    | 2105-03-01 01:00 | foley      | 500   | ml
      4       | 4    | 2105-03-02 01:00 | foley      | 300   | ml
      5       | 5    | 2105-03-01 01:00 | foley      | 500   | ml
      5       | 5    | 2105-03-01 13:00 | foley      | 0     | ml
      6       | 6    | 2105-03-01 01:00 | foley      | 5     | ml
      6       | 6    | 2105-03-01 06:59 | foley      | 5     | ml
      7       | 7    | 2105-03-01 01:00 | foley      | 500   | ml
      7       | 7    | 2105-03-01 07:00 | foley      | 200   | ml
      8       | 8    | 2105-03-01 01:00 | foley      | 500   | ml
      8       | 8    | 2105-03-01 07:00 | foley      | 200   | ml

families:
  - <<: *stay
    id: clinical.urine_aki
    near_miss: []
    question:
      - Did the patient meet the KDIGO urine output criteria for AKI during ICU stay {{ stay }}?
      - Was urine output low enough to count as AKI in ICU stay {{ stay }}?
      - Check ICU stay {{ stay }} for oliguria by the KDIGO definition.
      - "ICU stay {{ stay }}: AKI by urine output?"
      - During ICU stay {{ stay }}, did urine output ever average under 0.5 mL/kg/h for 6 hours?
      - Going by urine output, was there an acute kidney injury in ICU stay {{ stay }}?
    hint: ["{{ urine_rate_hint() }}", The answer is yes if any 6-hour rate is below 0.5.]
    answer: boolean
    sql: '{{ urine_rates([6]) }} SELECT {{ is_below("MIN(rate_6)", 0.5) }} FROM rates'
    examples:
      - rows: *rows
        ask:
          - {stay: 1, answer: [no]}
          - {stay: 2, answer: [yes]}
          - {stay: 6, answer: dropped}
          - {stay: 7, answer: dropped}
          - {stay: 8, answer: dropped}

  - <<: *stay
    id: clinical.urine_aki_stage
    question:
      - What was the highest KDIGO stage by urine output during ICU stay {{ stay }}?
      - What AKI stage did the patient reach in ICU stay {{ stay }}, based on urine output?
      - Stage the AKI in ICU stay {{ stay }} using the KDIGO urine output criteria.
      - "ICU stay {{ stay }}: max KDIGO stage by UOP?"
      - Going by urine output alone, what was the worst AKI stage in ICU stay {{ stay }}?
      - Give me the peak KDIGO urine output stage for ICU stay {{ stay }}.
    hint:
      - "{{ urine_rate_hint() }}"
      - >-
        The stage is 3 if any 24-hour rate is below 0.3 or any 12-hour rate is 0, else 2 if any 12-hour
        rate is below 0.5, else 1 if any 6-hour rate is below 0.5, and else 0.
    answer: number
    sql: |
      {{ urine_rates([6, 12, 24]) }}
      SELECT CASE
        WHEN {{ is_below("MIN(rate_24)", 0.3) }} OR MIN(rate_12) = 0 THEN 3
        WHEN {{ is_below("MIN(rate_12)", 0.5) }} THEN 2
        WHEN {{ is_below("MIN(rate_6)", 0.5) }} THEN 1
        ELSE 0 END,
        COUNT(rate_6) > 0 AS require_six_hours
      FROM rates
    examples:
      - rows: *rows
        ask:
          - {stay: 1, answer: [0]}
          - {stay: 2, answer: [1]}
          - {stay: 3, answer: [2]}
          - {stay: 4, answer: [3]}
          - {stay: 5, answer: [3]}
          - {stay: 6, answer: dropped}

  - <<: *stay
    id: clinical.lowest_urine_rate
    question:
      - What was the lowest 6-hour urine output in mL/kg/h during ICU stay {{ stay }}?
      - How low did the 6-hour urine rate get in ICU stay {{ stay }}, in mL/kg/h?
      - Calculate the minimum urine output over 6 hours for ICU stay {{ stay }}, in mL/kg/h.
      - "ICU stay {{ stay }}: lowest 6-hour UOP in mL/kg/h?"
      - In mL/kg/h, what was the urine output in the worst 6 hours of ICU stay {{ stay }}?
      - Give me the nadir of the rolling 6-hour urine output for ICU stay {{ stay }}, in mL/kg/h.
    hint: "{{ urine_rate_hint() }}"
    answer: number
    sql: "{{ urine_rates([6]) }} SELECT MIN(rate_6) FROM rates"
    examples:
      - rows: *rows
        ask: [{stay: 1, answer: [0.5]}, {stay: 2, answer: [0.4]}, {stay: 6, answer: dropped}]
