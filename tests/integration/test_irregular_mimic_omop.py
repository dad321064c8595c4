"""Questions about MIMIC-IV and OMOP patients with irregular rows are right, or are not asked.

Most stays start and end on one day, so that "now" cannot cut them short.
"""

from collections import defaultdict
from datetime import datetime, timedelta

import duckdb
import polars as pl
import pytest

from generator.build.builder import build
from generator.generation.generate import generate_dataset
from generator.generation.recipe import build_recipe
from generator.storage.records import read_records

PATIENTS = range(1, 17)
NEGATIVE_FLAG, POSITIVE_FLAG, ORGANISM_IN_COMMENT, CANCELLED_TEST = 1, 2, 3, 4
REVERSED_STAY, EARLY_DEATH, HEIGHT_IN_INCHES, UNTITLED_CODE, MISSING_STAY = 5, 6, 7, 8, 9
STILL_PATIENT, END_DATE_ONLY, IMPOSSIBLE_WEIGHT = 1, 2, 3


def make_time(day, hour=0):
    return datetime(2020, 3, 10) + timedelta(days=day, hours=hour)


def write_tables(directory, tables):
    for name, rows in tables.items():
        pl.DataFrame(rows, infer_schema_length=None).write_csv(
            directory / f"{name}.csv", datetime_format="%Y-%m-%d %H:%M:%S"
        )


def generate_answers(directory, source, tables, template_ids):
    """Return the answers by template and patient, except to questions with a time filter."""
    write_tables(directory, tables)
    recipe = build_recipe(source=source, data=directory, templates=template_ids, n=30_000, jobs=1)
    generate_dataset(recipe, directory / "out", progress=False)
    answers = defaultdict(lambda: defaultdict(set))
    for record in read_records(directory / "out"):
        if not record["t_tag"][0]:
            patient = int(record["value"]["patient_id"])
            answers[record["template_id"]][patient].update(record["answer"])
    return answers


def create_mimic_stay(patient, index, start, end):
    text_columns = ("admission_type", "admission_location", "discharge_location", "insurance")
    return {
        **{"subject_id": patient, "hadm_id": 10 * patient + index, "hospital_expire_flag": 0},
        **{"admittime": start, "dischtime": end},
        **dict.fromkeys(text_columns, "other"),
        **dict.fromkeys(("edregtime", "language", "marital_status")),
    }


def create_mimic_patient(patient, death=None):
    return {
        "subject_id": patient,
        "gender": "F",
        "anchor_age": 50,
        "anchor_year": 2020,
        "dod": death,
    }


def create_culture(patient, hour, organism=None, comments=None):
    return {
        **{"subject_id": patient, "hadm_id": 10 * patient, "micro_specimen_id": hour},
        **{"chartdate": make_time(0), "charttime": make_time(0, hour)},
        **{"spec_type_desc": "STOOL", "test_name": "PCR"},
        **{"org_name": organism, "comments": comments},
    }


@pytest.fixture(scope="module")
def mimic_answers(tmp_path_factory):
    """An odd patient is admitted twice and has no organism. An even one thrice, with one."""
    tables = defaultdict(list)
    tables["d_items"] = [
        {"itemid": 226730, "label": "Height", "abbreviation": "", "linksto": "", "category": ""}
    ]
    tables["d_icd_diagnoses"] = [
        {"icd_code": code, "icd_version": 10, "long_title": f"disease {code}"} for code in "ABC"
    ]
    for patient in PATIENTS:
        ids = {"subject_id": patient, "hadm_id": 10 * patient}
        death_day = 5 if patient == EARLY_DEATH else 20
        tables["patients"].append(create_mimic_patient(patient, make_time(death_day)))
        for index in range(3 - patient % 2):
            end_hour = 5 if (patient, index) == (REVERSED_STAY, 1) else 22
            start, end = make_time(10 * index, 6), make_time(10 * index, end_hour)
            if (patient, index) != (MISSING_STAY, 1):
                tables["admissions"].append(create_mimic_stay(patient, index, start, end))
            diagnosis_code = "U" if (patient, index) == (UNTITLED_CODE, 1) else "ABC"[index]
            tables["diagnoses_icd"].append(
                ids
                | {"hadm_id": 10 * patient + index, "icd_code": diagnosis_code, "icd_version": 10}
            )
        tables["icustays"].append(
            ids
            | {"stay_id": patient, "first_careunit": "MICU", "last_careunit": "MICU"}
            | {"intime": make_time(0, 7), "outtime": make_time(0, 21)}
        )
        height = 66 if patient == HEIGHT_IN_INCHES else 160 + patient
        tables["chartevents"].append(
            ids
            | {"stay_id": patient, "charttime": make_time(0, 8), "itemid": 226730}
            | {"valuenum": height}
        )
        result = {
            NEGATIVE_FLAG: ("NEGATIVE", None),
            POSITIVE_FLAG: ("POSITIVE", None),
            ORGANISM_IN_COMMENT: (None, "GRAM NEGATIVE ROD(S)."),
        }.get(patient, (None, "NO GROWTH.") if patient % 2 else (f"SPECIES {patient}", None))
        tables["microbiologyevents"].append(create_culture(patient, 12, *result))
    tables["microbiologyevents"].append(
        create_culture(CANCELLED_TEST, 8, comments="TEST CANCELLED, PATIENT CREDITED.")
    )
    template_ids = [
        *("microbiology_test.nth_positive", "organism.list", "diagnosis.count_distinct"),
        *("admission.count", "patient.death_date", "height.nth_value"),
    ]
    return generate_answers(tmp_path_factory.mktemp("mimic"), "mimic-iv", tables, template_ids)


