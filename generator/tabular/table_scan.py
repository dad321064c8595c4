"""The interface to a stored table, and its implementations for Parquet, DuckDB and SQLite."""

import glob
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import batched
from pathlib import Path

import duckdb
import pyarrow as pa

from generator.storage.sqlite_file import connect_sqlite_read_only
from templates.common.errors import EhrqaError
from templates.common.sql_quoting import quote_identifier, quote_literal

ROWS_PER_BATCH = 50_000


@dataclass
class TableScan:
    """A stored table that DuckDB can read. `CsvScan` overrides the methods for text files.

    Attributes:
        location: The file, and the table within it, for error messages.
        column_names: The column names as they are stored.
        column_types: The DuckDB type of each column.
        sql: A FROM item whose columns are named by index: `c0`, `c1`, ...
    """

    location: str
    column_names: list[str]
    column_types: list[str]
    sql: str

    @contextmanager
    def open_relation(self) -> Iterator[str]:
        """Yield a FROM item that is equivalent to `sql` and is valid for one query."""
        yield self.sql

    def get_read_fraction(self) -> float | None:
        """Return the running query's progress from 0 to 1, or None to use DuckDB's estimate."""
        return None

    def find_row_locations(self, text_by_index: Mapping[int, str], limit: int) -> list[str]:
        """Return the `file:line` of up to `limit` rows that have this text in these columns.

        The result is empty if the format has no lines.
        """
        return []

    def try_recover(self, error: duckdb.Error) -> bool:
        """Switch to another reader if that can avoid `error`, and return whether to retry."""
        return False

    def format_error(self, error: duckdb.Error) -> str:
        """Return the message for the user when reading fails with `error`."""
        return _format_read_error(self.location, error)


def create_relation_scan(
    connection: duckdb.DuckDBPyConnection, location: str, relation_sql: str
) -> TableScan:
    """Return a scan of `relation_sql`, which is a table name or a table function call."""
    column_rows = connection.sql(f"DESCRIBE FROM {relation_sql}").fetchall()
    column_aliases = ", ".join(f"c{i}" for i in range(len(column_rows)))
    return TableScan(
        location,
        column_names=[row[0] for row in column_rows],
        column_types=[row[1] for row in column_rows],
        sql=f"{relation_sql} AS stored({column_aliases})",
    )


def create_parquet_scan(connection: duckdb.DuckDBPyConnection, path: Path) -> TableScan:
    """Return a scan of a Parquet file, or of all Parquet files under a directory."""
    file_glob = glob.escape(str(path)) + ("/**/*.parquet" if path.is_dir() else "")
    relation_sql = f"read_parquet({quote_literal(file_glob)}, hive_partitioning = false)"
    try:
        return create_relation_scan(connection, str(path), relation_sql)
    except duckdb.Error as error:
        raise EhrqaError(_format_read_error(str(path), error)) from None


def format_cell(value: object, decimal: str | None) -> str | None:
    """Return a typed cell as text, with the `decimal` separator of the text cells around it."""
    if isinstance(value, float) and decimal == "comma":
        return str(value).replace(".", ",") if not value.is_integer() else str(int(value))
    return None if value is None else str(value)


def create_sqlite_scan(
    connection: duckdb.DuckDBPyConnection, path: Path, table: str, decimal: str | None
) -> TableScan:
    """Return a scan that reads every cell as text, because a SQLite column can mix types."""
    query = f"SELECT * FROM {quote_identifier(table)}"
    location = f"{path}, table {table}"

    def iter_text_rows() -> Iterator[list[str | None]]:
        # DuckDB may resume this generator on any of its threads.
        with closing(connect_sqlite_read_only(path, check_same_thread=False)) as sqlite_connection:
            for row in sqlite_connection.execute(query):
                yield [format_cell(cell, decimal) for cell in row]

    try:
        with closing(connect_sqlite_read_only(path)) as sqlite_connection:
            cursor = sqlite_connection.execute(f"{query} LIMIT 0")
            column_names = [column[0] for column in cursor.description]
    except sqlite3.Error as error:
        raise EhrqaError(f"{location}: cannot be read: {error}.") from None
    view_name = register_row_stream(connection, iter_text_rows(), len(column_names))
    return TableScan(location, column_names, ["VARCHAR"] * len(column_names), view_name)


def register_row_stream(
    connection: duckdb.DuckDBPyConnection, rows: Iterator[Sequence[str | None]], column_count: int
) -> str:
    """Register `rows` as a view that can be scanned once, and return the view's name.

    The view replaces any earlier one on `connection`.
    """
    schema = pa.schema([(f"c{i}", pa.string()) for i in range(column_count)])
    record_batches = (
        pa.record_batch(list(zip(*row_batch, strict=True)), schema=schema)
        for row_batch in batched(rows, ROWS_PER_BATCH, strict=False)
    )
    connection.register("_row_stream", pa.RecordBatchReader.from_batches(schema, record_batches))
    return "_row_stream"


def _format_read_error(location: str, error: duckdb.Error) -> str:
    return f"{location}: cannot be read: {str(error).splitlines()[0]}. Copy the file again."
