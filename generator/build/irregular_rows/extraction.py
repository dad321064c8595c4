"""Copy the marked rows of the final tables to the schema `irregular`, and delete dropped rows.

`templates.language.irregular_table` describes the copies.
"""

from datetime import datetime

from generator.build.output_columns import (
    IRREGULAR_ID_COLUMN,
    IS_DROPPED_COLUMN,
    PATIENT_COLUMN,
    SPLIT_COLUMN,
    build_storage_cast_sql,
    get_output_column_types,
    has_irregular_rows,
    is_time_type,
)
from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import CostTableSpec, SourceLayout, quote_table_name
from templates.common.sql_quoting import quote_identifier, quote_literal
from templates.language.irregular_table import (
    DURATION_TYPES,
    EARLIEST_TIME_COLUMN,
    IRREGULAR_CATALOG,
    IS_DOUBTFUL_COLUMN,
    IS_GAP_COLUMN,
    LATEST_TIME_COLUMN,
    PATIENT_ID_COLUMN,
    UNCERTAIN_NAMES_COLUMN,
    IrregularTable,
    format_irregular_table_name,
)


def extract_irregular_rows(
    context: BuildContext, layout: SourceLayout, now: datetime
) -> dict[str, IrregularTable]:
    """Create `irregular.TABLE` for each table that still has a marked row, and describe it."""
    context.db.execute(f"CREATE SCHEMA {IRREGULAR_CATALOG}")
    if layout.cost_spec:
        _mark_charges(context, layout.cost_spec)
    marked_tables = context.db.sql("SELECT DISTINCT table_name FROM _irregularity").fetchall()
    irregular_tables = {}
    for (table,) in sorted(marked_tables):
        _copy_marked_rows(context, table, now)
        if context.count_rows(format_irregular_table_name(table)):
            irregular_tables[table] = _describe_irregular_table(context, table)
    return irregular_tables


def delete_dropped_rows(context: BuildContext, layout: SourceLayout) -> None:
    """Delete the rows that an irregularity drops, and count them under its reason."""
    for table in layout.tables:
        if not has_irregular_rows(context, table):
            continue
        table_sql = quote_table_name(table)
        counts = context.db.sql(f"""
            SELECT reason, count(*) FROM (
                SELECT min(reason) AS reason FROM {table_sql}
                JOIN _irregularity ON _irregularity.id = {IRREGULAR_ID_COLUMN}
                WHERE {IS_DROPPED_COLUMN} AND _irregularity.is_doubtful
                    AND _irregularity.id NOT IN (FROM _gap)
                GROUP BY {IRREGULAR_ID_COLUMN}
            ) GROUP BY 1 ORDER BY 1
        """).fetchall()
        for reason, row_count in counts:
            context.record_excluded_rows(table, reason, row_count)
        context.db.execute(f"DELETE FROM {table_sql} WHERE {IS_DROPPED_COLUMN}")


def _mark_charges(context: BuildContext, cost_spec: CostTableSpec) -> None:
    """Give each synthetic charge the doubts about its event's existence, time and visit."""
    time_column = cost_spec.column_renames.get("chargetime", "chargetime")
    visit_sql = quote_literal(cost_spec.visit_column)
    context.db.execute(f"""
        INSERT INTO _irregularity
        FROM (
            SELECT * REPLACE (
                'cost' AS table_name,
                list_concat(
                    if(is_event_time, [{quote_literal(time_column)}], []),
                    list_intersect(columns, [{visit_sql}])
                ) AS columns
            )
            FROM _irregularity
            WHERE table_name IN ({", ".join(map(quote_literal, cost_spec.item_sql_by_table))})
        )
        WHERE (is_doubtful OR len(columns) > 0) AND id NOT IN (FROM _gap)
    """)


