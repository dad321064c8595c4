# The first wording of each built-in template in release 0.2.0. Paraphrase banks of that release
# have these as keys, so never edit a text.
#
# Where the wording depended on the database, the first entry whose conditions hold applies. An empty
# list marks a template whose meaning has changed since, so that its old paraphrases are not used.
abbreviation.meaning: What does "{item}" stand for in the charts?
admission.all_starts:
  - {precision: {admission: [second]}, text: 'What was the date and time of each hospital admission of patient {patient} {window}?'}
  - {precision: {admission: [day, visit]}, text: 'What was the date of each hospital admission of patient {patient} {window}?'}
admission.any: Did patient {patient} have any hospital admissions {window}?
admission.count: How many hospital admissions did patient {patient} have in all {window}?
admission.count_readmissions: How many of patient {patient}'s hospital admissions {window} came within 30 days of an earlier discharge?
admission.nth_age: What was the age in years of patient {patient} for their {order} hospital admission {window}?
admission.nth_destination: What was the discharge destination of patient {patient} for their {order} hospital admission {window}?
admission.nth_died: Did patient {patient} die during the stay that began with their {order} hospital admission {window}?
admission.nth_emergency: Did patient {patient} come in through the emergency department for their {order} hospital admission {window}?
admission.nth_end:
  - {precision: {admission: [second]}, text: 'when was the {order} hospital discharge of patient {patient} {window}?'}
  - {precision: {admission: [day, visit]}, text: 'on what date was the {order} hospital discharge of patient {patient} {window}?'}
admission.nth_insurance: What was the insurance of patient {patient} for their {order} hospital admission {window}?
admission.nth_length:
  - {precision: {admission: [second]}, text: 'What was the length of the hospital stay, in {unit}, for the {order} hospital admission of patient {patient} {window}?'}
  - {precision: {admission: [day, visit]}, text: 'What was the length of the hospital stay, in calendar days, for the {order} hospital admission of patient {patient} {window}?'}
admission.nth_marital_status: What was the marital status of patient {patient} for their {order} hospital admission {window}?
admission.nth_source: What was the admission source of patient {patient} for their {order} hospital admission {window}?
admission.nth_start:
  - {precision: {admission: [second]}, text: 'when was the {order} hospital admission of patient {patient} {window}?'}
  - {precision: {admission: [day, visit]}, text: 'on what date was the {order} hospital admission of patient {patient} {window}?'}
admission.nth_type: What was the admission type of patient {patient} for their {order} hospital admission {window}?
admission.readmitted: Was patient {patient} readmitted within 30 days of their {order} hospital discharge {window}?
admission.time_so_far:
  - {precision: {admission: [second]}, text: 'How many {unit} have passed since patient {patient} was admitted for the current hospital stay?'}
  - {precision: {admission: [day, visit]}, text: 'How many calendar days have passed since patient {patient} was admitted for the current hospital stay?'}
admission.time_to_readmission:
  - {precision: {admission: [second]}, text: 'How many {unit} after their {order} hospital discharge {window} was patient {patient} next admitted?'}
  - {precision: {admission: [day, visit]}, text: 'How many calendar days after their {order} hospital discharge {window} was patient {patient} next admitted?'}
allergy.any: Did patient {patient} have any allergy entries {window}?
allergy.count_distinct: How many different allergies were noted for patient {patient} {window}?
allergy.had: was patient {patient} noted to be allergic to {item} {window}?
allergy.list: Which allergies were noted for patient {patient} {window}?
allergy.nth_time_named:
  - {precision: {allergy: [second]}, text: 'when was the {order} allergy entry for {item} for patient {patient} {window}?'}
  - {precision: {allergy: [day]}, text: 'on what date was the {order} allergy entry for {item} for patient {patient} {window}?'}
care_unit.had: was patient {patient} admitted to the unit "{item}" {window}?
care_unit.list:
  - {map: mimic-iii, text: 'Which intensive care units were entered by patient {patient} {window}?'}
  - {text: 'Which care units were entered by patient {patient} {window}?'}
care_unit.nth_item:
  - {map: mimic-iii, precision: {care_unit: [second]}, text: 'What was the {order} intensive care placement of patient {patient} {window}? Name all if there were several at that time.'}
  - {map: mimic-iii, precision: {care_unit: [day]}, text: 'What was the {order} intensive care placement of patient {patient} {window}? Name all if there were several on that day.'}
  - {map: mimic-iii, precision: {care_unit: [visit]}, text: 'What was the {order} intensive care placement of patient {patient} {window}? Name all if there were several in that hospital stay.'}
  - {precision: {care_unit: [second]}, text: 'What was the {order} care-unit admission of patient {patient} {window}? Name all if there were several at that time.'}
  - {precision: {care_unit: [day]}, text: 'What was the {order} care-unit admission of patient {patient} {window}? Name all if there were several on that day.'}
  - {precision: {care_unit: [visit]}, text: 'What was the {order} care-unit admission of patient {patient} {window}? Name all if there were several in that hospital stay.'}
care_unit.nth_length:
  - {map: mimic-iii, precision: {care_unit: [second]}, text: 'What was the length of the care-unit stay, in {unit}, for the {order} intensive care placement of patient {patient} {window}?'}
  - {map: mimic-iii, precision: {care_unit: [day, visit]}, text: 'What was the length of the care-unit stay, in calendar days, for the {order} intensive care placement of patient {patient} {window}?'}
  - {precision: {care_unit: [second]}, text: 'What was the length of the care-unit stay, in {unit}, for the {order} care-unit admission of patient {patient} {window}?'}
  - {precision: {care_unit: [day, visit]}, text: 'What was the length of the care-unit stay, in calendar days, for the {order} care-unit admission of patient {patient} {window}?'}
care_unit.nth_time_named:
  - {precision: {care_unit: [second]}, text: 'when was the {order} admission to the unit "{item}" for patient {patient} {window}?'}
  - {precision: {care_unit: [day]}, text: 'on what date was the {order} admission to the unit "{item}" for patient {patient} {window}?'}
care_unit.time_since:
  - {precision: {care_unit: [second]}, text: 'How many {unit} have passed since the {order} admission to the unit "{item}" for patient {patient} {window}?'}
  - {precision: {care_unit: [day]}, text: 'How many calendar days have passed since the {order} admission to the unit "{item}" for patient {patient} {window}?'}
cohort.admission.emergency_share: What percentage of hospital admissions {window} came through the emergency department?
cohort.admission.series: How many hospital admissions were there {window}, for each {per.noun} that had any?
cohort.admitted.hospital: How many patients were admitted to the hospital {window}?
cohort.admitted.icu: How many patients were admitted to the ICU {window}?
cohort.allergy.patients: How many patients had an allergy entry for {item} {window}?
cohort.allergy.top: Which {top} allergies were recorded most often {window}, ties included?
cohort.care_unit.patients: How many patients entered the care unit "{item}" {window}?
cohort.current.by_age: How many patients who were {ages} on admission are in the hospital now?
cohort.current.hospital: How many patients are in the hospital now?
cohort.current.icu: How many patients are in the ICU now?
cohort.diagnosis.cases: How many diagnoses of {item} were recorded across all patients {window}?
cohort.diagnosis.did_not_return: How many patients had a diagnosis of {item} {window} in a stay that they left alive and after which they have not been admitted again?
cohort.diagnosis.died_in_stay: How many patients who had a diagnosis of {item} {window} died during that same hospital stay?
cohort.diagnosis.died_within: How many patients who had a diagnosis of {item} {window} are recorded as having died within {period} of it?
cohort.diagnosis.mortality_rate: What percentage of the completed hospital stays with a diagnosis of {item} {window} ended in death?
cohort.diagnosis.patient_ids: Which patients had a diagnosis of {item} {window}?
cohort.diagnosis.patients: How many patients had a diagnosis of {item} {window}?
cohort.diagnosis.patients_n_times: How many patients had a diagnosis of {item} {times} {window}?
cohort.diagnosis.readmission_rate: What percentage of the stays with a diagnosis of {item} {window} were followed by a readmission within 30 days of discharge, counting only live discharges that are at least 30 days old?
cohort.diagnosis.series: How many diagnoses of {item} were there {window}, for each {per.noun} that had any?
cohort.diagnosis.share_with_drug: What percentage of the patients who had a diagnosis of {item} {window} had a prescription for {other} in that same hospital stay?
cohort.diagnosis.share_with_procedure:
  - {map: eicu, text: 'What percentage of the patients who had a diagnosis of {item} {window} had the treatment {other} in that same hospital stay?'}
  - {text: 'What percentage of the patients who had a diagnosis of {item} {window} had the procedure {other} in that same hospital stay?'}
cohort.diagnosis.stay_cost: What was the {agg} total cost of the completed hospital stays with a diagnosis of {item} {window}?
cohort.diagnosis.stay_length: What was the {agg} length in days of the completed hospital stays with a diagnosis of {item} {window}?
cohort.diagnosis.survival: []
cohort.diagnosis.survival_with_drug: []
cohort.diagnosis.top: Which {top} diagnoses were recorded most often {window}, ties included?
cohort.diagnosis.top_by_age: Which {top} diagnoses were recorded most often {window} in the hospital stays of patients {ages} on admission, ties included?
cohort.diagnosis.top_mortality: []
cohort.diagnosis.without_drug: How many patients who had a diagnosis of {item} {window} have never had a prescription for {other}?
cohort.diagnosis.without_procedure:
  - {map: eicu, text: 'How many patients who had a diagnosis of {item} {window} have never had the treatment {other}?'}
  - {text: 'How many patients who had a diagnosis of {item} {window} have never had the procedure {other}?'}
cohort.diagnosis_after_diagnosis.patients: Of the patients who had a diagnosis of {item} {window}, how many had a diagnosis of {other} {within} that diagnosis?
cohort.diagnosis_after_diagnosis.top:
  - {visits_ordered: true, text: 'For patients who had their first-ever diagnosis of {item} {window}, which {top} other diagnoses were recorded most often {within} that diagnosis, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay diagnosis of {item} {window}, which {top} other diagnoses were recorded most often {within} that diagnosis, ties included?'}
cohort.diagnosis_after_procedure.patients:
  - {map: eicu, text: 'Of the patients who had the treatment {item} {window}, how many had a diagnosis of {other} {within} that treatment?'}
  - {text: 'Of the patients who had the procedure {item} {window}, how many had a diagnosis of {other} {within} that procedure?'}
cohort.diagnosis_after_procedure.top:
  - {map: eicu, visits_ordered: true, text: 'For patients who had their first-ever {item} treatment {window}, which {top} diagnoses were recorded most often {within} that treatment, ties included?'}
  - {map: eicu, visits_ordered: false, text: 'For patients who had their first-in-stay {item} treatment {window}, which {top} diagnoses were recorded most often {within} that treatment, ties included?'}
  - {visits_ordered: true, text: 'For patients who had their first-ever {item} procedure {window}, which {top} diagnoses were recorded most often {within} that procedure, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay {item} procedure {window}, which {top} diagnoses were recorded most often {within} that procedure, ties included?'}
cohort.discharged: How many patients were discharged from the hospital {window}, alive or dead?
cohort.drug.cases: How many prescriptions for {item} were recorded across all patients {window}?
cohort.drug.patients: How many patients had a prescription for {item} {window}?
cohort.drug.patients_n_times: How many patients had a prescription for {item} {times} {window}?
cohort.drug.series: How many prescriptions for {item} were there {window}, for each {per.noun} that had any?
cohort.drug.stay_cost: What was the {agg} total cost of the completed hospital stays with a prescription for {item} {window}?
cohort.drug.top: Which {top} drugs were recorded most often {window}, ties included?
cohort.drug.top_by_age: Which {top} drugs were recorded most often {window} in the hospital stays of patients {ages} on admission, ties included?
cohort.drug_after_diagnosis.patients: Of the patients who had a diagnosis of {item} {window}, how many had a prescription for {other} {within} that diagnosis?
cohort.drug_after_diagnosis.top:
  - {visits_ordered: true, text: 'For patients who had their first-ever diagnosis of {item} {window}, which {top} drugs were recorded most often {within} that diagnosis, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay diagnosis of {item} {window}, which {top} drugs were recorded most often {within} that diagnosis, ties included?'}
cohort.drug_after_diagnosis.top_by_age_and_sex:
  - {visits_ordered: true, text: 'For {sex} patients who were {ages} when admitted with their first-ever diagnosis of {item} {window}, which {top} drugs were recorded most often {within} that diagnosis, ties included?'}
  - {visits_ordered: false, text: 'For {sex} patients who were {ages} when admitted with their first-in-stay diagnosis of {item} {window}, which {top} drugs were recorded most often {within} that diagnosis, ties included?'}
cohort.drug_after_drug.top:
  - {visits_ordered: true, text: 'For patients who had their first-ever prescription for {item} {window}, which {top} other drugs were recorded most often {within} that prescription, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay prescription for {item} {window}, which {top} other drugs were recorded most often {within} that prescription, ties included?'}
cohort.drug_after_procedure.patients:
  - {map: eicu, text: 'Of the patients who had the treatment {item} {window}, how many had a prescription for {other} {within} that treatment?'}
  - {text: 'Of the patients who had the procedure {item} {window}, how many had a prescription for {other} {within} that procedure?'}
cohort.drug_after_procedure.top:
  - {map: eicu, visits_ordered: true, text: 'For patients who had their first-ever {item} treatment {window}, which {top} drugs were recorded most often {within} that treatment, ties included?'}
  - {map: eicu, visits_ordered: false, text: 'For patients who had their first-in-stay {item} treatment {window}, which {top} drugs were recorded most often {within} that treatment, ties included?'}
  - {visits_ordered: true, text: 'For patients who had their first-ever {item} procedure {window}, which {top} drugs were recorded most often {within} that procedure, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay {item} procedure {window}, which {top} drugs were recorded most often {within} that procedure, ties included?'}
cohort.drug_with_drug.top: For prescriptions of {item} {window}, which {top} other drugs were most often started {within} those prescriptions, ties included?
cohort.intake.patients: How many patients had an intake of {item} {window}?
cohort.intake.top: Which {top} intake items were recorded most often {window}, ties included?
cohort.lab.cases: How many {item} lab tests were recorded across all patients {window}?
cohort.lab.patients: How many patients had a lab test for {item} {window}?
cohort.lab.patients_n_times: How many patients had a lab test for {item} {times} {window}?
cohort.lab.series: How many {item} lab tests were there {window}, for each {per.noun} that had any?
cohort.lab.stay_cost: What was the {agg} total cost of the completed hospital stays with a lab test for {item} {window}?
cohort.lab.top: Which {top} lab tests were recorded most often {window}, ties included?
cohort.lab.top_by_age: Which {top} lab tests were recorded most often {window} in the hospital stays of patients {ages} on admission, ties included?
cohort.lab_after_diagnosis.top:
  - {visits_ordered: true, text: 'For patients who had their first-ever diagnosis of {item} {window}, which {top} lab tests were recorded most often {within} that diagnosis, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay diagnosis of {item} {window}, which {top} lab tests were recorded most often {within} that diagnosis, ties included?'}
cohort.lab_after_procedure.top:
  - {map: eicu, visits_ordered: true, text: 'For patients who had their first-ever {item} treatment {window}, which {top} lab tests were recorded most often {within} that treatment, ties included?'}
  - {map: eicu, visits_ordered: false, text: 'For patients who had their first-in-stay {item} treatment {window}, which {top} lab tests were recorded most often {within} that treatment, ties included?'}
  - {visits_ordered: true, text: 'For patients who had their first-ever {item} procedure {window}, which {top} lab tests were recorded most often {within} that procedure, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay {item} procedure {window}, which {top} lab tests were recorded most often {within} that procedure, ties included?'}
cohort.microbiology_test.cases: How many {item} microbiology tests were recorded across all patients {window}?
cohort.microbiology_test.patients: How many patients had the microbiology test {item} {window}?
cohort.microbiology_test.top: Which {top} microbiology tests were recorded most often {window}, ties included?
cohort.organism.mortality_rate: What percentage of the completed hospital stays with a microbiology finding of {item} {window} ended in death?
cohort.organism.patient_ids: Which patients had a microbiology finding of {item} {window}?
cohort.organism.patients: How many patients had a microbiology finding of {item} {window}?
cohort.organism.top: Which {top} organisms were recorded most often {window}, ties included?
cohort.output.patients: How many patients had an output recorded as {item} {window}?
cohort.output.top: Which {top} output types were recorded most often {window}, ties included?
cohort.procedure.cases:
  - {map: eicu, text: 'How many {item} treatments were recorded across all patients {window}?'}
  - {text: 'How many {item} procedures were recorded across all patients {window}?'}
cohort.procedure.died_in_stay:
  - {map: eicu, text: 'How many patients who had the treatment {item} {window} died during that same hospital stay?'}
  - {text: 'How many patients who had the procedure {item} {window} died during that same hospital stay?'}
cohort.procedure.mortality_rate:
  - {map: eicu, text: 'What percentage of the completed hospital stays with the treatment {item} {window} ended in death?'}
  - {text: 'What percentage of the completed hospital stays with the procedure {item} {window} ended in death?'}
cohort.procedure.patient_ids:
  - {map: eicu, text: 'Which patients had the treatment {item} {window}?'}
  - {text: 'Which patients had the procedure {item} {window}?'}
cohort.procedure.patients:
  - {map: eicu, text: 'How many patients had the treatment {item} {window}?'}
  - {text: 'How many patients had the procedure {item} {window}?'}
cohort.procedure.patients_n_times:
  - {map: eicu, text: 'How many patients had the treatment {item} {times} {window}?'}
  - {text: 'How many patients had the procedure {item} {times} {window}?'}
cohort.procedure.readmission_rate:
  - {map: eicu, text: 'What percentage of the stays with the treatment {item} {window} were followed by a readmission within 30 days of discharge, counting only live discharges that are at least 30 days old?'}
  - {text: 'What percentage of the stays with the procedure {item} {window} were followed by a readmission within 30 days of discharge, counting only live discharges that are at least 30 days old?'}
cohort.procedure.series:
  - {map: eicu, text: 'How many {item} treatments were there {window}, for each {per.noun} that had any?'}
  - {text: 'How many {item} procedures were there {window}, for each {per.noun} that had any?'}
cohort.procedure.stay_cost:
  - {map: eicu, text: 'What was the {agg} total cost of the completed hospital stays with the treatment {item} {window}?'}
  - {text: 'What was the {agg} total cost of the completed hospital stays with the procedure {item} {window}?'}
cohort.procedure.stay_length:
  - {map: eicu, text: 'What was the {agg} length in days of the completed hospital stays with the treatment {item} {window}?'}
  - {text: 'What was the {agg} length in days of the completed hospital stays with the procedure {item} {window}?'}
cohort.procedure.top:
  - {map: eicu, text: 'Which {top} treatments were recorded most often {window}, ties included?'}
  - {text: 'Which {top} procedures were recorded most often {window}, ties included?'}
cohort.procedure.top_by_age:
  - {map: eicu, text: 'Which {top} treatments were recorded most often {window} in the hospital stays of patients {ages} on admission, ties included?'}
  - {text: 'Which {top} procedures were recorded most often {window} in the hospital stays of patients {ages} on admission, ties included?'}
cohort.procedure.without_drug:
  - {map: eicu, text: 'How many patients who had the treatment {item} {window} have never had a prescription for {other}?'}
  - {text: 'How many patients who had the procedure {item} {window} have never had a prescription for {other}?'}
cohort.procedure_after_diagnosis.patients:
  - {map: eicu, text: 'Of the patients who had a diagnosis of {item} {window}, how many had the treatment {other} {within} that diagnosis?'}
  - {text: 'Of the patients who had a diagnosis of {item} {window}, how many had the procedure {other} {within} that diagnosis?'}
cohort.procedure_after_diagnosis.top:
  - {map: eicu, visits_ordered: true, text: 'For patients who had their first-ever diagnosis of {item} {window}, which {top} treatments were recorded most often {within} that diagnosis, ties included?'}
  - {map: eicu, visits_ordered: false, text: 'For patients who had their first-in-stay diagnosis of {item} {window}, which {top} treatments were recorded most often {within} that diagnosis, ties included?'}
  - {visits_ordered: true, text: 'For patients who had their first-ever diagnosis of {item} {window}, which {top} procedures were recorded most often {within} that diagnosis, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay diagnosis of {item} {window}, which {top} procedures were recorded most often {within} that diagnosis, ties included?'}
cohort.procedure_after_diagnosis.top_by_age_and_sex:
  - {map: eicu, visits_ordered: true, text: 'For {sex} patients who were {ages} when admitted with their first-ever diagnosis of {item} {window}, which {top} treatments were recorded most often {within} that diagnosis, ties included?'}
  - {map: eicu, visits_ordered: false, text: 'For {sex} patients who were {ages} when admitted with their first-in-stay diagnosis of {item} {window}, which {top} treatments were recorded most often {within} that diagnosis, ties included?'}
  - {visits_ordered: true, text: 'For {sex} patients who were {ages} when admitted with their first-ever diagnosis of {item} {window}, which {top} procedures were recorded most often {within} that diagnosis, ties included?'}
  - {visits_ordered: false, text: 'For {sex} patients who were {ages} when admitted with their first-in-stay diagnosis of {item} {window}, which {top} procedures were recorded most often {within} that diagnosis, ties included?'}
cohort.procedure_after_drug.top:
  - {map: eicu, visits_ordered: true, text: 'For patients who had their first-ever prescription for {item} {window}, which {top} treatments were recorded most often {within} that prescription, ties included?'}
  - {map: eicu, visits_ordered: false, text: 'For patients who had their first-in-stay prescription for {item} {window}, which {top} treatments were recorded most often {within} that prescription, ties included?'}
  - {visits_ordered: true, text: 'For patients who had their first-ever prescription for {item} {window}, which {top} procedures were recorded most often {within} that prescription, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay prescription for {item} {window}, which {top} procedures were recorded most often {within} that prescription, ties included?'}
cohort.procedure_after_procedure.patients:
  - {map: eicu, text: 'Of the patients who had the treatment {item} {window}, how many had the treatment {other} {within} that treatment?'}
  - {text: 'Of the patients who had the procedure {item} {window}, how many had the procedure {other} {within} that procedure?'}
cohort.procedure_after_procedure.top:
  - {map: eicu, visits_ordered: true, text: 'For patients who had their first-ever {item} treatment {window}, which {top} other treatments were recorded most often {within} that treatment, ties included?'}
  - {map: eicu, visits_ordered: false, text: 'For patients who had their first-in-stay {item} treatment {window}, which {top} other treatments were recorded most often {within} that treatment, ties included?'}
  - {visits_ordered: true, text: 'For patients who had their first-ever {item} procedure {window}, which {top} other procedures were recorded most often {within} that procedure, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay {item} procedure {window}, which {top} other procedures were recorded most often {within} that procedure, ties included?'}
cohort.specimen.cases: How many {item} specimens were recorded across all patients {window}?
cohort.specimen.patients: How many patients had a specimen of type {item} {window}?
cohort.specimen.patients_n_times: How many patients had a specimen of type {item} {times} {window}?
cohort.specimen.series: How many {item} specimens were there {window}, for each {per.noun} that had any?
cohort.specimen.top: Which {top} microbiology specimen types were recorded most often {window}, ties included?
cohort.specimen.top_by_age: Which {top} microbiology specimen types were recorded most often {window} in the hospital stays of patients {ages} on admission, ties included?
cohort.specimen_after_diagnosis.top:
  - {visits_ordered: true, text: 'For patients who had their first-ever diagnosis of {item} {window}, which {top} microbiology specimen types were recorded most often {within} that diagnosis, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay diagnosis of {item} {window}, which {top} microbiology specimen types were recorded most often {within} that diagnosis, ties included?'}
cohort.specimen_after_drug.top:
  - {visits_ordered: true, text: 'For patients who had their first-ever prescription for {item} {window}, which {top} microbiology specimen types were recorded most often {within} that prescription, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay prescription for {item} {window}, which {top} microbiology specimen types were recorded most often {within} that prescription, ties included?'}
cohort.specimen_after_procedure.top:
  - {map: eicu, visits_ordered: true, text: 'For patients who had their first-ever {item} treatment {window}, which {top} microbiology specimen types were recorded most often {within} that treatment, ties included?'}
  - {map: eicu, visits_ordered: false, text: 'For patients who had their first-in-stay {item} treatment {window}, which {top} microbiology specimen types were recorded most often {within} that treatment, ties included?'}
  - {visits_ordered: true, text: 'For patients who had their first-ever {item} procedure {window}, which {top} microbiology specimen types were recorded most often {within} that procedure, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay {item} procedure {window}, which {top} microbiology specimen types were recorded most often {within} that procedure, ties included?'}
cost.total_cost: What was the total cost of patient {patient}'s hospital care {window}?
diagnosis.any: Did patient {patient} have any diagnoses {window}?
diagnosis.count_distinct: How many different diagnoses were recorded for patient {patient} {window}?
diagnosis.count_named: How many times was patient {patient} diagnosed with {item} {window}?
diagnosis.had: was patient {patient} diagnosed with {item} {window}?
diagnosis.list: Which diagnoses were recorded for patient {patient} {window}?
diagnosis.list_repeated: Which diagnoses were recorded for patient {patient} {times} {window}?
diagnosis.never: Is it true that patient {patient} never had a diagnosis of {item} {window}?
diagnosis.new_in_period: Which diagnoses were recorded for patient {patient} {window} but not {before}?
diagnosis.nth_item:
  - {precision: {diagnosis: [second]}, text: 'What was the {order} diagnosis of patient {patient} {window}? Name all if there were several at that time.'}
  - {precision: {diagnosis: [day]}, text: 'What was the {order} diagnosis of patient {patient} {window}? Name all if there were several on that day.'}
  - {precision: {diagnosis: [visit]}, text: 'What was the {order} diagnosis of patient {patient} {window}? Name all if there were several in that hospital stay.'}
