# One patient's values, compared with each other, a threshold, the normal range or other patients.
macros: |
  {% extends "table/one_patient.j2" %}
  {% macro same_unit(a, b) -%}
    {{ "COALESCE(" ~ a ~ ".unit, '') = COALESCE(" ~ b ~ ".unit, '')" if has(kind, "unit") else "TRUE" }}
  {%- endmacro %}
  {% macro unit_column() %}{{ "e.unit," if has(kind, "unit") else "" }}{% endmacro %}
  {% macro readings() %}{{ "results" if kind == "lab" else "readings" }}{% endmacro %}
  {% macro range_hint() %}A value is normal if it is between the low and high ends of its recorded range, inclusive.{% endmacro %}
  {% macro threshold_hint() %}Compare each value with {{ threshold }} on its own. An equal value does not count.{% endmacro %}
  {% macro earlier_and_last(result) -%}
    WITH readings AS (
      SELECT e.time, e.value, {{ unit_column() }}
        {{ earlier.rank("e.time") }} AS rnk, {{ last.rank("e.time") }} AS rnk_desc
      FROM {{ named_events() }}
    )
    SELECT DISTINCT {{ result }}, b.time > a.time AS require_two_readings,
      {{ same_unit("a", "b") }} AS require_one_unit
    FROM readings AS a, readings AS b
    WHERE a.rnk = {{ earlier.n }} AND b.rnk_desc = {{ last.n }}
  {%- endmacro %}

shared:
  pair_slots: &pair_slots
    patient: e.patient
    item: e.item
    earlier: {operation: order, only: [first, second_to_last]}
    last: {operation: order, only: last}
    comparison: comparison
    window: &window {window: e, without: "{{ ago_filters() }}"}
  # The threshold is another value of the same item, so that it is in a realistic range.
  threshold_witness: &threshold_witness
    e: "{{ kind }}"
    b: {kind: "{{ kind }}", same: [patient, item]}
  slots: &slots
    patient: e.patient
    item: e.item
    threshold: b.value
    comparison: comparison
    window: *window
  rows: &rows
    # Patient 2 has a non-numeric value, 3 has two units and no normal range, and 4 has a tie.
    "{{ kind }}": |
      patient | time                | item  | value | unit  | low | high
      1       | 2105-02-28 23:59:59 | alpha | 10    | u     | 10  | 20
      1       | 2105-03-01 00:00:00 | alpha | 30    | u     | 10  | 20
      1       | 2105-03-01 12:00:00 | alpha | 15    | u     | 10  | 20
      1       | 2105-06-02 08:00:00 | alpha | 18    | u     | 10  | 20
      1       | 2105-06-03 08:00:00 | alpha | 20    | u     | 10  | 20
      {% if kind != "weight" %}
      1       | 2105-06-04 08:00:00 | beta  | 1     | u     | 2   | 3
      {% endif %}
      2       | 2105-01-01 08:00:00 | alpha | 15    | u     | 10  | 20
      2       | 2105-01-02 08:00:00 | alpha |       | u     | 10  | 20
      3       | 2105-01-01 08:00:00 | alpha | 5     | u     |     |
      3       | 2105-01-02 08:00:00 | alpha | 6     | other |     |
      4       | 2105-01-01 08:00:00 | alpha | 5     | u     | 10  | 20
      4       | 2105-01-01 08:00:00 | alpha | 12    | u     | 10  | 20
      4       | 2105-01-02 08:00:00 | alpha | 13    | u     | 10  | 20
      4       | 2105-01-03 08:00:00 | alpha | 14    | u     | 10  | 20

