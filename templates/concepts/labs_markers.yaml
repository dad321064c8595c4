# Liver, pancreas, heart, inflammation, hormones, iron and drug levels.
# A blood-gas, whole-blood or point-of-care version of a laboratory test is borderline.
source: Names as MIMIC, eICU and LOINC (Regenstrief Institute) spell them.
defaults:
  kind: lab
  category: lab
  excludes: [urine, urinary, ur, fluid, CSF, cerebrospinal, ascites, pleural, peritoneal, synovial,
    dialysate, stool, fecal, marrow, sweat, ratio, clearance, presence, antibod*, Ab]
concepts:
  albumin:
    aliases: [albumin, serum albumin]
    names: [albumin, serum albumin, plasma albumin, albumin level, albumin lvl, alb,
      "albumin [Mass/volume] in Serum or Plasma"]
    keywords: albumin
    excludes: [globulin, creatinine, pre albumin]
    units: &g_dl [g/dL, gm/dL, gram per deciliter]
  total protein:
    names: [total protein, serum total protein, serum protein,
      "protein [Mass/volume] in Serum or Plasma"]
    keywords: [total protein, protein total]
    units: *g_dl
  total bilirubin:
    aliases: [total bilirubin, bilirubin, T bili]
    names: [total bilirubin, bilirubin, total bili, T bili, TBili, TBIL, serum total bilirubin,
      "bilirubin.total [Mass/volume] in Serum or Plasma"]
    keywords: [bilirubin, bili]
    excludes: [direct, indirect, conjugated, unconjugated, glucuronidated]
    units: &mg_dl [mg/dL, milligram per deciliter]
  direct bilirubin:
    names: [direct bilirubin, conjugated bilirubin, direct bili, D bili, DBili,
      "bilirubin.direct [Mass/volume] in Serum or Plasma"]
    keywords: [direct bili*, bili* direct, conjugated]
    units: *mg_dl
  ALT:
    aliases: [ALT, alanine aminotransferase]
    names: [ALT, SGPT, ALT (SGPT), alanine aminotransferase, alanine aminotransferase (ALT),
      alanine transaminase,
      "alanine aminotransferase [Enzymatic activity/volume] in Serum or Plasma"]
    keywords: [ALT, SGPT, alanine *trans*]
    units: &u_l [U/L, IU/L, unit/L, units/L, unit per liter]
  AST:
    aliases: [AST, aspartate aminotransferase]
    names: [AST, SGOT, AST (SGOT), aspartate aminotransferase, aspartate aminotransferase (AST),
      asparate aminotransferase (AST), aspartate transaminase,
      "aspartate aminotransferase [Enzymatic activity/volume] in Serum or Plasma"]
    keywords: [AST, SGOT, aspartate]
    units: *u_l
  alkaline phosphatase:
    aliases: [alkaline phosphatase, alk phos, ALP]
    names: [alkaline phosphatase, alkaline phos, alk phos, ALP,
      "alkaline phosphatase [Enzymatic activity/volume] in Serum or Plasma"]
    keywords: [alk* phos*, ALP]
    excludes: [bone, leukocyte]
    units: *u_l
  GGT:
    names: [GGT, gamma GT, gamma glutamyltransferase, gamma glutamyl transferase,
      "gamma glutamyl transferase [Enzymatic activity/volume] in Serum or Plasma"]
    keywords: [GGT, glutamyl*]
    units: *u_l
  LDH:
    aliases: [LDH, lactate dehydrogenase]
    names: [LDH, LD, lactate dehydrogenase, lactate dehydrogenase (LD), lactate dehydrogenase (LDH),
      "lactate dehydrogenase [Enzymatic activity/volume] in Serum or Plasma"]
    keywords: [LDH, lact* dehydrogenase]
    units: *u_l
  ammonia:
    names: [ammonia, serum ammonia, plasma ammonia, ammonia level, ammonia lvl, NH3,
      "ammonia [Moles/volume] in Plasma"]
    keywords: ammonia
    units: [umol/L, mcmol/L, µmol/L]
  lipase:
    names: [lipase, serum lipase, plasma lipase, lipase level, lipase lvl,
      "lipase [Enzymatic activity/volume] in Serum or Plasma"]
    keywords: lipase
    units: *u_l
  amylase:
    names: [amylase, serum amylase, plasma amylase, amylase level, amylase lvl,
      "amylase [Enzymatic activity/volume] in Serum or Plasma"]
    keywords: amylase
    units: *u_l
  troponin T:
    aliases: [troponin T, TnT]
    names: [troponin T, TnT, cTnT, trop T, "troponin T.cardiac [Mass/volume] in Serum or Plasma"]
    keywords: [trop*, TnT, cTnT]
    excludes: [troponin I, trop I, tropheryma]
    units: &ng_ml [ng/mL, ug/L, mcg/L, µg/L, nanogram per milliliter]
  troponin I:
    aliases: [troponin I, TnI]
    names: [troponin I, TnI, cTnI, trop I, "troponin I.cardiac [Mass/volume] in Serum or Plasma"]
    borderline:
      names: "troponin I.cardiac [Mass/volume] in Serum or Plasma by High sensitivity method"
    keywords: [trop*, TnI, cTnI]
    excludes: [troponin T, trop T, tropheryma]
    units: *ng_ml
  creatine kinase:
    aliases: [creatine kinase, CK, CPK]
    names: [creatine kinase, creatine kinase (CK), CK, CPK, total CK, creatine phosphokinase,
      "creatine kinase [Enzymatic activity/volume] in Serum or Plasma"]
    keywords: [creatine *kinase, CK, CPK]
    excludes: [MB, MM, BB]
    units: *u_l
  CK-MB:
    names: [CK-MB, CKMB, CPK-MB, "creatine kinase, MB isoenzyme",
      "creatine kinase.MB [Mass/volume] in Serum or Plasma"]
    keywords: [MB, CKMB]
    excludes: index
    units: *ng_ml
  BNP:
    names: [BNP, B-type natriuretic peptide, brain natriuretic peptide,
      "natriuretic peptide B [Mass/volume] in Serum or Plasma"]
    keywords: [BNP, natriuretic]
    excludes: [pro, prohormone, NT]
    units: &pg_ml [pg/mL, ng/L, picogram per milliliter]
  NT-proBNP:
    aliases: [NT-proBNP, proBNP]
    names: [NT-proBNP, NTproBNP, NT-pro BNP, proBNP, pro-BNP,
      "natriuretic peptide.B prohormone N-Terminal [Mass/volume] in Serum or Plasma"]
    keywords: ["*proBNP", pro BNP, N-terminal]
    units: *pg_ml
  C-reactive protein:
    aliases: [CRP, C-reactive protein]
    names: [C-reactive protein, CRP, C-reactive protein (CRP), C-reactive protein (mg/L),
      "C reactive protein [Mass/volume] in Serum or Plasma"]
    borderline: {names: CRP-hs}
    keywords: [CRP, hsCRP, C-reactive]
    units: [mg/L, milligram per liter]
  procalcitonin:
    names: [procalcitonin, serum procalcitonin, plasma procalcitonin, procalcitonin level,
      procalcitonin lvl, "procalcitonin [Mass/volume] in Serum or Plasma"]
    keywords: procalcitonin
    units: *ng_ml
  TSH:
    names: [TSH, thyroid stimulating hormone, thyroid stimulating hormone (TSH),
      thyroid stimulating hormone (uIU/mL), thyroid stimulating hormone (uU/mL), thyrotropin,
      "thyrotropin [Units/volume] in Serum or Plasma"]
    keywords: [TSH, thyrotropin, thyroid stimulating hormone]
    units: [uIU/mL, µIU/mL, mcIU/mL, uU/mL, mcU/mL, mIU/L, mU/L, "m[IU]/L"]
  free T4:
    aliases: [free T4, free thyroxine]
    names: [free T4, FT4, free thyroxine, "thyroxine (T4), free",
      "thyroxine (T4) free [Mass/volume] in Serum or Plasma"]
    keywords: [FT4, free T4, T4 free, free thyroxine, thyroxine free]
    excludes: index
    units: ng/dL
  cortisol:
    names: [cortisol, serum cortisol, plasma cortisol, cortisol level, cortisol lvl,
      random cortisol, "cortisol [Mass/volume] in Serum or Plasma"]
    keywords: cortisol
    excludes: saliva*
    units: &ug_dl [ug/dL, mcg/dL, µg/dL, microgram per deciliter]
  ferritin:
    names: [ferritin, serum ferritin, plasma ferritin, ferritin level, ferritin lvl,
      "ferritin [Mass/volume] in Serum or Plasma"]
    keywords: ferritin
    units: *ng_ml
  iron:
    aliases: [serum iron, iron]
    names: [iron, serum iron, plasma iron, iron level, iron lvl, Fe, total iron,
      "iron [Mass/volume] in Serum or Plasma"]
    keywords: iron
    excludes: [binding, sat*, stain]
    units: *ug_dl
  total iron-binding capacity:
    aliases: [TIBC, total iron-binding capacity]
    names: [TIBC, total iron binding capacity,
      "iron binding capacity [Mass/volume] in Serum or Plasma"]
    keywords: [TIBC, iron binding]
    excludes: unsaturated
    units: *ug_dl
  vitamin B12:
    aliases: [vitamin B12, B12]
    names: [vitamin B12, B12, vitamin B12 level, cobalamin,
      "cobalamin (vitamin B12) [Mass/volume] in Serum or Plasma"]
    keywords: [B12, cobalamin]
    units: *pg_ml
  vancomycin level:
    aliases: [serum vancomycin, vancomycin]
    names: [vancomycin, vancomycin level, vancomycin random, vancomycin trough, vancomycin peak,
      "vancomycin [Mass/volume] in Serum or Plasma",
      "vancomycin [Mass/volume] in Serum or Plasma --trough"]
    keywords: vanc*
    excludes: [resistant, susceptibility]
    units: &ug_ml [ug/mL, mcg/mL, µg/mL, mg/L, microgram per milliliter]