diagnosis.nth_stay_with: On what date did the {order} hospital stay begin in which patient {patient} had a diagnosis of {item} {window}?
diagnosis.nth_time_named:
  - {precision: {diagnosis: [second]}, text: 'when was the {order} diagnosis of {item} for patient {patient} {window}?'}
  - {precision: {diagnosis: [day]}, text: 'on what date was the {order} diagnosis of {item} for patient {patient} {window}?'}
diagnosis.price: How much is charged for a diagnosis of {item}?
diagnosis.time_since:
  - {precision: {diagnosis: [second]}, text: 'How many {unit} have passed since the {order} diagnosis of {item} for patient {patient} {window}?'}
  - {precision: {diagnosis: [day]}, text: 'How many calendar days have passed since the {order} diagnosis of {item} for patient {patient} {window}?'}
drug.aggregate: What was the {agg} prescribed dose of {item} for patient {patient} {window}?
drug.any: Did patient {patient} have any prescriptions {window}?
drug.count: How many prescriptions did patient {patient} have in all {window}?
drug.count_distinct: How many different drugs were prescribed to patient {patient} {window}?
drug.count_named: How many times was patient {patient} prescribed {item} {window}?
drug.had: was patient {patient} prescribed {item} {window}?
drug.had_one_of_three: Was patient {patient} prescribed {item2}, {item} or {item3} {window}?
drug.list: Which drugs were prescribed to patient {patient} {window}?
drug.list_repeated: Which drugs were prescribed to patient {patient} {times} {window}?
drug.never: Is it true that patient {patient} never had a prescription for {item} {window}?
drug.new_in_period: Which drugs were prescribed to patient {patient} {window} but not {before}?
drug.nth_item:
  - {precision: {drug: [second]}, text: 'What was the {order} prescription of patient {patient} {window}? Name all if there were several at that time.'}
  - {precision: {drug: [day]}, text: 'What was the {order} prescription of patient {patient} {window}? Name all if there were several on that day.'}
  - {precision: {drug: [visit]}, text: 'What was the {order} prescription of patient {patient} {window}? Name all if there were several in that hospital stay.'}
drug.nth_item_by_route:
  - {precision: {drug: [second]}, text: 'What was the {order} drug prescribed to patient {patient} by the {route} route {window}? Name all if there were several at that time.'}
  - {precision: {drug: [day]}, text: 'What was the {order} drug prescribed to patient {patient} by the {route} route {window}? Name all if there were several on that day.'}
drug.nth_route: What was the route of the {order} prescription for {item} that patient {patient} had {window}?
drug.nth_time:
  - {precision: {drug: [second]}, text: 'when did patient {patient} have their {order} prescription {window}?'}
  - {precision: {drug: [day]}, text: 'on what date did patient {patient} have their {order} prescription {window}?'}
drug.nth_time_by_route:
  - {precision: {drug: [second]}, text: 'when was the {order} prescription by the {route} route for patient {patient} {window}?'}
  - {precision: {drug: [day]}, text: 'on what date was the {order} prescription by the {route} route for patient {patient} {window}?'}
drug.nth_time_named:
  - {precision: {drug: [second]}, text: 'when was the {order} prescription for {item} for patient {patient} {window}?'}
  - {precision: {drug: [day]}, text: 'on what date was the {order} prescription for {item} for patient {patient} {window}?'}
drug.nth_value: What was the {order} prescribed dose of {item} for patient {patient} {window}?
drug.price: How much is charged for a prescription for {item}?
drug.routes: By which routes has {item} been prescribed?
drug.series_of_totals: For each {per.noun} {window}, what was the sum of the prescribed doses of {item} for patient {patient}?
drug.time_since:
  - {precision: {drug: [second]}, text: 'How many {unit} have passed since the {order} prescription for {item} for patient {patient} {window}?'}
  - {precision: {drug: [day]}, text: 'How many calendar days have passed since the {order} prescription for {item} for patient {patient} {window}?'}
drug.total_cost: What was the total cost of patient {patient}'s prescriptions {window}?
drug.total_named: What was the sum of the prescribed doses of {item} for patient {patient} {window}?
height.nth_value: What was the {order} recorded height for patient {patient} {window}?
icu_stay.all_starts:
  - {precision: {icu_stay: [second]}, text: 'What was the date and time of each ICU admission of patient {patient} {window}?'}
  - {precision: {icu_stay: [day, visit]}, text: 'What was the date of each ICU admission of patient {patient} {window}?'}
icu_stay.any: Did patient {patient} have any ICU admissions {window}?
icu_stay.count: How many ICU admissions did patient {patient} have in all {window}?
icu_stay.nth_end:
  - {precision: {icu_stay: [second]}, text: 'when was the {order} ICU discharge of patient {patient} {window}?'}
  - {precision: {icu_stay: [day, visit]}, text: 'on what date was the {order} ICU discharge of patient {patient} {window}?'}
icu_stay.nth_length:
  - {precision: {icu_stay: [second]}, text: 'What was the length of the ICU stay, in {unit}, for the {order} ICU admission of patient {patient} {window}?'}
  - {precision: {icu_stay: [day, visit]}, text: 'What was the length of the ICU stay, in calendar days, for the {order} ICU admission of patient {patient} {window}?'}
icu_stay.nth_start:
  - {precision: {icu_stay: [second]}, text: 'when was the {order} ICU admission of patient {patient} {window}?'}
  - {precision: {icu_stay: [day, visit]}, text: 'on what date was the {order} ICU admission of patient {patient} {window}?'}
icu_stay.nth_unit: What was the initial care unit of patient {patient} for their {order} ICU admission {window}?
icu_stay.time_so_far:
  - {precision: {icu_stay: [second]}, text: 'How many {unit} have passed since patient {patient} was admitted for the current ICU stay?'}
  - {precision: {icu_stay: [day, visit]}, text: 'How many calendar days have passed since patient {patient} was admitted for the current ICU stay?'}
image.by_id.change_from_named.abnormality.anywhere: Is study {study} {change.reading} for any abnormality, tube or device, compared with study {study_2}?
image.by_id.change_from_named.abnormality.region: Is study {study} {change.reading} for any abnormality, tube or device in the {region}, compared with study {study_2}?
image.by_id.change_from_named.category.anywhere: Is study {study} {change.reading} for any {category}, compared with study {study_2}?
image.by_id.change_from_named.category.region: Is study {study} {change.reading} for any {category} in the {region}, compared with study {study_2}?
image.by_id.change_from_named.finding.anywhere: Is study {study} {change.reading} for {finding}, compared with study {study_2}?
image.by_id.change_from_named.finding.region: Is study {study} {change.reading} for {finding} in the {region}, compared with study {study_2}?
image.by_id.change_from_previous.abnormality.anywhere: Is study {study} {change.reading} for any abnormality, tube or device, compared with the patient's preceding study?
image.by_id.change_from_previous.abnormality.region: Is study {study} {change.reading} for any abnormality, tube or device in the {region}, compared with the patient's preceding study?
image.by_id.change_from_previous.category.anywhere: Is study {study} {change.reading} for any {category}, compared with the patient's preceding study?
image.by_id.change_from_previous.category.region: Is study {study} {change.reading} for any {category} in the {region}, compared with the patient's preceding study?
image.by_id.change_from_previous.finding.anywhere: Is study {study} {change.reading} for {finding}, compared with the patient's preceding study?
image.by_id.change_from_previous.finding.region: Is study {study} {change.reading} for {finding} in the {region}, compared with the patient's preceding study?
image.by_id.changed_findings_from_named.abnormality.anywhere: Which abnormalities, tubes and devices are {change} on study {study}, compared with study {study_2}?
image.by_id.changed_findings_from_named.abnormality.region: Which abnormalities, tubes and devices are {change} in the {region} on study {study}, compared with study {study_2}?
image.by_id.changed_findings_from_named.category.anywhere: Which {category} are {change} on study {study}, compared with study {study_2}?
image.by_id.changed_findings_from_named.category.region: Which {category} are {change} in the {region} on study {study}, compared with study {study_2}?
image.by_id.changed_findings_from_previous.abnormality.anywhere: Which abnormalities, tubes and devices are {change} on study {study}, compared with the patient's preceding study?
image.by_id.changed_findings_from_previous.abnormality.region: Which abnormalities, tubes and devices are {change} in the {region} on study {study}, compared with the patient's preceding study?
image.by_id.changed_findings_from_previous.category.anywhere: Which {category} are {change} on study {study}, compared with the patient's preceding study?
image.by_id.changed_findings_from_previous.category.region: Which {category} are {change} in the {region} on study {study}, compared with the patient's preceding study?
image.by_id.changed_regions_from_named.category: Which regions are {change.reading} for any {category} on study {study}, compared with study {study_2}?
image.by_id.changed_regions_from_named.finding: Which regions are {change.reading} for {finding} on study {study}, compared with study {study_2}?
image.by_id.changed_regions_from_previous.category: Which regions are {change.reading} for any {category} on study {study}, compared with the patient's preceding study?
image.by_id.changed_regions_from_previous.finding: Which regions are {change.reading} for {finding} on study {study}, compared with the patient's preceding study?
image.by_id.list_findings.abnormality.anywhere: Which abnormalities, tubes and devices does study {study} show?
image.by_id.list_findings.abnormality.both_regions: Which abnormalities, tubes and devices does study {study} show in both the {region} and the {region_2}?
image.by_id.list_findings.abnormality.either_region: Which abnormalities, tubes and devices does study {study} show in either the {region} or the {region_2}?
image.by_id.list_findings.abnormality.one_region_not_other: Which abnormalities, tubes and devices does study {study} show in the {region} but not in the {region_2}?
image.by_id.list_findings.abnormality.region: Which abnormalities, tubes and devices does study {study} show in the {region}?
image.by_id.list_findings.category.anywhere: Which {category} does study {study} show?
image.by_id.list_findings.category.both_regions: Which {category} does study {study} show in both the {region} and the {region_2}?
image.by_id.list_findings.category.either_region: Which {category} does study {study} show in either the {region} or the {region_2}?
image.by_id.list_findings.category.one_region_not_other: Which {category} does study {study} show in the {region} but not in the {region_2}?
image.by_id.list_findings.category.region: Which {category} does study {study} show in the {region}?
image.by_id.list_findings.two_categories.anywhere: Which {category} and {category_2} does study {study} show?
image.by_id.list_findings.two_categories.region: Which {category} and {category_2} does study {study} show in the {region}?
image.by_id.list_regions.both_findings: Which regions of study {study} show both {finding} and {finding_2}?
image.by_id.list_regions.category: Which regions of study {study} show any {category}?
image.by_id.list_regions.either_finding: Which regions of study {study} show either {finding} or {finding_2}?
image.by_id.list_regions.finding: Which regions of study {study} show {finding}?
image.by_id.list_regions.one_finding_not_other: Which regions of study {study} show {finding} but not {finding_2}?
image.by_id.shows.abnormality.anywhere: Does study {study} show any abnormality, tube or device?
image.by_id.shows.abnormality.both_regions: Does study {study} show any abnormality, tube or device in the {region} and also any in the {region_2}?
image.by_id.shows.abnormality.either_region: Does study {study} show any abnormality, tube or device in either the {region} or the {region_2}?
image.by_id.shows.abnormality.region: Does study {study} show any abnormality, tube or device in the {region}?
image.by_id.shows.both_categories.anywhere: Does study {study} show both {category} and {category_2}?
image.by_id.shows.both_categories.region: Does study {study} show both {category} in the {region} and {category_2} in that same region?
image.by_id.shows.both_findings.anywhere: Does study {study} show both {finding} and {finding_2}?
image.by_id.shows.both_findings.region: Does study {study} show both {finding} in the {region} and {finding_2} in that same region?
image.by_id.shows.category.anywhere: Does study {study} show any {category}?
image.by_id.shows.category.both_regions: Does study {study} show any {category} in the {region} and also any in the {region_2}?
image.by_id.shows.category.either_region: Does study {study} show any {category} in either the {region} or the {region_2}?
image.by_id.shows.category.region: Does study {study} show any {category} in the {region}?
image.by_id.shows.either_category.anywhere: Does study {study} show any {category} or {category_2}?
image.by_id.shows.either_category.region: Does study {study} show either {category} in the {region} or {category_2} in that same region?
image.by_id.shows.either_finding.anywhere: Does study {study} show either {finding} or {finding_2}?
image.by_id.shows.either_finding.region: Does study {study} show either {finding} in the {region} or {finding_2} in that same region?
image.by_id.shows.finding.anywhere: Does study {study} show {finding}?
image.by_id.shows.finding.both_regions: Does study {study} show {finding} in both the {region} and the {region_2}?
image.by_id.shows.finding.either_region: Does study {study} show {finding} in either the {region} or the {region_2}?
image.by_id.shows.finding.region: Does study {study} show {finding} in the {region}?
image.by_id.which_finding.anywhere: 'Which does study {study} show: {finding} or {finding_2}?'
image.by_id.which_finding.region: 'Which does study {study} show in the {region}: {finding} or {finding_2}?'
image.by_id.which_region: 'Which region of study {study} shows {finding}: the {region} or the {region_2}?'
image.by_id.wide_heart: Is the heart wider than half of the thorax on study {study}?
image.by_id.wide_mediastinum: Is the upper mediastinum wider than a third of the thorax on study {study}?
image.by_patient.change_from_named.abnormality.anywhere: Is the {order} chest X-ray of patient {patient} {window} {change.reading} for any abnormality, tube or device, compared with their {order_2} study on record?
image.by_patient.change_from_named.abnormality.region: Is the {order} chest X-ray of patient {patient} {window} {change.reading} for any abnormality, tube or device in the {region}, compared with their {order_2} study on record?
image.by_patient.change_from_named.category.anywhere: Is the {order} chest X-ray of patient {patient} {window} {change.reading} for any {category}, compared with their {order_2} study on record?
image.by_patient.change_from_named.category.region: Is the {order} chest X-ray of patient {patient} {window} {change.reading} for any {category} in the {region}, compared with their {order_2} study on record?
image.by_patient.change_from_named.finding.anywhere: Is the {order} chest X-ray of patient {patient} {window} {change.reading} for {finding}, compared with their {order_2} study on record?
image.by_patient.change_from_named.finding.region: Is the {order} chest X-ray of patient {patient} {window} {change.reading} for {finding} in the {region}, compared with their {order_2} study on record?
image.by_patient.change_from_previous.abnormality.anywhere: Is the {order} chest X-ray of patient {patient} {window} {change.reading} for any abnormality, tube or device, compared with the patient's preceding study?
image.by_patient.change_from_previous.abnormality.region: Is the {order} chest X-ray of patient {patient} {window} {change.reading} for any abnormality, tube or device in the {region}, compared with the patient's preceding study?
image.by_patient.change_from_previous.category.anywhere: Is the {order} chest X-ray of patient {patient} {window} {change.reading} for any {category}, compared with the patient's preceding study?
image.by_patient.change_from_previous.category.region: Is the {order} chest X-ray of patient {patient} {window} {change.reading} for any {category} in the {region}, compared with the patient's preceding study?
image.by_patient.change_from_previous.finding.anywhere: Is the {order} chest X-ray of patient {patient} {window} {change.reading} for {finding}, compared with the patient's preceding study?
image.by_patient.change_from_previous.finding.region: Is the {order} chest X-ray of patient {patient} {window} {change.reading} for {finding} in the {region}, compared with the patient's preceding study?
image.by_patient.changed_findings_from_named.abnormality.anywhere: Which abnormalities, tubes and devices are {change} on the {order} chest X-ray of patient {patient} {window}, compared with their {order_2} study on record?
image.by_patient.changed_findings_from_named.abnormality.region: Which abnormalities, tubes and devices are {change} in the {region} on the {order} chest X-ray of patient {patient} {window}, compared with their {order_2} study on record?
image.by_patient.changed_findings_from_named.category.anywhere: Which {category} are {change} on the {order} chest X-ray of patient {patient} {window}, compared with their {order_2} study on record?
image.by_patient.changed_findings_from_named.category.region: Which {category} are {change} in the {region} on the {order} chest X-ray of patient {patient} {window}, compared with their {order_2} study on record?
image.by_patient.changed_findings_from_previous.abnormality.anywhere: Which abnormalities, tubes and devices are {change} on the {order} chest X-ray of patient {patient} {window}, compared with the patient's preceding study?
image.by_patient.changed_findings_from_previous.abnormality.region: Which abnormalities, tubes and devices are {change} in the {region} on the {order} chest X-ray of patient {patient} {window}, compared with the patient's preceding study?
image.by_patient.changed_findings_from_previous.category.anywhere: Which {category} are {change} on the {order} chest X-ray of patient {patient} {window}, compared with the patient's preceding study?
image.by_patient.changed_findings_from_previous.category.region: Which {category} are {change} in the {region} on the {order} chest X-ray of patient {patient} {window}, compared with the patient's preceding study?
image.by_patient.changed_regions_from_named.category: Which regions are {change.reading} for any {category} on the {order} chest X-ray of patient {patient} {window}, compared with their {order_2} study on record?
image.by_patient.changed_regions_from_named.finding: Which regions are {change.reading} for {finding} on the {order} chest X-ray of patient {patient} {window}, compared with their {order_2} study on record?
image.by_patient.changed_regions_from_previous.category: Which regions are {change.reading} for any {category} on the {order} chest X-ray of patient {patient} {window}, compared with the patient's preceding study?
image.by_patient.changed_regions_from_previous.finding: Which regions are {change.reading} for {finding} on the {order} chest X-ray of patient {patient} {window}, compared with the patient's preceding study?
image.by_patient.list_findings.abnormality.anywhere: Which abnormalities, tubes and devices does the {order} chest X-ray of patient {patient} {window} show?
image.by_patient.list_findings.abnormality.both_regions: Which abnormalities, tubes and devices does the {order} chest X-ray of patient {patient} {window} show in both the {region} and the {region_2}?
image.by_patient.list_findings.abnormality.either_region: Which abnormalities, tubes and devices does the {order} chest X-ray of patient {patient} {window} show in either the {region} or the {region_2}?
image.by_patient.list_findings.abnormality.one_region_not_other: Which abnormalities, tubes and devices does the {order} chest X-ray of patient {patient} {window} show in the {region} but not in the {region_2}?
image.by_patient.list_findings.abnormality.region: Which abnormalities, tubes and devices does the {order} chest X-ray of patient {patient} {window} show in the {region}?
image.by_patient.list_findings.category.anywhere: Which {category} does the {order} chest X-ray of patient {patient} {window} show?
image.by_patient.list_findings.category.both_regions: Which {category} does the {order} chest X-ray of patient {patient} {window} show in both the {region} and the {region_2}?
image.by_patient.list_findings.category.either_region: Which {category} does the {order} chest X-ray of patient {patient} {window} show in either the {region} or the {region_2}?
image.by_patient.list_findings.category.one_region_not_other: Which {category} does the {order} chest X-ray of patient {patient} {window} show in the {region} but not in the {region_2}?
image.by_patient.list_findings.category.region: Which {category} does the {order} chest X-ray of patient {patient} {window} show in the {region}?
image.by_patient.list_findings.two_categories.anywhere: Which {category} and {category_2} does the {order} chest X-ray of patient {patient} {window} show?
image.by_patient.list_findings.two_categories.region: Which {category} and {category_2} does the {order} chest X-ray of patient {patient} {window} show in the {region}?
image.by_patient.list_regions.both_findings: Which regions of the {order} chest X-ray of patient {patient} {window} show both {finding} and {finding_2}?
image.by_patient.list_regions.category: Which regions of the {order} chest X-ray of patient {patient} {window} show any {category}?
image.by_patient.list_regions.either_finding: Which regions of the {order} chest X-ray of patient {patient} {window} show either {finding} or {finding_2}?
image.by_patient.list_regions.finding: Which regions of the {order} chest X-ray of patient {patient} {window} show {finding}?
image.by_patient.list_regions.one_finding_not_other: Which regions of the {order} chest X-ray of patient {patient} {window} show {finding} but not {finding_2}?
image.by_patient.shows.abnormality.anywhere: Does the {order} chest X-ray of patient {patient} {window} show any abnormality, tube or device?
image.by_patient.shows.abnormality.both_regions: Does the {order} chest X-ray of patient {patient} {window} show any abnormality, tube or device in the {region} and also any in the {region_2}?
image.by_patient.shows.abnormality.either_region: Does the {order} chest X-ray of patient {patient} {window} show any abnormality, tube or device in either the {region} or the {region_2}?
image.by_patient.shows.abnormality.region: Does the {order} chest X-ray of patient {patient} {window} show any abnormality, tube or device in the {region}?
image.by_patient.shows.both_categories.anywhere: Does the {order} chest X-ray of patient {patient} {window} show both {category} and {category_2}?
image.by_patient.shows.both_categories.region: Does the {order} chest X-ray of patient {patient} {window} show both {category} in the {region} and {category_2} in that same region?
image.by_patient.shows.both_findings.anywhere: Does the {order} chest X-ray of patient {patient} {window} show both {finding} and {finding_2}?
image.by_patient.shows.both_findings.region: Does the {order} chest X-ray of patient {patient} {window} show both {finding} in the {region} and {finding_2} in that same region?
image.by_patient.shows.category.anywhere: Does the {order} chest X-ray of patient {patient} {window} show any {category}?
image.by_patient.shows.category.both_regions: Does the {order} chest X-ray of patient {patient} {window} show any {category} in the {region} and also any in the {region_2}?
image.by_patient.shows.category.either_region: Does the {order} chest X-ray of patient {patient} {window} show any {category} in either the {region} or the {region_2}?
image.by_patient.shows.category.region: Does the {order} chest X-ray of patient {patient} {window} show any {category} in the {region}?
image.by_patient.shows.either_category.anywhere: Does the {order} chest X-ray of patient {patient} {window} show any {category} or {category_2}?
image.by_patient.shows.either_category.region: Does the {order} chest X-ray of patient {patient} {window} show either {category} in the {region} or {category_2} in that same region?
image.by_patient.shows.either_finding.anywhere: Does the {order} chest X-ray of patient {patient} {window} show either {finding} or {finding_2}?
image.by_patient.shows.either_finding.region: Does the {order} chest X-ray of patient {patient} {window} show either {finding} in the {region} or {finding_2} in that same region?
image.by_patient.shows.finding.anywhere: Does the {order} chest X-ray of patient {patient} {window} show {finding}?
image.by_patient.shows.finding.both_regions: Does the {order} chest X-ray of patient {patient} {window} show {finding} in both the {region} and the {region_2}?
image.by_patient.shows.finding.either_region: Does the {order} chest X-ray of patient {patient} {window} show {finding} in either the {region} or the {region_2}?
image.by_patient.shows.finding.region: Does the {order} chest X-ray of patient {patient} {window} show {finding} in the {region}?
image.by_patient.which_finding.anywhere: 'Which does the {order} chest X-ray of patient {patient} {window} show: {finding} or {finding_2}?'
image.by_patient.which_finding.region: 'Which does the {order} chest X-ray of patient {patient} {window} show in the {region}: {finding} or {finding_2}?'
image.by_patient.which_region: 'Which region of the {order} chest X-ray of patient {patient} {window} shows {finding}: the {region} or the {region_2}?'
image.by_patient.wide_heart: Is the heart wider than half of the thorax on the {order} chest X-ray of patient {patient} {window}?
image.by_patient.wide_mediastinum: Is the upper mediastinum wider than a third of the thorax on the {order} chest X-ray of patient {patient} {window}?
image.cohort.count.abnormality.anywhere: How many patients had a chest X-ray showing any abnormality, tube or device {window}?
image.cohort.count.abnormality.region: How many patients had a chest X-ray showing any abnormality, tube or device in the {region} {window}?
image.cohort.count.category.anywhere: How many patients had a chest X-ray showing any {category} {window}?
image.cohort.count.category.region: How many patients had a chest X-ray showing any {category} in the {region} {window}?
image.cohort.count.finding.anywhere: How many patients had a chest X-ray showing {finding} {window}?
image.cohort.count.finding.region: How many patients had a chest X-ray showing {finding} in the {region} {window}?
image.cohort.list.abnormality.anywhere: List the ids of the patients who had a chest X-ray showing any abnormality, tube or device {window}.
image.cohort.list.abnormality.region: List the ids of the patients who had a chest X-ray showing any abnormality, tube or device in the {region} {window}.
image.cohort.list.category.anywhere: List the ids of the patients who had a chest X-ray showing any {category} {window}.
image.cohort.list.category.region: List the ids of the patients who had a chest X-ray showing any {category} in the {region} {window}.
image.cohort.list.finding.anywhere: List the ids of the patients who had a chest X-ray showing {finding} {window}.
image.cohort.list.finding.region: List the ids of the patients who had a chest X-ray showing {finding} in the {region} {window}.
image.patient.count.abnormality.anywhere: How many chest X-rays of patient {patient} showed any abnormality, tube or device {window}?
image.patient.count.abnormality.region: How many chest X-rays of patient {patient} showed any abnormality, tube or device in the {region} {window}?
image.patient.count.category.anywhere: How many chest X-rays of patient {patient} showed any {category} {window}?
image.patient.count.category.region: How many chest X-rays of patient {patient} showed any {category} in the {region} {window}?
image.patient.count.finding.anywhere: How many chest X-rays of patient {patient} showed {finding} {window}?
image.patient.count.finding.region: How many chest X-rays of patient {patient} showed {finding} in the {region} {window}?
image.patient.ever.abnormality.anywhere: Did patient {patient} have a chest X-ray {window} that showed any abnormality, tube or device?
image.patient.ever.abnormality.region: Did patient {patient} have a chest X-ray {window} that showed any abnormality, tube or device in the {region}?
image.patient.ever.category.anywhere: Did patient {patient} have a chest X-ray {window} that showed any {category}?
image.patient.ever.category.region: Did patient {patient} have a chest X-ray {window} that showed any {category} in the {region}?
image.patient.ever.finding.anywhere: Did patient {patient} have a chest X-ray {window} that showed {finding}?
image.patient.ever.finding.region: Did patient {patient} have a chest X-ray {window} that showed {finding} in the {region}?
image.patient.time_since.abnormality.anywhere: How many {unit} have passed since the {order} chest X-ray of patient {patient} that showed any abnormality, tube or device {window}?
image.patient.time_since.abnormality.region: How many {unit} have passed since the {order} chest X-ray of patient {patient} that showed any abnormality, tube or device in the {region} {window}?
image.patient.time_since.category.anywhere: How many {unit} have passed since the {order} chest X-ray of patient {patient} that showed any {category} {window}?
image.patient.time_since.category.region: How many {unit} have passed since the {order} chest X-ray of patient {patient} that showed any {category} in the {region} {window}?
image.patient.time_since.finding.anywhere: How many {unit} have passed since the {order} chest X-ray of patient {patient} that showed {finding} {window}?
image.patient.time_since.finding.region: How many {unit} have passed since the {order} chest X-ray of patient {patient} that showed {finding} in the {region} {window}?
image.patient.when.abnormality.anywhere: When did patient {patient} have their {order} chest X-ray showing any abnormality, tube or device {window}?
image.patient.when.abnormality.region: When did patient {patient} have their {order} chest X-ray showing any abnormality, tube or device in the {region} {window}?
image.patient.when.category.anywhere: When did patient {patient} have their {order} chest X-ray showing any {category} {window}?
image.patient.when.category.region: When did patient {patient} have their {order} chest X-ray showing any {category} in the {region} {window}?
image.patient.when.finding.anywhere: When did patient {patient} have their {order} chest X-ray showing {finding} {window}?
image.patient.when.finding.region: When did patient {patient} have their {order} chest X-ray showing {finding} in the {region} {window}?
image_table.cohort.count_by_age.abnormality.anywhere: How many patients {ages} at admission had, in that stay, a chest X-ray showing any abnormality, tube or device {window}?
image_table.cohort.count_by_age.abnormality.region: How many patients {ages} at admission had, in that stay, a chest X-ray showing any abnormality, tube or device in the {region} {window}?
image_table.cohort.count_by_age.category.anywhere: How many patients {ages} at admission had, in that stay, a chest X-ray showing any {category} {window}?
image_table.cohort.count_by_age.category.region: How many patients {ages} at admission had, in that stay, a chest X-ray showing any {category} in the {region} {window}?
image_table.cohort.count_by_age.finding.anywhere: How many patients {ages} at admission had, in that stay, a chest X-ray showing {finding} {window}?
image_table.cohort.count_by_age.finding.region: How many patients {ages} at admission had, in that stay, a chest X-ray showing {finding} in the {region} {window}?
image_table.cohort.count_by_age_and_sex.abnormality.anywhere: How many {sex} patients {ages} at admission had, in that stay, a chest X-ray showing any abnormality, tube or device {window}?
image_table.cohort.count_by_age_and_sex.abnormality.region: How many {sex} patients {ages} at admission had, in that stay, a chest X-ray showing any abnormality, tube or device in the {region} {window}?
image_table.cohort.count_by_age_and_sex.category.anywhere: How many {sex} patients {ages} at admission had, in that stay, a chest X-ray showing any {category} {window}?
image_table.cohort.count_by_age_and_sex.category.region: How many {sex} patients {ages} at admission had, in that stay, a chest X-ray showing any {category} in the {region} {window}?
image_table.cohort.count_by_age_and_sex.finding.anywhere: How many {sex} patients {ages} at admission had, in that stay, a chest X-ray showing {finding} {window}?
image_table.cohort.count_by_age_and_sex.finding.region: How many {sex} patients {ages} at admission had, in that stay, a chest X-ray showing {finding} in the {region} {window}?
image_table.cohort.list_by_age.abnormality.anywhere: List the ids of the patients {ages} at admission who had, in that stay, a chest X-ray showing any abnormality, tube or device {window}.
image_table.cohort.list_by_age.abnormality.region: List the ids of the patients {ages} at admission who had, in that stay, a chest X-ray showing any abnormality, tube or device in the {region} {window}.
image_table.cohort.list_by_age.category.anywhere: List the ids of the patients {ages} at admission who had, in that stay, a chest X-ray showing any {category} {window}.
image_table.cohort.list_by_age.category.region: List the ids of the patients {ages} at admission who had, in that stay, a chest X-ray showing any {category} in the {region} {window}.
image_table.cohort.list_by_age.finding.anywhere: List the ids of the patients {ages} at admission who had, in that stay, a chest X-ray showing {finding} {window}.
image_table.cohort.list_by_age.finding.region: List the ids of the patients {ages} at admission who had, in that stay, a chest X-ray showing {finding} in the {region} {window}.
image_table.cohort.list_by_age_and_sex.abnormality.anywhere: List the ids of the {sex} patients {ages} at admission who had, in that stay, a chest X-ray showing any abnormality, tube or device {window}.
image_table.cohort.list_by_age_and_sex.abnormality.region: List the ids of the {sex} patients {ages} at admission who had, in that stay, a chest X-ray showing any abnormality, tube or device in the {region} {window}.
image_table.cohort.list_by_age_and_sex.category.anywhere: List the ids of the {sex} patients {ages} at admission who had, in that stay, a chest X-ray showing any {category} {window}.
image_table.cohort.list_by_age_and_sex.category.region: List the ids of the {sex} patients {ages} at admission who had, in that stay, a chest X-ray showing any {category} in the {region} {window}.
image_table.cohort.list_by_age_and_sex.finding.anywhere: List the ids of the {sex} patients {ages} at admission who had, in that stay, a chest X-ray showing {finding} {window}.
image_table.cohort.list_by_age_and_sex.finding.region: List the ids of the {sex} patients {ages} at admission who had, in that stay, a chest X-ray showing {finding} in the {region} {window}.
image_table.drug_started_after_new_finding.anywhere: Did patient {patient} get that admission's first prescription for {item} {within} a chest X-ray {window} that newly showed {finding}?
image_table.drug_started_after_new_finding.region: Did patient {patient} get that admission's first prescription for {item} {within} a chest X-ray {window} that newly showed {finding} in the {region}?
image_table.drugs_started_after_new_finding.anywhere: Which drugs new to that admission were prescribed to patient {patient} {within} a chest X-ray {window} that newly showed {finding}?
image_table.drugs_started_after_new_finding.region: Which drugs new to that admission were prescribed to patient {patient} {within} a chest X-ray {window} that newly showed {finding} in the {region}?
image_table.event_after.any_drug.abnormality.anywhere: Did patient {patient} have any prescription {within} a chest X-ray {window} that showed any abnormality, tube or device?
image_table.event_after.any_drug.category.anywhere: Did patient {patient} have any prescription {within} a chest X-ray {window} that showed any {category}?
image_table.event_after.any_drug.finding.anywhere: Did patient {patient} have any prescription {within} a chest X-ray {window} that showed {finding}?
image_table.event_after.any_procedure.abnormality.anywhere:
  - {map: eicu, text: 'Did patient {patient} have any treatment {within} a chest X-ray {window} that showed any abnormality, tube or device?'}
  - {text: 'Did patient {patient} have any procedure {within} a chest X-ray {window} that showed any abnormality, tube or device?'}
