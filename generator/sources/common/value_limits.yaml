# The limits of possible values. They are inclusive, and lie beyond the most extreme values that
# patients survive: they catch typing errors, wrong units and sentinels, not abnormal results.

# For each unit of `measures`, its spellings and multiples: a value times the factor is in that
# unit. Case and spaces are ignored.
units:
  per minute: {/min: 1, 1/min: 1, bpm: 1, beats/min: 1, beats/minute: 1, beats per minute: 1,
    "{beats}/min": 1, "{beat}/min": 1, insp/min: 1, breaths/min: 1, breaths/minute: 1,
    breaths per minute: 1, "{breaths}/min": 1, "{breath}/min": 1, per minute: 1, per min: 1,
    counts per minute: 1, "{counts}/min": 1, min-1: 1, rpm: 1}
  percent: {"%": 1, percent: 1, pct: 1}
  celsius: {°c: 1, ºc: 1, c: 1, cel: 1, celsius: 1, degc: 1, deg. c: 1, degree celsius: 1,
    degrees c: 1, degrees celsius: 1}
  fahrenheit: {°f: 1, ºf: 1, f: 1, "[degf]": 1, fahrenheit: 1, degf: 1, deg. f: 1,
    degree fahrenheit: 1, degrees f: 1, degrees fahrenheit: 1}
  mmhg: {mmhg: 1, "mm[hg]": 1, mm(hg): 1, millimeter mercury column: 1, torr: 1, kpa: 7.5006}
  cmh2o: {cmh2o: 1, "cm[h2o]": 1}
  kg: {kg: 1, kgs: 1, kilogram: 1, kilograms: 1, g: 0.001, gram: 0.001, grams: 0.001,
    lb: 0.45359, lbs: 0.45359, "[lb_av]": 0.45359, "[lb_us]": 0.45359, pound: 0.45359,
    pounds: 0.45359, pound (us): 0.45359, oz: 0.02835, "[oz_av]": 0.02835, ounces: 0.02835}
  cm: {cm: 1, centimeter: 1, centimeters: 1, centimetre: 1, centimetres: 1, m: 100, meter: 100,
    meters: 100, metre: 100, metres: 100, mm: 0.1, in: 2.54, inch: 2.54, inches: 2.54,
    "[in_i]": 2.54, "[in_us]": 2.54, inch (us): 2.54, ft: 30.48, feet: 30.48, "[ft_i]": 30.48}
  kg/m2: {kg/m2: 1, kg/m^2: 1}
  mmol/l: {mmol/l: 1, millimole per liter: 1, umol/l: 0.001}
  meq/l: {meq/l: 1, milliequivalent per liter: 1}
  mg/dl: {mg/dl: 1, milligram per deciliter: 1, mg/l: 0.1}
  g/dl: {g/dl: 1, gm/dl: 1, gram per deciliter: 1, g/l: 0.1}
  k/ul: {k/ul: 1, k/mcl: 1, 10*3/ul: 1, 10^3/ul: 1, x10^3/ul: 1, 10*9/l: 1, 10^9/l: 1,
    x10^9/l: 1, /ul: 0.001}
  mosm/kg: {mosm/kg: 1, mosm/kg h2o: 1, mosm/l: 1, mmol/kg: 1}
  ph: {ph: 1, "[ph]": 1, units: 1, unit: 1, ph units: 1}
  ratio: {ratio: 1, "{ratio}": 1, "{inr}": 1, inr: 1, "1": 1}
  score: {"{score}": 1, score: 1, points: 1}
  l/min: {l/min: 1, lpm: 1}
  ml: {ml: 1, cc: 1, milliliter: 1, milliliters: 1, l: 1000, liter: 1000, liters: 1000}
  mg: {mg: 1, g: 1000, gm: 1000, gram: 1000, grams: 1000, mcg: 0.001, ug: 0.001}
  mmol: {mmol: 1, meq: 1}
  iu: {unit: 1, units: 1, iu: 1, "[iu]": 1, u: 1}
  tablet: {tab: 1, tabs: 1, tablet: 1, tablets: 1, cap: 1, caps: 1, capsule: 1, capsules: 1,
    puff: 1, puffs: 1}

