# Reasons for admission. Each admission has one, sampled with `chance` as its weight.

pneumonia:
  chance: 9
  likelier_with: {copd: 20, lung cancer: 25, pulmonary fibrosis: 25}
  stay: {days: 6, icu: 0.35, ward: Medicine, icu_unit: Medical Intensive Care Unit (MICU)}
  death: 0.06
  diagnoses:
    Pneumonia, unspecified organism: 1
    Hypoxemia: 0.3
  procedures:
    Drainage of Right Lower Lung Lobe, Via Natural or Artificial Opening Endoscopic, Diagnostic: 0.2
  drugs: {Ceftriaxone: 0.75, Azithromycin: 0.65, Levofloxacin: 0.25, Guaifenesin: 0.3}
  labs: {inflammation: 0.6}
  shifts: {white cells: 1.9, temperature: 1.04, respiration: 1.4, oxygen saturation: 0.94, crp: 15}
  cultures: {SPUTUM: 0.8, BLOOD CULTURE: 0.8, BRONCHOALVEOLAR LAVAGE: 0.2}
  infected: 0.5
  films: 1.8
  findings:
    pneumonia: {chance: 0.9, sites: [lower lung zone, mid lung zone, upper lung zone]}
    consolidation: {chance: 0.7, sites: [lower lung zone, mid lung zone, upper lung zone]}
    airspace opacity: {chance: 0.4, sites: [lower lung zone, mid lung zone, upper lung zone]}
    infiltration: {chance: 0.3, sites: [lower lung zone, hilar structures]}
    pleural effusion: {chance: 0.25, sites: [costophrenic angle, lower lung zone]}

decompensated heart failure:
  chance: 2
  likelier_with: {heart failure: 70, atrial fibrillation: 10}
  stay: {days: 6, icu: 0.3, ward: Medicine/Cardiology, icu_unit: Coronary Care Unit (CCU)}
  death: 0.05
  diagnoses:
    Acute on chronic systolic (congestive) heart failure: 1
    Hypo-osmolality and hyponatremia: 0.2
  procedures:
    Measurement of Cardiac Sampling and Pressure, Right Heart, Percutaneous Approach: 0.25
    Drainage of Right Pleural Cavity, Percutaneous Approach: 0.2
  drugs: {Furosemide: 1, Torsemide: 0.35, Potassium Chloride: 0.6, Nitroglycerin: 0.2}
  labs: {natriuretic peptide: 1.2, cardiac enzymes: 1}
  shifts: {ntprobnp: 25, weight: 1.07, oxygen saturation: 0.95, respiration: 1.3, sodium: 0.97}
  intakes: {Furosemide (Lasix): 3}
  films: 1.8
  findings:
    fluid overload/heart failure: {chance: 0.8, sites: [both hilar structures, cardiac silhouette]}
    pulmonary edema/hazy opacity:
      chance: 0.8
      sites: [both hilar structures, both lower lung zone, both mid lung zone]
    vascular congestion: {chance: 0.7, sites: [both hilar structures]}
    vascular redistribution: {chance: 0.5, sites: [both upper lung zone, both hilar structures]}
    pleural effusion: {chance: 0.6, sites: [both costophrenic angle, both lower lung zone]}
    costophrenic angle blunting: {chance: 0.4, sites: [costophrenic angle]}
    enlarged cardiac silhouette: {chance: 0.7, sites: [cardiac silhouette]}
    swan-ganz catheter: {chance: 0.12, sites: [neck, right atrium, right hilar structures]}