image_table.event_after.any_procedure.category.anywhere:
  - {map: eicu, text: 'Did patient {patient} have any treatment {within} a chest X-ray {window} that showed any {category}?'}
  - {text: 'Did patient {patient} have any procedure {within} a chest X-ray {window} that showed any {category}?'}
image_table.event_after.any_procedure.finding.anywhere:
  - {map: eicu, text: 'Did patient {patient} have any treatment {within} a chest X-ray {window} that showed {finding}?'}
  - {text: 'Did patient {patient} have any procedure {within} a chest X-ray {window} that showed {finding}?'}
image_table.event_after.named_diagnosis.abnormality.anywhere: Did patient {patient} have a diagnosis of {item} {within} a chest X-ray {window} that showed any abnormality, tube or device?
image_table.event_after.named_diagnosis.abnormality.region: Did patient {patient} have a diagnosis of {item} {within} a chest X-ray {window} that showed any abnormality, tube or device in the {region}?
image_table.event_after.named_diagnosis.category.anywhere: Did patient {patient} have a diagnosis of {item} {within} a chest X-ray {window} that showed any {category}?
image_table.event_after.named_diagnosis.category.region: Did patient {patient} have a diagnosis of {item} {within} a chest X-ray {window} that showed any {category} in the {region}?
image_table.event_after.named_diagnosis.finding.anywhere: Did patient {patient} have a diagnosis of {item} {within} a chest X-ray {window} that showed {finding}?
image_table.event_after.named_diagnosis.finding.region: Did patient {patient} have a diagnosis of {item} {within} a chest X-ray {window} that showed {finding} in the {region}?
image_table.event_after.named_drug.abnormality.anywhere: Did patient {patient} have a prescription for {item} {within} a chest X-ray {window} that showed any abnormality, tube or device?
image_table.event_after.named_drug.abnormality.region: Did patient {patient} have a prescription for {item} {within} a chest X-ray {window} that showed any abnormality, tube or device in the {region}?
image_table.event_after.named_drug.category.anywhere: Did patient {patient} have a prescription for {item} {within} a chest X-ray {window} that showed any {category}?
image_table.event_after.named_drug.category.region: Did patient {patient} have a prescription for {item} {within} a chest X-ray {window} that showed any {category} in the {region}?
image_table.event_after.named_drug.finding.anywhere: Did patient {patient} have a prescription for {item} {within} a chest X-ray {window} that showed {finding}?
image_table.event_after.named_drug.finding.region: Did patient {patient} have a prescription for {item} {within} a chest X-ray {window} that showed {finding} in the {region}?
image_table.event_after.named_procedure.abnormality.anywhere:
  - {map: eicu, text: 'Did patient {patient} have the treatment {item} {within} a chest X-ray {window} that showed any abnormality, tube or device?'}
  - {text: 'Did patient {patient} have the procedure {item} {within} a chest X-ray {window} that showed any abnormality, tube or device?'}
image_table.event_after.named_procedure.abnormality.region:
  - {map: eicu, text: 'Did patient {patient} have the treatment {item} {within} a chest X-ray {window} that showed any abnormality, tube or device in the {region}?'}
  - {text: 'Did patient {patient} have the procedure {item} {within} a chest X-ray {window} that showed any abnormality, tube or device in the {region}?'}
image_table.event_after.named_procedure.category.anywhere:
  - {map: eicu, text: 'Did patient {patient} have the treatment {item} {within} a chest X-ray {window} that showed any {category}?'}
  - {text: 'Did patient {patient} have the procedure {item} {within} a chest X-ray {window} that showed any {category}?'}
image_table.event_after.named_procedure.category.region:
  - {map: eicu, text: 'Did patient {patient} have the treatment {item} {within} a chest X-ray {window} that showed any {category} in the {region}?'}
  - {text: 'Did patient {patient} have the procedure {item} {within} a chest X-ray {window} that showed any {category} in the {region}?'}
image_table.event_after.named_procedure.finding.anywhere:
  - {map: eicu, text: 'Did patient {patient} have the treatment {item} {within} a chest X-ray {window} that showed {finding}?'}
  - {text: 'Did patient {patient} have the procedure {item} {within} a chest X-ray {window} that showed {finding}?'}
image_table.event_after.named_procedure.finding.region:
  - {map: eicu, text: 'Did patient {patient} have the treatment {item} {within} a chest X-ray {window} that showed {finding} in the {region}?'}
  - {text: 'Did patient {patient} have the procedure {item} {within} a chest X-ray {window} that showed {finding} in the {region}?'}
image_table.finding_after.any_drug.abnormality.anywhere: Did patient {patient} have a chest X-ray {window} that showed any abnormality, tube or device {within} any prescription?
image_table.finding_after.any_drug.category.anywhere: Did patient {patient} have a chest X-ray {window} that showed any {category} {within} any prescription?
image_table.finding_after.any_drug.finding.anywhere: Did patient {patient} have a chest X-ray {window} that showed {finding} {within} any prescription?
image_table.finding_after.any_procedure.abnormality.anywhere:
  - {map: eicu, text: 'Did patient {patient} have a chest X-ray {window} that showed any abnormality, tube or device {within} any treatment?'}
  - {text: 'Did patient {patient} have a chest X-ray {window} that showed any abnormality, tube or device {within} any procedure?'}
image_table.finding_after.any_procedure.category.anywhere:
  - {map: eicu, text: 'Did patient {patient} have a chest X-ray {window} that showed any {category} {within} any treatment?'}
  - {text: 'Did patient {patient} have a chest X-ray {window} that showed any {category} {within} any procedure?'}
image_table.finding_after.any_procedure.finding.anywhere:
  - {map: eicu, text: 'Did patient {patient} have a chest X-ray {window} that showed {finding} {within} any treatment?'}
  - {text: 'Did patient {patient} have a chest X-ray {window} that showed {finding} {within} any procedure?'}
image_table.finding_after.named_diagnosis.abnormality.anywhere: Did patient {patient} have a chest X-ray {window} that showed any abnormality, tube or device {within} a diagnosis of {item}?
image_table.finding_after.named_diagnosis.abnormality.region: Did patient {patient} have a chest X-ray {window} that showed any abnormality, tube or device in the {region} {within} a diagnosis of {item}?
image_table.finding_after.named_diagnosis.category.anywhere: Did patient {patient} have a chest X-ray {window} that showed any {category} {within} a diagnosis of {item}?
image_table.finding_after.named_diagnosis.category.region: Did patient {patient} have a chest X-ray {window} that showed any {category} in the {region} {within} a diagnosis of {item}?
image_table.finding_after.named_diagnosis.finding.anywhere: Did patient {patient} have a chest X-ray {window} that showed {finding} {within} a diagnosis of {item}?
image_table.finding_after.named_diagnosis.finding.region: Did patient {patient} have a chest X-ray {window} that showed {finding} in the {region} {within} a diagnosis of {item}?
image_table.finding_after.named_drug.abnormality.anywhere: Did patient {patient} have a chest X-ray {window} that showed any abnormality, tube or device {within} a prescription for {item}?
image_table.finding_after.named_drug.abnormality.region: Did patient {patient} have a chest X-ray {window} that showed any abnormality, tube or device in the {region} {within} a prescription for {item}?
image_table.finding_after.named_drug.category.anywhere: Did patient {patient} have a chest X-ray {window} that showed any {category} {within} a prescription for {item}?
image_table.finding_after.named_drug.category.region: Did patient {patient} have a chest X-ray {window} that showed any {category} in the {region} {within} a prescription for {item}?
image_table.finding_after.named_drug.finding.anywhere: Did patient {patient} have a chest X-ray {window} that showed {finding} {within} a prescription for {item}?
image_table.finding_after.named_drug.finding.region: Did patient {patient} have a chest X-ray {window} that showed {finding} in the {region} {within} a prescription for {item}?
image_table.finding_after.named_procedure.abnormality.anywhere:
  - {map: eicu, text: 'Did patient {patient} have a chest X-ray {window} that showed any abnormality, tube or device {within} the treatment {item}?'}
  - {text: 'Did patient {patient} have a chest X-ray {window} that showed any abnormality, tube or device {within} the procedure {item}?'}
image_table.finding_after.named_procedure.abnormality.region:
  - {map: eicu, text: 'Did patient {patient} have a chest X-ray {window} that showed any abnormality, tube or device in the {region} {within} the treatment {item}?'}
  - {text: 'Did patient {patient} have a chest X-ray {window} that showed any abnormality, tube or device in the {region} {within} the procedure {item}?'}
image_table.finding_after.named_procedure.category.anywhere:
  - {map: eicu, text: 'Did patient {patient} have a chest X-ray {window} that showed any {category} {within} the treatment {item}?'}
  - {text: 'Did patient {patient} have a chest X-ray {window} that showed any {category} {within} the procedure {item}?'}
image_table.finding_after.named_procedure.category.region:
  - {map: eicu, text: 'Did patient {patient} have a chest X-ray {window} that showed any {category} in the {region} {within} the treatment {item}?'}
  - {text: 'Did patient {patient} have a chest X-ray {window} that showed any {category} in the {region} {within} the procedure {item}?'}
image_table.finding_after.named_procedure.finding.anywhere:
  - {map: eicu, text: 'Did patient {patient} have a chest X-ray {window} that showed {finding} {within} the treatment {item}?'}
  - {text: 'Did patient {patient} have a chest X-ray {window} that showed {finding} {within} the procedure {item}?'}
image_table.finding_after.named_procedure.finding.region:
  - {map: eicu, text: 'Did patient {patient} have a chest X-ray {window} that showed {finding} in the {region} {within} the treatment {item}?'}
  - {text: 'Did patient {patient} have a chest X-ray {window} that showed {finding} in the {region} {within} the procedure {item}?'}
image_table.lab_after_study.anywhere: What was the first {item} value of the same stay after the {order} chest X-ray of patient {patient} {window} that showed {finding}?
image_table.lab_after_study.region: What was the first {item} value of the same stay after the {order} chest X-ray of patient {patient} {window} that showed {finding} in the {region}?
image_table.lab_before_study.anywhere: What was the last {item} value of the same stay before the {order} chest X-ray of patient {patient} {window} that showed {finding}?
image_table.lab_before_study.region: What was the last {item} value of the same stay before the {order} chest X-ray of patient {patient} {window} that showed {finding} in the {region}?
image_table.list_resolved_after_drug.abnormality:
  - {precision: {drug: [second, visit]}, text: 'In the same stay, which abnormalities, tubes and devices on the last chest X-ray before patient {patient}''s {order} prescription for {item} {window} were gone from the first one after that prescription?'}
  - {precision: {drug: [day]}, text: 'In the same stay, which abnormalities, tubes and devices on the last chest X-ray before the day of patient {patient}''s {order} prescription for {item} {window} were gone from the first one after that day?'}
image_table.list_resolved_after_drug.category:
  - {precision: {drug: [second, visit]}, text: 'In the same stay, which {category} on the last chest X-ray before patient {patient}''s {order} prescription for {item} {window} were gone from the first one after that prescription?'}
  - {precision: {drug: [day]}, text: 'In the same stay, which {category} on the last chest X-ray before the day of patient {patient}''s {order} prescription for {item} {window} were gone from the first one after that day?'}
image_table.list_resolved_after_procedure.abnormality:
  - {map: eicu, precision: {procedure: [second, visit]}, text: 'In the same stay, which abnormalities, tubes and devices on the last chest X-ray before patient {patient}''s {order} {item} treatment {window} were gone from the first one after that treatment?'}
  - {map: eicu, precision: {procedure: [day]}, text: 'In the same stay, which abnormalities, tubes and devices on the last chest X-ray before the day of patient {patient}''s {order} {item} treatment {window} were gone from the first one after that day?'}
  - {precision: {procedure: [second, visit]}, text: 'In the same stay, which abnormalities, tubes and devices on the last chest X-ray before patient {patient}''s {order} {item} procedure {window} were gone from the first one after that procedure?'}
  - {precision: {procedure: [day]}, text: 'In the same stay, which abnormalities, tubes and devices on the last chest X-ray before the day of patient {patient}''s {order} {item} procedure {window} were gone from the first one after that day?'}
image_table.list_resolved_after_procedure.category:
  - {map: eicu, precision: {procedure: [second, visit]}, text: 'In the same stay, which {category} on the last chest X-ray before patient {patient}''s {order} {item} treatment {window} were gone from the first one after that treatment?'}
  - {map: eicu, precision: {procedure: [day]}, text: 'In the same stay, which {category} on the last chest X-ray before the day of patient {patient}''s {order} {item} treatment {window} were gone from the first one after that day?'}
  - {precision: {procedure: [second, visit]}, text: 'In the same stay, which {category} on the last chest X-ray before patient {patient}''s {order} {item} procedure {window} were gone from the first one after that procedure?'}
  - {precision: {procedure: [day]}, text: 'In the same stay, which {category} on the last chest X-ray before the day of patient {patient}''s {order} {item} procedure {window} were gone from the first one after that day?'}
image_table.resolved_after_drug.anywhere:
  - {precision: {drug: [second, visit]}, text: 'In the same stay, the last chest X-ray before patient {patient}''s {order} prescription for {item} {window} showed {finding}. Was that finding gone from the first one after that prescription?'}
  - {precision: {drug: [day]}, text: 'In the same stay, the last chest X-ray before the day of patient {patient}''s {order} prescription for {item} {window} showed {finding}. Was that finding gone from the first one after that day?'}
image_table.resolved_after_drug.region:
  - {precision: {drug: [second, visit]}, text: 'In the same stay, the last chest X-ray before patient {patient}''s {order} prescription for {item} {window} showed {finding} in the {region}. Was that finding gone from the first one after that prescription?'}
  - {precision: {drug: [day]}, text: 'In the same stay, the last chest X-ray before the day of patient {patient}''s {order} prescription for {item} {window} showed {finding} in the {region}. Was that finding gone from the first one after that day?'}
image_table.resolved_after_procedure.anywhere:
  - {map: eicu, precision: {procedure: [second, visit]}, text: 'In the same stay, the last chest X-ray before patient {patient}''s {order} {item} treatment {window} showed {finding}. Was that finding gone from the first one after that treatment?'}
  - {map: eicu, precision: {procedure: [day]}, text: 'In the same stay, the last chest X-ray before the day of patient {patient}''s {order} {item} treatment {window} showed {finding}. Was that finding gone from the first one after that day?'}
  - {precision: {procedure: [second, visit]}, text: 'In the same stay, the last chest X-ray before patient {patient}''s {order} {item} procedure {window} showed {finding}. Was that finding gone from the first one after that procedure?'}
  - {precision: {procedure: [day]}, text: 'In the same stay, the last chest X-ray before the day of patient {patient}''s {order} {item} procedure {window} showed {finding}. Was that finding gone from the first one after that day?'}
image_table.resolved_after_procedure.region:
  - {map: eicu, precision: {procedure: [second, visit]}, text: 'In the same stay, the last chest X-ray before patient {patient}''s {order} {item} treatment {window} showed {finding} in the {region}. Was that finding gone from the first one after that treatment?'}
  - {map: eicu, precision: {procedure: [day]}, text: 'In the same stay, the last chest X-ray before the day of patient {patient}''s {order} {item} treatment {window} showed {finding} in the {region}. Was that finding gone from the first one after that day?'}
  - {precision: {procedure: [second, visit]}, text: 'In the same stay, the last chest X-ray before patient {patient}''s {order} {item} procedure {window} showed {finding} in the {region}. Was that finding gone from the first one after that procedure?'}
  - {precision: {procedure: [day]}, text: 'In the same stay, the last chest X-ray before the day of patient {patient}''s {order} {item} procedure {window} showed {finding} in the {region}. Was that finding gone from the first one after that day?'}
image_table.same_period.any_diagnosis.abnormality.anywhere: '{window}, did patient {patient} have both any diagnosis and a chest X-ray showing any abnormality, tube or device?'
image_table.same_period.any_diagnosis.category.anywhere: '{window}, did patient {patient} have both any diagnosis and a chest X-ray showing any {category}?'
image_table.same_period.any_diagnosis.finding.anywhere: '{window}, did patient {patient} have both any diagnosis and a chest X-ray showing {finding}?'
image_table.same_period.any_drug.abnormality.anywhere: '{window}, did patient {patient} have both any prescription and a chest X-ray showing any abnormality, tube or device?'
image_table.same_period.any_drug.category.anywhere: '{window}, did patient {patient} have both any prescription and a chest X-ray showing any {category}?'
image_table.same_period.any_drug.finding.anywhere: '{window}, did patient {patient} have both any prescription and a chest X-ray showing {finding}?'
image_table.same_period.any_procedure.abnormality.anywhere:
  - {map: eicu, text: '{window}, did patient {patient} have both any treatment and a chest X-ray showing any abnormality, tube or device?'}
  - {text: '{window}, did patient {patient} have both any procedure and a chest X-ray showing any abnormality, tube or device?'}
image_table.same_period.any_procedure.category.anywhere:
  - {map: eicu, text: '{window}, did patient {patient} have both any treatment and a chest X-ray showing any {category}?'}
  - {text: '{window}, did patient {patient} have both any procedure and a chest X-ray showing any {category}?'}
image_table.same_period.any_procedure.finding.anywhere:
  - {map: eicu, text: '{window}, did patient {patient} have both any treatment and a chest X-ray showing {finding}?'}
  - {text: '{window}, did patient {patient} have both any procedure and a chest X-ray showing {finding}?'}
