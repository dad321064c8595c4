"""Write the SQLite files of both partitions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from threading import Event

import adbc_driver_sqlite
from adbc_driver_manager import AdbcConnection, AdbcStatement

from generator.build.output_columns import build_partition_rows_sql
from generator.build.sqlite_indexes import IndexSpec, plan_indexes
from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import SourceLayout, is_label_table
from stages.common.splits import Partition
from templates.common.sql_quoting import quote_identifier

# Every other type becomes TEXT. A column declared as TIMESTAMP would have numeric affinity, so
# SQLite would compare the literal '2105' with it as a number.
SQLITE_TYPE_BY_DUCKDB_TYPE = {"INTEGER": "INTEGER", "BIGINT": "INTEGER", "DOUBLE": "REAL"}
# An incomplete file is discarded, so it needs no journal. The default cache_size is the fastest,
# because SQLite then sorts in runs that fit the CPU cache.
BULK_LOAD_PRAGMAS = ("PRAGMA journal_mode = OFF", "PRAGMA synchronous = OFF")
ADBC_APPEND_MODE = "adbc.ingest.mode.append"
INSTRUCTIONS_PER_STOP_CHECK = 1_000_000


@contextmanager
def write_sqlite_in_background(
    context: BuildContext, layout: SourceLayout, directory: Path
) -> Iterator[None]:
    """Write `train.sqlite` concurrently with the `with` block, and the smaller `test.sqlite` after.

    Both files are complete when the `with` statement ends.
    """
    stop_event = Event()
    tables = [table for table in layout.tables if not is_label_table(table)]
    indexes = [
        index
        for index in plan_indexes(layout.schema_map)
        # The row id is the primary key, which needs no index.
        if index.table in tables and index.columns != (layout.tables[index.table].row_id_column,)
    ]

    def write_partition(partition: Partition, job_context: BuildContext) -> None:
        path = directory / f"{partition}.sqlite"
        _copy_tables(job_context, layout, tables, partition, path)
        _create_indexes(path, indexes, stop_event)

    with context.run_in_background(partial(write_partition, "train"), stop_event):
        yield
        # On the main thread, SQLite's progress handler would suppress a KeyboardInterrupt.
        with context.run_in_background(partial(write_partition, "test"), stop_event):
            pass


def _copy_tables(
    context: BuildContext, layout: SourceLayout, tables: list[str], partition: Partition, path: Path
) -> None:
    """Stream Arrow batches from DuckDB to SQLite's ADBC driver, creating no Python row objects."""
    with (
        adbc_driver_sqlite.connect(path.as_uri()) as database,
        AdbcConnection(database) as connection,
    ):
        for pragma in BULK_LOAD_PRAGMAS:
            _execute_statement(connection, pragma)
        for table in tables:
            relation = context.db.sql(build_partition_rows_sql(context, layout, table, partition))
            column_definitions, select_list = [], []
            for column, duckdb_type in zip(relation.columns, relation.types, strict=True):
                column_sql = quote_identifier(column)
                sqlite_type = SQLITE_TYPE_BY_DUCKDB_TYPE.get(str(duckdb_type), "TEXT")
                constraint = " PRIMARY KEY" if column == layout.tables[table].row_id_column else ""
                column_definitions.append(f"{column_sql} {sqlite_type}{constraint}")
                cast = "::VARCHAR" if sqlite_type == "TEXT" else ""
                select_list.append(f"{column_sql}{cast} AS {column_sql}")
            _execute_statement(
                connection,
                f"CREATE TABLE {quote_identifier(table)} ({', '.join(column_definitions)})",
            )
            with AdbcStatement(connection) as statement:
                statement.set_options(
                    **{"adbc.ingest.target_table": table, "adbc.ingest.mode": ADBC_APPEND_MODE}
                )
                statement.bind_stream(relation.project(", ".join(select_list)))
                statement.execute_update()


def _execute_statement(connection: AdbcConnection, sql: str) -> None:
    with AdbcStatement(connection) as statement:
        statement.set_sql_query(sql)
        statement.execute_update()


def _create_indexes(path: Path, indexes: list[IndexSpec], stop_event: Event) -> None:
    with closing(sqlite3.connect(path)) as connection:
        connection.set_progress_handler(stop_event.is_set, INSTRUCTIONS_PER_STOP_CHECK)
        for pragma in (*BULK_LOAD_PRAGMAS, "PRAGMA threads = 2"):
            connection.execute(pragma)
        for table, columns in indexes:
            index_name = quote_identifier(f"{table}_by_{'_and_'.join(columns)}")
            column_list = ", ".join(map(quote_identifier, columns))
            connection.execute(
                f"CREATE INDEX {index_name} ON {quote_identifier(table)} ({column_list})"
            )
        connection.execute("ANALYZE")
