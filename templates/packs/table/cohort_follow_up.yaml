# What follows a diagnosis or a procedure across patients, and how often a diagnosis is made.
# docs/reference/cohort-questions.md defines the terms.

shared:
  slots: &slots
    item: a.item
    top: n_rank
    window: {window: a, filters: [none, abs-year-*, rel-year-this, rel-year-last]}
    within: {within: [a, b], without: [same, month]}

macros: |
  {% extends "table/cohort.j2" %}
  {# Ranks the items of `then` that follow each patient's first event or, if stays have no order, each stay's. #}
  {% macro top_after_first(by_age=false) -%}
    {% set roles = "patient, time, visit" if has(first, "visit") else "patient, time" %}
    WITH index_event AS (
      SELECT DISTINCT {{ roles }} FROM (
        SELECT a.{{ roles | replace(", ", ", a.") }},
          RANK() OVER (PARTITION BY a.patient{{ ", a.visit" if not visits_ordered }} ORDER BY a.time) AS rnk
        FROM kind.{{ first }} AS a WHERE a.item = {{ item }}
      ) AS ranked_events
      WHERE rnk = 1
    )
    SELECT item FROM (
      SELECT b.item, RANK() OVER (ORDER BY COUNT({{ "DISTINCT b.event" if has(then, "event") else "*" }}) DESC) AS rnk
      FROM index_event AS a {{ "JOIN kind.admission AS v ON v.visit = a.visit" if by_age }}
      JOIN kind.{{ then }} AS b ON b.patient = a.patient AND {{ within }}
      WHERE {{ ages("v.age") ~ " AND" if by_age }} {{ window }}
      GROUP BY b.item
    ) AS ranked
    WHERE rnk <= {{ top }}
  {%- endmacro %}
  {% macro define_ranking() -%}
    Start from only the first such {{ first.noun }} {{ "in each patient's whole record" if visits_ordered else "in each hospital stay" }},
    and then apply any time period to it. Count the {{ then.nouns }} of each name, and give only the names.
  {%- endmacro %}
  {% macro live_discharges() -%}
    kind.diagnosis AS e JOIN kind.admission AS v ON v.visit = e.visit
    WHERE e.item = {{ item }} AND v.died = 0 AND v.end_time IS NOT NULL AND {{ window }}
  {%- endmacro %}
  {% macro case_counts() -%}
    SELECT COUNT(*) AS case_count FROM kind.diagnosis AS e
    WHERE e.item = {{ item }} AND {{ window }} GROUP BY {{ per("e.time") }}
  {%- endmacro %}
  {# The number of calendar periods in the window, from the first diagnosis in the database to "now". #}
  {% macro period_count() -%}
    {% set bounds -%}
      GREATEST({{ window.start }}, (SELECT MIN(d.time) FROM kind.diagnosis AS d)), LEAST({{ window.end }} - INTERVAL 1 SECOND, {{ now }})
    {%- endset %}
    1 + CASE {{ per(now) }}
      WHEN STRFTIME({{ now }}, '%Y') THEN DATE_DIFF('year', {{ bounds }})
      ELSE DATE_DIFF('month', {{ bounds }})
    END
  {%- endmacro %}

families:
  - id: cohort.{{ then }}_after_{{ first }}.top
    for_each: {first: [diagnosis, procedure], then: [microbiology_test]}
    witness: {a: "{{ first }}", b: "{{ then }}"}
    slots: *slots
    question:
      - What were the {{ top }} most common microbiology tests {{ within }} {{ first.first_event(item) }} {{ window }}?
      - For patients {{ first.cohort_who(item) }} {{ window }}, list the top {{ top }} micro tests run {{ within }} the {{ first.noun }}.
      - Which {{ top }} microbiology tests were done most often {{ within }} {{ first.first_event(item) }} {{ window }}?
      - Top {{ top }} micro tests {{ within }} {{ first.first_event(item) }} {{ window }}?
      - Show me the {{ top }} most frequently ordered microbiology tests {{ within }} {{ first.first_event(item) }} {{ window }}.
      - Which {{ top }} micro tests did we run the most {{ within }} {{ first.first_event(item) }} {{ window }}?
    hint:
      - "{{ define_item(first, item) }}"
      - "{{ define_ranking() }}"
    answer: ranking
    sql: "{{ top_after_first() }}"
    examples:
      - precision: {diagnosis: second, procedure: second}
        rows:
          "{{ first }}": |
            patient | visit | time             | item
            1       | 10    | 2104-12-31 08:00 | x
            1       | 10    | 2105-01-01 08:00 | x
          # The one test p has two organisms. Both t are too late for two days, and u is too early.
          microbiology_test: |
            patient | visit | event | time             | item
            1       | 10    | 1     | 2105-01-01 09:00 | p
            1       | 10    | 1     | 2105-01-01 09:00 | p
            {% for name in "qqrrss" %}1 | 10 | {{ loop.index + 1 }} | 2105-01-02 08:00 | {{ name }}
            {% endfor -%}
            1       | 10    | 8     | 2105-01-02 08:01 | t
            1       | 10    | 9     | 2105-01-02 08:01 | t
            1       | 10    | 10    | 2104-12-31 08:00 | u
        ask:
          - {item: x, top: "3", within: 2_days, answer: [q, r, s]}
          - {item: x, top: "4", within: 2_days, window: rel-year-last, answer: [p, q, r, s]}
          - {item: x, top: "3", within: hosp, answer: [q, r, s, t]}
          - {item: x, top: "3", within: hosp, window: rel-year-this, answer: dropped}  # the first x is in 2104

  - id: cohort.{{ then }}_after_{{ first }}.top_by_age
    for_each: {first: [diagnosis], then: [drug]}
    witness: {a: diagnosis, b: drug}
    slots: {<<: *slots, ages: age_group}
    question:
      - For patients {{ ages }}, what were the {{ top }} most common medications {{ within }} {{ first.first_event(item) }} {{ window }}?
      - List the top {{ top }} drugs prescribed to patients {{ ages }} {{ within }} {{ first.first_event(item) }} {{ window }}.
      - Among patients {{ ages }}, which {{ top }} drugs were ordered most often {{ within }} {{ first.first_event(item) }} {{ window }}?
      - Top {{ top }} meds in pts {{ ages }} {{ within }} {{ first.first_event(item) }} {{ window }}?
      - For patients {{ ages }} diagnosed with {{ item }} {{ window }}, show the {{ top }} most prescribed drugs {{ within }} the diagnosis.
      - Which {{ top }} medications did we prescribe most to people {{ ages }} {{ within }} {{ first.first_event(item) }} {{ window }}?
    hint:
      - "{{ define_ranking() }}"
      - Use the age at the admission with that diagnosis.
    answer: ranking
    sql: "{{ top_after_first(by_age=true) }}"
    examples:
      - rows:
          admission: |
            patient | visit | age
            1       | 10    | 49
            1       | 11    | 50
            2       | 20    | 50
          diagnosis: |
            patient | visit | time       | item
            1       | 10    | 2105-01-01 | x
            1       | 11    | 2105-01-19 | x
            2       | 20    | 2105-01-01 | x
          drug: |
            patient | visit | time       | item
            {% for n in (1, 2, 3) %}1 | 10 | 2105-01-02 | p{{ n }}
            1 | 11 | 2105-01-20 | q{{ n }}
            2 | 20 | 2105-01-02 | r{{ n }}
            {% endfor %}
        ask:
          - {item: x, ages: 40s, top: "3", within: hosp, answer: [p1, p2, p3]}
          - {item: x, ages: 40s, top: "3", within: 30_days, answer: [q1, q2, q3]}
          - {item: x, ages: 50s, top: "3", within: hosp, answer: [r1, r2, r3]}  # patient 1 was 49 at the first x
          - {item: x, ages: 30s, top: "3", within: hosp, answer: dropped}

  - id: cohort.diagnosis.did_not_return_within
    needs: ordered_visits
    witness: {e: diagnosis}
    slots:
      item: e.item
      period: {operation: n_survival_period, only: [30_days, 3_months, 6_months, 1_year]}
      window: {window: e, filters: "{{ reporting_periods() }}"}
    question:
      - How many patients diagnosed with {{ item }} {{ window }} weren't readmitted within {{ period }} of discharge?
      - Count the patients diagnosed with {{ item }} {{ window }} who were discharged and had no readmission within {{ period }}.
      - Of the patients diagnosed with {{ item }} {{ window }}, how many were discharged and not readmitted within {{ period }}?
      - Number of pts diagnosed with {{ item }} {{ window }} and discharged with no {{ period.adjective }} readmission?
      - How many patients diagnosed with {{ item }} {{ window }} went {{ period }} after discharge without another admission?
      - How many of our patients diagnosed with {{ item }} {{ window }} had no readmission in the {{ period }} after discharge?
    hint:
      - Use the hospital stays that have the diagnosis and ended in a live discharge. Any other time period applies to the diagnosis.
      - Count a patient who has such a stay, unless another admission began from the discharge of any of them to {{ period }} after it, inclusive.
      - A later death does not matter.
    answer: count
    sql: |
      WITH discharge AS (
        SELECT v.patient, v.visit, v.end_time FROM {{ live_discharges() }}
      )
      SELECT COUNT(DISTINCT discharge.patient) - COUNT(DISTINCT readmission.patient)
      FROM discharge
      LEFT JOIN kind.admission AS readmission
        ON readmission.patient = discharge.patient AND readmission.visit <> discharge.visit
        AND readmission.time BETWEEN discharge.end_time AND {{ period("discharge.end_time") }}
    require:
      ended_periods: NOT EXISTS (SELECT 1 FROM {{ live_discharges() }} AND {{ period("v.end_time") }} > {{ now }})
    examples:
      - rows:
          # Patient 1 returns after 19 days and patient 2 after 41. Patient 3 dies in the stay.
          admission: |
            patient | visit | time       | end_time   | died
            1       | 10    | 2104-03-01 | 2104-03-05 | 0
            1       | 11    | 2104-03-24 | 2104-04-01 | 0
            2       | 20    | 2104-03-01 | 2104-03-05 | 0
            2       | 21    | 2104-04-15 | 2104-04-20 | 0
            3       | 30    | 2104-03-01 | 2104-03-05 | 1
            4       | 40    | 2104-03-01 | 2104-03-05 | 0
            5       | 50    | 2105-12-10 | 2105-12-15 | 0
          diagnosis: |
            patient | visit | time       | item
            1       | 10    | 2104-03-01 | x
            1       | 11    | 2104-03-24 | x
            2       | 20    | 2104-03-01 | x
            3       | 30    | 2104-03-01 | x
            4       | 40    | 2104-03-01 | x
            5       | 50    | 2105-12-10 | x
        ask:
          - {item: x, period: 30_days, window: rel-year-last, answer: [2]}
          - {item: x, period: 3_months, window: rel-year-last, answer: [1]}
          - {item: x, period: 30_days, window: abs-year-in 2103, answer: [0]}
          - {item: x, period: 30_days, answer: dropped}  # patient 5 could still return

  - id: cohort.diagnosis.aggregate_of_series
    witness: {e: diagnosis}
    slots:
      item: e.item
      agg: agg_function
      # Unlike `unit_average`, these have no hint on how to write a period, which is not in the answer.
      per:
        choices:
          monthly: {words: {default: monthly, noun: month}, sql: "STRFTIME({0}, '%Y-%m')"}
          yearly: {words: {default: [yearly, annual], noun: year}, sql: "STRFTIME({0}, '%Y')"}
      window: {window: e, filters: [none, abs-year-*, rel-year-this, rel-year-last]}
    question:
      - What was the {{ agg.informal }} number of cases of {{ item }} per {{ per.noun }} {{ window }}?
      - Give me the {{ agg }} {{ per }} number of diagnoses of {{ item }} {{ window }}.
      - What was the {{ agg.informal }} {{ per }} case count for {{ item }} {{ window }}?
      - "{{ agg }} case count per {{ per.noun }} for {{ item }} {{ window }}?"
      - Count the cases of {{ item }} by {{ per.noun }} {{ window }}, and give me the {{ agg }} count.
      - What was our {{ agg }} number of diagnoses of {{ item }} in a {{ per.noun }} {{ window }}?
    hint:
      - Count every such diagnosis in each calendar {{ per.noun }}, including a patient's repeats.
      - Give one number, the {{ agg }} of those counts, and not the {{ per.noun }}.
    answer: number
    sql: SELECT {{ agg("case_count") }} FROM ({{ case_counts() }}) AS periods
    require:
      different_counts: (SELECT MIN(case_count) < MAX(case_count) FROM ({{ case_counts() }}) AS periods)
      # A period with no case could count as 0 or be left out. Only the maximum is the same either way.
      no_empty_period: |
        (SELECT COUNT(*) FROM ({{ case_counts() }}) AS periods) = {{ period_count() }}
        OR (SELECT {{ agg("case_count") }} = MAX(case_count) FROM ({{ case_counts() }}) AS periods)
    examples:
      - rows:
          diagnosis: |
            patient | time                | item
            1       | 2103-12-31 23:59:59 | x
            1       | 2104-01-01 00:00:00 | x
            1       | 2104-01-20 00:00:00 | x
            2       | 2104-01-31 23:59:59 | x
            2       | 2104-02-01 00:00:00 | x
            2       | 2105-02-01 00:00:00 | x
            3       | 2105-02-01 00:00:00 | x
            3       | 2105-02-01 00:00:00 | y
        ask:
          - {item: x, agg: mean, per: yearly, answer: [2.333]}
          - {item: x, agg: min, per: yearly, window: abs-year-since 2104, answer: [2]}
          - {item: x, agg: max, per: monthly, window: rel-year-last, answer: [3]}
          - {item: x, agg: mean, per: monthly, window: rel-year-last, answer: dropped}  # ten months have no case
          - {item: x, agg: max, per: yearly, window: rel-year-last, answer: dropped}  # one period
