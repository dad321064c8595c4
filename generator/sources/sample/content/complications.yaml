# Complications of a hospital stay. `chance` is the probability per admission. A complication with
# "intensive care" in `likelier_with` begins in the ICU, if the admission has an ICU stay.

acute kidney injury:
  chance: 0.1
  likelier_with: {sepsis: 0.55, chronic kidney disease: 0.4, decompensated heart failure: 0.3}
  diagnoses:
    Acute kidney failure, unspecified: 1
    Hyperkalemia: 0.3
  procedures:
    Performance of Urinary Filtration, Intermittent, Less than 6 Hours Per Day: 0.12
  drugs: {Sodium Bicarbonate: 0.25, Lactated Ringers: 0.4}
  labs: {basic metabolic: 1.5, urine chemistry: 0.7}
  shifts: {creatinine: 2.8, urea nitrogen: 2.6, potassium: 1.2}

mechanical ventilation:
  chance: 0
  likelier_with: {intensive care: 0.35}
  diagnoses:
    Acute respiratory failure with hypoxia: 0.9
  procedures:
    Insertion of Endotracheal Airway into Trachea, Via Natural or Artificial Opening: 0.9
    Respiratory Ventilation, 24-96 Consecutive Hours: 0.9
    Introduction of Nutritional Substance into Upper GI, Via Natural or Artificial Opening: 0.4
  drugs:
    Propofol: 0.9
    Fentanyl Citrate: 0.8
    Chlorhexidine Gluconate 0.12% Oral Rinse: 0.8
    Midazolam: 0.3
  labs: {blood gas: 2}
  shifts: {po2: 0.75}
  cultures: {SPUTUM: 0.5}
  infected: 0.3
  intakes: {Propofol: 3, Fentanyl (Concentrate): 2, GT Flush: 2, Gastric Meds: 1}
  outputs: {Oral Gastric: 1.5, TF Residual: 1}
  films: 1.6
  findings:
    endotracheal tube: {chance: 0.95, sites: [trachea, carina, neck]}
    enteric tube: {chance: 0.8, sites: [abdomen, mediastinum, neck]}
    lobar/segmental collapse: {chance: 0.3, sites: [lower lung zone, upper lung zone]}

tracheostomy:
  chance: 0
  likelier_with: {intensive care: 0.05}
  diagnoses:
    Acute and chronic respiratory failure with hypoxia: 1
  procedures:
    Bypass Trachea to Cutaneous with Tracheostomy Device, Open Approach: 1
    Respiratory Ventilation, Greater than 96 Consecutive Hours: 0.8
  films: 1.5
  lasting_findings:
    tracheostomy tube: {chance: 1, sites: [trachea, neck, carina]}
  findings:
    pneumomediastinum: {chance: 0.3, sites: [neck, upper mediastinum]}

aspiration:
  chance: 0.03
  likelier_with: {stroke: 0.25, dementia: 0.25}
  diagnoses:
    Pneumonitis due to inhalation of food and vomit: 1
  drugs: {Ampicillin-Sulbactam: 0.6, Metronidazole: 0.3}
  shifts: {temperature: 1.03, white cells: 1.6}
  cultures: {SPUTUM: 0.6}
  infected: 0.4
  films: 1.5
  findings:
    aspiration: {chance: 0.95, sites: [lower lung zone, mid lung zone]}
    infiltration: {chance: 0.5, sites: [lower lung zone, mid lung zone]}
    pneumonia: {chance: 0.4, sites: [lower lung zone]}

delirium:
  chance: 0.05
  likelier_with: {dementia: 0.5, intensive care: 0.15}
  diagnoses:
    Delirium due to known physiological condition: 1
  drugs: {Haloperidol: 0.6, Quetiapine Fumarate: 0.5}
  intakes: {Dexmedetomidine (Precedex): 1.5}

colitis:
  chance: 0.04
  likelier_with: {sepsis: 0.12, bowel perforation: 0.12}
  diagnoses:
    Enterocolitis due to Clostridium difficile, not specified as recurrent: 1
  drugs: {Vancomycin Oral Liquid: 0.9, Metronidazole: 0.4}
  cultures: {STOOL: 1.2}
  infected: 0.85
  outputs: {Fecal Bag: 2}

pleural infection:
  chance: 0.01
  likelier_with: {pneumonia: 0.15, lung cancer: 0.12}
  diagnoses:
    Pleural effusion, not elsewhere classified: 1
  procedures:
    Drainage of Right Pleural Cavity, Percutaneous Approach: 0.9
  cultures: {PLEURAL FLUID: 1}
  infected: 0.4
  outputs: {"Pigtail #1": 2}
  films: 1.5
  findings:
    pleural effusion: {chance: 1, sites: [costophrenic angle, lower lung zone, mid lung zone]}
    lobar/segmental collapse: {chance: 0.4, sites: [lower lung zone]}
    hydropneumothorax: {chance: 0.2, sites: [lower lung zone]}

pericarditis:
  chance: 0.01
  likelier_with: {myocardial infarction: 0.1, chronic kidney disease: 0.05, lung cancer: 0.05}
  diagnoses:
    Acute pericarditis, unspecified: 1
  procedures:
    Drainage of Pericardial Cavity, Percutaneous Approach: 0.4
  drugs: {Colchicine: 0.9, Ibuprofen: 0.6}
  films: 1.2
  findings:
    pericardial effusion: {chance: 0.9, sites: [cardiac silhouette]}
    enlarged cardiac silhouette: {chance: 0.8, sites: [cardiac silhouette]}
