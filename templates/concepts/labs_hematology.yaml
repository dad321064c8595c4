# Blood counts and coagulation.
# A blood-gas, whole-blood or point-of-care version of a laboratory test is borderline.
source: Names as MIMIC, eICU and LOINC (Regenstrief Institute) spell them.
defaults:
  kind: lab
  category: lab
  excludes: [urine, urinary, ur, fluid, CSF, cerebrospinal, ascites, pleural, peritoneal, synovial,
    dialysate, stool, fecal, marrow, sweat, ratio, clearance, presence, antibod*, Ab]
concepts:
  hemoglobin:
    aliases: [hemoglobin, Hgb, Hb]
    names: [hemoglobin, haemoglobin, Hgb, Hb, hemoglobin (Hgb), hemoglobin (g/dL),
      "hemoglobin [Mass/volume] in Blood"]
    borderline: {names: [POC hemoglobin, calculated hemoglobin, hemoglobin (blood gas)]}
    keywords: [h*emoglobin, Hgb, Hb]
    excludes: [A1c, A2, h*emoglobin A, h*emoglobin C, h*emoglobin F, h*emoglobin S, glyc*,
      corpuscular, absolute, free, electrophoresis, reticulocyte]
    units: &g_dl [g/dL, gm/dL, gram per deciliter]
  hematocrit:
    aliases: [hematocrit, Hct]
    names: [hematocrit, haematocrit, Hct, hematocrit (Hct), "hematocrit [Volume Fraction] of Blood",
      "hematocrit [Volume Fraction] of Blood by Automated count"]
    borderline: {names: [POC hematocrit, calculated hematocrit]}
    keywords: [h*ematocrit, Hct]
    units: &percent ["%", percent]
  white blood cell count:
    aliases: [WBC, white blood cell count, white count]
    names: [white blood cells, white blood cell count, white cell count, WBC, WBC count, WBC x 1000,
      leukocytes, leukocyte count, "leukocytes [#/volume] in Blood",
      "leukocytes [#/volume] in Blood by Automated count"]
    keywords: [WBC, WBCs, white blood, white cell*, leukocytes]
    excludes: [100 leukocytes, 100 WBC, leukocytes in blood, casts, clumps, morphology]
    units: &k_ul [K/uL, K/mcL, K/µL, K/mm3, K/cumm, 10^3/uL, 10^3/µL, 10^3/mcL, 10^3/mm3, 10³/µL,
      x10^3/uL, x10^3/µL, x10^3/mcL, 10E3/uL, x10E3/uL, 10^9/L, x10^9/L, 10E9/L, x10E9/L, thou/uL,
      thousand/uL, thousand per microliter]
  platelet count:
    aliases: [platelet count, PLT]
    names: [platelet count, platelets, platelet, PLT, PLT count, platelets x 1000,
      "platelets [#/volume] in Blood", "platelets [#/volume] in Blood by Automated count"]
    keywords: [platelet*, PLT, thrombocytes]
    excludes: [smear, clump*, large, giant, mean, width, morphology, estimate, function,
      aggregation, immature, factor]
    units: *k_ul
  red blood cell count:
    aliases: [RBC, red blood cell count]
    names: [red blood cells, red blood cell count, RBC, RBC count, erythrocytes,
      "erythrocytes [#/volume] in Blood by Automated count"]
    keywords: [RBC, red blood, erythrocytes]
    excludes: [morphology, fragments, nucleated, width, folate, casts]
    units: [M/uL, M/mcL, M/µL, 10^6/uL, 10^6/µL, x10^6/uL, x10E6/uL, 10^12/L, x10^12/L, million/uL,
      million per microliter]
  MCV:
    aliases: [MCV, mean corpuscular volume]
    names: [MCV, mean corpuscular volume, mean cell volume,
      "MCV [Entitic volume] by Automated count"]
    keywords: [MCV, corpuscular volume]
    units: [fL, femtoliter]
  MCH:
    names: [MCH, mean corpuscular hemoglobin, "MCH [Entitic mass] by Automated count"]
    keywords: MCH
    units: [pg, picogram]
  RDW:
    names: [RDW, RDW-CV, red cell distribution width,
      "erythrocyte distribution width [Ratio] by Automated count"]
    keywords: [RDW, cell distribution width]
    excludes: SD
    units: *percent
  neutrophil percentage:
    names: [neutrophils, "neutrophils %", polys, segs, segmented neutrophils,
      neutrophils/100 leukocytes in Blood by Automated count]
    keywords: [neutrophil*, neut, neuts]
    excludes: [abs*, count, "#", band*, hypersegmented, cytoplasmic]
    units: *percent
  band neutrophils:
    aliases: [band percentage, bands]
    names: [bands, "bands %", band neutrophils, "band neutrophils %",
      band form neutrophils/100 leukocytes in Blood,
      band form neutrophils/100 leukocytes in Blood by Manual count]
    keywords: [band, bands]
    excludes: [abs*, "#", oligoclonal]
    units: *percent
  lymphocyte percentage:
    names: [lymphocytes, "lymphocytes %", lymphs,
      lymphocytes/100 leukocytes in Blood by Automated count]
    borderline: {names: "lymphocytes, percent"}
    keywords: [lymphocyte*, lymph, lymphs]
    excludes: [abs*, count, "#", atypical, reactive, variant]
    units: *percent
  absolute neutrophil count:
    aliases: [ANC, absolute neutrophil count]
    names: [absolute neutrophil count, ANC, absolute neutrophils, neutrophils abs, "neutrophils #",
      "neutrophils [#/volume] in Blood by Automated count"]
    keywords: [ANC, abs* neut*, neut* abs*]
    units: *k_ul
  ESR:
    aliases: [ESR, sed rate]
    names: [ESR, sed rate, sedimentation rate, erythrocyte sedimentation rate,
      erythrocyte sedimentation rate by Westergren method]
    keywords: [ESR, sedimentation, sed rate]
    units: [mm/h, mm/hr, mm/hour]
  INR:
    names: [INR, INR(PT), international normalized ratio,
      INR in Platelet poor plasma by Coagulation assay]
    borderline: {names: [POC INR, INR in Blood by Coagulation assay]}
    keywords: INR
  prothrombin time:
    aliases: [PT, prothrombin time]
    names: [PT, PT (sec), PT (seconds), protime, prothrombin time, prothrombin time (PT)]
    keywords: [PT, protime, prothrombin time]
    excludes: INR
    units: &seconds [s, sec, secs, second, seconds]
  partial thromboplastin time:
    aliases: [PTT, aPTT]
    names: [PTT, aPTT, partial thromboplastin time, activated partial thromboplastin time,
      aPTT in Platelet poor plasma by Coagulation assay]
    keywords: [PTT, aPTT, thromboplastin]
    units: *seconds
  fibrinogen:
    names: [fibrinogen, fibrinogen level, "fibrinogen, functional",
      "fibrinogen [Mass/volume] in Platelet poor plasma by Coagulation assay"]
    keywords: fibrinogen
    excludes: degradation
    units: &mg_dl [mg/dL, milligram per deciliter]
  haptoglobin:
    names: [haptoglobin, "haptoglobin [Mass/volume] in Serum or Plasma"]
    keywords: haptoglobin
    units: *mg_dl
