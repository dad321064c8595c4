"""Rewrite DuckDB expressions so that they give the same result in SQLite.

SQLite has no time type. Times are stored and compared as text, `YYYY-MM-DD HH:MM:SS`.
"""

import re

from sqlglot import exp

from templates.common.errors import EhrqaError
from templates.compiler.dialects import SqlNode
from templates.compiler.sql_nodes import (
    SECONDS_BY_UNIT,
    UNIT_BY_NODE_TYPE,
    build_expression,
    build_function_call,
    get_time_unit,
)

_EXTRACT_FORMAT_BY_UNIT = {
    "year": "%Y",
    "month": "%m",
    "day": "%d",
    "hour": "%H",
    "minute": "%M",
    "second": "%S",
}
_TRUNCATE_FORMAT_BY_UNIT = {"hour": "%Y-%m-%d %H:00:00", "minute": "%Y-%m-%d %H:%M:00"}
_GLOB_BY_LIKE_CHARACTER = {"%": "*", "_": "?", "*": "[*]", "?": "[?]", "[": "[[]"}
_TIME_TYPES = ("timestamp", "timestampntz", "datetime", "date")
_NON_PORTABLE_NODE_TYPES = (
    exp.ArgMax,
    exp.ArgMin,
    exp.Median,
    exp.Stddev,
    exp.StddevPop,
    exp.StddevSamp,
)
_COMPARISON_NODE_TYPES = (exp.EQ, exp.NEQ, exp.LT, exp.LTE, exp.GT, exp.GTE, exp.Between, exp.In)


def rewrite_sqlite_node(node: SqlNode, *, may_overflow: bool = False) -> SqlNode | None:
    """Return a replacement for `node`, or None if it needs none or was modified in place.

    The node's children must already be rewritten. With `may_overflow`, adding months does not stop
    at the end of a short month. Raises `EhrqaError` if SQLite has no equivalent.
    """
    if isinstance(node, exp.Add | exp.Sub):
        return _rewrite_time_arithmetic(node, may_overflow)
    if isinstance(node, exp.DateTrunc | exp.TimestampTrunc):
        return _build_date_trunc(node.this, get_time_unit(node))
    if isinstance(node, exp.TimeToUnix):
        return _build_epoch(node.this)
    if type(node) in UNIT_BY_NODE_TYPE:
        return _build_extract(node.this, UNIT_BY_NODE_TYPE[type(node)])
    if isinstance(node, exp.Extract):
        return _build_extract(node.expression, node.name.lower())
    if isinstance(node, exp.Cast):
        return _rewrite_cast(node)
    if isinstance(node, exp.Date):
        return _build_date_trunc(node.this, "day")
    if isinstance(node, exp.Like):
        return _rewrite_like(node)
    if isinstance(node, exp.Substring):  # the name SUBSTRING needs SQLite 3.34
        arguments = map(node.args.get, ("this", "start", "length"))
        return build_function_call("SUBSTR", *filter(None, arguments))
    if isinstance(node, _COMPARISON_NODE_TYPES):
        _pad_compared_literals(node)
    if isinstance(node, _NON_PORTABLE_NODE_TYPES):
        raise EhrqaError(f"{node.sql_name()} has no SQLite form. Write it with RANK() or AVG().")
    return None


def _is_datetime_call(node: SqlNode) -> bool:
    return isinstance(node, exp.Anonymous) and node.name == "DATETIME"


def _is_time_expression(node: SqlNode) -> bool:
    return (
        _is_datetime_call(node)
        or isinstance(node, exp.TimestampTrunc)
        or bool(node.meta.get("is_time"))
    )


def _pad_compared_literals(comparison: SqlNode) -> None:
    operands = list(comparison.iter_expressions())
    if any(map(_is_time_expression, operands)):
        for operand in operands:
            if operand.is_string:
                operand.replace(_pad_time_literal(operand))


def _pad_time_literal(literal: SqlNode) -> SqlNode:
    """Extend a date or time literal to seconds, so that it compares correctly as text."""
    text = literal.name
    if re.fullmatch(r"\d{4}-\d\d-\d\d( \d\d:\d\d)?", text):
        text += "0000-00-00 00:00:00"[len(text) :]
    return exp.Literal.string(text)


def _rewrite_cast(node: SqlNode) -> SqlNode | None:
    if node.is_type("date"):
        return _build_date_trunc(node.this, "day")
    if node.is_type(*_TIME_TYPES):
        time = _pad_time_literal(node.this) if node.this.is_string else node.this.copy()
        time.meta["is_time"] = True
        return time
    is_integer_cast = node.is_type(*exp.DataType.INTEGER_TYPES)
    if is_integer_cast and not isinstance(node.this.unnest(), exp.Predicate):
        # DuckDB rounds to an integer, but SQLite truncates.
        node.set("this", build_function_call("ROUND", node.this))
    return None


def _build_datetime(time: SqlNode, *modifiers: SqlNode) -> SqlNode:
    """Return DATETIME(time, modifiers...), merged into `time` if that is also a DATETIME call."""
    arguments = time.expressions if _is_datetime_call(time) else [time]
    return build_function_call("DATETIME", *arguments, *modifiers)


