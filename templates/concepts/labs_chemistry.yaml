# Electrolytes, kidney function, metabolites and blood gases.
# A blood-gas, whole-blood or point-of-care version of a laboratory test is borderline.
source: Names as MIMIC, eICU and LOINC (Regenstrief Institute) spell them.
defaults:
  kind: lab
  category: lab
  excludes: [urine, urinary, ur, fluid, CSF, cerebrospinal, ascites, pleural, peritoneal, synovial,
    dialysate, stool, fecal, marrow, sweat, ratio, clearance, presence, antibod*, Ab]
concepts:
  sodium:
    aliases: [sodium, Na, serum sodium]
    names: [sodium, serum sodium, plasma sodium, sodium level, sodium lvl, Na,
      "sodium [Moles/volume] in Serum or Plasma"]
    borderline: {names: [whole blood sodium, POC sodium, "sodium [Moles/volume] in Blood"]}
    keywords: [sodium, Na]
    excludes: excretion
    units: &meq_l [mEq/L, mmol/L, millimole per liter, milliequivalent per liter]
  potassium:
    aliases: [potassium, K, serum potassium]
    names: [potassium, serum potassium, plasma potassium, potassium level, potassium lvl, K,
      "potassium [Moles/volume] in Serum or Plasma"]
    borderline: {names: [whole blood potassium, POC potassium, "potassium [Moles/volume] in Blood"]}
    keywords: [potassium, K]
    excludes: [vitamin, K/uL, K/mcL, K/mm3, hydroxide]
    units: *meq_l
  chloride:
    aliases: [chloride, Cl]
    names: [chloride, serum chloride, plasma chloride, chloride level, chloride lvl, Cl,
      "chloride [Moles/volume] in Serum or Plasma"]
    borderline: {names: [whole blood chloride, POC chloride, "chloride [Moles/volume] in Blood"]}
    keywords: [chloride, Cl]
    units: *meq_l
  bicarbonate:
    aliases: [bicarbonate, bicarb]
    names: [bicarbonate, serum bicarbonate, plasma bicarbonate, bicarbonate level, bicarbonate lvl,
      bicarb, CO2, carbon dioxide, "bicarbonate [Moles/volume] in Serum or Plasma",
      "carbon dioxide, total [Moles/volume] in Serum or Plasma"]
    borderline:
      names: [whole blood bicarbonate, POC bicarbonate, "bicarbonate [Moles/volume] in Blood",
        "carbon dioxide, total [Moles/volume] in Blood", "calculated bicarbonate, whole blood",
        HCO3, total CO2, calculated total CO2]
    keywords: [bicarb*, HCO3, CO2, TCO2, carbon dioxide]
    excludes: [partial pressure, tidal]
    units: *meq_l
  anion gap:
    names: [anion gap, AGAP, anion gap in Serum or Plasma, anion gap 3 in Serum or Plasma]
    keywords: anion gap
    units: *meq_l
  urea nitrogen:
    aliases: [BUN, blood urea nitrogen, urea nitrogen]
    names: [urea nitrogen, serum urea nitrogen, plasma urea nitrogen, urea nitrogen level,
      urea nitrogen lvl, BUN, blood urea nitrogen, urea nitrogen (BUN), blood urea nitrogen (BUN),
      "urea nitrogen [Mass/volume] in Serum or Plasma"]
    borderline:
      names: [whole blood urea nitrogen, POC urea nitrogen, "urea nitrogen [Mass/volume] in Blood"]
    keywords: [urea, BUN]
    excludes: creatinine
    units: &mg_dl [mg/dL, milligram per deciliter]
  creatinine:
    aliases: [creatinine, Cr, serum creatinine]
    names: [creatinine, serum creatinine, plasma creatinine, creatinine level, creatinine lvl,
      creat, Cr, SCr, creatinine (mg/dL), "creatinine [Mass/volume] in Serum or Plasma"]
    borderline:
      names: [whole blood creatinine, POC creatinine, "creatinine [Mass/volume] in Blood"]
    keywords: [creatinine, creat, Cr]
    excludes: [GFR, eGFR, glomerular, kinase, BUN, urea]
    units: *mg_dl
  glucose:
    aliases: [glucose, blood glucose, blood sugar]
    names: [glucose, serum glucose, plasma glucose, glucose level, glucose lvl, glu, blood glucose,
      random glucose, glucose (mg/dL), "glucose [Mass/volume] in Serum or Plasma"]
    borderline:
      names: [whole blood glucose, POC glucose, "glucose [Mass/volume] in Blood", bedside glucose,
        fingerstick glucose, fasting glucose]
    keywords: [glucose, glu, blood sugar]
    excludes: [estimated, average, dehydrogenase]
    units: *mg_dl
  calcium:
    aliases: [calcium, total calcium]
    names: [calcium, serum calcium, plasma calcium, calcium level, calcium lvl, Ca, total calcium,
      "calcium [Mass/volume] in Serum or Plasma"]
    borderline:
      names: [whole blood calcium, POC calcium, "calcium [Mass/volume] in Blood", corrected calcium]
    keywords: calcium
    excludes: [ionized, ionised, free, oxalate]
    units: *mg_dl
  ionized calcium:
    aliases: [ionized calcium, iCa]
    names: [ionized calcium, ionised calcium, free calcium, iCa,
      "calcium.ionized [Moles/volume] in Blood",
      "calcium.ionized [Moles/volume] in Serum or Plasma"]
    keywords: [ionized, ionised, iCa]
    excludes: magnesium
    units: &mmol_l [mmol/L, millimole per liter]
  magnesium:
    aliases: [magnesium, Mg]
    names: [magnesium, serum magnesium, plasma magnesium, magnesium level, magnesium lvl, Mg, mag,
      "magnesium [Mass/volume] in Serum or Plasma"]
    keywords: magnesium
    units: *mg_dl
  phosphate:
    aliases: [phosphate, phosphorus, phos]
    names: [phosphate, serum phosphate, plasma phosphate, phosphate level, phosphate lvl,
      phosphorus, serum phosphorus, phosphorus level, inorganic phosphorus, phos, PO4,
      "phosphate [Mass/volume] in Serum or Plasma"]
    keywords: [phosphate, phosphor*s, phos]
    excludes: [alk, alkaline, dehydrogenase]
    units: *mg_dl
  serum osmolality:
    names: [osmolality, serum osmolality, plasma osmolality, measured osmolality,
      osmolality of Serum or Plasma]
    borderline: {names: calculated osmolality}
    keywords: [osmolality, osm]
    units: [mOsm/kg, mOsm/kg H2O, mOsmol/kg, mmol/kg]
  uric acid:
    names: [uric acid, serum uric acid, plasma uric acid, uric acid level, uric acid lvl, urate,
      "urate [Mass/volume] in Serum or Plasma"]
    keywords: [uric, urate]
    excludes: crystals
    units: *mg_dl
  lactate:
    aliases: [lactate, lactic acid]
    names: [lactate, serum lactate, plasma lactate, lactate level, lactate lvl, lactic acid,
      lactic acid level, "lactate [Moles/volume] in Serum or Plasma"]
    borderline:
      names: [whole blood lactate, POC lactate, "lactate [Moles/volume] in Blood",
        "lactate [Moles/volume] in Arterial blood", "lactate [Moles/volume] in Venous blood"]
    keywords: [lactate, lactic]
    excludes: dehydrogenase
    units: *meq_l
  hemoglobin A1c:
    aliases: [HbA1c, A1c, hemoglobin A1c]
    names: [hemoglobin A1c, "% hemoglobin A1c", HbA1c, Hgb A1c, A1c, glycated hemoglobin,
      hemoglobin A1c/hemoglobin.total in Blood]
    keywords: [A1c, HbA1c, HgbA1c, glycated, glycosylated, glycohemoglobin]
    excludes: absolute
    units: &percent ["%", percent]
  total cholesterol:
    names: [total cholesterol, cholesterol, chol, serum cholesterol,
      "cholesterol [Mass/volume] in Serum or Plasma"]
    keywords: cholesterol
    excludes: [HDL, LDL, VLDL]
    units: *mg_dl
  LDL cholesterol:
    aliases: [LDL, LDL cholesterol]
    names: [LDL, LDL cholesterol, LDL-C, LDL calculated, LDL direct, "cholesterol, LDL, calculated",
      "cholesterol, LDL, measured", "cholesterol in LDL [Mass/volume] in Serum or Plasma",
      "cholesterol in LDL [Mass/volume] in Serum or Plasma by calculation",
      "cholesterol in LDL [Mass/volume] in Serum or Plasma by Direct assay"]
    keywords: [LDL, low density]
    units: *mg_dl
  HDL cholesterol:
    aliases: [HDL, HDL cholesterol]
    names: [HDL, HDL cholesterol, HDL-C, "cholesterol in HDL [Mass/volume] in Serum or Plasma"]
    keywords: [HDL, high density]
    excludes: non HDL
    units: *mg_dl
  triglycerides:
    names: [triglycerides, triglyceride, trig, TG, "triglyceride [Mass/volume] in Serum or Plasma"]
    keywords: triglycer*
    units: *mg_dl

  # MIMIC does not say in these names whether the blood is arterial, so no alias does.
  blood pH:
    aliases: [blood pH, blood gas pH]
    names: [pH, blood pH, arterial pH, pH (blood gas), pH of Blood, pH of Arterial blood]
    borderline: {names: [venous pH, pH of Venous blood]}
    keywords: pH
    excludes: gastric
  pCO2:
    names: [pCO2, PaCO2, arterial pCO2, "carbon dioxide [Partial pressure] in Blood",
      "carbon dioxide [Partial pressure] in Arterial blood"]
    borderline: {names: venous pCO2}
    keywords: [pCO2, PaCO2, PvCO2, carbon dioxide partial]
    units: &mm_hg [mmHg, mm Hg, torr, millimeter mercury column]
  pO2:
    names: [pO2, PaO2, arterial pO2, "oxygen [Partial pressure] in Blood",
      "oxygen [Partial pressure] in Arterial blood"]
    borderline: {names: venous pO2}
    keywords: [pO2, PaO2, PvO2, oxygen partial]
    excludes: FiO2
    units: *mm_hg
  base excess:
    names: [base excess, BE, arterial base excess, base excess in Blood by calculation,
      base excess in Arterial blood by calculation]
    borderline: {names: base deficit}
    keywords: base excess
    units: *meq_l
