"""Finalize the shifted tables: shuffle values, sort and number the rows, and add costs."""

from dataclasses import replace

from generator.build.output_columns import (
    IRREGULAR_ID_COLUMN,
    IS_DROPPED_COLUMN,
    PATIENT_COLUMN,
    SPLIT_COLUMN,
    TIME_COLUMN,
    get_output_column_types,
    has_irregular_rows,
)
from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import (
    INTERNAL_COLUMN_PREFIX,
    CostTableSpec,
    SourceLayout,
    TableSpec,
    quote_table_name,
)
from templates.common.errors import EhrqaError
from templates.common.sql_quoting import quote_identifier, quote_literal

MAX_PRICE_FACTOR = 5  # prices are log-uniform within this factor of the table's typical price
DEFAULT_TYPICAL_PRICE = 50


def finalize_tables(context: BuildContext, layout: SourceLayout) -> SourceLayout:
    """Rewrite the tables in their final order, and return `layout` with any `cost` table added.

    Raises:
        EhrqaError: Shuffling was requested, but no table has `shuffle_columns`.
    """
    if context.options.shuffle_values:
        _shuffle_tables(context, layout)
    context.execute_concurrently(
        _build_sort_table_sql(context, table, spec) for table, spec in layout.tables.items()
    )
    if not layout.cost_spec:
        return layout
    _create_cost_table(context, layout, layout.cost_spec)
    cost_table_spec = TableSpec(
        patient_sql=layout.cost_spec.patient_column,
        row_id_column=layout.cost_spec.column_renames.get("row_id", "row_id"),
    )
    context.db.execute(_build_sort_table_sql(context, "cost", cost_table_spec))
    return replace(layout, tables={**layout.tables, "cost": cost_table_spec})


def _build_sort_key_sql(context: BuildContext, table: str, spec: TableSpec) -> str:
    """Sort by patient, time and then every column, so that the source's row order has no effect."""
    leading_columns = [PATIENT_COLUMN, TIME_COLUMN] if spec.patient_sql else []
    output_columns = map(quote_identifier, get_output_column_types(context, table))
    sort_keys = [*leading_columns, *output_columns]
    if has_irregular_rows(context, table):  # dropped rows come last, and leave no gap in the ids
        sort_keys = [IS_DROPPED_COLUMN, *sort_keys, f"{IRREGULAR_ID_COLUMN} IS NULL"]
    return ", ".join(sort_keys)


def _build_sort_table_sql(context: BuildContext, table: str, spec: TableSpec) -> str:
    table_sql = quote_table_name(table)
    rows_sql = f"FROM {table_sql} ORDER BY {_build_sort_key_sql(context, table, spec)}"
    if spec.row_id_column:
        row_id_column = quote_identifier(spec.row_id_column)
        rows_sql = f"SELECT row_number() OVER () - 1 AS {row_id_column}, * FROM ({rows_sql})"
    return f"CREATE OR REPLACE TABLE {table_sql} AS {rows_sql}"


def _shuffle_tables(context: BuildContext, layout: SourceLayout) -> None:
    spec_by_table = {table: spec for table, spec in layout.tables.items() if spec.shuffle_columns}
    if not spec_by_table:
        raise EhrqaError(
            f"--source {context.options.source} has no values that can be shuffled. "
            "Remove --shuffle-values."
        )
    for table, spec in spec_by_table.items():
        _shuffle_values(context, table, spec)


