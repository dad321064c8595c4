"""Decide whether a question is still well defined on a variant.

A template's guards are not part of the published query. They are replaced by the shape of the
result, by preconditions, and by alternative readings that must give the gold answer.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from sqlglot import exp

from generator.evaluate.suite.limits import iter_order_preconditions, iter_tie_preconditions
from generator.evaluate.suite.syntax import (
    INEQUALITIES,
    OTHER_STRICTNESS,
    GoldQuery,
    is_month_clamp,
    replace_operator,
)
from generator.evaluate.suite.targets import find_named_ids
from generator.runner.answer_values import Row
from generator.storage.records import Record

_MULTIPLE_ROW_TYPES = ("list", "ranking", "table")


def has_answer_shape(record: Record, rows: list[Row], base_row_count: int) -> bool:
    """Return whether `rows` can be an answer of the type of `record`.

    `base_row_count` is the number of rows in the published answer.
    """
    if not rows or any(cell in (None, "inf", "-inf", "nan") for row in rows for cell in row):
        return False
    answer_type = record.get("answer_type")
    if answer_type not in _MULTIPLE_ROW_TYPES:
        return len(rows) == 1 or base_row_count > 1
    # A series needs two periods, and the top n need n rows.
    min_row_count = {"table": 2, "ranking": _find_rank_limit(record)}.get(answer_type, 1)
    return len(rows) >= min(min_row_count, base_row_count)


def derive_preconditions(query: GoldQuery) -> list[str]:
    """Return queries that give 1 if what the question refers to exists, and is unique.

    They cover each named id, each subquery that selects one value, such as "the last stay", and
    each LIMIT.
    """
    preconditions = []
    for _, named_id in find_named_ids(query):
        kind_name = {"visit": "admission", "stay": "icu_stay"}.get(named_id.role, named_id.role)
        if (kind := query.layout.kinds.get(kind_name)) and named_id.role != "patient":
            for column in query.layout.tables[kind.table].list_id_columns(named_id.role)[:1]:
                id_text = exp.cast(exp.column(column, quoted=True), "text")
                select = exp.select("COUNT(*) > 0").from_(exp.table_(kind.table, quoted=True))
                condition = id_text.eq(exp.Literal.string(named_id.value))
                preconditions.append(select.where(condition).sql(query.dialect))
    selects = [
        exp.select("COUNT(*) = 1").from_(subquery.this.subquery("selected"))
        for subquery in query.find_nodes(exp.Subquery)
        if isinstance(subquery.parent, exp.Binary) and isinstance(subquery.this, exp.Select)
    ]
    for select in (*selects, *iter_tie_preconditions(query), *iter_order_preconditions(query)):
        for cte in query.tree.ctes if isinstance(query.tree, exp.Query) else ():
            select.with_(cte.alias, cte.this.copy(), copy=False)
        preconditions.append(select.sql(query.dialect))
    return list(dict.fromkeys(preconditions))


def derive_readings(query: GoldQuery) -> list[str]:
    """Return rewritings of `query` that differ from it only where the question is unclear."""
    derivations = (_move_time_boundaries, _break_ties, _count_unknown_values, _order_readings)
    return list(dict.fromkeys(sql for derive in derivations for sql in derive(query)))


def _find_rank_limit(record: Record) -> int:
    limits = re.findall(r"(?:<=|LIMIT) (\d+)$", record["query"])
    return int(limits[0]) if limits else 1


def _move_time_boundaries(query: GoldQuery) -> Iterator[str]:
    """Include or exclude simultaneous events, and count a period from either end of its day."""
    comparisons = [node for node in query.find_nodes(*INEQUALITIES) if query.reads_time(node)]
    if between_events := [
        node
        for node in comparisons
        if isinstance(node.this, exp.Column) and isinstance(node.expression, exp.Column)
    ]:
        yield query.rewrite_nodes(
            between_events, lambda node: replace_operator(node, OTHER_STRICTNESS[type(node)])
        )
    if query.period_ends:
        yield query.shift_times(query.period_ends, -1)
    if after_events := [bound for bound in query.period_ends if bound.find(exp.Column)]:
        yield query.shift_times(after_events, 1)
    # A period may stop at the end of a short month, or overflow it as SQLite's arithmetic does.
    if query.has_overflow:
        yield query.tree.sql(query.dialect)
    elif clamps := list(filter(is_month_clamp, query.find_nodes(exp.Least))):
        yield query.rewrite_nodes(clamps, lambda node: node.this)


def _break_ties(query: GoldQuery) -> Iterator[str]:
    """Change which of several tied rows a `LIMIT` or a `ROW_NUMBER` picks."""

    def order_by_columns(select: exp.Select, direction: str) -> exp.Expr:
        return select.order_by(*(f"{i + 1} {direction}" for i in range(len(select.selects))))

    limited = [select for select in query.find_nodes(exp.Select) if select.args.get("limit")]
    for direction in ("ASC", "DESC") if limited else ():
        yield query.rewrite_nodes(limited, order_by_columns, direction)
    if row_numbers := query.find_nodes(exp.RowNumber):
        yield query.rewrite_nodes(row_numbers, lambda _: exp.Rank())


def _count_unknown_values(query: GoldQuery) -> Iterator[str]:
    """Include in a mean the rows whose value is unknown, such as a stay without an outcome."""
    if values := [node.this for node in query.find_nodes(exp.Avg) if not query.reads_time(node)]:
        yield query.rewrite_nodes(values, lambda node: exp.func("COALESCE", node, "-1"))


def _order_readings(query: GoldQuery) -> Iterator[str]:
    """Require that the rows which a query picks from one series are in order of time."""
    for cte in query.find_nodes(exp.CTE):
        times = [s.alias_or_name for s in cte.selects if isinstance(s.unalias(), exp.Column)]
        times = [name for name in times if query.reads_time(exp.column(name))]
        tables = [table for table in query.find_nodes(exp.Table) if table.name == cte.alias]
        selects = {id(table.parent_select): table.parent_select for table in tables}
        if times and len(tables) > 1 and len(selects) == 1:
            columns = [exp.column(times[0], table.alias_or_name) for table in tables]
            conditions = [earlier < later for earlier, later in pairwise(columns)]
            yield query.rewrite_nodes(filter(None, selects.values()), exp.Select.where, *conditions)
