"""Run a baseline on one split. It sees only the id, question and hint of a record to predict."""

import logging
import time
import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from generator.baselines import few_shot, nearest_neighbor
from generator.baselines.masking import TrainingExample
from generator.baselines.retrieval import RetrievalIndex, TextValuesByColumn, read_text_values
from generator.evaluate.entry_files import is_generated_entry_file
from generator.prompts.messages import build_query_prompt
from generator.storage.database import open_database
from generator.storage.manifest import read_manifest
from generator.storage.records import Record, get_hint, read_records
from stages.common.endpoint import DEFAULT_MAX_TOKENS, Endpoint
from stages.common.endpoint_errors import PromptError
from stages.common.progress import ProgressBar
from stages.common.reply_store import ReplyStore
from stages.common.splits import PARTITION_BY_SPLIT, Split
from templates.common.errors import EhrqaError

logger = logging.getLogger(f"ehrqa.{__name__}")

DEFAULT_SHOT_COUNT = 10
MAX_DISPLAYED_ERRORS = 5


class BaselineResult(NamedTuple):
    """The predictions by question id, and a report of the questions that have none, if any."""

    predictions: dict[str, str]
    failure_report: str | None


def baseline(
    out: Path | str,
    *,
    split: Split = "test",
    endpoint: Endpoint | None = None,
    shots: int = DEFAULT_SHOT_COUNT,
    max_tokens: int = DEFAULT_MAX_TOKENS,
    min_lead: float = nearest_neighbor.DEFAULT_MIN_LEAD,
    hints: bool = True,
    progress: bool = False,
) -> dict[str, str]:
    """Predict a query for each question of a split, from the most similar training questions.

    The few-shot baseline stores each finished reply in a file in `out`, from which a call after an
    error or an interruption resumes. The file is deleted once every question has a prediction.

    Args:
        out: The data set directory.
        split: The split to predict.
        endpoint: A language model for the few-shot baseline. Its prompts contain patient values.
            Without it, the retrieval baseline copies a training query and substitutes the values.
        shots: The number of training examples in each prompt of the few-shot baseline.
        max_tokens: The maximum length of the model's reply in tokens, including its reasoning.
        min_lead: The retrieval baseline abstains unless the similarity of the nearest training
            question exceeds that of the next one with a different query by at least this much.
        hints: Whether the few-shot prompts have the hints of the question and of the examples.
        progress: Whether to show a progress bar.

    Returns:
        A query, or `"null"` for an abstention, by question id. `evaluate` accepts this mapping.
        A question whose prompt was refused or whose reply was truncated is omitted, with a warning.

    Raises:
        EhrqaError: `out` is not a data set, `split` or the train split is empty, the endpoint
            fails, or no question has a prediction.
    """
    path_prefix = Path(out) / f"baseline-{split}"
    with ReplyStore(endpoint, path_prefix, max_tokens) if endpoint else nullcontext() as replies:
        result = predict_split(
            Path(out),
            split,
            replies,
            shots=shots,
            min_lead=min_lead,
            hints=hints,
            progress=progress,
        )
    if result.failure_report:
        warnings.warn(result.failure_report, stacklevel=2)
    return result.predictions


def predict_split(
    dataset_directory: Path,
    split: Split,
    replies: ReplyStore | None,
    *,
    shots: int = DEFAULT_SHOT_COUNT,
    min_lead: float = nearest_neighbor.DEFAULT_MIN_LEAD,
    hints: bool = True,
    progress: bool = False,
) -> BaselineResult:
    """Run the few-shot baseline if there is a `replies` store, or else the retrieval baseline."""
    start_time = time.perf_counter()
    read_manifest(dataset_directory)  # reports a directory that is not a data set
    database = open_database(dataset_directory)
    question_by_id = {
        record["id"]: (record["question"], get_hint(record))
        for record in read_records(dataset_directory, [split], require_answers=False)
    }
    if not question_by_id:
        raise EhrqaError(
            f"{dataset_directory}: the {split} split has no records. Select another with --split."
        )
    partition = PARTITION_BY_SPLIT[split]
    index = build_retrieval_index(
        read_records(dataset_directory, ["train"], require_answers=False),
        read_text_values(database, partition),
    )
    logger.info("Indexed the training questions after %.1f s", time.perf_counter() - start_time)

    questions = list(question_by_id.values())
    queries: Sequence[str | PromptError | None]
    if replies is None:
        bar = ProgressBar(questions, "baseline", disable=None if progress else True)
        queries = [nearest_neighbor.predict_query(index, question, min_lead) for question, _ in bar]
    else:
        system_prompt = build_query_prompt(dataset_directory)
        predict = partial(few_shot.predict_query, replies, system_prompt, index, shots, hints)
        progress_label = "baseline" if progress else None
        queries = replies.endpoint.map_concurrently(predict, questions, progress_label)
    logger.info("Made %d predictions after %.1f s", len(queries), time.perf_counter() - start_time)
    return _build_result(dict(zip(question_by_id, queries, strict=True)))


def _build_result(query_by_id: dict[str, str | PromptError | None]) -> BaselineResult:
    """Omit the failed questions, since "null" would be scored as an abstention."""
    predictions = {}
    failed_ids_by_message = defaultdict(list)
    for question_id, query in query_by_id.items():
        if isinstance(query, PromptError):
            failed_ids_by_message[str(query)].append(question_id)
        else:
            predictions[question_id] = "null" if query is None else query
    if not failed_ids_by_message:
        return BaselineResult(predictions, None)
    failures = sorted(failed_ids_by_message.items(), key=lambda failure: -len(failure[1]))
    failed_count = len(query_by_id) - len(predictions)
    report = f"{failed_count:,} of {len(query_by_id):,} questions have no prediction:" + "".join(
        f"\n  {len(ids):,} like {ids[0]}: {message}"
        for message, ids in failures[:MAX_DISPLAYED_ERRORS]
    )
    if not predictions:
        raise EhrqaError(report)
    return BaselineResult(predictions, report)


def is_prediction_file(path: Path) -> bool:
    """Return whether `path` is an earlier output of `ehrqa baseline`."""
    return is_generated_entry_file(path, str)


def build_retrieval_index(
    training_records: Iterable[Record], values_by_column: TextValuesByColumn
) -> RetrievalIndex:
    """Index the records that have a query or are unanswerable. Raise `EhrqaError` if none is."""
    examples = [
        TrainingExample.from_record(record)
        for record in training_records
        if record["query"] or record["is_impossible"]
    ]
    if not examples:
        raise EhrqaError("The train split has no record with a query. Generate more questions.")
    return RetrievalIndex(examples, values_by_column)
