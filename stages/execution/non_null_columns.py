"""Find the time columns that have no NULL, so that published queries can sort by them plainly."""

from collections.abc import Iterable
from contextlib import suppress

from sqlglot import exp

from stages.execution.batch_engine import BatchEngine, BatchQueryError
from templates.common.sql_quoting import quote_identifier
from templates.compiler.dialects import parse_statement_cached
from templates.language.schema_map import SchemaMap

_SORT_ROLES = ("time", "position")


def list_sort_columns(schema: SchemaMap) -> frozenset[tuple[str, str]]:
    """Return the lower-case table and column of each kind's time or position, if it is a column."""
    columns = set()
    for kind in schema.kinds.values():
        for sql in filter(None, map(kind.roles.get, _SORT_ROLES)):
            if isinstance(column := parse_statement_cached(sql), exp.Column):
                lookup = kind.joins.get(column.table)
                columns.add(((lookup or kind).table.lower(), column.name.lower()))
    return frozenset(columns)


def find_non_null_columns(
    engine: BatchEngine, columns: Iterable[tuple[str, str]]
) -> frozenset[tuple[str, str]]:
    """Return those of `columns` that exist and have no NULL. DuckDB's statistics make this fast."""
    non_null_columns = set()
    for table, column in columns:
        sql = f"SELECT 1 FROM {quote_identifier(table)} WHERE {quote_identifier(column)} IS NULL"
        with suppress(BatchQueryError):
            if engine.run_query(f"{sql} LIMIT 1").is_empty():
                non_null_columns.add((table, column))
    return frozenset(non_null_columns)
