# Each ICD-10 title with its code, and the closest ICD-9 code and title, which patients of the
# ICD-9 era get instead. The code E8889 has different meanings in the two versions.

diagnoses:
  Acidosis:
    icd10: E872
    icd9: [2762, Acidosis]
  Acute and chronic respiratory failure with hypoxia:
    icd10: J9621
    icd9: [51884, Acute and chronic respiratory failure]
  Acute kidney failure, unspecified:
    icd10: N179
    icd9: [5849, "Acute kidney failure, unspecified"]
  Acute on chronic systolic (congestive) heart failure:
    icd10: I5023
    icd9: [42823, Acute on chronic systolic heart failure]
  Acute pancreatitis without necrosis or infection, unspecified:
    icd10: K8590
    icd9: [5770, Acute pancreatitis]
  Acute pericarditis, unspecified:
    icd10: I309
    icd9: [42090, "Acute pericarditis, unspecified"]
  Acute posthemorrhagic anemia:
    icd10: D62
    icd9: [2851, Acute posthemorrhagic anemia]
  Acute respiratory failure with hypoxia:
    icd10: J9601
    icd9: [51881, Acute respiratory failure]
  Age-related osteoporosis without current pathological fracture:
    icd10: M810
    icd9: [73300, "Osteoporosis, unspecified"]
  Alcohol abuse, uncomplicated:
    icd10: F1010
    icd9: [30500, "Alcohol abuse, unspecified"]
  Alcoholic cirrhosis of liver without ascites:
    icd10: K7030
    icd9: [5712, Alcoholic cirrhosis of liver]
  Alzheimer's disease, unspecified:
    icd10: G309
    icd9: [3310, Alzheimer's disease]
  Anemia in chronic kidney disease:
    icd10: D631
    icd9: [28521, Anemia in chronic kidney disease]
  Anxiety disorder, unspecified:
    icd10: F419
    icd9: [30000, "Anxiety state, unspecified"]
  Aphasia:
    icd10: R4701
    icd9: [7843, Aphasia]
  Atherosclerotic heart disease of native coronary artery without angina pectoris:
    icd10: I2510
    icd9: [41401, Coronary atherosclerosis of native coronary artery]
  Atrioventricular block, complete:
    icd10: I442
    icd9: [4260, "Atrioventricular block, complete"]
  Cardiogenic shock:
    icd10: R570
    icd9: [78551, Cardiogenic shock]
  Cellulitis of right lower limb:
    icd10: L03115
    icd9: [6826, "Cellulitis and abscess of leg, except foot"]
  Cerebral infarction, unspecified:
    icd10: I639
    icd9: [43491, "Cerebral artery occlusion, unspecified with cerebral infarction"]
  Chronic kidney disease, unspecified:
    icd10: N189
    icd9: [5859, "Chronic kidney disease, unspecified"]
  Chronic obstructive pulmonary disease with (acute) exacerbation:
    icd10: J441
    icd9: [49121, Obstructive chronic bronchitis with (acute) exacerbation]
  Chronic obstructive pulmonary disease, unspecified:
    icd10: J449
    icd9: [496, "Chronic airway obstruction, not elsewhere classified"]
  Chronic systolic (congestive) heart failure:
    icd10: I5022
    icd9: [42822, Chronic systolic heart failure]
  Constipation, unspecified:
    icd10: K5900
    icd9: [56400, "Constipation, unspecified"]
  Crohn's disease, unspecified, without complications:
    icd10: K5090
    icd9: [5559, Regional enteritis of unspecified site]
  Dehydration:
    icd10: E860
    icd9: [27651, Dehydration]
  Delirium due to known physiological condition:
    icd10: F05
    icd9: [2930, Delirium due to conditions classified elsewhere]
  Do not resuscitate:
    icd10: Z66
    icd9: [V4986, Do not resuscitate status]
  Dysphagia, unspecified:
    icd10: R1310
    icd9: [78720, "Dysphagia, unspecified"]
  Encounter for antineoplastic chemotherapy:
    icd10: Z5111
    icd9: [V5811, Encounter for antineoplastic chemotherapy]
  Enterocolitis due to Clostridium difficile, not specified as recurrent:
    icd10: A0472
    icd9: [00845, Intestinal infection due to Clostridium difficile]
  Essential (primary) hypertension:
    icd10: I10
    icd9: [4019, Unspecified essential hypertension]
  Gastro-esophageal reflux disease without esophagitis:
    icd10: K219
    icd9: [53081, Esophageal reflux]
  Gastrointestinal hemorrhage, unspecified:
    icd10: K922
    icd9: [5789, "Hemorrhage of gastrointestinal tract, unspecified"]
  Hemoptysis:
    icd10: R042
    icd9: [78630, "Hemoptysis, unspecified"]
  Hyperkalemia:
    icd10: E875
    icd9: [2767, Hyperpotassemia]
  Hyperlipidemia, unspecified:
    icd10: E785
    icd9: [2724, Other and unspecified hyperlipidemia]
  Hypo-osmolality and hyponatremia:
    icd10: E871
    icd9: [2761, Hyposmolality and/or hyponatremia]
  Hypokalemia:
    icd10: E876
    icd9: [2768, Hypopotassemia]
  Hypothyroidism, unspecified:
    icd10: E039
    icd9: [2449, Unspecified acquired hypothyroidism]
  Hypoxemia:
    icd10: R0902
    icd9: [79902, Hypoxemia]
  Ileus, unspecified:
    icd10: K567
    icd9: [5601, Paralytic ileus]
  Insomnia, unspecified:
    icd10: G4700
    icd9: [78052, "Insomnia, unspecified"]
  Long term (current) use of anticoagulants:
    icd10: Z7901
    icd9: [V5861, Long-term (current) use of anticoagulants]
  Long term (current) use of insulin:
    icd10: Z794
    icd9: [V5867, Long-term (current) use of insulin]
  Major depressive disorder, single episode, unspecified:
    icd10: F329
    icd9: [311, "Depressive disorder, not elsewhere classified"]
  Malignant neoplasm of unspecified part of unspecified bronchus or lung:
    icd10: C3490
    icd9: [1629, "Malignant neoplasm of bronchus and lung, unspecified"]
  Multiple fractures of ribs, unspecified side, initial encounter for closed fracture:
    icd10: S2249XA
    icd9: [80709, "Closed fracture of multiple ribs, unspecified"]
  Neutropenia, unspecified:
    icd10: D709
    icd9: [28800, "Neutropenia, unspecified"]
  Nicotine dependence, cigarettes, uncomplicated:
    icd10: F17210
    icd9: [3051, Tobacco use disorder]
  Non-ST elevation (NSTEMI) myocardial infarction:
    icd10: I214
    icd9: [41071, "Subendocardial infarction, initial episode of care"]
  Nonrheumatic aortic (valve) stenosis:
    icd10: I350
    icd9: [4241, Aortic valve disorders]
  Obesity, unspecified:
    icd10: E669
    icd9: [27800, "Obesity, unspecified"]
  Obstructive sleep apnea (adult) (pediatric):
    icd10: G4733
    icd9: [32723, Obstructive sleep apnea (adult)(pediatric)]
  Old myocardial infarction:
    icd10: I252
    icd9: [412, Old myocardial infarction]
  Other ascites:
    icd10: R188
    icd9: [78959, Other ascites]
  Other pulmonary embolism without acute cor pulmonale:
    icd10: I2699
    icd9: [41519, Other pulmonary embolism and infarction]
  Other specified metabolic disorders:
    icd10: E8889
  Perforation of intestine (nontraumatic):
    icd10: K631
    icd9: [56983, Perforation of intestine]
  Personal history of nicotine dependence:
    icd10: Z87891
    icd9: [V1582, Personal history of tobacco use]
  Personal history of tuberculosis:
    icd10: Z8611
    icd9: [V1201, Personal history of tuberculosis]
  Pleural effusion, not elsewhere classified:
    icd10: J90
    icd9: [5119, Unspecified pleural effusion]
  Pneumonia, unspecified organism:
    icd10: J189
    icd9: [486, "Pneumonia, organism unspecified"]
  Pneumonitis due to inhalation of food and vomit:
    icd10: J690
    icd9: [5070, Pneumonitis due to inhalation of food or vomitus]
  Portal hypertension:
    icd10: K766
    icd9: [5723, Portal hypertension]
  Pulmonary fibrosis, unspecified:
    icd10: J8410
    icd9: [515, Postinflammatory pulmonary fibrosis]
  Secondary malignant neoplasm of bone:
    icd10: C7951
    icd9: [1985, Secondary malignant neoplasm of bone and bone marrow]
  Sepsis, unspecified organism:
    icd10: A419
    icd9: [0389, Unspecified septicemia]
  Severe sepsis with septic shock:
    icd10: R6521
    icd9: [78552, Septic shock]
  Solitary pulmonary nodule:
    icd10: R911
    icd9: [79311, Solitary pulmonary nodule]
  Syncope and collapse:
    icd10: R55
    icd9: [7802, Syncope and collapse]
  Thrombocytopenia, unspecified:
    icd10: D696
    icd9: [2875, "Thrombocytopenia, unspecified"]
  Traumatic pneumothorax, initial encounter:
    icd10: S270XXA
    icd9: [8600, Traumatic pneumothorax without mention of open wound into thorax]
  Type 2 diabetes mellitus with ketoacidosis without coma:
    icd10: E1110
    icd9: [25012, "Diabetes with ketoacidosis, type II or unspecified type, uncontrolled"]
  Type 2 diabetes mellitus without complications:
    icd10: E119
    icd9: [25000, "Diabetes mellitus without mention of complication, type II or unspecified type, not stated as uncontrolled"]
  Unilateral primary osteoarthritis, right knee:
    icd10: M1711
    icd9: [71536, "Osteoarthrosis, localized, not specified whether primary or secondary, lower leg"]
  Unspecified atrial fibrillation:
    icd10: I4891
    icd9: [42731, Atrial fibrillation]
  Unspecified fall, initial encounter:
    icd10: W19XXXA
    icd9: [E8889, Unspecified fall]
  Unspecified osteoarthritis, unspecified site:
    icd10: M1990
    icd9: [71590, "Osteoarthrosis, unspecified whether generalized or localized, site unspecified"]
  Urinary tract infection, site not specified:
    icd10: N390
    icd9: [5990, "Urinary tract infection, site not specified"]

procedures:
  Assistance with Cardiac Output using Balloon Pump, Continuous:
    icd10: 5A02210
    icd9: [3761, Implant of pulsation balloon]
  Assistance with Respiratory Ventilation, Less than 24 Consecutive Hours, Continuous Positive Airway Pressure:
    icd10: 5A09357
    icd9: [9390, Non-invasive mechanical ventilation]
  Bypass Coronary Artery, One Artery from Left Internal Mammary, Open Approach:
    icd10: 02100Z9
    icd9: [3615, Single internal mammary-coronary artery bypass]
  Bypass Trachea to Cutaneous with Tracheostomy Device, Open Approach:
    icd10: 0B110F4
    icd9: [311, Temporary tracheostomy]
  Dilation of Coronary Artery, One Artery with Drug-eluting Intraluminal Device, Percutaneous Approach:
    icd10: 027034Z
    icd9: [3607, Insertion of drug-eluting coronary artery stent(s)]
  Drainage of Pericardial Cavity, Percutaneous Approach:
    icd10: 0W9D3ZZ
    icd9: [370, Pericardiocentesis]
  Drainage of Peritoneal Cavity, Percutaneous Approach:
    icd10: 0W9G3ZZ
    icd9: [5491, Percutaneous abdominal drainage]
  Drainage of Right Lower Lung Lobe, Via Natural or Artificial Opening Endoscopic, Diagnostic:
    icd10: 0B9F8ZX
    icd9: [3324, "Closed [endoscopic] biopsy of bronchus"]
  Drainage of Right Pleural Cavity with Drainage Device, Percutaneous Approach:
    icd10: 0W9930Z
    icd9: [3404, Insertion of intercostal catheter for drainage]
  Drainage of Right Pleural Cavity, Percutaneous Approach:
    icd10: 0W993ZZ
    icd9: [3491, Thoracentesis]
  Excision of Left Saphenous Vein, Percutaneous Endoscopic Approach:
    icd10: 06BQ4ZZ
  Excision of Right Lower Leg Subcutaneous Tissue and Fascia, Open Approach:
    icd10: 0JBN0ZZ
    icd9: [8622, "Excisional debridement of wound, infection, or burn"]
  Excision of Thorax Lymphatic, Percutaneous Endoscopic Approach, Diagnostic:
    icd10: 07B74ZX
    icd9: [4011, Biopsy of lymphatic structure]
  Fluoroscopy of Multiple Coronary Arteries using Low Osmolar Contrast:
    icd10: B2111ZZ
    icd9: [8856, Coronary arteriography using two catheters]
  Insertion of Endotracheal Airway into Trachea, Via Natural or Artificial Opening:
    icd10: 0BH17EZ
    icd9: [9604, Insertion of endotracheal tube]
  Insertion of Feeding Device into Stomach, Percutaneous Approach:
    icd10: 0DH63UZ
    icd9: [4311, "Percutaneous [endoscopic] gastrostomy [PEG]"]
  Insertion of Infusion Device into Superior Vena Cava, Percutaneous Approach:
    icd10: 02HV33Z
    icd9: [3893, "Venous catheterization, not elsewhere classified"]
  Insertion of Intraluminal Device into Inferior Vena Cava, Percutaneous Approach:
    icd10: 06H03DZ
    icd9: [387, Interruption of the vena cava]
  Insertion of Monitoring Device into Upper Artery, Percutaneous Approach:
    icd10: 03HY32Z
    icd9: [3891, Arterial catheterization]
  Insertion of Pacemaker, Dual Chamber into Chest Subcutaneous Tissue and Fascia, Open Approach:
    icd10: 0JH606Z
    icd9: [3783, Initial insertion of dual-chamber device]
  Inspection of Lower Intestinal Tract, Via Natural or Artificial Opening Endoscopic:
    icd10: 0DJD8ZZ
    icd9: [4523, Colonoscopy]
  Inspection of Tracheobronchial Tree, Via Natural or Artificial Opening Endoscopic:
    icd10: 0BJ08ZZ
    icd9: [3323, Other bronchoscopy]
  Inspection of Upper Intestinal Tract, Via Natural or Artificial Opening Endoscopic:
    icd10: 0DJ08ZZ
    icd9: [4513, Other endoscopy of small intestine]
  Introduction of Nutritional Substance into Central Vein, Percutaneous Approach:
    icd10: 3E0436Z
    icd9: [9915, Parenteral infusion of concentrated nutritional substances]
  Introduction of Nutritional Substance into Upper GI, Via Natural or Artificial Opening:
    icd10: 3E0G76Z
    icd9: [966, Enteral infusion of concentrated nutritional substances]
  Introduction of Other Antineoplastic into Central Vein, Percutaneous Approach:
    icd10: 3E04305
    icd9: [9925, Injection or infusion of cancer chemotherapeutic substance]
  Introduction of Other Thrombolytic into Peripheral Vein, Percutaneous Approach:
    icd10: 3E03317
    icd9: [9910, Injection or infusion of thrombolytic agent]
  Measurement of Cardiac Sampling and Pressure, Left Heart, Percutaneous Approach:
    icd10: 4A023N7
    icd9: [3722, Left heart cardiac catheterization]
  Measurement of Cardiac Sampling and Pressure, Right Heart, Percutaneous Approach:
    icd10: 4A023N6
    icd9: [3721, Right heart cardiac catheterization]
  Performance of Cardiac Output, Continuous:
    icd10: 5A1221Z
    icd9: [3961, Extracorporeal circulation auxiliary to open heart surgery]
  Performance of Urinary Filtration, Intermittent, Less than 6 Hours Per Day:
    icd10: 5A1D70Z
    icd9: [3995, Hemodialysis]
  Replacement of Aortic Valve with Zooplastic Tissue, Open Approach:
    icd10: 02RF08Z
    icd9: [3521, Open and other replacement of aortic valve with tissue graft]
  Replacement of Right Knee Joint with Synthetic Substitute, Cemented, Open Approach:
    icd10: 0SRC0J9
    icd9: [8154, Total knee replacement]
  Resection of Gallbladder, Percutaneous Endoscopic Approach:
    icd10: 0FT44ZZ
    icd9: [5123, Laparoscopic cholecystectomy]
  Resection of Sigmoid Colon, Open Approach:
    icd10: 0DTN0ZZ
    icd9: [4576, Open and other sigmoidectomy]
  Respiratory Ventilation, 24-96 Consecutive Hours:
    icd10: 5A1945Z
    icd9: [9671, Continuous invasive mechanical ventilation for less than 96 consecutive hours]
  Respiratory Ventilation, Greater than 96 Consecutive Hours:
    icd10: 5A1955Z
    icd9: [9672, Continuous invasive mechanical ventilation for 96 consecutive hours or more]
  Transfusion of Nonautologous Red Blood Cells into Peripheral Vein, Percutaneous Approach:
    icd10: 30233N1
    icd9: [9904, Transfusion of packed cells]
