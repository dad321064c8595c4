# Classifications of a whole note: emrQA's smoking and obesity subsets, and yes/no questions about
# risk factors. Only i2b2 2014 annotates evidence for them.
macros: |
  {% import "notes/entities.j2" as imported with context %}{% set spans = imported %}
  {% macro label(type) %}
  FROM kind.note_label AS l WHERE l.note = {{ note }} AND l.type = '{{ type }}'
  {% endmacro %}
  {% macro marked(indicator, factor) %}
  {{ spans.evidence("k.entity", "FROM kind.note_risk AS k WHERE k.note = " ~ note
    ~ " AND k.indicator = '" ~ indicator ~ "' AND k.item = " ~ factor) }}
  {% endmacro %}
shared:
  fields: &fields
    note_id: {slot: note}
    answer_form: {text: class}
    evidence: {sql: SELECT 1 AS start WHERE false}
  rows: &rows
    note_label: |
      patient | note | type           | item     | status
      1       | A    | smoking        | smoking  | current smoker
      2       | B    | smoking        | smoking  | past smoker
      3       | C    | smoking        | smoking  | current or past smoker
      4       | D    | smoking        | smoking  | non-smoker
      5       | E    | smoking        | smoking  | unknown
      1       | A    | disease        | gout     | present
      1       | A    | disease        | obesity  | present
      1       | A    | disease        | asthma   | absent
      1       | A    | disease        | diabetes | questionable
      1       | A    | stated disease | gout     | unmentioned
      1       | A    | stated disease | obesity  | present
      2       | B    | disease        | gout     | absent
      2       | B    | disease        | obesity  | absent
      2       | B    | disease        | asthma   | present
      1       | A    | risk factor    | diabetes | present
      1       | A    | risk factor    | obesity  | absent
      1       | A    | drug class     | statin   | present
      1       | A    | drug class     | insulin  | absent
      1       | A    | family history | CAD      | absent
      2       | B    | family history | CAD      | present

