"""Load a directory of CSV tables into SQLite, the engine that EHRSQL's queries were written for."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

import duckdb

from generator.tabular.table_reader import TableReader
from templates.common.errors import EhrqaError
from templates.common.sql_quoting import quote_identifier

logger = logging.getLogger(f"ehrqa.{__name__}")

ROWS_PER_INSERT = 50_000
# Numeric-looking columns whose type in the published schemas differs from the inferred one.
COLUMN_TYPE_OVERRIDES = {
    "dose_val_rx": "TEXT",
    "value": "REAL",
    "valuenum": "REAL",
    "amount": "REAL",
}

_STAGING_TABLE = "cells"
_INTEGER_PATTERN = r"-?(0|[1-9]\d{0,17})"  # digits with a leading zero are a code, not a number
_NUMBER_PATTERN = rf"{_INTEGER_PATTERN}(\.\d+)?([eE][+-]?\d+)?"


def load_csv_into_sqlite(csv_directory: Path, sqlite_path: Path) -> None:
    """Create a SQLite database at `sqlite_path` with one table per file in `csv_directory`."""
    with (
        duckdb.connect() as duckdb_connection,
        closing(sqlite3.connect(sqlite_path)) as sqlite_connection,
        sqlite_connection,
    ):
        reader = TableReader(duckdb_connection, csv_directory)
        if not reader.list_tables():
            raise EhrqaError(
                f"{csv_directory}: contains no database and no CSV table. Set --db to a directory "
                "from `ehrqa build`, a SQLite file, or a directory of CSV files."
            )
        sqlite_connection.execute("PRAGMA journal_mode = OFF")
        sqlite_connection.execute("PRAGMA synchronous = OFF")
        for table in reader.list_tables():
            logger.debug("Loading CSV table %s into SQLite", table)
            column_types = dict.fromkeys(reader.read_column_names(table), "VERBATIM")
            reader.load_table(table, column_types, target_table=_STAGING_TABLE)
            _copy_staging_table(duckdb_connection, sqlite_connection, table)


def _copy_staging_table(
    source: duckdb.DuckDBPyConnection, destination: sqlite3.Connection, table: str
) -> None:
    columns = source.table(_STAGING_TABLE).columns
    column_definitions = ", ".join(
        f"{quote_identifier(column)} {_infer_column_type(source, column)}" for column in columns
    )
    destination.execute(f"CREATE TABLE {quote_identifier(table)} ({column_definitions})")
    insert_sql = f"INSERT INTO {quote_identifier(table)} VALUES ({', '.join('?' * len(columns))})"
    source.execute(f"SELECT nullif(COLUMNS(*), '') FROM {_STAGING_TABLE}")
    while rows := source.fetchmany(ROWS_PER_INSERT):
        destination.executemany(insert_sql, rows)


def _infer_column_type(connection: duckdb.DuckDBPyConnection, column: str) -> str:
    """Infer a SQLite type from all cells, not from a sample, so that no code loses a digit."""
    all_match_sql = f"bool_and(regexp_full_match(nullif({quote_identifier(column)}, ''), ?))"
    [(is_integer, is_numeric)] = connection.execute(
        f"SELECT {all_match_sql}, {all_match_sql} FROM {_STAGING_TABLE}",
        [_INTEGER_PATTERN, _NUMBER_PATTERN],
    ).fetchall()
    if not is_numeric or column.endswith("code"):
        return "TEXT"
    if column in COLUMN_TYPE_OVERRIDES:
        return COLUMN_TYPE_OVERRIDES[column]
    # pandas writes an id as 123.0 if its column contains a null.
    return "INTEGER" if is_integer or column.endswith("_id") else "REAL"
