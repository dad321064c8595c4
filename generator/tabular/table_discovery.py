"""Find the tables in a directory or a database file. Table names are in snake case."""

import os
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Literal

import duckdb

from generator.storage.sqlite_file import connect_sqlite_read_only
from generator.tabular.names import to_snake_case
from templates.common.errors import EhrqaError
from templates.common.sql_quoting import quote_identifier, quote_literal

TABLE_FILE_SUFFIXES = (".csv", ".csv.gz", ".tsv", ".tsv.gz", ".parquet")
MAX_DIRECTORY_DEPTH = 2


def parse_table_name(path: Path, suffixes: Sequence[str] = TABLE_FILE_SUFFIXES) -> str | None:
    """Return the table name for `path`, or None if it is hidden or has none of `suffixes`.

    Excel's lock files, whose names start with "~$", count as hidden.
    """
    filename = path.name.lower()
    suffix = next((suffix for suffix in suffixes if filename.endswith(suffix)), None)
    if suffix is None or filename.startswith((".", "~$")):
        return None
    return to_snake_case(filename.removesuffix(suffix))


def find_table_files(
    directory: Path, suffixes: Sequence[str] = TABLE_FILE_SUFFIXES
) -> dict[str, list[Path]]:
    """Return the files for each table name, searching `MAX_DIRECTORY_DEPTH` levels of directories.

    A directory named `*.parquet` counts as one file.
    """
    paths_by_table: dict[str, list[Path]] = {}
    for parent, subdirectories, filenames in os.walk(directory, followlinks=True):
        parquet_directories = [name for name in subdirectories if name.lower().endswith(".parquet")]
        is_at_max_depth = len(Path(parent).relative_to(directory).parts) >= MAX_DIRECTORY_DEPTH
        subdirectories[:] = sorted(
            name
            for name in subdirectories
            if not (is_at_max_depth or name in parquet_directories or name.startswith("."))
        )
        for filename in sorted(filenames + parquet_directories):
            if table := parse_table_name(Path(filename), suffixes):
                paths_by_table.setdefault(table, []).append(Path(parent, filename))
    return paths_by_table


def detect_database_engine(path: Path) -> Literal["sqlite", "duckdb"]:
    """Return the engine that the file's magic bytes identify, or raise EhrqaError."""
    with path.open("rb") as file:
        header = file.read(16)
    if header == b"SQLite format 3\0":
        return "sqlite"
    if header[8:12] == b"DUCK":
        return "duckdb"
    raise EhrqaError(
        f"{path}: expected a directory, a CSV or Parquet file, or a DuckDB or SQLite database. "
        "Extract an archive first. Only a map file can read workbooks, and only .xlsx ones."
    )


def find_sqlite_tables(path: Path) -> dict[str, str]:
    """Return the stored name of each table and view in a SQLite file."""
    with closing(connect_sqlite_read_only(path)) as connection:
        rows = connection.execute("SELECT name FROM sqlite_master WHERE type IN ('table', 'view')")
        return {to_snake_case(name): name for (name,) in rows}


def attach_duckdb_tables(connection: duckdb.DuckDBPyConnection, path: Path) -> dict[str, str]:
    """Attach a DuckDB file read-only, and return the qualified SQL name of each table.

    If several schemas have a table of the same name, `main` takes precedence.
    """
    connection.execute(f"ATTACH IF NOT EXISTS {quote_literal(path)} AS user_data (READ_ONLY)")
    rows = connection.sql(
        "SELECT table_schema, table_name FROM information_schema.tables"
        " WHERE table_catalog = 'user_data' ORDER BY table_schema <> 'main', 1, 2"
    ).fetchall()
    relation_by_table: dict[str, str] = {}
    for schema, name in rows:
        relation = f"user_data.{quote_identifier(schema)}.{quote_identifier(name)}"
        relation_by_table.setdefault(to_snake_case(name), relation)
    return relation_by_table
