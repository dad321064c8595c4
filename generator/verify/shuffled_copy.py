"""Copy a data set's tables in another row order, to expose answers that depend on row order."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import duckdb

from generator.runner.connection_configs import ConnectionConfigBySplit
from generator.storage.temporary_directory import open_temporary_directory
from generator.verify.sqlite_indexes import read_index_columns
from templates.common.sql_quoting import quote_identifier, quote_literal

# SQLite has no hash function. Multiplying by 2^32 / golden ratio, modulo 2^32, separates adjacent
# rows deterministically.
_SQLITE_ROW_HASH_SQL = "row_number() OVER () * 2654435761 % 4294967296"


@contextmanager
def create_shuffled_copy(configs: ConnectionConfigBySplit) -> Iterator[ConnectionConfigBySplit]:
    """Yield `configs` redirected to temporary copies of their databases, with shuffled rows."""
    with open_temporary_directory() as directory:
        for config in set(configs.values()):
            copy_shuffled = _shuffle_sqlite if config.dialect == "sqlite" else _shuffle_duckdb
            copy_shuffled(config.path, directory / config.path.name)
        yield {
            split: replace(config, path=directory / config.path.name)
            for split, config in configs.items()
        }


def _shuffle_sqlite(source_path: Path, copy_path: Path) -> None:
    with closing(sqlite3.connect(copy_path.as_uri(), uri=True, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("PRAGMA synchronous = OFF")
        connection.execute("ATTACH ? AS source", [f"{source_path.resolve().as_uri()}?mode=ro"])
        for table, column_lists in read_index_columns(source_path).items():
            quoted_table = quote_identifier(table)
            connection.execute(
                f"CREATE TABLE main.{quoted_table} AS "
                f"SELECT * FROM source.{quoted_table} ORDER BY {_SQLITE_ROW_HASH_SQL}"
            )
            for index_number, columns in enumerate(column_lists):
                index_name = quote_identifier(f"{table} {index_number}")
                connection.execute(f"CREATE INDEX main.{index_name} ON {quoted_table} ({columns})")
        connection.execute("ANALYZE main")


def _shuffle_duckdb(source_path: Path, copy_path: Path) -> None:
    with duckdb.connect(copy_path) as connection:
        connection.execute(f"ATTACH {quote_literal(source_path)} AS source (READ_ONLY)")
        for (table,) in connection.execute("SHOW TABLES FROM source").fetchall():
            quoted_table = quote_identifier(table)
            connection.execute(
                f"CREATE TABLE {quoted_table} AS FROM source.{quoted_table} ORDER BY hash(rowid)"
            )
