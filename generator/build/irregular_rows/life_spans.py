"""Compare each patient's birth, death and age with their stays and events."""

from collections.abc import Mapping

from generator.build.irregular_rows.event_extents import list_suspect_kinds
from generator.build.irregular_rows.kind_rows import (
    REST_OF_DAY_SQL,
    Findings,
    KindRows,
    create_temporary_table,
)
from generator.build.irregular_rows.stay_times import (
    BEDSIDE_MARGIN_SQL,
    STAY_KINDS,
    build_stay_join_sql,
    get_margin_sql,
)
from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import SourceLayout, quote_table_name

MAX_AGE_YEARS = 122
MIN_MASKED_AGE = 89  # de-identification replaces greater ages with a constant
MAX_AGE_ERROR_YEARS = 2  # a source may know only the year of birth, or round the age
BIRTH_MARGIN_SQL = "INTERVAL 1 DAY"
_BIRTH_REASON = "an event or age that contradicts the date of birth"
_DEATH_REASON = "an event or outcome that contradicts a death"
_MAX_LIFE_SQL = f"INTERVAL {MAX_AGE_YEARS + 1} YEAR"
_LIFE_JOIN_SQL = "JOIN _life AS life ON life.patient = e.patient::VARCHAR"
_OUTCOME_ROLES = ("died", "destination")


def find_repeated_deaths(context: BuildContext, kinds: Mapping[str, KindRows]) -> Findings:
    """Keep one row per patient in a joined table of deaths, and find those whose dates differ."""
    patients = kinds.get("patient")
    if not patients or patients.get_row_id_column("death") == "row_id":
        return
    repeat_count = create_temporary_table(
        context,
        "_repeated_death",
        f"""SELECT list(death_row_id ORDER BY death) AS row_ids, min(death) AS earliest,
            max(death) AS latest
        FROM {patients.build_rows_sql()} GROUP BY row_id HAVING count(death_row_id) > 1""",
    )
    if not repeat_count:
        return
    table = patients.get_table("death")
    [(row_count,)] = context.db.execute(f"""
        DELETE FROM {quote_table_name(table)}
        WHERE rowid IN (SELECT unnest(row_ids[2:]) FROM _repeated_death)
    """).fetchall()
    context.record_excluded_rows(table, "the patient's death is on record already", row_count)
    yield from patients.find_rows(
        "two dates of death",
        f"""SELECT row_ids[1] AS row_id, earliest, latest + {REST_OF_DAY_SQL} AS latest
        FROM _repeated_death WHERE earliest < _repeated_death.latest""",
        ("death",),
    )


def find_life_span_conflicts(
    context: BuildContext, layout: SourceLayout, kinds: Mapping[str, KindRows]
) -> Findings:
    """Find the events outside a patient's life, and the births and deaths that they contradict."""
    patients, admissions = kinds.get("patient"), kinds.get("admission")
    _create_life_table(context, patients, admissions)
    _, has_conflict_sql = _build_life_tests_sql("if(kind = 'admission', INTERVAL 0 DAY, margin)")
    suspect_kinds = list_suspect_kinds(context, f"{_LIFE_JOIN_SQL} WHERE {has_conflict_sql}")
    for name, rows in kinds.items():
        if name in suspect_kinds:
            yield from _find_events_outside_life(context, rows)
    if admissions:
        yield from _find_outcome_conflicts(context, admissions, layout.schema_map.visits_ordered)
        yield from _find_age_conflicts(context, admissions)
    if patients:
        yield from _find_contradicted_dates(patients)


