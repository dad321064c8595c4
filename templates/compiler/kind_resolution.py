"""Rewrite SQL over kinds and roles as SQL over a database's tables and columns."""

from sqlglot import exp

from templates.common.errors import EhrqaError, UnmappedNameError
from templates.compiler.dialects import SqlNode, parse_statement_cached
from templates.language.schema_map import Kind, SchemaMap

TIME_ROLES = ("time", "end_time", "birth", "death")

# The key is the `id()` of the SELECT that declares the reference, and the reference's alias.
type _ReferenceIndex = dict[tuple[int, str], _KindReference]


def get_kind(schema: SchemaMap, name: str) -> Kind:
    """Return the kind `name`. Raises `UnmappedNameError` if the schema map lacks it."""
    if name not in schema.kinds:
        raise UnmappedNameError(name)
    return schema.kinds[name]


def resolve_kinds(tree: SqlNode, schema: SchemaMap, *, alias_output_columns: bool) -> None:
    """Replace each `kind.lab AS e` and `e.role` in `tree`, joining only the lookups that it uses.

    With `alias_output_columns`, the columns of the outermost SELECT keep the names of their
    roles. Time columns get `meta["is_time"]`, which the SQLite rewrites read.
    """
    references: _ReferenceIndex = {}
    for table in tree.find_all(exp.Table):
        if table.db == "kind":
            references[id(table.parent_select), table.alias_or_name] = _KindReference(table, schema)
    time_columns = {kind.roles.get(role) for kind in schema.kinds.values() for role in TIME_ROLES}
    for column in list(tree.find_all(exp.Column)):
        if column.table:
            reference = _find_qualified_column_reference(column, references)
        else:
            reference = _find_unqualified_column_reference(column, references)
        if reference:
            reference.resolve_column(column, alias_output_columns)
        elif column.name.lower() in time_columns:
            column.meta["is_time"] = True
    # Tables come last, because the columns determine which lookups to join.
    for reference in references.values():
        reference.resolve_table()


def _find_qualified_column_reference(
    column: SqlNode, references: _ReferenceIndex
) -> _KindReference | None:
    """Return the kind that the column's qualifier names, searching from the innermost SELECT."""
    select = column.parent_select
    while select:
        if reference := references.get((id(select), column.table)):
            return reference
        if column.table in _get_source_aliases(select):
            return None
        select = select.parent_select
    return None


def _find_unqualified_column_reference(
    column: SqlNode, references: _ReferenceIndex
) -> _KindReference | None:
    """Return the kind in the column's SELECT that has a role of that name.

    The role takes precedence over a column of the same name in the kind's table.
    """
    select, name = column.find_ancestor(exp.Select, exp.SetOperation), column.name.lower()
    is_placeholder = name.startswith("__")
    if is_placeholder or not isinstance(select, exp.Select):
        return None
    sources = [references.get((id(select), alias)) for alias in _get_source_aliases(select)]
    matches = [source for source in sources if source and name in source.kind.roles]
    if not matches or _is_output_alias_reference(column, select):
        return None
    # A source that is not a kind could also have a column of this name.
    if len(matches) > 1 or not all(sources):
        raise EhrqaError(
            f"the column '{name}' is ambiguous. Qualify it, as in {matches[0].alias}.{name}."
        )
    return matches[0]


def _is_output_alias_reference(column: SqlNode, select: SqlNode) -> bool:
    """Return whether `column` refers to an output alias of `select`, as ORDER BY can."""
    name = column.name.lower()
    output = next((output for output in select.expressions if output.alias.lower() == name), None)
    clause = column.find_ancestor(exp.Select, exp.Where, exp.Join, exp.AggFunc, exp.Window)
    return output is not None and clause is select and column.find_ancestor(exp.Alias) is not output


def _get_source_aliases(select: SqlNode) -> list[str]:
    clauses = [select.args.get("from_"), *(select.args.get("joins") or [])]
    return [clause.this.alias_or_name for clause in clauses if clause]


