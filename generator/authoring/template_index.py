"""A cache of the built-in templates' summaries, which take seconds to compute.

The index file has a checksum on its first line, followed by the summaries as JSON. The checksum
covers both the cache key and the JSON, so one comparison detects a stale or a damaged file.
"""

import hashlib
import json
import logging
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from generator.authoring.cache_directory import get_cache_directory
from generator.authoring.source_digest import compute_source_digest
from templates.common.errors import EhrqaError
lazy from generator.storage.atomic_output import open_output_file

logger = logging.getLogger(f"ehrqa.{__name__}")

INDEX_FILENAME = "template-index.txt"
# The source paths and the libraries that determine the summaries.
INDEX_INPUTS = ("templates", "generator/authoring")
INDEX_LIBRARIES = ("jinja2", "pydantic", "pyyaml", "regex", "sqlglot")


def load_or_build_index[Summary](build_summaries: Callable[[], list[Summary]]) -> list[Summary]:
    """Return the cached summaries if they are valid; otherwise cache `build_summaries()`.

    An unreadable or unwritable cache is not an error.
    """
    path = get_cache_directory() / INDEX_FILENAME
    key = _compute_cache_key()
    summaries: list[Summary]
    if content := _read_index(path, key):
        logger.info("Using the template index %s", path)
        summaries = json.loads(content)
    else:
        summaries = build_summaries()
        _write_index(path, key, json.dumps(summaries).encode())
    return summaries


def _compute_cache_key() -> str:
    library_versions = map(version, INDEX_LIBRARIES)
    return " ".join([compute_source_digest(INDEX_INPUTS), sys.version, *library_versions])


def _compute_checksum(key: str, content: bytes) -> bytes:
    return hashlib.sha256(key.encode() + content).hexdigest().encode()


def _read_index(path: Path, key: str) -> bytes | None:
    try:
        checksum, _, content = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    return content if checksum == _compute_checksum(key, content) else None


def _write_index(path: Path, key: str, content: bytes) -> None:
    try:
        with open_output_file(path, is_replaceable=None) as staging:
            staging.write_bytes(_compute_checksum(key, content) + b"\n" + content)
    except (EhrqaError, OSError) as error:  # unwritable, or locked by a concurrent run
        logger.info("Could not write the template index: %s", error)
    else:
        logger.info("Wrote the template index %s", path)
