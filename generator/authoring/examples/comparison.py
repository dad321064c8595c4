"""Compare the results of an example's question with the expected ones."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from itertools import zip_longest
from typing import Any

from generator.authoring.examples.asks import DROPPED_ANSWER, Ask
from generator.authoring.examples.database import ExampleDatabase
from generator.runner.answer_values import is_same_answer


def iter_mismatches(ask: Ask, row: Mapping[str, Any], database: ExampleDatabase) -> Iterator[str]:
    """Yield a message for the first answer that differs from `ask`, and for each such field.

    `row` has the batch's `answer` or `drop_reason`, its fields, and the published queries in the
    columns `duckdb` and `sqlite`. Those queries run on `database`.
    """
    expected = ask.get("answer")
    if drop_reason := row["drop_reason"]:
        batch_answer = f"{DROPPED_ANSWER} ({drop_reason})"
    else:
        batch_answer = json.loads(row["answer"])
    answer_by_source: dict[str, Any] = {"generation": batch_answer}
    if expected != DROPPED_ANSWER:
        # Generation drops a question whose answer SQLite's overflow of a short month changes.
        for dialect in ("duckdb",) if row["overflows"] else ("duckdb", "sqlite"):
            answer = database.run_published_query(dialect, row[dialect])
            answer_by_source[f"its {dialect} query"] = answer
    for source, actual in answer_by_source.items():
        if not _is_expected_answer(expected, actual):
            yield f"expected {expected}, but {source} gives {actual}".replace("'", "")
            break

    for name, expected_value in (ask.get("fields") or {}).items():
        actual_value = json.loads(row.get(f"field_{name}") or "null")
        if _coerce_expected_value(expected_value, actual_value) != actual_value:
            yield f"expected {name} {expected_value}, but it is {actual_value}"


def _is_expected_answer(expected: Any, actual: list[Any] | str) -> bool:
    """Compare two answers. `actual` is a string if the question was dropped."""
    if isinstance(actual, str):
        return bool(expected == DROPPED_ANSWER)
    if not actual or not isinstance(expected, list):
        return False
    return is_same_answer([_coerce_expected_value(row, actual[0]) for row in expected], actual)


def _coerce_expected_value(expected: Any, actual: Any) -> Any:
    """Convert the strings that YAML gives in `expected` to the types of `actual`, if possible."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {
            key: _coerce_expected_value(value, actual.get(key)) for key, value in expected.items()
        }
    if isinstance(expected, list) and isinstance(actual, list):
        pairs = zip_longest(expected, actual[: len(expected)])
        return [_coerce_expected_value(item, actual_item) for item, actual_item in pairs]
    with suppress(TypeError, ValueError):
        if isinstance(actual, int | float):
            return float({"yes": 1, "no": 0}.get(expected, expected))
        if len(actual) == len("YYYY-MM-DD HH:MM:SS") and datetime.fromisoformat(actual):
            return str(datetime.fromisoformat(expected))
    return expected
