import pytest

from tests.support.tiny_dataset import record, write_records


@pytest.mark.parametrize("dialect", ["sqlite", "duckdb"])
def test_shuffled_copy_exposes_dependence_on_row_order(dataset_directory, list_failures, dialect):
    format_query = "SELECT label FROM labs WHERE subject_id = {} LIMIT 1".format
    records = [
        record(
            "train",
            f"t{patient_id}",
            "Which?",
            format_query(patient_id),
            ["sodium"],
            "text",
            "first",
        )
        for patient_id in (101, 102, 103, 201)
    ]
    write_records(dataset_directory, records, dialect)
    failures = list_failures(shuffled=True)
    assert failures
    assert all("with shuffled rows" in message for _, _, message in failures)
