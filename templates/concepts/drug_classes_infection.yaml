source: Model-written, from general pharmacology. No clinician has reviewed the lists.
defaults: {kind: drug, category: drug_class}
concepts:
  antibiotic:
    aliases: [an antibiotic]
    concepts: [beta-lactam, fluoroquinolone, macrolide, aminoglycoside, tetracycline antibiotic]
    ingredients: [vancomycin, telavancin, dalbavancin, oritavancin, daptomycin, linezolid, tedizolid, clindamycin,
      lincomycin, metronidazole, tinidazole, secnidazole, sulfamethoxazole, sulfadiazine, sulfisoxazole, trimethoprim,
      nitrofurantoin, fosfomycin, colistin, polymyxin b, chloramphenicol, quinupristin, lefamulin, fidaxomicin,
      rifampin, tigecycline, eravacycline, neomycin]
    borderline:
      ingredients: [rifaximin, rifabutin, rifapentine, isoniazid, ethambutol, pyrazinamide, ethionamide, cycloserine,
        bedaquiline, clofazimine, dapsone, methenamine, bacitracin]
    keywords: [antibiotic*, "*mycin", "*micin", "*planin", "*vancin", "*zolid", "*nidazole", rifa*]
  beta-lactam:
    aliases: [a beta-lactam, a beta-lactam antibiotic]
    concepts: [penicillin antibiotic, cephalosporin, carbapenem]
    ingredients: [aztreonam]
  penicillin antibiotic:
    aliases: [a penicillin-class antibiotic]
    ingredients: [penicillin, amoxicillin, ampicillin, nafcillin, oxacillin, dicloxacillin, piperacillin, ticarcillin,
      pivmecillinam]
    keywords: ["*cillin"]
  cephalosporin:
    aliases: [a cephalosporin]
    ingredients: [cefazolin, cephalexin, cefadroxil, cefaclor, cefprozil, cefuroxime, cefoxitin, cefotetan, cefdinir,
      cefditoren, cefixime, cefpodoxime, ceftibuten, cefotaxime, ceftizoxime, ceftriaxone, ceftazidime, cefepime,
      ceftaroline, ceftobiprole, ceftolozane, cefiderocol]
    keywords: [cef*, ceph*]
  carbapenem:
    aliases: [a carbapenem]
    ingredients: [meropenem, imipenem, ertapenem, doripenem]
    keywords: ["*penem"]
  fluoroquinolone:
    aliases: [a fluoroquinolone]
    ingredients: [ciprofloxacin, levofloxacin, moxifloxacin, ofloxacin, gatifloxacin, gemifloxacin, norfloxacin,
      delafloxacin]
    keywords: ["*oxacin"]
  macrolide:
    aliases: [a macrolide, a macrolide antibiotic]
    ingredients: [azithromycin, clarithromycin, erythromycin]
    borderline: {ingredients: [fidaxomicin, telithromycin]}
    keywords: ["*thromycin"]
  aminoglycoside:
    aliases: [an aminoglycoside]
    ingredients: [gentamicin, tobramycin, amikacin, streptomycin, kanamycin, plazomicin]
    borderline: {ingredients: [neomycin, paromomycin]}  # hardly absorbed
    keywords: ["*micin", "*kacin"]
  tetracycline antibiotic:
    aliases: [a tetracycline-class antibiotic]
    ingredients: [tetracycline, doxycycline, minocycline, omadacycline, sarecycline]
    # Demeclocycline is mostly given for SIADH.
    borderline: {ingredients: [demeclocycline, tigecycline, eravacycline]}
    keywords: ["*cycline"]
  antifungal:
    aliases: [a systemic antifungal]
    ingredients: [fluconazole, itraconazole, voriconazole, posaconazole, isavuconazonium, ketoconazole, caspofungin,
      micafungin, anidulafungin, rezafungin, amphotericin b, flucytosine, terbinafine, griseofulvin]
    keywords: [antifungal*, "*conazole", "*fungin"]
  antiviral:
    aliases: [an antiviral]
    ingredients: [acyclovir, valacyclovir, famciclovir, ganciclovir, valganciclovir, foscarnet, cidofovir, letermovir,
      maribavir, oseltamivir, peramivir, baloxavir, rimantadine, remdesivir, nirmatrelvir, molnupiravir, ribavirin,
      entecavir, adefovir, sofosbuvir, ledipasvir, velpatasvir, glecaprevir, elbasvir]
    borderline: {concepts: [antiretroviral], ingredients: [amantadine, peginterferon]}
    keywords: [antiviral*, "*vir"]
  antiretroviral:
    aliases: [an antiretroviral]
    ingredients: [abacavir, didanosine, emtricitabine, lamivudine, stavudine, tenofovir, zidovudine, doravirine,
      efavirenz, etravirine, nevirapine, rilpivirine, atazanavir, darunavir, fosamprenavir, indinavir, lopinavir,
      nelfinavir, saquinavir, tipranavir, bictegravir, cabotegravir, dolutegravir, elvitegravir, raltegravir, maraviroc,
      delavirdine, enfuvirtide, fostemsavir, lenacapavir]
    borderline: {ingredients: [ritonavir, cobicistat]}  # boosters
    keywords: ["*navir", "*gravir", "*virine", "*vudine"]
