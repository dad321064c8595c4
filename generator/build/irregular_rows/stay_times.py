"""Check the start and end times of stays and orders, and bound an unknown time by its stay."""

from collections.abc import Mapping

from generator.build.irregular_rows.kind_rows import (
    REST_OF_DAY_SQL,
    Findings,
    KindRows,
    create_temporary_table,
)
from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import SourceLayout

DATE_ONLY_REASON = "a date with no time of day"
ID_ROLE_BY_STAY_KIND = {"admission": "visit", "icu_stay": "stay"}
STAY_KINDS = (*ID_ROLE_BY_STAY_KIND, "care_unit")
# Events that are recorded as they happen. Others, such as results and codes, can lag.
BEDSIDE_KINDS = (*STAY_KINDS, "vital", "intake", "output")
BEDSIDE_MARGIN_SQL = "INTERVAL 2 DAY"
PAPERWORK_MARGIN_SQL = "INTERVAL 7 DAY"
# If one of a stay's times is wrong, the true one is taken to be this close to the other.
LONG_STAY_SQL = "INTERVAL 90 DAY"
# An open stay that began this long before the end of the data was never closed.
MAX_OPEN_STAY_SQL = "INTERVAL 1 YEAR"


def get_margin_sql(rows: KindRows) -> str:
    """Return how long before its stay, or after its stay or a death, an event is still normal."""
    return BEDSIDE_MARGIN_SQL if rows.name in BEDSIDE_KINDS else PAPERWORK_MARGIN_SQL


def list_stay_roles(rows: KindRows) -> list[str]:
    """Return the roles by which `rows` refer to the stays that contain them."""
    if rows.name == "admission":
        return []
    roles = ("visit",) if rows.name == "icu_stay" else ("visit", "stay")
    return list(filter(rows.has_roles, roles))


def create_stay_ranges(context: BuildContext, kinds: Mapping[str, KindRows]) -> None:
    """Create or replace `_visit_range` and `_stay_range`, for admissions and ICU stays.

    A stay lies between `first_time` and `last_time`, which may be infinite. `start_max` is its
    latest possible start if the start is marked, and otherwise NULL.
    """
    for kind_name, id_role in ID_ROLE_BY_STAY_KIND.items():
        rows_sql = "SELECT NULL, NULL, NULL::TIMESTAMP, NULL::TIMESTAMP, NULL::TIMESTAMP LIMIT 0"
        if (rows := kinds.get(kind_name)) and rows.has_roles(id_role):
            rows_sql = f"""
                SELECT patient, {id_role}, coalesce(time_min, '-infinity'),
                    coalesce(end_time_max, 'infinity'), if(time_is_marked, time_max, NULL)
                FROM {rows.build_rows_sql("time", "end_time")} WHERE {id_role} IS NOT NULL"""
        context.db.execute(f"""
            CREATE OR REPLACE TEMP TABLE _{id_role}_range AS
            SELECT * REPLACE (patient::VARCHAR AS patient, id::VARCHAR AS id)
            FROM ({rows_sql}) AS stays(patient, id, first_time, last_time, start_max)
        """)


def build_stay_join_sql(id_role: str) -> str:
    """Return a join of the rows `e` to their stays, with the alias `own_ROLE`."""
    return f"""LEFT JOIN _{id_role}_range AS own_{id_role}
        ON own_{id_role}.patient = e.patient::VARCHAR AND own_{id_role}.id = e.{id_role}::VARCHAR"""


def build_time_range_sql(rows: KindRows, role: str, rows_sql: str) -> str:
    """Return a query that bounds the unknown time `role` in each row of the query `rows_sql`."""
    earliest, latest = ["NULL"], ["NULL"]
    if role == "time" and rows.name in STAY_KINDS:
        latest.append(f"e.end_time + {REST_OF_DAY_SQL}")
    elif role == "end_time":
        earliest.append("e.time")
    # An order can run past its stay.
    stay_roles = list_stay_roles(rows) if role == "time" or rows.name in STAY_KINDS else []
    for id_role in stay_roles:
        earliest.append(f"own_{id_role}.first_time - {get_margin_sql(rows)}")
        latest.append(f"own_{id_role}.last_time + {get_margin_sql(rows)}")
    return f"""
        SELECT e.{rows.get_row_id_column(role)} AS row_id,
            greatest({", ".join(earliest)}) AS earliest, least({", ".join(latest)}) AS latest
        FROM ({rows_sql}) AS e {" ".join(map(build_stay_join_sql, stay_roles))}"""


