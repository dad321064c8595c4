# One patient's events: whether they occurred, how often, and which ones.
macros: |
  {% extends "table/one_patient.j2" %}
  {% macro any_nouns() %}{{ kind.noun if kind in ["intake", "output"] else kind.nouns }}{% endmacro %}
  {% macro stay_hint() -%}
    {{ "An admission is in a calendar period if it began in that period." if kind in ["admission", "icu_stay"] else "" }}
  {%- endmacro %}
  {% macro count_hint() -%}
    {% if has(kind, "event") %}Count each {{ kind.noun }} once, however many rows it has.
    {% elif kind == "lab" %}Each result counts as one test, even if several have the same time or name.
    {% elif kind not in ["admission", "icu_stay"] %}Each entry counts, even if several have the same time or name.
    {% endif %}
  {%- endmacro %}

# Questions and statements about a person, {0}, and an item, {1}.
words:
  admission:
    ask_any: was {} admitted to the hospital
    ask_count: how many times was {} admitted to the hospital
  icu_stay:
    ask_any: was {} admitted to the ICU
    ask_count: how many times was {} admitted to the ICU
  diagnosis:
    ask_any: was {} diagnosed with anything
    ask_count_named: how many times was {1} listed as a diagnosis for {0}
    never: "{0} was never diagnosed with {1}"
    did_not: "{0} did not have a diagnosis of {1}"
  procedure:
    ask_any: did {} undergo any procedures
    ask_count: how many procedures were performed on {}
    ask_count_named: how many times did {0} have {1} done
    never: "{0} never underwent {1}"
    did_not: "{0} did not undergo {1}"
  drug:
    ask_any: was {} prescribed any medications
    ask_count: how many medication orders were written for {}
    ask_count_named: how many {1} orders did {0} have
    never: "{0} was never prescribed {1}"
    did_not: "{0} was not prescribed {1}"
  lab:
    ask_any: did {} have any labs done
    ask_count: how many lab tests were run for {}
    ask_count_named: how many times was the {1} test run for {0}
    never: "{0} never had {1} checked"
    did_not: "{0} did not have {1} checked"
  intake:
    ask_any: did {} receive any fluids
    ask_count_named: how many times was {0} given {1}
  output:
    ask_any: did {} have any output charted
    ask_count_named: how many times was {1} output recorded for {0}
  specimen:
    ask_any: did {} have any samples sent to microbiology
    ask_count: how many specimens were sent to microbiology for {}
    ask_count_named: how many {1} samples were collected from {0}
  microbiology_test:
    ask_count_named: how many {1} tests did {0} have
  organism:
    ask_any: did any of {}'s cultures come back positive
  allergy:
    ask_any: did {} have any allergies recorded

shared:
  slots: &slots
    patient: e.patient
    item: e.item
    window: {window: e}
  count_slots: &count_slots
    <<: *slots
    window: {window: e, without: "{{ ago_filters() }}"}
  rows: &rows
    admission: |
      patient | visit | time       | end_time
      1       | 10    | 2105-02-20 | 2105-03-05
      1       | 11    | 2105-06-01 | 2105-06-10
      1       | 12    | 2105-12-28 |
      2       | 19    | 2104-01-01 | 2104-01-05
      2       | 20    | 2105-03-30 | 2105-04-05
    # A specimen or a test has one row per organism, so the first event here has two rows.
    "{{ kind }}": |
      patient | visit | time                | item  | {{ "event" if kind in ["specimen", "microbiology_test"] else "line" }}
      1       | 10    | 2105-02-28 23:59:59 | alpha | 1
      {% if kind in ["specimen", "microbiology_test"] %}
      1       | 10    | 2105-02-28 23:59:59 | alpha | 1
      {% endif %}
      1       | 10    | 2105-03-01 00:00:00 | alpha | 2
      1       | 10    | 2105-03-01 00:00:00 | beta  | 3
      1       | 10    | 2105-03-03 00:00:00 | alpha | 4
      1       | 12    | 2105-12-29 00:00:00 | gamma | 5
      1       | 12    | 2105-12-30 00:00:00 | gamma | 6
      2       | 20    | 2105-04-01 00:00:00 | delta | 7

