"""The sample hospital's database, which is built on first use and cached."""

import logging
import sys
from pathlib import Path

from filelock import FileLock

from generator.authoring.cache_directory import ensure_writable_cache_directory
from generator.authoring.source_digest import PROJECT_ROOT, compute_source_digest
from generator.storage.database import DESCRIPTION_FILENAME, Database, open_database
lazy from generator.build.builder import build

logger = logging.getLogger(f"ehrqa.{__name__}")

BUILD_INPUTS_PATH = PROJECT_ROOT / "generator" / "build" / "inputs.txt"


def read_build_inputs() -> list[str]:
    """Return the project-relative paths of the files and directories that affect a build."""
    lines = BUILD_INPUTS_PATH.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def open_database_or_sample(db: str | Path | None) -> Database:
    """Open `db`, or the cached sample database if `db` is None.

    The sample database is built if it is missing or a build input has changed.
    """
    if db:
        return open_database(Path(db).expanduser())
    directory = ensure_writable_cache_directory() / "sample"
    digest_path = directory.with_suffix(".stamp")
    digest = compute_source_digest(read_build_inputs())
    with FileLock(directory.with_suffix(".lock")):
        if (
            (directory / DESCRIPTION_FILENAME).exists()
            and digest_path.exists()
            and digest_path.read_text() == digest
        ):
            logger.info("Using the cached sample database in %s", directory)
        else:
            print(f"Building the sample hospital, once, in {directory}", file=sys.stderr)
            build("sample", None, directory, progress=False)
            digest_path.write_text(digest)
    return open_database(directory)
