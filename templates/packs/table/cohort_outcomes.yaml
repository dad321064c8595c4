# Survival, deaths, readmissions, percentages and costs.
# docs/reference/cohort-questions.md defines the terms.

shared:
  window: &window {window: e, filters: "{{ reporting_periods() }}"}
  period: &period {operation: n_survival_period, only: "{{ followed_periods() }}"}
  # Most diagnoses are on 1 March 2104. Deaths are recorded for a year after the last discharge.
  lives: &lives
    patient: |
      patient | death
      1       | 2104-03-31
      2       | 2104-04-01
      3       |
      4       |
      5       |
      6       |
      7       | 2101-04-01
    admission: |
      patient | visit | time             | end_time   | died
      1       | 10    | 2104-03-01 08:00 | 2104-03-05 | 0
      1       | 11    | 2104-03-30 08:00 | 2104-03-31 | 1
      2       | 20    | 2104-03-01 08:00 | 2104-04-01 | 1
      3       | 30    | 2104-03-01 08:00 | 2104-03-05 | 0
      3       | 31    | 2104-04-04 00:00 | 2104-04-06 | 0
      4       | 40    | 2105-12-20 08:00 | 2105-12-22 | 0
      5       | 50    | 2101-03-01 08:00 | 2101-03-05 | 0
      6       | 60    | 2101-03-01 08:00 | 2101-03-05 | 0
      6       | 61    | 2102-06-01 08:00 | 2102-06-05 | 0
      7       | 70    | 2101-03-01 08:00 | 2101-03-05 | 0
    diagnosis: |
      patient | visit | time             | item
      1       | 10    | 2104-03-01 08:00 | x
      2       | 20    | 2104-03-01 08:00 | x
      3       | 30    | 2104-03-01 08:00 | x
      3       | 31    | 2104-04-04 00:00 | x
      4       | 40    | 2105-12-20 08:00 | x
      5       | 50    | 2101-03-01 08:00 | x
      4       | 40    | 2105-12-20 08:00 | y
      5       | 50    | 2101-03-01 08:00 | w
      6       | 60    | 2101-03-01 08:00 | w
      7       | 70    | 2101-03-01 08:00 | w
  treated: &treated |
    patient | visit | time       | item
    2       | 20    | 2104-03-02 | z
    3       | 31    | 2104-04-05 | z
    3       | 31    | 2104-04-05 | z

