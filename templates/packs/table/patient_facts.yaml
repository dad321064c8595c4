# One patient's demographics, stays, costs and readmissions.
macros: |
  {% extends "table/one_patient.j2" %}
  {# If visits have no known order, only patients with a single visit are asked about. Neither an
     order nor a window then selects among their admissions. #}
  {% macro is_ranked() %}{{ "yes" if visits_ordered or kind != "admission" else "" }}{% endmacro %}
  {% macro nth() %}{{ order if is_ranked() else "" }}{% endmacro %}
  {% macro adverb() %}{{ order.adverb if is_ranked() else "" }}{% endmacro %}
  {% macro nth_admission() %}{{ nth() }} {{ "admission" if kind == "admission" and is_ranked() else kind.noun }} {{ window }}{% endmacro %}
  {% macro nth_stay_phrase() %}{{ nth() }} {{ kind.stay }} {{ window }}{% endmacro %}
  {% macro fact_stay() %}{{ nth_admission() if fact in ["age", "marital_status"] else nth_stay_phrase() }}{% endmacro %}
  {# Few patients have several stays in one day or month. Care units change within a hospital stay. #}
  {% macro stay_filters() -%}
    {% if is_ranked() %}
    none abs-year-* rel-year-this rel-year-last rel-year-since abs-month-since abs-month-until rel-month-since rel-hosp-*
    {{ "abs-month-in rel-month-this rel-month-last mix-month-*" if kind == "care_unit" else "" }}
    {% else %}none{% endif %}
  {%- endmacro %}
  {% macro start_hint() -%}
    {% if is_ranked() %}Stays are ordered, and matched to a calendar period, by when they began. An ongoing stay counts.{% endif %}
  {%- endmacro %}
  {% macro end_hint() -%}
    {% if is_ranked() %}Discharges are ordered, and matched to a calendar period, by the time of discharge. An ongoing stay has none.{% endif %}
  {%- endmacro %}
  {% macro nth_stay(result, columns) -%}
    {% if is_ranked() %}
    SELECT DISTINCT {{ result }} FROM (
      SELECT {{ columns }}, {{ order.rank("e.time") }} AS rnk FROM {{ events() }}
    ) AS e
    WHERE rnk = {{ order.n }}
    {% else %}
    SELECT {{ result }} FROM {{ events() }}
    {% endif %}
  {%- endmacro %}
  {% macro discharges() -%}
    SELECT e.patient, e.visit, e.time, {{ order.rank("e.time") }} AS rnk FROM (
      SELECT v.patient, v.visit, v.end_time AS time FROM kind.{{ kind }} AS v
      WHERE v.patient = {{ patient }} AND v.end_time IS NOT NULL
    ) AS e
    WHERE {{ window }}
  {%- endmacro %}

words:
  cost: {nouns: hospital care, charges: charges}
  procedure: {charges: procedure charges}
  drug: {charges: pharmacy charges}
  lab: {charges: lab charges}

shared:
  slots: &slots
    patient: e.patient
    order: {operation: order, only: [first, second, last]}
    unit: unit_count
    window: {window: e, filters: "{{ stay_filters() }}"}
  first_or_last_slots: &first_or_last_slots
    <<: *slots
    order: {operation: order, only: [first, last]}
  # With these witnesses, the window applies to the end of a stay.
  ends: &ends
    e:
      kind: "{{ kind }}"
      sql: SELECT e.patient, e.visit, e.end_time AS time FROM kind.{{ kind }} AS e WHERE e.end_time IS NOT NULL
  stays: &stays
    "{{ kind }}": |
      patient | visit | time             | end_time         | item | exact_age | type     | source | destination | insurance | marital_status | emergency | died
      1       | 10    | 2104-12-30 12:00 | 2105-01-02 00:00 | micu | 59        | elective | clinic | home        | other     | married        | 0         | 0
      1       | 11    | 2105-02-01 00:00 | 2105-02-01 18:00 | ccu  | 60        | urgent   | ward   | rehab       | medicare  | widowed        | 1         | 0
      1       | 12    | 2105-03-03 18:01 | 2105-03-13 18:01 | sicu | 60        | urgent   | ward   | home        | medicare  | widowed        | 0         | 0
      1       | 13    | 2105-12-30 11:59 |                  | micu | 61        | urgent   | ward   |             | medicare  | widowed        | 1         |
      2       | 20    | 2105-05-01 08:00 | 2105-05-03 08:00 | micu | 40        | urgent   | ward   | home        | other     | single         | 1         | 0
      2       | 21    | 2105-09-01 08:00 | 2105-09-03 08:00 | micu | 40        | urgent   | ward   | died        | other     | single         | 1         | 1
      3       | 30    | 2105-12-10 08:00 | 2105-12-20 08:00 | micu | 30        | urgent   | ward   | home        | other     | single         | 1         | 0
  people: &people
    patient: |
      patient | sex | birth      | death
      1       | f   | 2045-01-15 |
      2       | m   | 2065-03-01 | 2105-09-03

families:
  - id: patient.sex
    witness: {e: patient}
    slots: {patient: e.patient}
    question:
      - What is the sex of patient {{ patient }}?
      - Look up patient {{ patient }}'s gender.
      - What is patient {{ patient }}'s sex?
      - Sex of pt {{ patient }}?
      - Which sex is listed in patient {{ patient }}'s chart?
      - What gender is patient {{ patient }}?
    hint: Give the value as it is stored.
    answer: text
    sql: SELECT e.sex FROM kind.patient AS e WHERE e.patient = {{ patient }}
    examples:
      - rows: *people
        ask: [{patient: 2, answer: [m]}]

  - id: "patient.{{ event }}_date"
    for_each:
      event:
        - {name: birth, terse: DOB, ask: "was {} born", told: "{} was born"}
        - {name: death, terse: DOD, ask: "did {} die", told: "{} died"}
    witness: {e: {kind: patient, where: "e.{{ event }} IS NOT NULL"}}
    slots: {patient: e.patient}
    question:
      - What is patient {{ patient }}'s date of {{ event }}?
      - Look up the date of {{ event }} for patient {{ patient }}.
      - When {{ event.ask("patient " ~ patient) }}?
      - "{{ event.terse }} for pt {{ patient }}?"
      - Tell me when {{ event.told("patient " ~ patient) }}.
      - What is the date of {{ event }} for patient {{ patient }}?
    hint: Give the date as YYYY-MM-DD.
    answer: text
    sql: SELECT STRFTIME(e.{{ event }}, '%Y-%m-%d') FROM kind.patient AS e WHERE e.patient = {{ patient }}
    examples:
      - rows: *people
        ask:
          - {when: event == "birth", patient: 1, answer: ["2045-01-15"]}
          - {when: event == "death", patient: 2, answer: ["2105-09-03"]}
          - {when: event == "death", patient: 1, answer: dropped}

  - id: "{{ kind }}.nth_{{ 'unit' if fact == 'item' else fact }}"
    for_each:
      kind: [admission, icu_stay]
      fact:
        - {name: age, terse: age, first: "59", second: "60",
           noun: "{0}'s age at their {1}", ask: "how old was {0} at their {1}"}
        - {name: insurance, terse: insurance, first: other, second: medicare,
           noun: "{0}'s insurance for their {1}", ask: "what insurance did {0} have for their {1}"}
        - {name: marital_status, terse: marital status, first: married, second: widowed,
           noun: "{0}'s marital status at their {1}", ask: "what marital status was listed for {0}'s {1}"}
        - {name: type, terse: admit type, first: elective, second: urgent,
           noun: "the admission type for {0}'s {1}", ask: "what type of admission was {0}'s {1}"}
        - {name: source, terse: admit source, first: clinic, second: ward,
           noun: "the admission source for {0}'s {1}", ask: "where was {0} admitted from for their {1}"}
        - {name: destination, terse: dispo, first: home, second: rehab,
           noun: "the discharge destination for {0}'s {1}", ask: "where was {0} discharged to after their {1}"}
        - {name: item, terse: admitting unit, first: micu, second: ccu,
           noun: "the admitting unit for {0}'s {1}", ask: "which unit was {0} admitted to for their {1}"}
    unless: (kind == "icu_stay") != (fact == "item")
    witness: {e: "{{ kind }}"}
    slots: *first_or_last_slots
    question:
      - What was {{ fact.noun("patient " ~ patient, fact_stay()) }}?
      - Look up {{ fact.noun("patient " ~ patient, fact_stay()) }}.
      - '{{ fact.ask("patient " ~ patient, fact_stay()) }}?'
      - "{{ fact.terse }} for pt {{ patient }}'s {{ nth_admission() }}?"
      - I need {{ fact.noun("patient " ~ patient, fact_stay()) }}.
      - Can you tell me {{ fact.noun("patient " ~ patient, fact_stay()) }}?
    hint:
      - "{{ start_hint() }}"
      - '{{ "Give the care unit in which the ICU stay began." if fact == "item" else "" }}'
    answer: '{{ "number" if fact == "age" else "text" }}'
    sql: |
      {% set role = "exact_age" if fact == "age" and has(kind, "exact_age") else fact %}
      {{ nth_stay("e." ~ role, "e." ~ role) }}
    examples:
      - rows: *stays
        ask:
          - {patient: 1, order: first, answer: ["{{ fact.first }}"]}
          - {patient: 1, order: first, window: rel-year-this, answer: ["{{ fact.second }}"]}
          - {when: fact == "destination", patient: 1, order: last, answer: dropped}

  - id: "{{ kind }}.nth_{{ flag }}"
    for_each:
      kind: [admission]
      flag:
        - name: emergency
          did: come in through the ED for
          past: came in through the emergency department for
          ask: was {0} admitted through the ER for their {1}
          stay_did: start in the emergency department
          terse: came via ED for
          hint: Use the admission's flag for arrival through the emergency department, not its type.
        - name: died
          did: die during
          past: died during
          ask: did {0} pass away during their {1}
          stay_did: end in death
          terse: expired during
          hint: Use the admission's own record of whether it ended in death.
    witness: {e: admission}
    slots: *first_or_last_slots
    near_miss: []
    balance_by: [order]
    question:
      - Did patient {{ patient }} {{ flag.did }} their {{ nth_admission() }}?
      - Did patient {{ patient }}'s {{ nth_stay_phrase() }} {{ flag.stay_did }}?
      - '{{ flag.ask("patient " ~ patient, nth_stay_phrase()) }}?'
      - "Pt {{ patient }}: {{ flag.terse }} {{ nth_admission() }}?"
      - Check whether patient {{ patient }} {{ flag.past }} their {{ nth_stay_phrase() }}.
      - Can you tell me if patient {{ patient }} {{ flag.past }} their {{ nth_admission() }}?
    hint:
      - "{{ start_hint() }}"
      - "{{ flag.hint }}"
    answer: boolean
    sql: '{{ nth_stay("e." ~ flag ~ " = 1", "e." ~ flag) }}'
    examples:
      - rows: *stays
        ask:
          - {patient: 1, order: first, answer: [no]}
          - {patient: 2, order: last, answer: [yes]}
          - {patient: 3, order: first, window: rel-year-last, answer: dropped}
          # The patient died in the same year, but not during that stay.
          - {when: flag == "died", patient: 2, order: first, answer: [no]}
          - {when: flag == "died", patient: 1, order: last, answer: dropped}

  - id: "{{ kind }}.nth_start"
    for_each: {kind: [admission, icu_stay]}
    witness: {e: "{{ kind }}"}
    slots: *slots
    question:
      - When was patient {{ patient }}'s {{ nth() }} {{ kind.noun }} {{ window }}?
      - Give me the {{ time_noun() }} of patient {{ patient }}'s {{ nth() }} admission to {{ kind.place }} {{ window }}.
      - When did patient {{ patient }}'s {{ nth_stay_phrase() }} begin?
      - "{{ time_noun() }} of {{ nth() }} {{ kind.noun }} for pt {{ patient }} {{ window }}?"
      - Look up when patient {{ patient }}'s {{ nth_stay_phrase() }} started.
      - When was patient {{ patient }} admitted for their {{ nth_stay_phrase() }}?
    hint:
      - "{{ start_hint() }}"
      - "{{ time_hint() }}"
    answer: "{{ time_type() }}"
    sql: '{{ nth_stay(shown("e.time"), "e.time") }}'
    examples:
      - rows: *stays
        ask:
          - {patient: 1, order: last, answer: ["2105-12-30 11:59:00"]}
          - {patient: 1, order: first, window: abs-year-in 2105, answer: ["2105-02-01 00:00:00"]}

  - id: "{{ kind }}.nth_end"
    for_each: {kind: [admission, icu_stay]}
    witness: *ends
    slots: *first_or_last_slots
    question:
      - When was patient {{ patient }}'s {{ nth() }} {{ kind.end }} {{ window }}?
      - Give me the {{ time_noun() }} of patient {{ patient }}'s {{ nth() }} discharge from {{ kind.place }} {{ window }}.
      - When was patient {{ patient }} {{ adverb() }} discharged from {{ kind.place }} {{ window }}?
      - "{{ time_noun() }} of {{ nth() }} {{ kind.end }} for pt {{ patient }} {{ window }}?"
      - Look up when patient {{ patient }} was {{ adverb() }} discharged from {{ kind.place }} {{ window }}.
      - When did patient {{ patient }} {{ adverb() }} leave {{ kind.place }} {{ window }}?
    hint:
      - "{{ end_hint() }}"
      - "{{ time_hint() }}"
    answer: "{{ time_type() }}"
    sql: |
      {% if is_ranked() %}
      SELECT DISTINCT {{ shown("time") }} FROM ({{ discharges() }}) AS stays WHERE rnk = {{ order.n }}
      {% else %}
      SELECT {{ shown("e.end_time") }} FROM {{ events() }}
      {% endif %}
    examples:
      - rows: *stays
        ask:
          - {patient: 1, order: last, answer: ["2105-03-13 18:01:00"]}
          # That stay began in 2104.
          - {patient: 1, order: first, window: abs-year-in 2105, answer: ["2105-01-02 00:00:00"]}
          - {patient: 1, order: first, window: abs-year-in 2104, answer: dropped}

  - id: "{{ kind }}.nth_length"
    for_each: {kind: [admission, icu_stay, care_unit]}
    witness: {e: "{{ kind }}"}
    slots: *slots
    question:
      - How many {{ units([kind]) }} long was patient {{ patient }}'s {{ nth_stay_phrase() }}?
      - Give me the length of patient {{ patient }}'s {{ nth_stay_phrase() }}, in {{ units([kind]) }}.
      - What was the length of stay in {{ units([kind]) }} for patient {{ patient }}'s {{ nth_admission() }}?
      - LOS in {{ units([kind]) }} for pt {{ patient }}'s {{ nth_stay_phrase() }}?
      - What was the duration in {{ units([kind]) }} of patient {{ patient }}'s {{ nth_stay_phrase() }}?
      - How long was patient {{ patient }}'s {{ nth_stay_phrase() }}, in {{ units([kind]) }}?
    hint:
      - "{{ kind_hint(kind) }}"
      - "{{ start_hint() }}"
      - Measure the whole {{ kind.stay }}, from its start to its end.
      - "{{ duration_hint([kind]) }}"
    answer: number
    sql: '{{ nth_stay(span([kind], "e.time", "e.end_time"), "e.time, e.end_time") }}'
    examples:
      - rows: *stays
        ask:
          - {patient: 1, order: first, unit: days, answer: [2.5]}
          - {patient: 1, order: first, unit: hours, window: rel-year-this, answer: [18]}
          # An ongoing stay has no length yet.
          - {patient: 1, order: last, unit: days, answer: dropped}

  - id: "{{ kind }}.all_starts"
    for_each: {kind: [admission, icu_stay]}
    needs: '{{ "ordered_visits" if kind == "admission" else "" }}'
    witness: {e: "{{ kind }}"}
    slots: &count_slots
      patient: e.patient
      window: {window: e, filters: '{{ "*" if is_ranked() else "none" }}', without: "{{ one_day_filters() }} {{ ago_filters() }}"}
    question:
      - When were patient {{ patient }}'s {{ kind.nouns }} {{ window }}?
      - Give me the {{ time_noun() }} of each of patient {{ patient }}'s {{ kind.nouns }} {{ window }}.
      - List all the times patient {{ patient }} was admitted to {{ kind.place }} {{ window }}.
      - All {{ kind.noun }} {{ by_precision([kind], "times", "dates") }} for pt {{ patient }} {{ window }}?
      - When did each of patient {{ patient }}'s {{ kind.stay }}s {{ window }} begin?
      - Show me when patient {{ patient }} was admitted to {{ kind.place }} {{ window }}.
    hint:
      - List every admission that began in the period, if one is given, including an ongoing one.
      - "{{ time_hint() }}"
    answer: list
    sql: SELECT {{ shown("e.time") }} FROM {{ events() }}
    examples:
      - rows: *stays
        ask:
          - {patient: 2, answer: ["2105-05-01 08:00:00", "2105-09-01 08:00:00"]}
          - {patient: 1, window: abs-month-until 2105-01, answer: ["2104-12-30 12:00:00"]}

  - id: "{{ kind }}.time_so_far"
    for_each: {kind: [admission, icu_stay]}
    witness: {e: {kind: "{{ kind }}", where: e.end_time IS NULL}}
    slots: {patient: e.patient, unit: unit_count}
    question:
      - How many {{ units([kind]) }} has patient {{ patient }} been in {{ kind.place }} this stay?
      - Give me the length of patient {{ patient }}'s current {{ kind.stay }} so far, in {{ units([kind]) }}.
      - How many {{ units([kind]) }} has patient {{ patient }} been in {{ kind.place }} so far?
      - Current {{ "ICU" if kind == "icu_stay" else "hospital" }} LOS in {{ units([kind]) }} for pt {{ patient }}?
      - How many {{ units([kind]) }} into their current {{ kind.stay }} is patient {{ patient }}?
      - How many {{ units([kind]) }} ago did patient {{ patient }}'s current {{ kind.stay }} begin?
    hint:
      - Measure from the start of the ongoing {{ kind.stay }} to the current time.
      - "{{ duration_hint([kind]) }}"
    answer: number
    sql: |
      SELECT {{ span([kind], "e.time", now) }} FROM kind.{{ kind }} AS e
      WHERE e.patient = {{ patient }} AND e.end_time IS NULL
    examples:
      - rows: *stays
        ask:
          - {patient: 1, unit: hours, answer: [36]}
          - {patient: 1, unit: days, answer: [1.5]}
          - {patient: 2, unit: days, answer: dropped}

  - id: "{{ kind }}.readmitted"
    for_each: {kind: [admission]}
    needs: ordered_visits
    witness: *ends
    slots: *slots
    near_miss: []
    balance_by: [order]
    question:
      - Was patient {{ patient }} readmitted within 30 days of their {{ order }} discharge {{ window }}?
      - Check for a 30-day readmission after patient {{ patient }}'s {{ order }} discharge {{ window }}.
      - Did patient {{ patient }} have a 30-day readmission after their {{ order }} discharge {{ window }}?
      - 30-day readmit for pt {{ patient }} after {{ order }} discharge {{ window }}?
      - Was patient {{ patient }}'s {{ order }} discharge {{ window }} followed by a readmission within 30 days?
      - Was patient {{ patient }} admitted again within 30 days of their {{ order }} discharge {{ window }}?
    hint:
      - "{{ end_hint() }}"
      - Any other hospital admission counts if it began from that discharge to 30 days after it, inclusive, even outside the period.
    answer: boolean
    sql: |
      SELECT DISTINCT COUNT(b.visit) > 0,
        COUNT(b.visit) > 0 OR a.time + INTERVAL 30 DAY <= {{ now }} AS require_30_days_gone_by
      FROM ({{ discharges() }}) AS a
      LEFT JOIN kind.admission AS b ON b.patient = a.patient AND b.visit <> a.visit
        AND b.time BETWEEN a.time AND a.time + INTERVAL 30 DAY
      WHERE a.rnk = {{ order.n }}
      GROUP BY a.visit, a.time
    require:
      a_living_patient: >-
        {% if has("admission", "died") %}
        NOT EXISTS (
          SELECT 1 FROM ({{ discharges() }}) AS a JOIN kind.admission AS v ON v.visit = a.visit
          WHERE a.rnk = {{ order.n }} AND v.died = 1
        )
        {% endif %}
    examples:
      - rows: *stays
        ask:
          # The gap is exactly 30 days for the first stay, and one minute longer for the second.
          - {patient: 1, order: first, answer: [yes]}
          - {patient: 1, order: second, answer: [no]}
          - {patient: 1, order: last, window: abs-month-until 2105-01, answer: [yes]}
          # Patient 2 died during that stay, and patient 3 was discharged only 11 days ago.
          - {patient: 2, order: last, answer: dropped}
          - {patient: 3, order: last, answer: dropped}

  - id: "{{ kind }}.count_readmissions"
    for_each: {kind: [admission]}
    needs: ordered_visits
    witness: {e: admission}
    slots: *count_slots
    question:
      - How many 30-day readmissions did patient {{ patient }} have {{ window }}?
      - Count patient {{ patient }}'s 30-day readmissions {{ window }}.
      - How many times was patient {{ patient }} readmitted within 30 days of discharge {{ window }}?
      - Number of 30-day readmits for pt {{ patient }} {{ window }}?
      - How often did patient {{ patient }} come back as an inpatient within 30 days of discharge {{ window }}?
      - How many of patient {{ patient }}'s admissions {{ window }} were 30-day readmissions?
    hint:
      - Count the hospital admissions that began from 0 to 30 days, inclusive, after the discharge from another one.
      - A period applies to the start of the readmission, not to that discharge.
    answer: count
    sql: |
      SELECT COUNT(DISTINCT e.visit)
      FROM kind.admission AS e
      JOIN kind.admission AS a ON a.patient = e.patient AND a.visit <> e.visit
        AND e.time BETWEEN a.end_time AND a.end_time + INTERVAL 30 DAY
      WHERE e.patient = {{ patient }} AND {{ window }}
    examples:
      - rows: *stays
        ask:
          - {patient: 1, answer: [1]}
          # The discharge was in January.
          - {patient: 1, window: abs-month-in 2105-02, answer: [1]}
          - {patient: 1, window: abs-month-in 2105-01, answer: [0]}

  - id: "{{ kind }}.time_to_readmission"
    for_each: {kind: [admission]}
    needs: ordered_visits
    witness: *ends
    slots:
      <<: *slots
      unit: {operation: unit_count, only: days}
    question:
      - How many {{ units([kind]) }} after their {{ order }} discharge {{ window }} was patient {{ patient }} readmitted?
      - Give me the number of {{ units([kind]) }} between patient {{ patient }}'s {{ order }} discharge {{ window }} and their next admission.
      - How many {{ units([kind]) }} passed between patient {{ patient }}'s {{ order }} discharge {{ window }} and their readmission?
      - "{{ units([kind]) }} to readmission for pt {{ patient }} after {{ order }} discharge {{ window }}?"
      - How many {{ units([kind]) }} did patient {{ patient }} stay out of the hospital after their {{ order }} discharge {{ window }}?
      - How many {{ units([kind]) }} was it from patient {{ patient }}'s {{ order }} discharge {{ window }} to their next admission?
    hint:
      - "{{ end_hint() }}"
      - The next hospital admission may be any time later, even outside the period.
      - "{{ duration_hint([kind]) }}"
    answer: number
    sql: |
      SELECT DISTINCT {{ span([kind], "a.time", "MIN(b.time)") }}
      FROM ({{ discharges() }}) AS a
      JOIN kind.admission AS b ON b.patient = a.patient AND b.visit <> a.visit AND b.time >= a.time
      WHERE a.rnk = {{ order.n }}
      GROUP BY a.visit, a.time
    examples:
      - rows: *stays
        ask:
          - {patient: 1, order: first, unit: days, answer: [30]}
          - {patient: 2, order: last, unit: days, window: abs-month-until 2105-08, answer: [121]}
          - {patient: 3, order: last, unit: days, answer: dropped}

  - id: "{{ kind }}.total_cost"
    for_each:
      kind: [cost, procedure, drug, lab]
    witness: {e: "{{ kind }}"}
    slots: {patient: e.patient, window: {window: e, without: "{{ ago_filters() }}"}}
    question:
      - What was the total cost of patient {{ patient }}'s {{ kind.nouns }} {{ window }}?
      - Add up the charges for patient {{ patient }}'s {{ kind.nouns }} {{ window }}.
      - How much was patient {{ patient }} charged for {{ kind.nouns }} {{ window }}?
      - Total {{ kind.charges }} for pt {{ patient }} {{ window }}?
      - What did we bill for patient {{ patient }}'s {{ kind.nouns }} {{ window }}?
      - How much did patient {{ patient }}'s {{ kind.nouns }} cost {{ window }}?
    hint:
      - '{% if kind == "cost" %}Add all of the patient''s charges, of every type. A calendar period applies to the time of the charge.{% endif %}'
      - '{% if kind != "cost" %}Add the charges of the {{ kind.nouns }} themselves. A period applies to each {{ kind.noun }}.{% endif %}'
    answer: number
    sql: SELECT SUM(e.{{ "value" if kind == "cost" else "cost" }}) FROM {{ events() }}
    examples:
      - rows:
          "{{ kind }}": |
            patient | time                | {{ "value" if kind == "cost" else "cost" }}
            1       | 2104-12-31 23:59:59 | 100
            1       | 2105-01-01 00:00:00 | 7.25
            1       | 2105-01-01 00:00:00 | 7.25
            2       | 2105-01-01 00:00:00 | 50
        ask:
          - {patient: 1, answer: [114.5]}
          - {patient: 1, window: rel-year-this, answer: [14.5]}
          - {patient: 2, window: rel-year-last, answer: dropped}
