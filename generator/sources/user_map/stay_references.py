"""Use and validate the ids by which the rows of a user's map refer to hospital and ICU stays."""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.kind_queries import parse_expression
from generator.sources.user_map.map_file import MapFile
from generator.sources.user_map.roles import STAY_KIND_BY_ID_ROLE, format_membership_column
from templates.common.sql_quoting import quote_identifier
from templates.language.schema_map import Kind


def fill_missing_patients(context: BuildContext, kinds: dict[str, Kind]) -> None:
    """Give each row with no patient the patient that all other rows of its visit or stay have."""
    for role, stay_kind_name in STAY_KIND_BY_ID_ROLE.items():
        if stay_kind_name not in kinds:  # the ids are then not known to be unique
            continue
        references = dict.fromkeys(
            (kind.table, kind.roles[role], kind.roles["patient"])
            for kind in kinds.values()
            if {role, "patient"} <= kind.roles.keys()
        )
        pairs_sql = " UNION ".join(
            f"SELECT {id_sql} AS _id, {patient_sql} AS _patient FROM {quote_identifier(table)}"
            for table, id_sql, patient_sql in references
        )
        for table, id_sql, patient_sql in references:
            table_sql = quote_identifier(table)
            if not context.count_rows(f"{table_sql} WHERE {patient_sql} IS NULL"):
                continue
            [(row_count,)] = context.db.execute(f"""
                UPDATE {table_sql} SET {patient_sql} = _patient
                FROM (
                    SELECT _id, min(_patient) AS _patient FROM ({pairs_sql})
                    GROUP BY _id HAVING count(DISTINCT _patient) = 1
                ) WHERE {patient_sql} IS NULL AND {id_sql} = _id
            """).fetchall()
            if row_count:
                context.notices.append(
                    f"{table}: {row_count:,} rows with no patient got the patient of their {role}."
                )


def validate_stay_references(
    context: BuildContext,
    map_file: MapFile,
    kinds: dict[str, Kind],
    references: list[tuple[str, str]],
) -> list[tuple[str, Irregularity]]:
    """Set each id in the (kind, role) pairs `references` to NULL unless it is a stay's.

    Return each table with the irregularity that a row refers to a doubtful stay.

    Raises:
        EhrqaError: An event refers to a stay of another patient.
    """
    irregularities = []
    for kind_name, role in references:
        kind, stay_kind_name = kinds[kind_name], STAY_KIND_BY_ID_ROLE[role]
        stay_kind = kinds[stay_kind_name]
        if "patient" not in kind.roles:
            continue
        stays_sql = f"""(
            SELECT {stay_kind.roles[role]} AS _id, {stay_kind.roles["patient"]} AS _patient,
                {format_membership_column(stay_kind_name)} AS _is_stay
            FROM {quote_identifier(stay_kind.table)} WHERE _id NOTNULL AND _is_stay IS NOT FALSE
        )"""
        table_sql, id_sql = quote_identifier(kind.table), kind.roles[role]
        conflicts = context.db.sql(f"""
            SELECT _id, _patient, {kind.roles["patient"]}
            FROM {table_sql} JOIN {stays_sql} ON _id = {id_sql}
            WHERE _patient <> {kind.roles["patient"]} ORDER BY ALL LIMIT 1
        """).fetchall()
        if conflicts:
            [(stay_id, stay_patient, event_patient)] = conflicts
            message = (
                f"{role} {stay_id} belongs to patient {stay_patient} in {stay_kind.table} "
                f"but to patient {event_patient} in {kind.table}. Correct the file."
            )
            raise map_file.create_error(message, "kinds", kind_name, role)
        [(row_count,)] = context.db.execute(f"""
            UPDATE {table_sql} SET {id_sql} = NULL
            WHERE {id_sql} NOTNULL AND {id_sql} NOT IN (SELECT _id FROM {stays_sql})
        """).fetchall()
        if kind.table == stay_kind.table:
            continue
        if row_count:
            context.notices.append(
                f"{kind.table}: {row_count:,} rows are of a {role} that is no {stay_kind_name}."
            )
        if context.count_rows(f"{stays_sql} WHERE _is_stay IS NULL"):
            column = parse_expression(id_sql).name
            irregularity = Irregularity(
                f"a {role} that may or may not be of kind {stay_kind_name}",
                f"r.{id_sql} IN (SELECT _id FROM {stays_sql} WHERE _is_stay IS NULL)",
                (column,),
                possible_values_sql={column: f"[{id_sql}]"},
            )
            irregularities.append((kind.table, irregularity))
    return irregularities