sepsis:
  chance: 8
  likelier_with: {diabetes: 13, cirrhosis: 18}
  stay:
    days: 8
    icu: 0.85
    ward: Medicine
    icu_unit: Medical/Surgical Intensive Care Unit (MICU/SICU)
  death: 0.16
  diagnoses:
    Sepsis, unspecified organism: 1
    Severe sepsis with septic shock: 0.5
    Acidosis: 0.4
  procedures:
    Insertion of Infusion Device into Superior Vena Cava, Percutaneous Approach: 0.55
  drugs:
    Vancomycin: 0.9
    Piperacillin-Tazobactam: 0.6
    Cefepime: 0.4
    Norepinephrine: 0.55
    Hydrocortisone: 0.2
  labs: {blood gas: 1.5, vancomycin level: 1.3, liver: 0.7}
  shifts:
    lactate: 3
    white cells: 2.2
    systolic: 0.75
    diastolic: 0.78
    heart rate: 1.35
    temperature: 1.05
    bicarbonate: 0.8
  cultures: {BLOOD CULTURE: 2, URINE: 0.7}
  infected: 0.5
  intakes: {Norepinephrine: 3, LR: 2, Vancomycin: 1.5, Albumin 25%: 0.4}
  films: 1
  findings:
    picc: {chance: 0.35, sites: [shoulder, svc, cavoatrial junction]}
    pulmonary edema/hazy opacity:
      chance: 0.25
      sites: [both hilar structures, both lower lung zone]

myocardial infarction:
  chance: 4
  likelier_with: {coronary disease: 22, hyperlipidemia: 8}
  stay: {days: 4, icu: 0.55, ward: Medicine/Cardiology, icu_unit: Coronary Care Unit (CCU)}
  death: 0.06
  diagnoses:
    Non-ST elevation (NSTEMI) myocardial infarction: 1
    Atherosclerotic heart disease of native coronary artery without angina pectoris: 0.8
    Cardiogenic shock: 0.15
  procedures:
    Fluoroscopy of Multiple Coronary Arteries using Low Osmolar Contrast: 0.85
    Dilation of Coronary Artery, One Artery with Drug-eluting Intraluminal Device, Percutaneous Approach: 0.6
    Measurement of Cardiac Sampling and Pressure, Left Heart, Percutaneous Approach: 0.5
    Assistance with Cardiac Output using Balloon Pump, Continuous: 0.2
  drugs:
    Aspirin: 1
    Clopidogrel: 0.75
    Heparin: 0.9
    Atorvastatin: 0.9
    Nitroglycerin: 0.5
    Metoprolol Tartrate: 0.7
  labs: {cardiac enzymes: 3, lipids: 0.6}
  shifts: {troponin: 90, ck-mb: 9}
  intakes: {Heparin Sodium: 2, Nitroglycerin: 1}
  films: 1
  findings:
    vascular congestion: {chance: 0.35, sites: [both hilar structures]}
    intra-aortic balloon pump: {chance: 0.3, sites: [aortic arch]}

bypass surgery:
  chance: 2
  likelier_with: {coronary disease: 14}
  stay:
    days: 7
    icu: 1
    planned: 0.8
    ward: Cardiac Surgery
    icu_unit: Cardiac Vascular Intensive Care Unit (CVICU)
  death: 0.02
  diagnoses:
    Atherosclerotic heart disease of native coronary artery without angina pectoris: 1
    Acute posthemorrhagic anemia: 0.5
  procedures:
    Bypass Coronary Artery, One Artery from Left Internal Mammary, Open Approach: 1
    Performance of Cardiac Output, Continuous: 0.9
    Excision of Left Saphenous Vein, Percutaneous Endoscopic Approach: 0.6
  drugs:
    Cefazolin: 0.9
    Aspirin: 1
    Metoprolol Tartrate: 0.9
    Oxycodone: 0.7
    Amiodarone: 0.3
    Furosemide: 0.7
  shifts: {hemoglobin: 0.72, hematocrit: 0.72}
  intakes: {Phenylephrine: 2, Propofol: 1.5, Packed Red Blood Cells: 0.7}
  outputs: {"Chest Tube #1": 5, Mediastinal: 3, OR Urine: 0.9}
  films: 2.2
  lasting_findings:
    cabg grafts: {chance: 1, sites: [cardiac silhouette]}
  findings:
    mediastinal drain: {chance: 0.8, sites: [upper mediastinum, cardiac silhouette]}
    chest tube: {chance: 0.8, sites: [left lower lung zone, left mid lung zone]}
    swan-ganz catheter: {chance: 0.6, sites: [neck, right atrium, right hilar structures]}
    mediastinal widening: {chance: 0.4, sites: [upper mediastinum]}
    pneumomediastinum: {chance: 0.25, sites: [upper mediastinum, neck]}
    atelectasis: {chance: 0.7, sites: [left lower lung zone]}
    pleural effusion: {chance: 0.5, sites: [left costophrenic angle]}

