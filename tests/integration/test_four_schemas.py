"""The same patients, stored in four source schemas, give the same answers."""

import csv
from datetime import datetime, timedelta

import pytest

from generator.generation.generate import generate_dataset
from generator.generation.recipe import build_recipe
from generator.storage.records import read_records

PATIENT_IDS = range(1, 7)
ADMIT_TIME = datetime(2150, 6, 1, 6)
HOURS_IN_HOSPITAL = 12  # no stay spans midnight, so "now" truncates none
TEMPLATE_IDS = [
    *("lab.nth_value", "lab.nth_time_named", "lab.aggregate", "lab.list"),
    *("admission.nth_age", "admission.nth_length", "cohort.lab.patients"),
]


def get_time(hours_after_admission):
    return ADMIT_TIME + timedelta(hours=hours_after_admission)


ITEM_ID_BY_NAME = {"sodium": 1, "glucose": 2}
# (patient, hours after admission, test name, value)
LAB_RESULTS = [
    *((patient, 1, "sodium", 130 + patient) for patient in PATIENT_IDS),
    *((patient, 5, "sodium", 140 + patient) for patient in PATIENT_IDS),
    *((patient, 3, "glucose", 100 * patient) for patient in PATIENT_IDS if patient % 2),
]


def build_mimic_tables(birth_columns, extra_lab_columns):
    return {
        "patients": [
            {"subject_id": patient, "gender": "F", "dod": None, **birth_columns}
            for patient in PATIENT_IDS
        ],
        "admissions": [
            {
                "subject_id": patient,
                "hadm_id": 10 * patient,
                "admittime": get_time(0),
                "dischtime": get_time(HOURS_IN_HOSPITAL),
                "hospital_expire_flag": 0,
                **dict.fromkeys(["admission_type", "admission_location", "discharge_location"]),
                **dict.fromkeys(["insurance", "language", "marital_status", "edregtime"]),
            }
            for patient in PATIENT_IDS
        ],
        "d_labitems": [
            {"itemid": item_id, "label": name.title(), "fluid": "Blood", "category": "Chemistry"}
            for name, item_id in ITEM_ID_BY_NAME.items()
        ],
        "labevents": [
            {
                "subject_id": patient,
                "hadm_id": 10 * patient,
                "itemid": ITEM_ID_BY_NAME[name],
                "charttime": get_time(hour),
                "value": value,
                "valuenum": value,
                "valueuom": "mmol/L",
                **extra_lab_columns,
            }
            for patient, hour, name, value in LAB_RESULTS
        ],
    }


def build_eicu_tables():
    unit_admit_minutes = 2 * 60  # after the hospital admission
    return {
        "patient": [
            {
                "uniquepid": patient,
                "patienthealthsystemstayid": 10 * patient,
                "patientunitstayid": 100 * patient,
                "gender": "Female",
                "age": 50,
                "hospitaladmittime24": ADMIT_TIME.time(),
                "hospitaladmitoffset": -unit_admit_minutes,
                "unitdischargeoffset": 60,
                "hospitaldischargeoffset": HOURS_IN_HOSPITAL * 60 - unit_admit_minutes,
                "hospitaldischargestatus": "Alive",
                "unittype": "MICU",
            }
            for patient in PATIENT_IDS
        ],
        "lab": [
            {
                "patientunitstayid": 100 * patient,
                "labresultoffset": hour * 60 - unit_admit_minutes,
                "labname": name,
                "labresult": value,
                "labresulttext": value,
                "labmeasurenamesystem": "mmol/L",
                "labresultrevisedoffset": None,
            }
            for patient, hour, name, value in LAB_RESULTS
        ],
    }


