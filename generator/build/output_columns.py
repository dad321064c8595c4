"""Select the columns and rows of a scratch table that are written to a partition."""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX, SourceLayout, quote_table_name
from stages.common.splits import PARTITION_BY_SPLIT, Partition
from templates.common.sql_quoting import quote_identifier, quote_literal

# The time shift adds these internal columns to every patient table.
PATIENT_COLUMN = f"{INTERNAL_COLUMN_PREFIX}patient"  # the patient's rank in the order of ids
SPLIT_COLUMN = f"{INTERNAL_COLUMN_PREFIX}split"
TIME_COLUMN = f"{INTERNAL_COLUMN_PREFIX}time"  # the shifted value of TableSpec.time_sql
# Only a table with irregular rows has these. The time shift preserves the first two.
IRREGULAR_ID_COLUMN = f"{INTERNAL_COLUMN_PREFIX}irregular_id"  # NULL in a regular row
IS_DROPPED_COLUMN = f"{INTERNAL_COLUMN_PREFIX}is_dropped"  # the row will not be published
EARLIEST_EVENT_TIME_COLUMN = f"{INTERNAL_COLUMN_PREFIX}earliest"  # set if time_sql is uncertain


def get_output_column_types(context: BuildContext, table: str) -> dict[str, str]:
    """Return the DuckDB type of each column of `table`, except the internal columns."""
    relation = context.db.sql(f"FROM {quote_table_name(table)}")
    return {
        column: str(column_type)
        for column, column_type in zip(relation.columns, relation.types, strict=True)
        if not column.startswith(INTERNAL_COLUMN_PREFIX)
    }


def has_irregular_rows(context: BuildContext, table: str) -> bool:
    """Return whether `table` has the internal columns that mark irregular rows."""
    return IRREGULAR_ID_COLUMN in context.db.sql(f"FROM {quote_table_name(table)}").columns


def is_time_type(column_type: str) -> bool:
    """Return whether `column_type` is DATE or one of DuckDB's TIMESTAMP types."""
    return column_type.startswith(("DATE", "TIMESTAMP"))


def build_partition_rows_sql(
    context: BuildContext, layout: SourceLayout, table: str, partition: Partition
) -> str:
    """Return a query for the rows of `table` in `partition`, cast to their storage types."""
    select_list = ", ".join(
        f"{build_storage_cast_sql(quote_identifier(column), column_type)} "
        f"AS {quote_identifier(column)}"
        for column, column_type in get_output_column_types(context, table).items()
    )
    is_lookup = not layout.tables[table].patient_sql
    condition = "true" if is_lookup else build_in_partition_sql(partition)
    return f"SELECT {select_list} FROM {quote_table_name(table)} WHERE {condition}"


def build_in_partition_sql(partition: Partition) -> str:
    """Return the condition that a row of a shifted table belongs to `partition`."""
    split_literals = ", ".join(
        quote_literal(split)
        for split, split_partition in PARTITION_BY_SPLIT.items()
        if split_partition == partition
    )
    return f"{SPLIT_COLUMN} IN ({split_literals})"


def build_storage_cast_sql(column_sql: str, column_type: str) -> str:
    """Cast a column to TIMESTAMP, DOUBLE, INTEGER, BIGINT or VARCHAR."""
    if is_time_type(column_type):
        return f"date_trunc('second', {column_sql}::TIMESTAMP)"
    if column_type == "FLOAT":
        return f"{column_sql}::VARCHAR::DOUBLE"  # a direct cast turns 0.1 into 0.10000000149
    if column_type.startswith("DECIMAL"):
        return f"{column_sql}::DOUBLE"
    if column_type in ("BOOLEAN", "TINYINT", "SMALLINT"):
        return f"{column_sql}::INTEGER"
    if column_type in ("INTEGER", "BIGINT", "DOUBLE", "VARCHAR"):
        return column_sql
    if column_type.endswith(("INT", "INTEGER")):
        return f"{column_sql}::BIGINT"
    return f"{column_sql}::VARCHAR"
