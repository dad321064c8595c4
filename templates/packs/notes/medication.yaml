# emrQA's medication subset: questions about the drugs in a note.
macros: |
  {% import "notes/entities.j2" as imported with context %}{% set spans = imported %}
  {% macro details_for_problem() %}
  FROM kind.note_relation AS r JOIN kind.note_relation AS d ON d.note = r.note AND d.head = r.head
  WHERE r.note = {{ note }} AND r.relation = 'reason' AND r.tail = {{ item }}
    AND {{ spans.one_of("d.relation", detail.relations) }}
  {% endmacro %}
shared:
  fields: &fields
    note_id: {slot: note}
    subset: {text: medication}
    answer_form: {text: span}
  follows_a_link: &follows_a_link
    modality: note
    witness: {r: {kind: note_relation, where: "{{ spans.drawn() }}"}}
    slots: {note: r.note, item: "r.{{ link.given }}"}
    cap: {per: [note], at_most: 12}
    hint: "{{ spans.link_hint() }}"
    answer: list
    sql: "{{ spans.linked() }}"
    fields:
      <<: *fields
      logical_form: {text: "{{ link.form(item) }}"}
      evidence: {sql: "{{ spans.linked_evidence() }}", order_by: [start, end]}
  rows: &rows
    note_relation: |
      patient | note | relation       | head     | head_text | tail        | tail_text   | tail_entity | head_entity
      1       | A    | strength       | warfarin | Warfarin  | 5 mg        | 5 mg        | 1           | 21
      1       | A    | dose           | warfarin | Warfarin  | two         | Two         | 2           | 21
      1       | A    | form           | warfarin | Warfarin  | tablet      | Tablet      | 3           | 21
      1       | A    | route          | warfarin | Warfarin  | po          | PO          | 4           | 21
      1       | A    | route          | warfarin | warfarin  | po          | po          | 5           | 21
      1       | A    | route          | warfarin | warfarin  | by tube     | by tube     | 6           | 21
      1       | A    | frequency      | warfarin | Warfarin  | nightly     | nightly     | 7           | 21
      1       | A    | duration       | warfarin | Warfarin  | for 90 days | for 90 days | 8           | 21
      1       | A    | reason         | warfarin | warfarin  | clot        | clot        | 9           | 21
      1       | A    | adverse_effect | warfarin | warfarin  | bruising    | bruising    | 10          | 21
      1       | A    | reason         | heparin  | Heparin   | clot        | clot        | 9           | 22
      1       | A    | route          | heparin  | Heparin   | iv          | IV          | 11          | 22
      1       | A    | reason         | arnica   | arnica    | bruising    | bruising    | 10          | 23
      1       | A    | dose           | arnica   | arnica    | 1 g         | 1 g         | 12          | 23
      1       | A    | frequency      | arnica   | arnica    | bid         | BID         | 13          | 23
      2       | B    | dose           | warfarin | warfarin  | 1 mg        | 1 mg        | 4           | 21
      2       | B    | reason         | aspirin  | aspirin   | clot        | clot        | 5           | 24
    note_span: |
      patient | note | entity | text    | start_offset | end_offset | line
      1       | A    | 4      | PO      | 20           | 22         | 1
      1       | A    | 5      | po      | 70           | 72         | 3
      1       | A    | 6      | by tube | 40           | 47         | 2
      1       | A    | 11     | IV      | 90           | 92         | 4
      2       | B    | 4      | 1 mg    | 9            | 13         | 1

