"""Summarize each patient's stays and events, as input to the split and the time shift."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import cast

from generator.build.irregular_rows.kind_rows import KindRows, list_checked_kinds
from generator.build.output_columns import EARLIEST_EVENT_TIME_COLUMN, has_irregular_rows
from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import SourceLayout, TableSpec, quote_table_name

# Events within this interval after a discharge are follow-up: the discharge still ends the history.
FOLLOW_UP_INTERVAL_SQL = "INTERVAL 90 DAY"


@dataclass(frozen=True)
class InpatientNight:
    """A date on which the patient was in a stay at 23:59, so that it can become the date of "now".

    Attributes:
        day: The unshifted date.
        penalty: Lower is better. It includes 1 if the stay has only one night, and so has no
            "yesterday", and 2 if the patient has events after the stay's follow-up interval,
            which the build would drop. If stays are ordered, it includes 1 for a patient's first
            stay, for which the filter "during the current stay" would not matter.
    """

    day: date
    penalty: int


@dataclass(frozen=True)
class PatientHistory:
    """One patient of the cohort.

    Attributes:
        id_rank: The rank of the id, from 1, in the sort order of the id's original type.
        id: The id as text.
        random_key: A pseudorandom 64-bit integer, determined by the seed and the id.
        is_reserved_for_test: Whether the patient must be in the test split.
        last_day: The first date whose 23:59 is not before the end of the history. None if the
            patient has no event and no death.
        has_open_stay: Whether the patient is alive and their latest stay is ongoing.
        hospital_night: The best night in a hospital stay, if there is any.
        icu_night: The best night in an ICU stay, if there is any.
    """

    id_rank: int
    id: str
    random_key: int
    is_reserved_for_test: bool
    last_day: date | None
    has_open_stay: bool
    hospital_night: InpatientNight | None
    icu_night: InpatientNight | None


def read_patient_histories(
    context: BuildContext, layout: SourceLayout
) -> tuple[list[PatientHistory], datetime | None]:
    """Return the cohort's histories in the order of `random_key`, and the latest time in them.

    That time is None if the histories will be shifted.
    """
    kinds = list_checked_kinds(context, layout)
    _create_history_tables(context, layout, kinds)
    rows = context.db.execute(_PATIENT_HISTORIES_SQL, [layout.schema_map.visits_ordered]).fetchall()
    histories = [
        PatientHistory(
            id_rank=id_rank,
            id=patient_id,
            random_key=random_key,
            is_reserved_for_test=is_reserved,
            last_day=last_day,
            has_open_stay=is_open,
            hospital_night=InpatientNight(*hospital) if hospital else None,
            icu_night=InpatientNight(*icu) if icu else None,
        )
        for id_rank, patient_id, random_key, is_reserved, last_day, is_open, hospital, icu in rows
    ]
    return histories, None if layout.should_shift_times else _find_latest_time(context, kinds)


def _find_latest_time(context: BuildContext, kinds: Mapping[str, KindRows]) -> datetime | None:
    """Return the time of the cohort's latest event, discharge or death."""
    # A recorded discharge has happened, but a prescription may end in the future.
    end_queries = [
        f"SELECT patient::VARCHAR, end_time_min FROM {rows.build_rows_sql('end_time')}"
        for name, rows in kinds.items()
        if name != "drug" and rows.has_roles("end_time")
    ]
    times_sql = " UNION ALL ".join(["FROM _last_event", "FROM _death", *end_queries])
    [(latest_time,)] = context.db.sql(f"""
        SELECT max(time) FROM ({times_sql}) AS event(patient, time)
        WHERE patient IN (SELECT patient::VARCHAR FROM cohort) AND isfinite(time)
    """).fetchall()
    return cast("datetime | None", latest_time)


def _create_history_tables(
    context: BuildContext, layout: SourceLayout, kinds: Mapping[str, KindRows]
) -> None:
    """Create the temporary tables `_stay`, `_death` and `_last_event`.

    An uncertain time counts as its earliest possible value, so that no history follows a wrong one.
    """
    stay_queries = [
        "SELECT NULL::VARCHAR, NULL::TIMESTAMP, NULL::TIMESTAMP, true, true, true WHERE false"
    ]
    for name in ("admission", "icu_stay"):
        if (rows := kinds.get(name)) and rows.has_roles("end_time"):
            # The stay certainly includes the interval from `time` to `end_time`.
            stay_queries.append(f"""
                SELECT patient::VARCHAR, date_trunc('second', if(time_is_marked, time_max, time)),
                    date_trunc('second', end_time_min), end_time_min IS NULL, end_time_is_marked,
                    {name == "icu_stay"}
                FROM {rows.build_rows_sql("time", "end_time")} WHERE NOT is_doubtful""")
    deaths_sql = "SELECT NULL::VARCHAR AS patient, NULL::TIMESTAMP AS death WHERE false"
    if patients := kinds.get("patient"):
        deaths_sql = f"FROM {patients.build_rows_sql()}"
    event_queries = [
        f"SELECT ({spec.patient_sql})::VARCHAR, max({_build_last_time_sql(context, table, spec)}) "
        f"FROM {quote_table_name(table)} GROUP BY 1"
        for table, spec in layout.tables.items()
        if spec.patient_sql and (spec.time_sql or spec.recorded_time_sql)
    ]
    event_queries.append("SELECT patient, if(is_open, time, end_time) FROM _stay")
    context.db.execute(f"""
        CREATE TEMP TABLE _stay AS
            SELECT * REPLACE (
                nullif(time, 'infinity') AS time, nullif(end_time, '-infinity') AS end_time
            )
            FROM ({" UNION ALL ".join(stay_queries)})
                AS stay(patient, time, end_time, is_open, is_end_uncertain, is_icu);
        CREATE TEMP TABLE _death AS
            SELECT patient::VARCHAR AS patient, date_trunc('second', min(death)) AS death
            FROM ({deaths_sql}) GROUP BY 1;
        CREATE TEMP TABLE _last_event AS
            SELECT patient, date_trunc('second', max(time) FILTER (isfinite(time)))
                AS last_event_time
            FROM ({" UNION ALL ".join(event_queries)}) AS event(patient, time) GROUP BY 1
    """)


