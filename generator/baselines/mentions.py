"""A mention is a span of a question that states a value, such as a name, a number or a date."""

from typing import NamedTuple

CONCEPT_TYPE = "concept"  # the one literal of such a mention is its SQL condition


class Mention(NamedTuple):
    """A value at `question[start:end]`."""

    start: int
    end: int
    value_type: str  # such as "name", "id", "date" or "number"
    literals: tuple[str, ...]  # the SQL literals that a query may derive from the value
    columns: tuple[str, ...] = ()  # for a name, the columns or slots in which it occurs


def erase_mentions(text: str, mentions: list[Mention]) -> str:
    """Overwrite `mentions` in `text` with NUL characters, which preserves all offsets."""
    for start, end, *_ in mentions:
        text = text[:start] + "\0" * (end - start) + text[end:]
    return text
