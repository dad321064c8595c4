# The order of two events in a case report. A `before` relation means that every mention of its head
# precedes every mention of its tail. Two events without such a relation are never asked about.
macros: |
  {% import "notes/entities.j2" as imported with context %}{% set spans = imported %}
  {% macro either_order() %}
  FROM kind.note_relation AS r
  WHERE r.note = {{ note }} AND r.relation = 'before'
    AND r.head IN ({{ one }}, {{ other }}) AND r.tail IN ({{ one }}, {{ other }})
  {% endmacro %}
  {% macro first_mentions() %}
  SELECT e.note AS note, e.item AS item, MIN(s.start_offset) AS start_offset
  FROM kind.note_entity AS e JOIN kind.note_span AS s ON s.note = e.note AND s.entity = e.entity
  GROUP BY e.note, e.item
  {% endmacro %}
  {#- The order in which a pair is named is a hash of the pair, so it does not reveal the answer. #}
  {% macro ordered_pairs() %}
  SELECT DISTINCT r.patient AS patient, r.note AS note,
    CASE WHEN MD5(r.note || r.head || r.tail) < MD5(r.note || r.tail || r.head) THEN r.head ELSE r.tail END AS one,
    CASE WHEN MD5(r.note || r.head || r.tail) < MD5(r.note || r.tail || r.head) THEN r.tail ELSE r.head END AS other,
    earlier.start_offset < later.start_offset AS follows_text
  FROM kind.note_relation AS r
  JOIN ({{ first_mentions() }}) AS earlier ON earlier.note = r.note AND earlier.item = r.head
  JOIN ({{ first_mentions() }}) AS later ON later.note = r.note AND later.item = r.tail
  WHERE r.relation = 'before' AND r.head <> r.tail
    AND {{ spans.is_noun_phrase("r.head") }} AND {{ spans.is_noun_phrase("r.tail") }}
  {% endmacro %}
shared:
  two_events: &two_events
    modality: note
    # In each note, the event that is mentioned first is the earlier one in half of the pairs.
    witness: {w: {sql: "{{ spans.balance_positions(ordered_pairs(), 'note, one, other', per='note') }}"}}
    slots: {note: w.note, one: w.one, other: w.other}
    cap: {per: [note], at_most: 6}
    hint: Go by when the events happened, not by where the note mentions them. The annotated relation is "before".
  fields: &fields
    note_id: {slot: note}
    subset: {text: case_report}
  rows: &rows
    note_relation: |
      patient | note | relation | head   | head_text | tail      | tail_text
      1       | A    | before   | MRI    | MRI       | biopsy    | biopsy
      1       | A    | before   | MRI    | MRI       | resection | resection
      1       | A    | before   | biopsy | Biopsy    | resection | resection
      1       | A    | before   | x-ray  | x-ray     | resection | resection
      1       | A    | includes | x-ray  | x-ray     | MRI       | MRI
      2       | B    | before   | biopsy | biopsy    | MRI       | MRI

families:
  - <<: *two_events
    id: note.case.earlier_event
    question:
      - Which came first in note {{ note }}, the {{ one }} or the {{ other }}?
      - Did the patient in note {{ note }} have the {{ one }} or the {{ other }} first?
      - In note {{ note }}, which happened first, the {{ one }} or the {{ other }}?
      - "Note {{ note }}: {{ one }} or {{ other }} first?"
      - Check note {{ note }} and tell me which was earlier, the {{ one }} or the {{ other }}.
      - What did the patient get first, the {{ one }} or the {{ other }}, per note {{ note }}?
    answer: text
    sql: SELECT r.head_text {{ either_order() }}
    fields:
      <<: *fields
      answer_form: {text: span}
      logical_form: {text: "earliest(Event({{ one }}), Event({{ other }}))"}
      evidence: {sql: "{{ spans.evidence('r.head_entity', either_order()) }}", order_by: [start, end]}
    examples:
      - rows: *rows
        ask:
          - {note: A, one: biopsy, other: MRI, answer: [MRI]}
          - {note: A, one: biopsy, other: resection, answer: [Biopsy]}
          - {note: A, one: x-ray, other: MRI, answer: dropped}

  - <<: *two_events
    id: note.case.came_before
    near_miss: []
    question:
      - In note {{ note }}, did the {{ one }} come before the {{ other }}?
      - Did the patient have the {{ one }} prior to the {{ other }}, according to note {{ note }}?
      - Did the patient in note {{ note }} get the {{ one }} before the {{ other }}?
      - "Note {{ note }}: {{ one }} before {{ other }}?"
      - Did the {{ one }} precede the {{ other }} in note {{ note }}?
      - Per note {{ note }}, did the {{ other }} come after the {{ one }}?
    answer: boolean
    sql: SELECT r.head = {{ one }} {{ either_order() }}
    fields:
      <<: *fields
      answer_form: {text: class}
      logical_form: {text: "Event({{ one }}) before Event({{ other }})"}
      evidence:
        sql: "{{ spans.evidence('r.head_entity', either_order()) }} UNION {{ spans.evidence('r.tail_entity', either_order()) }}"
        order_by: [start, end]
    examples:
      - rows: *rows
        ask:
          - {note: A, one: MRI, other: biopsy, answer: [1]}
          - {note: A, one: biopsy, other: MRI, answer: [0]}
          - {note: A, one: MRI, other: x-ray, answer: dropped}  # an unknown order does not mean "no"
