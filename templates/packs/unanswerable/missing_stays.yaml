# Beds, family and follow-up, which no built table records. Each list of wordings under `shared` has
# the answer form of the template under `like`, so that its hint still fits. The train split gets
# the phrase `text`, and the held-out wordings get its `synonym`.

shared:
  what: &what
    like: "{{ topic.like }}"
    question:
      - What was {{ topic.text }} {{ window }}?
      - Look up {{ topic.text }} {{ window }}.
      - What was {{ topic.synonym }} {{ window }}?
      - Give me {{ topic.text }} {{ window }}.
      - I need {{ topic.text }} {{ window }}.
      - Show me {{ topic.synonym }} {{ window }}.
  when: &when
    like: "{{ topic.like }}"
    question:
      - When {{ topic.verb | default("was") }} {{ topic.text }} {{ window }}?
      - Look up the {{ topic.times | default("date and time") }} of {{ topic.text }} {{ window }}.
      - When {{ topic.verb | default("was") }} {{ topic.synonym }} {{ window }}?
      - Give me the {{ topic.times | default("date and time") }} of {{ topic.text }} {{ window }}.
      - I need the {{ topic.times | default("date and time") }} of {{ topic.text }} {{ window }}.
      - What {{ topic.verb | default("was") }} the {{ topic.times | default("date and time") }} of {{ topic.synonym }} {{ window }}?
  whether: &whether
    like: "{{ topic.like }}"
    question:
      - Did patient {{ patient }} have {{ topic.text }} {{ window }}?
      - Check whether patient {{ patient }} had {{ topic.text }} {{ window }}.
      - Did patient {{ patient }} have {{ topic.synonym }} {{ window }}?
      - "Pt {{ patient }}: {{ topic.text }} {{ window }}?"
      - Find out if patient {{ patient }} had {{ topic.text }} {{ window }}.
      - Can you tell me if patient {{ patient }} had {{ topic.synonym }} {{ window }}?
  count: &count
    like: "{{ topic.like }}"
    question:
      - How many {{ topic.text }} did patient {{ patient }} have {{ window }}?
      - Count patient {{ patient }}'s {{ topic.text }} {{ window }}.
      - How many {{ topic.synonym }} did patient {{ patient }} have {{ window }}?
      - Number of {{ topic.text }} for pt {{ patient }} {{ window }}?
      - Give me the number of {{ topic.text }} for patient {{ patient }} {{ window }}.
      - How many {{ topic.synonym }} were there for patient {{ patient }} {{ window }}?
  duration: &duration
    like: "{{ topic.like }}"
    question:
      - How many {{ units([kind]) }} did patient {{ patient }} {{ topic.text }} {{ window }}?
      - How long, in {{ units([kind]) }}, did patient {{ patient }} {{ topic.text }} {{ window }}?
      - How many {{ units([kind]) }} did patient {{ patient }} {{ topic.synonym }} {{ window }}?
      - For how many {{ units([kind]) }} did pt {{ patient }} {{ topic.text }} {{ window }}?
      - "Pt {{ patient }}: how many {{ units([kind]) }} did they {{ topic.text }} {{ window }}?"
      - How many {{ units([kind]) }} did pt {{ patient }} {{ topic.synonym }} {{ window }}?
  room: &room
    id: unanswerable.room
    unanswerable: {reason: missing_data, lacks: ["*.room", "*.bed*"]}
  companion: &companion
    id: unanswerable.companion
    unanswerable:
      reason: missing_data
      lacks: ["*.accompanied*", "*.next_of_kin", "*.policy*", relative, appointment, note]

