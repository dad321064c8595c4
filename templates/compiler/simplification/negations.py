"""Write `x IS NOT NULL`, `x NOT IN` and `x NOT BETWEEN`, where sqlglot puts NOT before `x`."""

from sqlglot import exp

from templates.compiler.dialects import SqlNode


def move_negation(node: SqlNode, dialect: str) -> SqlNode | None:
    """Return the infix form of `node` if it negates such a predicate."""
    if not isinstance(node, exp.Not) or not isinstance(node.this, exp.Is | exp.In | exp.Between):
        return None
    # An operator such as `=` may bind more tightly than the infix form, but not than NOT.
    is_operand = isinstance(node.parent, exp.Binary | exp.Predicate)
    if is_operand and not isinstance(node.parent, exp.Connector):
        return None
    predicate = node.this
    if predicate.args.get("negate"):
        return None
    if isinstance(predicate, exp.Is):
        predicate.set("negate", True)
    else:  # sqlglot has no node for the other two, so NOT becomes part of the operand's text
        predicate.set("this", exp.Var(this=f"{predicate.this.sql(dialect, comments=False)} NOT"))
    return predicate
