"""Blind baselines, which answer image and note questions without reading the image or the note.

`evaluate` and `report` both score them. Each baseline applies to a subset of the questions.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import polars as pl

from generator.evaluate.gold import GoldSet
from generator.evaluate.grading import grade_prediction
from generator.evaluate.predictions import Prediction
from generator.runner.query_runner import QueryFailure
from generator.storage.records import Record
from templates.common.errors import EhrqaError
from templates.common.sql_quoting import quote_literal
from templates.vqa.grammar import is_yes_no_question
lazy from generator.evaluate.query_session import QuerySession
lazy from generator.notes.notes_file import read_notes

QUERY_MODALITIES = ("image", "image+table")
ORDER_TEMPLATE_IDS = ("note.case.earlier_event", "note.case.came_before")
SEX_AND_VIEW_CONTENT_TYPES = ("gender", "plane")

# The JSON of each record that a baseline may apply to, as a column for `iter_record_batches`.
BLIND_RECORD_SQL = f"""
    CASE WHEN modality = 'vqa'
        OR answer_type = 'boolean' AND modality IN {QUERY_MODALITIES}
        OR template_id IN ({", ".join(map(quote_literal, ORDER_TEMPLATE_IDS))}) THEN json END
"""

# Matches a call up to its second argument, and other strings only so as to skip them.
_VQA_CALL_START_PATTERN = re.compile(r"func_vqa\('((?:[^']|'')*)',|'(?:[^']|'')*'", re.IGNORECASE)
# Each is completed by the call's second argument and closing parenthesis. Plain SQL runs much
# faster than NeuralSQL with a constant answerer.
_CALL_START_BY_BASELINE = {
    "vqa-always-yes": "(TRUE OR NULL =",
    "vqa-always-no": "(FALSE AND NULL =",
}


class BlindGrade(NamedTuple):
    """Whether `baseline` answers one question correctly. `subset` describes its questions."""

    baseline: str
    subset: str
    id: str
    is_correct: bool


def needs_database(record: Record) -> bool:
    """Return whether the baselines with a constant `func_vqa` apply to `record`."""
    if record.get("modality") not in QUERY_MODALITIES or record.get("answer_type") != "boolean":
        return False
    matches = _VQA_CALL_START_PATTERN.finditer(record["query"] or "")
    questions = [match[1] for match in matches if match[1] is not None]
    return bool(questions) and all(map(is_yes_no_question, questions))


def grade_blind_baselines(gold: GoldSet, session: QuerySession | None) -> list[BlindGrade]:
    """Grade each baseline that applies to `gold`. Omit one that lacks its database or notes."""
    records = [
        record for record in gold.records if "answer" in record and not record["is_impossible"]
    ]
    grades = list(_grade_sex_and_view(records))
    if session and session.database:
        grades += _grade_constant_vqa(list(filter(needs_database, records)), session)
    order_records = [r for r in records if r.get("template_id") in ORDER_TEMPLATE_IDS]
    if order_records and gold.dataset_directory:
        try:
            text_by_note_id = read_notes(gold.dataset_directory)
        except EhrqaError:
            return grades
        grades += _grade_first_mention(order_records, text_by_note_id)
    return grades


def compute_blind_scores(
    grades: list[BlindGrade], correct_ids_by_system: Mapping[str, Collection[str]]
) -> pl.DataFrame:
    """Return `baseline`, `subset`, `questions` and `accuracy`, a percentage, for each baseline.

    Each system of `correct_ids_by_system` adds a column with its accuracy on the same questions.
    """
    schema = dict.fromkeys(BlindGrade._fields, pl.String()) | {"is_correct": pl.Boolean()}
    return (
        pl.DataFrame(grades, schema, orient="row")
        .group_by("baseline", "subset")
        .agg(
            pl.len().cast(pl.Int64).alias("questions"),
            (100 * pl.mean("is_correct")).alias("accuracy"),
            *(
                (100 * pl.col("id").is_in(list(correct_ids)).mean()).alias(system)
                for system, correct_ids in correct_ids_by_system.items()
            ),
        )
        .sort("subset", "baseline")
    )


def _grade_sex_and_view(records: list[Record]) -> Iterator[BlindGrade]:
    """Grade a system that knows each image's sex and view, and none of its findings."""
    for record in records:
        if record.get("modality") == "vqa" and "content_type" in record:
            is_correct = record["content_type"] in SEX_AND_VIEW_CONTENT_TYPES
            yield BlindGrade("sex-and-view", "vqa", record["id"], is_correct)


def _grade_constant_vqa(records: list[Record], session: QuerySession) -> list[BlindGrade]:
    """Grade the gold queries with a `func_vqa` that always says yes, and always no."""
    runs = [(baseline, record) for baseline in _CALL_START_BY_BASELINE for record in records]
    if not runs:
        return []
    queries = (
        (record["split"], _replace_vqa_calls(record["query"], _CALL_START_BY_BASELINE[baseline]))
        for baseline, record in runs
    )
    try:
        results = list(session.run_queries(queries, len(runs), "baselines"))
    except EhrqaError:  # the database's files are missing
        return []
    return [
        BlindGrade(
            baseline,
            f"yes/no {record['modality']}",
            record["id"],
            grade_prediction(record, Prediction(answer=result)).outcome == "correct",
        )
        for (baseline, record), result in zip(runs, results, strict=True)
        if not isinstance(result, QueryFailure)
    ]


def _replace_vqa_calls(query: str, call_start: str) -> str:
    return _VQA_CALL_START_PATTERN.sub(
        lambda match: match[0] if match[1] is None else call_start, query
    )


def _grade_first_mention(
    records: list[Record], text_by_note_id: Mapping[str, str]
) -> Iterator[BlindGrade]:
    """Grade the answer that the event which the note mentions first is the earlier one."""
    for record in records:
        text = text_by_note_id.get(record["note_id"], "")
        one, other = record["value"]["one"], record["value"]["other"]
        is_one_first = _find_first_mention(one, text) < _find_first_mention(other, text)
        if record["answer_type"] == "boolean":
            prediction = Prediction(answer=[(int(is_one_first),)])
        else:
            prediction = Prediction(answer=[(one if is_one_first else other,)])
        is_correct = grade_prediction(record, prediction).outcome == "correct"
        yield BlindGrade("first-mention", "note order", record["id"], is_correct)


def _find_first_mention(name: str, text: str) -> int:
    """Return the offset of the first word of `text` that starts `name`, or else its length."""
    pattern = r"(?<!\w)" + r"\s*".join(map(re.escape, name.split()))
    match = re.search(pattern, text, re.IGNORECASE)
    return match.start() if match else len(text)
