"""Choose the field that holds a file's predictions, once for the whole file.

A predictions file is often the gold records with one field added or overwritten, so a field that
is named `query` or `answer` may be only a copy of the gold.
"""

import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from generator.evaluate.entry_files import (
    ID_FIELDS,
    PREDICTION_FIELDS,
    QUERY_FIELDS,
    Entries,
    read_entries,
)
from generator.evaluate.gold import GoldSet
from generator.evaluate.predictions import (
    MISSING_PREDICTION,
    Prediction,
    is_null,
    parse_answer_prediction,
    parse_prediction,
)
from generator.runner.answer_values import is_same_answer
from generator.storage.records import OPTIONAL_FIELD_NAMES, RECORD_FIELD_NAMES, Record
from generator.tabular.names import to_snake_case
from templates.common.errors import EhrqaError

KNOWN_FIELDS = (*QUERY_FIELDS, "answer")
# The fields of a record, in a data set and in the exports that have ids.
GOLD_FIELDS = {
    *(*RECORD_FIELD_NAMES, *ID_FIELDS, "_gold_program", "department", "importance", "extra"),
    *OPTIONAL_FIELD_NAMES,
    *("query_toks", "query_toks_no_value", "question_toks"),
}
FIELD_OPTION_HINT = "Name the field of the predictions with --prediction-field."

# Matches the snake-case name of a field that describes a prediction, and does not hold one.
_METADATA_NAME_PATTERN = re.compile(
    r"(?:model|system|run)(?:_name|_id|_version)?|(?:gold|true|reference|expected)_.*|unnamed.*"
    r"|(?:.*_)?(?:index|seed|temperature|time|timestamp|seconds|ms|latency|tokens|cost|score"
    r"|confidence|probability|prompt|reasoning|rationale|explanation|comment|note|error|status)s?"
)

type _EntryById = dict[str, dict[str, Any]]


def read_predictions(
    source: Path | Entries, gold: GoldSet, requested_field: str | None = None
) -> tuple[dict[str, Prediction], list[str]]:
    """Return the predictions in `source` by question id, and a note on the field that was read.

    Raise `EhrqaError` if no field has `requested_field`'s name, or if it is None and the field is
    ambiguous.
    """
    location = source if isinstance(source, Path) else "predictions"
    raw_entries = read_entries(source) if isinstance(source, Path) else source
    entries = {str(question_id): entry for question_id, entry in raw_entries.items()}
    entry_by_id = {key: entry for key, entry in entries.items() if isinstance(entry, dict)}
    fields: list[str] = []
    notes: list[str] = []
    if requested_field:
        fields = [_find_requested_field(entry_by_id, requested_field, location)]
    elif entry_by_id:
        fields, notes = _choose_fields(entry_by_id, gold, location)
    predictions = {key: _parse_entry(entry, fields) for key, entry in entries.items()}
    return predictions, notes


def select_query_field(entries: Entries, location: Path, requested_field: str | None) -> Entries:
    """Return `entries` with the queries to run in `query`, for a file that has no gold set.

    Raise `EhrqaError` if several fields could hold them.
    """
    entry_by_id = {key: entry for key, entry in entries.items() if isinstance(entry, dict)}
    names = _list_fields(entry_by_id)
    if requested_field:
        fields = [_find_requested_field(entry_by_id, requested_field, location)]
    else:
        fields = [name for name in PREDICTION_FIELDS if name in names] or [
            name
            for name in names
            if name in QUERY_FIELDS
            or (
                name not in GOLD_FIELDS
                and not _is_metadata_name(name)
                and _has_query(entry_by_id, name)
            )
        ]
        if len(fields) > 1 and not _are_complementary(entry_by_id, fields):
            raise _create_ambiguity_error(location, fields)
    if fields in ([], ["query"]):
        return entries
    # The other fields, such as `is_impossible`, describe the gold and not the prediction.
    selected_entries = dict(entries)
    for question_id, entry in entry_by_id.items():
        prediction = _parse_entry(entry, fields)
        selected_entries[question_id] = {
            field: entry[field] for field in ("split", "template_id") if field in entry
        } | {"query": prediction.query, "answer": prediction.answer}
    return selected_entries


