"""Choose the SQLite indexes from a schema map, for published queries that run one at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from generator.sources.common.kind_queries import find_referenced_columns
from templates.language.schema_map import Kind, SchemaMap


class IndexSpec(NamedTuple):
    """An index on `columns` of `table`."""

    table: str
    columns: tuple[str, ...]


def plan_indexes(schema_map: SchemaMap) -> list[IndexSpec]:
    """Return the sorted indexes that the kinds need, except any that is a prefix of another."""
    candidates = {
        index
        for kind in schema_map.kinds.values()
        for index in _iter_candidate_indexes(kind)
        if index.columns
    }
    return sorted(
        index
        for index in candidates
        if not any(_is_proper_prefix(index, other_index) for other_index in candidates)
    )


def _is_proper_prefix(index: IndexSpec, other_index: IndexSpec) -> bool:
    return (
        index != other_index
        and index.table == other_index.table
        and other_index.columns[: len(index.columns)] == index.columns
    )


def _iter_candidate_indexes(kind: Kind) -> Iterator[IndexSpec]:
    """Yield an index for each access path to the tables of `kind`. Some have no columns."""

    def find_columns(expression: str | None, table: str = kind.table) -> tuple[str, ...]:
        references = find_referenced_columns(kind, expression or "NULL")
        return tuple(column for column_table, column in references if column_table == table)

    def create_spec(columns: tuple[str, ...], table: str = kind.table) -> IndexSpec:
        return IndexSpec(table, tuple(dict.fromkeys(columns)))

    patient_sql, item_sql = kind.roles.get("patient"), kind.roles.get("item")
    patient_columns = find_columns(patient_sql)
    item_columns = find_columns(item_sql)
    time_columns = find_columns(kind.roles.get("time"))
    for join in kind.joins.values():
        for expression in (join.on, item_sql, patient_sql, kind.where):
            yield create_spec(find_columns(expression, join.table), join.table)
        # If a role is in the joined table, the base table is searched by the join key instead.
        if find_columns(patient_sql, join.table):
            patient_columns = find_columns(join.on)
        elif find_columns(item_sql or kind.where, join.table):
            item_columns = item_columns or find_columns(join.on)
    if item_columns:
        yield create_spec(patient_columns + item_columns + time_columns)
        # After ANALYZE, SQLite can skip-scan this index for a time range without an item. It ends
        # with the patient, so that it covers a count of patients.
        yield create_spec(item_columns + time_columns + patient_columns)
    else:
        yield create_spec(patient_columns)
        yield create_spec(time_columns)
    # Without the index on age, SQLite scans every event to find those of an age group.
    for role in ("visit", "stay", "study", "age"):
        yield create_spec(find_columns(kind.roles.get(role)))
    if note_columns := find_columns(kind.roles.get("note")):
        yield create_spec(note_columns + item_columns)
