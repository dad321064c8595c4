"""The steps of `evaluate`: read the inputs, grade the predictions, and aggregate the grades."""

import logging
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Unpack

import polars as pl

from generator.evaluate.blind_baselines import (
    BlindGrade,
    compute_blind_scores,
    grade_blind_baselines,
)
from generator.evaluate.evaluation import Evaluation
from generator.evaluate.gold import GoldSet, read_gold_set
from generator.evaluate.grading import Grade, grade_predictions, grade_reference_predictions
from generator.evaluate.groups import build_group_frame
from generator.evaluate.modality_metrics import EXTRA_GROUP_FIELDS
from generator.evaluate.prediction_fields import read_predictions
from generator.evaluate.predictions import ABSTENTION, MISSING_PREDICTION, Prediction
from generator.evaluate.prior import build_prior_rows_from_records, predict_prior_answers
from generator.evaluate.query_session import QuerySession, QuerySessionOptions
from generator.evaluate.scores import (
    ABSTAIN_ALL_SYSTEM,
    PREDICTIONS_SYSTEM,
    PRIOR_SYSTEM,
    build_metric_ratios,
    compute_group_scores,
)
from generator.neuralsql.answerers import VqaAnswerer
from generator.runner.connection_configs import POSTGRES_ON_DUCKDB_NOTICE
from generator.storage.records import get_split_path, read_records
from stages.common.splits import Split
from templates.common.errors import EhrqaError
lazy from generator.evaluate.suite.scoring import add_suite_metric, check_suite_support

__all__ = ["Evaluation", "evaluate"]

logger = logging.getLogger(f"ehrqa.{__name__}")

ALL_GROUP_FIELDS = (
    "modality",
    "scope",
    "seen",
    "answer_type",
    "para_type",
    "time_filter",
    "template",
    "difficulty",
    *EXTRA_GROUP_FIELDS,
)

_BREAKDOWN_SCHEMA = {
    "by": pl.String,
    "group": pl.String,
    "questions": pl.Int64,
    "system": pl.String,
    "metric": pl.String,
    "value": pl.Float64,
    "low": pl.Float64,
    "high": pl.Float64,
}


def evaluate(
    gold: Path | str,
    predictions: Path | str | Mapping[str, Any],
    *,
    db: Path | str | None = None,
    split: Split | None = None,
    prediction_field: str | None = None,
    answerer: VqaAnswerer | None = None,
    test_suite: bool = False,
    **options: Unpack[QuerySessionOptions],
) -> Evaluation:
    """Score predicted queries or answers.

    Args:
        gold: A data set directory, one of its JSONL files, or an EHRSQL or EHRXQA file.
        predictions: A predictions file, or a mapping from question id to a query, an answer, or
            `"null"` for an abstention.
        db: A directory from `build`, a SQLite file, or a directory of CSV tables. The default is
            the data set's database.
        split: The split to score. The default is `test`.
        prediction_field: The field or column of `predictions` to score. The default is
            `prediction`, or else the one of `query`, `sql` and `answer` that is not a copy of the
            gold.
        answerer: A vision model that answers `func_vqa` calls. The default is the image labels.
        test_suite: Whether to add `test_suite_accuracy`, which also runs each correct query on
            variants of the database. The first call builds them, and caches them in the data set.
        **options: How queries run. `now` is the value of `current_time` in an EHRSQL or EHRXQA
            file. `jobs` is the number of processes (default: the CPU count, up to 8). `timeout`
            is the limit in seconds for one query (default: 30). `memory_mb` is the limit for one
            process (default: 2,048). `progress` shows a progress bar (default: False).

    Returns:
        The scores of the predictions and of the reference systems, and the outcome of every
        question.

    Raises:
        EhrqaError: An input cannot be read, the prediction field is ambiguous, no predicted id is
            in `gold`, `db` is missing or belongs to another data set, a gold query fails, or
            `test_suite` is set for questions that have no database from `build`.
    """
    start_time = time.perf_counter()
    gold_set = read_gold_set(Path(gold), split)
    prediction_by_id, field_notes = read_predictions(
        Path(predictions) if isinstance(predictions, str) else predictions,
        gold_set,
        prediction_field,
    )
    aligned_predictions, notes = _align_predictions(gold_set, prediction_by_id)
    notes += field_notes
    logger.info(
        "Read %d questions and %d predictions", len(gold_set.records), len(prediction_by_id)
    )

    with QuerySession(gold_set, db, **options) as session:
        if test_suite:
            check_suite_support(gold_set, session)
        grades = grade_predictions(gold_set, aligned_predictions, session, answerer)
        blind_grades = grade_blind_baselines(gold_set, session)
        if test_suite:
            notes += add_suite_metric(gold_set, aligned_predictions, grades, session)
    if session.dialect == "postgres":
        notes.append(f"Note: {POSTGRES_ON_DUCKDB_NOTICE}.")
    logger.info("Graded the predictions after %.1f s", time.perf_counter() - start_time)

    training_rows = _read_training_rows(gold_set)
    grades_by_system = {PREDICTIONS_SYSTEM: grades} | {
        system: grade_reference_predictions(gold_set, reference_predictions)
        for system, reference_predictions in _predict_references(gold_set, training_rows).items()
    }
    template_ids = None if training_rows is None else set(training_rows["template_id"].unique())
    groups = build_group_frame(gold_set.records, ALL_GROUP_FIELDS, template_ids)
    evaluation = _build_evaluation(groups, grades_by_system, blind_grades, notes)
    logger.info("Computed the scores after %.1f s", time.perf_counter() - start_time)
    return evaluation


