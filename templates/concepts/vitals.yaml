source: Names as MIMIC, eICU and LOINC (Regenstrief Institute) spell them.
defaults:
  kind: vital
  category: vital
  excludes: [alarm*, goal, target, limit, source, site, method, position, score]
concepts:
  heart rate:
    aliases: [heart rate, HR, pulse]
    names: [heart rate, heartrate, HR, pulse, pulse rate, heart rate monitored,
      peripheral pulse rate, heart rate by pulse oximetry, heart rate (bpm), pulse (bpm)]
    borderline: {names: [apical heart rate, apical pulse]}
    keywords: [heart rate, HR, pulse]
    excludes: [fetal, pressure, ox, oximetry, variability]
    units: [bpm, /min, 1/min, per min, per minute, beats/min, beats/minute, beats per minute,
      "{beats}/min"]
  respiratory rate:
    aliases: [respiratory rate, RR, resp rate]
    names: [respiratory rate, respiration rate, resp rate, resprate, RR, resp, respiration,
      respirations, respiratory rate (total)]
    borderline: {names: respiratory rate (spontaneous)}
    keywords: [resp* rate, RR, respirations]
    excludes: [set, interval]
    units: [insp/min, /min, 1/min, per min, per minute, bpm, br/min, breaths/min, breaths/minute,
      breaths per minute]
  temperature:
    aliases: [temperature, temp, body temperature]
    names: [temperature, temp, body temperature, temperature celsius, temperature C, temp C,
      oral temperature, rectal temperature, tympanic temperature, core temperature]
    borderline:
      names: [axillary temperature, blood temperature, temperature fahrenheit, temperature F,
        temp F]
    keywords: [temperature, temp]
    excludes: [skin, room, water, inspired]
    units: [°C, Cel, celsius, deg C, degC, degrees C, degree celsius, degrees celsius, ℃]
  oxygen saturation:
    aliases: [oxygen saturation, SpO2, O2 sat]
    names: [oxygen saturation, SpO2, SaO2, O2 sat, O2 saturation, pulse ox, pulse oximetry,
      O2 saturation pulseoxymetry, oxygen saturation in arterial blood,
      oxygen saturation in arterial blood by pulse oximetry]
    keywords: [saturation, sat, sats, SpO2, SaO2, oximetry]
    excludes: [venous, heart rate]
    units: ["%", percent]
  systolic blood pressure:
    aliases: [systolic blood pressure, SBP, systolic BP]
    names: [systolic blood pressure, systolic BP, systolic, SBP, systolic pressure,
      arterial blood pressure systolic, arterial BP systolic, non invasive blood pressure systolic,
      NBP systolic, NIBP systolic]
    keywords: [systolic, SBP, sys]
    excludes: &other_pressures [pulmonary, PA, PAP, ventricular, venous, airway, intracranial]
    units: &mm_hg [mmHg, mm Hg, millimeter mercury column]
  diastolic blood pressure:
    aliases: [diastolic blood pressure, DBP, diastolic BP]
    names: [diastolic blood pressure, diastolic BP, diastolic, DBP, diastolic pressure,
      arterial blood pressure diastolic, arterial BP diastolic,
      non invasive blood pressure diastolic, NBP diastolic, NIBP diastolic]
    keywords: [diastolic, DBP, dia]
    excludes: *other_pressures
    units: *mm_hg
  mean arterial pressure:
    aliases: [MAP, mean arterial pressure]
    names: [mean arterial pressure, MAP, MBP, mean blood pressure, mean BP,
      arterial blood pressure mean, arterial BP mean, non invasive blood pressure mean, NBP mean,
      NIBP mean]
    keywords: [MAP, mean]
    excludes: *other_pressures
    units: *mm_hg
