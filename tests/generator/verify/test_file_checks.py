import sqlite3
from contextlib import closing

import duckdb
import pytest


@pytest.mark.parametrize("filename", ["test.sqlite", "train.duckdb"])
def test_truncated_database_fails(dataset_directory, list_failures, filename):
    path = dataset_directory / "database" / filename
    path.write_bytes(path.read_bytes()[:5000])
    ((_, check, message),) = list_failures()
    assert check == "database"
    assert f"{filename} is damaged" in message


def test_deleted_sqlite_row_fails_row_count_and_query(dataset_directory, list_failures):
    with (
        closing(sqlite3.connect(dataset_directory / "database" / "test.sqlite")) as connection,
        connection,
    ):
        connection.execute("DELETE FROM labs WHERE value = 301.5 AND label = 'potassium'")
    assert [failure[:2] for failure in list_failures()] == [
        (None, "database"),
        ("mean-301-1", "rule 1"),
    ]


def test_edited_duckdb_cell_fails_fingerprint(dataset_directory, list_failures):
    with duckdb.connect(dataset_directory / "database" / "train.duckdb") as connection:
        connection.execute("UPDATE labs SET value = 0 WHERE value = 101.5 AND label = 'sodium'")
    ((_, check, message),) = list_failures()
    assert check == "database"
    assert "fingerprint" in message


def test_edited_record_file_fails_checksum(dataset_directory, list_failures):
    path = dataset_directory / "test.jsonl"
    path.write_text(path.read_text().replace("mean sodium", "highest sodium"))
    assert list_failures() == [
        (None, "file", f"{path} was changed: its checksum is not the manifest's")
    ]


def test_patient_in_two_splits_fails(dataset_directory, list_failures):
    path = dataset_directory / "database" / "database.json"
    path.write_text(path.read_text().replace('"103"]', '"103","302"]'))
    assert list_failures() == [(None, "rule 7", "patient 302 is in both train and test")]
