# Questions about all studies of one patient, and about all patients.
macros: |
  {% import "image/studies.j2" as shared with context %}{% set x = shared %}

  {% macro positive() -%}
    FROM kind.study AS e WHERE e.patient = {{ patient }} AND {{ window }} AND {{ x.ask("e.study") }}
  {%- endmacro %}

  {% macro nth(column) -%}
    SELECT DISTINCT {{ column }}
    FROM (SELECT e.time, {{ order.rank("e.time") }} AS rnk {{ positive() }}) AS studies
    WHERE studies.rnk = {{ order.n }}
  {%- endmacro %}

shared:
  - &target_hint "{{ x.target_hint() }}"
  - &region_hint "{{ x.region_hint() }}"
  - &family
    modality: image
    for_each: {what: [finding, category, abnormality], where: [anywhere, region]}
    quota: {group: "{{ 'uncommon' if what == 'category' or what != 'finding' and where == 'region' }}", max_fraction: 0.05}
    witness: {e: {kind: study, sql: "{{ x.showing(x.excluded_across_studies + ['technicalassessment']) }}"}}
    hint: [*target_hint, *region_hint]
    require: {known_labels: "{{ x.known() }}"}
    slots: &slots
      patient: e.patient
      finding: e.finding
      category: e.category
      region: e.region
      order: {operation: order, only: [first, last]}
      window: {window: e, without: "{{ x.UNSUITED_TO_ORDER }}"}
  - &cohort
    <<: *family
    witness: {e: {kind: study, sql: "{{ x.showing(x.excluded_across_studies) }}"}}
    require: {known_labels: "{{ x.known(cohort=true) }}"}
    slots: {finding: e.finding, category: e.category, region: e.region, window: {window: e, without: rel-*-until}}
  - &rows
    study: "{{ x.STUDIES }}"
    film: "{{ x.STUDIES }}"
    finding: "{{ x.FINDINGS }}"
    pair: "{{ x.PAIRS }}"
    admission: "{{ x.ADMISSIONS }}"
  - &uncertain
    study: "{{ x.STUDIES }}"
    film: "{{ x.STUDIES }}"
    finding: "{{ x.SURE_FINDINGS }}"
    verdict: "{{ x.VERDICTS }}"
  # Present in the left lung in studies 11 and 12, and in no later study.
  - &left {finding: atelectasis, category: anatomicalfinding, region: left lung}
  # Present in the right lung in studies 12 and 21, and in the left lung in study 11.
  - &right {finding: pneumonia, category: disease, region: right lung}

