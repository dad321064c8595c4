"""Write a day as `DATE(x)` in SQLite, where that text compares as its midnight does."""

from sqlglot import exp

from templates.compiler.dialects import SqlNode
from templates.compiler.sql_nodes import build_function_call

_COMPARISON_NODE_TYPES = (exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE)
_WHOLE_DAY_UNITS = (" days", " months", " years")


def shorten_date(node: SqlNode, dialect: str) -> SqlNode | None:
    """Return `DATE(x)` for a time that is formatted as a date, and rewrite comparisons of days."""
    if dialect != "sqlite":
        return None
    if isinstance(node, exp.TimeToStr) and node.text("format") == "%Y-%m-%d":
        return build_function_call("DATE", node.this)
    if isinstance(node, _COMPARISON_NODE_TYPES) and (right := _convert_to_date(node.expression)):
        if left := _convert_to_date(node.this):
            node.set("this", left)
            node.set("expression", right)
        elif isinstance(node, exp.GTE | exp.LT) and right.find(exp.Column):
            node.set("expression", right)  # a date sorts just before its midnight
    return None


def _convert_to_date(node: SqlNode) -> SqlNode | None:
    """Return `DATE(x, ...)` if `node` is `DATETIME(x, 'start of day', ...)` and adds whole days."""
    if not isinstance(node, exp.Anonymous) or node.name != "DATETIME":
        return None
    time, *modifiers = node.expressions
    if not modifiers or not all(modifier.is_string for modifier in modifiers):
        return None
    if modifiers[0].name != "start of day":
        return None
    if not all(modifier.name.endswith(_WHOLE_DAY_UNITS) for modifier in modifiers[1:]):
        return None
    return build_function_call("DATE", time, *modifiers[1:])
