# What a note affirms, denies and lists. Something that the note does not mention never gives "no".
macros: |
  {% import "notes/entities.j2" as imported with context %}{% set spans = imported %}
  {% macro named() %}{{ spans.mentions("e.type = '" ~ thing ~ "' AND e.item = " ~ item) }}{% endmacro %}
  {% macro listed() %}
  {{ spans.mentions("e.type = '" ~ group.type ~ "' AND e.assertion = '" ~ group.assertion ~ "'") }}
  {% endmacro %}
  {% macro stated() %}
  FROM kind.note_relation AS r
  WHERE r.note = {{ note }} AND {{ spans.one_of("r.relation", detail.relations) }} AND r.head = {{ item }}
  {% endmacro %}
shared:
  fields: &fields
    note_id: {slot: note}
    subset: {text: "{{ thing.subset }}"}
    answer_form: {text: class}
    evidence: {sql: "{{ spans.evidence('e.entity', named()) }}", order_by: [start, end]}
  rows: &rows
    note_entity: |
      patient | note | type           | item       | text        | assertion
      1       | A    | problem        | cough      | Cough       | present
      1       | A    | problem        | cough      | cough       | present
      1       | A    | problem        | fever      | fever       | absent
      1       | A    | problem        | rash       | rash        | present
      1       | A    | problem        | rash       | rash        | absent
      1       | A    | problem        | asthma     | asthma      | possible
      1       | A    | problem        | stroke     | a stroke    | someone_else
      1       | A    | problem        | wheeze     | wheeze      | hypothetical
      1       | A    | problem        | pain       | pain        | unclear
      1       | A    | drug           | aspirin    | aspirin     | present
      1       | A    | drug           | heparin    | heparin     | absent
      1       | A    | drug           | codeine    | codeine     | allergy
      1       | A    | treatment      | oxygen     | oxygen      | present
      1       | A    | treatment      | surgery    | surgery     | absent
      1       | A    | test           | ECG        | an ECG      | present
      1       | A    | age            | 54 years   | 54 years    | present
      1       | A    | history        | ex-smoker  | ex-smoker   | present
      1       | A    | family_history | twin died  | twin died   | present
      2       | B    | problem        | fever      | fever       | present
      2       | B    | drug           | heparin    | heparin     | present
      2       | B    | age            | 30 years   | 30 years    | present
      2       | B    | age            | 3 days     | 3 days      | present

