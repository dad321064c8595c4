# The words of drug names that are not ingredients, and the routes.
#
# The drug_names_*.yaml files list each ingredient with its brands, other spellings and truncations. A combination
# brand is listed under each of its ingredients. At each word of a name, the longest listed term wins.
source: Model-written. The abbreviations and routes include those of the MIMIC-III, MIMIC-IV and eICU demos.

# A name with only these words has no active ingredient. Never list a word that could stand for a drug, such as
# "study", "formulary" or "antibiotic". The abbreviations and the routes' one-word forms are neutral too.
neutral_terms: [
  # Salts and esters
  acetate, acetonide, acid, alfa, axetil, base, benzathine, besylate, bicarbonate, bisulfate, bitartrate, bromide,
  calcium, carbonate, chloride, citrate, cypionate, decanoate, dibasic, dihydrate, dihydrochloride, dipropionate,
  disodium, disoproxil, edisylate, etexilate, ethylsuccinate, fumarate, furoate, gluconate, hyclate, hydrobromide,
  hydrochloride, hydroxide, lactate, lactobionate, magnesium, maleate, meglumine, mesylate, methylsulfate, mofetil,
  monobasic, monohydrate, monohyd, napsylate, nap, nitrate, oxalate, palmitate, pamoate, phosphate, phosphates,
  polacrilex, potassium, propionate, proxetil, sodium, subsalicylate, succinate, sulfate, tartrate, tromethamine,
  valerate, xinafoate,
  # Fluids and diluents
  bacteriostatic, dextrose, diluent, dilution, electrolyte, electrolytes, glucose, glutose, half, hypertonic,
  iso-osmotic, iso-osm, isotonic, isolyte, lactated, normal, normosol, plasma-lyte, plasmalyte, ringer, ringers, saline,
  sterile, water, acd, acd-a, orthopedic solution,
  # Forms
  aepb, aerosol, aers, cap, caplet, caps, capsule, capsules, chew, chewable, coat, coated, conc, concentrate,
  concentrated, cr, crys, cryst, delayed, disintegrating, disperse, dr, dressing, drop, drops, ds, ec, elixir, emul,
  emulsion, enem, enema, ent, enteric, er, e.r., extended, film, foam, gel, granules, gum, immediate, implant, infatab,
  inj, injectable, injection, ir, la, liposomal, liq, liqd, liquid, lozenge, metered, modified, odt, oil, pack, packet,
  pellet, powd, powder, pwdpkt, pwpk, recon, rel, release, sa, sol, soln, solp, solr, solu, solution, spray, sprinkle,
  sprinkles, sr, ss, susp, suspension, sustained, syrup, system, tb, tbcr, tbdp, tbec, tincture, tr, troche, udpwd,
  viscous, wafer, xl, xr, xt, cd,
  # Routes that a name states
  bq, buccal, central, dental, epidural, ex, external, ij, im, intramuscular, intrathecal, intrauterine, intravenous,
  iv, mm, mouth, mt, mucosal, op, oral, peripheral, po, pr, re, rect, rectal, sc, sl, sub, subcu, subcutaneous, subl,
  sublingual, subq, td, throat, top, pca, pb,
  # Units
  act, actuat, cc, day, days, g, gm, gram, grams, hr, iu, kg, l, mcg, meq, mg, ml, mmol, mmole, u, unit, units, unt,
  # Containers and supplies
  abboject, adv, amp, ampule, bag, blist, bottle, btl, cadd, cartridge, cassette, cont, crtrdg, cup, excel, flex,
  flexpen, glass, kit, kwikpen, line, lvp, mate, mbp, mdv, midline, mini, multidose, ndc, ndl, needle, package, pen,
  picc, plas, plus, pmx, prefill, prefilled, premix, prmx, pump, repackage, rtu, sdv, solostar, syr, syrg, syringe,
  tube, ud, viaflo, vial, blue, yellow, auto-injector, catheter, ea, piggy back, sso,
  # Qualifiers
  adult, buffered, custom, daily, dose, each, final, free, generic, hp, human, nf, once, pediatric, pf, p.f., porcine,
  preserv, preservative, prn, protocol, recombinant, replacement, scale, sliding, standard, std, stock, sugar, vac,
  vaccine, variable, virus, and, for, in, of, per, s, to, w, with, syringe chemo, iv room,
  critical care, crrt, diabetic use, neonatal, oncology, click change to choose a base solution,
]

# Neutral terms that stand for other words. Names that differ only in these are synonyms.
abbreviations:
  NS: 0.9% sodium chloride
  NSS: 0.9% sodium chloride
  normal saline: 0.9% sodium chloride
  1/2 NS: 0.45% sodium chloride
  1/4 NS: 0.225% sodium chloride
  NaCl: sodium chloride
  D5: 5% dextrose
  D5W: 5% dextrose
  D10: 10% dextrose
  D10W: 10% dextrose
  D12.5W: 12.5% dextrose
  D20W: 20% dextrose
  D25W: 25% dextrose
  D50: 50% dextrose
  D50W: 50% dextrose
  dext: dextrose
  LR: lactated ringers
  ringer's: ringers
  SW: sterile water
  HCl: hydrochloride
  HBr: hydrobromide
  Na: sodium
  sod: sodium
  chl: chloride
  Cl: chloride
  phos: phosphate
  suc: succinate
  succ: succinate
  sulf: sulfate

# With one of these, a name may not be a dose of its ingredient, and is borderline at most.
doubtful_terms: [placebo, study, investigational, INV, consult, pharmacy, level, trough, assess, hold, test dose,
  skin test, desensitization, graded challenge, hemodialysis, dialysis, CRRT, CVVH, IABP, Impella, ECMO,
  insulin syringe]

