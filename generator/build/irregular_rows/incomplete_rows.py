"""Find the rows that lack a time, a time of day, a name, an id or a value."""

from collections.abc import Mapping

from generator.build.irregular_rows.event_extents import list_suspect_kinds
from generator.build.irregular_rows.kind_rows import (
    FACT_ROLES,
    REST_OF_DAY_SQL,
    Findings,
    KindRows,
    find_table_rows,
)
from generator.build.irregular_rows.stay_times import (
    DATE_ONLY_REASON,
    ID_ROLE_BY_STAY_KIND,
    build_time_range_sql,
)
from generator.sources.common.build_context import BuildContext
from generator.sources.common.kind_queries import find_referenced_columns

_NO_NAME_REASON = "no name, or a code that is not in its dictionary"
_REASON_BY_FACT_ROLE = {"value": "no number", "died": "an ended stay with no outcome"}
# Each row of these kinds is an amount. In other kinds, an item may have only text results.
_AMOUNT_KINDS = ("intake", "output", "cost")


def find_dates_without_hour(rows: KindRows) -> Findings:
    """Find the times of midnight in a kind where midnight may stand for the whole day."""
    if not rows.kind.some_dates_only or rows.kind.precision != "second":
        return
    for role in filter(rows.has_roles, ("time", "end_time", "death")):
        yield from rows.find_rows(
            DATE_ONLY_REASON,
            f"""SELECT {rows.get_row_id_column(role)} AS row_id, {role} AS earliest,
                {role} + {REST_OF_DAY_SQL} AS latest
            FROM {rows.build_rows_sql(role)}
            WHERE {role} = date_trunc('day', {role}) AND NOT {role}_is_marked""",
            (role,),
        )


def find_missing_cells(context: BuildContext, kinds: Mapping[str, KindRows]) -> Findings:
    """Find each unmatched code, and each NULL that stands for an unknown and is not marked yet."""
    suspect_kinds = list_suspect_kinds(context, "WHERE is_incomplete")
    for name, rows in kinds.items():
        if name in suspect_kinds or name in ("patient", *ID_ROLE_BY_STAY_KIND):
            yield from _find_missing_cells(context, rows)
            yield from _find_missing_facts(rows)


def _find_missing_facts(rows: KindRows) -> Findings:
    """Find the NULLs in `FACT_ROLES`. Nothing is asked about a role that is always NULL."""
    for role in filter(rows.has_roles, FACT_ROLES):
        is_per_item = role == "value" and rows.name not in _AMOUNT_KINDS
        item_sql = "item" if is_per_item else "NULL"
        is_due_sql = "end_time IS NOT NULL" if role == "died" else "true"
        yield from rows.find_rows(
            _REASON_BY_FACT_ROLE.get(role, f"no {role}"),
            f"""SELECT row_id FROM {rows.build_rows_sql(role)} AS e
            SEMI JOIN (
                SELECT DISTINCT {item_sql} AS known_item FROM {rows.build_rows_sql()}
                WHERE {role} IS NOT NULL
            ) ON known_item IS NOT DISTINCT FROM {item_sql}
            WHERE {role} IS NULL AND NOT {role}_is_marked AND {is_due_sql}""",
            (role,),
        )


def _find_missing_cells(context: BuildContext, rows: KindRows) -> Findings:
    id_role = ID_ROLE_BY_STAY_KIND.get(rows.name, "")
    condition_by_role = {
        role: f"{role} IS NULL" for role in ("time", "item", id_role) if rows.has_roles(role)
    }
    if rows.get_row_id_column("death") != "row_id":  # a row of a table of deaths has no date
        condition_by_role["death"] = "death IS NULL AND death_row_id IS NOT NULL"
    tests_sql = ", ".join(
        f"bool_or({sql})" for sql in ["is_unmatched", *condition_by_role.values()]
    )
    [(has_unmatched_rows, *has_nulls)] = context.db.sql(
        f"SELECT {tests_sql} FROM {rows.build_rows_sql()}"
    ).fetchall()
    for (role, condition_sql), has_null in zip(condition_by_role.items(), has_nulls, strict=True):
        if not has_null:
            continue
        rows_sql = (
            f"FROM {rows.build_rows_sql(role)} WHERE {condition_sql} AND NOT {role}_is_marked"
        )
        if role in ("time", "death"):
            yield from rows.find_rows(
                "no time", build_time_range_sql(rows, role, rows_sql), (role,)
            )
        else:
            reason = _NO_NAME_REASON if role == "item" else "a stay with no id"
            yield from rows.find_rows(reason, f"SELECT row_id {rows_sql}", (role,))
    if has_unmatched_rows:
        key_columns = [
            column
            for join in rows.kind.joins.values()
            for table, column in find_referenced_columns(rows.kind, join.on)
            if table == rows.kind.table and not join.optional
        ]
        unmatched_sql = f"""SELECT row_id FROM {rows.build_rows_sql("item")}
            WHERE is_unmatched AND NOT item_is_marked"""
        yield from find_table_rows(
            context, rows.kind.table, _NO_NAME_REASON, unmatched_sql, key_columns, "keep"
        )