def build_omop_tables():
    return {
        "person": [
            {
                "person_id": patient,
                "gender_concept_id": 8532,
                "year_of_birth": 2100,
                "month_of_birth": 1,
                "day_of_birth": 1,
            }
            for patient in PATIENT_IDS
        ],
        "visit_occurrence": [
            {
                "visit_occurrence_id": 10 * patient,
                "person_id": patient,
                "visit_concept_id": 9201,
                "visit_start_date": get_time(0).date(),
                "visit_start_datetime": get_time(0),
                "visit_end_date": get_time(0).date(),
                "visit_end_datetime": get_time(HOURS_IN_HOSPITAL),
            }
            for patient in PATIENT_IDS
        ],
        "concept": [
            {"concept_id": item_id, "concept_name": name}
            for name, item_id in ITEM_ID_BY_NAME.items()
        ],
        "measurement": [
            {
                "measurement_id": i,
                "person_id": patient,
                "visit_occurrence_id": 10 * patient,
                "measurement_concept_id": ITEM_ID_BY_NAME[name],
                "value_as_number": value,
                "measurement_date": get_time(0).date(),
                "measurement_datetime": get_time(hour),
                "unit_source_value": "mmol/L",
            }
            for i, (patient, hour, name, value) in enumerate(LAB_RESULTS)
        ],
    }


TABLES_BY_SOURCE = {
    "mimic-iv": build_mimic_tables(
        {"anchor_age": 50, "anchor_year": 2150}, {"ref_range_lower": None, "ref_range_upper": None}
    ),
    "mimic-iii": build_mimic_tables({"dob": "2100-01-01"}, {}),
    "eicu": build_eicu_tables(),
    "omop": build_omop_tables(),
}


def write_csv_files(directory, tables):
    for name, rows in tables.items():
        with (directory / f"{name}.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)


@pytest.fixture(scope="module")
def records_by_source(tmp_path_factory):
    """The records generated from each source, keyed by (split, first wording)."""
    result = {}
    for source, tables in TABLES_BY_SOURCE.items():
        directory = tmp_path_factory.mktemp(source)
        write_csv_files(directory, tables)
        recipe = build_recipe(source=source, data=directory, templates=TEMPLATE_IDS, n=600, jobs=1)
        generate_dataset(recipe, directory / "out", progress=False)
        result[source] = {
            (record["split"], record["template"]): record
            for record in read_records(directory / "out")
        }
    return result


@pytest.mark.parametrize("source", ["mimic-iii", "eicu", "omop"])
def test_answers_match_mimic_iv(records_by_source, source):
    actual, expected = records_by_source[source], records_by_source["mimic-iv"]
    common_keys = sorted(actual.keys() & expected.keys())
    # eICU's questions about admissions have no order, so they are worded differently.
    expected_ids = {t for t in TEMPLATE_IDS if source != "eicu" or not t.startswith("admission.")}
    assert {actual[key]["template_id"] for key in common_keys} == expected_ids
    actual_answers = [actual[key]["answer"] for key in common_keys]
    assert actual_answers == [expected[key]["answer"] for key in common_keys]


@pytest.mark.parametrize("source", TABLES_BY_SOURCE)
def test_answers_match_input_data(records_by_source, source):
    checked_template_ids = set()
    for record in records_by_source[source].values():
        template_id, values, question = record["template_id"], record["value"], record["template"]
        patient = int(values.get("patient_id", 0))
        if template_id == "lab.nth_value":
            is_earlier = any(order in question for order in ("first", "second-to-last"))
            sodium = 130 + patient if is_earlier else 140 + patient
            expected = [sodium if values["item"] == "sodium" else 100 * patient]
        elif template_id == "lab.list":
            expected = ["glucose", "sodium"] if patient % 2 else ["sodium"]
        elif template_id == "admission.nth_age":
            expected = [50]
        elif template_id == "admission.nth_length":
            expected = [HOURS_IN_HOSPITAL if "hours" in question else HOURS_IN_HOSPITAL / 24]
        else:
            continue
        assert record["answer"] == expected, question
        checked_template_ids.add(template_id)
    assert len(checked_template_ids) == 4
