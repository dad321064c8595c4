"""Decide which queries can be decorrelated, and find a query's clauses and aggregates."""

from sqlglot import exp

from stages.execution.parameter_dependencies import ParameterDependencies, iter_scope_nodes
from templates.compiler.dialects import SqlNode, parse_statement

# These are sqlglot's argument names. "expressions" is the select list.
SOURCE_CLAUSES = ("from_", "joins")
EXPRESSION_CLAUSES = ("expressions", "where", "group", "having", "qualify", "order")
POST_AGGREGATION_CLAUSES = ("expressions", "having", "qualify", "order")
_SUPPORTED_SELECT_ARGS = {*SOURCE_CLAUSES, *EXPRESSION_CLAUSES, "with_", "distinct"}
_SUPPORTED_SET_OPERATION_ARGS = {"with_", "this", "expression", "distinct"}

_UNSUPPORTED_NODE_TYPES = (
    exp.Columns,
    exp.PositionalColumn,
    exp.Pivot,
    exp.Rollup,
    exp.Cube,
    exp.GroupingSets,
)
# Without GROUP BY, the rewrite must know an aggregate's value over no rows: NULL, or 0 for COUNT.
_NULL_ON_EMPTY_AGGREGATES = (exp.Sum, exp.Min, exp.Max, exp.Avg, exp.LogicalAnd, exp.LogicalOr)
_SUPPORTED_SCALAR_AGGREGATES = (exp.Count, *_NULL_ON_EMPTY_AGGREGATES)


def can_decorrelate(query: SqlNode) -> bool:
    """Return whether decorrelation supports every construct in the scope of `query`.

    Subqueries are checked separately, since an unsupported one can stay correlated. Only the check
    for cross-scope bindings covers the whole tree, when `query` is its root.
    """
    present_args = {name for name, value in query.args.items() if value}
    if query.parent is None and _has_cross_scope_binding(query):
        return False
    if (with_clause := query.args.get("with_")) and with_clause.args.get("recursive"):
        return False
    if isinstance(query, exp.SetOperation):
        return (
            present_args <= _SUPPORTED_SET_OPERATION_ARGS
            and _has_no_modifiers(query.this)
            and _has_no_modifiers(query.expression)
        )
    if not isinstance(query, exp.Select) or not present_args <= _SUPPORTED_SELECT_ARGS:
        return False
    if (distinct := query.args.get("distinct")) and distinct.args.get("on"):
        return False
    if not all(map(_is_supported_join, query.args.get("joins") or ())):
        return False
    if any(source.args.get("joins") for source in _get_sources(query)):
        return False  # a nested join, as in `a JOIN b JOIN c ON x ON y`
    if _has_unsupported_node(query):
        return False
    if group := query.args.get("group"):
        return _has_explicit_group_keys(group)
    if not (aggregates := find_aggregates(query)):
        return "having" not in present_args
    has_supported_aggregates = all(
        isinstance(unwrap_aggregate_filter(aggregate), _SUPPORTED_SCALAR_AGGREGATES)
        for aggregate in aggregates
    )
    return has_supported_aggregates and not _has_constant_alias_reference(query)


def can_have_empty_group_by(sql: str) -> bool:
    """Return whether a GROUP BY ALL in `sql` may have no group key from its own tables."""
    if "GROUP BY ALL" not in sql:
        return False
    tree = parse_statement(sql)
    if ParameterDependencies(tree).reads_parameter_table:
        return False
    return any(
        group.args.get("all") and not _has_local_group_column(group.parent)
        for group in tree.find_all(exp.Group)
    )


def is_named_column(projection: SqlNode) -> bool:
    """Return whether `projection` is an alias or a column, so that no rewrite changes its name."""
    return isinstance(projection, exp.Alias | exp.Column) and not projection.is_star


def get_clause_nodes(select: SqlNode, clause_names: tuple[str, ...]) -> list[SqlNode]:
    """Return the top-level nodes of the clauses `clause_names` of `select`, as one flat list."""
    nodes: list[SqlNode] = []
    for name in clause_names:
        if clause := select.args.get(name):
            nodes += clause if isinstance(clause, list) else [clause]
    return nodes


def find_aggregates(select: SqlNode) -> list[SqlNode]:
    """Return the aggregates in the scope of `select`, with any FILTER, except window functions."""
    nodes = iter_scope_nodes(get_clause_nodes(select, POST_AGGREGATION_CLAUSES))
    aggregates = [
        _get_aggregate_with_modifiers(node) for node in nodes if isinstance(node, exp.AggFunc)
    ]
    return [aggregate for aggregate in aggregates if not _is_windowed(aggregate)]


def unwrap_aggregate_filter(aggregate: SqlNode) -> SqlNode:
    """Return the function call of `aggregate`, without its FILTER clause."""
    return aggregate.this if isinstance(aggregate, exp.Filter) else aggregate


def _has_no_modifiers(operand: SqlNode) -> bool:
    """Return whether no parentheses around a set operand have a clause such as LIMIT."""
    if not isinstance(operand, exp.Subquery):
        return True
    present_arg_count = sum(map(bool, operand.args.values()))
    return present_arg_count == 1 and _has_no_modifiers(operand.this)


