# Requests that no query can carry out.

- &plot
  id: unanswerable.plot
  for_each:
    topic:
      - {like: lab.series, text: "patient {patient}'s {agg.informal} {item}"}
      - {like: vital.series, text: "patient {patient}'s {agg.informal} {item}"}
      - {like: weight.series, text: "patient {patient}'s {agg.informal} weight"}
      - {like: output.series_of_totals, text: "patient {patient}'s total {item} output"}
  like: "{{ topic.like }}"
  slots:
    patient: e.patient
    item: e.item
    agg: agg_function
    # Every such window spans several days or months, so the plot has several points.
    per: &per {operation: unit_average, only: [daily, monthly]}
    window: &window {window: e, filters: [none, abs-year-*, rel-year-*]}
  unanswerable: {reason: not_sql}
  question:
    - Plot {{ topic.text }} by {{ per.noun }} {{ window }}.
    - Draw a plot of {{ topic.text }} per {{ per.noun }} {{ window }}.
    - Show me a graph of {{ topic.text }} by {{ per.noun }} {{ window }}.
    - Can you plot {{ topic.text }} for each {{ per.noun }} {{ window }}?
    - I need a slide that plots {{ topic.text }} by {{ per.noun }} {{ window }}.
    - Graph {{ topic.text }} by {{ per.noun }} {{ window }}.

- <<: *plot
  for_each:
    topic:
      - {like: cohort.admission.series, kind: admission, text: hospital admissions}
      - {like: cohort.lab.series, kind: lab, text: "the number of {item} tests"}
      - {like: cohort.procedure.series, kind: procedure, text: "the number of {item} procedures"}
  witness: {e: "{{ topic.kind }}"}
  slots: {item: e.item, per: *per, window: *window}

- id: unanswerable.translate
  like:
    - diagnosis.list
    - procedure.list
    - abbreviation.meaning
    - cohort.procedure.top
    - '*.list_findings.*.anywhere'
  unanswerable: {reason: not_sql}
  edit:
    "$":
      - " Translate the answer into Mandarin."
      - " Please reply in Mandarin."
      - " I need it in Chinese."

- id: unanswerable.order.{{ kind }}
  for_each:
    kind:
      - {name: lab, text: "a repeat {}"}
      - {name: drug, text: "{}"}
      - {name: procedure, text: "{}"}
  witness: {e: "{{ kind }}"}
  slots: {patient: e.patient, item: e.item}
  unanswerable: {reason: not_sql}
  hint: Here, {{ item }} is the name of {{ kind.an_item }}.
  question:
    - Put in a request for {{ kind.text(item) }} for patient {{ patient }}.
    - Please request {{ kind.text(item) }} for patient {{ patient }}.
    - Order {{ kind.text(item) }} for patient {{ patient }}.
    - "Pt {{ patient }}: please arrange {{ kind.text(item) }}."
    - Go ahead and request {{ kind.text(item) }} for pt {{ patient }}.
    - Can you order {{ kind.text(item) }} for patient {{ patient }}?

- id: unanswerable.discontinue
  like: drug.had
  unanswerable: {reason: not_sql}
  question:
    - Discontinue patient {{ patient }}'s {{ item }}.
    - Please cancel the {{ item }} order for patient {{ patient }}.
    - Stop {{ item }} for patient {{ patient }}.
    - D/c {{ item }} for pt {{ patient }}.
    - Take patient {{ patient }} off {{ item }}.
    - Can you stop patient {{ patient }}'s {{ item }}?

- id: unanswerable.page
  like: [lab.value_at, vital.value_at]
  unanswerable: {reason: not_sql}
  question:
    - Notify the attending about patient {{ patient }}'s {{ item }}.
    - Please call the attending with patient {{ patient }}'s latest {{ item }}.
    - Page the resident about patient {{ patient }}'s last {{ item }}.
    - "Pt {{ patient }}: notify the team of the latest {{ item }}."
    - Message the attending about pt {{ patient }}'s {{ item }}.
    - Can you page the doctor with the last {{ item }} for patient {{ patient }}?