macros: |
  {% extends "table/cohort.j2" %}
  {# The periods for which every death after a discharge is recorded. #}
  {% macro followed_periods() -%}
    {% set days = {"30_days": 30, "3_months": 90, "6_months": 180, "1_year": 365, "2_years": 730, "3_years": 1095} %}
    {% for name in days if days[name] <= followed_days() %}{{ name }} {% else -%}
      {{ unsupported("patients are followed for less than 30 days") }}
    {%- endfor %}
  {%- endmacro %}
  {# Each of these selects a patient and the end of the period. Only the first selects the item,
     which differs between the members of a concept. #}
  {% macro first_diagnoses_by_item() -%}
    SELECT e.patient, e.item, {{ period("MIN(e.time)") }} AS period_end
    FROM kind.diagnosis AS e GROUP BY e.patient, e.item
  {%- endmacro %}
  {% macro first_diagnoses() -%}
    SELECT e.patient, {{ period("MIN(e.time)") }} AS period_end
    FROM kind.diagnosis AS e WHERE e.item = {{ item }} GROUP BY e.patient
  {%- endmacro %}
  {% macro diagnoses_in_window() -%}
    SELECT e.patient, {{ period("e.time") }} AS period_end
    FROM kind.diagnosis AS e WHERE e.item = {{ item }} AND {{ window }}
  {%- endmacro %}
  {% macro first_treated_stays() -%}
    SELECT a.patient, {{ period("MIN(v.time)") }} AS period_end
    FROM kind.diagnosis AS a
    JOIN kind.admission AS v ON v.visit = a.visit
    JOIN kind.drug AS b ON b.visit = a.visit
    WHERE a.item = {{ item }} AND b.item = {{ other }} GROUP BY a.patient
  {%- endmacro %}
  {# A patient counts only if the period has ended, even if they died. Counting a death earlier
     than a survival could be counted would lower the rate. #}
  {% macro outcomes(cohort_sql, by_item=false) -%}
    WITH cohort AS ({{ cohort_sql }}), outcome AS (
      SELECT {{ "cohort.item," if by_item }} CASE WHEN p.death <= cohort.period_end THEN 0 ELSE 1 END AS survived
      FROM cohort JOIN kind.patient AS p ON p.patient = cohort.patient
      WHERE cohort.period_end <= {{ now }}
    )
  {%- endmacro %}
  {# A period can outlast the follow-up if it starts after the last discharge, or has a long month. #}
  {% macro all_followed(cohort_sql) -%}
    NOT EXISTS (
      SELECT 1 FROM ({{ cohort_sql }}) AS cohort
      JOIN kind.patient AS p ON p.patient = cohort.patient
      LEFT JOIN kind.admission AS v ON v.patient = cohort.patient
        AND COALESCE(v.end_time, {{ now }}) + INTERVAL {{ followed_days() }} DAY >= DATE_TRUNC('day', cohort.period_end)
      WHERE cohort.period_end <= {{ now }} AND p.death IS NULL AND v.patient IS NULL
    )
  {%- endmacro %}
  {% macro survival_rate(cohort_sql) -%}
    {{ outcomes(cohort_sql) }} SELECT 100.0 * AVG(survived) FROM outcome
  {%- endmacro %}
  {% macro stays_with(kind, item) -%}
    (
      SELECT DISTINCT e.visit FROM kind.{{ kind }} AS e WHERE e.item = {{ item }} AND {{ window }}
    ) AS stay
  {%- endmacro %}
  {% macro define_survival() -%}
    A patient counts only if that period has ended by the current time, whether or not they died.
    A patient survived unless a death, in or out of hospital, is recorded on or before its last day.
  {%- endmacro %}
  {% macro define_stays(kind, item) -%}
    {{ define_item(kind, item) }} Count each hospital stay that has it once.
    Any time period applies to the {{ kind.noun }}, not to the stay.
  {%- endmacro %}

families:
  - id: cohort.diagnosis.survival
    witness: {e: diagnosis}
    slots: {item: e.item, period: *period}
    question:
      - What is the {{ period.adjective }} survival rate for patients diagnosed with {{ item }}?
      - What percentage of patients survive {{ period }} after a diagnosis of {{ item }}?
      - What's the {{ period.adjective }} survival rate for patients with {{ item }}?
      - "{{ period.adjective }} survival rate for {{ item }}?"
      - Calculate {{ period.adjective }} survival after a first diagnosis of {{ item }}.
      - What percent of patients with {{ item }} were still alive {{ period }} after diagnosis?
    hint:
      - The period starts at each patient's first such diagnosis.
      - "{{ define_survival() }}"
      - Give the percentage of those patients who survived.
    answer: number
    sql: "{{ survival_rate(first_diagnoses()) }}"
    require:
      follow_up: "{{ all_followed(first_diagnoses()) }}"
    examples:
      - rows: *lives
        ask:
          - {item: x, period: 30_days, answer: [75]}  # patient 1 died on day 30; the period of patient 4 has not ended
          - {item: x, period: 1_year, answer: [50]}
          - {item: w, period: 1_year, answer: [66.667]}
          - {item: y, period: 30_days, answer: dropped}
      - rows: *lives
        min_support: 5
        ask: [{item: x, period: 30_days, answer: dropped}]  # five patients, but only four count yet
      # Patient 3 has died, but would not count yet if alive. The diagnosis z of patient 1 is an
      # outpatient's, after the end of the follow-up.
      - rows:
          patient: |
            patient | death
            1       |
            2       | 2103-01-03
            3       | 2105-12-21
          admission: |
            patient | time       | end_time
            1       | 2103-01-01 | 2103-01-03
            2       | 2103-01-01 | 2103-01-03
            3       | 2105-12-20 | 2105-12-21
          diagnosis: |
            patient | time       | item
            1       | 2103-01-01 | x
            2       | 2103-01-01 | x
            3       | 2105-12-20 | x
            1       | 2105-01-01 | z
            2       | 2103-01-01 | z
        ask:
          - {item: x, period: 30_days, answer: [50]}
          - {item: z, period: 30_days, answer: dropped}

  - id: cohort.diagnosis.survival_with_drug
    witness: {a: diagnosis, b: {kind: drug, same: [patient, visit]}}
    slots: {item: a.item, other: b.item, period: *period}
    question:
      - What is the {{ period.adjective }} survival rate for patients with {{ item }} who were prescribed {{ other }}?
      - What percentage of patients prescribed {{ other }} during a stay with {{ item }} survived {{ period }}?
      - What's the {{ period.adjective }} survival rate for patients with {{ item }} treated with {{ other }}?
      - "{{ period.adjective }} survival for pts with {{ item }} on {{ other }}?"
      - Calculate {{ period.adjective }} survival for patients admitted with {{ item }} and started on {{ other }}.
      - Of the patients with {{ item }} who were prescribed {{ other }}, what percent were alive at {{ period }}?
    hint:
      - The period starts at the admission of each patient's first hospital stay that has both the diagnosis and a prescription for the drug.
      - "{{ define_survival() }}"
      - Give the percentage of those patients who survived.
    answer: number
    sql: "{{ survival_rate(first_treated_stays()) }}"
    require:
      follow_up: "{{ all_followed(first_treated_stays()) }}"
    examples:
      - rows: {<<: *lives, drug: *treated}
        ask:
          - {item: x, other: z, period: 30_days, answer: [100]}
          - {item: x, other: z, period: 3_months, answer: [50]}

  - id: cohort.diagnosis.top_mortality
    slots: {top: n_rank, period: *period}
    question:
      - Which {{ top }} diagnoses have the highest {{ period.adjective }} mortality rate?
      - List the top {{ top }} diagnoses by death rate within {{ period }}.
      - What are the top {{ top }} diagnoses by {{ period.adjective }} mortality?
      - Top {{ top }} dx by {{ period.adjective }} mortality rate?
      - Show me the {{ top }} conditions with the worst {{ period.adjective }} survival.
      - Which {{ top }} diagnoses have the lowest survival rate at {{ period }}?
    hint:
      - For each diagnosis, the period starts when the patient first had it.
      - "{{ define_survival() }}"
      - Rank the diagnoses that have at least five such patients by the percentage who died, and give only the names.
    answer: ranking
    sql: |
      {{ outcomes(first_diagnoses_by_item(), by_item=true) }}
      SELECT item FROM (
        SELECT item, RANK() OVER (ORDER BY SUM(survived) / COUNT(*)) AS rnk
        FROM outcome GROUP BY item HAVING COUNT(*) >= 5
      ) AS ranked
      WHERE rnk <= {{ top }}
    require:
      follow_up: "{{ all_followed(first_diagnoses_by_item()) }}"
    examples:
      - rows:
          patient: |
            patient | death
            1       | 2104-01-10
            2       | 2104-01-10
            3       | 2104-01-10
            {% for n in range(4, 9) %}{{ n }} |
            {% endfor %}
          admission: |
            patient | time | end_time
            {% for n in range(1, 9) %}{{ n }} | 2104-01-01 | 2104-01-05
            {% endfor %}
          # p, q, r and s have five patients each, of whom 3, 2, 1 and 0 die. t has only one patient.
          diagnosis: |
            patient | time | item
            1 | 2104-01-01 | t
            {% for item in "pqrs" %}{% for n in range(loop.index, loop.index + 5) %}{{ n }} | 2104-01-01 | {{ item }}
            {% endfor %}{% endfor %}
        ask: [{top: "3", period: 30_days, answer: [p, q, r]}]

  - id: cohort.{{ kind }}.died_in_stay
    for_each: {kind: [diagnosis, procedure]}
    witness: {e: "{{ kind }}"}
    slots: {item: e.item, window: *window}
    question:
      - How many patients {{ kind.cohort_who(item) }} {{ window }} died during that admission?
      - Count the in-hospital deaths among patients {{ kind.cohort_with(item) }} {{ window }}.
      - How many patients {{ kind.cohort_who(item) }} {{ window }} died before discharge?
      - Number of inpatient deaths in stays {{ kind.stays_with(item) }} {{ window }}?
      - How many people {{ kind.cohort_did(item) }} {{ window }} and didn't survive to discharge?
      - Of the patients {{ kind.cohort_who(item) }} {{ window }}, how many died during that stay?
    hint:
      - "{{ define_item(kind, item) }}"
      - Count a patient only if the hospital stay with that {{ kind.noun }} ended in death. Any time period applies to the {{ kind.noun }}.
    answer: count
    sql: |
      SELECT COUNT(DISTINCT e.patient)
      FROM kind.{{ kind }} AS e JOIN kind.admission AS v ON v.visit = e.visit
      WHERE e.item = {{ item }} AND v.died = 1 AND {{ window }}
    examples:
      - rows: &lives_with_procedures
          <<: *lives
          procedure: |
            patient | visit | time       | item
            1       | 10    | 2104-03-02 | x
            2       | 20    | 2104-03-02 | x
            3       | 30    | 2104-03-02 | x
            3       | 30    | 2104-03-03 | x
            3       | 31    | 2104-04-05 | x
            4       | 40    | 2105-12-21 | x
            5       | 50    | 2101-03-02 | x
        ask:
          - {item: x, answer: [1]}  # patient 1 died in the same month, but in another stay
          - {item: x, window: rel-year-this, answer: [0]}

  - id: cohort.diagnosis.died_within
    witness: {e: diagnosis}
    slots: {item: e.item, period: *period, window: *window}
    question:
      - How many patients diagnosed with {{ item }} {{ window }} died within {{ period }}?
      - Count the patients diagnosed with {{ item }} {{ window }} who died within {{ period }}.
      - Of the patients diagnosed with {{ item }} {{ window }}, how many died within {{ period }}?
      - Number of deaths within {{ period }} among pts diagnosed with {{ item }} {{ window }}?
      - How many people were diagnosed with {{ item }} {{ window }} and passed away in the next {{ period }}?
      - How many patients died within {{ period }} of being diagnosed with {{ item }} {{ window }}?
    hint:
      - Count a patient whose death, in or out of hospital, is recorded no later than {{ period }} after any such diagnosis, not only the first.
      - Any other time period applies to the diagnosis.
    answer: count
    sql: |
      SELECT COUNT(DISTINCT e.patient)
      FROM kind.diagnosis AS e JOIN kind.patient AS p ON p.patient = e.patient
      WHERE e.item = {{ item }} AND p.death <= {{ period("e.time") }} AND {{ window }}
    require:
      ended_periods: |
        NOT EXISTS (SELECT 1 FROM ({{ diagnoses_in_window() }}) AS cohort WHERE cohort.period_end > {{ now }})
      follow_up: "{{ all_followed(diagnoses_in_window()) }}"
    examples:
      - rows: *lives
        ask:
          - {item: x, period: 30_days, window: abs-year-until 2104, answer: [1]}
          - {item: x, period: 30_days, answer: dropped}  # patient 4 could still die in the period
          - {item: x, period: 3_months, window: rel-year-last, answer: [2]}

  - id: cohort.diagnosis.did_not_return
    needs: ordered_visits
    witness: {e: diagnosis}
    slots: {item: e.item, window: *window}
    question:
      - How many patients diagnosed with {{ item }} {{ window }} were discharged and never readmitted?
      - Count the patients diagnosed with {{ item }} {{ window }} who were discharged alive and haven't been readmitted.
      - How many patients diagnosed with {{ item }} {{ window }} haven't been readmitted after discharge?
      - Number of pts discharged with no readmission after a diagnosis of {{ item }} {{ window }}?
      - How many patients were never readmitted after a stay with a diagnosis of {{ item }} {{ window }}?
      - Of the patients diagnosed with {{ item }} {{ window }}, how many were discharged and not readmitted?
    hint:
      - Count a patient if their latest hospital stay has the diagnosis and ended in a live discharge, however recently.
      - Earlier stays and a later death do not matter. Any time period applies to the diagnosis.
    answer: count
    sql: |
      SELECT COUNT(DISTINCT e.patient)
      FROM kind.diagnosis AS e
      JOIN kind.admission AS v ON v.visit = e.visit
      LEFT JOIN kind.admission AS later_stay ON later_stay.patient = v.patient AND later_stay.time > v.time
      WHERE e.item = {{ item }} AND v.died = 0 AND v.end_time IS NOT NULL AND later_stay.visit IS NULL
        AND {{ window }}
    examples:
      - rows: *lives
        ask:
          - {item: x, answer: [3]}
          - {item: x, window: abs-month-in 2104-03, answer: [0]}

  - id: cohort.{{ kind }}.readmission_rate
    for_each: {kind: [diagnosis, procedure]}
    needs: ordered_visits
    witness: {e: "{{ kind }}"}
    slots: {item: e.item, window: *window}
    question:
      - What was the 30-day readmission rate for patients {{ kind.cohort_who(item) }} {{ window }}?
      - What percentage of stays {{ kind.stays_with(item) }} {{ window }} led to a readmission within 30 days?
      - What was the 30-day readmission rate among patients {{ kind.cohort_with(item) }} {{ window }}?
      - 30-day readmit rate for {{ item }} {{ window }}?
      - Calculate the 30-day all-cause readmission rate for stays {{ kind.stays_with(item) }} {{ window }}.
      - What was our 30-day readmission rate for {{ item }} {{ window }}?
    hint:
      - "{{ define_stays(kind, item) }}"
      - Only stays that ended in a live discharge at least 30 days before the current time count.
      - Give the percentage of them for which another admission of the patient, for any reason, began from 0 to 30 days after the discharge.
    answer: number
    sql: |
      SELECT 100.0 * COUNT(DISTINCT CASE WHEN readmission.visit IS NOT NULL THEN v.visit END)
        / COUNT(DISTINCT v.visit)
      FROM kind.{{ kind }} AS e
      JOIN kind.admission AS v ON v.visit = e.visit
      LEFT JOIN kind.admission AS readmission ON readmission.patient = v.patient AND readmission.visit <> v.visit
        AND readmission.time BETWEEN v.end_time AND v.end_time + INTERVAL 30 DAY
      WHERE e.item = {{ item }} AND v.died = 0 AND v.end_time <= {{ now }} - INTERVAL 30 DAY
        AND {{ window }}
    examples:
      - rows: *lives_with_procedures
        ask:
          - {item: x, answer: [50]}  # stays 10 and 30, out of 10, 30, 31 and 50; stay 30 is on the boundary
          - {item: x, window: rel-year-last, answer: [66.667]}
          - {item: x, window: rel-year-this, answer: dropped}
          - {item: x, window: abs-year-in 2101, answer: [0]}
      - rows: *lives_with_procedures
        min_support: 3
        ask:
          - {item: x, answer: [50]}  # patients 1, 3 and 5
          - {item: x, window: rel-year-last, answer: dropped}  # three stays, but two patients

  - id: cohort.{{ kind }}.mortality_rate
    for_each: {kind: [diagnosis, procedure, organism]}
    witness: {e: "{{ kind }}"}
    slots: {item: e.item, window: *window}
    question:
      - What was the in-hospital mortality rate for patients {{ kind.cohort_who(item) }} {{ window }}?
      - What percentage of hospital stays {{ kind.stays_with(item) }} {{ window }} ended in death?
      - What was the inpatient mortality rate for patients {{ kind.cohort_with(item) }} {{ window }}?
      - In-hospital death rate for {{ item }} {{ window }}?
      - Calculate in-hospital mortality for admissions {{ kind.stays_with(item) }} {{ window }}.
      - What was our in-hospital mortality rate for {{ item }} {{ window }}?
    hint:
      - "{{ define_stays(kind, item) }}"
      - Among those that have ended, give the percentage that ended in death.
    answer: number
    sql: |
      SELECT 100.0 * AVG(v.died), COUNT(v.died) = COUNT(*) AS require_every_outcome_known
      FROM {{ stays_with(kind, item) }} JOIN kind.admission AS v ON v.visit = stay.visit
      WHERE v.end_time IS NOT NULL
    examples:
      - rows: &involved
          admission: |
            patient | visit | time             | end_time         | died
            1       | 10    | 2105-01-01 00:00 | 2105-01-02 12:00 | 0
            1       | 11    | 2105-03-01 00:00 | 2105-03-04 00:00 | 1
            2       | 20    | 2105-03-01 00:00 | 2105-03-07 00:00 | 0
            3       | 30    | 2105-12-01 00:00 |                  |
          cost: |
            patient | visit | value
            1       | 10    | 10
            1       | 10    | 5
            1       | 11    | 30
            2       | 20    | 60
            3       | 30    | 1
            2       |       | 1000
          "{{ kind }}": |
            patient | visit | time       | item
            1       | 10    | 2105-01-01 | x
            1       | 10    | 2105-01-01 | x
            1       | 11    | 2105-03-01 | x
            2       | 20    | 2105-03-01 | x
            2       |       | 2105-06-01 | x
            3       | 30    | 2105-12-01 | x
        ask:
          - {item: x, answer: [33.333]}
          - {item: x, window: abs-month-since 2105-02, answer: [50]}
          - {item: x, window: rel-month-this, answer: dropped}
          - {item: x, window: abs-month-in 2105-01, answer: [0]}
      - rows: *involved
        min_support: 3
        ask: [{item: x, answer: dropped}]  # patient 3 has no completed stay

  - id: cohort.{{ kind }}.stay_length
    for_each: {kind: [diagnosis, procedure]}
    witness: {e: "{{ kind }}"}
    slots: {item: e.item, agg: agg_function, window: *window}
    question:
      - What was the {{ agg }} length of stay for patients {{ kind.cohort_who(item) }} {{ window }}?
      - Give me the {{ agg }} length of stay in days for admissions {{ kind.stays_with(item) }} {{ window }}.
      - What was the {{ agg }} length of stay among patients {{ kind.cohort_with(item) }} {{ window }}?
      - "{{ agg }} LOS for {{ item }} {{ window }}?"
      - What was our {{ agg }} length of stay for {{ item }} {{ window }}, in days?
      - For patients {{ kind.cohort_who(item) }} {{ window }}, what was the {{ agg }} hospital LOS?
    hint:
      - "{{ define_stays(kind, item) }}"
      - Only stays that have ended count. Give days from admission to discharge, with the fraction.
    answer: number
    sql: |
      {% if precision("admission") != "second" %}{{ unsupported("admissions have no time of day") }}{% endif %}
      SELECT {{ agg("EPOCH(v.end_time) - EPOCH(v.time)") }} / 86400.0
      FROM {{ stays_with(kind, item) }} JOIN kind.admission AS v ON v.visit = stay.visit
    examples:
      - rows: *involved
        ask:
          - {item: x, agg: mean, answer: [3.5]}
          - {item: x, agg: min, answer: [1.5]}
          - {item: x, agg: min, window: abs-month-since 2105-02, answer: [3]}
      - rows: *involved
        min_support: 3
        ask: [{item: x, agg: mean, answer: dropped}]  # the stay of patient 3 has no length yet

  - &stay_cost
    id: cohort.{{ kind }}.stay_cost
    for_each: {kind: [diagnosis, procedure]}
    witness: {e: "{{ kind }}"}
    slots: {item: e.item, agg: {operation: agg_function, only: [max, mean]}, window: *window}
    question:
      - What was the {{ agg }} cost of a hospital stay for patients {{ kind.cohort_who(item) }} {{ window }}?
      - Give me the {{ agg }} total charges for admissions {{ kind.stays_with(item) }} {{ window }}.
      - What was the {{ agg.informal }} hospital bill for patients {{ kind.cohort_with(item) }} {{ window }}?
      - "{{ agg }} cost per stay for pts {{ kind.cohort_with(item) }} {{ window }}?"
      - For stays {{ kind.stays_with(item) }} {{ window }}, what was the {{ agg }} total billed?
      - What was the {{ agg.informal }} cost per admission for patients {{ kind.cohort_who(item) }} {{ window }}?
    hint:
      - "{{ define_stays(kind, item) }}"
      - Only stays that have ended and have a charge count. A stay's cost is the sum of all its charges.
    answer: number
    sql: |
      SELECT {{ agg("total_cost") }} FROM (
        SELECT (SELECT SUM(c.value) FROM kind.cost AS c WHERE c.visit = v.visit) AS total_cost
        FROM {{ stays_with(kind, item) }} JOIN kind.admission AS v ON v.visit = stay.visit
        WHERE v.end_time IS NOT NULL
      ) AS stay_costs
    examples:
      - rows: *involved
        ask:
          - {item: x, agg: mean, answer: [35]}
          - {item: x, agg: mean, window: abs-month-since 2105-02, answer: [45]}
          - {item: x, agg: max, window: abs-month-in 2105-01, answer: [15]}
      - rows: *involved
        min_support: 2
        ask:
          - {item: x, agg: max, answer: [60]}
          - {item: x, agg: max, window: abs-month-in 2105-01, answer: dropped}

  # Costs are usually reported by diagnosis or procedure.
  - <<: *stay_cost
    for_each: {kind: [drug, lab]}
    quota: {group: uncommon_cohorts, max_fraction: 0.005}

  - id: cohort.diagnosis.share_with_{{ kind }}
    for_each: {kind: [drug, procedure]}
    witness: {a: diagnosis, b: {kind: "{{ kind }}", same: [patient, visit]}}
    slots: {item: a.item, other: b.item, window: {window: a, filters: "{{ reporting_periods() }}"}}
    require:
      inpatient_diagnoses: |
        NOT EXISTS (SELECT 1 FROM kind.diagnosis AS a WHERE a.item = {{ item }} AND a.visit IS NULL AND {{ window }})
      # In an ongoing stay, the other event may be yet to come.
      completed_stays: |
        {% if has("admission", "end_time") %}
        NOT EXISTS (
          SELECT 1 FROM kind.diagnosis AS a JOIN kind.admission AS v ON v.visit = a.visit
          WHERE a.item = {{ item }} AND v.end_time IS NULL AND {{ window }}
        )
        {% endif %}
    question:
      - What percentage of patients diagnosed with {{ item }} {{ window }} {{ kind.cohort_did(other) }} during that stay?
      - Give me the percentage of patients diagnosed with {{ item }} {{ window }} who {{ kind.cohort_had(other) }} in the same admission.
      - What percent of patients diagnosed with {{ item }} {{ window }} {{ kind.cohort_did(other) }} during their stay?
      - Percent of pts diagnosed with {{ item }} {{ window }} who {{ kind.cohort_had(other) }} that admission?
      - Among inpatients diagnosed with {{ item }} {{ window }}, what percent {{ kind.cohort_had(other) }} before discharge?
      - Of the patients diagnosed with {{ item }} {{ window }}, what percentage {{ kind.cohort_did(other) }} during that admission?
    hint:
      - '{{ define_pair(words("diagnosis"), item, kind, other) }}'
      - Count each patient once. The {{ kind.noun }} must belong to a hospital stay with that diagnosis, before or after it. Any time period applies to the diagnosis.
    answer: number
    sql: |
      SELECT 100.0 * (
        SELECT COUNT(DISTINCT a.patient)
        FROM kind.diagnosis AS a JOIN kind.{{ kind }} AS b ON b.visit = a.visit
        WHERE a.item = {{ item }} AND b.item = {{ other }} AND {{ window }}
      ) / cohort.patient_count
      FROM (
        SELECT COUNT(DISTINCT a.patient) AS patient_count FROM kind.diagnosis AS a
        WHERE a.item = {{ item }} AND {{ window }}
      ) AS cohort
    examples:
      - rows: {<<: *lives, "{{ kind }}": *treated}
        ask:
          - {item: x, other: z, answer: [40]}
          - {item: x, other: z, window: abs-month-in 2104-03, answer: [33.333]}
      # The support is that of the denominator: five patients, of whom two had z.
      - rows: {<<: *lives, "{{ kind }}": *treated}
        min_support: 5
        ask:
          - {item: x, other: z, answer: [40]}
          - {item: x, other: z, window: abs-month-in 2104-03, answer: dropped}
      - rows:
          "{{ kind }}": *treated
          diagnosis: |
            patient | visit | time       | item
            2       | 20    | 2104-03-01 | x
            3       |       | 2104-03-01 | x
        ask: [{item: x, other: z, answer: dropped}]  # an outpatient has no "same stay"
      - rows:
          "{{ kind }}": *treated
          admission: |
            patient | visit | time       | end_time
            2       | 20    | 2104-03-01 | 2104-04-01
            4       | 40    | 2105-12-30 |
          diagnosis: |
            patient | visit | time       | item
            2       | 20    | 2104-03-01 | x
            4       | 40    | 2105-12-30 | x
        ask: [{item: x, other: z, answer: dropped}]

  - id: cohort.admission.emergency_share
    witness: {v: admission}
    slots: {window: {window: v, filters: "{{ reporting_periods() }}"}}
    question:
      - What percentage of admissions came through the emergency department {{ window }}?
      - Give me the percentage of admissions {{ window }} that started in the ED.
      - What percent of our admissions came in through the ER {{ window }}?
      - Percent of admissions via the ED {{ window }}?
      - Calculate the percentage of inpatient stays that began in the emergency room {{ window }}.
      - What percentage of hospital admissions came from the ED {{ window }}?
    hint: Count hospital stays, including current ones. Use each stay's emergency flag, not its admission type or source.
    answer: number
    sql: |
      SELECT 100.0 * AVG(v.emergency), COUNT(v.emergency) = COUNT(*) AS require_every_route_known
      FROM kind.admission AS v WHERE {{ window }}
    examples:
      - rows:
          admission: |
            patient | time       | emergency
            1       | 2105-01-01 | 1
            1       | 2105-02-01 | 0
            2       | 2105-02-01 | 0
            3       | 2104-02-01 |
        ask:
          - {window: rel-year-this, answer: [33.333]}
          - {answer: dropped}
