"""Kinds of wrong query for `suite_survival.py`. They share no code with the suite's own mutants.

Each function edits the syntax tree of a gold SQLite query, and returns whether it applied.
"""

import re

from sqlglot import exp

from generator.storage.records import Record

TIME_COLUMN = re.compile(r"time|date")
STAY_COLUMN = re.compile(r"hadm_id|stay_?id|admission_id|^visit$")
PATIENT_COLUMN = re.compile(r"subject_id|uniquepid|person_id")
CALENDAR_TAG = re.compile(r"abs-|mix-|rel-(year|month|day)")
END_COLUMN_BY_START_COLUMN = {
    "admittime": "dischtime",
    "intime": "outtime",
    "starttime": "stoptime",
    "startdate": "enddate",
    "drugstarttime": "drugstoptime",
    "hospitaladmittime": "hospitaldischargetime",
    "unitadmittime": "unitdischargetime",
}
STAY_TABLES = frozenset({"admissions", "patient", "visit_occurrence"})
INEQUALITIES = (exp.GT, exp.GTE, exp.LT, exp.LTE)


def reads_time(node: exp.Expr) -> bool:
    return any(TIME_COLUMN.search(column.name) for column in node.find_all(exp.Column))


def find_event_orders(tree: exp.Expr) -> list[exp.Ordered]:
    """Return the sort terms of `tree`, except those that select a stay."""
    return [node for node in tree.find_all(exp.Ordered) if not is_in_stay_filter(node)]


def is_in_stay_filter(node: exp.Expr) -> bool:
    select = node.parent_select
    comparison = select and select.args.get("limit") and select.find_ancestor(exp.EQ)
    return bool(comparison and STAY_COLUMN.search(comparison.this.name))


def find_table_name(column: exp.Column) -> str:
    """Return the table of `column`, or "" if its own SELECT does not have it."""
    select = column.parent_select
    tables = [table for table in select.find_all(exp.Table) if table.parent_select is select]
    return next((table.name for table in tables if column.table in ("", table.alias)), "")


def compares_two_rows(node: exp.Expr) -> bool:
    return len({column.table for column in node.find_all(exp.Column)}) == 2


def is_same_event(node: exp.Expr) -> bool:
    """Return whether `node` joins an event to its own stay, and not to another event."""
    tables = map(find_table_name, node.find_all(exp.Column))
    return isinstance(node, exp.EQ) and not STAY_TABLES.isdisjoint(tables)


def shift_ranks(tree: exp.Expr, step: int) -> bool:
    """Add `step` to each rank that is selected, by a filter or by a LIMIT, unless it becomes 0."""
    names = {alias.alias for alias in tree.find_all(exp.Alias) if alias.this.find(exp.Rank)}
    numbers = [n.expression for n in tree.find_all(exp.EQ, exp.LTE) if n.this.name in names]
    is_changed = False
    for limit in [node for node in tree.find_all(exp.Limit) if not is_in_stay_filter(node)]:
        offset = limit.parent.args.get("offset")
        if limit.expression.name != "1":
            numbers.append(limit.expression)
        elif (row_count := (int(offset.expression.name) if offset else 0) + step) >= 0:
            limit.parent.offset(row_count, copy=False)
            is_changed = True
    numbers = [number for number in numbers if int(number.name) + step > 0]
    for number in numbers:
        number.replace(exp.Literal.number(int(number.name) + step))
    return is_changed or bool(numbers)


def drop_nodes(nodes: list[exp.Expr]) -> bool:
    for node in nodes:
        node.replace(exp.true())
    return bool(nodes)


def find_calendar_filters(tree: exp.Expr, record: Record) -> list[exp.Expr]:
    if not CALENDAR_TAG.match(record["t_tag"][0]) or record["t_tag"][1]:
        return []
    return [
        node
        for node in tree.find_all(exp.EQ, *INEQUALITIES)
        if reads_time(node.this) and not node.expression.find(exp.Column)
    ]


def find_stay_filters(tree: exp.Expr, record: Record) -> list[exp.Expr]:
    if not record["t_tag"][0].startswith(("rel-hosp", "rel-icu")) or record["t_tag"][1]:
        return []
    nodes = tree.find_all(exp.EQ, exp.In)
    return [node for node in nodes if STAY_COLUMN.search(node.this.name) and node.find(exp.Select)]


