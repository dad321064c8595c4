"""Trace the rows of a SELECT back to their patients, by adding columns to its subqueries."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlglot import exp

from templates.compiler.dialects import SqlNode, parse_statement, to_template_sql
from templates.compiler.slots import IDENTITY_ROLES
from templates.language.schema_map import SchemaMap

_ADDED_COLUMN_PREFIX = "ehrqa_support_"


class LineageError(Exception):
    """The SQL has a construct through which rows cannot be traced to their patients."""


@dataclass(frozen=True)
class Lineage:
    """An expression for the patient of a row, or for the list of patients of a group's row."""

    sql: str
    is_list: bool = False

    @property
    def group_list_sql(self) -> str:
        """The aggregate that lists the distinct patients of all rows."""
        if self.is_list:
            return f"LIST_DISTINCT(FLATTEN(LIST({self.sql})))"
        return f"LIST_DISTINCT(LIST({self.sql}))"

    def build_count_sql(self, condition_sql: str | None = None) -> str:
        """Return the aggregate that counts the distinct patients of the rows that match."""
        sql = f"CASE WHEN {condition_sql} THEN {self.sql} END" if condition_sql else self.sql
        if self.is_list:
            return f"COALESCE(LENGTH({Lineage(sql, is_list=True).group_list_sql}), 0)"
        return f"COUNT(DISTINCT {sql})"


class PatientTracer:
    """Adds columns to one syntax tree, whose kinds and roles are not resolved yet."""

    def __init__(self, schema: SchemaMap, is_aggregate: Callable[[SqlNode], bool]) -> None:
        self._schema, self._is_aggregate = schema, is_aggregate
        self._identity_names = find_column_names(schema, IDENTITY_ROLES)
        self._name_count = 0

    def trace_input(self, select: SqlNode) -> Lineage:
        """Return the patients of each row that the FROM and WHERE of `select` produce."""
        sources = list_required_sources(select)
        patient_sqls = [sql for source in sources if (sql := self._find_patient_sql(source))]
        if patient_sqls:
            self._check_joined_by_patient(select, len(patient_sqls))
            return Lineage(patient_sqls[0])
        lineages, error = [], LineageError("it reads no table that has the role 'patient'")
        for source in sources:
            if query := find_source_query(source):
                try:
                    lineages.append(self._trace_source(source, query))
                except LineageError as source_error:
                    error = source_error
        if not lineages:
            raise error
        self._check_joined_by_patient(select, sum(not lineage.is_list for lineage in lineages))
        return min(lineages, key=lambda lineage: lineage.is_list)

    def trace_output(self, select: SqlNode) -> Lineage:
        """Return the patients of each row that `select` returns."""
        lineage = self.trace_input(select)
        if not self.has_aggregation(select):
            return lineage
        if self.is_grouped_by_patient(select) and not lineage.is_list:
            return Lineage(f"MIN({lineage.sql})")
        return Lineage(lineage.group_list_sql, is_list=True)

    def export_column(self, source: SqlNode, select_sqls: list[tuple[SqlNode, str]]) -> str:
        """Append an expression to each SELECT of `source`, and return the new, qualified column."""
        self._name_count += 1
        name = f"{_ADDED_COLUMN_PREFIX}{self._name_count}"
        for select, sql in select_sqls:
            select.append("expressions", exp.alias_(parse_statement(sql), name))
        if not source.alias_or_name:
            source.set("alias", exp.TableAlias(this=exp.to_identifier(f"{name}_source")))
        return to_template_sql(exp.column(name, table=source.alias_or_name, quoted=True))

    def has_aggregation(self, select: SqlNode) -> bool:
        """Return whether each row of `select` stands for a group of input rows."""
        return bool(select.args.get("group") or select.args.get("having")) or any(
            self._is_aggregate(node) and node.parent_select is select
            for output in select.expressions
            for node in output.walk()
        )

    def is_grouped_by_patient(self, select: SqlNode) -> bool:
        """Return whether each group of `select` belongs to one patient."""
        if not (group := select.args.get("group")):
            return False
        keys = select.expressions if group.args.get("all") else group.expressions
        return any(self.is_identity(resolve_output_reference(key, select)) for key in keys)

    def is_identity(self, node: SqlNode) -> bool:
        """Return whether `node` is a column that identifies a patient, such as a stay's id."""
        node = node.unalias()
        return isinstance(node, exp.Column) and node.name.lower() in self._identity_names

    def _trace_source(self, source: SqlNode, query: SqlNode) -> Lineage:
        selects = list_branches(query)
        for select in selects:
            if select.args.get("distinct") and not any(map(self.is_identity, select.expressions)):
                raise LineageError("a SELECT DISTINCT merges the rows of different patients")
        lineages = list(map(self.trace_output, selects))
        is_list = any(lineage.is_list for lineage in lineages)
        sqls = [item.sql if item.is_list == is_list else f"[{item.sql}]" for item in lineages]
        return Lineage(self.export_column(source, list(zip(selects, sqls, strict=True))), is_list)

    def _find_patient_sql(self, source: SqlNode) -> str | None:
        """Return the patient's column, if `source` is a kind or a kind's table that has one."""
        if not isinstance(source, exp.Table) or find_source_query(source):
            return None
        for name, kind in self._schema.kinds.items():
            column = kind.roles.get("patient", "")
            if source.db == "kind":
                column = "patient" if column and name == source.name else ""
            elif kind.table.strip('"').lower() != source.name.lower():
                continue
            if (column := column.strip('"')).isidentifier():
                return to_template_sql(exp.column(column, table=source.alias_or_name, quoted=True))
        return None

    def _check_joined_by_patient(self, select: SqlNode, source_count: int) -> None:
        """Raise `LineageError` if a row of `select` may combine the rows of several patients."""
        joined_pairs = {
            frozenset((equality.left.table, equality.right.table))
            for equality in select.find_all(exp.EQ)
            if equality.parent_select is select
            and self.is_identity(equality.left)
            and self.is_identity(equality.right)
        }
        using_count = sum(
            any(column.name.lower() in self._identity_names for column in columns)
            for join in select.args.get("joins") or []
            if (columns := join.args.get("using"))
        )
        if len(joined_pairs) + using_count < source_count - 1:
            raise LineageError("it joins tables on something other than a patient or a stay")


