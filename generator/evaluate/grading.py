"""Grade predictions: decide whether each is correct, wrong, an abstention, failed or missing.

`grade_prediction` makes that decision for one question. `grade_predictions` runs the predicted
queries, calls it for every question, and adds the accuracy metrics that `scores.py` aggregates.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from generator.evaluate.ehrsql_conventions import is_same_ehrsql_answer
from generator.evaluate.equivalent_answers import is_equivalent_answer
from generator.evaluate.gold import GoldSet, get_gold_program
from generator.evaluate.modality_metrics import METRIC_FUNCTION_BY_MODALITY
from generator.evaluate.predictions import Prediction
from generator.evaluate.rounding import remove_rounding
from generator.runner.answer_values import Row, to_answer, to_rows
from generator.runner.query_runner import QueryFailure, QueryOutcome
from generator.storage.records import Record
from stages.common.splits import PARTITION_BY_SPLIT
from templates.common.errors import EhrqaError
lazy from generator.evaluate.logical_form import is_same_logical_form
lazy from generator.evaluate.query_session import QuerySession
lazy from generator.neuralsql.answerers import VqaAnswerer
lazy from generator.neuralsql.interpreter import has_vqa_call

_FROM_KEYWORD_PATTERN = re.compile(r"\bfrom\b", re.IGNORECASE)


@dataclass
class Grade:
    """The outcome of one prediction, its error message if any, and its metrics from 0 to 1."""

    outcome: Literal["correct", "wrong", "abstained", "failed", "missing"]
    error: str | None = None
    metrics: dict[str, float] = field(default_factory=dict)


def grade_prediction(
    record: Record,
    prediction: Prediction,
    query_result: QueryOutcome | None = None,
    *,
    use_ehrsql_conventions: bool = False,
) -> Grade:
    """Grade `prediction` against the gold `record`.

    `query_result` is the result of the predicted query, or None if no query was run.
    """
    predicted_rows = _get_predicted_rows(record, prediction, query_result)
    if record["is_impossible"] or predicted_rows is None:
        is_correct = False
    elif use_ehrsql_conventions:
        is_correct = is_same_ehrsql_answer(record["answer"], predicted_rows)
    else:
        # A query that reads the database may return a wrong value that resembles the rounded one.
        allow_rounding = not _FROM_KEYWORD_PATTERN.search(prediction.query or "")
        is_correct = is_equivalent_answer(record, predicted_rows, allow_rounding=allow_rounding)
    # Every form of the gold answer gets the same metrics.
    metrics = _compute_modality_metrics(
        record, to_rows(record["answer"]) if is_correct else predicted_rows
    )
    modality_verdict = metrics.pop("correct", None)

    if isinstance(query_result, QueryFailure):
        return Grade("failed", query_result.message, metrics)
    if prediction.error:
        return Grade("missing" if prediction.is_missing else "failed", prediction.error, metrics)
    if predicted_rows is None and prediction.query is None:
        return Grade("abstained", None, metrics)
    if record["is_impossible"] or predicted_rows is None:
        return Grade("wrong", "the question is unanswerable", metrics)

    if modality_verdict is not None:
        is_correct = bool(modality_verdict)
    return Grade("correct" if is_correct else "wrong", None, metrics)


def grade_predictions(
    gold: GoldSet,
    predictions: list[Prediction],
    session: QuerySession,
    answerer: VqaAnswerer | None,
) -> list[Grade]:
    """Run and grade `predictions`, which has one element per gold record.

    Every query runs with `func_vqa` answered from the image labels. If there is an `answerer`,
    queries that call `func_vqa` run again with it, and that run determines their outcome.
    """
    has_gold_queries = any(record["query"] for record in gold.records)
    if gold.dataset_directory and not has_gold_queries and not session.database:
        # A data set such as VQA-RAD has nothing to query, so text that resembles SQL is an answer.
        predictions = [
            Prediction(answer=[(prediction.query,)]) if prediction.query else prediction
            for prediction in predictions
        ]
    pairs = list(zip(gold.records, predictions, strict=True))
    _compute_missing_gold_answers(gold, pairs, session)
    label_grades = _run_and_grade(gold, pairs, session, answerer=None)

    grades = list(label_grades)
    vqa_indices = [
        index
        for index, prediction in enumerate(predictions)
        if prediction.query and has_vqa_call(prediction.query)
    ]
    if answerer is not None:
        vqa_pairs = [pairs[index] for index in vqa_indices]
        model_grades = _run_and_grade(gold, vqa_pairs, session, answerer)
        for index, model_grade in zip(vqa_indices, model_grades, strict=True):
            grades[index] = model_grade

    vqa_partitions = {PARTITION_BY_SPLIT[gold.records[index]["split"]] for index in vqa_indices}
    lacks_labels = not all(
        session.database and session.database.get_labels_path(partition)
        for partition in vqa_partitions
    )
    has_queries = any(prediction.query for prediction in predictions)
    for (record, prediction), grade, label_grade in zip(pairs, grades, label_grades, strict=True):
        if record["is_impossible"]:
            continue
        if has_queries and record["query"]:
            grade.metrics["logical_form_accuracy"] = _has_gold_logical_form(
                record, prediction, label_grade, session
            )
        if answerer is None or not lacks_labels:
            grade.metrics["execution_accuracy"] = label_grade.outcome == "correct"
        if answerer is not None:
            grade.metrics["execution_accuracy_with_model"] = grade.outcome == "correct"
    return grades


def grade_reference_predictions(gold: GoldSet, predictions: list[Prediction]) -> list[Grade]:
    """Grade the predictions of a reference system, which contain no queries."""
    grades = []
    for record, prediction in zip(gold.records, predictions, strict=True):
        grade = grade_prediction(
            record, prediction, use_ehrsql_conventions=gold.uses_ehrsql_conventions
        )
        if not record["is_impossible"]:
            grade.metrics["execution_accuracy"] = grade.outcome == "correct"
        grades.append(grade)
    return grades


def _get_predicted_rows(
    record: Record, prediction: Prediction, query_result: QueryOutcome | None
) -> list[Row] | None:
    # Records store "unanswerable" as an empty list, so a predicted empty list is an abstention,
    # unless the gold result is empty too.
    if prediction.answer == [] and (record["is_impossible"] or record.get("answer") != []):
        return None
    return query_result if isinstance(query_result, list) else prediction.answer


def _compute_modality_metrics(record: Record, predicted_rows: list[Row] | None) -> dict[str, float]:
    if record["is_impossible"]:
        return {}
    compute_metrics = METRIC_FUNCTION_BY_MODALITY.get(record.get("modality", ""))
    if compute_metrics is None:
        return {}
    predicted_answer = None if predicted_rows is None else to_answer(predicted_rows)
    return dict(compute_metrics(record, predicted_answer))


def _has_gold_logical_form(
    record: Record, prediction: Prediction, grade: Grade, session: QuerySession
) -> bool:
    if prediction.query is None:
        return False
    # A different result implies a different logical form, so parsing is unnecessary.
    if grade.outcome == "wrong" and record["query"] != prediction.query:
        return False
    gold_sql = session.prepare_query(record["query"])
    return is_same_logical_form(gold_sql, session.prepare_query(prediction.query), session.dialect)


def _compute_missing_gold_answers(
    gold: GoldSet, pairs: list[tuple[Record, Prediction]], session: QuerySession
) -> None:
    """Set `answer` on the records that lack it and whose prediction must be compared with it."""
    records = [
        record
        for record, prediction in pairs
        if "answer" not in record
        and record["query"]
        and (prediction.query or prediction.answer is not None)
    ]
    queries = (
        (record["split"], session.prepare_gold_query(get_gold_program(record)))
        for record in records
    )
    results = session.run_queries(queries, len(records), "gold")
    for record, result in zip(records, results, strict=True):
        if isinstance(result, QueryFailure):
            raise EhrqaError(
                f"{gold.path}: the gold query of {record['id']} failed: {result.message}\n"
                "Check that --db is the database of these questions."
            )
        record["answer"] = result if gold.uses_ehrsql_conventions else to_answer(result)


def _run_and_grade(
    gold: GoldSet,
    pairs: list[tuple[Record, Prediction]],
    session: QuerySession,
    answerer: VqaAnswerer | None,
) -> list[Grade]:
    """Run the predicted queries of `pairs`, and return one grade per pair.

    If a result is the gold answer rounded, its query runs again without the rounding, and that run
    determines the grade. A minimum of 7.36 therefore does not pass for a mean of 7.362.
    """

    def run_queries(sql_by_index: dict[int, str]) -> Iterator[tuple[int, QueryOutcome]]:
        queries = [(pairs[index][0]["split"], sql) for index, sql in sql_by_index.items()]
        results = session.run_queries(queries, len(queries), "evaluate", answerer)
        return zip(sql_by_index, results, strict=True)

    def grade_pair(index: int, result: QueryOutcome | None = None) -> Grade:
        return grade_prediction(
            *pairs[index], result, use_ehrsql_conventions=gold.uses_ehrsql_conventions
        )

    sql_by_index = {
        index: session.prepare_query(prediction.query)
        for index, (record, prediction) in enumerate(pairs)
        if prediction.query and not record["is_impossible"]
    }
    grade_by_index = {}
    unrounded_sql_by_index = {}
    for index, result in run_queries(sql_by_index):
        grade_by_index[index] = grade_pair(index, result)
        if (
            grade_by_index[index].outcome == "wrong"
            and not gold.uses_ehrsql_conventions
            and isinstance(result, list)
            and is_equivalent_answer(pairs[index][0], result, allow_rounding=True)
        ):
            unrounded_sql_by_index[index] = remove_rounding(sql_by_index[index], session.dialect)
    for index, result in run_queries(unrounded_sql_by_index):
        grade_by_index[index] = grade_pair(index, result)
    return [grade_by_index.get(index) or grade_pair(index) for index in range(len(pairs))]
