"""The built-in drug concepts, on names as hospitals store them."""

import csv

import polars as pl
import pytest

from templates.terminology.items import StoredItem
from templates.terminology.library import load_concept_library
from templates.terminology.matching import Membership
from templates.terminology.resolution import KindItems
from templates.terminology.synonyms import find_drug_synonyms

NONE, UNCLASSIFIED, BORDERLINE, CORE = Membership


def classify_drug(concept, name, route):
    library, item = load_concept_library(), StoredItem(name, route)
    resolved = KindItems("drug", [item], library).resolve_concept(library.get_matcher(concept))
    return resolved.membership_by_item.get(item, NONE)


@pytest.mark.parametrize(
    ("concept", "name", "route", "expected"),
    [
        # A substring or a stem of another drug
        ("benzodiazepine", "acetaZOLamide", "IV", NONE),
        ("opioid", "Ipratropium Bromide Neb", "IH", NONE),
        ("opioid", "Apomorphine", "SC", NONE),
        ("proton pump inhibitor", "ARIPiprazole", "PO", NONE),
        ("antipsychotic", "ARIPiprazole", "PO", CORE),
        ("statin", "Nystatin Oral Suspension", "PO", NONE),
        ("antibiotic", "Mitomycin", "IV", NONE),
        ("insulin", "Insulin-like growth factor", "SC", NONE),
        # A salt of another drug
        ("potassium supplement", "Losartan Potassium", "PO", NONE),
        ("magnesium supplement", "Esomeprazole Magnesium", "PO", NONE),
        ("magnesium supplement", "Milk of Magnesia", "PO", NONE),
        ("potassium supplement", "Potassium Chl 20 mEq / 1000 mL NS", "IV", CORE),
        ("potassium supplement", "Potassium Replacement", "IV", UNCLASSIFIED),
        # Brands, truncations and combinations
        ("ARB", "Avapro", "ORAL", CORE),
        ("ACE inhibitor or ARB", "Avapro", "ORAL", CORE),
        ("antibiotic", "Sulfameth/Trimethoprim DS", "PO", CORE),
        ("thiazide diuretic", "Hyzaar", "PO", CORE),
        ("ARB", "Hyzaar", "PO", CORE),
        ("opioid", "Tylenol #3", "PO", CORE),
        ("opioid", "Tylenol 325 mg", "PO", NONE),
        ("acetaminophen", "Tylenol 325 mg", "PO", CORE),
        ("acetaminophen", "Percocet", "PO", BORDERLINE),
        ("piperacillin-tazobactam", "Zosyn 3.375 g in NS", "IV", CORE),
        ("insulin glargine", "Insulin (Lantus)", "SC", CORE),
        # Borderline members
        ("opioid", "TraMADol (Ultram)", "PO", BORDERLINE),
        ("NSAID", "Aspirin EC", "PO", BORDERLINE),
        ("antiplatelet", "Aspirin EC", "PO", CORE),
        ("beta blocker", "Sotalol", "PO", BORDERLINE),
        ("anticoagulant", "Apixaban 5 mg or Placebo", "PO", BORDERLINE),
        ("anticoagulant", "Heparin (Hemodialysis)", "IV", BORDERLINE),
        ("vancomycin", "Vancomycin consult to pharmacy", "IV", BORDERLINE),
        # Routes and forms
        ("anticoagulant", "Heparin", "SC", CORE),
        ("anticoagulant", "Heparin Flush (10 units/ml)", "IV", NONE),
        ("anticoagulant", "Heparin", "DWELL", NONE),
        ("anticoagulant", "Heparin", "", BORDERLINE),
        ("anticoagulant", "Warfarin", "", CORE),
        ("anticoagulant", "Warfarin", "unlisted route", UNCLASSIFIED),
        ("beta blocker", "Timolol Maleate 0.5%", "BOTH EYES", NONE),
        ("beta blocker", "Timolol 0.5% Ophth. Soln.", "", NONE),
        ("antibiotic", "Vigamox", "", NONE),
        ("corticosteroid", "Hydrocortisone Cream 2.5%", "TP", NONE),
        ("corticosteroid", "prednisone 5 MG Oral Tablet", "", CORE),
        ("inhaled corticosteroid", "Fluticasone Propionate 110mcg", "IH", CORE),
        ("inhaled corticosteroid", "Fluticasone Propionate NASAL", "NU", NONE),
        ("opioid", "Fentanyl Patch", "TD", CORE),
        ("opioid", "Fentanyl Patch", "TP", BORDERLINE),
        ("nitrate", "Nitroglycerin Ointment 2%", "TP", BORDERLINE),
        ("vasopressor", "EPINEPHrine", "IV DRIP", CORE),
        ("vasopressor", "Epinephrine 1:1000", "IM", NONE),
        ("vasopressor", "Epinephrine", "INJ", BORDERLINE),
        ("vasopressor", "Lidocaine 1%/Epinephrine 1:100000", "IV", NONE),
        ("nephrotoxic drug", "Vancomycin Oral Liquid", "PO", NONE),
        # Fluids
        ("normal saline", "0.9% Sodium Chloride", "IV", CORE),
        ("normal saline", "Sodium Chloride 0.9 %", "IV", CORE),
        ("normal saline", "NS", "IV", CORE),
        ("normal saline", "Sodium Chloride", "IV", BORDERLINE),
        ("normal saline", "Vancomycin 1 g in NS", "IV", BORDERLINE),
        ("normal saline", "Sodium Chloride 0.9% Flush", "IV", NONE),
        ("normal saline", "0.45% Sodium Chloride", "IV", NONE),
        ("normal saline", "1/2 NS", "IV", NONE),
        ("normal saline", "Dext 5%-NaCl 0.9%", "IV", NONE),
        # An unlisted ingredient that has the stem of a class
        ("beta blocker", "Landiolol / hydrochlorothiazide", "PO", UNCLASSIFIED),
    ],
)
def test_membership_of_stored_name(concept, name, route, expected):
    assert classify_drug(concept, name, route) == expected


