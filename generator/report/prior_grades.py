"""Grade the question-only prior on the test split, with `evaluate`'s prior and grading."""

import polars as pl
from pydantic_core import from_json

from generator.evaluate.grading import grade_prediction
from generator.evaluate.modality_metrics import METRIC_FUNCTION_BY_MODALITY
from generator.evaluate.prior import predict_prior_answers
from templates.common.sql_quoting import quote_literal

_METRIC_MODALITIES_SQL = ", ".join(map(quote_literal, METRIC_FUNCTION_BY_MODALITY))
# The JSON of an answerable record, as `grade_prediction` needs it. Only a modality's metric
# function reads many fields, and parsing every record in full would be slow.
GRADING_RECORD_SQL = f"""
    CASE
        WHEN is_impossible THEN NULL
        WHEN modality IN ({_METRIC_MODALITIES_SQL}) THEN json
        ELSE '{{"is_impossible":false,"template_id":' || to_json(template_id)
            || ',"answer":' || answer || '}}'
    END
"""

_GRADE_SCHEMA = {
    "id": pl.String,
    "template_id": pl.String,
    "answer_type": pl.String,
    "is_correct": pl.Boolean,
}


def grade_prior(
    training_batches: list[pl.DataFrame], test_batches: list[pl.DataFrame]
) -> pl.DataFrame:
    """Return `id`, `template_id`, `answer_type` and `is_correct` per answerable test question.

    The batches are from `build_prior_rows`. Test batches also have the columns `id` and
    `grading_record`, from `GRADING_RECORD_SQL`. The result is empty if the prior is undefined.
    """
    if not training_batches or not test_batches:
        return pl.DataFrame(schema=_GRADE_SCHEMA)
    questions = pl.concat(test_batches)
    predictions = predict_prior_answers(pl.concat(training_batches), questions)
    if not predictions:
        return pl.DataFrame(schema=_GRADE_SCHEMA)
    # Many questions have the same answer and prediction, so each distinct pair is graded once.
    is_correct_by_pair: dict[tuple[str, int], bool] = {}
    is_correct = []
    for record_json, prediction in zip(questions["grading_record"], predictions, strict=True):
        pair = (record_json, id(prediction))
        if record_json is not None and pair not in is_correct_by_pair:
            grade = grade_prediction(from_json(record_json), prediction)
            is_correct_by_pair[pair] = grade.outcome == "correct"
        is_correct.append(is_correct_by_pair.get(pair))
    grades = questions.select(
        pl.col("id", "template_id", "answer_type").cast(pl.String),
        is_correct=pl.Series(is_correct, dtype=pl.Boolean),
    )
    return grades.drop_nulls("is_correct")