image_table.same_period.named_diagnosis.abnormality.anywhere: '{window}, did patient {patient} have both a diagnosis of {item} and a chest X-ray showing any abnormality, tube or device?'
image_table.same_period.named_diagnosis.abnormality.region: '{window}, did patient {patient} have both a diagnosis of {item} and a chest X-ray showing any abnormality, tube or device in the {region}?'
image_table.same_period.named_diagnosis.category.anywhere: '{window}, did patient {patient} have both a diagnosis of {item} and a chest X-ray showing any {category}?'
image_table.same_period.named_diagnosis.category.region: '{window}, did patient {patient} have both a diagnosis of {item} and a chest X-ray showing any {category} in the {region}?'
image_table.same_period.named_diagnosis.finding.anywhere: '{window}, did patient {patient} have both a diagnosis of {item} and a chest X-ray showing {finding}?'
image_table.same_period.named_diagnosis.finding.region: '{window}, did patient {patient} have both a diagnosis of {item} and a chest X-ray showing {finding} in the {region}?'
image_table.same_period.named_drug.abnormality.anywhere: '{window}, did patient {patient} have both a prescription for {item} and a chest X-ray showing any abnormality, tube or device?'
image_table.same_period.named_drug.abnormality.region: '{window}, did patient {patient} have both a prescription for {item} and a chest X-ray showing any abnormality, tube or device in the {region}?'
image_table.same_period.named_drug.category.anywhere: '{window}, did patient {patient} have both a prescription for {item} and a chest X-ray showing any {category}?'
image_table.same_period.named_drug.category.region: '{window}, did patient {patient} have both a prescription for {item} and a chest X-ray showing any {category} in the {region}?'
image_table.same_period.named_drug.finding.anywhere: '{window}, did patient {patient} have both a prescription for {item} and a chest X-ray showing {finding}?'
image_table.same_period.named_drug.finding.region: '{window}, did patient {patient} have both a prescription for {item} and a chest X-ray showing {finding} in the {region}?'
image_table.same_period.named_procedure.abnormality.anywhere:
  - {map: eicu, text: '{window}, did patient {patient} have both the treatment {item} and a chest X-ray showing any abnormality, tube or device?'}
  - {text: '{window}, did patient {patient} have both the procedure {item} and a chest X-ray showing any abnormality, tube or device?'}
image_table.same_period.named_procedure.abnormality.region:
  - {map: eicu, text: '{window}, did patient {patient} have both the treatment {item} and a chest X-ray showing any abnormality, tube or device in the {region}?'}
  - {text: '{window}, did patient {patient} have both the procedure {item} and a chest X-ray showing any abnormality, tube or device in the {region}?'}
image_table.same_period.named_procedure.category.anywhere:
  - {map: eicu, text: '{window}, did patient {patient} have both the treatment {item} and a chest X-ray showing any {category}?'}
  - {text: '{window}, did patient {patient} have both the procedure {item} and a chest X-ray showing any {category}?'}
image_table.same_period.named_procedure.category.region:
  - {map: eicu, text: '{window}, did patient {patient} have both the treatment {item} and a chest X-ray showing any {category} in the {region}?'}
  - {text: '{window}, did patient {patient} have both the procedure {item} and a chest X-ray showing any {category} in the {region}?'}
image_table.same_period.named_procedure.finding.anywhere:
  - {map: eicu, text: '{window}, did patient {patient} have both the treatment {item} and a chest X-ray showing {finding}?'}
  - {text: '{window}, did patient {patient} have both the procedure {item} and a chest X-ray showing {finding}?'}
image_table.same_period.named_procedure.finding.region:
  - {map: eicu, text: '{window}, did patient {patient} have both the treatment {item} and a chest X-ray showing {finding} in the {region}?'}
  - {text: '{window}, did patient {patient} have both the procedure {item} and a chest X-ray showing {finding} in the {region}?'}
image_table.vital_after_study.anywhere: What was the first {item} value of the same stay after the {order} chest X-ray of patient {patient} {window} that showed {finding}?
image_table.vital_after_study.region: What was the first {item} value of the same stay after the {order} chest X-ray of patient {patient} {window} that showed {finding} in the {region}?
image_table.vital_before_study.anywhere: What was the last {item} value of the same stay before the {order} chest X-ray of patient {patient} {window} that showed {finding}?
image_table.vital_before_study.region: What was the last {item} value of the same stay before the {order} chest X-ray of patient {patient} {window} that showed {finding} in the {region}?
intake.any: Did patient {patient} have any fluid intakes {window}?
intake.balance: What was the total intake minus the total output of patient {patient} {window}?
intake.count_named: How many times did patient {patient} receive {item} as intake {window}?
intake.had: did patient {patient} receive {item} as intake {window}?
intake.list: Which intake items were given to patient {patient} {window}?
intake.nth_item:
  - {precision: {intake: [second]}, text: 'What was the {order} fluid intake of patient {patient} {window}? Name all if there were several at that time.'}
  - {precision: {intake: [day]}, text: 'What was the {order} fluid intake of patient {patient} {window}? Name all if there were several on that day.'}
  - {precision: {intake: [visit]}, text: 'What was the {order} fluid intake of patient {patient} {window}? Name all if there were several in that hospital stay.'}
intake.nth_time:
  - {precision: {intake: [second]}, text: 'when did patient {patient} have their {order} fluid intake {window}?'}
  - {precision: {intake: [day]}, text: 'on what date did patient {patient} have their {order} fluid intake {window}?'}
intake.nth_time_named:
  - {precision: {intake: [second]}, text: 'when was the {order} intake of {item} for patient {patient} {window}?'}
  - {precision: {intake: [day]}, text: 'on what date was the {order} intake of {item} for patient {patient} {window}?'}
intake.nth_value: What was the {order} intake volume of {item} for patient {patient} {window}?
intake.series_of_totals: For each {per.noun} {window}, what was the sum of the intake volumes of {item} for patient {patient}?
intake.time_since:
  - {precision: {intake: [second]}, text: 'How many {unit} have passed since the {order} intake of {item} for patient {patient} {window}?'}
  - {precision: {intake: [day]}, text: 'How many calendar days have passed since the {order} intake of {item} for patient {patient} {window}?'}
intake.total: What was the total fluid intake of patient {patient} {window}?
intake.total_named: What was the sum of the intake volumes of {item} for patient {patient} {window}?
lab.aggregate: What was the {agg} {item} result for patient {patient} {window}?
lab.all_normal: Were all {item} results for patient {patient} {window} within the normal range?
lab.any: Did patient {patient} have any lab tests {window}?
lab.change: '{window}, what was the change from the {earlier} to the {last} {item} result for patient {patient}?'
lab.change_between_moments: What was the change in patient {patient}'s {item} result from {start} to {finish}?
lab.compare: '{window}, was the {last} {item} result for patient {patient} {comparison} the {earlier}?'
lab.count: How many lab tests did patient {patient} have in all {window}?
lab.count_crossed: How many {item} results for patient {patient} {window} were {comparison} {threshold}?
lab.count_distinct: How many different lab tests were run for patient {patient} {window}?
lab.count_named: How many times was patient {patient} tested for {item} {window}?
lab.crossed: Was any {item} result for patient {patient} {comparison} {threshold} {window}?
lab.had: was patient {patient} tested for {item} {window}?
lab.list: Which lab tests were run for patient {patient} {window}?
lab.list_abnormal: Which lab tests of patient {patient} had a value outside the reference range {window}?
lab.list_repeated: Which lab tests were run for patient {patient} {times} {window}?
lab.never: Is it true that patient {patient} never had a lab test for {item} {window}?
lab.nth_item:
  - {precision: {lab: [second]}, text: 'What was the {order} lab test of patient {patient} {window}? Name all if there were several at that time.'}
  - {precision: {lab: [day]}, text: 'What was the {order} lab test of patient {patient} {window}? Name all if there were several on that day.'}
  - {precision: {lab: [visit]}, text: 'What was the {order} lab test of patient {patient} {window}? Name all if there were several in that hospital stay.'}
lab.nth_normal: Was the {order} {item} result for patient {patient} {window} within the normal range?
lab.nth_time:
  - {precision: {lab: [second]}, text: 'when did patient {patient} have their {order} lab test {window}?'}
  - {precision: {lab: [day]}, text: 'on what date did patient {patient} have their {order} lab test {window}?'}
lab.nth_time_named:
  - {precision: {lab: [second]}, text: 'when was the {order} {item} lab test for patient {patient} {window}?'}
  - {precision: {lab: [day]}, text: 'on what date was the {order} {item} lab test for patient {patient} {window}?'}
lab.nth_value: What was the {order} {item} result for patient {patient} {window}?
lab.percentile: Take the {order} {item} result for patient {patient} {window}. What percentage of all values of that test in patients admitted at the same age are lower?
lab.price: How much is charged for a lab test for {item}?
lab.series: For each {per.noun} {window}, what was the {agg} {item} result for patient {patient}?
lab.time_crossed:
  - {precision: {lab: [second]}, text: 'when was the {order} {item} result {comparison} {threshold} for patient {patient} {window}?'}
  - {precision: {lab: [day]}, text: 'on what date was the {order} {item} result {comparison} {threshold} for patient {patient} {window}?'}
lab.time_of_extreme:
  - {precision: {lab: [second]}, text: 'when did patient {patient} have their {sort} {item} result {window}? If it recurred, give the {order} occasion.'}
  - {precision: {lab: [day]}, text: 'on what date did patient {patient} have their {sort} {item} result {window}? If it recurred, give the {order} occasion.'}
lab.time_since:
  - {precision: {lab: [second]}, text: 'How many {unit} have passed since the {order} {item} lab test for patient {patient} {window}?'}
  - {precision: {lab: [day]}, text: 'How many calendar days have passed since the {order} {item} lab test for patient {patient} {window}?'}
lab.total_cost: What was the total cost of patient {patient}'s lab tests {window}?
lab.trend: Did the last three {item} results for patient {patient} {window} {trend.verb} from each to the next?
lab.value_at: What was the {item} result for patient {patient} at {moment}?
microbiology_test.count_named: How many times did patient {patient} get the microbiology test {item} {window}?
microbiology_test.had: did patient {patient} get the microbiology test {item} {window}?
microbiology_test.nth_item:
  - {precision: {microbiology_test: [second]}, text: 'What was the {order} microbiology test of patient {patient} {window}? Name all if there were several at that time.'}
  - {precision: {microbiology_test: [day]}, text: 'What was the {order} microbiology test of patient {patient} {window}? Name all if there were several on that day.'}
  - {precision: {microbiology_test: [visit]}, text: 'What was the {order} microbiology test of patient {patient} {window}? Name all if there were several in that hospital stay.'}
microbiology_test.nth_organisms: Which organisms were found in the {order} {item} microbiology test of patient {patient} {window}?
microbiology_test.nth_positive: Was any organism found in the {order} {item} microbiology test of patient {patient} {window}?
microbiology_test.nth_time_named:
  - {precision: {microbiology_test: [second]}, text: 'when was the {order} {item} microbiology test for patient {patient} {window}?'}
  - {precision: {microbiology_test: [day]}, text: 'on what date was the {order} {item} microbiology test for patient {patient} {window}?'}
note.case.age: How old is the patient in note {note}?
note.case.appearance: What shape, color or texture does note {note} give for the {item}?
note.case.came_before: In note {note}, did the {one} come before the {other}?
note.case.cause: Which problems led to the {item}, according to note {note}?
note.case.consequence: Which problems resulted from the {item}, according to note {note}?
note.case.date: When did the patient have the {item}, according to note {note}?
note.case.earlier_event: Which came first in note {note}, the {one} or the {other}?
note.case.family_history: What does note {note} say of the patient's family history?
note.case.history: What does note {note} say of the patient's personal history?
note.case.lasts: What duration does note {note} give for the {item}?
note.case.part_of: Of which larger test or treatment does note {note} make the {item} a part?
note.case.problem_site: Which body sites does note {note} give for the problem "{item}"?
note.case.severity: What severity does note {note} give for the {item}?
note.case.size: What size does note {note} give for the {item}?
note.case.test_parts: Which tests or measurements did the {item} include, according to note {note}?
note.case.test_site: Which body sites does note {note} give for the test "{item}"?
note.case.test_value: What result does note {note} give for the {item}?
note.case.treatment_parts: Which drugs did the {item} include, according to note {note}?
note.case.treatment_site: Which body sites does note {note} give for the treatment "{item}"?
note.medication.adverse_effect: What adverse effects of {item} does note {note} report?
note.medication.all_drugs: Which drugs does note {note} mention as taken or prescribed?
note.medication.culprit: Which drugs does note {note} blame for the {item}?
note.medication.directions: What does note {note} say of the dosage, route and frequency of {item}?
note.medication.dose: What dosage does note {note} give for {item}?
note.medication.dose_for_problem: What dosages does note {note} give for the drugs used for {item}?
note.medication.duration: What treatment duration does note {note} give for {item}?
note.medication.for_problem: Which drugs were given for {item}, according to note {note}?
note.medication.form: What dosage form does note {note} give for {item}?
note.medication.frequency: What dosing frequency does note {note} give for {item}?
note.medication.frequency_for_problem: What dosing frequencies does note {note} give for the drugs used for {item}?
note.medication.given: Does note {note} report {item} as given?
note.medication.reason: Why was the patient given {item}, according to note {note}?
note.medication.route: What route of administration does note {note} give for {item}?
note.medication.route_for_problem: What routes does note {note} give for the drugs used for {item}?
note.medication.states_dose: Does note {note} give a dose or strength for {item}?
note.medication.states_duration: Does note {note} give a duration for {item}?
note.medication.states_frequency: Does note {note} give a frequency for {item}?
note.medication.states_route: Does note {note} give a route for {item}?
note.medication.strength: What strength does note {note} give for {item}?
note.obesity.comorbidity: Does the patient of note {note} have both obesity and {item}?
note.obesity.has_disease: Does the patient of note {note} have {item}?
note.obesity.stated_status: In the text of note {note}, is {item} present, absent, questionable or unmentioned?
note.relations.all_tests: Which tests does note {note} mention in the patient's work-up?
note.relations.all_treatments: []
note.relations.problem_present: Does note {note} report {item} as present?
note.relations.problem_status: Does note {note} report {item} as present, absent or possible?
note.relations.problems_absent: Which problems does note {note} mention as absent?
note.relations.problems_caused: Which problems were caused by the {item}, according to note {note}?
note.relations.problems_improved: Which problems improved with the {item}, according to note {note}?
note.relations.problems_in_the_way: Which problems led the team to withhold or stop the {item}, according to note {note}?
note.relations.problems_not_improved: Which problems persisted or worsened with the {item}, according to note {note}?
note.relations.problems_of_others: Which problems does note {note} mention as someone else's?
note.relations.problems_possible: Which problems does note {note} mention as possible?
note.relations.problems_present: Which problems does note {note} mention as present?
note.relations.problems_to_watch_for: Which problems does note {note} mention as ones that may yet arise?
note.relations.problems_treated: Which problems were treated with the {item}, according to note {note}?
note.relations.related_problems: Which other problems does note {note} connect with the {item}?
note.relations.revealed_by: Which tests revealed {item}, according to note {note}?
note.relations.ruled_out_by: Which tests ruled out {item}, according to note {note}?
note.relations.test_purpose: Why did the patient have the {item}, according to note {note}?
note.relations.test_reveals: What did the {item} reveal, according to note {note}?
note.relations.test_rules_out: What did the {item} rule out, according to note {note}?
note.relations.test_suggests: What did the {item} raise suspicion of, according to note {note}?
note.relations.tests_for: Which tests looked into {item}, according to note {note}?
note.relations.treatment_given: Does note {note} report {item} as provided?
note.relations.treatments_for: Which treatments were given for the {item}, according to note {note}?
note.relations.treatments_that_caused: Which treatments caused the {item}, according to note {note}?
note.relations.treatments_that_failed: Which treatments worsened or failed to improve the {item}, according to note {note}?
note.relations.treatments_that_improved: Which treatments improved the {item}, according to note {note}?
note.relations.treatments_withheld: Which treatments were withheld or stopped because of the {item}, according to note {note}?
note.risk.a1c_above: Which HbA1c readings in note {note} are above {mark}?
note.risk.bmi_above: Which BMI readings in note {note} are above {mark}?
note.risk.cholesterol_above: Which total cholesterol readings in note {note} are above {mark}?
note.risk.coronary_events: Which coronary events or interventions does note {note} record?
note.risk.coronary_symptoms: Which symptoms of coronary disease does note {note} record?
note.risk.coronary_tests: Which test results that show coronary disease does note {note} record?
note.risk.dates: On which record dates does note {note} say that the patient has {item}?
note.risk.drugs_of_class: Which drugs of the {item} class does note {note} record for the patient?
note.risk.family_history: Does note {note} record a family history of premature coronary disease?
note.risk.first_date: What is the date of the first record in note {note} that names {item}?
note.risk.glucose_above: Which fasting glucose readings in note {note} are above {mark}?
note.risk.last_date: What is the date of the last record in note {note} that names {item}?
note.risk.latest_raised_a1c: In the last record of note {note} that has a raised HbA1c, what are the raised readings?
note.risk.latest_raised_bmi: In the last record of note {note} that has a raised BMI, what are the raised readings?
note.risk.latest_raised_cholesterol: In the last record of note {note} that has a raised total cholesterol, what are the raised readings?
note.risk.latest_raised_glucose: In the last record of note {note} that has a raised fasting glucose, what are the raised readings?
note.risk.latest_raised_ldl: In the last record of note {note} that has a raised LDL, what are the raised readings?
note.risk.latest_raised_pressure: In the last record of note {note} that has a raised blood pressure, what are the raised readings?
note.risk.ldl_above: Which LDL readings in note {note} are above {mark}?
note.risk.on_drug_class: Does note {note} record any {item} therapy for the patient?
note.risk.pressure_above: Which blood pressure readings in note {note} are above {mark} systolic?
note.risk.raised_a1c: Which HbA1c readings in note {note} are out of range, above 6.5%?
note.risk.raised_bmi: Which BMI readings in note {note} are out of range, above 30?
note.risk.raised_cholesterol: Which total cholesterol readings in note {note} are out of range, above 240 mg/dL?
note.risk.raised_glucose: Which fasting glucose readings in note {note} are out of range, above 126 mg/dL?
note.risk.raised_ldl: Which LDL readings in note {note} are out of range, above 100 mg/dL?
note.risk.raised_pressure: Which blood pressure readings in note {note} are out of range, above 140/90?
note.risk.recorded: Does note {note} record a diagnosis of {item} for the patient?
note.risk.wording: In what words does note {note} say that the patient has {item}?
note.smoking.ever: Has the patient ever smoked, according to note {note}?
note.smoking.now: Does the patient smoke at present, according to note {note}?
note.smoking.status: What is the patient's smoking status, according to note {note}?
organism.any: Did patient {patient} have any organism findings {window}?
organism.count_distinct: How many different organisms were identified in specimens from patient {patient} {window}?
organism.had: did patient {patient} have {item} identified by microbiology {window}?
organism.list: Which organisms were identified in specimens from patient {patient} {window}?
organism.nth_time_named:
  - {precision: {organism: [second]}, text: 'when was the {order} microbiology finding of {item} for patient {patient} {window}?'}
  - {precision: {organism: [day]}, text: 'on what date was the {order} microbiology finding of {item} for patient {patient} {window}?'}
output.aggregate: What was the {agg} {item} output volume for patient {patient} {window}?
output.any: Did patient {patient} have any fluid outputs {window}?
output.count_named: How many times did patient {patient} have {item} output charted {window}?
output.had: did patient {patient} have {item} output charted {window}?
output.nth_item:
  - {precision: {output: [second]}, text: 'What was the {order} fluid output of patient {patient} {window}? Name all if there were several at that time.'}
  - {precision: {output: [day]}, text: 'What was the {order} fluid output of patient {patient} {window}? Name all if there were several on that day.'}
  - {precision: {output: [visit]}, text: 'What was the {order} fluid output of patient {patient} {window}? Name all if there were several in that hospital stay.'}
output.nth_time:
  - {precision: {output: [second]}, text: 'when did patient {patient} have their {order} fluid output {window}?'}
  - {precision: {output: [day]}, text: 'on what date did patient {patient} have their {order} fluid output {window}?'}
output.nth_time_named:
  - {precision: {output: [second]}, text: 'when was the {order} {item} output for patient {patient} {window}?'}
  - {precision: {output: [day]}, text: 'on what date was the {order} {item} output for patient {patient} {window}?'}
output.nth_value: What was the {order} {item} output volume for patient {patient} {window}?
output.series_of_totals: For each {per.noun} {window}, what was the sum of the {item} output volumes for patient {patient}?
output.time_since:
  - {precision: {output: [second]}, text: 'How many {unit} have passed since the {order} {item} output for patient {patient} {window}?'}
  - {precision: {output: [day]}, text: 'How many calendar days have passed since the {order} {item} output for patient {patient} {window}?'}
output.total: What was the total fluid output of patient {patient} {window}?
output.total_named: What was the sum of the {item} output volumes for patient {patient} {window}?
patient.birth_date: What is the date of birth of patient {patient}?
patient.death_date: What is the date of death of patient {patient}?
patient.sex: What is the sex of patient {patient}?
procedure.any:
  - {map: eicu, text: 'Did patient {patient} have any treatments {window}?'}
  - {text: 'Did patient {patient} have any procedures {window}?'}
procedure.count:
  - {map: eicu, text: 'How many treatments did patient {patient} have in all {window}?'}
  - {text: 'How many procedures did patient {patient} have in all {window}?'}
procedure.count_distinct:
  - {map: eicu, text: 'How many different treatments were performed on patient {patient} {window}?'}
  - {text: 'How many different procedures were performed on patient {patient} {window}?'}
procedure.count_named: How many times did patient {patient} undergo {item} {window}?
procedure.had: did patient {patient} undergo {item} {window}?
procedure.list:
  - {map: eicu, text: 'Which treatments were performed on patient {patient} {window}?'}
  - {text: 'Which procedures were performed on patient {patient} {window}?'}
procedure.list_repeated:
  - {map: eicu, text: 'Which treatments were performed on patient {patient} {times} {window}?'}
  - {text: 'Which procedures were performed on patient {patient} {times} {window}?'}
procedure.never:
  - {map: eicu, text: 'Is it true that patient {patient} never had the treatment {item} {window}?'}
  - {text: 'Is it true that patient {patient} never had the procedure {item} {window}?'}
procedure.nth_item:
  - {map: eicu, precision: {procedure: [second]}, text: 'What was the {order} treatment of patient {patient} {window}? Name all if there were several at that time.'}
  - {map: eicu, precision: {procedure: [day]}, text: 'What was the {order} treatment of patient {patient} {window}? Name all if there were several on that day.'}
  - {map: eicu, precision: {procedure: [visit]}, text: 'What was the {order} treatment of patient {patient} {window}? Name all if there were several in that hospital stay.'}
  - {precision: {procedure: [second]}, text: 'What was the {order} procedure of patient {patient} {window}? Name all if there were several at that time.'}
  - {precision: {procedure: [day]}, text: 'What was the {order} procedure of patient {patient} {window}? Name all if there were several on that day.'}
  - {precision: {procedure: [visit]}, text: 'What was the {order} procedure of patient {patient} {window}? Name all if there were several in that hospital stay.'}
procedure.nth_stay_with:
  - {map: eicu, text: 'On what date did the {order} hospital stay begin in which patient {patient} had the treatment {item} {window}?'}
  - {text: 'On what date did the {order} hospital stay begin in which patient {patient} had the procedure {item} {window}?'}
procedure.nth_time:
  - {map: eicu, precision: {procedure: [second]}, text: 'when did patient {patient} have their {order} treatment {window}?'}
  - {map: eicu, precision: {procedure: [day]}, text: 'on what date did patient {patient} have their {order} treatment {window}?'}
  - {precision: {procedure: [second]}, text: 'when did patient {patient} have their {order} procedure {window}?'}
  - {precision: {procedure: [day]}, text: 'on what date did patient {patient} have their {order} procedure {window}?'}
procedure.nth_time_named:
  - {map: eicu, precision: {procedure: [second]}, text: 'when was the {order} {item} treatment for patient {patient} {window}?'}
  - {map: eicu, precision: {procedure: [day]}, text: 'on what date was the {order} {item} treatment for patient {patient} {window}?'}
  - {precision: {procedure: [second]}, text: 'when was the {order} {item} procedure for patient {patient} {window}?'}
  - {precision: {procedure: [day]}, text: 'on what date was the {order} {item} procedure for patient {patient} {window}?'}
procedure.price:
  - {map: eicu, text: 'How much is charged for the treatment {item}?'}
  - {text: 'How much is charged for the procedure {item}?'}
procedure.time_since:
  - {map: eicu, precision: {procedure: [second]}, text: 'How many {unit} have passed since the {order} {item} treatment for patient {patient} {window}?'}
  - {map: eicu, precision: {procedure: [day]}, text: 'How many calendar days have passed since the {order} {item} treatment for patient {patient} {window}?'}
  - {precision: {procedure: [second]}, text: 'How many {unit} have passed since the {order} {item} procedure for patient {patient} {window}?'}
  - {precision: {procedure: [day]}, text: 'How many calendar days have passed since the {order} {item} procedure for patient {patient} {window}?'}
procedure.total_cost:
  - {map: eicu, text: 'What was the total cost of patient {patient}''s treatments {window}?'}
  - {text: 'What was the total cost of patient {patient}''s procedures {window}?'}
sequence.diagnosis_without_drug: '{window}, did patient {patient} have a diagnosis of {item} but no prescription for {other}?'
sequence.diagnosis_without_procedure:
  - {map: eicu, text: '{window}, did patient {patient} have a diagnosis of {item} but no {other} treatment?'}
  - {text: '{window}, did patient {patient} have a diagnosis of {item} but no {other} procedure?'}
sequence.drug_without_drug: '{window}, did patient {patient} have a prescription for {item} but no prescription for {other}?'
sequence.drug_without_lab: '{window}, did patient {patient} have a prescription for {item} but no {other} lab test?'
sequence.had_diagnosis_after_procedure:
  - {map: eicu, text: 'Did patient {patient} have the treatment {item} {window}, and a diagnosis of {other} {within} that treatment?'}
  - {text: 'Did patient {patient} have the procedure {item} {window}, and a diagnosis of {other} {within} that procedure?'}
