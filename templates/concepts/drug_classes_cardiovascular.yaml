source: Model-written, from general pharmacology. No clinician has reviewed the lists.
defaults: {kind: drug, category: drug_class}
concepts:
  beta blocker:
    aliases: [a beta blocker]
    ingredients: [metoprolol, atenolol, bisoprolol, carvedilol, labetalol, esmolol, propranolol, nadolol, nebivolol,
      acebutolol, betaxolol, penbutolol, pindolol, timolol]
    borderline: {ingredients: [sotalol]}
    keywords: ["*olol", "*alol", "*ilol", beta blocker]
  ACE inhibitor:
    aliases: [an ACE inhibitor]
    ingredients: [lisinopril, captopril, enalapril, enalaprilat, ramipril, benazepril, fosinopril, moexipril,
      perindopril, quinapril, trandolapril]
    keywords: ["*pril", "*prilat"]
  ARB:
    aliases: [an ARB, an angiotensin receptor blocker]
    ingredients: [losartan, valsartan, irbesartan, candesartan, olmesartan, telmisartan, azilsartan, eprosartan]
    keywords: ["*sartan"]
  ACE inhibitor or ARB:
    aliases: [an ACE inhibitor or ARB]
    concepts: [ACE inhibitor, ARB]
  calcium channel blocker:
    aliases: [a calcium channel blocker]
    ingredients: [amlodipine, nifedipine, felodipine, isradipine, nisoldipine, nicardipine, clevidipine, nimodipine,
      diltiazem, verapamil]
    keywords: ["*dipine"]
  nitrate:
    aliases: [a nitrate]
    ingredients: [nitroglycerin, isosorbide mononitrate, isosorbide dinitrate, isosorbide]
    borderline: {ingredients: [nitroprusside]}
  antiarrhythmic:
    aliases: [a class I or III antiarrhythmic]
    ingredients: [amiodarone, dronedarone, dofetilide, ibutilide, sotalol, flecainide, propafenone, procainamide,
      quinidine, disopyramide, mexiletine]
    borderline: {ingredients: [lidocaine]}  # mostly a local anesthetic
    excludes: [patch, ptch, ptmd, lidoderm, viscous, epinephrine, maalox, dextromethorphan, nuedexta]
    keywords: ["*arone", "*cainide", "*tilide"]
  statin:
    aliases: [a statin]
    ingredients: [atorvastatin, simvastatin, rosuvastatin, pravastatin, lovastatin, fluvastatin, pitavastatin]
    keywords: ["*vastatin", statin]
  lipid-lowering drug:
    aliases: [a lipid-lowering drug]
    concepts: [statin]
    ingredients: [ezetimibe, fenofibrate, gemfibrozil, alirocumab, evolocumab, inclisiran, bempedoic acid, icosapent]
    borderline: {ingredients: [niacin, omega-3, cholestyramine, colestipol, colesevelam]}
    keywords: ["*fibrate"]
  vasopressor:
    aliases: [a vasopressor, a pressor]
    routes: [intravenous]
    ingredients: [norepinephrine, epinephrine, phenylephrine, vasopressin, dopamine, angiotensin ii]
    borderline: {ingredients: [ephedrine, dobutamine, terlipressin]}
    excludes: ["*caine"]
  inotrope:
    aliases: [an IV inotrope]
    routes: [intravenous]
    ingredients: [dobutamine, milrinone, inamrinone]
    borderline: {ingredients: [dopamine, epinephrine, isoproterenol, digoxin]}
    excludes: ["*caine"]
  diuretic:
    aliases: [a diuretic]
    concepts: [loop diuretic, thiazide diuretic, potassium-sparing diuretic]
    borderline: {ingredients: [acetazolamide, mannitol, tolvaptan, conivaptan]}
  loop diuretic:
    aliases: [a loop diuretic]
    ingredients: [furosemide, bumetanide, torsemide, ethacrynic acid]
    keywords: ["*semide", "*etanide"]
  thiazide diuretic:
    aliases: [a thiazide or thiazide-like diuretic]
    ingredients: [hydrochlorothiazide, chlorothiazide, methyclothiazide, bendroflumethiazide, chlorthalidone,
      indapamide, metolazone]
    keywords: ["*thiazide"]
  potassium-sparing diuretic:
    aliases: [a potassium-sparing diuretic]
    ingredients: [spironolactone, eplerenone, amiloride, triamterene]
    borderline: {ingredients: [finerenone]}
  aldosterone antagonist:
    aliases: [an aldosterone antagonist, a mineralocorticoid receptor antagonist]
    ingredients: [spironolactone, eplerenone, finerenone]
  anticoagulant:
    aliases: [an anticoagulant]
    concepts: [heparin product, oral anticoagulant]
    ingredients: [fondaparinux, argatroban, bivalirudin, lepirudin, desirudin]
  oral anticoagulant:
    aliases: [an oral anticoagulant]
    concepts: [DOAC]
    ingredients: [warfarin]
  DOAC:
    aliases: [a DOAC, a direct oral anticoagulant]
    ingredients: [apixaban, rivaroxaban, edoxaban, betrixaban, dabigatran]
    keywords: ["*xaban", "*gatran"]
  heparin product:
    aliases: [a heparin product]
    concepts: [low-molecular-weight heparin]
    ingredients: [heparin]
  low-molecular-weight heparin:
    aliases: [a low-molecular-weight heparin]
    ingredients: [low-molecular-weight heparin, enoxaparin, dalteparin, tinzaparin]
    keywords: ["*parin"]
  antiplatelet:
    aliases: [an antiplatelet, an antiplatelet drug]
    concepts: [P2Y12 inhibitor]
    ingredients: [aspirin, eptifibatide, tirofiban, abciximab, vorapaxar]
    borderline: {ingredients: [cilostazol, dipyridamole]}
  P2Y12 inhibitor:
    aliases: [a P2Y12 inhibitor]
    ingredients: [clopidogrel, prasugrel, ticagrelor, cangrelor, ticlopidine]
    keywords: ["*grel", "*grelor"]