valve surgery:
  chance: 2.5
  stay:
    days: 8
    icu: 1
    planned: 0.9
    ward: Cardiac Surgery
    icu_unit: Cardiac Vascular Intensive Care Unit (CVICU)
  death: 0.03
  diagnoses:
    Nonrheumatic aortic (valve) stenosis: 1
    Acute posthemorrhagic anemia: 0.4
  procedures:
    Replacement of Aortic Valve with Zooplastic Tissue, Open Approach: 1
    Performance of Cardiac Output, Continuous: 0.9
  drugs: {Cefazolin: 0.9, Warfarin: 0.6, Amiodarone: 0.4, Oxycodone: 0.6}
  intakes: {Phenylephrine: 2, Fresh Frozen Plasma: 0.6}
  outputs: {Mediastinal: 5, OR EBL: 0.9}
  films: 2
  lasting_findings:
    prosthetic valve: {chance: 1, sites: [cardiac silhouette]}
  findings:
    mediastinal drain: {chance: 0.8, sites: [upper mediastinum, cardiac silhouette]}
    pericardial effusion: {chance: 0.45, sites: [cardiac silhouette]}
    enlarged cardiac silhouette: {chance: 0.5, sites: [cardiac silhouette]}
    mediastinal widening: {chance: 0.35, sites: [upper mediastinum]}

heart block:
  chance: 2
  likelier_with: {atrial fibrillation: 7}
  stay:
    days: 3
    icu: 0.4
    planned: 0.3
    ward: Medicine/Cardiology
    icu_unit: Coronary Care Unit (CCU)
  diagnoses:
    Atrioventricular block, complete: 1
    Syncope and collapse: 0.5
  procedures:
    Insertion of Pacemaker, Dual Chamber into Chest Subcutaneous Tissue and Fascia, Open Approach: 0.95
  drugs: {Cefazolin: 0.8, Atropine Sulfate: 0.4}
  shifts: {heart rate: 0.55}
  films: 1.5
  lasting_findings:
    cardiac pacer and wires: {chance: 1, sites: [chest wall, right atrium, svc]}
  findings:
    pneumothorax: {chance: 0.15, sites: [apical zone]}

copd exacerbation:
  chance: 0
  likelier_with: {copd: 50}
  stay: {days: 4, icu: 0.3, ward: Medicine, icu_unit: Medical Intensive Care Unit (MICU)}
  death: 0.03
  diagnoses:
    Chronic obstructive pulmonary disease with (acute) exacerbation: 1
  procedures:
    Assistance with Respiratory Ventilation, Less than 24 Consecutive Hours, Continuous Positive Airway Pressure: 0.45
  drugs: {Prednisone: 0.9, Ipratropium-Albuterol Neb: 0.9, Azithromycin: 0.6}
  labs: {blood gas: 1.3}
  shifts: {pco2: 1.5, oxygen saturation: 0.92, respiration: 1.5}
  cultures: {SPUTUM: 0.4}
  infected: 0.3
  films: 1.2

