# Routine care, which depends only on the type of visit or stay.
# docs/sources/sample-hospital.md describes the keys of a condition.

hospital stay:
  diagnoses:
    Personal history of nicotine dependence: 0.2
    Do not resuscitate: 0.06
    Constipation, unspecified: 0.1
    Hypokalemia: 0.08
    Insomnia, unspecified: 0.05
  procedures:
    Insertion of Infusion Device into Superior Vena Cava, Percutaneous Approach: 0.08
  drugs:
    Sodium Chloride 0.9% Flush: 0.7
    Acetaminophen: 0.65
    Heparin: 0.55
    Docusate Sodium: 0.35
    Senna: 0.3
    Ondansetron: 0.25
    Potassium Chloride: 0.3
    Magnesium Sulfate: 0.25
    Bisacodyl: 0.12
    Trazodone: 0.08
    Influenza Vaccine: 0.08
  labs: {basic metabolic: 2.6, blood count: 2.4, minerals: 0.8, coagulation: 0.5, urinalysis: 0.3}
  cultures: {URINE: 0.15}
  films: 0.5

intensive care:
  procedures:
    Insertion of Monitoring Device into Upper Artery, Percutaneous Approach: 0.25
  drugs: {Famotidine: 0.4, Insulin: 0.4, Calcium Gluconate: 0.3, Fentanyl Citrate: 0.3}
  labs: {blood gas: 1.5, basic metabolic: 1}
  cultures: {MRSA SCREEN: 0.6}
  intakes: {NaCl 0.9%: 4, Dextrose 5%: 2, PO Intake: 3, LR: 1, KCL (Bolus): 0.7, Piggyback: 0.6}
  outputs: {Foley: 9, Void: 1.5, Stool: 0.5, Emesis: 0.15}
  films: 1
  findings:
    ij line: {chance: 0.3, sites: [neck, svc, cavoatrial junction]}
    subclavian line: {chance: 0.14, sites: [clavicle, svc, right atrium]}
    low lung volumes: {chance: 0.35, sites: [both lung]}
    linear/patchy atelectasis: {chance: 0.35, sites: [lower lung zone, mid lung zone]}
    rotated: {chance: 0.15, sites: [mediastinum, spine, clavicle]}

clinic visit:
  labs: {basic metabolic: 0.6, blood count: 0.6, lipids: 0.3}
  films: 0.4
