# How one patient came to be admitted: from which source, and whether through the emergency department.
macros: |
  {% extends "table/one_patient.j2" %}
  {% macro admissions() -%}
    kind.admission AS e WHERE e.patient = {{ patient }} AND {{ window }}
  {%- endmacro %}

shared:
  rows: &rows
    admission: |
      patient | visit | time                | end_time   | source         | emergency
      1       | 10    | 2104-12-31 23:59:59 | 2105-01-05 | referral       | 1
      1       | 11    | 2105-02-01 00:00:00 | 2105-02-05 | referral       | 0
      1       | 12    | 2105-06-01 09:00:00 | 2105-06-05 | transfer       | 0
      2       | 20    | 2104-03-01 09:00:00 | 2104-03-05 | referral       | 1
      2       | 21    | 2105-03-01 09:00:00 | 2105-03-05 |                |
      3       | 30    | 2105-03-01 09:00:00 | 2105-03-05 | referral       | 0
      4       | 40    | 2105-03-01 09:00:00 | 2105-03-05 | emergency room | 1
      4       | 41    | 2105-04-01 09:00:00 | 2105-04-05 | referral       | 1

families:
  - id: "{{ kind }}.nth_start_by_source"
    for_each: {kind: [admission]}
    needs: ordered_visits
    witness: {e: {kind: admission, where: "NOT REGEXP_MATCHES(LOWER(e.source), 'not available|unknown|^other$|^no ')"}}
    slots:
      patient: e.patient
      source: e.source
      order: {operation: order, only: [first, last]}
      window: {window: e, filters: [none, abs-year-*, rel-year-this, rel-year-last, rel-year-since, abs-month-since]}
    question:
      - When was patient {{ patient }} {{ order.adverb }} admitted via {{ source }} {{ window }}?
      - Give me the {{ time_noun() }} of patient {{ patient }}'s {{ order }} admission via {{ source }} {{ window }}.
      - When did patient {{ patient }} {{ order.adverb }} come in via {{ source }} {{ window }}?
      - "{{ time_noun() }} of {{ order }} admit via {{ source }} for pt {{ patient }} {{ window }}?"
      - Look up when patient {{ patient }} was {{ order.adverb }} admitted {{ window }} with {{ source }} as the source.
      - When was patient {{ patient }}'s {{ order }} hospital admission via {{ source }} {{ window }}?
    hint:
      - Use only the hospital admissions whose recorded source is exactly {{ source }}, including an ongoing one.
      - "{{ time_hint() }}"
    answer: "{{ time_type() }}"
    sql: |
      SELECT DISTINCT {{ shown("time") }} FROM (
        SELECT e.time, {{ order.rank("e.time") }} AS rnk FROM {{ admissions() }} AND e.source = {{ source }}
      ) AS stays
      WHERE rnk = {{ order.n }}
    require:
      known_sources: NOT EXISTS (SELECT 1 FROM {{ admissions() }} AND e.source IS NULL)
      # "Via the emergency room" could also mean the flag, which a stay from another source can have.
      an_unambiguous_source: |
        {% if has("admission", "emergency") %}
        NOT EXISTS (
          SELECT 1 FROM {{ admissions() }}
            AND e.emergency = 1 AND e.source <> {{ source }} AND INSTR(LOWER({{ source }}), 'emergency') > 0
        )
        {% endif %}
      another_source: EXISTS (SELECT 1 FROM kind.admission AS v WHERE v.patient = {{ patient }} AND v.source <> {{ source }})
    examples:
      - rows: *rows
        ask:
          - {patient: 1, source: referral, order: first, answer: ["2104-12-31 23:59:59"]}
          - {patient: 1, source: referral, order: last, answer: ["2105-02-01 00:00:00"]}
          - {patient: 1, source: referral, order: first, window: rel-year-this, answer: ["2105-02-01 00:00:00"]}
          - {patient: 1, source: transfer, order: first, window: rel-year-last, answer: dropped}
          - {patient: 2, source: referral, order: last, answer: dropped}  # the source of the later stay is unknown
          - {patient: 3, source: referral, order: last, answer: dropped}  # the source selects nothing
          - {patient: 4, source: emergency room, order: last, answer: dropped}
          - {patient: 4, source: referral, order: first, answer: ["2105-04-01 09:00:00"]}

  - id: admission.any_emergency
    witness: {e: admission}
    slots:
      patient: e.patient
      window: {window: e, without: "rel-hosp-* {{ one_day_filters() }}"}
    near_miss: [window]
    question:
      - Was patient {{ patient }} admitted through the emergency department {{ window }}?
      - Check whether patient {{ patient }} had any admissions through the ER {{ window }}.
      - Did patient {{ patient }} have an ED visit that led to an admission {{ window }}?
      - Any admits via the ED for pt {{ patient }} {{ window }}?
      - Did any of patient {{ patient }}'s admissions {{ window }} start in the emergency room?
      - Can you tell me if patient {{ patient }} was admitted from the ED {{ window }}?
    hint:
      - Use each hospital admission's flag for arrival through the emergency department, not its type or source.
      - A period applies to the time of admission.
    answer: boolean
    sql: SELECT COUNT(*) > 0 FROM {{ admissions() }} AND e.emergency = 1
    require:
      known_emergency_flags: |
        (SELECT MAX(e.emergency) = 1 OR COUNT(e.emergency) = COUNT(*) FROM {{ admissions() }})
    examples:
      - rows: *rows
        ask:
          - {patient: 1, window: rel-year-last, answer: [yes]}
          - {patient: 1, window: rel-year-this, answer: [no]}  # the emergency stay began in 2104
          - {patient: 1, window: abs-year-in 2103, answer: [no]}
          - {patient: 2, answer: [yes]}
          - {patient: 2, window: rel-year-this, answer: dropped}
          - {patient: 3, answer: [no]}
