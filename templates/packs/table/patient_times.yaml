# The order and times of one patient's events: which came first or last, when, and how long ago.
macros: |
  {% extends "table/one_patient.j2" %}
  {% macro tie_hint() -%}
    Give only the names. If several have the same {{ "time" if precision(kind) == "second" else "date" }}, list them all.
  {%- endmacro %}

#   nth_items    the noun for the first or last items: plural if they usually come together
#   was          the form of "be" for that noun
#   clause       a relative clause for it, given a person
#   did_any      a question about a person and any event of the kind
#   stay_with    what follows "admission", given an item
words:
  care_unit: {nth_items: unit, was: was, clause: "{} was admitted to"}
  diagnosis: {nth_items: diagnoses, was: were, clause: "{} received", stay_with: "with a diagnosis of {}"}
  procedure:
    nth_items: procedure
    was: was
    clause: "{} had"
    did_any: did {} have a procedure
    stay_with: involving {}
  drug: {nth_items: medications, was: were, clause: "{} was prescribed", did_any: "was {} prescribed a medication"}
  lab: {nth_items: labs, was: were, clause: "{} had", did_any: "did {} have labs done"}
  intake: {nth_items: fluid, was: was, clause: "{} received", did_any: "did {} receive fluids"}
  output: {nth_items: type of output, was: was, clause: "{} had", did_any: "did {} have output charted"}
  specimen:
    nth_items: type of specimen
    was: was
    clause: "{} had sent to microbiology"
    did_any: did {} have a specimen sent to microbiology
  microbiology_test: {nth_items: microbiology test, was: was, clause: "{} had"}

shared:
  slots: &slots
    patient: e.patient
    item: e.item
    route: e.route
    order: {operation: order, only: [first, last]}
    window: {window: e, without: "{{ ago_filters() }}"}
  time_slots: &time_slots
    <<: *slots
    window: {window: e, without: "{{ filters_unsuited_to_when() }}"}
  rows: &rows
    admission: |
      patient | visit | time             | end_time
      1       | 10    | 2105-02-20 08:00 | 2105-03-05
      1       | 11    | 2105-06-01 09:00 | 2105-06-10
      1       | 12    | 2105-12-28 10:00 |
    # A specimen or a test has one row per organism, so the first event here has two rows.
    "{{ kind }}": |
      patient | visit | time                | item  | route | {{ "event" if kind in ["specimen", "microbiology_test"] else "line" }}
      1       | 10    | 2105-02-28 23:59:59 | alpha | po    | 1
      {% if kind in ["specimen", "microbiology_test"] %}
      1       | 10    | 2105-02-28 23:59:59 | alpha | po    | 1
      {% endif %}
      1       | 10    | 2105-03-01 00:00:00 | alpha | iv    | 2
      1       | 10    | 2105-03-01 00:00:00 | beta  | iv    | 3
      1       | 10    | 2105-03-03 00:00:00 | alpha | po    | 4
      1       | 12    | 2105-12-29 11:59:00 | alpha | iv    | 5
      1       | 12    | 2105-12-30 23:59:00 | gamma | po    | 6
      2       | 20    | 2105-01-01 00:00:00 | alpha | iv    | 7

