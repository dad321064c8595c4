# Existing templates, asked about a concept instead of one stored name. A counterpart must be right when
# several members occur in one stay or at one time. So none counts diagnoses, as one admission can
# have two codes for heart failure, and none reads the doses of a drug class.

shared:
  # Patient 1 has two codes for heart failure in stay 10, and two beta blockers at one time.
  # Eye drops are no beta blocker, and a family history is no heart failure.
  rows: &rows
    patient: |
      patient | death
      1       | 2105-04-10
      2       | 2105-03-11
      3       |
      4       |
    admission: |
      patient | visit | time             | end_time         | died
      1       | 10    | 2105-02-27 08:00 | 2105-03-05 08:00 | 0
      1       | 11    | 2105-03-20 08:00 | 2105-03-22 08:00 | 0
      2       | 20    | 2105-03-01 08:00 | 2105-03-11 08:00 | 1
      3       | 30    | 2105-06-01 08:00 | 2105-06-03 08:00 | 0
      4       | 40    | 2105-06-01 08:00 | 2105-06-04 08:00 | 0
    diagnosis: |
      patient | visit | time             | item                            | icd_code
      1       | 10    | 2105-02-27 08:00 | acute systolic heart failure    | I50.21
      1       | 10    | 2105-02-27 08:00 | chronic diastolic heart failure | I50.32
      1       | 11    | 2105-03-20 08:00 | heart failure, unspecified      | I50.9
      2       | 20    | 2105-03-01 08:00 | congestive heart failure        | 428.0
      3       | 30    | 2105-06-01 08:00 | heart failure, unspecified      | I50.9
      4       | 40    | 2105-06-01 08:00 | family history of heart failure | Z82.49
    procedure: |
      patient | visit | time       | item
      1       | 10    | 2105-02-27 | hemodialysis
      1       | 10    | 2105-03-03 | peritoneal dialysis
      2       | 20    | 2105-03-01 | hemodialysis
      3       | 30    | 2105-06-02 | insertion of dialysis catheter
    drug: |
      patient | visit | time             | item                | route     | value | unit
      1       | 10    | 2105-02-28 10:00 | metoprolol tartrate | iv        | 5     | mg
      1       | 10    | 2105-02-28 10:00 | labetalol           | iv        | 10    | mg
      1       | 10    | 2105-02-28 12:00 | furosemide          | iv        | 40    | mg
      1       | 10    | 2105-03-01 10:00 | carvedilol          | po        | 25    | mg
      1       | 10    | 2105-03-02 12:00 | lasix               | po        | 20    | mg
      1       | 11    | 2105-03-21 10:00 | atenolol            | po        | 50    | mg
      1       | 11    | 2105-03-21 11:00 | timolol             | both eyes | 1     | drop
      2       | 20    | 2105-03-02 08:00 | timolol             | both eyes | 1     | drop
      2       | 20    | 2105-03-02 08:00 | furosemide          | iv        | 80    | mg
      3       | 30    | 2105-06-01 20:00 | lopressor           | po        | 25    | mg
      4       | 40    | 2105-06-02 08:00 | timolol             | po        | 10    | mg
    # One measurement under two names. The value 500 is another one, and patient 2 has a tie.
    lab: |
      patient | visit | time             | item                 | value | low | high
      1       | 10    | 2105-02-28 09:00 | urea nitrogen        | 20    | 6   | 20
      1       | 10    | 2105-02-28 16:00 | bun                  | 30    | 6   | 20
      1       | 10    | 2105-03-01 09:00 | urea nitrogen        | 34    | 6   | 20
      1       | 10    | 2105-03-01 12:00 | urea nitrogen, urine | 500   |     |
      2       | 20    | 2105-03-05 09:00 | urea nitrogen        | 10    | 6   | 20
      2       | 20    | 2105-03-05 09:00 | bun                  | 12    | 6   | 20
    vital: |
      patient | visit | time             | item             | value
      1       | 10    | 2105-02-28 09:00 | respiratory rate | 20
      1       | 10    | 2105-02-28 16:00 | respirations     | 30
      1       | 10    | 2105-03-01 09:00 | respiratory rate | 34
      1       | 10    | 2105-03-01 12:00 | tidal volume     | 500
      2       | 20    | 2105-03-05 09:00 | respiratory rate | 10
      2       | 20    | 2105-03-05 09:00 | respirations     | 12
    output: |
      patient | visit | time             | item       | value | unit
      1       | 10    | 2105-02-28 09:00 | foley      | 200   | ml
      1       | 10    | 2105-02-28 09:00 | chest tube | 50    | ml
      1       | 10    | 2105-02-28 18:00 | void       | 150   | ml
      1       | 10    | 2105-03-01 09:00 | void       | 300   | ml
  values:
    - &drug {item: beta blocker}
    - &disease {item: heart failure}
    - &reading {patient: 1, item: '{{ "urea nitrogen" if kind == "lab" else "respiratory rate" }}'}
    - &treated {item: heart failure, other: beta blocker}
    - &february {window: abs-month-in 2105-02}
    - &march {window: abs-month-in 2105-03}
  counterpart: &counterpart {id: concept, concepts: item}
  pair_counterpart: &pair_counterpart {id: concept, concepts: [item, other]}

