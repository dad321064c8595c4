"""Mark the irregular rows of the source's tables, before their times are shifted.

Each mark is a row of the table `_irregularity`. A marked row refers to its marks by the internal
column `IRREGULAR_ID_COLUMN`, which the later steps of the build preserve.
"""

from dataclasses import replace
from datetime import datetime

from sqlglot import exp

from generator.build.irregular_rows.checks import iter_standard_irregularities
from generator.build.irregular_rows.clock_changes import find_clock_changes
from generator.build.output_columns import (
    EARLIEST_EVENT_TIME_COLUMN,
    IRREGULAR_ID_COLUMN,
    IS_DROPPED_COLUMN,
)
from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity, RecordGap
from generator.sources.common.kind_queries import parse_expression
from generator.sources.common.layout import SourceLayout, TableSpec, quote_table_name
from templates.common.sql_quoting import quote_identifier, quote_literal

_ID_BITS_PER_TABLE = 40  # an id is the table's index followed by the row's `rowid`


def mark_irregular_rows(context: BuildContext, layout: SourceLayout) -> None:
    """Apply the source's own irregularities, and then the checks that all sources share.

    Each one sees the cells that the earlier ones have cleared.
    """
    context.db.execute("""
        CREATE TABLE _irregularity (
            table_name VARCHAR, id BIGINT, reason VARCHAR, columns VARCHAR[],
            is_doubtful BOOLEAN, is_event_time BOOLEAN, earliest TIMESTAMP, latest TIMESTAMP,
            possible_values MAP(VARCHAR, VARCHAR[])
        )
    """)
    for table, spec in layout.tables.items():
        for irregularity in spec.irregularities:
            if not irregularity.until_sql:
                _mark_rows(context, layout, table, irregularity)
    for table, irregularity in iter_standard_irregularities(context, layout):
        _mark_rows(context, layout, table, irregularity)
    context.db.execute("CREATE TABLE _gap (id BIGINT)")
    for table, spec in layout.tables.items():
        for gap in spec.gaps:
            _add_placeholder_rows(context, layout, table, gap)


def mark_pending_rows(context: BuildContext, layout: SourceLayout, now: datetime) -> None:
    """Apply the irregularities that depend on "now". Requires `_patient_assignment`."""
    for table, irregularity in find_clock_changes(context, layout, now):
        _mark_rows(context, layout, table, irregularity)
    for table, spec in layout.tables.items():
        unshifted_now_sql = f"""(
            SELECT TIMESTAMP '{now}' - to_days(_shift_days::INTEGER)
            FROM (SELECT patient AS _id, shift_days AS _shift_days FROM _patient_assignment)
            WHERE _id = ({spec.patient_sql})::VARCHAR)"""
        for irregularity in spec.irregularities:
            if until_sql := irregularity.until_sql:
                is_pending_sql = f"({until_sql}) > {unshifted_now_sql}"
                condition_sql = f"({irregularity.condition_sql}) AND {is_pending_sql}"
                pending_irregularity = replace(irregularity, condition_sql=condition_sql)
                _mark_rows(context, layout, table, pending_irregularity)


def _mark_rows(
    context: BuildContext, layout: SourceLayout, table: str, irregularity: Irregularity
) -> None:
    table_sql = quote_table_name(table)
    id_offset = list(layout.tables).index(table) << _ID_BITS_PER_TABLE
    # The common case is that no row matches, which this tests without planning the other SQL.
    [(row_count,)] = context.db.execute(f"""
        CREATE OR REPLACE TEMP TABLE _matched AS
        SELECT r.rowid AS row_id FROM {table_sql} AS r WHERE {irregularity.condition_sql}
    """).fetchall()
    if not row_count:
        return
    for copied_table, *pair in context.copied_columns:
        if copied_table == table and not set(pair).isdisjoint(irregularity.columns):
            columns = tuple(dict.fromkeys([*irregularity.columns, *pair]))
            irregularity = replace(irregularity, columns=columns)
    is_dropped = irregularity.action == "drop"
    is_event_time = _has_event_time_column(layout.tables[table], irregularity)
    earliest_sql, latest_sql = irregularity.time_range_sql
    possible_values_sql = ", ".join(
        f"{quote_literal(column)}: ({values_sql})::VARCHAR[]"
        for column, values_sql in irregularity.possible_values_sql.items()
    )
    context.db.execute(f"""
        CREATE OR REPLACE TEMP TABLE _marks AS
        SELECT {quote_literal(table)}, r.rowid + {id_offset} AS id,
            {quote_literal(irregularity.reason)},
            [{", ".join(map(quote_literal, irregularity.columns))}],
            {is_dropped or not irregularity.columns}, {is_event_time},
            coalesce(({earliest_sql})::TIMESTAMP, '-infinity') AS earliest,
            coalesce(({latest_sql})::TIMESTAMP, 'infinity'), MAP {{{possible_values_sql}}}
        FROM (SELECT rowid, * FROM {table_sql} WHERE rowid IN (FROM _matched)) AS r;
        INSERT INTO _irregularity FROM _marks;
        ALTER TABLE {table_sql} ADD COLUMN IF NOT EXISTS {IRREGULAR_ID_COLUMN} BIGINT;
        ALTER TABLE {table_sql} ADD COLUMN IF NOT EXISTS {IS_DROPPED_COLUMN} BOOLEAN DEFAULT false;
        ALTER TABLE {table_sql} ADD COLUMN IF NOT EXISTS {EARLIEST_EVENT_TIME_COLUMN} TIMESTAMP
    """)
    assignments = [f"{IRREGULAR_ID_COLUMN} = _marks.id"]
    if is_dropped:
        assignments.append(f"{IS_DROPPED_COLUMN} = true")
    if is_event_time:
        assignments.append(
            f"{EARLIEST_EVENT_TIME_COLUMN} = least({EARLIEST_EVENT_TIME_COLUMN}, _marks.earliest)"
        )
    if irregularity.action != "keep":
        assignments += [f"{quote_identifier(column)} = NULL" for column in irregularity.columns]
    context.db.execute(f"""
        UPDATE {table_sql} AS r SET {", ".join(assignments)}
        FROM _marks WHERE _marks.id = r.rowid + {id_offset}
    """)


def _add_placeholder_rows(
    context: BuildContext, layout: SourceLayout, table: str, gap: RecordGap
) -> None:
    """Insert the rows of `gap`, mark them as dropped, and add their ids to the table `_gap`."""
    table_sql = quote_table_name(table)
    [(last_row_id,)] = context.db.sql(f"SELECT max(rowid) FROM {table_sql}").fetchall()
    if last_row_id is None:  # nothing is asked about an empty table
        return
    insert_sql = f"INSERT INTO {table_sql} BY NAME {gap.rows_sql}"
    [(row_count,)] = context.db.execute(insert_sql).fetchall()
    if not row_count:
        return
    is_new_sql = f"rowid > {last_row_id}"
    irregularity = Irregularity(
        gap.reason, is_new_sql, gap.columns, "drop", gap.time_range_sql, gap.possible_values_sql
    )
    _mark_rows(context, layout, table, irregularity)
    context.db.execute(
        f"INSERT INTO _gap SELECT {IRREGULAR_ID_COLUMN} FROM {table_sql} WHERE {is_new_sql}"
    )


def _has_event_time_column(spec: TableSpec, irregularity: Irregularity) -> bool:
    """Return whether a column that decides if the row is later than "now" is uncertain."""
    time_columns = parse_expression(spec.time_sql or "NULL").find_all(exp.Column)
    return any(column.name in irregularity.columns for column in time_columns)