gastrointestinal bleeding:
  chance: 5
  likelier_with: {cirrhosis: 30, atrial fibrillation: 9}
  stay: {days: 4, icu: 0.5, ward: Medicine, icu_unit: Medical Intensive Care Unit (MICU)}
  death: 0.04
  diagnoses:
    Gastrointestinal hemorrhage, unspecified: 1
    Acute posthemorrhagic anemia: 0.8
  procedures:
    Inspection of Upper Intestinal Tract, Via Natural or Artificial Opening Endoscopic: 0.85
    Transfusion of Nonautologous Red Blood Cells into Peripheral Vein, Percutaneous Approach: 0.6
    Inspection of Lower Intestinal Tract, Via Natural or Artificial Opening Endoscopic: 0.3
  drugs: {Pantoprazole: 1, Octreotide Acetate: 0.3, Phytonadione: 0.25}
  labs: {blood count: 2.5, iron: 0.5}
  shifts: {hemoglobin: 0.58, hematocrit: 0.58, urea nitrogen: 1.8, heart rate: 1.2, ferritin: 0.2}
  intakes: {Packed Red Blood Cells: 2, Fresh Frozen Plasma: 0.6, Pantoprazole (Protonix): 1.5}
  outputs: {Nasogastric: 1.5, Emesis: 1}

ascites:
  chance: 0
  likelier_with: {cirrhosis: 50}
  stay: {days: 5, icu: 0.2, ward: Transplant, icu_unit: Medical Intensive Care Unit (MICU)}
  death: 0.07
  diagnoses:
    Other ascites: 1
  procedures:
    Drainage of Peritoneal Cavity, Percutaneous Approach: 0.95
  drugs: {Albumin 25%: 0.8, Ceftriaxone: 0.5, Furosemide: 0.6}
  cultures: {PERITONEAL FLUID: 1.1}
  infected: 0.3
  intakes: {Albumin 25%: 2}
  findings:
    pleural effusion: {chance: 0.5, sites: [right costophrenic angle, right lower lung zone]}

urinary infection:
  chance: 6
  likelier_with: {dementia: 25, diabetes: 9}
  stay: {days: 3.5, icu: 0.08, ward: Medicine, icu_unit: Medical Intensive Care Unit (MICU)}
  diagnoses:
    Urinary tract infection, site not specified: 1
    Dehydration: 0.35
  drugs: {Ceftriaxone: 0.75, Ciprofloxacin: 0.4}
  labs: {urinalysis: 1.3}
  shifts: {urine white cells: 25, white cells: 1.5}
  cultures: {URINE: 1.3, BLOOD CULTURE: 0.5}
  infected: 0.75

stroke:
  chance: 4
  likelier_with: {atrial fibrillation: 12, hypertension: 6}
  stay:
    days: 6
    icu: 0.55
    ward: Neurology
    icu_unit: Neuro Surgical Intensive Care Unit (Neuro SICU)
  death: 0.1
  diagnoses:
    Cerebral infarction, unspecified: 1
    Aphasia: 0.4
    Dysphagia, unspecified: 0.35
  procedures:
    Introduction of Other Thrombolytic into Peripheral Vein, Percutaneous Approach: 0.35
    Insertion of Feeding Device into Stomach, Percutaneous Approach: 0.2
  drugs: {Aspirin: 0.85, Atorvastatin: 0.8, Labetalol: 0.5, Levetiracetam: 0.2}
  labs: {lipids: 0.9, glycated hemoglobin: 0.8}
  shifts: {systolic: 1.3, diastolic: 1.2}
  intakes: {Nicardipine: 2, Free Water: 1}
  films: 0.6
  findings:
    enteric tube: {chance: 0.4, sites: [abdomen, mediastinum, neck]}
    aspiration: {chance: 0.35, sites: [lower lung zone]}

fall:
  chance: 6
  likelier_with: {osteoarthritis: 11, dementia: 20}
  stay: {days: 5, icu: 0.45, ward: Med/Surg/Trauma, icu_unit: Trauma SICU (TSICU)}
  death: 0.03
  diagnoses:
    Multiple fractures of ribs, unspecified side, initial encounter for closed fracture: 0.9
    Unspecified fall, initial encounter: 1
    Traumatic pneumothorax, initial encounter: 0.45
  procedures:
    Drainage of Right Pleural Cavity with Drainage Device, Percutaneous Approach: 0.45
  drugs: {Hydromorphone: 0.7, Lidocaine 5% Patch: 0.6, Gabapentin: 0.4, Enoxaparin Sodium: 0.5}
  outputs: {"Chest Tube #1": 2}
  films: 2.2
  lasting_findings:
    rib fracture: {chance: 0.8, sites: [chest wall]}
    clavicle fracture: {chance: 0.35, sites: [clavicle]}
    spinal fracture: {chance: 0.2, sites: [spine]}
  findings:
    pneumothorax: {chance: 0.5, sites: [apical zone, upper lung zone, costophrenic angle]}
    hydropneumothorax: {chance: 0.25, sites: [lower lung zone, costophrenic angle]}
    chest tube: {chance: 0.45, sites: [apical zone, upper lung zone, mid lung zone]}
    subcutaneous air: {chance: 0.35, sites: [chest wall, neck, shoulder]}
    mediastinal displacement: {chance: 0.3, sites: [trachea, upper mediastinum]}

