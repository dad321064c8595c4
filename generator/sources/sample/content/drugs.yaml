# Each drug with its possible orders: [route, doses, unit, strength, form, doses per day].
# As in real data, a dose may be a range or a fraction, or contain a thousands separator, and one
# drug may have several units.
Acetaminophen:
  - [PO, [325-650, 650, 1000], mg, 325mg Tablet, TAB, 4]
  - [IV, [1000], mg, 1000mg Vial, VIAL, 3]
  - [PR, [650], mg, 650mg Suppository, SUPP, 4]
Albumin 25%:
  - [IV, [12.5, 25, 50], g, 12.5g Vial, VIAL, 1]
Albuterol Inhaler:
  - [IH, [2, 1-2], PUFF, 8g Inhaler, INH, 4]
Amiodarone:
  - [PO, [200, 400], mg, 200mg Tablet, TAB, 2]
  - [IV, [150], mg, 150mg Vial, VIAL, 1]
Amlodipine:
  - [PO, [2.5, 5, 10], mg, 5mg Tablet, TAB, 1]
Ampicillin-Sulbactam:
  - [IV, [1.5, 3], g, 3g Vial, VIAL, 4]
Apixaban:
  - [PO, [2.5, 5, 10], mg, 5mg Tablet, TAB, 2]
Aspirin:
  - [PO, [81, 325], mg, 81mg Tablet, TAB, 1]
  - [PR, [300], mg, 300mg Suppository, SUPP, 1]
Atorvastatin:
  - [PO, [10, 20, 40, 80], mg, 40mg Tablet, TAB, 1]
Atropine Sulfate:
  - [IV, [0.5, 1], mg, 1mg Syringe, SYR, 1]
Azithromycin:
  - [PO, [250, 500], mg, 250mg Tablet, TAB, 1]
  - [IV, [500], mg, 500mg Vial, VIAL, 1]
Bisacodyl:
  - [PO, [5, 10], mg, 5mg Tablet, TAB, 1]
  - [PR, [10], mg, 10mg Suppository, SUPP, 1]
Calcitriol:
  - [PO, [0.25, 0.5], mcg, 0.25mcg Capsule, CAP, 1]
Calcium Gluconate:
  - [IV, [1, 2, 4], g, 2g Bag, BAG, 1]
Carvedilol:
  - [PO, [3.125, 6.25, 12.5, 25], mg, 6.25mg Tablet, TAB, 2]
Cefazolin:
  - [IV, [1, 2], g, 2g Bag, BAG, 3]
Cefepime:
  - [IV, [1, 2], g, 2g Vial, VIAL, 2]
Ceftriaxone:
  - [IV, [1, 2], g, 1g Bag, BAG, 1]
Cephalexin:
  - [PO, [250, 500], mg, 500mg Capsule, CAP, 4]
Chlorhexidine Gluconate 0.12% Oral Rinse:
  - [ORAL, [15], mL, 15mL Cup, UDCUP, 2]
Ciprofloxacin:
  - [PO, [250, 500], mg, 500mg Tablet, TAB, 2]
  - [IV, [400], mg, 400mg Bag, BAG, 2]
Cisplatin:
  - [IV, [110, 135, 150], mg, 50mg Vial, VIAL, 1]
Citalopram:
  - [PO, [10, 20, 40], mg, 20mg Tablet, TAB, 1]
Clopidogrel:
  - [PO, [75, 300, 600], mg, 75mg Tablet, TAB, 1]
Colchicine:
  - [PO, [0.3, 0.6], mg, 0.6mg Tablet, TAB, 2]
Dexamethasone:
  - [PO, [2, 4, 8], mg, 4mg Tablet, TAB, 2]
  - [IV, [4, 10], mg, 4mg Vial, VIAL, 2]
Dextrose 50%:
  - [IV, [12.5, 25], g, 25g Syringe, SYR, 1]
Diltiazem:
  - [PO, [30, 60, 90], mg, 30mg Tablet, TAB, 4]
  - [IV, [10, 20], mg, 25mg Vial, VIAL, 1]
Docusate Sodium:
  - [PO, [100, 200], mg, 100mg Capsule, CAP, 2]
  - [PO/NG, [100], mg, 100mg Cup, UDCUP, 2]
Donepezil:
  - [PO, [5, 10], mg, 5mg Tablet, TAB, 1]
Enoxaparin Sodium:
  - [SC, [30, 40, 80], mg, 40mg Syringe, SYR, 2]
Etoposide:
  - [IV, [160, 180, 200], mg, 100mg Vial, VIAL, 1]
