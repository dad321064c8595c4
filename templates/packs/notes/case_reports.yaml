# Questions about the details of a finding, a test or a procedure in a case report.
macros: '{% import "notes/entities.j2" as imported with context %}{% set spans = imported %}'
shared:
  fields: &fields
    note_id: {slot: note}
    subset: {text: case_report}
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
      patient | note | relation   | head_type | head         | head_text    | tail      | tail_text
      1       | A    | site       | problem   | mass         | liver mass   | liver     | liver
      1       | A    | site       | problem   | mass         | mass         | left lung | left lung
      1       | A    | site       | test      | biopsy       | biopsy       | liver     | Liver
      1       | A    | site       | treatment | biopsy       | biopsy       | skin      | skin
      1       | A    | severity   | problem   | mass         | mass         | large     | large
      1       | A    | size       | problem   | mass         | mass         | 4 cm      | 4 cm
      1       | A    | appearance | problem   | mass         | mass         | round     | round
      1       | A    | appearance | problem   | mass         | mass         | grey      | grey
      1       | A    | lasts      | problem   | cough        | cough        | 3 weeks   | 3 weeks
      1       | A    | value      | test      | sodium       | sodium       | 128       | 128
      1       | A    | value      | test      | sodium       | Na           | normal    | normal
      1       | A    | includes   | test      | blood tests  | blood tests  | sodium    | sodium
      1       | A    | includes   | test      | blood tests  | blood tests  | urea      | urea
      1       | A    | regimen    | drug      | chemotherapy | chemotherapy | cisplatin | cisplatin
      1       | A    | leads_to   | problem   | mass         | liver mass   | jaundice  | jaundice
      1       | A    | leads_to   | problem   | jaundice     | jaundice     | itch      | itch
      1       | A    | date       | test      | biopsy       | biopsy       | day 3     | Day 3
      2       | B    | site       | problem   | mass         | mass         | neck      | neck

