"""Classify the tables and columns of a partition by their roles in the schema map."""

from collections.abc import Iterable
from dataclasses import dataclass

import duckdb
from sqlglot import exp

from generator.sources.common.kind_queries import find_referenced_columns, parse_expression
from generator.sources.common.layout import is_label_table
from templates.common.sql_quoting import quote_identifier
from templates.language.schema_map import Kind, SchemaMap

# The rows of these kinds define patients and stays, so they are copied only with their stay.
STRUCTURAL_KINDS = ("patient", "admission", "icu_stay", "care_unit")
# The roles whose values are ids that several tables share.
ID_ROLES = ("patient", "visit", "stay", "note", "study", "image", "entity")
_ENTITY_REFERENCE_ROLES = ("head_entity", "tail_entity", "date_entity")
_TIME_TYPE_PREFIXES = ("TIMESTAMP", "DATE")


@dataclass(frozen=True)
class ChildJoin:
    """A join to rows that belong to one event, such as its charge."""

    kind_name: str
    alias: str
    table: str
    parent_column_by_child_column: dict[str, str]


@dataclass(frozen=True)
class TableLayout:
    """A table of patient data.

    Attributes:
        id_role_by_column: The columns that hold a shared id, each with one of `ID_ROLES`.
        key_columns: The other id columns, whose values identify a row or an occurrence.
        is_structural: Whether the table defines patients or stays.
    """

    name: str
    kinds: dict[str, Kind]
    id_role_by_column: dict[str, str]
    key_columns: list[str]
    time_columns: list[str]
    child_joins: list[ChildJoin]
    is_structural: bool

    def list_id_columns(self, role: str) -> list[str]:
        """Return the columns that hold an id of `role`."""
        return [column for column, id_role in self.id_role_by_column.items() if id_role == role]

    def list_role_columns(self, *roles: str) -> list[str]:
        """Return the columns of this table that any of its kinds reads for one of `roles`."""
        return _list_role_columns(self.kinds.values(), self.name, roles)


@dataclass(frozen=True)
class DatabaseLayout:
    """The kinds that queries can read, the tables of patient data, and every table's columns."""

    kinds: dict[str, Kind]
    tables: dict[str, TableLayout]
    column_types_by_table: dict[str, dict[str, str]]

    @property
    def child_tables(self) -> set[str]:
        """The tables whose rows are copied only with the event that they belong to."""
        return {join.table for table in self.tables.values() for join in table.child_joins}


def read_layout(connection: duckdb.DuckDBPyConnection, schema_map: SchemaMap) -> DatabaseLayout:
    """Return the layout of the partition that is the current database of `connection`."""
    column_types_by_table: dict[str, dict[str, str]] = {}
    for table, column, column_type in connection.execute(
        "SELECT table_name, column_name, data_type FROM duckdb_columns() "
        "WHERE database_name = current_database() ORDER BY table_name, column_index"
    ).fetchall():
        column_types_by_table.setdefault(table, {})[column] = column_type
    kinds = {
        name: kind for name, kind in schema_map.kinds.items() if not is_label_table(kind.table)
    }
    patient_kinds = {name: kind for name, kind in kinds.items() if "patient" in kind.roles}
    id_roles_by_table = {
        table: _find_id_roles(patient_kinds, table, column_types)
        for table, column_types in column_types_by_table.items()
    }
    patient_tables = {kind.table for kind in patient_kinds.values()} | {
        table for table, id_roles in id_roles_by_table.items() if "patient" in id_roles.values()
    }
    structural_tables = {kinds[name].table for name in STRUCTURAL_KINDS if name in kinds}
    if "patient" in kinds:
        structural_tables |= {join.table for join in kinds["patient"].joins.values()}

    tables = {}
    for table in sorted(patient_tables):
        table_kinds = {name: kind for name, kind in patient_kinds.items() if kind.table == table}
        column_types, id_roles = column_types_by_table[table], id_roles_by_table[table]
        child_joins = _find_child_joins(
            table_kinds, patient_tables - structural_tables - {table}, id_roles
        )
        key_columns = [
            *_list_role_columns(table_kinds.values(), table, ["event"]),
            *(c for join in child_joins for c in join.parent_column_by_child_column.values()),
            *_find_unmapped_id_columns(connection, kinds.values(), table, column_types),
        ]
        tables[table] = TableLayout(
            table,
            table_kinds,
            id_roles,
            [column for column in dict.fromkeys(key_columns) if column not in id_roles],
            [name for name, type_ in column_types.items() if type_.startswith(_TIME_TYPE_PREFIXES)],
            child_joins,
            table in structural_tables,
        )
    return DatabaseLayout(kinds, tables, column_types_by_table)


