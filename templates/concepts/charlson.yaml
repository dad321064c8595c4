# The 17 groups of the Charlson comorbidity index. The core codes are exactly Quan's. Borderline
# codes are later or ICD-10-CM codes for the same conditions. A row without a code is never core.
source: >-
  Quan H et al., Coding algorithms for defining comorbidities in ICD-9-CM and ICD-10 administrative
  data, Med Care 2005;43(11):1130-9. Codes from comorbidipy 0.8.0 (MIT licence).
defaults:
  kind: diagnosis
  category: charlson
  asked: false
  excludes: [family history, screening, rule out, r/o]
concepts:
  Charlson myocardial infarction:
    icd9: [410, 412]
    icd10: [I21, I22, I25.2]
    borderline: {terms: [myocardial infarct*, MI, STEMI, NSTEMI]}
  Charlson heart failure:
    icd9: [398.91, 402.01, 402.11, 402.91, 404.01, 404.03, 404.11, 404.13, 404.91, 404.93,
      425.4-425.9, 428]
    icd10: [I09.9, I11.0, I13.0, I13.2, I25.5, I42.0, I42.5-I42.9, I43, I50, P29.0]
    borderline: {icd10: I09.81, terms: [heart failure, CHF, cardiomyopathy]}
  Charlson peripheral vascular disease:
    icd9: [093.0, 437.3, 440, 441, 443.1-443.9, 447.1, 557.1, 557.9, V43.4]
    icd10: [I70, I71, I73.1, I73.8, I73.9, I77.1, I79.0, I79.2, K55.1, K55.8, K55.9, Z95.8, Z95.9]
    borderline:
      terms: [peripheral vascular, peripheral arter*, PVD, aortic aneurysm, aortic dissection]
  Charlson cerebrovascular disease:
    icd9: [362.34, 430-438]
    icd10: [G45, G46, H34.0, I60-I69]
    borderline:
      terms: [stroke, CVA, TIA, cerebrovascular, cerebral infarct*, subarachnoid hemorrhage]
  Charlson dementia:
    icd9: [290, 294.1, 331.2]
    icd10: [F00-F03, F05.1, G30, G31.1]
    borderline: {icd9: 294.2, terms: [dementia, alzheimer*]}
  Charlson chronic pulmonary disease:
    icd9: [416.8, 416.9, 490-505, 506.4, 508.1, 508.8]
    icd10: [I27.8, I27.9, J40-J47, J60-J67, J68.4, J70.1, J70.3]
    borderline: {icd10: J4A, terms: [COPD, chronic obstructive, asthma, emphysema, bronchiectasis]}
  Charlson rheumatic disease:
    icd9: [446.5, 710.0-710.4, 714.0-714.2, 714.8, 725]
    icd10: [M05, M06, M31.5, M32-M34, M35.1, M35.3, M36.0]
    borderline: {terms: [rheumatoid, lupus, scleroderma, polymyositis, polymyalgia]}
  Charlson peptic ulcer disease:
    icd9: 531-534
    icd10: K25-K28
    borderline: {terms: [peptic ulcer, gastric ulcer, duodenal ulcer]}
  Charlson mild liver disease:
    icd9: [070.22, 070.23, 070.32, 070.33, 070.44, 070.54, 070.6, 070.9, 570, 571, 573.3, 573.4,
      573.8, 573.9, V42.7]
    icd10: [B18, K70.0-K70.3, K70.9, K71.3-K71.5, K71.7, K73, K74, K76.0, K76.2-K76.4, K76.8, K76.9,
      Z94.4]
    borderline: {terms: [cirrhosis, hepatitis, liver disease, liver transplant*]}
  Charlson diabetes without complications:
    icd9: [250.0-250.3, 250.8, 250.9]
    icd10: [E10.0, E10.1, E10.6, E10.8, E10.9, E11.0, E11.1, E11.6, E11.8, E11.9, E12.0, E12.1,
      E12.6, E12.8, E12.9, E13.0, E13.1, E13.6, E13.8, E13.9, E14.0, E14.1, E14.6, E14.8, E14.9]
    borderline:
      icd9: [249.0-249.3, 249.8, 249.9]
      icd10: [E08.0, E08.1, E08.6, E08.8, E08.9, E09.0, E09.1, E09.6, E09.8, E09.9, E10.A]
      terms: [diabetes, diabetic, DKA]
    excludes: insipidus
  Charlson diabetes with complications:
    icd9: 250.4-250.7
    icd10: [E10.2-E10.5, E10.7, E11.2-E11.5, E11.7, E12.2-E12.5, E12.7, E13.2-E13.5, E13.7,
      E14.2-E14.5, E14.7]
    borderline:
      icd9: 249.4-249.7
      icd10: [E08.2-E08.5, E09.2-E09.5]
      terms: [diabetic *pathy, diabetes mellitus with, due to * diabetes, due to type * diabetes]
  Charlson paraplegia:
    icd9: [334.1, 342, 343, 344.0-344.6, 344.9]
    icd10: [G04.1, G11.4, G80.1, G80.2, G81, G82, G83.0-G83.4, G83.9]
    borderline: {terms: [hemiplegia, hemiparesis, paraplegia, quadriplegia, tetraplegia]}
  Charlson renal disease:
    icd9: [403.01, 403.11, 403.91, 404.02, 404.03, 404.12, 404.13, 404.92, 404.93, 582, 583.0-583.7,
      585, 586, 588.0, V42.0, V45.1, V56]
    icd10: [I12.0, I13.1, N03.2-N03.7, N05.2-N05.7, N18, N19, N25.0, Z49.0-Z49.2, Z94.0, Z99.2]
    borderline:
      icd10: Z49.3
      terms: [chronic kidney, chronic renal, CKD, ESRD, end stage renal, kidney transplant*,
        renal transplant*]
  Charlson cancer:
    icd9: [140-172, 174-195, 200-208, 238.6]
    icd10: [C00-C26, C30-C34, C37-C41, C43, C45-C58, C60-C76, C81-C85, C88, C90-C97]
    borderline:
      icd9: 209.0-209.3
      icd10: [C4A, C7A, C86]
      terms: [cancer, CA, "*carcinoma", "*sarcoma", malignant neoplasm, melanoma, leukemia,
        lymphoma, myeloma]
  Charlson severe liver disease:
    icd9: [456.0-456.2, 572.2-572.8]
    icd10: [I85.0, I85.9, I86.4, I98.2, K70.4, K71.1, K72.1, K72.9, K76.5-K76.7]
    borderline:
      icd10: [I85.1, K76.82]
      terms: [varices, variceal, portal hypertension, hepatic encephalopathy, hepatorenal,
        hepatic failure, liver failure]
  Charlson metastatic tumor:
    icd9: 196-199
    icd10: C77-C80
    borderline: {icd9: 209.7, icd10: C7B, terms: [metasta*, secondary malignant]}
  Charlson aids:
    icd9: 042-044
    icd10: [B20-B22, B24]
    borderline: {terms: [AIDS, HIV, human immunodeficiency]}
