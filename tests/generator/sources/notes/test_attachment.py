import pytest

from generator.build.builder import build
from templates.common.errors import EhrqaError
from tests.support.notes import build_brat_files


def test_attach_tables_rejects_notes_that_match_no_patient(tmp_path, write_note_files):
    tables_directory = tmp_path / "mimic"
    tables_directory.mkdir()
    (tables_directory / "patients.csv").write_text(
        "subject_id,gender,anchor_age,anchor_year,dod\n1,F,50,2150,\n"
    )
    (tables_directory / "admissions.csv").write_text(
        "subject_id,hadm_id,admittime,dischtime,deathtime,admission_type,admission_location,"
        "discharge_location,insurance,language,marital_status,edregtime,hospital_expire_flag\n"
        "1,10,2150-01-01 10:00:00,2150-01-05 10:00:00,,,,,,,,,0\n"
    )
    notes_directory = write_note_files(build_brat_files("[Drug|x]"))
    with pytest.raises(EhrqaError, match=r"none of the 1 notes belongs.*notes\.csv"):
        build("mimic-iv", tables_directory, tmp_path / "db", notes=notes_directory, progress=False)
