"""Tests of eICU's diagnosis, treatment and allergy tables."""

from datetime import datetime

import pytest

# Unit stay 1 starts on 2 January at 01:00.
DIAGNOSIS_CSV = """
    patientunitstayid,diagnosisoffset,diagnosisstring,icd9code
    2,5,renal|kidney|acute renal failure|due to sepsis,584.9
    1,30,renal|kidney|acute renal failure,584.9
    3,10,renal|kidney|acute renal failure,584.9
    1,60,pulmonary|vessels|pulmonary embolism|probable by nuclear scan,
    1,180,pulmonary|vessels|pulmonary embolism,
    1,60,pulmonary|infections|pneumonia|community-acquired|atypical organism likely,
    1,90,pulmonary|infections|pneumonia|suspected,
    1,60,heart|ashd|chest pain|r/o myocardial ischemia,
    1,60,heart|ashd|acute coronary syndrome|acute myocardial infarction (no ST elevation),
    1,60,pulmonary|lung|malignancy|primary lung cancer,
    1,60,neurologic|seizures|seizures|Suspected,
    1,60,neurologic|infections|encephalitis|viral|suspected,
    1,60,neurologic|vessels|stroke|rule out,
    1,60,neurologic|infections|possible meningitis,
    1,60,general|support services|seen by social work consult,"""
TREATMENT_CSV = """
    patientunitstayid,treatmentoffset,treatmentstring
    1,60,pulmonary|ventilation|mechanical ventilation
    1,600,pulmonary|ventilation|mechanical ventilation
    1,60,neurologic|infarct|surgery|hemicraniectomy
    1,60,general|support services|discharge planning consult
    1,60,neurologic|procedures|head CT scan|without contrast
    1,60,heart|surgery|CABG|planned
    1,60,renal|dialysis|hemodialysis|declined by patient
    3,60,pulmonary|ventilation|non-invasive ventilation
    3,60,pulmonary|ventilation|mechanical ventilation|non-invasive ventilation"""
ALLERGY_CSV = """
    patientunitstayid,allergyoffset,drugname,allergyname
    1,5,,Latex
    2,5,,latex
    9,5,,Egg
    1,5,,NKDA
    1,5,,Refer to Cerner
    1,5,,? Lasix
    1,5,CODEINE,
    1,5,,"PCN, sulfa"
    1,5,,many food allergies"""


@pytest.fixture(scope="module")
def source(read_marked_source):
    return read_marked_source(diagnosis=DIAGNOSIS_CSV, treatment=TREATMENT_CSV, allergy=ALLERGY_CSV)


def test_diagnosis_table_publishes_first_confirmed_entry_per_hospital_stay(source):
    assert source.fetch_published_rows("diagnosis", "patientunitstayid, diagnosisname") == [
        (1, "acute coronary syndrome"),
        (1, "acute renal failure"),
        (1, "chest pain"),
        (1, "pneumonia"),
        (1, "primary lung cancer"),
        (1, "pulmonary embolism"),
        (3, "acute renal failure"),
    ]


def test_diagnosis_table_marks_entries_that_are_never_confirmed(source):
    assert source.fetch_marked_rows("diagnosis", "unconfirmed", "diagnosisname") == [
        ("encephalitis",),
        ("possible meningitis",),
        ("seen by social work consult",),
        ("seizures",),
        ("stroke",),
    ]


def test_diagnosis_time_is_uncertain_from_suspicion_to_confirmation(source):
    rows = source.fetch_marked_rows("diagnosis", "single time", "diagnosisname, earliest, latest")
    assert rows == [("pulmonary embolism", datetime(2000, 1, 2, 2), datetime(2000, 1, 2, 4))]


def test_treatment_table_omits_treatments_that_were_not_performed(source):
    assert source.fetch_marked_rows("treatment", "unconfirmed", "treatmentname") == [
        ("cabg",),
        ("hemodialysis",),
    ]
    assert source.fetch_published_rows("treatment", "DISTINCT treatmentname") == [
        ("discharge planning consult",),
        ("head ct scan",),
        ("hemicraniectomy",),
        ("mechanical ventilation",),
        ("non-invasive ventilation",),
    ]


def test_treatment_time_spans_all_of_its_entries(source):
    rows = source.fetch_marked_rows("treatment", "single time", "treatmentname, earliest, latest")
    assert rows == [("mechanical ventilation", datetime(2000, 1, 2, 2), datetime(2000, 1, 2, 11))]


def test_treatment_may_have_the_name_in_its_detail(source):
    columns_sql = "patientunitstayid, list_sort(possible_values['treatmentname'])"
    assert source.fetch_marked_rows("treatment", "another name", columns_sql) == [
        (3, ["mechanical ventilation", "non-invasive ventilation"])
    ]


def test_allergy_table_publishes_only_allergens(source):
    rows = source.fetch_published_rows("allergy", "allergyname")
    assert rows == [("codeine",), ("latex",), ("pcn, sulfa",), (None,)]
    assert source.context.excluded_row_counts["allergy"]["its unit stay is not on record"] == 1
    columns_sql = "list_sort(possible_values['allergyname'])"
    assert source.fetch_marked_rows("allergy", "another name", columns_sql) == [
        (["? lasix", "lasix"],),
        (["pcn", "pcn, sulfa", "sulfa"],),
    ]


def test_allergy_table_has_gaps_for_remarks_and_for_hospitals_without_records(source):
    assert source.fetch_marked_rows("allergy", "elsewhere", "patientunitstayid") == [(1,)]
    assert source.fetch_marked_rows("allergy", "a hospital with no", "patientunitstayid") == [(3,)]
