# Who ordered, charted or performed something, and what happened to an order. These families have
# their own wordings, and take their slots and witnesses from the answerable templates under `like`.
# The third and the sixth wording are held out of the train split, and have other key words.

shared:
  who: &who
    like: "{{ topic.like }}"
    hint: "{{ item_hint() if '{item}' in topic.what | string }}"
    question:
      - Who {{ topic.verb }} {{ topic.what }} {{ window }}?
      - Look up who {{ topic.verb }} {{ topic.what }} {{ window }}.
      - Which {{ topic.role }} {{ topic.synonym }} {{ topic.what }} {{ window }}?
      - I need to know who {{ topic.verb }} {{ topic.what }} {{ window }}.
      - Give me the name of whoever {{ topic.verb }} {{ topic.what }} {{ window }}.
      - Can you tell me which {{ topic.role }} {{ topic.synonym }} {{ topic.what }} {{ window }}?
  nurse: &nurse {reason: missing_data, lacks: ["*.nurse", "*.caregiver", "*.clinician", visitor]}
  physician: &physician {reason: missing_data, lacks: ["*.prescriber", "*.operator", "*.provider", "*.clinician", note]}
  charted: &charted {verb: entered, synonym: charted, role: RN}
  checked: &checked {verb: signed off on, synonym: verified, role: RN}
  gave: &gave {verb: administered, synonym: gave, role: RN}
  measured: &measured {verb: recorded, synonym: measured, role: RN}
  uncommon: &uncommon {group: uncommon unanswerable questions, max_fraction: 0.15}