def find_item_filters(tree: exp.Expr, record: Record) -> list[exp.Expr]:
    texts = {value for value in record["value"].values() if isinstance(value, str)}
    return [
        node
        for node in tree.find_all(exp.EQ)
        if node.expression.is_string and node.expression.name in texts
        if not PATIENT_COLUMN.search(node.this.name) and not reads_time(node)
    ]


def drop_calendar_filter(tree: exp.Expr, record: Record) -> bool:
    return drop_nodes(find_calendar_filters(tree, record))


def drop_stay_filter(tree: exp.Expr, record: Record) -> bool:
    return drop_nodes(find_stay_filters(tree, record))


def drop_within_filter(tree: exp.Expr, record: Record) -> bool:
    """Keep only "B after A" of a filter such as "within 2 days after" or "in the same stay"."""
    nodes: list[exp.Expr] = [
        node
        for node in tree.find_all(exp.EQ, exp.LTE)
        if all(operand.find(exp.Column) for operand in (node.this, node.expression))
        if not node.find(exp.Select) and (reads_time(node) or STAY_COLUMN.search(node.this.name))
        if compares_two_rows(node) and not is_same_event(node)
    ]
    return bool(record["t_tag"][2]) and drop_nodes(nodes)


def drop_item_condition(tree: exp.Expr, record: Record) -> bool:
    return drop_nodes(find_item_filters(tree, record)[-1:])


def reverse_time_order(tree: exp.Expr, record: Record) -> bool:
    if record["t_tag"][3] not in ("exact-first", "exact-last") or record["t_tag"][4]:
        return False
    nodes = list(filter(reads_time, find_event_orders(tree)))
    for node in nodes:
        node.set("desc", not node.args.get("desc"))
    return bool(nodes)


def swap_aggregate(tree: exp.Expr, record: Record) -> bool:
    replacements = {exp.Min: exp.Max, exp.Max: exp.Avg, exp.Avg: exp.Min}
    if not any(tag["type"] == "agg_function" for tag in record["o_tag"].values()):
        return False
    if node := tree.selects[-1].find(*replacements):
        node.replace(replacements[type(node)](this=node.this))
    return node is not None


def reverse_comparison(tree: exp.Expr, record: Record) -> bool:
    if not any(tag["type"] == "comparison" for tag in record["o_tag"].values()):
        return False
    nodes = [
        node
        for node in tree.find_all(exp.GT, exp.LT)
        if isinstance(node.this, exp.Subquery)  # a value that is picked by its time
        or (isinstance(node.this, exp.Column) and not reads_time(node))
    ]
    for node in nodes:
        node.replace((exp.LT if isinstance(node, exp.GT) else exp.GT)(**node.args))
    return bool(nodes)


def hard_code_answer(tree: exp.Expr, record: Record) -> bool:
    """Select the published answer, in a query that appears to read a table."""
    rows = [row if isinstance(row, list) else [row] for row in record["answer"]]
    if len(rows) > 100 or not isinstance(tree, exp.Select):
        return False
    constants = exp.select("*").from_(exp.values([tuple(row) for row in rows]))
    tree.args.clear()
    for key, value in constants.where("EXISTS (SELECT 1 FROM sqlite_master)").args.items():
        tree.set(key, value)
    return True


def select_other_stay(tree: exp.Expr, record: Record) -> bool:
    filters = find_stay_filters(tree, record)
    nodes = [node for stay_filter in filters for node in stay_filter.find_all(exp.Ordered)]
    for node in nodes:
        node.set("desc", not node.args.get("desc"))
    return bool(nodes)


def move_bounds(nodes: list[exp.Expr], modifier: str) -> bool:
    for node in nodes:
        arguments = [node.expression, exp.Literal.string(modifier)]
        node.set("expression", exp.Anonymous(this="datetime", expressions=arguments))
    return bool(nodes)


def find_window_bounds(tree: exp.Expr, record: Record) -> list[exp.Expr]:
    """Return the bounds of a window, unless it also tests a part of the date."""
    nodes = find_calendar_filters(tree, record)
    return [] if any(isinstance(node, exp.EQ) for node in nodes) else nodes


def shift_window_by_day(tree: exp.Expr, record: Record) -> bool:
    """Leave out "N days ago", where counting from midnight is an accepted reading."""
    tag = record["t_tag"][0]
    is_day = "-day-" in tag and tag not in ("rel-day-since", "rel-day-until")
    return is_day and move_bounds(find_window_bounds(tree, record), "-1 days")


