# Lab results after a drug: the platelet count after heparin, and glucose after insulin.
macros: |
  {% extends "clinical/courses.j2" %}
  {% macro platelet_rows(rows) %}{{ rows }} AND {{ concept("platelet count", "e") }}{% endmacro %}
  {% macro glucose_rows(rows) %}{{ rows }} AND {{ concept("glucose", "e") }}{% endmacro %}

  {# The CTE `falls`, in percent. With dates only, follow-up starts on the day after the order. #}
  {% macro platelet_falls(drug_rows, lab_rows) -%}
    heparin AS (
      SELECT e.visit, MIN(e.time){{ by_drug_precision("", " + INTERVAL 1 DAY") }} AS start_time
      FROM {{ drug_rows }} AND {{ concept("heparin product", "e") }}
      GROUP BY e.visit
    ), platelets AS (
      SELECT e.visit, e.time, e.value FROM {{ platelet_rows(lab_rows) }}
    ), follow_ups AS (
      SELECT h.visit,
        MAX(CASE WHEN p.time < h.start_time THEN p.time END) AS baseline_time,
        MIN(CASE WHEN p.time >= h.start_time THEN p.value END) AS nadir
      FROM heparin AS h
      JOIN platelets AS p ON p.visit = h.visit AND p.time < h.start_time + INTERVAL 10 DAY
      GROUP BY h.visit
    ), falls AS (
      SELECT DISTINCT f.visit, 100.0 * (b.value - f.nadir) / b.value AS fall
      FROM follow_ups AS f
      JOIN platelets AS b ON b.visit = f.visit AND b.time = f.baseline_time
      WHERE b.value > 0
    )
  {%- endmacro %}
  {% macro fall_hint() -%}
    Heparin starts with the admission's first prescription for a heparin product.
    {{ by_drug_precision(
      "The baseline is the last platelet count before that time. The nadir is the lowest from that time until, but not at, 10 days later.",
      "The baseline is the last platelet count on or before that date. The nadir is the lowest on the next 10 calendar days.") }}
    The fall from baseline to nadir is a percentage of the baseline.
  {%- endmacro %}

  {# The CTEs `insulin` and `glucose`, and the FROM clause that pairs them. #}
  {% macro insulin_and_glucose(drug_rows, lab_rows) -%}
    insulin AS (
      SELECT e.visit, e.time FROM {{ drug_rows }} AND {{ concept("insulin", "e") }}
    ), glucose AS (
      SELECT e.visit, e.time, e.value FROM {{ glucose_rows(lab_rows) }}
    )
  {%- endmacro %}
  {% macro glucose_after_insulin() -%}
    insulin AS i JOIN glucose AS g ON g.visit = i.visit AND g.time > i.time
  {%- endmacro %}
  {% macro hypoglycemia_hint() -%}
    Hypoglycemia is a lab glucose below 70 mg/dL. It must be later than the start of an insulin
    prescription of the same admission, whether or not that has stopped.
  {%- endmacro %}

shared:
  platelet_needs: &platelet_needs [lab.unit, "{{ require_times(['lab']) }}", "{{ require_dates('drug') }}"]
  insulin_needs: &insulin_needs [lab.unit, "{{ require_times(['lab', 'drug']) }}"]
  stay_slots: &stay_slots {patient: e.patient, visit: e.visit}
  window: &window {window: v, filters: "{{ cohort_periods() }}"}
  admission: &admission {kind: admission, same: [patient, visit]}
  heparin_order: &heparin_order {kind: drug, where: "{{ concept('heparin product', 'e') }}"}
  insulin_order: &insulin_order {kind: drug, where: "{{ concept('insulin', 'e') }}"}
  amount: &amount
    choices:
      "30": {words: 30%, sql: "30"}
      "50": {words: 50%, sql: "50"}
  platelet_guards: &platelet_guards
    ended_admission: "{{ admission_has_ended() }}"
    numbers: "{{ values_are_numbers(platelet_rows(admission_rows('lab'))) }}"
  admissions: &admissions |
    patient | visit | time       | end_time
    1       | 10    | 2105-03-01 | 2105-03-20
    1       | 11    | 2105-03-25 | 2105-04-20
    2       | 20    | 2105-05-01 | 2105-05-20
    3       | 30    | 2105-06-01 | 2105-06-20
  platelet_rows: &platelet_rows
    admission: *admissions
    drug: |
      patient | visit | time       | item              | route
      1       | 10    | 2105-03-01 | heparin flush     | iv
      1       | 10    | 2105-03-03 | heparin           | sc
      1       | 10    | 2105-03-06 | enoxaparin sodium | sc
      1       | 11    | 2105-04-02 | heparin           | sc
      2       | 20    | 2105-05-02 | heparin           | sc
      3       | 30    | 2105-06-02 | heparin           | sc
    lab: |
      patient | visit | time             | item           | value | unit
      1       | 10    | 2105-03-01 06:00 | platelet count | 50    | k/ul
      1       | 10    | 2105-03-02 06:00 | platelet count | 200   | k/ul
      1       | 10    | 2105-03-03 00:00 | platelet count | 250   | k/ul
      1       | 10    | 2105-03-12 23:59 | platelet count | 120   | k/ul
      1       | 10    | 2105-03-13 00:00 | platelet count | 100   | k/ul
      1       | 10    | 2105-03-14 00:00 | platelet count | 20    | k/ul
      1       | 11    | 2105-04-01 06:00 | platelet count | 100   | k/ul
      1       | 11    | 2105-04-04 06:00 | platelet count | 150   | k/ul
      2       | 20    | 2105-05-01 06:00 | platelet count | 200   | k/ul
      2       | 20    | 2105-05-04 06:00 | platelet count | 100   | k/ul
      3       | 30    | 2105-06-01 06:00 | platelet count | 200   | k/ul
      3       | 30    | 2105-06-01 06:00 | platelet count | 120   | k/ul
      3       | 30    | 2105-06-04 06:00 | platelet count | 90    | k/ul
  insulin_rows: &insulin_rows
    admission: *admissions
    drug: |
      patient | visit | time             | item             | route
      1       | 10    | 2105-03-02 08:00 | insulin          | sc
      1       | 10    | 2105-03-02 09:00 | insulin glargine | sc
      1       | 11    | 2105-04-02 08:00 | insulin          | sc
      2       | 20    | 2105-05-02 08:00 | insulin          | sc
    lab: |
      patient | visit | time             | item    | value | unit
      1       | 10    | 2105-03-05 08:00 | glucose | 69    | mg/dl
      1       | 11    | 2105-04-02 08:00 | glucose | 50    | mg/dl
      1       | 11    | 2105-04-03 08:00 | glucose | 70    | mg/dl
      2       | 20    | 2105-05-03 08:00 | glucose |       | mg/dl
      2       | 20    | 2105-05-04 08:00 | glucose | 100   | mg/dl

families:
  - id: clinical.platelet_fall
    needs: *platelet_needs
    witness: {e: *heparin_order}
    slots: *stay_slots
    question:
      - By what percentage did patient {{ patient }}'s platelets fall in the 10 days after starting heparin in admission {{ visit }}?
      - What was patient {{ patient }}'s percent platelet drop within 10 days of starting heparin during admission {{ visit }}?
      - Percent plt fall within 10 days of heparin start for pt {{ patient }}, admission {{ visit }}?
      - Calculate the percent fall from baseline to 10-day platelet nadir after patient {{ patient }} started heparin in admission {{ visit }}.
      - In admission {{ visit }}, how far did patient {{ patient }}'s platelet count drop within 10 days of starting heparin, in percent?
      - Patient {{ patient }} started heparin in admission {{ visit }}. By what percent did the platelets drop over the next 10 days?
    hint: ["{{ membership_hint() }}", "{{ fall_hint() }}"]
    answer: number
    require: *platelet_guards
    sql: |
      WITH {{ platelet_falls(admission_rows("drug"), admission_rows("lab")) }}
      SELECT fall, fall > 0 AS require_fall FROM falls
    examples:
      - rows: *platelet_rows
        ask:
          - {patient: 1, visit: 10, answer: [40]}
          - {patient: 1, visit: 11, answer: dropped}  # a rise
          - {patient: 3, visit: 30, answer: dropped}  # two baselines
      - precision: {drug: day}
        rows: *platelet_rows
        ask: [{patient: 1, visit: 10, answer: [60]}]

  - id: clinical.platelets_fell
    needs: *platelet_needs
    witness: {e: *heparin_order}
    slots: {<<: *stay_slots, amount: *amount}
    near_miss: []
    question:
      - Did patient {{ patient }}'s platelets fall by {{ amount }} or more within 10 days of starting heparin in admission {{ visit }}?
      - Was there a platelet drop of at least {{ amount }} in the 10 days after patient {{ patient }} started heparin during admission {{ visit }}?
      - Plt fall of {{ amount }} or more within 10 days of heparin start for pt {{ patient }}, admission {{ visit }}?
      - Check whether patient {{ patient }}'s platelet count dropped at least {{ amount }} within 10 days of starting heparin in admission {{ visit }}.
      - In admission {{ visit }}, did patient {{ patient }}'s platelets go {{ amount }} or more below baseline within 10 days of starting heparin?
      - Patient {{ patient }} started heparin in admission {{ visit }}. Did the platelets drop by at least {{ amount }} over the next 10 days?
    hint: ["{{ membership_hint() }}", "{{ fall_hint() }}"]
    answer: boolean
    require: *platelet_guards
    sql: |
      WITH {{ platelet_falls(admission_rows("drug"), admission_rows("lab")) }}
      SELECT DISTINCT fall >= {{ amount }}, {{ differs_from("fall", amount) }} AS require_off_threshold
      FROM falls
    examples:
      - rows: *platelet_rows
        ask:
          - {patient: 1, visit: 10, amount: "30", answer: [yes]}
          - {patient: 1, visit: 10, amount: "50", answer: [no]}
          - {patient: 1, visit: 11, amount: "30", answer: [no]}
          - {patient: 2, visit: 20, amount: "50", answer: dropped}  # exactly 50%
          - {patient: 3, visit: 30, amount: "30", answer: dropped}  # 25% or 55%

  - id: clinical.cohort.platelets_fell
    needs: *platelet_needs
    witness: {e: *heparin_order, v: *admission}
    slots: {amount: *amount, window: *window}
    near_miss: []
    question:
      - In how many admissions {{ window }} did platelets fall by {{ amount }} or more within 10 days of starting heparin?
      - How many admissions {{ window }} had a platelet drop of at least {{ amount }} in the 10 days after heparin was started?
      - Number of admissions {{ window }} with a plt fall of {{ amount }} or more within 10 days of heparin start?
      - Count the admissions {{ window }} in which the platelet count dropped at least {{ amount }} within 10 days of starting heparin.
      - Of the admissions {{ window }} with heparin, how many saw platelets fall {{ amount }} or more within 10 days of starting it?
      - In how many hospital stays {{ window }} was the start of heparin followed within 10 days by a platelet drop of at least {{ amount }}?
    hint: ["{{ cohort_hint() }}", "{{ fall_hint() }}", An admission without a baseline or a nadir does not count.]
    answer: count
    require:
      numbers: "{{ values_are_numbers(platelet_rows(cohort_rows('lab'))) }}"
    sql: |
      WITH {{ platelet_falls(cohort_rows("drug"), cohort_rows("lab")) }}
      SELECT COUNT(DISTINCT CASE WHEN fall >= {{ amount }} THEN visit END),
        COUNT(CASE WHEN NOT {{ differs_from("fall", amount) }} THEN 1 END) = 0 AS require_off_threshold,
        COUNT(*) = COUNT(DISTINCT visit) AS require_one_baseline
      FROM falls
    examples:
      - rows: *platelet_rows
        ask:
          - {amount: "30", window: abs-month-in 2105-03, answer: [1]}
          - {amount: "50", window: abs-month-in 2105-03, answer: [0]}
          - {amount: "50", window: abs-month-in 2105-05, answer: dropped}  # exactly 50%
          - {amount: "30", window: abs-month-in 2105-06, answer: dropped}  # two baselines

  - id: clinical.hypoglycemia_after_insulin
    needs: *insulin_needs
    witness: {e: *insulin_order}
    slots: *stay_slots
    near_miss: []
    question:
      - Did patient {{ patient }} have hypoglycemia after starting insulin in admission {{ visit }}?
      - Was patient {{ patient }} ever hypoglycemic once insulin had been started during admission {{ visit }}?
      - Any hypoglycemia after insulin start for pt {{ patient }}, admission {{ visit }}?
      - Check whether patient {{ patient }}'s glucose went below 70 after insulin was started in admission {{ visit }}.
      - In admission {{ visit }}, did patient {{ patient }} have a low blood sugar at any point after going on insulin?
      - Patient {{ patient }} was started on insulin in admission {{ visit }}. Was there any hypoglycemia afterward?
    hint: ["{{ membership_hint() }}", "{{ hypoglycemia_hint() }}"]
    answer: boolean
    require:
      numbers: "{{ values_are_numbers(glucose_rows(admission_rows('lab'))) }}"
    sql: |
      WITH {{ insulin_and_glucose(admission_rows("drug"), admission_rows("lab")) }}
      SELECT MIN(g.value) < 70 FROM {{ glucose_after_insulin() }}
    examples:
      - rows: *insulin_rows
        ask:
          - {patient: 1, visit: 10, answer: [yes]}
          - {patient: 1, visit: 11, answer: [no]}
          - {patient: 2, visit: 20, answer: dropped}  # a result is no number

  - id: clinical.cohort.hypoglycemia_after_insulin
    needs: *insulin_needs
    witness: {e: *insulin_order, v: *admission}
    slots: {window: *window}
    near_miss: []
    question:
      - In how many admissions {{ window }} did the patient have hypoglycemia after starting insulin?
      - How many admissions {{ window }} had a glucose below 70 after insulin was started?
      - Number of admissions {{ window }} with hypoglycemia after insulin start?
      - Count the admissions {{ window }} in which the patient became hypoglycemic after going on insulin.
      - Of the admissions {{ window }} with insulin, how many had a low blood sugar after it was started?
      - In how many hospital stays {{ window }} was the start of insulin followed by hypoglycemia?
    hint: ["{{ cohort_hint() }}", "{{ hypoglycemia_hint() }}"]
    answer: count
    require:
      numbers: "{{ values_are_numbers(glucose_rows(cohort_rows('lab'))) }}"
    sql: |
      WITH {{ insulin_and_glucose(cohort_rows("drug"), cohort_rows("lab")) }}
      SELECT COUNT(DISTINCT g.visit) FROM {{ glucose_after_insulin() }} WHERE g.value < 70
    examples:
      - rows: *insulin_rows
        ask:
          - {window: abs-month-in 2105-03, answer: [1]}
          - {window: abs-month-in 2105-05, answer: dropped}
