"""Convert a query's rows to a record's answer, and compare answers."""

import math
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

DECIMAL_PLACES = 3
SIGNIFICANT_DIGITS = 12  # later digits of a floating-point sum depend on the order of the rows
MAX_MAGNITUDE_FOR_SIGNIFICANT_DIGITS = 1e8
ABSOLUTE_TOLERANCE = 0.001
RELATIVE_TOLERANCE = 10.0 ** (1 - SIGNIFICANT_DIGITS)

Cell = str | int | float | None
Row = tuple[Cell, ...]
NumberComparison = Callable[[float, float], bool]


def to_json_cell(value: Any) -> Cell:
    """Convert a value from any database driver to a JSON value, without rounding it."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, int):
        return int(value)  # a bool becomes 0 or 1
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else str(float(value))
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    if isinstance(value, date):
        return to_json_cell(datetime.combine(value, time()))
    return str(value)


def round_cell(cell: Cell) -> Cell:
    """Round a float as a record's answer is rounded. Leave other cells as they are.

    It is rounded to `SIGNIFICANT_DIGITS`, and then to `DECIMAL_PLACES` with halves away from zero.
    """
    if not isinstance(cell, float):
        return cell
    magnitude = abs(cell)
    if magnitude < MAX_MAGNITUDE_FOR_SIGNIFICANT_DIGITS:
        magnitude = float(f"{magnitude:.{SIGNIFICANT_DIGITS}g}")
    scale = 10**DECIMAL_PLACES
    if not math.isfinite(magnitude * scale):
        return cell
    fraction, integer = math.modf(magnitude * scale)
    # Adding 0.0 turns -0.0 into 0.0.
    return math.copysign((integer + (fraction >= 0.5)) / scale, cell) + 0.0


def to_answer(rows: Sequence[Row]) -> list[Any]:
    """Convert `rows` to a list of rounded cells, or of lists if there are several columns."""
    return [round_cell(row[0]) if len(row) == 1 else list(map(round_cell, row)) for row in rows]


def to_rows(answer: Sequence[Any]) -> list[Row]:
    """Convert an answer, which is a list of cells or of rows, to a list of tuples."""
    return [tuple(item) if isinstance(item, list | tuple) else (item,) for item in answer]


def is_close_number(left: float, right: float) -> bool:
    """Return whether two numbers are equal within the tolerance of a published answer."""
    if left == right:
        return True
    if isinstance(left, int) and isinstance(right, int):
        return False  # an id can have more digits than a float, so integers must be equal
    magnitude = max(abs(left), abs(right), 1)
    # Infinity would make the tolerance infinite, and a larger integer would overflow a float.
    is_finite = magnitude <= sys.float_info.max
    return is_finite and abs(left - right) <= ABSOLUTE_TOLERANCE + magnitude * RELATIVE_TOLERANCE


def is_same_answer(
    first: Sequence[Any], second: Sequence[Any], is_close: NumberComparison = is_close_number
) -> bool:
    """Return whether two answers are equal as multisets of rows, with a tolerance for floats.

    Each answer is a list of cells or of rows. `is_close` receives a number from each, in order.
    """
    if len(first) != len(second):
        return False
    left_rows, right_rows = to_rows(first), to_rows(second)
    if left_rows == right_rows:
        return True
    left_groups = _group_numbers_by_text(left_rows)
    right_groups = _group_numbers_by_text(right_rows)
    return left_groups.keys() == right_groups.keys() and all(
        _can_match_rows(sorted(numeric_rows), sorted(right_groups[text_cells]), is_close)
        for text_cells, numeric_rows in left_groups.items()
    )


def _group_numbers_by_text(rows: list[Row]) -> dict[tuple[str, ...], list[list[float]]]:
    """Group the numeric cells of each row by its other cells, which must match exactly."""
    groups = defaultdict(list)
    for row in rows:
        text_cells = tuple("" if isinstance(cell, int | float) else repr(cell) for cell in row)
        groups[text_cells].append([cell for cell in row if isinstance(cell, int | float)])
    return groups


def _can_match_rows(
    left_rows: list[list[float]], right_rows: list[list[float]], is_close: NumberComparison
) -> bool:
    """Return whether two sorted lists of rows can be paired so that every pair is close.

    Matched rows may be removed from `right_rows`.
    """

    def is_close_row(left: list[float], right: list[float]) -> bool:
        return all(map(is_close, left, right, strict=True))

    if len(left_rows) != len(right_rows):
        return False
    if all(map(is_close_row, left_rows, right_rows, strict=True)):
        return True
    # A difference within the tolerance in one column can reorder rows that differ in the next.
    # The first column must still match in order, which rejects most mismatches before the search.
    row_pairs = zip(left_rows, right_rows, strict=True)
    if not all(is_close_row(left[:1], right[:1]) for left, right in row_pairs):
        return False
    for left in left_rows:
        match = next((right for right in right_rows if is_close_row(left, right)), None)
        if match is None:
            return False
        right_rows.remove(match)
    return True
