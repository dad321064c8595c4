name: mimic-iii
deidentified: true
followed_days: 90  # the minimum: four years for CareVue patients, 90 days for MetaVision patients
kinds:
  patient: {table: patients, precision: day, patient: subject_id, sex: gender, birth: dob, death: dod}
  admission:
    table: admissions
    patient: subject_id
    visit: hadm_id
    time: admittime
    end_time: dischtime
    type: admission_type
    source: admission_location
    destination: discharge_location
    insurance: insurance
    language: language
    marital_status: marital_status
    age: age  # 90 means any age over 89
    exact_age: CASE WHEN age < 90 THEN age END
    emergency: via_emergency
    died: hospital_expire_flag
  icu_stay:
    table: icustays
    patient: subject_id
    visit: hadm_id
    stay: icustay_id
    time: intime
    end_time: outtime
    item: first_careunit
  # MIMIC-III names only its intensive care units. A ward has only a number.
  care_unit:
    table: transfers
    words:
      noun: intensive care placement
      a_noun: an intensive care placement
      nouns: intensive care placements
      items: intensive care units
      an_item: an intensive care unit
      terse: ICUs
      stay: intensive care placement
      nth_items: intensive care unit
    where: careunit IS NOT NULL
    patient: subject_id
    visit: hadm_id
    time: intime
    end_time: outtime
    item: careunit
  ward_stay:
    table: transfers
    where: wardid IS NOT NULL
    patient: subject_id
    visit: hadm_id
    time: intime
    ward: wardid
  diagnosis:
    table: diagnoses_icd
    precision: visit
    joins:
      d_icd_diagnoses: icd9_code
      cost: cost.event_type = 'diagnoses_icd' AND cost.event_id = row_id
    patient: subject_id
    visit: hadm_id
    time: charttime
    item: d_icd_diagnoses.long_title
    icd_code: icd9_code
    cost: cost.cost
  procedure:
    table: procedures_icd
    precision: visit
    joins:
      d_icd_procedures: icd9_code
      cost: cost.event_type = 'procedures_icd' AND cost.event_id = row_id
    patient: subject_id
    visit: hadm_id
    time: charttime
    item: d_icd_procedures.long_title
    cost: cost.cost
  drug:
    table: prescriptions
    precision: day
    joins:
      cost: cost.event_type = 'prescriptions' AND cost.event_id = row_id
    patient: subject_id
    visit: hadm_id
    time: startdate
    end_time: enddate
    item: drug
    value: dose_val_rx  # NULL if the dose is a range or free text
    unit: dose_unit_rx
    route: route
    dose_text: dose_text  # the dose as written, with its unit
    strength: prod_strength
    form: form_unit_disp
    form_count: form_val_disp
    cost: cost.cost
  lab:
    table: labevents
    joins:
      d_labitems: itemid
      cost: cost.event_type = 'labevents' AND cost.event_id = row_id
    patient: subject_id
    visit: hadm_id
    time: charttime
    item: d_labitems.label
    value: valuenum  # NULL if the result is not a number
    unit: valueuom
    cost: cost.cost
  vital:
    table: chartevents
    joins: {d_items: itemid}
    where: d_items.category = 'vital sign'
    patient: subject_id
    visit: hadm_id
    stay: icustay_id
    time: charttime
    item: d_items.label
    value: valuenum
    unit: valueuom
    low: d_items.normal_low
    high: d_items.normal_high
  weight:
    table: chartevents
    joins: {d_items: itemid}
    where: d_items.label = 'weight'
    patient: subject_id
    visit: hadm_id
    stay: icustay_id
    time: charttime
    value: valuenum
    unit: valueuom
  height:
    table: chartevents
    joins: {d_items: itemid}
    where: d_items.label = 'height'
    patient: subject_id
    visit: hadm_id
    stay: icustay_id
    time: charttime
    value: valuenum
    unit: valueuom
  intake:
    table: inputevents_cv
    joins: {d_items: itemid}
    patient: subject_id
    visit: hadm_id
    stay: icustay_id
    time: charttime
    item: d_items.label
    value: amount
    unit: amountuom
  output:
    table: outputevents
    joins: {d_items: itemid}
    patient: subject_id
    visit: hadm_id
    stay: icustay_id
    time: charttime
    item: d_items.label
    value: value
    unit: valueuom
  # A specimen has one row per organism. Rows with the same `event` are one occurrence.
  specimen:
    table: microbiologyevents
    some_dates_only: true
    patient: subject_id
    visit: hadm_id
    time: charttime
    event: specimen_id
    item: spec_type_desc
    organism: org_name
  organism:
    table: microbiologyevents
    some_dates_only: true
    where: org_name IS NOT NULL
    patient: subject_id
    visit: hadm_id
    time: charttime
    item: org_name
  cost:
    table: cost
    patient: subject_id
    visit: hadm_id
    time: chargetime
    value: cost
  abbreviation:
    table: d_items
    where: abbreviation <> label
    item: abbreviation
    meaning: label