Famotidine:
  - [IV, [20], mg, 20mg Bag, BAG, 2]
  - [PO/NG, [20, 40], mg, 20mg Tablet, TAB, 2]
Fentanyl Citrate:
  - [IV, [25-50, 25, 50, 100], mcg, 100mcg Ampule, AMP, 6]
  - [IV DRIP, [2.5], mg, 2.5mg Bag, BAG, 1]
Folic Acid:
  - [PO, [1], mg, 1mg Tablet, TAB, 1]
Furosemide:
  - [IV, [20, 40, 80], mg, 40mg Vial, VIAL, 2]
  - [PO, [20, 40, 80], mg, 40mg Tablet, TAB, 1]
Gabapentin:
  - [PO, [100, 300, 600], mg, 300mg Capsule, CAP, 3]
Guaifenesin:
  - [PO, [5-10, 10], mL, 10mL Cup, UDCUP, 4]
Haloperidol:
  - [IV, [0.5, 1, 2], mg, 5mg Vial, VIAL, 2]
  - [IM, [2, 5], mg, 5mg Vial, VIAL, 1]
Heparin:
  - [SC, [5000, "5,000", 7500], UNIT, 5000 Unit Vial, VIAL, 3]
  - [IV, [4000, "25,000"], UNIT, 25000 Unit Bag, BAG, 1]
Hydralazine:
  - [IV, [10, 20], mg, 20mg Vial, VIAL, 4]
  - [PO, [10, 25, 50], mg, 25mg Tablet, TAB, 3]
Hydrochlorothiazide:
  - [PO, [12.5, 25], mg, 25mg Tablet, TAB, 1]
Hydrocortisone:
  - [IV, [50, 100], mg, 100mg Vial, VIAL, 4]
Hydromorphone:
  - [IV, [0.25-0.5, 0.5, 1], mg, 1mg Syringe, SYR, 6]
  - [PO, [2, 4], mg, 2mg Tablet, TAB, 6]
Ibuprofen:
  - [PO, [400, 600, 800], mg, 400mg Tablet, TAB, 3]
Influenza Vaccine:
  - [IM, [0.5], mL, 0.5mL Syringe, SYR, 1]
Insulin:
  - [SC, [2, 4, 6, 10, 14, 20], UNIT, 100 Units/mL Vial, VIAL, 4]
  - [IV, [5, 10], UNIT, 100 Units/mL Vial, VIAL, 1]
Ipratropium-Albuterol Neb:
  - [NEB, [1], NEB, 3mL Vial, VIAL, 4]
Ketorolac:
  - [IV, [15, 30], mg, 15mg Vial, VIAL, 4]
Labetalol:
  - [IV, [10, 20], mg, 100mg Vial, VIAL, 4]
  - [PO, [100, 200], mg, 100mg Tablet, TAB, 2]
Lactated Ringers:
  - [IV, [500, 1000], mL, 1000mL Bag, BAG, 2]
Lactulose:
  - [PO, [15, 30, 45], mL, 30mL Cup, UDCUP, 3]
Levetiracetam:
  - [PO, [500, 750, 1000], mg, 500mg Tablet, TAB, 2]
  - [IV, [500, 1000], mg, 500mg Vial, VIAL, 2]
Levofloxacin:
  - [PO, [500, 750], mg, 750mg Tablet, TAB, 1]
  - [IV, [750], mg, 750mg Bag, BAG, 1]
Levothyroxine Sodium:
  - [PO, [25, 50, 75, 100, 125], mcg, 50mcg Tablet, TAB, 1]
Lidocaine 5% Patch:
  - [TD, [1, 2], PTCH, 5% Patch, PTCH, 1]
Lisinopril:
  - [PO, [5, 10, 20, 40], mg, 10mg Tablet, TAB, 1]
Lorazepam:
  - [PO, [0.5, 1, 0.5-1], mg, 0.5mg Tablet, TAB, 3]
  - [IV, [0.5, 1, 2], mg, 2mg Vial, VIAL, 3]
Magnesium Sulfate:
  - [IV, [2, 4], g, 2g Bag, BAG, 1]
Mesalamine:
  - [PO, [800, "1,200"], mg, 400mg Capsule, CAP, 3]
Metformin:
  - [PO, [500, 850, 1000], mg, 500mg Tablet, TAB, 2]
Metoprolol Tartrate:
  - [PO, [12.5, 25, 50], mg, 25mg Tablet, TAB, 2]
  - [IV, [2.5, 5], mg, 5mg Vial, VIAL, 4]
Metronidazole:
  - [IV, [500], mg, 500mg Bag, BAG, 3]
  - [PO, [250, 500], mg, 500mg Tablet, TAB, 3]
