"""Find the durations that a query computes from the times of more than one row."""

from collections.abc import Iterator, Mapping

from sqlglot import exp

from templates.compiler.dialects import SqlNode
from templates.compiler.query import SLOT_CALL_PATTERN
from templates.compiler.slots import OperationSlot, Slot
from templates.compiler.sql_nodes import get_time_unit
from templates.language.irregular_table import TIME_BETWEEN_ROWS, TIME_UNTIL_NOW

_CLOCK_UNITS = ("hour", "minute", "second")


def find_duration_types(tree: SqlNode, slots: Mapping[str, Slot]) -> set[str]:
    """Return those of `TIME_UNTIL_NOW` and `TIME_BETWEEN_ROWS` that `tree` may compute.

    A count of calendar days is neither, and nor is the time between two columns of one row.
    """
    duration_types = set()
    for operands in _iter_duration_operands(tree, slots):
        if len(operands) != 2 or not all(operand.find(exp.Column) for operand in operands):
            duration_types.add(TIME_UNTIL_NOW)
            continue
        first_row, second_row = map(_find_source_table, operands)
        if first_row is None or first_row is not second_row:
            duration_types.add(TIME_BETWEEN_ROWS)
    return duration_types


def _iter_duration_operands(tree: SqlNode, slots: Mapping[str, Slot]) -> Iterator[list[SqlNode]]:
    """Yield the two times of each duration, or one time if the other is not evident."""
    for node in tree.walk():
        if isinstance(node, exp.DateDiff) and get_time_unit(node) in _CLOCK_UNITS:
            yield [node.this, node.expression]
        elif _is_duration_slot_call(node, slots):
            yield node.expressions
        elif time := _get_epoch_operand(node):
            if isinstance(time.unnest(), exp.Sub):
                yield list(time.unnest().iter_expressions())
            elif isinstance(node.parent, exp.Sub):
                yield list(filter(None, map(_get_epoch_operand, node.parent.iter_expressions())))
            else:
                yield [time]


def _get_epoch_operand(node: SqlNode) -> SqlNode | None:
    if isinstance(node, exp.Extract) and node.name.lower() == "epoch":
        return node.expression
    return node.this if isinstance(node, exp.TimeToUnix) else None


def _is_duration_slot_call(node: SqlNode, slots: Mapping[str, Slot]) -> bool:
    match = isinstance(node, exp.Anonymous) and SLOT_CALL_PATTERN.fullmatch(node.name)
    if not match or not isinstance(slot := slots.get(match[1]), OperationSlot):
        return False
    return any("EPOCH" in choice.sql.get(match[2], "").upper() for choice in slot.choices.values())


def _find_source_table(node: SqlNode) -> SqlNode | None:
    """Return the stored table whose column `node` is, through any subqueries in FROM."""
    if not isinstance(node, exp.Column) or not (select := node.parent_select):
        return None
    clauses = [select.args.get("from_"), *(select.args.get("joins") or [])]
    match [c.this for c in clauses if c and node.table in ("", c.this.alias_or_name)]:
        case [exp.Table() as table]:
            cte_names = {cte.alias for cte in node.root().find_all(exp.CTE)}
            return None if table.name in cte_names else table
        case [exp.Subquery(this=exp.Select() as inner_select)]:
            for output in inner_select.expressions:
                if output.alias_or_name == node.name:
                    return _find_source_table(output.unalias())
    return None
