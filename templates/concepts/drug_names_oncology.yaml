# Antineoplastics and immunomodulators.
# drug_lexicon.yaml explains the entries.
source: >-
  Model-written. The brands that drug-named-entity-recognition (Fast Data Science, MIT License) lists were checked
  against it.
ingredients:
  # Cytotoxic drugs
  cyclophosphamide: Cytoxan
  ifosfamide: Ifex
  bendamustine: [Treanda, Bendeka]
  busulfan: [Busulfex, Myleran]
  melphalan: Alkeran
  chlorambucil: Leukeran
  carmustine: BiCNU
  lomustine:
  thiotepa:
  dacarbazine:
  procarbazine: Matulane
  temozolomide: Temodar
  cisplatin: Platinol
  carboplatin: Paraplatin
  oxaliplatin: Eloxatin
  methotrexate: Trexall
  pemetrexed: Alimta
  pralatrexate: Folotyn
  fluorouracil: [Adrucil, Efudex, 5-FU]
  capecitabine: Xeloda
  cytarabine: Ara-C
  gemcitabine: Gemzar
  azacitidine: Vidaza
  decitabine: Dacogen
  fludarabine: Fludara
  cladribine:
  clofarabine: Clolar
  nelarabine: Arranon
  pentostatin: Nipent
  mercaptopurine: Purinethol
  thioguanine:
  hydroxyurea: [Hydrea, Droxia]
  doxorubicin: [Adriamycin, Doxil]
  daunorubicin: Cerubidine
  idarubicin: Idamycin
  epirubicin: Ellence
  mitoxantrone: Novantrone
  bleomycin:
  mitomycin:
  dactinomycin: Cosmegen
  etoposide: [Toposar, VePesid]
  irinotecan: Camptosar
  topotecan: Hycamtin
  paclitaxel: [Taxol, Abraxane]
  docetaxel: Taxotere
  cabazitaxel: Jevtana
  vincristine: Oncovin
  vinblastine:
  vinorelbine: Navelbine
  eribulin: Halaven
  asparaginase: [Elspar, Erwinaze]
  pegaspargase: Oncaspar
  arsenic trioxide: Trisenox
  tretinoin: [Vesanoid, Retin-A]
  mesna: Mesnex
  leucovorin: folinic acid
  levoleucovorin: Fusilev
  glucarpidase: Voraxaze
  palifermin: Kepivance
  dexrazoxane: Zinecard

  # Targeted and hormonal drugs
  imatinib: Gleevec
  dasatinib: Sprycel
  nilotinib: Tasigna
  bosutinib: Bosulif
  ponatinib: Iclusig
  erlotinib: Tarceva
  gefitinib: Iressa
  afatinib: Gilotrif
  osimertinib: Tagrisso
  crizotinib: Xalkori
  alectinib: Alecensa
  lapatinib: Tykerb
  sorafenib: Nexavar
  sunitinib: Sutent
  pazopanib: Votrient
  axitinib: Inlyta
  cabozantinib: Cabometyx
  lenvatinib: Lenvima
  dabrafenib: Tafinlar
  trametinib: Mekinist
  ibrutinib: Imbruvica
  acalabrutinib: Calquence
  ruxolitinib: Jakafi
  midostaurin: Rydapt
  gilteritinib: Xospata
  enasidenib: Idhifa
  ivosidenib: Tibsovo
  venetoclax: Venclexta
  palbociclib: Ibrance
  olaparib: Lynparza
  bortezomib: Velcade
  carfilzomib: Kyprolis
  ixazomib: Ninlaro
  romidepsin: Istodax
  lenalidomide: [Revlimid, Revlimide]
  pomalidomide: Pomalyst
  thalidomide: Thalomid
  rituximab: Rituxan
  obinutuzumab: Gazyva
  alemtuzumab: Campath
  brentuximab: Adcetris
  gemtuzumab: Mylotarg
  blinatumomab: Blincyto
  daratumumab: Darzalex
  trastuzumab: Herceptin
  pertuzumab: Perjeta
  bevacizumab: Avastin
  cetuximab: Erbitux
  pembrolizumab: Keytruda
  nivolumab: Opdivo
  ipilimumab: Yervoy
  atezolizumab: Tecentriq
  aldesleukin: Proleukin
  tamoxifen: Nolvadex
  anastrozole: Arimidex
  letrozole: Femara
  exemestane: Aromasin
  fulvestrant: Faslodex
  bicalutamide: Casodex
  flutamide:
  enzalutamide: Xtandi
  abiraterone: Zytiga
  leuprolide: Lupron
  goserelin: Zoladex
  degarelix: Firmagon

  # Immunomodulators
  tacrolimus: [Prograf, Envarsus, Astagraf, Protopic, FK506]
  cyclosporine: [Neoral, Sandimmune, Gengraf, Restasis, ciclosporin, cyclosporin]
  voclosporin: Lupkynis
  sirolimus: Rapamune
  everolimus: [Afinitor, Zortress]
  mycophenolate: [CellCept, Myfortic, mycophenolic acid]
  azathioprine: Imuran
  basiliximab: Simulect
  belatacept: Nulojix
  antithymocyte globulin: [anti-thymocyte globulin, Thymoglobulin, Atgam]
  leflunomide: Arava
  infliximab: [Remicade, Inflectra]
  adalimumab: Humira
  etanercept: Enbrel
  certolizumab: Cimzia
  abatacept: Orencia
  anakinra: Kineret
  tocilizumab: Actemra
  ustekinumab: Stelara
  vedolizumab: Entyvio
  natalizumab: Tysabri
  eculizumab: Soliris
  tofacitinib: Xeljanz
  baricitinib: Olumiant
  apremilast: Otezla
