"""The steps of `verify`: check the files, each record and its query, and the whole data set."""

import logging
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from generator.runner.connection_configs import (
    POSTGRES_ON_DUCKDB_NOTICE,
    ConnectionConfigBySplit,
    build_connection_configs,
)
from generator.runner.query_runner import QueryRequest, QueryRunner
from generator.runner.query_worker import QueryLimits
from generator.storage.database import open_database
from generator.storage.manifest import Manifest, read_manifest
from generator.storage.record_frames import RecordFrameBuilder
from generator.storage.records import Record, get_split_path, parse_record, read_numbered_lines
from generator.verify.check_names import (
    CHECK_FILE,
    NAME_BY_RULE,
    RULE_CORRECT_ANSWER,
    RULE_EVERY_PART_MATTERS,
)
from generator.verify.dataset_checks import check_dataset
from generator.verify.file_checks import check_checksums, check_databases
from generator.verify.postgres_copy import create_postgres_copy
from generator.verify.record_checks import RecordChecker, find_result_mismatch
from generator.verify.record_summaries import SUMMARY_INPUT_FIELDS, summarize_records
from generator.verify.shuffled_copy import create_shuffled_copy
from generator.verify.verification import Verification
from stages.common.progress import ProgressBar
from stages.common.splits import SPLITS, Split
from stages.sampling.survival import format_survival
from templates.common.errors import EhrqaError
from templates.common.modalities import IMAGE_MODALITIES

__all__ = ["Verification", "verify"]

logger = logging.getLogger(f"ehrqa.{__name__}")

VERIFY_QUERY_LIMITS = QueryLimits(timeout_seconds=120, memory_mb=4096)
ENGINE_NAME_BY_DIALECT = {"sqlite": "SQLite", "duckdb": "DuckDB", "postgres": "DuckDB"}


def verify(
    out: Path | str,
    *,
    jobs: int | None = None,
    postgres: str | None = None,
    allow_remote: bool = False,
    shuffled: bool = False,
    progress: bool = False,
) -> Verification:
    """Run every query of a data set, and check its files and the rules.

    Args:
        out: The data set directory.
        jobs: The number of processes. The default is the CPU count, up to 8.
        postgres: The connection string of a PostgreSQL server on which to run the queries of a
            data set in the `postgres` dialect. Without it, they are translated and run on DuckDB.
        allow_remote: Whether `postgres` may be a server on another machine. The server receives
            patient data.
        shuffled: Whether to run each query again on a copy of the tables in another row order.
        progress: Whether to show a progress bar.

    Returns:
        The failures of all checks. A failed check does not raise an exception.

    Raises:
        EhrqaError: `out` is not a data set, or the `postgres` server cannot be used.
    """
    start_time = time.perf_counter()
    dataset_directory = Path(out)
    manifest = read_manifest(dataset_directory)
    database = open_database(dataset_directory)
    if postgres is not None and manifest.dialect != "postgres":
        raise EhrqaError(
            f"{dataset_directory}: the queries are in the {manifest.dialect} dialect. Omit "
            "--postgres, or generate with --dialect postgres."
        )
    verification = Verification()
    check_checksums(dataset_directory, manifest, verification)
    is_database_readable = check_databases(database, manifest, verification)
    logger.info("Checked the files and databases after %.1f s", time.perf_counter() - start_time)

    summary_builder = RecordFrameBuilder(SUMMARY_INPUT_FIELDS, summarize_records)
    configs_by_engine: dict[str, ConnectionConfigBySplit] = {}
    with ExitStack() as stack:
        if is_database_readable:
            engine = ENGINE_NAME_BY_DIALECT[manifest.dialect]
            configs = build_connection_configs(database, manifest.dialect)
            if postgres is None:
                configs_by_engine[engine] = configs
            else:
                postgres_copy = create_postgres_copy(database, configs, postgres, allow_remote)
                configs_by_engine["PostgreSQL"] = stack.enter_context(postgres_copy)
            if shuffled:
                shuffled_configs = stack.enter_context(create_shuffled_copy(configs))
                configs_by_engine[f"{engine} with shuffled rows"] = shuffled_configs
        checker = RecordChecker(dataset_directory, database.description, manifest)
        records = _iter_checked_records(dataset_directory, checker, summary_builder, verification)
        bar = ProgressBar(records, "verify", manifest.kept, disable=None if progress else True)
        runner = stack.enter_context(QueryRunner(jobs, VERIFY_QUERY_LIMITS))
        _check_query_results(bar, configs_by_engine, runner, verification)
    logger.info(
        "Checked %d records and %d queries after %.1f s",
        verification.records,
        verification.queries,
        time.perf_counter() - start_time,
    )

    summaries = summary_builder.build_frame()
    check_dataset(summaries, manifest, verification)
    verification.engines = list(configs_by_engine)
    verification.notes += _iter_notes(manifest, postgres, set(summaries["modality"].unique()))
    return verification


