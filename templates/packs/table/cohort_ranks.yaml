# The most frequent items. docs/reference/cohort-questions.md defines "top n".

macros: |
  {% extends "table/cohort.j2" %}
  {% macro ranked(by_age=false) -%}
    {% set events %}
      kind.{{ kind }} AS e {{ "JOIN kind.admission AS v ON v.visit = e.visit" if by_age }}
    {% endset %}
    {% set count = "COUNT(DISTINCT e.event)" if has(kind, "event") else "COUNT(*)" %}
    {% set of_age = ages("v.age") ~ " AND" if by_age else "" %}
    {# Partial counts of distinct events cannot be summed, because an event id may occur in several parts. #}
    {% if in_batch() and not has(kind, "event") %}
      {# Long windows overlap. Count the rows between adjacent window boundaries once, and sum those counts. #}
      WITH boundary AS (
        SELECT DISTINCT UNNEST([{{ window.start }}, {{ window.end }}]) AS time
        FROM {{ candidates }} WHERE {{ window.is_long }}
      ), segment AS (
        SELECT e.time, boundary.time AS boundary
        FROM (SELECT DISTINCT e.time FROM kind.{{ kind }} AS e) AS e ASOF JOIN boundary ON e.time >= boundary.time
      ), segment_counts AS MATERIALIZED (
        SELECT e.item, COALESCE(segment.boundary, e.time) AS time, {{ ages.choice ~ "," if by_age }} {{ count }} AS n
        FROM {{ events }} LEFT JOIN segment ON segment.time = e.time
        {% if by_age %}
          JOIN (SELECT DISTINCT {{ ages.choice }} FROM {{ candidates }}) AS {{ candidates }} ON {{ ages("v.age") }}
        {% endif %}
        GROUP BY ALL
      ), distinct_windows AS (
        SELECT DISTINCT {{ window.start }}, {{ window.end }}{{ ", " ~ ages.choice if by_age }} FROM {{ candidates }}
      ), item_counts AS (
        SELECT {{ candidates }}.*, v.item, SUM(v.n) AS n FROM segment_counts AS v, distinct_windows AS {{ candidates }}
        WHERE {{ "v.p_ages = " ~ ages.choice ~ " AND" if by_age }} {{ window("v") }} AND {{ window.is_long }}
        GROUP BY ALL
        UNION ALL
        SELECT {{ candidates }}.*, e.item, {{ count }} FROM {{ events }}, distinct_windows AS {{ candidates }}
        WHERE {{ of_age }} DATE_TRUNC('day', e.time) = {{ window.start }} AND NOT {{ window.is_long }}
        GROUP BY ALL
      ), ranked AS MATERIALIZED (
        SELECT *, RANK() OVER (
          PARTITION BY p_window_from, p_window_to{{ ", p_ages" if by_age }} ORDER BY n DESC
        ) AS rnk
        FROM item_counts QUALIFY rnk <= {{ top.max_value }}
      )
      SELECT item FROM ranked
      WHERE ranked.p_window_from = {{ window.start }} AND ranked.p_window_to = {{ window.end }}
        {{ "AND ranked.p_ages = " ~ ages.choice if by_age }} AND rnk <= {{ top }}
    {% else %}
      SELECT item FROM (
        SELECT e.item, RANK() OVER (ORDER BY {{ count }} DESC) AS rnk
        {% if by_age and not in_batch() %}
          {# With IN, SQLite starts from the stays. With a join, it would scan every event. #}
          FROM kind.{{ kind }} AS e
          WHERE e.visit IN (SELECT v.visit FROM kind.admission AS v WHERE {{ ages("v.age") }}) AND
        {% else %}
          FROM {{ events }} WHERE {{ of_age }}
        {% endif %}
        {{ window }} GROUP BY e.item
      ) AS ranked
      WHERE rnk <= {{ top }}
    {% endif %}
  {%- endmacro %}
  {# The support that would be derived from the SQL, but faster: many events share a time. #}
  {% macro patient_count(by_age=false) -%}
    SELECT COUNT(DISTINCT e.patient) FROM (
      SELECT DISTINCT e.patient, e.time{{ ", v.age" if by_age }}
      FROM kind.{{ kind }} AS e {{ "JOIN kind.admission AS v ON v.visit = e.visit" if by_age }}
    ) AS e
    WHERE {{ ages("e.age") ~ " AND" if by_age }} {{ window }}
  {%- endmacro %}

families:
  - id: cohort.{{ kind }}.top
    for_each:
      kind: [diagnosis, procedure, drug, lab, intake, output, specimen, microbiology_test, organism, allergy]
    witness: {e: "{{ kind }}"}
    slots: {top: n_rank, window: {window: e, filters: "{{ count_periods() }}"}}
    question:
      - What were the {{ top }} most common {{ kind.items }} {{ window }}?
      - List the top {{ top }} {{ kind.items }} {{ kind.participle }} {{ window }}.
      - Which {{ top }} {{ kind.items }} were {{ kind.participle }} most often {{ window }}?
      - Top {{ top }} {{ kind.items }} by frequency {{ window }}?
      - What were our {{ top }} most frequently {{ kind.participle }} {{ kind.items }} {{ window }}?
      - Show me the {{ top }} most common {{ kind.items }} {{ window }}.
    hint: Give only the names.
    answer: ranking
    sql: "{{ ranked() }}"
    support: "{{ patient_count() }}"
    examples:
      - rows: &events
          "{{ kind }}": |
            patient | event | time       | item
            1       | 1     | 2105-03-01 | p
            1       | 2     | 2105-03-01 | p
            1       | 3     | 2105-03-02 | q
            2       | 4     | 2105-03-02 | q
            1       | 5     | 2105-03-31 | r
            1       | 6     | 2105-03-31 | s
            1       | 7     | 2105-04-01 | r
            1       | 8     | 2105-04-01 | t
            1       | 9     | 2105-04-01 | u
            1       | 10    | 2105-04-01 | v
            1       | 11    | 2105-04-01 | w
            1       | 12    | 2105-04-01 | x
            1       | 13    | 2105-04-01 | y
        ask:
          - {top: "3", answer: [p, q, r]}
          - {top: "3", window: abs-month-in 2105-03, answer: [p, q, r, s]}
          - {top: "3", window: abs-day-in 2105-03-31, answer: dropped, when: kind != "diagnosis"}  # only two items
          - {top: "4", window: abs-day-in 2105-04-01, answer: [r, t, u, v, w, x, y], when: kind != "diagnosis"}
          - {top: "3", window: abs-month-since 2105-03, answer: [p, q, r]}
          - {top: "3", window: abs-month-in 2105-04, answer: dropped}  # seven items tie for the top three
      - rows: *events
        min_support: 2
        ask:
          - {top: "3", answer: [p, q, r]}
          - {top: "4", window: abs-month-in 2105-04, answer: dropped}  # only patient 1
      # Rows with the same event are one occurrence, even if another question's window starts between them.
      - when: kind in ["specimen", "microbiology_test"]
        rows:
          "{{ kind }}": |
            patient | event | time       | item
            1       | 1     | 2105-02-01 | p
            2       | 1     | 2105-03-01 | p
            {% for item in "qqrrss" %}1 | {{ loop.index + 1 }} | 2105-03-01 | {{ item }}
            {% endfor %}
        ask:
          - {top: "3", answer: [q, r, s]}
          - {top: "4", window: abs-month-since 2105-03, answer: [p, q, r, s]}

  - id: cohort.{{ kind }}.top_by_age
    for_each: {kind: [diagnosis, procedure, drug, lab, specimen]}
    witness: {e: "{{ kind }}"}
    slots: {top: n_rank, ages: age_group, window: {window: e, filters: "{{ reporting_periods() }}"}}
    question:
      - What were the {{ top }} most common {{ kind.items }} for patients {{ ages }} {{ window }}?
      - List the top {{ top }} {{ kind.items }} {{ kind.participle }} {{ window }} for inpatients {{ ages }}.
      - Which {{ top }} {{ kind.items }} were {{ kind.participle }} most often for patients {{ ages }} {{ window }}?
      - Top {{ top }} {{ kind.items }} in pts {{ ages }} {{ window }}?
      - Show me the {{ top }} most frequent {{ kind.items }} among inpatients {{ ages }} {{ window }}.
      - For patients {{ ages }}, what were the top {{ top }} {{ kind.items }} {{ window }}?
    hint:
      - Use the age at the admission that each {{ kind.noun }} belongs to, and leave out any that belongs to none.
      - Any time period applies to the {{ kind.noun }}. Give only the names.
    answer: ranking
    sql: "{{ ranked(by_age=true) }}"
    support: "{{ patient_count(by_age=true) }}"
    examples:
      - rows: &stays
          admission: |
            patient | visit | age
            1       | 10    | 39
            1       | 11    | 40
            2       | 20    | 49
            3       | 30    | 60
          "{{ kind }}": |
            patient | visit | event | time       | item
            1       | 10    | 1     | 2104-03-01 | p
            1       | 11    | 2     | 2105-03-01 | q
            2       | 20    | 3     | 2104-03-01 | r
            2       |       | 4     | 2105-03-01 | s
            3       | 30    | 5     | 2105-03-01 | t
            2       | 20    | 6     | 2105-03-01 | u
            2       | 20    | 7     | 2105-03-01 | v
            3       | 30    | 8     | 2105-03-01 | u
            3       | 30    | 9     | 2105-03-01 | w
        ask:
          - {top: "3", ages: 40s, answer: [q, r, u, v]}
          - {top: "3", ages: 40s, window: rel-year-this, answer: [q, u, v]}
          - {top: "3", ages: 60_and_over, answer: [t, u, w]}
          - {top: "3", ages: 30s, answer: dropped}
      - rows: *stays
        min_support: 2
        ask:
          - {top: "3", ages: 40s, answer: [q, r, u, v]}
          - {top: "3", ages: 60_and_over, answer: dropped}  # only patient 3
