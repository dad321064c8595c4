# emrQA's risk-factor subset. A note is the concatenation of one patient's records. i2b2 2014
# annotates only the readings above a cut-off, so questions ask for raised readings, not for all.
macros: |
  {% import "notes/entities.j2" as imported with context %}{% set spans = imported %}
  {% macro signs(condition) %}
  FROM kind.note_risk AS k WHERE k.note = {{ note }} AND {{ condition }}
  {% endmacro %}
  {% macro mentioned() %}{{ signs("k.indicator = 'mention' AND k.item = " ~ item) }}{% endmacro %}
  {% macro of_class() %}{{ signs("k.indicator = 'drug' AND k.item = " ~ item) }}{% endmacro %}
  {% macro of_sign() %}{{ signs("k.indicator = '" ~ sign.indicator ~ "'") }}{% endmacro %}
  {% macro at_edge(rows) %}{{ rows }} AND k.record = (SELECT {{ edge.sql }}(k.record) {{ rows }}){% endmacro %}
  {% macro is_named_factor() %}k.indicator = 'mention' AND k.item <> 'family history'{% endmacro %}
  {% macro part() %}{{ " systolic" if sign == "pressure" else "" }}{% endmacro %}
  {% macro mention_hint() -%}
  A mention names the condition; a reading or a drug is not one.
  {%- endmacro %}
  {% macro reading_hint() -%}
  Quote each reading as the note writes it, with the measurement's name if that comes just before it. Its indicator is {{ sign.indicator }}.
  {%- endmacro %}
shared:
  fields: &fields
    note_id: {slot: note}
    subset: {text: risk}
    answer_form: {text: span}
  readings: &readings
    - {name: a1c, indicator: a1c, noun: HbA1c, results: results,
       cut: 6.5%, from: 7, step: 1}
    - {name: glucose, indicator: glucose, noun: fasting glucose, results: readings,
       cut: 126 mg/dL, from: 150, step: 25}
    - {name: pressure, indicator: blood pressure, noun: blood pressure, results: readings,
       cut: 140/90, from: 150, step: 10}
    - {name: cholesterol, indicator: cholesterol, noun: total cholesterol, results: results,
       cut: 240 mg/dL, from: 250, step: 25}
    - {name: ldl, indicator: ldl, noun: LDL, results: results,
       cut: 100 mg/dL, from: 120, step: 20}
    - {name: bmi, indicator: bmi, noun: BMI, results: values,
       cut: 30, from: 35, step: 5}
  reading_rows: &reading_rows
    note_risk: |
      patient | note | indicator            | record | text   | reading
      1       | A    | {{ sign.indicator }} | 1      | was 180 | 180
      1       | A    | {{ sign.indicator }} | 2      | was 150 | 150
      1       | A    | {{ sign.indicator }} | 2      | was 160 | 160
      1       | A    | mention              | 3      | HTN     |
      2       | B    | {{ sign.indicator }} | 1      | was 190 | 190
      2       | B    | {{ sign.indicator }} | 4      | high    |
  rows: &rows
    note_risk: |
      patient | note | item     | indicator | record | record_date | text
      1       | A    | diabetes | glucose   | 1      | Jan 5 2070  | glucose 200
      1       | A    | diabetes | mention   | 2      | Mar 1 2071  | DM2
      1       | A    | diabetes | mention   | 2      | Mar 1 2071  | diabetes
      1       | A    | diabetes | mention   | 3      | Jun 9 2072  | diabetes
      1       | A    | obesity  | mention   | 4      | Feb 2 2073  | obese
      1       | A    | statin   | drug      | 1      | Jan 5 2070  | Zocor
      1       | A    | statin   | drug      | 4      | Feb 2 2073  | atorvastatin
      1       | A    | statin   | drug      | 4      | Feb 2 2073  | ZOCOR
      1       | A    | insulin  | drug      | 4      | Feb 2 2073  | glargine
      1       | A    | CAD      | event     | 1      | Jan 5 2070  | MI
      1       | A    | CAD      | test      | 2      | Mar 1 2071  | positive stress test
      1       | A    | CAD      | symptom   | 2      | Mar 1 2071  | angina
      2       | B    | diabetes | mention   | 1      |             | IDDM
      2       | B    | diabetes | mention   | 2      | Jan 1 2080  | IDDM
  a_mention: &a_mention
    modality: note
    witness: {k: {kind: note_risk, where: "{{ is_named_factor() }}"}}
    slots: {note: k.note, item: k.item}