def _choose_fields(
    entry_by_id: _EntryById, gold: GoldSet, location: Path | str
) -> tuple[list[str], list[str]]:
    """Return the fields to read, and notes. There are several only if no entry needs a choice."""
    names = _list_fields(entry_by_id)
    known_fields = [field for field in KNOWN_FIELDS if field in names]
    if not known_fields:
        raise EhrqaError(
            f"{location}: the entries have no query and no answer, only the fields "
            f"{', '.join(names)}. {FIELD_OPTION_HINT}"
        )
    copied_fractions = {
        field: _compute_copied_fraction(entry_by_id, field, gold.records)
        for field in known_fields
        if field not in PREDICTION_FIELDS
    }
    if "template_id" not in names and _mixes_queries_and_answers(entry_by_id, known_fields):
        fields = known_fields
    else:
        fields = [field for field in known_fields if copied_fractions.get(field) != 1]
    if len(fields) > 1 and not _are_complementary(entry_by_id, fields):
        fields = [field for field in fields if field in PREDICTION_FIELDS] or fields
        if len(fields) > 1:
            raise _create_ambiguity_error(location, fields)

    # A copy may have been reformatted, so a partial match also counts as evidence of one.
    has_gold_fields = "template_id" in names or max(copied_fractions.values(), default=0) > 0.5
    if has_gold_fields and set(fields).isdisjoint(PREDICTION_FIELDS):
        gold_names = GOLD_FIELDS.union(*(gold.records if gold.dataset_directory else ()))
        if added_fields := _list_added_fields(entry_by_id, {*gold_names, *known_fields}):
            raise _create_ambiguity_error(location, [*added_fields, *(fields or known_fields)])

    if not fields:
        return known_fields, [f"The predictions in {known_fields[0]} are identical to the gold."]
    ignored_fields = [field for field in known_fields if field not in fields]
    note = f"The field {', '.join(fields)} was scored, and not {' or '.join(ignored_fields)}."
    return fields, [note] if ignored_fields else []


def _parse_entry(entry: Any, fields: Sequence[str]) -> Prediction:
    if not isinstance(entry, dict):
        return parse_prediction(entry)
    values = [entry[field] for field in fields if field in entry]
    # An abstention takes precedence over an empty cell, and any other value over both.
    values.sort(key=lambda value: (_is_blank(value), value == ""))
    return parse_prediction(values[0]) if values else MISSING_PREDICTION


def _list_fields(entry_by_id: _EntryById) -> list[str]:
    return list(dict.fromkeys(str(field) for entry in entry_by_id.values() for field in entry))


def _find_requested_field(entry_by_id: _EntryById, field: str, location: Path | str) -> str:
    names = _list_fields(entry_by_id)
    for name in (field, to_snake_case(field)):  # a table's columns are in snake case
        if name in names:
            return name
    raise EhrqaError(
        f"--prediction-field {field}: {location} has no such field. "
        + (f"Choose from {', '.join(names)}." if names else "Its entries are plain values.")
    )


def _list_added_fields(entry_by_id: _EntryById, gold_names: Collection[str]) -> list[str]:
    """Return the fields outside `gold_names` that could hold predictions."""
    # A table's columns are in snake case.
    normalized_gold_names = set(map(to_snake_case, gold_names))
    return [
        name
        for name in _list_fields(entry_by_id)
        if name not in gold_names
        and name not in normalized_gold_names
        and (not _is_metadata_name(name) or _has_query(entry_by_id, name))
    ]


def _compute_copied_fraction(entry_by_id: _EntryById, field: str, records: list[Record]) -> float:
    """Return the fraction of the entries for `records` in which `field` has the gold value."""
    matches = [
        _is_gold_value(entry_by_id[record["id"]].get(field), field, record)
        for record in records
        if record["id"] in entry_by_id
    ]
    return sum(matches) / max(1, len(matches))


def _is_gold_value(value: Any, field: str, record: Record) -> bool:
    if field != "answer":
        return (
            str(value).split() == record["query"].split() if record["query"] else _is_blank(value)
        )
    rows = parse_answer_prediction(value).answer
    if record["is_impossible"]:
        return not rows
    return rows is not None and "answer" in record and is_same_answer(record["answer"], rows)


def _are_complementary(entry_by_id: _EntryById, fields: Sequence[str]) -> bool:
    """Return whether each of `fields` has values, and no entry has a value in two of them."""
    filled_field_sets = {
        tuple(field for field in fields if not _is_blank(entry.get(field)))
        for entry in entry_by_id.values()
    }
    return filled_field_sets - {()} == {(field,) for field in fields}


def _mixes_queries_and_answers(entry_by_id: _EntryById, fields: Sequence[str]) -> bool:
    """Return whether some entries have only a query, and the others have only an answer."""
    return (
        fields in (["query", "answer"], ["sql", "answer"])
        and _are_complementary(entry_by_id, fields)
        and all(
            any(entry.get(field, "") == "" for field in fields) for entry in entry_by_id.values()
        )
    )


def _has_query(entry_by_id: _EntryById, field: str) -> bool:
    return any(parse_prediction(entry.get(field)).query for entry in entry_by_id.values())


def _is_metadata_name(field: str) -> bool:
    return bool(_METADATA_NAME_PATTERN.fullmatch(to_snake_case(field)))


def _is_blank(value: Any) -> bool:
    return is_null(value) or value == ""


def _create_ambiguity_error(location: Path | str, fields: Sequence[str]) -> EhrqaError:
    return EhrqaError(
        f"{location}: each of the fields {', '.join(fields)} could hold the predictions. "
        f"{FIELD_OPTION_HINT}"
    )
