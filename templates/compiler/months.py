"""The two readings of adding months to a day that the resulting month lacks.

Templates mean the month's last day, as DuckDB and PostgreSQL do. SQLite's `'+2 months'` overflows
into the next month instead. Windows, `within` filters and survival periods publish that short
form, and generation drops every candidate for which it gives another answer.
"""

import re
from collections.abc import Mapping
from functools import cache

from sqlglot import exp

from templates.compiler.dialects import SqlNode, to_duckdb_sql
from templates.compiler.query import parse_pattern
from templates.compiler.slots import OperationSlot, Slot
from templates.compiler.sql_nodes import build_expression, get_time_unit
from templates.language.model import Choice

_PERIOD_OPERATION_NAMES = ("within", "n_survival_period")


def find_overflowing_slot(slots: Mapping[str, Slot], sql: str) -> str | None:
    """Return the operation slot that `sql` calls whose months may overflow. There is at most one.

    The months of any other operation slot, and those in `sql` itself, stay exact.
    """
    for name, slot in slots.items():
        if isinstance(slot, OperationSlot) and slot.operation_name in _PERIOD_OPERATION_NAMES:
            has_months = any(build_overflow_choice(c) is not c for c in slot.choices.values())
            if has_months and f"__call_{name}__" in sql:
                return name
    return None


def build_overflow_choice(choice: Choice) -> Choice:
    """Return a choice whose SQL overflows as SQLite's does, or `choice` if it adds no month."""
    sql_by_form = {form: _build_overflow_pattern(pattern) for form, pattern in choice.sql.items()}
    return choice if sql_by_form == choice.sql else Choice(words={}, sql=sql_by_form)


@cache
def _build_overflow_pattern(pattern: str) -> str:
    root = exp.Paren(this=parse_pattern(pattern).copy())  # `replace` needs a parent
    shifts = [node for node in root.find_all(exp.Add, exp.Sub) if _split_month_shift(node)]
    for shift in reversed(shifts):  # inner ones first
        time, interval = _split_month_shift(shift)
        sign = "-" if isinstance(shift, exp.Sub) else "+"
        month_sql = "DATE_TRUNC('month', start_time)"
        sql = f"({month_sql} {sign} months + ((start_time) - {month_sql}))"
        shift.replace(build_expression(sql, start_time=time, months=interval))
    return re.sub(r"__arg_(\d)__", r"{\1}", to_duckdb_sql(root.this)) if shifts else pattern


def _split_month_shift(node: SqlNode) -> tuple[SqlNode, ...]:
    """Return the time and the interval if `node` adds or subtracts months or years, else ()."""
    for time, interval in ((node.this, node.expression), (node.expression, node.this)):
        interval = interval.unnest()
        if isinstance(interval, exp.Interval) and get_time_unit(interval) in ("month", "year"):
            return time, interval
    return ()