families:
  - <<: *a_mention
    id: note.risk.dates
    question:
      - On what dates is {{ item }} documented in note {{ note }}?
      - What are the dates of the visits that mention {{ item }} in note {{ note }}?
      - On which visit dates was {{ item }} charted in note {{ note }}?
      - "Note {{ note }}: dates of the visits that list {{ item }}?"
      - When does {{ item }} come up in note {{ note }}?
      - List the dates when {{ item }} was documented in note {{ note }}.
    hint: Give the date of each record that mentions the condition. {{ mention_hint() }}
    answer: list
    sql: SELECT DISTINCT k.record_date {{ mentioned() }}
    fields:
      <<: *fields
      logical_form: {text: "RiskFactor({{ item }}).date"}
      evidence: {sql: "{{ spans.evidence('k.date_entity', mentioned()) }}", order_by: [start, end]}
    examples:
      - rows: *rows
        ask:
          - {note: A, item: diabetes, answer: [Mar 1 2071, Jun 9 2072]}
          - {note: B, item: diabetes, answer: dropped}  # one record has no date

  - <<: *a_mention
    id: note.risk.{{ edge }}_date
    for_each:
      edge:
        - {name: first, sql: MIN, other: earliest, adjective: earliest}
        - {name: last, sql: MAX, other: latest, adjective: most recent}
    # Two records make first and last differ.
    witness:
      k:
        sql: |
          SELECT k.patient AS patient, k.note AS note, k.item AS item FROM kind.note_risk AS k
          WHERE {{ is_named_factor() }}
          GROUP BY k.patient, k.note, k.item HAVING COUNT(DISTINCT k.record) > 1
    question:
      - When was {{ item }} {{ edge }} documented in note {{ note }}?
      - What's the date of the {{ edge.adjective }} visit that lists {{ item }} in note {{ note }}?
      - When was {{ item }} {{ edge }} mentioned in note {{ note }}?
      - "Note {{ note }}: {{ item }} {{ edge }} noted when?"
      - Find the date of the {{ edge.adjective }} mention of {{ item }} in note {{ note }}.
      - In note {{ note }}, on what date was {{ item }} {{ edge }} charted?
    hint: Give the date of the {{ edge.other }} record that mentions the condition. {{ mention_hint() }}
    answer: text
    sql: SELECT DISTINCT k.record_date {{ at_edge(mentioned()) }}
    fields:
      <<: *fields
      logical_form: {text: "{{ edge.other }}(RiskFactor({{ item }})).date"}
      evidence:
        sql: "{{ spans.evidence('k.date_entity', at_edge(mentioned())) }}"
        order_by: [start, end]
    examples:
      - rows: *rows
        ask:
          - {when: edge == "first", note: A, item: diabetes, answer: [Mar 1 2071]}
          - {when: edge == "first", note: B, item: diabetes, answer: dropped}
          - {when: edge == "last", note: A, item: diabetes, answer: [Jun 9 2072]}

  - <<: *a_mention
    id: note.risk.wording
    question:
      - How is the {{ item }} diagnosis worded in note {{ note }}?
      - What terms does note {{ note }} use for {{ item }}?
      - Show me the mentions of {{ item }} in note {{ note }}.
      - "Note {{ note }}: exact wording for {{ item }}?"
      - Quote the phrases that document {{ item }} in note {{ note }}.
      - How is the patient's {{ item }} documented in note {{ note }}?
    hint: Quote each different term or abbreviation for the condition. {{ mention_hint() }}
    answer: list
    sql: SELECT DISTINCT k.text {{ mentioned() }}
    fields:
      <<: *fields
      logical_form: {text: "RiskFactor({{ item }}).mention"}
      evidence: {sql: "{{ spans.evidence('k.entity', mentioned()) }}", order_by: [start, end]}
    examples:
      - rows: *rows
        ask: [{note: A, item: diabetes, answer: [DM2, diabetes]}]

  - id: note.risk.drugs_of_class
    modality: note
    witness:
      k: {kind: note_risk, where: "k.indicator = 'drug' AND k.item NOT IN ('aspirin', 'metformin', 'niacin', 'ezetimibe')"}
    slots: {note: k.note, item: k.item}
    question:
      - Which {{ item }} has the patient been on, according to note {{ note }}?
      - What {{ item }} was prescribed in note {{ note }}?
      - Which {{ item }} has the patient in note {{ note }} taken?
      - "Note {{ note }}: which {{ item }}?"
      - List every {{ item }} the patient has been on in note {{ note }}.
      - In note {{ note }}, what {{ item }} was the patient on?
    hint: Name every drug of this class that was taken or prescribed at any time.
    answer: list
    sql: SELECT MAX(k.text) {{ of_class() }} GROUP BY LOWER(k.text)
    fields:
      <<: *fields
      logical_form: {text: "Drug(?).class = {{ item }}"}
      evidence: {sql: "{{ spans.evidence('k.entity', of_class()) }}", order_by: [start, end]}
    examples:
      - rows: *rows
        ask: [{note: A, item: statin, answer: [Zocor, atorvastatin]}, {note: B, item: statin, answer: dropped}]

  - id: note.risk.coronary_{{ sign }}
    for_each:
      sign:
        - {name: events, indicator: event, nouns: coronary events and interventions, short: CAD events,
           ask: What coronary events or procedures has the patient had,
           direct: "What cardiac events or interventions has the patient in note {} had",
           meaning: "an event, such as an infarction or a revascularization"}
        - {name: tests, indicator: test, nouns: positive tests for CAD, short: test results showing CAD,
           ask: Which test results point to coronary disease,
           direct: "Which tests showed coronary artery disease in note {}", meaning: a test and its result}
        - {name: symptoms, indicator: symptom, nouns: symptoms of coronary disease, short: CAD symptoms,
           ask: What anginal symptoms has the patient had,
           direct: "What CAD symptoms does the patient in note {} have", meaning: a symptom}
    modality: note
    witness: &of_the_sign {k: {kind: note_risk, where: "k.indicator = '{{ sign.indicator }}'"}}
    slots: {note: k.note}
    question:
      - What {{ sign.nouns }} are documented in note {{ note }}?
      - "{{ sign.ask }}, according to note {{ note }}?"
      - "{{ sign.direct(note) }}?"
      - "Note {{ note }}: {{ sign.short }}?"
      - Pull the {{ sign.short }} from note {{ note }}.
      - List the patient's {{ sign.nouns }} from note {{ note }}.
    hint: Quote each different passage that indicates coronary artery disease by {{ sign.meaning }}.
    answer: list
    sql: SELECT DISTINCT k.text {{ of_sign() }}
    fields:
      <<: *fields
      logical_form: {text: "RiskFactor(coronary artery disease).{{ sign.indicator }}"}
      evidence: &sign_evidence {sql: "{{ spans.evidence('k.entity', of_sign()) }}", order_by: [start, end]}
    examples:
      - rows: *rows
        ask:
          - {when: sign == "events", note: A, answer: [MI]}
          - {when: sign == "tests", note: A, answer: [positive stress test]}
          - {when: sign == "symptoms", note: A, answer: [angina]}

  - id: note.risk.raised_{{ sign }}
    for_each: {sign: *readings}
    modality: note
    witness: *of_the_sign
    slots: {note: k.note}
    question:
      - Which {{ sign.noun }} {{ sign.results }} in note {{ note }} are elevated?
      - What high {{ sign.noun }} {{ sign.results }} has the patient had, according to note {{ note }}?
      - What elevated {{ sign.noun }} {{ sign.results }} are documented in note {{ note }}?
      - "Note {{ note }}: {{ sign.noun }} {{ sign.results }} over {{ sign.cut }}?"
      - Pull every {{ sign.noun }} above {{ sign.cut }} from note {{ note }}.
      - Show me the high {{ sign.noun }} {{ sign.results }} in note {{ note }}.
    hint: Elevated or high means above {{ sign.cut }}. {{ reading_hint() }}
    answer: list
    sql: SELECT DISTINCT k.text {{ of_sign() }}
    fields:
      <<: *fields
      logical_form: {text: "Reading({{ sign.noun }}).value > {{ sign.cut }}"}
      evidence: *sign_evidence
    examples:
      - rows: *reading_rows
        ask: [{note: A, answer: [was 180, was 150, was 160]}]

  - id: note.risk.latest_raised_{{ sign }}
    for_each: {sign: *readings, edge: [{name: last, sql: MAX}]}
    modality: note
    # With raised readings in one record only, the first of them would also be the latest.
    witness:
      k:
        sql: |
          SELECT k.patient AS patient, k.note AS note FROM kind.note_risk AS k
          WHERE k.indicator = '{{ sign.indicator }}'
          GROUP BY k.patient, k.note HAVING COUNT(DISTINCT k.record) > 1
    slots: {note: k.note}
    question:
      - What's the most recent high {{ sign.noun }} reading in note {{ note }}?
      - What was the patient's last {{ sign.noun }} over {{ sign.cut }}, according to note {{ note }}?
      - What was the last elevated {{ sign.noun }} in note {{ note }}?
      - "Note {{ note }}: latest elevated {{ sign.noun }}?"
      - Look up the latest {{ sign.noun }} above {{ sign.cut }} in note {{ note }}.
      - In note {{ note }}, what was the patient's most recent elevated {{ sign.noun }}?
    hint: >-
      Elevated or high means above {{ sign.cut }}. Give all such readings of the latest record that has
      one. {{ reading_hint() }}
    answer: list
    sql: SELECT DISTINCT k.text {{ at_edge(of_sign()) }}
    fields:
      <<: *fields
      logical_form: {text: "latest(Reading({{ sign.noun }}).value > {{ sign.cut }})"}
      evidence: {sql: "{{ spans.evidence('k.entity', at_edge(of_sign())) }}", order_by: [start, end]}
    examples:
      - rows: *reading_rows
        ask: [{note: A, answer: [was 150, was 160]}]

  # The threshold is a round number above the annotation cut-off, so every higher reading is annotated.
  - id: note.risk.{{ sign }}_above
    for_each: {sign: *readings}
    modality: note
    witness:
      k:
        sql: |
          SELECT k.patient AS patient, k.note AS note,
            CAST(FLOOR(k.reading / {{ sign.step }}) * {{ sign.step }} AS INT) AS threshold
          FROM kind.note_risk AS k
          WHERE k.indicator = '{{ sign.indicator }}' AND k.reading >= {{ sign["from"] }}
    slots: {note: k.note, mark: k.threshold}
    question:
      - Which {{ sign.noun }} {{ sign.results }} in note {{ note }} are above {{ mark }}{{ part() }}?
      - What {{ sign.noun }} {{ sign.results }} higher than {{ mark }}{{ part() }} has the patient had, per note {{ note }}?
      - Which of the patient's {{ sign.noun }} {{ sign.results }} in note {{ note }} were over {{ mark }}{{ part() }}?
      - "Note {{ note }}: {{ sign.noun }} {{ sign.results }} over {{ mark }}{{ part() }}?"
      - Pull every {{ sign.noun }} greater than {{ mark }}{{ part() }} from note {{ note }}.
      - Show me the {{ sign.noun }} {{ sign.results }} above {{ mark }}{{ part() }} in note {{ note }}.
    hint: A reading that equals the limit does not count. {{ reading_hint() }}
    answer: list
    sql: |
      SELECT DISTINCT k.text,
        NOT EXISTS (SELECT 1 {{ of_sign() }} AND k.reading IS NULL) AS require_every_number
      {{ of_sign() }} AND k.reading > {{ mark }}
    fields:
      <<: *fields
      logical_form: {text: "Reading({{ sign.noun }}).value > {{ mark }}"}
      evidence:
        sql: "{{ spans.evidence('k.entity', of_sign() ~ ' AND k.reading > ' ~ mark) }}"
        order_by: [start, end]
    examples:
      - rows: *reading_rows
        ask:
          - {note: A, mark: 150, answer: [was 180, was 160]}
          - {note: B, mark: 150, answer: dropped}  # the reading "high" may also be above 150
