"""Which names are never, seldom or freely asked about."""

import pytest

from templates.names.weights import compute_name_weights

UNASKED_NAMES_BY_KIND = {
    "drug": ["solution", "Vial", "bag", "syringe (chemo)", "other", "*nf* ertapenem sodium"],
    "intake": ["solution", "piggyback", "n/a", "volume infused (ml)"],
    "output": ["other", "stool out stool"],
    "lab": ["h", "i", "l", "hpe1", "stx3", "uhold (urine)", "red top hold", "urine tube, held"],
    "microbiology_test": ["fungi"],
    "allergy": ['"cannot take narcotics"'],
}
COMMON_NAMES_BY_KIND = {
    "drug": ["heparin", "pantoprazole"],
    "output": ["foley", "void"],
    "lab": ["ph", "pt", "sodium", "pancreatic elastase", "oxygen saturation", "cd4 count"],
    "diagnosis": [
        "sepsis",
        "altered mental status",
        "status epilepticus",
        "cerebrovascular accident",
    ],
    "blood_group": ["a", "x", "alpha"],
}
ADMINISTRATIVE_TITLES = [
    "patient room in hospital as the place of occurrence of the external cause",
    "activity, walking, marching and hiking",
    "long term (current) use of insulin",
    "Long-term (current) use of aspirin",
    "personal history of nicotine dependence",
    "family history of ischemic heart disease",
    "aortocoronary bypass status",
    "do not resuscitate",
    "home accidents",
    "unspecified fall, initial encounter",
]


@pytest.mark.parametrize("kind", UNASKED_NAMES_BY_KIND)
def test_compute_name_weights_excludes_placeholders_and_codes(kind):
    assert {compute_name_weights(name, kind) for name in UNASKED_NAMES_BY_KIND[kind]} == {(0, 0)}


@pytest.mark.parametrize("kind", COMMON_NAMES_BY_KIND)
def test_compute_name_weights_gives_common_names_full_weight(kind):
    assert {compute_name_weights(name, kind) for name in COMMON_NAMES_BY_KIND[kind]} == {(1, 1)}


@pytest.mark.parametrize("title", ADMINISTRATIVE_TITLES)
def test_compute_name_weights_excludes_administrative_codes_only_from_cohorts(title):
    weight, cohort_weight = compute_name_weights(title, "diagnosis")
    assert cohort_weight == 0 < weight < 1


def test_compute_name_weights_lowers_long_title_without_excluding_it():
    title = "dilation of right main bronchus with intraluminal device via natural opening"
    assert all(0 < weight < 0.1 for weight in compute_name_weights(title, "procedure"))
