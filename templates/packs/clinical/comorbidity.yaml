# The Charlson and Elixhauser comorbidity indices. docs/reference/clinical-questions.md defines the terms.
macros: |
  {% extends "clinical/scores.j2" %}
  {% macro score(scores) %}SELECT scores.score FROM ({{ scores }}) AS scores{% endmacro %}
  {% macro group_count(index_name, groups) -%}
    {{ score(comorbidity_scores(comorbidity_total(index_name, groups, false), this_admission())) }}
  {%- endmacro %}
  {# The count gives every form one point. #}
  {% set elixhauser_groups = [
    {"heart failure": 1}, {"cardiac arrhythmia": 1}, {"valvular disease": 1},
    {"pulmonary circulation disorder": 1}, {"peripheral vascular disease": 1},
    {"hypertension with complications": 1, "hypertension without complications": 1},
    {"paralysis": 1}, {"other neurological disorder": 1}, {"chronic pulmonary disease": 1},
    {"diabetes with complications": 1, "diabetes without complications": 1},
    {"hypothyroidism": 1}, {"renal failure": 1}, {"liver disease": 1}, {"peptic ulcer disease": 1},
    {"AIDS": 1}, {"lymphoma": 1}, {"metastatic cancer": 1, "solid tumor": 1},
    {"rheumatic disease": 1}, {"coagulopathy": 1}, {"obesity": 1}, {"weight loss": 1},
    {"fluid and electrolyte disorder": 1}, {"blood loss anemia": 1}, {"deficiency anemia": 1},
    {"alcohol abuse": 1}, {"drug abuse": 1}, {"psychosis": 1}, {"depression": 1},
  ] %}
  {% macro has_charlson_group(group) -%}
    {% for name in group if has_concept("Charlson " ~ name) %}yes{% endfor %}
  {%- endmacro %}
  {% macro charlson_names() -%}
    {% for group in charlson_groups %}{{ group | join(", ") }}{{ ", " if not loop.last }}{% endfor %}
  {%- endmacro %}

shared:
  admission: &admission
    witness: {v: admission}
    slots: {visit: v.visit}
    fields: {visit: {slot: visit, in_value: true}}
  cohort: &cohort
    witness: {v: admission}
    slots: {window: &window {window: v, filters: "{{ reporting_periods() }}"}}
  threshold_slots: &threshold_slots
    window: *window
    threshold:
      choices:
        "3": {words: [3 or more, at least 3], sql: "3"}
        "5": {words: [5 or more, at least 5], sql: "5"}
        "6": {words: [6 or more, at least 6], sql: "6"}
        "8": {words: [8 or more, at least 8], sql: "8"}
        "10": {words: [10 or more, at least 10], sql: "10"}
  # Points for conditions + age. 10: 1 + 1 + 2 + 0. 11: 3 + 2 + 6 + 1, with both forms of three conditions.
  # 20: 0 + 4. 30: 1 + 1 + 2 + 6 + 2. 40: 6 conditions of 1 point, and 2 + 3. 50: no diagnoses.
  rows: &rows
    admission: |
      patient | visit | time       | end_time   | age | died
      1       | 10    | 2104-03-01 | 2104-03-09 | 49  | 0
      1       | 11    | 2105-06-01 | 2105-06-09 | 50  | 1
      2       | 20    | 2105-02-01 | 2105-02-09 | 80  | 0
      3       | 30    | 2105-02-01 | 2105-02-09 | 60  | 0
      4       | 40    | 2104-02-01 | 2104-02-09 | 79  | 1
      5       | 50    | 2105-12-30 |            | 85  |
    diagnosis: |
      patient | visit | item | icd_code
      1       | 10    | a    | I50.9
      1       | 10    | b    | I50.22
      1       | 10    | c    | 410.71
      1       | 10    | d    | N18.3
      1       | 11    | e    | K74.60
      1       | 11    | f    | K76.6
      1       | 11    | g    | E11.9
      1       | 11    | h    | E11.40
      1       | 11    | i    | C34.90
      1       | 11    | j    | C78.7
      2       | 20    | k    | I10
      3       | 30    | e    | K74.60
      3       | 30    | g    | E11.9
      3       | 30    | i    | C34.90
      3       | 30    | l    | B20
      4       | 40    | m    | I70.0
      4       | 40    | n    | I63.9
      4       | 40    | o    | F03.90
      4       | 40    | p    | J44.9
      4       | 40    | q    | M06.9
      4       | 40    | r    | K25.9
      4       | 40    | s    | G81.90

families:
  - <<: *admission
    id: clinical.charlson_index
    question:
      - What was the age-adjusted Charlson comorbidity index for admission {{ visit }}?
      - What's the patient's Charlson score for admission {{ visit }}, including age?
      - Calculate the Charlson index for admission {{ visit }}, with the points for age.
      - "Admission {{ visit }}: age-adjusted CCI?"
      - Counting age, how many Charlson points does admission {{ visit }} get?
      - Give me the age-adjusted Charlson score for admission {{ visit }}.
    hint: "{{ charlson_hint() }}"
    answer: number
    sql: "{{ score(charlson_scores(this_admission())) }}"
    examples:
      - rows: *rows
        ask:
          - {visit: 10, answer: [4]}
          - {visit: 11, answer: [12]}
          - {visit: 20, answer: [4]}
          - {visit: 30, answer: [12]}
          - {visit: 40, answer: [11]}
          - {visit: 50, answer: dropped}

  - <<: *admission
    id: clinical.charlson_index_without_age
    question:
      - What was the Charlson comorbidity index for admission {{ visit }}, without age points?
      - Leaving out age, what's the patient's Charlson score for admission {{ visit }}?
      - Calculate the Charlson index for admission {{ visit }} from the diagnoses alone.
      - "Admission {{ visit }}: CCI, not age-adjusted?"
      - How many Charlson points does admission {{ visit }} get, not counting age?
      - Give me the Charlson score for admission {{ visit }} with no adjustment for age.
    hint: "{{ charlson_hint(false) }}"
    answer: number
    sql: "{{ score(charlson_scores(this_admission(), false)) }}"
    examples:
      - rows: *rows
        ask:
          - {visit: 11, answer: [11]}
          - {visit: 20, answer: [0]}
          - {visit: 30, answer: [10]}
          - {visit: 50, answer: dropped}

  - <<: *admission
    id: clinical.charlson_condition_count
    question:
      - How many Charlson comorbidities were coded for admission {{ visit }}?
      - How many of the Charlson conditions did the patient have in admission {{ visit }}?
      - Count the Charlson conditions among the diagnoses of admission {{ visit }}.
      - "Admission {{ visit }}: number of Charlson comorbidities?"
      - For admission {{ visit }}, how many conditions count toward the Charlson index?
      - Give me the unweighted Charlson comorbidity count for admission {{ visit }}.
    hint:
      - Count each Charlson condition among that admission's own diagnoses once.
      - "{{ charlson_hierarchy_hint() }}"
    answer: number
    sql: '{{ group_count("Charlson", charlson_groups) }}'
    examples:
      - rows: *rows
        ask:
          - {visit: 10, answer: [3]}
          - {visit: 11, answer: [3]}
          - {visit: 20, answer: [0]}
          - {visit: 40, answer: [7]}

  - <<: *admission
    id: clinical.charlson_conditions
    question:
      - Which Charlson comorbidities were coded for admission {{ visit }}?
      - What Charlson conditions did the patient have in admission {{ visit }}?
      - List the Charlson comorbidities for admission {{ visit }}.
      - "Admission {{ visit }}: which Charlson conditions?"
      - For admission {{ visit }}, which conditions count toward the Charlson index?
      - Show me the Charlson categories that apply to admission {{ visit }}.
    hint:
      - "Use that admission's own diagnoses, and give one row for each condition, named exactly as here: {{ charlson_names() }}."
      - "{{ charlson_hierarchy_hint() }}"
    answer: list
    # One diagnosis can belong to two conditions, so each group has its own SELECT.
    sql: |
      {{ require_role("diagnosis", "icd_code") }}
      WITH conditions AS (
        {% for group in charlson_groups if has_charlson_group(group) %}
          {% for name in group if has_concept("Charlson " ~ name) %}
            {{ "SELECT CASE" if loop.first }}
            WHEN COUNT(CASE WHEN {{ concept("Charlson " ~ name, "dx") }} THEN 1 END) > 0 THEN '{{ name }}'
            {{ "END AS name FROM kind.diagnosis AS dx WHERE dx.visit = " ~ visit if loop.last }}
          {% endfor %}
          {{ "UNION ALL" if not loop.last }}
        {% else %}{{ unsupported("no diagnosis is in the Charlson index") }}
        {% endfor %}
      )
      SELECT name FROM conditions WHERE name IS NOT NULL
    examples:
      - rows: *rows
        ask:
          - {visit: 10, answer: [myocardial infarction, heart failure, renal disease]}
          - {visit: 11, answer: [severe liver disease, diabetes with complications, metastatic tumor]}
          - {visit: 30, answer: [mild liver disease, diabetes without complications, cancer, aids]}
          - {visit: 20, answer: dropped}

  - id: clinical.highest_charlson_index
    needs: ordered_visits
    witness: {v: admission}
    slots: {patient: v.patient}
    question:
      - What's the highest age-adjusted Charlson index that patient {{ patient }} has had in any admission?
      - Across patient {{ patient }}'s admissions, what was the top Charlson score, including age?
      - Find patient {{ patient }}'s maximum age-adjusted Charlson index over all hospital stays.
      - "Pt {{ patient }}: highest age-adjusted CCI across admissions?"
      - Counting age, how high has patient {{ patient }}'s Charlson score been in any one stay?
      - Score each of patient {{ patient }}'s admissions on the age-adjusted Charlson index and give me the highest.
    hint: "{{ charlson_hint() }}"
    answer: number
    sql: |
      SELECT MAX(scores.score), COUNT(*) > 1 AS require_several_admissions
      FROM ({{ charlson_scores("v.patient = " ~ patient) }}) AS scores
    examples:
      - rows: *rows
        ask: [{patient: 1, answer: [12]}, {patient: 4, answer: dropped}]

  - <<: *cohort
    id: clinical.mean_charlson_index
    question:
      - What was the mean age-adjusted Charlson index for admissions {{ window }}?
      - What's the average Charlson score, including age, of admissions {{ window }}?
      - Calculate the average age-adjusted Charlson comorbidity index across admissions {{ window }}.
      - Mean age-adjusted CCI for admissions {{ window }}?
      - Counting age, how many Charlson points did admissions {{ window }} have on average?
      - For admissions {{ window }}, give me the mean Charlson index with age points.
    hint: ["{{ charlson_hint() }}", "{{ admissions_hint() }}"]
    answer: number
    sql: SELECT AVG(scores.score) FROM ({{ charlson_scores(in_window()) }}) AS scores
    examples:
      - rows: *rows
        ask: [{answer: [8.6]}, {window: abs-month-in 2105-02, answer: [8]}]

  - <<: *cohort
    id: clinical.high_charlson_count
    slots: *threshold_slots
    question:
      - How many admissions {{ window }} had an age-adjusted Charlson index of {{ threshold }}?
      - In how many admissions {{ window }} was the Charlson score {{ threshold }}, including age?
      - Count the admissions {{ window }} with an age-adjusted Charlson score of {{ threshold }}.
      - Number of admissions {{ window }} with an age-adjusted CCI of {{ threshold }}?
      - Counting age, how many admissions {{ window }} scored {{ threshold }} on the Charlson index?
      - Give me the number of admissions {{ window }} with {{ threshold }} Charlson points, age included.
    hint: ["{{ charlson_hint() }}", "{{ admissions_hint() }}"]
    answer: count
    sql: SELECT COUNT(*) FROM ({{ charlson_scores(in_window()) }}) AS scores WHERE scores.score >= {{ threshold }}
    examples:
      - rows: *rows
        ask:
          - {threshold: "3", answer: [5]}
          - {threshold: "5", answer: [3]}
          - {threshold: "10", window: abs-year-in 2104, answer: [1]}

  - <<: *cohort
    id: clinical.high_charlson_mortality
    slots: *threshold_slots
    question:
      - What was the in-hospital mortality for admissions {{ window }} with an age-adjusted Charlson index of {{ threshold }}?
      - What percentage of admissions {{ window }} with an age-adjusted Charlson score of {{ threshold }} ended in death?
      - Calculate hospital mortality among admissions {{ window }} with {{ threshold }} Charlson points, age included.
      - Inpatient mortality rate for admissions {{ window }} with an age-adjusted CCI of {{ threshold }}?
      - Of the admissions {{ window }} that scored {{ threshold }} on the age-adjusted Charlson index, what percent ended in death?
      - Give me the in-hospital death rate for admissions {{ window }} with a Charlson score of {{ threshold }}, counting age.
    hint: ["{{ charlson_hint() }}", "{{ mortality_hint() }}"]
    answer: number
    sql: |
      WITH scores AS ({{ charlson_scores(in_window()) }})
      {{ mortality("SELECT scores.visit FROM scores WHERE scores.score >= " ~ threshold) }}
    examples:
      - rows: *rows
        ask: [{threshold: "3", answer: [40]}, {threshold: "10", window: abs-year-in 2105, answer: [50]}]

  - <<: *admission
    id: clinical.elixhauser_count
    question:
      - How many Elixhauser comorbidities were coded for admission {{ visit }}?
      - What's the Elixhauser comorbidity count for admission {{ visit }}?
      - Count the Elixhauser conditions among the diagnoses of admission {{ visit }}.
      - "Admission {{ visit }}: number of Elixhauser comorbidities?"
      - In admission {{ visit }}, how many of the Elixhauser conditions did the patient have?
      - Give me the unweighted Elixhauser score for admission {{ visit }}.
    hint:
      - Count each Elixhauser condition among that admission's own diagnoses once. One diagnosis can give several.
      - The two forms of hypertension count as one, and so do those of diabetes, and solid tumor with metastatic cancer.
    answer: number
    sql: '{{ group_count("Elixhauser", elixhauser_groups) }}'
    examples:
      - rows: *rows
        ask:
          - {visit: 10, answer: [2]}  # heart failure and renal failure
          - {visit: 11, answer: [3]}  # liver disease, diabetes and cancer
          - {visit: 20, answer: [1]}
          - {visit: 30, answer: [4]}
          - {visit: 50, answer: dropped}
