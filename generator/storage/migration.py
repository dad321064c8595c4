"""Give a database of format 1 its irregular rows, and the role of its diagnosis codes.

Format 1 stores no irregular rows. Its only record of them is a kind's `some_dates_only`.
"""

from collections.abc import Collection, Mapping

from generator.storage.database import DatabaseDescription
from templates.common.paths import BUILTIN_MAPS_DIRECTORY
from templates.common.sql_quoting import quote_identifier, quote_literal
from templates.compiler.dialects import parse_statement_cached
from templates.language.irregular_table import (
    EARLIEST_TIME_COLUMN,
    IS_DOUBTFUL_COLUMN,
    LATEST_TIME_COLUMN,
    PATIENT_ID_COLUMN,
    UNCERTAIN_NAMES_COLUMN,
    IrregularTable,
)
from templates.language.schema_map import CODE_ROLE, SchemaMap, load_builtin_map

FORMAT_1_NOTICE = (
    "This database was built by ehrqa 0.2.0, which left out irregular rows without recording them. "
    "Build it again, so that no question depends on such a row."
)


def list_database_notices(description: DatabaseDescription) -> list[str]:
    """Return the notices of the build, and the advice to repeat a build of format 1."""
    return [*description.notices, *([FORMAT_1_NOTICE] if description.format_version == 1 else [])]


def add_code_role(
    description: DatabaseDescription, columns_by_table: Mapping[str, Collection[str]]
) -> SchemaMap:
    """Return the database's map. That of a built-in source gets `CODE_ROLE` if it lacks it."""
    schema_map = description.schema_map
    kind = schema_map.kinds.get("diagnosis")
    is_builtin = schema_map.name in (path.stem for path in BUILTIN_MAPS_DIRECTORY.glob("*.yaml"))
    if not (is_builtin and kind) or CODE_ROLE in kind.roles:
        return schema_map
    column = load_builtin_map(schema_map.name).kinds["diagnosis"].roles.get(CODE_ROLE)
    if column is None or column not in columns_by_table.get(kind.table, ()):
        return schema_map
    kind = kind.model_copy(update={"roles": kind.roles | {CODE_ROLE: column}})
    return schema_map.model_copy(update={"kinds": schema_map.kinds | {"diagnosis": kind}})


def list_irregular_tables(description: DatabaseDescription) -> dict[str, IrregularTable]:
    """Return the irregular tables of a database of any format."""
    if description.format_version > 1:
        return description.irregular_tables
    return {
        table: IrregularTable(columns=[time], uncertain_columns=[time], time_columns=[time])
        for table, (_, time) in _find_date_only_columns(description).items()
    }


def build_irregular_rows_queries(description: DatabaseDescription) -> dict[str, str]:
    """Return, by table, a query for the irregular rows that the database does not store."""
    queries = {}
    for table, (patient_sql, time) in _find_date_only_columns(description).items():
        time_sql = quote_identifier(time)
        queries[table] = f"""
            SELECT *, {patient_sql}::VARCHAR AS {PATIENT_ID_COLUMN}, false AS {IS_DOUBTFUL_COLUMN},
                [{quote_literal(time)}] AS {UNCERTAIN_NAMES_COLUMN},
                {time_sql} AS {EARLIEST_TIME_COLUMN},
                {time_sql} + INTERVAL '23:59:59' AS {LATEST_TIME_COLUMN}
            FROM records.{quote_identifier(table)} WHERE {time_sql} = date_trunc('day', {time_sql})
        """
    return queries


def _find_date_only_columns(description: DatabaseDescription) -> dict[str, tuple[str, str]]:
    """Return, by table, the SQL of the patient and the name of a time that may be only a date."""
    return {
        kind.table: (kind.roles["patient"], parse_statement_cached(kind.roles["time"]).name)
        for kind in description.schema_map.kinds.values()
        if description.format_version == 1
        and kind.some_dates_only
        and kind.roles.keys() >= {"patient", "time"}
    }
