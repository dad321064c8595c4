defaults: {kind: specimen, category: specimen}
concepts:
  blood culture:
    aliases: a blood culture
    names: [blood, "blood, venipuncture", "blood, central line", peripheral blood, venous blood,
      BCx]
    terms: [blood culture*, culture blood, blood cx]
    borderline: {names: [blood culture (myco/f lytic bottle), blood culture (post-mortem)]}
    keywords: blood
    excludes: [fluid, stem cell, serology, AB, EBV, lyme, toxo, malaria, bag, occult]
  urine culture:
    aliases: a urine culture
    names: [urine, UCx, "urine, catheter specimen", "urine, voided specimen", "urine, clean catch",
      midstream urine, catheter urine]
    terms: [urine culture*, culture urine, urine cx]
    keywords: [urine, urinary]
    excludes: antigen
  sputum culture:
    aliases: a sputum culture
    terms: sputum
    borderline: {terms: [tracheal aspirate, endotracheal, respiratory culture]}
  CSF culture:
    aliases: [a CSF culture, a spinal fluid culture]
    terms: [CSF, spinal fluid, cerebrospinal]
