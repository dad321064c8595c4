"""Compare each event's time with the stay whose id it has."""

from collections.abc import Mapping

from generator.build.irregular_rows.event_extents import list_suspect_kinds
from generator.build.irregular_rows.kind_rows import Findings, KindRows, create_temporary_table
from generator.build.irregular_rows.stay_times import (
    ID_ROLE_BY_STAY_KIND,
    build_stay_join_sql,
    get_margin_sql,
    list_stay_roles,
)
from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import quote_table_name
from templates.common.sql_quoting import quote_identifier, quote_literal


def find_stay_conflicts(context: BuildContext, kinds: Mapping[str, KindRows]) -> Findings:
    """Find the events that are far outside their stay, or in a stay whose id they lack."""
    for stay_kind, id_role in ID_ROLE_BY_STAY_KIND.items():
        if not (stays := kinds.get(stay_kind)) or not stays.has_roles(id_role):
            continue
        context.db.execute(f"""
            CREATE OR REPLACE TEMP TABLE _suspect_stay AS
            SELECT DISTINCT e.kind, e.patient, e.{id_role} AS id
            FROM _extent AS e {build_stay_join_sql(id_role)}
            WHERE {_build_is_outside_sql(id_role, "e.margin")}
                OR (own_{id_role}.id IS NULL
                    AND e.patient IN (SELECT patient FROM _{id_role}_range))
        """)
        suspect_kinds = list_suspect_kinds(context, "SEMI JOIN _suspect_stay USING (kind)")
        for name, rows in kinds.items():
            is_suspect = name in suspect_kinds and id_role in list_stay_roles(rows)
            if is_suspect and _create_conflict_table(context, rows, id_role):
                yield from _find_conflicts(rows, stays, id_role)
        if id_role == "visit":
            yield from _find_copied_times(context, kinds)


def _find_copied_times(context: BuildContext, kinds: Mapping[str, KindRows]) -> Findings:
    """Find the events that have only their admission's time, where that is uncertain."""
    if not context.count_rows("_visit_range WHERE start_max IS NOT NULL"):
        return
    for rows in kinds.values():
        if rows.kind.precision == "visit" and "visit" in list_stay_roles(rows):
            yield from rows.find_rows(
                "has the uncertain time of its admission",
                f"""SELECT row_id, first_time AS earliest, start_max AS latest
                FROM {rows.build_rows_sql()} AS e {build_stay_join_sql("visit")}
                WHERE start_max IS NOT NULL""",
                ("time",),
            )


def _build_is_outside_sql(id_role: str, margin_sql: str) -> str:
    return f"""(e.time_max < own_{id_role}.first_time - {margin_sql}
        OR e.time_min > own_{id_role}.last_time + {margin_sql})"""


def _create_conflict_table(context: BuildContext, rows: KindRows, id_role: str) -> int:
    """Create `_stay_conflict` for the stays that `id_role` identifies, and return its row count."""
    margin_sql, stay = get_margin_sql(rows), f"own_{id_role}"
    return create_temporary_table(
        context,
        "_stay_conflict",
        f"""SELECT e.row_id, e.{id_role} AS id, e.time, {stay}.id IS NOT NULL AS is_outside,
            {_build_is_outside_sql("visit", margin_sql)} IS FALSE AS is_in_admission,
            least(e.time, {stay}.first_time - {margin_sql}) AS earliest,
            greatest(e.time, {stay}.last_time + {margin_sql}) AS latest,
            list_sort(list_distinct(list(other.id) || list(e.{id_role}::VARCHAR)))
                AS possible_values
        FROM {rows.build_rows_sql("time", id_role)} AS e
        SEMI JOIN (FROM _suspect_stay WHERE kind = {quote_literal(rows.name)}) AS suspect
            ON suspect.patient = e.patient::VARCHAR
            AND suspect.id IS NOT DISTINCT FROM e.{id_role}::VARCHAR
        {" ".join(map(build_stay_join_sql, sorted({"visit", id_role})))}
        LEFT JOIN _{id_role}_range AS other ON other.patient = e.patient::VARCHAR
            AND e.time_min <= other.last_time AND e.time_max >= other.first_time
        WHERE {_build_is_outside_sql(id_role, margin_sql)}
            OR ({stay}.id IS NULL AND other.id IS NOT NULL AND NOT e.{id_role}_is_marked)
        GROUP BY ALL""",
    )


def _find_conflicts(rows: KindRows, stays: KindRows, id_role: str) -> Findings:
    reason = "far outside its stay"
    # An id cannot be wrong in the row that defines it.
    defines_stay = rows.kind.table == stays.kind.table
    yield from rows.find_rows(
        reason,
        f"""SELECT row_id, earliest, latest {"" if defines_stay else ", possible_values"}
        FROM _stay_conflict WHERE is_outside AND NOT is_in_admission""",
        ("time",) if defines_stay else ("time", id_role),
    )
    if rows.name == "icu_stay":  # the admission's time may be the wrong one
        for role, comparison in (("time", ">"), ("end_time", "<")):
            yield from stays.find_rows(
                reason,
                f"""SELECT stay.row_id, min(least(icu.time, stay.{role})) AS earliest,
                    max(greatest(icu.time, stay.{role})) AS latest
                FROM _stay_conflict AS icu JOIN {stays.build_rows_sql()} AS stay
                    ON stay.visit = icu.id AND stay.{role} {comparison} icu.time
                WHERE is_outside GROUP BY 1""",
                (role,),
            )
    if id_role == "stay":  # the admission confirms the time, as for a reading on a ward
        yield from rows.find_rows(
            reason,
            """SELECT row_id, possible_values FROM _stay_conflict
            WHERE is_outside AND is_in_admission""",
            (id_role,),
        )
    # The table of stays can have rows of other kinds, such as stays in a step-down unit.
    yield from rows.find_rows(
        "during a stay, without the stay's id",
        f"""SELECT row_id, possible_values FROM _stay_conflict
        WHERE NOT is_outside AND (id::VARCHAR IN (
            SELECT {_format_id_sql(stays, id_role)} FROM {quote_table_name(stays.kind.table)}
            EXCEPT SELECT id FROM _{id_role}_range
        )) IS NOT TRUE""",
        (id_role,),
    )


def _format_id_sql(stays: KindRows, id_role: str) -> str:
    columns = stays.list_columns(id_role)
    return f"{quote_identifier(columns[0])}::VARCHAR" if columns else "NULL"
