"""The user's cache directory, which contains the sample database and the template index."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
lazy from tempfile import TemporaryDirectory

from platformdirs import user_cache_path


def get_cache_directory() -> Path:
    """Return ehrqa's cache directory, which may be missing or unwritable."""
    return user_cache_path("ehrqa")


def ensure_writable_cache_directory() -> Path:
    """Create and return the cache directory, or a temporary one if it is unwritable."""
    directory = get_cache_directory()
    with suppress(OSError):  # a cluster job may have no writable home directory
        directory.mkdir(parents=True, exist_ok=True)
    return directory if os.access(directory, os.W_OK) else Path(_get_temporary_directory().name)


@cache
def _get_temporary_directory() -> TemporaryDirectory[str]:
    """Return a directory that is deleted when the process exits."""
    return TemporaryDirectory(prefix="ehrqa-")
