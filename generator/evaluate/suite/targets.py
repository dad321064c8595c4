"""Read from a gold query which patients, items and days decide its answer."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime

import duckdb
from sqlglot import exp

from generator.evaluate.suite.syntax import GoldQuery, get_offset_days
from generator.evaluate.suite.variants.layout import DatabaseLayout
from generator.evaluate.suite.variants.model import NamedId, Target
from generator.evaluate.suite.variants.row_sampling import build_kind_sql
from generator.runner.query_runner import QueryOutcome
from templates.language.schema_map import CODE_ROLE

MAX_RELATIVE_YEARS = 11  # a relative filter reaches back at most 10 years
_YEAR_PATTERN = re.compile(r"'([12]\d{3})[-']")


def find_named_ids(query: GoldQuery) -> list[tuple[exp.Expr, NamedId]]:
    """Return each id that `query` states, with the condition or call that states it."""
    named_ids: list[tuple[exp.Expr, NamedId]] = []
    for node in query.find_nodes(exp.EQ, exp.In):
        if role := query.get_id_role(node.this):
            operands = node.expressions or [node.args.get("expression")]
            named_ids += (
                (node, NamedId(role, o.name)) for o in operands if isinstance(o, exp.Literal)
            )
    for call in query.find_nodes(exp.Anonymous):
        if call.name.lower() == "func_vqa" and isinstance(call.expressions[-1], exp.Literal):
            named_ids.append((call, NamedId("study", call.expressions[-1].name)))
    return named_ids


def read_coded_items(
    connection: duckdb.DuckDBPyConnection, layout: DatabaseLayout
) -> list[tuple[str, str]]:
    """Return the distinct pairs of a code and an item's name, in order."""
    coded_items = []
    for kind in layout.kinds.values():
        if {CODE_ROLE, "item"} <= kind.roles.keys():
            coded_items += connection.execute(
                f"SELECT DISTINCT {CODE_ROLE}::VARCHAR, item::VARCHAR "
                f"FROM ({build_kind_sql(kind, CODE_ROLE, 'item')}) "
                f"WHERE {CODE_ROLE} IS NOT NULL AND item IS NOT NULL"
            ).fetchall()
    return sorted(coded_items)


def _list_item_names(nodes: list[exp.In], coded_items: list[tuple[str, str]]) -> Iterator[str]:
    """Yield the strings of IN lists, with the names of its items for each code or prefix."""
    for node in nodes:
        is_prefix = isinstance(node.this, exp.Substring)
        for text in (literal.name for literal in node.expressions):
            start = bisect_left(coded_items, (text, ""))
            end = bisect_left(coded_items, (text + ("\U0010ffff" if is_prefix else "\0"), ""))
            yield from [name for _, name in coded_items[start:end]] or [text]


def create_target(query: GoldQuery, coded_items: list[tuple[str, str]]) -> Target:
    """Return the target of `query`, without the windows, which the database must compute.

    `coded_items` is the result of `read_coded_items`.
    """
    tables = (node.name for node in query.find_nodes(exp.Table))
    groups = [tuple(dict.fromkeys(_list_item_names(n, coded_items))) for n in query.item_lists]
    texts = [literal.name for literal in query.find_nodes(exp.Literal) if literal.is_string]
    texts += (name for group in groups for name in group)
    exact_times = []
    for conditions in query.calendar_filters:
        for condition in conditions:
            literal = condition.find(exp.Literal)
            if isinstance(condition, exp.EQ) and isinstance(condition.this, exp.Column) and literal:
                with suppress(ValueError):
                    exact_times.append(datetime.fromisoformat(literal.name))
    named_ids = tuple(dict.fromkeys(named_id for _, named_id in find_named_ids(query)))
    read_tables = [table for table in dict.fromkeys(tables) if table in query.layout.tables]
    if "study" in query.layout.kinds and any(i.role == "study" for i in named_ids):
        read_tables.append(query.layout.kinds["study"].table)
    # A charge changes with the event that it belongs to.
    read_tables += (
        name
        for name, table in query.layout.tables.items()
        if set(read_tables) <= {join.table for join in table.child_joins} and table.child_joins
    )
    return Target(
        named_ids,
        tuple(dict.fromkeys(read_tables)),
        tuple(dict.fromkeys(texts)),
        tuple(dict.fromkeys(groups)),
        exact_times=tuple(exact_times),
        period_days=next(
            (get_offset_days(b) for b in query.period_ends if b.find(exp.Column)), None
        ),
        thresholds=tuple(float(node.expression.to_py()) for node in query.thresholds),
        needs_ongoing_stay=any(
            isinstance(condition, exp.Is) and query.reads_time(condition)
            for condition in query.conditions
            if not condition.args.get("negate")
        ),
    )


def build_window_queries(query: GoldQuery, now: datetime) -> list[str]:
    """Return a query for the first and last day that pass each calendar filter of `query`.

    Its third column is the first day that was tested.
    """
    queries = []
    for conditions in query.calendar_filters:
        condition_sql = (
            exp.and_(*conditions)
            .transform(lambda node: exp.column("t") if isinstance(node, exp.Column) else node)
            .sql(query.dialect)
        )
        years = [int(year) - 1 for year in _YEAR_PATTERN.findall(condition_sql)]
        start = f"'{min([*years, now.year - MAX_RELATIVE_YEARS]):04}-01-01 00:00:00'"
        if query.dialect == "sqlite":
            days_sql = (
                f"WITH RECURSIVE days(t) AS (SELECT {start} UNION ALL "
                f"SELECT datetime(t, '+1 days') FROM days WHERE t < '{now.date()}')"
            )
        else:
            days_sql = (
                "WITH days AS (SELECT t FROM generate_series("
                f"TIMESTAMP {start}, TIMESTAMP '{now}', INTERVAL '1 day') AS series(t))"
            )
        queries.append(f"{days_sql} SELECT MIN(t), MAX(t), {start} FROM days WHERE {condition_sql}")
    return queries


def parse_window(outcome: QueryOutcome) -> tuple[date | None, date] | None:
    """Convert the result of a window query to a window. Return None if no day is in it."""
    if not isinstance(outcome, list) or outcome[0][0] is None:
        return None
    first_day, last_day, start = (date.fromisoformat(str(cell)[:10]) for cell in outcome[0])
    return None if first_day == start else first_day, last_day
