"""Check that a data set's record files and databases are intact and unmodified."""

import sqlite3
from contextlib import closing
from pathlib import Path

import duckdb

from generator.storage.database import Database
from generator.storage.dataset_edits import list_changed_files
from generator.storage.fingerprint import find_fingerprint_mismatch
from generator.storage.manifest import Manifest
from generator.storage.sqlite_file import connect_sqlite_read_only
from generator.verify.check_names import CHECK_DATABASE, CHECK_FILE, RULE_NO_LEAKAGE
from generator.verify.verification import Verification
from stages.common.splits import PARTITIONS, Partition
from templates.common.errors import summarize_error
from templates.common.sql_quoting import quote_identifier


def check_checksums(
    dataset_directory: Path, manifest: Manifest, verification: Verification
) -> None:
    """Add a failure for each file that is missing or does not match its checksum."""
    for filename in manifest.checksums:
        if not (path := dataset_directory / filename).is_file():
            verification.add_failure(CHECK_FILE, f"{path} is missing")
    for filename in list_changed_files(dataset_directory, manifest):
        message = f"{dataset_directory / filename} was changed: its checksum is not the manifest's"
        verification.add_failure(CHECK_FILE, message)


def check_databases(database: Database, manifest: Manifest, verification: Verification) -> bool:
    """Check the patient splits, both partitions and the fingerprint.

    Return whether the partitions are readable, so that queries can run on them.
    """
    _check_patient_splits(database, verification)
    are_readable = [_check_partition(database, partition, verification) for partition in PARTITIONS]
    if not all(are_readable):
        return False
    if mismatch := find_fingerprint_mismatch(database, manifest):
        verification.add_failure(CHECK_DATABASE, f"{database.folder}: {mismatch}")
    return True


def _check_patient_splits(database: Database, verification: Verification) -> None:
    split_by_patient: dict[str, str] = {}
    for split, patient_ids in database.description.patients.items():
        for patient_id in patient_ids:
            first_split = split_by_patient.setdefault(patient_id, split)
            if first_split != split:
                message = f"patient {patient_id} is in both {first_split} and {split}"
                verification.add_failure(RULE_NO_LEAKAGE, message)


def _check_partition(database: Database, partition: Partition, verification: Verification) -> bool:
    """Compare the row counts of the DuckDB and SQLite files. Return whether both are readable."""
    path = database.get_duckdb_path(partition)
    try:
        with duckdb.connect(path, read_only=True) as duckdb_connection:
            tables = [table for (table,) in duckdb_connection.execute("SHOW TABLES").fetchall()]
            duckdb_counts = _count_rows(duckdb_connection, tables)
        path = database.get_sqlite_path(partition)
        with closing(connect_sqlite_read_only(path)) as sqlite_connection:
            (integrity_status,) = sqlite_connection.execute("PRAGMA quick_check(1)").fetchone()
            if integrity_status != "ok":
                raise sqlite3.DatabaseError(integrity_status.splitlines()[-1])
            sqlite_counts = _count_rows(sqlite_connection, tables)
    except (duckdb.Error, sqlite3.Error) as error:
        message = f"{path} is damaged or missing: {summarize_error(error)}"
        verification.add_failure(CHECK_DATABASE, message)
        return False
    for table, actual, expected in zip(tables, sqlite_counts, duckdb_counts, strict=True):
        if actual != expected:
            message = f"{path}: {table} has {actual:,} rows, but {expected:,} in DuckDB"
            verification.add_failure(CHECK_DATABASE, message)
    return True


def _count_rows(
    connection: sqlite3.Connection | duckdb.DuckDBPyConnection, tables: list[str]
) -> list[int]:
    return [
        connection.execute(f"SELECT COUNT(*) FROM {quote_identifier(table)}").fetchall()[0][0]
        for table in tables
    ]
