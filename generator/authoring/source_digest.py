"""A digest of ehrqa's source files, which is the key of a cache derived from them."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

PROJECT_ROOT = Path(__file__).parents[2]


def list_source_files(paths: Iterable[str]) -> list[Path]:
    """Expand `paths`, which are files or directories relative to `PROJECT_ROOT`, to sorted files.

    Bytecode and hidden files, such as an editor's swap files, are omitted.
    """
    files: list[Path] = []
    for path in map(PROJECT_ROOT.joinpath, paths):
        files += path.rglob("[!.]*") if path.is_dir() else [path]
    return sorted(path for path in files if "__pycache__" not in path.parts and path.is_file())


def compute_source_digest(paths: Iterable[str]) -> str:
    """Hash the relative path and the content of each file in `list_source_files(paths)`."""
    digest = hashlib.sha256()
    for path in list_source_files(paths):
        digest.update(bytes(path.relative_to(PROJECT_ROOT)) + b"\0")
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