families:
  - <<: *family
    id: "image.patient.ever.{{ what }}.{{ where }}"
    slots: {<<: *slots, window: {window: e}}
    near_miss: [image]
    balance_by: "{{ x.named or x.regions }}"
    question:
      - Did patient {{ patient }} have a chest X-ray showing {{ x.phrase() }} {{ window }}?
      - Check whether patient {{ patient }} had {{ x.any_phrase() }} on CXR {{ window }}.
      - Did patient {{ patient }} have {{ x.any_phrase() }} on a chest X-ray {{ window }}?
      - Any {{ x.noun_phrase() }} on patient {{ patient }}'s chest films {{ window }}?
      - Did radiology see {{ x.any_phrase() }} on a chest radiograph for patient {{ patient }} {{ window }}?
      - Did any of patient {{ patient }}'s chest X-rays show {{ x.phrase() }} {{ window }}?
    answer: boolean
    sql: SELECT COUNT(*) > 0 {{ positive() }}
    examples:
      - rows: *rows
        ask:
          - {<<: *left, patient: 1, answer: [1]}
          - {<<: *left, patient: 1, window: abs-day-in 2105-02-01, answer: [1]}
          - {<<: *left, patient: 1, window: rel-hosp-cur, answer: [0]}
          - {<<: *right, patient: 1, window: abs-month-until 2105-01, when: where == "region", answer: [0]}
          - {<<: *right, patient: 1, window: abs-month-until 2105-01, when: where == "anywhere", answer: [1]}
      - when: what == "finding" and where == "anywhere"
        rows: *uncertain
        ask:
          - {patient: 2, finding: mass, answer: [0]}
          - {patient: 1, finding: mass, answer: dropped}

  - <<: *family
    id: "image.patient.count.{{ what }}.{{ where }}"
    question:
      - How many of patient {{ patient }}'s chest X-rays showed {{ x.phrase() }} {{ window }}?
      - Count patient {{ patient }}'s CXRs with {{ x.phrase() }} {{ window }}.
      - How many chest X-rays showed {{ x.phrase() }} for patient {{ patient }} {{ window }}?
      - On how many chest films did patient {{ patient }} have {{ x.phrase() }} {{ window }}?
      - Number of chest radiographs showing {{ x.phrase() }} for patient {{ patient }} {{ window }}?
      - How many times did patient {{ patient }} have {{ x.phrase() }} on a chest X-ray {{ window }}?
    hint: [*target_hint, *region_hint, Count studies.]
    answer: count
    sql: SELECT COUNT(*) {{ positive() }}
    examples:
      - rows: *rows
        ask:
          - {<<: *left, patient: 1, answer: [2]} # counts studies, not regions or findings
          - {<<: *left, patient: 1, window: abs-month-since 2105-02, answer: [1]}
          - {<<: *right, patient: 1, when: where == "region", answer: [1]}
          - {<<: *left, patient: 1, window: rel-month-this, answer: [0]}

  - <<: *family
    id: "image.patient.when.{{ what }}.{{ where }}"
    question:
      - When was patient {{ patient }}'s {{ order }} chest X-ray showing {{ x.phrase() }} {{ window }}?
      - Give me the date and time of patient {{ patient }}'s {{ order }} CXR with {{ x.phrase() }} {{ window }}.
      - When did patient {{ patient }} {{ order.adverb }} have {{ x.phrase() }} on a chest X-ray {{ window }}?
      - "Pt {{ patient }}: time of {{ order }} chest film showing {{ x.phrase() }} {{ window }}?"
      - When did radiology {{ order.adverb }} see {{ x.phrase() }} on a chest radiograph for patient {{ patient }} {{ window }}?
      - When did a chest X-ray {{ order.adverb }} show {{ x.phrase() }} for patient {{ patient }} {{ window }}?
    hint: [*target_hint, *region_hint, Give the date and time of the study.]
    answer: time
    sql: "{{ nth('studies.time') }}"
    examples:
      - rows: *rows
        ask:
          - {<<: *left, patient: 1, order: last, answer: ["2105-02-01 00:00:00"]} # the last positive study, not the last study
          - {<<: *left, patient: 1, order: first, answer: ["2105-01-31 23:59:00"]}
          - {<<: *right, patient: 1, order: first, when: where == "region", answer: ["2105-02-01 00:00:00"]}
          - {<<: *left, patient: 1, order: first, window: abs-month-in 2105-12, answer: dropped}

  - <<: *family
    id: "image.patient.time_since.{{ what }}.{{ where }}"
    witness: {e: {kind: study, sql: "{{ x.showing(x.excluded_over_time) }}"}}
    slots:
      <<: *slots
      window: {window: e, filters: [none, rel-hosp-cur]}
      unit: {operation: unit_count, only: [days]}
    question:
      - How many {{ unit }} has it been since patient {{ patient }}'s {{ order }} chest X-ray showing {{ x.phrase() }} {{ window }}?
      - "{{ unit }} since patient {{ patient }}'s {{ order }} CXR with {{ x.phrase() }} {{ window }}?"
      - How many {{ unit }} ago did patient {{ patient }} {{ order.adverb }} have {{ x.phrase() }} on a chest X-ray {{ window }}?
      - How long ago, in {{ unit }}, was patient {{ patient }}'s {{ order }} chest film with {{ x.phrase() }} {{ window }}?
      - Tell me how many {{ unit }} have passed since patient {{ patient }}'s chest radiographs {{ order.adverb }} showed {{ x.phrase() }} {{ window }}.
      - How many {{ unit }} ago was patient {{ patient }}'s {{ order }} CXR showing {{ x.phrase() }} {{ window }}?
    answer: number
    sql: "{{ nth(unit('studies.time', now)) }}"
    examples:
      - now: "2105-02-15 20:00:00"
        rows:
          <<: *rows
          admission: |
            patient | visit | time             | end_time
            1       | 10    | 2105-01-30 08:00 | 2105-02-05 08:00
            2       | 20    | 2105-02-09 08:00 |
        ask:
          - {<<: *right, patient: 2, order: last, unit: days, window: rel-hosp-cur, answer: [5.5]}
          - {<<: *right, patient: 2, order: first, unit: days, answer: [5.5]}

  - <<: *cohort
    id: "image.cohort.count.{{ what }}.{{ where }}"
    question:
      - How many patients had a chest X-ray showing {{ x.phrase() }} {{ window }}?
      - Count the patients with {{ x.phrase() }} on CXR {{ window }}.
      - How many patients had {{ x.phrase() }} on a chest X-ray {{ window }}?
      - Number of patients whose chest films showed {{ x.phrase() }} {{ window }}?
      - In how many patients did radiology see {{ x.phrase() }} on a chest radiograph {{ window }}?
      - How many of our patients had a CXR that showed {{ x.phrase() }} {{ window }}?
    answer: count
    sql: SELECT COUNT(DISTINCT e.patient) FROM kind.study AS e WHERE {{ window }} AND {{ x.ask("e.study") }}
    examples:
      - rows: *rows
        ask:
          - {<<: *right, window: abs-year-in 2105, answer: [2]} # counts patients, not studies
          - {<<: *left, window: abs-month-in 2105-01, answer: [1]}
          - {<<: *left, window: abs-month-in 2105-12, answer: [0]}
      - when: what == "finding" and where == "anywhere"
        rows: *uncertain
        ask:
          - {finding: pneumonia, answer: [2]}
          - {finding: mass, answer: dropped}

  - <<: *cohort
    id: "image.cohort.list.{{ what }}.{{ where }}"
    question:
      - Which patients had a chest X-ray showing {{ x.phrase() }} {{ window }}?
      - Give me the IDs of patients with {{ x.phrase() }} on CXR {{ window }}.
      - List the patients who had {{ x.phrase() }} on a chest X-ray {{ window }}.
      - Who had {{ x.phrase() }} on a chest film {{ window }}?
      - Find everyone whose chest radiographs showed {{ x.phrase() }} {{ window }}.
      - Which of our patients had a CXR that showed {{ x.phrase() }} {{ window }}?
    hint: [*target_hint, *region_hint, List the patients' ids.]
    answer: list
    sql: SELECT DISTINCT e.patient FROM kind.study AS e WHERE {{ window }} AND {{ x.ask("e.study") }}
    examples:
      - rows: *rows
        ask:
          - {<<: *right, window: abs-year-in 2105, answer: [1, 2]}
          - {<<: *left, window: abs-year-until 2104, when: what != "finding", answer: [3]}
          - {<<: *left, window: abs-month-in 2105-12, answer: dropped}
