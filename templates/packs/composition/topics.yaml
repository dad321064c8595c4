# The options of one composed question share a topic. An option that no topic lists, such as an age,
# belongs to all of them. docs/guides/compose.md explains the key.
topics:
  infection: [sepsis, septic shock, pneumonia, urinary tract infection, cellulitis, endocarditis,
    C. difficile infection, antibiotic, beta-lactam, penicillin antibiotic, cephalosporin, carbapenem,
    fluoroquinolone, macrolide, aminoglycoside, tetracycline antibiotic, antifungal, blood culture,
    urine culture, suspected_infection, WBC above 12, lactate above 2, temperature above 38,
    heart rate above 100, systolic pressure below 90, icu_stay, mechanical ventilation]
  shock: [sepsis, septic shock, cardiogenic shock, cardiac arrest, vasopressor, inotrope, antibiotic,
    blood culture, suspected_infection, aki, lactate above 2, bicarbonate below 22, MAP below 65,
    systolic pressure below 90, heart rate above 120, mechanical ventilation, icu_stay, dialysis]
  immunosuppression: [HIV, influenza, COVID-19, lupus, antiviral, antiretroviral, antifungal, corticosteroid,
    calcineurin inhibitor, temperature above 38, suspected_infection, lumbar puncture, blood culture]
  respiratory: [respiratory failure, ARDS, pneumonia, COPD, asthma, sleep apnea, pleural effusion,
    pneumothorax, bronchodilator, inhaled corticosteroid, corticosteroid, antibiotic, macrolide,
    neuromuscular blocker, respiratory rate above 24, mechanical ventilation, noninvasive ventilation,
    intubation, tracheostomy, thoracentesis, suspected_infection, icu_stay, blood culture]
  coronary: [myocardial infarction, coronary artery disease, peripheral artery disease, hyperlipidemia,
    hypertension, type 2 diabetes, antiplatelet, P2Y12 inhibitor, statin, lipid-lowering drug, beta blocker,
    nitrate, ACE inhibitor or ARB, heparin product, coronary artery bypass grafting,
    percutaneous coronary intervention]
  heart_failure: [heart failure, cardiomyopathy, pulmonary hypertension, chronic kidney disease, diuretic,
    loop diuretic, aldosterone antagonist, ACE inhibitor, ARB, ACE inhibitor or ARB, beta blocker,
    SGLT2 inhibitor, inotrope, creatinine above 1.5, BUN above 30, sodium below 135, potassium below 3.5, aki,
    icu_stay]
  hypertension: [hypertension, aortic aneurysm, chronic kidney disease, ACE inhibitor, ARB,
    calcium channel blocker, thiazide diuretic, beta blocker, systolic pressure above 160,
    creatinine above 1.5]
  arrhythmia: [atrial fibrillation, heart failure, hyperthyroidism, antiarrhythmic, beta blocker,
    calcium channel blocker, oral anticoagulant, DOAC, heart rate above 120, heart rate below 60,
    potassium below 3.5, magnesium below 1.8, icu_stay]
  thrombosis: [deep vein thrombosis, pulmonary embolism, venous thromboembolism, atrial fibrillation,
    thrombocytopenia, anticoagulant, oral anticoagulant, DOAC, heparin product, low-molecular-weight heparin,
    INR above 1.5, platelet count below 150]
  stroke: [stroke, ischemic stroke, intracranial hemorrhage, transient ischemic attack, hypertension,
    atrial fibrillation, antiplatelet, anticoagulant, systolic pressure above 160, icu_stay]
  bleeding: [gastrointestinal bleeding, peptic ulcer disease, anemia, thrombocytopenia, anticoagulant,
    antiplatelet, proton pump inhibitor, iron supplement, hemoglobin below 10, hemoglobin below 8,
    platelet count below 150, INR above 1.5, blood transfusion, systolic pressure below 90, icu_stay]
  kidney: [acute kidney injury, chronic kidney disease, end-stage renal disease, hyperkalemia, diabetes,
    nephrotoxic drug, NSAID, aminoglycoside, ACE inhibitor or ARB, loop diuretic, potassium-sparing diuretic,
    aki, creatinine above 1.5, creatinine above 2, BUN above 30, potassium above 5, bicarbonate below 22,
    dialysis, icu_stay, urine culture]
  electrolytes: [hyponatremia, hypernatremia, hypokalemia, malnutrition, alcohol use disorder, diuretic,
    thiazide diuretic, loop diuretic, potassium supplement, magnesium supplement, potassium below 3.5,
    sodium below 135, sodium above 145, magnesium below 1.8, phosphate below 2.5]
  diabetes: [diabetes, type 1 diabetes, type 2 diabetes, diabetic ketoacidosis, obesity, hypothyroidism,
    insulin, sulfonylurea, oral diabetes drug, SGLT2 inhibitor, corticosteroid, glucose above 180,
    bicarbonate below 22, icu_stay]
  liver: [cirrhosis, hepatitis C, alcohol use disorder, pancreatitis, gastrointestinal bleeding,
    aldosterone antagonist, total bilirubin above 2, albumin below 3.5, INR above 1.5,
    platelet count below 150, sodium below 135, paracentesis, icu_stay, blood transfusion]
  digestive: [GERD, peptic ulcer disease, inflammatory bowel disease, proton pump inhibitor, H2 blocker,
    antiemetic, NSAID]
  cancer: [cancer, metastatic cancer, lung cancer, breast cancer, prostate cancer, colorectal cancer,
    leukemia, lymphoma, anemia, malnutrition, opioid, antiemetic, corticosteroid,
    low-molecular-weight heparin, hemoglobin below 8, platelet count below 150, albumin below 3.5,
    blood transfusion]
  sedation: [delirium, dementia, Parkinson's disease, epilepsy, alcohol use disorder, benzodiazepine,
    barbiturate, antipsychotic, atypical antipsychotic, anticonvulsant, opioid, mechanical ventilation,
    icu_stay]
  psychiatry: [depression, anxiety, bipolar disorder, schizophrenia, alcohol use disorder,
    opioid use disorder, antidepressant, SSRI, SNRI, tricyclic antidepressant, antipsychotic,
    atypical antipsychotic, benzodiazepine]
  pain: [hip fracture, osteoarthritis, rheumatoid arthritis, osteoporosis, gout, multiple sclerosis,
    pressure ulcer, opioid use disorder, opioid, NSAID, gabapentinoid, laxative]
  urology: [benign prostatic hyperplasia, urinary tract infection, urine culture, fluoroquinolone,
    cephalosporin]