families:
  - <<: *follows_a_link
    id: note.medication.{{ link }}
    for_each:
      link:
        - {name: strength, relations: strength, given: head, form: "Drug({}).strength",
           noun: strength, short: strength, ask: "What strength of {} did the patient take",
           direct: "What strength of {0} is listed in note {1}",
           other: "which strength of {} was the patient on"}
        # n2c2 labels "25 mg" as a strength and "two" as a dose. Both answer "how much".
        - {name: dose, relations: dose strength, given: head, form: "Drug({}).dose",
           noun: dosage, short: dose, ask: "At what dose did the patient get {}",
           direct: "What's the {0} dose in note {1}", other: "what dose of {} was the patient on",
           hint: "Give every amount, both a strength such as \"25 mg\" and a count such as \"two\"."}
        - {name: form, relations: form, given: head, form: "Drug({}).form",
           noun: dosage form, short: dosage form, ask: "In what form did the patient take {}",
           direct: "What formulation of {0} is listed in note {1}",
           other: "what form of {} did the patient get",
           hint: "A form is a tablet, a solution or the like, not a route."}
        - {name: route, relations: route, given: head, form: "Drug({}).route",
           noun: route, short: route, ask: "By what route did the patient get {}",
           direct: "What's the route of administration for the {0} in note {1}",
           other: "what route was used for the {}"}
        - {name: frequency, relations: frequency, given: head, form: "Drug({}).frequency",
           noun: frequency, short: frequency, ask: "How often did the patient take {}",
           direct: "What's the dosing frequency for {0} in note {1}",
           other: "how often did the patient get {}"}
        - {name: duration, relations: duration, given: head, form: "Drug({}).duration",
           noun: duration, short: duration, ask: "How long did the patient take {}",
           direct: "How long did the patient in note {1} stay on the {0}",
           other: "how long was the course of {}"}
    question:
      - What {{ link.noun }} is documented for {{ item }} in note {{ note }}?
      - "{{ link.ask(item) }}, according to note {{ note }}?"
      - "{{ link.direct(item, note) }}?"
      - "Note {{ note }}: {{ item }} {{ link.short }}?"
      - Look up the {{ link.noun }} for {{ item }} in note {{ note }}.
      - In note {{ note }}, {{ link.other(item) }}?
    examples:
      - rows: *rows
        ask:
          - {when: link == "strength", note: A, item: warfarin, answer: [5 mg]}
          - {when: link == "dose", note: A, item: warfarin, answer: [5 mg, Two]}
          - {when: link == "form", note: A, item: warfarin, answer: [Tablet]}
          - when: link == "route"
            note: A
            item: warfarin
            answer: [po, by tube]
            fields:
              evidence:
                - {text: PO, start: 20, end: 22, line: 1}
                - {text: by tube, start: 40, end: 47, line: 2}
                - {text: po, start: 70, end: 72, line: 3}
          - {when: link == "frequency", note: A, item: warfarin, answer: [nightly]}
          - {when: link == "duration", note: A, item: warfarin, answer: [for 90 days]}
          - {note: B, item: aspirin, answer: dropped}

  - <<: *follows_a_link
    id: note.medication.directions
    for_each:
      link:
        - {name: directions, relations: strength dose route frequency, given: head,
           form: "Drug({}).[dose, route, frequency]",
           hint: "Give each strength, dose, route and frequency that the note states as a separate answer."}
    question:
      - What dose, route and frequency are documented for {{ item }} in note {{ note }}?
      - At what dose, route and frequency did the patient get {{ item }}, per note {{ note }}?
      - What are the dosing details for {{ item }} in note {{ note }}?
      - "Note {{ note }}: {{ item }} dose, route and frequency?"
      - What's the sig for {{ item }} in note {{ note }}?
      - Give me the dose, route and frequency of {{ item }} from note {{ note }}.
    examples:
      - rows: *rows
        ask:
          - {note: A, item: warfarin, answer: [5 mg, Two, po, by tube, nightly]}
          - {note: A, item: arnica, answer: [1 g, BID]}

  - <<: *follows_a_link
    id: note.medication.reason
    for_each: {link: [{name: reason, relations: reason, given: head, form: "Drug({}).reason"}]}
    question:
      - Why was the patient given {{ item }}, according to note {{ note }}?
      - What did the patient in note {{ note }} take {{ item }} for?
      - What's the indication for {{ item }} in note {{ note }}?
      - "Note {{ note }}: reason for {{ item }}?"
      - Check note {{ note }} and tell me what they were treating with {{ item }}.
      - Why was the patient in note {{ note }} on {{ item }}?
    examples:
      - rows: *rows
        ask: [{note: A, item: warfarin, answer: [clot]}, {note: B, item: warfarin, answer: dropped}]

  - <<: *follows_a_link
    id: note.medication.for_problem
    for_each: {link: [{name: for, relations: reason, given: tail, form: "Drug(?) reason Problem({})"}]}
    question:
      - Which drugs were given for {{ item }}, according to note {{ note }}?
      - What was prescribed for {{ item }} in note {{ note }}?
      - What is the patient in note {{ note }} taking for {{ item }}?
      - "Note {{ note }}: meds for {{ item }}?"
      - List the medications used to treat {{ item }} in note {{ note }}.
      - In note {{ note }}, which meds did the patient get for {{ item }}?
    examples:
      - rows: *rows
        ask:
          - {note: A, item: clot, answer: [warfarin, Heparin]}
          - {note: A, item: bruising, answer: [arnica]}  # warfarin caused the bruising

  - <<: *follows_a_link
    id: note.medication.adverse_effect
    for_each:
      link: [{name: effect, relations: adverse_effect, given: head, form: "Drug({}).adverse_effect"}]
    question:
      - What adverse effects of {{ item }} does note {{ note }} report?
      - What reaction did the patient have to {{ item }}, per note {{ note }}?
      - What side effects did the patient in note {{ note }} have from {{ item }}?
      - "Note {{ note }}: adverse reactions to {{ item }}?"
      - List the side effects attributed to {{ item }} in note {{ note }}.
      - In note {{ note }}, what adverse reaction did {{ item }} cause?
    examples:
      - rows: *rows
        ask: [{note: A, item: warfarin, answer: [bruising]}, {note: A, item: arnica, answer: dropped}]

  - <<: *follows_a_link
    id: note.medication.culprit
    for_each:
      link:
        - {name: culprit, relations: adverse_effect, given: tail,
           form: "Drug(?) adverse_effect Problem({})", hint: "If there are several drugs, give them all."}
    question:
      - Which drug caused the {{ item }}, according to note {{ note }}?
      - What medication does note {{ note }} blame for the {{ item }}?
      - Which med caused the patient's {{ item }} in note {{ note }}?
      - "Note {{ note }}: offending drug for the {{ item }}?"
      - Check note {{ note }} for the medication behind the {{ item }}.
      - In note {{ note }}, which drug was responsible for the {{ item }}?
    examples:
      - rows: *rows
        ask: [{note: A, item: bruising, answer: [warfarin]}, {note: A, item: clot, answer: dropped}]

  # Follows two relations: from a problem to its drugs, and from those to their details.
  - id: note.medication.{{ detail }}_for_problem
    for_each:
      detail:
        - {name: dose, relations: dose strength, nouns: doses, meaning: doses and strengths,
           ask: At what doses did the patient get,
           direct: "What are the doses of the patient's {0} meds in note {1}",
           other: "what dose of medication was given for {}"}
        - {name: route, relations: route, nouns: routes, meaning: routes,
           ask: By what route did the patient get,
           direct: "What route was used for the patient's {0} meds in note {1}",
           other: "how were the meds for {} administered"}
        - {name: frequency, relations: frequency, nouns: frequencies, meaning: frequencies,
           ask: How often did the patient get,
           direct: "How often does the patient in note {1} take medication for {0}",
           other: "how often were the meds for {} given"}
    modality: note
    witness:
      r:
        kind: note_relation
        where: r.relation = 'reason' AND r.tail_askable = 1 AND {{ spans.is_noun_phrase("r.tail") }}
    slots: {note: r.note, item: r.tail}
    cap: {per: [note], at_most: 12}
    question:
      - What {{ detail.nouns }} are documented for the {{ item }} medications in note {{ note }}?
      - "{{ detail.ask }} the drugs for {{ item }}, according to note {{ note }}?"
      - "{{ detail.direct(item, note) }}?"
      - "Note {{ note }}: {{ detail.nouns }} of the meds for {{ item }}?"
      - List the {{ detail.nouns }} of the drugs given for {{ item }} in note {{ note }}.
      - In note {{ note }}, {{ detail.other(item) }}?
    hint: >-
      Give the {{ detail.meaning }} of every drug that has this problem as its reason, without the drugs'
      names.
    answer: list
    require: {unambiguous_values: "NOT EXISTS (SELECT 1 {{ details_for_problem() }} AND d.head_askable = 0)"}
    sql: SELECT MAX(d.tail_text) {{ details_for_problem() }} GROUP BY d.tail
    fields:
      <<: *fields
      logical_form: {text: "(Drug(?) reason Problem({{ item }})).{{ detail }}"}
      evidence:
        sql: "{{ spans.evidence('d.tail_entity', details_for_problem()) }}"
        order_by: [start, end]
    examples:
      - rows: *rows
        ask:
          - {when: detail == "dose", note: A, item: clot, answer: [5 mg, Two]}
          - {when: detail == "route", note: A, item: clot, answer: [po, by tube, IV]}
          - {when: detail == "frequency", note: A, item: bruising, answer: [BID]}
          - {note: B, item: clot, answer: dropped}
      - rows:
          note_relation: |
            patient | note | relation     | head      | tail     | tail_text | head_askable
            1       | A    | reason       | cisplatin | tumor    | tumor     | 1
            1       | A    | {{ detail }} | cisplatin | 3 cycles | 3 cycles  | 0
        ask: [{note: A, item: tumor, answer: dropped}]