families:
  - <<: *who
    id: unanswerable.who_ordered
    for_each:
      topic:
        - &ordered
          {like: drug.had, what: "{item} for patient {patient}", verb: put in the order for, synonym: prescribed, role: doctor}
        - {<<: *ordered, like: drug.nth_time_named, what: "patient {patient}'s {order} {item} order", verb: signed, synonym: wrote}
        - {<<: *ordered, like: lab.had, what: "patient {patient}'s {item}", verb: requested, synonym: ordered}
        - {<<: *ordered, like: diagnosis.had, what: "patient {patient} with {item}", verb: diagnosed, synonym: diagnosed}
        - {<<: *ordered, like: procedure.had, what: "{item} on patient {patient}", verb: carried out, synonym: performed}
    unanswerable: *physician

  - <<: *who
    id: unanswerable.who_drew
    for_each:
      topic:
        - {like: lab.nth_time_named, what: "patient {patient}'s {order} {item} sample", verb: took, synonym: collected, role: tech}
        - {like: vital.nth_time_named, what: "patient {patient}'s {order} {item}", verb: took, synonym: charted, role: RN}
    unanswerable: {reason: missing_data, lacks: ["*.collect*", "*.nurse", "*.caregiver", "*.clinician"]}

  - <<: *who
    id: unanswerable.charted_by
    for_each:
      topic:
        - {<<: *charted, like: intake.any, what: "patient {patient}'s fluid intake"}
        - {<<: *checked, like: intake.balance, what: "patient {patient}'s fluid balance"}
        - {<<: *charted, like: intake.count_named, what: "patient {patient}'s {item} intake"}
        - {<<: *gave, like: intake.had, what: "{item} to patient {patient}"}
        - {<<: *gave, like: intake.list, what: "patient {patient}'s fluids"}
        - {<<: *gave, like: intake.nth_item, what: "patient {patient}'s {order} infusion"}
        - {<<: *charted, like: intake.nth_time, what: "patient {patient}'s {order} fluid intake"}
        - {<<: *charted, like: intake.nth_time_named, what: "patient {patient}'s {order} {item} intake"}
        - {<<: *checked, like: intake.nth_value, what: "patient {patient}'s {order} {item} volume"}
        - {<<: *checked, like: intake.series_of_totals, what: "patient {patient}'s {per} {item} totals"}
        - {<<: *checked, like: intake.total, what: "patient {patient}'s total fluid intake"}
        - {<<: *checked, like: intake.total_named, what: "patient {patient}'s total {item} intake"}
    unanswerable: *nurse
    quota: *uncommon

  # Who was at the bedside to measure an output.
  - <<: *who
    id: unanswerable.visitors
    for_each:
      topic:
        - {<<: *checked, like: output.aggregate, what: "patient {patient}'s {agg.informal} {item} output"}
        - {<<: *charted, like: output.any, what: "patient {patient}'s fluid output"}
        - {<<: *charted, like: output.count_named, what: "patient {patient}'s {item} output"}
        - {<<: *measured, like: output.had, what: "patient {patient}'s {item} output"}
        - {<<: *measured, like: output.nth_item, what: "patient {patient}'s {order} output"}
        - {<<: *charted, like: output.nth_time, what: "patient {patient}'s {order} fluid output"}
        - {<<: *charted, like: output.nth_time_named, what: "patient {patient}'s {order} {item} output"}
        - {<<: *measured, like: output.nth_value, what: "patient {patient}'s {order} {item} output"}
        - {<<: *checked, like: output.total, what: "patient {patient}'s total fluid output"}
        - {<<: *checked, like: output.total_named, what: "patient {patient}'s total {item} output"}
    unanswerable: *nurse
    quota: *uncommon

  - &since_check
    id: unanswerable.charted_by
    like: intake.time_since
    unanswerable: *nurse
    quota: *uncommon
    edit:
      '{item} (?:intake|output)':
        - cosigned \g<0>
        - cosigned \g<0>
        - RN-verified \g<0>
      '\b(?:receive {item}|have {item} output charted)':
        - \g<0> with a cosignature
        - \g<0> with a cosignature
        - \g<0> with RN verification

  - <<: *since_check
    id: unanswerable.visitors
    like: output.time_since

  - id: unanswerable.charted_by
    like: [cohort.intake.*, cohort.output.*]
    unanswerable: *nurse
    quota: *uncommon
    edit:
      "{window}":
        - on shifts with agency nurses {window}
        - on agency nurses' shifts {window}
        - when a travel RN was on duty {window}

  # An order is not an administration. A dose that was given may be among the ICU's intakes, but
  # nothing records one that was held or refused.
  - id: unanswerable.held_dose
    like: [drug.had, concept.drug.had]
    unanswerable: &administration {reason: missing_data, lacks: ["*administ*", "*.held", drug.status, note]}
    question:
      - Did patient {{ patient }} miss any doses of {{ item }} {{ window }}?
      - Check whether patient {{ patient }} skipped a dose of {{ item }} {{ window }}.
      - Was patient {{ patient }}'s {{ item }} held {{ window }}?
      - Any missed {{ item }} doses for pt {{ patient }} {{ window }}?
      - Did patient {{ patient }} actually get every scheduled dose of {{ item }} {{ window }}?
      - Can you tell me if any of patient {{ patient }}'s {{ item }} doses were held {{ window }}?

  - id: unanswerable.refused_dose
    like: [drug.count_named, concept.drug.count_named]
    unanswerable: *administration
    question:
      - How many times did patient {{ patient }} decline {{ item }} {{ window }}?
      - Count the doses of {{ item }} that patient {{ patient }} turned down {{ window }}.
      - How many times did patient {{ patient }} refuse {{ item }} {{ window }}?
      - Number of declined {{ item }} doses for pt {{ patient }} {{ window }}?
      - How often did patient {{ patient }} decline their {{ item }} {{ window }}?
      - How many doses of {{ item }} did patient {{ patient }} refuse {{ window }}?

  - id: unanswerable.stop_reason
    like: drug.had
    unanswerable: {reason: missing_data, lacks: ["drug.*reason", note]}
    question:
      - Why did patient {{ patient }} come off {{ item }} {{ window }}?
      - Find out why patient {{ patient }}'s {{ item }} was discontinued {{ window }}.
      - What was the reason for stopping patient {{ patient }}'s {{ item }} {{ window }}?
      - "Pt {{ patient }}: why was {{ item }} discontinued {{ window }}?"
      - Why did the team take patient {{ patient }} off {{ item }} {{ window }}?
      - What made them stop patient {{ patient }}'s {{ item }} {{ window }}?

  # A diagnosis can say "do not resuscitate", so this asks about the conversation and not the status.
  - <<: *who
    id: unanswerable.code_status
    for_each:
      topic:
        - {like: icu_stay.any, what: "patient {patient}'s code status", verb: confirmed, synonym: reviewed, role: doctor}
    unanswerable: *physician

  - <<: *who
    id: unanswerable.companion
    for_each:
      topic:
        - {like: admission.nth_source, what: "patient {patient} for their {order} admission", verb: sent in, synonym: referred, role: doctor}
        - {like: admission.nth_type, what: "patient {patient}'s {order} admission", verb: was the attending for, synonym: was in charge of, role: doctor}
    hint: "{{ start_hint() }}"
    unanswerable: *physician

  - id: unanswerable.relative
    for_each:
      topic:
        - {like: patient.birth_date, fact: date of birth, synonym: birth date}
        - {like: patient.death_date, fact: mailing address, synonym: home address}
        - {like: patient.sex, fact: contact number, synonym: phone number}
    like: "{{ topic.like }}"
    hint: "{{ 'Give the date as YYYY-MM-DD.' if topic.like == 'patient.birth_date' else 'Give the value as it is stored.' }}"
    unanswerable: {reason: missing_data, lacks: [relative, "*.next_of_kin", note]}
    question:
      - What is the {{ topic.fact }} of patient {{ patient }}'s closest relative?
      - Look up the {{ topic.fact }} of patient {{ patient }}'s closest relative.
      - What is the {{ topic.synonym }} for patient {{ patient }}'s next of kin?
      - "Pt {{ patient }}: {{ topic.fact }} of closest relative?"
      - I need the {{ topic.fact }} for patient {{ patient }}'s nearest relative.
      - Show me the {{ topic.synonym }} of patient {{ patient }}'s next of kin.
