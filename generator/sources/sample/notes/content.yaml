# The phrases from which the sample's notes are generated. They are model-written.

# condition: [name in a note, symptom, diagnostic test, treatment]
conditions:
  hypertension: [hypertension, headache, ambulatory pressure monitoring, salt restriction]
  hyperlipidemia: [hyperlipidemia, xanthelasma, lipid panel, dietary counseling]
  diabetes: [diabetes, polyuria, glucose tolerance test, insulin teaching]
  coronary disease: [coronary artery disease, exertional angina, stress test, cardiac rehabilitation]
  heart failure: [heart failure, ankle swelling, echocardiogram, fluid restriction]
  atrial fibrillation: [atrial fibrillation, palpitations, Holter monitoring, cardioversion]
  copd: [COPD, wheezing, spirometry, home oxygen]
  chronic kidney disease: [chronic kidney disease, pruritus, kidney ultrasound, hemodialysis]
  cirrhosis: [cirrhosis, jaundice, liver biopsy, alcohol cessation counseling]
  lung cancer: [lung cancer, hemoptysis, PET scan, radiotherapy]
  pulmonary fibrosis: [pulmonary fibrosis, clubbing, high-resolution CT, pirfenidone]
  osteoarthritis: [osteoarthritis, knee stiffness, knee radiograph, physiotherapy]
  reflux: [reflux, heartburn, upper endoscopy, famotidine]
  thyroid disease: [hypothyroidism, cold intolerance, thyroid panel, levothyroxine]
  depression: [depression, poor appetite, mood questionnaire, psychotherapy]
  obesity: [obesity, snoring, body composition scan, weight-loss program]
  dementia: [dementia, memory loss, cognitive screening, donepezil]
  inflammatory bowel disease: [Crohn's disease, cramping, colonoscopy, mesalamine]
  pneumonia: [pneumonia, productive cough, chest x-ray, levofloxacin]
  decompensated heart failure: [volume overload, orthopnea, bedside ultrasound, diuresis]
  sepsis: [sepsis, rigors, blood culture, fluid resuscitation]
  myocardial infarction: [myocardial infarction, chest pressure, troponin assay, stent placement]
  bypass surgery: [three-vessel disease, chest tightness, coronary angiogram, bypass grafting]
  valve surgery: [aortic stenosis, syncope, transesophageal echo, valve replacement]
  heart block: [heart block, lightheadedness, ECG, pacemaker insertion]
  copd exacerbation: [bronchospasm, breathlessness, peak flow measurement, noninvasive ventilation]
  gastrointestinal bleeding: [GI bleeding, melena, stool guaiac test, blood transfusion]
  ascites: [ascites, bloating, abdominal ultrasound, paracentesis]
  urinary infection: [urinary tract infection, dysuria, urinalysis, ciprofloxacin]
  stroke: [stroke, slurred speech, brain MRI, thrombolysis]
  fall: [rib fracture, flank bruising, trauma CT, nerve block]
  lung resection: [lung mass, hoarseness, bronchoscopy, lobectomy]
  chemotherapy: [small cell carcinoma, night sweats, needle aspiration, chemotherapy]
  bowel perforation: [bowel perforation, guarding, abdominal CT, laparotomy]
  pancreatitis: [pancreatitis, vomiting, lipase assay, bowel rest]
  ketoacidosis: [ketoacidosis, thirst, venous blood gas, insulin infusion]
  pulmonary embolism: [pulmonary embolism, tachypnea, CT angiogram, anticoagulation]
  cellulitis: [cellulitis, leg redness, skin examination, cefazolin]
  knee replacement: [knee degeneration, limping, knee MRI, arthroplasty]
  acute kidney injury: [acute kidney injury, oliguria, metabolic panel, hydration]
  mechanical ventilation: [respiratory failure, cyanosis, arterial blood gas, intubation]
  aspiration: [aspiration pneumonitis, choking, swallow study, suctioning]
  delirium: [delirium, disorientation, confusion assessment, haloperidol]
  colitis: [C. difficile colitis, watery stools, stool toxin assay, oral vancomycin]
  pleural infection: [empyema, pleurisy, thoracentesis, chest tube drainage]
  pericarditis: [pericarditis, friction rub, cardiac MRI, colchicine]

# reason: the drugs for which a note always gives that reason, regardless of the condition.
reasons:
  pain: [Acetaminophen, Fentanyl Citrate, Gabapentin, Hydromorphone, Ibuprofen, Ketorolac,
         Lidocaine 5% Patch, Morphine Sulfate, Oxycodone, Tramadol]
  constipation: [Bisacodyl, Docusate Sodium, Senna]
  nausea: [Ondansetron, Dexamethasone]
  insomnia: [Trazodone]
  anxiety: [Lorazepam]
  agitation: [Midazolam, Propofol]
  infection: [Cefazolin]
  cough: [Guaifenesin]
  hypokalemia: [Potassium Chloride]
  hypomagnesemia: [Magnesium Sulfate]
  hypocalcemia: [Calcium Gluconate]
  hypoglycemia: [Dextrose 50%]
  hypotension: [Norepinephrine]
  nicotine withdrawal: [Nicotine Patch]

# adverse effect: the drugs that may cause it.
adverse_effects:
  rash: [Ampicillin-Sulbactam, Cefazolin, Ceftriaxone, Cephalexin, Piperacillin-Tazobactam]
  drowsiness: [Gabapentin, Hydromorphone, Lorazepam, Morphine Sulfate, Oxycodone, Trazodone]
  bradycardia: [Amiodarone, Carvedilol, Diltiazem, Labetalol, Metoprolol Tartrate]
  hyperkalemia: [Lisinopril, Spironolactone]
  muscle aches: [Atorvastatin, Simvastatin]
  epistaxis: [Apixaban, Aspirin, Clopidogrel, Enoxaparin Sodium, Heparin, Warfarin]
  hyponatremia: [Citalopram, Furosemide, Hydrochlorothiazide, Sertraline, Torsemide]
  dizziness: [Amlodipine, Hydralazine, Nitroglycerin, Tramadol]

# Drugs that are never prescribed: [dose, form, route, frequency, reason, adverse effect].
home_drugs:
  allopurinol: [100 mg, tablet, by mouth, daily, gout, hives]
  tamsulosin: [0.4 mg, capsule, PO, at bedtime, urinary retention, orthostasis]
  loratadine: [10 mg, tablet, orally, every morning, hay fever, dry mouth]
  ferrous sulfate: [325 mg, tablet, PO, every other day, iron deficiency, dyspepsia]
  melatonin: [3 mg, tablet, sublingually, nightly, insomnia, vivid dreams]
  alendronate: [70 mg, tablet, by mouth, weekly, osteoporosis, esophagitis]
  naproxen: [250 mg, tablet, p.o., twice a day, pain, gastritis]
  cyanocobalamin: [1000 mcg, vial, IM, monthly, pernicious anemia, flushing]
  fluticasone: [50 mcg, spray, intranasally, daily, rhinitis, sore throat]
  sumatriptan: [6 mg, syringe, subcutaneously, as needed, migraine, tingling]

# How a note spells a prescription's route, form and number of doses per day.
routes:
  PO: [PO, by mouth, p.o., orally]
  PO/NG: [PO, NG]
  IV: [IV, intravenously]
  IV DRIP: [IV drip, IV]
  SC: [SC, SQ, subcutaneously]
  IM: [IM, intramuscularly]
  IH: [inhaled, IH]
  PR: [PR, rectally]
forms: {TAB: Tablet, CAP: Capsule, VIAL: Vial, BAG: Bag, SYR: Syringe, SUPP: Suppository,
        PTCH: Patch, INH: Inhaler, UDCUP: Cup, AMP: Ampule, PKT: Packet}
frequencies:
  1: [daily, once a day, every morning]
  2: [BID, twice a day, every 12 hours]
  3: [TID, three times a day, q8h]
  4: [QID, every 6 hours, q6h]
  6: [q4h, every 4 hours]

# For i2b2 2014: each condition's XML tag, its names in a record, and the class of each drug.
risk_factors:
  diabetes:
    tag: DIABETES
    names: [diabetes, type 2 diabetes, DM2]
    drugs: {metformin: metformin, glargine: insulin, glipizide: sulfonylureas}
  coronary disease:
    tag: CAD
    names: [CAD, coronary artery disease]
    drugs: {ASA: aspirin, metoprolol: beta blocker, atenolol: beta blocker, Plavix: thienopyridine}
  hypertension:
    tag: HYPERTENSION
    names: [hypertension, HTN, high blood pressure]
    drugs: {lisinopril: ACE inhibitor, enalapril: ACE inhibitor, losartan: ARB, HCTZ: diuretic,
            amlodipine: calcium channel blocker}
  hyperlipidemia:
    tag: HYPERLIPIDEMIA
    names: [hyperlipidemia, dyslipidemia]
    drugs: {atorvastatin: statin, simvastatin: statin, gemfibrozil: fibrate}
  obesity:
    tag: OBESE
    names: [obesity, morbid obesity]
    drugs: {}
# [condition, indicator, name in a record, minimum value, width of the range of values]
readings:
  - [diabetes, A1C, HbA1c, 6.6, 4.5]
  - [diabetes, glucose, fasting glucose, 127, 150]
  - [hypertension, high bp, BP, 141, 45]
  - [hyperlipidemia, high chol., total cholesterol, 241, 80]
  - [hyperlipidemia, high LDL, LDL, 101, 90]
  - [obesity, BMI, BMI, 30.5, 14]
# indicator of coronary disease: its phrases.
coronary_signs:
  event: [anterior MI, stent to the LAD, three-vessel CABG]
  test: [stress test positive for ischemia, catheterization showing 80% RCA stenosis]
  symptom: [exertional chest pain, angina on stairs]

# For i2b2 2008. disease: [name in a note, the equivalent condition, if any]
comorbidities:
  Asthma: [asthma, ~]
  CAD: [coronary artery disease, coronary disease]
  CHF: [congestive heart failure, heart failure]
  Depression: [depression, depression]
  Diabetes: [diabetes, diabetes]
  Gallstones: [gallstones, ~]
  GERD: [acid reflux, reflux]
  Gout: [gout, ~]
  Hypercholesterolemia: [high cholesterol, hyperlipidemia]
  Hypertension: [hypertension, hypertension]
  Hypertriglyceridemia: [high triglycerides, ~]
  OA: [osteoarthritis, osteoarthritis]
  Obesity: [obesity, obesity]
  OSA: [sleep apnea, ~]
  PVD: [peripheral vascular disease, ~]
  Venous Insufficiency: [venous insufficiency, ~]

# i2b2 2006 status: [the equivalent 2014 status, sentences that express it ...]
smoking:
  CURRENT SMOKER: [current, Smokes a pack a day., Still smoking ten cigarettes daily.]
  PAST SMOKER: [past, Quit smoking twelve years ago., Former smoker; none for five years.]
  SMOKER: [ever, Has a 30 pack-year tobacco history., Significant smoking history.]
  NON-SMOKER: [never, Has never smoked., Lifelong non-smoker.]
  UNKNOWN: [unknown, Lives alone., Retired; drinks on occasion.]
