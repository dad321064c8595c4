# Chronic digestive, infectious, neurological, mental and musculoskeletal diseases.
source: Codes and titles of ICD-9-CM and ICD-10-CM (NCHS and CMS) and of ICD-10 (WHO).
defaults:
  kind: diagnosis
  category: disease
  excludes: [family history, family hx, FH, FHx, screening, rule out, ruled out, r/o, suspected,
    possible, probable, suspicion, concern for, at risk, risk of, risk for, no evidence, no history,
    no known, negative for, exposure to, vaccin*, immunization, prophylaxis, fear of]
concepts:
  cirrhosis:
    aliases: [cirrhosis, liver cirrhosis]
    icd9: [571.2, 571.5, 571.6]
    icd10: [K70.3, K71.7, K74.3-K74.6]
    terms: cirrhosis
    borderline: {terms: [end stage liver, ESLD]}
  GERD:
    aliases: [GERD, gastroesophageal reflux disease]
    icd9: [530.11, 530.81]
    icd10: K21
    terms: [GERD, GORD, "*esophageal reflux", reflux *esophagitis, acid reflux]
    excludes: [newborn, neonatal]
  peptic ulcer disease:
    icd9: 531-534
    icd10: K25-K28
    terms: [peptic ulcer*, gastric ulcer*, duodenal ulcer*, gastrojejunal ulcer*, stomach ulcer*,
      PUD]
    excludes: personal history
  inflammatory bowel disease:
    aliases: [inflammatory bowel disease, IBD]
    icd9: [555, 556]
    icd10: [K50, K51]
    terms: [inflammatory bowel, IBD, crohn*, regional enteritis, ulcerative *colitis,
      ulcerative chronic]
    borderline: {icd10: K52.3, names: UC}
  hepatitis C:
    aliases: [hepatitis C, hep C]
    icd9: [070.41, 070.44, 070.51, 070.54, 070.7]
    icd10: [B17.1, B18.2, B19.2]
    terms: [hepatitis C, hep C, HCV]
    borderline: {icd9: V02.62, icd10: Z22.52}
  HIV:
    aliases: [HIV, HIV infection]
    icd9: [042-044, 079.53, V08]
    icd10: [B20-B24, B97.35, O98.7, Z21]
    names: AIDS
    terms: [HIV, human immunodeficiency virus, acquired immun* syndrome, acquired immune deficiency]
    borderline: {terms: AIDS}
    excludes: [counseling, inconclusive, nonspecific, negative, hearing]
  anemia:
    icd9: [280, 281, 283-285, 648.2]
    icd10: [D50-D53, D55, D59-D64, O90.81, O99.0]
    terms: [anemia*, anaemia*]
    borderline:
      icd9: [282.0-282.4, 282.6-282.9, 773.5, 776.5, 776.6]
      icd10: [D46.0-D46.4, D56, D57.0-D57.2, D57.4, D57.8, D58, P61.2-P61.4]
      terms: [thalass*emia, sickle cell disease, pancytopenia]
    excludes: [without anemia, fetal]

  dementia:
    icd9: [290, 291.2, 292.82, 294.1, 294.2, 331.0, 331.1, 331.82]
    icd10: [F00-F03, F10.27, F10.97, F13.27, F13.97, F18.17, F18.27, F18.97, F19.17, F19.27, F19.97,
      G30, G31.0, G31.83]
    terms: [dementia, alzheimer*, major neurocognitive, pick's disease]
  epilepsy:
    icd9: [345, 649.4]
    icd10: [G40, G41]
    terms: [epilep*, seizure disorder]
    borderline: {icd9: 780.39, icd10: R56.9, names: [seizure, seizures]}
    excludes: non epileptic
  Parkinson's disease:
    icd9: 332.0
    icd10: G20
    names: [parkinson's, parkinsons]
    terms: [parkinson's disease, parkinson* disease, paralysis agitans]
    borderline: {names: [parkinsonism, PD]}
  multiple sclerosis:
    icd9: 340
    icd10: G35
    terms: multiple sclerosis
    borderline: {names: MS}

  depression:
    icd9: [296.2, 296.3, 311]
    icd10: [F32, F33]
    names: [depression, "depression, unspecified", history of depression, anxiety and depression,
      anxiety with depression]
    terms: [major depress*, depressive disorder*, depressive episode*, MDD, recurrent depression,
      chronic depression, mild depression, moderate depression, severe depression]
    borderline:
      icd9: [296.82, 300.4, 309.0, 309.1]
      icd10: [F06.32, F34.1, F41.2, F43.21, F53.0]
      terms: dysthym*
    keywords: depression
    excludes: [bipolar, manic, schizoaffective, respiratory, ST, marrow, cerebral]
  anxiety:
    aliases: [anxiety, an anxiety disorder]
    icd9: 300.0
    icd10: F41
    terms: [anxiety, panic disorder, GAD]
    borderline:
      icd9: [293.84, 300.2, 309.24]
      icd10: [F06.4, F40, F43.22]
      terms: [panic, "*phobia"]
    excludes: [adjustment, photophobia, separation, induced]
  bipolar disorder:
    icd9: [296.0, 296.4-296.7, 296.80, 296.89]
    icd10: F31
    terms: [bipolar, manic depress*]
    borderline: {icd9: 296.1, icd10: F30}
    excludes: schizoaffective
  schizophrenia:
    icd9: [295.0-295.3, 295.5, 295.6, 295.8, 295.9]
    icd10: F20
    terms: [schizophrenia, schizophrenic]
    borderline: {icd9: [295.4, 295.7], icd10: F25, terms: [schizoaffective, schizophreniform]}
  alcohol use disorder:
    aliases: [alcohol use disorder, alcohol abuse or dependence]
    icd9: [291.0, 291.81, 303, 305.0]
    icd10: F10.1-F10.4
    terms: [alcohol use disorder, alcohol abuse, alcohol dependence, alcoholism, alcohol withdrawal,
      EtOH abuse, delirium tremens]
    borderline:
      icd9: [291, 357.5, 425.5, 535.3, 571.0-571.3, V11.3]
      icd10: [F10, G62.1, I42.6, K29.2, K70]
      terms: [alcoholic, alcohol use, alcohol induced, AUD]
    excludes: [non alcoholic, counseling, in family]
  opioid use disorder:
    aliases: [opioid use disorder, opioid abuse or dependence]
    icd9: [304.0, 304.7, 305.5]
    icd10: F11.1-F11.4
    terms: [opioid use disorder, opi* abuse, opi* dependence, opioid type dependence, heroin abuse,
      heroin dependence, OUD]
    borderline: {icd10: F11, terms: [opioid use, opi* withdrawal]}

  osteoarthritis:
    icd9: 715
    icd10: M15-M19
    terms: ["*osteoarthr*", degenerative joint disease, DJD]
    borderline: {terms: OA}
    excludes: osteoarthropathy
  rheumatoid arthritis:
    icd9: 714.0-714.2
    icd10: [M05, M06.0, M06.2, M06.3, M06.8, M06.9]
    terms: [rheumatoid arthritis, felty*]
    borderline: {icd9: [714.3, 714.81], icd10: [M08.0, M08.2-M08.4], terms: [RA, rheumatoid]}
  osteoporosis:
    icd9: 733.0
    icd10: M80-M82
    terms: [osteoporosis, osteoporotic]
  lupus:
    aliases: [lupus, SLE]
    icd9: 710.0
    icd10: M32
    names: lupus
    terms: [systemic lupus, lupus nephritis, SLE]
    borderline: {icd9: 695.4, icd10: L93, terms: lupus}
    excludes: [anticoagulant, vulgaris]
