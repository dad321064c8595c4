# What the prompt calls the kinds and roles of a schema map. Any other keeps its name.
kinds:
  admission: hospital stays
  icu_stay: ICU stays
  care_unit: stays in a care unit
  ward_stay: stays in a ward
  drug: prescriptions
  lab: lab tests
  vital: vital signs
  intake: fluid intake
  output: fluid output
  specimen: microbiology specimens
  organism: organisms found
  cost: charges
  study: chest X-rays
roles:
  patient: patient id
  visit: hospital stay id
  stay: ICU stay id
  ward: ward id
  hospital: hospital id
  note: note id
  study: study id
  image: image id
  event: id of one event
  item: name
  end_time: end time
  death: date of death
  birth: date of birth
  exact_age: exact age
  emergency: came through the emergency department
  died: died in the stay
  low: normal low
  high: normal high
  position: order within the patient
