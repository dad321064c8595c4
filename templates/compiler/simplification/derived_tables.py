"""Merge a derived table into the SELECT that has no other source."""

from collections import Counter

from sqlglot import exp

from templates.compiler.dialects import SqlNode
from templates.compiler.simplification.context import RuleContext
from templates.compiler.simplification.scopes import (
    find_output,
    find_source,
    get_output_name,
    has_clauses,
    is_output_alias,
    list_clause_nodes,
    list_columns,
    list_conjuncts,
    list_sources,
    set_where,
)
from templates.compiler.simplification.unused_columns import has_positional_key


def merge_derived_tables(tree: SqlNode, context: RuleContext) -> None:
    """Rewrite `tree` from the inside out."""
    for outer in reversed(list(tree.find_all(exp.Select))):
        match list_sources(outer):
            case [exp.Subquery(this=exp.Select() as inner) as source]:
                nodes = list_clause_nodes(outer)
                columns = [column for node in nodes for column in list_columns(node)]
                if (
                    _are_clauses_compatible(outer, inner, context)
                    and not any(node.find(exp.Query) for node in nodes)
                    and _can_substitute_columns(columns, source)
                    and not _can_capture_column(outer, inner)
                ):
                    _merge_select(outer, inner, columns)


def is_read_by_name(select: SqlNode) -> bool:
    """Return whether another query may refer to the output columns of `select` by name."""
    parent = select.parent
    if isinstance(parent, exp.Subquery):
        is_source = isinstance(parent.parent, exp.From | exp.Join) and parent.arg_key == "this"
        return is_source or isinstance(parent.parent, exp.SetOperation)
    return isinstance(parent, exp.CTE | exp.SetOperation)


def _are_clauses_compatible(outer: SqlNode, inner: SqlNode, context: RuleContext) -> bool:
    if has_clauses(inner, "distinct", "order", "limit", "offset") or not inner.args.get("from_"):
        return False
    if outer.is_star or inner.is_star or has_positional_key(inner):
        return False
    if not inner.args.get("group"):
        return not inner.args.get("having") and context.has_row_outputs(inner)
    # Only a query that selects and sorts the groups can take over their aggregates.
    sort_terms = order.expressions if (order := outer.args.get("order")) else []
    # A term that is not `Ordered` is a slot's rank call, which stands for its sort keys.
    sort_keys = [key for term in sort_terms for key in term.iter_expressions()]
    return (
        not has_clauses(outer, "where", "group", "having", "distinct")
        and all(map(context.is_row_expression, (*outer.expressions, *sort_keys)))
        and not any(
            choice.find(exp.Window, exp.Query)
            for output in inner.expressions
            for node in output.walk()
            for choice in context.list_choices(node)
        )
    )


def _can_substitute_columns(columns: list[SqlNode], source: SqlNode) -> bool:
    """Return whether each of `columns` is an output of `source` that can take its position."""
    if not all(find_source(column) is source for column in columns):
        return False
    for name, use_count in Counter(column.name.lower() for column in columns).items():
        output = find_output(source.this, name)
        if output is None or not (list_columns(output) or output.find(exp.AggFunc)):
            return False  # ORDER BY would read a constant as a position
        if use_count > 1 and not isinstance(output.unalias(), exp.Column | exp.AggFunc):
            return False
    return True


def _can_capture_column(outer: SqlNode, inner: SqlNode) -> bool:
    """Return whether an unqualified column of `inner` names an alias before or after the merge."""
    outer_aliases = {output.alias.lower() for output in outer.expressions}
    return any(
        is_output_alias(column) or column.name.lower() in outer_aliases
        for node in list_clause_nodes(inner)
        for column in list_columns(node)
        if not column.table
    )


def _merge_select(outer: SqlNode, inner: SqlNode, columns: list[SqlNode]) -> None:
    keeps_names = is_read_by_name(outer)
    for column in columns:
        output: SqlNode = find_output(inner, column.name)
        replacement = output.unalias().copy()
        if column.meta.get("is_time"):
            replacement.meta["is_time"] = True
        if isinstance(column.parent, exp.Select):
            if keeps_names and get_output_name(replacement) != column.name.lower():
                replacement = exp.Alias(this=replacement, alias=column.this.copy())
        elif isinstance(replacement, exp.Binary | exp.Unary | exp.Predicate):
            replacement = exp.Paren(this=replacement)
        column.replace(replacement)
    conditions = [c for select in (inner, outer) for c in list_conjuncts(select.args.get("where"))]
    set_where(outer, conditions)
    for clause_name in ("from_", "joins", "group", "having"):
        if clause := inner.args.get(clause_name):
            outer.set(clause_name, clause)
