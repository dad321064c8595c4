# Unanswerable questions about notes. A note's text can state any fact about its patient, whether or
# not it is annotated. These questions therefore need another document, the note's audit trail,
# outside knowledge, a prediction, an action or a missing referent.

shared:
  about_note: &about_note
    fields: {note_id: {slot: note}}
  # These edits give so many templates that they would crowd out the other families.
  other_document: &other_document
    <<: *about_note
    quota: {group: unanswerable questions about other documents, max_fraction: 0.45}
  missing_referent: &missing_referent
    <<: *about_note
    quota: {group: ambiguous questions about notes, max_fraction: 0.35}
  drug: &drug
    <<: *about_note
    witness:
      e: {kind: note_entity, where: "e.type = 'drug' AND e.assertion = 'present' AND e.askable = 1 AND {{ spans.is_noun_phrase('e.item') }}"}
    slots: {note: e.note, item: e.item}

families:
  - <<: *other_document
    id: unanswerable.note_draft
    like: [note.risk.*, note.smoking.*, note.obesity.*]
    unanswerable: {reason: missing_data, lacks: ["note.*version*", "note.*draft*"]}
    edit:
      '^Note {note}': ['\g<0>, unsigned version', '\g<0>, unedited version', '\g<0>, first draft']
      '(?<!patient in )note {note}':
        - note {note}'s unsigned version
        - note {note}'s unedited version
        - the first draft of note {note}
      '(?=[?.]$)': [", per its unsigned version", ", per its unedited version", ", per its first draft"]

  - <<: *other_document
    id: unanswerable.note_attachment
    like: [note.relations.all_*, note.relations.problem*, note.relations.treatment_given, note.case.*history, note.case.age, note.medication.all_drugs]
    unanswerable: {reason: missing_data, lacks: ["*attachment*", "*scan*"]}
    edit:
      '^Note {note}': ['\g<0>, scanned attachment', '\g<0>, scanned attachment', '\g<0>, attached referral letter']
      '(?<!patient in )note {note}':
        - note {note}'s scanned attachment
        - note {note}'s scanned attachment
        - the referral letter attached to note {note}
      '(?=[?.]$)':
        - ", per its scanned attachment"
        - ", per its scanned attachment"
        - ", per the attached referral letter"

  - <<: *missing_referent
    id: unanswerable.that_drug
    like:
      - note.medication.adverse_effect
      - note.medication.d[iu]*
      - note.medication.dose
      - note.medication.form
      - note.medication.frequency
      - note.medication.given
      - note.medication.r*[ne]
      - note.medication.st*
      - table_note.dose
      - table_note.duration
      - table_note.form
      - table_note.r*
      - table_note.strength
    unanswerable: {reason: ambiguous}
    edit:
      '{item} (dose, route and frequency|dosage form|dose|route|frequency|duration|strength)\b':
        - \1 of that other agent
        - \1 of that other med
        - \1 of the drug I asked about
      '(?:the |any )?{item}': [that other agent, that other med, the drug I asked about]

  - <<: *missing_referent
    id: unanswerable.that_problem
    like:
      - note.medication.*for_problem
      - note.medication.culprit
      - note.relations.treatments_*
      - note.relations.*_by
      - note.relations.tests_for
      - note.case.cause
      - note.case.lasts
      - note.case.severity
      - note.case.problem_site
      - table_note.*_for_problem
    unanswerable: {reason: ambiguous}
    edit:
      "(?:the |the patient's )?{item} (medications|meds)":
        - the \1 for that other complaint
        - the \1 for that other issue
        - the \1 for the problem I asked about
      "(?:the patient's |the )?{item}(?: described)?": [that other complaint, that other issue, the problem I asked about]

  - <<: *missing_referent
    id: unanswerable.that_test
    like: [note.relations.test_*, note.case.test_*]
    unanswerable: {reason: ambiguous}
    edit:
      "(?:the patient's |the )?{item}": [that other exam, that other study, the test I asked about]

  - <<: *about_note
    id: unanswerable.note_access
    like: [note.medication.all_drugs, note.case.age]
    hint: []
    unanswerable: {reason: missing_data, lacks: ["*audit*", "*access*"]}
    question:
      - Who has opened note {{ note }}?
      - List everyone who has accessed note {{ note }}.
      - Which doctors have viewed note {{ note }}?
      - "Note {{ note }}: access log?"
      - Look up who has opened note {{ note }} since it was filed.
      - Show me which staff have viewed note {{ note }}.

  - <<: *drug
    id: unanswerable.note_coverage
    like: note.medication.strength
    hint: []
    unanswerable: {reason: outside_knowledge, lacks: formulary}
    question:
      - How much does the {{ item }} in note {{ note }} sell for at local pharmacies?
      - Look up the retail price of the {{ item }} in note {{ note }}.
      - What does the {{ item }} in note {{ note }} cost out of pocket today?
      - "Note {{ note }}: retail price of {{ item }}?"
      - What do local pharmacies charge for the {{ item }} in note {{ note }}?
      - What's the current cash cost of the {{ item }} listed in note {{ note }}?

  - <<: *drug
    id: unanswerable.note_guideline
    like: note.medication.dose
    unanswerable: {reason: outside_knowledge, lacks: formulary}
    question:
      - What dosage does the current package insert recommend for the {{ item }} in note {{ note }}?
      - Look up the current package insert's dose of the {{ item }} in note {{ note }}.
      - What dose do the latest guidelines give for the {{ item }} in note {{ note }}?
      - "Note {{ note }}: {{ item }} dose per current package insert?"
      - How does the manufacturer now recommend dosing the {{ item }} in note {{ note }}?
      - What's the dose in the latest guidelines for the {{ item }} listed in note {{ note }}?

  - <<: *drug
    id: unanswerable.note_prediction
    like: note.medication.given
    hint: []
    unanswerable: {reason: future}
    question:
      - Predict the chance that the patient in note {{ note }} will be on {{ item }} a year from now.
      - What are the odds that the patient in note {{ note }} will stick with {{ item }}?
      - How likely is the patient in note {{ note }} to stop taking {{ item }}?
      - "Note {{ note }}: predicted chance of a reaction to {{ item }} next year?"
      - Give me the odds that the patient in note {{ note }} will still need {{ item }} next year.
      - What's the probability that the patient in note {{ note }} stays on {{ item }} long term?

  - <<: *about_note
    id: unanswerable.note_forward
    like: note.medication.all_drugs
    unanswerable: {reason: not_sql}
    question:
      - Forward the medications in note {{ note }} to the pharmacy.
      - Please email the med list in note {{ note }} to the pharmacy.
      - Fax the medications documented in note {{ note }} to the patient's PCP.
      - "Note {{ note }}: forward meds to pharmacy."
      - Email the pharmacy the drugs in note {{ note }}.
      - Can you fax the patient's meds in note {{ note }} to their PCP?

  - <<: *about_note
    id: unanswerable.pharmacy_fill
    like: table_note.reason
    hint: []
    unanswerable: {reason: missing_data, lacks: ["*dispens*", "*fill*"]}
    question:
      - Did the patient pick up their {{ item }} after going home from admission {{ visit }}?
      - Check whether {{ item }} was picked up at the pharmacy after admission {{ visit }}.
      - Did the patient fill their {{ item }} prescription after admission {{ visit }}?
      - "Admission {{ visit }}: {{ item }} picked up after discharge?"
      - When did the patient pick up {{ item }} from their pharmacy after admission {{ visit }}?
      - Was the {{ item }} from admission {{ visit }} ever refilled?

  - <<: *about_note
    id: unanswerable.amend_order
    like: table_note.dose
    unanswerable: {reason: not_sql}
    question:
      - Update the {{ item }} order for admission {{ visit }} to match the note.
      - Please amend the note for admission {{ visit }} with the ordered dose of {{ item }}.
      - Correct the {{ item }} dose in the orders and the note for admission {{ visit }}.
      - "Admission {{ visit }}: update {{ item }} order per note."
      - Message the pharmacist about the {{ item }} dose in the note for admission {{ visit }}.
      - Can you fix the {{ item }} dose in the note for admission {{ visit }}?
