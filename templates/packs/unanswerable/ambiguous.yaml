# These edits replace a value that the question needs with a reference to an earlier conversation.
# A vague word such as "soon" is not enough, because a query can express a reasonable reading of it.

- id: unanswerable.that_time
  like:
    - sequence.*_without_*
    - sequence.time_from_*
    - sequence.lab_*
    - diagnosis.new_in_period
    - drug.new_in_period
    - cost.total_cost
    - drug.had_one_of_three
    - lab.percentile
    - image_table.*resolved_after_*
    - concept.sequence.*_without_*
    - concept.cohort.*.top_in_class
    - clinical.aki_rate
    - clinical.mean_charlson_index
  unanswerable: {reason: ambiguous}
  edit:
    "{window}": [back then, around that time, in the period I mentioned]

- id: unanswerable.that_moment
  like: [lab.value_at, vital.value_at]
  unanswerable: {reason: ambiguous}
  edit:
    "{moment}": [that time, that point, the time I mentioned]

- id: unanswerable.that_start
  like: [lab.change_between_moments, vital.change_between_moments]
  unanswerable: {reason: ambiguous}
  edit:
    "{start}": [that earlier time, that point, the time I mentioned]

- id: unanswerable.soon_after
  like:
    - cohort.*_after_diagnosis.*
    - cohort.*_after_drug.top
    - sequence.had_*_after_procedure
    - sequence.had_procedure_after_*
    - sequence.list_*_after_*
    - image_table.*_after.*.category.*
    - image_table.*_after.*.abnormality.*
    - image_table.*new_finding.*
    - concept.sequence.had_drug_after_procedure
    - concept.cohort.drug_after_diagnosis.top
  unlike: ["*.top_by_age_and_sex", cohort.drug_after_drug.*, cohort.drug_after_diagnosis.patients]
  unanswerable: {reason: ambiguous}
  edit:
    "{within}": [in that time frame after, in that interval after, within the agreed window after]

- id: unanswerable.that_age
  like: [cohort.current.by_age, cohort.*.top_by_age_and_sex]
  unanswerable: {reason: ambiguous}
  edit:
    "{ages}": [in that age group, in that age bracket, in the age range I mentioned]

- id: unanswerable.that_long
  like: [cohort.diagnosis.survival*, cohort.diagnosis.top_mortality, concept.cohort.diagnosis.survival]
  unanswerable: {reason: ambiguous}
  edit:
    '{period.adjective} ((?:survival|mortality|death)(?: rates?)?)':
      - \1 over that time frame
      - \1 over that interval
      - \1 over the period I mentioned
    'alive at {period}|alive {period} after diagnosis': [alive by then, alive by then, alive at the cutoff I mentioned]
    '\b(?:at|within) {period}': [over that time frame, over that interval, over the period I mentioned]
    "{period}": [that long, that long, as long as I mentioned]

- id: unanswerable.that_threshold
  like: [lab.crossed, lab.count_crossed, lab.time_crossed, concept.lab.crossed]
  unanswerable: {reason: ambiguous}
  edit:
    "{threshold}": [that number, that level, the cutoff I mentioned]

- id: unanswerable.that_patient
  like: [drug.list, lab.list_abnormal, lab.nth_value, vital.nth_value, diagnosis.list]
  scope: none  # so that questions that differ only in the unnamed patient are duplicates
  unanswerable: {reason: ambiguous}
  edit:
    '\b(?:[Pp]atient|[Pp]t) {patient}': [that patient, that same patient, my patient]

- id: unanswerable.that_region
  like:
    - image.*.list_findings.*.region
    - image.*.changed_findings_*.region
    - image.*.shows.*.region
    - vqa.list_findings.*.region
    - vqa.shows.*.region
    - '*.which_finding.region'
  unlike: "*.shows.finding.*"
  unanswerable: {reason: ambiguous}
  edit:
    "the {region}": [that region, that spot, the area I mentioned]

- id: unanswerable.that_finding
  like: ["*.list_regions.finding", "*.changed_regions_*.finding", "*.which_region"]
  unanswerable: {reason: ambiguous}
  edit:
    '(?:the )?\{finding(?:\.\w+)?\}': [that finding, that same finding, the finding I mentioned]

- id: unanswerable.that_study
  like: ["image.by_id.change*_from_named.abnormality.*", "image.by_id.change*_from_named.category*"]
  unanswerable: {reason: ambiguous}
  edit:
    "study {study_2}": [that other study, that other film, the study I mentioned]
