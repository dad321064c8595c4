"""Tests of eICU's vital sign tables."""

import pytest

MONITOR_CSV = """
    patientunitstayid,observationoffset,temperature,sao2,heartrate,respiration,\
systemicsystolic,systemicdiastolic,systemicmean
    1,5,98.6,,80,,120,,
    1,10,,,9999,,,,"""
CUFF_CSV = """
    patientunitstayid,observationoffset,noninvasivesystolic,noninvasivediastolic,noninvasivemean
    1,5,111,70,
    1,5,111,70,"""


@pytest.fixture(scope="module")
def source(read_marked_source):
    return read_marked_source(vitalPeriodic=MONITOR_CSV, vitalAperiodic=CUFF_CSV)


def test_vital_sign_table_has_each_reading_once_in_standard_units(source):
    assert source.fetch_published_rows("vitalsign", "vitalname, vitalvalue") == [
        ("diastolic blood pressure", 70),
        ("heart rate", 80),
        ("heart rate", None),
        ("systolic blood pressure", 111),
        ("systolic blood pressure", 120),
        ("temperature", 37),
    ]


def test_monitor_table_clears_impossible_values(source):
    rows = source.fetch_published_rows("vitalperiodic", "temperature, heartrate")
    assert rows == [(37, 80), (None, None)]