families:
  - id: note.{{ thing.id }}
    for_each:
      # "Any" and "the" suit a name of either number, countable or not.
      thing:
        - {name: problem, id: relations.problem_present, subset: relations,
           ask: "Did the patient have any {}", reported: "Is note {1} positive for {0}",
           direct: "Does note {1} document any {0}", short: "any {}", had: "had any {}",
           other: "was there any evidence of {}"}
        - {name: drug, id: medication.given, subset: medication,
           ask: "Did the patient receive {}", reported: "Does note {1} show that the patient took {0}",
           direct: "Was the patient in note {1} given {0}", short: "{} given", had: "was on {}",
           other: "did the patient actually get any {}"}
        - {name: treatment, id: relations.treatment_given, subset: relations,
           ask: "Did the patient receive the {}", reported: "Did they go ahead with the {0} in note {1}",
           direct: "Did the patient in note {1} end up getting the {0}", short: "treated with {}",
           had: "had the {}", other: "did the patient actually get the {}"}
    modality: note
    witness:
      e:
        kind: note_entity
        where: >-
          e.type = '{{ thing }}' AND e.assertion IN ('present', 'absent')
          AND e.askable = 1 AND e.unanimous = 1 AND {{ spans.is_noun_phrase("e.item") }}
    slots: {note: e.note, item: e.item}
    near_miss: []
    cap: {per: [note], at_most: 12}
    question:
      - "{{ thing.ask(item) }}, according to note {{ note }}?"
      - "{{ thing.reported(item, note) }}?"
      - "{{ thing.direct(item, note) }}?"
      - "Note {{ note }}: {{ thing.short(item) }}?"
      - Check note {{ note }} and tell me if the patient {{ thing.had(item) }}.
      - In note {{ note }}, {{ thing.other(item) }}?
    hint: Yes means that the note's assertion is present, and no that it is absent.
    answer: boolean
    sql: |
      SELECT DISTINCT e.assertion = 'present', e.assertion IN ('present', 'absent') AS require_plain
      {{ named() }}
    fields:
      <<: *fields
      logical_form: {text: "{{ thing | capitalize }}({{ item }}).assertion = present"}
    examples:
      - rows: *rows
        ask:
          - {when: thing == "problem", note: A, item: cough, answer: [1]}
          - {when: thing == "problem", note: A, item: fever, answer: [0]}
          - {when: thing == "problem", note: A, item: rash, answer: dropped}
          - {when: thing == "problem", note: A, item: asthma, answer: dropped}
          - {when: thing == "problem", note: A, item: stroke, answer: dropped}
          - {when: thing == "drug", note: A, item: aspirin, answer: [1]}
          - {when: thing == "drug", note: A, item: heparin, answer: [0]}
          - {when: thing == "drug", note: A, item: codeine, answer: dropped}
          - {when: thing == "treatment", note: A, item: oxygen, answer: [1]}
          - {when: thing == "treatment", note: A, item: surgery, answer: [0]}
          - {note: B, item: aspirin, answer: dropped}

  - id: note.relations.problem_status
    for_each: {thing: [{name: problem, subset: relations}]}
    modality: note
    witness:
      e:
        kind: note_entity
        where: >-
          e.type = 'problem' AND e.assertion IN ('present', 'absent', 'possible')
          AND e.askable = 1 AND e.unanimous = 1 AND {{ spans.is_noun_phrase("e.item") }}
    slots: {note: e.note, item: e.item}
    cap: {per: [note], at_most: 12}
    question:
      - What's the status of {{ item }} in note {{ note }}?
      - Does note {{ note }} confirm or rule out {{ item }}, or just raise the possibility?
      - Does note {{ note }} document {{ item }} as present, absent or possible?
      - "Note {{ note }}: {{ item }} present, absent or possible?"
      - "Check note {{ note }} for {{ item }}: present, absent or possible?"
      - Did note {{ note }} confirm, rule out or only suspect {{ item }}?
    hint: Answer present, absent or possible.
    answer: text
    sql: |
      SELECT DISTINCT e.assertion, e.assertion IN ('present', 'absent', 'possible') AS require_offered
      {{ named() }}
    fields:
      <<: *fields
      logical_form: {text: "Problem({{ item }}).assertion"}
    examples:
      - rows: *rows
        ask:
          - {note: A, item: cough, answer: [present]}
          - {note: A, item: fever, answer: [absent]}
          - {note: A, item: asthma, answer: [possible]}
          - {note: A, item: rash, answer: dropped}
          - {note: A, item: pain, answer: dropped}

  # Covers only the types for which every instance is annotated, so that the list is complete.
  - id: note.{{ group.subset }}.{{ group }}
    for_each:
      group:
        - {name: all_drugs, subset: medication, type: drug, assertion: present,
           nouns: medications, short: med list, ask: Which drugs did the patient get,
           direct: "What meds was the patient in note {} on",
           meaning: ": those taken or prescribed, but not allergies"}
        - {name: all_tests, subset: relations, type: test, assertion: present,
           nouns: tests, short: tests done, ask: What workup did the patient have,
           direct: "What tests did the patient in note {} have"}
        - {name: all_treatments, subset: relations, type: treatment, assertion: present,
           nouns: treatments, short: treatments given, ask: How was the patient treated,
           direct: "What treatments did the patient in note {} receive"}
        - {name: problems_present, subset: relations, type: problem, assertion: present,
           nouns: confirmed symptoms and diagnoses, short: problem list,
           ask: What symptoms and conditions did the patient have,
           direct: "What medical problems does the patient in note {} have"}
        - {name: problems_absent, subset: relations, type: problem, assertion: absent,
           nouns: pertinent negatives, short: negative findings,
           ask: Which symptoms or conditions did the patient not have,
           direct: "What was denied or ruled out in note {}"}
        - {name: problems_possible, subset: relations, type: problem, assertion: possible,
           nouns: suspected diagnoses, short: possible diagnoses, ask: What is on the differential,
           direct: "Which conditions are suspected but not confirmed in note {}"}
        - {name: problems_to_watch_for, subset: relations, type: problem, assertion: hypothetical,
           nouns: warning signs to watch for, short: return precautions,
           ask: Which problems should we look out for,
           direct: "What does note {} say the patient should watch for",
           meaning: ": those that may yet arise"}
        - {name: problems_of_others, subset: relations, type: problem, assertion: someone_else,
           nouns: family history items, short: conditions in relatives or contacts,
           ask: What problems did the patient's relatives or contacts have,
           direct: "What conditions do the patient's family or contacts have, per note {}",
           meaning: ": those of a relative or of anyone else but the patient"}
    modality: note
    witness:
      e:
        kind: note_entity
        where: e.type = '{{ group.type }}' AND e.assertion = '{{ group.assertion }}' AND e.listable = 1
    slots: {note: e.note}
    question:
      - What {{ group.nouns }} are documented in note {{ note }}?
      - "{{ group.ask }}, according to note {{ note }}?"
      - "{{ group.direct(note) }}?"
      - "Note {{ note }}: {{ group.short }}?"
      - Pull the {{ group.short }} from note {{ note }}.
      - List all the {{ group.nouns }} in note {{ note }}.
    hint: >-
      Give every {{ group.type }} whose assertion is
      {{ group.assertion }}{{ group.meaning | default('') }}.
    answer: list
    sql: SELECT MAX(e.text) {{ listed() }} GROUP BY e.item
    fields: &of_a_list
      note_id: {slot: note}
      subset: {text: "{{ group.subset }}"}
      answer_form: {text: span}
      logical_form: {text: "{{ group.type | capitalize }}(?).assertion = {{ group.assertion }}"}
      evidence: {sql: "{{ spans.evidence('e.entity', listed()) }}", order_by: [start, end]}
    examples:
      - rows: *rows
        ask:
          - {when: group == "all_drugs", note: A, answer: [aspirin]}
          - {when: group == "all_tests", note: A, answer: [an ECG]}
          - {when: group == "all_treatments", note: A, answer: [oxygen]}
          - {when: group == "problems_present", note: A, answer: [cough, rash]}
          - {when: group == "problems_absent", note: A, answer: [fever, rash]}
          - {when: group == "problems_possible", note: A, answer: [asthma]}
          - {when: group == "problems_to_watch_for", note: A, answer: [wheeze]}
          - {when: group == "problems_of_others", note: A, answer: [a stroke]}

  - id: note.case.{{ group }}
    for_each:
      group:
        - {name: history, subset: case_report, type: history, assertion: present,
           noun: past medical history, short: PMH and social history, ask: What history does the patient have,
           meaning: ". It covers the patient's own past health and habits"}
        - {name: family_history, subset: case_report, type: family_history, assertion: present,
           noun: family history, short: family hx, ask: What do we know about the health of the patient's family}
    modality: note
    witness: {e: {kind: note_entity, where: "e.type = '{{ group.type }}'"}}
    slots: {note: e.note}
    question:
      - What does note {{ note }} say about the patient's {{ group.noun }}?
      - "{{ group.ask }}, according to note {{ note }}?"
      - What's the patient's {{ group.noun }} in note {{ note }}?
      - "Note {{ note }}: {{ group.short }}?"
      - Pull the {{ group.noun }} from note {{ note }}.
      - What {{ group.noun }} is documented in note {{ note }}?
    hint: >-
      Quote every passage of the type {{ group.type }} whose assertion is
      present{{ group.meaning | default('') }}.
    answer: list
    sql: SELECT MAX(e.text) {{ listed() }} GROUP BY e.item
    fields: {<<: *of_a_list, logical_form: {text: "Patient.{{ group }}"}}
    examples:
      - rows: *rows
        ask:
          - {when: group == "history", note: A, answer: [ex-smoker]}
          - {when: group == "family_history", note: A, answer: [twin died]}
          - {note: B, answer: dropped}

  - id: note.case.age
    for_each: {group: [{name: age, subset: case_report, type: age, assertion: present}]}
    modality: note
    witness: {e: {kind: note_entity, where: e.type = 'age'}}
    slots: {note: e.note}
    question:
      - How old is the patient in note {{ note }}?
      - What age does note {{ note }} give for the patient?
      - What's the patient's age in note {{ note }}?
      - "Note {{ note }}: patient age?"
      - Look up the patient's age in note {{ note }}.
      - How old was the patient, according to note {{ note }}?
    hint: Give the age as the note writes it, with its unit.
    answer: text
    sql: SELECT MAX(e.text) {{ listed() }} GROUP BY e.item
    fields: {<<: *of_a_list, logical_form: {text: Patient.age}}
    examples:
      - rows: *rows
        ask: [{note: A, answer: [54 years]}, {note: B, answer: dropped}]  # note B describes two people

  - id: note.medication.states_{{ detail }}
    for_each:
      detail:
        - {name: dose, relations: dose strength, noun: a dose, clause: "what dose of {} to give"}
        - {name: route, relations: route, noun: a route, clause: "which route to use for {}"}
        - {name: frequency, relations: frequency, noun: a frequency, clause: "how often to give {}"}
        - {name: duration, relations: duration, noun: a duration, clause: "how long to continue {}"}
    modality: note
    witness:
      e:
        sql: |
          SELECT e.patient AS patient, e.note AS note, e.item AS item
          FROM kind.note_entity AS e JOIN kind.note AS n ON n.note = e.note
          WHERE e.type = 'drug' AND e.assertion = 'present' AND e.askable = 1 AND e.unanimous = 1
            AND {{ spans.is_noun_phrase("e.item") }}
            AND LIST_CONTAINS(STRING_SPLIT(n.complete, ' '), '{{ detail }}')
    slots: {note: e.note, item: e.item}
    near_miss: []
    cap: {per: [note], at_most: 12}
    question:
      - Does note {{ note }} give {{ detail.noun }} for {{ item }}?
      - Can I tell from note {{ note }} {{ detail.clause(item) }}?
      - Is {{ detail.noun }} documented for {{ item }} in note {{ note }}?
      - "Note {{ note }}: any {{ detail }} listed for {{ item }}?"
      - Check whether note {{ note }} specifies {{ detail.noun }} for {{ item }}.
      - Does note {{ note }} say {{ detail.clause(item) }}?
    hint: "{{ spans.relation_hint(detail.relations) }}"
    answer: boolean
    require: {unambiguous_values: "NOT EXISTS (SELECT 1 {{ stated() }} AND r.head_askable = 0)"}
    sql: SELECT COUNT(*) > 0 {{ stated() }}
    fields:
      note_id: {slot: note}
      subset: {text: medication}
      answer_form: {text: class}
      logical_form: {text: "exists(Drug({{ item }}).{{ detail }})"}
      evidence: {sql: "{{ spans.evidence('r.tail_entity', stated()) }}", order_by: [start, end]}
    examples:
      - rows:
          note_relation: |
            patient | note | relation     | head      | tail      | head_askable
            1       | A    | {{ detail }} | aspirin   | something | 1
            1       | A    | reason       | heparin   | clot      | 1
            1       | A    | {{ detail }} | cisplatin | 3 cycles  | 0
            2       | B    | {{ detail }} | heparin   | something | 1
        ask:
          - {note: A, item: aspirin, answer: [1]}
          - {note: A, item: heparin, answer: [0]}
          - {note: A, item: cisplatin, answer: dropped}
