"""The conventions of EHRSQL's and EHRXQA's scorers: query rewrites and answer comparison."""

import re
from datetime import datetime
from typing import Any

from generator.runner.answer_values import DECIMAL_PLACES, Cell, to_rows
from templates.common.errors import EhrqaError

VITAL_SIGN_NORMAL_RANGES = {
    "temperature": (35.5, 38.1),
    "sao2": (95.0, 100.0),
    "heart_rate": (60.0, 100.0),
    "respiration": (12.0, 18.0),
    "systolic_bp": (90.0, 120.0),
    "diastolic_bp": (60.0, 90.0),
    "mean_bp": (60.0, 110.0),
}
MAX_COMPARED_ROWS = 100

# These two patterns match text only so that a substitution skips it. Quoted text can contain any
# keyword, and a literal that is compared with a column is a data value, as in `due = 'now'`.
_QUOTED_OR_COMMENT_PATTERN = r"""'[^']*'|"[^"]*"|--[^\n]*"""
_COMPARED_LITERAL_PATTERN = (
    r"(?:(?<![<>])=|<>|LIKE)\s*'[^']*'(?!::)|\bIN\s*\((?:\s*+'[^']*'\s*+,?)++\)"
)
_CURRENT_TIME_PATTERN = re.compile(
    r"(?P<current_time>\bcurrent_(?:timestamp|time|date)\b|\bnow\(\)|(?<!')'now'(?!'))"
    rf"|{_COMPARED_LITERAL_PATTERN}|{_QUOTED_OR_COMMENT_PATTERN}",
    re.IGNORECASE,
)
_SHORTHAND_PATTERN = re.compile(
    r"(?P<time_format>\bstrftime\s*\(\s*'[^']*')"
    r"|(?P<spaced_operator><\s+=|>\s+=|!\s+=)"
    rf"|\b(?P<vital_sign>{'|'.join(VITAL_SIGN_NORMAL_RANGES)})_(?P<bound>lower|upper)\b"
    rf"|{_QUOTED_OR_COMMENT_PATTERN}",
    re.IGNORECASE,
)
_CURLY_QUOTE_TRANSLATION = str.maketrans("\u201c\u201d", '""')


def substitute_current_time(sql: str, now: datetime | None, dialect: str) -> str:
    """Return `sql` with `now` in place of every expression that reads the system clock.

    Raise `EhrqaError` if `sql` has such an expression and `now` is None.
    """
    lowercase_sql = sql.lower()
    if "current_" not in lowercase_sql and "now" not in lowercase_sql:
        return sql

    def replace_match(match: re.Match[str]) -> str:
        expression = match[0]
        if not match["current_time"]:
            return expression
        if now is None:
            raise EhrqaError(
                f"The queries use {expression}. Set --now to the data set's current time: "
                '"2100-12-31 23:59:00" for EHRSQL 2024, "2105-12-31 23:59:00" for EHRSQL 2022 '
                "and EHRXQA."
            )
        is_date = expression.lower() == "current_date"
        literal = f"'{now.date() if is_date else now.isoformat(' ', 'seconds')}'"
        if dialect == "sqlite" or expression.startswith("'"):
            return literal
        return f"CAST({literal} AS {'DATE' if is_date else 'TIMESTAMP'})"

    return _CURRENT_TIME_PATTERN.sub(replace_match, sql)


def expand_ehrsql_shorthand(sql: str) -> str:
    """Return `sql` with names such as `sao2_upper` replaced by their numbers.

    Also repair what lower-casing and tokenising did to the published queries: `%y` for `%Y` in a
    time format, and `< =` for `<=`.
    """

    def replace_match(match: re.Match[str]) -> str:
        if match["time_format"]:
            return match[0].replace("%y", "%Y").replace("%j", "%J")
        if match["spaced_operator"]:
            return "".join(match[0].split())
        if match["vital_sign"]:
            lower, upper = VITAL_SIGN_NORMAL_RANGES[match["vital_sign"].lower()]
            return str(upper if match["bound"].lower() == "upper" else lower)
        return match[0]

    return _SHORTHAND_PATTERN.sub(replace_match, sql.translate(_CURLY_QUOTE_TRANSLATION))


def is_same_ehrsql_answer(first: list[Any], second: list[Any]) -> bool:
    """Compare two answers as EHRSQL 2024's scorer does.

    It rounds numbers to 3 decimal places, sorts the rows as text, and compares the first 100.
    """
    return _format_compared_rows(first) == _format_compared_rows(second)


def round_ehrsql_cell(cell: Cell) -> Cell:
    """Round a float as the scorers do. Unlike in a record, 0.0625 becomes 0.062."""
    # Adding 0.0 turns -0.0 into 0.0.
    return round(cell, DECIMAL_PLACES) + 0.0 if isinstance(cell, float) else cell


def _format_compared_rows(answer: list[Any]) -> list[list[str]]:
    rows = sorted([_format_cell(cell) for cell in row] for row in to_rows(answer))
    return rows[:MAX_COMPARED_ROWS]


def _format_cell(cell: Cell) -> str:
    try:
        return str(cell if cell is None else round_ehrsql_cell(float(cell)))
    except ValueError, OverflowError:
        return str(cell)