Midazolam:
  - [IV, [0.5-2, 1, 2], mg, 2mg Vial, VIAL, 6]
Morphine Sulfate:
  - [IV, [2-4, 2, 4], mg, 2mg Syringe, SYR, 6]
Nicotine Patch:
  - [TD, [7, 14, 21], mg, 14mg Patch, PTCH, 1]
Nitroglycerin:
  - [SL, [0.3, 0.4], mg, 0.4mg Tablet, TAB, 3]
  - [IV DRIP, [100], mg, 100mg Bottle, BTL, 1]
Norepinephrine:
  - [IV DRIP, [4, 8, 16], mg, 8mg Bag, BAG, 1]
Octreotide Acetate:
  - [IV DRIP, [500], mcg, 500mcg Vial, VIAL, 1]
  - [SC, [100, 200], mcg, 100mcg Vial, VIAL, 3]
Omeprazole:
  - [PO, [20, 40], mg, 20mg Capsule, CAP, 1]
Ondansetron:
  - [IV, [4, 8], mg, 4mg Vial, VIAL, 3]
  - [PO, [4, 8], mg, 4mg Tablet, TAB, 3]
Oxycodone:
  - [PO, [5-10, 2.5, 5, 10], mg, 5mg Tablet, TAB, 6]
Pantoprazole:
  - [IV, [40, 80], mg, 40mg Vial, VIAL, 2]
  - [PO, [20, 40], mg, 40mg Tablet, TAB, 1]
Phytonadione:
  - [IV, [5, 10], mg, 10mg Ampule, AMP, 1]
  - [PO, [2.5, 5], mg, 5mg Tablet, TAB, 1]
Piperacillin-Tazobactam:
  - [IV, [2.25, 4.5], g, 4.5g Bag, BAG, 3]
Potassium Chloride:
  - [PO, [20, 40, 60], mEq, 20mEq Packet, PKT, 1]
  - [IV, [10, 20, 40], mEq, 20mEq Bag, BAG, 1]
Prednisone:
  - [PO, [10, 20, 40, 60], mg, 20mg Tablet, TAB, 1]
Propofol:
  - [IV DRIP, [500, 1000], mg, 1000mg Vial, VIAL, 1]
Quetiapine Fumarate:
  - [PO, [12.5, 25, 50], mg, 25mg Tablet, TAB, 1]
Rifaximin:
  - [PO, [550], mg, 550mg Tablet, TAB, 2]
Senna:
  - [PO, [8.6, 17.2], mg, 8.6mg Tablet, TAB, 2]
  - [PO/NG, [1, 2], TAB, 8.6mg Tablet, TAB, 2]
Sertraline:
  - [PO, [25, 50, 100], mg, 50mg Tablet, TAB, 1]
Sevelamer Carbonate:
  - [PO, [800, "1,600"], mg, 800mg Tablet, TAB, 3]
Simvastatin:
  - [PO, [10, 20, 40], mg, 20mg Tablet, TAB, 1]
Sodium Bicarbonate:
  - [IV, [50, 150], mEq, 50mEq Vial, VIAL, 1]
  - [PO, [650, 1300], mg, 650mg Tablet, TAB, 3]
Sodium Chloride 0.9% Flush:
  - [IV, [3, 10, 3-10], mL, 10mL Syringe, SYR, 3]
Spironolactone:
  - [PO, [12.5, 25, 50, 100], mg, 25mg Tablet, TAB, 1]
Thiamine:
  - [PO, [100], mg, 100mg Tablet, TAB, 1]
  - [IV, [100, 500], mg, 200mg Vial, VIAL, 1]
Tiotropium Bromide:
  - [IH, [1], CAP, 18mcg Capsule, CAP, 1]
Torsemide:
  - [PO, [20, 40, 60], mg, 20mg Tablet, TAB, 1]
Tramadol:
  - [PO, [25, 50], mg, 50mg Tablet, TAB, 4]
Trazodone:
  - [PO, [25, 50, 100], mg, 50mg Tablet, TAB, 1]
Vancomycin:
  - [IV, [750, 1000, 1250, 1500], mg, 1000mg Bag, BAG, 2]
Vancomycin Oral Liquid:
  - [PO, [125, 500], mg, 125mg Syringe, SYR, 4]
Vitamin D:
  - [PO, [400, 800, "1,000"], UNIT, 400 Unit Tablet, TAB, 1]
Warfarin:
  - [PO, [1, 2, 2.5, 5, 7.5], mg, 2.5mg Tablet, TAB, 1]