families:
  # One patient's events.
  - <<: *counterpart
    like: [drug.had, diagnosis.had, procedure.had]
    examples:
      - rows: *rows
        ask:
          - {<<: *drug, when: &is_drug kind == "drug", patient: 3, answer: [yes]}
          - {<<: *drug, when: *is_drug, patient: 2, answer: [no]}
          - {<<: *drug, when: *is_drug, patient: 4, answer: [yes]}
          - {<<: *disease, when: &is_diagnosis kind == "diagnosis", patient: 2, answer: [yes]}
          - {<<: *disease, when: *is_diagnosis, patient: 4, answer: [no]}
          - {<<: *march, when: &is_procedure kind == "procedure", patient: 1, item: dialysis, answer: [yes]}
          - {when: *is_procedure, patient: 3, item: dialysis, answer: [no]}

  - <<: *counterpart
    like: drug.never
    examples:
      - rows: *rows
        ask:
          - {<<: *drug, patient: 2, answer: [yes]}
          - {<<: *drug, patient: 3, answer: [no]}

  - <<: *counterpart
    like: [drug.count_named, lab.count_named]
    examples:
      - rows: *rows
        ask:
          - {<<: *drug, when: *is_drug, patient: 1, answer: [4]}
          - {<<: [*drug, *february], when: *is_drug, patient: 1, answer: [2]}
          - {<<: *reading, when: &is_lab kind == "lab", answer: [3]}

  - <<: *counterpart
    like: [drug.nth_time_named, lab.nth_time_named]
    examples:
      - rows: *rows
        ask:
          - {<<: *drug, when: *is_drug, patient: 1, order: first, answer: ["2105-02-28 10:00:00"]}
          - {<<: *drug, when: *is_drug, patient: 1, order: last, answer: ["2105-03-21 10:00:00"]}
          - {<<: [*reading, *february], when: *is_lab, order: last, answer: ["2105-02-28 16:00:00"]}

  - <<: *counterpart
    like: drug.time_since
    examples:
      - rows: *rows
        now: 2105-06-05 10:00:00
        ask: [{<<: *drug, patient: 1, order: last, unit: days, answer: [76]}]

  - <<: *counterpart
    like: drug.nth_route
    examples:
      - rows: *rows
        ask:
          - {<<: *drug, patient: 1, order: first, answer: [iv]}
          - {<<: *drug, patient: 1, order: last, answer: [po]}

  - <<: *counterpart
    like: diagnosis.nth_stay_with
    examples:
      - rows: *rows
        ask: [{<<: *disease, patient: 1, order: second, answer: ["2105-03-20"]}]

  # One patient's values.
  - <<: *counterpart
    like: [lab.nth_value, vital.nth_value]
    examples:
      - rows: *rows
        ask:
          - {<<: *reading, order: second, answer: [30]}
          - {<<: *reading, order: last, answer: [34]}
          - {<<: *reading, patient: 2, order: last, answer: dropped}

  - <<: *counterpart
    like: [lab.aggregate, vital.aggregate]
    examples:
      - rows: *rows
        ask: [{<<: *reading, agg: mean, answer: [28]}]

  - <<: *counterpart
    like: [lab.series, vital.series]
    examples:
      - rows: *rows
        ask: [{<<: *reading, agg: mean, per: daily, answer: [["2105-02-28", 25], ["2105-03-01", 34]]}]

  - <<: *counterpart
    like: lab.change
    examples:
      - rows: *rows
        ask:
          - {<<: *reading, earlier: second_to_last, last: last, answer: [4]}
          - {<<: *reading, patient: 2, earlier: first, last: last, answer: dropped}

  - <<: *counterpart
    like: lab.trend
    examples:
      - rows: *rows
        ask: [{<<: *reading, trend: rising, answer: [yes]}]

  - <<: *counterpart
    like: [lab.crossed, vital.crossed]
    examples:
      - rows: *rows
        ask:
          - {<<: [*reading, *february], comparison: greater, threshold: 25, answer: [yes]}
          - {<<: *reading, comparison: greater, threshold: 35, answer: [no]}

  - <<: *counterpart
    like: [lab.count_crossed, vital.count_crossed]
    examples:
      - rows: *rows
        ask: [{<<: *reading, comparison: greater, threshold: 25, answer: [2]}]

  - <<: *counterpart
    like: [lab.time_crossed, vital.time_crossed]
    examples:
      - rows: *rows
        ask: [{<<: *reading, comparison: greater, threshold: 25, order: first, answer: ["2105-02-28 16:00:00"]}]

  - <<: *counterpart
    like: lab.nth_normal
    examples:
      - rows: *rows
        ask:
          - {<<: [*reading, *february], order: last, answer: [no]}
          - {<<: *reading, patient: 2, order: last, answer: [yes]}  # the tied results agree

  # Doses are comparable only within one ingredient. These drugs are often called by their brands.
  - &dose_counterpart
    id: concept
    like: drug.nth_value
    concepts:
      item: [furosemide, warfarin, enoxaparin, acetaminophen, lorazepam, levetiracetam, quetiapine, haloperidol, pantoprazole, ondansetron]
    examples:
      - rows: *rows
        ask: [{patient: 1, item: furosemide, order: last, answer: [20]}]

  - <<: *dose_counterpart
    like: drug.total_named
    examples:
      - rows: *rows
        ask: [{patient: 1, item: furosemide, answer: [60]}]

  # The original's wordings would say "urine output output".
  - <<: *counterpart
    like: output.total_named
    question:
      - What was patient {{ patient }}'s total {{ item }} {{ window }}?
      - Add up patient {{ patient }}'s {{ item }} {{ window }}.
      - How much {{ item }} did patient {{ patient }} have in total {{ window }}?
      - Total {{ item }} for pt {{ patient }} {{ window }}?
      - Give me the cumulative {{ item.bare }} for patient {{ patient }} {{ window }}.
      - What was the total {{ item }} charted for patient {{ patient }} {{ window }}?
    examples:
      - rows: *rows
        ask: [{<<: *february, patient: 1, item: urine output, answer: [350]}]

  # Two events of one patient.
  - <<: *pair_counterpart
    like: [sequence.had_drug_after_diagnosis, sequence.had_drug_after_drug]
    examples:
      - rows: *rows
        ask:
          - {<<: *treated, when: &after_diagnosis pair.a == "diagnosis", patient: 3, within: hosp, answer: [yes]}
          - {<<: *treated, when: *after_diagnosis, patient: 2, within: hosp, answer: [no]}
          # Lasix follows carvedilol, which is not the patient's first beta blocker.
          - {<<: *drug, when: &after_drug pair.a == "drug", patient: 1, other: loop diuretic, within: 2_days, window: abs-month-in 2105-03, answer: [yes]}
          - {<<: *drug, when: *after_drug, patient: 2, other: loop diuretic, within: 2_days, answer: [no]}

  - id: concept
    like: sequence.had_drug_after_procedure
    concepts: other
    examples:
      - rows: *rows
        ask:
          - {patient: 1, item: hemodialysis, other: beta blocker, within: 2_days, answer: [yes]}
          - {patient: 2, item: hemodialysis, other: beta blocker, within: 2_days, answer: [no]}

  - <<: *pair_counterpart
    like: [sequence.diagnosis_without_drug, sequence.drug_without_drug]
    examples:
      - rows: *rows
        ask:
          - {<<: *treated, when: *after_diagnosis, patient: 2, answer: [yes]}
          - {<<: *treated, when: *after_diagnosis, patient: 3, answer: [no]}
          - {<<: *treated, when: *after_drug, patient: 2, item: loop diuretic, answer: [yes]}
          - {<<: [*treated, *march], when: *after_drug, patient: 1, item: loop diuretic, answer: [no]}

  - id: concept
    like: sequence.time_from_admission_to_drug
    concepts: other
    examples:
      - rows: *rows
        ask:
          - {patient: 1, other: beta blocker, order: first, unit: hours, answer: [26]}
          - {patient: 2, other: beta blocker, order: first, unit: hours, answer: dropped}

  - <<: *pair_counterpart
    like: [sequence.lab_after_drug, sequence.lab_before_drug]
    examples:
      - rows: *rows
        ask:
          - {<<: *drug, patient: 1, other: urea nitrogen, order: first, answer: ['{{ 20 if side == "before" else 30 }}']}

  # Cohorts.
  - <<: *counterpart
    like: [cohort.drug.patients, cohort.diagnosis.patients, cohort.procedure.patients]
    examples:
      - rows: *rows
        ask:
          - {<<: *drug, when: *is_drug, answer: [3]}
          - {<<: *disease, when: *is_diagnosis, answer: [3]}
          - {when: *is_procedure, item: dialysis, answer: [2]}

  - <<: *counterpart
    like: cohort.diagnosis.patient_ids
    examples:
      - rows: *rows
        ask: [{<<: *disease, answer: [1, 2, 3]}]

  - <<: *counterpart
    like: cohort.drug.cases
    examples:
      - rows: *rows
        ask: [{<<: *drug, answer: [6]}]

  - <<: *counterpart
    like: cohort.drug.series
    examples:
      - rows: *rows
        ask: [{<<: *drug, per: monthly, answer: [[2105-02, 2], [2105-03, 2], [2105-06, 2]]}]

  - <<: *pair_counterpart
    like: cohort.diagnosis.without_drug
    examples:
      - rows: *rows
        ask: [{<<: *treated, answer: [1]}]

  - <<: *pair_counterpart
    like: cohort.diagnosis.share_with_drug
    examples:
      - rows: *rows
        ask: [{<<: *treated, answer: [66.667]}]

  - <<: *pair_counterpart
    like: cohort.drug_after_diagnosis.patients
    examples:
      - rows: *rows
        ask: [{<<: *treated, within: hosp, answer: [2]}]

  - <<: *counterpart
    like: cohort.drug_after_diagnosis.top
    examples:
      # Only stay 10 counts for patient 1, and once, although each code occurs for the first time.
      - rows:
          <<: *rows
          drug: |
            patient | visit | time       | item
            1       | 10    | 2105-02-28 | aspirin
            1       | 11    | 2105-03-21 | heparin
            1       | 11    | 2105-03-21 | heparin
            {% for drug in ("digoxin", "insulin", "senna") %}2 | 20 | 2105-03-02 | {{ drug }}
            3 | 30 | 2105-06-02 | {{ drug }}
            {% endfor %}
        ask: [{<<: *disease, top: "3", within: hosp, answer: [digoxin, insulin, senna]}]

  # Patient 1 died 42 days after the first heart failure code, and 21 days after the last.
  - <<: *counterpart
    like: cohort.diagnosis.survival
    examples:
      - rows: *rows
        ask:
          - {<<: *disease, period: 30_days, answer: [66.667]}
          - {<<: *disease, period: 3_months, answer: [33.333]}

  - <<: *pair_counterpart
    like: cohort.diagnosis.survival_with_drug
    examples:
      - rows: *rows
        ask:
          - {<<: *treated, period: 30_days, answer: [100]}
          - {<<: *treated, period: 3_months, answer: [50]}

  - <<: *counterpart
    like: cohort.diagnosis.died_within
    examples:
      - rows: *rows
        ask: [{<<: *disease, period: 30_days, answer: [2]}]

  - <<: *counterpart
    like: cohort.diagnosis.died_in_stay
    examples:
      - rows: *rows
        ask: [{<<: *disease, answer: [1]}]

  # Stay 10 counts once in each of these.
  - <<: *counterpart
    like: cohort.diagnosis.readmission_rate
    examples:
      - rows: *rows
        ask: [{<<: *disease, answer: [33.333]}]

  - <<: *counterpart
    like: [cohort.diagnosis.mortality_rate, cohort.procedure.mortality_rate]
    examples:
      - rows: *rows
        ask:
          - {<<: *disease, when: *is_diagnosis, answer: [25]}
          - {when: *is_procedure, item: dialysis, answer: [50]}

  - <<: *counterpart
    like: cohort.diagnosis.stay_length
    examples:
      - rows: *rows
        ask: [{<<: *disease, agg: mean, answer: [5]}]

  # X-rays. Study 12 of patient 1 (2105-02-01) and study 21 of patient 2 (2105-02-10) show pneumonia.
  - <<: *counterpart
    like:
      - image_table.same_period.named_diagnosis.finding.anywhere
      - image_table.same_period.named_drug.finding.anywhere
    examples:
      - rows: &x_rays
          study: "{{ x.STUDIES }}"
          film: "{{ x.STUDIES }}"
          finding: "{{ x.FINDINGS }}"
          pair: "{{ x.PAIRS }}"
          admission: "{{ x.ADMISSIONS }}"
          "{{ kind }}": |
            patient | visit | time             | {{ "item | route" if kind == "drug" else "item | icd_code" }}
            1       | 10    | 2105-02-02 00:00 | {{ "zosyn | iv" if kind == "drug" else "cardiac failure | I50.9" }}
            2       | 20    | 2105-02-11 00:00 | {{ "erythromycin | both eyes" if kind == "drug" else "family history | Z82.49" }}
        ask:
          - &x_ray {patient: 1, finding: pneumonia, item: '{{ "antibiotic" if kind == "drug" else "heart failure" }}', answer: [yes]}
          - {<<: *x_ray, patient: 2, answer: [no]}

  - <<: *counterpart
    like: image_table.event_after.named_drug.finding.anywhere
    examples:
      - rows: *x_rays
        ask:
          - {<<: *x_ray, within: 2_days}
          - {<<: *x_ray, patient: 2, within: 2_days, answer: [no]}