def _is_supported_join(join: SqlNode) -> bool:
    if join.side not in ("", "LEFT") or join.kind not in ("", "INNER", "OUTER", "CROSS"):
        return False
    condition = join.args.get("on")
    if condition and condition.find(exp.Select):
        return False  # DuckDB would run the subquery for every candidate and row, before any WHERE
    if join.method or join.args.get("using"):
        return False
    return bool(condition) or not join.side


def _has_unsupported_node(select: SqlNode) -> bool:
    for node in iter_scope_nodes(select.iter_expressions()):
        if isinstance(node, _UNSUPPORTED_NODE_TYPES):
            return True
        star = node.this if isinstance(node, exp.Column) else node
        if isinstance(star, exp.Star) and (any(star.args.values()) or not _is_supported_star(node)):
            return True
    return False


def _is_supported_star(star: SqlNode) -> bool:
    """Return whether `star` is a whole projection or the argument of COUNT(*).

    Any other star, such as `* LIKE 'x%'`, would expand to include the key or the parameters.
    """
    return isinstance(star.parent, exp.Select) or (
        isinstance(star, exp.Star) and isinstance(star.parent, exp.Count)
    )


def _get_sources(select: SqlNode) -> list[SqlNode]:
    return [clause.this for clause in get_clause_nodes(select, SOURCE_CLAUSES)]


def _get_source_aliases(select: SqlNode) -> set[str]:
    return {source.alias_or_name.lower() for source in _get_sources(select)}


def _has_cross_scope_binding(tree: SqlNode) -> bool:
    """Return whether the rewrite could change what a name or an aggregate in `tree` binds to.

    Such a binding spans several scopes, so keeping one subquery correlated would not preserve it.
    """
    unqualified_names: set[str] = set()
    table_aliases: set[str] = set()
    for node in tree.find_all(exp.Column, exp.TableAlias, exp.AggFunc):
        if isinstance(node, exp.TableAlias):
            table_aliases.add(node.name.lower())
        elif isinstance(node, exp.AggFunc):
            if _is_possible_outer_aggregate(node):
                return True
        elif not node.table:
            unqualified_names.add(node.name.lower())
    # A table alias used as a column is a struct of the whole row, which would include the key.
    # A name with a reserved prefix could bind to a column that the rewrite adds.
    return any(
        name in table_aliases or name.startswith(("p_", "ehrqa_")) for name in unqualified_names
    )


def _is_possible_outer_aggregate(function: SqlNode) -> bool:
    """Return whether `function` may aggregate the rows of an enclosing query.

    An aggregate belongs to the innermost query whose columns it reads, parameters included.
    """
    aggregate = _get_aggregate_with_modifiers(function)
    select = function.parent_select
    if _is_windowed(aggregate) or not _is_in_expression_clause(select):
        return False
    # An unqualified column has the qualifier "".
    qualifiers = {column.table.lower() for column in aggregate.find_all(exp.Column)}
    local_aliases = _get_source_aliases(select)
    if not qualifiers or (qualifiers & local_aliases) - {""}:
        return False
    return qualifiers != {""} or not local_aliases


def _is_in_expression_clause(node: SqlNode) -> bool:
    while node is not None:
        if isinstance(node.parent, exp.Select) and node.arg_key in EXPRESSION_CLAUSES:
            return True
        node = node.parent
    return False


def _has_constant_alias_reference(select: SqlNode) -> bool:
    """Return whether an aggregate or WHERE uses the alias of a projection that has no aggregate.

    The rewrite moves the aggregates and WHERE into a subquery, where that alias is out of scope.
    """
    constant_aliases = {
        projection.alias.lower()
        for projection in select.expressions
        if projection.alias
        and not any(isinstance(node, exp.AggFunc) for node in iter_scope_nodes([projection]))
    }
    return bool(constant_aliases) and any(
        not column.table and column.name.lower() in constant_aliases
        for node in (*find_aggregates(select), *get_clause_nodes(select, ("where",)))
        for column in node.find_all(exp.Column)
    )


def _has_explicit_group_keys(group: SqlNode) -> bool:
    """Reject GROUP BY ALL and tuples such as (), which may return one row for an empty input."""
    return not group.args.get("all") and not any(
        isinstance(group_key.unnest(), exp.Tuple) for group_key in group.expressions
    )


def _has_local_group_column(select: SqlNode) -> bool:
    """Return whether the select list reads a column of its own tables outside an aggregate."""
    aggregated_node_ids = {
        id(node) for aggregate in find_aggregates(select) for node in aggregate.walk()
    }
    local_qualifiers = {"", *_get_source_aliases(select)}
    return any(
        isinstance(node, exp.Star)
        or (isinstance(node, exp.Column) and node.table.lower() in local_qualifiers)
        for node in iter_scope_nodes(select.expressions)
        if id(node) not in aggregated_node_ids
    )


def _get_aggregate_with_modifiers(function: SqlNode) -> SqlNode:
    while isinstance(function.parent, exp.Filter | exp.IgnoreNulls) and function.arg_key == "this":
        function = function.parent
    return function


def _is_windowed(function: SqlNode) -> bool:
    return isinstance(function.parent, exp.Window) and function.arg_key == "this"
