# Questions for the `vqa` modality only. With a database, the tables already give the view and sex.
macros: '{% import "image/studies.j2" as shared with context %}{% set x = shared %}'

shared:
  # Every image has a view and a sex, so with few findings these questions would fill the data set.
  - &limited {group: sex and view, max_fraction: 0.1}
  - &rows
    study: "{{ x.STUDIES }}"
    film: "{{ x.STUDIES }}"
    finding: "{{ x.FINDINGS }}"
    pair: "{{ x.PAIRS }}"

families:
  - id: vqa.view.verify
    modality: vqa
    quota: *limited
    witness: {e: {kind: study, sql: "{{ xrays.films('UPPER(f.view) AS view') }}"}}
    slots: {study: e.study, view: e.view}
    near_miss: [patient]
    balance_by: view
    question:
      - Was this chest X-ray taken in the {{ view }} view?
      - &view_again Is the projection of this radiograph {{ view }}?
      - Is this chest X-ray {{ view }}?
      - Check whether this film is {{ view }}.
      - Was {{ view }} technique used for this X-ray?
      - Was this CXR shot {{ view }}?
    answer: boolean
    sql: SELECT {{ vqa_is(study, "view", view) }}
    fields: {semantic_type: {text: verify}, content_type: {text: plane}, rad_type: {text: PLANE}, rewording: {text: *view_again}}
    examples:
      - rows: *rows
        ask:
          - {study: 11, view: AP, answer: [1]}
          - {study: 11, view: PA, answer: [0]}

  - id: vqa.view.choose
    modality: vqa
    quota: *limited
    witness: {e: {kind: study, sql: "{{ xrays.films() }}"}}
    slots: {study: e.study}
    question:
      - Was this chest X-ray taken in the AP or the PA view?
      - &ap_or_pa Is the projection of this radiograph PA or AP?
      - Is this an AP or a PA film?
      - Tell me if this image is PA or AP.
      - Which technique was used for this X-ray, AP or PA?
      - Was this CXR shot PA or AP?
    answer: text
    sql: SELECT {{ vqa(study, "which_view") }}
    fields: {semantic_type: {text: choose}, content_type: {text: plane}, rad_type: {text: PLANE}, rewording: {text: *ap_or_pa}}
    examples: &views
      - rows: *rows
        ask:
          - {study: 11, answer: [ap]}
          - {study: 12, answer: [pa]}

  - id: vqa.view.ask
    modality: vqa
    quota: *limited
    witness: {e: {kind: study, sql: "{{ xrays.films() }}"}}
    slots: {study: e.study}
    question:
      - In which view was this chest X-ray taken?
      - &what_view What is the projection of this radiograph?
      - What view is this chest X-ray?
      - Identify the view of this film.
      - Tell me the view position for this X-ray.
      - Which projection was used for this CXR?
    hint: Answer AP or PA.
    answer: text
    sql: SELECT {{ vqa(study, "view") }}
    fields: {semantic_type: {text: query}, content_type: {text: plane}, rad_type: {text: PLANE}, rewording: {text: *what_view}}
    examples: *views

  - id: vqa.sex.verify
    modality: vqa
    quota: *limited
    witness:
      e: {kind: study, sql: "{{ xrays.films(\"CASE f.sex WHEN 'f' THEN 'female' WHEN 'm' THEN 'male' END AS sex\") }}"}
    slots: {study: e.study, sex: e.sex}
    near_miss: [patient]
    balance_by: sex
    question:
      - Is the patient in this chest X-ray {{ sex }}?
      - &sex_again Is this a radiograph of a patient who is {{ sex }}?
      - Does the patient look {{ sex }} on this chest X-ray?
      - Judging by this film, is the patient {{ sex }}?
      - Check whether the patient in this image is {{ sex }}.
      - Based on this CXR, is the patient {{ sex }}?
    answer: boolean
    sql: SELECT {{ vqa_is(study, "sex", sex) }}
    fields: {semantic_type: {text: verify}, content_type: {text: gender}, rad_type: {text: OTHER}, rewording: {text: *sex_again}}
    examples:
      - rows: *rows
        ask:
          - {study: 11, sex: female, answer: [1]}
          - {study: 21, sex: female, answer: [0]}
          - {study: 21, sex: male, answer: [1]}

  - id: vqa.sex.choose
    modality: vqa
    quota: *limited
    witness: {e: {kind: study, sql: "{{ xrays.films() }}"}}
    slots: {study: e.study}
    question:
      - Is the patient in this chest X-ray female or male?
      - &female_or_male Was this radiograph taken of a male or a female patient?
      - Is this chest X-ray from a female or a male patient?
      - Judging by this film, is the patient male or female?
      - Tell me if this image shows a woman or a man.
      - Does the patient look male or female on this CXR?
    hint: &sex_hint Answer f or m.
    answer: text
    sql: SELECT {{ vqa(study, "which_sex") }}
    fields: {semantic_type: {text: choose}, content_type: {text: gender}, rad_type: {text: OTHER}, rewording: {text: *female_or_male}}
    examples: &sexes
      - rows: *rows
        ask:
          - {study: 11, answer: [f]}
          - {study: 21, answer: [m]}

  - id: vqa.sex.ask
    modality: vqa
    quota: *limited
    witness: {e: {kind: study, sql: "{{ xrays.films() }}"}}
    slots: {study: e.study}
    question:
      - What is the sex of the patient in this chest X-ray?
      - &what_sex What sex is the patient in this radiograph?
      - What's the patient's sex, based on this chest X-ray?
      - Judging by this film, what is the patient's sex?
      - Identify the patient's sex from this image.
      - Based on this CXR, what sex is the patient?
    hint: *sex_hint
    answer: text
    sql: SELECT {{ vqa(study, "sex") }}
    fields: {semantic_type: {text: query}, content_type: {text: gender}, rad_type: {text: OTHER}, rewording: {text: *what_sex}}
    examples: *sexes

  # Corresponds to VQA-RAD's counting questions. It counts types of finding, because the labels do
  # not count instances.
  - id: vqa.count_findings
    for_each: {what: [category]}
    modality: vqa
    witness: {e: {kind: study, sql: "{{ xrays.showing(['category']) }} WHERE f.category IN ('device', 'tubesandlines')"}}
    slots: {study: e.study, category: e.category}
    require: {known_labels: "{{ vqa_known(category=category, study=study) }}"}
    near_miss: [patient]
    question:
      - How many types of {{ category.noun }} does this chest X-ray show?
      - &count_again How many kinds of {{ category.noun }} are on this radiograph?
      - How many different {{ category.noun }} do you see on this X-ray?
      - Count the types of {{ category.noun }} on this film.
      - Number of different {{ category.noun }} on this CXR?
      - How many kinds of {{ category.noun }} does the patient have on this image?
    hint: ["{{ x.target_hint() }}", Count each type once.]
    answer: count
    sql: SELECT COUNT(*) FROM (SELECT {{ x.ask(study, "findings") }} AS finding) AS findings
    fields: {semantic_type: {text: query}, content_type: {text: attribute}, rad_type: {text: COUNT}, rewording: {text: *count_again}}
    examples:
      - rows: *rows
        ask:
          - {study: 11, category: tubesandlines, answer: [1]}
          - {study: 12, category: tubesandlines, answer: [0]}
          - {study: 12, category: anatomicalfinding, answer: [2]} # atelectasis occurs twice, but is one type
