"""Compute the SHA-256 checksums of files, to detect edits."""

import codecs
import hashlib
from collections.abc import Iterable
from pathlib import Path


def compute_checksum(path: Path) -> str:
    """Return the SHA-256 of the file `path` in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def compute_checksums(directory: Path, names: Iterable[str]) -> dict[str, str]:
    """Return the checksum of each of the relative paths `names` that is a file in `directory`."""
    return {
        name: compute_checksum(directory / name) for name in names if (directory / name).is_file()
    }


def compute_normalized_checksum(path: Path) -> str:
    """Return the checksum that a text file would have with LF, and no BOM or blank lines."""
    digest = hashlib.sha256()
    with path.open("rb") as file:
        for line in file:
            if content := line.removeprefix(codecs.BOM_UTF8).rstrip():
                digest.update(content + b"\n")
    return digest.hexdigest()
