# The usual capitals of clinical names, which the databases store in lower case. A model wrote this
# lexicon. An entry applies wherever it equals whole words of a name, apart from case.
#
#   words        entries of one word, separated by spaces, in groups that only serve the reader
#   phrases      entries of several words; the longest entry wins
#   upper_case   regular expressions, whose matches become upper case unless an entry covers them
#
# A unit or an abbreviation may follow a number, as in "20mEq". Each section under `by_kind` adds
# to the common one, for the items of these kinds or for these other roles.
common:
  upper_case:
    # A word without a vowel is an initialism: PTT, WBC, CRRT.
    - '(?<![\w''])[b-df-hj-np-tv-xz]{2,5}(?![^\W_])'
    # Codes of letters and digits: B12, CD4, T4, H1N1, D5W, G6PD.
    - '\b[a-z]{1,3}\d+(?:[a-z]{1,2}\d*)?\b'
    # A letter that names a member of a series: vitamin D, hepatitis B, group A, influenza A/B.
    - '(?<=\b(?:type|tube) )[a-z]\b'
    - '(?<=\b(?:group|virus|class|drain|glyco) )[a-z]\b'
    - '(?<=\bfactor )[a-z]\b'
    - '(?<=\b(?:vitamin|protein|humulin|novolin) )[a-z]\b'
    - '(?<=\b(?:troponin|cystatin) )[a-z]\b'
    - '(?<=\b(?:hepatitis|influenza|polymyxin) )[a-z](?:/[a-z])?\b'
    - '(?<=\b(?:hemoglobin|penicillin) )[a-z]\b'
    - '(?<=\bimmunoglobulin )[a-z]\b'
    - '(?<=\bstage )[iv]\b'
    - '\b[bt](?=[ -](?:cell|lymph|tube))|\b[cd](?=-(?:reactive|peptide|dimer))|\bx(?=-(?:ray|linked))'
    # An abbreviated genus: E. coli, C. difficile, H. pylori.
    - '\b[a-z](?=\.? ?(?:coli|diff|difficile|pylori|aureus|pneumoniae|influenzae|albicans)\b)'
  words:
    lower_case: >-
      mg mcg gm gms kg cm mm hr hrs min wk wks yr sp spp vs chl pk pkt pg sndz log10 1st 2nd 3rd th nd
    units: mL dL uL mEq mOsm mmHg kPa IU uIU mIU uU EU FEU Fr
    chemistry: >-
      NaCl KCl HCl HBr CaCl2 MgSO4 NaHCO3 HCO3 KPhos Na Fe pH pCO2 pO2 PaCO2 PaO2 FiO2 SpO2 SaO2 SvO2
      ScvO2 EtCO2 EtOH EDTA CoA ACD APAP rDNA DNA RNA mRNA tPA rtPA
    laboratory: >-
      INR aPTT NTproBNP proBNP BUN ALT AST ALP SGOT SGPT ESR eGFR eAG A1c HbA1c Hgb Hb Hct hCG CEA PSA
      AFP ANA ANCA TIBC UIBC IgA IgD IgE IgG IgM HLA TdT CD11b CD11c RBCs WBCs PRBCs NAA NAAT DFA EIA
      ELISA AFB BAL VCA EBNA ADP ACTH ABG ABO Rh UA PEEP Xa
    infections: HIV MRSA MSSA VRE ESBL EBV COVID SARS CoV MERS UTI
    units_of_care: ICU MICU SICU CCU CVICU TSICU CTICU CSICU CSRU NICU PICU NSICU PACU GYN OB
    conditions: >-
      COPD ARDS DKA ESRD AKI CAD CVA TIA MI AMI STEMI NSTEMI SIRS SIADH GERD NASH TRALI LUTS VTE DIC
      ITP SLE ALS AML ADHD OSA BMI NOS NEC INPH AV GI GU II III IV VI VII VIII IX XI XII XIII IIa IIb
      IIIa IIIb
    procedures: >-
      CABG PTCA PCI AICD ICD IABP LVAD RVAD VAD ECMO CPAP BiPAP ECG EKG EEG EMG EGD ERCP EVD MRI MRA
      CTA TEE TTE TURP PICC IVC IVIG PEG PEJ OG OGT EBL LLQ RLQ LUQ RUQ CIWA MeV
    drugs: >-
      NS LR PO IM IVF IVP IVPB IVPCA PCA IJ EJ MDI ODT EC IR ER UD MVI ACE ARB SSRI SNRI NSAID NSAIDs PCNs
      TID BID QID
    genera: >-
      Abiotrophia Acinetobacter Actinomyces Aerococcus Aeromonas Aspergillus Bacillus Bacteroides
      Bartonella Bordetella Borrelia Brucella Burkholderia Campylobacter Candida Chlamydia Citrobacter
      Cladosporium Clostridioides Clostridium Corynebacterium Cryptococcus Cryptosporidium
      Cutibacterium Cyclospora Eikenella Enterobacter Enterobacteriaceae Enterococcus Escherichia
      Fusobacterium Gardnerella Gemella Giardia Granulicatella Haemophilus Hafnia Helicobacter
      Hemophilus Histoplasma Klebsiella Lactobacillus Legionella Listeria Micrococcus Moraxella
      Morganella Mycobacterium Mycoplasma Neisseria Nocardia Pasteurella Peptostreptococcus Plasmodium
      Pneumocystis Porphyromonas Prevotella Propionibacterium Proteus Providencia Pseudomonas
      Salmonella Serratia Shigella Staph Staphylococcus Stenotrophomonas Stomatococcus Streptococcus
      Toxoplasma Treponema Trichomonas Vibrio Xanthomonas Yersinia
    eponyms: >-
      Addison Alzheimer Asperger Barrett Behcet Blake Blakemore Broviac Burkitt Charcot Colles Coombs
      Crohn Cushing Dieulafoy Dobhoff Doppler Duchenne Dupuytren Foley Gaucher Giemsa Gilbert Graves Hartmann
      Hashimoto Hickman Hodgkin Holter Huntington Kaposi Kawasaki Korsakoff Legionnaire Legionnaires
      Lewy Lyme Marfan Meckel Meniere Merkel Mobitz Morse Nissen Paget Pappenheimer Parkinson Penrose
      Raynaud Reiter Ringer Ringers Sezary Sjogren Takayasu Tietze Tourette Waldenstrom Wegener
      Wernicke Whipple Willebrand Wilms Wilson Wright Zenker
    other_proper_nouns: >-
      Medicare Medicaid English Spanish American African Asian Hispanic Hemovac Pyxis
    brands: >-
      Abilify Actonel Acular Advair Advil Aldactone Altace Ambien AmBisome Amicar Aminosyn Ancef
      AndroGel Apresoline Aquaphor Aricept Astramorph Ativan Atrovent Augmentin Avapro Avelox Azactam
      Bactrim Bactroban Benadryl Bengay Benicar Biaxin Brilinta Bumex Buminate Caphosol Carafate
      Cardene Cardizem Cardura Catapres Ceclor Celebrex Celexa Cepacol Cepastat Chloraseptic Cipro
      Cleocin Cogentin Colace Combivent Compazine Cordarone Coreg Coumadin Cozaar Creon Crestor
      Criticare Cymbalta Darvocet Darvon Decadron Demerol Depacon Depakote Desitin Diflucan Dilantin
      Dilaudid Diovan Diprivan Diskus Dostinex Dulcolax DuoNeb Ecotrin Effexor Elavil Eliquis Endocet
      Evista Fibersource Flagyl Fleet Flolan Flomax Flonase Fosamax Gammagard Gastroview Gelclair
      GlucaGen Glucerna Glucophage Glydo GoLYTELY Haldol Hespan Humalog Humulin Hydrocerin Hytrin Imdur
      Isordil Isosource Januvia Jevity Kayexalate Keflex Keppra Klonopin Lamisil Lanoxin Lantus Lasix
      Lescol Levaquin Levemir Levophed Lexapro Lipitor Lodosyn Lopressor Lotensin Lovenox Lumigan
      Lyrica Maalox Macrobid Macrodantin Maxipime Merrem Metamucil Miacalcin Micardis MiraLAX Motrin
      MoviPrep Mucinex Mycamine Namenda Naprosyn Narcan Neosporin Nephrocaps Nepro Neurontin Nexium
      Niaspan Nitrostat Norco Normocarb Norvasc Novasource Novolin NovoLog Nutren Omnipen Oncovin
      Osmolite OxyContin Pacerone Paxil Pepcid Peptamen Percocet Peridex Persantine Phenergan
      PlasmaLyte Plavix Pletal Pradaxa Precedex Prilosec Prinivil PrismaSate Procardia Protonix
      Proventil Prozac Ranexa Reglan Restoril Ritalin Rocephin Roxicodone Sandostatin Sarna Senokot
      Sensorcaine Septra Seroquel Singulair Soma Spiriva Sublimaze Symbicort Synthroid Talwin Tarceva
      Tegretol Tekturna Ticlid Topamax Toprol Toradol Tricor Trilipix Truvada Tubersol Tucks Tums
      Tussionex Tylenol Ultracet Ultram Unasyn Urojet Valium Vancocin Vasotec Ventolin Versed
      Vibramycin Vicodin Vigamox Viokase Vioxx Vivonex Vytorin Wellbutrin Xanax Xarelto Xopenex
      Xylocaine Zantac Zestril Zetia Ziac Zithromax Zocor Zofran Zoloft Zosyn Zyprexa Zyvox
  phrases:
    [
      amphotericin B, Bell's, Budd-Chiari, CA-125, Creutzfeldt-Jakob, Down syndrome, Down's,
      Ehlers-Danlos, Epstein-Barr, Gram negative, Gram positive, Gram stain, Guillain-Barre,
      Howell-Jolly, Jackson Pratt,
      Jackson-Pratt, Lacri-Lube, Mallory-Weiss, MS Contin, Neutra-Phos, New York Heart Association,
      Readi-Cat, Roux-en-Y, Solu-Cortef, Solu-Medrol, Stevens-Johnson, Swan-Ganz, syndrome X,
      Wolff-Parkinson-White, wound VAC, 25-OH, mEq/L, mg/L, mmol/L, U/L, K/uL, ng/mL, ng/dL, ng/L,
      vit K, vit D, I.V, P.O,
    ]
