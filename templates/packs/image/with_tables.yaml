# X-ray findings combined with a diagnosis, procedure or drug, and findings by age and sex.
macros: |
  {% import "image/studies.j2" as shared with context %}{% set x = shared %}

  {#- The event as a noun phrase, as the patient's, as a verb phrase, and as the start of a question. -#}
  {% macro event() -%}
    {{ kind.a_noun if which == "any" else item if kind == "procedure" else kind.named(item) }}
  {%- endmacro %}

  {% macro patient_event() -%}
    {% if which == "any" %}any of patient {{ patient }}'s {{ kind.nouns }}
    {%- else %}patient {{ patient }}'s {{ kind.named_noun(item) }}{% endif %}
  {%- endmacro %}

  {% macro undergo() -%}
    {% if which == "any" %}{{ "undergo" if kind == "procedure" else "get" }} {{ kind.a_noun }}
    {%- else %}{{ {"diagnosis": "get diagnosed with", "procedure": "undergo", "drug": "get"}[kind | string] }} {{ item }}{% endif %}
  {%- endmacro %}

  {% macro did() -%}
    {% if which == "named" %}{{ kind.did("patient " ~ patient, item) }}
    {%- else %}did patient {{ patient }} have any {{ kind.nouns }}{% endif %}
  {%- endmacro %}

  {% macro is_event() -%}
    e.patient = {{ patient }}{% if which == "named" %} AND e.item = {{ item }}{% endif %}
  {%- endmacro %}

  {% macro sequence() -%}
    SELECT COUNT(*) > 0
    FROM kind.study AS s JOIN kind.{{ kind }} AS e ON e.patient = s.patient
    WHERE s.patient = {{ patient }} AND {{ is_event() }} AND {{ window }} AND {{ within }}
      AND {{ x.ask("s.study") }}
  {%- endmacro %}

  {#- Witness rows. A tube or a device is related to a procedure or a diagnosis, but not to a drug. -#}
  {% macro event_studies() %}{{ x.showing(x.excluded_over_time + (x.DEVICES if kind == "drug" else [])) }}{% endmacro %}

  {#- Witness rows. Few studies are normal, so "any abnormality" takes only the patients who have one
      during a stay: nobody else gives a no that the image decides. -#}
  {% macro sequence_studies() -%}
    {% if x.roles %}{{ event_studies() }}
    {%- else %}SELECT * FROM ({{ x.showing() }}) AS studies
      QUALIFY BOOL_OR(NOT is_abnormal AND visit IS NOT NULL) OVER (PARTITION BY patient){% endif %}
  {%- endmacro %}

  {% macro people() %}{{ sex.noun if group == "age_and_sex" else "patients" }} {{ ages }}{% endmacro %}
  {% macro inpatients() %}{{ sex ~ " " if group == "age_and_sex" }}inpatients {{ ages }}{% endmacro %}

  {% macro in_group() -%}
    FROM kind.study AS s JOIN kind.admission AS v ON v.visit = s.visit
    {% if group == "age_and_sex" %}JOIN kind.patient AS p ON p.patient = s.patient{% endif %}
    WHERE {{ ages("v.age") }} {% if group == "age_and_sex" %}AND p.sex = {{ sex }}{% endif %}
      AND {{ window }} AND {{ x.ask("s.study") }}
  {%- endmacro %}

shared:
  - &target_hint "{{ x.target_hint() }}"
  - &region_hint "{{ x.region_hint() }}"
  - &drug_hint "{{ 'A drug counts when it is prescribed.' if kind == 'drug' }}"
  - &age_hint Only X-rays of a hospital stay count, with the patient's age at that admission. A period applies to the X-ray.
  - &sequence_window {window: s, filters: [none, abs-year-in, abs-month-in, rel-year-this, rel-year-last]}
  - &slots {patient: s.patient, finding: s.finding, category: s.category, region: s.region, item: e.item}
  - &positive {kind: study, sql: "{{ event_studies() }}"}
  - &with_event
    modality: image+table
    for_each:
      kind: [diagnosis, procedure, drug]
      which: [named, any]
      what: [finding, category, abnormality]
      where: [anywhere, region]
    quota: {group: "{{ 'uncommon' if what != 'finding' or where == 'region' or which == 'any' and kind != 'procedure' }}", max_fraction: 0.1}
    witness: {s: {kind: study, sql: "{{ sequence_studies() }}"}, e: "{{ kind }}"}
    require: {known_labels: "{{ x.known() }}"}
    near_miss: [image]
    balance_by: "{{ x.named or x.regions }}"
    answer: boolean
  - &by_group
    modality: image+table
    for_each: {group: [age, age_and_sex], what: [finding, category, abnormality], where: [anywhere, region]}
    quota: {group: "{{ 'uncommon' if what != 'finding' and where == 'region' }}", max_fraction: 0.1}
    witness: {s: {kind: study, sql: "{{ xrays.excluding(x.excluded_across_studies + ['technicalassessment']).showing(x.roles, not x.role) }}"}}
    require: {known_labels: "{{ x.known(cohort=true) }}"}
    slots:
      finding: s.finding
      category: s.category
      region: s.region
      ages: age_group
      sex:
        choices:
          female: {words: {default: female, noun: women}, sql: "'f'"}
          male: {words: {default: male, noun: men}, sql: "'m'"}
      window: {window: s, without: [rel-*-until, abs-day-*, mix-day-*, rel-day-this, rel-day-last]}
  - &rows
    study: "{{ x.STUDIES }}"
    film: "{{ x.STUDIES }}"
    finding: "{{ x.FINDINGS }}"
    pair: "{{ x.PAIRS }}"
    admission: "{{ x.ADMISSIONS }}"
    patient: |
      patient | sex
      1       | f
      2       | m
      3       | m
  # Present in the right lung in studies 12 (2105-02-01 00:00) and 21 (2105-02-10 08:00), and in the
  # left lung in study 11.
  - &right {finding: pneumonia, category: disease, region: right lung}

families:
  - <<: *with_event
    id: "image_table.same_period.{{ which }}_{{ kind }}.{{ what }}.{{ where }}"
    quota: {group: "{{ 'uncommon' if what != 'finding' or where == 'region' or which == 'any' }}", max_fraction: 0.1}
    # A category in a region is related to a procedure, such as a line or an operation, more than to other events.
    unless: which == "any" and where == "region" and (what == "abnormality" or what == "category" and kind != "procedure")
    witness: {s: *positive, e: {kind: "{{ kind }}", same: [patient, visit]}}
    slots:
      <<: *slots
      window: {window: s, without: "*-day-* *-until {{ 'none' if which == 'any' }}"}
    question:
      - Did patient {{ patient }} have both {{ event() }} and a chest X-ray showing {{ x.phrase() }} {{ window }}?
      - Check whether patient {{ patient }} had {{ event() }} as well as {{ x.phrase() }} on CXR {{ window }}.
      - Did patient {{ patient }} have {{ x.phrase() }} on chest X-ray along with {{ event() }} {{ window }}?
      - Does patient {{ patient }}'s chart show {{ event() }} plus a chest film with {{ x.phrase() }} {{ window }}?
      - Did patient {{ patient }} {{ undergo() }} and also have a chest radiograph with {{ x.phrase() }} {{ window }}?
      - Did patient {{ patient }} have both a CXR showing {{ x.phrase() }} and {{ event() }} {{ window }}?
    hint: [*target_hint, *region_hint, *drug_hint, "The two may be in either order, and a period applies to both."]
    sql: |
      SELECT COUNT(*) > 0 FROM kind.study AS s
      WHERE s.patient = {{ patient }} AND {{ window }}
        AND EXISTS (SELECT 1 FROM kind.{{ kind }} AS e WHERE {{ is_event() }} AND {{ window("e") }})
        AND {{ x.ask("s.study") }}
    examples:
      - rows:
          <<: *rows
          "{{ kind }}": |
            patient | visit | time             | item
            1       | 10    | 2105-01-30 08:00 | a
            1       | 19    | 2105-12-29 08:00 | b
            2       | 20    | 2105-02-09 08:00 | b
        ask:
          - {<<: *right, patient: 1, item: a, window: rel-hosp-first, answer: [1]}
          - {<<: *right, patient: 1, item: a, window: abs-month-in 2105-02, answer: [0]} # only the X-ray is in the window
          - {<<: *right, patient: 1, item: b, window: rel-hosp-cur, answer: [0]} # only the event is in the window
          - {<<: *right, patient: 2, item: a, window: rel-year-this, when: which == "named", answer: [0]}
          - {<<: *right, patient: 1, item: a, window: abs-month-in 2105-01, when: where == "region", answer: [0]}

  - <<: *with_event
    id: "image_table.finding_after.{{ which }}_{{ kind }}.{{ what }}.{{ where }}"
    quota: {group: "{{ 'uncommon' if what != 'finding' or where == 'region' or kind == 'drug' }}", max_fraction: 0.1}
    unless: which == "any" and (where == "region" or kind == "diagnosis")
    slots:
      <<: *slots
      within: {within: [e, s], without: "same month {{ '*_months' if kind == 'drug' }}"}
      window: *sequence_window
    # The window applies to the X-ray, so no wording puts it after the other event.
    question:
      - Did patient {{ patient }} have a chest X-ray {{ window }} showing {{ x.phrase() }} {{ within }} {{ event() }}?
      - Check whether a CXR {{ window }} showed {{ x.phrase() }} {{ within }} {{ patient_event() }}.
      - "{{ window }}, did patient {{ patient }} have {{ x.any_phrase() }} on a chest X-ray {{ within }} {{ event() }}?"
      - Any {{ x.noun_phrase() }} on patient {{ patient }}'s chest films {{ window }} {{ within }} {{ event() }}?
      - Did any of patient {{ patient }}'s chest radiographs {{ window }} show {{ x.phrase() }} {{ within }} {{ event() }}?
      - Did a chest X-ray {{ window }} show {{ x.any_phrase() }} {{ within }} {{ patient_event() }}?
    hint: &sequence_hint [*target_hint, *region_hint, *drug_hint, A period applies only to the X-ray.]
    sql: "{{ sequence() }}"
    examples:
      - when: kind != "diagnosis"
        rows:
          <<: *rows
          "{{ kind }}": |
            patient | visit | time             | item
            1       | 10    | 2105-01-30 00:00 | a
            1       | 10    | 2105-02-02 00:00 | b
            2       | 20    | 2105-02-07 00:00 | a
        ask:
          - {<<: *right, patient: 1, item: a, within: 2_days, answer: [1]} # exactly at the end of the two days
          - {<<: *right, patient: 1, item: a, within: 2_days, window: abs-month-in 2105-02, answer: [1]} # the event may be outside the window
          - {<<: *right, patient: 1, item: a, within: 2_days, window: abs-month-in 2105-01, when: where == "region", answer: [0]}
          - {<<: *right, patient: 1, item: b, within: 7_days, when: which == "named", answer: [0]} # the events are in the wrong order
          - {<<: *right, patient: 2, item: a, within: 2_days, answer: [0]}
          - {<<: *right, patient: 2, item: a, within: hosp, answer: [1]}
      - when: kind == "diagnosis"
        rows:
          <<: *rows
          diagnosis: |
            patient | visit | time             | item
            1       | 10    | 2105-01-30 08:00 | a
            2       | 15    | 2105-01-20 08:00 | a
        ask:
          - {<<: *right, patient: 1, item: a, within: hosp, answer: [1]}
          - {<<: *right, patient: 1, item: a, within: 30_days, answer: [0]} # a diagnosis has no time within its stay
          - {<<: *right, patient: 2, item: a, within: 30_days, answer: [1]}
          - {<<: *right, patient: 2, item: a, within: hosp, answer: [0]}

  - <<: *with_event
    id: "image_table.event_after.{{ which }}_{{ kind }}.{{ what }}.{{ where }}"
    unless: which == "any" and (where == "region" or kind == "diagnosis")
    slots:
      <<: *slots
      # Exclude the filters that imply no order at this precision. The previous family covers them.
      within: {within: [s, e], without: "same month {{ '*_months' if kind == 'drug' }} {{ {'visit': 'hosp', 'day': 'day'}.get(precision(kind), '') }}"}
      window: *sequence_window
    question:
      - "{{ did() }} {{ within }} a chest X-ray showing {{ x.phrase() }} {{ window }}?"
      - Check whether patient {{ patient }} had {{ event() }} {{ within }} a CXR with {{ x.phrase() }} {{ window }}.
      - Did patient {{ patient }} {{ undergo() }} {{ within }} a chest X-ray that showed {{ x.phrase() }} {{ window }}?
      - Does patient {{ patient }}'s chart show {{ event() }} {{ within }} a chest film with {{ x.phrase() }} {{ window }}?
      - "Pt {{ patient }}: {{ event() }} {{ within }} a chest radiograph showing {{ x.phrase() }} {{ window }}?"
      - "{{ did() }} {{ within }} a CXR with {{ x.phrase() }} {{ window }}?"
    hint: *sequence_hint
    sql: "{{ sequence() }}"
    examples:
      - when: kind != "diagnosis"
        rows:
          <<: *rows
          "{{ kind }}": |
            patient | visit | time             | item
            1       | 10    | 2105-01-30 00:00 | a
            1       | 10    | 2105-02-03 00:00 | b
            2       | 20    | 2105-02-15 00:00 | b
        ask:
          - {<<: *right, patient: 1, item: b, within: 2_days, answer: [1]}
          - {<<: *right, patient: 1, item: a, within: 7_days, when: which == "named", answer: [0]} # the events are in the wrong order
          - {<<: *right, patient: 1, item: b, within: 7_days, window: abs-month-in 2105-01, when: where == "region", answer: [0]}
          - {<<: *right, patient: 2, item: b, within: 2_days, answer: [0]} # the study on the 14th is negative
          - {<<: *right, patient: 2, item: b, within: 7_days, answer: [1]}
      - when: kind == "diagnosis"
        rows:
          <<: *rows
          diagnosis: |
            patient | visit | time             | item
            1       | 19    | 2105-12-29 08:00 | a
            2       | 20    | 2105-02-09 08:00 | a
        ask:
          - {<<: *right, patient: 1, item: a, within: 12_months, answer: [1]}
          - {<<: *right, patient: 1, item: a, within: 6_months, answer: [0]}
          - {<<: *right, patient: 2, item: a, within: 30_days, answer: [0]} # both are in the same stay

  # The age is the age at the admission during which the X-ray was taken.
  - <<: *by_group
    id: "image_table.cohort.count_by_{{ group }}.{{ what }}.{{ where }}"
    question:
      - How many {{ people() }} had an inpatient chest X-ray showing {{ x.phrase() }} {{ window }}?
      - Count the {{ inpatients() }} with {{ x.phrase() }} on CXR {{ window }}.
      - How many {{ inpatients() }} had {{ x.phrase() }} on a chest X-ray {{ window }}?
      - Number of hospitalized {{ people() }} whose chest films showed {{ x.phrase() }} {{ window }}?
      - Among {{ inpatients() }}, how many had a chest radiograph with {{ x.phrase() }} {{ window }}?
      - How many hospitalized {{ people() }} had a CXR showing {{ x.phrase() }} {{ window }}?
    hint: [*target_hint, *region_hint, *age_hint]
    answer: count
    sql: SELECT COUNT(DISTINCT s.patient) {{ in_group() }}
    examples:
      - rows: *rows
        ask:
          - {<<: *right, ages: 40s, when: group == "age", answer: [2]}
          - {<<: *right, ages: 40s, sex: male, when: group == "age_and_sex", answer: [1]}
          - {<<: *right, ages: 50s, sex: female, answer: [0]} # the patient is 50 now, but was 49 then
          - {<<: *right, ages: 40s, sex: female, window: abs-year-in 2104, answer: [0]}

  - <<: *by_group
    id: "image_table.cohort.list_by_{{ group }}.{{ what }}.{{ where }}"
    question:
      - Which {{ people() }} had an inpatient chest X-ray showing {{ x.phrase() }} {{ window }}?
      - Give me the IDs of {{ inpatients() }} with {{ x.phrase() }} on CXR {{ window }}.
      - List the {{ inpatients() }} who had {{ x.phrase() }} on a chest X-ray {{ window }}.
      - Find all hospitalized {{ people() }} whose chest films showed {{ x.phrase() }} {{ window }}.
      - Among {{ inpatients() }}, who had a chest radiograph with {{ x.phrase() }} {{ window }}?
      - Which hospitalized {{ people() }} had a CXR showing {{ x.phrase() }} {{ window }}?
    hint: [*target_hint, *region_hint, *age_hint, List the patients' ids.]
    answer: list
    sql: SELECT DISTINCT s.patient {{ in_group() }}
    examples:
      - rows: *rows
        ask:
          - {<<: *right, ages: 40s, when: group == "age", answer: [1, 2]}
          - {<<: *right, ages: 40s, sex: female, when: group == "age_and_sex", answer: [1]}
          - {<<: *right, ages: 50s, sex: female, answer: dropped}
