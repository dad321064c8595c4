"""Open read-only SQLite, DuckDB or PostgreSQL connections that run queries unmodified."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

lazy import duckdb
lazy import sqlglot

from generator.runner.answer_values import Row, to_json_cell
from generator.storage.sqlite_file import connect_sqlite_read_only
from templates.common.errors import EhrqaError, summarize_error

# Published queries use NULLS LAST and FILTER on aggregate functions, which this version added.
MIN_SQLITE_VERSION = (3, 30, 0)
MAX_QUERY_CHARACTERS = 100_000
MAX_RESULT_ROWS = 200_000
_SQLITE_READ_ACTIONS = (
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
)


class PublishedQueryError(EhrqaError):
    """One query failed. The connection remains usable for the next query."""


@dataclass(frozen=True)
class ConnectionConfig:
    """The database on which a query runs.

    Attributes:
        dialect: The SQL dialect of the queries: "sqlite", "duckdb" or "postgres".
        path: A SQLite file if `dialect` is "sqlite", otherwise a DuckDB file.
        labels_path: The image labels that answer `func_vqa`, if there are any.
        postgres_dsn: A PostgreSQL connection string whose search path has the tables. Without it,
            PostgreSQL queries are transpiled and run on DuckDB.
    """

    dialect: str
    path: Path
    labels_path: Path | None = None
    postgres_dsn: str | None = None


@dataclass(frozen=True)
class QueryConnection:
    """An open connection, with the same interface for every database engine.

    Attributes:
        driver_connection: The underlying connection of sqlite3, duckdb or psycopg.
        execute: Runs one SELECT statement and returns its rows, or raises `PublishedQueryError`.
        transpile: Converts SQL from the config's dialect to the engine's. It defaults to identity.
    """

    driver_connection: Any
    execute: Callable[[str], list[Row]]
    transpile: Callable[[str], str] = str


def open_query_connection(config: ConnectionConfig, memory_mb: int = 1024) -> QueryConnection:
    """Open the database of `config` read-only, with caches sized for a limit of `memory_mb`.

    Raise `EhrqaError` if the database is missing or cannot be opened.
    """
    if config.postgres_dsn:
        return _open_postgres(config.postgres_dsn)
    if not config.path.is_file():
        raise EhrqaError(f"{config.path}: the database file is missing. Build it again.")
    if config.dialect == "sqlite":
        return _open_sqlite(config.path, memory_mb)
    return _open_duckdb(config, memory_mb)


def _authorize_sqlite_action(action: int, *_: str | None) -> int:
    return sqlite3.SQLITE_OK if action in _SQLITE_READ_ACTIONS else sqlite3.SQLITE_DENY


def _open_sqlite(path: Path, memory_mb: int) -> QueryConnection:
    if sqlite3.sqlite_version_info < MIN_SQLITE_VERSION:
        raise EhrqaError(
            f"The queries need SQLite {'.'.join(map(str, MIN_SQLITE_VERSION))} or later, but "
            f"this Python uses SQLite {sqlite3.sqlite_version}. Install a Python with a newer "
            "SQLite, or generate the data set with --dialect duckdb."
        )
    # Mapped pages count towards the process's memory limit, and it may open two databases.
    mmap_bytes = memory_mb * 2**20 // 4
    cache_kibibytes = memory_mb * 2**10 // 32
    with _wrap_connection_errors(path, sqlite3.Error):
        connection = connect_sqlite_read_only(path)
        connection.execute("PRAGMA temp_store = MEMORY")  # an unbounded sort must not fill the disk
        connection.execute(f"PRAGMA mmap_size = {mmap_bytes}")
        connection.execute(f"PRAGMA cache_size = -{cache_kibibytes}")
        # The first use of a virtual table declares it, which the authorizer would deny as a write.
        connection.execute("SELECT * FROM json_each('[]'), sqlite_master")
        connection.execute("BEGIN")  # lock the file once for all queries
    connection.set_authorizer(_authorize_sqlite_action)

    def execute(sql: str) -> list[Row]:
        with _wrap_query_errors(sqlite3.Error, ValueError, OverflowError):
            return _fetch_rows(connection.execute(sql))

    return QueryConnection(connection, execute)


def _open_duckdb(config: ConnectionConfig, memory_mb: int) -> QueryConnection:
    settings: dict[str, Any] = {
        "threads": 1,
        "memory_limit": f"{memory_mb}MB",
        "temp_directory": "",
        "autoinstall_known_extensions": False,
        "python_enable_replacements": False,
    }
    with _wrap_connection_errors(config.path, duckdb.Error):
        connection = duckdb.connect(config.path, read_only=True, config=settings)
        connection.execute("SET enable_progress_bar = false; SET enable_external_access = false")

    def execute(sql: str) -> list[Row]:
        with _wrap_query_errors(duckdb.Error, ValueError, TypeError, OverflowError, ImportError):
            statements = connection.extract_statements(sql)
            if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
                raise PublishedQueryError("not one SELECT statement")
            return _fetch_rows(connection.execute(statements[0]))

    if config.dialect == "postgres":
        return QueryConnection(connection, execute, _transpile_postgres_to_duckdb)
    return QueryConnection(connection, execute)


def _transpile_postgres_to_duckdb(sql: str) -> str:
    with _wrap_query_errors(sqlglot.errors.SqlglotError, RecursionError):
        return ";".join(sqlglot.transpile(sql, read="postgres", write="duckdb"))


def _open_postgres(dsn: str) -> QueryConnection:
    import psycopg

    with _wrap_connection_errors("PostgreSQL", psycopg.Error):
        connection = psycopg.connect(dsn, prepare_threshold=None)
        connection.read_only = True

    def execute(sql: str) -> list[Row]:
        # Binary results need the extended protocol, which accepts only one statement.
        with _wrap_query_errors(psycopg.Error), connection.transaction(force_rollback=True):
            return _fetch_rows(connection.execute(sql.encode(), binary=True))

    return QueryConnection(connection, execute)


def _fetch_rows(cursor: Any) -> list[Row]:
    if cursor.description is None:
        raise PublishedQueryError("not one SELECT statement")
    rows = cursor.fetchmany(MAX_RESULT_ROWS + 1)
    if len(rows) > MAX_RESULT_ROWS:
        raise PublishedQueryError(f"more than {MAX_RESULT_ROWS:,} rows")
    return [tuple(map(to_json_cell, row)) for row in rows]


@contextmanager
def _wrap_connection_errors(database: Path | str, error_type: type[Exception]) -> Iterator[None]:
    try:
        yield
    except error_type as error:
        reason = summarize_error(error)
        raise EhrqaError(f"{database}: cannot open the database ({reason}).") from None


@contextmanager
def _wrap_query_errors(*error_types: type[Exception]) -> Iterator[None]:
    try:
        yield
    except error_types as error:
        raise PublishedQueryError(summarize_error(error)) from None
