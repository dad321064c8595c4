"""Write a variant in the format of its partition."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import duckdb
import polars as pl

from generator.evaluate.suite.variants.layout import DatabaseLayout
from generator.evaluate.suite.variants.model import Values
from generator.evaluate.suite.variants.rows import Variant
from generator.runner.connections import ConnectionConfig
from generator.storage.sqlite_file import connect_sqlite_read_only
from templates.common.sql_quoting import quote_identifier, quote_literal

_DUCKDB_FILE_OPTIONS = "BLOCK_SIZE 16384"  # the default makes a small table take 256 KB


class VariantWriter:
    """Writes variants of the partition that is the current database of `connection`.

    `source` is the file that queries run on. A variant has the same format, tables and indexes.
    """

    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        layout: DatabaseLayout,
        source: ConnectionConfig,
    ) -> None:
        self._connection = connection
        self._layout = layout
        self._source = source
        if source.labels_path:
            connection.execute(f"ATTACH {quote_literal(source.labels_path)} AS labels (READ_ONLY)")

    def write_variant(self, variant: Variant, stem: Path, random: Random) -> ConnectionConfig:
        """Write `variant` to files whose paths start with `stem`, and return their config."""
        path = stem.with_suffix(self._source.path.suffix)
        rows_by_table = {table: variant.rows_by_table[table] for table in self._layout.tables}
        rows_by_table |= self._shuffle_abbreviations(random)
        if self._source.dialect == "sqlite":
            self._write_sqlite(rows_by_table, path)
        else:
            self._write_duckdb(rows_by_table, path)
        labels_path = None
        if self._source.labels_path:
            labels_path = stem.with_suffix(".labels.duckdb")
            self._write_labels(variant, labels_path, random)
        return replace(self._source, path=path, labels_path=labels_path)

    def _shuffle_abbreviations(self, random: Random) -> dict[str, list[Values]]:
        """Return the dictionary of abbreviations, with the distinct ones exchanged."""
        kind = self._layout.kinds.get("abbreviation")
        if not kind or not {kind.roles.get("item"), kind.roles.get("meaning")} <= set(
            columns := self._layout.column_types_by_table[kind.table]
        ):
            return {}
        cells = self._connection.execute(f"FROM {quote_identifier(kind.table)}").fetchall()
        rows = [dict(zip(columns, row, strict=True)) for row in cells]
        item, meaning = kind.roles["item"], kind.roles["meaning"]
        abbreviated_rows = [row for row in rows if row[item] not in (None, row[meaning])]
        texts = list(dict.fromkeys(row[item] for row in abbreviated_rows))
        new_text_by_text = dict(zip(texts, random.sample(texts, len(texts)), strict=True))
        for row in abbreviated_rows:
            row[item] = new_text_by_text[row[item]]
        return {kind.table: rows}

    def _write_sqlite(self, rows_by_table: dict[str, list[Values]], path: Path) -> None:
        with closing(connect_sqlite_read_only(self._source.path)) as source:
            definitions = source.execute(
                "SELECT type, name, sql FROM sqlite_master WHERE name NOT GLOB 'sqlite_*'"
            ).fetchall()
            with closing(sqlite3.connect(path)) as connection, connection:
                connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
                for object_type, name, sql in sorted(definitions, key=lambda d: d[0] != "table"):
                    connection.execute(sql)
                    if object_type != "table":
                        continue
                    table = quote_identifier(name)
                    rows: Any = source.execute(f"SELECT * FROM {table}")
                    placeholders = ", ".join("?" * len(rows.description))
                    if name in rows_by_table:
                        rows = (list(map(_to_sqlite, row.values())) for row in rows_by_table[name])
                    connection.executemany(f"INSERT INTO {table} VALUES ({placeholders})", rows)
                connection.execute("ANALYZE")

    def _write_duckdb(self, rows_by_table: dict[str, list[Values]], path: Path) -> None:
        connection = self._connection
        connection.execute(f"ATTACH {quote_literal(path)} AS variant ({_DUCKDB_FILE_OPTIONS})")
        for name in self._layout.column_types_by_table:
            table = quote_identifier(name)
            if name not in rows_by_table:
                connection.execute(f"CREATE TABLE variant.{table} AS FROM {table}")
                continue
            connection.execute(f"CREATE TABLE variant.{table} AS FROM {table} LIMIT 0")
            schema = connection.sql(f"FROM variant.{table}").pl().schema
            connection.register("variant_rows", pl.DataFrame(rows_by_table[name], schema))
            connection.execute(f"INSERT INTO variant.{table} FROM variant_rows")
        connection.execute("DETACH variant")

    def _write_labels(self, variant: Variant, path: Path, random: Random) -> None:
        """Give each study the labels of a random study with the same view and sex."""
        connection = self._connection
        source_ids_by_key = defaultdict(list)
        for source_id, view, sex in connection.execute(
            "SELECT study_id, viewposition, gender FROM labels.studies ORDER BY study_id"
        ).fetchall():
            for key in ((view, _get_initial(sex)), view, ()):
                source_ids_by_key[key].append(source_id)
        kind = self._layout.kinds["study"]
        pairs = []
        for row in variant.rows_by_table[kind.table]:
            study_id, view = row[kind.roles["study"]], row.get(kind.roles.get("view", ""))
            keys = ((view, _get_initial(variant.sex_by_study[study_id])), view, ())
            source_ids = next(filter(None, map(source_ids_by_key.get, keys)))
            pairs.append((str(study_id), str(random.choice(source_ids))))
        connection.register(
            "study_pairs", pl.DataFrame(pairs, {"id": str, "source_id": str}, orient="row")
        )
        connection.execute(f"ATTACH {quote_literal(path)} AS variant ({_DUCKDB_FILE_OPTIONS})")
        for (name,) in connection.execute("SHOW TABLES FROM labels").fetchall():
            table = quote_identifier(name)
            rows_sql = f"FROM labels.{table}"
            if "study_id" in connection.sql(rows_sql).columns:
                rows_sql = (
                    f"SELECT t.* REPLACE (p.id AS study_id) {rows_sql} AS t "
                    "JOIN study_pairs AS p ON p.source_id = t.study_id::VARCHAR"
                )
            connection.execute(f"CREATE TABLE variant.{table} AS {rows_sql}")
        connection.execute("DETACH variant")


def _get_initial(sex: object) -> str:
    return str(sex)[:1].lower()


def _to_sqlite(value: Any) -> Any:
    """Convert a value as the build does, which stores every type but numbers as text."""
    if value is None or type(value) in (str, int, float):
        return value
    return str(value).lower()
