"""Tests of the MIMIC-III source, on one example of each difference from MIMIC-IV."""

from datetime import date

import pytest

from generator.sources.mimic_iii import reader

CSV_BY_TABLE = {
    "PATIENTS": """
        SUBJECT_ID,GENDER,DOB,DOD
        1,F,2080-03-04 00:00:00,
        2,M,1850-01-01 00:00:00,
        3,M,2150-01-01 00:00:00,""",
    "ADMISSIONS": """
        SUBJECT_ID,HADM_ID,ADMITTIME,DISCHTIME,ADMISSION_TYPE,ADMISSION_LOCATION,\
DISCHARGE_LOCATION,INSURANCE,LANGUAGE,MARITAL_STATUS,HOSPITAL_EXPIRE_FLAG
        1,10,2150-01-01 08:00:00,2150-01-09 08:00:00,URGENT,EMERGENCY ROOM ADMIT,HOME,Private,,,0
        2,20,2150-01-01 08:00:00,2150-01-09 08:00:00,ELECTIVE,CLINIC,HOME,Private,,,0
        3,30,2150-01-01 08:00:00,2150-01-09 08:00:00,NEWBORN,CLINIC,HOME,Private,,,0""",
    "ICUSTAYS": """
        SUBJECT_ID,HADM_ID,ICUSTAY_ID,FIRST_CAREUNIT,LAST_CAREUNIT,INTIME,OUTTIME
        1,10,100,MICU,MICU,2150-01-01 09:00:00,2150-01-03 09:00:00""",
    "D_ITEMS": """
        ITEMID,LABEL,LINKSTO,CATEGORY
        30056,Po Intake,inputevents_cv,
        226452,PO Intake,inputevents_mv,""",
    "CHARTEVENTS": """
        SUBJECT_ID,HADM_ID,ICUSTAY_ID,ITEMID,CHARTTIME,VALUENUM,ERROR
        1,10,100,211,2150-01-01 10:00:00,80,
        1,10,100,220045,2150-01-01 11:00:00,90,0
        1,10,100,220045,2150-01-01 12:00:00,9,1
        1,10,100,678,2150-01-01 10:00:00,98.6,
        1,10,100,677,2150-01-01 10:00:00,37,""",
    "INPUTEVENTS_CV": """
        SUBJECT_ID,HADM_ID,ICUSTAY_ID,ITEMID,CHARTTIME,AMOUNT,AMOUNTUOM,RATE,STOPPED
        1,10,,30056,2150-01-01 10:00:00,100,,,
        1,10,100,30056,2150-01-01 11:00:00,,,,D/C'd
        1,10,100,30045,2150-01-01 11:00:00,,,2,""",
    "MICROBIOLOGYEVENTS": """
        SUBJECT_ID,HADM_ID,CHARTDATE,CHARTTIME,SPEC_TYPE_DESC,ORG_NAME
        1,10,2150-01-02,2150-01-02 08:00:00,URINE,
        1,10,2150-01-02,2150-01-02 08:00:00,SWAB,ORGANISM
        1,10,2150-01-02,2150-01-02 08:00:00,SEROLOGY/BLOOD,""",
    "INPUTEVENTS_MV": """
        SUBJECT_ID,HADM_ID,ICUSTAY_ID,ITEMID,STARTTIME,ENDTIME,AMOUNT,AMOUNTUOM,STATUSDESCRIPTION
        1,10,100,226452,2150-01-01 11:00:00,2150-01-01 11:01:00,50,ml,FinishedRunning
        1,10,100,226452,2150-01-01 11:00:00,2150-01-01 11:01:00,500,ml,Rewritten""",
    "PRESCRIPTIONS": """
        SUBJECT_ID,HADM_ID,STARTDATE,ENDDATE,DRUG,DOSE_VAL_RX,DOSE_UNIT_RX,ROUTE
        1,10,2150-01-02 00:00:00,2150-01-03 00:00:00,Furosemide,20,mg,IV
        1,10,2150-01-02 00:00:00,2150-01-03 00:00:00,Furosemide,20,mg,IV""",
    "D_ICD_PROCEDURES": "ICD9_CODE,SHORT_TITLE,LONG_TITLE\n0331,Spinal tap,Spinal tap",
    "PROCEDURES_ICD": "SUBJECT_ID,HADM_ID,ICD9_CODE\n1,10,0331\n1,10,033",
}


@pytest.fixture(scope="module")
def context(read_csv_source):
    context, _ = read_csv_source(reader, CSV_BY_TABLE)
    return context


def test_read_source_masks_age_over_89_and_excludes_newborns(context, fetch_rows):
    assert fetch_rows("SELECT subject_id, dob FROM patients") == [(1, date(2080, 3, 4)), (2, None)]
    assert fetch_rows("SELECT age FROM admissions WHERE subject_id = 2") == [(90,)]
    assert context.excluded_row_counts["patients"] == {"a newborn": 1}


def test_read_source_flags_emergency_room_admission(fetch_rows):
    assert fetch_rows("SELECT hadm_id FROM admissions WHERE via_emergency") == [(10,)]


def test_read_source_merges_carevue_and_metavision_vital_signs_without_error_rows(fetch_rows):
    assert fetch_rows("SELECT label, valuenum FROM chartevents JOIN d_items USING (itemid)") == [
        ("heart rate", 80),
        ("heart rate", 90),
        ("temperature", 37),
    ]


def test_read_source_merges_carevue_and_metavision_intake(fetch_rows):
    query = "SELECT label, amount FROM inputevents_cv JOIN d_items USING (itemid)"
    assert fetch_rows(query) == [("po intake", 50), ("po intake", 100)]


def test_read_source_keeps_identical_orders_on_one_day(fetch_rows):
    assert fetch_rows("SELECT sum(dose_val_rx) FROM prescriptions") == [(40,)]


def test_read_source_keeps_leading_zero_of_icd_code(fetch_rows):
    query = (
        "SELECT icd9_code, long_title FROM procedures_icd JOIN d_icd_procedures USING (icd9_code)"
    )
    assert fetch_rows(query) == [("0331", "spinal tap")]


def test_read_source_marks_untitled_codes_and_unnamed_organisms(find_irregular_rows):
    find_rows = find_irregular_rows(reader, CSV_BY_TABLE)
    assert find_rows("procedures_icd", "icd9_code", "an ICD code with no title") == {
        "033": ["033", "0331"]
    }
    reason = "a microbiology result that is not negative but names no organism"
    specimens = find_rows("microbiologyevents", "spec_type_desc", reason)
    assert specimens.keys() == {"swab", "serology/blood"}


def test_read_source_marks_transfer_without_ward_id_but_not_discharge(find_irregular_rows):
    transfers_csv = """
        ROW_ID,SUBJECT_ID,HADM_ID,ICUSTAY_ID,EVENTTYPE,CURR_CAREUNIT,CURR_WARDID,INTIME,OUTTIME
        1,1,10,100,admit,MICU,52,2150-01-01 09:00:00,2150-01-03 09:00:00
        2,1,10,,transfer,,,2150-01-03 09:00:00,2150-01-09 08:00:00
        3,1,10,,discharge,,,2150-01-09 08:00:00,"""
    find_rows = find_irregular_rows(reader, CSV_BY_TABLE | {"TRANSFERS": transfers_csv})
    assert find_rows("transfers", "eventtype", "a transfer with no ward id").keys() == {"transfer"}
