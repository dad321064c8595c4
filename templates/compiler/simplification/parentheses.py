"""Remove parentheses that change nothing."""

from sqlglot import exp

from templates.compiler.dialects import SqlNode

_CALL_NODE_TYPES = (exp.Anonymous, exp.Cast, exp.Count, exp.Min, exp.Max, exp.Sum, exp.Avg)
_DELIMITING_NODE_TYPES = (
    *_CALL_NODE_TYPES,
    exp.Select,
    exp.Alias,
    exp.Ordered,
    exp.Where,
    exp.Having,
)
_ARITHMETIC_NODE_TYPES = (exp.Add, exp.Sub, exp.Mul, exp.Div)
_COMPARISON_NODE_TYPES = (exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE)


def remove_parentheses(node: SqlNode, dialect: str) -> SqlNode | None:
    """Return the content of `node` if it is a redundant pair of parentheses."""
    if not isinstance(node, exp.Paren):
        return None
    content, parent = node.this, node.parent
    if isinstance(content, exp.Column) and content.name.startswith("__"):
        return None  # the SQL of a placeholder is not known yet
    is_redundant = (
        isinstance(content, (*_CALL_NODE_TYPES, exp.Column, exp.Paren))
        or isinstance(parent, _DELIMITING_NODE_TYPES)
        or (
            isinstance(content, _ARITHMETIC_NODE_TYPES)
            and isinstance(parent, _COMPARISON_NODE_TYPES)
        )
        or (isinstance(content, (*_COMPARISON_NODE_TYPES, exp.And)) and isinstance(parent, exp.And))
    )
    return content if is_redundant else None