# A name matches if it has the same words, in any order. These words are ignored, as are a unit in
# parentheses, and LOINC's "[property]" and "by method".
ignored_words: [in, of, or, level, serum, plasma, blood, whole, arterial, venous, capillary, body,
  measured, calculated, bedside, poc, total, count, non, invasive, noninvasive, cuff, line]

# `limits` has a range for each unit. A value with no unit must be possible in one of them, and a
# value in any other unit is not judged. `by_age` narrows the range of the first unit: each entry
# applies from that age in years. Values strictly inside a `gap` are impossible too. The kinds
# `weight` and `height` use the measures of those names.
measures:
  heart rate:
    names: [heartrate, hr, pulse, pulse rate]
    limits: {per minute: [0, 400]}
  respiratory rate:
    names: [respiration, respirations, respiration rate, resp rate, resp, rr, breathing rate,
      vent rate]
    limits: {per minute: [0, 200]}
  oxygen saturation:
    names: [spo2, sao2, o2 sat, o2sat, o2 saturation, o2 saturation pulseoxymetry, pulse ox,
      pulse oximetry]
    limits: {percent: [0.01, 100]}
  temperature:
    names: [temp, oral temperature, core temperature, temperature celsius, temperature fahrenheit]
    limits: {celsius: [10, 47], fahrenheit: [50, 116.6]}
  systolic blood pressure:
    names: [sbp, systolic, systolic bp, bp sys, sysbp, nibp systolic]
    limits: {mmhg: [1, 400]}
  diastolic blood pressure:
    names: [dbp, diastolic, diastolic bp, bp dia, diasbp, nibp diastolic]
    limits: {mmhg: [1, 300]}
  mean blood pressure:
    names: [mbp, map, mean bp, meanbp, nibp mean]
    limits: {mmhg: [1, 300]}
  weight:
    names: [wt, admission weight, daily weight]
    limits: {kg: [0.2, 650]}
    by_age: {0: [0.2, 30], 1: [2, 90], 5: [5, 250], 13: [10, 650], 18: [15, 650]}
  height:
    names: [ht, stature]
    limits: {cm: [18, 275]}
    by_age: {0: [18, 105], 1: [40, 170], 5: [55, 230], 13: [70, 275], 18: [90, 275]}
  body mass index:
    names: [bmi, body mass index (bmi)]
    limits: {kg/m2: [4, 260]}
    by_age: {18: [6, 210]}  # applies to a weight and a height of the same moment
  glasgow coma scale:
    names: [gcs, glasgow coma score]
    limits: {score: [3, 15]}

  # Sources record FiO2 as a fraction too, whatever the unit says.
  inspired oxygen:
    names: [fio2, oxygen, fraction of inspired oxygen, inspired o2 fraction,
      inhaled oxygen concentration, oxygen/total gas setting ventilator]
    limits: {percent: [0.15, 100]}
    gap: [1, 15]
  oxygen flow:
    names: [o2 flow, lpm o2, oxygen flow rate, inhaled oxygen flow rate]
    limits: {l/min: [0, 100]}
  peep:
    names: [positive end expiratory pressure]
    limits: {cmh2o: [0, 60]}
  # The name "pH" alone does not say that the specimen is blood, so these limits admit urine.
  ph:
    names: [urine ph]
    limits: {ph: [4, 10]}
  po2:
    names: [pao2, oxygen partial pressure]
    limits: {mmhg: [1, 2300]}  # 3 atmospheres, in a hyperbaric chamber
  pco2:
    names: [paco2, carbon dioxide partial pressure]
    limits: {mmhg: [1, 510]}
  base excess:
    names: [base deficit]
    limits: {mmol/l: [-60, 60], meq/l: [-60, 60]}
  anion gap:
    limits: {mmol/l: [-100, 100], meq/l: [-100, 100]}
  sodium:
    names: [na]
    limits: {mmol/l: [80, 260], meq/l: [80, 260]}
  potassium:
    names: [k]
    limits: {mmol/l: [0.5, 16], meq/l: [0.5, 16]}
  chloride:
    names: [cl]
    limits: {mmol/l: [35, 220], meq/l: [35, 220]}
  bicarbonate:
    names: [hco3, total co2, carbon dioxide]
    limits: {mmol/l: [0, 100], meq/l: [0, 100]}
    needs_unit: true  # "CO2" can also be a partial pressure
  calcium:
    names: [ca]
    limits: {mg/dl: [1, 35], mmol/l: [0.25, 9], meq/l: [0.5, 18]}
  ionized calcium:
    names: [free calcium, ionised calcium, ica]
    limits: {mg/dl: [0.8, 20], mmol/l: [0.2, 5], meq/l: [0.4, 10]}
  magnesium:
    names: [mg]
    limits: {mg/dl: [0, 35], mmol/l: [0, 15], meq/l: [0, 30]}
  phosphate:
    names: [phosphorus, phos]
    limits: {mg/dl: [0, 70], mmol/l: [0, 23]}
  glucose:
    names: [fasting glucose, blood sugar]
    limits: {mg/dl: [0, 3000], mmol/l: [0, 167]}
  creatinine:
    names: [creat]
    limits: {mg/dl: [0, 80], mmol/l: [0, 7.1]}
  urea nitrogen:
    names: [bun]
    limits: {mg/dl: [0, 600], mmol/l: [0, 215]}
  lactate:
    names: [lactic acid]
    limits: {mmol/l: [0, 60], meq/l: [0, 60], mg/dl: [0, 540]}
  bilirubin:
    names: [direct bilirubin, indirect bilirubin]
    limits: {mg/dl: [0, 150], mmol/l: [0, 2.6]}
  albumin:
    limits: {g/dl: [0, 10]}
  protein:
    limits: {g/dl: [0, 25]}
    needs_unit: true
  c-reactive protein:
    names: [crp]
    limits: {mg/dl: [0, 100]}
  osmolality:
    limits: {mosm/kg: [20, 1600]}  # admits urine
  hemoglobin:
    names: [haemoglobin, hgb, hb]
    limits: {g/dl: [0.3, 30], mmol/l: [0.2, 19]}
  hematocrit:
    names: [haematocrit, hct]
    limits: {percent: [0.01, 95]}
  hemoglobin a1c:
    names: [hba1c, a1c, hemoglobin a1c/hemoglobin.total]
    limits: {percent: [1, 35]}
    needs_unit: true  # mmol/mol is as common
  platelets:
    names: [platelet, plt, platelets x 1000]
    limits: {k/ul: [0, 15000]}
  white blood cells:
    names: [wbc, leukocytes, white cell, wbc x 1000]
    limits: {k/ul: [0, 2000]}
  inr:
    names: [inr(pt), pt - inr, inr in platelet poor plasma]
    limits: {ratio: [0.1, 100]}

# The limits of one dose or one recorded volume, whatever its name. None is negative, in any unit.
amounts:
  drug: {mg: [0, 2000000], ml: [0, 50000], mmol: [0, 10000], iu: [0, 100000000], tablet: [0, 1000]}
  intake: {ml: [0, 50000]}
  output: {ml: [0, 50000]}

# For other tests, a concentration or percentage is not negative, and a percentage is at most 100.
# These are regular expressions. The first matches a unit, and the others a part of a name.
concentration_unit: '.+/(l|dl|ml|ul|mcl|mm3|hpf|lpf)|%'
signed_name: 'excess|deficit|\bbe(ecf|b)?\b|\bgap\b|balance|\bnet\b|delta|change|differen(ce|t\b)|score|axis|\blog|gradient|deviation|rass|richmond|sedation|scale|pressure|\b(cvp|icp|nif|st)\b|force'
unbounded_percent_name: 'activ|factor|protein [cs]|thrombin|willebrand|\bvwf|plasmin|ristocetin|inhibitor|antigen|function|predict|normal|control|ratio\b|index|nucleated|nrbc|quick|\bpt\b|iron|transferrin|recovery|change|excretion|aggregation|complement|fev|fvc|dlco|ideal'
