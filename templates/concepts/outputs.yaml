defaults: {kind: output, category: output, units: [mL, mLs, cc, milliliter, milliliters]}
concepts:
  urine output:
    aliases: [urine output, urine volume]
    names: [UOP, UO, indwelling catheter output]
    terms: [urine, urinary, foley, void, voided, condom cath*, straight cath*, urethral catheter,
      suprapubic, nephrostomy, urostomy, ileoconduit, ileal conduit, ureteral stent]
    borderline:
      names: [GU irrigant/urine volume out, mixed urine/stool volume, urine out incontinent]
    excludes: [irrigant, irrigation, stool, count, occurrence*, unmeasured, incontinen*, number,
      scan, residual]
  chest tube output:
    aliases: [chest tube output, chest tube drainage]
    terms: [chest tube*, chesttube, pleural, mediastinal]
    borderline: {names: [CT, chesttube total], terms: [pigtail, pericardial]}
  estimated blood loss:
    aliases: [estimated blood loss, EBL]
    terms: [blood loss, EBL]