# Without a route or a form, these are borderline, because they are often not given systemically.
needs_route: [heparin, alteplase, lidocaine, timolol, betaxolol, erythromycin, gentamicin, tobramycin, neomycin,
  polymyxin b, ofloxacin, gatifloxacin, ketoconazole, terbinafine, diclofenac, flurbiprofen, hydrocortisone,
  prednisolone, betamethasone]

# A route under several types is ambiguous. It is borderline for a concept that has only some of them.
routes:
  enteral:
    names: [po, oral, orally, by mouth, oral route, po/ng, po/og, po/pr, ng, ng/og, ngt, ng tube, nasogastric, og, ogt,
      og tube, orogastric, nd, nj, gt, gtub, gtube, g tube, gastric tu, gastric tube, gastrostomy, gastrostomy tube,
      per g tube, jt, jtube, j tube, jejunostomy tube, peg, pegtube, peg tube, pej, ft, ftube, feeding tube, tf, tu,
      tube, per tube, via tube, enteral tube only, per enteric tube (oral), chewed, on tongue, radoral, radpo, sl,
      sublingual, buccal, bu, buccal/sublingual (sublingual), suck, swish/swallow, swish/swallo, swish/swllw]
    forms: [tablet, tablets, tab, tabs, oral capsule, oral solution, oral suspension]
  intravenous:
    names: [iv, intravenous route, intraven, iv drip, ivdrip, iv bolus, iv push, ivp, proc ivp, ivpb, iv piggyback, pb,
      iv infusion, ivadd, ivpca, pca, pmx, lvf, int, cvc, picc, central line, radiv, io, intraosseous, inj, ij,
      injection, injectable, radinj, inf, ia, iart, arterial, intra-arterial, intra-arteri, intraarterial, ic]
    forms: [ivpb, pgbk, piggyback, piggy back, drip, infusion, bolus]
  injection:
    names: [sc, sq, subq, subcut, subcutaneous, subcutaneous route, sc abdomen, scpump, im, imv, intramuscular,
      intramuscular route, inj, ij, injection, injectable, radinj]
    forms: [auto-injector]
  neuraxial:
    names: [ed, ep, epi, epid, epidural, it, intrathecal, spinal]
  transdermal:
    names: [td, trnd, transderm]
    forms: [patch, ptch, ptmd, transdermal, nitroglycerin ointment]
  rectal:
    names: [pr, rc, re, rtl, rect, per rectum, po/pr]
    forms: [suppository, suppositories, supp, supps]
  transmucosal:
    names: [in, nas, nasl, nasal, intranasal, ns, nu, bn, both nares, both nostr, both nostril, both nostrils,
      nare both, each nare, each nostril, ea nostril, "nostrils, each", endo, et, endotracheal, tracheal tube]
    forms: [mucosal spray]
  inhaled:
    systemic: false
    names: [ih, in, inh, inhalation, neb, nb, nebulization, hhn, rta, inline, aero, induced sput, respiratory tract]
    forms: [neb, nebs, nebu, nebulizer, nebulization, inhaler, inhalation, inhaled, inhale, inh, inhl, mdi, hfa, diskus,
      ellipta, handihaler, respimat, respule, respules, Advair, Combivent, DuoNeb, Flovent, Pulmicort, Spiriva,
      Symbicort, Xopenex, Arikayce, Cayston, NebuPent, Tobi]
  local:
    systemic: false
    names: [
      # Skin, eyes and ears
      tp, top, topical, ex, external, apply externally, id, idrm, idermal, intraderm, intradermal, od, os, ou, op, oph,
      opht, opth, opth both, ophthalmic, eye, both eyes, botheyes, eye both, each eye, each affected eye, left eye,
      right eye, rt eye, intravitreal, ad, as, au, otic, both ears, left ear, right ear, rt ear,
      # Nose, mouth and airway
      in, nas, nasl, nasal, intranasal, ns, nu, bn, both nares, both nostr, both nostril, both nostrils, nare both,
      each nare, each nostril, ea nostril, "nostrils, each", mm, mt, mthw, mouth rinse, mouth/throat, oral rinse,
      oral swab, oral mucosa, muc memb, mucous mem, mucous membrane, swab, swish, swish/spit, swish/swallow,
      swish/swallo, swish/swllw, suck, endo, et, endotracheal, tracheal tube,
      # Cavities and tissues
      va, vg, vaginal, i-uteral, intrauterine, urth, urethral, urogenital, bladder inst, intravesical, ir, irr, irrig,
      irrigation, pl, i-pleural, intrapleur, intrapleural, ip, intraperitoneal, i-artic, intra-articular, ifil, inf,
      infiltration, local infiltration, periphnerve, perineural, regional,
      # Catheters and circuits
      flush, lock, lok, dwell, ic, ic dwell, ik, catheter, intercatheter, intra-cathet, intracathete, intracatheter,
      intralumin, ia, iart, arterial, intra-arterial, intra-arteri, intraarterial, dial, dialys, dialysis, hemodialysis,
      crrt, replace, machine prim, perfusion,
    ]
    forms: [flush, flushsyrg, lock, lok, dwell, priming, heparinized, catheter clearance, cathflo, irrigation, cream,
      crea, ointment, oint, lotion, jelly, shampoo, topical, ophthalmic, ophth, opht, eye, otic, nasal, vaginal, vag,
      rinse, mouthwash, mwsh, Acular, Ciloxan, Ciprodex, Combigan, Cortisporin, Cosopt, Flonase, Lotrisone, Maxitrol,
      MetroGel, Nasacort, Nasonex, Neosporin, Ocuflox, Polysporin, Polytrim, Pred Forte, Protopic, Restasis,
      Rhinocort, Timoptic, Tobradex, Tobrex, Vigamox]
