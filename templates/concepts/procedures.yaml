# Procedures have no code role, so these concepts match names only.
source: Titles of ICD-9-CM volume 3 and ICD-10-PCS (CMS), and names as eICU spells them.
defaults:
  kind: procedure
  category: procedure
  excludes: [education, counseling, consult*, referral, history of, declined, refused]
concepts:
  mechanical ventilation:
    aliases: [mechanical ventilation, invasive mechanical ventilation]
    terms: [mechanical ventilation, invasive ventilation, respiratory ventilation,
      artificial respiration, artificial ventilation]
    borderline: {terms: [ventilator weaning, weaning from mechanically assisted ventilation]}
    keywords: [ventilator, vent]
    excludes: [non invasive, noninvasive, assistance with, nonmechanical]
  noninvasive ventilation:
    terms: [non invasive ventilation, noninvasive ventilation, non invasive mechanical,
      noninvasive mechanical, positive airway pressure, BiPAP, CPAP, NIV, NIPPV]
    borderline: {names: CPAP/PEEP therapy, terms: assistance with respiratory ventilation}
  intubation:
    aliases: [intubation, endotracheal intubation]
    names: [intubation, reintubation]
    terms: [insertion of endotracheal, "*tracheal intubation"]
    borderline: {names: [endotracheal tube, other intubation of respiratory tract]}
    keywords: intubation
    excludes: [nasolacrimal, gastric]
  tracheostomy:
    aliases: a tracheostomy
    terms: [tracheostomy, tracheotomy, bypass trachea to cutaneous]
    excludes: [replacement, revision, removal, change, closure, toilette, care]
  dialysis:
    aliases: [dialysis, renal replacement therapy]
    names: [C V V H, C V V H D, HD]
    terms: [dialysis, h*emodialysis, h*emofiltration, h*emodiafiltration, urinary filtration,
      using dialysate, renal replacement, CRRT, CVVH, CVVHD, CVVHDF, SLED]
    borderline: {terms: ultrafiltration}
    excludes: [catheter*, arteriovenostomy, shunt, fistula, access, graft]
  blood transfusion:
    aliases: a blood transfusion
    names: [transfusion, blood product administration]
    terms: [blood transfusion, packed cells, red blood cell*, red cell*, whole blood, PRBC, PRBCs,
      transfusion of blood product, autologous blood, exchange transfusion]
    borderline: {terms: [transfusion, transfuse]}
    excludes: [stem cell*, marrow, expander, albumin, globulin, factor*, other substance, count,
      scan, reaction, collection, typing]
  coronary artery bypass grafting:
    aliases: [a CABG, coronary bypass surgery]
    terms: [CABG, "*coronary bypass", coronary artery bypass, bypass coronary artery]
    excludes: [fluoroscopy, radiography, tomography, imaging, angiography]
  percutaneous coronary intervention:
    aliases: [a PCI, percutaneous coronary intervention]
    terms: [PCI, PTCA, percutaneous coronary intervention, coronary angioplasty,
      coronary artery stent*, coronary stent*, dilation of coronary artery]
    excludes: [non coronary, open]
  thoracentesis:
    aliases: a thoracentesis
    names: ["drainage of left pleural cavity, percutaneous approach",
      "drainage of right pleural cavity, percutaneous approach",
      "drainage of left pleural cavity, percutaneous approach, diagnostic",
      "drainage of right pleural cavity, percutaneous approach, diagnostic"]
    terms: [thoracentesis, thoracocentesis, pleural tap]
  paracentesis:
    aliases: a paracentesis
    names: [percutaneous abdominal drainage, "drainage of peritoneal cavity, percutaneous approach",
      "drainage of peritoneal cavity, percutaneous approach, diagnostic"]
    terms: paracentesis
    excludes: [eye, anterior chamber, tympan*]
  lumbar puncture:
    aliases: [a lumbar puncture, a spinal tap]
    names: [LP, "drainage of spinal canal, percutaneous approach",
      "drainage of spinal canal, percutaneous approach, diagnostic"]
    terms: [lumbar puncture, spinal tap]
