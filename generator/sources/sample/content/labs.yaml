# Lab tests, grouped by panel: [itemid, label, fluid, unit, normal low, normal high, typical value,
# relative spread, decimal places]. As in MIMIC-IV, "Glucose" and "pH" each occur in two fluids.
basic metabolic:
  sodium: [50983, Sodium, Blood, mEq/L, 133, 145, 139, 0.025, 0]
  potassium: [50971, Potassium, Blood, mEq/L, 3.3, 5.1, 4.1, 0.11, 1]
  chloride: [50902, Chloride, Blood, mEq/L, 96, 108, 102, 0.04, 0]
  bicarbonate: [50882, Bicarbonate, Blood, mEq/L, 22, 32, 25.5, 0.11, 0]
  urea nitrogen: [51006, Urea Nitrogen, Blood, mg/dL, 6, 20, 15, 0.3, 0]
  creatinine: [50912, Creatinine, Blood, mg/dL, 0.5, 1.2, 0.9, 0.22, 1]
  glucose: [50931, Glucose, Blood, mg/dL, 70, 100, 98, 0.18, 0]
blood count:
  hemoglobin: [51222, Hemoglobin, Blood, g/dL, 12, 17.5, 12.8, 0.1, 1]
  hematocrit: [51221, Hematocrit, Blood, "%", 36, 51, 38.5, 0.1, 1]
  white cells: [51301, White Blood Cells, Blood, K/uL, 4, 10, 7.6, 0.27, 1]
  platelets: [51265, Platelet Count, Blood, K/uL, 150, 400, 230, 0.28, 0]
minerals:
  calcium: [50893, "Calcium, Total", Blood, mg/dL, 8.4, 10.3, 8.9, 0.06, 1]
  magnesium: [50960, Magnesium, Blood, mg/dL, 1.6, 2.6, 2, 0.14, 1]
  phosphate: [50970, Phosphate, Blood, mg/dL, 2.7, 4.5, 3.4, 0.2, 1]
coagulation:
  inr: [51237, INR(PT), Blood, null, 0.9, 1.1, 1.1, 0.12, 1]
  ptt: [51275, PTT, Blood, sec, 25, 36.5, 31, 0.15, 1]
liver:
  alt: [50861, Alanine Aminotransferase (ALT), Blood, IU/L, 0, 40, 26, 0.45, 0]
  ast: [50878, Aspartate Aminotransferase (AST), Blood, IU/L, 0, 40, 29, 0.4, 0]
  alkaline phosphatase: [50863, Alkaline Phosphatase, Blood, IU/L, 40, 130, 88, 0.35, 0]
  bilirubin: [50885, "Bilirubin, Total", Blood, mg/dL, 0, 1.5, 0.7, 0.45, 1]
  albumin: [50862, Albumin, Blood, g/dL, 3.5, 5.2, 3.8, 0.12, 1]
blood gas:
  blood ph: [50820, pH, Blood, units, 7.35, 7.45, 7.39, 0.007, 2]
  pco2: [50818, pCO2, Blood, mm Hg, 35, 45, 40, 0.13, 0]
  po2: [50821, pO2, Blood, mm Hg, 85, 105, 98, 0.2, 0]
  lactate: [50813, Lactate, Blood, mmol/L, 0.5, 2, 1.4, 0.35, 1]
cardiac enzymes:
  troponin: [51003, Troponin T, Blood, ng/mL, 0, 0.01, 0.015, 0.5, 2]
  ck-mb: [50911, "Creatine Kinase, MB Isoenzyme", Blood, ng/mL, 0, 10, 4, 0.4, 0]
lipids:
  total cholesterol: [50907, "Cholesterol, Total", Blood, mg/dL, 0, 199, 172, 0.18, 0]
  triglycerides: [51000, Triglycerides, Blood, mg/dL, 0, 149, 115, 0.35, 0]
iron:
  iron: [50952, Iron, Blood, ug/dL, 30, 160, 50, 0.45, 0]
  ferritin: [50924, Ferritin, Blood, ng/mL, 30, 400, 180, 0.6, 0]
urinalysis:
  urine ph: [51491, pH, Urine, units, 5, 8, 6.1, 0.12, 1]
  urine white cells: [51516, WBC, Urine, "#/hpf", 0, 5, 3, 0.6, 0]
  urine glucose: [51478, Glucose, Urine, mg/dL, 0, 15, 12, 0.7, 0]
  urine color: [51508, Urine Color, Urine, null, null, null, null, 0, 0]
urine chemistry:
  urine sodium: [51100, "Sodium, Urine", Urine, mEq/L, null, null, 42, 0.5, 0]
  urine creatinine: [51082, "Creatinine, Urine", Urine, mg/dL, null, null, 75, 0.5, 0]
natriuretic peptide:
  ntprobnp: [50963, NTproBNP, Blood, pg/mL, 0, 450, 280, 0.5, 0]
glycated hemoglobin:
  hemoglobin a1c: [50852, "% Hemoglobin A1c", Blood, "%", 4.8, 5.9, 5.5, 0.08, 1]
thyroid:
  tsh: [50993, Thyroid Stimulating Hormone, Blood, uIU/mL, 0.27, 4.2, 1.9, 0.5, 2]
inflammation:
  crp: [50889, C-Reactive Protein, Blood, mg/L, 0, 5, 5, 0.6, 1]
lipase:
  lipase: [50956, Lipase, Blood, IU/L, 0, 60, 36, 0.45, 0]
vancomycin level:
  vancomycin: [51009, Vancomycin, Blood, ug/mL, 10, 20, 15, 0.35, 1]
