"""Validate a record's evidence spans, and match them with the record's answer."""

from typing import Any, TypedDict, TypeGuard

from generator.storage.records import Record


class EvidenceSpan(TypedDict):
    """A span of a note: `text` is `note[start:end]`, and starts on the 1-based line `line`."""

    text: str
    start: int
    end: int
    line: int


def is_evidence_list(value: object) -> TypeGuard[list[EvidenceSpan]]:
    """Return whether `value` is a list of dicts with exactly the keys and types of EvidenceSpan."""
    return isinstance(value, list) and all(
        isinstance(span, dict)
        and {key: type(field) for key, field in span.items()} == EvidenceSpan.__annotations__
        for span in value
    )


def has_span_answer(record: Record) -> bool:
    """Return whether the answer of `record` consists of text quoted from the note."""
    return record.get("answer_form") == "span"


def find_answer_spans(answer: Any, evidence: list[EvidenceSpan]) -> list[EvidenceSpan] | None:
    """Return the spans of `evidence` whose texts, joined in order by spaces, equal `answer`.

    The result has several spans only for a discontinuous annotation. It is None if none match.
    """
    for span in evidence:
        if span["text"] == answer:
            return [span]
    answer_text = str(answer)
    for index, span in enumerate(evidence):
        prefix = span["text"] + " "
        if answer_text.startswith(prefix):
            remainder = answer_text.removeprefix(prefix)
            if remaining_spans := find_answer_spans(remainder, evidence[index + 1 :]):
                return [span, *remaining_spans]
    return None


def to_answer_rows(rows: list[Any]) -> list[Any]:
    """Convert the `rows` of a field such as `table_answer` to the representation of `answer`.

    A row of several columns is a dict in such a field, and a list in `answer`.
    """
    return [list(row.values()) if isinstance(row, dict) else row for row in rows]
