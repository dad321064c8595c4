"""Select the rows of one table that variants are made from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import duckdb

from generator.evaluate.suite.variants.layout import TableLayout
from generator.evaluate.suite.variants.model import SourceRow, Subject, Values
from generator.sources.common.kind_queries import build_select_roles_sql
from templates.common.sql_quoting import quote_identifier
from templates.language.schema_map import Kind

MAX_ROWS_PER_EPISODE = 16
MAX_ROWS_PER_NAMED_ITEM = 24
_MEASURE_ROLES = ("value", "low", "high")


class SampledRow(NamedTuple):
    """A row with the text of its patient's id, and the id of its visit if it has one."""

    row: SourceRow
    patient: str
    visit: str | None


def build_kind_sql(kind: Kind, *roles: str, **expressions: str) -> str:
    """Return a query for `roles` and `expressions` in the rows of `kind`."""
    extended_kind = kind.model_copy(update={"roles": kind.roles | expressions})
    return build_select_roles_sql(extended_kind, [*roles, *expressions])


def sample_table_rows(
    connection: duckdb.DuckDBPyConnection, table: TableLayout, *, is_linked_to_notes: bool
) -> list[SampledRow]:
    """Return a sample of `table`, by the temporary tables that `sample.py` creates.

    It has some events of each episode of the `sampled_patients`, and some of each item in
    `named_texts` and of each kind without items. Stays and notes are complete. With
    `is_linked_to_notes`, so are the rows of the `annotated_visits`.
    """
    is_complete = table.is_structural or bool(table.list_id_columns("note"))
    filter_sql = "AND is_sampled" if is_complete else _build_event_filter_sql(is_linked_to_notes)
    name = quote_identifier(table.name)
    # The column that every table of a visit shares is preferred, so the last one comes first.
    visit_sql = _build_coalesce_sql(reversed(table.list_id_columns("visit")), "m.visit")
    occurrence_sql = _build_coalesce_sql(table.list_role_columns("event")[:1], "t.rowid::VARCHAR")
    connection.execute(f"""
        CREATE OR REPLACE TEMP TABLE sampled_rows AS
        WITH members AS ({_build_members_sql(table)}),
        described AS (
            SELECT t.rowid AS source_row, m.subjects, m.is_named,
                coalesce(m.is_regular, true) AS is_regular,
                {_build_coalesce_sql(table.list_id_columns("patient"), "m.patient")} AS patient,
                {visit_sql} AS visit,
                CASE WHEN m.subjects IS NULL
                    THEN {_build_coalesce_sql(table.time_columns, "NULL")}::TIMESTAMP
                    ELSE m.time END AS time,
                hash({occurrence_sql}) AS occurrence
            FROM {name} AS t LEFT JOIN members AS m ON m.source_row = t.rowid
        )
        SELECT source_row, subjects, patient, visit, time, occurrence
        FROM (SELECT *, patient IN (FROM sampled_patients) AS is_sampled FROM described)
        WHERE (is_sampled OR is_named) AND patient IS NOT NULL
        {filter_sql}
    """)
    cursor = connection.execute(
        f"SELECT s.*, t.* FROM sampled_rows AS s JOIN {name} AS t ON t.rowid = s.source_row "
        "ORDER BY s.source_row"
    )
    columns = [description[0] for description in cursor.description[6:]]
    sampled_by_index = {}
    rows_by_occurrence: dict[tuple[str, int], list[SourceRow]] = defaultdict(list)
    for index, subjects, patient, visit, time, occurrence, *cells in cursor.fetchall():
        row = SourceRow(
            table.name,
            dict(zip(columns, cells, strict=True)),
            time,
            tuple(Subject(*subject) for subject in subjects or ()),
            occurrence=rows_by_occurrence[patient, occurrence],
        )
        row.occurrence.append(row)
        sampled_by_index[index] = SampledRow(row, patient, visit)
    for index, child_table, values in _iter_child_rows(connection, table):
        sampled_by_index[index].row.children.append((child_table, values))
    return list(sampled_by_index.values())


def _build_coalesce_sql(columns: Iterable[str], default_sql: str) -> str:
    arguments = [*(f"t.{quote_identifier(column)}::VARCHAR" for column in columns), default_sql]
    return f"coalesce({', '.join(arguments)})"


