"""Load the tables of a user's map into the schema `raw`, and sample the cohort."""

from sqlglot import exp

from generator.sources.common.build_context import BuildContext
from generator.sources.common.kind_queries import parse_expression
from generator.sources.user_map.column_resolver import ColumnResolver
from generator.sources.user_map.repeated_rows import REPEAT_REASON, load_with_copy_index
from generator.sources.user_map.role_tables import RoleTableBuilder, get_raw_table_name
from generator.sources.user_map.roles import KEY_ROLE_BY_KIND
from generator.tabular.table_reader import TableReader


def load_raw_tables(
    context: BuildContext,
    table_reader: TableReader,
    resolver: ColumnResolver,
    role_tables: RoleTableBuilder,
) -> None:
    """Load every mapped table.

    If the map has a `patient` kind, the cohort is sampled before the event tables are loaded, so
    that the events of unsampled patients can be skipped.
    """
    context.db.execute("CREATE SCHEMA raw")
    joined_tables = {join.table for kind in resolver.kinds.values() for join in kind.joins.values()}
    keyed_tables = joined_tables | {
        kind.table for name, kind in resolver.kinds.items() if name in KEY_ROLE_BY_KIND
    }

    def load_table(table: str, exclude_filters: dict[str, str] | None = None) -> None:
        def load_rows(row_hash_column: str | None) -> None:
            with context.track_progress(table, table_reader.get_read_fraction):
                table_reader.load_table(
                    resolver.source_table_by_output_table[table],
                    resolver.column_types_by_table[table],
                    target_table=get_raw_table_name(table),
                    exclude_filters=exclude_filters,
                    row_hash_column=row_hash_column,
                )

        is_keyed = table in keyed_tables
        row_count = load_with_copy_index(context, get_raw_table_name(table), load_rows, is_keyed)
        context.record_excluded_rows(table, REPEAT_REASON, row_count)

    patient_kinds = {name: kind for name, kind in resolver.kinds.items() if "patient" in kind.roles}
    cohort_kind_names = ["patient"] if "patient" in patient_kinds else list(patient_kinds)
    unfiltered_tables = joined_tables | {patient_kinds[name].table for name in cohort_kind_names}
    for table in sorted(unfiltered_tables):
        load_table(table)
    patient_queries = map(role_tables.prepare_patients_query, cohort_kind_names)
    context.sample_cohort(" UNION ".join(patient_queries))

    patient_sql_by_table = {kind.table: kind.roles["patient"] for kind in patient_kinds.values()}
    for table in sorted(resolver.column_types_by_table.keys() - unfiltered_tables):
        patient = parse_expression(patient_sql_by_table.get(table, "NULL"))
        is_id_column = (
            isinstance(patient, exp.Column)
            and not patient.table
            and resolver.column_types_by_table[table].get(patient.name) == "ID"
        )
        # Rows of unknown patients are still loaded, so that they are counted as dropped.
        unsampled_filter = {patient.name: "FROM candidate EXCEPT FROM cohort"}
        load_table(table, unsampled_filter if is_id_column else None)
