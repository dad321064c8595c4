# One drug across its salts, spellings and brands. An alias is a brand only if clinicians say it for every form.
source: Model-written.
defaults: {kind: drug, category: ingredient, single_agent: true}
concepts:
  # Antimicrobials
  vancomycin: {ingredients: vancomycin}
  cefazolin: {ingredients: cefazolin, aliases: [cefazolin, Ancef]}
  ceftriaxone: {ingredients: ceftriaxone, aliases: [ceftriaxone, Rocephin]}
  cefepime: {ingredients: cefepime}
  ceftazidime: {ingredients: ceftazidime}
  meropenem: {ingredients: meropenem}
  azithromycin: {ingredients: azithromycin, aliases: [azithromycin, Zithromax]}
  ciprofloxacin: {ingredients: ciprofloxacin, aliases: [ciprofloxacin, Cipro]}
  levofloxacin: {ingredients: levofloxacin, aliases: [levofloxacin, Levaquin]}
  metronidazole: {ingredients: metronidazole, aliases: [metronidazole, Flagyl]}
  linezolid: {ingredients: linezolid, aliases: [linezolid, Zyvox]}
  fluconazole: {ingredients: fluconazole, aliases: [fluconazole, Diflucan]}
  acyclovir: {ingredients: acyclovir}
  piperacillin-tazobactam: {aliases: [piperacillin-tazobactam, Zosyn, pip-tazo], ingredients: piperacillin,
    single_agent: false}
  trimethoprim-sulfamethoxazole: {aliases: [trimethoprim-sulfamethoxazole, Bactrim], ingredients: sulfamethoxazole,
    single_agent: false}

  # Cardiovascular drugs
  metoprolol: {ingredients: metoprolol}
  carvedilol: {ingredients: carvedilol, aliases: [carvedilol, Coreg]}
  labetalol: {ingredients: labetalol}
  lisinopril: {ingredients: lisinopril}
  losartan: {ingredients: losartan, aliases: [losartan, Cozaar]}
  amlodipine: {ingredients: amlodipine, aliases: [amlodipine, Norvasc]}
  diltiazem: {ingredients: diltiazem, aliases: [diltiazem, Cardizem]}
  hydralazine: {ingredients: hydralazine}
  nitroglycerin: {ingredients: nitroglycerin}
  amiodarone: {ingredients: amiodarone}
  digoxin: {ingredients: digoxin}
  atorvastatin: {ingredients: atorvastatin, aliases: [atorvastatin, Lipitor]}
  simvastatin: {ingredients: simvastatin, aliases: [simvastatin, Zocor]}
  furosemide: {ingredients: furosemide, aliases: [furosemide, Lasix]}
  torsemide: {ingredients: torsemide}
  spironolactone: {ingredients: spironolactone, aliases: [spironolactone, Aldactone]}
  hydrochlorothiazide: {ingredients: hydrochlorothiazide, aliases: [hydrochlorothiazide, HCTZ]}
  norepinephrine: {ingredients: norepinephrine, aliases: [norepinephrine, Levophed]}
  phenylephrine: {aliases: IV phenylephrine, ingredients: phenylephrine, routes: intravenous}
  aspirin: {ingredients: aspirin}
  clopidogrel: {ingredients: clopidogrel, aliases: [clopidogrel, Plavix]}
  warfarin: {ingredients: warfarin, aliases: [warfarin, Coumadin]}
  apixaban: {ingredients: apixaban, aliases: [apixaban, Eliquis]}
  enoxaparin: {ingredients: enoxaparin, aliases: [enoxaparin, Lovenox]}
  heparin: {aliases: unfractionated heparin, ingredients: heparin}

  # Analgesics, sedatives and neurologic drugs
  acetaminophen: {ingredients: acetaminophen, aliases: [acetaminophen, Tylenol]}
  ketorolac: {ingredients: ketorolac, aliases: [ketorolac, Toradol]}
  morphine: {ingredients: morphine}
  hydromorphone: {ingredients: hydromorphone, aliases: [hydromorphone, Dilaudid]}
  fentanyl: {ingredients: fentanyl}
  oxycodone: {ingredients: oxycodone}
  tramadol: {ingredients: tramadol}
  lorazepam: {ingredients: lorazepam, aliases: [lorazepam, Ativan]}
  midazolam: {ingredients: midazolam, aliases: [midazolam, Versed]}
  propofol: {ingredients: propofol}
  dexmedetomidine: {ingredients: dexmedetomidine, aliases: [dexmedetomidine, Precedex]}
  haloperidol: {ingredients: haloperidol, aliases: [haloperidol, Haldol]}
  quetiapine: {ingredients: quetiapine, aliases: [quetiapine, Seroquel]}
  olanzapine: {ingredients: olanzapine, aliases: [olanzapine, Zyprexa]}
  levetiracetam: {ingredients: levetiracetam, aliases: [levetiracetam, Keppra]}
  gabapentin: {ingredients: gabapentin, aliases: [gabapentin, Neurontin]}
  phenytoin: {ingredients: phenytoin, aliases: [phenytoin, Dilantin], borderline: {ingredients: fosphenytoin}}

  # Other drugs
  pantoprazole: {ingredients: pantoprazole, aliases: [pantoprazole, Protonix]}
  famotidine: {ingredients: famotidine, aliases: [famotidine, Pepcid]}
  ondansetron: {ingredients: ondansetron, aliases: [ondansetron, Zofran]}
  metoclopramide: {ingredients: metoclopramide, aliases: [metoclopramide, Reglan]}
  docusate: {ingredients: docusate, aliases: [docusate, Colace]}
  prednisone: {ingredients: prednisone}
  methylprednisolone: {ingredients: methylprednisolone}
  dexamethasone: {ingredients: dexamethasone, aliases: [dexamethasone, Decadron]}
  levothyroxine: {ingredients: levothyroxine, aliases: [levothyroxine, Synthroid]}
  metformin: {ingredients: metformin}
  tacrolimus: {ingredients: tacrolimus}
  insulin glargine: {ingredients: insulin glargine, aliases: [insulin glargine, Lantus], single_agent: false}
  phytonadione: {ingredients: phytonadione, aliases: vitamin K}
  albuterol: {ingredients: albuterol, routes: any}
  potassium chloride: {ingredients: potassium chloride, aliases: [potassium chloride, KCl], keywords: potassium}
  normal saline:
    routes: intravenous
    terms: [normal saline, NS, NSS, 0.9% sodium chloride, sodium chloride 0.9, 0.9% NaCl, NaCl 0.9, 0.9% saline,
      saline 0.9, isotonic sodium chloride]
    borderline: {terms: [sodium chloride, NaCl, saline]}  # the strength is not stated
    excludes: [1/2 NS, 1/4 NS, 1/2 normal, half normal, "0.45", "0.225", 3%, "23.4", hypertonic, dext*, D5, D10,
      phosphate]