def test_mimic_test_found_an_organism_unless_its_result_is_negative(mimic_answers):
    answers = mimic_answers["microbiology_test.nth_positive"]
    assert answers
    for patient, values in answers.items():
        assert values == {patient % 2 == 0 or patient == ORGANISM_IN_COMMENT}


def test_mimic_result_flag_is_not_an_organism(mimic_answers):
    answers = mimic_answers["organism.list"]
    assert answers
    assert answers == {patient: {f"species {patient}"} for patient in answers}


@pytest.mark.parametrize("template_id", ["admission.count", "diagnosis.count_distinct"])
def test_mimic_irregular_row_does_not_lower_a_count(mimic_answers, template_id):
    answers = mimic_answers[template_id]
    assert answers
    assert answers == {patient: {3 - patient % 2} for patient in answers}


def test_mimic_death_before_a_stay_is_not_asked(mimic_answers):
    assert mimic_answers["patient.death_date"]
    assert EARLY_DEATH not in mimic_answers["patient.death_date"]


def test_mimic_height_in_inches_is_not_given_as_centimetres(mimic_answers):
    answers = mimic_answers["height.nth_value"]
    assert answers
    assert answers == {patient: {160 + patient} for patient in answers}


def test_mimic_pending_culture_has_one_row_whose_organism_is_uncertain(tmp_path):
    report = {"storetime": make_time(400)}
    tables = {
        "patients": [create_mimic_patient(patient) for patient in PATIENTS],
        "admissions": [
            create_mimic_stay(patient, 0, make_time(0, 6), make_time(5)) for patient in PATIENTS
        ],
        "microbiologyevents": [
            create_culture(patient, 8, organism) | report
            for patient in PATIENTS
            for organism in ("YEAST", "PROTEUS")
        ],
    }
    write_tables(tmp_path, tables)
    build("mimic-iv", tmp_path, tmp_path / "db", progress=False)
    with duckdb.connect(tmp_path / "db/train.duckdb", read_only=True) as db:
        db.execute(f"ATTACH '{tmp_path}/db/train.irregular.duckdb' AS irregular")
        rows = db.sql("""
            SELECT count(row.row_id), count(org_name),
                subject_id IN (SELECT subject_id FROM irregular.microbiologyevents)
            FROM admissions LEFT JOIN microbiologyevents AS row USING (subject_id)
            WHERE dischtime IS NULL GROUP BY subject_id
        """).fetchall()
    assert set(rows) == {(1, 0, True)}


@pytest.fixture(scope="module")
def omop_answers(tmp_path_factory):
    tables = defaultdict(list)
    tables["concept"] = [{"concept_id": 3025315, "concept_name": "Body weight"}]
    for patient in PATIENTS:
        tables["person"].append(
            {"person_id": patient, "gender_concept_id": 8532, "year_of_birth": 1970}
        )
        # Only the last visit can be cut short by "now".
        for index, day in enumerate((0, 100)):
            start, end = make_time(day, 6), make_time(day + 3 * (1 - index), 22)
            is_ongoing = (patient, index) == (STILL_PATIENT, 1)
            end_time = end.replace(hour=19) if is_ongoing else end
            tables["visit_occurrence"].append(
                {"visit_occurrence_id": 10 * patient + index, "person_id": patient}
                | {
                    "visit_concept_id": 9201,
                    "visit_type_concept_id": 32220 if is_ongoing else 32817,
                }
                | {"visit_start_date": start.date(), "visit_start_datetime": start}
                | {"visit_end_date": end.date()}
                | {"visit_end_datetime": None if patient == END_DATE_ONLY else end_time}
            )
        for hour in (8, 12):
            is_impossible = (patient, hour) == (IMPOSSIBLE_WEIGHT, 8)
            tables["measurement"].append(
                {"measurement_id": 100 * patient + hour, "person_id": patient}
                | {"measurement_concept_id": 3025315, "visit_occurrence_id": 10 * patient}
                | {"measurement_date": make_time(0), "measurement_datetime": make_time(0, hour)}
                | {"value_as_number": -1 if is_impossible else 60 + patient}
            )
    template_ids = ["admission.nth_end", "weight.nth_value"]
    return generate_answers(tmp_path_factory.mktemp("omop"), "omop", tables, template_ids)


def test_omop_discharge_is_never_an_extract_time_or_a_date_at_midnight(omop_answers):
    answers = omop_answers["admission.nth_end"]
    assert {time[11:] for times in answers.values() for time in times} == {"22:00:00"}


def test_omop_impossible_weight_is_not_an_answer(omop_answers):
    answers = omop_answers["weight.nth_value"]
    assert answers
    assert answers == {patient: {60 + patient} for patient in answers}
