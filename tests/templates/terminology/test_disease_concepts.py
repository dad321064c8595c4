from collections import Counter

import polars as pl
import pytest

from templates.terminology.icd import parse_stored_codes
from templates.terminology.library import load_concept_library
from templates.terminology.matching import Membership

CORE, BORDERLINE, NONE = Membership.CORE, Membership.BORDERLINE, Membership.NONE

CHARLSON_GROUP_BY_REFERENCE_COLUMN = {
    "myocardial_infarct": "myocardial infarction",
    "congestive_heart_failure": "heart failure",
    "peripheral_vascular_disease": "peripheral vascular disease",
    "cerebrovascular_disease": "cerebrovascular disease",
    "dementia": "dementia",
    "chronic_pulmonary_disease": "chronic pulmonary disease",
    "rheumatic_disease": "rheumatic disease",
    "peptic_ulcer_disease": "peptic ulcer disease",
    "mild_liver_disease": "mild liver disease",
    "diabetes_without_cc": "diabetes without complications",
    "diabetes_with_cc": "diabetes with complications",
    "paraplegia": "paraplegia",
    "renal_disease": "renal disease",
    "malignant_cancer": "cancer",
    "severe_liver_disease": "severe liver disease",
    "metastatic_solid_tumor": "metastatic tumor",
    "aids": "aids",
}


def list_disease_matchers():
    return [m for m in load_concept_library().matchers.values() if m.concept.category == "disease"]


def classify_code(concept, text):
    codes = parse_stored_codes([text])[text]
    return load_concept_library().get_matcher(concept).classify_codes(codes)


def test_library_has_every_comorbidity_group():
    concepts = [matcher.concept for matcher in load_concept_library().matchers.values()]
    unasked_counts = Counter(concept.category for concept in concepts if not concept.asked)
    assert (unasked_counts["charlson"], unasked_counts["elixhauser"]) == (17, 31)
    assert len(list_disease_matchers()) >= 55


@pytest.mark.parametrize(
    ("concept", "codes_by_level"),
    [
        ("heart failure", {CORE: "428.0 I50.23 I11.0 402.91", NONE: "I11.9 402.90"}),
        ("hypertension", {CORE: "I10 401.9 I12.9", NONE: "I27.20 K76.6 R03.0"}),
        ("diabetes", {CORE: "250.00 E11.9 E08.65", BORDERLINE: "O24.410", NONE: "E23.2 R73.03"}),
        ("type 1 diabetes", {CORE: "250.13 E10.10", BORDERLINE: "250", NONE: "250.00 E11.9"}),
        ("atrial fibrillation", {CORE: "427.31 I48.91", BORDERLINE: "I48", NONE: "427.32 I48.92"}),
        ("atrial fibrillation", {BORDERLINE: "427.32,I48.1"}),  # eICU's codes for atrial flutter
        ("myocardial infarction", {CORE: "410.71 I21.4", BORDERLINE: "412 I25.2", NONE: "I20.0"}),
        ("sepsis", {CORE: "0389 A41.9 R65.21 785.52", BORDERLINE: "R78.81", NONE: "389 R65.10"}),
        ("pneumonia", {CORE: "486 J18.9 J95.851", BORDERLINE: "J69.0", NONE: "J84.9 Z87.01"}),
        ("stroke", {CORE: "434.91 I63.9 I61.9", NONE: "433.10 G45.9 Z86.73 I69.351"}),
        ("cancer", {CORE: "162.9 C7A.00 C92.00", BORDERLINE: "C44.91", NONE: "Z85.3 D12.6"}),
        ("Charlson cancer", {CORE: "C43.9 238.6", BORDERLINE: "C4A.9 C86.0", NONE: "C44.91 C78.7"}),
        ("Charlson diabetes with complications", {CORE: "E11.22", BORDERLINE: "E08.22"}),
        ("Elixhauser hypertension with complications", {CORE: "I12.9 403.90", NONE: "I10"}),
    ],
)
def test_concept_classifies_codes(concept, codes_by_level):
    expected = {code: level for level, codes in codes_by_level.items() for code in codes.split()}
    assert {code: classify_code(concept, code) for code in expected} == expected


