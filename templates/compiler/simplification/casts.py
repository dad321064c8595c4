"""Omit the casts that arithmetic does not need."""

from sqlglot import exp

from templates.compiler.dialects import SqlNode

_INTEGER_TIME_FORMATS = ("%s", "%Y", "%m", "%d", "%H", "%M", "%S")


def remove_cast(node: SqlNode, dialect: str) -> SqlNode | None:
    """Return the operand of `node` if it is a redundant cast. Mark a division that needs none."""
    if isinstance(node, exp.Div) and dialect != "duckdb":
        # PostgreSQL would divide decimals, to a precision that depends on the divisor.
        if _is_real(node.expression) or (dialect == "sqlite" and _is_real(node.this)):
            node.set("typed", True)
    elif isinstance(node, exp.Cast) and isinstance(node.parent, exp.Add | exp.Sub | exp.Mul):
        # SQLite converts the digits to an integer by itself.
        call = node.this
        is_strftime = isinstance(call, exp.Anonymous) and call.name == "STRFTIME"
        if (
            is_strftime
            and call.expressions[0].name in _INTEGER_TIME_FORMATS
            and node.is_type("int")
        ):
            return call
    return None


def _is_real(node: SqlNode) -> bool:
    """Return whether `node` is a literal with a decimal point, or a product that has one."""
    if isinstance(node, exp.Mul):
        return _is_real(node.this) or _is_real(node.expression)
    return isinstance(node, exp.Literal) and node.is_number and "." in node.name
