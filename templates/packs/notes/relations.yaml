# emrQA's relations subset: how tests and treatments relate to problems.
macros: '{% import "notes/entities.j2" as imported with context %}{% set spans = imported %}'
shared:
  fields: &fields
    note_id: {slot: note}
    subset: {text: relations}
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
      patient | note | relation     | head      | head_text | tail      | tail_text
      1       | A    | investigates | CT        | a CT      | headache  | headache
      1       | A    | reveals      | CT        | a CT      | bleed     | a bleed
      1       | A    | rules_out    | CT        | a CT      | fracture  | fracture
      1       | A    | suggests     | CT        | a CT      | aneurysm  | an aneurysm
      1       | A    | reveals      | MRI       | MRI       | bleed     | the bleed
      1       | A    | investigates | x-ray     | x-ray     | fracture  | fracture
      1       | A    | treats       | morphine  | morphine  | headache  | headache
      1       | A    | improves     | rest      | rest      | headache  | headache
      1       | A    | fails        | ice       | ice       | headache  | headache
      1       | A    | causes       | nitrate   | nitrate   | headache  | headache
      1       | A    | causes       | morphine  | morphine  | nausea    | nausea
      1       | A    | improves     | morphine  | morphine  | agitation | agitation
      1       | A    | fails        | morphine  | morphine  | cramp     | cramp
      1       | A    | withheld_for | heparin   | heparin   | bleed     | the bleed
      1       | A    | related      | bleed     | a bleed   | headache  | headache
      1       | A    | related      | headache  | headache  | bleed     | a bleed
      2       | B    | reveals      | CT        | CT        | stone     | a stone
      2       | B    | treats       | aspirin   | aspirin   | headache  | headache

