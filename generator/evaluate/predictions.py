"""Parse a system's output for each question as a query, an answer or an abstention."""

import ast
import json
import re
from dataclasses import dataclass
from typing import Any

from generator.runner.answer_values import Row, to_rows
from stages.common.replies import parse_reply

MAX_LITERAL_CHARACTERS = 1_000_000

# A keyword alone does not make a query: "select specialty hospital" and "drop in pH" are answers.
_STATEMENT_PATTERN = r"""
    (?:\s|\(|--[^\n]*+|/\*.*?\*/)*+
    (?: select\b (?= \s*+ (?:[-(*'"\d] | \w++\s*+[(']| (?:null|true|false|case|not|distinct)\b)
                  | \s++current_ | .{0,5000}?\bfrom\b )
      | with \s++ (?:recursive\s++)? (?:\w++|"[^"]*+") \s*+ (?:\([^()]*+\)\s*+)?
        as \s*+ (?:(?:not\s++)?materialized\s*+)? \(
      | from \s++ \w++ (?=.{0,1000}?\bselect\b)
      | values\s*+\( | insert\s++into\b | delete\s++from\b | update\s++\S++\s++set\b
      | (?:create|drop|alter) \s++ (?:\w++\s++){0,3}? (?:table|view|index|trigger)\b
      | attach\s++(?:database\b|') | pragma\s++\w )
"""
_STATEMENT_FLAGS = re.VERBOSE | re.DOTALL | re.IGNORECASE
_STATEMENT_START_PATTERN = re.compile(_STATEMENT_PATTERN, _STATEMENT_FLAGS)
_INTRODUCED_QUERY_PATTERN = re.compile(
    rf"[:`\n][ \t]*+(?=select\b|with\b)(?={_STATEMENT_PATTERN})", _STATEMENT_FLAGS
)
# Matches the end of a query that prose follows, and literals and comments only so as to skip them.
_TERMINATOR_PATTERN = re.compile(
    r"""'[^']*+'|"[^"]*+"|--[^\n]*+|/\*.*?(?:\*/|\Z)"""
    r"|(?P<terminator>;[ \t\r]*+\n|\n\r?\n(?=(?:This|The|It|Here|Note:?) ))",
    re.DOTALL,
)


@dataclass(frozen=True)
class Prediction:
    """A system's output for one question. With no field set, it is an abstention."""

    query: str | None = None
    answer: list[Row] | None = None
    error: str | None = None  # why the output is neither a query nor an answer
    is_missing: bool = False


ABSTENTION = Prediction()
MISSING_PREDICTION = Prediction(error="no prediction", is_missing=True)


def parse_prediction(value: Any) -> Prediction:
    """Parse `value`, which may be a model's whole reply, as a query or else as an answer."""
    if isinstance(value, str):
        text = value.strip()
        if text.startswith("[") and isinstance(cells := _parse_list_literal(text), list):
            return parse_answer_prediction(cells)
        value = parse_reply(text)
        if query := _find_query(value):
            return Prediction(query=query)
    return parse_answer_prediction(value)


def parse_answer_prediction(value: Any) -> Prediction:
    """Parse `value` as a cell, a list of cells or rows, or the text of such a list.

    A null is an abstention, and blank text is a missing prediction.
    """
    if is_null(value):
        return ABSTENTION
    if isinstance(value, str):
        value = value.strip()
        if not value:
            return MISSING_PREDICTION
        if value.startswith("["):
            value = _parse_list_literal(value)
    rows = to_rows(value if isinstance(value, list | tuple) else [value])
    if all(cell is None or isinstance(cell, str | int | float) for row in rows for cell in row):
        return Prediction(answer=rows)
    return Prediction(error="not a query, and not a list of cells or of rows")


def is_null(value: Any) -> bool:
    """Return whether `value` is None, "null", or the NaN that pandas and EHRSQL 2022 write."""
    return value is None or (
        isinstance(value, str | float) and str(value).strip().lower() in ("null", "nan")
    )


def _find_query(text: str) -> str | None:
    """Return the SQL in `text`, without any prose that introduces or follows it."""
    if not _STATEMENT_START_PATTERN.match(text):
        introduction = _INTRODUCED_QUERY_PATTERN.search(text)
        if introduction is None:
            return None
        text = text[introduction.end() :]
        if introduction[0].startswith("`"):
            return text.partition("`")[0]
    if "\n" in text:
        end = next((m.end() for m in _TERMINATOR_PATTERN.finditer(text) if m["terminator"]), None)
        # A second statement stays, so that the prediction fails.
        if end and not _STATEMENT_START_PATTERN.match(text, end):
            return text[:end].rstrip()
    return text


def _parse_list_literal(text: str) -> Any:
    """Parse JSON, or Python syntax as in EHRSQL's answer.json. Return `text` if both fail."""
    if len(text) > MAX_LITERAL_CHARACTERS:
        return text
    for parse in (json.loads, ast.literal_eval):
        try:
            return parse(text)
        except ValueError, SyntaxError, TypeError, RecursionError, MemoryError:
            continue
    return text
