"""Clear the dates that stand for "unknown" or "not yet", such as 9999-12-31."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from generator.build.irregular_rows.kind_rows import Findings, KindRows, find_table_rows
from generator.build.irregular_rows.stay_times import build_time_range_sql
from generator.build.output_columns import EARLIEST_EVENT_TIME_COLUMN, is_time_type
from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import (
    INTERNAL_COLUMN_PREFIX,
    SourceLayout,
    is_label_table,
    quote_table_name,
)
from templates.common.sql_quoting import quote_identifier, quote_literal
from templates.compiler.kind_resolution import TIME_ROLES

# No record is outside these years. De-identification moves MIMIC's into 2100 to 2215.
MIN_YEAR, MAX_YEAR = 1850, 2250
# The epochs and limits of common systems, and the dates that people type for "never".
SUSPECT_DATES = (
    *("1858-11-17", "1899-12-30", "1899-12-31", "1900-01-01", "1901-01-01", "1904-01-01"),
    *("1960-01-01", "1969-12-31", "1970-01-01", "2038-01-19", "2049-12-31", "2050-01-01"),
    *("2050-12-31", "2078-12-31", "2079-06-06", "2099-01-01", "2099-12-31", "2100-01-01"),
    *("2100-12-31", "2199-12-31", "2200-01-01", "2200-12-31", "2222-02-22"),
)
# A suspect date is real if the patient has another time this close to it.
NEIGHBOR_INTERVAL_SQL = "INTERVAL 2 YEAR"
# A birth or death can be far from the patient's events, so it is compared with everyone's.
MAX_AGE_SQL = "INTERVAL 105 YEAR"
# A suspect birth date is a placeholder if it is this many times as frequent as any other.
FREQUENT_BIRTH_RATIO = 3
# A few times that follow this many years without any have a mistyped year.
MIN_GAP_YEARS = 15
MAX_MISTYPED_FRACTION = 0.05
_REASON = "a placeholder or mistyped date"
_IS_IMPOSSIBLE_SQL = f"day NOT BETWEEN DATE '{MIN_YEAR}-01-01' AND DATE '{MAX_YEAR}-12-31'"
_IS_SUSPECT_SQL = f"({_IS_IMPOSSIBLE_SQL} OR list_contains({list(SUSPECT_DATES)}::DATE[], day))"
_IS_EVENT_DAY_SQL = f"role <> 'birth' AND NOT {_IS_SUSPECT_SQL}"

type TableColumn = tuple[str, str]


def clear_placeholder_dates(
    context: BuildContext, layout: SourceLayout, kinds: Mapping[str, KindRows]
) -> list[TableColumn]:
    """Set the placeholders in every time column of the patients' tables to NULL.

    List the cells in the table `_placeholder`, and return the published columns that had any.
    """
    time_queries = list(_iter_time_queries(context, layout, kinds.get("patient")))
    if not time_queries:
        return []
    count_queries = (
        f"SELECT '{role}' AS role, day, count(*) AS time_count FROM ({sql}) GROUP BY day"
        for role, sql in time_queries
    )
    context.db.execute(f"CREATE TEMP TABLE _day AS {' UNION ALL '.join(count_queries)}")
    last_year = _find_last_year(context)
    is_candidate_sql = f"({_IS_SUSPECT_SQL} OR day > DATE '{last_year}-12-31')"
    if not context.count_rows(f"_day WHERE {is_candidate_sql}"):
        return []
    times_sql = " UNION ALL ".join(sql for _, sql in time_queries)
    context.db.execute(f"""
        CREATE TEMP TABLE _placeholder AS
        WITH candidate AS MATERIALIZED (
            FROM ({times_sql}) WHERE day IN (SELECT day FROM _day WHERE {is_candidate_sql})
        ), other AS (
            SELECT DISTINCT patient, day FROM ({times_sql})
            WHERE patient IN (SELECT patient FROM candidate) AND {_IS_EVENT_DAY_SQL}
        ), period AS (
            SELECT min(day) AS first_day, median(day) AS middle_day, max(day) AS last_day
            FROM _day WHERE {_IS_EVENT_DAY_SQL} AND year(day) <= {last_year}
        ), frequent_birth AS (
            SELECT day FROM _day WHERE role = 'birth'
            QUALIFY time_count
                > {FREQUENT_BIRTH_RATIO} * max(time_count) FILTER (NOT {_IS_SUSPECT_SQL}) OVER ()
        )
        SELECT table_name, column_name, row_id FROM candidate, period WHERE CASE
            WHEN {_IS_IMPOSSIBLE_SQL} THEN true
            WHEN NOT {_IS_SUSPECT_SQL}
                THEN patient IN (SELECT patient FROM other WHERE year(day) <= {last_year})
            WHEN role = 'birth' THEN day IN (FROM frequent_birth) OR day < coalesce(
                (SELECT min(day) FROM other WHERE other.patient = candidate.patient), middle_day
            ) - {MAX_AGE_SQL} OR day > last_day
            WHEN role = 'death' THEN day NOT BETWEEN
                first_day - {NEIGHBOR_INTERVAL_SQL} AND last_day + {NEIGHBOR_INTERVAL_SQL}
            ELSE NOT EXISTS (
                FROM other WHERE other.patient = candidate.patient AND candidate.day BETWEEN
                    other.day - {NEIGHBOR_INTERVAL_SQL} AND other.day + {NEIGHBOR_INTERVAL_SQL}
            )
        END
    """)
    cleared_columns = context.db.sql(
        "SELECT DISTINCT table_name, column_name FROM _placeholder ORDER BY ALL"
    ).fetchall()
    for table, column in cleared_columns:
        context.db.execute(f"""
            UPDATE {quote_table_name(table)} SET {quote_identifier(column)} = NULL
            WHERE rowid IN ({_build_cleared_rows_sql(table, column)})
        """)
    return [pair for pair in cleared_columns if not pair[1].startswith(INTERNAL_COLUMN_PREFIX)]


def find_cleared_dates(
    context: BuildContext, kinds: Mapping[str, KindRows], cleared_columns: list[TableColumn]
) -> Findings:
    """Find the cells that `clear_placeholder_dates` cleared, and bound their true times."""
    for table, column in cleared_columns:
        cleared_sql = _build_cleared_rows_sql(table, column)
        kind_roles = [
            (rows, role)
            for rows in kinds.values()
            for role in TIME_ROLES
            if rows.get_table(role) == table and column in rows.list_columns(role)
        ]
        for rows, role in kind_roles:
            rows_sql = f"""FROM {rows.build_rows_sql()}
                WHERE {rows.get_row_id_column(role)} IN ({cleared_sql})"""
            yield from rows.find_rows(_REASON, build_time_range_sql(rows, role, rows_sql), (role,))
        if not kind_roles and not is_label_table(table):
            yield from find_table_rows(context, table, _REASON, cleared_sql, [column], "keep")


def _iter_time_queries(
    context: BuildContext, layout: SourceLayout, patients: KindRows | None
) -> Iterator[tuple[str, str]]:
    """Yield each time column's role ("birth", "death" or "time"), and a query for its dates."""
    role_by_column = {
        (patients.get_table(role), column): role
        for role in ("birth", "death")
        if patients
        for column in patients.list_columns(role)
    }
    for table, spec in layout.tables.items():
        if not spec.patient_sql:
            continue
        relation = context.db.sql(f"FROM {quote_table_name(table)}")
        for column, column_type in zip(relation.columns, relation.types, strict=True):
            if is_time_type(str(column_type)) and column != EARLIEST_EVENT_TIME_COLUMN:
                role = role_by_column.get((table, column), "time")
                dates_sql = f"""
                    SELECT {quote_literal(table)} AS table_name, rowid AS row_id,
                        {quote_literal(column)} AS column_name,
                        '{role}' AS role,
                        ({spec.patient_sql})::VARCHAR AS patient,
                        {quote_identifier(column)}::DATE AS day
                    FROM {quote_table_name(table)}"""
                yield role, dates_sql


def _find_last_year(context: BuildContext) -> int:
    """Return the year in which the data end if a few times are far later, or else `MAX_YEAR`."""
    time_counts: list[tuple[int, int]] = context.db.execute(f"""
        SELECT year(day), sum(time_count) FROM _day WHERE NOT {_IS_SUSPECT_SQL}
        GROUP BY 1 ORDER BY 1
    """).fetchall()
    later_count = total_count = sum(count for _, count in time_counts)
    for (year, count), (next_year, _) in pairwise(time_counts):
        later_count -= count
        if next_year - year > MIN_GAP_YEARS and later_count <= MAX_MISTYPED_FRACTION * total_count:
            return year
    return MAX_YEAR


def _build_cleared_rows_sql(table: str, column: str) -> str:
    return f"""SELECT row_id FROM _placeholder
        WHERE table_name = {quote_literal(table)} AND column_name = {quote_literal(column)}"""
