"""Add `test_suite_accuracy` to the grades of `evaluate`."""

import hashlib
import re

from generator.evaluate.gold import GoldSet
from generator.evaluate.grading import Grade
from generator.evaluate.predictions import Prediction
from generator.evaluate.query_session import QuerySession
from generator.evaluate.suite.cache import open_suite
from generator.evaluate.suite.grading import find_failed_variants
from templates.common.errors import EhrqaError

TEST_SUITE_METRIC = "test_suite_accuracy"
_DATA_ACCESS_PATTERN = re.compile(r"\b(from|func_vqa)\b", re.IGNORECASE)


def check_suite_support(gold: GoldSet, session: QuerySession) -> None:
    """Raise `EhrqaError` unless variants can be built for `gold`."""
    if session.database is None or gold.uses_ehrsql_conventions:
        raise EhrqaError(
            f"--test-suite: {gold.path} has no database with a schema map. It needs the questions "
            "of `ehrqa generate`, with their database in the data set or in --db."
        )


def add_suite_metric(
    gold: GoldSet, predictions: list[Prediction], grades: list[Grade], session: QuerySession
) -> list[str]:
    """Add the metric to each of `grades` that has `execution_accuracy`. Return notes about it."""
    assert session.database is not None
    pair_by_index = {}
    for index, (record, prediction) in enumerate(zip(gold.records, predictions, strict=True)):
        metrics = grades[index].metrics
        if "execution_accuracy" not in metrics:
            continue
        metrics[TEST_SUITE_METRIC] = metrics["execution_accuracy"]
        if record["query"] and not _DATA_ACCESS_PATTERN.search(prediction.query or ""):
            metrics[TEST_SUITE_METRIC] = False  # a constant, even if no variant has another answer
        elif prediction.query and metrics["execution_accuracy"]:
            pair_by_index[index] = (record, session.prepare_query(prediction.query))
    with open_suite(
        session.database,
        session.dialect,
        gold.records,
        _get_suite_name(gold, session),
        jobs=session.job_count,
        progress=session.show_progress,
    ) as suite:
        failed_variants = find_failed_variants(
            suite, list(pair_by_index.values()), session.get_or_start_runner(None)
        )
    for index, failed_variant in zip(pair_by_index, failed_variants, strict=True):
        if failed_variant is not None:
            grades[index].metrics[TEST_SUITE_METRIC] = False
            grades[index].error = grades[index].error or f"wrong on variant {failed_variant}"
    untested_count = sum(
        not suite.cases_by_question_id.get(record["id"])
        for record in gold.records
        if not record["is_impossible"]
    )
    note = (
        f"Note: no variant applies to {untested_count:,} of the questions, so {TEST_SUITE_METRIC} "
        "tests them only on the published database."
    )
    return [note] if untested_count else []


def _get_suite_name(gold: GoldSet, session: QuerySession) -> str:
    """Return the splits of `gold`, and a hash of its path if the database is not its own."""
    assert session.database is not None
    name = "-".join(sorted({record["split"] for record in gold.records}))
    if gold.dataset_directory and gold.dataset_directory.samefile(
        session.database.labels_directory.parent
    ):
        return name
    return f"{name}-{hashlib.sha256(bytes(gold.path.resolve())).hexdigest()[:8]}"