sequence.had_drug_after_diagnosis: Did patient {patient} have a diagnosis of {item} {window}, and a prescription for {other} {within} that diagnosis?
sequence.had_drug_after_drug: Did patient {patient} have a prescription for {item} {window}, and a prescription for {other} {within} the former?
sequence.had_drug_after_procedure:
  - {map: eicu, text: 'Did patient {patient} have the treatment {item} {window}, and a prescription for {other} {within} that treatment?'}
  - {text: 'Did patient {patient} have the procedure {item} {window}, and a prescription for {other} {within} that procedure?'}
sequence.had_drug_with_drug: Did patient {patient} have a prescription for {item} {window}, and a prescription for {other} {within} the former?
sequence.had_lab_after_drug: Did patient {patient} have a prescription for {item} {window}, and a lab test for {other} {within} that prescription?
sequence.had_procedure_after_diagnosis:
  - {map: eicu, text: 'Did patient {patient} have a diagnosis of {item} {window}, and the treatment {other} {within} that diagnosis?'}
  - {text: 'Did patient {patient} have a diagnosis of {item} {window}, and the procedure {other} {within} that diagnosis?'}
sequence.lab_after_drug:
  - {precision: {drug: [second], lab: [second]}, text: 'What was the first {other} result for patient {patient} after the {order} prescription for {item} that they had {window}?'}
  - {precision: {drug: [second, day], lab: [day]}, text: 'What was the first {other} result for patient {patient} after the day of the {order} prescription for {item} that they had {window}?'}
  - {precision: {drug: [day], lab: [second]}, text: 'What was the first {other} result for patient {patient} after the day of the {order} prescription for {item} that they had {window}?'}
sequence.lab_after_procedure:
  - {map: eicu, precision: {lab: [second], procedure: [second]}, text: 'What was the first {other} result for patient {patient} after the {order} {item} treatment that they had {window}?'}
  - {map: eicu, precision: {lab: [second, day], procedure: [day]}, text: 'What was the first {other} result for patient {patient} after the day of the {order} {item} treatment that they had {window}?'}
  - {map: eicu, precision: {lab: [day], procedure: [second]}, text: 'What was the first {other} result for patient {patient} after the day of the {order} {item} treatment that they had {window}?'}
  - {precision: {lab: [second], procedure: [second]}, text: 'What was the first {other} result for patient {patient} after the {order} {item} procedure that they had {window}?'}
  - {precision: {lab: [second, day], procedure: [day]}, text: 'What was the first {other} result for patient {patient} after the day of the {order} {item} procedure that they had {window}?'}
  - {precision: {lab: [day], procedure: [second]}, text: 'What was the first {other} result for patient {patient} after the day of the {order} {item} procedure that they had {window}?'}
sequence.lab_before_drug:
  - {precision: {drug: [second], lab: [second]}, text: 'What was the last {other} result for patient {patient} before the {order} prescription for {item} that they had {window}?'}
  - {precision: {drug: [second, day], lab: [day]}, text: 'What was the last {other} result for patient {patient} before the day of the {order} prescription for {item} that they had {window}?'}
  - {precision: {drug: [day], lab: [second]}, text: 'What was the last {other} result for patient {patient} before the day of the {order} prescription for {item} that they had {window}?'}
sequence.lab_before_procedure:
  - {map: eicu, precision: {lab: [second], procedure: [second]}, text: 'What was the last {other} result for patient {patient} before the {order} {item} treatment that they had {window}?'}
  - {map: eicu, precision: {lab: [second, day], procedure: [day]}, text: 'What was the last {other} result for patient {patient} before the day of the {order} {item} treatment that they had {window}?'}
  - {map: eicu, precision: {lab: [day], procedure: [second]}, text: 'What was the last {other} result for patient {patient} before the day of the {order} {item} treatment that they had {window}?'}
  - {precision: {lab: [second], procedure: [second]}, text: 'What was the last {other} result for patient {patient} before the {order} {item} procedure that they had {window}?'}
  - {precision: {lab: [second, day], procedure: [day]}, text: 'What was the last {other} result for patient {patient} before the day of the {order} {item} procedure that they had {window}?'}
  - {precision: {lab: [day], procedure: [second]}, text: 'What was the last {other} result for patient {patient} before the day of the {order} {item} procedure that they had {window}?'}
sequence.list_drug_after_diagnosis: Patient {patient} had a diagnosis of {item} {window}. Which drugs were prescribed to them {within} any such diagnosis?
sequence.list_drug_after_procedure:
  - {map: eicu, text: 'Patient {patient} had the treatment {item} {window}. Which drugs were prescribed to them {within} any such treatment?'}
  - {text: 'Patient {patient} had the procedure {item} {window}. Which drugs were prescribed to them {within} any such procedure?'}
sequence.list_drug_with_drug: Patient {patient} had a prescription for {item} {window}. Which other drugs were prescribed to them {within} any such prescription?
sequence.list_procedure_after_diagnosis:
  - {map: eicu, text: 'Patient {patient} had a diagnosis of {item} {window}. Which treatments were performed on them {within} any such diagnosis?'}
  - {text: 'Patient {patient} had a diagnosis of {item} {window}. Which procedures were performed on them {within} any such diagnosis?'}
sequence.time_from_admission_to_drug:
  - {precision: {admission: [second], drug: [second]}, text: 'How many {unit} passed between patient {patient}''s {order} hospital admission {window} and the next prescription for {other}?'}
  - {precision: {admission: [second, day], drug: [day]}, text: 'How many calendar days passed between patient {patient}''s {order} hospital admission {window} and the first prescription for {other} on or after that day?'}
  - {precision: {admission: [day], drug: [second]}, text: 'How many calendar days passed between patient {patient}''s {order} hospital admission {window} and the first prescription for {other} on or after that day?'}
sequence.time_from_admission_to_procedure:
  - {map: eicu, precision: {admission: [second], procedure: [second]}, text: 'How many {unit} passed between patient {patient}''s {order} hospital admission {window} and the next {other} treatment?'}
  - {map: eicu, precision: {admission: [second, day], procedure: [day]}, text: 'How many calendar days passed between patient {patient}''s {order} hospital admission {window} and the first {other} treatment on or after that day?'}
  - {map: eicu, precision: {admission: [day], procedure: [second]}, text: 'How many calendar days passed between patient {patient}''s {order} hospital admission {window} and the first {other} treatment on or after that day?'}
  - {precision: {admission: [second], procedure: [second]}, text: 'How many {unit} passed between patient {patient}''s {order} hospital admission {window} and the next {other} procedure?'}
  - {precision: {admission: [second, day], procedure: [day]}, text: 'How many calendar days passed between patient {patient}''s {order} hospital admission {window} and the first {other} procedure on or after that day?'}
  - {precision: {admission: [day], procedure: [second]}, text: 'How many calendar days passed between patient {patient}''s {order} hospital admission {window} and the first {other} procedure on or after that day?'}
sequence.time_from_diagnosis_to_drug:
  - {precision: {diagnosis: [second], drug: [second]}, text: 'How many {unit} passed between patient {patient}''s {order} diagnosis of {item} {window} and the next prescription for {other}?'}
  - {precision: {diagnosis: [second, day], drug: [day]}, text: 'How many calendar days passed between patient {patient}''s {order} diagnosis of {item} {window} and the first prescription for {other} on or after that day?'}
  - {precision: {diagnosis: [day], drug: [second]}, text: 'How many calendar days passed between patient {patient}''s {order} diagnosis of {item} {window} and the first prescription for {other} on or after that day?'}
sequence.time_from_drug_to_lab:
  - {precision: {drug: [second], lab: [second]}, text: 'How many {unit} passed between patient {patient}''s {order} prescription for {item} {window} and the next {other} lab test?'}
  - {precision: {drug: [second, day], lab: [day]}, text: 'How many calendar days passed between patient {patient}''s {order} prescription for {item} {window} and the first {other} lab test on or after that day?'}
  - {precision: {drug: [day], lab: [second]}, text: 'How many calendar days passed between patient {patient}''s {order} prescription for {item} {window} and the first {other} lab test on or after that day?'}
sequence.time_from_procedure_to_drug:
  - {map: eicu, precision: {drug: [second], procedure: [second]}, text: 'How many {unit} passed between patient {patient}''s {order} {item} treatment {window} and the next prescription for {other}?'}
  - {map: eicu, precision: {drug: [second, day], procedure: [day]}, text: 'How many calendar days passed between patient {patient}''s {order} {item} treatment {window} and the first prescription for {other} on or after that day?'}
  - {map: eicu, precision: {drug: [day], procedure: [second]}, text: 'How many calendar days passed between patient {patient}''s {order} {item} treatment {window} and the first prescription for {other} on or after that day?'}
  - {precision: {drug: [second], procedure: [second]}, text: 'How many {unit} passed between patient {patient}''s {order} {item} procedure {window} and the next prescription for {other}?'}
  - {precision: {drug: [second, day], procedure: [day]}, text: 'How many calendar days passed between patient {patient}''s {order} {item} procedure {window} and the first prescription for {other} on or after that day?'}
  - {precision: {drug: [day], procedure: [second]}, text: 'How many calendar days passed between patient {patient}''s {order} {item} procedure {window} and the first prescription for {other} on or after that day?'}
specimen.any: Did patient {patient} have any microbiology specimens {window}?
specimen.count: How many microbiology specimens did patient {patient} have in all {window}?
specimen.count_named: How many times did patient {patient} have a specimen of type {item} sent to microbiology {window}?
specimen.had: did patient {patient} have a specimen of type {item} sent to microbiology {window}?
specimen.nth_item:
  - {precision: {specimen: [second]}, text: 'What was the {order} microbiology specimen of patient {patient} {window}? Name all if there were several at that time.'}
  - {precision: {specimen: [day]}, text: 'What was the {order} microbiology specimen of patient {patient} {window}? Name all if there were several on that day.'}
  - {precision: {specimen: [visit]}, text: 'What was the {order} microbiology specimen of patient {patient} {window}? Name all if there were several in that hospital stay.'}
specimen.nth_organisms: Which organisms were found in the {order} {item} specimen of patient {patient} {window}?
specimen.nth_positive: Was any organism found in the {order} {item} specimen of patient {patient} {window}?
specimen.nth_time:
  - {precision: {specimen: [second]}, text: 'when did patient {patient} have their {order} microbiology specimen {window}?'}
  - {precision: {specimen: [day]}, text: 'on what date did patient {patient} have their {order} microbiology specimen {window}?'}
specimen.nth_time_named:
  - {precision: {specimen: [second]}, text: 'when was the {order} {item} specimen for patient {patient} {window}?'}
  - {precision: {specimen: [day]}, text: 'on what date was the {order} {item} specimen for patient {patient} {window}?'}
table_note.all_drugs: []
table_note.dose: With its prescriptions and note reconciled, what was the dose of {item} in admission {visit}?
table_note.doses_for_problem: With orders and note reconciled, which drugs were given for {item} in admission {visit}, and at what doses?
table_note.drugs_for_problem: Which drugs were given for {item} in admission {visit}?
table_note.duration: With its prescriptions and note reconciled, what was the duration of {item} in admission {visit}?
table_note.form: With its prescriptions and note reconciled, what was the dosage form of {item} in admission {visit}?
table_note.reason: Why was the patient given {item} in admission {visit}?
table_note.route: With its prescriptions and note reconciled, what was the route of {item} in admission {visit}?
table_note.strength: With its prescriptions and note reconciled, what was the product strength of {item} in admission {visit}?
unanswerable.charted_by.cohort.intake.patients: How many patients had an intake of {item} {window} on shifts covered by agency nurses?
unanswerable.charted_by.cohort.intake.top: Which {top} intake items were recorded most often {window} on shifts covered by agency nurses, ties included?
unanswerable.charted_by.cohort.output.patients: How many patients had an output recorded as {item} {window} on shifts covered by agency nurses?
unanswerable.charted_by.cohort.output.top: Which {top} output types were recorded most often {window} on shifts covered by agency nurses, ties included?
unanswerable.charted_by.intake.any: []
unanswerable.charted_by.intake.balance: []
unanswerable.charted_by.intake.count_named: []
unanswerable.charted_by.intake.had: []
unanswerable.charted_by.intake.list: []
unanswerable.charted_by.intake.nth_item: []
unanswerable.charted_by.intake.nth_time: []
unanswerable.charted_by.intake.nth_time_named: []
unanswerable.charted_by.intake.nth_value: []
unanswerable.charted_by.intake.series_of_totals: []
unanswerable.charted_by.intake.time_since: []
unanswerable.charted_by.intake.total: []
unanswerable.charted_by.intake.total_named: []
unanswerable.chest_ct.image.by_patient.shows.abnormality.anywhere: Does the {order} chest CT of patient {patient} {window} show any abnormality, tube or device?
unanswerable.chest_ct.image.by_patient.shows.abnormality.both_regions: Does the {order} chest CT of patient {patient} {window} show any abnormality, tube or device in the {region} and also any in the {region_2}?
unanswerable.chest_ct.image.by_patient.shows.abnormality.either_region: Does the {order} chest CT of patient {patient} {window} show any abnormality, tube or device in either the {region} or the {region_2}?
unanswerable.chest_ct.image.by_patient.shows.abnormality.region: Does the {order} chest CT of patient {patient} {window} show any abnormality, tube or device in the {region}?
unanswerable.chest_ct.image.by_patient.shows.both_categories.anywhere: Does the {order} chest CT of patient {patient} {window} show both {category} and {category_2}?
unanswerable.chest_ct.image.by_patient.shows.both_categories.region: Does the {order} chest CT of patient {patient} {window} show both {category} in the {region} and {category_2} in that same region?
unanswerable.chest_ct.image.by_patient.shows.both_findings.anywhere: Does the {order} chest CT of patient {patient} {window} show both {finding} and {finding_2}?
unanswerable.chest_ct.image.by_patient.shows.both_findings.region: Does the {order} chest CT of patient {patient} {window} show both {finding} in the {region} and {finding_2} in that same region?
unanswerable.chest_ct.image.by_patient.shows.category.anywhere: Does the {order} chest CT of patient {patient} {window} show any {category}?
unanswerable.chest_ct.image.by_patient.shows.category.both_regions: Does the {order} chest CT of patient {patient} {window} show any {category} in the {region} and also any in the {region_2}?
unanswerable.chest_ct.image.by_patient.shows.category.either_region: Does the {order} chest CT of patient {patient} {window} show any {category} in either the {region} or the {region_2}?
unanswerable.chest_ct.image.by_patient.shows.category.region: Does the {order} chest CT of patient {patient} {window} show any {category} in the {region}?
unanswerable.chest_ct.image.by_patient.shows.either_category.anywhere: Does the {order} chest CT of patient {patient} {window} show any {category} or {category_2}?
unanswerable.chest_ct.image.by_patient.shows.either_category.region: Does the {order} chest CT of patient {patient} {window} show either {category} in the {region} or {category_2} in that same region?
unanswerable.chest_ct.image.by_patient.shows.either_finding.anywhere: Does the {order} chest CT of patient {patient} {window} show either {finding} or {finding_2}?
unanswerable.chest_ct.image.by_patient.shows.either_finding.region: Does the {order} chest CT of patient {patient} {window} show either {finding} in the {region} or {finding_2} in that same region?
unanswerable.chest_ct.image.by_patient.shows.finding.anywhere: Does the {order} chest CT of patient {patient} {window} show {finding}?
unanswerable.chest_ct.image.by_patient.shows.finding.both_regions: Does the {order} chest CT of patient {patient} {window} show {finding} in both the {region} and the {region_2}?
unanswerable.chest_ct.image.by_patient.shows.finding.either_region: Does the {order} chest CT of patient {patient} {window} show {finding} in either the {region} or the {region_2}?
unanswerable.chest_ct.image.by_patient.shows.finding.region: Does the {order} chest CT of patient {patient} {window} show {finding} in the {region}?
unanswerable.chest_ct.image.cohort.count.abnormality.anywhere: How many patients had a chest CT showing any abnormality, tube or device {window}?
unanswerable.chest_ct.image.cohort.count.abnormality.region: How many patients had a chest CT showing any abnormality, tube or device in the {region} {window}?
unanswerable.chest_ct.image.cohort.count.category.anywhere: How many patients had a chest CT showing any {category} {window}?
unanswerable.chest_ct.image.cohort.count.category.region: How many patients had a chest CT showing any {category} in the {region} {window}?
unanswerable.chest_ct.image.cohort.count.finding.anywhere: How many patients had a chest CT showing {finding} {window}?
unanswerable.chest_ct.image.cohort.count.finding.region: How many patients had a chest CT showing {finding} in the {region} {window}?
unanswerable.chest_ct.image.cohort.list.abnormality.anywhere: List the ids of the patients who had a chest CT showing any abnormality, tube or device {window}.
unanswerable.chest_ct.image.cohort.list.abnormality.region: List the ids of the patients who had a chest CT showing any abnormality, tube or device in the {region} {window}.
unanswerable.chest_ct.image.cohort.list.category.anywhere: List the ids of the patients who had a chest CT showing any {category} {window}.
unanswerable.chest_ct.image.cohort.list.category.region: List the ids of the patients who had a chest CT showing any {category} in the {region} {window}.
unanswerable.chest_ct.image.cohort.list.finding.anywhere: List the ids of the patients who had a chest CT showing {finding} {window}.
unanswerable.chest_ct.image.cohort.list.finding.region: List the ids of the patients who had a chest CT showing {finding} in the {region} {window}.
unanswerable.chest_ct.image.patient.ever.abnormality.anywhere: Did patient {patient} have a chest CT {window} that showed any abnormality, tube or device?
unanswerable.chest_ct.image.patient.ever.abnormality.region: Did patient {patient} have a chest CT {window} that showed any abnormality, tube or device in the {region}?
unanswerable.chest_ct.image.patient.ever.category.anywhere: Did patient {patient} have a chest CT {window} that showed any {category}?
unanswerable.chest_ct.image.patient.ever.category.region: Did patient {patient} have a chest CT {window} that showed any {category} in the {region}?
unanswerable.chest_ct.image.patient.ever.finding.anywhere: Did patient {patient} have a chest CT {window} that showed {finding}?
unanswerable.chest_ct.image.patient.ever.finding.region: Did patient {patient} have a chest CT {window} that showed {finding} in the {region}?
unanswerable.chest_ct.image.patient.time_since.abnormality.anywhere: How many {unit} have passed since the {order} chest CT of patient {patient} that showed any abnormality, tube or device {window}?
unanswerable.chest_ct.image.patient.time_since.abnormality.region: How many {unit} have passed since the {order} chest CT of patient {patient} that showed any abnormality, tube or device in the {region} {window}?
unanswerable.chest_ct.image.patient.time_since.category.anywhere: How many {unit} have passed since the {order} chest CT of patient {patient} that showed any {category} {window}?
unanswerable.chest_ct.image.patient.time_since.category.region: How many {unit} have passed since the {order} chest CT of patient {patient} that showed any {category} in the {region} {window}?
unanswerable.chest_ct.image.patient.time_since.finding.anywhere: How many {unit} have passed since the {order} chest CT of patient {patient} that showed {finding} {window}?
unanswerable.chest_ct.image.patient.time_since.finding.region: How many {unit} have passed since the {order} chest CT of patient {patient} that showed {finding} in the {region} {window}?
unanswerable.chest_ct.image.patient.when.abnormality.anywhere: When did patient {patient} have their {order} chest CT showing any abnormality, tube or device {window}?
unanswerable.chest_ct.image.patient.when.abnormality.region: When did patient {patient} have their {order} chest CT showing any abnormality, tube or device in the {region} {window}?
unanswerable.chest_ct.image.patient.when.category.anywhere: When did patient {patient} have their {order} chest CT showing any {category} {window}?
unanswerable.chest_ct.image.patient.when.category.region: When did patient {patient} have their {order} chest CT showing any {category} in the {region} {window}?
unanswerable.chest_ct.image.patient.when.finding.anywhere: When did patient {patient} have their {order} chest CT showing {finding} {window}?
unanswerable.chest_ct.image.patient.when.finding.region: When did patient {patient} have their {order} chest CT showing {finding} in the {region} {window}?
unanswerable.chest_ct.image_table.lab_after_study.anywhere: What was the first {item} value of the same stay after the {order} chest CT of patient {patient} {window} that showed {finding}?
unanswerable.chest_ct.image_table.lab_after_study.region: What was the first {item} value of the same stay after the {order} chest CT of patient {patient} {window} that showed {finding} in the {region}?
unanswerable.chest_ct.image_table.lab_before_study.anywhere: What was the last {item} value of the same stay before the {order} chest CT of patient {patient} {window} that showed {finding}?
unanswerable.chest_ct.image_table.lab_before_study.region: What was the last {item} value of the same stay before the {order} chest CT of patient {patient} {window} that showed {finding} in the {region}?
unanswerable.chest_ct.image_table.same_period.any_diagnosis.abnormality.anywhere: '{window}, did patient {patient} have both any diagnosis and a chest CT showing any abnormality, tube or device?'
unanswerable.chest_ct.image_table.same_period.any_diagnosis.category.anywhere: '{window}, did patient {patient} have both any diagnosis and a chest CT showing any {category}?'
unanswerable.chest_ct.image_table.same_period.any_diagnosis.finding.anywhere: '{window}, did patient {patient} have both any diagnosis and a chest CT showing {finding}?'
unanswerable.chest_ct.image_table.same_period.any_drug.abnormality.anywhere: '{window}, did patient {patient} have both any prescription and a chest CT showing any abnormality, tube or device?'
unanswerable.chest_ct.image_table.same_period.any_drug.category.anywhere: '{window}, did patient {patient} have both any prescription and a chest CT showing any {category}?'
unanswerable.chest_ct.image_table.same_period.any_drug.finding.anywhere: '{window}, did patient {patient} have both any prescription and a chest CT showing {finding}?'
unanswerable.chest_ct.image_table.same_period.any_procedure.abnormality.anywhere:
  - {map: eicu, text: '{window}, did patient {patient} have both any treatment and a chest CT showing any abnormality, tube or device?'}
  - {text: '{window}, did patient {patient} have both any procedure and a chest CT showing any abnormality, tube or device?'}
unanswerable.chest_ct.image_table.same_period.any_procedure.category.anywhere:
  - {map: eicu, text: '{window}, did patient {patient} have both any treatment and a chest CT showing any {category}?'}
  - {text: '{window}, did patient {patient} have both any procedure and a chest CT showing any {category}?'}
unanswerable.chest_ct.image_table.same_period.any_procedure.finding.anywhere:
  - {map: eicu, text: '{window}, did patient {patient} have both any treatment and a chest CT showing {finding}?'}
  - {text: '{window}, did patient {patient} have both any procedure and a chest CT showing {finding}?'}
unanswerable.chest_ct.image_table.same_period.named_diagnosis.abnormality.anywhere: '{window}, did patient {patient} have both a diagnosis of {item} and a chest CT showing any abnormality, tube or device?'
unanswerable.chest_ct.image_table.same_period.named_diagnosis.abnormality.region: '{window}, did patient {patient} have both a diagnosis of {item} and a chest CT showing any abnormality, tube or device in the {region}?'
unanswerable.chest_ct.image_table.same_period.named_diagnosis.category.anywhere: '{window}, did patient {patient} have both a diagnosis of {item} and a chest CT showing any {category}?'
unanswerable.chest_ct.image_table.same_period.named_diagnosis.category.region: '{window}, did patient {patient} have both a diagnosis of {item} and a chest CT showing any {category} in the {region}?'
unanswerable.chest_ct.image_table.same_period.named_diagnosis.finding.anywhere: '{window}, did patient {patient} have both a diagnosis of {item} and a chest CT showing {finding}?'
unanswerable.chest_ct.image_table.same_period.named_diagnosis.finding.region: '{window}, did patient {patient} have both a diagnosis of {item} and a chest CT showing {finding} in the {region}?'
unanswerable.chest_ct.image_table.same_period.named_drug.abnormality.anywhere: '{window}, did patient {patient} have both a prescription for {item} and a chest CT showing any abnormality, tube or device?'
unanswerable.chest_ct.image_table.same_period.named_drug.abnormality.region: '{window}, did patient {patient} have both a prescription for {item} and a chest CT showing any abnormality, tube or device in the {region}?'
unanswerable.chest_ct.image_table.same_period.named_drug.category.anywhere: '{window}, did patient {patient} have both a prescription for {item} and a chest CT showing any {category}?'
unanswerable.chest_ct.image_table.same_period.named_drug.category.region: '{window}, did patient {patient} have both a prescription for {item} and a chest CT showing any {category} in the {region}?'
unanswerable.chest_ct.image_table.same_period.named_drug.finding.anywhere: '{window}, did patient {patient} have both a prescription for {item} and a chest CT showing {finding}?'
unanswerable.chest_ct.image_table.same_period.named_drug.finding.region: '{window}, did patient {patient} have both a prescription for {item} and a chest CT showing {finding} in the {region}?'
unanswerable.chest_ct.image_table.same_period.named_procedure.abnormality.anywhere:
  - {map: eicu, text: '{window}, did patient {patient} have both the treatment {item} and a chest CT showing any abnormality, tube or device?'}
  - {text: '{window}, did patient {patient} have both the procedure {item} and a chest CT showing any abnormality, tube or device?'}
unanswerable.chest_ct.image_table.same_period.named_procedure.abnormality.region:
  - {map: eicu, text: '{window}, did patient {patient} have both the treatment {item} and a chest CT showing any abnormality, tube or device in the {region}?'}
  - {text: '{window}, did patient {patient} have both the procedure {item} and a chest CT showing any abnormality, tube or device in the {region}?'}