def _create_life_table(
    context: BuildContext, patients: KindRows | None, admissions: KindRows | None
) -> None:
    """Create `_life`, and `_life_conflict`, which lists the patients with a contradicted role.

    `end_of_life` is the latest possible time of death, by its date or else by the fatal stays.
    """
    queries = [
        """SELECT NULL::VARCHAR AS patient, NULL::TIMESTAMP AS birth, NULL::TIMESTAMP AS death,
            NULL::TIMESTAMP AS death_max, NULL::TIMESTAMP AS fatal_start,
            NULL::TIMESTAMP AS fatal_end WHERE false"""
    ]
    if patients:
        queries.append(f"""
            SELECT patient::VARCHAR AS patient, birth_min AS birth, death_min AS death, death_max
            FROM {patients.build_rows_sql("birth", "death")}""")
    if admissions and admissions.has_roles("died"):
        queries.append(f"""
            SELECT patient::VARCHAR AS patient, time_min AS fatal_start,
                coalesce(end_time_max, 'infinity') AS fatal_end
            FROM {admissions.build_rows_sql("time", "end_time")} WHERE died::INTEGER = 1""")
    context.db.execute(f"""
        CREATE TEMP TABLE _life AS
        SELECT patient, min(birth) AS birth, date_trunc('day', min(death)) AS death,
            date_trunc('day', coalesce(max(death_max), max(fatal_end))) + {REST_OF_DAY_SQL}
                AS end_of_life,
            date_trunc('day', min(fatal_start)) AS fatal_start, max(fatal_end) AS fatal_end,
            count(fatal_end) AS fatal_count
        FROM ({" UNION ALL BY NAME ".join(queries)}) GROUP BY patient;
        CREATE TEMP TABLE _life_conflict AS
        SELECT patient, unnest(['birth', 'death']) AS role FROM _life
        WHERE end_of_life < birth OR (isfinite(birth) AND death > birth + {_MAX_LIFE_SQL})
    """)


def _build_life_tests_sql(margin_sql: str) -> tuple[str, str]:
    """Return the conditions that an event is after the death, and that it is outside the life."""
    is_after_death_sql = f"time_min > life.end_of_life + {margin_sql}"
    return (
        is_after_death_sql,
        f"""{is_after_death_sql} OR time_max < life.birth - {BIRTH_MARGIN_SQL}
        OR (isfinite(life.birth) AND time_min > life.birth + {_MAX_LIFE_SQL})""",
    )


def _find_events_outside_life(context: BuildContext, rows: KindRows) -> Findings:
    # Nobody is admitted on a day after their death, although a stay's paperwork can end later.
    margin_sql = "INTERVAL 0 DAY" if rows.name == "admission" else get_margin_sql(rows)
    is_after_death_sql, has_conflict_sql = _build_life_tests_sql(margin_sql)
    context.db.execute(f"""
        CREATE OR REPLACE TEMP TABLE _outside_life AS
        SELECT row_id, life.patient, time, is_doubtful, own_visit.id IS NOT NULL AS has_stay,
            if({is_after_death_sql}, 'death', 'birth') AS role
        FROM {rows.build_rows_sql("time")} AS e {_LIFE_JOIN_SQL} {build_stay_join_sql("visit")}
        WHERE {has_conflict_sql};
        INSERT INTO _life_conflict
        SELECT DISTINCT patient, role FROM _outside_life WHERE NOT is_doubtful
    """)
    for role, reason in (("birth", _BIRTH_REASON), ("death", _DEATH_REASON)):
        rows_sql = f"FROM _outside_life WHERE role = '{role}'"
        yield from rows.find_rows(reason, f"SELECT row_id {rows_sql}")
        if rows.name not in STAY_KINDS:  # the other time of a stay confirms its start
            bound_sql = ", time AS latest" if role == "death" else ""
            yield from rows.find_rows(
                reason, f"SELECT row_id{bound_sql} {rows_sql} AND NOT has_stay", ("time",)
            )


