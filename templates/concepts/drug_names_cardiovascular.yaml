# Cardiovascular drugs, and drugs that act on the blood.
# drug_lexicon.yaml explains the entries.
source: >-
  Model-written. The brands that drug-named-entity-recognition (Fast Data Science, MIT License) lists were checked
  against it.
ingredients:
  # Antihypertensives and antianginals
  metoprolol: [Lopressor, Toprol]
  atenolol: [Tenormin, Tenoretic]
  bisoprolol: [Zebeta, Ziac]
  carvedilol: Coreg
  labetalol: [Trandate, Normodyne]
  esmolol: Brevibloc
  propranolol: [Inderal, InnoPran, propra]
  nadolol: Corgard
  nebivolol: Bystolic
  acebutolol: Sectral
  betaxolol: [Kerlone, Betoptic]
  penbutolol: Levatol
  pindolol: Visken
  timolol: [Timoptic, Betimol, Istalol, Cosopt, Combigan]
  sotalol: [Betapace, Sorine]
  lisinopril: [Prinivil, Zestril, Zestoretic, Prinzide]
  captopril: Capoten
  enalapril: [Vasotec, Epaned, Vaseretic]
  enalaprilat:
  ramipril: Altace
  benazepril: [Lotensin, Lotrel]
  fosinopril: Monopril
  moexipril: Univasc
  perindopril: Aceon
  quinapril: [Accupril, Accuretic]
  trandolapril: [Mavik, Tarka]
  losartan: [Cozaar, Hyzaar]
  valsartan: [Diovan, Entresto, Exforge]
  irbesartan: [Avapro, Avalide]
  candesartan: Atacand
  olmesartan: [Benicar, Azor, Tribenzor]
  telmisartan: Micardis
  azilsartan: [Edarbi, Edarbyclor]
  eprosartan: Teveten
  sacubitril: Entresto
  aliskiren: Tekturna
  amlodipine: [Norvasc, Lotrel, Exforge, Azor, Tribenzor, Caduet]
  nifedipine: [Procardia, Adalat, Nifedical]
  felodipine: Plendil
  isradipine: DynaCirc
  nisoldipine: Sular
  nicardipine: Cardene
  clevidipine: Cleviprex
  nimodipine: [Nimotop, Nymalize]
  diltiazem: [Cardizem, Cartia, Tiazac, Dilacor, Taztia]
  verapamil: [Calan, Isoptin, Verelan, Tarka]
  nitroglycerin: [Nitrostat, Nitro-Bid, Nitro-Dur, Nitrolingual, NitroQuick, Tridil, NTG, glyceryl trinitrate]
  isosorbide:
  isosorbide mononitrate: [Imdur, Ismo, Monoket]
  isosorbide dinitrate: [Isordil, BiDil]
  nitroprusside: [Nipride, Nitropress]
  hydralazine: [Apresoline, BiDil]
  minoxidil: Loniten
  fenoldopam: Corlopam
  nesiritide: Natrecor
  clonidine: [Catapres, Duraclon]
  guanfacine: [Tenex, Intuniv]
  methyldopa: Aldomet
  doxazosin: Cardura
  prazosin: Minipress
  terazosin: Hytrin
  phentolamine: Regitine
  phenoxybenzamine: Dibenzyline
  ranolazine: Ranexa
  ivabradine: Corlanor
  papaverine:
  pentoxifylline: Trental

  # Pulmonary vasodilators
  epoprostenol: [Flolan, Veletri]
  treprostinil: [Remodulin, Tyvaso, Orenitram]
  iloprost: Ventavis
  selexipag: Uptravi
  bosentan: Tracleer
  ambrisentan: Letairis
  macitentan: Opsumit
  riociguat: Adempas
  sildenafil: [Revatio, Viagra]
  tadalafil: [Adcirca, Cialis]
  alprostadil:
  nitric oxide: INOmax

  # Antiarrhythmics, vasopressors and inotropes
  amiodarone: [Cordarone, Nexterone, Pacerone]
  dronedarone: Multaq
  dofetilide: Tikosyn
  ibutilide: Corvert
  flecainide: Tambocor
  propafenone: Rythmol
  procainamide: Pronestyl
  quinidine: Nuedexta
  disopyramide: Norpace
  mexiletine: Mexitil
  adenosine: [Adenocard, Adenoscan]
  regadenoson: Lexiscan
  digoxin: [Lanoxin, Digitek, digox]
  atropine: [Lomotil, Donnatal]
  norepinephrine: [Levophed, noradrenaline, norepi]
  epinephrine: [Adrenalin, adrenaline, EpiPen]
  phenylephrine: [Neo-Synephrine, neosynephrine, Vazculep]
  vasopressin: [Pitressin, Vasostrict]
  terlipressin: Terlivaz
  dopamine: Intropin
  angiotensin ii: Giapreza
  ephedrine: Akovaz
  dobutamine: Dobutrex
  milrinone: Primacor
  inamrinone:
  isoproterenol: Isuprel
  midodrine: ProAmatine
  droxidopa: Northera

  # Diuretics
  furosemide: [Lasix, frusemide]
  bumetanide: Bumex
  torsemide: [Demadex, torasemide]
  ethacrynic acid: [Edecrin, ethacrynate]
  hydrochlorothiazide: [HCTZ, Microzide, HydroDiuril, Zestoretic, Prinzide, Vaseretic, Accuretic, Hyzaar, Avalide, HCT,
    Ziac, Dyazide, Maxzide, Aldactazide, Moduretic, Tribenzor]
  chlorothiazide: Diuril
  methyclothiazide:
  bendroflumethiazide:
  chlorthalidone: [Thalitone, Hygroton, Tenoretic, Edarbyclor]
  indapamide: Lozol
  metolazone: Zaroxolyn
  spironolactone: [Aldactone, CaroSpir, Aldactazide]
  eplerenone: Inspra
  finerenone: Kerendia
  amiloride: [Midamor, Moduretic]
  triamterene: [Dyrenium, Dyazide, Maxzide]
  acetazolamide: Diamox
  methazolamide: Neptazane
  mannitol: Osmitrol
  tolvaptan: Samsca
  conivaptan: Vaprisol

  # Lipid-lowering drugs
  atorvastatin: [Lipitor, Caduet]
  simvastatin: [Zocor, Vytorin]
  rosuvastatin: Crestor
  pravastatin: Pravachol
  lovastatin: [Mevacor, Altoprev, Advicor]
  fluvastatin: Lescol
  pitavastatin: Livalo
  ezetimibe: [Zetia, Vytorin]
  fenofibrate: [Tricor, Trilipix, Lofibra, fenofibric acid]
  gemfibrozil: Lopid
  alirocumab: Praluent
  evolocumab: Repatha
  inclisiran: Leqvio
  bempedoic acid: Nexletol
  icosapent: Vascepa
  omega-3: [fish oil, Lovaza]
  niacin: [Niaspan, nicotinic acid, Advicor]
  cholestyramine: [Questran, Prevalite]
  colestipol: Colestid
  colesevelam: Welchol

  # Antithrombotics
  heparin: [Hep-Lock, UFH, heparinized]
  low-molecular-weight heparin: [LMWH, heparin low-molecular-weight]
  enoxaparin: Lovenox
  dalteparin: Fragmin
  tinzaparin: Innohep
  fondaparinux: Arixtra
  argatroban:
  bivalirudin: Angiomax
  lepirudin: Refludan
  desirudin: Iprivask
  warfarin: [Coumadin, Jantoven]
  apixaban: Eliquis
  rivaroxaban: Xarelto
  edoxaban: Savaysa
  betrixaban: Bevyxxa
  dabigatran: Pradaxa
  aspirin: [ASA, Ecotrin, Bufferin, Bayer, acetylsalicylic acid, Aggrenox, Percodan, Fiorinal, Excedrin]
  clopidogrel: Plavix
  prasugrel: Effient
  ticagrelor: Brilinta
  cangrelor: Kengreal
  ticlopidine: Ticlid
  eptifibatide: Integrilin
  tirofiban: Aggrastat
  abciximab: ReoPro
  vorapaxar: Zontivity
  cilostazol: Pletal
  dipyridamole: [Persantine, Aggrenox]
  anagrelide: Agrylin
  alteplase: [Activase, Cathflo, tPA]
  tenecteplase: TNKase
  reteplase: Retavase
  antithrombin: Thrombate
  drotrecogin: Xigris

  # Hemostatics, growth factors and volume expanders
  protamine:
  phytonadione: [vitamin K, vit K, Mephyton, AquaMephyton]
  aminocaproic acid: Amicar
  tranexamic acid: [Cyklokapron, Lysteda]
  aprotinin: Trasylol
  thrombin: Recothrom
  prothrombin complex: [Kcentra, Feiba, Profilnine]
  factor viia: NovoSeven
  factor viii: [antihemophilic factor, Humate-P, Advate]
  factor ix: BeneFIX
  fibrinogen: RiaSTAP
  idarucizumab: Praxbind
  andexanet: Andexxa
  epoetin: [Epogen, Procrit, Retacrit, erythropoietin, Mircera, methoxy polyethylene glycol-epoetin]
  darbepoetin: Aranesp
  filgrastim: [Neupogen, Zarxio, Granix]
  pegfilgrastim: Neulasta
  sargramostim: Leukine
  plerixafor: Mozobil
  romiplostim: Nplate
  eltrombopag: Promacta
  avatrombopag: Doptelet
  caplacizumab: Cablivi
  defibrotide: Defitelio
  albumin: [Buminate, Plasbumin, Albuminar, Flexbumin]
  hetastarch: [Hespan, Hextend, hydroxyethyl starch]
  dextran:
