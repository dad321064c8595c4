# Respiratory, urologic, ophthalmic and topical drugs, antidotes and contrast agents.
# drug_lexicon.yaml explains the entries.
source: >-
  Model-written. The brands that drug-named-entity-recognition (Fast Data Science, MIT License) lists were checked
  against it.
ingredients:
  # Respiratory drugs and antihistamines
  albuterol: [Proventil, Ventolin, ProAir, AccuNeb, salbutamol, DuoNeb, Combivent]
  levalbuterol: Xopenex
  metaproterenol: Alupent
  pirbuterol: Maxair
  terbutaline: Brethine
  racepinephrine: [racemic epinephrine, epinephrine racemic]
  salmeterol: [Serevent, Advair, Wixela]
  formoterol: [Foradil, Perforomist, Symbicort, Dulera]
  arformoterol: Brovana
  indacaterol: Arcapta
  olodaterol: [Striverdi, Stiolto]
  vilanterol: [Breo, Anoro, Trelegy]
  ipratropium: [Atrovent, DuoNeb, Combivent]
  tiotropium: [Spiriva, Stiolto]
  aclidinium: Tudorza
  umeclidinium: [Incruse, Anoro, Trelegy]
  revefenacin: Yupelri
  fluticasone: [Flovent, Flonase, Arnuity, Advair, Wixela, Breo, Trelegy]
  beclomethasone: [Qvar, Beconase]
  mometasone: [Asmanex, Nasonex, Elocon, Dulera]
  ciclesonide: Alvesco
  flunisolide: AeroBid
  theophylline: [Theo-Dur, Theo-24, Uniphyl]
  aminophylline:
  montelukast: Singulair
  ivacaftor: Kalydeco
  zafirlukast: Accolate
  zileuton: Zyflo
  roflumilast: Daliresp
  cromolyn: [Intal, Gastrocrom]
  omalizumab: Xolair
  pirfenidone: Esbriet
  nintedanib: Ofev
  acetylcysteine: [Mucomyst, Acetadote]
  dornase: Pulmozyme
  beractant: Survanta
  poractant: Curosurf
  guaifenesin: [Mucinex, Robitussin, Robitussin AC, Cheratussin, Robitussin DM, Mucinex DM]
  dextromethorphan: [Delsym, Robitussin DM, Mucinex DM, Nuedexta]
  benzonatate: Tessalon
  pseudoephedrine: Sudafed
  oxymetazoline: Afrin
  diphenhydramine: Benadryl
  hydroxyzine: [Atarax, Vistaril]
  chlorpheniramine: [Chlor-Trimeton, Tussionex]
  pheniramine:
  doxylamine: Unisom
  cyproheptadine: Periactin
  cetirizine: Zyrtec
  levocetirizine: Xyzal
  loratadine: Claritin
  desloratadine: Clarinex
  fexofenadine: Allegra
  azelastine: Astelin

  # Urologic drugs
  tamsulosin: Flomax
  alfuzosin: Uroxatral
  silodosin: Rapaflo
  finasteride: [Proscar, Propecia]
  dutasteride: Avodart
  oxybutynin: Ditropan
  tolterodine: Detrol
  solifenacin: Vesicare
  darifenacin: Enablex
  fesoterodine: Toviaz
  trospium: Sanctura
  mirabegron: Myrbetriq
  bethanechol: Urecholine
  phenazopyridine: Pyridium
  pentosan: Elmiron

  # Ophthalmic drugs
  latanoprost: Xalatan
  bimatoprost: Lumigan
  travoprost: Travatan
  brimonidine: [Alphagan, Combigan]
  apraclonidine: Iopidine
  dorzolamide: [Trusopt, Cosopt]
  brinzolamide: Azopt
  levobunolol: Betagan
  carteolol:
  pilocarpine: Salagen
  cevimeline: Evoxac
  cyclopentolate: Cyclogyl
  tropicamide: Mydriacyl
  homatropine: Hycodan
  naphazoline: Naphcon
  tetrahydrozoline: Visine
  olopatadine: [Patanol, Pataday]
  ketotifen: Zaditor
  loteprednol: Lotemax
  fluorometholone:
  difluprednate: Durezol
  bromfenac:
  nepafenac: Nevanac
  fluorescein:
  artificial tears: [artificial tear, Refresh, Lacri-Lube, Systane, GenTeal, carboxymethylcellulose, hypromellose,
    polyvinyl alcohol]

  # Skin and mouth care
  chlorhexidine: [Peridex, PerioGard, Hibiclens]
  povidone-iodine: Betadine
  sodium hypochlorite: [Dakins, Dakin]
  hydrogen peroxide:
  carbamide peroxide: Debrox
  benzoyl peroxide:
  acetic acid:
  silver nitrate:
  clobetasol: Temovate
  fluocinonide: Lidex
  fluocinolone: Synalar
  desonide:
  desoximetasone:
  halobetasol:
  pimecrolimus: Elidel
  calcipotriene: Dovonex
  collagenase: Santyl
  papain:
  capsaicin: Zostrix
  menthol: [Sarna, Bengay]
  camphor: Sarna
  methyl salicylate: Bengay
  salicylic acid:
  pramoxine:
  calamine:
  zinc oxide: [Desitin, Calmoseptine]
  petrolatum: [Aquaphor, Vaseline, Eucerin, Hydrocerin]
  ammonium lactate: [Lac-Hydrin, AmLactin]
  urea:
  aluminum acetate: Domeboro
  talc:
  lanolin:
  witch hazel: Tucks
  hemorrhoidal preparation: [hemorrhoidal, Preparation H, Anusol]
  phenol: [Chloraseptic, Cepastat]
  cetylpyridinium: Cepacol
  artificial saliva: [Biotene, Caphosol, saliva substitute]
  oral wound gel: Gelclair

  # Antidotes and diagnostic agents
  charcoal: Actidose
  fomepizole: Antizol
  methylene blue: ProvayBlue
  hydroxocobalamin: Cyanokit
  sodium thiosulfate:
  pralidoxime: Protopam
  digoxin immune fab: [DigiFab, Digibind]
  deferoxamine: Desferal
  deferasirox: [Exjade, Jadenu]
  penicillamine: Cuprimine
  hyaluronidase: [Hylenex, Vitrase]
  ethanol:
  iohexol: Omnipaque
  iopamidol: Isovue
  iodixanol: Visipaque
  ioversol: Optiray
  iopromide: Ultravist
  diatrizoate: [Gastrografin, Gastroview]
  barium: Readi-Cat
  gadobutrol: Gadavist
  gadoterate: Dotarem
  gadobenate: MultiHance
  gadopentetate: Magnevist
  perflutren: [Definity, Optison]
  indocyanine green:
  sincalide: Kinevac
  technetium:
