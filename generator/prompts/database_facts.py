"""Read what the conventions and the prompt say about a database. No result identifies a patient."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate

import duckdb
from sqlglot import exp

from generator.sources.common.kind_queries import find_referenced_columns, parse_expression
from generator.sources.common.layout import LABEL_TABLE_PREFIX
from generator.storage.database import Database
from stages.common.splits import PARTITIONS
from templates.common.errors import EhrqaError, summarize_error
from templates.common.sql_quoting import quote_identifier, quote_literal
from templates.language.schema_map import Kind, SchemaMap

MAX_LISTED_WORDS = 4  # in one fact, to keep the conventions within their word limit
# The roles whose values questions print as names.
_NAME_ROLES = ("item", "route", "organism", "sex", "type", "source", "destination", "insurance")


@contextmanager
def connect_partitions(database: Database) -> Iterator[duckdb.DuckDBPyConnection]:
    """Yield a connection with a read-only catalog for each partition. The default is `train`."""
    try:
        with duckdb.connect() as connection:
            connection.execute("SET enable_progress_bar = false")
            for partition in PARTITIONS:
                path_literal = quote_literal(database.get_duckdb_path(partition))
                connection.execute(f"ATTACH {path_literal} AS {partition} (READ_ONLY, TYPE duckdb)")
            connection.execute("USE train")
            yield connection
    except duckdb.Error as error:
        raise EhrqaError(
            f"{database.folder}: cannot be opened ({summarize_error(error)}). Build it again."
        ) from None


def list_published_kinds(schema_map: SchemaMap) -> dict[str, Kind]:
    """Return the kinds that a published query can read, which excludes the image labels."""
    return {
        name: kind
        for name, kind in schema_map.kinds.items()
        if not kind.table.startswith(LABEL_TABLE_PREFIX)
    }


def read_column_types(connection: duckdb.DuckDBPyConnection) -> dict[str, dict[str, str]]:
    """Return the DuckDB type of each column of the train partition, by table and column."""
    rows = connection.execute(
        "SELECT table_name, column_name, data_type FROM duckdb_columns "
        "WHERE database_name = 'train' AND schema_name = 'main' ORDER BY table_name, column_index"
    ).fetchall()
    types: dict[str, dict[str, str]] = {}
    for table, column, data_type in rows:
        types.setdefault(table, {})[column] = data_type
    return types


def has_lower_case_names(connection: duckdb.DuckDBPyConnection, schema_map: SchemaMap) -> bool:
    """Return whether no name in the clinical tables has a capital, in either partition."""
    return not any(
        _has_match(connection, kind, role, "{0} <> lower({0})")
        for kind in list_published_kinds(schema_map).values()
        for role in _NAME_ROLES
        if "note" not in kind.roles
    )


def read_database_facts(database: Database) -> dict[str, str | bool]:
    """Return the facts that conventions.yaml refers to. One that does not apply is empty."""
    kinds = list_published_kinds(database.description.schema_map)
    timed_kinds = {name: kind for name, kind in kinds.items() if "time" in kind.roles}
    day_kinds = [name for name, kind in timed_kinds.items() if kind.precision == "day"]
    visit_kinds = [name for name, kind in timed_kinds.items() if kind.precision == "visit"]
    event_ids = [
        f"{name} (`{kind.roles['event']}`)" for name, kind in kinds.items() if "event" in kind.roles
    ]
    care_unit, cost = kinds.get("care_unit"), kinds.get("cost")
    with connect_partitions(database) as connection:
        is_lower_case = has_lower_case_names(connection, database.description.schema_map)
        has_emergency_unit = care_unit is not None and _has_match(
            connection, care_unit, "item", r"regexp_matches({0}, '^(emergency|e[dr]\b)', 'i')"
        )
    has_only_dates = len(day_kinds) == len(timed_kinds) > 1
    return {
        "now": f"{database.description.now:%Y-%m-%d %H:%M:%S}",
        "is_lower_case": is_lower_case,
        "day_kinds": "all events" if has_only_dates else _format_names(day_kinds),
        "visit_kinds": _format_names(visit_kinds),
        "event_ids": _format_names(event_ids),
        "care_unit_table": care_unit.table if care_unit else "",
        "has_emergency_unit": has_emergency_unit,
        "has_regions": "pair" in database.description.schema_map.kinds,
        "has_note_relations": "note_relation" in kinds,
        "cost_table": cost.table if cost else "",
        "cost_join_columns": " and ".join(_list_join_columns(kinds, cost.table)) if cost else "",
    }


def _has_match(connection: duckdb.DuckDBPyConnection, kind: Kind, role: str, pattern: str) -> bool:
    """Return whether a column of `role` meets the condition `pattern` in either partition."""
    if role not in kind.roles:
        return False
    return any(
        connection.execute(
            f"SELECT 1 FROM {partition}.{quote_identifier(table)} "
            f"WHERE {pattern.format(quote_identifier(column) + '::VARCHAR')} LIMIT 1"
        ).fetchone()
        for table, column in find_referenced_columns(kind, kind.roles[role])
        for partition in PARTITIONS
    )


def _list_join_columns(kinds: dict[str, Kind], table: str) -> list[str]:
    """Return the columns of `table` in the first join to it."""
    for kind in kinds.values():
        for name, join in kind.joins.items():
            if join.table == table:
                columns = parse_expression(join.on).find_all(exp.Column, bfs=False)
                return [f"`{column.name}`" for column in columns if column.table == name][:2]
    return []


def _format_names(names: Sequence[str]) -> str:
    """Join as many of `names` as fit. The prompt's description of the schema has them all."""
    word_counts = accumulate(len(name.split()) for name in names)
    listed_count = sum(word_count <= MAX_LISTED_WORDS for word_count in word_counts)
    return ", ".join([*names[:listed_count], *(["others"] if names[listed_count:] else [])])