def _build_event_filter_sql(is_linked_to_notes: bool) -> str:
    def build_rank_sql(partition_sql: str) -> str:
        return f"dense_rank() OVER (PARTITION BY is_regular, {partition_sql} ORDER BY occurrence)"

    episode_sql = "patient, coalesce(visit, time::DATE::VARCHAR)"
    return f"""
        QUALIFY is_regular AND (
            (is_sampled AND {build_rank_sql(episode_sql)} <= {MAX_ROWS_PER_EPISODE})
            OR (is_named AND {build_rank_sql("subjects")} <= {MAX_ROWS_PER_NAMED_ITEM})
            OR (is_sampled AND is_named AND time IN (FROM named_times))
        ) OR (is_sampled AND {is_linked_to_notes} AND visit IN (FROM annotated_visits))
    """


def _build_members_sql(table: TableLayout) -> str:
    """Return a query for the kinds and items of each row, and for whether the row is regular.

    A regular row has its item and its time. Its unit, and which of its measures are NULL, are the
    same in all regular rows of its item, so that any of them can be added or compared.
    """
    profile_sql = ", ".join(f'"{role}" IS NOT NULL' for role in _MEASURE_ROLES)
    selects = [
        f"""SELECT {index} AS kind_index, source_row, patient::VARCHAR AS patient,
            visit::VARCHAR AS visit, time::TIMESTAMP AS time, item::VARCHAR AS item,
            [{profile_sql}] AS measures, unit::VARCHAR AS unit,
            {" AND ".join(f'"{role}" IS NOT NULL' for role in required_roles)} AS is_complete
        FROM ({build_kind_sql(kind, *roles, source_row="rowid")})"""
        for index, kind in enumerate(table.kinds.values())
        for roles in [("patient", "visit", "time", "item", "unit", *_MEASURE_ROLES)]
        for required_roles in [sorted(kind.roles.keys() & {"patient", "item", "time"})]
    ] or [
        """SELECT 0 AS kind_index, 0 AS source_row, '' AS patient, '' AS visit,
            NULL::TIMESTAMP AS time, '' AS item, [true] AS measures, '' AS unit,
            true AS is_complete WHERE false"""
    ]
    kind_names_sql = f"{list(table.kinds) or ['']}"
    return f"""
        WITH kind_rows AS ({" UNION ALL ".join(selects)}),
        profiles AS (
            SELECT kind_index, item, measures, unit, row_number() OVER (
                PARTITION BY kind_index, item ORDER BY measures DESC, count(*) DESC, unit
            ) = 1 AS is_preferred
            FROM kind_rows GROUP BY kind_index, item, measures, unit
        )
        SELECT source_row, min(patient) AS patient, min(visit) AS visit,
            arg_min(time, r.kind_index) AS time,
            list([{kind_names_sql}[r.kind_index + 1], r.item] ORDER BY r.kind_index) AS subjects,
            bool_or(r.item IS NULL OR r.item IN (FROM named_texts)) AS is_named,
            bool_and(is_complete AND is_preferred) AS is_regular
        FROM kind_rows AS r JOIN profiles AS p
            ON (r.kind_index, r.item, r.measures, r.unit)
                IS NOT DISTINCT FROM (p.kind_index, p.item, p.measures, p.unit)
        WHERE patient IN (FROM sampled_patients) OR r.item IN (FROM named_texts)
        GROUP BY source_row
    """


def _iter_child_rows(
    connection: duckdb.DuckDBPyConnection, table: TableLayout
) -> Iterator[tuple[int, str, Values]]:
    for join in table.child_joins:
        kind = table.kinds[join.kind_name].model_copy(update={"where": None})
        child_row_sql = f"{quote_identifier(join.alias)}.rowid"
        cursor = connection.execute(f"""
            SELECT links.source_row, child.*
            FROM ({build_kind_sql(kind, source_row="rowid", child_row=child_row_sql)}) AS links
            JOIN {quote_identifier(join.table)} AS child ON child.rowid = links.child_row
            WHERE links.source_row IN (SELECT source_row FROM sampled_rows) ORDER BY child.rowid
        """)
        columns = [description[0] for description in cursor.description[1:]]
        for index, *cells in cursor.fetchall():
            yield index, join.table, dict(zip(columns, cells, strict=True))
