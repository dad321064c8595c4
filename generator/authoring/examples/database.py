"""The tables of an example, loaded into both DuckDB and SQLite."""

import sqlite3
from collections.abc import Mapping
from typing import Any

import duckdb
import polars as pl

from generator.neuralsql.answerers import Study
from generator.neuralsql.interpreter import NeuralSqlInterpreter, has_vqa_call
from generator.neuralsql.label_answerer import LabelAnswerer
from generator.runner.answer_values import to_answer, to_json_cell
from stages.common.json_encoding import TIMESTAMP_FORMAT
from stages.execution.batch_engine import BatchEngine, BatchQueryError
from templates.common.sql_quoting import quote_identifier


class ExampleDatabase:
    """Two in-memory databases with the same tables. `engine` runs batch queries on DuckDB."""

    def __init__(
        self, frame_by_table: Mapping[str, pl.DataFrame], answerer: LabelAnswerer | None
    ) -> None:
        """Load the tables. `answerer` answers `func_vqa`, if the example has image labels."""
        duckdb_connection = duckdb.connect()
        self._sqlite_connection = sqlite3.connect(":memory:", check_same_thread=False)
        for table, frame in frame_by_table.items():
            _create_duckdb_table(duckdb_connection, table, frame)
            _create_sqlite_table(self._sqlite_connection, table, frame)
        self._interpreter_by_dialect = {}
        if answerer:
            studies = [Study(study, study, "") for study in answerer.labels.attributes_by_study]
            self._interpreter_by_dialect = {
                "sqlite": NeuralSqlInterpreter(self._sqlite_connection, answerer, studies),
                "duckdb": NeuralSqlInterpreter(duckdb_connection, answerer, studies),
            }
        self.engine = BatchEngine(duckdb_connection)

    def run_published_query(self, dialect: str, sql: str) -> list[Any]:
        """Run `sql` on "sqlite" or "duckdb", and return its result as a record's `answer`."""
        run_query = self._run_on_sqlite if dialect == "sqlite" else self._run_on_duckdb
        if self._interpreter_by_dialect and has_vqa_call(sql):
            rows = self._interpreter_by_dialect[dialect].run_query(sql, run_query)
        else:
            rows = run_query(sql)
        return to_answer([tuple(map(to_json_cell, row)) for row in rows])

    def _run_on_duckdb(self, sql: str) -> list[tuple[Any, ...]]:
        return self.engine.run_query(f"SELECT * FROM ({sql})").rows()

    def _run_on_sqlite(self, sql: str) -> list[tuple[Any, ...]]:
        try:
            return self._sqlite_connection.execute(sql).fetchall()
        except sqlite3.Error as error:
            raise BatchQueryError(
                f"SQLite cannot run the published query: {error}. "
                "Use only SQL that both DuckDB and SQLite support."
            ) from None


def _create_duckdb_table(
    connection: duckdb.DuckDBPyConnection, table: str, frame: pl.DataFrame
) -> None:
    name_parts = [quote_identifier(part) for part in table.split(".")]
    if len(name_parts) > 1:
        connection.execute(f"CREATE SCHEMA IF NOT EXISTS {name_parts[0]}")
    connection.from_arrow(frame.to_arrow()).create(".".join(name_parts))


def _create_sqlite_table(connection: sqlite3.Connection, table: str, frame: pl.DataFrame) -> None:
    rows = frame.with_columns(pl.selectors.datetime().dt.strftime(TIMESTAMP_FORMAT)).rows()
    columns = ", ".join(map(quote_identifier, frame.columns))
    placeholders = ", ".join("?" * frame.width)
    connection.execute(f"CREATE TABLE {quote_identifier(table)} ({columns})")
    connection.executemany(f"INSERT INTO {quote_identifier(table)} VALUES ({placeholders})", rows)
