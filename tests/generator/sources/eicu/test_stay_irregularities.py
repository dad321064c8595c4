"""Tests of eICU's unit stays that are incomplete or contradict each other."""

from datetime import time, timedelta

import pytest

REGULAR_CELLS = {
    "gender": "Male",
    "age": 50,
    "unittype": "MICU",
    "hospitalid": 1,
    "unitvisitnumber": 1,
    "hospitaladmittime24": "08:00:00",
    "unitadmittime24": "09:00:00",
    "hospitaladmitoffset": -60,
    "unitdischargeoffset": 600,
    "hospitaldischargeoffset": 1380,
    "unitdischargestatus": "Alive",
    "hospitaldischargestatus": "Alive",
    "hospitaldischargelocation": "Home",
}
SECOND_UNIT = {
    "unitvisitnumber": 2,
    "unitadmittime24": "19:00:00",
    "hospitaladmitoffset": -660,
    "hospitaldischargeoffset": 780,
}
NO_OUTCOME = {"hospitaldischargestatus": "", "hospitaldischargelocation": ""}
DEATH = {"hospitaldischargestatus": "Expired", "hospitaldischargelocation": "Death"}
UNIT_DEATH = {"unitdischargestatus": "Expired"}
# For each patient, how each of their unit stays differs from `REGULAR_CELLS`.
CHANGES_BY_PATIENT = {
    "regular": [{}, SECOND_UNIT],
    "ward death": [DEATH],
    "unit death": [UNIT_DEATH | NO_OUTCOME],
    "second unit death": [NO_OUTCOME, SECOND_UNIT | UNIT_DEATH | DEATH],
    "unit death, alive": [UNIT_DEATH],
    "expired, home": [{"hospitaldischargestatus": "Expired"}],
    "statuses differ": [{}, SECOND_UNIT | DEATH],
    "stay after death": [UNIT_DEATH | DEATH, SECOND_UNIT | DEATH],
    "two deaths": [DEATH, DEATH | {"patienthealthsystemstayid": 99}],
    "no outcome": [NO_OUTCOME],
    "ages differ": [{}, SECOND_UNIT | {"age": 60}],
    "hospitals differ": [{}, SECOND_UNIT | {"hospitalid": 2}],
    "discharges differ": [{}, SECOND_UNIT | {"hospitaldischargeoffset": 5000}],
    "no clock time": [{"hospitaladmittime24": ""}],
    "no clock times": [{"hospitaladmittime24": "", "unitadmittime24": ""}],
    "no admit offset": [{"hospitaladmitoffset": ""}],
    "one admit offset": [{}, SECOND_UNIT | {"hospitaladmitoffset": ""}],
    "one discharge offset": [{"hospitaldischargeoffset": ""}, SECOND_UNIT],
    "no discharge offset": [{"hospitaldischargeoffset": ""}],
    "no unit discharge": [{"unitdischargeoffset": ""}],
    "late admission": [{"hospitaladmitoffset": 300}],
    "reversed": [{"hospitaldischargeoffset": -500}],
    "skipped unit": [SECOND_UNIT],
    "no stay id": [{"patienthealthsystemstayid": ""}],
}
ROWS = [
    {"uniquepid": f'"{patient}"', "patienthealthsystemstayid": index, **REGULAR_CELLS, **changes}
    for index, (patient, unit_stays) in enumerate(CHANGES_BY_PATIENT.items(), start=1)
    for changes in unit_stays
]


@pytest.fixture(scope="module")
def source(read_marked_source):
    patient_lines = [",".join(["patientunitstayid", *ROWS[0]])]
    treatment_lines = ["patientunitstayid,treatmentoffset,treatmentstring"]
    for unit_stay_id, row in enumerate(ROWS):
        patient_lines.append(",".join(map(str, [unit_stay_id, *row.values()])))
        treatment_lines.append(f"{unit_stay_id},30,a|b|treatment {unit_stay_id}")
    return read_marked_source(
        patient="\n".join(patient_lines), treatment="\n".join(treatment_lines)
    )


def test_no_unit_stay_or_event_is_dropped(source):
    for table in ("patient", "treatment"):
        assert len(source.fetch_published_rows(table, "patientunitstayid")) == len(ROWS)


def test_outcome_is_published_only_if_all_columns_and_stays_agree(source):
    query = "SELECT DISTINCT uniquepid FROM patient WHERE firstofstay AND hospitaldischargestatus"
    assert source.fetch_rows(f"{query} = 'expired'") == [
        ("second unit death",),
        ("unit death",),
        ("ward death",),
    ]
    assert source.fetch_rows(f"{query} IS NULL") == [
        ("expired, home",),
        ("no outcome",),
        ("statuses differ",),
        ("stay after death",),
        ("two deaths",),
        ("unit death, alive",),
    ]


@pytest.mark.parametrize(
    "patient", ["regular", "no clock time", "one admit offset", "one discharge offset"]
)
def test_missing_time_is_derived_from_other_columns(source, patient):
    columns_sql = "hospitaladmittime::TIME, hospitaldischargetime - hospitaladmittime"
    rows = source.fetch_rows(
        f"SELECT DISTINCT {columns_sql}, _internal_irregular_id "
        f"FROM patient WHERE uniquepid = '{patient}'"
    )
    assert rows == [(time(8), timedelta(days=1), None)]


@pytest.mark.parametrize(
    ("table", "reason", "patient"),
    [
        ("patient", "disagree on the age", "ages differ"),
        ("patient", "disagree on the hospital discharge time", "discharges differ"),
        ("patient", "disagree on the hospital id", "hospitals differ"),
        ("patient", "no admission time", "no clock times"),
        ("treatment", "no admission time", "no clock times"),
        ("patient", "a hospital admission with no time", "no admit offset"),
        ("patient", "a hospital discharge with no time", "no discharge offset"),
        ("patient", "a unit discharge with no time", "no unit discharge"),
        ("patient", "after its unit admission", "late admission"),
        ("patient", "ends before it starts", "reversed"),
        ("patient", "number is skipped", "skipped unit"),
        ("patient", "no hospital stay", "no stay id"),
    ],
)
def test_irregularity_marks_only_its_patient(source, table, reason, patient):
    assert source.fetch_marked_rows(table, reason, "DISTINCT uniquepid") == [(patient,)]
