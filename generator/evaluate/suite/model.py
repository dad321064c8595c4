"""A test suite: for each question, the variants that count and its answer on each."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from generator.runner.answer_values import Row
from generator.runner.connections import ConnectionConfig


def drop_repeated_rows(rows: list[Row], answer: list[Any]) -> list[Row]:
    """Return the distinct `rows`, unless they are as many as the rows of `answer`.

    Variants repeat events, and a query that names an item twice still names the right items.
    """
    return rows if len(rows) == len(answer) else list(dict.fromkeys(rows))


class Case(NamedTuple):
    """A variant, by its index in `Suite.variants`, and the gold answer on it."""

    variant_index: int
    answer: list[Any]


@dataclass(frozen=True)
class Suite:
    """The variants of a database, and the cases of each question that has a gold query."""

    variants: list[ConnectionConfig]
    cases_by_question_id: dict[str, list[Case]]