lung resection:
  chance: 0.5
  likelier_with: {lung cancer: 25}
  stay:
    days: 5
    icu: 0.5
    planned: 1
    ward: Med/Surg
    icu_unit: Surgical Intensive Care Unit (SICU)
  diagnoses:
    Solitary pulmonary nodule: 1
  procedures:
    Inspection of Tracheobronchial Tree, Via Natural or Artificial Opening Endoscopic: 0.7
    Excision of Thorax Lymphatic, Percutaneous Endoscopic Approach, Diagnostic: 0.7
  drugs: {Cefazolin: 0.8, Hydromorphone: 0.8, Ketorolac: 0.5}
  outputs: {"Chest Tube #1": 5}
  films: 2.5
  lasting_findings:
    pleural/parenchymal scarring: {chance: 0.7, sites: [upper lung zone, mid lung zone]}
    elevated hemidiaphragm: {chance: 0.5, sites: [hemidiaphragm]}
  findings:
    chest tube: {chance: 0.9, sites: [apical zone, mid lung zone]}
    pneumothorax: {chance: 0.6, sites: [apical zone]}
    hydropneumothorax: {chance: 0.3, sites: [apical zone, lower lung zone]}
    subcutaneous air: {chance: 0.5, sites: [chest wall, neck]}
    mediastinal displacement: {chance: 0.35, sites: [trachea, cardiac silhouette]}

chemotherapy:
  chance: 1
  likelier_with: {lung cancer: 35}
  stay:
    days: 3
    icu: 0.03
    planned: 0.9
    ward: Hematology/Oncology
    icu_unit: Medical Intensive Care Unit (MICU)
  diagnoses:
    Encounter for antineoplastic chemotherapy: 1
    Neutropenia, unspecified: 0.3
  procedures:
    Introduction of Other Antineoplastic into Central Vein, Percutaneous Approach: 0.95
  drugs: {Cisplatin: 0.7, Etoposide: 0.6, Ondansetron: 0.9, Dexamethasone: 0.8}
  shifts: {white cells: 0.4, platelets: 0.55}
  lasting_findings:
    chest port: {chance: 0.6, sites: [chest wall, svc, right atrium]}

bowel perforation:
  chance: 3
  likelier_with: {inflammatory bowel disease: 35}
  stay: {days: 9, icu: 0.6, ward: Med/Surg, icu_unit: Surgical Intensive Care Unit (SICU)}
  death: 0.08
  diagnoses:
    Perforation of intestine (nontraumatic): 1
    Ileus, unspecified: 0.35
  procedures:
    Resection of Sigmoid Colon, Open Approach: 0.7
    Introduction of Nutritional Substance into Central Vein, Percutaneous Approach: 0.35
  drugs: {Metronidazole: 0.85, Ciprofloxacin: 0.6, Hydromorphone: 0.8}
  shifts: {white cells: 1.9, lactate: 1.8}
  cultures: {ABSCESS: 0.7, PERITONEAL FLUID: 0.4}
  infected: 0.7
  outputs: {"Jackson Pratt #1": 3, Nasogastric: 2, Ostomy (output): 1.5}
  films: 1.4
  findings:
    sub-diaphragmatic air: {chance: 0.9, sites: [hemidiaphragm, abdomen]}
    enteric tube: {chance: 0.6, sites: [abdomen, mediastinum]}
    picc: {chance: 0.3, sites: [shoulder, svc]}

