"""Summarize the events in one scan, so that the checks can skip the kinds that have no conflict."""

from collections.abc import Mapping

from generator.build.irregular_rows.kind_rows import FACT_ROLES, KindRows
from generator.build.irregular_rows.stay_times import get_margin_sql
from generator.sources.common.build_context import BuildContext
from templates.common.sql_quoting import quote_literal


def create_extent_table(context: BuildContext, kinds: Mapping[str, KindRows]) -> None:
    """Create `_extent`, with a row for each kind, patient, visit and stay.

    Its `time_max` is the first time and its `time_min` the last, so that a test for one event that
    is too early or too late also applies to the group. `is_incomplete` says whether a row lacks its
    time, its item, one of `FACT_ROLES` or a lookup row.
    """
    context.db.execute("""
        CREATE TEMP TABLE _extent (
            kind VARCHAR, patient VARCHAR, visit VARCHAR, stay VARCHAR, time_max TIMESTAMP,
            time_min TIMESTAMP, margin INTERVAL, is_incomplete BOOLEAN
        )
    """)
    for name, rows in kinds.items():
        if name == "patient":
            continue
        roles = filter(rows.has_roles, ("time", "item", *FACT_ROLES))
        has_null_sql = " OR ".join(f"{role} IS NULL" for role in roles)
        context.db.execute(f"""
            INSERT INTO _extent
            SELECT {quote_literal(name)}, patient, visit, stay, min(time), max(time),
                {get_margin_sql(rows)}, bool_or(is_unmatched OR {has_null_sql})
            FROM {rows.build_rows_sql()} GROUP BY patient, visit, stay
        """)


def list_suspect_kinds(context: BuildContext, clauses_sql: str) -> set[str]:
    """Return the kinds of the rows `e` of `_extent` that satisfy JOIN and WHERE clauses."""
    kinds = context.db.execute(f"SELECT DISTINCT e.kind FROM _extent AS e {clauses_sql}").fetchall()
    return {kind for (kind,) in kinds}
