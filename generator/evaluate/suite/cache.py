"""Store a suite beside the database that it was built from, and reuse it."""

import hashlib
import json
import logging
import os
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock

from generator.authoring.source_digest import compute_source_digest
from generator.evaluate.suite.model import Case, Suite
from generator.runner.connections import ConnectionConfig
from generator.runner.query_runner import QueryRunner
from generator.storage.atomic_output import open_scratch_directory
from generator.storage.database import Database
from generator.storage.output_listing import CACHE_DIRECTORY_NAME
from generator.storage.records import Record
from generator.storage.temporary_directory import open_temporary_directory
lazy from generator.evaluate.suite.search import build_suite

logger = logging.getLogger(f"ehrqa.{__name__}")

INDEX_FILENAME = "suite.json"
_SOURCE_PATHS = ("generator/evaluate/suite",)
_KEY_FIELDS = ("id", "split", "query", "answer_type")


@contextmanager
def open_suite(
    database: Database,
    dialect: str,
    records: Sequence[Record],
    name: str,
    *,
    jobs: int | None = None,
    progress: bool = False,
) -> Iterator[Suite]:
    """Yield the suite of those `records` that have a gold query, and build it unless it is cached.

    The suite replaces a cached one with the same `name` but other records, data or code. If the
    directory of `database` is read-only, the suite is temporary.
    """
    records = sorted((record for record in records if record["query"]), key=lambda r: r["id"])
    key = _compute_key(database, dialect, records)

    def write_suite(directory: Path) -> None:
        start_time = time.perf_counter()
        with QueryRunner(jobs) as runner:
            suite = build_suite(database, dialect, records, directory, runner, progress=progress)
        _write_index(suite, key, directory)
        seconds = time.perf_counter() - start_time
        logger.info("Built %d variants in %.1f s", len(suite.variants), seconds)

    # In a data set, this is the data set's directory, and otherwise the database's.
    cache_directory = database.labels_directory.parent / CACHE_DIRECTORY_NAME
    directory = cache_directory / f"test-suite-{name}"
    with ExitStack() as exit_stack:
        suite = _read_suite(directory, key, dialect)
        if suite is None:
            if _create_private_directory(cache_directory):
                _replace_suite(directory, write_suite, lambda: _read_suite(directory, key, dialect))
            else:
                logger.warning(
                    "%s is not writable, so the variants are not cached", cache_directory
                )
                directory = exit_stack.enter_context(open_temporary_directory())
                write_suite(directory)
            suite = _read_suite(directory, key, dialect)
        assert suite is not None
        yield suite


def _compute_key(database: Database, dialect: str, records: Sequence[Record]) -> str:
    description = database.description
    inputs = [
        compute_source_digest(_SOURCE_PATHS),
        description.model_dump_json(include={"fingerprint", "schema_map", "now", "seed"}),
        dialect,
        [[record.get(field) for field in _KEY_FIELDS] for record in records],
    ]
    return hashlib.sha256(json.dumps(inputs).encode()).hexdigest()


def _create_private_directory(directory: Path) -> bool:
    """Create `directory` for its owner alone, and return whether it is writable."""
    try:
        directory.mkdir(mode=0o700, exist_ok=True)
    except OSError:
        return False
    return os.access(directory, os.W_OK | os.X_OK)


def _replace_suite(
    directory: Path, write_suite: Callable[[Path], None], read_suite: Callable[[], Suite | None]
) -> None:
    """Write a suite to `directory` atomically, unless a concurrent run writes it first."""
    with FileLock(directory.with_name(f"{directory.name}.lock")):
        if read_suite() is None:
            with open_scratch_directory(directory) as staging:
                if directory.exists():
                    shutil.rmtree(directory)
                write_suite(staging)
                staging.rename(directory)


def _write_index(suite: Suite, key: str, directory: Path) -> None:
    index = {
        "key": key,
        "sizes": {path.name: path.stat().st_size for path in directory.iterdir() if path.is_file()},
        "variants": [
            [config.path.name, config.labels_path and config.labels_path.name]
            for config in suite.variants
        ],
        "cases": suite.cases_by_question_id,
    }
    (directory / INDEX_FILENAME).write_text(json.dumps(index), encoding="utf-8")


def _read_suite(directory: Path, key: str, dialect: str) -> Suite | None:
    """Return the suite in `directory`, or None if it is missing, stale or incomplete."""
    try:
        index = json.loads((directory / INDEX_FILENAME).read_bytes())
        if index["key"] != key or any(
            (directory / name).stat().st_size != size for name, size in index["sizes"].items()
        ):
            return None
    except OSError, ValueError:
        return None
    return Suite(
        [
            ConnectionConfig(dialect, directory / name, labels_name and directory / labels_name)
            for name, labels_name in index["variants"]
        ],
        {key: [Case(*case) for case in cases] for key, cases in index["cases"].items()},
    )