def _list_role_columns(kinds: Iterable[Kind], table: str, roles: Iterable[str]) -> list[str]:
    columns = (
        column
        for kind in kinds
        for role in roles
        for column_table, column in find_referenced_columns(kind, kind.roles.get(role, "NULL"))
        if column_table == table
    )
    return list(dict.fromkeys(columns))


def _find_id_roles(kinds: dict[str, Kind], table: str, columns: Iterable[str]) -> dict[str, str]:
    """Return the role of each shared id column of `table`. The table's own roles come first.

    A column that no kind maps has the role of a stay table's column with the same name.
    """
    role_by_column: dict[str, str] = {}
    for role in ID_ROLES:
        for column in _list_role_columns(kinds.values(), table, [role]):
            role_by_column.setdefault(column, role)
    for column in _list_role_columns(kinds.values(), table, _ENTITY_REFERENCE_ROLES):
        role_by_column.setdefault(column, "entity")
    for name, role in (("patient", "patient"), ("admission", "visit"), ("icu_stay", "stay")):
        defining_kinds = kinds.values() if role == "patient" else filter(None, [kinds.get(name)])
        for kind in defining_kinds:
            if (column := kind.roles.get(role, "")) in columns and column.lower() != "id":
                role_by_column.setdefault(column, role)
    return role_by_column


def _find_child_joins(
    kinds: dict[str, Kind], candidate_tables: set[str], id_roles: dict[str, str]
) -> list[ChildJoin]:
    """Return the joins from `kinds` to `candidate_tables` on a key that is not a shared id."""
    join_by_table: dict[str, ChildJoin] = {}
    for kind_name, kind in kinds.items():
        for alias, join in kind.joins.items():
            links = {
                child.name: parent.name
                for equality in parse_expression(join.on).find_all(exp.EQ)
                for child, parent in (equality.unnest_operands(), equality.unnest_operands()[::-1])
                if isinstance(child, exp.Column) and isinstance(parent, exp.Column)
                if child.table == alias and parent.table not in kind.joins
            }
            if join.table in candidate_tables and set(links.values()) - id_roles.keys():
                join_by_table.setdefault(join.table, ChildJoin(kind_name, alias, join.table, links))
    return list(join_by_table.values())


def _find_unmapped_id_columns(
    connection: duckdb.DuckDBPyConnection,
    kinds: Iterable[Kind],
    table: str,
    columns: Iterable[str],
) -> list[str]:
    """Return the columns that are named like an id, are unique, and that no kind reads."""
    mapped_columns = {
        column
        for kind in kinds
        for sql in (
            *kind.roles.values(),
            kind.where or "true",
            *(j.on for j in kind.joins.values()),
        )
        for column_table, column in find_referenced_columns(kind, sql)
        if column_table == table
    }

    def is_unique(column: str) -> bool:
        name = quote_identifier(column)
        sql = f"SELECT count(DISTINCT {name}) = count({name}) FROM {quote_identifier(table)}"
        return connection.execute(sql).fetchall() == [(True,)]

    return [
        column
        for column in columns
        if column.lower().endswith("id") and column not in mapped_columns and is_unique(column)
    ]