families:
  - id: note.smoking.status
    modality: note
    witness: &a_smoking_label {l: {kind: note_label, where: l.type = 'smoking'}}
    slots: {note: l.note}
    question:
      - What is the patient's smoking status, according to note {{ note }}?
      - What does note {{ note }} say about tobacco use?
      - What's the smoking status of the patient in note {{ note }}?
      - "Note {{ note }}: smoking status?"
      - Based on note {{ note }}, how should I chart the patient's smoking status?
      - Look up the patient's smoking status in note {{ note }}.
    hint: >-
      Answer current smoker, past smoker, non-smoker or unknown. Answer current or past smoker if the note
      does not say which.
    answer: text
    sql: SELECT l.status {{ label("smoking") }}
    fields: {<<: *fields, subset: {text: smoking}, logical_form: {text: Patient.smoking}}
    examples:
      - rows: *rows
        ask:
          - {note: B, answer: [past smoker]}
          - {note: E, answer: [unknown]}
          - {note: F, answer: dropped}

  - id: note.smoking.{{ time }}
    for_each:
      time:
        - {name: now, yes_if: "'current smoker'", no_if: "'past smoker', 'non-smoker'",
           ask: Does the patient currently smoke, use: current tobacco use, short: active smoker,
           direct: "Is the patient in note {} a current smoker", smokes: smokes now,
           other: is the patient currently smoking}
        - {name: ever, yes_if: "'current smoker', 'past smoker', 'current or past smoker'",
           no_if: "'non-smoker'",
           ask: Has the patient smoked at any point, use: past or present tobacco use,
           short: ever smoked, direct: "Has the patient in note {} ever smoked", smokes: has ever smoked,
           other: does the patient have any history of smoking}
    modality: note
    witness: *a_smoking_label
    slots: {note: l.note}
    near_miss: []
    question:
      - "{{ time.ask }}, according to note {{ note }}?"
      - Does note {{ note }} show {{ time.use }}?
      - "{{ time.direct(note) }}?"
      - "Note {{ note }}: {{ time.short }}?"
      - Check note {{ note }} and tell me if the patient {{ time.smokes }}.
      - Based on note {{ note }}, {{ time.other }}?
    hint: Yes means that the note's smoking status is {{ time.yes_if | replace("', '", "' or '") }}.
    answer: boolean
    sql: |
      SELECT l.status IN ({{ time.yes_if }}),
        l.status IN ({{ time.yes_if }}, {{ time.no_if }}) AS require_known
      {{ label("smoking") }}
    fields:
      <<: *fields
      subset: {text: smoking}
      logical_form: {text: "Patient.smoking in ({{ time.yes_if }})"}
    examples:
      - rows: *rows
        ask:
          - {note: A, answer: [1]}
          - {when: time == "now", note: B, answer: [0]}
          - {when: time == "now", note: C, answer: dropped}
          - {when: time == "ever", note: B, answer: [1]}
          - {when: time == "ever", note: C, answer: [1]}
          - {note: D, answer: [0]}
          - {note: E, answer: dropped}

  - id: note.obesity.has_disease
    modality: note
    witness: {l: {kind: note_label, where: l.type = 'disease'}}
    slots: {note: l.note, item: l.item}
    near_miss: []
    balance_by: [item]
    question:
      - Does the patient have {{ item }}, judging from note {{ note }}?
      - Should {{ item }} go on the problem list, based on note {{ note }}?
      - Does the patient in note {{ note }} have {{ item }}?
      - "Note {{ note }}: pt with {{ item }}?"
      - Read note {{ note }} and tell me if the patient has {{ item }}.
      - Does note {{ note }} support a diagnosis of {{ item }}?
    hint: >-
      Go by a clinician's judgment of the whole note, the label of the type disease. It may be inferred
      from drugs or results.
    answer: boolean
    sql: |
      SELECT l.status = 'present', l.status <> 'questionable' AS require_known
      {{ label("disease") }} AND l.item = {{ item }}
    fields:
      <<: *fields
      subset: {text: obesity}
      logical_form: {text: "Disease({{ item }}).status = present"}
    examples:
      - rows: *rows
        ask:
          - {note: A, item: gout, answer: [1]}
          - {note: A, item: asthma, answer: [0]}
          - {note: A, item: diabetes, answer: dropped}
          - {note: B, item: diabetes, answer: dropped}

  - id: note.obesity.stated_status
    modality: note
    witness: {l: {kind: note_label, where: l.type = 'stated disease'}}
    slots: {note: l.note, item: l.item}
    cap: {per: [note], at_most: 12}
    question:
      - Does note {{ note }} list {{ item }} as present, absent, questionable or unmentioned?
      - What does note {{ note }} explicitly say about {{ item }}?
      - What's the documented status of {{ item }} in note {{ note }}?
      - "Note {{ note }}: {{ item }} present, absent, questionable or not mentioned?"
      - Look up the documented status of {{ item }} in note {{ note }}.
      - What does note {{ note }} say about whether the patient has {{ item }}?
    hint: >-
      Answer present, absent, questionable or unmentioned. Go only by what the note states, the label of
      the type stated disease, and infer nothing.
    answer: text
    sql: SELECT l.status {{ label("stated disease") }} AND l.item = {{ item }}
    fields:
      <<: *fields
      subset: {text: obesity}
      logical_form: {text: "Disease({{ item }}).stated_status"}
    examples:
      - rows: *rows
        ask: [{note: A, item: gout, answer: [unmentioned]}, {note: A, item: obesity, answer: [present]}]

  - id: note.obesity.comorbidity
    modality: note
    witness: {l: {kind: note_label, where: "l.type = 'disease' AND l.item <> 'obesity'"}}
    slots: {note: l.note, item: l.item}
    near_miss: []
    balance_by: [item]
    question:
      - Does the patient have both obesity and {{ item }}, judging from note {{ note }}?
      - Should obesity and {{ item }} both go on the problem list, based on note {{ note }}?
      - Does the patient in note {{ note }} have both obesity and {{ item }}?
      - "Note {{ note }}: obese pt with {{ item }}?"
      - Read note {{ note }} and tell me if the patient is obese and has {{ item }}.
      - Does note {{ note }} support both obesity and {{ item }} as diagnoses?
    hint: >-
      Go by a clinician's judgment of the whole note, the labels of the type disease. They may be inferred
      from drugs or results.
    answer: boolean
    sql: |
      SELECT MIN(l.status) = 'present',
        COUNT(*) = 2 AND MAX(CAST(l.status = 'questionable' AS INT)) = 0 AS require_known
      {{ label("disease") }} AND l.item IN ('obesity', {{ item }})
    fields:
      <<: *fields
      subset: {text: obesity}
      logical_form: {text: "Disease(obesity).status = present and Disease({{ item }}).status = present"}
    examples:
      - rows: *rows
        ask:
          - {note: A, item: gout, answer: [1]}
          - {note: A, item: asthma, answer: [0]}
          - {note: B, item: asthma, answer: [0]}
          - {note: A, item: diabetes, answer: dropped}
          - {note: A, item: gallstones, answer: dropped}

  - id: note.risk.{{ sort }}
    for_each:
      sort:
        - {name: recorded, type: risk factor, indicator: mention, form: "exists(RiskFactor({}).mention)",
           noun: "a diagnosis of {}", ask: "Has the patient been diagnosed with {}", short: "documented hx of {}",
           direct: "Does the patient in note {1} have a documented history of {0}", has: "has {}",
           hint: "The note must name the condition; a reading or a drug is not enough."}
        - {name: on_drug_class, type: drug class, indicator: drug, form: "exists(Drug(?).class = {})",
           noun: "any {} use", ask: "Has the patient been on {} therapy", short: "ever on {} therapy",
           direct: "Has the patient in note {1} ever been on any {0}", has: "has been on {} therapy",
           hint: "Any drug of the class counts, taken or prescribed at any time."}
    modality: note
    witness: {l: {kind: note_label, where: "l.type = '{{ sort.type }}'"}}
    slots: {note: l.note, item: l.item}
    near_miss: []
    balance_by: [item]
    question:
      - Is {{ sort.noun(item) }} documented in note {{ note }}?
      - "{{ sort.ask(item) }}, according to note {{ note }}?"
      - "{{ sort.direct(item, note) }}?"
      - "Note {{ note }}: {{ sort.short(item) }}?"
      - Check whether {{ sort.noun(item) }} is charted anywhere in note {{ note }}.
      - Does note {{ note }} say the patient {{ sort.has(item) }}?
    hint: "{{ sort.hint }} The label has the type {{ sort.type }}."
    answer: boolean
    sql: SELECT l.status = 'present' {{ label(sort.type) }} AND l.item = {{ item }}
    fields:
      <<: *fields
      subset: {text: risk}
      logical_form: {text: "{{ sort.form(item) }}"}
      evidence:
        sql: "{{ marked(sort.indicator, item) }}"
        order_by: [start, end]
    examples:
      - rows: *rows
        ask:
          - {when: sort == "recorded", note: A, item: diabetes, answer: [1]}
          - {when: sort == "recorded", note: A, item: obesity, answer: [0]}
          - {when: sort == "on_drug_class", note: A, item: statin, answer: [1]}
          - {when: sort == "on_drug_class", note: A, item: insulin, answer: [0]}
          - {note: A, item: gout, answer: dropped}

  - id: note.risk.family_history
    modality: note
    witness: {l: {kind: note_label, where: l.type = 'family history'}}
    slots: {note: l.note}
    near_miss: []
    question:
      - Does note {{ note }} document a family history of premature coronary disease?
      - Did a close relative have early coronary disease, according to note {{ note }}?
      - Does the patient in note {{ note }} have a family history of premature CAD?
      - "Note {{ note }}: family hx of early CAD?"
      - Check whether note {{ note }} reports premature CAD in a first-degree relative.
      - Is there any family history of early coronary disease in note {{ note }}?
    hint: >-
      Only a parent, sibling or child counts, and no means that the note reports none. The label has the
      type family history.
    answer: boolean
    sql: SELECT l.status = 'present' {{ label("family history") }}
    fields:
      <<: *fields
      subset: {text: risk}
      logical_form: {text: exists(RiskFactor(family history).mention)}
      evidence: {sql: "{{ marked('mention', \"'family history'\") }}", order_by: [start, end]}
    examples:
      - rows: *rows
        ask: [{note: A, answer: [0]}, {note: B, answer: [1]}, {note: C, answer: dropped}]
