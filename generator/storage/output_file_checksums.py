"""Remember the checksum of each output that is a single file, such as a report or predictions.

Such a file has no listing, and its format may have no room for a checksum. The checksum is stored
in the user's cache directory instead, in a file that is named after the hash of the output's path.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from generator.storage.checksums import compute_checksum


def store_output_checksum(path: Path) -> None:
    """Store the checksum of the file at the resolved `path`, unless the cache is unwritable."""
    entry_path = _get_entry_path(path)
    with suppress(OSError):
        entry_path.parent.mkdir(parents=True, exist_ok=True)
        entry_path.write_bytes(compute_checksum(path).encode())


def is_output_file_edited(path: Path) -> bool:
    """Return whether a checksum is stored for the resolved `path`, and the file has another."""
    try:
        return _get_entry_path(path).read_bytes() != compute_checksum(path).encode()
    except OSError:
        return False


def _get_entry_path(path: Path) -> Path:
    return user_cache_path("ehrqa") / "output-checksums" / hashlib.sha256(bytes(path)).hexdigest()
