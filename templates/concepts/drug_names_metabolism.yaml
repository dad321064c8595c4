# Endocrine and gastrointestinal drugs, electrolytes and nutrition.
# drug_lexicon.yaml explains the entries.
source: >-
  Model-written. The brands that drug-named-entity-recognition (Fast Data Science, MIT License) lists were checked
  against it.
ingredients:
  # Diabetes
  insulin: [Humulin, Novolin]
  insulin regular: [regular insulin, insulin human regular, Humulin R, Novolin R]
  insulin lispro: [lispro, Humalog, Admelog, Lyumjev]
  insulin aspart: [aspart, NovoLog, Fiasp]
  insulin glulisine: [glulisine, Apidra]
  insulin isophane: [isophane, NPH, Humulin N, Novolin N]
  insulin glargine: [glargine, Lantus, Basaglar, Toujeo, Semglee]
  insulin detemir: [detemir, Levemir]
  insulin degludec: [degludec, Tresiba, Xultophy]
  metformin: [Glucophage, Glumetza, Fortamet, Janumet, Glucovance, Avandamet, Jentadueto, Kombiglyze, Synjardy, Xigduo,
    Invokamet]
  glipizide: Glucotrol
  glyburide: [DiaBeta, Micronase, Glynase, glibenclamide, Glucovance]
  glimepiride: Amaryl
  chlorpropamide: Diabinese
  tolazamide:
  tolbutamide:
  pioglitazone: Actos
  rosiglitazone: [Avandia, Avandamet]
  sitagliptin: [Januvia, Janumet]
  saxagliptin: [Onglyza, Kombiglyze]
  linagliptin: [Tradjenta, Jentadueto, Glyxambi]
  alogliptin: Nesina
  repaglinide: Prandin
  nateglinide: Starlix
  acarbose: Precose
  miglitol: Glyset
  empagliflozin: [Jardiance, Synjardy, Glyxambi]
  dapagliflozin: [Farxiga, Xigduo]
  canagliflozin: [Invokana, Invokamet]
  ertugliflozin: Steglatro
  exenatide: [Byetta, Bydureon]
  liraglutide: [Victoza, Saxenda, Xultophy]
  dulaglutide: Trulicity
  semaglutide: [Ozempic, Wegovy, Rybelsus]
  tirzepatide: [Mounjaro, Zepbound]
  pramlintide: Symlin
  glucagon: GlucaGen
  diazoxide: Proglycem

  # Corticosteroids and other hormones
  prednisone: [Deltasone, Rayos]
  prednisolone: [Orapred, Prelone, Pred Forte]
  methylprednisolone: [Medrol, Solumedrol, methylpred]
  dexamethasone: [Decadron, Maxidex, dexameth, Tobradex, Ciprodex, Maxitrol]
  hydrocortisone: [Cortef, Solucortef, Anusol-HC, Cortenema, Proctosol, Cortisporin]
  cortisone:
  betamethasone: [Celestone, Diprolene, Lotrisone]
  deflazacort: Emflaza
  fludrocortisone: Florinef
  triamcinolone: [Kenalog, Nasacort, Azmacort]
  budesonide: [Pulmicort, Entocort, Uceris, Rhinocort, Symbicort]
  cosyntropin: Cortrosyn
  levothyroxine: [Synthroid, Levoxyl, Levothroid, Unithroid]
  liothyronine: Cytomel
  thyroid:
  methimazole: Tapazole
  propylthiouracil: PTU
  potassium iodide: [SSKI, Lugol]
  desmopressin: DDAVP
  octreotide: Sandostatin
  cabergoline: Dostinex
  bromocriptine: Parlodel
  somatropin:
  mecasermin: [Increlex, insulin-like growth factor]
  lanreotide: Somatuline
  corticotropin: Acthar
  testosterone: [AndroGel, Androderm]
  oxandrolone: Oxandrin
  danazol:
  estradiol: [Estrace, Climara, Vivelle]
  ethinyl estradiol: [Yaz, Yasmin, NuvaRing, Seasonique]
  conjugated estrogens: [estrogens, Premarin]
  progesterone: Prometrium
  medroxyprogesterone: Provera
  megestrol: Megace
  norethindrone: [Aygestin, Camila, Errin, Jolivette]
  levonorgestrel: [Mirena, Kyleena, Seasonique]
  etonogestrel: [Nexplanon, NuvaRing]
  norgestimate:
  norgestrel:
  norelgestromin:
  desogestrel:
  drospirenone: [Yaz, Yasmin]
  dienogest:
  oxytocin: Pitocin
  methylergonovine: Methergine
  carboprost: Hemabate
  dinoprostone: Cervidil
  mifepristone:

  # Bone and gout
  alendronate: [Fosamax, alendronic acid]
  risedronate: Actonel
  ibandronate: Boniva
  pamidronate: Aredia
  zoledronic acid: [Zometa, Reclast, zoledronate]
  denosumab: [Prolia, Xgeva]
  calcitonin: Miacalcin
  teriparatide: Forteo
  raloxifene: Evista
  cinacalcet: Sensipar
  calcitriol: Rocaltrol
  doxercalciferol: Hectorol
  paricalcitol: Zemplar
  allopurinol: Zyloprim
  febuxostat: Uloric
  colchicine: Colcrys
  probenecid:
  rasburicase: Elitek

  # Gastrointestinal drugs
  pantoprazole: Protonix
  omeprazole: [Prilosec, Zegerid]
  esomeprazole: [Nexium, Vimovo]
  lansoprazole: Prevacid
  dexlansoprazole: Dexilant
  rabeprazole: Aciphex
  famotidine: [Pepcid, Duexis]
  ranitidine: Zantac
  cimetidine: Tagamet
  nizatidine: Axid
  sucralfate: Carafate
  misoprostol: [Cytotec, Arthrotec]
  aluminum hydroxide: [Amphojel, aluminum, alum, Maalox, mag-alum hydroxide, Mylanta]
  simethicone: [Mylicon, Gas-X, simeth, Mylanta]
  bismuth: [Pepto-Bismol, Kaopectate]
  ondansetron: Zofran
  granisetron: Kytril
  dolasetron: Anzemet
  palonosetron: [Aloxi, Akynzeo]
  prochlorperazine: Compazine
  promethazine: Phenergan
  metoclopramide: Reglan
  trimethobenzamide: Tigan
  aprepitant: Emend
  fosaprepitant:
  netupitant: Akynzeo
  rolapitant: Varubi
  scopolamine: [Transderm Scop, Donnatal]
  meclizine: Antivert
  dimenhydrinate: Dramamine
  dronabinol: Marinol
  nabilone: Cesamet
  senna: [Senokot, sennosides, Peri-Colace, Senokot-S, Senna-S]
  docusate: [Colace, Peri-Colace, Senokot-S, Senna-S]
  bisacodyl: Dulcolax
  polyethylene glycol: [MiraLax, GlycoLax, GoLytely, NuLytely, MoviPrep, Colyte, PEG 3350]
  lactulose: [Cephulac, Enulose, Kristalose, Chronulac]
  psyllium: Metamucil
  methylcellulose: Citrucel
  polycarbophil: FiberCon
  magnesium citrate: [Citroma, mag citrate]
  magnesium hydroxide: [milk of magnesia, magnesium hydrox, mag hydroxide, Maalox, mag-alum hydroxide, Mylanta]
  sodium phosphate laxative: [Fleet enema, Phospho-soda, sodium phosphate enema, sodium phosphates enema, saline enema,
    OsmoPrep]
  castor oil:
  mineral oil:
  glycerin:
  sorbitol:
  lubiprostone: Amitiza
  linaclotide: Linzess
  plecanatide: Trulance
  prucalopride: Motegrity
  methylnaltrexone: Relistor
  naloxegol: Movantik
  naldemedine: Symproic
  alvimopan: Entereg
  loperamide: Imodium
  diphenoxylate: Lomotil
  dicyclomine: Bentyl
  hyoscyamine: [Levsin, Donnatal]
  belladonna:
  clidinium: Librax
  glycopyrrolate: Robinul
  mesalamine: [Asacol, Pentasa, Lialda, Rowasa, Canasa, Delzicol, 5-ASA]
  sulfasalazine: Azulfidine
  balsalazide: Colazal
  olsalazine: Dipentum
  teduglutide: Gattex
  pancrelipase: [Creon, Viokase, Viokace, Zenpep, Pancreaze]
  ursodiol: [Actigall, Urso]
  lactase: Lactaid
  lactobacillus: [Culturelle, Lactinex, acidophilus]
  saccharomyces: Florastor

  # Electrolytes and binders
  potassium chloride: [KCl, potassium chl, potassium chlor, potassium cl, pot chloride, Klor-Con, K-Dur, K-Tab, K-Lor,
    Micro-K, Kay Ciel, Kayciel]
  potassium acetate:
  potassium bicarbonate: [Effer-K, K-Lyte, potassium bicarb]
  potassium gluconate:
  potassium citrate: Urocit-K
  potassium phosphate: [potassium phosphates, potassium phos, K-Phos, KPhos, Neutra-Phos, Phos-NaK,
    potassium sodium phosphate, potassium sodium phosphates, potassium and sodium phosphate,
    potassium and sodium phosphates]
  phosphorus:
  sodium glycerophosphate: Glycophos
  magnesium sulfate: [magnesium sulf, mag sulfate, MgSO4]
  magnesium oxide: [mag oxide, Mag-Ox, MagOx]
  magnesium chloride: Slow-Mag
  magnesium gluconate: Magonate
  magnesium lactate: Mag-Tab
  calcium gluconate:
  calcium chloride:
  calcium carbonate: [Tums, Os-Cal, Caltrate]
  calcium citrate: Citracal
  calcium acetate: PhosLo
  sodium bicarbonate: [sodium bic, sodium bicar, sodium bicarb, sodium bicarbo, NaHCO3, Zegerid]
  citric acid: Bicitra
  tromethamine buffer: THAM
  sevelamer: [Renagel, Renvela]
  lanthanum: Fosrenol
  ferric citrate: Auryxia
  sucroferric oxyhydroxide: Velphoro
  sodium polystyrene sulfonate: [sodium polystyrene, Kayexalate, Kionex]
  patiromer: Veltassa
  sodium zirconium cyclosilicate: Lokelma
  dialysate: [PrismaSate, PrismaSol, Phoxillum, Normocarb, Dianeal]
  cardioplegia: Plegisol

  # Vitamins, minerals and nutrition
  iron: [Niferex, Ferrex]
  ferrous sulfate: [Feosol, FeSO4]
  ferrous gluconate: Fergon
  ferrous fumarate:
  iron sucrose: Venofer
  iron dextran: INFeD
  ferric gluconate: Ferrlecit
  ferric carboxymaltose: Injectafer
  ferumoxytol: Feraheme
  multivitamin: [multivitamins, multiple vitamins, multiple vitamin, MVI, M.V.I., Infuvite, Nephrocaps, Nephro-Vite,
    vitamins/minerals, Centrum, Ocuvite, AquADEKs, prenatal vitamins, prenatal vitamin]
  vitamin a:
  vitamin b complex:
  thiamine: [vitamin B1, thiamin]
  riboflavin: vitamin B2
  pyridoxine: vitamin B6
  cyanocobalamin: vitamin B12
  folic acid: [folate, Folvite]
  biotin:
  ascorbic acid: vitamin C
  vitamin d: [cholecalciferol, ergocalciferol, Drisdol, vit D]
  vitamin e: [tocopherol, tocopheryl]
  zinc:
  selenium:
  copper: cupric
  sodium fluoride:
  levocarnitine: Carnitor
  coenzyme q10: ubiquinone
  glucosamine:
  glutamine:
  amino acids: [Clinimix, Travasol, Aminosyn]
  fat emulsion: [Intralipid, SMOFlipid, lipid emulsion]
  parenteral nutrition: [TPN, PPN]
  enteral nutrition: [Nepro, Jevity, Glucerna, Osmolite, Beneprotein]
