# Chronic diseases of the heart, vessels, metabolism, kidneys and lungs. "History of diabetes" means
# that the patient has it, so only a relative's history is excluded.
source: Codes and titles of ICD-9-CM and ICD-10-CM (NCHS and CMS) and of ICD-10 (WHO).
defaults:
  kind: diagnosis
  category: disease
  excludes: [family history, family hx, FH, FHx, screening, rule out, ruled out, r/o, suspected,
    possible, probable, suspicion, concern for, at risk, risk of, risk for, no evidence, no history,
    no known, negative for, exposure to, vaccin*, immunization, prophylaxis, fear of]
concepts:
  heart failure:
    aliases: [heart failure, CHF, congestive heart failure]
    icd9: [398.91, 402.01, 402.11, 402.91, 404.01, 404.03, 404.11, 404.13, 404.91, 404.93, 428]
    icd10: [I09.81, I11.0, I13.0, I13.2, I50]
    terms: [heart failure, cardiac failure, ventricular failure, CHF, HFrEF, HFpEF, HFmrEF, ADHF]
    borderline: {icd10: [I97.13, P29.0], terms: [HF, CCF]}
    excludes: [without heart failure, without congestive, without CHF, not due to CHF, congo]
  hypertension:
    aliases: [hypertension, HTN, high blood pressure]
    icd9: 401-405
    icd10: [I10-I13, I15, I16, I1A]
    terms: [hypertension, HTN, high blood pressure, hypertensive heart, hypertensive chronic,
      hypertensive kidney, hypertensive renal, hypertensive disorder, hypertensive crisis,
      hypertensive urgency, hypertensive emergency]
    borderline:
      icd9: [437.2, 642.0-642.2, 642.7, 642.9, 997.91]
      icd10: [I67.4, I97.3, O10, O11]
      terms: hypertensive
    excludes: [pulmonary hypertension, pulmonary * hypertension, pulmonary HTN, portal,
      intracranial hypertension, ocular, venous hypertension, gestational, pregnancy induced,
      transient hypertension, white coat, without diagnosis, without hypertension,
      without mention of hypertension, maternal, neonatal]
  coronary artery disease:
    aliases: [coronary artery disease, CAD]
    icd9: 414.0
    icd10: [I25.1, I25.7, I25.81]
    terms: [coronary artery disease, coronary heart disease, coronary a*sclerosis, CAD,
      atherosclerotic heart disease, atherosclerosis of coronary, atherosclerosis of * coronary]
    borderline:
      icd9: [410, 411.1, 412, 413, 414.2-414.4, 414.8, 414.9]
      icd10: [I20, I21, I22, I25.2, I25.5, I25.6, I25.82-I25.89, I25.9]
      terms: [isch*emic heart disease, IHD, angina, myocardial infarction, acute coronary syndrome]
    excludes: [ludwig*, vincent*]
  atrial fibrillation:
    aliases: [atrial fibrillation, AFib, AF]
    icd9: 427.31
    # I48.1 alone is truncated, and so borderline: older code tables use it for atrial flutter.
    icd10: [I48.0, I48.11, I48.19, I48.2, I48.91]
    terms: [atrial fibrillation, atrial fib, AFib, A-fib]
    borderline: {terms: [AF, PAF]}
  cardiomyopathy:
    icd9: 425
    icd10: [A36.81, B33.24, I25.5, I42, I43]
    terms: cardiomyopathy
    borderline: {icd9: [429.83, 674.5], icd10: [I51.81, O90.3], terms: [takotsubo, HOCM, NICM]}
  peripheral artery disease:
    aliases: [peripheral artery disease, PAD, peripheral vascular disease]
    icd9: [440.2, 440.3, 443.9]
    icd10: [I70.2-I70.7, I73.9]
    names: [PAD, PVD]
    terms: [peripheral arter* disease, peripheral arterial occlusive, peripheral vascular disease,
      arteries of extremities, arteries of the extremities]
    borderline:
      icd9: [250.7, 440.4, 443.8]
      icd10: [E10.5, E11.5, E13.5, I70.92, I73.89]
      terms: [PAD, PVD, claudication, peripheral vascular, peripheral angiopathy, limb isch*emia,
        atherosclerosis of * bypass graft]
    excludes: [neurogenic, fat pad, embolism, coronary]
  aortic aneurysm:
    aliases: an aortic aneurysm
    icd9: 441.1-441.9
    icd10: I71.1-I71.9
    terms: [aortic aneurysm, aneurysm of * aorta, aneurysm of aorta, "*abdominal aneurysm",
      thoracic aneurysm, AAA]
    borderline:
      icd9: 093.0
      icd10: [A52.01, I79.0, Q25.43]
      names: s/p aneurysm resection/repair abdominal aorta
  pulmonary hypertension:
    icd9: 416.0
    icd10: [I27.0, I27.2]
    terms: [pulmonary hypertension, pulmonary arterial hypertension, pulmonary HTN]
    borderline: {icd9: 416.8, icd10: I27.8, terms: [PAH, pHTN, cor pulmonale]}
  hyperlipidemia:
    aliases: [hyperlipidemia, dyslipidemia]
    icd9: 272.0-272.4
    icd10: E78.0-E78.5
    terms: [hyperlipid*emia, dyslipid*emia, hypercholesterol*emia, hyper*glycerid*emia,
      hyperchylomicron*emia, high cholesterol, HLD]

  diabetes:
    aliases: [diabetes, diabetes mellitus]
    icd9: [249, 250, 357.2, 362.0, 366.41, 648.0]
    icd10: [E08-E14, O24.0-O24.3, O24.8]
    names: DM
    terms: [diabetes, diabetic, T1DM, T2DM, DM1, DM2, DM type, type * DM, IDDM, NIDDM, DKA]
    borderline:
      icd9: 775.1
      icd10: [O24.4, O24.9, P70.2]
      names: [gestational diabetes, gestational diabetes mellitus]
      terms: [DM, GDM, hyperosmolar nonketotic]
    excludes: [insipidus, gestational, pre diabetes, pre diabetic, non diabetic, diabetic mother]
  type 1 diabetes:
    aliases: [type 1 diabetes, T1DM]
    icd9: [250.01, 250.03, 250.11, 250.13, 250.21, 250.23, 250.31, 250.33, 250.41, 250.43, 250.51,
      250.53, 250.61, 250.63, 250.71, 250.73, 250.81, 250.83, 250.91, 250.93]
    icd10: [E10, O24.0]
    terms: [type 1 diabet*, type I diabet*, diabetes type 1, diabetes type I, mellitus type 1,
      mellitus type I, juvenile type, T1DM, DM1, DM type 1, type 1 DM]
    borderline:
      names: [diabetes, diabetes mellitus, DM, insulin dependent diabetes mellitus]
      terms: IDDM
  type 2 diabetes:
    aliases: [type 2 diabetes, T2DM]
    icd9: [250.00, 250.02, 250.10, 250.12, 250.20, 250.22, 250.30, 250.32, 250.40, 250.42, 250.50,
      250.52, 250.60, 250.62, 250.70, 250.72, 250.80, 250.82, 250.90, 250.92]
    icd10: [E11, O24.1]
    terms: [type 2 diabet*, type II diabet*, diabetes type 2, diabetes type II, mellitus type 2,
      mellitus type II, type II or unspecified, T2DM, DM2, DM type 2, type 2 DM, NIDDM,
      non insulin dependent diabetes]
    borderline: {icd10: E14, names: [diabetes, diabetes mellitus, DM]}
  hypothyroidism:
    icd9: [243, 244]
    icd10: [E02, E03, E89.0]
    terms: [hypothyroid*, myx*edema]
    borderline: {icd9: 245.2, icd10: E06.3, terms: hashimoto*}
  hyperthyroidism:
    icd9: 242
    icd10: E05
    terms: [hyperthyroid*, thyrotoxicosis, graves, thyroid storm]
  obesity:
    icd9: [278.00, 278.01, 278.03]
    icd10: [E66.0-E66.2, E66.8, E66.9]
    terms: [obesity, obese]
    borderline:
      icd9: [649.1, V85.3, V85.4]
      icd10: [O99.21, Z68.3, Z68.4]
      names: s/p surgery for morbid obesity
  malnutrition:
    icd9: 260-263
    icd10: [E40-E46, O25]
    terms: [malnutrition, kwashiorkor, marasmus]
    borderline: {icd9: 799.4, icd10: R64, terms: cachexia}
    excludes: [fetal]
  gout:
    icd9: 274
    icd10: [M10, M1A]
    terms: [gout, gouty]

  chronic kidney disease:
    aliases: [chronic kidney disease, CKD]
    icd9: [403, 404, 585]
    icd10: [E08.22, E09.22, E10.22, E11.22, E13.22, I12, I13, N18]
    terms: [chronic kidney, chronic renal, CKD, end stage renal, end stage kidney, ESRD, ESKD]
    borderline:
      icd9: [285.21, 586]
      icd10: [D63.1, N19]
      names: [renal failure, kidney failure]
      terms: CRF
  end-stage renal disease:
    aliases: [end-stage renal disease, ESRD]
    icd9: 585.6
    icd10: [N18.0, N18.6]
    terms: [end stage renal, end stage kidney, ESRD, ESKD]
    borderline:
      icd9: [585.5, V45.11]
      icd10: [N18.5, Z99.2]
      terms: [kidney disease stage 5, CKD 5, CKD stage 5]
    excludes: or end stage
  benign prostatic hyperplasia:
    aliases: [BPH, benign prostatic hyperplasia]
    icd9: [600.0-600.2, 600.9]
    icd10: N40
    terms: [prostatic hyperplasia, prostatic hypertrophy, hyperplasia of prostate,
      enlarged prostate, benign of prostate, BPH]

  COPD:
    aliases: [COPD, chronic obstructive pulmonary disease]
    icd9: [491.2, 492, 496]
    icd10: [J43, J44]
    terms: [COPD, AECOPD, chronic obstructive pulmonary, chronic obstructive lung,
      chronic obstructive airway*, chronic airway obstruction, obstructive chronic bronchitis,
      chronic obstructive bronchitis, emphysema]
    borderline:
      icd9: [491.0, 491.1, 491.8, 491.9, 493.2]
      icd10: [J41, J42]
      terms: [chronic bronchitis, chronic obstructive asthma]
    excludes: [subcutaneous, interstitial, compensatory, surgical]
  asthma:
    icd9: 493
    icd10: [J45, J46, J82.83]
    terms: [asthma, asthmaticus]
    borderline: {terms: [reactive airway*, asthmatic]}
    excludes: cardiac asthma
  sleep apnea:
    icd9: [327.2, 780.51, 780.53, 780.57]
    icd10: G47.3
    terms: [sleep apn*ea, OSA]
    excludes: newborn
