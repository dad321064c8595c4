"""The rounding that a predicted number may have, and its removal from a predicted query."""

import re
from collections.abc import Iterator
from typing import Any

lazy import sqlglot
lazy from sqlglot import exp

from generator.runner.answer_values import is_close_number

MIN_DECIMAL_PLACES = 2
MIN_ROUNDED_MAGNITUDE = 0.1  # a smaller number would keep fewer than two significant digits

_ADDED_PLACES = 4
_MAX_ROUNDING_ERROR = 0.5 * 10**-MIN_DECIMAL_PLACES + 1e-9
_ROUNDING_FORMAT_PATTERN = re.compile(rf"'(?:%|\{{:)\.({MIN_DECIMAL_PLACES})f\}}?'")


def is_close_or_rounded_number(gold: float, predicted: float) -> bool:
    """Return whether `predicted` is close to `gold`, or is `gold` at `MIN_DECIMAL_PLACES`."""
    return is_close_number(gold, predicted) or (
        isinstance(gold, float)
        and abs(gold) >= MIN_ROUNDED_MAGNITUDE
        and gold - _MAX_ROUNDING_ERROR <= predicted <= gold + _MAX_ROUNDING_ERROR
        and round(predicted, MIN_DECIMAL_PLACES) == predicted
    )


def remove_rounding(sql: str, dialect: str) -> str:
    """Return `sql` with more decimal places wherever it rounds to `MIN_DECIMAL_PLACES`.

    This covers `ROUND`, a cast to `DECIMAL`, and a format such as `'%.2f'`. The rest of the text is
    unchanged.
    """
    try:
        tree = sqlglot.parse_one(sql, read=dialect)
    except sqlglot.errors.SqlglotError, RecursionError:
        return sql
    edits = [
        (match.start(1), match.end(1), MIN_DECIMAL_PLACES + _ADDED_PLACES)
        for match in _ROUNDING_FORMAT_PATTERN.finditer(sql)
    ]
    # A DECIMAL's precision grows with its scale, so that the same numbers fit.
    for literals in _iter_digit_counts(tree):
        is_parsed = all(isinstance(node, exp.Literal) and "start" in node.meta for node in literals)
        if is_parsed and literals[-1].name == str(MIN_DECIMAL_PLACES) and literals[0].is_int:
            edits += [
                (node.meta["start"], node.meta["end"] + 1, int(node.name) + _ADDED_PLACES)
                for node in literals
            ]
    for start, end, digit_count in sorted(edits, reverse=True):
        sql = f"{sql[:start]}{digit_count}{sql[end:]}"
    return sql


def _iter_digit_counts(tree: Any) -> Iterator[list[Any]]:
    """Yield the second argument of each `ROUND`, and the precision and scale of each `DECIMAL`."""
    for node in tree.find_all(exp.Round, exp.DataType):
        if isinstance(node, exp.Round):
            yield [node.args.get("decimals")]
        elif len(node.expressions) == 2:
            yield [parameter.this for parameter in node.expressions]