families:
  - id: "{{ kind }}.nth_item"
    for_each: {kind: [care_unit, diagnosis, procedure, drug, lab, intake, output, specimen, microbiology_test]}
    witness: {e: "{{ kind }}"}
    slots:
      <<: *slots
      window: {window: e, without: '{{ ago_filters() }} {{ "rel-hosp-*" if precision(kind) == "visit" else "" }}'}
    question:
      - What {{ kind.was }} the {{ order }} {{ kind.nth_items }} {{ kind.done_to("patient " ~ patient) }} {{ window }}?
      - Which {{ kind.nth_items }} {{ kind.did_what("patient " ~ patient ~ " " ~ order.adverb) }} {{ window }}?
      - What {{ kind.was }} the {{ order }} {{ kind.nth_items }} {{ kind.clause("patient " ~ patient) }} {{ window }}?
      - "{{ order }} {{ kind.nth_items }} for pt {{ patient }} {{ window }}?"
      - Tell me the {{ order }} {{ kind.nth_items }} {{ kind.clause("patient " ~ patient) }} {{ window }}.
      - Show me the {{ order }} {{ kind.nth_items }} {{ kind.done_to("patient " ~ patient) }} {{ window }}.
    hint:
      - "{{ kind_hint(kind) }}"
      - "{{ tie_hint() }}"
    answer: list
    sql: |
      SELECT DISTINCT item FROM (
        SELECT e.item, {{ order.rank("e.time") }} AS rnk FROM {{ events() }}
      ) AS events
      WHERE rnk = {{ order.n }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, order: first, answer: [alpha]}
          - {patient: 1, order: last, answer: [gamma]}
          - {patient: 1, order: first, window: abs-month-in 2105-03, answer: [alpha, beta]}

  - id: "{{ kind }}.nth_time"
    for_each: {kind: [procedure, drug, lab, intake, output, specimen]}
    needs: "{{ dated([kind]) }}"
    witness: {e: "{{ kind }}"}
    slots: *time_slots
    question:
      - When was patient {{ patient }}'s {{ order }} {{ kind.noun }} {{ window }}?
      - Give me the {{ time_noun() }} of patient {{ patient }}'s {{ order }} {{ kind.noun }} {{ window }}.
      - When {{ kind.did_any("patient " ~ patient ~ " " ~ order.adverb) }} {{ window }}?
      - "{{ time_noun() }} of {{ order }} {{ kind.noun }} for pt {{ patient }} {{ window }}?"
      - Find out when patient {{ patient }} had their {{ order }} {{ kind.noun }} {{ window }}.
      - When was the {{ order }} {{ kind.noun }} {{ kind.done }} for patient {{ patient }} {{ window }}?
    hint:
      - "{{ kind_hint(kind) }}"
      - "{{ time_hint() }}"
    answer: "{{ time_type() }}"
    sql: |
      SELECT DISTINCT {{ shown("time") }} FROM (
        SELECT e.time, {{ order.rank("e.time") }} AS rnk FROM {{ events() }}
      ) AS events
      WHERE rnk = {{ order.n }}
    examples:
      - rows: *rows
        ask:
          - {when: kind != "procedure", patient: 1, order: first, answer: ["2105-02-28 23:59:59"]}
          - {when: kind != "procedure", patient: 1, order: last, window: rel-hosp-first, answer: ["2105-03-03 00:00:00"]}
          - {when: kind == "procedure", patient: 1, order: first, window: abs-month-in 2105-03, answer: ["2105-03-01"]}
          - {patient: 1, order: first, window: abs-month-in 2105-04, answer: dropped}

  - id: "{{ kind }}.nth_time_named"
    for_each:
      kind: [care_unit, diagnosis, procedure, drug, lab, vital, intake, output, specimen, microbiology_test, organism, allergy]
    needs: "{{ dated([kind]) }}"
    witness: {e: "{{ kind }}"}
    slots: *time_slots
    question:
      - When was patient {{ patient }}'s {{ order }} {{ kind.named_noun(item) }} {{ window }}?
      - Look up the {{ time_noun() }} of patient {{ patient }}'s {{ order }} {{ kind.named_noun(item) }} {{ window }}.
      - When {{ kind.did("patient " ~ patient ~ " " ~ order.adverb, item) }} {{ window }}?
      - "{{ time_noun() }} of {{ order }} {{ kind.terse_named(item) }} for pt {{ patient }} {{ window }}?"
      - What was the {{ time_noun() }} of the {{ order }} {{ kind.named_noun(item) }} for patient {{ patient }} {{ window }}?
      - When was the {{ order.adverb }} time {{ kind.past("patient " ~ patient, item) }} {{ window }}?
    hint:
      - "{{ item_hint() }}"
      - "{{ time_hint() }}"
    answer: "{{ time_type() }}"
    sql: |
      SELECT DISTINCT {{ shown("time") }} FROM (
        SELECT e.time, {{ order.rank("e.time") }} AS rnk FROM {{ named_events() }}
      ) AS events
      WHERE rnk = {{ order.n }}
    examples:
      - precision: {diagnosis: day}
        rows: *rows
        ask:
          - {when: &timed 'kind not in ["diagnosis", "procedure"]', patient: 1, item: alpha, order: first, window: abs-month-since 2105-03, answer: ["2105-03-01 00:00:00"]}
          - {when: *timed, patient: 1, item: alpha, order: last, window: abs-month-until 2105-02, answer: ["2105-02-28 23:59:59"]}
          - {when: 'kind in ["diagnosis", "procedure"]', patient: 1, item: alpha, order: last, window: abs-month-in 2105-03, answer: ["2105-03-03"]}
          - {patient: 1, item: beta, order: first, window: abs-month-in 2105-02, answer: dropped}

  - id: "{{ kind }}.nth_stay_with"
    for_each: {kind: [diagnosis, procedure]}
    needs: ordered_visits
    witness: {e: "{{ kind }}"}
    slots:
      <<: *slots
      order: {operation: order, only: [first, second, last]}
      window: {window: e, filters: [none, "*-year-*", "abs-month-*", rel-month-since], without: "{{ ago_filters() }} abs-month-in"}
    question:
      - When was patient {{ patient }}'s {{ order }} admission {{ kind.stay_with(item) }} {{ window }}?
      - Give me the admission date of patient {{ patient }}'s {{ order }} stay {{ kind.stay_with(item) }} {{ window }}.
      - What was the start date of patient {{ patient }}'s {{ order }} hospital stay {{ kind.stay_with(item) }} {{ window }}?
      - Admit date of pt {{ patient }}'s {{ order }} stay {{ kind.stay_with(item) }} {{ window }}?
      - On what date was patient {{ patient }} admitted for their {{ order }} stay {{ kind.stay_with(item) }} {{ window }}?
      - What was the date of patient {{ patient }}'s {{ order }} admission {{ kind.stay_with(item) }} {{ window }}?
    hint:
      - "{{ item_hint() }}"
      - A period applies to the {{ kind.noun }}. Order the hospital stays that have one by their admission time.
      - Give the date of admission as YYYY-MM-DD.
    answer: text
    sql: |
      SELECT DISTINCT STRFTIME(time, '%Y-%m-%d') FROM (
        SELECT v.time, {{ order.rank("v.time") }} AS rnk
        FROM kind.admission AS v
        WHERE v.patient = {{ patient }} AND v.visit IN (SELECT e.visit FROM {{ named_events() }})
      ) AS stays
      WHERE rnk = {{ order.n }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, order: first, answer: ["2105-02-20"]}
          # The item occurs three times in the first stay, and not in the stay in June.
          - {patient: 1, item: alpha, order: second, answer: ["2105-12-28"]}
          - {patient: 1, item: alpha, order: last, window: abs-month-until 2105-11, answer: ["2105-02-20"]}

  - id: "{{ kind }}.nth_item_by_route"
    for_each: {kind: [drug]}
    needs: "{{ dated([kind]) }}"
    witness: {e: drug}
    slots: *slots
    question:
      - What was the {{ order }} {{ route }} medication prescribed to patient {{ patient }} {{ window }}?
      - Show the {{ order }} {{ route }} drugs ordered for patient {{ patient }} {{ window }}.
      - Which {{ route }} medication was patient {{ patient }} {{ order.adverb }} prescribed {{ window }}?
      - "{{ order }} {{ route }} meds for pt {{ patient }} {{ window }}?"
      - Tell me the {{ order }} drug that patient {{ patient }} was prescribed by the {{ route }} route {{ window }}.
      - What was the {{ order }} {{ route }} drug ordered for patient {{ patient }} {{ window }}?
    hint:
      - Use only the prescriptions whose route is exactly {{ route }}.
      - "{{ tie_hint() }}"
    answer: list
    sql: |
      SELECT DISTINCT item FROM (
        SELECT e.item, {{ order.rank("e.time") }} AS rnk FROM {{ events() }} AND e.route = {{ route }}
      ) AS events
      WHERE rnk = {{ order.n }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, route: iv, order: first, answer: [alpha, beta]}
          - {patient: 1, route: iv, order: last, answer: [alpha]}
          - {patient: 1, route: iv, order: first, window: abs-month-in 2105-02, answer: dropped}

  - id: "{{ kind }}.nth_time_by_route"
    for_each: {kind: [drug]}
    needs: "{{ dated([kind]) }}"
    witness: {e: drug}
    slots: *time_slots
    question:
      - When was patient {{ patient }}'s {{ order }} {{ route }} prescription {{ window }}?
      - Give me the {{ time_noun() }} of patient {{ patient }}'s {{ order }} {{ route }} medication order {{ window }}.
      - When was patient {{ patient }} {{ order.adverb }} prescribed any {{ route }} medication {{ window }}?
      - "{{ time_noun() }} of {{ order }} {{ route }} order for pt {{ patient }} {{ window }}?"
      - When did patient {{ patient }}'s {{ order }} {{ route }} drug order {{ window }} start?
      - When was the {{ order }} {{ route }} medication ordered for patient {{ patient }} {{ window }}?
    hint:
      - Use only the prescriptions whose route is exactly {{ route }}.
      - "{{ time_hint() }}"
    answer: "{{ time_type() }}"
    sql: |
      SELECT DISTINCT {{ shown("time") }} FROM (
        SELECT e.time, {{ order.rank("e.time") }} AS rnk FROM {{ events() }} AND e.route = {{ route }}
      ) AS events
      WHERE rnk = {{ order.n }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, route: iv, order: first, answer: ["2105-03-01 00:00:00"]}
          - {patient: 1, route: po, order: first, window: abs-month-since 2105-03, answer: ["2105-03-03 00:00:00"]}

  - id: "{{ kind }}.nth_route"
    for_each: {kind: [drug]}
    needs: "{{ dated([kind]) }}"
    witness: {e: drug}
    slots: *slots
    question:
      - What was the route of patient {{ patient }}'s {{ order }} {{ item }} prescription {{ window }}?
      - Look up the route on patient {{ patient }}'s {{ order }} {{ item }} order {{ window }}.
      - By what route was patient {{ patient }} {{ order.adverb }} prescribed {{ item }} {{ window }}?
      - Route of {{ order }} {{ item }} order for pt {{ patient }} {{ window }}?
      - How was patient {{ patient }}'s {{ order }} {{ item }} order {{ window }} to be given?
      - What route was used for patient {{ patient }}'s {{ order }} {{ item }} order {{ window }}?
    hint: Give the route of administration that is recorded on that prescription.
    answer: text
    sql: |
      SELECT DISTINCT route FROM (
        SELECT e.route, {{ order.rank("e.time") }} AS rnk FROM {{ named_events() }}
      ) AS events
      WHERE rnk = {{ order.n }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, order: first, answer: [po]}
          - {patient: 1, item: alpha, order: first, window: abs-month-in 2105-03, answer: [iv]}

  - id: "{{ kind }}.time_since"
    for_each: {kind: [care_unit, diagnosis, procedure, drug, lab, intake, output]}
    needs: "{{ dated([kind]) }}"
    witness: {e: "{{ kind }}"}
    slots:
      <<: *slots
      # The time since a first event matters for the start of a stay or a treatment.
      order: {operation: order, only: '{{ "last" if kind in ["lab", "intake", "output"] else "first last" }}'}
      unit: unit_count
      window: {window: e, filters: [none, "*-cur"]}
    question:
      - How many {{ units([kind]) }} has it been since patient {{ patient }}'s {{ order }} {{ kind.named_noun(item) }} {{ window }}?
      - How long ago, in {{ units([kind]) }}, was patient {{ patient }}'s {{ order }} {{ kind.named_noun(item) }} {{ window }}?
      - How many {{ units([kind]) }} ago {{ kind.did("patient " ~ patient ~ " " ~ order.adverb, item) }} {{ window }}?
      - "{{ units([kind]) }} since {{ order }} {{ kind.terse_named(item) }} for pt {{ patient }} {{ window }}?"
      - Give me the number of {{ units([kind]) }} since patient {{ patient }}'s {{ order }} {{ kind.named_noun(item) }} {{ window }}.
      - How many {{ units([kind]) }} have passed since patient {{ patient }}'s {{ order }} {{ kind.named_noun(item) }} {{ window }}?
    hint:
      - "{{ item_hint() }}"
      - "{{ duration_hint([kind]) }}"
    answer: number
    sql: |
      SELECT DISTINCT {{ span([kind], "time", now) }} FROM (
        SELECT e.time, {{ order.rank("e.time") }} AS rnk FROM {{ named_events() }}
      ) AS events
      WHERE rnk = {{ order.n }}
    examples:
      - precision: {diagnosis: day}
        rows: *rows
        ask:
          - {when: *timed, patient: 1, item: alpha, order: last, unit: hours, window: rel-hosp-cur, answer: [60]}
          - {when: *timed, patient: 1, item: alpha, order: last, unit: days, window: rel-hosp-cur, answer: [2.5]}
          - {when: 'kind in ["diagnosis", "procedure"]', patient: 1, item: alpha, order: first, window: rel-hosp-cur, answer: [2]}
          - {patient: 1, item: beta, order: last, unit: days, window: rel-hosp-cur, answer: dropped}
