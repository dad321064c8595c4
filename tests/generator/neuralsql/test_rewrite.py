"""Tests of the rewrite from NeuralSQL to plain SQL."""

import json
import sqlite3

import polars as pl

from generator.neuralsql.rewrite import _rewrite_parameterized_query, rewrite_neuralsql

PNEUMONIA = "'Does the image show pneumonia?'"
ATELECTASIS = "'Does the image show atelectasis?'"


def test_rewrite_neuralsql_parses_once_for_different_literals():
    _rewrite_parameterized_query.cache_clear()
    first_sql = rewrite_neuralsql(f"SELECT func_vqa({PNEUMONIA}, 501) WHERE 'a' < 'b'", "sqlite")
    second_sql = rewrite_neuralsql(
        f"SELECT func_vqa({ATELECTASIS}, 60201) WHERE ':vqa_text_0' < 'b'", "sqlite"
    )
    assert _rewrite_parameterized_query.cache_info().misses == 1
    assert "501" in first_sql
    assert all(literal in second_sql for literal in (ATELECTASIS, "60201", "':vqa_text_0'"))


def test_rewrite_neuralsql_preserves_results_of_ehrsql_queries(real_data):
    directory = real_data / "ehrsql-2024"
    connection = sqlite3.connect(":memory:")
    for table in ("admissions", "patients", "icustays", "transfers", "prescriptions"):
        frame = pl.read_csv(directory / "tables" / f"{table}.csv.gz", infer_schema_length=None)
        connection.execute(f"CREATE TABLE {table} ({', '.join(frame.columns)})")
        placeholders = ", ".join("?" * frame.width)
        connection.executemany(f"INSERT INTO {table} VALUES ({placeholders})", frame.rows())
    compared_count = 0
    for query in json.loads((directory / "valid" / "label.json").read_text()).values():
        query = query.replace("current_time", "'2100-12-31 23:59:00'")
        try:
            expected = connection.execute(query).fetchall()
        except sqlite3.OperationalError:  # the query reads a table that is not loaded
            continue
        assert connection.execute(rewrite_neuralsql(query, "sqlite")).fetchall() == expected, query
        compared_count += 1
    assert compared_count > 150
