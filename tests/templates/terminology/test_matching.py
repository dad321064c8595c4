import pytest

from templates.terminology.icd import parse_stored_codes
from templates.terminology.matching import Membership

NONE, UNCLASSIFIED, BORDERLINE, CORE = Membership

CONCEPTS_YAML = """
defaults: {kind: drug}
concepts:
  beta blocker:
    ingredients: [metoprolol, timolol]
    borderline: {ingredients: sotalol}
    keywords: "*olol"
  ppi: {ingredients: omeprazole, keywords: "*prazole"}
  heparin: {ingredients: heparin}
  pressor: {ingredients: epinephrine, excludes: "*caine", routes: intravenous}
  anesthetic: {ingredients: lidocaine}
  union: {concepts: [pressor, anesthetic], borderline: {concepts: ppi}}
  local beta blocker: {concepts: beta blocker, routes: local}
  sodium:
    kind: lab
    names: ["sodium, serum", urine-adjusted sodium]
    terms: na
    borderline: {names: whole blood sodium}
    keywords: sodium
    excludes: urine
    units: mEq/L
  failure:
    kind: diagnosis
    icd9: 428
    icd10: [I50, I42.5-I42.7]
    borderline: {icd10: I11.0}
  heart disease: {kind: diagnosis, icd10: I21, borderline: {concepts: failure}}
"""


@pytest.mark.parametrize(
    ("concept", "cases"),
    [
        (
            "beta blocker",
            {
                ("Metoprolol Tartrate", "PO"): CORE,
                ("TOPROL-XL 50mg", ""): CORE,
                ("timolol", "both eyes"): NONE,
                ("timolol drops", ""): NONE,
                ("timolol", "unlisted route"): UNCLASSIFIED,
                ("sotalol", "po"): BORDERLINE,
                ("newolol", "po"): UNCLASSIFIED,
                ("heparin", "iv"): NONE,
            },
        ),
        ("ppi", {("aripiprazole", "po"): NONE, ("newprazole", "po"): UNCLASSIFIED}),
        (
            "heparin",
            {
                ("heparin", "drip, IV"): CORE,
                ("heparin", ""): BORDERLINE,
                ("heparin flush", "iv"): NONE,
            },
        ),
        (
            "union",
            {
                ("lidocaine", "po"): CORE,  # the pressor's `excludes` and `routes` do not apply
                ("epinephrine", "iv"): CORE,
                ("epinephrine", "po"): NONE,
                ("omeprazole", "po"): BORDERLINE,
            },
        ),
        ("local beta blocker", {("timolol", "both eyes"): CORE, ("timolol", "po"): NONE}),
        (
            "sodium",
            {
                ("Serum Sodium", "meq/l"): CORE,
                ("Serum Sodium", ""): CORE,
                ("Serum Sodium", "mg/dL"): UNCLASSIFIED,
                ("Na (plasma)", ""): CORE,
                ("DNA", ""): NONE,
                ("Na, urine", ""): NONE,
                ("urine-adjusted sodium", ""): CORE,
                ("Sodium, Whole Blood", ""): BORDERLINE,
                ("sodium, pleural", ""): UNCLASSIFIED,
            },
        ),
    ],
)
def test_classify_item_uses_name_and_qualifier(load_library, concept, cases):
    matcher = load_library(CONCEPTS_YAML).get_matcher(concept)
    assert {item: matcher.classify_item(*item) for item in cases} == cases


@pytest.mark.parametrize(
    ("concept", "cases"),
    [
        (
            "failure",
            {
                "428.0": CORE,
                "icd10|i509": CORE,
                "I42.6": CORE,
                "I42.8": NONE,
                "I42": BORDERLINE,  # may stand for I42.5
                "I11.0": BORDERLINE,
                "401.9, 428.0": CORE,
                "428.0, I50.9": CORE,
                "401.9, I50.9": BORDERLINE,  # the two systems disagree
                "not a code": None,
            },
        ),
        ("heart disease", {"I21.4": CORE, "I50.9": BORDERLINE, "J18": NONE, "428.0": None}),
    ],
)
def test_classify_codes_uses_prefixes_of_the_code_system(load_library, concept, cases):
    matcher = load_library(CONCEPTS_YAML).get_matcher(concept)
    codes_by_text = parse_stored_codes(cases)
    assert {text: matcher.classify_codes(codes_by_text[text]) for text in cases} == cases
