"""Remove the output columns of derived tables and CTEs that nothing reads."""

from sqlglot import exp

from templates.compiler.dialects import SqlNode
from templates.compiler.simplification.context import RuleContext
from templates.compiler.simplification.rank_filters import is_rank_window, list_sort_keys
from templates.compiler.simplification.scopes import (
    get_output_name,
    get_source_query,
    list_clause_nodes,
    list_columns,
    list_source_columns,
    list_sources,
)


def remove_unused_columns(tree: SqlNode, context: RuleContext) -> None:
    """Rewrite `tree` from the outside in, because a removed column may be another's only reader."""
    sources_by_query_id: dict[int, list[SqlNode]] = {}
    for select in tree.find_all(exp.Select):
        for source in list_sources(select):
            if query := get_source_query(source):
                sources_by_query_id.setdefault(id(query), []).append(source)
    if not sources_by_query_id:
        return
    body_nodes = list(tree.walk(prune=lambda node: isinstance(node, exp.With)))
    cte_selects = [node for cte in reversed(tree.ctes) for node in cte.find_all(exp.Select)]
    for query in (*body_nodes, *cte_selects):
        if isinstance(query, exp.Select) and (sources := sources_by_query_id.get(id(query))):
            _remove_outputs(query, sources, context)


def _remove_outputs(query: SqlNode, sources: list[SqlNode], context: RuleContext) -> None:
    if query.args.get("distinct") or query.is_star or has_positional_key(query):
        return
    if any(source.parent_select.is_star for source in sources):
        return
    used_names = {c.name.lower() for source in sources for c in list_source_columns(source)}
    aliases = {output.alias.lower() for output in query.expressions}
    for node in list_clause_nodes(query):  # GROUP BY, for example, can name an alias
        used_names |= aliases & {c.name.lower() for c in list_columns(node) if not c.table}
    outputs = [
        output
        for output in query.expressions
        if get_output_name(output) in used_names or not _is_removable(output, query, context)
    ]
    if not outputs:  # one must stay, and needs no alias unless its own name could capture a column
        first_output = query.expressions[0]
        names = {column.name.lower() for column in list_columns(query.root()) if not column.table}
        is_captured = get_output_name(first_output.unalias()) in names
        outputs = [first_output if is_captured else first_output.unalias()]
    query.set("expressions", outputs)


def has_positional_key(select: SqlNode) -> bool:
    """Return whether GROUP BY or ORDER BY may refer to the output columns by their positions."""
    clauses = filter(None, (select.args.get("group"), select.args.get("order")))
    terms = [term for clause in clauses for term in clause.expressions]
    keys = [term.this if isinstance(term, exp.Ordered) else term for term in terms]
    return any(not list_columns(key) and not key.find(exp.AggFunc) for key in keys)


def _is_removable(output: SqlNode, query: SqlNode, context: RuleContext) -> bool:
    """Return False if `output` may decide the number of rows, as an aggregate can."""
    if not get_output_name(output):
        return False
    if query.args.get("group"):
        return True
    expression = output.unalias()
    if all(map(is_rank_window, context.list_choices(expression))):
        return all(map(context.is_row_expression, list_sort_keys(expression)))
    return context.is_row_expression(expression)
