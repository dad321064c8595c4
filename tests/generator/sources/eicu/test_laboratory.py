"""Tests of eICU's lab and culture tables."""

import pytest

LAB_CSV = """
    patientunitstayid,labresultoffset,labresultrevisedoffset,labname,labresult,labresulttext,\
labmeasurenamesystem,labmeasurenameinterface
    1,1500,1510,sodium,143,143,mmol/L,mmol/L
    2,60,200,sodium,139,139,mmol/L,mmol/L
    1,10,20,potassium,4,4,mmol/L,mmol/L
    1,10,30,potassium,4,4.0,mmol/L,mmol/L
    1,-200,0,-lymphs,,<1,%,%
    1,10,10,FiO2,4000,40.0,%,%
    1,10,10,CRP,120,12,mg/dL,mg/L
    1,10,10,ionized calcium,5,1.25,mg/dL,mmol/L
    1,,20,BUN,20,20,mg/dL,mg/dL
    1,,30,BUN,20,20,mg/dL,mg/dL"""
MICROLAB_CSV = """
    patientunitstayid,culturetakenoffset,culturesite,organism
    1,5,Urine,yeast
    1,5,Urine,yeast
    1,5,Urine,no growth
    1,9,CSF,no growth
    1,9,Stool,NEGATIVE
    1,9,Skin,Other
    1,9,Sputum,"""


@pytest.fixture(scope="module")
def source(read_marked_source):
    return read_marked_source(lab=LAB_CSV, microLab=MICROLAB_CSV)


def test_lab_table_keeps_latest_revision_and_clears_wrong_conversions(source):
    assert source.fetch_published_rows("lab", "labname, labresult") == [
        ("bun", 20),
        ("bun", 20),
        ("crp", None),
        ("fio2", None),
        ("ionized calcium", 5),
        ("lymphs", None),
        ("potassium", 4),
        ("sodium", 139),
    ]


def test_lab_table_marks_only_revisions_that_change_the_value(source):
    assert source.fetch_marked_rows("lab", "revised", "labname, labresult") == [("sodium", 143)]


def test_lab_table_has_gap_for_hospital_stay_without_results(source):
    assert source.fetch_marked_rows("lab", "no lab records", "patientunitstayid") == [(3,)]


def test_microlab_table_distinguishes_negative_from_unknown_results(source):
    assert source.fetch_published_rows("microlab", "culturesite, organism") == [
        ("csf", None),
        ("skin", None),
        ("sputum", None),
        ("stool", None),
        ("urine", "yeast"),
    ]
    unknown_rows = source.fetch_marked_rows("microlab", "unknown result", "culturesite")
    assert unknown_rows == [("skin",), ("sputum",)]
