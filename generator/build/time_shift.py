"""Shift each patient's times, and remove everything that is not yet known at "now"."""

from datetime import datetime

from generator.build.output_columns import (
    EARLIEST_EVENT_TIME_COLUMN,
    IRREGULAR_ID_COLUMN,
    IS_DROPPED_COLUMN,
    PATIENT_COLUMN,
    SPLIT_COLUMN,
    TIME_COLUMN,
    get_output_column_types,
    has_irregular_rows,
    is_time_type,
)
from generator.sources.common.build_context import BuildContext
from generator.sources.common.kind_queries import find_referenced_columns
from generator.sources.common.layout import (
    INTERNAL_COLUMN_PREFIX,
    SourceLayout,
    TableSpec,
    quote_table_name,
)
from templates.common.sql_quoting import quote_identifier

_DROP_REASONS = ("its patient is not in the cohort", "later than now", "not yet recorded at now")
# An index into _DROP_REASONS, or NULL for a row that is kept.
_DROP_REASON_COLUMN = f"{INTERNAL_COLUMN_PREFIX}drop_reason"
_RECORDED_TIME_COLUMN = f"{INTERNAL_COLUMN_PREFIX}recorded"


def shift_times_and_drop_future_rows(
    context: BuildContext, layout: SourceLayout, now: datetime
) -> None:
    """Rewrite every patient table according to `_patient_assignment` and its `TableSpec`.

    The tables lose the source's internal columns, and gain those in `output_columns`.
    """
    spec_by_table = {table: spec for table, spec in layout.tables.items() if spec.patient_sql}
    context.execute_concurrently(
        f"CREATE OR REPLACE TABLE {quote_table_name(table)} AS "
        + _build_shifted_rows_sql(context, table, spec, now)
        for table, spec in spec_by_table.items()
    )
    dropped_table_by_table = {table: f"_dropped_{i}" for i, table in enumerate(spec_by_table)}
    for table, dropped_table in dropped_table_by_table.items():
        _move_dropped_rows(context, table, dropped_table)
    _clear_future_stay_ids(context, layout, "admission", "visit", dropped_table_by_table)
    _clear_future_stay_ids(context, layout, "icu_stay", "stay", dropped_table_by_table)
    for statement in layout.post_shift_statements:
        context.db.execute(statement)


def _build_shifted_rows_sql(
    context: BuildContext, table: str, spec: TableSpec, now: datetime
) -> str:
    def build_shift_sql(column_sql: str) -> str:
        time_sql = f"date_trunc('second', _event.{column_sql}::TIMESTAMP)"
        return f"({time_sql} + to_days(_assignment.shift_days::INTEGER))"

    def build_is_future_sql(column_sql: str) -> str:
        return f"{build_shift_sql(column_sql)} > TIMESTAMP '{now}'"

    select_list = []
    for column, column_type in get_output_column_types(context, table).items():
        column_sql = quote_identifier(column)
        value_sql = f"_event.{column_sql}"
        # The value becomes NULL if any of these times is in the future.
        masking_times = [
            quote_identifier(end_time_column)
            for end_time_column, masked_columns in spec.masked_columns_by_end_time.items()
            if column in masked_columns
        ]
        if is_time_type(column_type):
            value_sql = build_shift_sql(column_sql)
            masking_times.append(column_sql)
        if masking_times:
            is_masked_sql = " OR ".join(map(build_is_future_sql, masking_times))
            value_sql = f"CASE WHEN {is_masked_sql} THEN NULL ELSE {value_sql} END"
        select_list.append(f"{value_sql} AS {column_sql}")
    is_later_sql = build_is_future_sql(TIME_COLUMN)
    is_unrecorded_sql = build_is_future_sql(_RECORDED_TIME_COLUMN)
    if has_irregular_rows(context, table):
        select_list += [IRREGULAR_ID_COLUMN, IS_DROPPED_COLUMN]
        # If a future time may be wrong, so may the time at which the row was recorded.
        is_unrecorded_sql += f" AND ({is_later_sql}) IS NOT TRUE"
        is_later_sql = (
            f"coalesce({build_is_future_sql(EARLIEST_EVENT_TIME_COLUMN)}, {is_later_sql})"
        )
    return f"""
        SELECT {", ".join(select_list)},
            _assignment.id_rank AS {PATIENT_COLUMN},
            _assignment.split AS {SPLIT_COLUMN},
            {build_shift_sql(TIME_COLUMN)} AS {TIME_COLUMN},
            CASE WHEN _assignment.patient IS NULL THEN 0
                WHEN {is_later_sql} THEN 1
                WHEN {is_unrecorded_sql} THEN 2
            END AS {_DROP_REASON_COLUMN}
        FROM (
            SELECT *, ({spec.patient_sql})::VARCHAR AS {PATIENT_COLUMN},
                ({spec.time_sql or "NULL"})::TIMESTAMP AS {TIME_COLUMN},
                ({spec.recorded_time_sql or "NULL"})::TIMESTAMP AS {_RECORDED_TIME_COLUMN}
            FROM {quote_table_name(table)}
        ) AS _event
        LEFT JOIN _patient_assignment AS _assignment
            ON _assignment.patient = _event.{PATIENT_COLUMN}
    """


def _move_dropped_rows(context: BuildContext, table: str, dropped_table: str) -> None:
    """Move the rows that have a drop reason to the new table `dropped_table`, and count them."""
    rows_sql = f"FROM {quote_table_name(table)} WHERE {_DROP_REASON_COLUMN} IS NOT NULL"
    context.db.execute(f"CREATE TEMP TABLE {dropped_table} AS {rows_sql}; DELETE {rows_sql}")
    counts_sql = f"SELECT {_DROP_REASON_COLUMN}, count(*) FROM {dropped_table} GROUP BY 1"
    row_count_by_index = dict(context.db.sql(counts_sql).fetchall())
    for index, drop_reason in enumerate(_DROP_REASONS):
        context.record_excluded_rows(table, drop_reason, row_count_by_index.get(index, 0))


def _clear_future_stay_ids(
    context: BuildContext,
    layout: SourceLayout,
    stay_kind_name: str,
    id_role: str,
    dropped_table_by_table: dict[str, str],
) -> None:
    """Set `id_role` to NULL in every row that refers to a dropped stay.

    For example, an emergency-department test must not reveal an admission that starts after "now".
    """
    id_column_by_kind = {}
    for kind_name, kind in layout.schema_map.kinds.items():
        match find_referenced_columns(kind, kind.roles.get(id_role, "NULL")):
            case [(table, column)] if table in dropped_table_by_table:
                id_column_by_kind[kind_name] = (table, column)
    if stay_kind_name not in id_column_by_kind:
        return
    stay_table, key_column = id_column_by_kind[stay_kind_name]
    key_sql = f"{quote_identifier(key_column)}::VARCHAR"
    dropped_ids_sql = f"""
        SELECT {key_sql} FROM {dropped_table_by_table[stay_table]}
        EXCEPT SELECT {key_sql} FROM {quote_table_name(stay_table)}
    """
    if not context.count_rows(f"({dropped_ids_sql})"):
        return
    for table, column in set(id_column_by_kind.values()):
        context.db.execute(f"""
            UPDATE {quote_table_name(table)} SET {quote_identifier(column)} = NULL
            WHERE {quote_identifier(column)}::VARCHAR IN ({dropped_ids_sql})
        """)
