# The kinds that are added to a source with annotated notes.
# docs/reference/note-questions.md explains the columns.
note:
  table: notes
  <<: &of_a_note {patient: subject_id, note: note_id}
  visit: hadm_id
  complete: complete
  text: text
note_span:
  table: note_spans
  <<: *of_a_note
  entity: entity_id
  text: text
  start_offset: start_offset
  end_offset: end_offset
  line: line
note_entity:
  table: note_entities
  <<: *of_a_note
  entity: entity_id
  type: type
  item: name
  text: text
  assertion: assertion
  unanimous: unanimous
  askable: askable
  listable: listable
note_relation:
  table: note_relations
  <<: *of_a_note
  relation: relation
  head: head
  head_type: head_type
  head_text: head_text
  head_entity: head_id
  head_askable: head_askable
  tail: tail
  tail_type: tail_type
  tail_text: tail_text
  tail_entity: tail_id
  tail_askable: tail_askable
note_label:
  table: note_labels
  <<: *of_a_note
  type: type
  item: name
  status: status
note_risk:
  table: note_risks
  <<: *of_a_note
  item: factor
  indicator: indicator
  record: record
  record_date: record_date
  date_entity: date_id
  text: text
  entity: entity_id
  reading: reading
drug_name:
  table: drug_names
  <<: *of_a_note
  visit: hadm_id
  item: drug
  in_table: in_table
  in_note: in_note
  askable: askable
note_drug:
  table: note_drugs
  <<: *of_a_note
  visit: hadm_id
  item: drug
  attribute: attribute
  text: value
  entity: entity_id
  askable: askable
