# Analgesics, anesthetics, and neurologic and psychiatric drugs.
# drug_lexicon.yaml explains the entries.
source: >-
  Model-written. The brands that drug-named-entity-recognition (Fast Data Science, MIT License) lists were checked
  against it.
ingredients:
  # Opioids and their antagonists
  morphine: [MS Contin, MSIR, Roxanol, Kadian, Avinza, Duramorph, Astramorph, Oramorph]
  hydromorphone: [Dilaudid, Exalgo]
  oxycodone: [OxyContin, Roxicodone, Oxy IR, OxyIR, Xtampza, Percocet, Endocet, Roxicet, Tylox, Percodan]
  oxymorphone: Opana
  hydrocodone: [Hysingla, Zohydro, hydrocodon, Norco, Vicodin, Lortab, Lorcet, Hycet, Vicoprofen, Tussionex, Hycodan]
  codeine: ["Tylenol #3", "Tylenol #4", Tylenol No. 3, Robitussin AC, Cheratussin]
  dihydrocodeine:
  fentanyl: [Sublimaze, Duragesic, Actiq, Fentora]
  sufentanil: Sufenta
  remifentanil: Ultiva
  alfentanil: Alfenta
  methadone: [Dolophine, Methadose]
  meperidine: [Demerol, pethidine]
  levorphanol:
  propoxyphene: [Darvon, Darvocet]
  tapentadol: Nucynta
  oliceridine: Olinvyk
  tramadol: [Ultram, Ultracet]
  buprenorphine: [Subutex, Buprenex, Butrans, Belbuca, Suboxone, Zubsolv]
  butorphanol: Stadol
  nalbuphine: Nubain
  pentazocine: Talwin
  opium: paregoric
  naloxone: [Narcan, Suboxone, Zubsolv]
  naltrexone: [ReVia, Vivitrol]

  # Other analgesics
  acetaminophen: [Tylenol, Ofirmev, Mapap, APAP, paracetamol, acetamin, Percocet, Endocet, Roxicet, Tylox, Norco,
    Vicodin, Lortab, Lorcet, Hycet, "Tylenol #3", "Tylenol #4", Tylenol No. 3, Darvocet, Ultracet, Fioricet, Esgic,
    butalbital-acet, Excedrin]
  ibuprofen: [Motrin, Advil, Caldolor, Vicoprofen, Duexis]
  naproxen: [Naprosyn, Aleve, Anaprox, Vimovo]
  ketorolac: [Toradol, Acular]
  indomethacin: Indocin
  diclofenac: [Voltaren, Cataflam, Flector, Arthrotec]
  celecoxib: Celebrex
  rofecoxib: Vioxx
  valdecoxib: Bextra
  meloxicam: Mobic
  piroxicam: Feldene
  etodolac: Lodine
  nabumetone: Relafen
  sulindac: Clinoril
  ketoprofen: Orudis
  flurbiprofen: Ansaid
  fenoprofen: Nalfon
  oxaprozin: Daypro
  tolmetin:
  diflunisal: Dolobid
  mefenamic acid: Ponstel
  meclofenamate:
  salsalate: Disalcid
  choline magnesium trisalicylate: Trilisate
  sumatriptan: Imitrex
  rizatriptan: Maxalt
  zolmitriptan: Zomig
  eletriptan: Relpax
  naratriptan: Amerge
  dihydroergotamine: Migranal
  caffeine: [Cafcit, caff, Fioricet, Esgic, Fiorinal, Excedrin]

  # Anesthetics, sedatives and neuromuscular blockers
  lidocaine: [Xylocaine, Lidoderm, Glydo, lignocaine, EMLA]
  bupivacaine: [Marcaine, Sensorcaine, Exparel]
  ropivacaine: Naropin
  mepivacaine: Carbocaine
  chloroprocaine: Nesacaine
  prilocaine: EMLA
  tetracaine: Cetacaine
  benzocaine: [Hurricaine, Orajel, Cetacaine]
  proparacaine:
  cocaine:
  propofol: Diprivan
  dexmedetomidine: Precedex
  ketamine: Ketalar
  etomidate: Amidate
  sevoflurane:
  isoflurane:
  desflurane:
  lorazepam: Ativan
  midazolam: Versed
  diazepam: [Valium, Diastat]
  alprazolam: Xanax
  clonazepam: Klonopin
  chlordiazepoxide: [Librium, Librax]
  oxazepam: Serax
  temazepam: Restoril
  triazolam: Halcion
  estazolam: ProSom
  flurazepam: Dalmane
  quazepam: Doral
  clorazepate: Tranxene
  clobazam: Onfi
  remimazolam: Byfavo
  flumazenil: Romazicon
  phenobarbital: [Luminal, phenobarb, Donnatal]
  pentobarbital: Nembutal
  secobarbital: Seconal
  amobarbital: Amytal
  butabarbital: Butisol
  methohexital: Brevital
  thiopental: Pentothal
  butalbital: [Fioricet, Esgic, butalbital-acet, Fiorinal]
  zolpidem: Ambien
  eszopiclone: Lunesta
  zaleplon: Sonata
  ramelteon: Rozerem
  suvorexant: Belsomra
  melatonin:
  chloral hydrate:
  buspirone: BuSpar
  cisatracurium: Nimbex
  atracurium: Tracrium
  mivacurium: Mivacron
  rocuronium: Zemuron
  vecuronium: Norcuron
  pancuronium: Pavulon
  succinylcholine: [Anectine, Quelicin]
  sugammadex: Bridion
  neostigmine: [Bloxiverz, Prostigmin]

  # Antipsychotics, antidepressants and stimulants
  haloperidol: Haldol
  droperidol: Inapsine
  chlorpromazine: Thorazine
  fluphenazine: Prolixin
  perphenazine: Trilafon
  thioridazine: Mellaril
  mesoridazine: Serentil
  thiothixene: Navane
  trifluoperazine: Stelazine
  loxapine: Loxitane
  molindone: Moban
  pimozide: Orap
  amisulpride: Barhemsys
  quetiapine: Seroquel
  olanzapine: [Zyprexa, Symbyax]
  risperidone: Risperdal
  paliperidone: Invega
  iloperidone: Fanapt
  aripiprazole: Abilify
  brexpiprazole: Rexulti
  cariprazine: Vraylar
  ziprasidone: Geodon
  lurasidone: Latuda
  clozapine: Clozaril
  asenapine: Saphris
  lumateperone: Caplyta
  pimavanserin: Nuplazid
  lithium: [Lithobid, Eskalith]
  sertraline: Zoloft
  citalopram: Celexa
  escitalopram: Lexapro
  fluoxetine: [Prozac, Sarafem, Symbyax]
  paroxetine: Paxil
  fluvoxamine: Luvox
  vilazodone: Viibryd
  vortioxetine: Trintellix
  venlafaxine: Effexor
  desvenlafaxine: Pristiq
  duloxetine: Cymbalta
  levomilnacipran: Fetzima
  milnacipran: Savella
  amitriptyline: Elavil
  nortriptyline: Pamelor
  protriptyline: Vivactil
  imipramine: Tofranil
  desipramine: Norpramin
  clomipramine: Anafranil
  trimipramine: Surmontil
  doxepin: [Sinequan, Silenor]
  amoxapine:
  maprotiline:
  bupropion: [Wellbutrin, Zyban]
  mirtazapine: Remeron
  trazodone: Desyrel
  nefazodone: Serzone
  phenelzine: Nardil
  tranylcypromine: Parnate
  isocarboxazid: Marplan
  methylphenidate: [Ritalin, Concerta]
  dexmethylphenidate: Focalin
  amphetamine: [Adderall, adde]
  dextroamphetamine: [Dexedrine, Adderall, adde]
  lisdexamfetamine: Vyvanse
  atomoxetine: Strattera
  modafinil: Provigil
  armodafinil: Nuvigil
  nicotine: [Nicoderm, Nicorette, Nicotrol]
  varenicline: Chantix
  acamprosate: Campral
  disulfiram: Antabuse

  # Anticonvulsants
  levetiracetam: Keppra
  brivaracetam: Briviact
  phenytoin: [Dilantin, Phenytek]
  fosphenytoin: Cerebyx
  valproate: [valproic acid, divalproex, Depakote, Depakene, Depacon]
  carbamazepine: [Tegretol, Carbatrol]
  oxcarbazepine: Trileptal
  eslicarbazepine: Aptiom
  lamotrigine: Lamictal
  lacosamide: Vimpat
  topiramate: Topamax
  zonisamide: Zonegran
  ethosuximide: Zarontin
  methsuximide: Celontin
  felbamate: Felbatol
  perampanel: Fycompa
  rufinamide: Banzel
  tiagabine: Gabitril
  vigabatrin: Sabril
  cenobamate: Xcopri
  primidone: Mysoline
  cannabidiol: Epidiolex
  gabapentin: [Neurontin, Gralise]
  pregabalin: Lyrica

  # Other neurologic drugs, and muscle relaxants
  carbidopa: [Lodosyn, Sinemet, Rytary, Parcopa, Stalevo]
  levodopa: [Sinemet, Rytary, Parcopa, Stalevo]
  entacapone: [Comtan, Stalevo]
  pramipexole: Mirapex
  ropinirole: Requip
  rotigotine: Neupro
  apomorphine: Apokyn
  selegiline: [Eldepryl, Emsam]
  rasagiline: Azilect
  amantadine: Symmetrel
  benztropine: Cogentin
  trihexyphenidyl: Artane
  donepezil: [Aricept, Namzaric]
  rivastigmine: Exelon
  galantamine: Razadyne
  memantine: [Namenda, Namzaric]
  pyridostigmine: Mestinon
  physostigmine:
  edrophonium:
  riluzole: Rilutek
  tetrabenazine: Xenazine
  glatiramer: Copaxone
  dimethyl fumarate: Tecfidera
  fingolimod: Gilenya
  dalfampridine: Ampyra
  baclofen: Lioresal
  tizanidine: Zanaflex
  cyclobenzaprine: Flexeril
  methocarbamol: Robaxin
  carisoprodol: Soma
  metaxalone: Skelaxin
  chlorzoxazone:
  orphenadrine: Norflex
  dantrolene: Dantrium
  botulinum toxin: [Botox, onabotulinumtoxinA]