pancreatitis:
  chance: 4
  stay: {days: 5, icu: 0.2, ward: Med/Surg, icu_unit: Surgical Intensive Care Unit (SICU)}
  diagnoses:
    Acute pancreatitis without necrosis or infection, unspecified: 1
    Alcohol abuse, uncomplicated: 0.35
  procedures:
    Resection of Gallbladder, Percutaneous Endoscopic Approach: 0.45
  drugs: {Lactated Ringers: 0.9, Morphine Sulfate: 0.7, Thiamine: 0.35, Folic Acid: 0.3}
  labs: {lipase: 2, liver: 1.5}
  shifts: {lipase: 20, alt: 3, ast: 3, calcium: 0.9}
  findings:
    pleural effusion: {chance: 0.35, sites: [left costophrenic angle]}
    costophrenic angle blunting: {chance: 0.3, sites: [left costophrenic angle]}

ketoacidosis:
  chance: 0
  likelier_with: {diabetes: 12}
  stay: {days: 3, icu: 0.8, ward: Medicine, icu_unit: Medical Intensive Care Unit (MICU)}
  diagnoses:
    Type 2 diabetes mellitus with ketoacidosis without coma: 1
    Dehydration: 0.5
  drugs: {Insulin: 1, Potassium Chloride: 0.9}
  labs: {basic metabolic: 2, urinalysis: 1}
  shifts: {glucose: 4, bicarbonate: 0.5, blood ph: 0.975, potassium: 1.2}
  intakes: {Insulin - Regular: 4, Dextrose 5%: 2}

pulmonary embolism:
  chance: 3
  likelier_with: {lung cancer: 10, obesity: 6}
  stay: {days: 4, icu: 0.35, ward: Vascular, icu_unit: Medical Intensive Care Unit (MICU)}
  death: 0.05
  diagnoses:
    Other pulmonary embolism without acute cor pulmonale: 1
    Hemoptysis: 0.3
  procedures:
    Insertion of Intraluminal Device into Inferior Vena Cava, Percutaneous Approach: 0.2
  drugs: {Heparin: 1, Apixaban: 0.5, Enoxaparin Sodium: 0.4}
  labs: {coagulation: 2.5, cardiac enzymes: 0.8}
  shifts: {ptt: 2.2, heart rate: 1.3, oxygen saturation: 0.94}
  intakes: {Heparin Sodium: 3}
  films: 1.2
  findings:
    alveolar hemorrhage: {chance: 0.5, sites: [lower lung zone, mid lung zone]}
    linear/patchy atelectasis: {chance: 0.4, sites: [lower lung zone]}
    enlarged hilum: {chance: 0.3, sites: [hilar structures]}

cellulitis:
  chance: 4
  likelier_with: {diabetes: 9, obesity: 9}
  stay: {days: 3.5, icu: 0.04, ward: Medicine, icu_unit: Surgical Intensive Care Unit (SICU)}
  diagnoses:
    Cellulitis of right lower limb: 1
  procedures:
    Excision of Right Lower Leg Subcutaneous Tissue and Fascia, Open Approach: 0.25
  drugs: {Vancomycin: 0.7, Cefazolin: 0.5, Cephalexin: 0.4}
  labs: {vancomycin level: 0.7, inflammation: 0.6}
  shifts: {crp: 10}
  cultures: {SWAB: 0.8, BLOOD CULTURE: 0.6}
  infected: 0.45

knee replacement:
  chance: 1
  likelier_with: {osteoarthritis: 9}
  stay:
    days: 2.5
    icu: 0.02
    planned: 1
    ward: Med/Surg
    icu_unit: Surgical Intensive Care Unit (SICU)
  diagnoses:
    Unilateral primary osteoarthritis, right knee: 1
  procedures:
    Replacement of Right Knee Joint with Synthetic Substitute, Cemented, Open Approach: 1
  drugs: {Cefazolin: 1, Oxycodone: 0.9, Enoxaparin Sodium: 0.8, Ketorolac: 0.4}