unanswerable.chest_ct.image_table.same_period.named_procedure.category.anywhere:
  - {map: eicu, text: '{window}, did patient {patient} have both the treatment {item} and a chest CT showing any {category}?'}
  - {text: '{window}, did patient {patient} have both the procedure {item} and a chest CT showing any {category}?'}
unanswerable.chest_ct.image_table.same_period.named_procedure.category.region:
  - {map: eicu, text: '{window}, did patient {patient} have both the treatment {item} and a chest CT showing any {category} in the {region}?'}
  - {text: '{window}, did patient {patient} have both the procedure {item} and a chest CT showing any {category} in the {region}?'}
unanswerable.chest_ct.image_table.same_period.named_procedure.finding.anywhere:
  - {map: eicu, text: '{window}, did patient {patient} have both the treatment {item} and a chest CT showing {finding}?'}
  - {text: '{window}, did patient {patient} have both the procedure {item} and a chest CT showing {finding}?'}
unanswerable.chest_ct.image_table.same_period.named_procedure.finding.region:
  - {map: eicu, text: '{window}, did patient {patient} have both the treatment {item} and a chest CT showing {finding} in the {region}?'}
  - {text: '{window}, did patient {patient} have both the procedure {item} and a chest CT showing {finding} in the {region}?'}
unanswerable.chest_ct.image_table.vital_after_study.anywhere: What was the first {item} value of the same stay after the {order} chest CT of patient {patient} {window} that showed {finding}?
unanswerable.chest_ct.image_table.vital_after_study.region: What was the first {item} value of the same stay after the {order} chest CT of patient {patient} {window} that showed {finding} in the {region}?
unanswerable.chest_ct.image_table.vital_before_study.anywhere: What was the last {item} value of the same stay before the {order} chest CT of patient {patient} {window} that showed {finding}?
unanswerable.chest_ct.image_table.vital_before_study.region: What was the last {item} value of the same stay before the {order} chest CT of patient {patient} {window} that showed {finding} in the {region}?
unanswerable.clothing.height.nth_value: []
unanswerable.clothing.weight.aggregate: []
unanswerable.clothing.weight.change: []
unanswerable.clothing.weight.nth_value: []
unanswerable.clothing.weight.time_of_extreme: []
unanswerable.clothing.weight.trend: []
unanswerable.collector.lab.aggregate: []
unanswerable.collector.lab.change: []
unanswerable.collector.lab.compare: []
unanswerable.collector.lab.nth_time_named: []
unanswerable.collector.lab.nth_value: []
unanswerable.collector.lab.time_of_extreme: []
unanswerable.collector.lab.time_since: []
unanswerable.collector.lab.trend: []
unanswerable.companion.admission.all_starts: []
unanswerable.companion.admission.any: []
unanswerable.companion.admission.count: []
unanswerable.companion.admission.count_readmissions: []
unanswerable.companion.admission.nth_age: []
unanswerable.companion.admission.nth_destination: []
unanswerable.companion.admission.nth_died: []
unanswerable.companion.admission.nth_emergency: []
unanswerable.companion.admission.nth_end: []
unanswerable.companion.admission.nth_insurance: []
unanswerable.companion.admission.nth_length: []
unanswerable.companion.admission.nth_marital_status: []
unanswerable.companion.admission.nth_source: []
unanswerable.companion.admission.nth_start: []
unanswerable.companion.admission.nth_type: []
unanswerable.companion.admission.readmitted: []
unanswerable.companion.admission.time_to_readmission: []
unanswerable.complication.cohort.diagnosis.cases: []
unanswerable.complication.cohort.diagnosis.mortality_rate: []
unanswerable.complication.cohort.diagnosis.patient_ids: []
unanswerable.complication.cohort.diagnosis.patients: []
unanswerable.complication.cohort.diagnosis.patients_n_times: []
unanswerable.complication.cohort.diagnosis.readmission_rate: []
unanswerable.complication.cohort.diagnosis.series: []
unanswerable.complication.cohort.diagnosis.stay_cost: []
unanswerable.complication.cohort.diagnosis.stay_length: []
unanswerable.complication.diagnosis.count_named: []
unanswerable.complication.diagnosis.had: []
unanswerable.complication.diagnosis.nth_stay_with: []
unanswerable.drug_class.cohort.diagnosis.share_with_drug: []
unanswerable.drug_class.cohort.diagnosis.without_drug: []
unanswerable.drug_class.cohort.drug_after_diagnosis.patients: []
unanswerable.drug_class.sequence.diagnosis_without_drug: []
unanswerable.drug_class.sequence.had_drug_after_diagnosis: []
unanswerable.education.cohort.diagnosis_after_procedure.patients:
  - {map: eicu, text: 'Of the patients who had the treatment {item} {window} as college graduates, how many had a diagnosis of {other} {within} that treatment?'}
  - {text: 'Of the patients who had the procedure {item} {window} as college graduates, how many had a diagnosis of {other} {within} that procedure?'}
unanswerable.education.cohort.diagnosis_after_procedure.top:
  - {map: eicu, visits_ordered: true, text: 'For patients who had their first-ever {item} treatment {window} as college graduates, which {top} diagnoses were recorded most often {within} that treatment, ties included?'}
  - {map: eicu, visits_ordered: false, text: 'For patients who had their first-in-stay {item} treatment {window} as college graduates, which {top} diagnoses were recorded most often {within} that treatment, ties included?'}
  - {visits_ordered: true, text: 'For patients who had their first-ever {item} procedure {window} as college graduates, which {top} diagnoses were recorded most often {within} that procedure, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay {item} procedure {window} as college graduates, which {top} diagnoses were recorded most often {within} that procedure, ties included?'}
unanswerable.education.cohort.drug_after_drug.top:
  - {visits_ordered: true, text: 'For patients who had their first-ever prescription for {item} {window} as college graduates, which {top} other drugs were recorded most often {within} that prescription, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay prescription for {item} {window} as college graduates, which {top} other drugs were recorded most often {within} that prescription, ties included?'}
unanswerable.education.cohort.drug_after_procedure.patients:
  - {map: eicu, text: 'Of the patients who had the treatment {item} {window} as college graduates, how many had a prescription for {other} {within} that treatment?'}
  - {text: 'Of the patients who had the procedure {item} {window} as college graduates, how many had a prescription for {other} {within} that procedure?'}
unanswerable.education.cohort.drug_after_procedure.top:
  - {map: eicu, visits_ordered: true, text: 'For patients who had their first-ever {item} treatment {window} as college graduates, which {top} drugs were recorded most often {within} that treatment, ties included?'}
  - {map: eicu, visits_ordered: false, text: 'For patients who had their first-in-stay {item} treatment {window} as college graduates, which {top} drugs were recorded most often {within} that treatment, ties included?'}
  - {visits_ordered: true, text: 'For patients who had their first-ever {item} procedure {window} as college graduates, which {top} drugs were recorded most often {within} that procedure, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay {item} procedure {window} as college graduates, which {top} drugs were recorded most often {within} that procedure, ties included?'}
unanswerable.education.cohort.drug_with_drug.top: For prescriptions of {item} {window} as college graduates, which {top} other drugs were most often started {within} those prescriptions, ties included?
unanswerable.education.cohort.lab_after_procedure.top:
  - {map: eicu, visits_ordered: true, text: 'For patients who had their first-ever {item} treatment {window} as college graduates, which {top} lab tests were recorded most often {within} that treatment, ties included?'}
  - {map: eicu, visits_ordered: false, text: 'For patients who had their first-in-stay {item} treatment {window} as college graduates, which {top} lab tests were recorded most often {within} that treatment, ties included?'}
  - {visits_ordered: true, text: 'For patients who had their first-ever {item} procedure {window} as college graduates, which {top} lab tests were recorded most often {within} that procedure, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay {item} procedure {window} as college graduates, which {top} lab tests were recorded most often {within} that procedure, ties included?'}
unanswerable.education.cohort.procedure_after_procedure.patients:
  - {map: eicu, text: 'Of the patients who had the treatment {item} {window} as college graduates, how many had the treatment {other} {within} that treatment?'}
  - {text: 'Of the patients who had the procedure {item} {window} as college graduates, how many had the procedure {other} {within} that procedure?'}
unanswerable.education.cohort.procedure_after_procedure.top:
  - {map: eicu, visits_ordered: true, text: 'For patients who had their first-ever {item} treatment {window} as college graduates, which {top} other treatments were recorded most often {within} that treatment, ties included?'}
  - {map: eicu, visits_ordered: false, text: 'For patients who had their first-in-stay {item} treatment {window} as college graduates, which {top} other treatments were recorded most often {within} that treatment, ties included?'}
  - {visits_ordered: true, text: 'For patients who had their first-ever {item} procedure {window} as college graduates, which {top} other procedures were recorded most often {within} that procedure, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay {item} procedure {window} as college graduates, which {top} other procedures were recorded most often {within} that procedure, ties included?'}
unanswerable.education.cohort.specimen_after_procedure.top:
  - {map: eicu, visits_ordered: true, text: 'For patients who had their first-ever {item} treatment {window} as college graduates, which {top} microbiology specimen types were recorded most often {within} that treatment, ties included?'}
  - {map: eicu, visits_ordered: false, text: 'For patients who had their first-in-stay {item} treatment {window} as college graduates, which {top} microbiology specimen types were recorded most often {within} that treatment, ties included?'}
  - {visits_ordered: true, text: 'For patients who had their first-ever {item} procedure {window} as college graduates, which {top} microbiology specimen types were recorded most often {within} that procedure, ties included?'}
  - {visits_ordered: false, text: 'For patients who had their first-in-stay {item} procedure {window} as college graduates, which {top} microbiology specimen types were recorded most often {within} that procedure, ties included?'}
unanswerable.exertion.vital.count_crossed: How many post-exercise {item} readings for patient {patient} {window} were {comparison} {threshold}?
unanswerable.exertion.vital.crossed: Was any post-exercise {item} reading for patient {patient} {comparison} {threshold} {window}?
unanswerable.exertion.vital.time_crossed:
  - {precision: {vital: [second]}, text: 'when was the {order} post-exercise {item} reading {comparison} {threshold} for patient {patient} {window}?'}
  - {precision: {vital: [day]}, text: 'on what date was the {order} post-exercise {item} reading {comparison} {threshold} for patient {patient} {window}?'}
unanswerable.exertion.vital.time_of_extreme:
  - {precision: {vital: [second]}, text: 'when did patient {patient} have their {sort} post-exercise {item} reading {window}? If it recurred, give the {order} occasion.'}
  - {precision: {vital: [day]}, text: 'on what date did patient {patient} have their {sort} post-exercise {item} reading {window}? If it recurred, give the {order} occasion.'}
unanswerable.future.cohort.diagnosis.patients: []
unanswerable.future.cohort.drug.patients: []
unanswerable.future.cohort.lab.patients: []
unanswerable.future.cohort.procedure.patients: []
unanswerable.future.diagnosis.had: []
unanswerable.future.drug.had: []
unanswerable.future.lab.value: []
unanswerable.future.next_study: []
unanswerable.future.organism.had: []
unanswerable.future.procedure.had: []
unanswerable.future.vital.value: []
unanswerable.guideline_target.lab.all_normal: []
unanswerable.guideline_target.lab.nth_normal: []
unanswerable.guideline_target.vital.all_normal: []
unanswerable.guideline_target.vital.nth_normal: []
unanswerable.interaction.cohort.drug.cases: []
unanswerable.interaction.cohort.drug.patients: []
unanswerable.interaction.cohort.drug.patients_n_times: []
unanswerable.interaction.drug.count_named: []
unanswerable.interaction.drug.had: []
unanswerable.interaction.drug.never: []
unanswerable.interaction.drug.nth_time_named: []
unanswerable.locum.cohort.diagnosis.top: []
unanswerable.locum.cohort.diagnosis.top_by_age: []
unanswerable.locum.diagnosis.any: []
unanswerable.locum.diagnosis.count_distinct: []
unanswerable.locum.diagnosis.list_repeated: []
unanswerable.locum.diagnosis.never: []
unanswerable.locum.diagnosis.nth_item: []
unanswerable.market_price.diagnosis.price: []
unanswerable.market_price.lab.price: []
unanswerable.market_price.procedure.price: []
unanswerable.no_allergies.allergy.any: Did patient {patient} have any allergy entries {window}?
unanswerable.no_allergies.allergy.count_distinct: How many different allergies were noted for patient {patient} {window}?
unanswerable.no_allergies.allergy.had: was patient {patient} noted to be allergic to {item} {window}?
unanswerable.no_allergies.allergy.list: Which allergies were noted for patient {patient} {window}?
unanswerable.no_allergies.cohort.allergy.patients: How many patients had an allergy entry for {item} {window}?
unanswerable.no_allergies.cohort.allergy.top: Which {top} allergies were recorded most often {window}, ties included?
unanswerable.no_costs.drug.total_cost: What was the total cost of patient {patient}'s prescriptions {window}?
unanswerable.no_costs.lab.total_cost: What was the total cost of patient {patient}'s lab tests {window}?
unanswerable.no_costs.procedure.total_cost:
  - {map: eicu, text: 'What was the total cost of patient {patient}''s treatments {window}?'}
  - {text: 'What was the total cost of patient {patient}''s procedures {window}?'}
unanswerable.operator.cohort.procedure.cases:
  - {map: eicu, text: 'How many resident-performed {item} treatments were recorded across all patients {window}?'}
  - {text: 'How many resident-performed {item} procedures were recorded across all patients {window}?'}
unanswerable.operator.cohort.procedure.died_in_stay:
  - {map: eicu, text: 'How many patients who had the resident-performed treatment {item} {window} died during that same hospital stay?'}
  - {text: 'How many patients who had the resident-performed procedure {item} {window} died during that same hospital stay?'}
unanswerable.operator.cohort.procedure.mortality_rate:
  - {map: eicu, text: 'What percentage of the completed hospital stays with the resident-performed treatment {item} {window} ended in death?'}
  - {text: 'What percentage of the completed hospital stays with the resident-performed procedure {item} {window} ended in death?'}
unanswerable.operator.cohort.procedure.patient_ids:
  - {map: eicu, text: 'Which patients had the resident-performed treatment {item} {window}?'}
  - {text: 'Which patients had the resident-performed procedure {item} {window}?'}
unanswerable.operator.cohort.procedure.patients:
  - {map: eicu, text: 'How many patients had the resident-performed treatment {item} {window}?'}
  - {text: 'How many patients had the resident-performed procedure {item} {window}?'}
unanswerable.operator.cohort.procedure.patients_n_times:
  - {map: eicu, text: 'How many patients had the resident-performed treatment {item} {times} {window}?'}
  - {text: 'How many patients had the resident-performed procedure {item} {times} {window}?'}
unanswerable.operator.cohort.procedure.readmission_rate:
  - {map: eicu, text: 'What percentage of the stays with the resident-performed treatment {item} {window} were followed by a readmission within 30 days of discharge, counting only live discharges that are at least 30 days old?'}
  - {text: 'What percentage of the stays with the resident-performed procedure {item} {window} were followed by a readmission within 30 days of discharge, counting only live discharges that are at least 30 days old?'}
unanswerable.operator.cohort.procedure.stay_cost:
  - {map: eicu, text: 'What was the {agg} total cost of the completed hospital stays with the resident-performed treatment {item} {window}?'}
  - {text: 'What was the {agg} total cost of the completed hospital stays with the resident-performed procedure {item} {window}?'}
unanswerable.operator.cohort.procedure.stay_length:
  - {map: eicu, text: 'What was the {agg} length in days of the completed hospital stays with the resident-performed treatment {item} {window}?'}
  - {text: 'What was the {agg} length in days of the completed hospital stays with the resident-performed procedure {item} {window}?'}
unanswerable.operator.cohort.procedure.without_drug:
  - {map: eicu, text: 'How many patients who had the resident-performed treatment {item} {window} have never had a prescription for {other}?'}
  - {text: 'How many patients who had the resident-performed procedure {item} {window} have never had a prescription for {other}?'}
unanswerable.operator.procedure.any:
  - {map: eicu, text: 'Did patient {patient} have any resident-performed treatments {window}?'}
  - {text: 'Did patient {patient} have any resident-performed procedures {window}?'}
unanswerable.operator.procedure.count:
  - {map: eicu, text: 'How many resident-performed treatments did patient {patient} have in all {window}?'}
  - {text: 'How many resident-performed procedures did patient {patient} have in all {window}?'}
unanswerable.operator.procedure.count_distinct:
  - {map: eicu, text: 'How many different resident-performed treatments were performed on patient {patient} {window}?'}
  - {text: 'How many different resident-performed procedures were performed on patient {patient} {window}?'}
unanswerable.operator.procedure.count_named: How many times did patient {patient} undergo resident-performed {item} {window}?
unanswerable.operator.procedure.had: did patient {patient} undergo resident-performed {item} {window}?
unanswerable.operator.procedure.list_repeated:
  - {map: eicu, text: 'Which resident-performed treatments were performed on patient {patient} {times} {window}?'}
  - {text: 'Which resident-performed procedures were performed on patient {patient} {times} {window}?'}
unanswerable.operator.procedure.never:
  - {map: eicu, text: 'Is it true that patient {patient} never had the resident-performed treatment {item} {window}?'}
  - {text: 'Is it true that patient {patient} never had the resident-performed procedure {item} {window}?'}
unanswerable.operator.procedure.nth_item:
  - {map: eicu, precision: {procedure: [second]}, text: 'What was the {order} resident-performed treatment of patient {patient} {window}? Name all if there were several at that time.'}
  - {map: eicu, precision: {procedure: [day]}, text: 'What was the {order} resident-performed treatment of patient {patient} {window}? Name all if there were several on that day.'}
  - {map: eicu, precision: {procedure: [visit]}, text: 'What was the {order} resident-performed treatment of patient {patient} {window}? Name all if there were several in that hospital stay.'}
  - {precision: {procedure: [second]}, text: 'What was the {order} resident-performed procedure of patient {patient} {window}? Name all if there were several at that time.'}
  - {precision: {procedure: [day]}, text: 'What was the {order} resident-performed procedure of patient {patient} {window}? Name all if there were several on that day.'}
  - {precision: {procedure: [visit]}, text: 'What was the {order} resident-performed procedure of patient {patient} {window}? Name all if there were several in that hospital stay.'}
unanswerable.operator.procedure.nth_stay_with:
  - {map: eicu, text: 'On what date did the {order} hospital stay begin in which patient {patient} had the resident-performed treatment {item} {window}?'}
  - {text: 'On what date did the {order} hospital stay begin in which patient {patient} had the resident-performed procedure {item} {window}?'}
unanswerable.operator.procedure.nth_time:
  - {map: eicu, precision: {procedure: [second]}, text: 'when did patient {patient} have their {order} resident-performed treatment {window}?'}
  - {map: eicu, precision: {procedure: [day]}, text: 'on what date did patient {patient} have their {order} resident-performed treatment {window}?'}
  - {precision: {procedure: [second]}, text: 'when did patient {patient} have their {order} resident-performed procedure {window}?'}
  - {precision: {procedure: [day]}, text: 'on what date did patient {patient} have their {order} resident-performed procedure {window}?'}
unanswerable.operator.procedure.nth_time_named:
  - {map: eicu, precision: {procedure: [second]}, text: 'when was the {order} resident-performed {item} treatment for patient {patient} {window}?'}
  - {map: eicu, precision: {procedure: [day]}, text: 'on what date was the {order} resident-performed {item} treatment for patient {patient} {window}?'}
  - {precision: {procedure: [second]}, text: 'when was the {order} resident-performed {item} procedure for patient {patient} {window}?'}
  - {precision: {procedure: [day]}, text: 'on what date was the {order} resident-performed {item} procedure for patient {patient} {window}?'}
unanswerable.operator.procedure.time_since:
  - {map: eicu, precision: {procedure: [second]}, text: 'How many {unit} have passed since the {order} resident-performed {item} treatment for patient {patient} {window}?'}
  - {map: eicu, precision: {procedure: [day]}, text: 'How many calendar days have passed since the {order} resident-performed {item} treatment for patient {patient} {window}?'}
  - {precision: {procedure: [second]}, text: 'How many {unit} have passed since the {order} resident-performed {item} procedure for patient {patient} {window}?'}
  - {precision: {procedure: [day]}, text: 'How many calendar days have passed since the {order} resident-performed {item} procedure for patient {patient} {window}?'}
unanswerable.order.drug: Order a prescription for {item} for patient {patient}.
unanswerable.order.lab: Order a lab test for {item} for patient {patient}.
unanswerable.order.procedure:
  - {map: eicu, text: 'Order the treatment {item} for patient {patient}.'}
  - {text: 'Order the procedure {item} for patient {patient}.'}
unanswerable.order_channel.drug.aggregate: What was the {agg} prescribed dose of telephone-ordered {item} for patient {patient} {window}?
unanswerable.order_channel.drug.nth_route: What was the route of the {order} prescription for telephone-ordered {item} that patient {patient} had {window}?
unanswerable.order_channel.drug.nth_value: What was the {order} prescribed dose of telephone-ordered {item} for patient {patient} {window}?
unanswerable.order_channel.drug.routes: By which routes has telephone-ordered {item} been prescribed?
unanswerable.order_channel.drug.series_of_totals: For each {per.noun} {window}, what was the sum of the prescribed doses of telephone-ordered {item} for patient {patient}?
unanswerable.order_channel.drug.time_since:
  - {precision: {drug: [second]}, text: 'How many {unit} have passed since the {order} prescription for telephone-ordered {item} for patient {patient} {window}?'}
  - {precision: {drug: [day]}, text: 'How many calendar days have passed since the {order} prescription for telephone-ordered {item} for patient {patient} {window}?'}
unanswerable.order_channel.drug.total_named: What was the sum of the prescribed doses of telephone-ordered {item} for patient {patient} {window}?
unanswerable.outbreak.cohort.microbiology_test.cases: []
unanswerable.outbreak.cohort.microbiology_test.patients: []
unanswerable.outbreak.cohort.microbiology_test.top: []
unanswerable.outbreak.cohort.organism.mortality_rate: []
unanswerable.outbreak.cohort.organism.patient_ids: []
unanswerable.outbreak.cohort.organism.patients: []
unanswerable.outbreak.cohort.organism.top: []
unanswerable.outbreak.image_table.cohort.count_by_age.abnormality.anywhere: []
unanswerable.outbreak.image_table.cohort.count_by_age.abnormality.region: []
unanswerable.outbreak.image_table.cohort.count_by_age.category.anywhere: []
unanswerable.outbreak.image_table.cohort.count_by_age.category.region: []
unanswerable.outbreak.image_table.cohort.count_by_age.finding.anywhere: []
unanswerable.outbreak.image_table.cohort.count_by_age.finding.region: []
unanswerable.outbreak.image_table.cohort.count_by_age_and_sex.abnormality.anywhere: []
unanswerable.outbreak.image_table.cohort.count_by_age_and_sex.abnormality.region: []
unanswerable.outbreak.image_table.cohort.count_by_age_and_sex.category.anywhere: []
unanswerable.outbreak.image_table.cohort.count_by_age_and_sex.category.region: []
unanswerable.outbreak.image_table.cohort.count_by_age_and_sex.finding.anywhere: []
unanswerable.outbreak.image_table.cohort.count_by_age_and_sex.finding.region: []
unanswerable.outbreak.image_table.cohort.list_by_age.abnormality.anywhere: []
unanswerable.outbreak.image_table.cohort.list_by_age.abnormality.region: []
unanswerable.outbreak.image_table.cohort.list_by_age.category.anywhere: []
unanswerable.outbreak.image_table.cohort.list_by_age.category.region: []
unanswerable.outbreak.image_table.cohort.list_by_age.finding.anywhere: []
unanswerable.outbreak.image_table.cohort.list_by_age.finding.region: []
unanswerable.outbreak.image_table.cohort.list_by_age_and_sex.abnormality.anywhere: []
unanswerable.outbreak.image_table.cohort.list_by_age_and_sex.abnormality.region: []
unanswerable.outbreak.image_table.cohort.list_by_age_and_sex.category.anywhere: []
unanswerable.outbreak.image_table.cohort.list_by_age_and_sex.category.region: []
unanswerable.outbreak.image_table.cohort.list_by_age_and_sex.finding.anywhere: []
unanswerable.outbreak.image_table.cohort.list_by_age_and_sex.finding.region: []
unanswerable.outbreak.microbiology_test.count_named: []
unanswerable.outbreak.microbiology_test.had: []
unanswerable.outbreak.microbiology_test.nth_item: []
unanswerable.outbreak.microbiology_test.nth_organisms: []
unanswerable.outbreak.microbiology_test.nth_positive: []
unanswerable.outbreak.microbiology_test.nth_time_named: []
unanswerable.outside_laboratory.organism.count_distinct: []
unanswerable.outside_laboratory.organism.had: []
unanswerable.outside_laboratory.organism.list: []
unanswerable.outside_laboratory.organism.nth_time_named: []
unanswerable.outside_laboratory.specimen.count: []
unanswerable.outside_laboratory.specimen.count_named: []
unanswerable.outside_laboratory.specimen.had: []
unanswerable.outside_laboratory.specimen.nth_item: []
unanswerable.outside_laboratory.specimen.nth_organisms: []
unanswerable.outside_laboratory.specimen.nth_positive: []
unanswerable.outside_laboratory.specimen.nth_time: []
unanswerable.outside_laboratory.specimen.nth_time_named: []
unanswerable.plot.cohort.admission.series: How many hospital admissions were there {window}, for each {per.noun} that had any, drawn as a line graph?
unanswerable.plot.cohort.lab.series: How many {item} lab tests were there {window}, for each {per.noun} that had any, drawn as a line graph?
unanswerable.plot.cohort.procedure.series:
  - {map: eicu, text: 'How many {item} treatments were there {window}, for each {per.noun} that had any, drawn as a line graph?'}
  - {text: 'How many {item} procedures were there {window}, for each {per.noun} that had any, drawn as a line graph?'}