def _iter_checked_records(
    dataset_directory: Path,
    checker: RecordChecker,
    summary_builder: RecordFrameBuilder,
    verification: Verification,
) -> Iterator[Record]:
    """Check and summarize each record while yielding it, so that the files are parsed once."""
    for split in SPLITS:
        for record in _iter_parsed_records(dataset_directory, split, verification):
            verification.records += 1
            for check, message in checker.iter_failures(record, split):
                verification.add_failure(check, message, record["id"], split)
            # A record counts towards the file that contains it, whatever its `split` field says.
            summary_builder.add_record(record | {"split": split})
            yield record


def _iter_parsed_records(
    dataset_directory: Path, split: Split, verification: Verification
) -> Iterator[Record]:
    """Yield the records of `split`. Report a malformed line as a failure, and continue."""
    path = get_split_path(dataset_directory, split)
    try:
        for line_number, line in read_numbered_lines(path):
            try:
                yield parse_record(line)
            except EhrqaError as error:
                verification.add_failure(CHECK_FILE, f"{path}:{line_number}: {error}", split=split)
    except EhrqaError as error:
        verification.add_failure(CHECK_FILE, str(error), split=split)


def _check_query_results(
    records: Iterable[Record],
    configs_by_engine: dict[str, ConnectionConfigBySplit],
    runner: QueryRunner,
    verification: Verification,
) -> None:
    # The runner reads requests ahead and returns their outcomes in order.
    pending: deque[tuple[Record, str]] = deque()

    def iter_requests() -> Iterator[QueryRequest]:
        for record in records:
            if record["query"] is not None and configs_by_engine:
                verification.queries += 1
                for engine, configs in configs_by_engine.items():
                    pending.append((record, engine))
                    yield configs[record["split"]], record["query"]

    for outcome in runner.run_queries(iter_requests()):
        record, engine = pending.popleft()
        if mismatch := find_result_mismatch(record["answer"], outcome):
            message = f"on {engine}, {mismatch}"
            verification.add_failure(RULE_CORRECT_ANSWER, message, record["id"], record["split"])


def _iter_notes(manifest: Manifest, postgres: str | None, modalities: set[str]) -> Iterator[str]:
    if manifest.dialect == "postgres" and postgres is None:
        yield f"No server was named with --postgres: {POSTGRES_ON_DUCKDB_NOTICE}."
    if postgres is not None and not modalities.isdisjoint(IMAGE_MODALITIES):
        yield "PostgreSQL has no func_vqa: image queries were translated and run on DuckDB."
    rule_title = f"{NAME_BY_RULE[RULE_EVERY_PART_MATTERS]} ({RULE_EVERY_PART_MATTERS})"
    if manifest.mutant_survival:
        yield f"{rule_title}. Mutants with the question's answer, as the manifest reports them:"
        yield from (f"  {line}" for line in format_survival(manifest.mutant_survival))
        return
    effect = manifest.filter_effect  # a data set from before mutants were tested has only this
    for effective_count, total, question_type, target in (
        (effect.open_changed, effect.open_questions, "open questions", "at least half"),
        (effect.noes_changed, effect.noes, '"no"s', "about half"),
    ):
        if total:
            yield (
                f"{rule_title}, as the manifest reports it: {effective_count / total:.0%} of "
                f"{total:,} calendar-filtered {question_type} change without the filter "
                f"(aim: {target})."
            )
