name: omop
# The build sets `precision: day` for a kind whose rows have no time of day. In any other kind,
# midnight stands for an unknown time, as the CDM's conventions say.
# `admission_id` is the visit of an event if that visit is an inpatient stay, and otherwise NULL.
kinds:
  patient:
    table: person
    precision: day
    joins:
      concept: {on: concept.concept_id = gender_concept_id, optional: true}
      death: {on: death.person_id = person_id, optional: true}
    patient: person_id
    sex: concept.concept_name
    birth: birth_datetime
    death: death.death_date
  admission:
    table: visit_occurrence
    some_dates_only: true
    where: visit_concept_id IN (9201, 262, 8717)  # inpatient; emergency then inpatient; hospital
    joins:
      admitted_from:
        {table: concept, on: admitted_from.concept_id = admitted_from_concept_id, optional: true}
      discharged_to:
        {table: concept, on: discharged_to.concept_id = discharged_to_concept_id, optional: true}
    patient: person_id
    visit: visit_occurrence_id
    time: visit_start_datetime
    end_time: visit_end_datetime
    source: admitted_from.concept_name
    destination: discharged_to.concept_name
    age: age
  diagnosis:
    table: condition_occurrence
    some_dates_only: true
    joins: {concept: concept.concept_id = condition_concept_id}
    patient: person_id
    visit: admission_id
    time: condition_start_datetime
    item: concept.concept_name
  procedure:
    table: procedure_occurrence
    some_dates_only: true
    joins: {concept: concept.concept_id = procedure_concept_id}
    patient: person_id
    visit: admission_id
    time: procedure_datetime
    item: concept.concept_name
  # `quantity` is the amount dispensed, not a dose.
  drug:
    table: drug_exposure
    some_dates_only: true
    joins:
      concept: concept.concept_id = drug_concept_id
      route: {table: concept, on: route.concept_id = route_concept_id, optional: true}
    patient: person_id
    visit: admission_id
    time: drug_exposure_start_datetime
    end_time: drug_exposure_end_datetime
    item: concept.concept_name
    route: route.concept_name
  lab:
    table: measurement
    some_dates_only: true
    joins: {concept: concept.concept_id = measurement_concept_id}
    where: category = 'lab'
    patient: person_id
    visit: admission_id
    time: measurement_datetime
    item: concept.concept_name
    value: value_as_number
    unit: unit
    low: range_low
    high: range_high
  vital:
    table: measurement
    some_dates_only: true
    joins: {concept: concept.concept_id = measurement_concept_id}
    where: category = 'vital sign'
    patient: person_id
    visit: admission_id
    time: measurement_datetime
    item: concept.concept_name
    value: value_as_number
    unit: unit
    low: range_low
    high: range_high
  weight:
    table: measurement
    some_dates_only: true
    where: category = 'weight'
    patient: person_id
    visit: admission_id
    time: measurement_datetime
    value: value_as_number
    unit: unit
  height:
    table: measurement
    some_dates_only: true
    where: category = 'height'
    patient: person_id
    visit: admission_id
    time: measurement_datetime
    value: value_as_number
    unit: unit
