source: Model-written, from general pharmacology. No clinician has reviewed the lists.
defaults: {kind: drug, category: drug_class}
concepts:
  insulin:
    ingredients: [insulin, insulin regular, insulin lispro, insulin aspart, insulin glulisine, insulin isophane,
      insulin glargine, insulin detemir, insulin degludec]
  sulfonylurea:
    aliases: [a sulfonylurea]
    ingredients: [glipizide, glyburide, glimepiride, chlorpropamide, tolazamide, tolbutamide]
  oral diabetes drug:
    aliases: [an oral diabetes medication, an oral hypoglycemic]
    concepts: [sulfonylurea, SGLT2 inhibitor]
    ingredients: [metformin, pioglitazone, rosiglitazone, sitagliptin, saxagliptin, linagliptin, alogliptin,
      repaglinide, nateglinide, acarbose, miglitol]
    borderline: {ingredients: [semaglutide]}  # mostly injected
    keywords: ["*gliptin", "*glitazone", "*glinide"]
  SGLT2 inhibitor:
    aliases: [an SGLT2 inhibitor]
    ingredients: [empagliflozin, dapagliflozin, canagliflozin, ertugliflozin]
    keywords: ["*gliflozin"]
  corticosteroid:
    aliases: [a systemic corticosteroid, a systemic steroid]
    routes: [enteral, intravenous, injection]
    ingredients: [prednisone, prednisolone, methylprednisolone, dexamethasone, hydrocortisone, cortisone, betamethasone,
      deflazacort]
    borderline: {ingredients: [fludrocortisone, budesonide, triamcinolone]}
    keywords: ["*pred*", "*methasone", "*cortisone", steroid*]
  calcineurin inhibitor:
    aliases: [a calcineurin inhibitor]
    ingredients: [tacrolimus, cyclosporine, voclosporin]
  proton pump inhibitor:
    aliases: [a proton pump inhibitor, a PPI]
    ingredients: [pantoprazole, omeprazole, esomeprazole, lansoprazole, dexlansoprazole, rabeprazole]
    keywords: ["*prazole"]
  H2 blocker:
    aliases: [an H2 blocker]
    ingredients: [famotidine, ranitidine, cimetidine, nizatidine]
    keywords: ["*tidine"]
  antiemetic:
    aliases: [an antiemetic]
    ingredients: [ondansetron, granisetron, dolasetron, palonosetron, prochlorperazine, promethazine, metoclopramide,
      trimethobenzamide, aprepitant, fosaprepitant, netupitant, rolapitant]
    borderline: {ingredients: [droperidol, amisulpride, scopolamine, meclizine, dimenhydrinate, dronabinol, nabilone]}
    keywords: ["*setron", "*pitant"]
  laxative:
    aliases: [a laxative or stool softener]
    ingredients: [senna, docusate, bisacodyl, polyethylene glycol, lactulose, psyllium, methylcellulose, polycarbophil,
      magnesium citrate, magnesium hydroxide, sodium phosphate laxative, castor oil]
    borderline:
      ingredients: [mineral oil, glycerin, sorbitol, lubiprostone, linaclotide, plecanatide, prucalopride,
        methylnaltrexone, naloxegol, naldemedine]
    excludes: [alum*, maalox, mylanta, simeth*]  # antacids
    keywords: [laxative*, enema]
  bronchodilator:
    aliases: [an inhaled bronchodilator]
    routes: [inhaled]
    ingredients: [albuterol, levalbuterol, metaproterenol, pirbuterol, salmeterol, formoterol, arformoterol,
      indacaterol, olodaterol, vilanterol, ipratropium, tiotropium, aclidinium, umeclidinium, revefenacin,
      glycopyrrolate]
    borderline: {ingredients: [racepinephrine, epinephrine, terbutaline]}
    keywords: ["*terol", "*tropium"]
  inhaled corticosteroid:
    aliases: [an inhaled corticosteroid, an inhaled steroid]
    routes: [inhaled]
    ingredients: [fluticasone, budesonide, beclomethasone, mometasone, ciclesonide, flunisolide, triamcinolone]
  potassium supplement:
    aliases: [a potassium supplement]
    single_agent: true
    ingredients: [potassium chloride, potassium acetate, potassium bicarbonate, potassium gluconate]
    borderline: {ingredients: [potassium phosphate, potassium citrate]}
    keywords: [potassium]
  magnesium supplement:
    aliases: [a magnesium supplement]
    single_agent: true
    ingredients: [magnesium sulfate, magnesium oxide, magnesium chloride, magnesium gluconate, magnesium lactate]
    keywords: [magnesium, mag]
  iron supplement:
    aliases: [an iron supplement]
    single_agent: true
    ingredients: [ferrous sulfate, ferrous gluconate, ferrous fumarate, iron, iron sucrose, iron dextran,
      ferric gluconate, ferric carboxymaltose, ferumoxytol]
    borderline: {ingredients: [ferric citrate]}  # mostly a phosphate binder
    keywords: [ferr*]
  nephrotoxic drug:
    aliases: [a nephrotoxic drug]
    concepts: [non-salicylate NSAID, aminoglycoside, calcineurin inhibitor]
    ingredients: [vancomycin, amphotericin b, colistin, polymyxin b, foscarnet, cidofovir, cisplatin, ifosfamide]
    borderline:
      concepts: [ACE inhibitor or ARB]
      ingredients: [acyclovir, valacyclovir, ganciclovir, valganciclovir, tenofovir, piperacillin, pentamidine,
        methotrexate, carboplatin, lithium, pamidronate, zoledronic acid, iohexol, iopamidol, iodixanol, ioversol,
        iopromide]
    excludes: [vancomycin oral, oral vancomycin, vancomycin enema, firvanq]  # not absorbed
