# Chronic conditions. `chance` is the fraction of 60-year-olds who have the condition.

hypertension:
  chance: 0.45
  diagnoses:
    Essential (primary) hypertension: 0.9
  drugs: {Lisinopril: 0.45, Amlodipine: 0.35, Hydrochlorothiazide: 0.2, Hydralazine: 0.12}
  shifts: {systolic: 1.15, diastolic: 1.1}
  findings:
    tortuous aorta: {chance: 0.25, sites: [aortic arch]}

hyperlipidemia:
  chance: 0.35
  diagnoses:
    Hyperlipidemia, unspecified: 0.9
  drugs: {Atorvastatin: 0.6, Simvastatin: 0.25}
  labs: {lipids: 0.25}
  shifts: {total cholesterol: 1.3, triglycerides: 1.6}

diabetes:
  chance: 0.25
  diagnoses:
    Type 2 diabetes mellitus without complications: 0.9
    Long term (current) use of insulin: 0.35
  drugs: {Insulin: 0.8, Metformin: 0.35, Dextrose 50%: 0.35}
  labs: {glycated hemoglobin: 0.45}
  shifts: {glucose: 1.6, hemoglobin a1c: 1.45}
  intakes: {Insulin - Regular: 1}

coronary disease:
  chance: 0.2
  diagnoses:
    Atherosclerotic heart disease of native coronary artery without angina pectoris: 0.9
    Old myocardial infarction: 0.3
  drugs: {Aspirin: 0.85, Metoprolol Tartrate: 0.6, Atorvastatin: 0.6}
  findings:
    vascular calcification: {chance: 0.5, sites: [aortic arch, cardiac silhouette, neck]}
    cabg grafts: {chance: 0.2, sites: [cardiac silhouette]}

heart failure:
  chance: 0.15
  death: 0.15
  diagnoses:
    Chronic systolic (congestive) heart failure: 0.8
  drugs: {Furosemide: 0.8, Carvedilol: 0.45, Spironolactone: 0.25}
  labs: {natriuretic peptide: 0.5}
  shifts: {ntprobnp: 8}
  findings:
    enlarged cardiac silhouette: {chance: 0.9, sites: [cardiac silhouette]}
    cardiac pacer and wires: {chance: 0.3, sites: [left chest wall, right atrium, svc]}
    vascular redistribution: {chance: 0.25, sites: [both upper lung zone, both hilar structures]}

atrial fibrillation:
  chance: 0.16
  diagnoses:
    Unspecified atrial fibrillation: 0.9
    Long term (current) use of anticoagulants: 0.5
  drugs: {Warfarin: 0.5, Apixaban: 0.3, Metoprolol Tartrate: 0.6, Diltiazem: 0.25}
  labs: {coagulation: 1.5}
  shifts: {inr: 1.9, heart rate: 1.12}
  findings:
    enlarged cardiac silhouette: {chance: 0.35, sites: [cardiac silhouette]}
    prosthetic valve: {chance: 0.15, sites: [cardiac silhouette]}

copd:
  chance: 0.14
  death: 0.08
  diagnoses:
    Chronic obstructive pulmonary disease, unspecified: 0.85
    Nicotine dependence, cigarettes, uncomplicated: 0.4
  drugs: {Tiotropium Bromide: 0.6, Albuterol Inhaler: 0.6, Nicotine Patch: 0.25}
  shifts: {oxygen saturation: 0.96, pco2: 1.2}
  findings:
    copd/emphysema: {chance: 0.85, sites: [both upper lung zone, both apical zone]}
    hyperaeration: {chance: 0.7, sites: [both upper lung zone, both lower lung zone]}
    cyst/bullae: {chance: 0.4, sites: [apical zone, upper lung zone]}

chronic kidney disease:
  chance: 0.14
  death: 0.08
  diagnoses:
    Chronic kidney disease, unspecified: 0.9
    Anemia in chronic kidney disease: 0.35
  procedures:
    Performance of Urinary Filtration, Intermittent, Less than 6 Hours Per Day: 0.2
  drugs: {Sevelamer Carbonate: 0.3, Calcitriol: 0.25}
  shifts: {creatinine: 2.3, urea nitrogen: 2.2, phosphate: 1.3, hemoglobin: 0.85, hematocrit: 0.85}

cirrhosis:
  chance: 0.06
  age_trend: 0
  death: 0.2
  diagnoses:
    Alcoholic cirrhosis of liver without ascites: 0.9
    Portal hypertension: 0.5
    Thrombocytopenia, unspecified: 0.4
  drugs: {Lactulose: 0.7, Rifaximin: 0.5, Spironolactone: 0.5, Thiamine: 0.4}
  labs: {liver: 1.5, coagulation: 1}
  shifts: {bilirubin: 4, albumin: 0.7, inr: 1.5, platelets: 0.45, ast: 2}
  findings:
    elevated hemidiaphragm: {chance: 0.5, sites: [right hemidiaphragm]}

