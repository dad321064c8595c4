"""Tests of eICU's `patient` table and its synthetic dates."""

from datetime import time, timedelta

import pytest

from generator.sources.eicu import reader
from templates.common.errors import EhrqaError


@pytest.fixture(scope="module")
def fetch_rows(read_marked_source):
    return read_marked_source().fetch_rows


def test_patient_table_aligns_unit_stays_of_one_hospital_stay(fetch_rows):
    query = """SELECT patientunitstayid, unitadmittime::TIME, firstofstay, intensivecare,
        hospitaldischargetime - hospitaladmittime FROM patient WHERE patientunitstayid < 3"""
    assert fetch_rows(query) == [
        (1, time(1), True, True, timedelta(days=3)),
        (2, time(1), False, False, timedelta(days=3)),
    ]


def test_patient_table_puts_fatal_stay_last_after_a_gap_of_over_a_year(fetch_rows):
    [(gap,)] = fetch_rows("SELECT max(hospitaladmittime) - min(hospitaldischargetime) FROM patient")
    assert gap > timedelta(days=366)
    assert fetch_rows("SELECT patientunitstayid FROM patient WHERE firstofpatient") == [(1,)]


def test_patient_table_replaces_masked_age_and_clears_impossible_height(fetch_rows):
    assert fetch_rows("SELECT DISTINCT age, admissionheight FROM patient") == [
        (87, None),
        (90, 160),
    ]


def test_patient_table_rejects_non_numeric_age(read_csv_source, patient_csv):
    with pytest.raises(EhrqaError, match="unit stay 3: column age: 'old'"):
        read_csv_source(reader, {"patient": patient_csv.replace("> 89", "old")})
