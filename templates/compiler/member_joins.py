"""Rewrite a slot's membership test for batch SQL, where each candidate has another set."""

from collections.abc import Iterator, Mapping, Sequence

from sqlglot import exp

from templates.common.placeholders import format_placeholder_identifier
from templates.compiler.dialects import SqlNode, parse_statement, to_template_sql
from templates.compiler.kind_resolution import add_where_condition
from templates.compiler.query import SLOT_CALL_PATTERN, format_parameter_column
from templates.compiler.slots import Slot, WindowSlot
from templates.terminology.member_table import (
    SET_COLUMN,
    WIDE_SUFFIX,
    MemberTable,
    format_member_column,
)

WIDE_FORM = "wide"  # the form of a call that includes the borderline members


def join_member_table(
    call: SqlNode, slot_name: str, form: str, table: MemberTable, alias: str
) -> None:
    """Replace `call`, whose arguments are the columns of `table.roles`, with a join to `table`."""
    set_sql = format_parameter_column(slot_name)
    if form == WIDE_FORM:
        set_sql += f" || '{WIDE_SUFFIX}'"
    conditions = [f"{alias}.{SET_COLUMN} = {set_sql}"]
    for index, (role, argument) in enumerate(zip(table.roles, call.expressions, strict=True)):
        value_sql = f"CAST({to_template_sql(argument)} AS VARCHAR)"
        if index:
            value_sql = f"COALESCE({value_sql}, '')"
        conditions.append(f"{alias}.{format_member_column(role)} = {value_sql}")
    _replace_with_join(call, f"{table.name} AS {alias}", conditions)


def defer_window_conditions(call: SqlNode, slots: Mapping[str, Slot], alias: str) -> None:
    """Make the windows on the table of `call` depend on `alias`, its future member table.

    DuckDB underestimates a join on a window, so it would pair each candidate with every row in the
    window before it tests membership. The added condition is always true, and only forces the
    member table to be joined first. An equality with a slot already gives a hash join.
    """
    select = _find_filtered_select(call)
    if not (select and (where := select.args.get("where"))):
        return
    conditions = list(_iter_conjuncts(where.this))
    placeholders = {format_placeholder_identifier("slot", name) for name in slots}
    equalities = [condition for condition in conditions if isinstance(condition, exp.EQ)]
    if any(side.name in placeholders for eq in equalities for side in (eq.this, eq.expression)):
        return
    table_aliases = {column.table for column in call.find_all(exp.Column)}
    for join in select.args.get("joins") or ():  # the item may be in a joined dictionary table
        if join.this.alias_or_name in table_aliases and (join_condition := join.args.get("on")):
            table_aliases |= {column.table for column in join_condition.find_all(exp.Column)}
    for condition in conditions:
        window_aliases = {
            column.table
            for node in condition.find_all(exp.Anonymous)
            if (match := SLOT_CALL_PATTERN.fullmatch(node.name))
            and isinstance(slots.get(match[1]), WindowSlot)
            for column in node.find_all(exp.Column)
        }
        if window_aliases & table_aliases and not condition.find(exp.Select):
            case = exp.Case()
            condition.replace(case)
            is_joined = exp.column(SET_COLUMN, alias).is_(exp.null()).not_()
            case.append("ifs", exp.If(this=is_joined, true=condition))


def _iter_conjuncts(condition: SqlNode) -> Iterator[SqlNode]:
    if isinstance(condition, exp.And | exp.Paren):
        for operand in condition.iter_expressions():
            yield from _iter_conjuncts(operand)
    else:
        yield condition


def join_member_list(call: SqlNode, slot_name: str, alias: str) -> None:
    """Replace `call` with a join of its one argument to the list that is the slot's parameter."""
    source_sql = f"(SELECT UNNEST({format_parameter_column(slot_name)}) AS ehrqa_member) AS {alias}"
    condition = f"{alias}.ehrqa_member = {to_template_sql(call.expressions[0])}"
    _replace_with_join(call, source_sql, [condition])


def _replace_with_join(call: SqlNode, source_sql: str, conditions: Sequence[str]) -> None:
    """Replace `call` with a test that `source_sql` has its one row that meets `conditions`.

    The test is a join where possible. A subquery is checked for every candidate and row.
    """
    subquery = parse_statement(f"SELECT 1 FROM {source_sql} WHERE {' AND '.join(conditions)}")
    if select := _find_filtered_select(call):
        call.replace(exp.true())
        select.append("joins", exp.Join(this=subquery.args["from_"].this, kind="CROSS"))
        add_where_condition(select, subquery.args["where"].this)
    else:
        call.replace(exp.Exists(this=subquery))


def _find_filtered_select(call: SqlNode) -> SqlNode | None:
    """Return the SELECT of `call`, if every one of its rows must satisfy `call`."""
    node = call
    while isinstance(node.parent, exp.And | exp.Paren):
        node = node.parent
    clause, select = node.parent, node.parent.parent
    is_inner_join = (
        isinstance(clause, exp.Join) and not clause.side and clause.kind in ("", "INNER")
    )
    if not (isinstance(select, exp.Select) and (isinstance(clause, exp.Where) or is_inner_join)):
        return None
    has_outer_rows = any(join.side in ("RIGHT", "FULL") for join in select.args.get("joins") or ())
    has_star = any(isinstance(output, exp.Star) for output in select.expressions)
    return None if has_outer_rows or has_star or not select.args.get("from_") else select
