# Questions about one X-ray. Each has three versions: with the image given (vqa), by study id, and
# by the study's position among a patient's studies.
macros: |
  {% import "image/studies.j2" as shared with context %}{% set x = shared %}

  {% macro is_there() -%}
    {{ "Is there evidence of" if x.role == "finding" else "Are there" }} {{ x.any_phrase() }}
  {%- endmacro %}

  {#- The answer is one of the options, so they contain their labels. -#}
  {% macro finding_options() %}{{ finding.verbatim }} or {{ finding_2.verbatim }}{% endmacro %}
  {% macro region_options() %}the {{ region.verbatim }} or the {{ region_2.verbatim }}{% endmacro %}

shared:
  - &target_hint "{{ x.target_hint() }}"
  - &region_hint "{{ x.region_hint() }}"
  - &study_hint "{{ x.study_hint() }}"
  - &family
    modality: "{{ 'vqa' if image == 'vqa' else 'image' }}"
    slots:
      patient: e.patient
      study: e.study
      finding: e.finding
      finding_2: e.finding_2
      category: e.category
      category_2: e.category_2
      region: e.region
      region_2: e.region_2
      order: {operation: order, only: [first, second, last]}
      window: {window: e, without: "{{ x.UNSUITED_TO_ORDER }}"}
    require:
      studies_in_order: &in_order "{{ x.ordered() if image == 'image.by_patient' }}"
      known_labels: "{{ x.known(one_study=true) }}"
  - &images [vqa, image.by_id, image.by_patient]
  - &rows
    study: "{{ x.STUDIES }}"
    film: "{{ x.STUDIES }}"
    finding: "{{ x.FINDINGS }}"
    pair: "{{ x.PAIRS }}"
  - &uncertain
    study: "{{ x.STUDIES }}"
    film: "{{ x.STUDIES }}"
    finding: "{{ x.SURE_FINDINGS }}"
    verdict: "{{ x.VERDICTS }}"
  - &doubtful
    <<: *rows
    uncertain_finding: |
      patient | study | item      | category
      1       | 13    | pneumonia | disease
  - &lungs {region: right lung, region_2: left lung}
  # Each entry identifies one study, both by its id and by its position among the patient's studies.
  - &s11 {<<: *lungs, study: 11, patient: 1, order: last, window: abs-month-in 2105-01}
  - &s12 {<<: *lungs, study: 12, patient: 1, order: first, window: abs-month-since 2105-02}
  - &s13 {<<: *lungs, study: 13, patient: 1, order: last}
  - &s21 {<<: *lungs, study: 21, patient: 2, order: first}

families:
  - <<: *family
    id: "{{ image }}.shows.{{ what }}.{{ where }}"
    for_each:
      image: *images
      what: [finding, category, abnormality, both_findings, either_finding, both_categories, either_category]
      where: [anywhere, region, both_regions, either_region]
    unless: "'_' in what | string and '_' in where | string"
    quota: {group: "{{ 'uncommon' if '_' in where | string or '_categor' in what | string or '_' in what | string and where == 'region' }}", max_fraction: 0.05}
    witness: {e: {kind: study, sql: "{{ x.witnesses() }}"}}
    near_miss:
      - patient
      - {swap: study, same: [patient]}
      - {swap: "{{ 'study' if 'both' in (x.of, x.among) }}", same: "{{ x.roles | join(' ') }}"} # a study that may show only one of the two
      - {swap: "{{ x.regions }}", same: "{{ x.named }}"}
      - window
      - window
    balance_by: "{{ x.named or x.regions }}"
    question:
      - Does {{ x.film() }} show {{ x.any_phrase() }}?
      - Can you see {{ x.any_phrase() }} on {{ x.film("X-ray") }}?
      - "{{ is_there() }} on {{ x.film() }}?"
      - Check whether {{ x.film("film") }} shows {{ x.any_phrase() }}.
      - "{% if x.of == 'one' %}Any {{ x.noun_phrase() }} on {{ x.film('CXR') }}?{% else %}Can {{ x.phrase() }} be seen on {{ x.film('CXR') }}?{% endif %}"
      - Do you see {{ x.any_phrase() }} on {{ x.film("CXR") }}?
      - Tell me if {{ x.film("chest radiograph") }} demonstrates {{ x.any_phrase() }}.
    hint:
      - *target_hint
      - *region_hint
      - *study_hint
      - "{{ 'The two regions may have different findings.' if x.among == 'both' and x.role != 'finding' }}"
    answer: boolean
    sql: "{{ x.about_film(x.ask(x.id())) }}"
    fields:
      semantic_type: {text: verify}
      content_type: {text: "{{ 'anatomy' if x.in_two else 'attribute' if x.of != 'one' else 'presence' if x.role else 'abnormality' }}"}
      rad_type: {text: "{{ 'PRES' if x.role else 'ABN' }}"}
      rewording: {text: "{% if image == 'vqa' %}Does this image reveal {{ x.any_phrase() }}?{% endif %}"}
    examples:
      - when: what in ("finding", "category", "abnormality") and where in ("anywhere", "region")
        rows: *doubtful
        ask:
          - {<<: *s13, finding: pneumonia, category: disease, answer: dropped}
          - {<<: *s13, finding: mass, category: anatomicalfinding, when: what != "abnormality", answer: [0]}
          - {<<: *s21, finding: pneumonia, category: disease, answer: [1]}
      - when: what == "finding"
        rows: *rows
        ask:
          - {<<: *s12, finding: atelectasis, answer: [1]}
          - {<<: *s11, finding: mass, answer: [0]}
          - {<<: *s11, finding: pneumonia, when: 'where in ("region", "both_regions")', answer: [0]}
          - {<<: *s11, finding: pneumonia, when: 'where in ("anywhere", "either_region")', answer: [1]}
          - {<<: *lungs, patient: 3, order: last, finding: mass, when: image == "image.by_patient", answer: dropped}
      - when: what == "category"
        rows: *rows
        ask:
          - {<<: *s12, category: anatomicalfinding, answer: [1]}
          - {<<: *s21, category: anatomicalfinding, answer: [0]}
          - {<<: *s12, category: disease, when: where == "both_regions", answer: [0]}
          - {<<: *s11, category: disease, when: where == "either_region", answer: [1]}
      - when: what == "abnormality"
        rows: *rows
        ask:
          - {<<: *s12, answer: [1]}
          - {<<: *s13, region: left lung, region_2: neck, answer: [0]} # a technical issue is not an abnormality
          - {<<: *s11, region: neck, region_2: left lung, answer: [1]} # a line counts as an abnormality
          - {<<: *s11, when: 'where in ("region", "both_regions")', answer: [0]}
      - when: x.role == "finding" and x.of != "one"
        rows: *rows
        ask:
          - {<<: *s12, finding: mass, finding_2: pneumonia, answer: [1]}
          - {<<: *s21, finding: mass, finding_2: pneumonia, when: x.of == "both", answer: [0]}
          - {<<: *s21, finding: mass, finding_2: pneumonia, when: x.of == "either", answer: [1]}
          - {<<: *s12, region: left lung, finding: mass, finding_2: pneumonia, when: where == "region", answer: [0]}
      - when: x.role == "finding" and where == "anywhere"
        rows: *uncertain
        ask:
          - {<<: *s21, finding: mass, finding_2: pneumonia, when: x.of != "either", answer: [0]}
          - {<<: *s21, finding: pneumonia, finding_2: mass, when: x.of != "both", answer: [1]}
          - {<<: *s12, finding: mass, finding_2: pneumonia, answer: dropped}
      - when: x.role == "category" and x.of != "one"
        rows: *rows
        ask:
          - {<<: *s12, category: anatomicalfinding, category_2: disease, answer: [1]}
          - {<<: *s21, category: anatomicalfinding, category_2: disease, when: x.of == "both", answer: [0]}
          - {<<: *s21, category: anatomicalfinding, category_2: disease, when: x.of == "either", answer: [1]}
          - {<<: *s11, category: anatomicalfinding, category_2: disease, when: where == "region", answer: [0]}

  - <<: *family
    id: "{{ image }}.list_findings.{{ what }}.{{ where }}"
    for_each:
      image: *images
      what: [category, two_categories, abnormality]
      where: [anywhere, region, both_regions, either_region, one_region_not_other]
    unless: what == "two_categories" and where not in ("anywhere", "region")
    quota: {group: "{{ 'uncommon' if '_' in where | string or what == 'two_categories' }}", max_fraction: 0.05}
    witness: {e: {kind: study, sql: "{{ xrays.excluding(x.excluded).together('region', x.roles[:-1], not x.role) if x.in_two else x.witnesses() }}"}}
    question:
      - What {{ x.things() }} does {{ x.film() }} show{{ x.location() }}?
      - List the {{ x.things() }}{{ x.location() }} on {{ x.film("CXR") }}.
      - What {{ "are the findings" if not x.role else x.things() ~ " are seen" }}{{ x.location() }} on {{ x.film() }}?
      - Which {{ x.things() }} can you identify{{ x.location() }} on {{ x.film("film") }}?
      - Give me all the {{ x.things() }} visible{{ x.location() }} on {{ x.film("chest radiograph") }}.
      - What {{ x.things() }} do you see{{ x.location() }} on {{ x.film("X-ray") }}?
    hint:
      - *target_hint
      - *region_hint
      - *study_hint
      - List every label that applies, both general and specific.
    answer: list
    sql: "{{ x.about_film(x.ask(x.id(), 'findings')) }}"
    fields:
      semantic_type: {text: query}
      content_type: {text: "{{ 'attribute' if x.role else 'abnormality' }}"}
      rad_type: {text: "{{ 'PRES' if x.role else 'ABN' }}"}
      rewording: {text: "{% if image == 'vqa' %}What {{ x.things() }} does this image reveal{{ x.location() }}?{% endif %}"}
    examples:
      - when: what == "category"
        rows: *rows
        ask:
          - {<<: *s12, category: anatomicalfinding, when: 'where in ("anywhere", "region", "either_region")', answer: [atelectasis, mass]}
          - {<<: *s12, category: anatomicalfinding, when: where == "both_regions", answer: [atelectasis]}
          - {<<: *s12, category: anatomicalfinding, when: where == "one_region_not_other", answer: [mass]}
          - {<<: *s11, category: disease, when: where == "either_region", answer: [pneumonia]}
          - {<<: *s21, category: anatomicalfinding, answer: dropped}
      - when: what == "two_categories"
        rows: *rows
        ask:
          - {<<: *s11, category: disease, category_2: tubesandlines, when: where == "anywhere", answer: [ij line, pneumonia]}
          - {<<: *s12, region: left lung, category: disease, category_2: anatomicalfinding, when: where == "region", answer: [atelectasis]}
      - when: what == "abnormality"
        rows: *rows
        ask:
          - {<<: *s11, region: neck, region_2: left lung, when: 'where in ("anywhere", "either_region")', answer: [atelectasis, ij line, pneumonia]}
          - {<<: *s12, region: left lung, region_2: right lung, when: 'where in ("region", "both_regions")', answer: [atelectasis]}
          - {<<: *s12, when: where == "one_region_not_other", answer: [mass, pneumonia]}
          - {<<: *s13, region: left lung, region_2: neck, answer: dropped}

  - <<: *family
    id: "{{ image }}.list_regions.{{ what }}"
    for_each:
      image: *images
      what: [finding, category, both_findings, either_finding, one_finding_not_other, either_category]
    unless: what == "either_category" and image == "image.by_id"
    quota: {group: "{{ 'uncommon' if what != 'finding' }}", max_fraction: 0.05}
    witness: {e: {kind: study, sql: "{{ x.showing(x.UNLOCALIZED) if x.of == 'one' else xrays.excluding(x.UNLOCALIZED).together(x.role, ['region']) }}"}}
    question:
      - Which regions of {{ x.film() }} show {{ x.subject() }}?
      - List the areas with {{ x.subject() }} on {{ x.film("CXR") }}.
      - Where {{ "is the " ~ x.noun() ~ " on " ~ x.film() if what == "finding" else "does " ~ x.film() ~ " show " ~ x.subject() }}?
      - In which areas can {{ x.subject() }} be seen on {{ x.film("film") }}?
      - Which parts of the chest have {{ x.subject() }} on {{ x.film("chest radiograph") }}?
      - Where do you see {{ x.subject() }} on {{ x.film("X-ray") }}?
    hint:
      - *target_hint
      - *study_hint
      - List every region that applies, both a whole lung and its zones.
      - "{{ 'Judge each region separately.' if x.of != 'one' }}"
    answer: list
    sql: "{{ x.about_film(x.ask(x.id(), 'regions')) }}"
    fields:
      semantic_type: {text: query}
      content_type: {text: anatomy}
      rad_type: {text: POS}
      rewording: {text: "{% if image == 'vqa' %}Where does this image reveal {{ x.subject() }}?{% endif %}"}
    examples:
      - rows: *rows
        ask:
          - {<<: *s12, finding: atelectasis, finding_2: mass, when: 'what in ("finding", "either_finding")', answer: [left lung, right lung]}
          - {<<: *s12, finding: atelectasis, finding_2: mass, when: what == "both_findings", answer: [right lung]}
          - {<<: *s12, finding: atelectasis, finding_2: mass, when: what == "one_finding_not_other", answer: [left lung]}
          - {<<: *s11, category: tubesandlines, when: what == "category", answer: [neck]}
          - {<<: *s11, category: tubesandlines, category_2: disease, when: what == "either_category", answer: [left lung, neck]}
          - {<<: *s21, category: tubesandlines, category_2: disease, when: what == "either_category", answer: [right lung]}
          - {<<: *s21, finding: atelectasis, finding_2: mass, category: tubesandlines, category_2: anatomicalfinding, answer: dropped}

  - <<: *family
    id: "{{ image }}.which_finding.{{ where }}"
    for_each: {image: *images, what: [two_findings], where: [anywhere, region]}
    witness: {e: {kind: study, sql: "{{ x.alternatives() }}"}}
    question:
      - Which does {{ x.film() }} show{{ x.location() }}, {{ finding_options() }}?
      - Is that {{ finding_options() }}{{ x.location() }} on {{ x.film("CXR") }}?
      - "Which is present{{ x.location() }} on {{ x.film() }}: {{ finding_options() }}?"
      - "{{ finding_options() }}: which one is visible{{ x.location() }} on {{ x.film('film') }}?"
      - Tell me which finding appears{{ x.location() }} on {{ x.film("chest radiograph") }}, {{ finding_options() }}.
      - Which do you see{{ x.location() }} on {{ x.film("X-ray") }}, {{ finding_options() }}?
    hint: &choice_hint
      - *target_hint
      - *region_hint
      - *study_hint
      - Answer with one of the two labels.
    answer: text
    sql: "{{ x.about_film(x.ask(x.id(), 'which_finding')) }}"
    fields:
      semantic_type: {text: choose}
      content_type: {text: attribute}
      rad_type: {text: PRES}
      rewording: {text: "{% if image == 'vqa' %}What does this image reveal{{ x.location() }}, {{ finding_options() }}?{% endif %}"}
    examples:
      - rows: *rows
        ask:
          - {<<: *s11, region: left lung, finding: mass, finding_2: atelectasis, answer: [atelectasis]}
          - {<<: *s12, region: left lung, finding: atelectasis, finding_2: mass, when: where == "region", answer: [atelectasis]}
          - {<<: *s12, region: right lung, finding: atelectasis, finding_2: mass, answer: dropped} # both are present
          - {<<: *s21, region: right lung, finding: atelectasis, finding_2: mass, answer: dropped} # neither is present
      - when: where == "anywhere"
        rows: *uncertain
        ask:
          - {<<: *s21, finding: mass, finding_2: pneumonia, answer: [pneumonia]}
          - {<<: *s12, finding: mass, finding_2: pneumonia, answer: dropped} # both may be present

  - <<: *family
    id: "{{ image }}.which_region"
    for_each: {image: *images, what: [finding], where: [two_regions]}
    witness: {e: {kind: study, sql: "{{ xrays.excluding(x.UNLOCALIZED).contrasted('region', ['finding']) }}"}}
    question:
      - Where does {{ x.film() }} show {{ finding }}, in {{ region_options() }}?
      - Which has {{ finding }} on {{ x.film("CXR") }}, {{ region_options() }}?
      - Is the {{ finding.noun }} on {{ x.film() }} in {{ region_options() }}?
      - "Localize the {{ finding.noun }} on {{ x.film('film') }}: {{ region_options() }}?"
      - On {{ x.film("chest radiograph") }}, which area shows {{ finding }}, {{ region_options() }}?
      - Where do you see {{ finding }} on {{ x.film("X-ray") }}, in {{ region_options() }}?
    hint: *choice_hint
    answer: text
    sql: "{{ x.about_film(x.ask(x.id(), 'which_region')) }}"
    fields:
      semantic_type: {text: choose}
      content_type: {text: anatomy}
      rad_type: {text: POS}
      rewording: {text: "{% if image == 'vqa' %}Where does this image reveal {{ finding }}, in {{ region_options() }}?{% endif %}"}
    examples:
      - rows: *rows
        ask:
          - {<<: *s11, finding: pneumonia, answer: [left lung]}
          - {<<: *s12, finding: pneumonia, answer: [right lung]}
          - {<<: *s12, finding: atelectasis, answer: dropped}

  - <<: *family
    id: "{{ image }}.which_abnormal_region"
    for_each: {image: [vqa, image.by_patient], what: [abnormality], where: [two_regions]}
    quota: {group: uncommon, max_fraction: 0.05}
    witness: {e: {kind: study, sql: "{{ xrays.excluding(x.excluded).contrasted('region', [], true) }}"}}
    question:
      - Which is abnormal on {{ x.film() }}, {{ region_options() }}?
      - Where does {{ x.film("CXR") }} show an abnormality, in {{ region_options() }}?
      - Is the abnormality on {{ x.film() }} in {{ region_options() }}?
      - "{{ region_options() }}: which one looks abnormal on {{ x.film('film') }}?"
      - Tell me which area has findings on {{ x.film("chest radiograph") }}, {{ region_options() }}.
      - Where do you see something abnormal on {{ x.film("X-ray") }}, in {{ region_options() }}?
    hint:
      - A region is abnormal if it has a finding of the label group "abnormalities", which includes tubes and devices but not technical issues.
      - *region_hint
      - *study_hint
      - Answer with one of the two regions' labels.
    answer: text
    sql: "{{ x.about_film(x.ask(x.id(), 'which_region')) }}"
    fields:
      semantic_type: {text: choose}
      content_type: {text: abnormality}
      rad_type: {text: POS}
      rewording: {text: "{% if image == 'vqa' %}Where does this image reveal an abnormality, in {{ region_options() }}?{% endif %}"}
    examples:
      - rows: *rows
        ask:
          - {<<: *s11, answer: [left lung]}
          - {<<: *s21, answer: [right lung]}
          - {<<: *s12, answer: dropped} # both are abnormal
          - {<<: *s13, answer: dropped} # a technical issue is not an abnormality

  - <<: *family
    id: "{{ image }}.wide_{{ part }}"
    for_each:
      image: *images
      part:
        - {name: heart, noun: heart, other: cardiac silhouette, share: half, ratio: cardiothoracic ratio, limit: "0.5"}
        - {name: mediastinum, noun: upper mediastinum, other: superior mediastinum, share: a third, ratio: mediastinal width, limit: a third of the chest diameter}
    witness: {e: {kind: study, sql: "{{ xrays.films() }} WHERE f.{{ part }}_ratio IS NOT NULL"}}
    require: {studies_in_order: *in_order}
    near_miss: [patient]
    question:
      - Is the {{ part.noun }} wider than {{ part.share }} of the chest on {{ x.film() }}?
      - Does the {{ part.other }} span more than {{ part.share }} of the thorax on {{ x.film("film") }}?
      - Is the {{ part.ratio }} over {{ part.limit }} on {{ x.film() }}?
      - Check whether the {{ part.ratio }} exceeds {{ part.limit }} on {{ x.film("chest radiograph") }}.
      - "{{ part.ratio }} above {{ part.limit }} on {{ x.film('CXR') }}?"
      - Does the {{ part.noun }} take up more than {{ part.share }} of the chest width on {{ x.film("X-ray") }}?
    hint:
      - Answer yes if the {{ part.noun }} is wider than {{ part.share }} of the thorax.
      - *study_hint
    answer: boolean
    sql: "{{ x.about_film(vqa(x.id(), 'wide_' ~ part)) }}"
    fields:
      semantic_type: {text: verify}
      content_type: {text: size}
      rad_type: {text: SIZE}
      rewording: {text: "{% if image == 'vqa' %}In this image, is the {{ part.noun }} more than {{ part.share }} as wide as the chest?{% endif %}"}
    examples:
      - rows: *rows
        ask:
          - {<<: *s11, when: part == "heart", answer: [1]}
          - {<<: *s12, when: part == "heart", answer: [0]} # the ratio is exactly one half
          - {<<: *s11, when: part == "mediastinum", answer: [0]}
          - {<<: *s12, when: part == "mediastinum", answer: [1]}
          - {<<: *s13, answer: dropped} # the ratio was not measured
