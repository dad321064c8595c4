"""Count the patients whom each irregularity affects, and name the questions that it rules out."""

from collections import defaultdict

from generator.build.output_columns import IRREGULAR_ID_COLUMN, PATIENT_COLUMN
from generator.sources.common.build_context import BuildContext
from generator.sources.common.kind_queries import (
    build_select_roles_sql,
    find_referenced_columns,
    list_available_kinds,
)
from generator.sources.common.layout import SourceLayout, quote_table_name
from generator.storage.irregularities import IrregularityStats
from templates.common.sql_quoting import quote_literal
from templates.language.irregular_table import DURATION_TYPES
from templates.language.schema_map import Kind


def summarize_irregularities(
    context: BuildContext, layout: SourceLayout, tables: list[str]
) -> list[IrregularityStats]:
    """Return the statistics of each reason in `tables`, with the most patients first."""
    if not tables:
        return []
    rows_sql = " UNION ALL ".join(
        f"SELECT {IRREGULAR_ID_COLUMN} AS id, {PATIENT_COLUMN} AS patient "
        f"FROM {quote_table_name(table)} WHERE {IRREGULAR_ID_COLUMN} IS NOT NULL"
        for table in tables
    )
    counts = context.db.sql(f"""
        SELECT reason, count(DISTINCT id), count(DISTINCT patient)
        FROM _irregularity JOIN ({rows_sql}) USING (id) GROUP BY reason ORDER BY 3 DESC, 1
    """).fetchall()
    roles_by_kind_by_reason: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for kind_name, kind in list_available_kinds(layout).items():
        for reason, roles in _find_affected_roles(context, kind, tables).items():
            roles_by_kind_by_reason[reason][kind_name] = roles
    return [
        IrregularityStats(
            reason=reason,
            rows=row_count,
            patients=patient_count,
            questions=roles_by_kind_by_reason[reason],
        )
        for reason, row_count, patient_count in counts
    ]


def list_irregularity_warnings(context: BuildContext) -> list[str]:
    """Return a sentence for each table and reason, once the rows are marked."""
    counts = context.db.sql(
        "SELECT table_name, reason, count(DISTINCT id) FROM _irregularity GROUP BY ALL ORDER BY ALL"
    ).fetchall()
    return [f"{table}: {count:,} irregular row(s): {reason}." for table, reason, count in counts]


def _find_affected_roles(
    context: BuildContext, kind: Kind, tables: list[str]
) -> dict[str, list[str]]:
    """Return, by reason, the roles of `kind` that are uncertain, or [] if whole rows are."""
    roles_by_reason: dict[str, list[str]] = {}
    filter_columns = _find_input_columns(kind, kind.where or "true")
    joined_tables = [join.table for join in kind.joins.values() if join.table != "cost"]
    for table in {kind.table, *joined_tables} & set(tables):
        is_member_sql = "true"
        if table == kind.table:
            unjoined_kind = kind.model_copy(
                update={
                    "roles": {"id": IRREGULAR_ID_COLUMN},
                    "joins": {
                        alias: join.model_copy(update={"optional": True})
                        for alias, join in kind.joins.items()
                        if f"{alias}." in (kind.where or "")
                    },
                    "where": f"{IRREGULAR_ID_COLUMN} IS NOT NULL AND ({kind.where or 'true'})",
                }
            )
            is_member_sql = f"id IN ({build_select_roles_sql(unjoined_kind, ['id'])})"
        marks = context.db.sql(f"""
            SELECT DISTINCT reason, columns, is_doubtful, {is_member_sql} FROM _irregularity
            WHERE table_name = {quote_literal(table)}
                AND id IN (SELECT {IRREGULAR_ID_COLUMN} FROM {quote_table_name(table)})
            ORDER BY is_doubtful, reason, columns
        """).fetchall()
        for reason, column_names, is_doubtful, is_member in marks:
            columns = {(table, column) for column in column_names}
            if (is_member and is_doubtful) or columns & filter_columns:
                roles_by_reason[reason] = []
            elif is_member and roles_by_reason.get(reason) != []:
                roles = [
                    role
                    for role, sql in kind.roles.items()
                    if role in roles_by_reason.get(reason, ())
                    or columns & _find_input_columns(kind, sql)
                ]
                roles += [name for name in column_names if name in DURATION_TYPES]
                if roles:
                    roles_by_reason[reason] = roles
    return roles_by_reason


def _find_input_columns(kind: Kind, expression: str) -> set[tuple[str, str]]:
    """Return the (table, column) pairs that `expression` reads, with the keys of its lookups."""
    columns = set(find_referenced_columns(kind, expression))
    for alias, join in kind.joins.items():
        if f"{alias}." in expression:
            columns.update(find_referenced_columns(kind, join.on))
    return columns