@pytest.mark.parametrize(
    ("concept", "name", "expected"),
    [
        ("heart failure", "Chronic congestive heart failure", CORE),
        ("heart failure", "CHF exacerbation", CORE),
        ("heart failure", "Acute HF", BORDERLINE),
        ("heart failure", "Hypertensive heart disease without heart failure", NONE),
        ("hypertension", "Essential hypertension", CORE),
        ("hypertension", "Pulmonary arterial hypertension", NONE),
        ("hypertension", "Portal hypertension", NONE),
        ("diabetes", "T2DM", CORE),
        ("diabetes", "History of diabetes", CORE),
        ("diabetes", "Gestational diabetes", BORDERLINE),
        ("diabetes", "Diabetes insipidus", NONE),
        ("diabetes", "Pre-diabetes", NONE),
        ("type 2 diabetes", "Diabetes mellitus", BORDERLINE),
        ("type 1 diabetes", "Diabetes mellitus type II", NONE),
        ("myocardial infarction", "NSTEMI", CORE),
        ("myocardial infarction", "Old myocardial infarction", BORDERLINE),
        ("stroke", "Cerebrovascular accident", CORE),
        ("stroke", "Heat stroke", NONE),
        ("stroke", "History of stroke", NONE),
        ("ischemic stroke", "Cerebrovascular accident", BORDERLINE),
        ("septic shock", "Severe sepsis without septic shock", NONE),
        ("sepsis", "Severe sepsis without septic shock", CORE),
        ("pneumonia", "Aspiration pneumonia", BORDERLINE),
        ("pneumonia", "Klebsiella pneumoniae urinary tract infection", NONE),
        ("anemia", "Iron deficiency anaemia", CORE),
        ("depression", "Respiratory depression", NONE),
        ("lung cancer", "Secondary malignant neoplasm of lung", NONE),
        ("Charlson dementia", "Alzheimer's disease", BORDERLINE),
    ],
)
def test_concept_classifies_names(concept, name, expected):
    assert load_concept_library().get_matcher(concept).classify_name(name) == expected


def test_disease_name_is_core_unless_negated():
    for matcher in list_disease_matchers():
        assert matcher.classify_name(matcher.name) == CORE, matcher.name
        for prefix in ("Family history of", "Screening for", "Rule out", "R/O", "Suspected"):
            assert matcher.classify_name(f"{prefix} {matcher.name}") == NONE, matcher.name


def test_charlson_groups_match_reference_on_mimic_iv_demo(real_data):
    diagnoses, reference = (
        pl.read_csv(real_data / path, infer_schema=False)
        for path in (
            "mimic-iv-demo/hosp/diagnoses_icd.csv.gz",
            "mimic-code-concepts/charlson.csv.gz",
        )
    )
    rows = diagnoses.select("hadm_id", pl.format("icd{}|{}", "icd_version", "icd_code")).rows()
    codes_by_text = parse_stored_codes({text for _, text in rows})
    for column, group in CHARLSON_GROUP_BY_REFERENCE_COLUMN.items():
        matcher = load_concept_library().get_matcher(f"Charlson {group}")
        core_texts = {
            t for t, codes in codes_by_text.items() if matcher.classify_codes(codes) == CORE
        }
        expected = set(reference.filter(pl.col(column) == "1")["hadm_id"])
        assert {visit for visit, text in rows if text in core_texts} == expected, group


@pytest.mark.parametrize(
    ("code", "name", "expected"),
    [("389", "Unspecified septicemia", BORDERLINE), ("389", "Hearing loss", NONE)],
)
def test_code_without_its_leading_zero_is_borderline_if_the_name_matches(code, name, expected):
    codes = parse_stored_codes([code])[code]
    assert load_concept_library().get_matcher("sepsis").classify_codes(codes, name) == expected
