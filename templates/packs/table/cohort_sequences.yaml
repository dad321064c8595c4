# One event after another, across patients. The window always applies to the earlier event.
# docs/reference/cohort-questions.md defines the terms.

shared:
  slots: &slots
    item: a.item
    other: b.item
    top: n_rank
    # Beside the interval between the events, only a calendar year reads clearly.
    window: {window: a, filters: [none, abs-year-*, rel-year-this, rel-year-last]}
    within: {within: [a, b], without: [same, month]}

macros: |
  {% extends "table/cohort.j2" %}
  {% macro pairs() -%}
    kind.{{ first }} AS a JOIN kind.{{ then }} AS b ON b.patient = a.patient AND {{ within }}
  {%- endmacro %}
  {# Only a test for equality gets the reading in which a drug's synonyms count. #}
  {% macro is_other_item() %}{{ "NOT (b.item = " ~ item ~ ")" if in_batch() else "b.item <> " ~ item }}{% endmacro %}
  {# Starts from each patient's first event of the item, so that no later event is counted twice.
     If the order of stays is unknown, it starts from the first event of each stay. #}
  {% macro top_followers(joins="", conditions="") -%}
    {% set count = "COUNT(DISTINCT b.event)" if has(then, "event") else "COUNT(*)" %}
    {# Partial counts of distinct events cannot be summed, because an event id may occur in several parts. #}
    {% set is_shared = in_batch() and not has(then, "event") %}
    {% set roles = "patient, time, visit" if has(first, "visit") else "patient, time" %}
    WITH index_event AS (
      {# The key is the slot's value and not the row's name, because a concept has several names. #}
      {% set key = candidates ~ ".p_item," if is_shared else "" %}
      SELECT DISTINCT {{ "p_item," if is_shared }} {{ roles }} FROM (
        SELECT {{ key }} a.{{ roles | replace(", ", ", a.") }},
          RANK() OVER (PARTITION BY {{ key }} a.patient{{ ", a.visit" if not visits_ordered }} ORDER BY a.time) AS rnk
        FROM kind.{{ first }} AS a
        {% if is_shared %}CROSS JOIN (SELECT DISTINCT {{ candidates }}.p_item FROM {{ candidates }}) AS {{ candidates }}{% endif %}
        WHERE a.item = {{ item }}
      ) AS ranked_events
      WHERE rnk = 1
    )
    {% if is_shared %}
      {# Many candidates start from the same patient and time. Count the events after each only once. #}
      , candidate_events AS MATERIALIZED (
        SELECT {{ candidates }}.ehrqa_row, a.*, {{ within.choice }}
        FROM {{ candidates }} JOIN index_event AS a ON a.p_item = {{ candidates }}.p_item {{ joins }}
        WHERE {{ conditions }} {{ window }}
      ), anchor AS MATERIALIZED (
        SELECT RANK() OVER (ORDER BY {{ roles }}, p_within)::INT AS anchor_id, {{ roles }}, p_within, LIST(ehrqa_row) AS candidate_rows
        FROM candidate_events GROUP BY {{ roles }}, p_within
      ), item_codes AS MATERIALIZED (
        SELECT RANK() OVER (ORDER BY item)::INT AS code, item
        FROM (SELECT DISTINCT b.item FROM kind.{{ then }} AS b)
      ), anchor_counts AS (
        SELECT anchor_id, item_codes.code, COUNT(*)::INT AS n
        FROM anchor AS {{ candidates }}
        JOIN kind.{{ then }} AS b ON b.patient = {{ candidates }}.patient AND {{ within(candidates, "b") }}
        JOIN item_codes ON item_codes.item IS NOT DISTINCT FROM b.item
        GROUP BY anchor_id, item_codes.code
      ), item_counts AS (
        SELECT a.ehrqa_row, b.code, SUM(b.n)::BIGINT AS n
        FROM (SELECT anchor_id, UNNEST(candidate_rows) AS ehrqa_row FROM anchor) AS a
        JOIN anchor_counts AS b ON b.anchor_id = a.anchor_id
        GROUP BY a.ehrqa_row, b.code
      ), ranked AS MATERIALIZED (
        SELECT item_counts.ehrqa_row, item_counts.code, RANK() OVER (PARTITION BY item_counts.ehrqa_row ORDER BY n DESC) AS rnk
        FROM item_counts
        {% if first == then %}
          JOIN {{ candidates }} ON {{ candidates }}.ehrqa_row = item_counts.ehrqa_row
          JOIN item_codes AS b ON b.code = item_counts.code AND {{ is_other_item() }}
        {% endif %}
        QUALIFY rnk <= {{ top.max_value }}
      )
      SELECT item FROM ranked JOIN item_codes ON item_codes.code = ranked.code
      WHERE ranked.ehrqa_row = {{ candidates }}.ehrqa_row AND rnk <= {{ top }}
    {% else %}
      SELECT item FROM (
        SELECT b.item, RANK() OVER (ORDER BY {{ count }} DESC) AS rnk
        FROM index_event AS a {{ joins }}
        JOIN kind.{{ then }} AS b ON b.patient = a.patient AND {{ within }}
        WHERE {{ conditions }} {{ window }} {{ "AND " ~ is_other_item() if first == then }}
        GROUP BY b.item
      ) AS ranked
      WHERE rnk <= {{ top }}
    {% endif %}
  {%- endmacro %}
  {% macro followers() -%}
    {{ "other " if first == then }}{{ then.items }}
  {%- endmacro %}
  {% macro that_event() %}the {{ "index " if first == then }}{{ first.noun }}{% endmacro %}
  {% macro define_followers() -%}
    Start from only the first such {{ first.noun }} {{ "in each patient's whole record" if visits_ordered else "in each hospital stay" }},
    and then apply any time period to it. Rank the {{ followers() }} by their number of {{ then.nouns }}
    {{- ", leaving out " ~ item ~ " itself" if first == then }}. Give only the names.
  {%- endmacro %}

families:
  - id: cohort.{{ then }}_after_{{ first }}.patients
    for_each: {first: [diagnosis, procedure], then: [diagnosis, procedure, drug]}
    witness: {a: "{{ first }}", b: "{{ then }}"}
    slots: *slots
    question:
      - How many patients {{ first.cohort_who(item) }} {{ window }} {{ then.cohort_did(other) }} {{ within }} {{ that_event() }}?
      - Count the patients who {{ then.cohort_had(other) }} {{ within }} {{ first.index_event(item) }} {{ window }}.
      - How many patients {{ then.cohort_did(other) }} {{ within }} {{ first.index_event(item) }} {{ window }}?
      - Number of pts {{ then.cohort_who(other) }} {{ within }} {{ first.index_event(item) }} {{ window }}?
      - Of the patients {{ first.cohort_who(item) }} {{ window }}, how many {{ then.cohort_had(other) }} {{ within }} {{ that_event() }}?
      - How many of our patients {{ then.cohort_did(other) }} {{ within }} {{ first.index_event(item) }} {{ window }}?
    hint:
      - "{{ define_pair(first, item, then, other) }}"
      - Any time period applies to {{ item }}, and any occurrence of it counts, not only the first.
    answer: count
    sql: |
      SELECT COUNT(DISTINCT a.patient) FROM {{ pairs() }}
      WHERE a.item = {{ item }} AND b.item = {{ other }} AND {{ window }}
    examples:
      - when: first == "diagnosis" and then != "diagnosis"
        rows:
          diagnosis: |
            patient | visit | time             | item
            1       | 10    | 2104-12-31 08:00 | x
            2       | 20    | 2104-12-31 08:00 | x
            3       | 30    | 2104-12-31 08:00 | x
          "{{ then }}": |
            patient | visit | time       | item
            1       | 10    | 2105-01-02 | y
            2       | 21    | 2105-02-28 | y
            2       | 21    | 2105-02-28 | y
            3       | 31    | 2105-03-01 | y
        ask:
          # A diagnosis has no time within its stay, so no event of that stay counts as later.
          - {item: x, other: y, within: 2_months, answer: [1]}
          - {item: x, other: y, within: 30_days, answer: [0]}
          - {item: x, other: y, within: hosp, window: abs-year-in 2104, answer: [1]}
          - {item: x, other: y, within: hosp, window: abs-year-in 2105, answer: [0]}
      - when: then == "diagnosis"
        rows:
          procedure: |
            patient | visit | time       | item
            1       | 10    | 2105-01-03 | x
            2       | 20    | 2105-01-03 | x
            3       | 30    | 2105-01-03 | x
          diagnosis: |
            patient | visit | time       | item
            1       | 10    | 2105-01-01 | x
            2       | 20    | 2105-01-01 | x
            3       | 30    | 2105-01-01 | x
            1       | 10    | 2105-01-01 | y
            2       | 21    | 2105-01-20 | y
            3       | 29    | 2104-12-20 | y
        ask:
          - {item: x, other: y, within: 30_days, answer: [1]}
          - {item: x, other: y, within: hosp, answer: [1]}
      - when: first == "procedure" and then != "diagnosis"
        rows:
          drug: |
            patient | visit | time             | item
            1       | 10    | 2105-01-03 09:00 | y
            2       | 20    | 2105-01-05 23:00 | y
            3       | 30    | 2105-01-06 00:00 | y
          procedure: |
            patient | visit | time       | item
            1       | 10    | 2105-01-03 | x
            2       | 20    | 2105-01-03 | x
            3       | 30    | 2105-01-03 | x
            1       | 10    | 2105-01-03 | y
            2       | 20    | 2105-01-05 | y
            3       | 30    | 2105-01-06 | y
        ask:
          # A procedure has a date but no time, so no event on that date is known to be later.
          - {item: x, other: y, within: 2_days, answer: [1]}
          - {item: x, other: y, within: day, answer: [1]}
          - {item: x, other: y, within: hosp, answer: [2]}

  - &top_after
    id: cohort.{{ then }}_after_{{ first }}.top
    for_each: {first: [diagnosis, procedure, drug], then: [diagnosis, procedure, drug, lab, specimen]}
    unless: first == "drug" and then != "drug"
    witness: {a: "{{ first }}", b: "{{ then }}"}
    slots: *slots
    question:
      - What were the {{ top }} most common {{ then.items }} {{ within }} {{ first.first_event(item) }} {{ window }}?
      - For patients {{ first.cohort_who(item) }} {{ window }}, list the top {{ top }} {{ followers() }} {{ then.participle }} {{ within }} {{ that_event() }}.
      - Which {{ top }} {{ followers() }} were {{ then.participle }} most often {{ within }} {{ first.first_event(item) }} {{ window }}?
      - Top {{ top }} {{ followers() }} {{ within }} {{ first.first_event(item) }} {{ window }}?
      - Show me the {{ top }} most frequently {{ then.participle }} {{ then.items }} {{ within }} {{ first.first_event(item) }} {{ window }}.
      - What were the top {{ top }} {{ then.items }} {{ then.participle }} {{ within }} {{ first.first_event(item) }} {{ window }}?
    hint:
      - "{{ define_item(first, item) }}"
      - "{{ define_followers() }}"
    answer: ranking
    sql: "{{ top_followers() }}"
    examples:
      - precision: {diagnosis: second, procedure: second}
        when: first != then
        rows:
          "{{ first }}": |
            patient | visit | time             | item
            1       | 10    | 2105-01-01 08:00 | x
            1       | 10    | 2105-01-01 09:00 | x
            1       | 10    | 2105-01-01 10:00 | x
            2       | 20    | 2105-01-01 08:00 | x
          # The one p follows three x, but only the first x counts. Both t are too late, and u is too early.
          "{{ then }}": |
            patient | visit | event | time             | item
            1       | 10    | 1     | 2105-01-02 08:00 | p
            2       | 20    | 2     | 2105-01-02 08:00 | q
            2       | 20    | 3     | 2105-01-02 08:00 | q
            2       | 20    | 4     | 2105-01-02 08:00 | r
            2       | 20    | 5     | 2105-01-02 09:00 | r
            2       | 20    | 6     | 2105-01-02 08:00 | s
            2       | 20    | 7     | 2105-01-03 08:00 | s
            2       | 20    | 8     | 2105-01-03 08:01 | t
            2       | 20    | 9     | 2105-01-03 08:02 | t
            2       | 20    | 10    | 2105-01-01 08:00 | u
        ask:
          - {item: x, top: "3", within: 2_days, answer: [q, r, s]}
          - {item: x, top: "3", within: hosp, answer: [q, r, s, t]}
          - {item: x, top: "4", within: 2_days, answer: [p, q, r, s]}
      # Both patients have x, but the events of patient 2 are in another stay, 19 days later.
      - precision: {diagnosis: second, procedure: second}
        when: first != then
        min_support: 2
        rows:
          "{{ first }}": |
            patient | visit | time       | item
            1       | 10    | 2105-01-01 | x
            2       | 20    | 2105-01-01 | x
          "{{ then }}": |
            patient | visit | event | time       | item
            1       | 10    | 1     | 2105-01-02 | p
            1       | 10    | 2     | 2105-01-02 | q
            1       | 10    | 3     | 2105-01-02 | r
            2       | 21    | 4     | 2105-01-20 | p
        ask:
          - {item: x, top: "3", within: 30_days, answer: [p, q, r]}
          - {item: x, top: "3", within: hosp, answer: dropped}
      - when: first == then
        precision: {diagnosis: second, procedure: second}
        rows:
          "{{ first }}": |
            patient | visit | time       | item
            1       | 10    | 2104-12-31 | x
            1       | 10    | 2105-01-02 | x
            1       | 10    | 2105-01-03 | p
            1       | 10    | 2105-01-03 | q
            1       | 10    | 2105-01-04 | r
        ask:
          - {item: x, top: "3", within: 7_days, answer: [p, q, r]}
          - {item: x, top: "3", within: 7_days, window: abs-year-in 2105, answer: dropped}

  # A drug is seldom the reason for a later procedure or specimen.
  - <<: *top_after
    for_each: {first: [drug], then: [procedure, specimen]}
    unless: null
    quota: {group: uncommon_cohorts, max_fraction: 0.005}

  - id: cohort.drug_with_drug.top
    witness: {a: drug, b: drug}
    slots:
      item: a.item
      top: n_rank
      window: {window: a, filters: "{{ reporting_periods() }}"}
      within: {within: [a, b], filters: [same]}
    question:
      - Which {{ top }} drugs were most often started {{ within }} {{ item }} {{ window }}?
      - List the top {{ top }} medications ordered to start {{ within }} {{ item }} {{ window }}.
      - What were the top {{ top }} drugs prescribed {{ within }} {{ item }} {{ window }}?
      - Top {{ top }} meds started {{ within }} {{ item }} {{ window }}?
      - Show me the {{ top }} most common drugs ordered {{ within }} {{ item }} {{ window }}.
      - Which {{ top }} medications were most commonly started {{ within }} {{ item }} {{ window }}?
    hint:
      - Count the prescriptions of other drugs that have the same patient and exactly the same start time as one for {{ item }}.
      - Each counts once, even if it matches several. Give only the names.
    answer: ranking
    sql: |
      SELECT item FROM (
        SELECT b.item, RANK() OVER (ORDER BY COUNT(*) DESC) AS rnk
        FROM (
          SELECT DISTINCT a.patient, a.time FROM kind.drug AS a WHERE a.item = {{ item }} AND {{ window }}
        ) AS a
        JOIN kind.drug AS b ON b.patient = a.patient AND {{ within }}
        WHERE {{ is_other_item() }}
        GROUP BY b.item
      ) AS ranked
      WHERE rnk <= {{ top }}
    examples:
      - rows:
          drug: |
            patient | time             | item
            1       | 2105-01-01 08:00 | x
            1       | 2105-01-01 08:00 | x
            1       | 2105-01-01 08:00 | p
            1       | 2105-01-01 08:01 | q
            2       | 2105-01-01 08:00 | r
            1       | 2105-01-01 08:00 | s
            1       | 2105-01-01 08:00 | t
        ask:
          - {item: x, top: "3", within: same, answer: [p, s, t]}
          - {item: x, top: "4", within: same, answer: dropped}

  - id: cohort.{{ then }}_after_diagnosis.top_by_age_and_sex
    for_each: {first: [diagnosis], then: [drug, procedure]}
    witness: {a: diagnosis, b: "{{ then }}"}
    slots:
      <<: *slots
      ages: age_group
      sex:
        choices:
          female: {words: {default: female, noun: women}, sql: "{0} IN ('f', 'female')"}
          male: {words: {default: male, noun: men}, sql: "{0} IN ('m', 'male')"}
    question:
      - For {{ sex.noun }} {{ ages }}, what were the {{ top }} most common {{ then.items }} {{ within }} {{ first.first_event(item) }} {{ window }}?
      - List the top {{ top }} {{ then.items }} for {{ sex }} patients {{ ages }} {{ within }} {{ first.first_event(item) }} {{ window }}.
      - In {{ sex.noun }} {{ ages }}, which {{ top }} {{ then.items }} were {{ then.participle }} most often {{ within }} {{ first.first_event(item) }} {{ window }}?
      - Top {{ top }} {{ then.items }} in {{ sex }} pts {{ ages }} {{ within }} {{ first.first_event(item) }} {{ window }}?
      - For {{ sex }} patients {{ ages }} diagnosed with {{ item }} {{ window }}, show the {{ top }} most frequent {{ then.items }} {{ within }} the diagnosis.
      - What were the top {{ top }} {{ then.items }} for {{ sex.noun }} {{ ages }} {{ within }} {{ first.first_event(item) }} {{ window }}?
    hint:
      - "{{ define_followers() }}"
      - Use the age at the admission with that diagnosis.
    answer: ranking
    sql: |
      {{ top_followers(
        "JOIN kind.admission AS v ON v.visit = a.visit JOIN kind.patient AS p ON p.patient = a.patient",
        sex("p.sex") ~ " AND " ~ ages("v.age") ~ " AND"
      ) }}
    examples:
      - rows:
          patient: |
            patient | sex
            1       | f
            2       | m
            3       | f
          admission: |
            patient | visit | age
            1       | 10    | 49
            1       | 11    | 50
            2       | 20    | 45
            3       | 30    | 50
          diagnosis: |
            patient | visit | time       | item
            1       | 10    | 2105-01-01 | x
            2       | 20    | 2105-01-01 | x
            3       | 30    | 2105-01-01 | x
          "{{ then }}": |
            patient | visit | time       | item
            {% for n in (1, 2, 3) %}1 | 10 | 2105-01-02 | p{{ n }}
            1 | 11 | 2105-01-20 | q{{ n }}
            {% endfor -%}
            2       | 20    | 2105-01-02 | r
            3       | 30    | 2105-01-02 | s
        ask:
          - {item: x, sex: female, ages: 40s, top: "3", within: hosp, answer: [p1, p2, p3]}
          - {item: x, sex: female, ages: 40s, top: "3", within: 30_days, answer: [q1, q2, q3]}
          - {item: x, sex: male, ages: 40s, top: "3", within: hosp, answer: dropped}