lung cancer:
  chance: 0.08
  death: 0.45
  diagnoses:
    Malignant neoplasm of unspecified part of unspecified bronchus or lung: 0.95
    Secondary malignant neoplasm of bone: 0.3
  drugs: {Oxycodone: 0.5, Dexamethasone: 0.35}
  films: 0.5
  findings:
    lung cancer: {chance: 0.9, sites: [upper lung zone, mid lung zone, hilar structures]}
    mass/nodule (not otherwise specified):
      chance: 0.9
      sites: [upper lung zone, mid lung zone, hilar structures]
    multiple masses/nodules: {chance: 0.45, sites: [both mid lung zone, both lower lung zone]}
    enlarged hilum: {chance: 0.45, sites: [hilar structures]}
    bone lesion: {chance: 0.45, sites: [spine, chest wall, shoulder, clavicle]}
    chest port: {chance: 0.55, sites: [chest wall, svc, cavoatrial junction]}
    superior mediastinal mass/enlargement: {chance: 0.3, sites: [upper mediastinum]}

pulmonary fibrosis:
  chance: 0.05
  death: 0.2
  diagnoses:
    Pulmonary fibrosis, unspecified: 0.9
  drugs: {Prednisone: 0.5}
  findings:
    interstitial lung disease: {chance: 0.9, sites: [both lower lung zone, both mid lung zone]}
    increased reticular markings/ild pattern:
      chance: 0.9
      sites: [both lower lung zone, both mid lung zone, both costophrenic angle]
    low lung volumes: {chance: 0.5, sites: [both lung]}

old granulomas:
  chance: 0.09
  age_trend: 0
  diagnoses:
    Personal history of tuberculosis: 0.3
  findings:
    granulomatous disease: {chance: 0.75, sites: [upper lung zone, apical zone, hilar structures]}
    calcified nodule: {chance: 0.85, sites: [upper lung zone, mid lung zone, hilar structures]}
    pleural/parenchymal scarring: {chance: 0.7, sites: [apical zone, upper lung zone]}

osteoarthritis:
  chance: 0.2
  age_trend: 2
  diagnoses:
    Unspecified osteoarthritis, unspecified site: 0.6
    Age-related osteoporosis without current pathological fracture: 0.3
  drugs: {Vitamin D: 0.4, Tramadol: 0.25}
  findings:
    spinal degenerative changes: {chance: 0.7, sites: [spine]}
    shoulder osteoarthritis: {chance: 0.45, sites: [shoulder]}
    scoliosis: {chance: 0.3, sites: [spine]}
    spinal fracture: {chance: 0.15, sites: [spine]}

reflux:
  chance: 0.22
  age_trend: 0
  diagnoses:
    Gastro-esophageal reflux disease without esophagitis: 0.85
  drugs: {Omeprazole: 0.6, Pantoprazole: 0.3}
  findings:
    hernia: {chance: 0.3, sites: [mediastinum, left hemidiaphragm, abdomen]}

thyroid disease:
  chance: 0.12
  diagnoses:
    Hypothyroidism, unspecified: 0.9
  drugs: {Levothyroxine Sodium: 0.9}
  labs: {thyroid: 0.5}
  shifts: {tsh: 2.5}
  findings:
    goiter: {chance: 0.5, sites: [neck, upper mediastinum]}
    superior mediastinal mass/enlargement: {chance: 0.25, sites: [upper mediastinum]}

depression:
  chance: 0.2
  age_trend: 0
  diagnoses:
    Major depressive disorder, single episode, unspecified: 0.8
    Anxiety disorder, unspecified: 0.4
  drugs: {Sertraline: 0.5, Citalopram: 0.3, Lorazepam: 0.3}

obesity:
  chance: 0.15
  age_trend: 0
  diagnoses:
    Obesity, unspecified: 0.7
    Obstructive sleep apnea (adult) (pediatric): 0.4
  shifts: {weight: 1.4}
  findings:
    low lung volumes: {chance: 0.4, sites: [both lung]}
    breast/nipple shadows: {chance: 0.5, sites: [both breast, both lower lung zone]}

dementia:
  chance: 0.03
  age_trend: 5
  death: 0.2
  diagnoses:
    Alzheimer's disease, unspecified: 0.9
  drugs: {Donepezil: 0.7, Quetiapine Fumarate: 0.3}

inflammatory bowel disease:
  chance: 0.04
  age_trend: 0
  diagnoses:
    Crohn's disease, unspecified, without complications: 0.9
    Other specified metabolic disorders: 0.3
  drugs: {Mesalamine: 0.6, Prednisone: 0.3}
  labs: {inflammation: 0.8}
