# Wards and hospitals, which a source identifies only by a number. A named ward is a `care_unit`.
macros: |
  {% extends "table/one_patient.j2" %}
  {# A source can start a new row when the patient only changes beds. #}
  {% macro stays_with_previous_ward() -%}
    SELECT w.patient, w.visit, w.time, w.ward,
      LAG(w.ward) OVER (PARTITION BY w.patient, w.visit ORDER BY w.time, w.ward) AS previous_ward
    FROM kind.ward_stay AS w
  {%- endmacro %}
  {% macro ward_stays() -%}
    kind.ward_stay AS e WHERE e.patient = {{ patient }} AND {{ window }}
  {%- endmacro %}

shared:
  rows: &rows
    admission: |
      patient | visit | time             | end_time
      1       | 10    | 2104-12-30 08:00 | 2105-01-05
      1       | 11    | 2105-12-28 08:00 |
      2       | 20    | 2105-02-27 11:59 | 2105-03-05
      3       | 30    | 2103-02-01 08:00 | 2103-02-05
    # Patient 2 changes beds within ward 7. The second ward of patient 3 is unknown.
    ward_stay: |
      patient | visit | time             | ward
      1       | 10    | 2104-12-30 08:00 | 7
      1       | 10    | 2105-01-01 00:00 | 52
      1       | 11    | 2105-12-28 23:59 | 52
      1       | 11    | 2105-12-29 23:59 | 7
      1       | 11    | 2105-12-30 11:59 | 52
      2       | 20    | 2105-02-27 11:59 | 7
      2       | 20    | 2105-03-01 08:00 | 7
      3       | 30    | 2103-02-01 08:00 | 7
      3       | 30    | 2103-02-02 08:00 |

families:
  - id: ward_stay.nth_ward
    witness: {e: ward_stay}
    slots:
      patient: e.patient
      order: {operation: order, only: [first, last]}
      window: {window: e, filters: [none, rel-hosp-*, abs-year-in, rel-year-this, rel-year-last]}
    question:
      - Which ward was patient {{ patient }} {{ order.adverb }} placed in {{ window }}?
      - Look up the ID of patient {{ patient }}'s {{ order }} ward {{ window }}.
      - What was the {{ order }} ward patient {{ patient }} went to {{ window }}?
      - "{{ order }} ward ID for pt {{ patient }} {{ window }}?"
      - Tell me which ward patient {{ patient }} was {{ order.adverb }} assigned to {{ window }}.
      - What was patient {{ patient }}'s {{ order }} ward number {{ window }}?
    hint:
      - Every recorded stay in a ward counts, including intensive care.
      - Give only the ward's id. If several stays began at the same time, list all their wards.
    answer: list
    sql: |
      SELECT DISTINCT ward FROM (
        SELECT e.ward, {{ order.rank("e.time") }} AS rnk FROM {{ ward_stays() }}
      ) AS stays
      WHERE rnk = {{ order.n }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, order: first, answer: [7]}
          - {patient: 1, order: first, window: rel-year-this, answer: [52]}
          - {patient: 1, order: last, window: rel-hosp-first, answer: [52]}
          - {patient: 1, order: last, window: rel-year-last, answer: [7]}
          - {patient: 3, order: last, answer: dropped}

  - id: ward_stay.time_since
    needs: "{{ dated(['ward_stay']) }}"
    witness: {e: ward_stay}
    slots:
      patient: e.patient
      ward: e.ward
      unit: unit_count
      window: {window: e, filters: [none, rel-hosp-cur]}
    question:
      - How many {{ unit }} has it been since patient {{ patient }} entered ward {{ ward }} {{ window }}?
      - How long ago, in {{ unit }}, did patient {{ patient }} arrive on ward {{ ward }} {{ window }}?
      - How many {{ unit }} ago was patient {{ patient }} admitted to ward {{ ward }} {{ window }}?
      - "{{ unit }} since pt {{ patient }} arrived on ward {{ ward }} {{ window }}?"
      - Give me the number of {{ unit }} since patient {{ patient }}'s admission to ward {{ ward }} {{ window }}.
      - How many {{ unit }} have passed since patient {{ patient }} came to ward {{ ward }} {{ window }}?
    hint: Here, {{ ward }} is a ward's id. Measure from the patient's arrival, by admission or transfer, and not from a later move within the ward.
    answer: number
    sql: SELECT {{ unit("MIN(e.time)", now) }} FROM {{ ward_stays() }} AND e.ward = {{ ward }}
    require:
      known_wards: NOT EXISTS (SELECT 1 FROM {{ ward_stays() }} AND e.ward IS NULL)
      one_arrival: |
        (
          SELECT COUNT(*) = 1 FROM ({{ stays_with_previous_ward() }} WHERE w.patient = {{ patient }}) AS e
          WHERE e.ward = {{ ward }} AND e.previous_ward IS DISTINCT FROM e.ward AND {{ window }}
        )
    examples:
      - rows: *rows
        ask:
          - {patient: 1, ward: 7, unit: hours, window: rel-hosp-cur, answer: [48]}
          - {patient: 1, ward: 7, unit: hours, answer: dropped}  # one arrival in each stay
          - {patient: 1, ward: 52, unit: days, window: rel-hosp-cur, answer: dropped}  # left and returned
          - {patient: 2, ward: 7, unit: days, answer: [307.5]}
          - {patient: 3, ward: 7, unit: days, answer: dropped}

  - id: cohort.ward_stay.patients
    witness: {e: ward_stay}
    slots:
      ward: e.ward
      window: {window: e, without: "{{ ago_filters() }} abs-month-until abs-day-* mix-day-*"}
    question:
      - How many patients were admitted or transferred to ward {{ ward }} {{ window }}?
      - Count the patients who came to ward {{ ward }} {{ window }}.
      - How many patients did ward {{ ward }} take in {{ window }}?
      - Number of unique patients admitted to ward {{ ward }} {{ window }}?
      - I need a count of patients who arrived on ward {{ ward }} {{ window }}.
      - How many patients did we place in ward {{ ward }} {{ window }}?
    hint: Here, {{ ward }} is a ward's id. Count the patients who entered it, whether by admission or by transfer.
    answer: count
    sql: SELECT COUNT(DISTINCT e.patient) FROM kind.ward_stay AS e WHERE e.ward = {{ ward }} AND {{ window }}
    require:
      known_wards: NOT EXISTS (SELECT 1 FROM kind.ward_stay AS e WHERE e.ward IS NULL AND {{ window }})
      no_move_within_the_ward: |
        (
          SELECT COUNT(DISTINCT e.patient) = COUNT(DISTINCT CASE WHEN e.previous_ward IS DISTINCT FROM e.ward THEN e.patient END)
          FROM ({{ stays_with_previous_ward() }}) AS e WHERE e.ward = {{ ward }} AND {{ window }}
        )
    examples:
      - rows: *rows
        ask:
          - {ward: 7, window: rel-year-this, answer: [2]}
          - {ward: 52, window: rel-year-this, answer: [1]}
          - {ward: 52, window: rel-year-last, answer: [0]}
          - {ward: 7, window: abs-month-in 2105-03, answer: dropped}
          - {ward: 7, window: abs-year-in 2103, answer: dropped}

  - id: procedure.had_at_other_hospital
    needs: admission.hospital
    ignores_visit_order: true
    witness:
      v:
        kind: admission
        sql: |
          SELECT v.patient, v.hospital FROM kind.admission AS v
          QUALIFY COUNT(DISTINCT v.hospital) OVER (PARTITION BY v.patient) > 1
      e: procedure
    slots: {patient: v.patient, hospital: v.hospital, item: e.item}
    near_miss: []
    question:
      - '{{ words("procedure").did("patient " ~ patient, item) }} at a hospital other than hospital {{ hospital }}?'
      - Check whether {{ words("procedure").past("patient " ~ patient, item) }} anywhere besides hospital {{ hospital }}.
      - 'Apart from hospital {{ hospital }}, {{ words("procedure").did("patient " ~ patient, item) }} at any other hospital?'
      - "Pt {{ patient }}: any {{ item }} outside hospital {{ hospital }}?"
      - Does patient {{ patient }}'s chart show {{ item }} at any site other than hospital {{ hospital }}?
      - '{{ words("procedure").ask_had("patient " ~ patient, item) }} somewhere other than hospital {{ hospital }}?'
    hint:
      - '{{ name_hint(item, words("procedure")) }}'
      - Answer yes if it belongs to a stay at a hospital whose id is not {{ hospital }}, whether or not they also had it at that one.
    answer: boolean
    sql: |
      SELECT COUNT(*) > 0
      FROM kind.procedure AS e JOIN kind.admission AS v ON v.visit = e.visit
      WHERE e.patient = {{ patient }} AND v.patient = {{ patient }} AND e.item = {{ item }} AND v.hospital <> {{ hospital }}
    require:
      known_hospitals: |
        NOT EXISTS (
          SELECT 1 FROM kind.procedure AS e LEFT JOIN kind.admission AS v ON v.visit = e.visit
          WHERE e.patient = {{ patient }} AND e.item = {{ item }} AND v.hospital IS NULL
        )
    examples:
      - rows:
          admission: |
            patient | visit | time       | hospital
            1       | 10    | 2104-01-01 | 71
            1       | 11    | 2105-01-01 | 73
            1       | 12    | 2105-06-01 | 71
            2       | 20    | 2105-01-01 |
          procedure: |
            patient | visit | time       | item
            1       | 10    | 2104-01-02 | alpha
            1       | 12    | 2105-06-02 | alpha
            1       | 10    | 2104-01-02 | beta
            1       | 11    | 2105-01-02 | beta
            2       | 20    | 2105-01-02 | alpha
        ask:
          - {patient: 1, item: alpha, hospital: 71, answer: [no]}
          - {patient: 1, item: alpha, hospital: 73, answer: [yes]}
          - {patient: 1, item: beta, hospital: 71, answer: [yes]}
          - {patient: 2, item: alpha, hospital: 71, answer: dropped}
