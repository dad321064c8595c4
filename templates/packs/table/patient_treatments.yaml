# One patient's treatments over time: the latest procedure, drugs started together, and fluids by period.
macros: |
  {% extends "table/one_patient.j2" %}

families:
  - id: "{{ kind }}.time_since_any"
    for_each: {kind: [procedure]}
    needs: "{{ dated([kind]) }}"
    witness: {e: "{{ kind }}"}
    slots:
      patient: e.patient
      order: {operation: order, only: [first, last]}
      unit: unit_count
      window: {window: e, filters: [none, "*-cur"]}
    question:
      - How many {{ units([kind]) }} has it been since patient {{ patient }}'s {{ order }} {{ kind.noun }} {{ window }}?
      - How long ago, in {{ units([kind]) }}, was patient {{ patient }}'s {{ order }} {{ kind.noun }} {{ window }}?
      - How many {{ units([kind]) }} ago did patient {{ patient }} {{ order.adverb }} have {{ kind.a_noun }} {{ window }}?
      - "{{ units([kind]) }} since {{ order }} {{ kind.noun }} for pt {{ patient }} {{ window }}?"
      - Give me the number of {{ units([kind]) }} since patient {{ patient }} had their {{ order }} {{ kind.noun }} {{ window }}.
      - How many {{ units([kind]) }} out is patient {{ patient }} from their {{ order }} {{ kind.noun }} {{ window }}?
    hint:
      - Any {{ kind.noun }} counts.
      - "{{ duration_hint([kind]) }}"
    answer: number
    sql: |
      SELECT DISTINCT {{ span([kind], "time", now) }} FROM (
        SELECT e.time, {{ order.rank("e.time") }} AS rnk FROM {{ events() }}
      ) AS events
      WHERE rnk = {{ order.n }}
    examples:
      - rows:
          admission: |
            patient | visit | time       | end_time
            1       | 10    | 2105-11-30 | 2105-12-05
            1       | 11    | 2105-12-27 |
          procedure: |
            patient | visit | time       | item
            1       | 10    | 2105-12-01 | alpha
            1       | 11    | 2105-12-28 | beta
            1       | 11    | 2105-12-30 | gamma
            1       | 11    | 2105-12-30 | delta
            2       | 20    | 2105-12-31 | alpha
        ask:
          - {patient: 1, order: last, answer: [1]}
          - {patient: 1, order: first, answer: [30]}
          - {patient: 1, order: first, window: rel-hosp-cur, answer: [3]}
          - {patient: 2, order: last, answer: [0]}

  - id: sequence.nth_time_{{ kind }}_with_drug
    for_each: {kind: [drug]}
    needs: "{{ dated([kind]) }}"
    witness: {a: drug, b: drug}
    slots:
      patient: a.patient
      item: a.item
      other: b.item
      order: {operation: order, only: [first, last]}
      window: {window: a, without: "{{ filters_unsuited_to_when() }}"}
      within: {within: [a, b], filters: '{{ by_precision([kind], "same", "day") }}'}
    question:
      - When was patient {{ patient }} {{ order.adverb }} prescribed {{ item }} {{ within }} {{ other }} {{ window }}?
      - Find the {{ order }} time {{ item }} was ordered to start {{ within }} {{ other }} for patient {{ patient }} {{ window }}.
      - When was {{ item }} {{ order.adverb }} started {{ within }} {{ other }} for patient {{ patient }} {{ window }}?
      - "Pt {{ patient }}: when was {{ item }} {{ order.adverb }} ordered {{ within }} {{ other }} {{ window }}?"
      - Tell me when patient {{ patient }} was {{ order.adverb }} put on {{ item }} {{ within }} {{ other }} {{ window }}.
      - When did patient {{ patient }} {{ order.adverb }} have an order for {{ item }} start {{ within }} one for {{ other }} {{ window }}?
    hint:
      - Use the prescriptions for {{ item }} that have the same start {{ by_precision([kind], "time", "date") }} as one for {{ other }}.
      - "{{ time_hint() }}"
    answer: "{{ time_type() }}"
    sql: |
      SELECT DISTINCT {{ shown("time") }} FROM (
        SELECT a.time, {{ order.rank("a.time") }} AS rnk
        FROM kind.drug AS a JOIN kind.drug AS b ON b.patient = a.patient AND {{ within }}
        WHERE a.patient = {{ patient }} AND b.patient = {{ patient }}
          AND a.item = {{ item }} AND b.item = {{ other }} AND {{ window }}
      ) AS joint_orders
      WHERE rnk = {{ order.n }}
    examples:
      - rows:
          drug: |
            patient | time             | item
            1       | 2105-02-01 08:00 | alpha
            1       | 2105-02-01 08:01 | beta
            1       | 2105-02-28 23:59 | alpha
            1       | 2105-02-28 23:59 | beta
            1       | 2105-03-01 00:00 | alpha
            1       | 2105-03-01 00:00 | beta
            1       | 2105-03-01 00:00 | beta
            1       | 2105-04-01 00:00 | alpha
            2       | 2105-04-01 00:00 | beta
        ask:
          - {patient: 1, item: alpha, other: beta, within: same, order: first, answer: ["2105-02-28 23:59:00"]}
          - {patient: 1, item: alpha, other: beta, within: same, order: last, answer: ["2105-03-01 00:00:00"]}
          - {patient: 1, item: beta, other: alpha, within: same, order: first, window: abs-month-in 2105-03, answer: ["2105-03-01 00:00:00"]}
          - {patient: 1, item: alpha, other: beta, within: same, order: last, window: abs-month-in 2105-04, answer: dropped}

  - id: "{{ kind }}.series"
    for_each: {kind: [intake, output]}
    needs: "{{ dated([kind]) }}"
    witness: {e: "{{ kind }}"}
    slots:
      patient: e.patient
      item: e.item
      agg: agg_function
      per: unit_average
      window: {window: e, without: "{{ one_day_filters() }} *-until"}
    question:
      - What was patient {{ patient }}'s {{ agg.informal }} {{ kind.value(item) }} per entry each {{ per.noun }} {{ window }}?
      - For each {{ per.noun }} {{ window }}, give me patient {{ patient }}'s {{ agg }} charted {{ kind.terse_value(item) }}.
      - Show patient {{ patient }}'s {{ agg.informal }} {{ kind.terse_value(item) }} entry by {{ per.noun }} {{ window }}.
      - "{{ agg }} {{ kind.terse_value(item) }} entry by {{ per.noun }} for pt {{ patient }} {{ window }}?"
      - Trend the {{ agg }} {{ kind.value(item) }} charted for patient {{ patient }} by {{ per.noun }} {{ window }}.
      - What was the {{ agg.informal }} {{ kind.value(item) }} recorded for patient {{ patient }} each {{ per.noun }} {{ window }}?
    hint:
      - "{{ item_hint() }}"
      - Use the volumes of the individual entries, not their totals.
      - "Give one row for each calendar {{ per.noun }} that has an entry, with two columns: the {{ per.noun }} and the number."
    answer: table
    sql: |
      SELECT {{ per("e.time") }}, {{ agg("e.value") }}, COUNT(*) OVER () > 1 AS require_two_periods
      FROM {{ named_events() }}
      GROUP BY 1
    require:
      numbers_in_one_unit: (SELECT {{ all_numbers() }} AND {{ one_unit() }} FROM {{ named_events() }})
    examples:
      - rows:
          "{{ kind }}": |
            patient | time                | item  | value | unit
            1       | 2105-02-28 23:59:59 | alpha | 100   | ml
            1       | 2105-03-01 00:00:00 | alpha | 200   | ml
            1       | 2105-03-01 12:00:00 | alpha | 50    | ml
            1       | 2105-03-01 12:00:00 | beta  | 900   | ml
            1       | 2105-03-02 12:00:00 | alpha | 20    | ml
            2       | 2105-03-01 12:00:00 | alpha | 1     | l
            2       | 2105-03-02 12:00:00 | alpha | 500   | ml
        ask:
          - {patient: 1, item: alpha, agg: mean, per: monthly, answer: [["2105-02", 100], ["2105-03", 90]]}
          - {patient: 1, item: alpha, agg: max, per: daily, window: abs-month-in 2105-03, answer: [["2105-03-01", 200], ["2105-03-02", 20]]}
          - {patient: 1, item: alpha, agg: min, per: yearly, answer: dropped}  # one period
          - {patient: 2, item: alpha, agg: min, per: daily, answer: dropped}  # two units
