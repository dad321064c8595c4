# Each canonical term with its synonyms. Matching ignores case, spaces, periods and a plural "s".
routes:
  oral: [po, by mouth, orally, per os]
  intravenous: [iv, intravenously, iv drip, iv bolus, iv push, ivp, ivpb, iv infusion, ivpca, drip, gtt]
  subcutaneous: [sc, sq, subq, subcut, subcutaneously, under the skin]
  intramuscular: [im, intramuscularly]
  inhaled: [ih, inh, inhalation, by inhalation]
  nebulized: [neb, nebulizer, by nebulizer]
  rectal: [pr, rectally, per rectum]
  sublingual: [sl, sublingually, under the tongue]
  topical: [tp, top, topically]
  transdermal: [td, transdermally]
  nasogastric: [ng, ngt, ng tube, per ng tube, nasogastric tube]
  orogastric: [og, ogt, og tube]
  nasal: [nu, nas, intranasal, intranasally]
  vaginal: [vg, pv, vaginally]
  intrathecal: [it, intrathecally]
  both eyes: [ou, each eye]
  right eye: [od]
  left eye: [os]
forms:
  tablet: [tab, pill]
  capsule: [cap]
  vial: []
  bag: []
  syringe: [syr]
  ampule: [amp, ampoule]
  suppository: [supp, suppositories]
  patch: [ptch, patches, adhesive patch]
  packet: [pkt, sachet, powder in packet]
  inhaler: [inh, mdi]
  aerosol: [aero]
  nebulizer solution: [neb, solution for nebulization]
  cup: [udcup, unit dose cup]
  bottle: [btl]
  drop: [drp]
  spray: [spry]
  lozenge: [loz, troc, troche]
  application: [appl]
  puff: []
# Each base unit with the factors that convert to it: 1 g is 1000 mg, and 1 week is 7 days.
units:
  mg: {mg: 1, milligram: 1, g: 1000, gm: 1000, gram: 1000, mcg: 0.001, ug: 0.001, μg: 0.001, microgram: 0.001}
  ml: {ml: 1, cc: 1, milliliter: 1, l: 1000, liter: 1000}
  unit: {unit: 1, u: 1, iu: 1}
  day: {day: 1, d: 1, week: 7, wk: 7}
