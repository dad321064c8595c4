kinds:
  patient:
    table: patients
    patient: mrn
    sex: sex
    birth: date_of_birth
  admission:
    table: visits
    where: class = 'inpatient'
    visit: visit_id
    patient: mrn
    time: admitted
    end_time: discharged
  lab:
    table: labs
    patient: mrn
    visit: visit_id
    time: collected_at
    item: test
    value: result
    unit: unit
