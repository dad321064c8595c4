import pytest

from generator.build.builder import build, format_build_summary
from stages.common.splits import PARTITION_BY_SPLIT, SPLITS


def test_splits_are_70_10_20_and_partitions_are_disjoint(small_database, fetch_rows):
    ids_by_split = small_database.description.patients
    split_sizes = {split: len(ids) for split, ids in ids_by_split.items()}
    assert split_sizes == {"train": 28, "valid": 4, "test": 8}
    for table in ("patients", "admissions", "labevents", "cost"):
        query = f"SELECT DISTINCT subject_id::VARCHAR FROM {table}"
        rows = fetch_rows(small_database, query, ["test"])
        assert {patient_id for (patient_id,) in rows} == set(ids_by_split["test"])
    all_patients = fetch_rows(small_database, "SELECT subject_id FROM patients")
    assert sorted(all_patients) == [(i,) for i in range(40)]


@pytest.mark.parametrize("split", SPLITS)
def test_every_split_has_current_inpatients_and_recent_events(database, fetch_rows, split):
    split_ids = set(database.description.patients[split])

    def find_patients(from_clause):
        query = f"SELECT subject_id FROM {from_clause}"
        rows = fetch_rows(database, query, [PARTITION_BY_SPLIT[split]])
        return {str(patient_id) for (patient_id,) in rows} & split_ids

    inpatients = find_patients("admissions WHERE dischtime IS NULL")
    icu_patients = find_patients("icustays WHERE outtime IS NULL")
    assert len(inpatients) == max(2, round(len(split_ids) / 10))
    assert icu_patients and icu_patients <= inpatients
    for period in ("2105-12-31", "2105-12-30", "2105-11", "2104"):
        assert find_patients(f"labevents WHERE charttime::VARCHAR LIKE '{period}%'"), period


def test_cohort_of_six_has_two_current_inpatients_per_split(raw_directory, fetch_rows, tmp_path):
    database = build("mimic-iv", raw_directory, tmp_path / "db", patients=6)
    assert len(fetch_rows(database, "FROM admissions WHERE dischtime IS NULL")) == 6
    assert database.description.left_out["patients"] == {"not in the sample": 34}
    assert "2 train, 2 valid, 2 test" in format_build_summary(database)
