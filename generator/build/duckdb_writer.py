"""Write the DuckDB files of both partitions."""

from collections.abc import Collection, Mapping
from pathlib import Path

from generator.build.output_columns import (
    SPLIT_COLUMN,
    build_in_partition_sql,
    build_partition_rows_sql,
)
from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import LABEL_TABLE_PREFIX, SourceLayout, is_label_table
from generator.storage.database import IRREGULAR_ROWS_FILENAME_PATTERN
from stages.common.splits import PARTITIONS
from templates.common.sql_quoting import quote_identifier, quote_literal
from templates.language.irregular_table import format_irregular_table_name


def write_duckdb_files(
    context: BuildContext, layout: SourceLayout, irregular_tables: Collection[str], directory: Path
) -> None:
    """Write each partition's tables, and its label tables and irregular rows if there are any."""
    for partition in PARTITIONS:
        rows_sql_by_table, label_rows_sql_by_table = {}, {}
        for table in layout.tables:
            rows_sql = build_partition_rows_sql(context, layout, table, partition)
            if is_label_table(table):
                label_rows_sql_by_table[table.removeprefix(LABEL_TABLE_PREFIX)] = rows_sql
            else:
                rows_sql_by_table[table] = rows_sql
        irregular_rows_sql_by_table = {
            table: f"SELECT * EXCLUDE ({SPLIT_COLUMN}) FROM {format_irregular_table_name(table)} "
            f"WHERE {build_in_partition_sql(partition)}"
            for table in irregular_tables
        }
        irregular_rows_filename = IRREGULAR_ROWS_FILENAME_PATTERN.format(partition=partition)
        _write_file(context, directory / f"{partition}.duckdb", rows_sql_by_table)
        _write_file(context, directory / "labels" / f"{partition}.duckdb", label_rows_sql_by_table)
        _write_file(context, directory / irregular_rows_filename, irregular_rows_sql_by_table)


def _write_file(context: BuildContext, path: Path, rows_sql_by_table: Mapping[str, str]) -> None:
    if not rows_sql_by_table:
        return
    path.parent.mkdir(exist_ok=True)
    context.db.execute(f"ATTACH {quote_literal(path)} AS output_db; BEGIN")
    for table, rows_sql in sorted(rows_sql_by_table.items()):
        context.db.execute(f"CREATE TABLE output_db.{quote_identifier(table)} AS {rows_sql}")
    context.db.execute("COMMIT; CHECKPOINT output_db; DETACH output_db")