families:
  - <<: *follows_a_link
    id: note.relations.tests_for
    for_each:
      link:
        - {name: for, relations: investigates reveals rules_out suggests, given: tail,
           form: "Test(?) (investigates | reveals) Problem({})",
           hint: "A test counts whatever its result."}
    question:
      - Which tests were done for {{ item }}, according to note {{ note }}?
      - How was the patient in note {{ note }} evaluated for {{ item }}?
      - What workup was done for {{ item }} in note {{ note }}?
      - "Note {{ note }}: tests for {{ item }}?"
      - List the studies that looked for or found {{ item }} in note {{ note }}.
      - In note {{ note }}, what tests were used to check for {{ item }}?
    examples:
      - rows: *rows
        ask:
          - {note: A, item: fracture, answer: [a CT, x-ray]}
          - {note: A, item: headache, answer: [a CT]}
          - {note: A, item: nausea, answer: dropped}

  - <<: *follows_a_link
    id: note.relations.test_purpose
    for_each:
      link: [{name: why, relations: investigates, given: head, form: "Test({}) investigates Problem(?)"}]
    question:
      - Why did the patient have the {{ item }}, according to note {{ note }}?
      - What prompted the {{ item }} in note {{ note }}?
      - What was the indication for the {{ item }} in note {{ note }}?
      - "Note {{ note }}: reason for the {{ item }}?"
      - Check note {{ note }} and tell me what they were looking into with the {{ item }}.
      - In note {{ note }}, why did they order the {{ item }}?
    examples:
      - rows: *rows
        ask: [{note: A, item: CT, answer: [headache]}, {note: B, item: CT, answer: dropped}]

  - <<: *follows_a_link
    id: note.relations.test_{{ link }}
    for_each:
      link:
        - {name: reveals, relations: reveals, given: head, form: "Test({}) reveals Problem(?)",
           verb: reveal, other_verb: show, done: confirmed by, nouns: positive findings,
           other: "what was found on the {}",
           hint: "Give the problems that it confirmed, not those that it ruled out or only suggested."}
        - {name: rules_out, relations: rules_out, given: head, form: "Test({}) rules_out Problem(?)",
           verb: exclude, other_verb: rule out, done: ruled out by, nouns: negative findings,
           other: "what did the {} come back negative for"}
        - {name: suggests, relations: suggests, given: head, form: "Test({}) suggests Problem(?)",
           verb: suggest, other_verb: raise concern for, done: suspected based on,
           nouns: suspected diagnoses, other: "what possible diagnosis did the {} point to",
           hint: "Give the problems that it left possible but unconfirmed."}
    question:
      - What did the {{ item }} {{ link.verb }}, according to note {{ note }}?
      - Which conditions were {{ link.done }} the {{ item }} in note {{ note }}?
      - What did the {{ item }} in note {{ note }} {{ link.other_verb }}?
      - "Note {{ note }}: {{ link.nouns }} on the {{ item }}?"
      - List the {{ link.nouns }} from the {{ item }} in note {{ note }}.
      - In note {{ note }}, {{ link.other(item) }}?
    examples:
      - rows: *rows
        ask:
          - {when: link == "reveals", note: A, item: CT, answer: [a bleed]}
          - {when: link == "rules_out", note: A, item: CT, answer: [fracture]}
          - {when: link == "suggests", note: A, item: CT, answer: [an aneurysm]}
          - {note: A, item: x-ray, answer: dropped}

  - <<: *follows_a_link
    id: note.relations.{{ link }}_by
    for_each:
      link:
        - {name: revealed, relations: reveals, given: tail, form: "Test(?) reveals Problem({})",
           did: revealed, other: showed evidence of, result: positive, hint: "Name every such test."}
        - {name: ruled_out, relations: rules_out, given: tail, form: "Test(?) rules_out Problem({})",
           did: excluded, other: ruled out, result: negative, hint: "Name every such test."}
    question:
      - Which tests {{ link.did }} {{ item }}, according to note {{ note }}?
      - What came back {{ link.result }} for {{ item }} in note {{ note }}?
      - Which test {{ link.other }} {{ item }} in note {{ note }}?
      - "Note {{ note }}: studies {{ link.result }} for {{ item }}?"
      - List the tests that {{ link.did }} {{ item }} in note {{ note }}.
      - In note {{ note }}, which study was {{ link.result }} for {{ item }}?
    examples:
      - rows: *rows
        ask:
          - {when: link == "revealed", note: A, item: bleed, answer: [a CT, MRI]}
          - {when: link == "ruled_out", note: A, item: fracture, answer: [a CT]}
          - {note: A, item: aneurysm, answer: dropped}

  - <<: *follows_a_link
    id: note.relations.treatments_{{ link }}
    for_each:
      link:
        - {name: for, relations: treats improves fails, given: tail,
           form: "Treatment(?) treats Problem({})",
           did: "were used for the {}", other: "was started for the {}", short: "treatment for {}",
           direct: "How did they treat the {0} in note {1}", ask: "what was done for the patient's {}",
           hint: "A treatment counts whether or not it helped."}
        - {name: that_improved, relations: improves, given: tail,
           form: "Treatment(?) improves Problem({})",
           did: "improved the {}", other: "relieved the {}", short: "what worked for the {}",
           direct: "What helped the patient's {0} in note {1}", ask: "which treatment improved the {}"}
        # i2b2 uses one label for a problem that worsened and for one that did not improve.
        - {name: that_failed, relations: fails, given: tail, form: "Treatment(?) fails Problem({})",
           did: "failed to improve the {}", other: "was ineffective for the {}",
           short: "failed treatments for {}", direct: "Which treatment didn't help the {0} in note {1}",
           ask: "what did they try for the {} that didn't work",
           hint: "A treatment that made the problem worse counts too."}
        - {name: that_caused, relations: causes, given: tail, form: "Treatment(?) causes Problem({})",
           did: "caused the {}", other: "led to the {}", short: "which treatment triggered the {}",
           direct: "Which treatment caused the patient's {0} in note {1}",
           ask: "what drug or procedure was responsible for the {}"}
        - {name: withheld, relations: withheld_for, given: tail,
           form: "Treatment(?) withheld_for Problem({})",
           did: "were withheld because of the {}", other: "was avoided due to the {}",
           short: "treatments held for {}", direct: "What was held because of the {0} in note {1}",
           ask: "which treatment was stopped or held due to {}",
           hint: "A treatment counts whether it was stopped or never started."}
    question:
      - Which treatments {{ link.did(item) }}, according to note {{ note }}?
      - Per note {{ note }}, what therapy {{ link.other(item) }}?
      - "{{ link.direct(item, note) }}?"
      - "Note {{ note }}: {{ link.short(item) }}?"
      - List the drugs or procedures that {{ link.did(item) }} in note {{ note }}.
      - In note {{ note }}, {{ link.ask(item) }}?
    examples:
      - rows: *rows
        ask:
          - {when: link == "for", note: A, item: headache, answer: [morphine, rest, ice]}
          - {when: link == "that_improved", note: A, item: headache, answer: [rest]}
          - {when: link == "that_failed", note: A, item: headache, answer: [ice]}
          - {when: link == "that_caused", note: A, item: headache, answer: [nitrate]}
          - {when: link == "withheld", note: A, item: bleed, answer: [heparin]}
          - {note: A, item: fracture, answer: dropped}

  - <<: *follows_a_link
    id: note.relations.problems_{{ link }}
    for_each:
      link:
        - {name: treated, relations: treats improves fails, given: head,
           form: "Treatment({}) treats Problem(?)",
           did: "were treated with the {}", other: "was managed with the {}", short: "indication for {}",
           direct: "What were they treating with the {0} in note {1}",
           ask: "what was the indication for the {}",
           hint: "A problem counts whether or not the treatment helped."}
        - {name: improved, relations: improves, given: head, form: "Treatment({}) improves Problem(?)",
           did: "improved with the {}", other: "responded to the {}", short: "what improved with {}",
           direct: "What did the {0} help with in note {1}", ask: "what got better with the {}"}
        - {name: not_improved, relations: fails, given: head, form: "Treatment({}) fails Problem(?)",
           did: "failed to improve with the {}", other: "didn't respond to the {}",
           short: "problems refractory to {}", direct: "What didn't improve with the {0} in note {1}",
           ask: "which problems persisted despite the {}", hint: "A problem that got worse counts too."}
        - {name: caused, relations: causes, given: head, form: "Treatment({}) causes Problem(?)",
           did: "were caused by the {}", other: "resulted from the {}", short: "adverse effects of {}",
           direct: "What side effects or complications did the {0} cause in note {1}",
           ask: "what problems did the patient develop from the {}"}
        - {name: in_the_way, relations: withheld_for, given: head,
           form: "Treatment({}) withheld_for Problem(?)",
           did: "led the team to hold the {}", other: "kept the patient from getting the {}",
           short: "reason for holding {}", direct: "Why did they hold the {0} in note {1}",
           ask: "what was the reason for stopping or holding the {}",
           hint: "The treatment may have been stopped or never started."}
    question:
      - Which problems {{ link.did(item) }}, according to note {{ note }}?
      - Per note {{ note }}, what condition {{ link.other(item) }}?
      - "{{ link.direct(item, note) }}?"
      - "Note {{ note }}: {{ link.short(item) }}?"
      - List the symptoms or conditions that {{ link.did(item) }} in note {{ note }}.
      - In note {{ note }}, {{ link.ask(item) }}?
    examples:
      - rows: *rows
        ask:
          - {when: link == "treated", note: A, item: morphine, answer: [headache, agitation, cramp]}
          - {when: link == "improved", note: A, item: morphine, answer: [agitation]}
          - {when: link == "not_improved", note: A, item: morphine, answer: [cramp]}
          - {when: link == "caused", note: A, item: morphine, answer: [nausea]}
          - {when: link == "in_the_way", note: A, item: heparin, answer: [the bleed]}
          - {note: B, item: morphine, answer: dropped}

  - <<: *follows_a_link
    id: note.relations.related_problems
    for_each:
      link:
        - {name: related, relations: related, given: head, form: "Problem({}) related Problem(?)",
           hint: "A problem counts if the note gives it as a sign or a cause of this one."}
    question:
      - Which other problems does note {{ note }} link to the {{ item }}?
      - What signs or causes of the {{ item }} does note {{ note }} describe?
      - What symptoms or conditions are associated with the {{ item }} in note {{ note }}?
      - "Note {{ note }}: problems related to the {{ item }}?"
      - List the symptoms or diagnoses tied to the {{ item }} in note {{ note }}.
      - In note {{ note }}, what other problems are related to the patient's {{ item }}?
    examples:
      - rows: *rows
        ask: [{note: A, item: bleed, answer: [headache]}, {note: B, item: headache, answer: dropped}]
