"""The question-only prior, which `evaluate` and `report` both score.

The prior never reads a database. It predicts the most frequent answer among the training
questions that are most similar to a question.
"""

from collections.abc import Iterable
from functools import lru_cache

import polars as pl
from pydantic_core import from_json

from generator.evaluate.predictions import ABSTENTION, Prediction, parse_answer_prediction
from generator.storage.record_frames import RecordFrameBuilder, sort_answers
from generator.storage.records import ROWS_PER_BATCH, Record

# The columns that a training question must share with a question, from most to least specific.
BACKOFF_KEYS = (("template_id", "slot_values"), ("template_id",), ("answer_type",))

_INPUT_FIELDS = ("template_id", "answer_type", "value", "answer")
# Matches the end of a number such as 1.0 in JSON text, and strings only so as to skip them.
_INTEGRAL_FLOAT_PATTERN = r'("(?:\\.|[^"\\])*")|(\d)\.0\b'
_LEADING_PATIENT_PATTERN = r'^\{"patient_id":(\d+|"[^"\\]*")'


def build_prior_rows(batch: pl.DataFrame) -> pl.DataFrame:
    """Reduce `batch`, a frame of records, to the columns of `BACKOFF_KEYS` and `answer`."""
    # The key ignores the patient. Overwriting it first leaves far fewer distinct values to parse.
    values = batch["value"].str.replace(_LEADING_PATIENT_PATTERN, '{"patient_id":0')
    key_by_value = {value: _build_slot_values_key(value) for value in values.unique()}
    rows = batch.select(
        "template_id",
        "answer_type",
        slot_values=values.replace(key_by_value),
        answer=sort_answers(batch["answer"].str.replace_all(_INTEGRAL_FLOAT_PATTERN, "$1$2")),
    )
    return rows.cast(pl.Categorical)


def build_prior_rows_from_records(records: Iterable[Record]) -> pl.DataFrame:
    """Apply `build_prior_rows` to parsed records, which may lack their answers."""
    builder = RecordFrameBuilder(_INPUT_FIELDS, build_prior_rows)
    for record in records:
        builder.add_record(record)
    return builder.build_frame()


def predict_prior_answers(
    training_rows: pl.DataFrame, question_rows: pl.DataFrame
) -> list[Prediction]:
    """Return one prediction per row of `question_rows`. Both frames are from `build_prior_rows`.

    Of equally frequent answers, the one that occurs first in `training_rows` wins. The prior
    abstains on a question without a similar training question. If that applies to every
    question, the prior is undefined and the list is empty. Equal predictions are the same object.
    """
    training_rows = training_rows.drop_nulls("answer")
    questions = question_rows.drop("answer")
    answers_by_level = []
    for key_columns in BACKOFF_KEYS:
        most_frequent_answers = (
            training_rows.group_by(*key_columns, "answer", maintain_order=True)
            .len()
            .group_by(key_columns)
            .agg(pl.col("answer").get(pl.col("len").arg_max()))
        )
        # Unanswerable questions have a null answer_type, and must match each other.
        matches = questions.join(
            most_frequent_answers, key_columns, "left", nulls_equal=True, maintain_order="left"
        )
        answers_by_level.append(matches["answer"].cast(pl.String))
    answers = pl.select(pl.coalesce(answers_by_level)).to_series()
    prediction_by_answer = {
        answer: parse_answer_prediction(from_json(answer))
        for answer in answers.drop_nulls().unique()
    }
    if not prediction_by_answer:
        return []
    return [prediction_by_answer.get(answer, ABSTENTION) for answer in answers]


@lru_cache(maxsize=ROWS_PER_BATCH)
def _build_slot_values_key(value_json: str) -> str:
    """Return a key for a record's `value` that ignores the patient and the order of the slots."""
    slot_values = from_json(value_json)
    slot_values.pop("patient_id", None)
    text_by_slot = {
        slot: str(value).removesuffix(".0") if isinstance(value, float) else str(value)
        for slot, value in slot_values.items()
    }
    return repr(sorted(text_by_slot.items()))
