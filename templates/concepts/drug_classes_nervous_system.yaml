source: Model-written, from general pharmacology. No clinician has reviewed the lists.
defaults: {kind: drug, category: drug_class}
concepts:
  opioid:
    aliases: [an opioid]
    ingredients: [morphine, hydromorphone, oxycodone, oxymorphone, hydrocodone, codeine, dihydrocodeine, fentanyl,
      sufentanil, remifentanil, alfentanil, methadone, meperidine, levorphanol, propoxyphene, tapentadol, oliceridine]
    borderline: {ingredients: [tramadol, buprenorphine, butorphanol, nalbuphine, pentazocine, opium, diphenoxylate]}
    keywords: ["*codone", "*morph*", "*fentanil", opioid*, opiate*, narcotic*, pca]
  NSAID:
    aliases: [an NSAID]
    concepts: [non-salicylate NSAID]
    borderline: {ingredients: [aspirin, salsalate, choline magnesium trisalicylate]}
  non-salicylate NSAID:
    asked: false
    ingredients: [ibuprofen, naproxen, ketorolac, indomethacin, diclofenac, celecoxib, rofecoxib, valdecoxib, meloxicam,
      piroxicam, etodolac, nabumetone, sulindac, ketoprofen, flurbiprofen, fenoprofen, oxaprozin, tolmetin, diflunisal,
      mefenamic acid, meclofenamate]
    keywords: ["*profen", "*coxib", "*oxicam", "*fenac", nsaid*]
  benzodiazepine:
    aliases: [a benzodiazepine]
    ingredients: [lorazepam, midazolam, diazepam, alprazolam, clonazepam, chlordiazepoxide, oxazepam, temazepam,
      triazolam, estazolam, flurazepam, quazepam, clorazepate, clobazam, remimazolam]
    keywords: ["*azepam", "*azolam"]
  barbiturate:
    aliases: [a barbiturate]
    ingredients: [phenobarbital, pentobarbital, secobarbital, amobarbital, butabarbital, methohexital, thiopental]
    borderline: {ingredients: [butalbital, primidone]}
    keywords: ["*barbital"]
  antipsychotic:
    aliases: [an antipsychotic]
    concepts: [atypical antipsychotic]
    ingredients: [haloperidol, chlorpromazine, fluphenazine, perphenazine, thioridazine, thiothixene, trifluoperazine,
      mesoridazine, loxapine, molindone, pimozide]
    borderline: {ingredients: [prochlorperazine, droperidol, amisulpride]}  # mostly given for nausea
    keywords: ["*peridol"]
  atypical antipsychotic:
    aliases: [an atypical antipsychotic, a second-generation antipsychotic]
    ingredients: [quetiapine, olanzapine, risperidone, paliperidone, iloperidone, aripiprazole, brexpiprazole,
      cariprazine, ziprasidone, lurasidone, clozapine, asenapine, lumateperone, pimavanserin]
    keywords: ["*piprazole", "*peridone", "*apine"]
  antidepressant:
    aliases: [an antidepressant]
    concepts: [SSRI, SNRI, tricyclic antidepressant]
    ingredients: [bupropion, mirtazapine, nefazodone, vilazodone, vortioxetine, phenelzine, tranylcypromine,
      isocarboxazid]
    borderline: {ingredients: [trazodone, selegiline]}  # mostly given for sleep, and for Parkinson's disease
  SSRI:
    aliases: [an SSRI]
    ingredients: [sertraline, citalopram, escitalopram, fluoxetine, paroxetine, fluvoxamine]
    borderline: {ingredients: [vilazodone, vortioxetine]}
    keywords: ["*oxetine", "*talopram"]
  SNRI:
    aliases: [an SNRI]
    ingredients: [venlafaxine, desvenlafaxine, duloxetine, levomilnacipran]
    borderline: {ingredients: [milnacipran]}
    keywords: ["*faxine"]
  tricyclic antidepressant:
    aliases: [a tricyclic antidepressant, a tricyclic]
    ingredients: [amitriptyline, nortriptyline, protriptyline, imipramine, desipramine, clomipramine, trimipramine,
      doxepin]
    borderline: {ingredients: [amoxapine, maprotiline]}
    keywords: ["*triptyline", "*ipramine"]
  anticonvulsant:
    aliases: [an anticonvulsant, an antiseizure medication]
    ingredients: [levetiracetam, brivaracetam, phenytoin, fosphenytoin, valproate, carbamazepine, oxcarbazepine,
      eslicarbazepine, lamotrigine, lacosamide, topiramate, zonisamide, ethosuximide, felbamate, perampanel, rufinamide,
      methsuximide, tiagabine, vigabatrin, cenobamate, clobazam]
    # These are mostly given for other reasons.
    borderline: {concepts: [gabapentinoid], ingredients: [phenobarbital, primidone, clonazepam, cannabidiol]}
  gabapentinoid:
    aliases: [a gabapentinoid]
    ingredients: [gabapentin, pregabalin]
  neuromuscular blocker:
    aliases: [a neuromuscular blocker, a paralytic]
    ingredients: [cisatracurium, atracurium, mivacurium, rocuronium, vecuronium, pancuronium, succinylcholine]
    keywords: ["*curium", "*curonium"]