def _align_predictions(
    gold: GoldSet, prediction_by_id: dict[str, Prediction]
) -> tuple[list[Prediction], list[str]]:
    """Return one prediction per gold record, and notes about the input that was ignored."""
    question_ids = [record["id"] for record in gold.records]
    unknown_ids = sorted(prediction_by_id.keys() - set(question_ids))
    if len(unknown_ids) == len(prediction_by_id):
        raise EhrqaError(
            f"No predicted id matches a question in {gold.path} (first predicted id: "
            f"{unknown_ids[0] if unknown_ids else 'none'}; first question id: {question_ids[0]}). "
            "Check the predictions file, or select its split with --split."
        )
    notes = []
    if unknown_ids:
        notes.append(
            f"Ignored {len(unknown_ids):,} predictions for other ids, such as {unknown_ids[0]}."
        )
    predictions = [
        prediction_by_id.get(question_id, MISSING_PREDICTION) for question_id in question_ids
    ]
    return predictions, notes


def _read_training_rows(gold: GoldSet) -> pl.DataFrame | None:
    """Return the prior rows of the train split, or None if `gold` has no train split."""
    directory = gold.dataset_directory
    if directory is None or not get_split_path(directory, "train").exists():
        return None
    return build_prior_rows_from_records(read_records(directory, ["train"], require_answers=False))


def _predict_references(
    gold: GoldSet, training_rows: pl.DataFrame | None
) -> dict[str, list[Prediction]]:
    """Return the predictions of each reference system that applies to `gold`."""
    predictions_by_system = {}
    # The prior is graded without a database, so it needs stored gold answers. On a training
    # question, it would have counted that question's own answer.
    if training_rows is not None and all(
        "answer" in record and record["split"] != "train" for record in gold.records
    ):
        question_rows = build_prior_rows_from_records(gold.records)
        if prior_predictions := predict_prior_answers(training_rows, question_rows):
            predictions_by_system[PRIOR_SYSTEM] = prior_predictions
    predictions_by_system[ABSTAIN_ALL_SYSTEM] = [ABSTENTION] * len(gold.records)
    return predictions_by_system


def _build_evaluation(
    groups: pl.DataFrame,
    grades_by_system: dict[str, list[Grade]],
    blind_grades: list[BlindGrade],
    notes: list[str],
) -> Evaluation:
    score_rows = []
    questions_by_system = {}
    for system, grades in grades_by_system.items():
        metrics = list(dict.fromkeys(metric for grade in grades for metric in grade.metrics))
        questions_by_system[system] = _add_grade_columns(groups, grades, metrics)
        # The overall scores are those of a group that contains every question.
        questions = questions_by_system[system].with_columns(all=pl.lit("all"))
        ratios = build_metric_ratios(metrics, groups.height)
        for field in ("all", *ALL_GROUP_FIELDS):
            members = questions.explode(field) if field == "time_filter" else questions
            for group, question_count, score in compute_group_scores(members, field, ratios):
                score_rows.append((field, group, question_count, system, *score))
    scores = pl.DataFrame(score_rows, _BREAKDOWN_SCHEMA, orient="row")
    class_indicators = pl.selectors.contains(":")
    correct_ids_by_system = {
        system: questions_by_system[system].filter(outcome="correct")["id"].to_list()
        for system in (PRIOR_SYSTEM, PREDICTIONS_SYSTEM)
        if system in questions_by_system
    }
    return Evaluation(
        scores=scores.filter(by="all").drop("by", "group", "questions"),
        breakdown=scores.filter(pl.col("by") != "all"),
        questions=questions_by_system[PREDICTIONS_SYSTEM].drop("cluster", class_indicators),
        notes=notes,
        blind_baselines=compute_blind_scores(blind_grades, correct_ids_by_system),
    )


def _add_grade_columns(
    groups: pl.DataFrame, grades: list[Grade], metrics: list[str]
) -> pl.DataFrame:
    return groups.with_columns(
        pl.Series("outcome", [grade.outcome for grade in grades]),
        pl.Series("problem", [grade.error for grade in grades], pl.String),
        *(
            pl.Series(name, [grade.metrics.get(name) for grade in grades], pl.Float64, strict=False)
            for name in metrics
        ),
    )
