# Questions that EHRXQA lacks: measurements around a study, treatment after a new finding, and the
# effect of that treatment.
macros: |
  {% import "image/studies.j2" as shared with context %}{% set x = shared %}

  {% macro nth_positive() -%}
    (SELECT s.visit, s.time, {{ order.rank("s.time") }} AS rnk FROM kind.study AS s
     WHERE s.patient = {{ patient }} AND {{ window }} AND {{ x.ask("s.study") }})
  {%- endmacro %}

  {#- The start of a drug is its first prescription in a hospital stay. -#}
  {% macro started_after_new_finding() -%}
    FROM kind.study AS s
    JOIN kind.study AS b ON b.patient = s.patient AND b.position = s.position - 1
    JOIN (
      SELECT d.item, d.visit, MIN(d.time) AS time FROM kind.drug AS d
      WHERE d.patient = {{ patient }} GROUP BY d.item, d.visit
    ) AS e ON e.visit = s.visit
    WHERE s.patient = {{ patient }} AND {{ window }} AND {{ within }}
      AND {{ x.ask("s.study") }} AND NOT {{ x.ask("b.study") }}
  {%- endmacro %}

  {#- `b` is the last study before the treatment, and `s` is the first after it, both in the same stay. -#}
  {% macro around_treatment() -%}
    FROM (
      SELECT e.visit, e.time, {{ order.rank("e.time") }} AS rnk FROM kind.{{ kind }} AS e
      WHERE e.patient = {{ patient }} AND e.item = {{ item }} AND {{ window }}
    ) AS t
    JOIN kind.study AS b ON b.patient = {{ patient }} AND b.position = (
      SELECT MAX(c.position) FROM kind.study AS c
      WHERE c.patient = {{ patient }} AND c.visit = t.visit AND {{ later("t:" ~ kind, "c:study") }})
    JOIN kind.study AS s ON s.patient = {{ patient }} AND s.position = (
      SELECT MIN(c.position) FROM kind.study AS c
      WHERE c.patient = {{ patient }} AND c.visit = t.visit AND {{ later("c:study", "t:" ~ kind) }})
    WHERE t.rnk = {{ order.n }}
  {%- endmacro %}

  {#- Witness rows: each treatment between two studies of its stay, with the earlier study. -#}
  {% macro treatments() -%}
    SELECT t.patient AS patient, t.visit AS visit, t.item AS item, t.time AS time, b.study AS study
    FROM kind.{{ kind }} AS t
    JOIN kind.study AS b ON b.visit = t.visit AND b.time < t.time
    JOIN kind.study AS s ON s.visit = t.visit AND s.position = b.position + 1
      AND s.time > t.time {{ "+ INTERVAL 1 DAY" if precision(kind) == "day" }}
  {%- endmacro %}

  {#- A tube or a device does not "resolve". -#}
  {% macro followed_by_treatment() -%}
    {% set devices = x.DEVICES if what == "finding" else [] -%}
    {% set studies = xrays.excluding(x.excluded_over_time + devices).clearing(x.roles, what == "finding") -%}
    SELECT * FROM ({{ studies }}) AS shown WHERE shown.study IN (SELECT study FROM ({{ treatments() }}))
  {%- endmacro %}

  {% macro treatment() %}patient {{ patient }}'s {{ order }} {{ kind.named_noun(item) if kind == "procedure" else kind.terse_named(item) }} {{ window }}{% endmacro %}

shared:
  - &target_hint "{{ x.target_hint() }}"
  - &region_hint "{{ x.region_hint() }}"
  - &period_hint A period applies to the X-ray.
  - &slots
    patient: s.patient
    finding: s.finding
    category: s.category
    region: s.region
    item: e.item
    order: {operation: order, only: [first, last]}
    window: {window: s, filters: [none, abs-year-in, abs-month-in, rel-year-this, rel-year-last, rel-hosp-*]}
  - &uncommon_region {group: "{{ 'uncommon' if where == 'region' }}", max_fraction: 0.1}
  - &guards {studies_in_order: "{{ x.ordered() }}", known_labels: "{{ x.known() }}"}
  - &new_finding
    modality: image+table
    for_each: {what: [finding], where: [anywhere, region]}
    quota: *uncommon_region
    witness:
      s: {kind: study, sql: "{{ xrays.excluding(x.excluded_over_time + x.DEVICES).appearing(x.roles) }}"}
      e:
        kind: drug
        sql: |
          SELECT d.patient AS patient, d.visit AS visit, d.item AS item, MIN(d.time) AS time
          FROM kind.drug AS d GROUP BY d.patient, d.visit, d.item
        same: [patient, visit]
    slots:
      <<: *slots
      window: {window: s, filters: [none, abs-year-in, abs-month-in, rel-year-this, rel-year-last]}
      within: {within: [s, e], filters: [day, 2_days, hosp]}
    hint:
      - *target_hint
      - *region_hint
      - A finding is new on any chest X-ray that shows it if the patient has a preceding one that does not.
      - A drug starts with its first prescription in that X-ray's hospital stay.
      - *period_hint
    require: *guards
  - &treatment
    modality: image+table
    witness:
      s: {kind: study, sql: "{{ followed_by_treatment() }}"}
      e: {kind: "{{ kind }}", sql: "{{ treatments() }}", same: [study]}
    slots: {<<: *slots, window: {window: e, filters: [none, rel-hosp-*]}}
    hint:
      - *target_hint
      - *region_hint
      - >-
        Compare the last chest X-ray before the {{ kind.noun }} with the first one after it, both in its
        hospital stay{{ " and neither on its date" if precision(kind) == "day" }}.
        Something is gone if only the earlier one shows it.
      - A period applies to the {{ kind.noun }}.
    require: *guards
  - &rows
    study: "{{ x.STUDIES }}"
    film: "{{ x.STUDIES }}"
    finding: "{{ x.FINDINGS }}"
    pair: "{{ x.PAIRS }}"
    admission: "{{ x.ADMISSIONS }}"
  - &right {finding: pneumonia, category: disease, region: right lung}
  # The mass is new in study 12, at 2105-02-01 00:00.
  - &prescriptions
    <<: *rows
    drug: |
      patient | visit | time             | item
      1       | 10    | 2105-01-31 09:00 | old
      1       | 10    | 2105-02-01 09:00 | old
      1       | 10    | 2105-02-01 09:00 | soon
      1       | 10    | 2105-02-04 09:00 | late
      1       | 19    | 2105-12-29 09:00 | next stay
  - &mass {patient: 1, finding: mass, region: right lung}
  # Patient 2 has pneumonia on 2105-02-10 and none on 2105-02-14.
  - &treatments
    <<: *rows
    "{{ kind }}": |
      patient | visit | time             | item
      2       | 20    | 2105-02-11 00:00 | a
      2       | 20    | 2105-02-15 00:00 | a

families:
  - id: "image_table.{{ kind }}_{{ side }}_study.{{ where }}"
    modality: image+table
    for_each:
      kind: [lab, vital]
      side: [{name: before, nth: last, other: prior to}, {name: after, nth: first, other: following}]
      what: [finding]
      where: [anywhere, region]
    quota: *uncommon_region
    witness:
      s: {kind: study, sql: "{{ xrays.excluding(x.excluded_over_time + x.DEVICES).showing(x.roles) }}"}
      e:
        kind: "{{ kind }}"
        where: e.value IS NOT NULL
        same: [patient, visit]
        before: "{{ 's' if side == 'before' }}"
        after: "{{ 's' if side == 'after' }}"
    slots: *slots
    require: *guards
    question:
      - What was patient {{ patient }}'s {{ side.nth }} {{ kind.value(item) }} {{ side }} their {{ order }} chest X-ray showing {{ x.phrase() }} {{ window }}?
      - Give me the {{ side.nth }} {{ item }} {{ side.other }} patient {{ patient }}'s {{ order }} CXR with {{ x.phrase() }} {{ window }}.
      - What was patient {{ patient }}'s closest {{ item }} value {{ side }} their {{ order }} chest X-ray with {{ x.phrase() }} {{ window }}?
      - "Pt {{ patient }}: {{ side.nth }} {{ item }} {{ side }} the {{ order }} chest film showing {{ x.phrase() }} {{ window }}?"
      - Look up the nearest {{ kind.value(item) }} {{ side }} patient {{ patient }}'s {{ order }} chest radiograph with {{ x.phrase() }} {{ window }}.
      - What was the {{ side.nth }} {{ kind.value(item) }} {{ side }} patient {{ patient }}'s {{ order }} CXR that showed {{ x.phrase() }} {{ window }}?
    hint:
      - *target_hint
      - *region_hint
      - Give the nearest value that is strictly {{ side }} the X-ray and in the same hospital stay.
      - *period_hint
    answer: number
    sql: |
      SELECT DISTINCT nearest.value FROM (
        SELECT e.value, RANK() OVER (ORDER BY e.time {{ "DESC" if side == "before" }}) AS rnk
        FROM {{ nth_positive() }} AS t JOIN kind.{{ kind }} AS e ON e.visit = t.visit
        WHERE t.rnk = {{ order.n }} AND e.patient = {{ patient }} AND e.item = {{ item }}
          AND {{ later("t:study", "e") if side == "before" else later("e", "t:study") }}
      ) AS nearest
      WHERE nearest.rnk = 1
    examples:
      - rows:
          <<: *rows
          "{{ kind }}": |
            patient | visit | time             | item | value
            2       | 20    | 2105-02-09 09:00 | a    | 1
            2       | 20    | 2105-02-10 07:59 | a    | 2
            2       | 20    | 2105-02-10 08:00 | a    | 3
            2       | 20    | 2105-02-10 08:01 | a    | 4
            2       | 20    | 2105-02-15 08:00 | a    | 5
            2       | 15    | 2105-01-15 08:00 | b    | 6
            2       | 25    | 2105-03-15 08:00 | b    | 7
        ask:
          - {<<: *right, patient: 2, item: a, order: last, when: side == "before", answer: [2]}
          - {<<: *right, patient: 2, item: a, order: last, when: side == "after", answer: [4]}
          - {<<: *right, patient: 2, item: b, order: first, answer: dropped} # b was measured only in other stays

  - <<: *new_finding
    id: "image_table.drugs_started_after_new_finding.{{ where }}"
    question:
      - Which drugs was patient {{ patient }} started on {{ within }} a chest X-ray showing the new {{ x.noun_phrase() }} {{ window }}?
      - List the meds started for patient {{ patient }} {{ within }} a new CXR finding of {{ x.phrase() }} {{ window }}.
      - What medications were started {{ within }} a new finding of {{ x.noun_phrase() }} on patient {{ patient }}'s chest X-ray {{ window }}?
      - "Pt {{ patient }}: new meds {{ within }} the chest film with the new {{ x.noun_phrase() }} {{ window }}?"
      - Which drugs did the team add for patient {{ patient }} {{ within }} a new finding of {{ x.phrase() }} on chest radiograph {{ window }}?
      - What was patient {{ patient }} started on {{ within }} the CXR that showed the new {{ x.noun_phrase() }} {{ window }}?
    answer: list
    sql: SELECT DISTINCT e.item {{ started_after_new_finding() }}
    examples:
      - rows: *prescriptions
        ask:
          - {<<: *mass, within: 2_days, answer: [soon]}
          - {<<: *mass, within: hosp, answer: [late, soon]}
          # The finding is already in the previous study, and a first study has no previous one.
          - {patient: 1, finding: atelectasis, region: left lung, within: hosp, answer: dropped}

  - <<: *new_finding
    id: "image_table.drug_started_after_new_finding.{{ where }}"
    near_miss: [window, {swap: item, same: [patient, visit]}, {swap: item}]
    balance_by: finding
    question:
      - Was patient {{ patient }} started on {{ item }} {{ within }} a chest X-ray showing the new {{ x.noun_phrase() }} {{ window }}?
      - Check whether patient {{ patient }} began {{ item }} {{ within }} a new CXR finding of {{ x.phrase() }} {{ window }}.
      - Was {{ item }} started {{ within }} a new finding of {{ x.noun_phrase() }} on patient {{ patient }}'s chest X-ray {{ window }}?
      - "Pt {{ patient }}: {{ item }} started {{ within }} the chest film with the new {{ x.noun_phrase() }} {{ window }}?"
      - Did the team add {{ item }} for patient {{ patient }} {{ within }} a new finding of {{ x.phrase() }} on chest radiograph {{ window }}?
      - Did patient {{ patient }} start {{ item }} {{ within }} the CXR that showed the new {{ x.noun_phrase() }} {{ window }}?
    answer: boolean
    sql: SELECT COUNT(*) > 0 {{ started_after_new_finding() }} AND e.item = {{ item }}
    examples:
      - rows: *prescriptions
        ask:
          - {<<: *mass, item: soon, within: day, answer: [1]}
          - {<<: *mass, item: old, within: day, answer: [0]} # the drug was continued, not started
          - {<<: *mass, item: late, within: 2_days, answer: [0]}
          - {patient: 1, finding: atelectasis, region: left lung, item: soon, within: day, answer: [0]}

  # The finding must be present before the treatment, so that "no" means that it persisted.
  - <<: *treatment
    id: "image_table.resolved_after_{{ kind }}.{{ where }}"
    for_each: {kind: [drug, procedure], what: [finding], where: [anywhere, region]}
    quota: {group: "{{ 'uncommon' if kind == 'drug' or where == 'region' }}", max_fraction: 0.1}
    near_miss: []
    balance_by: finding
    question:
      - Did the {{ x.noun_phrase() }} resolve by the next chest X-ray after {{ treatment() }}?
      - Check whether the {{ x.noun_phrase() }} had cleared on the next CXR after {{ treatment() }}.
      - Was the {{ x.noun_phrase() }} gone on the next chest X-ray after {{ treatment() }}?
      - After {{ treatment() }}, was the next chest film clear of the {{ x.noun_phrase() }}?
      - Did the follow-up chest radiograph show resolution of the {{ x.noun_phrase() }} after {{ treatment() }}?
      - Had the {{ x.noun_phrase() }} resolved on the follow-up CXR after {{ treatment() }}?
    answer: boolean
    sql: SELECT DISTINCT NOT {{ x.ask("s.study") }} {{ around_treatment() }} AND {{ x.ask("b.study") }}
    examples:
      - rows: *treatments
        ask:
          - {<<: *right, patient: 2, item: a, order: first, answer: [1]}
          - {<<: *right, patient: 2, item: a, order: last, answer: dropped} # no study after the treatment
          - {patient: 2, finding: mass, region: right lung, item: a, order: first, answer: dropped} # the finding was never present
      - rows:
          <<: *treatments
          finding: |
            patient | study | position | region     | item      | category | visit | time
            2       | 21    | 1        | right lung | pneumonia | disease
            2       | 22    | 2        | right lung | pneumonia | disease
        ask:
          - {<<: *right, patient: 2, item: a, order: first, answer: [0]}

  - <<: *treatment
    id: "image_table.list_resolved_after_{{ kind }}.{{ what }}"
    for_each: {kind: [drug, procedure], what: [category, abnormality]}
    quota: {group: "{{ 'uncommon' if kind == 'drug' or what == 'category' }}", max_fraction: 0.1}
    question:
      - Which {{ x.things() }} were gone on the next chest X-ray after {{ treatment() }}?
      - List the {{ x.things() }} that had disappeared on the next CXR after {{ treatment() }}.
      - What {{ x.things() }} were no longer seen on the next chest X-ray after {{ treatment() }}?
      - After {{ treatment() }}, which {{ x.things() }} did the next chest film no longer show?
      - "Compare the chest radiographs before and after {{ treatment() }}: which {{ x.things() }} went away?"
      - Which {{ x.things() }} were gone on the follow-up CXR after {{ treatment() }}?
    answer: list
    sql: |
      SELECT {{ x.ask("b.study", "findings") }} {{ around_treatment() }}
      EXCEPT
      SELECT {{ x.ask("s.study", "findings") }} {{ around_treatment() }}
    examples:
      - rows: *treatments
        ask:
          - {patient: 2, category: disease, item: a, order: first, answer: [pneumonia]}
          - {patient: 2, category: disease, item: a, order: last, answer: dropped}
