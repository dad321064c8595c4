# How long a drug class was prescribed in one admission, with overlapping orders merged.
macros: |
  {% extends "clinical/courses.j2" %}
  {% macro class_rows(rows) %}{{ rows }} AND e.item = {{ item }}{% endmacro %}

  {# The CTE `intervals`, with one row for each start. An order that covers no time is left out. #}
  {% macro order_intervals(rows) -%}
    intervals AS (
      SELECT e.visit, e.time AS start_time, MAX({{ order_end("e") }}) AS end_time
      FROM {{ class_rows(rows) }} AND {{ order_end("e") }} > e.time
      GROUP BY e.visit, e.time
    )
  {%- endmacro %}

  {# A renewed order often starts hours after the previous one stops, which does not end a course. #}
  {% macro treatment_courses(rows) -%}
    {{ order_intervals(rows) }}, {{ merged_courses(24 if precision("drug") == "second" else 0) }}
  {%- endmacro %}
  {% macro course_hint() -%}
    {{ by_drug_precision(
      "Ignore a prescription that stops when it starts. A course runs from its first start to its last stop, and only a gap of more than 24 hours with none active ends it.",
      "A course is a run of consecutive days on which at least one is active.") }}
  {%- endmacro %}
  {% macro exposure_hint() -%}
    {{ by_drug_precision(
      "Add up the time during which at least one was active, counting overlaps once.",
      "Count the days on which at least one was active.") }}
  {%- endmacro %}

shared:
  needs: &needs "{{ require_dates('drug') }}"
  classes: &classes {item: [drug_class, vancomycin, warfarin]}
  slots: &slots
    patient: e.patient
    visit: e.visit
    item: e.item
  length: &length
    choices:
      "3": {words: 3 days, sql: "{0} > 3", mutants: ["5"]}
      "5": {words: 5 days, sql: "{0} > 5", mutants: ["3"]}
      "7": {words: [7 days, a week], sql: "{0} > 7", mutants: ["5"]}
  window: &window {window: v, filters: "{{ cohort_periods() }}"}
  guards: &guards
    ended_admission: "{{ admission_has_ended() }}"
    order_ends: "{{ orders_have_ends(class_rows(admission_rows('drug'))) }}"
  cohort_guards: &cohort_guards
    order_ends: "{{ orders_have_ends(class_rows(completed_cohort_rows('drug'))) }}"
  rows: &rows
    admission: |
      patient | visit | time       | end_time
      1       | 10    | 2105-03-01 | 2105-03-20
      1       | 11    | 2105-04-01 | 2105-04-20
      2       | 20    | 2105-03-31 | 2105-04-20
      3       | 30    | 2105-06-01 | 2105-06-20
      4       | 40    | 2105-07-01 | 2105-07-20
      5       | 50    | 2105-12-01 |
    # The opioids of admission 10 cover March 1-5, 6-7 and 8.5-9. The gaps are 24 and 36 hours.
    drug: |
      patient | visit | time             | end_time         | item             | route
      1       | 10    | 2105-03-01 00:00 | 2105-03-04 00:00 | morphine sulfate | iv
      1       | 10    | 2105-03-01 00:00 | 2105-03-02 00:00 | oxycodone        | po
      1       | 10    | 2105-03-02 00:00 | 2105-03-02 12:00 | oxycodone        | po
      1       | 10    | 2105-03-03 00:00 | 2105-03-05 00:00 | oxycodone        | po
      1       | 10    | 2105-03-06 00:00 | 2105-03-07 00:00 | oxycodone        | po
      1       | 10    | 2105-03-07 18:00 | 2105-03-07 18:00 | morphine sulfate | iv
      1       | 10    | 2105-03-08 12:00 | 2105-03-09 00:00 | oxycodone        | po
      1       | 10    | 2105-03-03 12:00 | 2105-03-06 06:00 | lorazepam        | iv
      1       | 10    | 2105-03-04 00:00 | 2105-03-04 12:00 | midazolam        | iv
      1       | 11    | 2105-04-01 00:00 | 2105-04-04 00:00 | oxycodone        | po
      1       | 11    | 2105-04-04 00:00 | 2105-04-05 00:00 | lorazepam        | iv
      1       | 11    | 2105-04-02 00:00 | 2105-04-02 00:00 | midazolam        | iv
      2       | 20    | 2105-04-01 00:00 | 2105-04-05 00:00 | oxycodone        | po
      2       | 20    | 2105-04-02 00:00 | 2105-04-03 00:00 | lorazepam        | iv
      3       | 30    | 2105-06-01 00:00 | 2105-06-05 00:00 | oxycodone        | po
      3       | 30    | 2105-06-06 00:00 |                  | oxycodone        | po
      4       | 40    | 2105-07-01 00:00 | 2105-07-05 00:00 | oxycodone        | po
      4       | 40    | 2105-07-08 00:00 | 2105-07-07 00:00 | oxycodone        | po
      5       | 50    | 2105-12-01 00:00 | 2105-12-09 00:00 | oxycodone        | po
  dated_rows: &dated_rows
    admission: |
      patient | visit | time       | end_time
      1       | 10    | 2105-03-01 | 2105-03-20
    # The opioids cover March 1 to 5, and March 7.
    drug: |
      patient | visit | time       | end_time   | item             | route
      1       | 10    | 2105-03-01 | 2105-03-03 | morphine sulfate | iv
      1       | 10    | 2105-03-03 | 2105-03-04 | oxycodone        | po
      1       | 10    | 2105-03-05 | 2105-03-05 | oxycodone        | po
      1       | 10    | 2105-03-07 | 2105-03-07 | oxycodone        | po

families:
  - id: clinical.exposure_days
    needs: *needs
    concepts: *classes
    witness: {e: drug}
    slots: *slots
    question:
      - How many days in total was patient {{ patient }} on {{ item }} during admission {{ visit }}?
      - What was patient {{ patient }}'s total {{ item.bare }} exposure in days during admission {{ visit }}?
      - Total days on {{ item }} for pt {{ patient }}, admission {{ visit }}?
      - How many days did patient {{ patient }}'s {{ item.bare }} orders from admission {{ visit }} cover in all?
      - Add up the days that patient {{ patient }} spent on {{ item }} in admission {{ visit }}.
      - In admission {{ visit }}, how many days of {{ item.bare }} therapy did patient {{ patient }} have altogether?
    hint: ["{{ membership_hint() }}", "{{ order_hint() }}", "{{ exposure_hint() }}"]
    answer: number
    require: *guards
    sql: |
      WITH {{ order_intervals(admission_rows("drug")) }}, {{ merged_courses() }}
      SELECT SUM(days) FROM courses
    examples:
      - rows: *rows
        ask:
          - {patient: 1, visit: 10, item: opioid, answer: [5.5]}
          - {patient: 1, visit: 10, item: benzodiazepine, answer: [2.75]}
          - {patient: 3, visit: 30, item: opioid, answer: dropped}  # an order has no end
          - {patient: 4, visit: 40, item: opioid, answer: dropped}  # an order ends before it starts
          - {patient: 5, visit: 50, item: opioid, answer: dropped}  # the admission is ongoing
      - precision: {drug: day}
        rows: *dated_rows
        ask: [{patient: 1, visit: 10, item: opioid, answer: [6]}]

  - id: clinical.longest_course
    needs: *needs
    concepts: *classes
    witness: {e: drug}
    slots: *slots
    question:
      - How many days did patient {{ patient }}'s longest {{ item.bare }} course last in admission {{ visit }}?
      - What was the longest stretch, in days, that patient {{ patient }} stayed on {{ item }} during admission {{ visit }}?
      - Longest {{ item.bare }} course in days for pt {{ patient }}, admission {{ visit }}?
      - Give me the length in days of patient {{ patient }}'s longest course of {{ item.bare }} therapy in admission {{ visit }}.
      - In admission {{ visit }}, how many days long was the longest {{ item.bare }} course for patient {{ patient }}?
      - Find the longest {{ item.bare }} course that patient {{ patient }} had in admission {{ visit }}. How many days was it?
    hint: ["{{ membership_hint() }}", "{{ order_hint() }}", "{{ course_hint() }}"]
    answer: number
    require: *guards
    sql: |
      WITH {{ treatment_courses(admission_rows("drug")) }}
      SELECT MAX(days) FROM courses
    examples:
      - rows: *rows
        ask:
          - {patient: 1, visit: 10, item: opioid, answer: [6]}
          - {patient: 3, visit: 30, item: opioid, answer: dropped}
      - precision: {drug: day}
        rows: *dated_rows
        ask: [{patient: 1, visit: 10, item: opioid, answer: [5]}]

  - id: clinical.prolonged_course
    needs: *needs
    concepts: *classes
    witness: {e: drug}
    slots: {<<: *slots, length: *length}
    near_miss: []
    question:
      - Did patient {{ patient }} have a course of {{ item.bare }} therapy longer than {{ length }} in admission {{ visit }}?
      - Was patient {{ patient }} kept on {{ item }} for more than {{ length }} at a stretch during admission {{ visit }}?
      - Any {{ item.bare }} course over {{ length }} for pt {{ patient }}, admission {{ visit }}?
      - Check whether any of patient {{ patient }}'s {{ item.bare }} courses in admission {{ visit }} ran longer than {{ length }}.
      - In admission {{ visit }}, did any {{ item.bare }} course for patient {{ patient }} go past {{ length }}?
      - Did patient {{ patient }}'s longest {{ item.bare }} course in admission {{ visit }} exceed {{ length }}?
    hint: ["{{ membership_hint() }}", "{{ order_hint() }}", "{{ course_hint() }}"]
    answer: boolean
    require: *guards
    sql: |
      WITH {{ treatment_courses(admission_rows("drug")) }}
      SELECT {{ length("MAX(days)") }} FROM courses
    examples:
      - rows: *rows
        ask:
          - {patient: 1, visit: 10, item: opioid, length: "5", answer: [yes]}
          - {patient: 1, visit: 10, item: opioid, length: "7", answer: [no]}
          - {patient: 1, visit: 11, item: opioid, length: "3", answer: [no]}  # exactly 3 days

  - id: clinical.cohort.mean_exposure_days
    needs: *needs
    concepts: *classes
    witness: {e: drug, v: {kind: admission, same: [patient, visit]}}
    slots: {item: e.item, window: *window}
    question:
      - Among completed admissions {{ window }} with {{ item }} ordered, what was the average number of days on it?
      - What was the mean {{ item.bare }} exposure in days for completed admissions {{ window }} that had any?
      - Avg days on {{ item }} per completed admission {{ window }}, treated admissions only?
      - For completed admissions {{ window }} that involved {{ item }}, how many days of therapy were there on average?
      - Give me the average days of {{ item.bare }} therapy in completed admissions {{ window }} where it was prescribed.
      - When {{ item }} was prescribed in a completed admission {{ window }}, how many days was the patient on it, on average?
    hint:
      - "{{ cohort_hint() }}"
      - "{{ order_hint() }}"
      - "{{ exposure_hint() }}"
      - Average over the admissions that have ended and whose total is above zero.
    answer: number
    require: *cohort_guards
    support: |
      SELECT COUNT(DISTINCT v.patient)
      FROM {{ class_rows(completed_cohort_rows("drug")) }} AND {{ order_end("e") }} > e.time
    sql: |
      WITH {{ order_intervals(completed_cohort_rows("drug")) }}, {{ merged_courses() }},
      exposures AS (SELECT visit, SUM(days) AS days FROM courses GROUP BY visit)
      SELECT AVG(days) FROM exposures
    examples:
      - rows: *rows
        ask:
          - {item: opioid, window: abs-month-in 2105-03, answer: [4.75]}
          - {item: benzodiazepine, window: abs-month-since 2105-04, answer: [1]}
          - {item: opioid, window: abs-month-in 2105-06, answer: dropped}

  - id: clinical.cohort.prolonged_course
    needs: *needs
    concepts: *classes
    witness: {e: drug, v: {kind: admission, same: [patient, visit]}}
    slots: {item: e.item, length: *length, window: *window}
    question:
      - How many completed admissions {{ window }} had a course of {{ item.bare }} therapy longer than {{ length }}?
      - In how many completed admissions {{ window }} was the patient on {{ item }} for more than {{ length }} at a stretch?
      - Number of completed admissions {{ window }} with any {{ item.bare }} course over {{ length }}?
      - Count the completed admissions {{ window }} in which any {{ item.bare }} course ran longer than {{ length }}.
      - Of the completed admissions {{ window }}, how many had any {{ item.bare }} course go past {{ length }}?
      - In how many completed hospital stays {{ window }} did the longest {{ item.bare }} course exceed {{ length }}?
    hint: ["{{ cohort_hint() }}", A completed admission has an end time., "{{ order_hint() }}", "{{ course_hint() }}"]
    answer: count
    near_miss: []
    require: *cohort_guards
    sql: |
      WITH {{ treatment_courses(completed_cohort_rows("drug")) }}
      SELECT COUNT(DISTINCT visit) FROM courses WHERE {{ length("days") }}
    examples:
      - rows: *rows
        ask:
          - {item: opioid, length: "3", window: abs-month-in 2105-03, answer: [2]}
          - {item: opioid, length: "5", window: abs-month-in 2105-03, answer: [1]}
          - {item: opioid, length: "3", window: abs-month-in 2105-12, answer: [0]}
          - {item: opioid, length: "3", window: abs-month-in 2105-07, answer: dropped}
