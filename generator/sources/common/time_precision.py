"""Detect whether a kind has dates or full timestamps, for sources that allow either."""

from sqlglot import exp

from generator.sources.common.build_context import BuildContext
from generator.sources.common.kind_queries import (
    build_select_roles_sql,
    find_referenced_columns,
    parse_expression,
)
from generator.sources.common.layout import quote_table_name
from templates.common.sql_quoting import quote_identifier
from templates.language.schema_map import Kind

_EVENT_TIME_ROLES = ("time", "end_time", "death")


def apply_detected_precision(context: BuildContext, kind_name: str, kind: Kind) -> Kind:
    """Return `kind` with day precision if most of its times are midnight, or else unchanged.

    With day precision, whether detected or declared, the events of one day tie. A role that has
    some times of day therefore gets a new column of dates. The original column stays as it is.
    """
    roles = [role for role in _EVENT_TIME_ROLES if role in kind.roles]
    if kind.precision == "visit" or not roles:
        return kind
    counts_sql = ", ".join(
        f"count({role}), count(*) FILTER ({role} > date_trunc('day', {role}))" for role in roles
    )
    [counts] = context.db.sql(
        f"SELECT {counts_sql} FROM ({build_select_roles_sql(kind, roles)})"
    ).fetchall()
    time_of_day_counts = counts[1::2]
    midnight_count = counts[0] - time_of_day_counts[0]
    # Questions about deaths need only dates, so any death without a time of day decides.
    max_midnight_count = 0 if roles[0] == "death" else time_of_day_counts[0]
    if kind.precision == "second" and midnight_count <= max_midnight_count:
        return kind
    sql_by_role = dict(kind.roles)
    for role, time_of_day_count in zip(roles, time_of_day_counts, strict=True):
        if time_of_day_count:
            sql_by_role[role] = _add_date_column(context, kind, kind.roles[role])
            context.notices.append(
                f"{kind_name} counts by the day, so questions use only the date of "
                f"{time_of_day_count:,} times."
            )
    return kind.model_copy(update={"precision": "day", "roles": sql_by_role})


def _add_date_column(context: BuildContext, kind: Kind, column_sql: str) -> str:
    """Add a column with the dates of the column `column_sql`, and return a reference to it."""
    [(table, column)] = find_referenced_columns(kind, column_sql)
    table_sql = quote_table_name(table)
    date_column = f"{column.removesuffix('_datetime')}_date"
    while date_column in context.db.sql(f"FROM {table_sql}").columns:
        date_column += "_"
    context.db.execute(f"""
        ALTER TABLE {table_sql} ADD COLUMN {quote_identifier(date_column)} DATE;
        UPDATE {table_sql} SET {quote_identifier(date_column)} = {quote_identifier(column)}::DATE
    """)
    context.copied_columns.append((table, column, date_column))
    reference = parse_expression(column_sql)
    reference.set("this", exp.to_identifier(date_column))
    return reference.sql(dialect="duckdb")
