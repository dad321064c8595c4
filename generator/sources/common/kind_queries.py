"""Analyse the SQL expressions of a schema map's kinds, and query a kind in the scratch database."""

from collections.abc import Iterable
from functools import cache

import sqlglot
from sqlglot import exp

from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import LABEL_TABLE_PREFIX, SourceLayout, quote_table_name
from templates.common.sql_quoting import quote_identifier
from templates.language.schema_map import Kind, SchemaMap


def parse_expression(sql: str) -> exp.Expr:
    """Parse a DuckDB expression into a new syntax tree, which the caller may modify."""
    return sqlglot.parse_one(sql, read="duckdb")


_parse_expression_cached = cache(parse_expression)  # its trees are shared: copy before modifying


def get_column_table(column: exp.Column, kind: Kind) -> str:
    """Return the table that contains `column`: a joined table, or else `kind.table`."""
    return kind.joins[column.table].table if column.table in kind.joins else kind.table


def find_referenced_columns(kind: Kind, expression: str) -> list[tuple[str, str]]:
    """Return the (table, column) pairs that an expression of `kind` reads outside subqueries."""
    return [
        (get_column_table(column, kind), column.name)
        for column in _find_outer_columns(_parse_expression_cached(expression))
    ]


def list_available_kinds(layout: SourceLayout) -> dict[str, Kind]:
    """Return the kinds of `layout`, without what needs a table that it lacks."""
    return {
        name: kind
        for name, mapped_kind in layout.schema_map.kinds.items()
        if (kind := _restrict_kind_to_tables(mapped_kind, layout.tables))
    }


def prune_schema_map(context: BuildContext, layout: SourceLayout) -> SchemaMap:
    """Return the schema map without the roles that are always NULL and the kinds with no data.

    A kind whose `item` is always NULL counts as having no data.
    """
    kinds = {}
    for kind_name, kind in list_available_kinds(layout).items():
        rows_sql = build_select_roles_sql(kind, kind.roles)
        [value_counts] = context.db.sql(f"SELECT count(COLUMNS(*)) FROM ({rows_sql})").fetchall()
        roles = {
            role: expression
            for (role, expression), count in zip(kind.roles.items(), value_counts, strict=True)
            if count
        }
        has_lost_item = "item" in kind.roles and "item" not in roles
        if roles and not has_lost_item:
            kinds[kind_name] = kind.model_copy(update={"roles": roles})
    return layout.schema_map.model_copy(update={"kinds": kinds})


def _find_outer_columns(tree: exp.Expr) -> list[exp.Column]:
    return [column for column in tree.find_all(exp.Column) if not column.find_ancestor(exp.Select)]


def build_select_roles_sql(kind: Kind, roles: Iterable[str]) -> str:
    """Return a query for `roles` in the rows of `kind`. A role that it lacks is NULL."""
    base_table = kind.table.removeprefix(LABEL_TABLE_PREFIX)

    def qualify_columns(expression: str) -> str:
        tree = _parse_expression_cached(expression).copy()
        for column in _find_outer_columns(tree):
            if not column.table:
                column.set("table", exp.to_identifier(base_table, quoted=True))
        return tree.sql("duckdb")

    select_list = ", ".join(
        f"{qualify_columns(kind.roles.get(role, 'NULL'))} AS {quote_identifier(role)}"
        for role in roles
    )
    join_clauses = " ".join(
        f"{'LEFT JOIN' if join.optional else 'JOIN'} {quote_table_name(join.table)} "
        f"AS {quote_identifier(alias.removeprefix(LABEL_TABLE_PREFIX))} "
        f"ON {qualify_columns(join.on)}"
        for alias, join in kind.joins.items()
    )
    return (
        f"SELECT {select_list} FROM {quote_table_name(kind.table)} {join_clauses} "
        f"WHERE {qualify_columns(kind.where or 'true')}"
    )


def _restrict_kind_to_tables(kind: Kind, tables: Iterable[str]) -> Kind | None:
    """Return `kind` without the roles and joins that need a table outside `tables`.

    Return None if its base table, `where`, `patient` or `item` needs such a table.
    """
    available_tables = {table.lower() for table in tables}

    def is_available(expression: str) -> bool:
        columns = find_referenced_columns(kind, expression)
        return all(table.lower() in available_tables for table, _ in columns)

    roles = {role: sql for role, sql in kind.roles.items() if is_available(sql)}
    missing_roles = kind.roles.keys() - roles.keys()
    if kind.table.lower() not in available_tables or not is_available(kind.where or "true"):
        return None
    if missing_roles & {"patient", "item"}:
        return None
    joins = {
        alias: join for alias, join in kind.joins.items() if join.table.lower() in available_tables
    }
    return kind.model_copy(update={"roles": roles, "joins": joins})
