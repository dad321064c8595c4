"""Decide which columns are published for a user's map, and rewrite its kinds to read them.

Only the values of roles are published. A column that only a `where`, a join condition or an
expression reads can identify a patient, and so can a literal in them.

A role that is computed, or that comes from another table of patient data, becomes a column of the
kind's base table. Published queries then have the same meaning in every dialect, and no lookup
table copies one partition's patients into the other partition. A dictionary remains a separate
table, which is joined on a surrogate key.
"""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from sqlglot import exp

from generator.sources.common.kind_queries import parse_expression
from generator.sources.user_map.column_resolver import ColumnResolver
from generator.sources.user_map.role_tables import format_match_column
from generator.sources.user_map.roles import (
    COLUMN_TYPE_BY_ROLE,
    ID_ROLES,
    STAY_KIND_BY_ID_ROLE,
    load_builtin_roles,
)
from templates.common.sql_quoting import quote_identifier
from templates.language.schema_map import Kind, LookupJoin

# The roles that a published dictionary may supply.
DICTIONARY_ROLES = ("item", "unit", "low", "high", "route", "organism", "meaning", "type")


class OutputColumn(NamedTuple):
    """A published column, which copies `role_table_column` from the first kind's role table."""

    name: str
    kind_names: list[str]  # the kinds that read the column
    role_table_column: str


class OutputPlan:
    """The published form of a map.

    Attributes:
        kinds: The kinds with each role as one published column, and with no `where`.
        dictionary_columns: The columns to publish from each dictionary, besides its key.
        stay_references: The (kind, role) pairs whose ids must be those of a stay.
    """

    def __init__(self, resolver: ColumnResolver) -> None:
        self._resolver = resolver
        self._columns_by_table: dict[str, dict[Hashable, OutputColumn]] = defaultdict(dict)
        self._names_by_table: dict[str, set[str]] = defaultdict(set)
        self.dictionary_columns: dict[str, list[str]] = defaultdict(list)
        self.stay_references = _list_stay_references(resolver.kinds)
        self.kinds = {name: self._flatten_kind(name, kind) for name, kind in resolver.kinds.items()}

    def list_columns(self, table: str) -> list[OutputColumn]:
        """Return the published columns of the base table `table`, in order of first use."""
        return list(self._columns_by_table[table].values())

    def allocate_name(self, table: str, preferred_name: str) -> str:
        """Return an unused name, like `preferred_name`, for a column that `table` does not have."""
        name = preferred_name
        while name in {*self._resolver.column_types_by_table[table], *self._names_by_table[table]}:
            name += "_"
        self._names_by_table[table].add(name)
        return name

    def format_name(self, name: str) -> str:
        """Return the column `name` as SQL, with quotes only if it needs them."""
        return self._resolver.to_identifier(name).sql(dialect="duckdb")

    def _flatten_kind(self, kind_name: str, kind: Kind) -> Kind:
        keeps_joins = self._has_only_dictionary_joins(kind)
        roles, joins = {}, {}
        for role, sql in kind.roles.items():
            tree = parse_expression(sql)
            if keeps_joins and isinstance(tree, exp.Column) and tree.table:
                roles[role] = sql
                joins[tree.table] = self._add_dictionary_column(kind_name, kind, tree)
            else:
                roles[role] = self.format_name(self._add_role_column(kind_name, kind, role))
        return kind.model_copy(update={"roles": roles, "where": None, "joins": joins})

    def _has_only_dictionary_joins(self, kind: Kind) -> bool:
        """Return whether no joined table has patient data, and roles read them unchanged."""
        base_tables = {mapped_kind.table for mapped_kind in self._resolver.kinds.values()}
        id_trees = [parse_expression(sql) for role, sql in kind.roles.items() if role in ID_ROLES]
        for join in kind.joins.values():
            join_columns = parse_expression(join.on).find_all(exp.Column)
            if join.table in base_tables or any(column in id_trees for column in join_columns):
                return False
        return all(
            role in DICTIONARY_ROLES and self._is_unconverted_column(kind, role)
            for role, sql in kind.roles.items()
            if find_join_aliases(sql)
        )

    def _is_unconverted_column(self, kind: Kind, role: str) -> bool:
        tree = parse_expression(kind.roles[role])
        if not isinstance(tree, exp.Column):
            return False
        column_type = self._resolver.get_column_type(tree, kind)
        return COLUMN_TYPE_BY_ROLE.get(role, column_type) == column_type

    def _add_role_column(self, kind_name: str, kind: Kind, role: str) -> str:
        """Return the column for `role`, which is shared with roles that have the same values."""
        sql = kind.roles[role]
        is_unconverted = self._is_unconverted_column(kind, role)
        # A later step clears the ids that are no stay's, which another role may need.
        key = (
            sql,
            None if is_unconverted else COLUMN_TYPE_BY_ROLE.get(role),
            repr(kind.joins) if find_join_aliases(sql) else None,
            (kind_name, role) in self.stay_references,
        )
        columns = self._columns_by_table[kind.table]
        if key not in columns:
            tree = parse_expression(sql)
            used_names = self._names_by_table[kind.table]
            if not isinstance(tree, exp.Column):
                name = self.allocate_name(kind.table, f"{kind_name}_{role}")
            elif is_unconverted and not tree.table and tree.name not in used_names:
                used_names.add(name := tree.name)
            elif tree.name in {*self._resolver.column_types_by_table[kind.table], *used_names}:
                name = self.allocate_name(kind.table, f"{kind_name}_{tree.name}")
            else:
                name = self.allocate_name(kind.table, tree.name)
            columns[key] = OutputColumn(name, [], quote_identifier(role))
        columns[key].kind_names.append(kind_name)
        return columns[key].name

    def _add_dictionary_column(self, kind_name: str, kind: Kind, column: exp.Column) -> LookupJoin:
        """Publish `column` of a dictionary, and return the join on the surrogate key."""
        alias, join = column.table, kind.joins[column.table]
        if column.name not in self.dictionary_columns[join.table]:
            self.dictionary_columns[join.table].append(column.name)
        columns = self._columns_by_table[kind.table]
        key = (alias, repr(kind.joins))
        if key not in columns:
            name = self.allocate_name(kind.table, get_dictionary_key(join.table))
            columns[key] = OutputColumn(name, [], format_match_column(alias))
        columns[key].kind_names.append(kind_name)
        dictionary_key = exp.column(get_dictionary_key(join.table), alias).sql(dialect="duckdb")
        return join.model_copy(update={"on": f"{dictionary_key} = {columns[key].name}"})


def get_dictionary_key(table: str) -> str:
    """Return the name of the surrogate key of the dictionary `table`."""
    return f"{table}_row_id"


def find_join_aliases(sql: str) -> set[str]:
    """Return the names of the joins that the expression `sql` reads."""
    return {column.table for column in parse_expression(sql).find_all(exp.Column)} - {""}


def _list_stay_references(kinds: dict[str, Kind]) -> list[tuple[str, str]]:
    """A custom kind over the table of stays, such as clinic visits, keeps its rows' own ids."""
    builtin_kind_names = load_builtin_roles()
    return [
        (kind_name, role)
        for role, stay_kind_name in STAY_KIND_BY_ID_ROLE.items()
        if (stay_kind := kinds.get(stay_kind_name)) and role in stay_kind.roles
        for kind_name, kind in kinds.items()
        if role in kind.roles and (kind_name in builtin_kind_names or kind.table != stay_kind.table)
    ]
