# Antimicrobials, vaccines and immune globulins.
# drug_lexicon.yaml explains the entries.
source: >-
  Model-written. The brands that drug-named-entity-recognition (Fast Data Science, MIT License) lists were checked
  against it.
ingredients:
  # Antibacterials
  penicillin: [Bicillin, Pfizerpen, Pen VK, PCN, benzylpenicillin]
  amoxicillin: [Amoxil, Moxatag, amox, Augmentin]
  ampicillin: [Principen, Unasyn]
  nafcillin:
  oxacillin: Bactocill
  dicloxacillin:
  piperacillin: [Pipracil, Zosyn, pip-tazo]
  ticarcillin: Timentin
  pivmecillinam: Pivya
  clavulanate: [clavulanic acid, clav, Augmentin, Timentin]
  sulbactam: [Unasyn, Xacduro]
  tazobactam: [tazo, Zosyn, pip-tazo, Zerbaxa]
  avibactam: Avycaz
  vaborbactam: Vabomere
  relebactam: Recarbrio
  durlobactam: Xacduro
  cilastatin: [Primaxin, Recarbrio]
  cefazolin: [Ancef, Kefzol]
  cephalexin: [Keflex, cefalexin]
  cefadroxil: Duricef
  cefaclor: Ceclor
  cefprozil: Cefzil
  cefuroxime: [Ceftin, Zinacef]
  cefoxitin: Mefoxin
  cefotetan: Cefotan
  cefdinir: Omnicef
  cefditoren: Spectracef
  cefixime: Suprax
  cefpodoxime: Vantin
  ceftibuten: Cedax
  cefotaxime: Claforan
  ceftizoxime: Cefizox
  ceftriaxone: Rocephin
  ceftazidime: [Fortaz, Tazicef, Avycaz]
  cefepime: Maxipime
  ceftaroline: Teflaro
  ceftobiprole: Zevtera
  ceftolozane: Zerbaxa
  cefiderocol: Fetroja
  meropenem: [Merrem, Vabomere]
  imipenem: [Primaxin, Recarbrio]
  ertapenem: Invanz
  doripenem: Doribax
  aztreonam: [Azactam, Cayston]
  ciprofloxacin: [Cipro, Ciloxan, Ciprodex]
  levofloxacin: Levaquin
  moxifloxacin: [Avelox, Vigamox]
  ofloxacin: [Floxin, Ocuflox]
  gatifloxacin: [Tequin, Zymar, Zymaxid]
  gemifloxacin: Factive
  norfloxacin: Noroxin
  delafloxacin: Baxdela
  azithromycin: [Zithromax, Zmax, Z-Pak]
  clarithromycin: Biaxin
  erythromycin: [Ery-Tab, Erythrocin, EryPed, Ilotycin]
  telithromycin: Ketek
  fidaxomicin: Dificid
  gentamicin: [Garamycin, Gentak, gentamycin]
  tobramycin: [Tobi, Tobrex, Nebcin, Tobradex]
  amikacin: [Amikin, Arikayce]
  streptomycin:
  kanamycin:
  plazomicin: Zemdri
  neomycin: [Neosporin, triple antibiotic, Maxitrol, Cortisporin]
  paromomycin: Humatin
  tetracycline: Sumycin
  doxycycline: [Vibramycin, Doryx, Monodox, Oracea]
  minocycline: [Minocin, Solodyn]
  demeclocycline: Declomycin
  omadacycline: Nuzyra
  sarecycline: Seysara
  tigecycline: Tygacil
  eravacycline: Xerava
  vancomycin: [Vancocin, Firvanq, vanco, vanc]
  telavancin: Vibativ
  dalbavancin: Dalvance
  oritavancin: Orbactiv
  daptomycin: Cubicin
  linezolid: Zyvox
  tedizolid: Sivextro
  clindamycin: Cleocin
  lincomycin: Lincocin
  metronidazole: [Flagyl, MetroGel]
  tinidazole: Tindamax
  secnidazole: Solosec
  sulfamethoxazole: [sulfameth, SMX, SMZ, Bactrim, Septra, Sulfatrim, co-trimoxazole, cotrimoxazole]
  trimethoprim: [Primsol, TMP, trimeth, Bactrim, Septra, Sulfatrim, co-trimoxazole, cotrimoxazole, Polytrim]
  sulfadiazine:
  silver sulfadiazine: Silvadene
  sulfisoxazole:
  sulfacetamide: Bleph-10
  nitrofurantoin: [Macrobid, Macrodantin, Furadantin]
  fosfomycin: Monurol
  methenamine: Hiprex
  colistin: [colistimethate, Coly-Mycin]
  polymyxin b: [polymyxin, Neosporin, triple antibiotic, Polysporin, Polytrim, Maxitrol, Cortisporin]
  chloramphenicol:
  quinupristin: Synercid
  dalfopristin: Synercid
  lefamulin: Xenleta
  bacitracin: [Neosporin, triple antibiotic, Polysporin]
  mupirocin: Bactroban
  mafenide: Sulfamylon
  rifampin: [Rifadin, rifampicin]
  rifaximin: Xifaxan
  rifabutin: Mycobutin
  rifapentine: Priftin
  isoniazid:
  ethambutol: Myambutol
  pyrazinamide:
  ethionamide: Trecator
  cycloserine: Seromycin
  bedaquiline: Sirturo
  clofazimine: Lamprene
  dapsone:

  # Antifungals and antiparasitics
  fluconazole: Diflucan
  itraconazole: Sporanox
  voriconazole: Vfend
  posaconazole: Noxafil
  isavuconazonium: [Cresemba, isavuconazole]
  ketoconazole: Nizoral
  clotrimazole: [Mycelex, Lotrimin, Lotrisone]
  miconazole: Monistat
  econazole:
  terconazole: Terazol
  caspofungin: Cancidas
  micafungin: Mycamine
  anidulafungin: Eraxis
  rezafungin: Rezzayo
  amphotericin b: [amphotericin, AmBisome, Abelcet, Fungizone]
  flucytosine: Ancobon
  terbinafine: Lamisil
  griseofulvin:
  nystatin: [Mycostatin, Nystop]
  ciclopirox: Loprox
  tolnaftate: Tinactin
  atovaquone: [Mepron, Malarone]
  proguanil: Malarone
  pentamidine: [Pentam, NebuPent]
  hydroxychloroquine: Plaquenil
  chloroquine:
  primaquine:
  mefloquine:
  quinine: Qualaquin
  artemether: Coartem
  lumefantrine: Coartem
  artesunate:
  pyrimethamine: Daraprim
  ivermectin: Stromectol
  albendazole: Albenza
  mebendazole:
  praziquantel: Biltricide
  nitazoxanide: Alinia
  permethrin: Elimite

  # Antivirals
  acyclovir: [Zovirax, aciclovir]
  valacyclovir: Valtrex
  famciclovir: Famvir
  ganciclovir: Cytovene
  valganciclovir: Valcyte
  foscarnet: Foscavir
  cidofovir: Vistide
  letermovir: Prevymis
  maribavir: Livtencity
  trifluridine: Viroptic
  oseltamivir: Tamiflu
  zanamivir: Relenza
  peramivir: Rapivab
  baloxavir: Xofluza
  rimantadine: Flumadine
  remdesivir: Veklury
  nirmatrelvir: Paxlovid
  molnupiravir: Lagevrio
  ribavirin: [Rebetol, Virazole]
  entecavir: Baraclude
  adefovir: Hepsera
  sofosbuvir: [Sovaldi, Harvoni, Epclusa]
  ledipasvir: Harvoni
  velpatasvir: Epclusa
  glecaprevir: Mavyret
  pibrentasvir: Mavyret
  elbasvir: Zepatier
  grazoprevir: Zepatier
  peginterferon: Pegasys
  interferon: [Avonex, Betaseron, Intron A]
  abacavir: [Ziagen, Triumeq, Epzicom, Trizivir]
  didanosine: Videx
  emtricitabine: [Emtriva, Truvada, Descovy, Atripla, Biktarvy, Complera, Odefsey, Genvoya, Stribild]
  lamivudine: [Epivir, Triumeq, Epzicom, Combivir, Trizivir, Dovato]
  stavudine: Zerit
  tenofovir: [Viread, Vemlidy, Truvada, Descovy, Atripla, Biktarvy, Complera, Odefsey, Genvoya, Stribild]
  zidovudine: [Retrovir, AZT, Combivir, Trizivir]
  delavirdine: Rescriptor
  doravirine: Pifeltro
  efavirenz: [Sustiva, Atripla]
  etravirine: Intelence
  nevirapine: Viramune
  rilpivirine: [Edurant, Complera, Odefsey, Juluca, Cabenuva]
  atazanavir: Reyataz
  darunavir: [Prezista, Prezcobix]
  fosamprenavir: Lexiva
  indinavir: Crixivan
  lopinavir: Kaletra
  nelfinavir: Viracept
  saquinavir: Invirase
  tipranavir: Aptivus
  ritonavir: [Norvir, Paxlovid, Kaletra]
  cobicistat: [Tybost, Genvoya, Stribild, Prezcobix]
  bictegravir: Biktarvy
  cabotegravir: Cabenuva
  dolutegravir: [Tivicay, Triumeq, Dovato, Juluca]
  elvitegravir: [Genvoya, Stribild]
  raltegravir: Isentress
  maraviroc: Selzentry
  fostemsavir: Rukobia
  lenacapavir: Sunlenca
  enfuvirtide: Fuzeon

  # Vaccines and immune globulins
  influenza vaccine: [influenza, flu vaccine, Fluzone, Fluarix, Flulaval, Afluria]
  pneumococcal vaccine: [pneumococcal, Pneumovax, Prevnar, Pnu-Immune]
  hepatitis a vaccine: [Havrix, Vaqta]
  hepatitis b vaccine: [Engerix, Recombivax]
  tetanus vaccine: [tetanus, Tdap, Boostrix, Adacel]
  diphtheria vaccine: diphtheria
  pertussis vaccine: pertussis
  meningococcal vaccine: [meningococcal, Menactra, Menveo, Bexsero]
  haemophilus vaccine: [haemophilus, ActHIB]
  measles vaccine: [measles mumps and rubella, measles mumps rubella, MMR]
  zoster vaccine: [Shingrix, Zostavax]
  varicella vaccine: [varicella virus vaccine, Varivax]
  rabies vaccine: [RabAvert, Imovax]
  covid-19 vaccine: [Comirnaty, Spikevax]
  immune globulin: [IVIG, Gammagard, Gamunex, Privigen, Octagam, Flebogamma, immunoglobulin]
  hepatitis b immune globulin: [Nabi-HB, HepaGam, HBIG]
  rho d immune globulin: [RhoGAM, Rhophylac, WinRho]
  palivizumab: Synagis
  bezlotoxumab: Zinplava
  tuberculin: [Tubersol, Aplisol, PPD]