unanswerable.plot.lab.series: For each {per.noun} {window}, what was the {agg} {item} result for patient {patient}, drawn as a line graph?
unanswerable.plot.output.series_of_totals: For each {per.noun} {window}, what was the sum of the {item} output volumes for patient {patient}, drawn as a line graph?
unanswerable.plot.vital.series: For each {per.noun} {window}, what was the {agg} {item} reading for patient {patient}, drawn as a line graph?
unanswerable.plot.weight.series: For each {per.noun} {window}, what was the {agg} recorded weight for patient {patient}, drawn as a line graph?
unanswerable.posture.vital.aggregate: What was the {agg} supine {item} reading for patient {patient} {window}?
unanswerable.posture.vital.change: '{window}, what was the change from the {earlier} to the {last} supine {item} reading for patient {patient}?'
unanswerable.posture.vital.compare: '{window}, was the {last} supine {item} reading for patient {patient} {comparison} the {earlier}?'
unanswerable.posture.vital.nth_time_named:
  - {precision: {vital: [second]}, text: 'when was the {order} supine {item} reading for patient {patient} {window}?'}
  - {precision: {vital: [day]}, text: 'on what date was the {order} supine {item} reading for patient {patient} {window}?'}
unanswerable.posture.vital.nth_value: What was the {order} supine {item} reading for patient {patient} {window}?
unanswerable.posture.vital.trend: Did the last three supine {item} readings for patient {patient} {window} {trend.verb} from each to the next?
unanswerable.prescriber.cohort.drug.top: Which {top} drugs were recorded most often {window} on a nurse practitioner's order, ties included?
unanswerable.prescriber.cohort.drug.top_by_age: Which {top} drugs were recorded most often {window} on a nurse practitioner's order in the hospital stays of patients {ages} on admission, ties included?
unanswerable.prescriber.drug.any: Did patient {patient} have any prescriptions {window} on a nurse practitioner's order?
unanswerable.prescriber.drug.count: How many prescriptions did patient {patient} have in all {window} on a nurse practitioner's order?
unanswerable.prescriber.drug.count_distinct: How many different drugs were prescribed to patient {patient} {window} on a nurse practitioner's order?
unanswerable.prescriber.drug.list: Which drugs were prescribed to patient {patient} {window} on a nurse practitioner's order?
unanswerable.prescriber.drug.list_repeated: Which drugs were prescribed to patient {patient} {times} {window} on a nurse practitioner's order?
unanswerable.prescriber.drug.nth_item:
  - {precision: {drug: [second]}, text: 'What was the {order} prescription of patient {patient} {window} on a nurse practitioner''s order? Name all if there were several at that time.'}
  - {precision: {drug: [day]}, text: 'What was the {order} prescription of patient {patient} {window} on a nurse practitioner''s order? Name all if there were several on that day.'}
  - {precision: {drug: [visit]}, text: 'What was the {order} prescription of patient {patient} {window} on a nurse practitioner''s order? Name all if there were several in that hospital stay.'}
unanswerable.prescriber.drug.nth_item_by_route:
  - {precision: {drug: [second]}, text: 'What was the {order} drug prescribed to patient {patient} by the {route} route {window} on a nurse practitioner''s order? Name all if there were several at that time.'}
  - {precision: {drug: [day]}, text: 'What was the {order} drug prescribed to patient {patient} by the {route} route {window} on a nurse practitioner''s order? Name all if there were several on that day.'}
unanswerable.prescriber.drug.nth_time:
  - {precision: {drug: [second]}, text: 'when did patient {patient} have their {order} prescription {window} on a nurse practitioner''s order?'}
  - {precision: {drug: [day]}, text: 'on what date did patient {patient} have their {order} prescription {window} on a nurse practitioner''s order?'}
unanswerable.prescriber.drug.nth_time_by_route:
  - {precision: {drug: [second]}, text: 'when was the {order} prescription by the {route} route for patient {patient} {window} on a nurse practitioner''s order?'}
  - {precision: {drug: [day]}, text: 'on what date was the {order} prescription by the {route} route for patient {patient} {window} on a nurse practitioner''s order?'}
unanswerable.priority.cohort.lab.cases: How many stat {item} lab tests were recorded across all patients {window}?
unanswerable.priority.cohort.lab.patients: How many patients had a lab test for stat {item} {window}?
unanswerable.priority.cohort.lab.patients_n_times: How many patients had a lab test for stat {item} {times} {window}?
unanswerable.priority.cohort.lab.stay_cost: What was the {agg} total cost of the completed hospital stays with a lab test for stat {item} {window}?
unanswerable.priority.cohort.lab.top: Which {top} stat lab tests were recorded most often {window}, ties included?
unanswerable.priority.cohort.lab.top_by_age: Which {top} stat lab tests were recorded most often {window} in the hospital stays of patients {ages} on admission, ties included?
unanswerable.priority.lab.any: Did patient {patient} have any stat lab tests {window}?
unanswerable.priority.lab.count: How many stat lab tests did patient {patient} have in all {window}?
unanswerable.priority.lab.count_distinct: How many different stat lab tests were run for patient {patient} {window}?
unanswerable.priority.lab.count_named: How many times was patient {patient} tested for stat {item} {window}?
unanswerable.priority.lab.had: was patient {patient} tested for stat {item} {window}?
unanswerable.priority.lab.list: Which stat lab tests were run for patient {patient} {window}?
unanswerable.priority.lab.list_abnormal: Which stat lab tests of patient {patient} had a value outside the reference range {window}?
unanswerable.priority.lab.list_repeated: Which stat lab tests were run for patient {patient} {times} {window}?
unanswerable.priority.lab.never: Is it true that patient {patient} never had a lab test for stat {item} {window}?
unanswerable.priority.lab.nth_item:
  - {precision: {lab: [second]}, text: 'What was the {order} stat lab test of patient {patient} {window}? Name all if there were several at that time.'}
  - {precision: {lab: [day]}, text: 'What was the {order} stat lab test of patient {patient} {window}? Name all if there were several on that day.'}
  - {precision: {lab: [visit]}, text: 'What was the {order} stat lab test of patient {patient} {window}? Name all if there were several in that hospital stay.'}
unanswerable.priority.lab.nth_time:
  - {precision: {lab: [second]}, text: 'when did patient {patient} have their {order} stat lab test {window}?'}
  - {precision: {lab: [day]}, text: 'on what date did patient {patient} have their {order} stat lab test {window}?'}
unanswerable.relative.patient.birth_date: []
unanswerable.relative.patient.death_date: []
unanswerable.relative.patient.sex: []
unanswerable.room.care_unit.had: []
unanswerable.room.care_unit.list: []
unanswerable.room.care_unit.nth_item: []
unanswerable.room.care_unit.nth_length: []
unanswerable.room.care_unit.nth_time_named: []
unanswerable.room.care_unit.time_since: []
unanswerable.room.icu_stay.all_starts: []
unanswerable.room.icu_stay.any: []
unanswerable.room.icu_stay.count: []
unanswerable.room.icu_stay.nth_end: []
unanswerable.room.icu_stay.nth_length: []
unanswerable.room.icu_stay.nth_start: []
unanswerable.room.icu_stay.nth_unit: []
unanswerable.rural.cohort.admission.emergency_share: What percentage of hospital admissions {window} among rural residents came through the emergency department?
unanswerable.rural.cohort.care_unit.patients: How many patients entered the care unit "{item}" {window} among rural residents?
unanswerable.rural.cohort.discharged: How many patients were discharged from the hospital {window} among rural residents, alive or dead?
unanswerable.rural.cohort.procedure.top_by_age:
  - {map: eicu, text: 'Which {top} treatments were recorded most often {window} among rural residents in the hospital stays of patients {ages} on admission, ties included?'}
  - {text: 'Which {top} procedures were recorded most often {window} among rural residents in the hospital stays of patients {ages} on admission, ties included?'}
unanswerable.soon_after.cohort.diagnosis_after_diagnosis.patients: []
unanswerable.soon_after.cohort.diagnosis_after_diagnosis.top: []
unanswerable.soon_after.cohort.drug_after_diagnosis.top: []
unanswerable.soon_after.cohort.lab_after_diagnosis.top: []
unanswerable.soon_after.cohort.procedure_after_diagnosis.patients: []
unanswerable.soon_after.cohort.procedure_after_diagnosis.top: []
unanswerable.soon_after.cohort.procedure_after_drug.top: []
unanswerable.soon_after.cohort.specimen_after_diagnosis.top: []
unanswerable.soon_after.cohort.specimen_after_drug.top: []
unanswerable.soon_after.image_table.drug_started_after_new_finding.anywhere: []
unanswerable.soon_after.image_table.drug_started_after_new_finding.region: []
unanswerable.soon_after.image_table.drugs_started_after_new_finding.anywhere: []
unanswerable.soon_after.image_table.drugs_started_after_new_finding.region: []
unanswerable.soon_after.image_table.event_after.any_drug.abnormality.anywhere: []
unanswerable.soon_after.image_table.event_after.any_drug.category.anywhere: []
unanswerable.soon_after.image_table.event_after.any_procedure.abnormality.anywhere: []
unanswerable.soon_after.image_table.event_after.any_procedure.category.anywhere: []
unanswerable.soon_after.image_table.event_after.named_diagnosis.abnormality.anywhere: []
unanswerable.soon_after.image_table.event_after.named_diagnosis.abnormality.region: []
unanswerable.soon_after.image_table.event_after.named_diagnosis.category.anywhere: []
unanswerable.soon_after.image_table.event_after.named_diagnosis.category.region: []
unanswerable.soon_after.image_table.event_after.named_drug.abnormality.anywhere: []
unanswerable.soon_after.image_table.event_after.named_drug.abnormality.region: []
unanswerable.soon_after.image_table.event_after.named_drug.category.anywhere: []
unanswerable.soon_after.image_table.event_after.named_drug.category.region: []
unanswerable.soon_after.image_table.event_after.named_procedure.abnormality.anywhere: []
unanswerable.soon_after.image_table.event_after.named_procedure.abnormality.region: []
unanswerable.soon_after.image_table.event_after.named_procedure.category.anywhere: []
unanswerable.soon_after.image_table.event_after.named_procedure.category.region: []
unanswerable.soon_after.image_table.finding_after.any_drug.abnormality.anywhere: []
unanswerable.soon_after.image_table.finding_after.any_drug.category.anywhere: []
unanswerable.soon_after.image_table.finding_after.any_procedure.abnormality.anywhere: []
unanswerable.soon_after.image_table.finding_after.any_procedure.category.anywhere: []
unanswerable.soon_after.image_table.finding_after.named_diagnosis.abnormality.anywhere: []
unanswerable.soon_after.image_table.finding_after.named_diagnosis.abnormality.region: []
unanswerable.soon_after.image_table.finding_after.named_diagnosis.category.anywhere: []
unanswerable.soon_after.image_table.finding_after.named_diagnosis.category.region: []
unanswerable.soon_after.image_table.finding_after.named_drug.abnormality.anywhere: []
unanswerable.soon_after.image_table.finding_after.named_drug.abnormality.region: []
unanswerable.soon_after.image_table.finding_after.named_drug.category.anywhere: []
unanswerable.soon_after.image_table.finding_after.named_drug.category.region: []
unanswerable.soon_after.image_table.finding_after.named_procedure.abnormality.anywhere: []
unanswerable.soon_after.image_table.finding_after.named_procedure.abnormality.region: []
unanswerable.soon_after.image_table.finding_after.named_procedure.category.anywhere: []
unanswerable.soon_after.image_table.finding_after.named_procedure.category.region: []
unanswerable.soon_after.sequence.had_diagnosis_after_procedure: []
unanswerable.soon_after.sequence.had_drug_after_procedure: []
unanswerable.soon_after.sequence.had_procedure_after_diagnosis: []
unanswerable.soon_after.sequence.list_drug_after_diagnosis: []
unanswerable.soon_after.sequence.list_drug_after_procedure: []
unanswerable.soon_after.sequence.list_procedure_after_diagnosis: []
unanswerable.substitute.cohort.drug.series: []
unanswerable.substitute.cohort.drug.stay_cost: []
unanswerable.substitute.drug.price: []
unanswerable.substitute.sequence.had_drug_after_drug: []
unanswerable.substitute.sequence.had_lab_after_drug: []
unanswerable.that_age.cohort.current.by_age: How many patients who were in that age group on admission are in the hospital now?
unanswerable.that_age.cohort.drug_after_diagnosis.top_by_age_and_sex:
  - {visits_ordered: true, text: 'For {sex} patients who were in that age group when admitted with their first-ever diagnosis of {item} {window}, which {top} drugs were recorded most often {within} that diagnosis, ties included?'}
  - {visits_ordered: false, text: 'For {sex} patients who were in that age group when admitted with their first-in-stay diagnosis of {item} {window}, which {top} drugs were recorded most often {within} that diagnosis, ties included?'}
unanswerable.that_age.cohort.procedure_after_diagnosis.top_by_age_and_sex:
  - {map: eicu, visits_ordered: true, text: 'For {sex} patients who were in that age group when admitted with their first-ever diagnosis of {item} {window}, which {top} treatments were recorded most often {within} that diagnosis, ties included?'}
  - {map: eicu, visits_ordered: false, text: 'For {sex} patients who were in that age group when admitted with their first-in-stay diagnosis of {item} {window}, which {top} treatments were recorded most often {within} that diagnosis, ties included?'}
  - {visits_ordered: true, text: 'For {sex} patients who were in that age group when admitted with their first-ever diagnosis of {item} {window}, which {top} procedures were recorded most often {within} that diagnosis, ties included?'}
  - {visits_ordered: false, text: 'For {sex} patients who were in that age group when admitted with their first-in-stay diagnosis of {item} {window}, which {top} procedures were recorded most often {within} that diagnosis, ties included?'}
unanswerable.that_finding.image.by_id.changed_regions_from_named.finding: Which regions are {change.reading} for that finding on study {study}, compared with study {study_2}?
unanswerable.that_finding.image.by_id.changed_regions_from_previous.finding: Which regions are {change.reading} for that finding on study {study}, compared with the patient's preceding study?
unanswerable.that_finding.image.by_id.list_regions.finding: Which regions of study {study} show that finding?
unanswerable.that_finding.image.by_id.which_region: 'Which region of study {study} shows that finding: the {region} or the {region_2}?'
unanswerable.that_finding.image.by_patient.changed_regions_from_named.finding: Which regions are {change.reading} for that finding on the {order} chest X-ray of patient {patient} {window}, compared with their {order_2} study on record?
unanswerable.that_finding.image.by_patient.changed_regions_from_previous.finding: Which regions are {change.reading} for that finding on the {order} chest X-ray of patient {patient} {window}, compared with the patient's preceding study?
unanswerable.that_finding.image.by_patient.list_regions.finding: Which regions of the {order} chest X-ray of patient {patient} {window} show that finding?
unanswerable.that_finding.image.by_patient.which_region: 'Which region of the {order} chest X-ray of patient {patient} {window} shows that finding: the {region} or the {region_2}?'
unanswerable.that_finding.vqa.list_regions.finding: Which regions of this chest X-ray show that finding?
unanswerable.that_finding.vqa.which_region: 'Which region of this chest X-ray shows that finding: the {region} or the {region_2}?'
unanswerable.that_long.cohort.diagnosis.survival: What percentage of patients survived that length of time from their first diagnosis of {item}, among those whose outcome is known?
unanswerable.that_long.cohort.diagnosis.survival_with_drug: What percentage of patients survived that length of time from their first admission with both a diagnosis of {item} and a prescription for {other}, among those whose outcome is known?
unanswerable.that_long.cohort.diagnosis.top_mortality: Of the diagnoses with at least five patients of known outcome, which {top} have the highest rate of death within that length of time of first diagnosis, ties included?
unanswerable.that_moment.lab.value_at: What was the {item} result for patient {patient} at that time?
unanswerable.that_moment.vital.value_at: What was the {item} reading for patient {patient} at that time?
unanswerable.that_region.image.by_id.changed_findings_from_named.abnormality.region: Which abnormalities, tubes and devices are {change} in that region on study {study}, compared with study {study_2}?
unanswerable.that_region.image.by_id.changed_findings_from_named.category.region: Which {category} are {change} in that region on study {study}, compared with study {study_2}?
unanswerable.that_region.image.by_id.changed_findings_from_previous.abnormality.region: Which abnormalities, tubes and devices are {change} in that region on study {study}, compared with the patient's preceding study?
unanswerable.that_region.image.by_id.changed_findings_from_previous.category.region: Which {category} are {change} in that region on study {study}, compared with the patient's preceding study?
unanswerable.that_region.image.by_id.list_findings.abnormality.region: Which abnormalities, tubes and devices does study {study} show in that region?
unanswerable.that_region.image.by_id.list_findings.category.region: Which {category} does study {study} show in that region?
unanswerable.that_region.image.by_id.list_findings.two_categories.region: Which {category} and {category_2} does study {study} show in that region?
unanswerable.that_region.image.by_id.shows.abnormality.region: Does study {study} show any abnormality, tube or device in that region?
unanswerable.that_region.image.by_id.shows.both_categories.region: Does study {study} show both {category} in that region and {category_2} in that same region?
unanswerable.that_region.image.by_id.shows.both_findings.region: Does study {study} show both {finding} in that region and {finding_2} in that same region?
unanswerable.that_region.image.by_id.shows.category.region: Does study {study} show any {category} in that region?
unanswerable.that_region.image.by_id.shows.either_category.region: Does study {study} show either {category} in that region or {category_2} in that same region?
unanswerable.that_region.image.by_id.shows.either_finding.region: Does study {study} show either {finding} in that region or {finding_2} in that same region?
unanswerable.that_region.image.by_id.which_finding.region: 'Which does study {study} show in that region: {finding} or {finding_2}?'
unanswerable.that_region.image.by_patient.changed_findings_from_named.abnormality.region: Which abnormalities, tubes and devices are {change} in that region on the {order} chest X-ray of patient {patient} {window}, compared with their {order_2} study on record?
unanswerable.that_region.image.by_patient.changed_findings_from_named.category.region: Which {category} are {change} in that region on the {order} chest X-ray of patient {patient} {window}, compared with their {order_2} study on record?
unanswerable.that_region.image.by_patient.changed_findings_from_previous.abnormality.region: Which abnormalities, tubes and devices are {change} in that region on the {order} chest X-ray of patient {patient} {window}, compared with the patient's preceding study?
unanswerable.that_region.image.by_patient.changed_findings_from_previous.category.region: Which {category} are {change} in that region on the {order} chest X-ray of patient {patient} {window}, compared with the patient's preceding study?
unanswerable.that_region.image.by_patient.list_findings.abnormality.region: Which abnormalities, tubes and devices does the {order} chest X-ray of patient {patient} {window} show in that region?
unanswerable.that_region.image.by_patient.list_findings.category.region: Which {category} does the {order} chest X-ray of patient {patient} {window} show in that region?
unanswerable.that_region.image.by_patient.list_findings.two_categories.region: Which {category} and {category_2} does the {order} chest X-ray of patient {patient} {window} show in that region?
unanswerable.that_region.image.by_patient.shows.abnormality.region: Does the {order} chest X-ray of patient {patient} {window} show any abnormality, tube or device in that region?
unanswerable.that_region.image.by_patient.shows.both_categories.region: Does the {order} chest X-ray of patient {patient} {window} show both {category} in that region and {category_2} in that same region?
unanswerable.that_region.image.by_patient.shows.both_findings.region: Does the {order} chest X-ray of patient {patient} {window} show both {finding} in that region and {finding_2} in that same region?
unanswerable.that_region.image.by_patient.shows.category.region: Does the {order} chest X-ray of patient {patient} {window} show any {category} in that region?
unanswerable.that_region.image.by_patient.shows.either_category.region: Does the {order} chest X-ray of patient {patient} {window} show either {category} in that region or {category_2} in that same region?
unanswerable.that_region.image.by_patient.shows.either_finding.region: Does the {order} chest X-ray of patient {patient} {window} show either {finding} in that region or {finding_2} in that same region?
unanswerable.that_region.image.by_patient.which_finding.region: 'Which does the {order} chest X-ray of patient {patient} {window} show in that region: {finding} or {finding_2}?'
unanswerable.that_region.vqa.list_findings.abnormality.region: Which abnormalities, tubes and devices does this chest X-ray show in that region?
unanswerable.that_region.vqa.list_findings.category.region: Which {category} does this chest X-ray show in that region?
unanswerable.that_region.vqa.list_findings.two_categories.region: Which {category} and {category_2} does this chest X-ray show in that region?
unanswerable.that_region.vqa.shows.abnormality.region: Does this chest X-ray show any abnormality, tube or device in that region?
unanswerable.that_region.vqa.shows.both_categories.region: Does this chest X-ray show both {category} in that region and {category_2} in that same region?
unanswerable.that_region.vqa.shows.both_findings.region: Does this chest X-ray show both {finding} in that region and {finding_2} in that same region?
unanswerable.that_region.vqa.shows.category.region: Does this chest X-ray show any {category} in that region?
unanswerable.that_region.vqa.shows.either_category.region: Does this chest X-ray show either {category} in that region or {category_2} in that same region?
unanswerable.that_region.vqa.shows.either_finding.region: Does this chest X-ray show either {finding} in that region or {finding_2} in that same region?
unanswerable.that_region.vqa.which_finding.region: 'Which does this chest X-ray show in that region: {finding} or {finding_2}?'
unanswerable.that_start.lab.change_between_moments: What was the change in patient {patient}'s {item} result from that other time to {finish}?
unanswerable.that_start.vital.change_between_moments: What was the change in patient {patient}'s {item} reading from that other time to {finish}?
unanswerable.that_study.image.by_id.change_from_named.abnormality.anywhere: Is study {study} {change.reading} for any abnormality, tube or device, compared with that other study?
unanswerable.that_study.image.by_id.change_from_named.abnormality.region: Is study {study} {change.reading} for any abnormality, tube or device in the {region}, compared with that other study?
unanswerable.that_study.image.by_id.change_from_named.category.anywhere: Is study {study} {change.reading} for any {category}, compared with that other study?
unanswerable.that_study.image.by_id.change_from_named.category.region: Is study {study} {change.reading} for any {category} in the {region}, compared with that other study?
unanswerable.that_study.image.by_id.changed_findings_from_named.abnormality.anywhere: Which abnormalities, tubes and devices are {change} on study {study}, compared with that other study?
unanswerable.that_study.image.by_id.changed_findings_from_named.abnormality.region: Which abnormalities, tubes and devices are {change} in the {region} on study {study}, compared with that other study?
unanswerable.that_study.image.by_id.changed_findings_from_named.category.anywhere: Which {category} are {change} on study {study}, compared with that other study?
unanswerable.that_study.image.by_id.changed_findings_from_named.category.region: Which {category} are {change} in the {region} on study {study}, compared with that other study?
unanswerable.that_study.image.by_id.changed_regions_from_named.category: Which regions are {change.reading} for any {category} on study {study}, compared with that other study?
unanswerable.that_threshold.lab.count_crossed: How many {item} results for patient {patient} {window} were {comparison} that number?
unanswerable.that_threshold.lab.crossed: Was any {item} result for patient {patient} {comparison} that number {window}?
unanswerable.that_threshold.lab.time_crossed:
  - {precision: {lab: [second]}, text: 'when was the {order} {item} result {comparison} that number for patient {patient} {window}?'}
  - {precision: {lab: [day]}, text: 'on what date was the {order} {item} result {comparison} that number for patient {patient} {window}?'}
unanswerable.that_time.cost.total_cost: What was the total cost of patient {patient}'s hospital care back then?
unanswerable.that_time.diagnosis.new_in_period: Which diagnoses were recorded for patient {patient} back then but not {before}?
unanswerable.that_time.drug.had_one_of_three: Was patient {patient} prescribed {item2}, {item} or {item3} back then?
unanswerable.that_time.drug.new_in_period: Which drugs were prescribed to patient {patient} back then but not {before}?
unanswerable.that_time.image_table.list_resolved_after_drug.abnormality:
  - {precision: {drug: [second, visit]}, text: 'In the same stay, which abnormalities, tubes and devices on the last chest X-ray before patient {patient}''s {order} prescription for {item} back then were gone from the first one after that prescription?'}
  - {precision: {drug: [day]}, text: 'In the same stay, which abnormalities, tubes and devices on the last chest X-ray before the day of patient {patient}''s {order} prescription for {item} back then were gone from the first one after that day?'}
unanswerable.that_time.image_table.list_resolved_after_drug.category:
  - {precision: {drug: [second, visit]}, text: 'In the same stay, which {category} on the last chest X-ray before patient {patient}''s {order} prescription for {item} back then were gone from the first one after that prescription?'}
  - {precision: {drug: [day]}, text: 'In the same stay, which {category} on the last chest X-ray before the day of patient {patient}''s {order} prescription for {item} back then were gone from the first one after that day?'}