def _find_outcome_conflicts(
    context: BuildContext, admissions: KindRows, are_visits_ordered: bool
) -> Findings:
    """Find the admissions whose outcome or end contradicts the date of death, or another stay."""
    stays_sql = admissions.build_rows_sql("time", "end_time")
    conflict_count = create_temporary_table(
        context,
        "_outcome_conflict",
        f"""FROM (
            SELECT row_id, life.patient, time_min, end_time, died::INTEGER = 1 AS is_fatal,
                end_time_min > end_of_life + {BEDSIDE_MARGIN_SQL} AND time_min <= end_of_life
                    AS ends_after_death,
                CASE died::INTEGER
                    WHEN 1 THEN life.death > end_time_max + {BEDSIDE_MARGIN_SQL}
                    WHEN 0 THEN end_of_life BETWEEN time_max AND end_time_min
                END AS has_other_outcome,
                is_fatal AND {are_visits_ordered} AND EXISTS (
                    FROM {stays_sql} AS later WHERE later.patient = e.patient
                        AND later.time_min > e.end_time_max
                        AND later.died::INTEGER IS DISTINCT FROM 1
                ) AS has_later_stay,
                is_fatal AND (fatal_count > 1 OR life.patient IN (
                    SELECT patient FROM _life_conflict WHERE role = 'death'
                )) AS has_other_death
            FROM {stays_sql} AS e {_LIFE_JOIN_SQL}
        ) WHERE ends_after_death OR has_other_outcome OR has_later_stay OR has_other_death""",
    )
    if not conflict_count:
        return
    context.db.execute("""
        INSERT INTO _life_conflict SELECT patient, 'death' FROM _outcome_conflict
        WHERE ends_after_death OR has_other_outcome OR has_later_stay
    """)
    yield from admissions.find_rows(
        _DEATH_REASON,
        f"""SELECT later.row_id FROM {stays_sql} AS later JOIN _outcome_conflict AS fatal
            ON fatal.patient = later.patient::VARCHAR AND later.time > fatal.end_time
        WHERE fatal.is_fatal AND {are_visits_ordered}""",
    )
    yield from admissions.find_rows(
        _DEATH_REASON,
        """SELECT row_id, time_min AS earliest, end_time AS latest
        FROM _outcome_conflict WHERE ends_after_death""",
        ("end_time",),
    )
    yield from admissions.find_rows(
        _DEATH_REASON,
        "SELECT row_id FROM _outcome_conflict WHERE has_other_outcome OR has_later_stay "
        "OR has_other_death",
        _OUTCOME_ROLES,
        "clear",
    )


def _find_age_conflicts(context: BuildContext, admissions: KindRows) -> Findings:
    if not admissions.has_roles("age"):
        return
    yield from admissions.find_rows(
        "an impossible age",
        f"""SELECT row_id FROM {admissions.build_rows_sql()}
        WHERE age NOT BETWEEN 0 AND {MAX_AGE_YEARS}""",
        ("age", "exact_age"),
        "clear",
    )
    stays_sql = f"""{admissions.build_rows_sql("time")} AS e {_LIFE_JOIN_SQL}"""
    context.db.execute(f"""
        INSERT INTO _life_conflict SELECT life.patient, 'birth' FROM {stays_sql}
        WHERE least(age, {MIN_MASKED_AGE}) NOT BETWEEN
            least(year(time_min) - year(life.birth), {MIN_MASKED_AGE}) - {MAX_AGE_ERROR_YEARS}
            AND year(time_max) - year(life.birth) + {MAX_AGE_ERROR_YEARS}
            AND age IS NOT NULL AND isfinite(life.birth) AND isfinite(time_min)
    """)
    yield from admissions.find_rows(
        _BIRTH_REASON,
        f"""SELECT row_id FROM {stays_sql} WHERE (age IS NULL AND NOT isfinite(life.birth))
            OR life.patient IN (SELECT patient FROM _life_conflict WHERE role = 'birth')""",
        ("age", "exact_age"),
        "clear",
    )


def _find_contradicted_dates(patients: KindRows) -> Findings:
    patients_sql = f"""{patients.build_rows_sql()} AS e {_LIFE_JOIN_SQL}"""
    death_id_sql = f"{patients.get_row_id_column('death')} AS row_id"
    is_contradicted_sql = "life.patient IN (SELECT patient FROM _life_conflict WHERE role = '{}')"
    yield from patients.find_rows(
        _BIRTH_REASON,
        f"""SELECT {patients.get_row_id_column("birth")} AS row_id FROM {patients_sql}
        WHERE {is_contradicted_sql.format("birth")}""",
        ("birth",),
        "clear",
    )
    yield from patients.find_rows(
        _DEATH_REASON,
        f"""SELECT {death_id_sql}, least(life.death, fatal_start) AS earliest FROM {patients_sql}
        WHERE {is_contradicted_sql.format("death")} AND life.death IS NOT NULL""",
        ("death",),
        "clear",
    )
    if patients.has_roles("death"):
        # A joined table of deaths has no row to mark, so the patient's own row is in doubt.
        is_joined = patients.get_row_id_column("death") != "row_id"
        yield from patients.find_rows(
            "a fatal stay with no date of death",
            f"""SELECT row_id, fatal_start AS earliest,
                if({is_contradicted_sql.format("death")}, NULL, fatal_end) AS latest
            FROM {patients_sql} WHERE fatal_count > 0 AND life.death IS NULL""",
            () if is_joined else ("death",),
        )
