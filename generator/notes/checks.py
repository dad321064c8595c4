"""The checks that `verify` applies to a note question, in addition to running its query."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from generator.notes.evidence import (
    find_answer_spans,
    has_span_answer,
    is_evidence_list,
    to_answer_rows,
)
from generator.notes.notes_file import NOTES_FILE_NAME, read_notes
from generator.storage.records import Record

# The values of a record's `need` for which the note's answer takes precedence in a conflict.
NOTE_PRECEDENCE_NEEDS = ("reason", "drugs_for_problem", "doses_for_problem")
MAX_EXCERPT_LENGTH = 60


def create_note_checker(dataset_directory: Path) -> Callable[[Record], Iterator[str]]:
    """Return a function that yields a message for each problem in a note question's record."""
    has_notes_file = (dataset_directory / NOTES_FILE_NAME).exists()
    text_by_note_id = read_notes(dataset_directory) if has_notes_file else {}

    def check_record(record: Record) -> Iterator[str]:
        if record["query"] is None:
            yield "it is answerable, but has no query"
        # A user-defined template need not produce these fields.
        if "note_id" in record or "evidence" in record:
            yield from _check_evidence(record, text_by_note_id)
        if "agreement" in record:
            yield from _check_merged_answer(record)

    return check_record


def _check_evidence(record: Record, text_by_note_id: dict[str, str]) -> Iterator[str]:
    note_id = record.get("note_id")
    if not isinstance(note_id, str) or note_id not in text_by_note_id:
        yield f"note_id {note_id} is not in {NOTES_FILE_NAME}"
        return
    if record["value"].get("note_id", note_id) != note_id:
        yield f"value.note_id is {record['value']['note_id']}, but note_id is {note_id}"
    evidence = record.get("evidence", [])
    if not is_evidence_list(evidence):
        yield "evidence is not a list of {text, start, end, line}"
        return
    note_text = text_by_note_id[note_id]
    for span in evidence:
        start, end = span["start"], span["end"]
        excerpt = span["text"][:MAX_EXCERPT_LENGTH]
        if not 0 <= start < end <= len(note_text) or note_text[start:end] != span["text"]:
            actual_excerpt = note_text[start:end][:MAX_EXCERPT_LENGTH]
            yield f"note[{start}:{end}] is {actual_excerpt!r}, not the evidence text {excerpt!r}"
        elif (line_number := note_text.count("\n", 0, start) + 1) != span["line"]:
            yield f"the evidence {excerpt!r} starts on line {line_number}, not {span['line']}"
    if has_span_answer(record):
        for answer in record["answer"]:
            if not find_answer_spans(answer, evidence):
                yield f"no evidence quotes the answer {answer!r}"


def _check_merged_answer(record: Record) -> Iterator[str]:
    """Check a table+note answer against DrugEHRQA's three merge rules.

    The rules are applied with set operations, independently of the query, which ranks rows.
    """
    table_answer, note_answer = record.get("table_answer"), record.get("note_answer")
    if not isinstance(table_answer, list) or not isinstance(note_answer, list):
        yield "agreement is set, but table_answer or note_answer is missing or not a list"
        return
    table_rows, note_rows = _to_row_set(table_answer), _to_row_set(note_answer)
    common_rows = table_rows & note_rows
    is_conflict = bool(table_rows and note_rows and not common_rows)
    if is_conflict:
        expected_rows = note_rows if record.get("need") in NOTE_PRECEDENCE_NEEDS else table_rows
    else:
        # Without common rows, at most one source has an answer.
        expected_rows = common_rows or table_rows or note_rows
    if expected_rows != _to_row_set(record["answer"]):
        yield "answer is not the merge of table_answer and note_answer"

    if table_rows == note_rows:
        expected_agreement = "agree"
    else:
        expected_agreement = "conflict" if is_conflict else "complement"
    if expected_agreement != record["agreement"]:
        yield (
            f"agreement is {record['agreement']!r}; "
            f"expected {expected_agreement!r} from table_answer and note_answer"
        )
    if note_rows and not record.get("evidence"):
        yield "note_answer has no evidence"


def _to_row_set(answer: list[Any]) -> set[str]:
    return set(map(repr, to_answer_rows(answer)))
