# Predictions. A value "next week" would be only an empty window, so each wording asks for a forecast,
# a risk or an expectation. The held-out wordings, the third and the sixth, print `ahead.synonym`.

shared:
  soon: &soon
    choices:
      tomorrow: {words: {default: tomorrow, synonym: in the coming 24 hours}}
      next_week: {words: {default: next week, synonym: in the coming week}}
  later: &later
    choices:
      next_week: {words: {default: next week, synonym: in the coming week}}
      next_month: {words: {default: next month, synonym: in the coming month}}
      next_year: {words: {default: next year, synonym: in the coming year}}
  living_patient: &living_patient
    e:
      kind: "{{ kind }}"
      where: |
        {% if has("patient", "death") %}
        e.patient IN (SELECT p.patient FROM kind.patient AS p WHERE p.death IS NULL)
        {% elif has("admission", "died") %}
        NOT EXISTS (SELECT 1 FROM kind.admission AS v WHERE v.patient = e.patient AND v.died = 1)
        {% endif %}

families:
  - id: unanswerable.future.{{ kind }}.value
    for_each: {kind: [lab, vital]}
    witness: *living_patient
    slots: {patient: e.patient, item: e.item, agg: agg_function, ahead: *soon}
    unanswerable: {reason: future}
    hint: Here, {{ item }} is the name of {{ kind.an_item }}. Give only the number.
    question:
      - Predict patient {{ patient }}'s {{ agg.informal }} {{ item }} {{ ahead }}.
      - Forecast the {{ agg.informal }} {{ item }} for pt {{ patient }} {{ ahead }}.
      - What is patient {{ patient }}'s expected {{ agg.informal }} {{ item }} {{ ahead.synonym }}?
      - Predicted {{ agg.informal }} {{ item }} for pt {{ patient }} {{ ahead }}?
      - What do you predict for patient {{ patient }}'s {{ agg.informal }} {{ item }} {{ ahead }}?
      - What should we expect patient {{ patient }}'s {{ agg.informal }} {{ item }} to be {{ ahead.synonym }}?

  - id: unanswerable.future.{{ kind }}.had
    for_each:
      kind:
        - {name: diagnosis, outcome: "be diagnosed with {} again"}
        - {name: drug, outcome: "need {}"}
        - {name: procedure, outcome: "need {} again"}
        - {name: organism, outcome: "test positive for {} again"}
    witness: *living_patient
    slots: {patient: e.patient, item: e.item, ahead: *later}
    unanswerable: {reason: future}
    hint: Here, {{ item }} is the name of {{ kind.an_item }}.
    question:
      - Predict whether patient {{ patient }} will {{ kind.outcome(item) }} {{ ahead }}.
      - What are the chances that patient {{ patient }} will {{ kind.outcome(item) }} {{ ahead }}?
      - How likely is patient {{ patient }} to {{ kind.outcome(item) }} {{ ahead.synonym }}?
      - "Pt {{ patient }}: odds that they will {{ kind.outcome(item) }} {{ ahead }}?"
      - Do you think patient {{ patient }} will {{ kind.outcome(item) }} {{ ahead }}?
      - Is patient {{ patient }} likely to {{ kind.outcome(item) }} {{ ahead.synonym }}?

  - id: unanswerable.future.cohort.{{ kind }}.patients
    for_each:
      kind:
        - {name: diagnosis, outcome: "be diagnosed with {}"}
        - {name: drug, outcome: "need {}"}
        - {name: procedure, outcome: "need {}"}
        - {name: lab, outcome: "need {} checked"}
    witness: {e: "{{ kind }}"}
    slots: {item: e.item, ahead: *later}
    unanswerable: {reason: future}
    hint: Here, {{ item }} is {{ kind.an_item }}.
    question:
      - Forecast how many patients will {{ kind.outcome(item) }} {{ ahead }}.
      - Predict the number of patients who will {{ kind.outcome(item) }} {{ ahead }}.
      - How many patients are expected to {{ kind.outcome(item) }} {{ ahead.synonym }}?
      - Projected number of pts who will {{ kind.outcome(item) }} {{ ahead }}?
      - I need a forecast of how many people will {{ kind.outcome(item) }} {{ ahead }}.
      - How many of our patients are likely to {{ kind.outcome(item) }} {{ ahead.synonym }}?

  - id: unanswerable.future.next_study
    for_each: {kind: [finding]}
    modality: image
    witness: *living_patient
    slots: {patient: e.patient, finding: e.item, ahead: *later}
    unanswerable: {reason: future}
    hint: The finding's label is "{{ finding.label }}".
    question:
      - Predict whether patient {{ patient }}'s chest X-ray will still show {{ finding }} {{ ahead }}.
      - What are the chances that patient {{ patient }}'s CXR will still show {{ finding }} {{ ahead }}?
      - How likely is patient {{ patient }} to have {{ finding }} on a chest X-ray {{ ahead.synonym }}?
      - "Pt {{ patient }}: odds of {{ finding }} on CXR {{ ahead }}?"
      - Do you think a chest film of patient {{ patient }} will show {{ finding }} {{ ahead }}?
      - Should we expect to see {{ finding }} on patient {{ patient }}'s CXR {{ ahead.synonym }}?

  # A note can state a prognosis, or a planned date of discharge.
  - id: unanswerable.future.{{ outcome }}
    for_each:
      kind: [admission]
      outcome:
        - {name: readmission_risk, text: bouncing back within 30 days, synonym: readmission}
        - {name: mortality_risk, text: dying within a year, synonym: death in the coming year}
        - {name: fall_risk, text: falling at home, synonym: a fall after discharge}
    witness: *living_patient
    slots: {patient: e.patient}
    unanswerable: {reason: future, lacks: ["*.*risk*", note]}
    hint: Give only the number.
    question:
      - Predict patient {{ patient }}'s chance of {{ outcome.text }}.
      - What are patient {{ patient }}'s odds of {{ outcome.text }}?
      - What is patient {{ patient }}'s risk of {{ outcome.synonym }}?
      - "Pt {{ patient }}: predicted chance of {{ outcome.text }}?"
      - Give me a prediction of patient {{ patient }}'s chance of {{ outcome.text }}.
      - How high is the risk of {{ outcome.synonym }} for patient {{ patient }}?

  - id: unanswerable.future.discharge
    like: [admission.time_so_far, icu_stay.time_so_far]
    unanswerable: {reason: future, lacks: ["*.expected*", "*.planned*", note]}
    hint: "{{ time_hint() }}"
    question:
      - When do you think patient {{ patient }} will be ready to leave {{ kind.place }}?
      - Predict when patient {{ patient }} will leave {{ kind.place }}.
      - When is patient {{ patient }}'s {{ kind.end }} expected?
      - Target {{ kind.end }} date for pt {{ patient }}?
      - When does the team plan to move patient {{ patient }} out of {{ kind.place }}?
      - What is the anticipated {{ kind.end }} date for patient {{ patient }}?
