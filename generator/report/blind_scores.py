"""Score the blind baselines on the test split, with `evaluate`'s code."""

from contextlib import ExitStack, suppress
from pathlib import Path

import polars as pl
from pydantic_core import from_json

from generator.evaluate.blind_baselines import (
    compute_blind_scores,
    grade_blind_baselines,
    needs_database,
)
from generator.evaluate.gold import GoldSet
from generator.evaluate.scores import PRIOR_SYSTEM
from generator.storage.manifest import read_manifest
from templates.common.errors import EhrqaError
lazy from generator.evaluate.query_session import QuerySession


def score_blind_baselines(
    dataset_directory: Path, record_jsons: list[str], prior_grades: pl.DataFrame
) -> pl.DataFrame:
    """Return the result of `compute_blind_scores`, with the prior if it is defined.

    `record_jsons` are the values of `BLIND_RECORD_SQL`. A baseline that runs queries is omitted if
    the data set's database is missing or is not the one in its manifest.
    """
    records = [from_json(record_json) for record_json in record_jsons]
    gold = GoldSet(dataset_directory, records, dataset_directory, read_manifest(dataset_directory))
    with ExitStack() as exit_stack:
        session = None
        if any(map(needs_database, records)):
            with suppress(EhrqaError):
                session = exit_stack.enter_context(QuerySession(gold, None))
        grades = grade_blind_baselines(gold, session)
    correct_ids = prior_grades.filter("is_correct")["id"].to_list()
    return compute_blind_scores(grades, {PRIOR_SYSTEM: correct_ids} if len(prior_grades) else {})
