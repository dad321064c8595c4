# Two events of one patient: their order, co-occurrence and interval, and subsequent test results.
macros: |
  {% extends "table/one_patient.j2" %}
  {% macro anchors() -%}
    kind.{{ pair.a }} AS a WHERE a.patient = {{ patient }}
    {% if pair.a != "admission" %} AND a.item = {{ item }}{% endif %} AND {{ window }}
  {%- endmacro %}
  {% macro anchor() %}{{ "admission" if pair.a == "admission" else pair.a.named_noun(item) }}{% endmacro %}
  {% macro nth_anchor() -%}
    SELECT DISTINCT time FROM (SELECT a.time, {{ order.rank("a.time") }} AS rnk FROM {{ anchors() }}) AS events
    WHERE rnk = {{ order.n }}
  {%- endmacro %}
  {% macro both_joined() -%}
    kind.{{ pair.a }} AS a JOIN kind.{{ pair.b }} AS b ON b.patient = a.patient AND {{ within }}
    WHERE a.patient = {{ patient }} AND b.patient = {{ patient }} AND a.item = {{ item }} AND {{ window }}
  {%- endmacro %}
  {# Two drugs are "together" if their times are equal at the precision of the kind. #}
  {% macro together() %}{{ by_precision(["drug"], "same", "day") }}{% endmacro %}
  {% macro others(items=pair.b.items) %}{{ "other " if pair.a == pair.b else "" }}{{ items }}{% endmacro %}
  {# Two phrases for the earlier event, as the object of a within filter. #}
  {% macro their_anchor() %}their {{ pair.a.named_noun(item) }}{% endmacro %}
  {% macro any_anchor() %}{{ item if pair.a == "procedure" or pair == "drug_with_drug" else pair.a.named(item) }}{% endmacro %}
  {% macro gap_units() %}{{ units([pair.a, pair.b]) }}{% endmacro %}
  {% macro following() %}{{ "first" if pair.a == "admission" else "next" }}{% endmacro %}
  {% macro names_hint() %}{{ name_hint(item, pair.a) }} {{ name_hint(other, pair.b) }}{% endmacro %}
  {% macro anchor_hint() %}Any {{ anchor() }} counts, and a period applies only to that event.{% endmacro %}
  {% macro nth_anchor_hint() %}A period applies only to the {{ anchor() }}. The {{ pair.b.noun }} may be in any stay.{% endmacro %}
  {# A question about two events is already long, so it gets only the plainest windows. #}
  {% macro pair_filters() %}none abs-year-in abs-year-since rel-year-this rel-year-last rel-year-since abs-month-in rel-month-since{% endmacro %}

words:
  procedure: {without: "without undergoing {}"}
  drug: {without: "without an order for {}"}
  lab: {without: "without having {} checked"}

shared:
  witness: &witness
    a: "{{ pair.a }}"
    b: "{{ pair.b }}"
  slots: &slots
    patient: a.patient
    item: a.item
    other: b.item
    window: {window: a, filters: "{{ pair_filters() }}"}
    within:
      within: [a, b]
      filters: '{{ together() if pair == "drug_with_drug" else "*" }}'
      without: '{{ together() if pair == "drug_after_drug" else "" if pair == "drug_with_drug" else "same" }}'
  rows: &rows
    diagnosis: |
      patient | visit | time             | item
      1       | 10    | 2105-02-27 08:00 | alpha
      1       | 10    | 2105-02-27 08:00 | beta
      1       | 11    | 2105-03-20 08:00 | gamma
    procedure: |
      patient | visit | time       | item
      1       | 10    | 2105-02-28 | alpha
      1       | 11    | 2105-03-21 | gamma
    drug: |
      patient | visit | time             | item
      1       | 10    | 2105-02-28 10:00 | alpha
      1       | 10    | 2105-02-28 10:00 | beta
      1       | 10    | 2105-03-02 10:00 | delta
      1       | 10    | 2105-03-02 10:01 | epsilon
      1       | 11    | 2105-03-21 09:00 | gamma
      1       | 11    | 2105-03-22 09:00 | alpha
      2       | 20    | 2105-03-01 10:00 | zeta
    lab: |
      patient | visit | time             | item  | value
      1       | 10    | 2105-02-27 09:00 | alpha | 1
      1       | 10    | 2105-02-28 09:00 | alpha | 2
      1       | 10    | 2105-02-28 10:00 | alpha | 3
      1       | 10    | 2105-02-28 16:00 | alpha | 4
      1       | 10    | 2105-03-01 06:00 | alpha | 5
      1       | 11    | 2105-03-22 12:00 | gamma | 6
  cultures: &cultures
    "{{ kind }}": |
      patient | time             | item  | event | organism
      1       | 2105-02-28 23:59 | urine | 1     |
      1       | 2105-03-01 00:00 | urine | 2     | yeast
      1       | 2105-03-01 00:00 | urine | 2     | proteus
      1       | 2105-03-02 00:00 | urine | 3     |
      1       | 2105-03-02 00:00 | blood | 4     | listeria
      1       | 2105-03-02 00:00 | blood | 5     |
  culture_slots: &culture_slots
    patient: e.patient
    item: e.item
    order: {operation: order, only: [first, second, last]}
    window: {window: e, without: "{{ ago_filters() }}"}

families:
  - id: "sequence.had_{{ pair }}"
    for_each:
      pair:
        - {name: drug_after_diagnosis, a: diagnosis, b: drug}
        - {name: drug_after_procedure, a: procedure, b: drug}
        - {name: drug_with_drug, a: drug, b: drug}
        - {name: drug_after_drug, a: drug, b: drug}
        - {name: procedure_after_diagnosis, a: diagnosis, b: procedure}
        - {name: diagnosis_after_procedure, a: procedure, b: diagnosis}
        - {name: lab_after_drug, a: drug, b: lab}
    witness: *witness
    slots: *slots
    # What follows a prescription is often unrelated to it.
    quota: &after_drug {group: "{{ 'after_a_drug' if pair.a == 'drug' }}", max_fraction: 0.01}
    near_miss: [within, within, {swap: other, same: patient}]
    question:
      - '{{ pair.b.did("patient " ~ patient, other) }} {{ within }} {{ their_anchor() }} {{ window }}?'
      - Check whether {{ pair.b.past("patient " ~ patient, other) }} {{ within }} {{ any_anchor() }} {{ window }}.
      - '{{ pair.b.did("patient " ~ patient, other) }} {{ within }} {{ any_anchor() }} {{ window }}?'
      - "Pt {{ patient }}: any {{ pair.b.terse_named(other) }} {{ within }} {{ pair.a.terse_named(item) }} {{ window }}?"
      - Does patient {{ patient }}'s chart show {{ pair.b.named(other) }} {{ within }} {{ their_anchor() }} {{ window }}?
      - '{{ pair.b.ask_had("patient " ~ patient, other) }} {{ within }} {{ their_anchor() }} {{ window }}?'
    hint:
      - "{{ names_hint() }}"
      - "{{ anchor_hint() }}"
    answer: boolean
    sql: SELECT COUNT(*) > 0 FROM {{ both_joined() }} AND b.item = {{ other }}
    distinct: [["{{ 'item other' if pair.a == pair.b else '' }}"]]
    examples:
      - rows: *rows
        ask:
          - {when: pair == "drug_with_drug", patient: 1, item: alpha, other: beta, within: same, answer: [yes]}
          - {when: pair == "drug_with_drug", patient: 1, item: alpha, other: beta, within: same, window: abs-month-in 2105-03, answer: [no]}
          - {when: pair == "drug_after_drug", patient: 1, item: alpha, other: beta, within: day, answer: [no]}
          # The window applies only to the first event. The gap is exactly two days, then one minute more.
          - {when: pair == "drug_after_drug", patient: 1, item: alpha, other: delta, within: 2_days, window: abs-month-in 2105-02, answer: [yes]}
          - {when: pair == "drug_after_drug", patient: 1, item: alpha, other: epsilon, within: 2_days, answer: [no]}
          - {when: pair == "drug_after_procedure", patient: 1, item: alpha, other: epsilon, within: 2_days, answer: [yes]}
          # A procedure has only a date, so a drug on that date is not known to be later.
          - {when: pair == "drug_after_procedure", patient: 1, item: alpha, other: beta, within: 2_days, answer: [no]}
          # A diagnosis has only a stay, so no event of that stay is before or after it.
          - {when: &coded '"diagnosis" in [pair.a, pair.b]', patient: 1, item: alpha, other: gamma, within: 30_days, answer: [yes]}
          - {when: *coded, patient: 1, item: gamma, other: gamma, within: 30_days, answer: [no]}
          - {when: *coded, patient: 1, item: gamma, other: gamma, within: hosp, answer: [yes]}
          - {when: pair.b == "lab", patient: 1, item: gamma, other: gamma, within: 2_days, answer: [yes]}
          - {when: pair.b == "lab", patient: 1, item: gamma, other: gamma, within: day, answer: [no]}

  - id: "sequence.list_{{ pair }}"
    for_each:
      pair:
        - {name: drug_after_diagnosis, a: diagnosis, b: drug}
        - {name: drug_after_procedure, a: procedure, b: drug}
        - {name: drug_with_drug, a: drug, b: drug}
        - {name: procedure_after_diagnosis, a: diagnosis, b: procedure}
    witness: *witness
    slots: *slots
    question:
      - Which {{ others() }} were {{ pair.b.done_to("patient " ~ patient) }} {{ within }} {{ any_anchor() }} {{ window }}?
      - Show me the {{ others() }} {{ pair.b.done_to("patient " ~ patient) }} {{ within }} {{ their_anchor() }} {{ window }}.
      - What {{ others() }} {{ pair.b.did_what("patient " ~ patient) }} {{ within }} {{ any_anchor() }} {{ window }}?
      - "Pt {{ patient }}: {{ others(pair.b.terse) }} {{ within }} {{ pair.a.terse_named(item) }} {{ window }}?"
      - I need the {{ others() }} that were {{ "ordered" if pair.b == "drug" else "done" }} for patient {{ patient }} {{ within }} {{ any_anchor() }} {{ window }}.
      - List the {{ others() }} {{ pair.b.done_to("patient " ~ patient) }} {{ within }} {{ their_anchor() }} {{ window }}.
    hint:
      - "{{ name_hint(item, pair.a) }}"
      - "{{ anchor_hint() }}"
      - Give only the names{% if pair.a == pair.b %}, without {{ item }} itself{% endif %}.
    answer: list
    sql: |
      SELECT DISTINCT b.item FROM {{ both_joined() }}{% if pair.a == pair.b %} AND b.item <> a.item{% endif %}
    examples:
      - rows: *rows
        ask:
          - {when: pair.a == "drug", patient: 1, item: alpha, within: same, answer: [beta]}
          - {when: pair.a == "procedure", patient: 1, item: alpha, within: day, answer: [alpha, beta]}
          - {when: pair.a == "procedure", patient: 1, item: alpha, within: hosp, window: abs-month-in 2105-02, answer: [delta, epsilon]}
          - {when: pair == "drug_after_diagnosis", patient: 1, item: beta, within: 30_days, answer: [gamma, alpha]}
          - {when: pair == "procedure_after_diagnosis", patient: 1, item: beta, within: 30_days, answer: [gamma]}
          - {when: pair.a == "diagnosis", patient: 1, item: gamma, within: 30_days, answer: dropped}

  - id: "sequence.{{ pair }}"
    for_each:
      pair:
        - {name: drug_without_drug, a: drug, b: drug, but: "but not {}"}
        - {name: diagnosis_without_drug, a: diagnosis, b: drug, but: "but not prescribed {}"}
        - {name: diagnosis_without_procedure, a: diagnosis, b: procedure, but: "but not treated with {}"}
        - {name: drug_without_lab, a: drug, b: lab, but: "but not tested for {}"}
    witness: *witness
    slots: {patient: a.patient, item: a.item, other: b.item, window: {window: a, without: "*-until {{ one_day_filters() }}"}}
    quota: {group: uncommon_patient_questions, max_fraction: 0.04}
    near_miss: [{swap: other}, {swap: other}, {swap: other}, {swap: item}]
    distinct: [["{{ 'item other' if pair.a == pair.b else '' }}"]]
    question:
      - '{{ pair.a.did("patient " ~ patient, item) }} {{ pair.but(other) }} {{ window }}?'
      - Check whether {{ pair.a.past("patient " ~ patient, item) }} {{ pair.b.without(other) }} {{ window }}.
      - '{{ pair.a.did("patient " ~ patient, item) }} {{ pair.b.without(other) }} {{ window }}?'
      - "Pt {{ patient }}: {{ pair.a.terse_named(item) }} but no {{ pair.b.terse_named(other) }} {{ window }}?"
      - Does patient {{ patient }}'s chart show {{ pair.a.named(item) }} but no {{ pair.b.named_noun(other) }} {{ window }}?
      - Did patient {{ patient }} have {{ pair.a.named(item) }} but no {{ pair.b.named_noun(other) }} {{ window }}?
    hint:
      - "{{ names_hint() }}"
      - Answer yes if the first occurred and the second did not. A period applies to both.
    answer: boolean
    sql: |
      SELECT EXISTS (SELECT 1 FROM {{ anchors() }}) AND NOT EXISTS (
        SELECT 1 FROM kind.{{ pair.b }} AS b WHERE b.patient = {{ patient }} AND b.item = {{ other }} AND {{ window("b") }}
      )
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, other: gamma, answer: [no]}
          - {patient: 1, item: alpha, other: gamma, window: abs-month-in 2105-02, answer: [yes]}
          - {patient: 1, item: zeta, other: omega, answer: [no]}

  - id: "{{ kind }}.new_in_period"
    for_each: {kind: [diagnosis, drug]}
    witness:
      e: "{{ kind }}"
      b: {kind: "{{ kind }}", before: e}
    slots:
      patient: e.patient
      window: {window: e, filters: [abs-year-in, abs-month-in, rel-year-this, rel-month-this, rel-hosp-cur]}
      before: {window: b, filters: [abs-year-in, rel-month-last, rel-year-last, rel-hosp-first, rel-hosp-last]}
    question:
      - Which {{ kind.items }} were {{ kind.done_to("patient " ~ patient) }} {{ window }} but not {{ before }}?
      - List the {{ kind.items }} {{ kind.done_to("patient " ~ patient) }} {{ window }} but not {{ before }}.
      - What {{ kind.items }} {{ kind.did_what("patient " ~ patient) }} {{ window }} but not {{ before }}?
      - "Pt {{ patient }}: {{ kind.terse }} listed {{ window }} but not {{ before }}?"
      - Compared with patient {{ patient }}'s {{ kind.items }} {{ before }}, which ones were new {{ window }}?
      - Which {{ kind.items }} were listed for patient {{ patient }} {{ window }} that weren't listed {{ before }}?
    hint:
      - "{{ kind_hint(kind) }}"
      - Give the names that were {{ kind.done_to("the patient") }} {{ window }} and were not {{ kind.done_to("them") }} {{ before }}. Other times do not matter.
    answer: list
    sql: |
      SELECT DISTINCT e.item FROM {{ events() }} AND e.item NOT IN (
        SELECT b.item FROM kind.{{ kind }} AS b WHERE b.patient = {{ patient }} AND b.item IS NOT NULL AND {{ before }}
      )
    examples:
      - rows:
          "{{ kind }}": |
            patient | time                | item
            1       | 2103-12-31 23:59:59 | beta
            1       | 2104-12-31 23:59:59 | alpha
            1       | 2105-01-01 00:00:00 | alpha
            1       | 2105-01-01 00:00:00 | beta
            1       | 2105-03-05 00:00:00 | gamma
            2       | 2104-02-05 00:00:00 | gamma
        ask:
          - {patient: 1, window: abs-year-in 2105, before: abs-year-in 2104, answer: [beta, gamma]}
          - {patient: 1, window: abs-year-in 2105, before: abs-year-in 2103, answer: [alpha, gamma]}

  - id: "sequence.time_from_{{ pair }}"
    for_each:
      pair:
        - {name: admission_to_procedure, a: admission, b: procedure}
        - {name: admission_to_drug, a: admission, b: drug}
        - {name: diagnosis_to_drug, a: diagnosis, b: drug}
        - {name: procedure_to_drug, a: procedure, b: drug}
        - {name: drug_to_lab, a: drug, b: lab}
    needs: "{{ dated([pair.a, pair.b]) }}"
    quota: *after_drug
    witness: &then
      a: "{{ pair.a }}"
      b: {kind: "{{ pair.b }}", after: a}
    slots: &anchor_slots
      patient: a.patient
      item: a.item
      other: b.item
      order: {operation: order, only: [first, last]}
      unit: unit_count
      window: {window: a, filters: "{{ pair_filters() }} rel-hosp-*"}
    question:
      - How many {{ gap_units() }} passed between patient {{ patient }}'s {{ order }} {{ anchor() }} {{ window }} and the {{ following() }} {{ pair.b.named_noun(other) }}?
      - Give me the number of {{ gap_units() }} from patient {{ patient }}'s {{ order }} {{ anchor() }} {{ window }} to the {{ following() }} {{ pair.b.named_noun(other) }}.
      - How many {{ gap_units() }} after their {{ order }} {{ anchor() }} {{ window }} {{ pair.b.did("patient " ~ patient, other) }}?
      - "Pt {{ patient }}: {{ gap_units() }} from {{ order }} {{ anchor() }} {{ window }} to {{ following() }} {{ pair.b.terse_named(other) }}?"
      - How long, in {{ gap_units() }}, was it from patient {{ patient }}'s {{ order }} {{ anchor() }} {{ window }} until the {{ following() }} {{ pair.b.named_noun(other) }}?
      - How many {{ gap_units() }} after patient {{ patient }}'s {{ order }} {{ anchor() }} {{ window }} was the {{ following() }} {{ pair.b.named_noun(other) }}?
    hint:
      - "{{ names_hint() }}"
      - '{{ "Start at the time of admission. An ongoing stay counts." if pair.a == "admission" else "" }}'
      - Measure to the earliest such {{ pair.b.noun }} that is {{ by_precision([pair.a, pair.b], "strictly later", "on the same date or later") }}.
      - "{{ nth_anchor_hint() }}"
      - "{{ duration_hint([pair.a, pair.b]) }}"
    answer: number
    sql: |
      SELECT {{ span([pair.a, pair.b], "a.time", "MIN(b.time)") }}
      FROM ({{ nth_anchor() }}) AS a
      JOIN kind.{{ pair.b }} AS b
        ON {{ by_precision([pair.a, pair.b], "b.time > a.time", "b.time >= DATE_TRUNC('day', a.time)") }}
      WHERE b.patient = {{ patient }} AND b.item = {{ other }}
      GROUP BY a.time
    examples:
      - precision: {diagnosis: second}
        rows:
          <<: *rows
          admission: |
            patient | visit | time
            1       | 10    | 2105-02-27 08:00
            1       | 11    | 2105-03-21 08:00
        ask:
          - {when: pair == "admission_to_procedure", patient: 1, other: alpha, order: first, answer: [1]}
          - {when: pair == "admission_to_procedure", patient: 1, other: gamma, order: last, answer: [0]}
          - {when: 'pair in ["admission_to_drug", "diagnosis_to_drug"]', patient: 1, item: alpha, other: alpha, order: first, unit: hours, answer: [26]}
          - {when: pair == "admission_to_drug", patient: 1, other: alpha, order: first, unit: hours, window: abs-month-in 2105-03, answer: [25]}
          - {when: pair == "procedure_to_drug", patient: 1, item: alpha, other: delta, order: first, answer: [2]}
          # A test at exactly the time of the prescription is not after it.
          - {when: pair == "drug_to_lab", patient: 1, item: alpha, other: alpha, order: first, unit: days, answer: [0.25]}
          - {when: pair == "drug_to_lab", patient: 1, item: alpha, other: alpha, order: last, unit: days, answer: dropped}

  - id: "sequence.{{ pair.b }}_{{ side }}_{{ pair.a }}"
    for_each:
      pair:
        - {a: drug, b: lab}
        - {a: procedure, b: lab}
      side:
        - {name: before, nearest: last, comparative: earlier, on_date: on an earlier date,
           rank: b.time DESC, later: a, earlier: b}
        - {name: after, nearest: first, comparative: later, on_date: on a later date,
           rank: b.time, later: b, earlier: a}
    needs: "{{ dated([pair.a, pair.b]) }}"
    quota: *after_drug
    witness:
      a: "{{ pair.a }}"
      b:
        kind: "{{ pair.b }}"
        before: '{{ "a" if side == "before" else "" }}'
        after: '{{ "a" if side == "after" else "" }}'
    slots: *anchor_slots
    question:
      - What was patient {{ patient }}'s {{ side.nearest }} {{ other }} value {{ side }} their {{ order }} {{ anchor() }} {{ window }}?
      - Find the {{ side.nearest }} {{ pair.b.value(other) }} {{ side }} patient {{ patient }}'s {{ order }} {{ anchor() }} {{ window }}.
      - What was the {{ side.nearest }} {{ pair.b.value(other) }} for patient {{ patient }} {{ side }} their {{ order }} {{ anchor() }} {{ window }}?
      - "Pt {{ patient }}: {{ side.nearest }} {{ other }} {{ side }} {{ order }} {{ pair.a.terse_named(item) }} {{ window }}?"
      - What did the {{ side.nearest }} {{ pair.b.named_noun(other) }} {{ side }} patient {{ patient }}'s {{ order }} {{ anchor() }} {{ window }} show?
      - Show me patient {{ patient }}'s {{ side.nearest }} {{ pair.b.value(other) }} {{ side }} their {{ order }} {{ anchor() }} {{ window }}.
    hint:
      - "{{ names_hint() }}"
      - Give the nearest value that is {{ by_precision([pair.a, pair.b], "strictly " ~ side.comparative, side.on_date) }}, however far away.
      - "{{ nth_anchor_hint() }}"
    answer: number
    sql: |
      SELECT DISTINCT value FROM (
        SELECT b.value, RANK() OVER (ORDER BY {{ side.rank }}) AS rnk
        FROM ({{ nth_anchor() }}) AS a
        JOIN kind.{{ pair.b }} AS b ON {{ later(side.later, side.earlier) }}
        WHERE b.patient = {{ patient }} AND b.item = {{ other }}
      ) AS readings
      WHERE rnk = 1
    examples:
      - rows: *rows
        ask:
          - {when: pair.a == "drug", patient: 1, item: alpha, other: alpha, order: first, answer: ['{{ 2 if side == "before" else 4 }}']}
          # A result on the date of a procedure is not known to be before or after it.
          - {when: pair.a == "procedure", patient: 1, item: alpha, other: alpha, order: first, answer: ['{{ 1 if side == "before" else 5 }}']}
          - {when: side == "before", patient: 1, item: gamma, other: alpha, order: last, window: abs-month-in 2105-03, answer: [5]}
          - {when: side == "after", patient: 1, item: gamma, other: alpha, order: last, answer: dropped}

  - id: "{{ kind }}.nth_positive"
    for_each: {kind: [specimen, microbiology_test]}
    needs: "{{ dated([kind]) }}"
    witness: {e: "{{ kind }}"}
    slots: *culture_slots
    near_miss: []
    question:
      - Was patient {{ patient }}'s {{ order }} {{ kind.named_noun(item) }} {{ window }} positive?
      - Check whether any organism was found in patient {{ patient }}'s {{ order }} {{ kind.named_noun(item) }} {{ window }}.
      - Did patient {{ patient }}'s {{ order }} {{ kind.terse_named(item) }} {{ window }} come back positive?
      - Any organisms on pt {{ patient }}'s {{ order }} {{ kind.terse_named(item) }} {{ window }}?
      - Did anything grow from patient {{ patient }}'s {{ order }} {{ kind.terse_named(item) }} {{ window }}?
      - Did patient {{ patient }}'s {{ order }} {{ kind.named_noun(item) }} {{ window }} show any organisms?
    hint:
      - "{{ item_hint() }}"
      - Order all such {{ kind.nouns }}, positive or not, counting each once. One is positive if any of its results names an organism.
    answer: boolean
    sql: |
      SELECT DISTINCT organism_count > 0 FROM (
        SELECT COUNT(e.organism) AS organism_count, {{ order.rank("e.time") }} AS rnk
        FROM {{ named_events() }}
        GROUP BY e.event, e.time
      ) AS results
      WHERE rnk = {{ order.n }}
    examples:
      - rows: *cultures
        ask:
          # "First" means the first specimen, not the first positive one.
          - {patient: 1, item: urine, order: first, answer: [no]}
          - {patient: 1, item: urine, order: second, answer: [yes]}
          - {patient: 1, item: urine, order: first, window: abs-month-in 2105-03, answer: [yes]}
          - {patient: 1, item: urine, order: first, window: abs-month-in 2105-04, answer: dropped}
          - {patient: 1, item: blood, order: first, answer: dropped}

  - id: "{{ kind }}.nth_organisms"
    for_each: {kind: [specimen, microbiology_test]}
    needs: "{{ dated([kind]) }}"
    witness: {e: {kind: "{{ kind }}", where: e.organism IS NOT NULL}}
    slots: *culture_slots
    question:
      - Which organisms were found in patient {{ patient }}'s {{ order }} {{ kind.named_noun(item) }} {{ window }}?
      - List the organisms reported on patient {{ patient }}'s {{ order }} {{ kind.named_noun(item) }} {{ window }}.
      - What organisms did patient {{ patient }}'s {{ order }} {{ kind.terse_named(item) }} {{ window }} show?
      - Organisms on pt {{ patient }}'s {{ order }} {{ kind.terse_named(item) }} {{ window }}?
      - What grew from patient {{ patient }}'s {{ order }} {{ kind.terse_named(item) }} {{ window }}?
      - What was isolated from patient {{ patient }}'s {{ order }} {{ kind.terse_named(item) }} {{ window }}?
    hint:
      - "{{ item_hint() }}"
      - Order all such {{ kind.nouns }}, positive or not, counting each once. Give the names of the organisms in that one's results.
    answer: list
    sql: |
      WITH selected AS (
        SELECT event FROM (
          SELECT e.event, {{ order.rank("e.time") }} AS rnk FROM {{ named_events() }} GROUP BY e.event, e.time
        ) AS results
        WHERE rnk = {{ order.n }}
      )
      SELECT DISTINCT o.organism, (SELECT COUNT(*) FROM selected) = 1 AS require_no_tie
      FROM kind.{{ kind }} AS o JOIN selected ON selected.event = o.event
      WHERE o.patient = {{ patient }} AND o.organism IS NOT NULL
    examples:
      - rows: *cultures
        ask:
          - {patient: 1, item: urine, order: second, answer: [yeast, proteus]}
          - {patient: 1, item: urine, order: first, window: abs-month-in 2105-03, answer: [yeast, proteus]}
          - {patient: 1, item: urine, order: first, answer: dropped}
          - {patient: 1, item: blood, order: last, answer: dropped}
