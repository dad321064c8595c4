"""The checks, from a user's files to the published records."""

import json

import pytest

import ehrqa

PATIENTS = range(1, 13)
MAP_YAML = """
kinds:
  patient: {table: people, patient: mrn, birth: born, death: died}
  admission: {table: visits, patient: mrn, visit: id, time: admitted, end_time: discharged}
  lab: {table: labs, patient: mrn, visit: id, time: taken, item: test, value: result, unit: unit}
  height: {table: heights, patient: mrn, visit: id, time: taken, value: cm, unit: "'cm'"}
"""
# The template, and the patient whose irregular row could change any of its answers.
PATIENT_BY_TEMPLATE = {
    "admission.nth_end": 1,
    "lab.nth_time": 2,
    "patient.death_date": 3,
    "height.nth_value": 4,
    "lab.nth_value": 5,
    "admission.nth_length": 6,
}


def write_clinic(directory):
    rows_by_table = {
        "people": ["mrn,born,died"],
        "visits": ["mrn,id,admitted,discharged"],
        "labs": ["mrn,id,taken,test,result,unit"],
        "heights": ["mrn,id,taken,cm"],
    }
    for patient in PATIENTS:
        day = f"2024-{patient:02}"
        death = "2023-08-01" if patient == 3 else f"{day}-20"
        discharge = {1: "9999-12-31", 6: f"{day}-10 07:40"}.get(patient, f"{day}-12 {patient}:30")
        lab_time = "" if patient == 2 else f"{day}-11 09:00"
        sodium = 9999 if patient == 5 else 130 + patient
        height = 66 if patient == 4 else 160 + patient
        rows_by_table["people"].append(f"{patient},1960-05-05,{death}")
        rows_by_table["visits"].append(f"{patient},{patient},{day}-10 08:00,{discharge}")
        rows_by_table["labs"].append(f"{patient},{patient},{lab_time},sodium,{sodium},mmol/L")
        rows_by_table["heights"].append(f"{patient},{patient},{day}-10 09:00,{height}")
    for table, rows in rows_by_table.items():
        (directory / f"{table}.csv").write_text("\n".join(rows) + "\n")
    (directory / "clinic.yaml").write_text(MAP_YAML)


@pytest.fixture(scope="module")
def clinic_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("clinic")
    write_clinic(directory)
    return directory


@pytest.fixture(scope="module")
def database(clinic_directory, tmp_path_factory):
    output_directory = tmp_path_factory.mktemp("built") / "db"
    return ehrqa.build(clinic_directory / "clinic.yaml", clinic_directory, output_directory)


def test_default_now_ignores_a_placeholder(database):
    assert str(database.description.now) == "2024-12-20 23:59:00"


def test_check_map_reports_irregular_rows(clinic_directory):
    warnings = ehrqa.check_map(clinic_directory / "clinic.yaml", clinic_directory)
    assert "visits: 1 irregular row(s): a placeholder or mistyped date." in warnings
    assert "labs: 1 irregular row(s): an impossible value." in warnings


def test_only_the_patient_with_the_irregular_row_is_not_asked_about(database, tmp_path):
    dataset = ehrqa.generate(
        out=tmp_path / "out",
        db=database.folder,
        n=600,
        templates=list(PATIENT_BY_TEMPLATE),
        jobs=1,
        progress=False,
    )
    for template_id, irregular_patient in PATIENT_BY_TEMPLATE.items():
        patients = {
            int(json.loads(record["value"])["patient_id"])
            for record in dataset.records().to_dicts()
            if record["template_id"] == template_id
        }
        assert irregular_patient not in patients, template_id
        assert patients >= set(range(7, 13)), template_id