families:
  - id: "{{ kind }}.any"
    for_each:
      kind: [admission, icu_stay, diagnosis, procedure, drug, lab, intake, output, specimen, organism, allergy]
    witness:
      e:
        kind: "{{ kind }}"
        # Many patients have no event of these kinds. Admissions as witnesses add those patients.
        sql: >-
          {% if kind in ["procedure", "specimen", "organism", "allergy"] and has(kind, "visit")
             and has("admission") and not has(kind, "stay") %}
          SELECT e.patient, e.visit, e.time FROM kind.{{ kind }} AS e
          UNION SELECT v.patient, v.visit, v.time FROM kind.admission AS v
          {% endif %}
    slots:
      patient: e.patient
      window:
        window: e
        without: '{{ "" if kind in ["procedure", "specimen", "organism", "allergy"] else "none" }}'
    near_miss: [window]
    question:
      - Did patient {{ patient }} have any {{ any_nouns() }} {{ window }}?
      - Check whether patient {{ patient }} had any {{ any_nouns() }} {{ window }}.
      - '{{ kind.ask_any("patient " ~ patient) }} {{ window }}?'
      - Any {{ kind.nouns if kind == "organism" else kind.terse }} for pt {{ patient }} {{ window }}?
      - Is there any record of {{ any_nouns() }} for patient {{ patient }} {{ window }}?
      - Can you tell me if patient {{ patient }} had any {{ any_nouns() }} {{ window }}?
    hint:
      - "{{ kind_hint(kind) }}"
      - "{{ stay_hint() }}"
    answer: boolean
    sql: SELECT COUNT(*) > 0 FROM {{ events() }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, window: abs-month-in 2105-02, answer: [yes]}
          - {patient: 2, window: abs-month-until 2105-03, answer: [no]}
          # "First stay" selects the events of that stay, not the first event.
          - {when: kind != "admission", patient: 2, window: rel-hosp-first, answer: [no]}
          - {when: kind != "admission", patient: 2, window: rel-hosp-last, answer: [yes]}

  - id: "{{ kind }}.had"
    for_each:
      kind: [care_unit, diagnosis, procedure, drug, lab, intake, output, specimen, microbiology_test, organism, allergy]
    witness: {e: "{{ kind }}"}
    slots: *slots
    question:
      - '{{ kind.did("patient " ~ patient, item) }} {{ window }}?'
      - Check whether {{ kind.past("patient " ~ patient, item) }} {{ window }}.
      - '{{ kind.ask_had("patient " ~ patient, item) }} {{ window }}?'
      - Any {{ kind.terse_named(item) }} for pt {{ patient }} {{ window }}?
      - Does patient {{ patient }}'s chart show {{ kind.named(item) }} {{ window }}?
      - Can you tell me if {{ kind.past("patient " ~ patient, item) }} {{ window }}?
    hint: "{{ item_hint() }}"
    answer: boolean
    sql: SELECT COUNT(*) > 0 FROM {{ named_events() }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: beta, window: abs-month-in 2105-03, answer: [yes]}
          - {patient: 1, item: beta, window: abs-month-in 2105-02, answer: [no]}
          - {patient: 1, item: gamma, window: rel-hosp-first, answer: [no]}
          - {patient: 1, item: gamma, window: rel-hosp-cur, answer: [yes]}
          - {patient: 1, item: delta, answer: [no]}

  - id: "{{ kind }}.had_one_of_three"
    for_each: {kind: [drug]}
    witness:
      e: drug
      b: {kind: drug, same: []}
      c: {kind: drug, same: []}
    slots: {patient: e.patient, item: e.item, item2: b.item, item3: c.item, window: {window: e}}
    quota: &uncommon {group: uncommon_patient_questions, max_fraction: 0.04}
    near_miss: [window, patient, {swap: item}]
    question:
      - Was patient {{ patient }} prescribed {{ item2 }}, {{ item }} or {{ item3 }} {{ window }}?
      - Check whether patient {{ patient }} was prescribed {{ item }}, {{ item2 }} or {{ item3 }} {{ window }}.
      - Did patient {{ patient }} have an order for {{ item3 }}, {{ item2 }} or {{ item }} {{ window }}?
      - Any {{ item2 }}, {{ item3 }} or {{ item }} orders for pt {{ patient }} {{ window }}?
      - Did anyone prescribe {{ item }}, {{ item3 }} or {{ item2 }} to patient {{ patient }} {{ window }}?
      - Were there any prescriptions for {{ item3 }}, {{ item }} or {{ item2 }} for patient {{ patient }} {{ window }}?
    hint: Answer yes if at least one of the three drugs was prescribed.
    answer: boolean
    # Only a test for equality gets the reading in which a drug's synonyms count.
    sql: |
      SELECT COUNT(*) > 0 FROM {{ events() }} AND
      {% if in_batch() %}(e.item = {{ item2 }} OR e.item = {{ item }} OR e.item = {{ item3 }})
      {% else %}e.item IN ({{ item2 }}, {{ item }}, {{ item3 }}){% endif %}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: delta, item2: gamma, item3: beta, window: abs-day-in 2105-03-01, answer: [yes]}
          - {patient: 1, item: delta, item2: gamma, item3: beta, window: abs-day-in 2105-02-28, answer: [no]}

  - id: "{{ kind }}.never"
    for_each: {kind: [diagnosis, procedure, drug, lab]}
    witness: {e: "{{ kind }}"}
    slots:
      patient: e.patient
      item: e.item
      window: {window: e, filters: [none, rel-hosp-*]}
    quota: *uncommon
    # "Yes" is ambiguous for a negative question, so each wording asks whether a statement is true.
    question:
      - Is it true that {{ kind.never("patient " ~ patient, item) }} {{ window }}?
      - Confirm that {{ kind.did_not("patient " ~ patient, item) }} {{ window }}.
      - Can you confirm that {{ kind.never("patient " ~ patient, item) }} {{ window }}?
      - No {{ kind.terse_named(item) }} for pt {{ patient }} {{ window }}, correct?
      - '{{ kind.never("patient " ~ patient, item) }} {{ window }}, right?'
      - Is it correct that {{ kind.did_not("patient " ~ patient, item) }} {{ window }}?
    hint:
      - "{{ name_hint(item, kind) }}"
      - Answer yes if there was no such {{ kind.noun }}, and no if there was one.
    answer: boolean
    sql: SELECT COUNT(*) = 0 FROM {{ named_events() }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: delta, answer: [yes]}
          - {patient: 1, item: gamma, answer: [no]}
          - {patient: 1, item: gamma, window: rel-hosp-first, answer: [yes]}

  - id: "{{ kind }}.count"
    for_each: {kind: [admission, icu_stay, procedure, drug, lab, specimen]}
    needs: '{{ "ordered_visits" if kind == "admission" else "" }}'
    witness: {e: "{{ kind }}"}
    slots:
      patient: e.patient
      window:
        window: e
        without: '{{ ago_filters() }} {{ one_day_filters() if kind in ["admission", "icu_stay"] else "" }}'
    question:
      - How many {{ kind.nouns }} did patient {{ patient }} have {{ window }}?
      - Count patient {{ patient }}'s {{ kind.nouns }} {{ window }}.
      - '{{ kind.ask_count("patient " ~ patient) }} {{ window }}?'
      - Number of {{ kind.nouns }} for pt {{ patient }} {{ window }}?
      - Give me the total number of {{ kind.nouns }} for patient {{ patient }} {{ window }}.
      - How many {{ kind.nouns }} were {{ kind.done }} for patient {{ patient }} {{ window }}?
    hint:
      - "{{ count_hint() }}"
      - "{{ stay_hint() }}"
    answer: count
    sql: SELECT {{ occurrences() }} FROM {{ events() }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, answer: [6]}
          - {patient: 1, window: abs-month-in 2105-03, answer: [3]}
          - {patient: 1, window: rel-year-last, answer: [0]}

  - id: "{{ kind }}.count_named"
    for_each: {kind: [diagnosis, procedure, drug, lab, intake, output, specimen, microbiology_test]}
    witness: {e: "{{ kind }}"}
    slots: *count_slots
    question:
      - How many times {{ kind.did("patient " ~ patient, item) }} {{ window }}?
      - Count how many times {{ kind.past("patient " ~ patient, item) }} {{ window }}.
      - '{{ kind.ask_count_named("patient " ~ patient, item) }} {{ window }}?'
      - Number of {{ kind.named_nouns(item) }} for pt {{ patient }} {{ window }}?
      - How often {{ kind.did("patient " ~ patient, item) }} {{ window }}?
      - Can you tell me how many times {{ kind.past("patient " ~ patient, item) }} {{ window }}?
    hint:
      - "{{ item_hint() }}"
      - "{{ count_hint() }}"
    answer: count
    sql: SELECT {{ occurrences() }} FROM {{ named_events() }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: alpha, answer: [3]}
          - {patient: 1, item: alpha, window: abs-month-since 2105-03, answer: [2]}
          # "Last stay" means the last completed stay.
          - {patient: 1, item: gamma, window: rel-hosp-last, answer: [0]}

  - id: "{{ kind }}.count_distinct"
    for_each: {kind: [diagnosis, procedure, drug, lab, organism, allergy]}
    witness: {e: "{{ kind }}"}
    slots: *count_slots
    question:
      - How many different {{ kind.items }} {{ kind.did_what("patient " ~ patient) }} {{ window }}?
      - Count the distinct {{ kind.items }} {{ kind.done_to("patient " ~ patient) }} {{ window }}.
      - How many different {{ kind.items }} were {{ kind.done_to("patient " ~ patient) }} {{ window }}?
      - Number of unique {{ kind.terse }} for pt {{ patient }} {{ window }}?
      - Give me the number of different {{ kind.items }} {{ kind.done_to("patient " ~ patient) }} {{ window }}.
      - How many unique {{ kind.items }} {{ kind.did_what("patient " ~ patient) }} {{ window }}?
    hint:
      - "{{ kind_hint(kind) }}"
      - Count distinct names, not codes or entries.
    answer: count
    sql: SELECT COUNT(DISTINCT e.item) FROM {{ events() }}
    examples:
      - rows: *rows
        ask:
          # Six rows with three distinct names.
          - {patient: 1, answer: [3]}
          - {patient: 1, window: abs-month-in 2105-02, answer: [1]}

  - id: "{{ kind }}.list"
    for_each: {kind: [care_unit, diagnosis, procedure, drug, lab, intake, organism, allergy]}
    witness: {e: "{{ kind }}"}
    slots: *slots
    question:
      - Which {{ kind.items }} were {{ kind.done_to("patient " ~ patient) }} {{ window }}?
      - Show me all {{ kind.items }} {{ kind.done_to("patient " ~ patient) }} {{ window }}.
      - What {{ kind.items }} {{ kind.did_what("patient " ~ patient) }} {{ window }}?
      - Pull up {{ kind.terse }} for pt {{ patient }} {{ window }}.
      - I need a list of the {{ kind.items }} {{ kind.done_to("patient " ~ patient) }} {{ window }}.
      - List the {{ kind.items }} {{ kind.done_to("patient " ~ patient) }} {{ window }}.
    hint:
      - "{{ kind_hint(kind) }}"
      - Give only the names.
    answer: list
    sql: SELECT DISTINCT e.item FROM {{ events() }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, window: rel-hosp-first, answer: [alpha, beta]}
          - {patient: 1, window: abs-month-until 2105-02, answer: [alpha]}
          - {patient: 1, window: rel-year-last, answer: dropped}

  - id: "{{ kind }}.list_repeated"
    for_each: {kind: [diagnosis, procedure, drug, lab]}
    needs: '{{ "ordered_visits" if kind == "diagnosis" else "" }}'
    witness: {e: "{{ kind }}"}
    slots:
      <<: *slots
      times: {operation: n_times, only: twice_or_more}
      # A diagnosis occurs at most once per stay.
      window: {window: e, without: '*-until {{ one_day_filters() }} {{ "rel-hosp-*" if precision(kind) == "visit" else "" }}'}
    quota: *uncommon
    question:
      - Which {{ kind.items }} were {{ kind.done_to("patient " ~ patient) }} {{ times }} {{ window }}?
      - Show me any {{ kind.items }} {{ kind.done_to("patient " ~ patient) }} {{ times }} {{ window }}.
      - What {{ kind.items }} {{ kind.did_what("patient " ~ patient) }} {{ times }} {{ window }}?
      - 'Pt {{ patient }}: which {{ kind.terse }} were {{ "ordered" if kind == "drug" else kind.done }} {{ times }} {{ window }}?'
      - Which of patient {{ patient }}'s {{ kind.items }} appear {{ times }} in the chart {{ window }}?
      - List the {{ kind.items }} {{ kind.done_to("patient " ~ patient) }} {{ times }} {{ window }}.
    hint:
      - "{{ kind_hint(kind) }}"
      - "{{ count_hint() }}"
      - Give only the names.
    answer: list
    sql: SELECT e.item FROM {{ events() }} GROUP BY e.item HAVING {{ times(occurrences()) }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, times: twice_or_more, answer: [alpha, gamma]}
          - {patient: 1, times: twice_or_more, window: abs-month-in 2105-03, answer: [alpha]}
