"""Restore a complete data set from a release, which has no answers, and its database."""

import hashlib
import logging
import time
from collections.abc import Iterable, Iterator
from itertools import tee
from pathlib import Path
from typing import Unpack

from pydantic_core import to_json

from generator.evaluate.gold import GoldSet
from generator.evaluate.query_session import QuerySession, QuerySessionOptions
from generator.generation.database_copy import copy_database
from generator.prompts.conventions import read_conventions, write_conventions
from generator.runner.answer_values import to_answer
from generator.runner.query_runner import QueryFailure
from generator.storage.atomic_output import open_output_directory
from generator.storage.dataset_edits import read_checked_manifest
from generator.storage.manifest import CONVENTIONS_FILENAME, MANIFEST_FILENAME
from generator.storage.records import RECORD_FIELD_NAMES, Record, get_split_path, read_record_file
from stages.common.splits import SPLITS
from templates.common.errors import EhrqaError

logger = logging.getLogger(f"ehrqa.{__name__}")


def restore(
    release: Path | str,
    db: Path | str | None,
    out: Path | str,
    **options: Unpack[QuerySessionOptions],
) -> int:
    """Compute the answers of a release, and write a complete data set.

    Args:
        release: The directory that `export` wrote in the `release` format.
        db: The directory that `build` writes with the source, seed and options in the release's
            manifest. If it is None, the database must be in `release`.
        out: The directory for the data set, which includes a copy of the database.
        **options: `now`, `jobs`, `timeout`, `memory_mb` and `progress`, as for `evaluate`.

    Returns:
        The number of records.

    Raises:
        EhrqaError: `db` is not the release's database, a query fails, or the release is
            incomplete or fails its checksums.
    """
    release = Path(release)
    manifest = read_checked_manifest(release, require_answers=False)
    gold = GoldSet(release, records=[], dataset_directory=release, manifest=manifest)
    with QuerySession(gold, db, **options) as session:
        if session.database is None:
            raise EhrqaError(
                f"{release}: set --db to the directory that `ehrqa build` writes with the source, "
                f"seed and options in {release / MANIFEST_FILENAME}."
            )
        with open_output_directory(Path(out), "data set") as staging_directory:
            checksums = {}
            for split in SPLITS:
                start_time = time.perf_counter()
                count = manifest.get_kept_count(split)
                records = _iter_restored_records(get_split_path(release, split), count, session)
                output_path = get_split_path(staging_directory, split)
                checksums[output_path.name] = _write_records(output_path, records)
                seconds = time.perf_counter() - start_time
                logger.info("Restored %d %s records in %.1f s", count, split, seconds)
            if CONVENTIONS_FILENAME in manifest.checksums:
                checksums |= write_conventions(staging_directory, read_conventions(release))
            copy_database(session.database, staging_directory, use_hard_links=False)
            restored_manifest = manifest.model_copy(update={"checksums": checksums})
            manifest_json = restored_manifest.model_dump_json(indent=1)
            (staging_directory / MANIFEST_FILENAME).write_bytes(manifest_json.encode())
    return manifest.kept


def _write_records(path: Path, records: Iterable[Record]) -> str:
    """Write `records` as JSON Lines, and return the file's SHA-256 checksum."""
    digest = hashlib.sha256()
    with path.open("wb") as file:
        for record in records:
            line = to_json(record) + b"\n"
            digest.update(line)
            file.write(line)
    return digest.hexdigest()


def _iter_restored_records(
    path: Path, expected_count: int, session: QuerySession
) -> Iterator[Record]:
    records, query_records = tee(read_record_file(path, require_answers=False))
    # A placeholder query keeps the outcomes aligned with the records.
    queries = ((record["split"], record["query"] or "SELECT NULL") for record in query_records)
    outcomes = session.run_queries(queries, expected_count, path.stem)
    record_count = 0
    for outcome, record in zip(outcomes, records, strict=True):
        if isinstance(outcome, QueryFailure):
            raise EhrqaError(f"{path}: the query of {record['id']} failed: {outcome.message}")
        if record["is_impossible"]:
            record["answer"] = []
        elif record["query"]:
            record["answer"] = to_answer(sorted(outcome, key=repr))
        elif "answer" not in record:
            raise EhrqaError(f"{path}: record {record['id']} has neither a query nor an answer.")
        record_count += 1
        # The standard fields come first, in the order in which `generate` writes them.
        yield {field: record[field] for field in RECORD_FIELD_NAMES} | record
    if record_count != expected_count:
        raise EhrqaError(
            f"{path}: {record_count:,} records, but the manifest says {expected_count:,}. "
            "Download the release again."
        )
