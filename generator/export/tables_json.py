"""Write `tables.json`, the schema description of Spider and EHRSQL."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import duckdb
import sqlglot
from sqlglot import exp

from generator.sources.common.kind_queries import find_referenced_columns
from generator.storage.database import Database
from generator.storage.sqlite_file import connect_sqlite_read_only
from templates.common.sql_quoting import quote_identifier
from templates.language.schema_map import PARENT_KIND_BY_ROLE, Kind, SchemaMap

QualifiedColumn = tuple[str, str]  # (table, column), in lower case
SPIDER_TYPE_BY_DUCKDB_TYPE = {
    "INTEGER": "number",
    "BIGINT": "number",
    "DOUBLE": "number",
    "TIMESTAMP": "time",
}


def write_tables_json(database: Database, db_ids: Iterable[str], output_directory: Path) -> None:
    """Write `tables.json` with one copy of the database's schema for each of `db_ids`."""
    schema = _build_spider_schema(database)
    entries = [schema | {"db_id": db_id} for db_id in db_ids]
    text = json.dumps(entries, indent=1, sort_keys=True) + "\n"
    (output_directory / "tables.json").write_text(text, encoding="utf-8")


def _build_spider_schema(database: Database) -> dict[str, Any]:
    """Return the schema. Spider refers to tables and columns by index, and column 0 is `*`."""
    columns = _list_sqlite_columns(database)
    tables = list(dict.fromkeys(table for table, _, _ in columns))
    index_by_column = {
        (table.lower(), name.lower()): index
        for index, (table, name, _) in enumerate(columns, start=1)
    }
    with duckdb.connect(database.get_duckdb_path("train"), read_only=True) as connection:
        type_by_column = _read_spider_types(connection)
        foreign_keys = _find_foreign_keys(
            connection, database.description.schema_map, index_by_column
        )
    column_entries = [(-1, "*"), *((tables.index(table), name) for table, name, _ in columns)]
    return {
        "column_names": [
            (table_index, _to_display_name(name)) for table_index, name in column_entries
        ],
        "column_names_original": column_entries,
        "column_types": ["text", *(type_by_column[table, name] for table, name, _ in columns)],
        "foreign_keys": foreign_keys,
        "primary_keys": [index for index, (_, _, is_key) in enumerate(columns, start=1) if is_key],
        "table_names": list(map(_to_display_name, tables)),
        "table_names_original": tables,
    }


def _list_sqlite_columns(database: Database) -> list[tuple[str, str, int]]:
    """Return (table, column, nonzero if in the primary key) in declaration order."""
    with closing(connect_sqlite_read_only(database.get_sqlite_path("train"))) as connection:
        return connection.execute("""
            SELECT tables.name, columns.name, columns.pk
            FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
            WHERE tables.type = 'table' AND tables.name NOT GLOB 'sqlite_*'
            ORDER BY tables.rowid, columns.cid
        """).fetchall()


def _read_spider_types(connection: duckdb.DuckDBPyConnection) -> dict[tuple[str, str], str]:
    rows = connection.sql("SELECT table_name, column_name, data_type FROM duckdb_columns")
    return {
        (table, name): SPIDER_TYPE_BY_DUCKDB_TYPE.get(duckdb_type, "text")
        for table, name, duckdb_type in rows.fetchall()
    }


def _to_display_name(name: str) -> str:
    return name.lower().replace("_", " ")


def _find_foreign_keys(
    connection: duckdb.DuckDBPyConnection,
    schema_map: SchemaMap,
    index_by_column: Mapping[QualifiedColumn, int],
) -> list[tuple[int, int]]:
    """Return sorted (child, parent) indices of the joined columns of which one is unique."""
    foreign_keys = set()
    for first, second in set(_iter_join_columns(schema_map)):
        if first not in index_by_column or second not in index_by_column:
            continue
        if _is_unique(connection, second):
            foreign_keys.add((index_by_column[first], index_by_column[second]))
        elif _is_unique(connection, first):
            foreign_keys.add((index_by_column[second], index_by_column[first]))
    return sorted(foreign_keys)


def _is_unique(connection: duckdb.DuckDBPyConnection, column: QualifiedColumn) -> bool:
    table, name = map(quote_identifier, column)
    query = f"SELECT count({name}) = count(DISTINCT {name}) FROM {table}"
    return bool(connection.sql(query).fetchall()[0][0])


def _iter_join_columns(schema_map: SchemaMap) -> Iterator[tuple[QualifiedColumn, QualifiedColumn]]:
    """Yield the column pairs that `schema_map` joins, with the more likely parent second."""
    for kind in schema_map.kinds.values():
        for role, parent_kind_name in PARENT_KIND_BY_ROLE.items():
            parent_kind = schema_map.kinds.get(parent_kind_name)
            if parent_kind and role in parent_kind.roles and role in kind.roles:
                child = _resolve_column(kind, kind.roles[role])
                parent = _resolve_column(parent_kind, parent_kind.roles[role])
                if child and parent and child[0] != parent[0]:
                    yield child, parent
        for join in kind.joins.values():
            for equality in sqlglot.parse_one(join.on, read="duckdb").find_all(exp.EQ):
                left, right = (
                    _resolve_column(kind, operand.sql("duckdb"))
                    for operand in equality.iter_expressions()
                )
                if left and right:
                    yield (right, left) if left[0] == join.table.lower() else (left, right)


def _resolve_column(kind: Kind, expression: str) -> QualifiedColumn | None:
    """Return the column that `expression` consists of, or None for any other expression."""
    if not isinstance(sqlglot.parse_one(expression, read="duckdb"), exp.Column):
        return None
    [(table, name)] = find_referenced_columns(kind, expression)
    return table.lower(), name.lower()