def _build_date_trunc(time: SqlNode, unit: str) -> SqlNode:
    if unit in ("year", "month", "day"):
        return _build_datetime(time, f"start of {unit}")
    if unit not in _TRUNCATE_FORMAT_BY_UNIT:
        raise EhrqaError(f"DATE_TRUNC to a {unit} has no SQLite form. Use day, month or year.")
    return build_function_call("STRFTIME", _TRUNCATE_FORMAT_BY_UNIT[unit], time)


def _build_extract(time: SqlNode, unit: str) -> SqlNode:
    if unit == "epoch":
        return _build_epoch(time)
    if unit not in _EXTRACT_FORMAT_BY_UNIT:
        raise EhrqaError(f"EXTRACT({unit}) has no SQLite form. Use STRFTIME.")
    return _build_integer_strftime(time, _EXTRACT_FORMAT_BY_UNIT[unit])


def _build_epoch(time: SqlNode) -> SqlNode:
    if isinstance(difference := time.unnest(), exp.Sub):
        return build_expression(
            "(end_time - start_time)",
            end_time=_build_epoch(difference.this),
            start_time=_build_epoch(difference.expression),
        )
    return _build_integer_strftime(time, "%s")


def _build_integer_strftime(time: SqlNode, time_format: str) -> SqlNode:
    return exp.cast(build_function_call("STRFTIME", time_format, time), "INT")


def _rewrite_time_arithmetic(node: SqlNode, may_overflow: bool) -> SqlNode | None:
    """Rewrite a time plus or minus an interval. Return None for other additions."""
    time, interval = node.this.unnest(), node.expression.unnest()
    if isinstance(time, exp.Interval):
        time, interval = interval, time
    if not isinstance(interval, exp.Interval):
        _check_no_time_operands(node)
        return None
    unit, amount = get_time_unit(interval), interval.this.unnest()
    if unit not in (*SECONDS_BY_UNIT, "week", "month", "year"):
        raise EhrqaError("write an interval as one number and one unit, as in INTERVAL 2 DAY.")
    factor = -1 if isinstance(node, exp.Sub) else 1
    if unit == "week":
        unit, factor = "day", factor * 7
    shifted_time = _build_datetime(time, _build_modifier(amount, unit, factor))
    if may_overflow or unit not in ("month", "year") or _is_day_in_every_month(time, unit):
        return shifted_time
    # If the target month is too short for the day, SQLite overflows into the next month, but
    # DuckDB clamps to the last day. The earlier of the two times is DuckDB's result.
    month_factor = factor * (12 if unit == "year" else 1)
    next_month = _build_modifier(amount, "month", month_factor, offset=1)
    clamped_time = build_expression(
        "last_day || ' ' || time_of_day",
        last_day=build_function_call("DATE", time, "start of month", next_month, "-1 days"),
        time_of_day=build_function_call("TIME", time),
    )
    return build_function_call("MIN", shifted_time, clamped_time)


def _check_no_time_operands(node: SqlNode) -> None:
    """Reject arithmetic on times, except inside EPOCH or EXTRACT, where `_build_epoch` applies."""
    parent = node.parent.parent if isinstance(node.parent, exp.Paren) else node.parent
    if isinstance(parent, exp.TimeToUnix | exp.Extract):
        return
    if _is_time_expression(node.this.unnest()) or _is_time_expression(node.expression.unnest()):
        raise EhrqaError(
            "SQLite cannot add or subtract times. Use EPOCH(b) - EPOCH(a), or an INTERVAL."
        )


def _build_modifier(amount: SqlNode, unit: str, factor: int, offset: int = 0) -> SqlNode:
    """Return a DATETIME modifier, such as '+2 days', that adds `amount * factor + offset` units."""
    if isinstance(amount, exp.Literal) and re.fullmatch(r"-?\d+", amount.name):
        return f"{int(amount.name) * factor + offset:+} {unit}s"
    return build_expression(f"((amount) * {factor} + {offset}) || ' {unit}s'", amount=amount)


def _is_day_in_every_month(time: SqlNode, unit: str) -> bool:
    """Return whether adding months or years to `time` is known not to overflow a month."""
    if time.is_string:
        day, month_and_day = time.name[8:10], time.name[5:10]
        return bool(day <= "28" or (unit == "year" and month_and_day != "02-29"))
    last_modifier = time.expressions[-1].name if isinstance(time, exp.Anonymous) else ""
    return last_modifier in ("start of month", "start of year")


def _rewrite_like(node: SqlNode) -> SqlNode:
    """Rewrite LIKE as GLOB, because only GLOB is case-sensitive in SQLite."""
    if not node.expression.is_string or isinstance(node.parent, exp.Escape):
        raise EhrqaError("LIKE ignores case in SQLite. Use ILIKE, or INSTR(text, part) > 0.")
    pattern = node.expression.name.translate(str.maketrans(_GLOB_BY_LIKE_CHARACTER))
    glob = exp.Glob(this=node.this.copy(), expression=exp.Literal.string(pattern))
    return exp.Not(this=glob) if node.args.get("negate") else glob