@pytest.mark.parametrize(
    "name",
    [
        "Study Drug",
        "Non-Formulary Medication",
        "Xyzzomab in 0.9% Sodium Chloride",
        "Xyzzomab Potassium 5 mg",
        "PF-05230907",
        "12345",
    ],
)
def test_neutral_terms_do_not_classify_unknown_drug(name):
    assert classify_drug("antibiotic", name, "IV") == UNCLASSIFIED


@pytest.mark.parametrize(
    ("name", "other", "expected"),
    [
        ("0.9% sodium chloride", "sodium chloride 0.9%", True),
        ("ns", "0.9% sodium chloride", True),
        ("ns", "1/2 ns", False),
        ("ns", "vancomycin in ns", False),
        ("0.9% sodium chloride", "sodium chloride 0.9% flush", False),
        ("heparin", "heparin sodium", True),
        ("heparin", "heparin flush", False),
        ("irbesartan", "avapro", True),
        ("hydralazine hcl", "hydralazine hydrochloride", True),
        ("metoprolol", "metoprolol succinate", True),
        ("metoprolol tartrate", "metoprolol succinate", False),
        ("acetaminophen", "oxycodone-acetaminophen", False),
        ("insulin", "lantus", True),
        ("lantus", "humalog", False),
        ("potassium chloride", "potassium phosphate", False),
        ("---", "***", False),
    ],
)
def test_find_drug_synonyms(name, other, expected):
    synonyms = find_drug_synonyms([name, other], load_concept_library().lexicon)
    assert synonyms.get(name) == (sorted([name, other]) if expected else None)


@pytest.fixture(scope="module")
def demo_drugs(real_data):
    path = real_data / "mimic-iv-demo/hosp/prescriptions.csv.gz"
    rows = pl.read_csv(path, columns=["drug", "route"], infer_schema=False).unique().fill_null("")
    return KindItems("drug", (StoredItem(*row) for row in rows.iter_rows()), load_concept_library())


def test_every_demo_name_and_route_is_classified(demo_drugs):
    levels = {
        level
        for concept in demo_drugs.concepts.values()
        for level in concept.membership_by_item.values()
    }
    assert levels == {BORDERLINE, CORE}


@pytest.mark.parametrize(
    ("reference_class", "concept", "added_names", "omitted_names"),
    [
        ("acei", "ACE inhibitor", set(), set()),
        ("arb", "ARB", set(), set()),
        # The reference lacks ketorolac. Aspirin is borderline here.
        (
            "nsaid",
            "NSAID",
            {"Ketorolac"},
            {"Aspirin", "Aspirin (Buffered)", "Aspirin 81 mg ", "Aspirin EC"},
        ),
        # The reference lacks three intravenous antibiotics. Mupirocin is not systemic.
        (
            "antibiotic",
            "antibiotic",
            {"*NF* Ertapenem Sodium", "Daptomycin", "Tigecycline"},
            {"Mupirocin Ointment 2%", "Mupirocin Nasal Ointment 2%"},
        ),
    ],
)
def test_class_agrees_with_mimic_code(
    real_data, demo_drugs, reference_class, concept, added_names, omitted_names
):
    with (real_data / "mimic-code-concepts/drug_classes.csv").open(encoding="utf-8") as file:
        reference = {row["drug"] for row in csv.DictReader(file) if row["class"] == reference_class}
    names = demo_drugs.concepts[concept].core_names
    assert (names - reference, reference - names) == (added_names, omitted_names)
