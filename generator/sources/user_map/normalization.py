"""Normalize the ids and times in the output tables of a user's map."""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.sql_fragments import INTEGER_ID_PATTERN
from generator.sources.user_map.roles import ID_ROLES
from templates.common.sql_quoting import quote_identifier
from templates.compiler.kind_resolution import TIME_ROLES
from templates.language.schema_map import Kind


def find_role_columns(kinds: dict[str, Kind], roles: tuple[str, ...]) -> list[tuple[str, str]]:
    """Return the distinct (table, column) pairs, as SQL, that hold any of `roles`."""
    role_columns = (
        (quote_identifier(kind.table), column)
        for kind in kinds.values()
        for role, column in kind.roles.items()
        if role in roles
    )
    return list(dict.fromkeys(role_columns))


def repair_patient_ids(context: BuildContext, kinds: dict[str, Kind]) -> None:
    """Replace each unknown patient id that differs from one known id in case or leading zeros.

    A spreadsheet saves 007 as 7, and the patient would otherwise seem to lack those rows.
    """
    for table, column in find_role_columns(kinds, ("patient",)):
        is_unknown_sql = f"{table}.{column} NOT IN (FROM candidate)"
        if not context.count_rows(f"{table} WHERE {is_unknown_sql}"):
            continue
        [(row_count,)] = context.db.execute(f"""
            UPDATE {table} SET {column} = _patient
            FROM (
                SELECT ltrim(lower(patient), '0') AS _key, min(patient) AS _patient
                FROM candidate GROUP BY _key HAVING count(*) = 1
            ) WHERE ltrim(lower({column}), '0') = _key AND {is_unknown_sql}
        """).fetchall()
        if row_count:
            context.notices.append(
                f"{table}.{column}: {row_count:,} ids got the case and the leading zeros that they "
                "have in the table of patients."
            )


def cast_integer_ids(context: BuildContext, kinds: dict[str, Kind]) -> None:
    """Cast the columns of each id role to BIGINT, if that changes none of the role's ids.

    One id such as `007` or `A7` keeps all ids of its role as text.
    """
    for role in ID_ROLES:
        id_columns = find_role_columns(kinds, (role,))
        if role == "patient":
            id_columns.append(("cohort", "patient"))
        has_text_id = any(
            context.count_rows(
                f"{table} WHERE NOT regexp_full_match({column}::VARCHAR, '{INTEGER_ID_PATTERN}')"
            )
            for table, column in id_columns
        )
        if not has_text_id:
            for table, column in id_columns:
                context.db.execute(f"ALTER TABLE {table} ALTER {column} TYPE BIGINT")


def truncate_times_to_seconds(context: BuildContext, kinds: dict[str, Kind]) -> None:
    """Remove fractional seconds from every time role, with a notice for each changed column."""
    for table, column in find_role_columns(kinds, TIME_ROLES):
        truncated_sql = f"date_trunc('second', {column})"
        if row_count := context.count_rows(f"{table} WHERE {column} <> {truncated_sql}"):
            context.db.execute(f"UPDATE {table} SET {column} = {truncated_sql}")
            context.notices.append(
                f"{table}.{column}: {row_count:,} times were cut to the whole second."
            )