by_kind:
  lab, vital, microbiology_test, specimen:
    words: {abbreviations: Ab Ag PEP}
    phrases: [troponin - I, troponin - T, troponin I.cardiac, peptide.B, N-terminal, CRP-hs, A+B+C+D+E,
      aer/ana]
  diagnosis:
    words: {abbreviations: AIDS HIT PE}
    phrases: [hearing aids, hit by]
    upper_case: ['^all$']
  procedure:
    words: {abbreviations: TIPS PET}
    phrases: [AUDIT-C, FISH screening, CRT-D, CRT-P]
  drug, allergy:
    words: {abbreviations: LA}
    phrases: [P.F, E.R, U-100, U-500, Senokot-S, Humulin-R, ACD-A]
    upper_case: ['(?<=\[)[a-z]']  # RxNorm puts a brand in brackets
  intake, output:
    phrases: [ACD-A, OR out OR, OR out PACU]
    # The operating room, and a side of the body.
    upper_case: ['^or\b', '(?<![\w/''])(?<!\d )[lr]\b(?![/''])']
  intake:
    words: {formulas: Boost Ensure Impact Pivot Promote Replete}
    phrases: [Vital High Protein, mEq/ L]
  care_unit, icu_stay, source, destination, type:
    words: {abbreviations: OR ED EW EU}
  route:
    upper_case: ['^[a-z]{2}$', '\b[gj](?=[ -]?tube)']
  abbreviation:
    upper_case: ['^[a-z]{2,3}$']
