"""Remove the conditions of a WHERE clause that its other conditions imply."""

from sqlglot import exp

from templates.compiler.dialects import SqlNode
from templates.compiler.simplification.context import RuleContext
from templates.compiler.simplification.scopes import (
    is_placeholder,
    is_same_name,
    list_conjuncts,
    set_where,
)

_COMPARISON_NODE_TYPES = (exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE)


def remove_redundant_predicates(tree: SqlNode, context: RuleContext) -> None:
    """Remove TRUE, repetitions, and an IS NOT NULL or an equality that follows from the rest."""
    for select in tree.find_all(exp.Select):
        if not (conditions := list_conjuncts(select.args.get("where"))):
            continue
        kept_conditions, join_conditions = list(conditions), list_join_conditions(select)
        for condition in reversed(conditions):
            others = [other for other in kept_conditions if other is not condition]
            if _is_implied(condition, [*others, *join_conditions]):
                kept_conditions = others
        if len(kept_conditions) < len(conditions):
            set_where(select, kept_conditions)


def list_join_conditions(select: SqlNode) -> list[SqlNode]:
    """Return the conditions of the inner joins of `select`, which all of its rows satisfy."""
    joins = [join for join in select.args.get("joins") or () if not join.side]
    return [condition for join in joins for condition in list_conjuncts(join.args.get("on"))]


def is_null_rejected(column: SqlNode, conditions: list[SqlNode]) -> bool:
    """Return whether one of `conditions` cannot be true if `column` is NULL."""
    return any(
        (isinstance(c, _COMPARISON_NODE_TYPES) and column in (c.this, c.expression))
        or (isinstance(c, exp.In | exp.Between) and c.this == column)
        or _get_not_null_operand(c) == column
        for c in conditions
        if not c.find(exp.All)  # `NULL > ALL (no rows)` is true
    )


def _is_implied(condition: SqlNode, others: list[SqlNode]) -> bool:
    if condition == exp.true() or condition in others:
        return True
    if column := _get_not_null_operand(condition):
        return is_null_rejected(column, others)
    # `b.id = 1` follows from `b.id = a.id` and `a.id = 1`.
    if not isinstance(condition, exp.EQ) or not isinstance(column := condition.this, exp.Column):
        return False
    value = condition.expression
    if not (isinstance(value, exp.Column) and is_placeholder(value)):
        return False
    equalities = [other for other in others if isinstance(other, exp.EQ)]
    return any(
        other.expression == value
        and isinstance(other.this, exp.Column)
        and is_same_name(column.name, other.this)  # columns of different types may compare unlike
        and any({link.this, link.expression} == {column, other.this} for link in equalities)
        for other in equalities
    )


def _get_not_null_operand(condition: SqlNode) -> SqlNode | None:
    """Return `x` if `condition` is `x IS NOT NULL`."""
    match condition:
        case exp.Not(this=exp.Is(this=operand, expression=exp.Null())):
            return operand
    return None