def _copy_marked_rows(context: BuildContext, table: str, now: datetime) -> None:
    type_by_column = get_output_column_types(context, table)
    marks_sql = f"FROM _irregularity WHERE table_name = {quote_literal(table)}"
    time_names_sql = ", ".join(
        quote_literal(column) for column, type_ in type_by_column.items() if is_time_type(type_)
    )
    listed_columns = [
        column
        for (column,) in context.db.sql(
            f"SELECT DISTINCT unnest(map_keys(possible_values)) {marks_sql} ORDER BY 1"
        ).fetchall()
    ]
    value_lists_sql = "".join(
        f", flatten(list(possible_values[{quote_literal(column)}])) AS values_{i}"
        for i, column in enumerate(listed_columns)
    )
    value_joins_sql = " ".join(
        f"LEFT JOIN LATERAL (SELECT DISTINCT unnest(marks.values_{i}) AS value) AS possible_{i} "
        "ON true"
        for i in range(len(listed_columns))
    )
    may_be_future_sql = f"marks.latest + patient.shift > TIMESTAMP '{now}'"

    select_list, uncertain_times = [], []
    for column, column_type in type_by_column.items():
        value_sql = f"r.{quote_identifier(column)}"
        is_uncertain_sql = f"list_contains(marks.columns, {quote_literal(column)})"
        if is_time_type(column_type):
            uncertain_times.append(f"if({is_uncertain_sql}, {value_sql}::TIMESTAMP, NULL)")
            # A time that could be later than "now" could also be NULL.
            value_sql = f"if({is_uncertain_sql} AND {may_be_future_sql}, NULL, {value_sql})"
        else:
            possible_sql = "NULL"
            if column in listed_columns:
                possible_sql = f"possible_{listed_columns.index(column)}.value::{column_type}"
            value_sql = f"if({is_uncertain_sql}, {possible_sql}, {value_sql})"
        select_list.append(
            f"{build_storage_cast_sql(value_sql, column_type)} AS {quote_identifier(column)}"
        )
    published_times_sql = ", ".join([*uncertain_times, "NULL"])
    context.db.execute(f"""
        CREATE TABLE {format_irregular_table_name(table)} AS
        WITH marks AS (
            SELECT id, list_sort(list_distinct(flatten(list(columns)))) AS columns,
                bool_or(is_doubtful) AS is_doubtful, bool_or(is_event_time) AS is_event_time,
                min(earliest) FILTER (has_time) AS earliest, max(latest) FILTER (has_time) AS latest
                {value_lists_sql}
            FROM (SELECT *, list_has_any(columns, [{time_names_sql}]) AS has_time {marks_sql})
            GROUP BY id
        )
        SELECT {", ".join(select_list)}, patient.id AS {PATIENT_ID_COLUMN},
            marks.is_doubtful OR (marks.is_event_time AND {may_be_future_sql})
                AS {IS_DOUBTFUL_COLUMN},
            marks.id IN (FROM _gap) AS {IS_GAP_COLUMN},
            marks.columns AS {UNCERTAIN_NAMES_COLUMN},
            least(marks.earliest + patient.shift, {published_times_sql}) AS {EARLIEST_TIME_COLUMN},
            greatest(marks.latest + patient.shift, {published_times_sql}) AS {LATEST_TIME_COLUMN},
            r.{SPLIT_COLUMN}
        FROM {quote_table_name(table)} AS r
        JOIN marks ON marks.id = r.{IRREGULAR_ID_COLUMN}
        JOIN (
            SELECT patient AS id, id_rank, to_days(shift_days::INTEGER) AS shift
            FROM _patient_assignment
        ) AS patient ON patient.id_rank = r.{PATIENT_COLUMN}
        {value_joins_sql}
        ORDER BY ALL
    """)


def _describe_irregular_table(context: BuildContext, table: str) -> IrregularTable:
    type_by_column = get_output_column_types(context, table)
    rows_sql = format_irregular_table_name(table)
    names_sql = f"SELECT DISTINCT unnest({UNCERTAIN_NAMES_COLUMN}) FROM {rows_sql} ORDER BY 1"
    names = [name for (name,) in context.db.sql(names_sql).fetchall()]
    uncertain_columns = [name for name in names if name not in DURATION_TYPES]

    def is_unknown(column: str) -> bool:
        is_uncertain_sql = f"list_contains({UNCERTAIN_NAMES_COLUMN}, {quote_literal(column)})"
        condition_sql = f"{is_uncertain_sql} AND {quote_identifier(column)} IS NULL"
        return context.count_rows(f"{rows_sql} WHERE {condition_sql}") > 0

    return IrregularTable(
        columns=list(type_by_column),
        has_doubtful_rows=context.count_rows(f"{rows_sql} WHERE {IS_DOUBTFUL_COLUMN}") > 0,
        has_gaps=context.count_rows(f"{rows_sql} WHERE {IS_GAP_COLUMN}") > 0,
        uncertain_columns=uncertain_columns,
        unknown_columns=list(filter(is_unknown, uncertain_columns)),
        time_columns=[name for name in uncertain_columns if is_time_type(type_by_column[name])],
        uncertain_durations=[name for name in names if name in DURATION_TYPES],
    )
