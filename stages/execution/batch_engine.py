"""A DuckDB connection that runs templates' SQL with resource limits and without file access."""

import math
import re
import threading
import warnings
from collections.abc import Mapping
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa

from stages.common.cache import ThreadSafeCache
from stages.execution.frame_operations import from_arrow_table
from templates.common.errors import EhrqaError, summarize_error
from templates.common.sql_quoting import quote_literal
from templates.compiler.query import GUARD_PREFIX, PARAMETER_TABLE
from templates.language.irregular_table import IRREGULAR_CATALOG, format_irregular_table_name
from templates.terminology.member_table import MEMBER_CATALOG, MemberTable

MEMORY_LIMIT = "1200MB"
DEFAULT_BATCH_TIMEOUT_SECONDS = 60.0
_HINT_BY_ERROR_SUBSTRING = {
    "Referenced table": (
        "A window applies to the table alias of its witness; pass another alias as in "
        'window("x"), or a time column as in window("x.starttime").'
    ),
    "LIMIT/OFFSET": "A slot cannot be a LIMIT. Filter on RANK() instead.",
    "Table with name": "Write kind.NAME for a kind, and pass --db for user-defined tables.",
}

# DuckDB warns that `execute()` copies the rows, and recommends `sql()`. But `sql()` binds the query
# twice, which takes longer than the copy. `warnings.catch_warnings` is not thread-safe, so this
# filter is permanent. It matches only this module, so the caller's own code still gets the warning.
warnings.filterwarnings("ignore", "Arrow output on a DB-API result", module=__name__)


class BatchQueryError(EhrqaError):
    """DuckDB rejected a query or failed to run it, or its result has an unsupported form."""


class QueryCostError(BatchQueryError):
    """A query needs too much time or memory. Only a `ResourceLimitError` should be retried."""


class ResourceLimitError(QueryCostError):
    """A query exceeded the timeout or the memory limit. A smaller batch may succeed."""


