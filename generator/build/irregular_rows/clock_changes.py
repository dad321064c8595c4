"""Find the rows whose order or durations a clock change makes uncertain.

Times are stored as local times, so that dates and clock times are right. Their difference is then
not the elapsed time if the clocks were changed in between, as for daylight saving time.
"""

from datetime import datetime

from generator.build.irregular_rows.kind_rows import Findings, KindRows, list_checked_kinds
from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.layout import SourceLayout
from templates.common.sql_quoting import quote_literal
from templates.language.irregular_table import TIME_BETWEEN_ROWS, TIME_UNTIL_NOW

# The periods of the within filters at precision `second`. Months are defined by the calendar.
WITHIN_DAY_COUNTS = (2, 7, 30)
_EVENT_TIME_ROLES = ("time", "end_time", "death")
_HOUR_SQL = "INTERVAL 1 HOUR"


def find_clock_changes(context: BuildContext, layout: SourceLayout, now: datetime) -> Findings:
    """Yield the irregularities for `layout.timezone`. Requires `_patient_assignment`."""
    if layout.timezone is None:
        return
    timed_roles = [
        (rows, role)
        for rows in list_checked_kinds(context, layout).values()
        if rows.kind.precision == "second"
        for role in filter(rows.has_roles, _EVENT_TIME_ROLES)
    ]
    if not timed_roles or not _create_clock_tables(context, timed_roles, layout.timezone, now):
        return
    for index, (rows, role) in enumerate(timed_roles):
        events_sql = f"(FROM _clock_event WHERE role_index = {index}) AS event"
        yield from rows.find_rows(
            "a time in the hour that a clock change repeats or skips",
            f"""SELECT row_id, time - {_HOUR_SQL} AS earliest, time + {_HOUR_SQL} AS latest
            FROM {events_sql} JOIN _clock_hour ON hour = date_trunc('hour', time)
            WHERE is_ambiguous""",
            (role,),
        )
        yield from rows.find_rows(
            "a time that a clock change moves across the end of a period of days",
            f"""SELECT row_id, time - {_HOUR_SQL} AS earliest, time + {_HOUR_SQL} AS latest
            FROM {events_sql} SEMI JOIN _clock_boundary AS boundary
                ON boundary.patient = event.patient AND hour = date_trunc('hour', time)
                AND time BETWEEN first_time AND last_time""",
            (role,),
        )
        if role == "end_time":
            yield from rows.find_rows(
                "a start and an end on different sides of a clock change",
                f"""SELECT row_id, event.time AS earliest, event.time AS latest
                FROM {events_sql} JOIN _clock_event AS start USING (row_id)
                WHERE start.role_index = {index - 1} AND start.utc_offset <> event.utc_offset""",
                (role,),
            )
        for reason, duration, reference_offset in (
            ("a clock change between a time and now", TIME_UNTIL_NOW, "now_offset"),
            ("a clock change between a patient's times", TIME_BETWEEN_ROWS, "usual_offset"),
        ):
            condition_sql = f"""r.rowid IN (
                SELECT row_id FROM {events_sql} JOIN _clock_patient USING (patient)
                WHERE utc_offset <> {reference_offset})"""
            yield rows.get_table(role), Irregularity(reason, condition_sql, (duration,), "keep")


def _create_clock_tables(
    context: BuildContext, timed_roles: list[tuple[KindRows, str]], timezone: str, now: datetime
) -> bool:
    """Create the temporary tables `_clock_*`, and return whether there is more than one offset.

    `_clock_boundary` has the ranges of times that are inside a period of whole days by the clock
    and outside it by the elapsed time, or the reverse. A period starts at one of the patient's
    events, or is the 24 hours before "now". Its column `hour` allows a hash join.
    """
    events_sql = " UNION ALL ".join(
        f"""SELECT {index} AS role_index, {rows.get_row_id_column(role)} AS row_id,
            patient::VARCHAR AS patient, {role} AS time
        FROM {rows.build_rows_sql()} WHERE {role} IS NOT NULL"""
        for index, (rows, role) in enumerate(timed_roles)
    )
    # A conversion is slow, so it is done once for each hour. DuckDB reads a repeated time as the
    # later instant, and a skipped time with the earlier offset.
    context.db.execute(f"""
        CREATE TEMP MACRO _utc_offset(local) AS
            epoch(local) - epoch(timezone({quote_literal(timezone)}, local));
        CREATE TEMP TABLE _clock_event AS {events_sql};
        CREATE TEMP TABLE _clock_hour AS
            SELECT hour, _utc_offset(hour) AS utc_offset,
                utc_offset < _utc_offset(hour - {_HOUR_SQL})
                    OR utc_offset < _utc_offset(hour + {_HOUR_SQL}) AS is_ambiguous
            FROM (SELECT DISTINCT date_trunc('hour', time) AS hour FROM _clock_event);
        CREATE OR REPLACE TEMP TABLE _clock_event AS
            SELECT event.*, utc_offset
            FROM _clock_event AS event JOIN _clock_hour ON hour = date_trunc('hour', time);
        CREATE TEMP TABLE _clock_patient AS
            SELECT patient, TIMESTAMP '{now}' - to_days(shift_days::INTEGER) AS local_now,
                _utc_offset(local_now) AS now_offset, usual_offset
            FROM _patient_assignment JOIN (
                SELECT patient, arg_max(utc_offset, (row_count, utc_offset)) AS usual_offset
                FROM (
                    SELECT patient, utc_offset, count(*) AS row_count FROM _clock_event GROUP BY ALL
                )
                GROUP BY patient
            ) USING (patient);
        CREATE TEMP TABLE _clock_boundary AS
            WITH period AS (
                SELECT hour, to_days(day_count) AS length,
                    _utc_offset(hour + length) - utc_offset AS change
                FROM _clock_hour, unnest({list(WITHIN_DAY_COUNTS)}) AS days(day_count)
                WHERE change <> 0
            ), boundary AS (
                SELECT DISTINCT patient, time + length AS clock_time, change
                FROM _clock_event JOIN period ON hour = date_trunc('hour', time)
                UNION ALL
                SELECT patient, local_now - INTERVAL 1 DAY AS clock_time,
                    _utc_offset(clock_time) - now_offset AS change
                FROM _clock_patient WHERE change <> 0
            )
            SELECT patient, clock_time + to_seconds(least(change, 0)) AS first_time,
                clock_time + to_seconds(greatest(change, 0)) AS last_time,
                unnest([date_trunc('hour', first_time), date_trunc('hour', last_time)]) AS hour
            FROM boundary
    """)
    offsets_sql = "SELECT utc_offset FROM _clock_hour UNION SELECT now_offset FROM _clock_patient"
    is_ambiguous = context.count_rows("_clock_hour WHERE is_ambiguous") > 0
    return is_ambiguous or context.count_rows(f"({offsets_sql})") > 1