def _shuffle_values(context: BuildContext, table: str, spec: TableSpec) -> None:
    """Permute the values of `spec.shuffle_columns` among the row groups of each split.

    A group is a single row, unless the table has a `shuffle_group_column`. Its id is the index of
    its first row. That row is repeated once for each row of the donor group, and supplies the
    columns that are not shuffled, such as the patient and the time. A group with an irregular row
    keeps its values, so that it stays with the patient whose questions it affects.
    """
    row_index = f"{INTERNAL_COLUMN_PREFIX}row_index"
    group_id = f"{INTERNAL_COLUMN_PREFIX}group_id"
    pool_id = f"{INTERNAL_COLUMN_PREFIX}pool_id"  # groups exchange values only within a pool
    group_key = row_index
    if spec.shuffle_group_column:
        group_key = f"{PATIENT_COLUMN}, {quote_identifier(spec.shuffle_group_column)}"
    sort_key = _build_sort_key_sql(context, table, spec)
    is_irregular_sql = "false"
    if has_irregular_rows(context, table):
        is_irregular_sql = f"{IRREGULAR_ID_COLUMN} IS NOT NULL"
    replacements = ", ".join(
        f"donor.{column} AS {column}" for column in map(quote_identifier, spec.shuffle_columns)
    )
    context.db.execute(f"""
        CREATE OR REPLACE TABLE {quote_table_name(table)} AS
        WITH numbered AS (
            SELECT *, row_number() OVER (ORDER BY {sort_key}) AS {row_index}
            FROM {quote_table_name(table)}
        ), events AS MATERIALIZED (
            SELECT *, min({row_index}) OVER same_group AS {group_id},
                if(bool_or({is_irregular_sql}) OVER same_group, {group_id}, 0) AS {pool_id}
            FROM numbered WINDOW same_group AS (PARTITION BY {group_key})
        ), permutation AS MATERIALIZED (
            SELECT {group_id} AS group_id, ({SPLIT_COLUMN}, {pool_id}) AS pool,
                row_number() OVER (PARTITION BY pool ORDER BY {group_id}) AS sorted_rank,
                row_number() OVER (
                    PARTITION BY pool
                    ORDER BY draw({quote_literal(table)}, {group_id}), {group_id}
                ) AS shuffled_rank
            FROM events WHERE {row_index} = {group_id}
        )
        SELECT recipient.* EXCLUDE ({row_index}, {group_id}, {pool_id}) REPLACE ({replacements})
        FROM events AS recipient
        JOIN permutation AS recipient_group ON recipient_group.group_id = recipient.{row_index}
        JOIN permutation AS donor_group ON donor_group.pool = recipient_group.pool
            AND donor_group.shuffled_rank = recipient_group.sorted_rank
        JOIN events AS donor ON donor.{group_id} = donor_group.group_id
    """)


def _create_cost_table(
    context: BuildContext, layout: SourceLayout, cost_spec: CostTableSpec
) -> None:
    event_type_column, event_id_column, charge_time_column = (
        quote_identifier(cost_spec.column_renames.get(column, column))
        for column in ("event_type", "event_id", "chargetime")
    )
    mark_columns_sql = f"{IRREGULAR_ID_COLUMN}, {IS_DROPPED_COLUMN}"
    unmarked_columns_sql = f"NULL::BIGINT AS {IRREGULAR_ID_COLUMN}, false AS {IS_DROPPED_COLUMN}"
    charge_queries = [
        f"""
        SELECT {quote_identifier(cost_spec.patient_column)},
            {quote_identifier(cost_spec.visit_column)},
            {quote_literal(table)} AS {event_type_column},
            {quote_identifier(row_id_column)} AS {event_id_column},
            {TIME_COLUMN} AS {charge_time_column},
            {_build_price_sql(cost_spec, table)} AS cost,
            {PATIENT_COLUMN}, {SPLIT_COLUMN}, {TIME_COLUMN},
            {mark_columns_sql if has_irregular_rows(context, table) else unmarked_columns_sql}
        FROM {quote_table_name(table)}
        """
        for table in cost_spec.item_sql_by_table
        if table in layout.tables and (row_id_column := layout.tables[table].row_id_column)
    ]
    context.db.execute(f"CREATE OR REPLACE TABLE cost AS {' UNION ALL '.join(charge_queries)}")


def _build_price_sql(cost_spec: CostTableSpec, table: str) -> str:
    """Return SQL for a row's price, which depends only on the seed, `table` and the row's item."""
    typical_price = cost_spec.typical_price_by_table.get(table, DEFAULT_TYPICAL_PRICE)
    salt = quote_literal(f"price/{table}")
    # Uniform from -1 to 1 inclusive, in steps of 1e-6.
    exponent_sql = f"draw({salt}, concat({cost_spec.item_sql_by_table[table]})) % 2000001 / 1e6 - 1"
    return f"round({typical_price} * pow({MAX_PRICE_FACTOR}, {exponent_sql}), 2)"
