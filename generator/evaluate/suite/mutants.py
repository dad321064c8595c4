"""Derive wrong queries from a gold query. A question's variants are chosen to expose them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from sqlglot import exp

from generator.evaluate.suite.syntax import (
    INEQUALITIES,
    OTHER_STRICTNESS,
    GoldQuery,
    find_table_name,
    get_offset_days,
    replace_operator,
)
from generator.evaluate.suite.targets import find_named_ids

_MONTH_DAYS = 28
_MAX_SHORTENED_LISTS = 3  # a comorbidity index has dozens, and each mutant runs on many variants
_OTHER_AGGREGATES: dict[type[exp.Expr], tuple[type[exp.Expr], ...]] = {
    exp.Min: (exp.Max, exp.Avg),
    exp.Max: (exp.Min, exp.Avg),
    exp.Avg: (exp.Min, exp.Max),
    exp.Sum: (exp.Max,),
}
_OPPOSITE_INEQUALITY = {exp.GT: exp.LT, exp.GTE: exp.LTE, exp.LT: exp.GT, exp.LTE: exp.GTE}


def derive_mutants(query: GoldQuery) -> list[str]:
    """Return the mutants of `query`, each of which changes one part of it."""
    mutations = (
        _drop_conditions,
        _shorten_item_lists,
        _move_windows,
        _ignore_years,
        _change_periods,
        _use_end_times,
        _reverse_orders,
        _change_limits,
        _swap_aggregates,
        _change_counts,
        _change_comparisons,
    )
    return list(dict.fromkeys(sql for mutate in mutations for sql in mutate(query)))


def _drop_conditions(query: GoldQuery) -> Iterator[str]:
    """Drop each filter. One that the query repeats, or states in parts, is also dropped whole."""
    patient_conditions = [node for node, i in find_named_ids(query) if i.role == "patient"]
    calendar_conditions = [node for group in query.calendar_filters for node in group]
    stay_conditions = [c for c in query.conditions if c.find(exp.Select) and _has_id(query, c)]
    groups = [patient_conditions, calendar_conditions, stay_conditions, *query.calendar_filters]
    groups += ([node] for node in query.conditions if _is_droppable(query, node))
    for group in filter(None, groups):
        yield query.rewrite_nodes(group, lambda _: exp.true())


def _shorten_item_lists(query: GoldQuery) -> Iterator[str]:
    """Drop every second member of each list, starting at the first and then at the second."""
    copies_by_texts = defaultdict(list)  # a list that the query repeats is shortened everywhere
    for nodes in query.item_lists:
        if len(members := [member for node in nodes for member in node.expressions]) > 1:
            copies_by_texts[tuple(member.name for member in members)].append(members)
    for copies in islice(copies_by_texts.values(), _MAX_SHORTENED_LISTS):
        for start in (0, 1):
            dropped = [member for members in copies for member in members[start::2]]
            yield query.rewrite_nodes(dropped, lambda _: exp.Literal.string(""))


def _has_id(query: GoldQuery, condition: exp.Expr) -> bool:
    return isinstance(condition, exp.EQ | exp.In) and bool(query.get_id_role(condition.this))


def _is_droppable(query: GoldQuery, condition: exp.Expr) -> bool:
    """Return False for a join key, and for a condition that is usually implied by the others."""
    if isinstance(condition, exp.EQ) and query.get_id_role(condition.this) == "patient":
        return False
    if _is_implied_bound(query, condition):
        return False
    if condition.find(exp.Is) and not condition.find(exp.Select):
        return query.reads_time(condition) and condition.parent_select is not query.tree
    if isinstance(condition, exp.EQ) and isinstance(condition.expression, exp.Column):
        return query.reads_time(condition)
    return not any(
        kind.where and "item" in kind.roles and f"'{condition.expression.name}'" in kind.where
        for kind in query.layout.kinds.values()
        if isinstance(condition, exp.EQ)
    )


def _is_implied_bound(query: GoldQuery, condition: exp.Expr) -> bool:
    """Return whether `condition` can only empty the result, like the start in "the last in May"."""
    select = condition.parent_select
    if select is None or not isinstance(condition, INEQUALITIES) or not query.reads_time(condition):
        return False
    orders = {
        bool(node.args.get("desc"))
        for expression in select.selects
        for node in expression.find_all(exp.Ordered)
        if node.this == condition.this
    }
    readers = (
        query.list_limited_readers(select.parent) if isinstance(select.parent, exp.CTE) else []
    )
    for limited in query.limited_selects:
        term = limited.args["order"].expressions[0]
        is_reader = limited in readers and query.reads_time(term)
        if is_reader or (limited is select and term.this == condition.this):
            orders.add(bool(term.args.get("desc")))
    return orders == {isinstance(condition, exp.GT | exp.GTE)}


def _move_windows(query: GoldQuery) -> Iterator[str]:
    """Shift each calendar window by a day and by a month, and widen it at each end."""
    for conditions in query.calendar_filters:
        comparisons = [node for node in conditions if isinstance(node, INEQUALITIES)]
        effective = [node for node in comparisons if not _is_implied_bound(query, node)]
        bounds = [node.expression for node in effective]
        if not bounds or len(comparisons) < len(conditions):
            continue
        # A period that is counted from the other end of its day is an alternative reading.
        step = 2 if any(bound in query.period_ends for bound in bounds) else 1
        for day_count in (-step, step, -_MONTH_DAYS, _MONTH_DAYS):
            yield query.shift_times(bounds, day_count)
        for node in effective:
            sign = -1 if isinstance(node, exp.GT | exp.GTE) else 1
            yield query.shift_times([node.expression], sign * _MONTH_DAYS)


def _ignore_years(query: GoldQuery) -> Iterator[str]:
    """Let each window that has a start and an end also select its dates in the adjacent years."""
    for conditions in query.calendar_filters:
        if len(conditions) < 2 or query.period_ends:
            continue
        in_window = exp.and_(*conditions)
        alternatives = [in_window]
        for year_count in (-1, 1):
            alternatives.append(in_window.copy())
            for column in list(alternatives[-1].find_all(exp.Column)):
                column.replace(query.build_shifted_time(column.copy(), year_count, "year"))
        yield query.rewrite_nodes(
            conditions, lambda _, c: c.copy(), exp.paren(exp.or_(*alternatives))
        )


def _change_periods(query: GoldQuery) -> Iterator[str]:
    """Lengthen and shorten each period that starts at an event."""
    if bounds := [bound for bound in query.period_ends if bound.find(exp.Column)]:
        period_days = get_offset_days(bounds[0])
        yield query.shift_times(bounds, max(period_days, 2))
        yield query.shift_times(bounds, -max(period_days // 2, 2))


def _use_end_times(query: GoldQuery) -> Iterator[str]:
    """Use the end of a stay or prescription for its start, and the reverse."""
    for kind in query.layout.kinds.values():
        pair = [kind.roles.get(role, "") for role in ("time", "end_time")]
        for old_name, new_name in (pair, pair[::-1]) if all(map(str.isidentifier, pair)) else ():
            if columns := [
                column
                for column in query.find_nodes(exp.Column)
                if column.name == old_name and find_table_name(column) == kind.table
                # Stays do not overlap, so their starts and ends are in the same order.
                if not query.is_in_stay_filter(column)
            ]:
                yield query.rewrite_nodes(columns, _rename_column, new_name)


def _rename_column(column: exp.Column, name: str) -> exp.Expr:
    return exp.column(name, column.table or None)


def _change_counts(query: GoldQuery) -> Iterator[str]:
    """Count rows for distinct values, and distinct visits for the rows of a count."""
    for node in query.find_nodes(exp.Count):
        if isinstance(node.this, exp.Distinct) and not isinstance(node.parent, exp.GT):
            yield query.rewrite_nodes([node.this], lambda _: exp.Star())
        elif node.parent is query.tree and (table := query.tree.find(exp.Table)):
            layout = query.layout.tables.get(table.name)
            for name in (
                layout.list_id_columns("visit") if layout and not layout.is_structural else ()
            ):
                distinct = exp.Distinct(expressions=[exp.column(name, table.alias_or_name)])
                yield query.rewrite_nodes(
                    [node], lambda _, values: exp.Count(this=values), distinct
                )


def _reverse_orders(query: GoldQuery) -> Iterator[str]:
    def reverse_order(node: exp.Ordered) -> exp.Expr:
        return exp.Ordered(this=node.this, desc=not node.args.get("desc"))

    nodes = query.find_nodes(exp.Ordered)
    event_nodes = [node for node in nodes if not query.is_in_stay_filter(node)]
    for group in filter(None, [*([node] for node in nodes), event_nodes]):
        yield query.rewrite_nodes(group, reverse_order)


def _change_limits(query: GoldQuery) -> Iterator[str]:
    """Take one more row than each LIMIT does or, where it takes one, the next row."""

    def change_limit(select: exp.Select) -> exp.Expr:
        clause_name = "offset" if select.args["limit"].expression.name == "1" else "limit"
        clause = select.args.get(clause_name)
        row_count = clause.expression + 1 if clause else 1
        return select.offset(row_count) if clause_name == "offset" else select.limit(row_count)

    for select in query.limited_selects:
        if not query.is_in_stay_filter(select):
            yield query.rewrite_nodes([select], change_limit)


def _swap_aggregates(query: GoldQuery) -> Iterator[str]:
    for node in query.find_nodes(*_OTHER_AGGREGATES):
        if node.find(exp.Case):  # a count
            continue
        for aggregate in _OTHER_AGGREGATES[type(node)]:
            yield query.rewrite_nodes([node], replace_operator, aggregate)


def _change_comparisons(query: GoldQuery) -> Iterator[str]:
    for node in query.thresholds:
        yield query.rewrite_nodes([node], lambda n: replace_operator(n, OTHER_STRICTNESS[type(n)]))
    for node in query.find_nodes(*INEQUALITIES):
        # A subquery reads a time to pick the value that it returns.
        compares_values = isinstance(node.this, exp.Subquery) or not query.reads_time(node)
        if compares_values and not node.find(exp.AggFunc):
            opposite = _OPPOSITE_INEQUALITY[type(node)]
            yield query.rewrite_nodes([node], replace_operator, opposite)
