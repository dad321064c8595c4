"""Decide whether a result is the gold answer, possibly in another form.

The gold answer decides which forms apply: each predicted cell is converted to the notation of its
gold column, so "yes" is 1 only where the question is a yes/no question.
"""

import re
from collections.abc import Sequence
from itertools import islice, pairwise, product

from generator.evaluate.rounding import is_close_or_rounded_number
from generator.evaluate.routes import has_route_answer, normalize_route
from generator.runner.answer_values import Cell, Row, is_close_number, is_same_answer, to_rows
from generator.storage.records import Record

BOOLEAN_BY_WORD = {"yes": 1, "true": 1, "no": 0, "false": 0}
MAX_COLUMN_ORDERS = 10_000

# Digits with a leading zero, such as 0389, are a code and do not match.
_NUMBER_PATTERN = re.compile(
    r"(?P<integer>[+-]?(?:0|[1-9]\d{0,17}))\.?"
    r"|[+-]?(?:0|[1-9]\d{0,17}|(?=\.))(?:\.\d+)?(?:e[+-]?\d\d?)?"
)
_TIME_PATTERN = re.compile(
    r"(?P<date>\d{4}-\d\d-\d\d)(?:[t ](?P<minute>\d\d:\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?z?)?"
)
_PERIOD_PATTERN = re.compile(r"\d{4}(-\d\d)?")
_LEADING_WORD_PATTERN = re.compile(r"[*_]*([a-z]+)[*_]*(?:$|[,.;:!]| ?[\u2013\u2014]| - )")


def is_equivalent_answer(record: Record, rows: list[Row], *, allow_rounding: bool = False) -> bool:
    """Return whether `rows` are the answer of `record`, in any accepted notation or column order.

    With `allow_rounding`, a number may also be rounded as `is_close_or_rounded_number` allows.
    """
    gold_rows = to_rows(record["answer"])
    if len(rows) != len(gold_rows):
        return False
    widths = {len(row) for row in (*gold_rows, *rows)}
    if len(widths) != 1 or widths == {0}:
        return rows == gold_rows
    # Python's True equals 1, but it is not a count.
    if rows == gold_rows and not any(type(cell) is bool for row in rows for cell in row):
        return True
    is_close = is_close_or_rounded_number if allow_rounding else is_close_number
    gold_columns = [_GoldColumn(cells, record) for cells in zip(*gold_rows, strict=True)]
    predicted_columns = list(zip(*rows, strict=True))
    # For each gold column, the predicted columns that have its cells in some order, by index.
    matches = [
        {
            index: cells
            for index, cells in enumerate(map(column.convert_cells, predicted_columns))
            if is_same_answer(column.cells, cells, is_close)
        }
        for column in gold_columns
    ]
    if len(matches) == 1:
        return bool(matches[0])
    expected_rows = list(zip(*(column.cells for column in gold_columns), strict=True))
    for indices in islice(product(*matches), MAX_COLUMN_ORDERS):
        if _is_unambiguous_order(gold_columns, indices):
            columns = (match[index] for match, index in zip(matches, indices, strict=True))
            if is_same_answer(expected_rows, list(zip(*columns, strict=True)), is_close):
                return True
    return False


class _GoldColumn:
    """One column of a gold answer.

    Attributes:
        cells: The cells in their normal form.
        value_type: "integer", "real", "time" or "text".
    """

    def __init__(self, cells: Sequence[Cell], record: Record) -> None:
        texts = {_normalize_text(cell) for cell in cells if isinstance(cell, str)}
        self._has_numbers = any(isinstance(cell, int | float) for cell in cells)
        self._is_boolean = record.get("answer_type") == "boolean" or (
            not self._has_numbers and texts <= BOOLEAN_BY_WORD.keys()
        )
        self._is_route = any(map(normalize_route, texts)) and has_route_answer(record)
        self._gold_texts = texts
        # A query can return the text "2105" as a number, and a series' month as its first day.
        self._text_by_alias: dict[Cell, str] = {}
        for text in sorted(texts):
            if (number := _parse_number(text)) is not None:
                self._text_by_alias[number] = text
            if record.get("answer_type") == "table" and _PERIOD_PATTERN.fullmatch(text):
                self._text_by_alias[f"{f'{text}-01-01'[:10]} 00:00:00"] = text
        self.cells = self.convert_cells(cells)
        if not texts:
            self.value_type = "real" if float in map(type, cells) else "integer"
        else:
            self.value_type = "time" if all(map(_TIME_PATTERN.fullmatch, texts)) else "text"

    def convert_cells(self, cells: Sequence[Cell]) -> list[Cell]:
        """Return `cells` in the normal form of this column."""
        return list(map(self._convert_cell, cells))

    def _convert_cell(self, cell: Cell) -> Cell:
        if not isinstance(cell, str | bool):
            return cell if self._has_numbers else self._text_by_alias.get(cell, cell)
        text = _normalize_text(str(cell))
        if self._is_boolean and (boolean := _parse_boolean(text)) is not None:
            return boolean
        if self._is_route:
            return normalize_route(text) or text
        if text in self._gold_texts:
            return text
        is_numeric = self._has_numbers or self._is_boolean
        if is_numeric and (number := _parse_number(text)) is not None:
            return number
        return self._text_by_alias.get(text, text)


def _is_unambiguous_order(gold_columns: list[_GoldColumn], indices: tuple[int, ...]) -> bool:
    """Return whether the predicted column at each of `indices` can stand for its gold column.

    Only their order distinguishes a minimum from a maximum, or a start from an end, so numbers or
    times of one type must keep their order.
    """
    return len(set(indices)) == len(indices) and all(
        left < right
        for value_type in ("integer", "real", "time")
        for left, right in pairwise(
            index
            for column, index in zip(gold_columns, indices, strict=True)
            if column.value_type == value_type
        )
    )


def _normalize_text(text: str) -> str:
    """Fold case and spacing, and write a date or a timestamp as `YYYY-MM-DD HH:MM:SS`."""
    text = " ".join(text.casefold().split())
    if time := _TIME_PATTERN.fullmatch(text):
        return f"{time['date']} {time['minute'] or '00:00'}:{time['second'] or '00'}"
    return text


def _parse_number(text: str) -> int | float | None:
    number = _NUMBER_PATTERN.fullmatch(text)
    if number is None:
        return None
    return int(number["integer"]) if number["integer"] else float(text)


def _parse_boolean(text: str) -> int | None:
    """Parse "yes", or a sentence such as "yes, twice" that does not also contain the opposite."""
    leading_word = _LEADING_WORD_PATTERN.match(text)
    if leading_word is None or leading_word[1] not in BOOLEAN_BY_WORD:
        return None
    booleans = {BOOLEAN_BY_WORD.get(word) for word in re.findall(r"[a-z]+", text)} - {None}
    return booleans.pop() if len(booleans) == 1 else None