def _build_last_time_sql(context: BuildContext, table: str, spec: TableSpec) -> str:
    """Return SQL for the time by which a row of `table` had happened and was recorded."""
    time_sql = f"({spec.time_sql or 'NULL'})::TIMESTAMP"
    last_time_sql = f"greatest({time_sql}, ({spec.recorded_time_sql or 'NULL'})::TIMESTAMP)"
    if not has_irregular_rows(context, table):
        return last_time_sql
    earliest = EARLIEST_EVENT_TIME_COLUMN
    return f"if({earliest} < {time_sql}, {earliest}, coalesce({last_time_sql}, {earliest}))"


# "Now" is at 23:59:00, so a "night" is a date whose 23:59:00 falls within a stay. Adding 59 seconds
# to a time and taking the date gives the first date whose 23:59:00 is not before that time.
_PATIENT_HISTORIES_SQL = f"""
    WITH clipped_stays AS (
        -- Admissions, and ICU stays clipped to the admission that they overlap.
        SELECT patient, time, end_time, is_icu FROM _stay WHERE NOT is_icu
        UNION ALL
        SELECT icu.patient, greatest(icu.time, admission.time),
            least(icu.end_time, admission.end_time), true
        FROM _stay AS icu
        LEFT JOIN _stay AS admission ON admission.patient = icu.patient AND NOT admission.is_icu
            AND icu.time < admission.end_time AND admission.time < icu.end_time
        WHERE icu.is_icu AND icu.end_time IS NOT NULL
    ), nights AS (
        -- One random night per stay. It is the first night only if there is no other.
        SELECT patient, is_icu, time, (time + INTERVAL 59 SECOND)::DATE AS first_night,
            least((end_time - INTERVAL '23:59:01')::DATE, death::DATE - 1) AS last_night,
            least(first_night + 1, last_night) AS min_night,
            min_night + (draw('night', patient) % (last_night - min_night + 1)::UBIGINT)::INTEGER
                AS night,
            (first_night = last_night)::INTEGER + ($1 AND is_first_stay)::INTEGER
                + 2 * (last_event_time > end_time + {FOLLOW_UP_INTERVAL_SQL})::INTEGER AS penalty
        FROM (
            SELECT *, time = min(time) OVER (PARTITION BY patient, is_icu) AS is_first_stay
            FROM clipped_stays
        )
        JOIN _last_event USING (patient) LEFT JOIN _death USING (patient)
        WHERE time IS NOT NULL AND end_time IS NOT NULL AND first_night <= last_night
    ), best_nights AS (
        SELECT DISTINCT ON (patient, is_icu) patient, is_icu, (night, penalty) AS best_night
        FROM nights
        ORDER BY patient, is_icu, penalty, time DESC, night
    ), discharges AS (
        SELECT patient, max(end_time) AS last_discharge_time,
            bool_or(is_open AND time = latest_start) AS is_open,
            bool_or(is_end_uncertain AND (time < latest_start) IS NOT TRUE) AS is_end_uncertain
        FROM (SELECT *, max(time) OVER (PARTITION BY patient, is_icu) AS latest_start FROM _stay)
        GROUP BY patient
    ), ranked AS (
        SELECT cohort.patient::VARCHAR AS patient,
            row_number() OVER (ORDER BY cohort.patient) AS id_rank
        FROM cohort
    )
    SELECT id_rank, ranked.patient, draw('split', ranked.patient) AS random_key,
        ranked.patient IN (FROM _reserved_for_test) IS TRUE AS is_reserved_for_test,
        (coalesce(
            if(
                NOT (is_open OR is_end_uncertain)
                    AND last_event_time < last_discharge_time + {FOLLOW_UP_INTERVAL_SQL},
                last_discharge_time,
                last_event_time
            ),
            death
        ) + INTERVAL 59 SECOND)::DATE AS last_day,
        (is_open AND death IS NULL) IS TRUE AS has_open_stay,
        hospital.best_night, icu.best_night
    FROM ranked
    LEFT JOIN _last_event USING (patient)
    LEFT JOIN discharges USING (patient)
    LEFT JOIN _death USING (patient)
    LEFT JOIN best_nights AS hospital ON hospital.patient = ranked.patient AND NOT hospital.is_icu
    LEFT JOIN best_nights AS icu ON icu.patient = ranked.patient AND icu.is_icu
    ORDER BY random_key, id_rank
"""
