"""Break the ties of a query in either direction, to detect answers that a tie decides."""

from sqlglot import exp

from templates.common.errors import EhrqaError
from templates.compiler.dialects import SqlNode

_TIE_SENSITIVE_NODE_TYPES = (
    exp.Limit,
    exp.RowNumber,
    exp.Lag,
    exp.Lead,
    exp.FirstValue,
    exp.LastValue,
    exp.NthValue,
    exp.Ntile,
)


def is_tie_sensitive(tree: SqlNode) -> bool:
    """Return whether `tree` has a LIMIT or a window function that depends on row position."""
    return tree.find(*_TIE_SENSITIVE_NODE_TYPES) is not None


def break_ties(tree: SqlNode, *, descending: bool) -> SqlNode:
    """Return a copy of `tree` that orders tied rows by their output columns.

    If the ascending and descending copies give different results, a tie decides the answer.
    """
    tree = tree.copy()
    for node in list(tree.find_all(*_TIE_SENSITIVE_NODE_TYPES)):
        is_limit = isinstance(node, exp.Limit)
        ordered_node = node.parent if is_limit else node.find_ancestor(exp.Window)
        query = ordered_node if is_limit else node.parent_select
        if ordered_node is None or query.is_star:
            raise EhrqaError(
                "a query with a LIMIT or a row number cannot select '*'. Select columns by name."
            )
        if is_limit:
            sort_keys = [exp.Literal.number(i + 1) for i in range(len(query.selects))]
        else:
            expressions = [output.unalias() for output in query.selects] + [node.args.get("this")]
            sort_keys = [
                expression.copy()
                for expression in expressions
                if expression and _is_valid_window_sort_key(expression)
            ]
        order = ordered_node.args.get("order") or exp.Order(expressions=[])
        for key in sort_keys:
            sort_term = exp.Ordered(this=key, desc=descending, nulls_first=descending)
            order.append("expressions", sort_term)
        ordered_node.set("order", order if order.expressions else None)
    return tree


def _is_valid_window_sort_key(key: SqlNode) -> bool:
    # Window functions cannot be nested, and a fragment may expand to one.
    return not key.find(exp.Window) and not key.is_number and "__fragment_" not in key.sql()
