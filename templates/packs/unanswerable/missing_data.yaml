# Answerable questions, with a detail that no built table records. Before adding one, search the
# built databases for it: ICD codes record allergies, smoking and "do not resuscitate", OMOP has pain
# scores, and eICU's drug names say "PRN". If a note could state the detail, put `note` in `lacks`.
#
# The third phrase of an edit is held out of the train split.

shared:
  # For questions that are realistic, but that few people ask.
  uncommon: &uncommon {group: uncommon unanswerable questions, max_fraction: 0.15}

families:
  # Unedited templates, which are unanswerable if the schema map lacks what they need. A diagnosis
  # can name an allergy, so the patient, or the whole cohort, must have no such diagnosis.
  - id: unanswerable.no_allergies
    for_each:
      topic:
        - {like: allergy.*, condition: AND d.patient = e.patient}
        - {like: cohort.allergy.*, condition: ""}
    like: "{{ topic.like }}"
    unlike: allergy.nth_time_named
    witness:
      e:
        kind: drug
        where: |
          {% if has("diagnosis", "item") %}NOT EXISTS (
            SELECT 1 FROM kind.diagnosis AS d WHERE d.item ILIKE '%allerg%' {{ topic.condition }})
          {% endif %}
    unanswerable: {reason: missing_data, lacks: [allergy, note]}

  - id: unanswerable.no_costs
    like: [drug.total_cost, lab.total_cost, procedure.total_cost]
    witness: {e: "{{ kind }}"}
    unanswerable: {reason: missing_data, lacks: [cost, "*.cost"]}

  - id: unanswerable.posture
    like:
      - vital.nth_value
      - vital.nth_time_named
      - vital.aggregate
      - vital.change
      - vital.compare
      - vital.trend
      - concept.vital.nth_value
      - concept.vital.aggregate
    witness:
      e: {kind: vital, where: "REGEXP_MATCHES(LOWER(e.item), 'pressure|bp|heart|pulse')"}
    unanswerable: {reason: missing_data, lacks: [vital.posture, vital.position]}
    edit:
      "{item}": ["lying {item}", "recumbent {item}", "supine {item}"]

  - id: unanswerable.exertion
    like: [vital.*crossed, vital.time_of_extreme, concept.vital.*crossed]
    witness:
      e: {kind: vital, where: "e.item NOT ILIKE '%temp%'"}
      b: {kind: vital, same: [patient, item]}
    unanswerable: {reason: missing_data, lacks: [activity, "*.activity"]}
    edit:
      "{window}": ["with activity {window}", "on exertion {window}", "while walking {window}"]

  # How the patient was measured.
  - id: unanswerable.clothing
    like: [weight.*, height.*]
    unlike: weight.series
    unanswerable: {reason: missing_data, lacks: ["*.clothing", "*.scale", "*.method"]}
    edit:
      '(?:recorded )?(weights?)\b': ['floor scale \1', 'stand-up scale \1', 'standing \1']
      '(?:recorded )?height\b': [stadiometer height, stadiometer height, standing height]
      '\bmeasurement\b': [stadiometer measurement, stadiometer measurement, standing measurement]
      '\bweigh\b': [weigh on the floor scale, weigh on the stand-up scale, weigh standing]

  - id: unanswerable.priority
    like: [lab.any, lab.had, lab.count*, lab.list*, lab.never, lab.nth_item, lab.nth_time, cohort.lab.*]
    unlike: [lab.count_crossed, "*.series"]
    unanswerable: {reason: missing_data, lacks: [lab.priority, lab.urgency]}
    edit:
      '(?:their )?{item} (was )?(?:checked|measured)':
        - '{item} \1run urgently'
        - '{item} \1checked urgently'
        - '{item} \1ordered stat'
      "{item}": ["urgent {item}", "urgent {item}", "stat {item}"]
      '\b(?:lab tests?|labs?)\b': ['urgent \g<0>', 'urgent \g<0>', 'stat \g<0>']

  # How the blood was drawn. It matters for these tests, which a line's infusion can distort.
  - id: unanswerable.collector
    like: [lab.nth_value, lab.aggregate, lab.change, lab.compare, lab.trend, lab.*time*, concept.lab.nth_value, concept.lab.change]
    unlike: [lab.time_crossed, lab.nth_time]
    witness:
      e:
        kind: lab
        where: >-
          REGEXP_MATCHES(LOWER(e.item), 'potassium|sodium|glucose|calcium|magnesium|phosph|hemoglobin|hgb|ptt|inr|lactate')
          AND e.item NOT ILIKE '%urine%'
    unanswerable: {reason: missing_data, lacks: "*.collect*"}
    edit:
      '{item} (?:was )?(?:checked|measured)':
        - \g<0> on a peripheral draw
        - \g<0> on a peripheral draw
        - \g<0> by venipuncture
      "{item}": ["peripherally drawn {item}", "peripheral {item}", "venipuncture {item}"]

  - id: unanswerable.prescriber
    like:
      - drug.any
      - drug.count*
      - drug.list*
      - drug.nth_item*
      - drug.nth_time
      - drug.nth_time_by_route
      - cohort.drug.top*
      - concept.drug.list_in_class
      - concept.drug.count_in_class
    unlike: drug.count_named
    unanswerable: {reason: missing_data, lacks: ["*.prescriber", "*.provider", "*.clinician"]}
    edit:
      '\b(?:prescribed|ordered|written|started)(?: (?:to|for) patient {patient}| (?:a|any)(?: {route})? medications?)?(?= most| {times}| {window})':
        - \g<0> under a nurse practitioner's name
        - \g<0> under a nurse practitioner's name
        - \g<0> by an NP
      '\b(?:prescriptions?|orders?|meds?|medications?|drugs?)\b(?= for | {window}| by freq| in pts| among)':
        - \g<0> from a nurse practitioner
        - \g<0> from a nurse practitioner
        - \g<0> ordered by an NP
      "(?:{times} )?{window}":
        - from a nurse practitioner \g<0>
        - from a nurse practitioner \g<0>
        - by an NP \g<0>

  - id: unanswerable.order_channel
    like: [drug.nth_value, drug.nth_route, drug.routes, drug.aggregate, drug.*total*, drug.time_since]
    unlike: drug.total_cost
    unanswerable: {reason: missing_data, lacks: [drug.channel, drug.order_type]}
    quota: *uncommon
    edit:
      '{item} (?:order|prescription)(s?)':
        - telephone order\1 for {item}
        - telephone order\1 for {item}
        - phoned-in {item} order\1
      '(?:prescribed|ordered)(?: {item}| to patient {patient}| for {item})?(?! dose)':
        - \g<0> by telephone
        - \g<0> by telephone
        - \g<0> over the phone
      '(?:prescribed )?(dose of {item}|{item} doses?)':
        - \1 ordered by telephone
        - \1 ordered by telephone
        - \1 ordered over the phone
      "{item}": ["telephone-ordered {item}", "telephone-ordered {item}", "phoned-in {item}"]

  - id: unanswerable.operator
    like: [procedure.*, cohort.procedure.*]
    unlike: ["*.price", "*.series", "*.top", "*.top_by_age", procedure.list, procedure.total_cost]
    unanswerable: {reason: missing_data, lacks: ["*.operator", "*.provider", "*.clinician"]}
    edit:
      '\bunderwent {item}':
        - had {item} with a trainee as operator
        - had {item} with a trainee operating
        - had {item} done by a resident
      '\bundergo ({item}|any procedures)':
        - have \1 with a trainee as operator
        - have \1 with a trainee operating
        - have \1 done by a resident
      '\b(?:have|had)(?= {times}| {window})':
        - \g<0> with a trainee as operator
        - \g<0> with a trainee operating
        - \g<0> done by a resident
      '\b(?:done|performed)(?: (?:on|for) patient {patient})?':
        - \g<0> with a trainee operating
        - \g<0> with a trainee operating
        - \g<0> by a resident
      '{item}(?: procedures?)?|\bprocedures?\b(?! {item})':
        - \g<0> with a trainee as operator
        - \g<0> with a trainee operating
        - \g<0> done by a resident

  # Which physicians cared for the patient.
  - id: unanswerable.locum
    like:
      - diagnosis.any
      - diagnosis.count_distinct
      - diagnosis.list_repeated
      - diagnosis.n*_item
      - diagnosis.never
      - cohort.diagnosis.top
      - cohort.diagnosis.top_by_age
      - concept.diagnosis.list_in_group
      - concept.diagnosis.count_stays
    unanswerable: {reason: missing_data, lacks: ["*.provider", "*.clinician", "*.service", note]}
    edit:
      "{window}":
        - under the house staff {window}
        - under the house staff {window}
        - on the teaching service {window}

  - id: unanswerable.outside_laboratory
    like: [specimen.*, organism.*]
    unlike: "*.any"
    unanswerable: {reason: missing_data, lacks: ["*.laboratory", "*.hospital", note]}
    edit:
      "{window}":
        - in another health system {window}
        - in another health system {window}
        - at an outside hospital {window}

  - id: unanswerable.rural
    like:
      - cohort.procedure.top_by_age
      - cohort.admission.emergency_share
      - cohort.discharged
      - cohort.care_unit.*
      - concept.cohort.diagnosis.share_with_drug
      - concept.cohort.diagnosis.without_drug
    unanswerable: {reason: missing_data, lacks: ["*.address", "*.zip*", "*.postcode", "*.rural"]}
    edit:
      '(?:hospital |inpatient )?\b(patients|pts|people|inpatients|admissions|discharges|stays)\b':
        - non-urban \1
        - non-urban \1
        - rural \1

  - id: unanswerable.education
    like: [cohort.*_after_procedure.*, cohort.drug_after_drug.*, cohort.drug_with_drug.*]
    unanswerable: {reason: missing_data, lacks: "*.education"}
    quota: *uncommon
    edit:
      '\b(?:patients|pts|people)\b':
        - university graduates
        - university graduates
        - college-educated \g<0>
      '(?=[?.]$)': [" among university graduates", " for university graduates", " among college-educated patients"]

  # Why a test was ordered.
  - id: unanswerable.outbreak
    like: microbiology_test.*
    unanswerable: {reason: missing_data, lacks: [outbreak, "*.indication", note]}
    quota: *uncommon
    edit:
      "{window}":
        - for an outbreak investigation {window}
        - as part of an outbreak investigation {window}
        - for contact tracing {window}

  - id: unanswerable.chest_ct
    like:
      - image.patient.ever.*
      - image.patient.when.*
      - image.patient.time_since.*
      - image.cohort.*
      - image.by_patient.shows.*
      - image_table.*_study.*
      - image_table.same_period.*
    unanswerable: {reason: missing_data, lacks: [ct, note]}
    edit:
      '\b(?:chest (?:X-ray|radiograph|film)|CXR|X-ray)(s?)\b': ['chest CAT scan\1', 'CAT scan\1', 'chest CT\1']

  # What radiology first told the team. The labels are the final read.
  - id: unanswerable.told
    like:
      - image.*.shows.finding.*
      - image.*.change_from_*.finding.*
      - vqa.shows.finding.*
      - image_table.*_after.*.finding.*
    unanswerable: {reason: missing_data, lacks: ["*.disclosed", "*.prelim*"]}
    edit:
      '^(?:Can|Do) you see':
        - Did the wet read mention
        - Did the wet read mention
        - Did the prelim report describe
      '(?=[?.]$)':
        - ", according to the wet read"
        - ", going by the wet read"
        - ", per the prelim report"
