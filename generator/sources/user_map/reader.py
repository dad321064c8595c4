"""The source for a user's own tables, which a map file describes."""

from pathlib import Path

from generator.build.irregular_rows.marking import mark_irregular_rows
from generator.build.irregular_rows.summary import list_irregularity_warnings
from generator.sources.common.build_context import BuildContext, BuildOptions
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.kind_queries import parse_expression
from generator.sources.common.layout import SourceLayout, TableSpec
from generator.sources.common.scratch_database import open_scratch_database
from generator.sources.common.time_precision import apply_detected_precision
from generator.sources.user_map import normalization, spellings
from generator.sources.user_map.column_resolver import ColumnResolver
from generator.sources.user_map.dictionaries import create_dictionaries
from generator.sources.user_map.map_file import MapFile, read_map_file
from generator.sources.user_map.output_plan import OutputPlan
from generator.sources.user_map.raw_tables import load_raw_tables
from generator.sources.user_map.role_tables import RoleTableBuilder
from generator.sources.user_map.stay_references import validate_stay_references
from generator.sources.user_map.table_builder import OutputTableBuilder
from generator.storage.temporary_directory import open_temporary_directory
from generator.tabular.names import to_snake_case
from generator.tabular.table_reader import TableReader
from templates.common.sql_quoting import quote_identifier
from templates.language.schema_map import Kind, SchemaMap

DISCHARGE_ROLES = ("destination", "died")  # unknown until the stay's end_time


def read_source(context: BuildContext) -> SourceLayout:
    """Read the tables that the map file at `context.options.source` describes."""
    map_path = Path(context.options.source)
    map_file = read_map_file(map_path)
    user_map = map_file.user_map
    table_reader = TableReader(context.db, context.options.data_path, user_map.reading)
    resolver = ColumnResolver(map_file, table_reader)
    role_tables = RoleTableBuilder(context, map_file, table_reader, resolver)
    load_raw_tables(context, table_reader, resolver, role_tables)
    role_tables.create_all_role_tables()
    plan = OutputPlan(resolver)
    table_builder = OutputTableBuilder(context, resolver, plan)
    table_builder.create_tables()
    kinds = create_dictionaries(context, plan, table_builder.kinds)
    context.notices += table_reader.notices
    context.notices += [
        f"The table {source_table} is published as {output_table}."
        for output_table, source_table in resolver.source_table_by_output_table.items()
        if output_table != source_table
    ]

    normalization.cast_integer_ids(context, kinds)
    normalization.truncate_times_to_seconds(context, kinds)
    irregularities = table_builder.irregularities
    irregularities += validate_stay_references(context, map_file, kinds, plan.stay_references)
    spellings.unify_spellings(context, resolver, kinds)
    irregularities += spellings.normalize_sexes(context, kinds)
    kinds = {name: _detect_precision(context, name, kind) for name, kind in kinds.items()}

    tables = {join.table: TableSpec() for kind in kinds.values() for join in kind.joins.values()}
    for kind in kinds.values():
        tables[kind.table] = _build_table_spec(map_file, kind.table, kinds, irregularities)
    now = None if user_map.shift else user_map.now
    schema_fields = {field: getattr(user_map, field) for field in SchemaMap.model_fields}
    schema_map = SchemaMap(**schema_fields).model_copy(
        update={"name": user_map.name or to_snake_case(map_path.stem), "kinds": kinds}
    )
    return SourceLayout(
        schema_map,
        tables,
        should_shift_times=user_map.shift,
        now=now,
        timezone=user_map.reading.timezone,
    )


def check_map(path: Path | str, data: Path | str | None = None) -> list[str]:
    """Validate a map file for your own tables, without writing a database.

    Args:
        path: The YAML map file.
        data: The directory or database file that holds the tables. If it is None, only the map's
            structure and its kind and role names are validated.

    Returns:
        Warnings, one per string: the rows that a build would leave out, the kinds that have no
        rows, the irregular rows, and the values that it would convert. The list is empty if `data`
        is None.

    Raises:
        EhrqaError: The map is invalid or does not match the data, or a table is malformed. The
            message gives the location and the fix.
    """
    if data is None:
        read_map_file(Path(path))
        return []
    options = BuildOptions(str(path), Path(data), show_progress=False)
    with (
        open_temporary_directory() as scratch_directory,
        open_scratch_database(scratch_directory) as db,
    ):
        context = BuildContext(db, options, scratch_directory)
        layout = read_source(context)
        mark_irregular_rows(context, layout)
        warnings = [
            f"{table}: {row_count:,} rows left out: {drop_reason}."
            for table, count_by_reason in context.excluded_row_counts.items()
            for drop_reason, row_count in count_by_reason.items()
        ]
        for kind_name, kind in layout.schema_map.kinds.items():
            if not context.count_rows(quote_identifier(kind.table)):
                warnings.append(f"{kind_name}: no rows, so its templates are left out.")
        return warnings + list_irregularity_warnings(context) + context.notices


def _detect_precision(context: BuildContext, kind_name: str, kind: Kind) -> Kind:
    """Return `kind` with its precision, and with `some_dates_only` unless the map sets it."""
    kind = apply_detected_precision(context, kind_name, kind)
    time_columns = [
        kind.roles[role] for role in ("time", "end_time", "death") if role in kind.roles
    ]
    if "some_dates_only" in kind.model_fields_set or kind.precision != "second":
        return kind
    rows_sql = f"{quote_identifier(kind.table)} WHERE {kind.where or 'true'}"
    has_dates = any(
        context.count_rows(f"{rows_sql} AND {column} = date_trunc('day', {column})")
        for column in time_columns
    )
    return kind.model_copy(update={"some_dates_only": has_dates})


def _build_table_spec(
    map_file: MapFile,
    table: str,
    kinds: dict[str, Kind],
    irregularities: list[tuple[str, Irregularity]],
) -> TableSpec:
    role_maps = [kind.roles for kind in kinds.values() if kind.table == table]
    patient_columns = {roles["patient"] for roles in role_maps if "patient" in roles}
    if len(patient_columns) > 1:
        message = f"the kinds in {table} have different `patient` columns. Use the same column."
        raise map_file.create_error(message, "kinds")
    time_columns = sorted({roles["time"] for roles in role_maps if "time" in roles})
    is_patient_table = "patient" in kinds and kinds["patient"].table == table
    if is_patient_table or not time_columns:
        time_sql = None
    elif len(time_columns) == 1:
        time_sql = time_columns[0]
    else:
        time_sql = f"least({', '.join(time_columns)})"
    masked_columns_by_end_time = {
        parse_expression(roles["end_time"]).name: tuple(
            parse_expression(roles[role]).name for role in DISCHARGE_ROLES if role in roles
        )
        for roles in role_maps
        if "end_time" in roles
    }
    return TableSpec(
        patient_sql=next(iter(patient_columns), None),
        time_sql=time_sql,
        masked_columns_by_end_time=masked_columns_by_end_time,
        irregularities=tuple(
            irregularity for name, irregularity in irregularities if name == table
        ),
    )
