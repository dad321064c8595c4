# One patient's readings, doses and volumes: single values, totals and series.
macros: |
  {% extends "table/one_patient.j2" %}
  {# The default form would give "mean mean blood pressure". #}
  {% macro statistic() %}{{ agg.informal if kind == "vital" else agg }}{% endmacro %}
  {% macro amount_hint() -%}
    {% if kind == "drug" %}
      A dose is the amount on one prescription, which counts once however often it was to be given.
    {% elif kind in ["intake", "output"] %}Each entry has its own volume.
    {% endif %}
  {%- endmacro %}
  {# Fluids of all types are totalled over a day, a month or a stay, not over years. #}
  {% macro long_filters() %}none *-year-* *-until *-month-since{% endmacro %}

#   ask_nth    a question for one value, given a person, an order and an item
#   amount     the quantity of an item, after "total"; amount_of comes before `done_to`
#   how_much   a question for that quantity, given a person and an item
words:
  lab: {ask_nth: "what did {0}'s {1} {2} test show"}
  vital: {ask_nth: "what was {0}'s {2} at the {1} check"}
  weight: {ask_nth: "how much did {0} weigh at their {1} weight check"}
  height: {ask_nth: "how tall was {0} at their {1} measurement"}
  drug:
    ask_nth: what was the dose on {0}'s {1} {2} order
    amount: prescribed dose of {}
    amount_of: amount of {}
    how_much: how much {1} was {0} prescribed
  intake:
    ask_nth: what was the volume of {0}'s {1} {2} intake
    amount: "{} intake"
    amount_of: volume of {}
    how_much: how much {1} did {0} receive
    how_much_fluid: how much fluid did {} receive
  output:
    ask_nth: what was the volume of {0}'s {1} {2} output
    amount: "{} output"
    amount_of: "{} output"
    how_much: how much {1} output did {0} have
    how_much_fluid: how much fluid did {} put out

shared:
  slots: &slots
    patient: e.patient
    item: e.item
    agg: agg_function
    window: {window: e, without: "{{ ago_filters() }}"}
  series_slots: &series_slots
    <<: *slots
    per: unit_average
    window: {window: e, without: "{{ one_day_filters() }} *-until"}
  rows: &rows
    admission: |
      patient | visit | time       | end_time
      1       | 10    | 2105-02-20 | 2105-03-05
      1       | 11    | 2105-06-01 | 2105-06-10
    # Patient 2 has a non-numeric value, 3 has two units, and 4 has two values at the same time.
    "{{ kind }}": |
      patient | visit | time                | item  | value | unit
      1       | 10    | 2105-02-28 23:59:59 | alpha | 10    | u
      1       | 10    | 2105-03-01 00:00:00 | alpha | 30    | u
      1       | 10    | 2105-03-01 12:00:00 | alpha | 15    | u
      1       | 11    | 2105-06-02 08:00:00 | alpha | 30    | u
      {% if kind not in ["weight", "height"] %}
      1       | 11    | 2105-06-03 08:00:00 | beta  | 99    | u
      {% endif %}
      2       | 20    | 2105-01-01 08:00:00 | alpha | 5     | u
      2       | 20    | 2105-01-02 08:00:00 | alpha |       | u
      3       | 30    | 2105-01-01 08:00:00 | alpha | 5     | u
      3       | 30    | 2105-01-02 08:00:00 | alpha | 6     | other
      4       | 40    | 2105-01-01 08:00:00 | alpha | 5     | u
      4       | 40    | 2105-01-01 08:00:00 | alpha | 6     | u
  # All periods of a series must have the same unit.
  comparable: &comparable
    numbers_in_one_unit: (SELECT {{ all_numbers() }} AND {{ one_unit() }} FROM {{ named_events() }})

families:
  - id: "{{ kind }}.nth_value"
    for_each: {kind: [lab, vital, weight, height, drug, intake, output]}
    needs: "{{ dated([kind]) }}"
    witness: {e: "{{ kind }}"}
    slots:
      <<: *slots
      order: {operation: order, only: '{{ "*" if kind in ["lab", "vital"] else "first last" }}'}
    question:
      - What was patient {{ patient }}'s {{ order }} {{ measure() }} {{ window }}?
      - Give me the {{ order }} {{ kind.value(item) }} for patient {{ patient }} {{ window }}.
      - What was the {{ order }} {{ kind.value(item) }} for patient {{ patient }} {{ window }}?
      - "{{ order }} {{ kind.terse_value(item) }} for pt {{ patient }} {{ window }}?"
      - '{{ kind.ask_nth("patient " ~ patient, order, item) }} {{ window }}?'
      - Show me patient {{ patient }}'s {{ order }} {{ kind.value(item) }} {{ window }}.
    hint:
      - "{{ item_hint() }}"
      - "{{ amount_hint() }}"
      - Give only the number.
    answer: number
    sql: |
      SELECT DISTINCT value FROM (
        SELECT e.value, {{ order.rank("e.time") }} AS rnk FROM {{ named_events() }}
      ) AS readings
      WHERE rnk = {{ order.n }}
    examples:
      - rows: *rows
        ask:
          - {when: &frequent 'kind in ["lab", "vital"]', patient: 1, item: alpha, order: second_to_last, answer: [15]}
          - {when: *frequent, patient: 1, item: alpha, order: second, answer: [30]}
          # Two values tie for first, so none is second.
          - {when: *frequent, patient: 4, item: alpha, order: second, answer: dropped}
          - {patient: 1, item: alpha, order: last, window: abs-month-in 2105-02, answer: [10]}
          - {patient: 1, item: alpha, order: last, window: rel-hosp-first, answer: [15]}
          # The last value is not numeric, and the previous value must not replace it.
          - {patient: 2, item: alpha, order: last, answer: dropped}
          - {patient: 4, item: alpha, order: first, answer: dropped}

  - id: "{{ kind }}.value_at"
    for_each: {kind: [lab, vital]}
    witness: {e: "{{ kind }}"}
    slots: {patient: e.patient, item: e.item, moment: {at: e}}
    question:
      - What was patient {{ patient }}'s {{ measure() }} at {{ moment }}?
      - Look up patient {{ patient }}'s {{ kind.value(item) }} from {{ moment }}.
      - What was the {{ kind.value(item) }} for patient {{ patient }} at {{ moment }}?
      - "Pt {{ patient }}: {{ item }} at {{ moment }}?"
      - I need the {{ item }} value charted for patient {{ patient }} at {{ moment }}.
      - Show me patient {{ patient }}'s {{ item }} at {{ moment }}.
    hint: "{{ item_hint() }}"
    answer: number
    sql: |
      SELECT DISTINCT e.value FROM kind.{{ kind }} AS e
      WHERE e.patient = {{ patient }} AND e.item = {{ item }} AND e.time = {{ moment }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, moment: "2105-03-01 00:00:00", answer: [30]}
          - {patient: 4, item: alpha, moment: "2105-01-01 08:00:00", answer: dropped}

  - id: "{{ kind }}.aggregate"
    for_each: {kind: [lab, vital, weight, drug, output]}
    witness: {e: "{{ kind }}"}
    slots: *slots
    question:
      - What was patient {{ patient }}'s {{ agg.informal }} {{ measure() }} {{ window }}?
      - Find the {{ statistic() }} {{ kind.value(item) }} for patient {{ patient }} {{ window }}.
      - What was the {{ agg.informal }} {{ kind.value(item) }} for patient {{ patient }} {{ window }}?
      - "{{ statistic() }} {{ kind.terse_value(item) }} for pt {{ patient }} {{ window }}?"
      - For patient {{ patient }}, what was the {{ statistic() }} {{ measure() }} {{ window }}?
      - Can you give me patient {{ patient }}'s {{ statistic() }} {{ measure() }} {{ window }}?
    hint:
      - "{{ item_hint() }}"
      - "{{ amount_hint() }}"
      - Use the individual values, and give one number.
    answer: number
    sql: SELECT {{ agg("e.value") }}, {{ comparable() }} FROM {{ named_events() }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, agg: mean, answer: [21.25]}
          - {patient: 1, item: alpha, agg: min, window: abs-month-since 2105-03, answer: [15]}
          - {patient: 1, item: alpha, agg: max, window: rel-hosp-last, answer: [30]}
          - {patient: 2, item: alpha, agg: max, answer: dropped}
          - {patient: 3, item: alpha, agg: max, answer: dropped}

  - id: "{{ kind }}.time_of_extreme"
    for_each: {kind: [lab, vital, weight]}
    needs: "{{ dated([kind]) }}"
    witness: {e: "{{ kind }}"}
    quota: {group: uncommon_patient_questions, max_fraction: 0.04}
    slots:
      <<: *slots
      sort: sort
      order: {operation: order, only: [first, last]}
      window: {window: e, without: "{{ filters_unsuited_to_when() }}"}
    question:
      - When did patient {{ patient }}'s {{ measure() }} {{ order.adverb }} reach its {{ sort }} point {{ window }}?
      - Find the {{ order.adverb }} time patient {{ patient }}'s {{ measure() }} was at its {{ sort }} {{ window }}.
      - When did patient {{ patient }} {{ order.adverb }} hit their {{ sort }} {{ kind.terse_value(item) }} {{ window }}?
      - "Pt {{ patient }}: when was {{ measure() }} {{ order.adverb }} at its {{ sort }} {{ window }}?"
      - Tell me when patient {{ patient }} {{ order.adverb }} had their {{ sort }} {{ kind.value(item) }} {{ window }}.
      - When was patient {{ patient }}'s {{ sort }} {{ measure() }} {{ window }} {{ order.adverb }} recorded?
    hint:
      - "{{ item_hint() }}"
      - Find the {{ sort }} value in the period, if one is given, and then its {{ order }} occurrence in that period.
      - "{{ time_hint() }}"
    answer: "{{ time_type() }}"
    sql: |
      SELECT DISTINCT {{ shown("time") }} FROM (
        SELECT time, {{ order.rank("time") }} AS rnk FROM (
          SELECT e.time, {{ sort.rank("e.value") }} AS value_rnk FROM {{ named_events() }}
        ) AS readings
        WHERE value_rnk = 1
      ) AS extremes
      WHERE rnk = {{ order.n }}
    require: *comparable
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, sort: highest, order: first, answer: ["2105-03-01 00:00:00"]}
          - {patient: 1, item: alpha, sort: highest, order: last, answer: ["2105-06-02 08:00:00"]}
          - {patient: 1, item: alpha, sort: lowest, order: first, window: abs-month-in 2105-03, answer: ["2105-03-01 12:00:00"]}
          - {patient: 2, item: alpha, sort: lowest, order: first, answer: dropped}

  - id: "{{ kind }}.total_named"
    for_each: {kind: [drug, intake, output]}
    witness: {e: "{{ kind }}"}
    slots: *slots
    question:
      - What was patient {{ patient }}'s total {{ kind.amount(item) }} {{ window }}?
      - Add up patient {{ patient }}'s {{ kind.values(item) }} {{ window }}.
      - '{{ kind.how_much("patient " ~ patient, item) }} in total {{ window }}?'
      - Total {{ kind.amount(item) }} for pt {{ patient }} {{ window }}?
      - Give me the cumulative {{ kind.amount(item) }} for patient {{ patient }} {{ window }}.
      - What was the total {{ kind.amount_of(item) }} {{ kind.done_to("patient " ~ patient) }} {{ window }}?
    hint:
      - "{{ item_hint() }}"
      - "{{ amount_hint() }}"
    answer: number
    sql: SELECT SUM(e.value), {{ comparable() }} FROM {{ named_events() }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, answer: [85]}
          - {patient: 1, item: alpha, window: abs-day-in 2105-03-01, answer: [45]}
          - {patient: 2, item: alpha, answer: dropped}
          - {patient: 3, item: alpha, answer: dropped}

  - id: "{{ kind }}.total"
    for_each: {kind: [intake, output]}
    witness: {e: "{{ kind }}"}
    slots: &fluid_slots {patient: e.patient, window: {window: e, without: "{{ long_filters() }}"}}
    question:
      - What was patient {{ patient }}'s total fluid {{ kind }} {{ window }}?
      - Add up all of patient {{ patient }}'s {{ kind }} {{ window }}.
      - '{{ kind.how_much_fluid("patient " ~ patient) }} {{ window }}?'
      - Total {{ kind }} for pt {{ patient }} {{ window }}?
      - Give me the overall {{ kind }} volume charted for patient {{ patient }} {{ window }}.
      - What was the total fluid {{ kind }} for patient {{ patient }} {{ window }}?
    hint: Add the volumes of all {{ kind }} entries, of every type.
    answer: number
    sql: SELECT SUM(e.value), {{ comparable() }} FROM {{ events() }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, window: rel-hosp-last, answer: [129]}
          - {patient: 1, window: abs-day-in 2105-02-28, answer: [10]}
          - {patient: 3, window: abs-month-in 2105-01, answer: dropped}

  - id: intake.balance
    needs: '{{ "output.stay" if has("intake", "stay") else "" }}'
    witness: {e: intake}
    slots: *fluid_slots
    question:
      - What was patient {{ patient }}'s net fluid balance {{ window }}?
      - Calculate intake minus output for patient {{ patient }} {{ window }}.
      - What was the fluid balance for patient {{ patient }} {{ window }}?
      - Net I/O for pt {{ patient }} {{ window }}?
      - How did patient {{ patient }}'s ins and outs net out {{ window }}?
      - Show me patient {{ patient }}'s net fluid balance {{ window }}.
    hint: "Give one number: the total volume of intake minus the total volume of output. It may be negative."
    answer: number
    sql: |
      SELECT (SELECT SUM(e.value) FROM kind.intake AS e WHERE e.patient = {{ patient }} AND {{ window }})
        - (SELECT SUM(o.value) FROM kind.output AS o WHERE o.patient = {{ patient }} AND {{ window("o") }})
    require:
      numbers_in_one_unit: |
        (SELECT {{ all_numbers() }} AND COUNT(DISTINCT COALESCE(e.unit, '')) <= 1 FROM (
          SELECT i.value, i.unit FROM kind.intake AS i WHERE i.patient = {{ patient }} AND {{ window("i") }}
          UNION ALL
          SELECT o.value, o.unit FROM kind.output AS o WHERE o.patient = {{ patient }} AND {{ window("o") }}
        ) AS e)
    examples:
      - rows:
          intake: |
            patient | time             | value | unit
            1       | 2105-12-30 23:59 | 500   | ml
            1       | 2105-12-31 00:00 | 100   | ml
            1       | 2105-12-31 09:00 | 100   | ml
            2       | 2105-12-31 09:00 | 1     | l
          output: |
            patient | time             | value | unit
            1       | 2105-12-31 10:00 | 350   | ml
            2       | 2105-12-31 10:00 | 350   | ml
        ask:
          - {patient: 1, window: rel-month-this, answer: [350]}
          - {patient: 1, window: rel-day-this, answer: [-150]}
          # No output was charted, which does not mean an output of 0.
          - {patient: 1, window: rel-day-last, answer: dropped}
          - {patient: 2, window: rel-day-this, answer: dropped}

  - id: "{{ kind }}.series"
    for_each: {kind: [lab, vital, weight]}
    needs: "{{ dated([kind]) }}"
    witness: {e: "{{ kind }}"}
    slots: *series_slots
    question:
      - What was patient {{ patient }}'s {{ agg.informal }} {{ measure() }} each {{ per.noun }} {{ window }}?
      - Trend patient {{ patient }}'s {{ statistic() }} {{ measure() }} by {{ per.noun }} {{ window }}.
      - Show patient {{ patient }}'s {{ agg.informal }} {{ measure() }} by {{ per.noun }} {{ window }}.
      - "{{ statistic() }} {{ kind.terse_value(item) }} per {{ per.noun }} for pt {{ patient }} {{ window }}?"
      - I need a {{ per.noun }}-by-{{ per.noun }} table of patient {{ patient }}'s {{ statistic() }} {{ measure() }} {{ window }}.
      - What was the {{ statistic() }} {{ kind.value(item) }} for patient {{ patient }} each {{ per.noun }} {{ window }}?
    hint:
      - "{{ item_hint() }}"
      - "Give one row for each calendar {{ per.noun }} that has a value, with two columns: the {{ per.noun }} and the number."
    answer: table
    sql: |
      SELECT {{ per("e.time") }}, {{ agg("e.value") }}, COUNT(*) OVER () > 1 AS require_two_periods
      FROM {{ named_events() }}
      GROUP BY 1
    require: *comparable
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, agg: mean, per: monthly, answer: [["2105-02", 10], ["2105-03", 22.5], ["2105-06", 30]]}
          - {patient: 1, item: alpha, agg: max, per: daily, window: rel-hosp-first, answer: [["2105-02-28", 10], ["2105-03-01", 30]]}
          - {patient: 1, item: alpha, agg: max, per: yearly, answer: dropped}
          - {patient: 3, item: alpha, agg: max, per: daily, answer: dropped}

  - id: "{{ kind }}.series_of_totals"
    for_each: {kind: [drug, intake, output]}
    needs: "{{ dated([kind]) }}"
    witness: {e: "{{ kind }}"}
    slots: *series_slots
    question:
      - What was patient {{ patient }}'s total {{ kind.amount(item) }} each {{ per.noun }} {{ window }}?
      - Break down patient {{ patient }}'s total {{ kind.amount(item) }} by {{ per.noun }} {{ window }}.
      - '{{ kind.how_much("patient " ~ patient, item) }} each {{ per.noun }} {{ window }}?'
      - "{{ per }} {{ kind.amount(item) }} for pt {{ patient }} {{ window }}?"
      - Give me {{ per }} totals of patient {{ patient }}'s {{ kind.values(item) }} {{ window }}.
      - Show patient {{ patient }}'s total {{ kind.amount(item) }} by {{ per.noun }} {{ window }}.
    hint:
      - "{{ item_hint() }}"
      - "{{ amount_hint() }}"
      - "Give one row for each calendar {{ per.noun }} that has a value, with two columns: the {{ per.noun }} and the total."
    answer: table
    sql: |
      SELECT {{ per("e.time") }}, SUM(e.value), COUNT(*) OVER () > 1 AS require_two_periods
      FROM {{ named_events() }}
      GROUP BY 1
    require: *comparable
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, per: monthly, answer: [["2105-02", 10], ["2105-03", 45], ["2105-06", 30]]}
          - {patient: 1, item: alpha, per: daily, window: abs-month-since 2105-03, answer: [["2105-03-01", 45], ["2105-06-02", 30]]}
          - {patient: 2, item: alpha, per: daily, answer: dropped}