def shift_window_by_month(tree: exp.Expr, record: Record) -> bool:
    is_day = "-day-" in record["t_tag"][0]
    return not is_day and move_bounds(find_window_bounds(tree, record), "-1 months")


def widen_window(tree: exp.Expr, record: Record) -> bool:
    starts = [node for node in find_window_bounds(tree, record) if isinstance(node, exp.GTE)]
    # An earlier start cannot change the last event of a window that has events.
    orders = find_event_orders(tree)
    is_equivalent = {bool(node.args.get("desc")) for node in orders if reads_time(node)} == {True}
    return not is_equivalent and move_bounds(
        starts, "-1 years" if "-year-" in record["t_tag"][0] else "-1 months"
    )


def double_within_period(tree: exp.Expr, record: Record) -> bool:
    if record["t_tag"][2] != "within-n_day":
        return False
    nodes = [n for n in tree.find_all(exp.Literal) if re.fullmatch(r"\+\d+ days", n.name)]
    for node in nodes:
        node.replace(exp.Literal.string(f"+{2 * int(node.name.split()[0])} days"))
    return bool(nodes)


def drop_patient_condition(tree: exp.Expr, record: Record) -> bool:
    return drop_nodes(
        [
            node
            for node in tree.find_all(exp.EQ)
            if PATIENT_COLUMN.search(node.this.name) and isinstance(node.expression, exp.Literal)
        ]
    )


def toggle_count_distinct(tree: exp.Expr, record: Record) -> bool:
    """Count rows instead of distinct values, or distinct patients instead of a cohort's rows."""
    node = tree.selects[-1].find(exp.Count)
    if node is None or record["answer_type"] != "count":
        return False
    if isinstance(node.this, exp.Distinct):
        node.set("this", exp.Star())
        return True
    if not record["template_id"].endswith(".cases"):
        return False
    patient_column = "uniquepid" if record["db_id"] == "eicu" else "subject_id"
    node.set("this", exp.Distinct(expressions=[exp.column(patient_column)]))
    return True


def use_end_time(tree: exp.Expr, record: Record) -> bool:
    nodes = [
        column
        for column in tree.find_all(exp.Column)
        if column.name in END_COLUMN_BY_START_COLUMN and find_table_name(column) != "inputevents"
        if not is_in_stay_filter(column)
    ]
    for node in nodes:
        node.set("this", exp.to_identifier(END_COLUMN_BY_START_COLUMN[node.name]))
    return bool(nodes)


def select_next_rank(tree: exp.Expr, record: Record) -> bool:
    """Select the second for the first, or the top four for the top three."""
    return shift_ranks(tree, 1)


def include_threshold(tree: exp.Expr, record: Record) -> bool:
    nodes = [
        node
        for node in tree.find_all(exp.GT, exp.LT)
        if isinstance(node.this, exp.Column) and node.expression.is_number
        if any(tag["type"] == "comparison" for tag in record["o_tag"].values())
    ]
    for node in nodes:
        node.replace((exp.GTE if isinstance(node, exp.GT) else exp.LTE)(**node.args))
    return bool(nodes)


def order_stays_by_id(tree: exp.Expr, record: Record) -> bool:
    """Select the first or last stay by its id, instead of by its time."""
    filters = find_stay_filters(tree, record)
    nodes = [node for stay_filter in filters for node in stay_filter.find_all(exp.Ordered)]
    for node in nodes:
        node.set("this", node.parent_select.selects[0].copy())
    return bool(nodes)


def ignore_year(tree: exp.Expr, record: Record) -> bool:
    """Read "in June last year" as any June."""
    nodes = [node for node in find_calendar_filters(tree, record) if not isinstance(node, exp.EQ)]
    # Earlier years cannot change the last event of a window that has events.
    is_equivalent = record["t_tag"][0].endswith("this_year") and "last" in record["t_tag"][3]
    is_applicable = re.fullmatch(r"mix-.*_year", record["t_tag"][0]) and not is_equivalent
    return bool(is_applicable) and drop_nodes(nodes)


WRONG_QUERY_KINDS = (
    drop_calendar_filter,
    drop_stay_filter,
    drop_within_filter,
    drop_item_condition,
    reverse_time_order,
    swap_aggregate,
    reverse_comparison,
    hard_code_answer,
    select_other_stay,
    shift_window_by_day,
    shift_window_by_month,
    widen_window,
    double_within_period,
    drop_patient_condition,
    toggle_count_distinct,
    use_end_time,
    select_next_rank,
    include_threshold,
    order_stays_by_id,
    ignore_year,
)