families:
  - <<: *follows_a_link
    id: note.case.{{ link }}_site
    for_each:
      link:
        - {name: problem, relations: site, of: problem, given: head, form: "Problem({}).site",
           noun: location, ask: "What part of the body did the {} affect",
           direct: "What's the location of the {0} described in note {1}",
           other: "where did the patient have the {}"}
        - {name: test, relations: site, of: test, given: head, form: "Test({}).site",
           noun: body site, ask: "What part of the body did the {} cover",
           direct: "What body site is documented for the {0} in note {1}",
           other: "which body part did they do the {} on"}
        - {name: treatment, relations: site, of: treatment, given: head, form: "Treatment({}).site",
           noun: site, ask: "What part of the body did the {} involve",
           direct: "What site is documented for the {0} in note {1}",
           other: "what was the anatomical site of the {}"}
    question:
      - What was the {{ link.noun }} of the {{ item }} in note {{ note }}?
      - "{{ link.ask(item) }}, according to note {{ note }}?"
      - "{{ link.direct(item, note) }}?"
      - "Note {{ note }}: {{ link.noun }} of the {{ item }}?"
      - Check note {{ note }} for the {{ link.noun }} of the {{ item }}.
      - In note {{ note }}, {{ link.other(item) }}?
    examples:
      - rows: *rows
        ask:
          - {when: link == "problem", note: A, item: mass, answer: [liver, left lung]}
          - {when: link == "test", note: A, item: biopsy, answer: [Liver]}
          - {when: link == "treatment", note: A, item: biopsy, answer: [skin]}
          - {note: A, item: cough, answer: dropped}

  - <<: *follows_a_link
    id: note.case.{{ link }}
    for_each:
      link:
        - {name: severity, relations: severity, given: head, form: "Problem({}).severity",
           noun: severity, ask: "How did they rate the severity of the {}",
           direct: "What was the severity of the {0} in note {1}",
           other: "how did they grade the {}",
           hint: "A grade or a stage counts as a severity."}
        - {name: size, relations: size, given: head, form: "Problem({}).size",
           noun: size, ask: "What were the dimensions of the {}",
           direct: "What did the {0} measure in note {1}", other: "what was the size of the {}"}
        - {name: appearance, relations: appearance, given: head, form: "Problem({}).appearance",
           noun: appearance, ask: "What was the shape, color or texture of the {}",
           direct: "What did the {0} look like in note {1}",
           other: "how did they describe the appearance of the {}",
           hint: "Appearance covers shape, color and texture."}
        - {name: lasts, relations: lasts, given: head, form: "Event({}).duration",
           noun: duration, ask: "How long did the {} go on",
           direct: "What duration does note {1} give for {0}",
           other: "how long did the {} last"}
        - {name: test_value, relations: value, given: head, form: "Test({}).value",
           noun: result, ask: "What did the {} come back as",
           direct: "What results are reported for {0} in note {1}",
           other: "what was recorded for the patient's {}",
           hint: "Give every result, whether it is a number or a word such as \"normal\"."}
    question:
      - What {{ link.noun }} is documented for the {{ item }} in note {{ note }}?
      - "{{ link.ask(item) }}, according to note {{ note }}?"
      - "{{ link.direct(item, note) }}?"
      - "Note {{ note }}: {{ link.noun }} of the {{ item }}?"
      - Look up the {{ link.noun }} of the {{ item }} in note {{ note }}.
      - In note {{ note }}, {{ link.other(item) }}?
    examples:
      - rows: *rows
        ask:
          - {when: link == "severity", note: A, item: mass, answer: [large]}
          - {when: link == "size", note: A, item: mass, answer: [4 cm]}
          - {when: link == "appearance", note: A, item: mass, answer: [round, grey]}
          - {when: link == "lasts", note: A, item: cough, answer: [3 weeks]}
          - {when: link == "test_value", note: A, item: sodium, answer: ["128", normal]}
          - {note: B, item: mass, answer: dropped}

  - <<: *follows_a_link
    id: note.case.{{ link }}_parts
    # A test with a single part, such as "MRI" with "T2 imaging", is seldom a panel.
    witness:
      r:
        kind: note_relation
        where: |
          {{ spans.drawn() }}
          {% if link == "test" %}AND EXISTS (
            SELECT 1 FROM kind.note_relation AS o
            WHERE o.note = r.note AND o.relation = r.relation AND o.head = r.head AND o.tail <> r.tail)
          {% endif %}
    for_each:
      link:
        - {name: test, relations: includes, given: head, form: "Test({}) includes Test(?)",
           parts: tests, direct: "Which tests does note {1} list under {0}",
           other: "what did the {} include",
           hint: "Name the tests and measurements, not their results."}
        - {name: treatment, relations: regimen, given: head, form: "Treatment({}) includes Drug(?)",
           parts: drugs, direct: "Which specific drugs did the {0} in note {1} include",
           other: "what did the {} consist of"}
    question:
      - Which {{ link.parts }} did the {{ item }} include, according to note {{ note }}?
      - What {{ link.parts }} made up the {{ item }} in note {{ note }}?
      - "{{ link.direct(item, note) }}?"
      - List the {{ link.parts }} included in the {{ item }} in note {{ note }}.
      - "Note {{ note }}: {{ link.parts }} in the {{ item }}?"
      - In note {{ note }}, {{ link.other(item) }}?
    examples:
      - rows: *rows
        ask:
          - {when: link == "test", note: A, item: blood tests, answer: [sodium, urea]}
          - {when: link == "test", note: A, item: chemotherapy, answer: dropped}
          - {when: link == "treatment", note: A, item: chemotherapy, answer: [cisplatin]}

  - <<: *follows_a_link
    id: note.case.part_of
    for_each:
      link:
        - {name: whole, relations: includes regimen, given: tail, form: "Event(?) includes Event({})",
           hint: "Name the larger test or treatment that it is directly part of."}
    quota: {group: part_of, max_fraction: 0.02}
    question:
      - Which test or regimen included the {{ item }} in note {{ note }}?
      - What does note {{ note }} list the {{ item }} under?
      - What does note {{ note }} mention {{ item }} as part of?
      - "Note {{ note }}: {{ item }} as part of what?"
      - Find the test or treatment that included the {{ item }} in note {{ note }}.
      - In note {{ note }}, what workup or regimen did the {{ item }} fall under?
    examples:
      - rows: *rows
        ask: [{note: A, item: urea, answer: [blood tests]}, {note: A, item: blood tests, answer: dropped}]

  - <<: *follows_a_link
    id: note.case.{{ link }}
    for_each:
      link:
        - {name: cause, relations: leads_to, given: tail, form: "Problem(?) leads_to Problem({})",
           noun: the cause, short: etiology, did: "led to the {}", other: "was behind the {}",
           direct: "What caused the {0} in note {1}", ask: "what was the underlying cause of the {}",
           hint: "Give only the problems that the note names as a direct cause."}
        - {name: consequence, relations: leads_to, given: head, form: "Problem({}) leads_to Problem(?)",
           noun: a consequence, short: complications, did: "resulted from the {}",
           other: "developed because of the {}", direct: "What did the {0} lead to in note {1}",
           ask: "what complications did the {} cause",
           hint: "Give only the problems that the note names as a direct result."}
    question:
      - Which problems {{ link.did(item) }}, according to note {{ note }}?
      - What does note {{ note }} give as {{ link.noun }} of the {{ item }}?
      - "{{ link.direct(item, note) }}?"
      - "Note {{ note }}: {{ link.short }} of the {{ item }}?"
      - Check note {{ note }} and tell me what {{ link.other(item) }}.
      - In note {{ note }}, {{ link.ask(item) }}?
    examples:
      - rows: *rows
        ask:
          - {when: link == "cause", note: A, item: jaundice, answer: [liver mass]}
          - {when: link == "consequence", note: A, item: jaundice, answer: [itch]}

  - <<: *follows_a_link
    id: note.case.date
    for_each:
      link:
        - {name: date, relations: date, given: head, form: "Event({}).date",
           hint: "Give the time as the note writes it, which may be relative, as in \"day 3\"."}
    question:
      - When did the patient have the {{ item }}, according to note {{ note }}?
      - What date does note {{ note }} give for the {{ item }}?
      - What's the documented date of the {{ item }} in note {{ note }}?
      - "Note {{ note }}: date of the {{ item }}?"
      - Check note {{ note }} for when the patient had the {{ item }}.
      - In note {{ note }}, what was the timing of the {{ item }}?
    examples:
      - rows: *rows
        ask: [{note: A, item: biopsy, answer: [Day 3]}, {note: A, item: chemotherapy, answer: dropped}]