def find_column_names(schema: SchemaMap, roles: tuple[str, ...]) -> set[str]:
    """Return `roles`, and the lower-case names of the columns that hold them in `schema`."""
    columns = (kind.roles.get(role, role) for kind in schema.kinds.values() for role in roles)
    return {*roles, *(column.rpartition(".")[2].strip('"').lower() for column in columns)}


def list_original_outputs(select: SqlNode) -> list[SqlNode]:
    """Return the select list without the columns that a `PatientTracer` added."""
    outputs = select.expressions
    return [output for output in outputs if not output.alias.startswith(_ADDED_COLUMN_PREFIX)]


def list_sources(select: SqlNode) -> list[SqlNode]:
    """Return the tables and subqueries in the FROM and JOIN clauses of `select`."""
    clauses = [select.args.get("from_"), *(select.args.get("joins") or [])]
    return [clause.this for clause in clauses if clause]


def list_required_sources(select: SqlNode) -> list[SqlNode]:
    """Return the sources that contribute to every row, which those of a LEFT JOIN do not."""
    joins = select.args.get("joins") or []
    if any(join.side in ("RIGHT", "FULL") for join in joins):
        raise LineageError("it has a RIGHT or FULL JOIN")
    optional_ids = {id(join.this) for join in joins if join.side or join.kind in ("SEMI", "ANTI")}
    return [source for source in list_sources(select) if id(source) not in optional_ids]


def find_source_query(source: SqlNode) -> SqlNode | None:
    """Return the query of a derived table or of a reference to a CTE."""
    if isinstance(source, exp.Subquery | exp.Lateral):
        return source.this.unnest() if isinstance(source.this, exp.Query) else None
    if not isinstance(source, exp.Table) or source.db:
        return None
    node: SqlNode = source
    while node.parent is not None:
        child, node = node, node.parent
        # A CTE can read only the CTEs before it.
        ctes = node.expressions[: child.index] if isinstance(node, exp.With) else []
        if isinstance(node, exp.Query) and not isinstance(child, exp.With):
            ctes = node.ctes
        for cte in ctes:
            if cte.alias.lower() == source.name.lower():
                return cte.this.unnest()
    return None


def list_branches(query: SqlNode) -> list[SqlNode]:
    """Return the SELECTs whose rows `query` returns."""
    query = query.unnest()
    if isinstance(query, exp.Select):
        return [query]
    if not isinstance(query, exp.SetOperation):
        raise LineageError("it reads rows that no SELECT produces")
    branches = list_branches(query.this) + list_branches(query.expression)
    is_plain_union = isinstance(query, exp.Union) and not query.args.get("limit")
    if not is_plain_union or any(branch.is_star for branch in branches):
        raise LineageError("it has an EXCEPT, an INTERSECT, or a UNION with a LIMIT or a '*'")
    return branches


def resolve_output_reference(key: SqlNode, select: SqlNode) -> SqlNode:
    """Return the output of `select` that a position or an alias in `key` names, or else `key`."""
    if key.is_int and 0 < int(key.name) <= len(select.expressions):
        return select.expressions[int(key.name) - 1].unalias()
    if isinstance(key, exp.Column) and not key.table:
        for output in select.expressions:
            if output.alias.lower() == key.name.lower():
                return output.unalias()
    return key
