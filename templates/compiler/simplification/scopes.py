"""Find the sources of a SELECT, and the source to which a column belongs."""

from collections.abc import Iterator

from sqlglot import exp

from templates.compiler.dialects import SqlNode


def list_sources(select: SqlNode) -> list[SqlNode]:
    """Return the tables and derived tables of `select`, also those in a parenthesized join."""
    sources = []
    for clause in filter(None, [select.args.get("from_"), *(select.args.get("joins") or ())]):
        source = clause.this
        if isinstance(source, exp.Subquery) and isinstance(source.this, exp.Table):
            sources += [source.this, *(join.this for join in source.this.args.get("joins") or ())]
        else:
            sources.append(source)
    return sources


def get_source_name(source: SqlNode) -> str:
    """Return the lower-case name that qualifies the columns of `source`."""
    return str(source.alias_or_name).lower()


def get_source_query(source: SqlNode) -> SqlNode | None:
    """Return the query of a derived table or of a CTE reference, or None for a stored table."""
    if isinstance(source, exp.Subquery):
        return source.this
    if source.db or not (with_clause := source.root().args.get("with_")):
        return None
    return next((c.this for c in with_clause.expressions if is_same_name(c.alias, source)), None)


def is_same_name(name: str, node: SqlNode) -> bool:
    """Return whether `name` is that of `node`, ignoring case as SQL does."""
    return bool(name.lower() == node.name.lower())


def find_output(query: SqlNode, name: str) -> SqlNode | None:
    """Return the output column `name` of `query`."""
    name = name.lower()
    return next((output for output in query.selects if get_output_name(output) == name), None)


def get_output_name(output: SqlNode) -> str:
    """Return the lower-case name of an output column, or "" if the database chooses it."""
    return str(output.alias_or_name).lower() if isinstance(output, exp.Alias | exp.Column) else ""


def is_placeholder(column: SqlNode) -> bool:
    """Return whether `column` stands for a slot's value or SQL."""
    return not column.table and bool(column.name.startswith("__"))


def list_columns(node: SqlNode) -> list[SqlNode]:
    """Return the columns in `node` and in its subqueries, without placeholders."""
    return [column for column in node.find_all(exp.Column) if not is_placeholder(column)]


def list_clause_nodes(select: SqlNode) -> list[SqlNode]:
    """Return the expressions of `select`: all of its parts except its sources and CTEs."""
    conditions = [join.args.get("on") for join in select.args.get("joins") or ()]
    parts = select.iter_expressions()
    clauses = [part for part in parts if not isinstance(part, exp.From | exp.Join | exp.With)]
    return [*clauses, *filter(None, conditions)]


def find_possible_sources(column: SqlNode) -> list[SqlNode]:
    """Return the sources to which `column` may belong, from the innermost SELECT outwards.

    There can be several for an unqualified column, because a stored table's columns are unknown.
    """
    qualifier, sources = column.table.lower(), []
    for select in _iter_visible_selects(column):
        for source in list_sources(select):
            if qualifier:
                if get_source_name(source) == qualifier:
                    return [source]
            elif (query := get_source_query(source)) is None or query.is_star:
                sources.append(source)
            elif find_output(query, column.name):
                return [*sources, source]
    return sources


def may_skip_source(column: SqlNode) -> bool:
    """Return whether a qualified `column` may belong to an outer source that an inner one shadows.

    SQLite and DuckDB look further out if the inner source has no such column.
    """
    qualifier = column.table.lower()
    sources = [
        source for select in _iter_visible_selects(column) for source in list_sources(select)
    ]
    match [source for source in sources if get_source_name(source) == qualifier]:
        case [inner, _, *_]:
            return not has_column(inner, column)
    return False


def has_column(source: SqlNode, column: SqlNode) -> bool:
    """Return whether `source` is known to have `column`, which its name qualifies."""
    query = get_source_query(source)
    return bool(find_output(query, column.name) if query else source.meta.get("is_kind"))


def find_source(column: SqlNode) -> SqlNode | None:
    """Return the source to which `column` belongs, or None if that is not certain."""
    sources = find_possible_sources(column)
    if len(sources) != 1 or (not column.table and is_output_alias(column)):
        return None
    return sources[0]


def is_output_alias(column: SqlNode) -> bool:
    """Return whether `column`, without a qualifier, could name an alias of its own SELECT."""
    if not (select := column.parent_select):
        return False
    for output in select.expressions:
        if isinstance(output, exp.Alias) and is_same_name(output.alias, column):
            if isinstance(output.this, exp.Column) and is_same_name(output.alias, output.this):
                continue
            # The `x` in `SUM(x) AS x` is no alias, because aggregates cannot be nested.
            if not (_is_aggregate(output.this) and _is_aggregate(column.parent)):
                return True
    return False


def list_source_columns(source: SqlNode) -> list[SqlNode]:
    """Return the columns that may belong to `source`."""
    return [
        column
        for node in list_clause_nodes(source.parent_select)
        for column in list_columns(node)
        if any(candidate is source for candidate in find_possible_sources(column))
    ]


def is_correlated(select: SqlNode) -> bool:
    """Return whether a column in `select` may belong to a source of an enclosing query."""
    if select.parent_select is None:
        return False
    inner_ids = {id(node) for node in select.find_all(exp.Table, exp.Subquery)}
    return any(
        id(source) not in inner_ids
        for column in list_columns(select)
        for source in find_possible_sources(column)
    )


def is_nullable_source(source: SqlNode) -> bool:
    """Return whether `source` is in a LEFT JOIN, so that all of its columns can be NULL."""
    node = source
    while not isinstance(node, exp.Select):
        if isinstance(node, exp.Join) and node.side:
            return True
        node = node.parent
    return False


def list_conjuncts(condition: SqlNode | None) -> list[SqlNode]:
    """Return the operands of AND in `condition`, which may also be a WHERE clause."""
    if condition is None:
        return []
    if isinstance(condition, exp.Where | exp.Paren):
        return list_conjuncts(condition.this)
    if isinstance(condition, exp.And):
        return list_conjuncts(condition.this) + list_conjuncts(condition.expression)
    return [condition]


def set_where(select: SqlNode, conditions: list[SqlNode]) -> None:
    """Make the WHERE clause of `select` the conjunction of `conditions`, or remove it if none."""
    terms = [exp.Paren(this=term) if isinstance(term, exp.Or) else term for term in conditions]
    conjunction = exp.and_(*terms, copy=False, wrap=False) if terms else None
    select.set("where", conjunction and exp.Where(this=conjunction))


def has_clauses(select: SqlNode, *clause_names: str) -> bool:
    """Return whether `select` has any of `clause_names`, which are sqlglot's argument names."""
    return any(select.args.get(name) for name in clause_names)


def _is_aggregate(node: SqlNode) -> bool:
    return isinstance(node, exp.AggFunc) and not isinstance(node.parent, exp.Window)


def _iter_visible_selects(node: SqlNode) -> Iterator[SqlNode]:
    """Yield the SELECTs whose sources `node` can read. A derived table cannot read its siblings."""
    is_in_source = False
    while parent := node.parent:
        if isinstance(node, exp.Select | exp.SetOperation):
            is_in_source = isinstance(parent, exp.CTE) or (
                isinstance(parent.parent, exp.From | exp.Join) and parent.arg_key == "this"
            )
        if isinstance(parent, exp.Select) and not is_in_source:
            yield parent
        node = parent