families:
  - id: "{{ kind }}.change"
    for_each: {kind: [lab, vital, weight]}
    needs: "{{ dated([kind]) }}"
    witness: {e: "{{ kind }}"}
    slots: *pair_slots
    question:
      - How much did patient {{ patient }}'s {{ kind.terse_value(item) }} change between the {{ earlier }} and {{ last }} {{ readings() }} {{ window }}?
      - Calculate the change from patient {{ patient }}'s {{ earlier }} to {{ last }} {{ kind.value(item) }} {{ window }}.
      - What was the change between patient {{ patient }}'s {{ earlier }} and {{ last }} {{ kind.values(item) }} {{ window }}?
      - Delta between {{ earlier }} and {{ last }} {{ kind.terse_value(item) }} for pt {{ patient }} {{ window }}?
      - How much did patient {{ patient }}'s {{ last }} {{ measure() }} {{ window }} differ from the {{ earlier }} one?
      - How did patient {{ patient }}'s {{ kind.terse_value(item) }} change from the {{ earlier }} to the {{ last }} measurement {{ window }}?
    hint:
      - "{{ item_hint() }}"
      - Give the later value minus the earlier, so a decrease is negative. A period applies to both values.
    answer: number
    sql: '{{ earlier_and_last("b.value - a.value") }}'
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, earlier: first, last: last, answer: [10]}
          - {patient: 1, item: alpha, earlier: second_to_last, last: last, window: abs-month-in 2105-03, answer: [-15]}
          # A single reading has no change, rather than a change of 0.
          - {patient: 1, item: alpha, earlier: first, last: last, window: abs-month-in 2105-02, answer: dropped}
          - {patient: 3, item: alpha, earlier: first, last: last, answer: dropped}
          - {patient: 4, item: alpha, earlier: first, last: last, answer: dropped}

  - id: "{{ kind }}.compare"
    for_each: {kind: [lab, vital]}
    needs: "{{ dated([kind]) }}"
    witness: {e: "{{ kind }}"}
    slots: *pair_slots
    near_miss: []
    question:
      - Was patient {{ patient }}'s {{ last }} {{ measure() }} {{ window }} {{ comparison.adjective }} than the {{ earlier }} one?
      - Check whether patient {{ patient }}'s {{ last }} {{ kind.value(item) }} {{ window }} was {{ comparison }} the {{ earlier }} one.
      - Was patient {{ patient }}'s {{ last }} {{ kind.value(item) }} {{ comparison.adjective }} than their {{ earlier }} one {{ window }}?
      - "Pt {{ patient }}: {{ last }} {{ item }} {{ comparison.adjective }} than {{ earlier }} {{ window }}?"
      - Compared with patient {{ patient }}'s {{ earlier }} {{ measure() }} {{ window }}, was the {{ last }} one {{ comparison.adjective }}?
      - Was the {{ last }} {{ kind.value(item) }} for patient {{ patient }} {{ window }} {{ comparison.adjective }} than the {{ earlier }}?
    hint:
      - "{{ item_hint() }}"
      - A period applies to both values.
    answer: boolean
    sql: '{{ earlier_and_last(comparison("b.value", "a.value")) }}'
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, earlier: first, last: last, comparison: greater, answer: [yes]}
          - {patient: 1, item: alpha, earlier: second_to_last, last: last, comparison: less, answer: [no]}
          - {patient: 1, item: alpha, earlier: first, last: last, comparison: less, window: abs-month-in 2105-03, answer: [yes]}
          - {patient: 2, item: alpha, earlier: first, last: last, comparison: less, answer: dropped}

  - id: "{{ kind }}.change_between_moments"
    for_each: {kind: [lab, vital]}
    witness:
      a: "{{ kind }}"
      b: {kind: "{{ kind }}", same: [patient, item], after: a}
    slots: {patient: a.patient, item: a.item, start: {at: a}, finish: {at: b}}
    quota: &uncommon {group: uncommon_patient_questions, max_fraction: 0.04}
    question:
      - How much did patient {{ patient }}'s {{ item }} change from {{ start }} to {{ finish }}?
      - Calculate the change in patient {{ patient }}'s {{ item }} between {{ start }} and {{ finish }}.
      - What was the change in patient {{ patient }}'s {{ item }} from {{ start }} to {{ finish }}?
      - Delta {{ item }} for pt {{ patient }} from {{ start }} to {{ finish }}?
      - What is the difference between patient {{ patient }}'s {{ kind.values(item) }} at {{ start }} and {{ finish }}?
      - How did patient {{ patient }}'s {{ measure() }} change between {{ start }} and {{ finish }}?
    hint:
      - "{{ item_hint() }}"
      - Give the value at the later time minus the value at the earlier, so a decrease is negative.
    answer: number
    sql: |
      SELECT DISTINCT b.value - a.value, {{ same_unit("a", "b") }} AS require_one_unit
      FROM kind.{{ kind }} AS a, kind.{{ kind }} AS b
      WHERE a.patient = {{ patient }} AND a.item = {{ item }} AND a.time = {{ start }}
        AND b.patient = {{ patient }} AND b.item = {{ item }} AND b.time = {{ finish }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, start: "2105-03-01 00:00", finish: "2105-06-02 08:00", answer: [-12]}
          - {patient: 3, item: alpha, start: "2105-01-01 08:00", finish: "2105-01-02 08:00", answer: dropped}
          - {patient: 4, item: alpha, start: "2105-01-01 08:00", finish: "2105-01-02 08:00", answer: dropped}

  - id: "{{ kind }}.trend"
    for_each: {kind: [lab, vital, weight]}
    needs: "{{ dated([kind]) }}"
    witness: {e: "{{ kind }}"}
    slots:
      patient: e.patient
      item: e.item
      trend:
        choices:
          rising:
            words: {default: [rising, increasing], verb: [rise, go up], adjective: [higher]}
            sql: "{0} > {1}"
          falling:
            words: {default: [falling, decreasing], verb: [fall, go down], adjective: [lower]}
            sql: "{0} < {1}"
      window: *window
    near_miss: []
    question:
      - Did patient {{ patient }}'s {{ kind.terse_value(item) }} {{ trend.verb }} consistently over the last three {{ readings() }} {{ window }}?
      - Check whether patient {{ patient }}'s last three {{ kind.values(item) }} {{ window }} were steadily {{ trend }}.
      - Did patient {{ patient }}'s {{ kind.terse_value(item) }} keep {{ trend }} over the last three {{ readings() }} {{ window }}?
      - "Pt {{ patient }}: {{ kind.terse_value(item) }} consistently {{ trend }} on last 3 checks {{ window }}?"
      - Did patient {{ patient }}'s {{ kind.terse_value(item) }} {{ trend.verb }} steadily across the last three measurements {{ window }}?
      - Were patient {{ patient }}'s last three {{ kind.values(item) }} {{ window }} consistently {{ trend }}?
    hint:
      - "{{ item_hint() }}"
      - Answer yes only if the second of the three values is strictly {{ trend.adjective }} than the first, and the third strictly {{ trend.adjective }} than the second.
    answer: boolean
    sql: |
      WITH readings AS (
        SELECT e.value, {{ unit_column() }} RANK() OVER (ORDER BY e.time DESC) AS rnk FROM {{ named_events() }}
      )
      SELECT DISTINCT {{ trend("c.value", "b.value") }} AND {{ trend("b.value", "a.value") }},
        a.value + b.value + c.value IS NOT NULL AS require_numbers,
        {{ same_unit("a", "b") }} AND {{ same_unit("b", "c") }} AS require_one_unit
      FROM readings AS a, readings AS b, readings AS c
      WHERE a.rnk = 3 AND b.rnk = 2 AND c.rnk = 1
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, trend: rising, answer: [yes]}
          - {patient: 1, item: alpha, trend: falling, answer: [no]}
          # The series 10, 30, 15 ends higher than it starts, but does not rise at every step.
          - {patient: 1, item: alpha, trend: rising, window: abs-month-until 2105-03, answer: [no]}
          - {patient: 1, item: alpha, trend: rising, window: abs-month-in 2105-06, answer: dropped}
          # Both tied values are below 13, so their order does not matter.
          - {patient: 4, item: alpha, trend: rising, answer: [yes]}

  - id: "{{ kind }}.crossed"
    for_each: {kind: [lab, vital]}
    witness: *threshold_witness
    slots: *slots
    near_miss: [{swap: threshold, same: item}]
    question:
      - Was patient {{ patient }}'s {{ measure() }} ever {{ comparison.preposition }} {{ threshold }} {{ window }}?
      - Check whether patient {{ patient }} had any {{ kind.values(item) }} {{ comparison }} {{ threshold }} {{ window }}.
      - Did patient {{ patient }}'s {{ item }} {{ comparison.verb }} {{ threshold }} at any point {{ window }}?
      - Any {{ item }} {{ comparison.preposition }} {{ threshold }} for pt {{ patient }} {{ window }}?
      - Were any of patient {{ patient }}'s {{ kind.values(item) }} {{ window }} {{ comparison }} {{ threshold }}?
      - Did patient {{ patient }} have any {{ kind.values(item) }} {{ comparison.preposition }} {{ threshold }} {{ window }}?
    hint:
      - "{{ item_hint() }}"
      - "{{ threshold_hint() }}"
    answer: boolean
    sql: |
      SELECT SUM(CASE WHEN {{ comparison("e.value", threshold) }} THEN 1 ELSE 0 END) > 0, {{ comparable() }}
      FROM {{ named_events() }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, comparison: greater, threshold: 20, answer: [yes]}
          - {patient: 1, item: alpha, comparison: greater, threshold: 20, window: abs-month-in 2105-06, answer: [no]}
          - {patient: 1, item: alpha, comparison: less, threshold: 20, window: rel-year-last, answer: dropped}
          - {patient: 2, item: alpha, comparison: greater, threshold: 20, answer: dropped}

  - id: "{{ kind }}.count_crossed"
    for_each: {kind: [lab, vital]}
    witness: *threshold_witness
    slots: *slots
    near_miss: []
    question:
      - How many of patient {{ patient }}'s {{ kind.values(item) }} were {{ comparison.preposition }} {{ threshold }} {{ window }}?
      - Count patient {{ patient }}'s {{ kind.values(item) }} {{ comparison }} {{ threshold }} {{ window }}.
      - How many times was patient {{ patient }}'s {{ measure() }} {{ comparison.preposition }} {{ threshold }} {{ window }}?
      - Number of {{ item }} values {{ comparison.preposition }} {{ threshold }} for pt {{ patient }} {{ window }}?
      - How often did patient {{ patient }}'s {{ item }} come in {{ comparison.preposition }} {{ threshold }} {{ window }}?
      - How many {{ kind.values(item) }} {{ comparison }} {{ threshold }} did patient {{ patient }} have {{ window }}?
    hint:
      - "{{ item_hint() }}"
      - "{{ threshold_hint() }}"
    answer: count
    sql: |
      SELECT SUM(CASE WHEN {{ comparison("e.value", threshold) }} THEN 1 ELSE 0 END), {{ comparable() }}
      FROM {{ named_events() }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, comparison: greater, threshold: 15, answer: [3]}
          - {patient: 1, item: alpha, comparison: less, threshold: 15, window: abs-month-since 2105-03, answer: [0]}
          - {patient: 3, item: alpha, comparison: less, threshold: 15, answer: dropped}

  - id: "{{ kind }}.time_crossed"
    for_each: {kind: [lab, vital]}
    needs: "{{ dated([kind]) }}"
    witness: *threshold_witness
    slots:
      <<: *slots
      order: {operation: order, only: [first, last]}
      window: {window: e, without: "{{ filters_unsuited_to_when() }}"}
    question:
      - When was patient {{ patient }}'s {{ measure() }} {{ order.adverb }} {{ comparison.preposition }} {{ threshold }} {{ window }}?
      - Find the {{ time_noun() }} of patient {{ patient }}'s {{ order }} {{ kind.value(item) }} {{ comparison }} {{ threshold }} {{ window }}.
      - When was the {{ order.adverb }} time patient {{ patient }}'s {{ measure() }} was {{ comparison.preposition }} {{ threshold }} {{ window }}?
      - "{{ time_noun() }} of {{ order }} {{ item }} {{ comparison.preposition }} {{ threshold }} for pt {{ patient }} {{ window }}?"
      - When was patient {{ patient }}'s {{ order }} {{ kind.value(item) }} {{ comparison }} {{ threshold }} {{ window }}?
      - When did patient {{ patient }} {{ order.adverb }} have {{ kind.values(item) }} {{ comparison.preposition }} {{ threshold }} {{ window }}?
    hint:
      - "{{ item_hint() }}"
      - "{{ threshold_hint() }}"
      - "{{ time_hint() }}"
    answer: "{{ time_type() }}"
    sql: |
      SELECT DISTINCT {{ shown("time") }} FROM (
        SELECT e.time, {{ order.rank("e.time") }} AS rnk
        FROM {{ named_events() }} AND {{ comparison("e.value", threshold) }}
      ) AS readings
      WHERE rnk = {{ order.n }}
    require:
      numbers_in_one_unit: (SELECT {{ all_numbers() }} AND {{ one_unit() }} FROM {{ named_events() }})
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, comparison: greater, threshold: 10, order: first, answer: ["2105-03-01 00:00:00"]}
          - {patient: 1, item: alpha, comparison: less, threshold: 20, order: last, answer: ["2105-06-02 08:00:00"]}
          - {patient: 1, item: alpha, comparison: less, threshold: 15, order: last, window: abs-month-in 2105-03, answer: dropped}
          - {patient: 2, item: alpha, comparison: greater, threshold: 10, order: last, answer: dropped}

  - id: "{{ kind }}.all_normal"
    for_each: {kind: [lab, vital]}
    witness: {e: "{{ kind }}"}
    slots: &normal_slots
      patient: e.patient
      item: e.item
      order: {operation: order, only: [first, last]}
      window: *window
    near_miss: []
    question:
      - Were all of patient {{ patient }}'s {{ kind.values(item) }} normal {{ window }}?
      - Check whether patient {{ patient }}'s {{ item }} stayed in range {{ window }}.
      - Did patient {{ patient }}'s {{ item }} stay within the normal range {{ window }}?
      - "Pt {{ patient }}: all {{ item }} values WNL {{ window }}?"
      - Was every {{ kind.value(item) }} for patient {{ patient }} within the reference range {{ window }}?
      - Were patient {{ patient }}'s {{ kind.values(item) }} all within normal limits {{ window }}?
    hint:
      - "{{ item_hint() }}"
      - "{{ range_hint() }}"
    answer: boolean
    sql: |
      SELECT SUM(CASE WHEN e.value BETWEEN e.low AND e.high THEN 1 ELSE 0 END) = COUNT(*),
        {{ all_numbers() }} AS require_numbers, COUNT(e.high - e.low) = COUNT(*) AS require_a_range
      FROM {{ named_events() }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, answer: [no]}
          # The limits of the range count as normal.
          - {patient: 1, item: alpha, window: abs-month-in 2105-02, answer: [yes]}
          - {patient: 1, item: alpha, window: abs-month-in 2105-06, answer: [yes]}
          # A missing reading, a non-numeric value and a missing range do not count as normal.
          - {patient: 1, item: alpha, window: abs-month-in 2105-04, answer: dropped}
          - {patient: 2, item: alpha, answer: dropped}
          - {patient: 3, item: alpha, answer: dropped}

  - id: "{{ kind }}.nth_normal"
    for_each: {kind: [lab, vital]}
    needs: "{{ dated([kind]) }}"
    witness: {e: "{{ kind }}"}
    slots: *normal_slots
    near_miss: []
    question:
      - Was patient {{ patient }}'s {{ order }} {{ measure() }} {{ window }} normal?
      - Check whether patient {{ patient }}'s {{ order }} {{ kind.value(item) }} {{ window }} was in range.
      - Was patient {{ patient }}'s {{ order }} {{ kind.value(item) }} {{ window }} within the normal range?
      - "{{ order }} {{ item }} WNL for pt {{ patient }} {{ window }}?"
      - Did the {{ order }} {{ kind.value(item) }} for patient {{ patient }} {{ window }} fall within the reference range?
      - Was patient {{ patient }}'s {{ order }} {{ measure() }} {{ window }} within normal limits?
    hint:
      - "{{ item_hint() }}"
      - "{{ range_hint() }}"
    answer: boolean
    sql: |
      SELECT DISTINCT value BETWEEN low AND high, high - low IS NOT NULL AS require_a_range FROM (
        SELECT e.value, e.low, e.high, {{ order.rank("e.time") }} AS rnk FROM {{ named_events() }}
      ) AS readings
      WHERE rnk = {{ order.n }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, order: first, answer: [yes]}
          - {patient: 1, item: alpha, order: first, window: abs-month-in 2105-03, answer: [no]}
          - {patient: 1, item: beta, order: first, window: abs-month-in 2105-03, answer: dropped}
          - {patient: 3, item: alpha, order: first, answer: dropped}
          - {patient: 4, item: alpha, order: first, answer: dropped}

  - id: "{{ kind }}.list_abnormal"
    for_each: {kind: [lab]}
    witness: {e: "{{ kind }}"}
    slots: *normal_slots
    question:
      - Which of patient {{ patient }}'s labs were out of range {{ window }}?
      - List the lab tests that came back abnormal for patient {{ patient }} {{ window }}.
      - What abnormal labs did patient {{ patient }} have {{ window }}?
      - Abnormal labs for pt {{ patient }} {{ window }}?
      - Show me which labs were flagged high or low for patient {{ patient }} {{ window }}.
      - Which of patient {{ patient }}'s lab tests were outside the normal range {{ window }}?
    hint: Give the names of the tests with at least one value below the low end, or above the high end, of its recorded range.
    answer: list
    sql: SELECT DISTINCT e.item FROM {{ events() }} AND (e.value < e.low OR e.value > e.high)
    require:
      # A result such as "> 500" has no number, but may be out of range.
      numbers: NOT EXISTS (SELECT 1 FROM {{ events() }} AND e.value IS NULL AND COALESCE(e.low, e.high) IS NOT NULL)
    examples:
      - rows: *rows
        ask:
          - {patient: 1, answer: [alpha, beta]}
          - {patient: 1, window: abs-month-in 2105-06, answer: [beta]}
          - {patient: 3, answer: dropped}
      - rows:
          lab: |
            patient | time       | item  | value | low | high
            1       | 2105-03-01 | alpha | 9     | 1   | 5
            1       | 2105-03-01 | gamma |       |     |
            1       | 2105-06-01 | beta  |       | 1   | 5
        ask:
          - {patient: 1, window: abs-month-in 2105-03, answer: [alpha]}
          - {patient: 1, answer: dropped}

  - id: "{{ kind }}.percentile"
    for_each: {kind: [lab]}
    needs: "{{ dated([kind]) }}"
    witness: {e: lab}
    slots: *normal_slots
    quota: *uncommon
    question:
      - What percentile was patient {{ patient }}'s {{ order }} {{ measure() }} {{ window }} among patients of the same age?
      - Give me the percentile of patient {{ patient }}'s {{ order }} {{ item }} {{ window }} for their age.
      - For their age, what percentile was patient {{ patient }}'s {{ order }} {{ item }} result {{ window }}?
      - Same-age percentile of {{ order }} {{ item }} for pt {{ patient }} {{ window }}?
      - Where did patient {{ patient }}'s {{ order }} {{ item }} {{ window }} rank, as a percentile, among patients their age?
      - In what percentile was patient {{ patient }}'s {{ order }} {{ measure() }} {{ window }} compared with patients of the same age?
    hint:
      - "{{ item_hint() }}"
      - Give the percentage of that test's numeric results that are strictly lower than this result.
      - Use the results of all hospital stays, at any time, whose age at admission equals that of this result's stay, including the patient's own.
    answer: number
    sql: |
      {% set age = "exact_age" if has("admission", "exact_age") else "age" %}
      WITH target AS (
        SELECT DISTINCT value, {{ "unit," if has(kind, "unit") else "" }} visit FROM (
          SELECT e.value, {{ unit_column() }} e.visit, {{ order.rank("e.time") }} AS rnk FROM {{ named_events() }}
        ) AS readings
        WHERE rnk = {{ order.n }}
      )
      SELECT 100.0 * SUM(CASE WHEN peer.value < target.value THEN 1 ELSE 0 END) / COUNT(peer.value),
        target.value IS NOT NULL AS require_numbers,
        BOOL_AND(peer.value IS NULL OR {{ same_unit("peer", "target") }}) AS require_one_unit,
        MIN(peer.patient) < MAX(peer.patient) AS require_other_patients
      FROM target
      JOIN kind.admission AS stay ON stay.visit = target.visit
      JOIN kind.admission AS v ON v.{{ age }} = stay.{{ age }}
      JOIN kind.lab AS peer ON peer.patient = v.patient AND peer.visit = v.visit
      WHERE peer.item = {{ item }}
      GROUP BY target.value, target.visit
    examples:
      - rows:
          admission: |
            patient | visit | time       | exact_age
            1       | 10    | 2105-01-01 | 60
            2       | 20    | 2103-01-01 | 58
            2       | 21    | 2105-01-01 | 60
            3       | 30    | 2105-01-01 | 61
          lab: |
            patient | visit | time       | item  | value
            1       | 10    | 2105-01-31 | alpha | 5
            1       | 10    | 2105-02-01 | alpha | 7
            2       | 20    | 2103-01-02 | alpha | 1
            2       | 21    | 2105-01-02 | alpha | 4
            2       | 21    | 2105-01-03 | alpha | 7
            2       | 21    | 2105-01-04 | alpha |
            2       | 21    | 2105-01-03 | beta  | 1
            3       | 30    | 2105-01-02 | alpha | 2
        ask:
          # The values at age 60 are 4, 5, 7 and 7.
          - {patient: 1, item: alpha, order: last, answer: [50]}
          - {patient: 1, item: alpha, order: last, window: abs-month-in 2105-01, answer: [25]}
          - {patient: 3, item: alpha, order: last, answer: dropped}
