# Cancers. A personal history of one does not count.
source: Codes and titles of ICD-9-CM and ICD-10-CM (NCHS and CMS) and of ICD-10 (WHO).
defaults:
  kind: diagnosis
  category: disease
  excludes: [family history, family hx, FH, FHx, screening, rule out, ruled out, r/o, suspected,
    possible, probable, suspicion, concern for, at risk, risk of, risk for, no evidence, no history,
    no known, negative for, exposure to, vaccin*, immunization, prophylaxis, fear of, history, hx,
    h/o, s/p, benign, in situ, susceptibility, uncertain behavior, smear, following treatment,
    after completed treatment]
concepts:
  cancer:
    aliases: [cancer, a malignancy]
    icd9: [140-172, 174-208, 209.0-209.3, 209.7]
    icd10: [C00-C43, C45-C97, C4A, C7A, C7B]
    terms: [cancer, "*carcinoma", carcinomatosis, "*sarcoma", malignancy, malignant neoplasm*,
      malignant tumo*r, malignant carcinoid, melanoma, mesothelioma, glioblastoma, myeloma,
      metastatic, metastas*s]
    concepts: [lung cancer, breast cancer, prostate cancer, colorectal cancer, leukemia, lymphoma]
    borderline:
      icd9: [173, 238.7]
      icd10: [C44, D45, D46, O9A.1]
      terms: [CA, tumor, tumors, tumour, neoplasm, myelodysplastic, lymphoproliferative,
        plasmacytoma]
  metastatic cancer:
    aliases: [metastatic cancer, metastatic disease]
    icd9: [196-198, 199.0, 209.7]
    icd10: [C77-C79, C7B, C80.0]
    terms: [metastatic, metastas*s, mets, secondary malignant, secondary and unspecified malignant,
      disseminated malignant, carcinomatosis, liver secondary]
    keywords: [secondary * tumo*]
  lung cancer:
    icd9: 162.2-162.9
    icd10: C34
    terms: [lung cancer, lung CA, lung *carcinoma, cancer of lung, "*carcinoma of lung", NSCLC,
      SCLC, malignant * of lung, malignant * of bronchus, malignant * of * bronchus,
      lobe bronchus or lung, lobe * bronchus or lung, unspecified bronchus or lung]
    keywords: [neoplasm of lung, neoplasm of * lung, bronchus or lung, bronchus and lung]
    excludes: &secondary [secondary, metastatic to]
  breast cancer:
    icd9: [174, 175]
    icd10: C50
    terms: [breast cancer, breast CA, breast *carcinoma, cancer of breast, "*carcinoma of breast",
      malignant * of breast, malignant * of * breast]
    borderline: {icd9: 233.0, icd10: D05, terms: DCIS}
    keywords: [neoplasm of breast, "*male breast"]
    excludes: *secondary
  prostate cancer:
    icd9: 185
    icd10: C61
    terms: [prostat* cancer, prostate CA, prostat* *carcinoma, cancer of prostate,
      "*carcinoma of prostate", malignant * of prostate]
    keywords: neoplasm of prostate
    excludes: *secondary
  colorectal cancer:
    icd9: [153, 154.0, 154.1]
    icd10: C18-C20
    terms: [colo* cancer, colon CA, rectal cancer, rectal CA, colo* *carcinoma, rectal *carcinoma,
      "*carcinoma of colon", malignant * of colon, malignant * of * colon, malignant * of rectum,
      malignant * of rectosigmoid, malignant * of cecum]
    keywords: [neoplasm of colon, neoplasm of rectum, neoplasm of * flexure, sites of colon, CRC]
    excludes: *secondary
  leukemia:
    icd9: [202.4, 203.1, 204-208]
    icd10: [C90.1, C91-C93, C94.0-C94.3, C94.7, C94.8, C95]
    terms: ["*leuk*emia*", AML, CLL, CML]
    borderline: {names: ALL}
  lymphoma:
    icd9: [200, 201, 202.0-202.2, 202.7, 202.8]
    icd10: [C81-C86, C88.4]
    terms: [lymphoma*, hodgkin*, mycosis fungoides, sezary, DLBCL, NHL]
    borderline: {icd9: 273.3, icd10: [C88.0, C91.5]}