class _KindReference:
    """One occurrence of `kind.name AS alias` in a query."""

    def __init__(self, table: SqlNode, schema: SchemaMap) -> None:
        self.table, self.kind_name, self.alias = table, table.name, table.alias_or_name
        self.kind = get_kind(schema, table.name)
        self.used_lookups: set[str] = set()
        select = table.parent_select
        if any(join.args.get("using") or join.method for join in select.args.get("joins") or []):
            raise EhrqaError("join a kind with ON, as in ON b.patient = a.patient.")
        has_star = any(isinstance(output, exp.Star) for output in select.expressions)
        if has_star and not isinstance(select.parent, exp.Exists):
            raise EhrqaError(
                f"the '*' of kind.{self.kind_name} differs between databases. Select roles by name."
            )

    def resolve_column(self, column: SqlNode, alias_output_columns: bool) -> None:
        """Replace `column`, which names a role, with the role's expression."""
        role = column.name.lower()
        if isinstance(column.this, exp.Star):
            raise EhrqaError(f"'{self.alias}.*' differs between databases. Select roles by name.")
        if role not in self.kind.roles:
            raise UnmappedNameError(self.kind_name, role)
        expression = self._build_qualified_expression(self.kind.roles[role])
        expression.meta["is_time"] = role in TIME_ROLES
        is_output = isinstance(column.parent, exp.Select) and column.arg_key == "expressions"
        if (
            is_output
            and _is_output_read_by_name(column.parent, alias_output_columns)
            and expression.output_name != role
        ):
            expression = exp.Alias(this=expression, alias=exp.to_identifier(role))
        column.replace(expression)

    def resolve_table(self) -> None:
        """Replace the kind with its table, and add its `where` condition and the used lookups."""
        clause, select = self.table.parent, self.table.parent_select
        condition = None
        if self.kind.where:
            condition = self._build_qualified_expression(self.kind.where).unnest()
        lookup_joins = self._build_lookup_joins()
        table = _build_aliased_table(self.kind.table, self.alias)
        self.table.replace(table)
        if isinstance(clause, exp.Join) and clause.side:
            _resolve_outer_join(clause, table, lookup_joins, condition)
            return
        if condition:
            add_where_condition(select, condition)
        if isinstance(clause, exp.Join) and lookup_joins and clause.args.get("on"):
            self._defer_lookup_conditions(clause, select)
        joins = select.args.get("joins") or []
        insert_index = (clause.index or 0) + 1 if isinstance(clause, exp.Join) else 0
        select.set("joins", [*joins[:insert_index], *lookup_joins, *joins[insert_index:]])

    def _defer_lookup_conditions(self, join: SqlNode, select: SqlNode) -> None:
        """Move the ON conditions that read a lookup to WHERE, since the lookup is joined later."""
        lookup_aliases = {self._get_lookup_alias(name) for name in self.used_lookups}
        on_clause = join.args["on"]
        conditions = [on_clause]
        if isinstance(on_clause, exp.And):
            conditions = list(on_clause.flatten(unnest=False))
        remaining = []
        for condition in conditions:
            if any(column.table in lookup_aliases for column in condition.find_all(exp.Column)):
                add_where_condition(select, condition)
            else:
                remaining.append(condition)
        join.set("on", exp.and_(*remaining, copy=False) if remaining else exp.true())

    def _build_lookup_joins(self) -> list[SqlNode]:
        joins = []
        # Iterate backwards: the condition of a lookup can add an earlier one to `used_lookups`.
        for name, lookup in reversed(self.kind.joins.items()):
            if name in self.used_lookups:
                table = _build_aliased_table(lookup.table, self._get_lookup_alias(name))
                condition = self._build_qualified_expression(lookup.on).unnest()
                join_side = "LEFT" if lookup.optional else None
                joins.append(exp.Join(this=table, on=condition, side=join_side))
        return joins[::-1]

    def _get_lookup_alias(self, name: str) -> str:
        """Return an alias such as `e_item`, named after the first role that the lookup provides."""
        roles = (role for role, sql in self.kind.roles.items() if sql.startswith(f"{name}."))
        return f"{self.alias}_{next(roles, name)}"

    def _build_qualified_expression(self, sql: str) -> SqlNode:
        """Parse SQL from the schema map, qualify its columns, and record the lookups it uses."""
        expression = parse_statement_cached(sql).copy()
        for column in expression.find_all(exp.Column):
            if column.parent_select:  # a subquery has its own scope
                continue
            alias = self.alias
            if column.table in self.kind.joins:
                self.used_lookups.add(column.table)
                alias = self._get_lookup_alias(column.table)
            column.set("table", exp.to_identifier(alias))
        needs_parentheses = isinstance(expression, exp.Binary | exp.Unary | exp.Predicate)
        return exp.Paren(this=expression) if needs_parentheses else expression


def _is_output_read_by_name(select: SqlNode, is_root_read_by_name: bool) -> bool:
    """Return whether an enclosing query can refer to the columns of `select` by name."""
    parent = select.parent
    if parent is None:
        return is_root_read_by_name
    if isinstance(parent, exp.SetOperation):
        has_order_by = bool(parent.args.get("order"))
        return has_order_by or _is_output_read_by_name(parent, is_root_read_by_name)
    if isinstance(parent, exp.Subquery):
        return isinstance(parent.parent, exp.From | exp.Join | exp.Lateral | exp.SetOperation)
    return isinstance(parent, exp.CTE)


def add_where_condition(select: SqlNode, condition: SqlNode) -> None:
    """Append `condition` to WHERE, without the redundant parentheses that sqlglot would add."""
    where = select.args.get("where")
    terms = [where.this, condition] if where else [condition]
    terms = [exp.Paren(this=term) if isinstance(term, exp.Or) else term for term in terms]
    select.set("where", exp.Where(this=exp.and_(*terms, copy=False, wrap=False)))


def _build_aliased_table(name: str, alias: str) -> SqlNode:
    table = exp.to_table(name, dialect="duckdb")
    table.set("alias", exp.TableAlias(this=exp.to_identifier(alias)))
    table.meta["is_kind"] = True  # it has every column that is qualified with its alias
    return table


def _resolve_outer_join(
    join: SqlNode, table: SqlNode, lookup_joins: list[SqlNode], condition: SqlNode | None
) -> None:
    """Put the lookups and `condition` inside the join, so that unmatched rows are kept."""
    if join.side != "LEFT":
        raise EhrqaError(f"a kind cannot be in a {join.side} JOIN. Use JOIN or LEFT JOIN.")
    if lookup_joins:
        table.set("joins", lookup_joins)
        join.set("this", exp.Subquery(this=table))
    if condition:
        join.on(condition, copy=False)