families:
  - <<: [*room, *what]
    for_each:
      topic:
        - like: care_unit.had
          text: patient {patient}'s room assignment in {item}
          synonym: patient {patient}'s bed number in {item}
        - like: care_unit.list
          text: patient {patient}'s room assignment
          synonym: patient {patient}'s bed number
        - like: care_unit.nth_item
          text: patient {patient}'s {order} room assignment
          synonym: patient {patient}'s {order} bed number
        - like: icu_stay.nth_unit
          text: patient {patient}'s room assignment for their {order} ICU stay
          synonym: patient {patient}'s bed number for their {order} ICU stay
    hint: "{{ start_hint() if kind == 'icu_stay' else item_hint() if '{item}' in topic.text | string else kind_hint(kind) }}"

  - <<: [*room, *when]
    for_each:
      topic:
        - like: care_unit.nth_time_named
          text: the placement request for patient {patient}'s {order} admission to {item}
          synonym: the bed request for patient {patient}'s {order} admission to {item}
        - like: icu_stay.all_starts
          verb: were
          times: dates and times
          text: patient {patient}'s ICU placement requests
          synonym: patient {patient}'s ICU bed requests
        - like: icu_stay.nth_start
          text: the placement request for patient {patient}'s {order} ICU admission
          synonym: the bed request for patient {patient}'s {order} ICU admission
        - like: icu_stay.nth_end
          text: the placement request for patient {patient}'s {order} ICU discharge
          synonym: the floor bed request for patient {patient}'s {order} ICU discharge

  - <<: [*room, *whether]
    for_each:
      topic: [{like: icu_stay.any, text: a single room in the ICU, synonym: a private ICU bed}]

  - <<: [*room, *count]
    for_each:
      topic: [{like: icu_stay.count, text: ICU placement requests, synonym: ICU bed requests}]

  - <<: [*room, *duration]
    for_each:
      topic:
        - like: care_unit.nth_length
          text: board before their {order} unit stay
          synonym: wait for a bed before their {order} unit stay
        - like: care_unit.time_since
          text: board before their {order} admission to {item}
          synonym: wait for a bed before their {order} admission to {item}
        - like: icu_stay.nth_length
          text: board before their {order} ICU stay
          synonym: wait for a bed before their {order} ICU stay
    hint: "{{ item_hint() if topic.like == 'care_unit.time_since' else start_hint() }}"

  - <<: [*companion, *what]
    for_each:
      topic:
        - like: admission.nth_age
          text: the name of patient {patient}'s closest relative at their {order} admission
          synonym: the name of patient {patient}'s next of kin at their {order} admission
        - like: admission.nth_destination
          text: patient {patient}'s transportation plan after their {order} admission
          synonym: the name of the person who picked up patient {patient} after their {order} admission
        - like: admission.nth_insurance
          text: patient {patient}'s member ID for their {order} admission
          synonym: patient {patient}'s insurance policy number for their {order} admission
        - like: admission.nth_marital_status
          text: the name of patient {patient}'s surrogate decision maker at their {order} admission
          synonym: the name of patient {patient}'s health care proxy at their {order} admission

  - <<: [*companion, *when]
    for_each:
      topic:
        - like: admission.all_starts
          verb: were
          times: dates and times
          text: the care conferences with patient {patient}'s relatives
          synonym: patient {patient}'s family meetings
        - like: admission.nth_start
          text: the care conference with patient {patient}'s relatives about their {order} admission
          synonym: the family meeting for patient {patient}'s {order} admission
        - like: admission.nth_end
          text: the care conference with patient {patient}'s relatives about their {order} discharge
          synonym: the family meeting about patient {patient}'s {order} discharge
    hint: "{{ time_hint() }}"

  - <<: [*companion, *whether]
    for_each:
      topic:
        - {like: admission.any, text: a care conference with relatives, synonym: a family meeting}
        - like: admission.nth_died
          text: relatives at the bedside during their {order} admission
          synonym: any visitors during their {order} admission
        - like: admission.nth_emergency
          text: a relative with them at their {order} admission
          synonym: family with them on arrival for their {order} admission
        - like: admission.readmitted
          text: phone outreach within 30 days of their {order} discharge
          synonym: a follow-up call within 30 days of their {order} discharge
    hint: "{{ end_hint() if 'discharge' in topic.text | string else start_hint() if '{order}' in topic.text | string }}"

  - <<: [*companion, *count]
    for_each:
      topic:
        - {like: admission.count, text: care conferences with relatives, synonym: family meetings}
        - {like: admission.count_readmissions, text: missed clinic appointments, synonym: follow-up no-shows}
    hint: []

  - <<: [*companion, *duration]
    for_each:
      topic:
        - like: admission.nth_length
          text: need one-to-one observation during their {order} admission
          synonym: have a sitter during their {order} admission
        - like: admission.time_to_readmission
          text: go without phone outreach after their {order} discharge
          synonym: wait for a follow-up call after their {order} discharge
    hint: "{{ end_hint() if 'discharge' in topic.text | string else start_hint() }}"

  - id: unanswerable.current_bed
    like: [admission.time_so_far, icu_stay.time_so_far]
    hint: []
    unanswerable: {reason: missing_data, lacks: ["*.room", "*.bed*"]}
    question:
      - Which {{ "ICU" if kind == "icu_stay" }} room is patient {{ patient }} in?
      - Look up patient {{ patient }}'s {{ "ICU" if kind == "icu_stay" }} room.
      - What {{ "ICU" if kind == "icu_stay" }} bed is patient {{ patient }} in right now?
      - "{{ 'ICU' if kind == 'icu_stay' }} room for pt {{ patient }}?"
      - I need the {{ "ICU" if kind == "icu_stay" }} room that patient {{ patient }} is in.
      - What is patient {{ patient }}'s current {{ "ICU" if kind == "icu_stay" }} bed number?

  # OMOP records the outpatient visits that took place, but not those that were booked.
  - id: unanswerable.appointment
    like: admission.nth_end
    unanswerable: {reason: missing_data, lacks: ["*appointment*", note]}
    question:
      - What clinic appointment was booked at patient {{ patient }}'s {{ order }} discharge {{ window }}?
      - Look up the clinic appointment booked at patient {{ patient }}'s {{ order }} discharge {{ window }}.
      - When was patient {{ patient }} told to follow up after their {{ order }} discharge {{ window }}?
      - Date of appointment booked at {{ order }} discharge for pt {{ patient }} {{ window }}?
      - I need the date of the appointment we booked at patient {{ patient }}'s {{ order }} discharge {{ window }}.
      - What follow-up date was patient {{ patient }} given at their {{ order }} discharge {{ window }}?
