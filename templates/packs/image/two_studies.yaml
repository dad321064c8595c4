# Comparisons of a study with an earlier one of the same patient: the previous study, or a named one.
macros: |
  {% import "image/studies.j2" as shared with context %}{% set x = shared %}

  {% macro earlier(noun="study") -%}
    {% if against == "previous" %}the {{ "previous" if noun == "one" else "prior" }} {{ noun }}
    {%- elif against == "period" %}their {{ order_2 }} {{ noun }} {{ window_2 }}
    {%- elif image == "image.by_id" %}study {{ study_2 }}
    {%- else %}their {{ order_2 }} {{ noun }} on file{% endif %}
  {%- endmacro %}

  {% macro earlier_hint() -%}
    {{ x.study_hint() }}
    {% if against == "previous" -%}
      The earlier study is the patient's immediately preceding chest X-ray, whenever it was taken.
    {%- elif against == "period" -%}
      Choose each of the two studies among the patient's chest X-rays in its own period.
    {%- elif image == "image.by_patient" -%}
      The earlier study is the first of all the patient's chest X-rays. A period applies only to the later study.
    {%- endif %}
  {%- endmacro %}

  {% macro definite_noun() %}{{ "the " if what == "finding" }}{{ x.noun() }}{% endmacro %}

  {#- `s` is the later study, and `b` is the earlier one. -#}
  {% macro both() -%}
    {% if against == "previous" -%}
      {{ x.source("JOIN kind.study AS b ON b.patient = s.patient AND b.position = s.position - 1") }}
    {%- elif image == "image.by_id" -%}
      {{ x.source("JOIN kind.study AS b ON b.patient = s.patient AND b.position < s.position") }}
      AND b.study = {{ study_2 }}
    {%- else -%}
      {{ x.source("JOIN " ~ x.ranked(order_2, window_2("e") if against == "period" else "") ~ " AS b ON b.position < s.position") }}
      AND b.rnk = {{ order_2.n }}
    {%- endif %}
  {%- endmacro %}

  {% macro as_presupposed() %}{{ x.ask("b.study") }} = {{ change.before("TRUE", "FALSE") }}{% endmacro %}

  {#- Lists only what a study shows. A list of what it lacks would depend on the labels' vocabulary. -#}
  {% macro changed(form) -%}
    {% set other = "SELECT " ~ x.ask(change.other("s.study", "b.study"), form) ~ " " ~ both() -%}
    SELECT listed.name
    FROM (SELECT {{ x.ask(change.listed("s.study", "b.study"), form) }} AS name {{ both() }}) AS listed
    WHERE {{ change.keep("listed.name IN (" ~ other ~ ")") }}
  {%- endmacro %}

  {#- Whether `study` shows the option at `index` of a "still absent" question. -#}
  {% macro shows_option(study, index) -%}
    {% if option == "finding" %}{{ vqa(study, finding=[finding, finding_2][index]) }}
    {%- else %}{{ vqa(study, finding=finding, region=[region, region_2][index]) }}{% endif %}
  {%- endmacro %}

  {% macro options() -%}
    {% if option == "finding" %}{{ finding.verbatim }} or {{ finding_2.verbatim }}
    {%- else %}the {{ region.verbatim }} or the {{ region_2.verbatim }}{% endif %}
  {%- endmacro %}

  {% macro absent() %}{{ "absent" if option == "finding" else "negative for " ~ finding.noun }}{% endmacro %}

shared:
  - &target_hint "{{ x.target_hint() }}"
  - &region_hint "{{ x.region_hint() }}"
  - &earlier_hint "{{ earlier_hint() }}"
  # The forms `now` and `before` select their first argument if the choice requires the finding in the
  # later or the earlier study respectively, and otherwise their second argument. For a list, `listed`
  # and `other` select the later or the earlier study, and `keep` tests whether `other` shows a name too.
  # In a wording, `auxiliary` goes with `predicate`, and `opening` with `state`. The forms from `reading`
  # on are for users' wordings.
  - &changes
    still_present: &still_present
      hint: Something is still present if both studies show it.
      words:
        default: [still present, still visible]
        status: [still present, still seen]
        verb: still show
        auxiliary: does
        predicate: "still show {{ 'the' if x.role == 'finding' else 'any' }}"
        statement: "still shows {{ 'the' if x.role == 'finding' else 'any' }}"
        opening: "{{ 'is the' if x.role == 'finding' else 'are there still any' }}"
        state: "{{ 'still present on' if x.role == 'finding' else 'on' }}"
        shorthand: "{{ 'any persistent' if x.role == 'finding' else 'still any' }}"
        reading: [still positive]
        course: [stay positive, remain positive]
        evidence: [persist]
        now: [positive]
        before: [positive]
        seen_on: [each]
      sql: {now: "{0}", before: "{0}", listed: "{0}", other: "{1}", keep: "{0}"}
    still_absent:
      hint: Answer yes if neither study shows it.
      words:
        default: [still absent]
        status: still absent
        verb: remain free of
        auxiliary: is
        predicate: "still negative for{{ ' any' if x.role != 'finding' }}"
        statement: "is still negative for{{ ' any' if x.role != 'finding' }}"
        opening: "{{ x.be }} there still no"
        state: "on"
        shorthand: still no
        reading: [still negative]
        course: [stay negative, remain negative]
        evidence: [stay absent]
        now: [negative]
        before: [negative]
        seen_on: [neither]
      sql: {now: "{1}", before: "{1}"}
    newly_detected: &newly_detected
      hint: Something is new if the later study shows it and the earlier one does not.
      words:
        default: [newly present, newly visible]
        status: new
        verb: newly show
        auxiliary: does
        predicate: show any new
        statement: shows any new
        opening: "{{ 'is there any new' if x.role == 'finding' else 'are there any new' }}"
        state: "on"
        shorthand: any new
        reading: [newly positive]
        course: [go from negative to positive, turn positive]
        evidence: [newly appear]
        now: [positive]
        before: [negative]
        seen_on: [only the later]
      sql: {now: "{0}", before: "{1}", listed: "{0}", other: "{1}", keep: "NOT {0}"}
    resolved: &resolved
      hint: Something is gone if the earlier study shows it and the later one does not.
      words:
        default: [no longer present, no longer visible]
        status: [no longer seen, gone]
        verb: no longer show
        auxiliary: does
        predicate: "no longer show {{ 'the' if x.role == 'finding' else 'any' }}"
        statement: "no longer shows {{ 'the' if x.role == 'finding' else 'any' }}"
        opening: "{{ 'is the' if x.role == 'finding' else 'are all the' }}"
        state: gone on
        shorthand: no more
        reading: [no longer positive]
        course: [go from positive to negative, turn negative]
        evidence: [disappear]
        now: [negative]
        before: [positive]
        seen_on: [only the earlier]
      sql: {now: "{1}", before: "{0}", listed: "{1}", other: "{0}", keep: "NOT {0}"}
  - &family
    modality: image
    # People seldom compare a group of findings as a whole, or pick both studies by ordinals.
    quota:
      group: >-
        {{ "uncommon" if what == "category" or what == "abnormality" and where == "region"
           or image == "image.by_patient" and against != "previous" }}
      max_fraction: 0.05
    witness:
      e: {kind: study, sql: "{{ xrays.excluding(x.excluded_over_time).changing(x.roles, not x.role) }}"}
      b: &named_study {kind: "{{ 'study' if image == 'image.by_id' and against == 'named' or against == 'period' }}", before: e}
    require: {studies_in_order: "{{ x.ordered() }}", known_labels: "{{ x.known() }}"}
    slots: &slots
      patient: e.patient
      study: e.study
      study_2: b.study
      finding: e.finding
      finding_2: e.finding_2
      category: e.category
      region: e.region
      region_2: e.region_2
      order: {operation: order, only: [second, last]}
      order_2: {operation: order, only: [first]}
      window: {window: e, without: "{{ x.UNSUITED_TO_ORDER }}"}
      change: {choices: {still_present: *still_present, newly_detected: *newly_detected, resolved: *resolved}}
  - &images [image.by_id, image.by_patient]
  - &against [previous, named]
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
  # The previous study may be outside the window.
  - &s12_s11 {study: 12, study_2: 11, patient: 1, order: last, order_2: first, window: abs-month-in 2105-02}
  - &s13_s12 {study: 13, study_2: 12, patient: 1, order: last, when: 'against == "previous" or image == "image.by_id"'}
  - &s13_s11 {study: 13, study_2: 11, patient: 1, order: last, order_2: first, when: against == "named"}
  - &s11_s12 {study: 11, study_2: 12, patient: 1, order: last, order_2: first, window: abs-month-in 2105-01}

families:
  - &change
    <<: *family
    id: "{{ image }}.change_from_{{ against }}.{{ what }}.{{ where }}"
    for_each: {image: *images, against: *against, what: [finding, category, abnormality], where: [anywhere, region]}
    slots: {<<: *slots, change: {choices: *changes}}
    near_miss:
      - window
      - patient
      - {swap: study, same: [patient]}
      - {swap: "{{ x.regions }}", same: "{{ x.named }}"}
    balance_by: "change {{ x.named }}"
    question:
      - "{{ change.auxiliary }} {{ x.film() }} {{ change.predicate }} {{ x.noun_phrase() }} compared with {{ earlier() }}?"
      - "Compare {{ x.film('CXR') }} with {{ earlier() }}: {{ change.shorthand }} {{ x.noun_phrase() }}?"
      - "{{ change.opening }} {{ x.noun_phrase() }} {{ change.state }} {{ x.film() }} compared to {{ earlier('one') }}?"
      - Check whether {{ x.film("film") }} {{ change.statement }} {{ x.noun_phrase() }} relative to {{ earlier("film") }}.
      - Looking back at {{ earlier() }}, {{ change.opening }} {{ x.noun_phrase() }} {{ change.state }} {{ x.film("chest radiograph") }}?
      - Compared with {{ earlier() }}, {{ change.auxiliary }} {{ x.film("X-ray") }} {{ change.predicate }} {{ x.noun_phrase() }}?
    hint:
      - *target_hint
      - *region_hint
      - *earlier_hint
      - "{{ 'Judge the group as a whole: a study shows it if it shows any of its findings.' if what != 'finding' }}"
    answer: boolean
    sql: |
      SELECT {{ x.ask("s.study") }} = {{ change.now("TRUE", "FALSE") }}
         AND {{ as_presupposed() }},
        {{ as_presupposed() }} AS require_presupposition
      {{ both() }}
    examples:
      - rows: *rows
        ask:
          - {<<: *s12_s11, finding: atelectasis, category: anatomicalfinding, region: left lung, change: still_present, answer: [1]}
          - {<<: *s12_s11, finding: atelectasis, category: anatomicalfinding, region: left lung, change: resolved, answer: [0]}
          - {<<: *s12_s11, finding: atelectasis, category: anatomicalfinding, region: left lung, change: newly_detected, answer: dropped} # the earlier study is positive
          - {<<: *s12_s11, finding: pneumonia, category: disease, region: right lung, change: newly_detected, when: where == "region", answer: [1]}
          - {<<: *s12_s11, finding: pneumonia, category: disease, change: still_absent, region: right lung, when: where == "region", answer: [0]}
          - {<<: *s12_s11, finding: pneumonia, category: disease, change: still_present, region: right lung, when: where == "region", answer: dropped} # the earlier study is negative
          - {<<: *s12_s11, finding: pneumonia, category: disease, change: resolved, region: right lung, when: where == "region", answer: dropped}
          - {<<: *s13_s12, finding: mass, category: disease, region: right lung, change: resolved, answer: [1]}
          - {<<: *s13_s12, finding: mass, category: disease, region: right lung, change: still_present, answer: [0]}
          - {<<: *s13_s12, finding: mass, category: disease, region: right lung, change: still_absent, answer: dropped} # the earlier study is positive
          - {<<: *s13_s12, finding: ij line, category: tubesandlines, region: neck, change: newly_detected, when: 'x.roles and against == "previous"', answer: [0]}
          - {<<: *s13_s12, finding: ij line, category: tubesandlines, region: neck, change: still_absent, when: 'x.roles and against == "previous"', answer: [1]}
          - {<<: *s13_s11, finding: ij line, category: tubesandlines, region: neck, change: resolved, answer: [1]}
          - {<<: *s13_s11, finding: ij line, category: tubesandlines, region: neck, change: still_present, answer: [0]}
          - {<<: *s11_s12, finding: mass, category: disease, region: right lung, change: resolved, answer: dropped} # no earlier study
      - when: what == "finding" and where == "anywhere"
        rows: *uncertain
        ask:
          - {<<: *s12_s11, finding: pneumonia, change: still_present, answer: [1]}
          - {<<: *s13_s12, finding: mass, change: newly_detected, answer: dropped}

  # The earlier study has a window of its own.
  - <<: *change
    for_each: {image: [image.by_patient], against: [period], what: [finding], where: [anywhere]}
    slots:
      <<: *slots
      change: {choices: *changes}
      order: {operation: order, only: [first, last]}
      order_2: {operation: order, only: [first, last]}
      window: {window: e, filters: [abs-year-in, abs-month-in, rel-year-this, rel-month-this, rel-hosp-cur, rel-hosp-last]}
      window_2: {window: b, filters: [abs-year-in, abs-month-in, rel-year-last, rel-month-last, rel-hosp-first]}
    examples:
      - rows: {<<: *rows, admission: "{{ x.ADMISSIONS }}"}
        ask:
          - &february {patient: 1, order: first, window: abs-month-in 2105-02, order_2: last, window_2: abs-month-in 2105-01, finding: mass, change: newly_detected, answer: [1]}
          - {<<: *february, finding: ij line, change: still_present, answer: [0]}
          - {<<: *february, window: abs-month-in 2105-01, window_2: abs-month-in 2105-02, change: resolved, answer: dropped} # the other study is later
          - &stays {patient: 1, order: last, window: rel-hosp-cur, order_2: last, window_2: rel-hosp-first, finding: mass, change: resolved, answer: [1]}
          - {<<: *stays, order_2: first, change: still_absent, answer: [1]}
          - {<<: *stays, order_2: first, answer: dropped} # the first study of that stay shows no mass

  - <<: *family
    id: "{{ image }}.changed_findings_from_{{ against }}.{{ what }}.{{ where }}"
    for_each: {image: *images, against: *against, what: [category, abnormality], where: [anywhere, region]}
    max_rows: 20
    question:
      - Which {{ x.things() }}{{ x.location() }} are {{ change.status }} on {{ x.film() }} compared with {{ earlier() }}?
      - List the {{ x.things() }}{{ x.location() }} that are {{ change.status }} on {{ x.film("CXR") }} vs. {{ earlier() }}.
      - What {{ x.things() }}{{ x.location() }} are {{ change.status }} on {{ x.film() }} compared to {{ earlier("one") }}?
      - "Compare {{ x.film('film') }} with {{ earlier('film') }}: which {{ x.things() }} are {{ change }}{{ x.location() }}?"
      - Relative to {{ earlier() }}, what {{ x.things() }} does {{ x.film("chest radiograph") }} {{ change.verb }}{{ x.location() }}?
      - Compared with {{ earlier() }}, which {{ x.things() }}{{ x.location() }} are {{ change.status }} on {{ x.film("X-ray") }}?
    hint: [*target_hint, *region_hint, *earlier_hint, Judge each finding separately.]
    answer: list
    sql: "{{ changed('findings') }}"
    examples:
      - when: what == "category"
        rows: *rows
        ask:
          - {<<: *s12_s11, category: anatomicalfinding, region: left lung, change: still_present, answer: [atelectasis]}
          - {<<: *s12_s11, category: anatomicalfinding, change: newly_detected, when: where == "anywhere", answer: [mass]}
          - {<<: *s12_s11, category: anatomicalfinding, region: right lung, change: newly_detected, when: where == "region", answer: [atelectasis, mass]}
          - {<<: *s12_s11, category: tubesandlines, region: neck, change: resolved, answer: [ij line]}
      - when: what == "abnormality"
        rows: *rows
        ask:
          - {<<: *s13_s12, region: right lung, change: resolved, answer: [atelectasis, mass, pneumonia]}
          - {<<: *s12_s11, region: left lung, change: resolved, when: where == "region", answer: [pneumonia]}
          - {<<: *s13_s12, region: left lung, change: newly_detected, answer: dropped}

  - <<: *family
    id: "{{ image }}.changed_regions_from_{{ against }}.{{ what }}"
    for_each: {image: *images, against: *against, what: [finding, category]}
    witness:
      e: {kind: study, sql: "{{ xrays.excluding(x.UNLOCALIZED + x.INCIDENTAL + x.DEVICES).changing(x.roles) }}"}
      b: *named_study
    max_rows: 20
    question:
      - In which regions {{ x.be }} {{ definite_noun() }} {{ change }} on {{ x.film() }} compared with {{ earlier() }}?
      - List the regions where {{ definite_noun() }} {{ x.be }} {{ change }} on {{ x.film("CXR") }} vs. {{ earlier() }}.
      - "Compare {{ x.film() }} to {{ earlier('one') }}: where {{ x.be }} {{ definite_noun() }} {{ change }}?"
      - "Compare {{ x.film('film') }} with {{ earlier('film') }}: which areas {{ change.verb }} {{ x.subject() }}?"
      - Relative to {{ earlier() }}, where does {{ x.film("chest radiograph") }} {{ change.verb }} {{ x.subject() }}?
      - In which areas {{ x.be }} {{ definite_noun() }} {{ change }} on {{ x.film("X-ray") }} vs. {{ earlier() }}?
    hint: [*target_hint, *earlier_hint, Judge each region separately.]
    answer: list
    sql: "{{ changed('regions') }}"
    examples:
      - rows: *rows
        ask:
          - {<<: *s12_s11, finding: pneumonia, category: disease, change: newly_detected, answer: [right lung]}
          - {<<: *s12_s11, finding: pneumonia, category: disease, change: resolved, answer: [left lung]}
          - {<<: *s12_s11, finding: atelectasis, category: anatomicalfinding, change: still_present, answer: [left lung]}
          - {<<: *s12_s11, finding: pneumonia, category: disease, change: still_present, answer: dropped}

  # The question names the candidates. The earlier study shows neither, and the later one shows one.
  - <<: *family
    id: "{{ image }}.still_absent_from_{{ against }}.which_{{ option }}"
    for_each: {image: *images, against: *against, option: [finding, region]}
    quota: {group: uncommon, max_fraction: 0.05}
    witness:
      e:
        kind: study
        sql: "{{ xrays.excluding(x.INCIDENTAL + (x.UNLOCALIZED if option == 'region' else [])).contrasted(option | string, ['finding'] if option == 'region' else ['category'] if has('finding', 'category') else [], new=true) }}"
      b: *named_study
    require:
      studies_in_order: "{{ x.ordered() }}"
      known_labels: "{{ vqa_known([finding, finding_2] if option == 'finding' else finding, patient) }}"
    question:
      - Which is still {{ absent() }} on {{ x.film() }} compared with {{ earlier() }}, {{ options() }}?
      - "Compare {{ x.film('CXR') }} with {{ earlier() }}: which remains {{ absent() }}, {{ options() }}?"
      - "Which is {{ absent() }} on both {{ x.film() }} and {{ earlier('one') }}: {{ options() }}?"
      - "{{ options() }}: which one stayed {{ absent() }} on {{ x.film('film') }} vs. {{ earlier('film') }}?"
      - Tell me which is still {{ absent() }} on {{ x.film("chest radiograph") }} relative to {{ earlier() }}, {{ options() }}.
      - Compared with {{ earlier() }}, which is still {{ absent() }} on {{ x.film("X-ray") }}, {{ options() }}?
    hint:
      - "{% if option == 'region' %}{{ x.target_hint() }}{% endif %}"
      - *earlier_hint
      - >-
        {% set first, second = (finding, finding_2) if option == "finding" else (region, region_2) %}
        Answer "{{ first.label }}" or "{{ second.label }}", whichever is negative on both studies.
    answer: text
    sql: |
      {% set names = [finding, finding_2] if option == "finding" else [region, region_2] %}
      SELECT CASE
        {% for name in names %}
        WHEN NOT {{ shows_option("s.study", loop.index0) }} AND NOT {{ shows_option("b.study", loop.index0) }} THEN {{ name }}
        {% endfor %}
        END,
        NOT {{ shows_option("b.study", 0) }} AND NOT {{ shows_option("b.study", 1) }} AS require_presupposition,
        ({{ shows_option("s.study", 0) }}) <> ({{ shows_option("s.study", 1) }}) AS require_one_new_option
      {{ both() }}
    examples:
      - when: option == "finding"
        rows: *rows
        ask:
          - {<<: *s12_s11, finding: mass, finding_2: low lung volumes, answer: [low lung volumes]}
          - {<<: *s13_s12, finding: ij line, finding_2: low lung volumes, answer: [ij line]}
          - {<<: *s13_s12, finding: ij line, finding_2: mass, answer: dropped} # the earlier study shows a mass
      - when: option == "region"
        rows: *rows
        ask:
          - {<<: *s12_s11, finding: mass, region: right lung, region_2: left lung, answer: [left lung]}
          - {<<: *s13_s12, finding: low lung volumes, region: right lung, region_2: left lung, answer: [right lung]}
          - {<<: *s13_s12, finding: mass, region: right lung, region_2: left lung, answer: dropped} # the earlier study shows it
          - {<<: *s12_s11, finding: low lung volumes, region: right lung, region_2: left lung, answer: dropped} # both are still free
