name: eicu
deidentified: true
visits_ordered: false
kinds:
  # The table `patient` has one row per unit stay. eICU has no birth dates and no follow-up data.
  patient: {table: patient, where: firstofpatient = 1, patient: uniquepid, sex: gender}
  admission:
    table: patient
    where: firstofstay = 1 AND hospitaladmittime IS NOT NULL
    patient: uniquepid
    visit: patienthealthsystemstayid
    time: hospitaladmittime
    end_time: hospitaldischargetime
    source: hospitaladmitsource
    destination: hospitaldischargelocation
    age: age  # 90 means any age over 89
    exact_age: NULLIF(age, 90)
    emergency: viaemergency
    hospital: hospitalid
    died: CASE hospitaldischargestatus WHEN 'expired' THEN 1 WHEN 'alive' THEN 0 END
  icu_stay:
    table: patient
    where: intensivecare = 1 AND unitadmittime IS NOT NULL
    patient: uniquepid
    visit: patienthealthsystemstayid
    stay: patientunitstayid
    time: unitadmittime
    end_time: unitdischargetime
    item: unittype
  # Every unit stay, including a step-down stay. A ward's id is unique across hospitals.
  ward_stay:
    table: patient
    where: unitadmittime IS NOT NULL
    patient: uniquepid
    visit: patienthealthsystemstayid
    time: unitadmittime
    ward: wardid
  diagnosis:
    table: diagnosis
    joins:
      cost: cost.eventtype = 'diagnosis' AND cost.eventid = diagnosisid
    patient: uniquepid
    visit: patienthealthsystemstayid
    time: diagnosistime
    item: diagnosisname
    icd_code: icd9code  # may list an ICD-9 and an ICD-10 code
    cost: cost.cost
  procedure:
    table: treatment
    joins:
      cost: cost.eventtype = 'treatment' AND cost.eventid = treatmentid
    words:
      noun: treatment
      a_noun: a treatment
      nouns: treatments
      items: treatments
      named: "{} as a treatment"
      named_noun: "{} treatment"
      named_nouns: "{} treatments"
      an_item: a treatment
      terse: treatments
      did: did {0} receive {1}
      past: "{0} received {1}"
      did_what: did {} receive
      done_to: given to {}
      done: charted
      ask_any: did {} receive any treatments
      ask_had: was {0} treated with {1}
      ask_count: how many treatments did {} receive
      ask_count_named: how many times was {1} charted as a treatment for {0}
      never: "{0} never received {1}"
      did_not: "{0} did not receive {1}"
      nth_items: treatment
      did_any: did {} receive a treatment
      without: without receiving {}
      charges: treatment charges
      cohort_did: received {}
      cohort_who: who received {}
      cohort_never: never received {}
      cases: treatment entries for {}
      passive: was {} charted as a treatment
      participle: given
      index_event: treatment with {}
      first_event: a first treatment with {}
    patient: uniquepid
    visit: patienthealthsystemstayid
    time: treatmenttime
    item: treatmentname
    cost: cost.cost
  drug:
    table: medication
    joins:
      cost: cost.eventtype = 'medication' AND cost.eventid = medicationid
    patient: uniquepid
    visit: patienthealthsystemstayid
    time: drugstarttime
    end_time: drugstoptime
    item: drugname
    value: dosevalue  # NULL if the dose is a range, a rate or free text
    unit: doseunit
    route: routeadmin
    cost: cost.cost
  lab:
    table: lab
    joins:
      cost: cost.eventtype = 'lab' AND cost.eventid = labid
    patient: uniquepid
    visit: patienthealthsystemstayid
    time: labresulttime
    item: labname
    value: labresult
    unit: labunit
    cost: cost.cost
  vital:
    table: vitalsign
    patient: uniquepid
    visit: patienthealthsystemstayid
    stay: patientunitstayid
    time: observationtime
    item: vitalname
    value: vitalvalue
    unit: vitalunit
    low: normallow
    high: normalhigh
  weight:
    table: patient
    where: admissionweight IS NOT NULL
    patient: uniquepid
    visit: patienthealthsystemstayid
    stay: patientunitstayid
    time: unitadmittime
    value: admissionweight
    unit: "'kg'"
  height:
    table: patient
    where: admissionheight IS NOT NULL
    patient: uniquepid
    visit: patienthealthsystemstayid
    stay: patientunitstayid
    time: unitadmittime
    value: admissionheight
    unit: "'cm'"
  intake:
    table: intakeoutput
    where: direction = 'intake'
    patient: uniquepid
    visit: patienthealthsystemstayid
    stay: patientunitstayid
    time: intakeoutputtime
    item: celllabel
    value: cellvaluenumeric
    unit: cellunit
  output:
    table: intakeoutput
    where: direction = 'output'
    patient: uniquepid
    visit: patienthealthsystemstayid
    stay: patientunitstayid
    time: intakeoutputtime
    item: celllabel
    value: cellvaluenumeric
    unit: cellunit
  specimen:
    table: microlab
    patient: uniquepid
    visit: patienthealthsystemstayid
    time: culturetakentime
    event: specimenid
    item: culturesite
    organism: organism
  organism:
    table: microlab
    where: organism IS NOT NULL
    patient: uniquepid
    visit: patienthealthsystemstayid
    time: culturetakentime
    item: organism
  allergy:
    table: allergy
    patient: uniquepid
    visit: patienthealthsystemstayid
    time: allergytime
    item: allergyname
  cost:
    table: cost
    patient: uniquepid
    visit: patienthealthsystemstayid
    time: chargetime
    value: cost