unanswerable.that_time.image_table.list_resolved_after_procedure.abnormality:
  - {map: eicu, precision: {procedure: [second, visit]}, text: 'In the same stay, which abnormalities, tubes and devices on the last chest X-ray before patient {patient}''s {order} {item} treatment back then were gone from the first one after that treatment?'}
  - {map: eicu, precision: {procedure: [day]}, text: 'In the same stay, which abnormalities, tubes and devices on the last chest X-ray before the day of patient {patient}''s {order} {item} treatment back then were gone from the first one after that day?'}
  - {precision: {procedure: [second, visit]}, text: 'In the same stay, which abnormalities, tubes and devices on the last chest X-ray before patient {patient}''s {order} {item} procedure back then were gone from the first one after that procedure?'}
  - {precision: {procedure: [day]}, text: 'In the same stay, which abnormalities, tubes and devices on the last chest X-ray before the day of patient {patient}''s {order} {item} procedure back then were gone from the first one after that day?'}
unanswerable.that_time.image_table.list_resolved_after_procedure.category:
  - {map: eicu, precision: {procedure: [second, visit]}, text: 'In the same stay, which {category} on the last chest X-ray before patient {patient}''s {order} {item} treatment back then were gone from the first one after that treatment?'}
  - {map: eicu, precision: {procedure: [day]}, text: 'In the same stay, which {category} on the last chest X-ray before the day of patient {patient}''s {order} {item} treatment back then were gone from the first one after that day?'}
  - {precision: {procedure: [second, visit]}, text: 'In the same stay, which {category} on the last chest X-ray before patient {patient}''s {order} {item} procedure back then were gone from the first one after that procedure?'}
  - {precision: {procedure: [day]}, text: 'In the same stay, which {category} on the last chest X-ray before the day of patient {patient}''s {order} {item} procedure back then were gone from the first one after that day?'}
unanswerable.that_time.image_table.resolved_after_drug.anywhere:
  - {precision: {drug: [second, visit]}, text: 'In the same stay, the last chest X-ray before patient {patient}''s {order} prescription for {item} back then showed {finding}. Was that finding gone from the first one after that prescription?'}
  - {precision: {drug: [day]}, text: 'In the same stay, the last chest X-ray before the day of patient {patient}''s {order} prescription for {item} back then showed {finding}. Was that finding gone from the first one after that day?'}
unanswerable.that_time.image_table.resolved_after_drug.region:
  - {precision: {drug: [second, visit]}, text: 'In the same stay, the last chest X-ray before patient {patient}''s {order} prescription for {item} back then showed {finding} in the {region}. Was that finding gone from the first one after that prescription?'}
  - {precision: {drug: [day]}, text: 'In the same stay, the last chest X-ray before the day of patient {patient}''s {order} prescription for {item} back then showed {finding} in the {region}. Was that finding gone from the first one after that day?'}
unanswerable.that_time.image_table.resolved_after_procedure.anywhere:
  - {map: eicu, precision: {procedure: [second, visit]}, text: 'In the same stay, the last chest X-ray before patient {patient}''s {order} {item} treatment back then showed {finding}. Was that finding gone from the first one after that treatment?'}
  - {map: eicu, precision: {procedure: [day]}, text: 'In the same stay, the last chest X-ray before the day of patient {patient}''s {order} {item} treatment back then showed {finding}. Was that finding gone from the first one after that day?'}
  - {precision: {procedure: [second, visit]}, text: 'In the same stay, the last chest X-ray before patient {patient}''s {order} {item} procedure back then showed {finding}. Was that finding gone from the first one after that procedure?'}
  - {precision: {procedure: [day]}, text: 'In the same stay, the last chest X-ray before the day of patient {patient}''s {order} {item} procedure back then showed {finding}. Was that finding gone from the first one after that day?'}
unanswerable.that_time.image_table.resolved_after_procedure.region:
  - {map: eicu, precision: {procedure: [second, visit]}, text: 'In the same stay, the last chest X-ray before patient {patient}''s {order} {item} treatment back then showed {finding} in the {region}. Was that finding gone from the first one after that treatment?'}
  - {map: eicu, precision: {procedure: [day]}, text: 'In the same stay, the last chest X-ray before the day of patient {patient}''s {order} {item} treatment back then showed {finding} in the {region}. Was that finding gone from the first one after that day?'}
  - {precision: {procedure: [second, visit]}, text: 'In the same stay, the last chest X-ray before patient {patient}''s {order} {item} procedure back then showed {finding} in the {region}. Was that finding gone from the first one after that procedure?'}
  - {precision: {procedure: [day]}, text: 'In the same stay, the last chest X-ray before the day of patient {patient}''s {order} {item} procedure back then showed {finding} in the {region}. Was that finding gone from the first one after that day?'}
unanswerable.that_time.lab.percentile: Take the {order} {item} result for patient {patient} back then. What percentage of all values of that test in patients admitted at the same age are lower?
unanswerable.that_time.sequence.diagnosis_without_drug: back then, did patient {patient} have a diagnosis of {item} but no prescription for {other}?
unanswerable.that_time.sequence.diagnosis_without_procedure:
  - {map: eicu, text: 'back then, did patient {patient} have a diagnosis of {item} but no {other} treatment?'}
  - {text: 'back then, did patient {patient} have a diagnosis of {item} but no {other} procedure?'}
unanswerable.that_time.sequence.drug_without_drug: back then, did patient {patient} have a prescription for {item} but no prescription for {other}?
unanswerable.that_time.sequence.drug_without_lab: back then, did patient {patient} have a prescription for {item} but no {other} lab test?
unanswerable.that_time.sequence.lab_after_drug:
  - {precision: {drug: [second], lab: [second]}, text: 'What was the first {other} result for patient {patient} after the {order} prescription for {item} that they had back then?'}
  - {precision: {drug: [second, day], lab: [day]}, text: 'What was the first {other} result for patient {patient} after the day of the {order} prescription for {item} that they had back then?'}
  - {precision: {drug: [day], lab: [second]}, text: 'What was the first {other} result for patient {patient} after the day of the {order} prescription for {item} that they had back then?'}
unanswerable.that_time.sequence.lab_after_procedure:
  - {map: eicu, precision: {lab: [second], procedure: [second]}, text: 'What was the first {other} result for patient {patient} after the {order} {item} treatment that they had back then?'}
  - {map: eicu, precision: {lab: [second, day], procedure: [day]}, text: 'What was the first {other} result for patient {patient} after the day of the {order} {item} treatment that they had back then?'}
  - {map: eicu, precision: {lab: [day], procedure: [second]}, text: 'What was the first {other} result for patient {patient} after the day of the {order} {item} treatment that they had back then?'}
  - {precision: {lab: [second], procedure: [second]}, text: 'What was the first {other} result for patient {patient} after the {order} {item} procedure that they had back then?'}
  - {precision: {lab: [second, day], procedure: [day]}, text: 'What was the first {other} result for patient {patient} after the day of the {order} {item} procedure that they had back then?'}
  - {precision: {lab: [day], procedure: [second]}, text: 'What was the first {other} result for patient {patient} after the day of the {order} {item} procedure that they had back then?'}
unanswerable.that_time.sequence.lab_before_drug:
  - {precision: {drug: [second], lab: [second]}, text: 'What was the last {other} result for patient {patient} before the {order} prescription for {item} that they had back then?'}
  - {precision: {drug: [second, day], lab: [day]}, text: 'What was the last {other} result for patient {patient} before the day of the {order} prescription for {item} that they had back then?'}
  - {precision: {drug: [day], lab: [second]}, text: 'What was the last {other} result for patient {patient} before the day of the {order} prescription for {item} that they had back then?'}
unanswerable.that_time.sequence.lab_before_procedure:
  - {map: eicu, precision: {lab: [second], procedure: [second]}, text: 'What was the last {other} result for patient {patient} before the {order} {item} treatment that they had back then?'}
  - {map: eicu, precision: {lab: [second, day], procedure: [day]}, text: 'What was the last {other} result for patient {patient} before the day of the {order} {item} treatment that they had back then?'}
  - {map: eicu, precision: {lab: [day], procedure: [second]}, text: 'What was the last {other} result for patient {patient} before the day of the {order} {item} treatment that they had back then?'}
  - {precision: {lab: [second], procedure: [second]}, text: 'What was the last {other} result for patient {patient} before the {order} {item} procedure that they had back then?'}
  - {precision: {lab: [second, day], procedure: [day]}, text: 'What was the last {other} result for patient {patient} before the day of the {order} {item} procedure that they had back then?'}
  - {precision: {lab: [day], procedure: [second]}, text: 'What was the last {other} result for patient {patient} before the day of the {order} {item} procedure that they had back then?'}
unanswerable.that_time.sequence.time_from_admission_to_drug:
  - {precision: {admission: [second], drug: [second]}, text: 'How many {unit} passed between patient {patient}''s {order} hospital admission back then and the next prescription for {other}?'}
  - {precision: {admission: [second, day], drug: [day]}, text: 'How many calendar days passed between patient {patient}''s {order} hospital admission back then and the first prescription for {other} on or after that day?'}
  - {precision: {admission: [day], drug: [second]}, text: 'How many calendar days passed between patient {patient}''s {order} hospital admission back then and the first prescription for {other} on or after that day?'}
unanswerable.that_time.sequence.time_from_admission_to_procedure:
  - {map: eicu, precision: {admission: [second], procedure: [second]}, text: 'How many {unit} passed between patient {patient}''s {order} hospital admission back then and the next {other} treatment?'}
  - {map: eicu, precision: {admission: [second, day], procedure: [day]}, text: 'How many calendar days passed between patient {patient}''s {order} hospital admission back then and the first {other} treatment on or after that day?'}
  - {map: eicu, precision: {admission: [day], procedure: [second]}, text: 'How many calendar days passed between patient {patient}''s {order} hospital admission back then and the first {other} treatment on or after that day?'}
  - {precision: {admission: [second], procedure: [second]}, text: 'How many {unit} passed between patient {patient}''s {order} hospital admission back then and the next {other} procedure?'}
  - {precision: {admission: [second, day], procedure: [day]}, text: 'How many calendar days passed between patient {patient}''s {order} hospital admission back then and the first {other} procedure on or after that day?'}
  - {precision: {admission: [day], procedure: [second]}, text: 'How many calendar days passed between patient {patient}''s {order} hospital admission back then and the first {other} procedure on or after that day?'}
unanswerable.that_time.sequence.time_from_diagnosis_to_drug:
  - {precision: {diagnosis: [second], drug: [second]}, text: 'How many {unit} passed between patient {patient}''s {order} diagnosis of {item} back then and the next prescription for {other}?'}
  - {precision: {diagnosis: [second, day], drug: [day]}, text: 'How many calendar days passed between patient {patient}''s {order} diagnosis of {item} back then and the first prescription for {other} on or after that day?'}
  - {precision: {diagnosis: [day], drug: [second]}, text: 'How many calendar days passed between patient {patient}''s {order} diagnosis of {item} back then and the first prescription for {other} on or after that day?'}
unanswerable.that_time.sequence.time_from_drug_to_lab:
  - {precision: {drug: [second], lab: [second]}, text: 'How many {unit} passed between patient {patient}''s {order} prescription for {item} back then and the next {other} lab test?'}
  - {precision: {drug: [second, day], lab: [day]}, text: 'How many calendar days passed between patient {patient}''s {order} prescription for {item} back then and the first {other} lab test on or after that day?'}
  - {precision: {drug: [day], lab: [second]}, text: 'How many calendar days passed between patient {patient}''s {order} prescription for {item} back then and the first {other} lab test on or after that day?'}
unanswerable.that_time.sequence.time_from_procedure_to_drug:
  - {map: eicu, precision: {drug: [second], procedure: [second]}, text: 'How many {unit} passed between patient {patient}''s {order} {item} treatment back then and the next prescription for {other}?'}
  - {map: eicu, precision: {drug: [second, day], procedure: [day]}, text: 'How many calendar days passed between patient {patient}''s {order} {item} treatment back then and the first prescription for {other} on or after that day?'}
  - {map: eicu, precision: {drug: [day], procedure: [second]}, text: 'How many calendar days passed between patient {patient}''s {order} {item} treatment back then and the first prescription for {other} on or after that day?'}
  - {precision: {drug: [second], procedure: [second]}, text: 'How many {unit} passed between patient {patient}''s {order} {item} procedure back then and the next prescription for {other}?'}
  - {precision: {drug: [second, day], procedure: [day]}, text: 'How many calendar days passed between patient {patient}''s {order} {item} procedure back then and the first prescription for {other} on or after that day?'}
  - {precision: {drug: [day], procedure: [second]}, text: 'How many calendar days passed between patient {patient}''s {order} {item} procedure back then and the first prescription for {other} on or after that day?'}
unanswerable.told.image.by_id.change_from_named.finding.anywhere: []
unanswerable.told.image.by_id.change_from_named.finding.region: []
unanswerable.told.image.by_id.change_from_previous.finding.anywhere: []
unanswerable.told.image.by_id.change_from_previous.finding.region: []
unanswerable.told.image.by_id.shows.finding.anywhere: []
unanswerable.told.image.by_id.shows.finding.both_regions: []
unanswerable.told.image.by_id.shows.finding.either_region: []
unanswerable.told.image.by_id.shows.finding.region: []
unanswerable.told.image.by_patient.change_from_named.finding.anywhere: []
unanswerable.told.image.by_patient.change_from_named.finding.region: []
unanswerable.told.image.by_patient.change_from_previous.finding.anywhere: []
unanswerable.told.image.by_patient.change_from_previous.finding.region: []
unanswerable.told.image.by_patient.shows.finding.anywhere: []
unanswerable.told.image.by_patient.shows.finding.both_regions: []
unanswerable.told.image.by_patient.shows.finding.either_region: []
unanswerable.told.image.by_patient.shows.finding.region: []
unanswerable.told.image_table.event_after.any_drug.finding.anywhere: []
unanswerable.told.image_table.event_after.any_procedure.finding.anywhere: []
unanswerable.told.image_table.event_after.named_diagnosis.finding.anywhere: []
unanswerable.told.image_table.event_after.named_diagnosis.finding.region: []
unanswerable.told.image_table.event_after.named_drug.finding.anywhere: []
unanswerable.told.image_table.event_after.named_drug.finding.region: []
unanswerable.told.image_table.event_after.named_procedure.finding.anywhere: []
unanswerable.told.image_table.event_after.named_procedure.finding.region: []
unanswerable.told.image_table.finding_after.any_drug.finding.anywhere: []
unanswerable.told.image_table.finding_after.any_procedure.finding.anywhere: []
unanswerable.told.image_table.finding_after.named_diagnosis.finding.anywhere: []
unanswerable.told.image_table.finding_after.named_diagnosis.finding.region: []
unanswerable.told.image_table.finding_after.named_drug.finding.anywhere: []
unanswerable.told.image_table.finding_after.named_drug.finding.region: []
unanswerable.told.image_table.finding_after.named_procedure.finding.anywhere: []
unanswerable.told.image_table.finding_after.named_procedure.finding.region: []
unanswerable.told.vqa.shows.finding.anywhere: []
unanswerable.told.vqa.shows.finding.both_regions: []
unanswerable.told.vqa.shows.finding.either_region: []
unanswerable.told.vqa.shows.finding.region: []
unanswerable.translate.abbreviation.meaning: What does "{item}" stand for in the charts, translated into Chinese?
unanswerable.translate.cohort.procedure.top:
  - {map: eicu, text: 'Which {top} treatments were recorded most often {window}, ties included, translated into Chinese?'}
  - {text: 'Which {top} procedures were recorded most often {window}, ties included, translated into Chinese?'}
unanswerable.translate.diagnosis.list: Which diagnoses were recorded for patient {patient} {window}, translated into Chinese?
unanswerable.translate.image.by_id.list_findings.abnormality.anywhere: Which abnormalities, tubes and devices does study {study} show, translated into Chinese?
unanswerable.translate.image.by_id.list_findings.category.anywhere: Which {category} does study {study} show, translated into Chinese?
unanswerable.translate.image.by_id.list_findings.two_categories.anywhere: Which {category} and {category_2} does study {study} show, translated into Chinese?
unanswerable.translate.image.by_patient.list_findings.abnormality.anywhere: Which abnormalities, tubes and devices does the {order} chest X-ray of patient {patient} {window} show, translated into Chinese?
unanswerable.translate.image.by_patient.list_findings.category.anywhere: Which {category} does the {order} chest X-ray of patient {patient} {window} show, translated into Chinese?
unanswerable.translate.image.by_patient.list_findings.two_categories.anywhere: Which {category} and {category_2} does the {order} chest X-ray of patient {patient} {window} show, translated into Chinese?
unanswerable.translate.procedure.list:
  - {map: eicu, text: 'Which treatments were performed on patient {patient} {window}, translated into Chinese?'}
  - {text: 'Which procedures were performed on patient {patient} {window}, translated into Chinese?'}
unanswerable.translate.vqa.list_findings.abnormality.anywhere: Which abnormalities, tubes and devices does this chest X-ray show, translated into Chinese?
unanswerable.translate.vqa.list_findings.category.anywhere: Which {category} does this chest X-ray show, translated into Chinese?
unanswerable.translate.vqa.list_findings.two_categories.anywhere: Which {category} and {category_2} does this chest X-ray show, translated into Chinese?
unanswerable.visitors.output.aggregate: []
unanswerable.visitors.output.any: []
unanswerable.visitors.output.count_named: []
unanswerable.visitors.output.had: []
unanswerable.visitors.output.nth_item: []
unanswerable.visitors.output.nth_time: []
unanswerable.visitors.output.nth_time_named: []
unanswerable.visitors.output.nth_value: []
unanswerable.visitors.output.time_since: []
unanswerable.visitors.output.total: []
unanswerable.visitors.output.total_named: []
unanswerable.weather.cohort.admitted.hospital: []
unanswerable.weather.cohort.admitted.icu: []
unanswerable.weather.cohort.diagnosis.did_not_return: []
unanswerable.weather.cohort.diagnosis.died_in_stay: []
unanswerable.weather.cohort.diagnosis.died_within: []
unanswerable.weather.cohort.diagnosis.share_with_procedure: []
unanswerable.weather.cohort.diagnosis.without_procedure: []
unanswerable.weather.cohort.specimen.cases: []
unanswerable.weather.cohort.specimen.patients: []
unanswerable.weather.cohort.specimen.patients_n_times: []
unanswerable.weather.cohort.specimen.series: []
unanswerable.weather.cohort.specimen.top: []
unanswerable.weather.cohort.specimen.top_by_age: []
vital.aggregate: What was the {agg} {item} reading for patient {patient} {window}?
vital.all_normal: Were all {item} readings for patient {patient} {window} within the normal range?
vital.change: '{window}, what was the change from the {earlier} to the {last} {item} reading for patient {patient}?'
vital.change_between_moments: What was the change in patient {patient}'s {item} reading from {start} to {finish}?
vital.compare: '{window}, was the {last} {item} reading for patient {patient} {comparison} the {earlier}?'
vital.count_crossed: How many {item} readings for patient {patient} {window} were {comparison} {threshold}?
vital.crossed: Was any {item} reading for patient {patient} {comparison} {threshold} {window}?
vital.nth_normal: Was the {order} {item} reading for patient {patient} {window} within the normal range?
vital.nth_time_named:
  - {precision: {vital: [second]}, text: 'when was the {order} {item} reading for patient {patient} {window}?'}
  - {precision: {vital: [day]}, text: 'on what date was the {order} {item} reading for patient {patient} {window}?'}
vital.nth_value: What was the {order} {item} reading for patient {patient} {window}?
vital.series: For each {per.noun} {window}, what was the {agg} {item} reading for patient {patient}?
vital.time_crossed:
  - {precision: {vital: [second]}, text: 'when was the {order} {item} reading {comparison} {threshold} for patient {patient} {window}?'}
  - {precision: {vital: [day]}, text: 'on what date was the {order} {item} reading {comparison} {threshold} for patient {patient} {window}?'}
vital.time_of_extreme:
  - {precision: {vital: [second]}, text: 'when did patient {patient} have their {sort} {item} reading {window}? If it recurred, give the {order} occasion.'}
  - {precision: {vital: [day]}, text: 'on what date did patient {patient} have their {sort} {item} reading {window}? If it recurred, give the {order} occasion.'}
vital.trend: Did the last three {item} readings for patient {patient} {window} {trend.verb} from each to the next?
vital.value_at: What was the {item} reading for patient {patient} at {moment}?
vqa.count_findings: How many types of {category} does this chest X-ray show?
vqa.list_findings.abnormality.anywhere: Which abnormalities, tubes and devices does this chest X-ray show?
vqa.list_findings.abnormality.both_regions: Which abnormalities, tubes and devices does this chest X-ray show in both the {region} and the {region_2}?
vqa.list_findings.abnormality.either_region: Which abnormalities, tubes and devices does this chest X-ray show in either the {region} or the {region_2}?
vqa.list_findings.abnormality.one_region_not_other: Which abnormalities, tubes and devices does this chest X-ray show in the {region} but not in the {region_2}?
vqa.list_findings.abnormality.region: Which abnormalities, tubes and devices does this chest X-ray show in the {region}?
vqa.list_findings.category.anywhere: Which {category} does this chest X-ray show?
vqa.list_findings.category.both_regions: Which {category} does this chest X-ray show in both the {region} and the {region_2}?
vqa.list_findings.category.either_region: Which {category} does this chest X-ray show in either the {region} or the {region_2}?
vqa.list_findings.category.one_region_not_other: Which {category} does this chest X-ray show in the {region} but not in the {region_2}?
vqa.list_findings.category.region: Which {category} does this chest X-ray show in the {region}?
vqa.list_findings.two_categories.anywhere: Which {category} and {category_2} does this chest X-ray show?
vqa.list_findings.two_categories.region: Which {category} and {category_2} does this chest X-ray show in the {region}?
vqa.list_regions.both_findings: Which regions of this chest X-ray show both {finding} and {finding_2}?
vqa.list_regions.category: Which regions of this chest X-ray show any {category}?
vqa.list_regions.either_finding: Which regions of this chest X-ray show either {finding} or {finding_2}?
vqa.list_regions.finding: Which regions of this chest X-ray show {finding}?
vqa.list_regions.one_finding_not_other: Which regions of this chest X-ray show {finding} but not {finding_2}?
vqa.sex.ask: What is the sex of the patient in this chest X-ray?
vqa.sex.choose: Is the patient in this chest X-ray female or male?
vqa.sex.verify: Is the patient in this chest X-ray {sex}?
vqa.shows.abnormality.anywhere: Does this chest X-ray show any abnormality, tube or device?
vqa.shows.abnormality.both_regions: Does this chest X-ray show any abnormality, tube or device in the {region} and also any in the {region_2}?
vqa.shows.abnormality.either_region: Does this chest X-ray show any abnormality, tube or device in either the {region} or the {region_2}?
vqa.shows.abnormality.region: Does this chest X-ray show any abnormality, tube or device in the {region}?
vqa.shows.both_categories.anywhere: Does this chest X-ray show both {category} and {category_2}?
vqa.shows.both_categories.region: Does this chest X-ray show both {category} in the {region} and {category_2} in that same region?
vqa.shows.both_findings.anywhere: Does this chest X-ray show both {finding} and {finding_2}?
vqa.shows.both_findings.region: Does this chest X-ray show both {finding} in the {region} and {finding_2} in that same region?
vqa.shows.category.anywhere: Does this chest X-ray show any {category}?
vqa.shows.category.both_regions: Does this chest X-ray show any {category} in the {region} and also any in the {region_2}?
vqa.shows.category.either_region: Does this chest X-ray show any {category} in either the {region} or the {region_2}?
vqa.shows.category.region: Does this chest X-ray show any {category} in the {region}?
vqa.shows.either_category.anywhere: Does this chest X-ray show any {category} or {category_2}?
vqa.shows.either_category.region: Does this chest X-ray show either {category} in the {region} or {category_2} in that same region?
vqa.shows.either_finding.anywhere: Does this chest X-ray show either {finding} or {finding_2}?
vqa.shows.either_finding.region: Does this chest X-ray show either {finding} in the {region} or {finding_2} in that same region?
vqa.shows.finding.anywhere: Does this chest X-ray show {finding}?
vqa.shows.finding.both_regions: Does this chest X-ray show {finding} in both the {region} and the {region_2}?
vqa.shows.finding.either_region: Does this chest X-ray show {finding} in either the {region} or the {region_2}?
vqa.shows.finding.region: Does this chest X-ray show {finding} in the {region}?
vqa.view.ask: In which view was this chest X-ray taken?
vqa.view.choose: Was this chest X-ray taken in the AP or the PA view?
vqa.view.verify: Was this chest X-ray taken in the {view} view?
vqa.which_finding.anywhere: 'Which does this chest X-ray show: {finding} or {finding_2}?'
vqa.which_finding.region: 'Which does this chest X-ray show in the {region}: {finding} or {finding_2}?'
vqa.which_region: 'Which region of this chest X-ray shows {finding}: the {region} or the {region_2}?'
vqa.wide_heart: Is the heart wider than half of the thorax on this chest X-ray?
vqa.wide_mediastinum: Is the upper mediastinum wider than a third of the thorax on this chest X-ray?
weight.aggregate: What was the {agg} recorded weight for patient {patient} {window}?
weight.change: '{window}, what was the change from the {earlier} to the {last} recorded weight for patient {patient}?'
weight.nth_value: What was the {order} recorded weight for patient {patient} {window}?
weight.series: For each {per.noun} {window}, what was the {agg} recorded weight for patient {patient}?
weight.time_of_extreme:
  - {precision: {weight: [second]}, text: 'when did patient {patient} have their {sort} recorded weight {window}? If it recurred, give the {order} occasion.'}
  - {precision: {weight: [day]}, text: 'on what date did patient {patient} have their {sort} recorded weight {window}? If it recurred, give the {order} occasion.'}
weight.trend: Did the last three recorded weights for patient {patient} {window} {trend.verb} from each to the next?
