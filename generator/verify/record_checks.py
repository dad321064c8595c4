"""The checks that apply to a single record."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

from generator.runner.answer_values import DECIMAL_PLACES, is_same_answer, to_answer, to_rows
from generator.runner.query_runner import QueryFailure, QueryOutcome
from generator.storage.database import DatabaseDescription
from generator.storage.manifest import Manifest
from generator.storage.records import Record
from generator.verify.check_names import (
    CHECK_RECORD,
    RULE_CORRECT_ANSWER,
    RULE_NATURAL_WORDING,
    RULE_NO_LEAKAGE,
    RULE_NON_EMPTY_ANSWER,
    RULE_UNIQUE_ANSWER,
)
from generator.verify.modality_checks import CHECKER_FACTORY_BY_MODALITY, ModalityChecker
from stages.common.splits import Split
from templates.common.sql_quoting import quote_literal

RecordFailure = tuple[str, str]  # (check, message)

MAX_DISPLAYED_ANSWER_ROWS = 20
MAX_DISPLAYED_ANSWER_CHARACTERS = 100

_TIMESTAMP_PATTERN = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")
VALIDATOR_BY_SCALAR_TYPE: dict[str, Callable[[Any], object]] = {
    "boolean": lambda cell: type(cell) is int and cell in (0, 1),
    "count": lambda cell: type(cell) is int and cell >= 0,
    "number": lambda cell: type(cell) in (int, float),
    "text": lambda cell: type(cell) in (str, int, float),
    "time": lambda cell: isinstance(cell, str) and _TIMESTAMP_PATTERN.fullmatch(cell),
}
LIST_ANSWER_TYPES = ("list", "ranking")

# The name of the group that matches, with spaces for underscores, appears in the failure message.
_MALFORMED_QUESTION_PATTERN = re.compile(
    r"(?P<a_slot_mark>[{}])"
    r"|(?P<a_doubled_space>\s\s)"
    r"|(?P<a_stray_space>^\s|\s$|\s[?,]|\s\.$)"
    r"|(?P<a_doubled_word>\b(?P<word>the|an|of) (?P=word) )"
)
_NONDETERMINISTIC_SQL_TOKENS = ("current_time", "current_date", "'now'", "now()", "random()")


class RecordChecker:
    """Checks the records of one data set, without running their queries."""

    def __init__(
        self, dataset_directory: Path, description: DatabaseDescription, manifest: Manifest
    ) -> None:
        self._dataset_directory = dataset_directory
        self._nonliteral_values = manifest.nonliteral_values
        self._split_by_patient = {
            patient_id: split
            for split, patient_ids in description.patients.items()
            for patient_id in patient_ids
        }
        self._checker_by_modality: dict[str, ModalityChecker] = {}

    def iter_failures(self, record: Record, split: Split) -> Iterator[RecordFailure]:
        """Yield the failures of `record`, which was read from the file of `split`."""
        if record["split"] != split:
            yield CHECK_RECORD, f"its split is {record['split']}, but it is in {split}.jsonl"
        yield from _check_question_text(record)
        if record["is_impossible"]:
            if record["query"] is not None or record["answer"]:
                yield CHECK_RECORD, "it is unanswerable, but has a query or an answer"
        else:
            yield from _check_answer(record)
            yield from _check_query(record, self._nonliteral_values.get(record["template_id"], ()))
            yield from ((CHECK_RECORD, message) for message in self._run_modality_checks(record))
        yield from self._check_patient_split(record, split)

    def _check_patient_split(self, record: Record, split: Split) -> Iterator[RecordFailure]:
        patient_id = record["value"].get("patient_id")
        if patient_id is None:
            if record["scope"] == "single" and not record["is_impossible"]:
                yield CHECK_RECORD, "it is about one patient, but its value has no patient_id"
            return
        patient_split = self._split_by_patient.get(str(patient_id))
        if patient_split is None and record["is_impossible"]:
            return  # a question may be unanswerable because its patient does not exist
        if patient_split != split:
            yield RULE_NO_LEAKAGE, f"patient {patient_id} belongs to {patient_split or 'no split'}"

    def _run_modality_checks(self, record: Record) -> Iterable[str]:
        modality = record["modality"]
        if modality not in CHECKER_FACTORY_BY_MODALITY:
            return [] if record["query"] is not None else ["it is answerable, but has no query"]
        if modality not in self._checker_by_modality:
            create_checker = CHECKER_FACTORY_BY_MODALITY[modality]
            self._checker_by_modality[modality] = create_checker(self._dataset_directory)
        return self._checker_by_modality[modality](record)


def find_result_mismatch(answer: list[Any], outcome: QueryOutcome) -> str | None:
    """Describe how a query's `outcome` differs from its record's `answer`, or return None."""
    if isinstance(outcome, QueryFailure):
        return f"the query fails: {outcome.message}"
    if is_same_answer(answer, outcome):
        return None
    actual, expected = _format_answer(to_answer(outcome)), _format_answer(answer)
    return f"the query gives {actual}, but the record says {expected}"


def _format_answer(answer: list[Any]) -> str:
    text = json.dumps(answer[:MAX_DISPLAYED_ANSWER_ROWS], ensure_ascii=False)
    if len(text) <= MAX_DISPLAYED_ANSWER_CHARACTERS and len(answer) <= MAX_DISPLAYED_ANSWER_ROWS:
        return text
    return f"{text[:MAX_DISPLAYED_ANSWER_CHARACTERS]}... ({len(answer):,} rows)"


def _check_answer(record: Record) -> Iterator[RecordFailure]:
    answer, answer_type = record["answer"], record["answer_type"]
    row_count = len(answer)
    cells = [cell for row in to_rows(answer) for cell in row]
    if not cells:
        yield RULE_NON_EMPTY_ANSWER, "the answer is empty"
    elif None in cells:
        yield RULE_NON_EMPTY_ANSWER, "the answer holds a null"
    elif answer_type in VALIDATOR_BY_SCALAR_TYPE and row_count > 1:
        message = f"one {answer_type} is asked for, but the answer has {row_count:,}"
        yield RULE_UNIQUE_ANSWER, message
    elif not _matches_answer_type(answer, cells, answer_type):
        yield CHECK_RECORD, f"{_format_answer(answer)} is not an answer of type {answer_type}"
    elif any(isinstance(cell, float) and round(cell, DECIMAL_PLACES) != cell for cell in cells):
        yield CHECK_RECORD, f"{_format_answer(answer)} is not rounded to {DECIMAL_PLACES} places"
    elif answer_type == "ranking":
        rank_limit = _get_rank_limit(record)
        if rank_limit and row_count > 2 * rank_limit:  # ties may at most double a top n
            yield RULE_UNIQUE_ANSWER, f"a top {rank_limit} has {row_count:,} rows"


def _matches_answer_type(answer: list[Any], cells: list[Any], answer_type: str | None) -> bool:
    if any(type(cell) not in (str, int, float) for cell in cells):
        return False
    if answer_type in VALIDATOR_BY_SCALAR_TYPE:
        return bool(VALIDATOR_BY_SCALAR_TYPE[answer_type](answer[0]))
    # A single-column answer is a list of cells, whose width is None here.
    row_widths = {len(row) if isinstance(row, list) else None for row in answer}
    if answer_type in LIST_ANSWER_TYPES:
        return row_widths == {None}
    return answer_type == "table" and len(row_widths) == 1 and None not in row_widths


def _get_rank_limit(record: Record) -> int | None:
    """Return the n of a "top n" question."""
    for slot, operation in record["o_tag"].items():
        if "n_rank" in (slot, operation.get("type")) and str(operation.get("sql")).isdecimal():
            return int(operation["sql"])
    return None


def _check_query(record: Record, nonliteral_keys: Collection[str]) -> Iterator[RecordFailure]:
    if record["query"] is None:
        return
    query = record["query"].lower()
    for slot, value in record["value"].items():
        if slot in nonliteral_keys:
            continue
        text = str(value).removesuffix(".0") if isinstance(value, float) else str(value).lower()
        # A record can have a patient_id that its question does not mention.
        is_required = slot != "patient_id" or text in record["template"].lower()
        if is_required and text not in query and quote_literal(text)[1:-1] not in query:
            yield CHECK_RECORD, f"the query lacks its {slot}, {value!r}"
    if _find_nondeterministic_token(query):
        # A slot value such as 'now' is data, so look again without the slot values.
        for value in record["value"].values():
            query = query.replace(f"'{value}'".lower(), "")
        if token := _find_nondeterministic_token(query):
            message = f"the query uses {token}, so its result changes from run to run"
            yield RULE_CORRECT_ANSWER, message


def _find_nondeterministic_token(lowercase_query: str) -> str | None:
    return next((token for token in _NONDETERMINISTIC_SQL_TOKENS if token in lowercase_query), None)


def _check_question_text(record: Record) -> Iterator[RecordFailure]:
    question = record["question"]
    if not question.strip():
        yield RULE_NATURAL_WORDING, "the question is empty"
    elif _MALFORMED_QUESTION_PATTERN.search(question):
        # Slot values are copied verbatim from the data, so a defect inside one is not a failure.
        masked_question = question
        for value in sorted(map(str, record["value"].values()), key=len, reverse=True):
            if _MALFORMED_QUESTION_PATTERN.search(value):
                masked_question = re.sub(
                    re.escape(value), "x", masked_question, flags=re.IGNORECASE
                )
        if match := _MALFORMED_QUESTION_PATTERN.search(masked_question):
            defect = str(match.lastgroup).replace("_", " ")
            yield RULE_NATURAL_WORDING, f"the question has {defect}: {question!r}"
    patient_id = str(record["value"].get("patient_id", ""))
    if patient_id in record["template"] and patient_id not in question:
        yield CHECK_RECORD, f"the question does not name its patient, {patient_id}"
