# Whether, and for how long, two drug classes were prescribed at the same time.
macros: |
  {% extends "clinical/courses.j2" %}
  {# The CTEs `first_orders` and `second_orders`, of the slots `item` and `other`. #}
  {% macro order_pairs(rows) -%}
    {% for name, slot in [("first_orders", item), ("second_orders", other)] %}
      {{ name }} AS (
        SELECT e.visit, e.time AS start_time, {{ order_end("e") }} AS end_time
        FROM {{ rows }} AND e.item = {{ slot }} AND {{ order_end("e") }} > e.time
      ){{ "" if loop.last else "," }}
    {% endfor %}
  {%- endmacro %}
  {% macro overlapping_pairs() -%}
    first_orders AS a
    JOIN second_orders AS b ON b.visit = a.visit AND b.start_time < a.end_time AND a.start_time < b.end_time
  {%- endmacro %}
  {% macro pairs_have_ends(rows) -%}
    {{ orders_have_ends(rows ~ " AND e.item = " ~ item) }} AND {{ orders_have_ends(rows ~ " AND e.item = " ~ other) }}
  {%- endmacro %}
  {# With dates only, one drug may have replaced the other on the only day that they share. #}
  {% macro overlap_is_certain() -%}
    {% if precision("drug") == "day" %}
      NOT EXISTS (
        WITH {{ order_pairs(admission_rows("drug")) }}
        SELECT 1 FROM {{ overlapping_pairs() }}
        GROUP BY a.visit
        HAVING NOT BOOL_OR(b.start_time + INTERVAL 1 DAY < a.end_time AND a.start_time + INTERVAL 1 DAY < b.end_time)
      )
    {% endif %}
  {%- endmacro %}

shared:
  needs: &needs "{{ require_dates('drug') }}"
  # The two lists share no drug, so an order never overlaps itself.
  class_pairs: &class_pairs
    item: [opioid, anticoagulant, ACE inhibitor, beta blocker]
    other: [benzodiazepine, antiplatelet, NSAID, loop diuretic, antipsychotic]
  witness: &witness
    e: drug
    o: {kind: drug, same: [patient, visit]}
  slots: &slots {patient: e.patient, visit: e.visit, item: e.item, other: o.item}
  guards: &guards
    ended_admission: "{{ admission_has_ended() }}"
    order_ends: "{{ pairs_have_ends(admission_rows('drug')) }}"
    certain_overlap: "{{ overlap_is_certain() }}"
  rows: &rows
    admission: |
      patient | visit | time       | end_time
      1       | 10    | 2105-03-01 | 2105-03-20
      1       | 11    | 2105-04-01 | 2105-04-20
      2       | 20    | 2105-03-31 | 2105-04-20
      3       | 30    | 2105-06-01 | 2105-06-20
      5       | 50    | 2105-12-01 |
    drug: |
      patient | visit | time             | end_time         | item             | route
      1       | 10    | 2105-03-01 00:00 | 2105-03-04 00:00 | morphine sulfate | iv
      1       | 10    | 2105-03-03 00:00 | 2105-03-05 00:00 | oxycodone        | po
      1       | 10    | 2105-03-06 00:00 | 2105-03-07 00:00 | oxycodone        | po
      1       | 10    | 2105-03-03 12:00 | 2105-03-06 06:00 | lorazepam        | iv
      1       | 10    | 2105-03-04 00:00 | 2105-03-04 12:00 | midazolam        | iv
      1       | 11    | 2105-04-01 00:00 | 2105-04-04 00:00 | oxycodone        | po
      1       | 11    | 2105-04-04 00:00 | 2105-04-05 00:00 | lorazepam        | iv
      1       | 11    | 2105-04-02 00:00 | 2105-04-02 00:00 | midazolam        | iv
      2       | 20    | 2105-04-01 00:00 | 2105-04-05 00:00 | oxycodone        | po
      2       | 20    | 2105-04-02 00:00 | 2105-04-03 00:00 | lorazepam        | iv
      3       | 30    | 2105-06-01 00:00 | 2105-06-05 00:00 | oxycodone        | po
      3       | 30    | 2105-06-02 00:00 |                  | lorazepam        | iv
      5       | 50    | 2105-12-01 00:00 | 2105-12-09 00:00 | oxycodone        | po
      5       | 50    | 2105-12-01 00:00 | 2105-12-09 00:00 | lorazepam        | iv
  dated_rows: &dated_rows
    admission: |
      patient | visit | time       | end_time
      1       | 10    | 2105-03-01 | 2105-03-20
      1       | 11    | 2105-04-01 | 2105-04-20
    drug: |
      patient | visit | time       | end_time   | item             | route
      1       | 10    | 2105-03-01 | 2105-03-03 | morphine sulfate | iv
      1       | 10    | 2105-03-03 | 2105-03-05 | oxycodone        | po
      1       | 10    | 2105-03-07 | 2105-03-07 | oxycodone        | po
      1       | 10    | 2105-03-02 | 2105-03-06 | lorazepam        | iv
      1       | 11    | 2105-04-01 | 2105-04-03 | oxycodone        | po
      1       | 11    | 2105-04-03 | 2105-04-05 | lorazepam        | iv

families:
  - id: clinical.drugs_overlapped
    needs: *needs
    concepts: *class_pairs
    witness: *witness
    slots: *slots
    near_miss: []
    question:
      - Was patient {{ patient }} on {{ item }} and {{ other }} at the same time during admission {{ visit }}?
      - Did patient {{ patient }}'s {{ item.bare }} and {{ other.bare }} orders overlap in admission {{ visit }}?
      - Any concurrent {{ item.bare }} and {{ other.bare }} orders for pt {{ patient }}, admission {{ visit }}?
      - Check whether patient {{ patient }} had {{ item }} and {{ other }} active together in admission {{ visit }}.
      - In admission {{ visit }}, was patient {{ patient }} ever on {{ other }} while on {{ item }}?
      - Was there any overlap between {{ item.bare }} and {{ other.bare }} therapy for patient {{ patient }} in admission {{ visit }}?
    hint: ["{{ membership_hint() }}", "{{ order_hint() }}"]
    answer: boolean
    require: *guards
    sql: |
      WITH {{ order_pairs(admission_rows("drug")) }}
      SELECT COUNT(*) > 0 FROM {{ overlapping_pairs() }}
    examples:
      - rows: *rows
        ask:
          - {patient: 1, visit: 10, item: opioid, other: benzodiazepine, answer: [yes]}
          # One order starts as the opioid stops, and the other covers no time.
          - {patient: 1, visit: 11, item: opioid, other: benzodiazepine, answer: [no]}
          - {patient: 3, visit: 30, item: opioid, other: benzodiazepine, answer: dropped}
      - precision: {drug: day}
        rows: *dated_rows
        ask:
          - {patient: 1, visit: 10, item: opioid, other: benzodiazepine, answer: [yes]}
          - {patient: 1, visit: 11, item: opioid, other: benzodiazepine, answer: dropped}

  - id: clinical.overlap_days
    needs: *needs
    concepts: *class_pairs
    witness: *witness
    slots: *slots
    question:
      - How many days was patient {{ patient }} on both {{ item }} and {{ other }} during admission {{ visit }}?
      - For how many days did patient {{ patient }}'s {{ item.bare }} and {{ other.bare }} orders overlap in admission {{ visit }}?
      - Days of concurrent {{ item.bare }} and {{ other.bare }} therapy for pt {{ patient }}, admission {{ visit }}?
      - Add up the days that patient {{ patient }} had {{ item }} and {{ other }} active together in admission {{ visit }}.
      - In admission {{ visit }}, how many days did patient {{ patient }} spend on {{ other }} while also on {{ item }}?
      - What was the total overlap, in days, between patient {{ patient }}'s {{ item.bare }} and {{ other.bare }} orders in admission {{ visit }}?
    hint:
      - "{{ membership_hint() }}"
      - "{{ order_hint() }}"
      - "{{ by_drug_precision('Add up the time during which both were active, counting each moment once.', 'Count the days on which both were active.') }}"
    answer: number
    require: *guards
    sql: |
      WITH {{ order_pairs(admission_rows("drug")) }}, intersections AS (
        SELECT a.visit,
          CASE WHEN a.start_time > b.start_time THEN a.start_time ELSE b.start_time END AS start_time,
          CASE WHEN a.end_time < b.end_time THEN a.end_time ELSE b.end_time END AS end_time
        FROM {{ overlapping_pairs() }}
      ), intervals AS (
        SELECT visit, start_time, MAX(end_time) AS end_time FROM intersections GROUP BY visit, start_time
      ), {{ merged_courses() }}
      SELECT SUM(days) FROM courses
    examples:
      - rows: *rows
        ask:
          # From March 3 12:00 to March 5, and the first 6 hours of March 6.
          - {patient: 1, visit: 10, item: opioid, other: benzodiazepine, answer: [1.75]}
          - {patient: 1, visit: 11, item: opioid, other: benzodiazepine, answer: dropped}
          - {patient: 5, visit: 50, item: opioid, other: benzodiazepine, answer: dropped}
      - precision: {drug: day}
        rows: *dated_rows
        ask: [{patient: 1, visit: 10, item: opioid, other: benzodiazepine, answer: [4]}]

  - id: clinical.cohort.drugs_overlapped
    needs: "{{ require_times(['drug']) }}"
    concepts: *class_pairs
    witness: {<<: *witness, v: {kind: admission, same: [patient, visit]}}
    slots: {item: e.item, other: o.item, window: {window: v, filters: "{{ cohort_periods() }}"}}
    question:
      - In how many completed admissions {{ window }} was the patient on {{ item }} and {{ other }} at the same time?
      - How many completed admissions {{ window }} had overlapping {{ item.bare }} and {{ other.bare }} orders?
      - Number of completed admissions {{ window }} with concurrent {{ item.bare }} and {{ other.bare }} therapy?
      - Count the completed admissions {{ window }} in which {{ item }} and {{ other }} were active together.
      - Of the completed admissions {{ window }}, how many had {{ other }} running alongside {{ item }}?
      - In how many completed hospital stays {{ window }} did {{ item.bare }} and {{ other.bare }} orders overlap?
    hint: ["{{ cohort_hint() }}", A completed admission has an end time., "{{ order_hint() }}"]
    answer: count
    near_miss: []
    require:
      order_ends: "{{ pairs_have_ends(completed_cohort_rows('drug')) }}"
    sql: |
      WITH {{ order_pairs(completed_cohort_rows("drug")) }}
      SELECT COUNT(DISTINCT a.visit) FROM {{ overlapping_pairs() }}
    examples:
      - rows: *rows
        ask:
          - {item: opioid, other: benzodiazepine, window: abs-month-in 2105-03, answer: [2]}
          - {item: opioid, other: benzodiazepine, window: abs-month-in 2105-12, answer: [0]}
          - {item: opioid, other: benzodiazepine, window: abs-month-in 2105-06, answer: dropped}
