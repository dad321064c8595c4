import sqlite3
from contextlib import closing
from datetime import datetime


def test_sqlite_rows_equal_duckdb_rows_sorted_by_patient_and_time(database, fetch_rows):
    with closing(sqlite3.connect(database.get_sqlite_path("test"))) as connection:
        for table in database.description.rows:
            expected_rows = [
                tuple(str(cell) if isinstance(cell, datetime) else cell for cell in row)
                for row in fetch_rows(database, f"FROM {table}", ["test"])
            ]
            assert connection.execute(f"SELECT * FROM {table}").fetchall() == expected_rows
    sort_keys = fetch_rows(database, "SELECT subject_id, charttime FROM labevents", ["train"])
    assert sort_keys == sorted(sort_keys)