class BatchEngine:
    """Runs queries on one DuckDB database, with a separate cursor for each calling thread.

    Each query runs on one core, so floating-point sums are always added in the same order.
    """

    def __init__(
        self, connection: duckdb.DuckDBPyConnection, timeout: float = DEFAULT_BATCH_TIMEOUT_SECONDS
    ) -> None:
        self._connection = connection
        self._timeout = timeout  # seconds; a thread's cursor reads it once, when it is created
        (self._catalog,) = connection.execute("SELECT current_database()").fetchall()[0]
        self._thread_local = threading.local()
        self._cursors: list[duckdb.DuckDBPyConnection] = []
        self._is_cancelled = False
        self._member_tables = ThreadSafeCache()
        connection.execute(
            f"ATTACH ':memory:' AS {MEMBER_CATALOG};"
            f"SET threads = 1; SET memory_limit = '{MEMORY_LIMIT}'; SET temp_directory = '';"
            "SET autoinstall_known_extensions = false; SET autoload_known_extensions = false;"
            "SET python_enable_replacements = false; SET enable_external_access = false;"
        )

    @classmethod
    def open(
        cls,
        database_path: Path,
        labels_path: Path | None,
        irregular_rows: Path | Mapping[str, str],
        timeout: float = DEFAULT_BATCH_TIMEOUT_SECONDS,
    ) -> BatchEngine:
        """Open a partition's DuckDB file, with its image labels and irregular rows, read-only.

        `irregular_rows` is their file, or a query for each table. `timeout` is the limit for one
        query, in seconds. Raise `EhrqaError` if a file cannot be opened.
        """
        connection = duckdb.connect()
        path_by_catalog = {
            "records": database_path,
            "labels": labels_path,
            IRREGULAR_CATALOG: irregular_rows if isinstance(irregular_rows, Path) else None,
        }
        for catalog, path in path_by_catalog.items():
            if not path:
                continue
            try:
                connection.execute(
                    f"ATTACH {quote_literal(path)} AS {catalog} (READ_ONLY, TYPE duckdb)"
                )
            except duckdb.Error as error:
                raise EhrqaError(
                    f"{path}: cannot be opened ({summarize_error(error)}). Build it again."
                ) from None
        if not isinstance(irregular_rows, Path):
            connection.execute(f"ATTACH ':memory:' AS {IRREGULAR_CATALOG}")
            for table, sql in irregular_rows.items():
                connection.execute(f"CREATE TABLE {format_irregular_table_name(table)} AS {sql}")
        connection.execute("USE records")
        return cls(connection, timeout)

    def run_query(self, sql: str, parameters: pa.Table | None = None) -> pl.DataFrame:
        """Run `sql` and return its rows.

        If `parameters` is given, `sql` can read it as the parameter table, and each result column
        other than a guard is renamed to `name:position`, because names may repeat.

        Raise `ResourceLimitError` if the query exceeds a limit, `EhrqaError` if the database file
        is corrupt, and `BatchQueryError` for any other failure.
        """
        cursor = self._get_thread_cursor()
        try:
            if parameters is None:
                return pl.DataFrame(cursor.sql(sql).to_arrow_table())
            cursor.register(PARAMETER_TABLE, parameters)
            result: pa.Table = cursor.execute(sql).to_arrow_table()
            unique_names = (
                name if name.startswith(GUARD_PREFIX) else f"{name}:{position}"
                for position, name in enumerate(result.column_names)
            )
            return from_arrow_table(result, unique_names)
        except duckdb.InterruptException:
            raise ResourceLimitError(f"it ran for over {self._timeout:g} s") from None
        except duckdb.OutOfMemoryException:
            raise ResourceLimitError(f"it exceeded the memory limit of {MEMORY_LIMIT}") from None
        except (duckdb.IOException, duckdb.SerializationException) as error:
            raise EhrqaError(
                f"the database is damaged ({summarize_error(error)}). Build it again."
            ) from None
        except duckdb.Error as error:
            raise BatchQueryError(_format_duckdb_error(str(error))) from None

    def load_member_table(self, table: MemberTable) -> None:
        """Create `table` in memory, unless it exists. Every thread can then read it."""

        def create_table() -> None:
            cursor = self._get_thread_cursor()
            columns = {
                name: pa.array(values, pa.string()) for name, values in table.columns.items()
            }
            cursor.register("ehrqa_members", pa.table(columns))
            cursor.execute(f"CREATE TABLE {table.name} AS FROM ehrqa_members")

        self._member_tables.get_or_compute(table.name, create_table)

    def create_table(self, name: str, sql: str) -> str:
        """Store the rows of `sql` in memory, and return the table's qualified name."""
        table = f"{MEMBER_CATALOG}.{name}"
        self.run_query(f"CREATE TABLE {table} AS {sql}; SELECT 1")
        return table

    def cancel_queries(self) -> None:
        """Interrupt the queries that other threads are running, and reject new ones."""
        self._is_cancelled = True
        for cursor in self._cursors:
            cursor.interrupt()

    def close(self) -> None:
        """Close the connection."""
        self._connection.close()

    def _get_thread_cursor(self) -> duckdb.DuckDBPyConnection:
        if self._is_cancelled:
            raise BatchQueryError("the run was cancelled")
        if not hasattr(self._thread_local, "cursor"):
            timeout_milliseconds = math.ceil(self._timeout * 1000)
            self._thread_local.cursor = self._connection.cursor().execute(
                f"USE {self._catalog}; SET enable_progress_bar = false;"
                f"SET max_execution_time = {timeout_milliseconds}"
            )
            self._cursors.append(self._thread_local.cursor)
        cursor: duckdb.DuckDBPyConnection = self._thread_local.cursor
        return cursor


def _format_duckdb_error(message: str) -> str:
    """Shorten DuckDB's `message` for a template's author, and append any hints that apply."""
    # The SQL excerpt after "LINE" shows the rewritten query, which the author did not write.
    lines = [line for line in message.split("\n\nLINE")[0].splitlines() if line]
    summary = " ".join(lines[:2])
    # Remove the error class and the internal names, then a suggestion list that is left empty.
    summary = re.sub(rf'^\w+ Error: |"(p_\w+|{PARAMETER_TABLE}|ehrqa_row|key)"(, )?', "", summary)
    summary = re.sub(r" Candidate \w+: *$|, $", "", summary).replace("!", ".")
    hints = [hint for substring, hint in _HINT_BY_ERROR_SUBSTRING.items() if substring in summary]
    if not summary.endswith((".", "?")):
        summary += "."
    return " ".join([summary, *hints])
