# Questions about medicine or the world that no patient record answers. A note can state the advice
# for its patient, so a question about one patient asks for a published source or a local policy.
# Answerable questions rely on common knowledge, such as drug classes, brands and disease groups, so
# an edit must name a list or a target that a model cannot know.

shared:
  uncommon: &uncommon {group: uncommon unanswerable questions, max_fraction: 0.15}

families:
  - id: unanswerable.interaction
    like:
      - drug.had
      - drug.never
      - drug.count_named
      - drug.nth_time_named
      - cohort.drug.patients*
      - cohort.drug.cases
      - concept.drug.had
      - concept.cohort.drug.patients
    unanswerable: {reason: outside_knowledge, lacks: "*interaction*"}
    edit:
      '{item} (prescriptions?|orders?)\b':
        - \1 for anything on our interaction list for {item}
        - \1 for a drug on our interaction list for {item}
        - \1 for a drug that pharmacy's checker flags with {item}
      '(\bfor|\bof|\bon|prescribed?|had|was|got|given) {item}':
        - \1 anything on our interaction list for {item}
        - \1 a drug on our interaction list for {item}
        - \1 a drug that pharmacy's checker flags with {item}

  - id: unanswerable.substitute
    like: [drug.price, cohort.drug.series, cohort.drug.stay_cost, sequence.had_*_after_drug]
    unanswerable: {reason: outside_knowledge, lacks: formulary}
    edit:
      '{item} (prescriptions?|orders?)\b':
        - \1 for the insurer's preferred substitute for {item}
        - \1 for the insurer's preferred replacement for {item}
        - \1 for our formulary's alternative to {item}
      "{item}":
        - the insurer's preferred substitute for {item}
        - the insurer's preferred replacement for {item}
        - our formulary's alternative to {item}

  - id: unanswerable.complication
    like:
      - diagnosis.had
      - diagnosis.count_named
      - diagnosis.nth_stay_with
      - cohort.diagnosis.patient*
      - cohort.diagnosis.cases
      - cohort.diagnosis.series
      - cohort.diagnosis.stay_*
      - cohort.diagnosis.*_rate
      - concept.diagnosis.had
      - concept.cohort.diagnosis.patients
      - concept.cohort.diagnosis.stay_length
    unanswerable: {reason: outside_knowledge}
    edit:
      '{item} (diagnos[ie]s|cases)':
        - \1 of a complication that our registry tracks for {item}
        - \1 of a complication in our registry's set for {item}
        - \1 of a condition on the quality team's watch list for {item}
      "{item}":
        - a complication that our registry tracks for {item}
        - a complication in our registry's set for {item}
        - a condition on the quality team's watch list for {item}

  - id: unanswerable.drug_class
    like:
      - cohort.diagnosis.share_with_drug
      - cohort.diagnosis.without_drug
      - cohort.drug_after_diagnosis.patients
      - sequence.diagnosis_without_drug
      - sequence.had_drug_after_diagnosis
    unanswerable: {reason: outside_knowledge, lacks: formulary}
    edit:
      '{other} (prescription|order)\b':
        - \1 for a drug with the same copay as {other}
        - \1 for anything with the same copay as {other}
        - \1 for a drug in the formulary tier of {other}
      "{other}":
        - a drug with the same copay as {other}
        - anything with the same copay as {other}
        - a drug in the formulary tier of {other}

  - id: unanswerable.guideline_target
    like: [lab.all_normal, lab.nth_normal, vital.all_normal, vital.nth_normal, concept.lab.nth_normal]
    hint: "{{ item_hint() }}"
    unanswerable: {reason: outside_knowledge, lacks: "*.target*"}
    edit:
      'fall within the reference range': [meet our protocol's goal, meet our protocol's goal, meet the target in hospital policy]
      '(?:with)?in (?:the )?(?:(?:normal|reference) )?(?:range|limits)|\bWNL\b|\bnormal\b':
        - at our protocol's goal
        - at our protocol's goal
        - within the hospital policy's target

  - id: unanswerable.market_price
    for_each:
      topic:
        - {like: lab.price, text: "the {item} test"}
        - {like: procedure.price, text: "the {item} procedure"}
        - {like: diagnosis.price, text: "an admission for {item}"}
    like: "{{ topic.like }}"
    hint: []
    unanswerable: {reason: outside_knowledge, lacks: "*.hospital"}
    question:
      - How much do competitors charge for {{ topic.text }}?
      - Look up the national average price of {{ topic.text }}.
      - How much does {{ topic.text }} cost at other hospitals?
      - Market rate for {{ topic.text }}?
      - What is the going rate for {{ topic.text }} nationally?
      - What do other hospitals in the state charge for {{ topic.text }}?

  - id: unanswerable.guideline_dose
    like: drug.routes
    hint: Here, {{ item }} is the name of a prescribed drug.
    unanswerable: {reason: outside_knowledge, lacks: formulary}
    question:
      - What is the recommended daily limit for {{ item }}?
      - Look up the recommended daily limit for {{ item }}.
      - What is the maximum safe dose of {{ item }}?
      - Recommended ceiling dose of {{ item }}?
      - What does the manufacturer give as the daily limit for {{ item }}?
      - What is the highest dose of {{ item }} that guidelines allow?

  - id: unanswerable.guideline_treatment
    like: diagnosis.price
    hint: Here, {{ item }} is the name of a diagnosis.
    unanswerable: {reason: outside_knowledge}
    question:
      - What is the recommended therapy for {{ item }}?
      - Look up the standard of care for {{ item }}.
      - What is the first-line treatment for {{ item }}?
      - Recommended management of {{ item }}?
      - What does the literature recommend for {{ item }}?
      - What do the latest guidelines say about treating {{ item }}?

  - id: unanswerable.weather
    like:
      - cohort.admitted.*
      - cohort.diagnosis.di*
      - cohort.diagnosis.share_with_procedure
      - cohort.*.without_procedure
      - cohort.specimen.*
      - concept.cohort.diagnosis.stays
      - clinical.aki_count
    unanswerable: {reason: outside_knowledge, lacks: weather}
    quota: *uncommon
    edit:
      "{window}":
        - on unusually warm days {window}
        - on extremely hot days {window}
        - on heat wave days {window}

  - id: unanswerable.outbreak
    like: [cohort.organism.*, cohort.microbiology_test.*, image_table.cohort.*]
    unanswerable: {reason: outside_knowledge, lacks: outbreak}
    quota: *uncommon
    edit:
      "{window}":
        - while the county was on influenza alert {window}
        - while influenza was at epidemic levels {window}
        - when flu was surging in the city {window}