def find_reversed_times(context: BuildContext, rows: KindRows) -> Findings:
    """Find the rows that end before they start."""
    if not rows.has_roles("time", "end_time"):
        return
    if not context.count_rows(f"{rows.build_rows_sql()} WHERE end_time < time"):
        return

    def build_reversed_rows_sql() -> str:
        return f"FROM {rows.build_rows_sql('time', 'end_time')} WHERE end_time_max < time_min"

    yield from rows.find_rows(
        DATE_ONLY_REASON,
        f"""SELECT row_id, time AS earliest, end_time + {REST_OF_DAY_SQL} AS latest
        {build_reversed_rows_sql()} AND end_time = date_trunc('day', time)""",
        ("end_time",),
    )
    reason = "ends before it starts"
    if rows.name in STAY_KINDS:
        range_sql = f"end_time - {LONG_STAY_SQL} AS earliest, time + {LONG_STAY_SQL} AS latest"
        rows_sql = f"SELECT row_id, {range_sql} {build_reversed_rows_sql()}"
        yield from rows.find_rows(reason, rows_sql, ("time", "end_time"))
    else:
        rows_sql = f"SELECT row_id, time AS earliest {build_reversed_rows_sql()}"
        yield from rows.find_rows(reason, rows_sql, ("end_time",), "clear")


def find_unclosed_stays(
    context: BuildContext, layout: SourceLayout, kinds: Mapping[str, KindRows]
) -> Findings:
    """Find the stays that have no end time although other rows show that they have ended."""
    for rows in (kinds[name] for name in STAY_KINDS if name in kinds):
        if not rows.has_roles("end_time"):
            continue
        stays_sql = rows.build_rows_sql("time", "end_time")
        open_stays_sql = f"{stays_sql} WHERE end_time IS NULL AND NOT end_time_is_marked"
        if not context.count_rows(open_stays_sql):
            continue
        is_comparable_sql = "true" if layout.schema_map.visits_ordered else "other.visit = e.visit"
        # Each bound is NULL unless it shows that the stay has ended.
        bounds = [
            f"""(SELECT min(other.time_max) FROM {stays_sql} AS other WHERE {is_comparable_sql}
                AND other.patient = e.patient AND other.time > e.time)""",
            "if(e.died::INTEGER = 1, TIMESTAMP 'infinity', NULL)",
        ]
        if rows.name != "admission":
            bounds.append("nullif(own_visit.last_time, 'infinity')")
            bounds.append(f"""(SELECT min(first_time) FROM _visit_range AS other
                WHERE other.patient = e.patient::VARCHAR AND other.first_time > e.time
                    AND other.id IS DISTINCT FROM e.visit::VARCHAR
                    AND {layout.schema_map.visits_ordered})""")
        if patients := kinds.get("patient"):
            bounds.append(f"""(SELECT max(death_max) FROM {patients.build_rows_sql("death")} AS p
                WHERE p.patient = e.patient AND p.death >= date_trunc('day', e.time))""")
        last_time_sql = "(SELECT max(time_min) FROM _extent WHERE patient = e.patient::VARCHAR)"
        if not layout.should_shift_times:  # the patients share a calendar
            stays_end_sql = f"(SELECT max(greatest(time_min, end_time_min)) FROM {stays_sql})"
            last_time_sql = f"greatest({last_time_sql}, {stays_end_sql})"
            if layout.now:
                last_time_sql = f"TIMESTAMP '{layout.now}'"
        bounds.append(
            f"if(e.time + {MAX_OPEN_STAY_SQL} < {last_time_sql}, TIMESTAMP 'infinity', NULL)"
        )
        yield from rows.find_rows(
            "a stay that has ended has no end time",
            f"""FROM (
                SELECT row_id, time_min AS earliest, least({", ".join(bounds)}) AS latest
                FROM (FROM {open_stays_sql}) AS e {build_stay_join_sql("visit")}
            ) WHERE latest IS NOT NULL""",
            ("end_time",),
        )


def find_overlapping_stays(context: BuildContext, kinds: Mapping[str, KindRows]) -> Findings:
    """Find a patient's admissions, or ICU stays, that overlap.

    If one contains the other, they may be two records of one stay. Otherwise, the first ended and
    the second began at some time in the overlap.
    """
    reason = "overlaps another stay"
    for rows in (kinds[name] for name in ID_ROLE_BY_STAY_KIND if name in kinds):
        stays_sql = rows.build_rows_sql("time", "end_time")
        overlap_count = create_temporary_table(
            context,
            "_overlap",
            f"""SELECT a.row_id AS first_id, b.row_id AS second_id, b.time AS start_time,
                a.end_time, a.time = b.time OR b.end_time <= a.end_time AS is_nested
            FROM {stays_sql} AS a JOIN {stays_sql} AS b ON a.patient = b.patient
                AND a.row_id <> b.row_id AND a.time <= b.time AND b.time_max < a.end_time_min""",
        )
        if not overlap_count:
            continue
        nested_sql = "SELECT unnest([first_id, second_id]) AS row_id FROM _overlap WHERE is_nested"
        yield from rows.find_rows(reason, nested_sql)
        for role, id_column in (("end_time", "first_id"), ("time", "second_id")):
            yield from rows.find_rows(
                reason,
                f"""SELECT {id_column} AS row_id, min(start_time) AS earliest,
                    max(end_time) AS latest
                FROM _overlap WHERE is_nested IS NOT TRUE GROUP BY 1""",
                (role,),
            )
