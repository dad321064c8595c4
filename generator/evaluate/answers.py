"""Run a file of queries without scoring them, for `ehrqa answer`."""

import logging
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Unpack

from generator.evaluate.ehrsql_conventions import round_ehrsql_cell
from generator.evaluate.entry_files import is_generated_entry_file
from generator.evaluate.gold import GoldSet, get_gold_program, read_gold_set
from generator.evaluate.prediction_fields import select_query_field
from generator.evaluate.query_session import QuerySession, QuerySessionOptions
from generator.neuralsql.answerers import VqaAnswerer
from generator.runner.answer_values import Cell, round_cell
from generator.runner.query_runner import QueryFailure, QueryOutcome
from generator.storage.records import Record, get_split_path, read_records
from stages.common.splits import SPLITS, Split
from templates.common.errors import EhrqaError

logger = logging.getLogger(f"ehrqa.{__name__}")


@dataclass(frozen=True)
class Answers:
    """The result of `answer`.

    Attributes:
        rows: The result rows of each query, by question id. An unanswerable question has an
            empty list.
        failures: The error message of each query that gave no result, by question id.
    """

    rows: dict[str, list[list[Cell]]]
    failures: dict[str, str]


def answer(
    queries: Path | str,
    *,
    db: Path | str | None = None,
    split: Split | None = None,
    prediction_field: str | None = None,
    answerer: VqaAnswerer | None = None,
    **options: Unpack[QuerySessionOptions],
) -> Answers:
    """Run the queries of a data set, a predictions file, or an EHRSQL or EHRXQA file.

    Args:
        queries: The data set directory or the file that holds the queries.
        db: A directory from `build`, a SQLite file, or a directory of CSV tables. The default is
            the data set's database.
        split: The split to answer. The default is every split of a data set. For a file, it is
            the split of the entries that name none.
        prediction_field: The field or column that holds the queries, if a file has several.
        answerer: A vision model that answers `func_vqa` calls. The default is the image labels.
        **options: `now`, `jobs`, `timeout`, `memory_mb` and `progress`, as for `evaluate`.

    Returns:
        The rows of every query that succeeded, and the error of every query that failed.

    Raises:
        EhrqaError: `queries` cannot be read, or `db` is missing or belongs to another data set.
    """
    start_time = time.perf_counter()
    path = Path(queries)
    select_queries = partial(select_query_field, location=path, requested_field=prediction_field)
    gold = read_gold_set(path, split, all_splits=True, select_queries=select_queries)
    if prediction_field and gold.dataset_directory:
        raise EhrqaError(f"--prediction-field: {path} is a data set, not a predictions file.")
    if db is not None and split is None and not gold.dataset_directory:
        _look_up_splits(gold.records, Path(db))
    round_value = round_ehrsql_cell if gold.uses_ehrsql_conventions else round_cell
    answers = Answers(rows={}, failures={})
    with QuerySession(gold, db, **options) as session:
        for record, outcome in _run_gold_queries(gold, session, answerer):
            if isinstance(outcome, QueryFailure):
                answers.failures[record["id"]] = outcome.message
            else:
                answers.rows[record["id"]] = [list(map(round_value, row)) for row in outcome]
    logger.info(
        "Answered %d questions in %.1f s; %d failed",
        len(answers.rows),
        time.perf_counter() - start_time,
        len(answers.failures),
    )
    return answers


def is_answer_file(path: Path) -> bool:
    """Return whether `path` is an earlier output of `ehrqa answer`."""
    return is_generated_entry_file(path, list)


def _look_up_splits(records: list[Record], dataset_directory: Path) -> None:
    """Set the split of each of `records` whose id is in the data set, if the directory is one."""
    record_by_id = {record["id"]: record for record in records}
    for split in reversed(SPLITS):  # the train split is the largest and the least likely
        if record_by_id and get_split_path(dataset_directory, split).is_file():
            for stored_record in read_records(dataset_directory, [split], require_answers=False):
                if record := record_by_id.pop(stored_record["id"], None):
                    record["split"] = split


def _run_gold_queries(
    gold: GoldSet, session: QuerySession, answerer: VqaAnswerer | None
) -> Iterator[tuple[Record, QueryOutcome]]:
    def prepare_query(record: Record) -> str:
        return session.prepare_gold_query(record["query"] if answerer else get_gold_program(record))

    records_with_query = [record for record in gold.records if record["query"]]
    queries = ((record["split"], prepare_query(record)) for record in records_with_query)
    outcomes = session.run_queries(queries, len(records_with_query), "answer", answerer)
    for record in gold.records:
        if record["query"]:
            yield record, next(outcomes)
        elif record["is_impossible"]:
            yield record, []
        else:
            yield record, QueryFailure("it has no query")
