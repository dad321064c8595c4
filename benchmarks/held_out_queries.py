"""Kinds of wrong query that the test suite was not tuned to. See `wrong_queries.py`.

If the suite is changed to expose one of them, move that kind there.
"""

import re

from sqlglot import exp
from wrong_queries import (
    compares_two_rows,
    drop_nodes,
    find_calendar_filters,
    find_event_orders,
    find_item_filters,
    find_stay_filters,
    reads_time,
    shift_ranks,
)

from generator.storage.records import Record

LAST_DAY = "2105-12-31"  # the day of "now" in a shifted database


def read_in_as_since(tree: exp.Expr, record: Record) -> bool:
    """Read "in March 2103" as "since March 2103", unless the question asks for the first event."""
    nodes = [node for node in find_calendar_filters(tree, record) if isinstance(node, exp.LT)]
    is_past = all(node.expression.name < LAST_DAY for node in nodes)  # else it is equivalent
    is_applicable = record["t_tag"][0].endswith("-in") and not record["t_tag"][3] and is_past
    return is_applicable and drop_nodes(nodes)


def count_days_for_months(tree: exp.Expr, record: Record) -> bool:
    """Read "3 months" or "3 years" as 3 days."""
    nodes = [
        node
        for node in tree.find_all(exp.Literal)
        if re.fullmatch(r"-\d+ (months|years)", node.name)
    ]
    # In SQLite, MIN clamps a period of months to the end of a short month.
    for clamp in list(tree.find_all(exp.Least)):
        clamp.replace(clamp.this)
    for node in nodes:
        node.replace(exp.Literal.string(f"{node.name.split()[0]} days"))
    return bool(nodes and re.fullmatch(r"rel-(month|year)-(since|until)", record["t_tag"][0]))


def join_item_with_or(tree: exp.Expr, record: Record) -> bool:
    """Count the patient's other items inside the window too."""
    items, windows = find_item_filters(tree, record), find_calendar_filters(tree, record)
    if len(items) != 1 or not windows or windows[0].parent_select is not items[0].parent_select:
        return False
    items[0].replace(exp.paren(exp.or_(items[0].copy(), exp.and_(*windows))))
    return drop_nodes(windows)


def select_any_stay(tree: exp.Expr, record: Record) -> bool:
    """Select a stay with `LIMIT 1`, and without its `ORDER BY`."""
    orders = [o for node in find_stay_filters(tree, record) for o in node.find_all(exp.Order)]
    for order in orders:
        order.pop()
    return bool(orders)


def drop_event_order(tree: exp.Expr, record: Record) -> bool:
    """Read "B after A in the same stay" as "A and B in the same stay"."""
    nodes: list[exp.Expr] = [
        node for node in tree.find_all(exp.GT) if reads_time(node) and compares_two_rows(node)
    ]
    return bool(record["t_tag"][2]) and drop_nodes(nodes)


def select_previous_rank(tree: exp.Expr, record: Record) -> bool:
    """Select the first for the second, or the top two for the top three."""
    return shift_ranks(tree, -1)


def order_by_value(tree: exp.Expr, record: Record) -> bool:
    """Read "the first result" as "the lowest result"."""
    if not record["template_id"].endswith(("lab.nth_value", "vital.nth_value")):
        return False
    [term] = find_event_orders(tree)
    term.set("this", term.parent_select.selects[0].unalias().copy())
    return True


def count_stays_for_patients(tree: exp.Expr, record: Record) -> bool:
    """Count a cohort's distinct hospital stays instead of its patients."""
    node = tree.selects[-1].find(exp.Distinct)
    if node is None or not record["template_id"].endswith(".patients"):
        return False
    column = node.expressions[0]
    if not isinstance(column, exp.Column) or column.name != "subject_id":
        return False
    column.set("this", exp.to_identifier("hadm_id"))
    return True


def change_repeat_count(tree: exp.Expr, record: Record) -> bool:
    """Exchange "exactly n times" and "at least n times"."""
    nodes = [
        node
        for having in tree.find_all(exp.Having)
        for node in having.find_all(exp.EQ, exp.GTE)
        if isinstance(node.this, exp.Count)
    ]
    for node in nodes:
        node.replace((exp.GTE if isinstance(node, exp.EQ) else exp.EQ)(**node.args))
    return bool(nodes)


HELD_OUT_KINDS = (
    read_in_as_since,
    count_days_for_months,
    join_item_with_or,
    select_any_stay,
    drop_event_order,
    select_previous_rank,
    order_by_value,
    count_stays_for_patients,
    change_repeat_count,
)
