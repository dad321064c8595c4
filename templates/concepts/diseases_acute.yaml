# Acute conditions. A personal history of one, or its late effect, does not count.
source: Codes and titles of ICD-9-CM and ICD-10-CM (NCHS and CMS) and of ICD-10 (WHO).
defaults:
  kind: diagnosis
  category: disease
  excludes: [family history, family hx, FH, FHx, screening, rule out, ruled out, r/o, suspected,
    possible, probable, suspicion, concern for, at risk, risk of, risk for, no evidence, no history,
    no known, negative for, exposure to, vaccin*, immunization, prophylaxis, fear of, history of,
    personal history, hx, h/o, s/p, aftercare, sequela*, late effect*]
concepts:
  myocardial infarction:
    aliases: [myocardial infarction, an MI, a heart attack]
    icd9: 410
    icd10: [I21, I22]
    names: [MI, acute MI, AMI]
    terms: [myocardial infarct*, subendocardial infarction, heart attack, STEMI, NSTEMI]
    borderline:
      icd9: 412
      icd10: [I23, I25.2]
      names: [old myocardial infarction, history of myocardial infarction, history of MI, old MI]
      terms: [MI, AMI, acute coronary syndrome, ACS]
    excludes: [old, not resulting in, without myocardial infarction]
  cardiac arrest:
    icd9: 427.5
    icd10: I46
    terms: [cardiac arrest, cardiopulmonary arrest, cardiorespiratory arrest, PEA arrest, asystole]
    borderline:
      icd9: [427.41, 779.85]
      icd10: [I49.01, I97.12, I97.71, O29.11, P29.81]
      terms: ventricular fibrillation
  cardiogenic shock:
    icd9: [785.51, 998.01]
    icd10: [R57.0, T81.11]
    terms: [cardiogenic shock, shock cardiogenic]
  endocarditis:
    icd9: [036.42, 074.22, 093.2, 098.84, 112.81, 115.04, 115.14, 115.94, 391.1, 421, 424.9]
    icd10: [A32.82, A39.51, A52.03, B33.21, B37.6, I01.1, I33, I38, I39, M32.11]
    terms: endocarditis
  ischemic stroke:
    aliases: an ischemic stroke
    icd9: [433.01, 433.11, 433.21, 433.31, 433.81, 433.91, 434.01, 434.11, 434.91]
    icd10: I63
    terms: [isch*emic stroke, embolic stroke, thrombotic stroke, lacunar stroke, cerebral infarct*]
    borderline:
      icd9: [346.6, 436]
      icd10: [G43.6, I64]
      terms: [stroke, CVA, cerebrovascular accident]
    excludes: [following cerebral, without cerebral infarction, without mention of cerebral,
      not resulting in, h*emorrhagic stroke, heat, sun, scale]
  stroke:
    aliases: [a stroke, a CVA]
    icd9: [430, 431, 436]
    icd10: [I60, I61, I64]
    terms: [stroke, CVA, cerebrovascular accident, "*cerebral h*emorrhage",
      subarachnoid h*emorrhage]
    concepts: ischemic stroke
    borderline: {icd9: [432.9, 997.02], icd10: [G46.3, G46.4, I62.9, I97.81, I97.82]}
    excludes: [traumatic, injury, fracture, following nontraumatic, heat, sun, scale, newborn]
  intracranial hemorrhage:
    aliases: [intracranial hemorrhage, an intracranial bleed]
    icd9: [430-432, 800.2, 800.3, 800.7, 800.8, 801.2, 801.3, 801.7, 801.8, 803.2, 803.3, 803.7,
      803.8, 804.2, 804.3, 804.7, 804.8, 852, 853]
    icd10: [I60-I62, S06.34-S06.38, S06.4-S06.6]
    terms: [intracranial h*emorrhage, intracranial bleed*, "*cerebral h*emorrhage",
      h*emorrhagic stroke, subarachnoid h*emorrhage, subdural h*emorrhage, subdural h*ematoma,
      extradural h*emorrhage, epidural h*emorrhage, h*emorrhage of * cerebrum,
      h*emorrhage of cerebrum, ICH, SAH, SDH]
    borderline:
      icd9: [767.0, 772.1, 772.2]
      icd10: [P10, P52]
      terms: intraventricular h*emorrhage
    excludes: [following nontraumatic, following other nontraumatic]
  transient ischemic attack:
    aliases: [a TIA, a transient ischemic attack]
    icd9: 435
    icd10: [G45.0-G45.2, G45.8, G45.9]
    terms: [transient isch*emic attack*, transient cerebral isch*emi*, TIA]
    borderline: {icd9: 362.34, icd10: G45.3}
  deep vein thrombosis:
    aliases: [a DVT, deep vein thrombosis]
    icd9: [451.1, 451.81, 451.83, 453.4, 453.82]
    icd10: [I80.1, I80.2, I82.4, I82.62]
    terms: [deep vein thrombosis, deep venous thrombosis, DVT, thrombosis of deep,
      thrombosis of * deep]
    borderline:
      icd9: [451.2, 451.84, 451.9, 453.2, 453.5, 453.72, 453.83-453.87]
      icd10: [I80.3, I80.8, I80.9, I82.2, I82.5, I82.60, I82.72, I82.A, I82.B, I82.C]
      terms: [venous thrombosis, venous thromboembolism, VTE, phlebitis and thrombophlebitis,
        acute embolism and thrombosis]
    excludes: superficial
  pulmonary embolism:
    aliases: [a pulmonary embolism, a PE]
    icd9: 415.1
    icd10: I26
    terms: [pulmonary embol*, pulmonary thromboembol*, embolus of pulmonary]
    borderline:
      icd9: [416.2, 673.2, 673.8]
      icd10: [I27.82, O88.2]
      names: chronic pulmonary embolism
      terms: [PE, VTE]
  venous thromboembolism:
    aliases: [venous thromboembolism, VTE]
    terms: [venous thromboembolism, VTE]
    concepts: [deep vein thrombosis, pulmonary embolism]

  sepsis:
    icd9: [003.1, 020.2, 022.3, 036.2, 038, 054.5, 670.2, 771.81, 995.91, 995.92]
    icd10: [A02.1, A20.7, A22.7, A26.7, A32.7, A40, A41, A42.7, A54.86, B37.7, O03.37, O03.87,
      O04.87, O07.37, O08.82, O85, O86.04, P36, R65.2, T81.44]
    terms: [sepsis, urosepsis, septic*emia*]
    concepts: septic shock
    borderline:
      icd9: [112.5, 790.7]
      icd10: [A39.2, A39.4, R78.81]
      names: signs and symptoms of sepsis (SIRS)
      terms: bacter*emia
    excludes: without sepsis
  septic shock:
    icd9: [785.52, 998.02]
    icd10: [R57.2, R65.21, T81.12]
    terms: [septic shock, shock septic]
    excludes: without septic shock
  pneumonia:
    icd9: [003.22, 011.6, 052.1, 055.1, 073.0, 112.4, 115.05, 115.15, 115.95, 136.3, 480-486, 487.0,
      488.01, 488.11, 488.81, 770.0, 997.31]
    icd10: [A01.03, A02.22, A37.01, A37.11, A37.81, A37.91, A48.1, A54.84, B01.2, B05.2, B06.81,
      B25.0, B37.1, B59, B77.81, J09.X1, J10.0, J11.0, J12-J18, J85.1, J95.851, P23]
    terms: ["*pneumonia", PNA, HCAP, VAP, pneumocystosis, legionnaires]
    borderline:
      icd9: [507.0, 997.32]
      icd10: J69.0
      names: [aspiration pneumonia, aspiration pneumonitis, CAP, HAP]
      terms: pneumonitis due to inhalation of food
    excludes: [without pneumonia, interstitial, organizing, eosinophilic]
  urinary tract infection:
    aliases: [a UTI, a urinary tract infection]
    icd9: [590.1, 590.8, 595.0, 599.0, 771.82, 996.64]
    icd10: [N10, N30.0, N39.0, O23.0-O23.4, O86.2, P39.3, T83.51]
    terms: [urinary tract infection*, UTI, CAUTI, acute cystitis, acute pyelonephritis, urosepsis]
    borderline:
      icd9: [590, 595.9]
      icd10: [N11, N12, N13.6, N15.1, N30.9]
      names: cystitis
      terms: pyelonephritis
  cellulitis:
    icd9: [681, 682]
    icd10: L03
    terms: cellulitis
    borderline:
      icd9: [376.01, 478.71, 528.3, 614.3, 614.4]
      icd10: [H05.01, H60.1, K12.2, N48.22, N73.0-N73.2]
  C. difficile infection:
    aliases: [C. diff, C. difficile infection]
    icd9: 008.45
    icd10: A04.7
    terms: [difficile, C diff, cdiff, pseudomembranous colitis]
    borderline: {terms: CDI}
    excludes: carrier
  influenza:
    aliases: [influenza, the flu]
    icd9: [487, 488]
    icd10: J09-J11
    names: flu
    terms: influenza
    borderline: {names: influenza-like illness, terms: flu}
    excludes: [like, h*emophilus, shot]
  COVID-19:
    aliases: [COVID-19, COVID]
    icd10: [J12.82, U07.1]
    terms: [COVID, SARS-CoV-2, coronavirus disease 2019,
      severe acute respiratory syndrome coronavirus 2]
    borderline: {icd10: [B97.29, U07.2]}
    excludes: [post COVID, long COVID, negative]

  respiratory failure:
    icd9: [518.51, 518.53, 518.81, 518.83, 518.84, 770.84]
    icd10: [J95.82, J96, P28.5]
    terms: [respiratory failure, ventilatory failure]
    borderline: {icd10: J80, terms: [ARDS, acute respiratory distress syndrome]}
  ARDS:
    aliases: [ARDS, acute respiratory distress syndrome]
    icd10: J80
    terms: [ARDS, acute respiratory distress syndrome, adult respiratory distress syndrome]
    # ICD-9-CM has no code for ARDS alone, so its rows are classified by name.
    borderline:
      names: [other pulmonary insufficiency not elsewhere classified]
      terms: acute lung injury
  pleural effusion:
    aliases: a pleural effusion
    icd9: [511.1, 511.8, 511.9]
    icd10: [J90, J91]
    terms: pleural effusion*
  pneumothorax:
    aliases: a pneumothorax
    icd9: [011.7, 512.0, 512.1, 512.81-512.83, 512.89, 860.0, 860.1, 860.4, 860.5]
    icd10: [J93.0, J93.1, J93.81, J93.83, J93.9, J95.811, P25.1, S27.0, S27.2]
    terms: ["*pneumothorax", pneumoh*emothorax]

  acute kidney injury:
    aliases: [acute kidney injury, AKI, acute renal failure]
    icd9: 584
    icd10: N17
    terms: [acute kidney injury, acute kidney failure, acute renal failure, acute renal injury, AKI,
      acute tubular necrosis, ATN, acute on chronic renal failure]
    borderline: {icd9: 669.3, icd10: [N99.0, O90.4], terms: [ARF, acute renal insufficiency]}
  hyponatremia: {icd9: 276.1, icd10: [E87.1, P74.22], terms: hyponatr*emia}
  hypernatremia: {icd9: 276.0, icd10: [E87.0, P74.21], terms: hypernatr*emia}
  hypokalemia: {icd9: 276.8, icd10: [E87.6, P74.32], terms: [hypokal*emia, hypopotass*emia]}
  hyperkalemia: {icd9: 276.7, icd10: [E87.5, P74.31], terms: [hyperkal*emia, hyperpotass*emia]}
  diabetic ketoacidosis:
    aliases: [DKA, diabetic ketoacidosis]
    icd9: [249.1, 250.1]
    icd10: [E08.1, E09.1, E10.1, E11.1, E12.1, E13.1, E14.1]
    terms: [diabetic ketoacidosis, with ketoacidosis, DKA]
    borderline: {icd9: 250.3, terms: ketoacidosis}
    excludes: [alcoholic, starvation, without ketoacidosis]

  gastrointestinal bleeding:
    aliases: [a GI bleed, gastrointestinal bleeding]
    icd9: [456.0, 456.20, 530.21, 530.7, 530.82, 531.0, 531.2, 531.4, 531.6, 532.0, 532.2, 532.4,
      532.6, 533.0, 533.2, 533.4, 533.6, 534.0, 534.2, 534.4, 534.6, 535.01, 535.11, 535.21, 535.31,
      535.41, 535.51, 535.61, 535.71, 537.83, 537.84, 562.02, 562.03, 562.12, 562.13, 569.3, 569.85,
      569.86, 578]
    icd10: [I85.01, I85.11, K20.81, K20.91, K21.01, K22.11, K22.6, K25.0, K25.2, K25.4, K25.6,
      K26.0, K26.2, K26.4, K26.6, K27.0, K27.2, K27.4, K27.6, K28.0, K28.2, K28.4, K28.6, K29.01,
      K29.21, K29.31, K29.41, K29.51, K29.61, K29.71, K29.81, K29.91, K31.811, K31.82, K50.011,
      K50.111, K50.811, K50.911, K51.011, K51.211, K51.311, K51.411, K51.511, K51.811, K51.911,
      K55.21, K57.01, K57.11, K57.13, K57.21, K57.31, K57.33, K57.41, K57.51, K57.53, K57.81,
      K57.91, K57.93, K62.5, K63.81, K92.0-K92.2]
    terms: [GI bleed*, GI h*emorrhage, gastrointestinal bleed*, gastrointestinal h*emorrhage, GIB,
      UGIB, LGIB, h*emorrhage of gastrointestinal, h*emorrhage of rectum, h*emorrhage of anus,
      rectal bleed*, h*ematemesis, mel*ena, h*ematochezia, blood in stool, varices with bleeding,
      variceal bleed*, variceal h*emorrhage]
    keywords: [with h*emorrhage, with both h*emorrhage, with bleeding, bleeding * ulcer,
      mallory weiss, dieulafoy]
    excludes: [swallowed, without h*emorrhage, without bleeding]
  pancreatitis:
    icd9: [072.3, 577.0, 577.1]
    icd10: [B25.2, B26.3, K85, K86.0, K86.1]
    terms: pancreatitis
  delirium:
    icd9: [290.11, 290.3, 290.41, 291.0, 292.81, 293.0, 293.1]
    icd10: [F05, F10.121, F10.221, F10.231, F10.921, F11.121, F11.221, F11.921, F12.121, F12.221,
      F12.921, F13.121, F13.221, F13.231, F13.921, F13.931, F14.121, F14.221, F14.921, F15.121,
      F15.221, F15.921, F16.121, F16.221, F16.921, F18.121, F18.221, F18.921, F19.121, F19.221,
      F19.231, F19.921, F19.931]
    terms: [delirium, acute confusional state]
    borderline: {icd10: R41.0}
    excludes: without delirium
  thrombocytopenia:
    icd9: [287.3-287.5, 289.84, 776.1]
    icd10: [D69.3-D69.6, D75.82, P61.0]
    terms: [thrombocytopenia, immune thrombocytopenic, idiopathic thrombocytopenic, ITP]
    borderline:
      icd9: [284.1, 446.6]
      icd10: [D61.81, M31.1]
      terms: [pancytopenia, thrombocytopenic, HIT, TTP]
    excludes: [hit by, fetal]
  pressure ulcer:
    aliases: [a pressure ulcer, a pressure injury]
    icd9: [707.0, 707.2]
    icd10: L89
    terms: [pressure ulcer*, pressure injury, pressure sore*, pressure induced deep, decubitus,
      bedsore*]
    excludes: [non pressure, angina]
  hip fracture:
    aliases: a hip fracture
    icd9: 820
    icd10: S72.0-S72.2
    terms: [hip fracture, fracture of hip, fracture of * hip, femoral neck fracture,
      fracture of neck of femur, fracture of * part of neck of femur, part of neck of * femur,
      intertrochanteric fracture, subtrochanteric fracture, pertrochanteric fracture]
    borderline: {icd9: 733.14, icd10: [M80.05, M84.45]}
    keywords: [neck of femur, neck of * femur, head of femur, head of * femur, "*trochanter*"]
