"""`.ehrqa-files.json`: the files that ehrqa wrote in an output directory.

Every path that the listing omits is a user file, which ehrqa must never replace or delete. The
same holds for a listed file that the user has edited.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from generator.storage.checksums import compute_checksum, compute_checksums
from generator.storage.manifest import Manifest, read_manifest
from templates.common.errors import EhrqaError
from templates.common.yaml_file import StrictModel

LISTING_FILENAME = ".ehrqa-files.json"
# Files that are derived from an output. They are not listed, and are deleted when it is replaced.
CACHE_DIRECTORY_NAME = ".ehrqa-cache"
MAX_DISPLAYED_PATHS = 3
MTIME_TOLERANCE_SECONDS = 2  # copying a directory gives its files slightly different times


class OutputListing(StrictModel):
    """The kind of an output, such as "data set", and its files' relative paths and SHA-256."""

    kind: str
    files: list[str]
    checksums: dict[str, str] = {}


def read_listing(directory: Path) -> OutputListing | None:
    """Return the listing of `directory`, or None if it is missing or invalid."""
    try:
        return OutputListing.model_validate_json((directory / LISTING_FILENAME).read_bytes())
    except FileNotFoundError, ValidationError:
        return None


def create_listing(directory: Path, kind: str) -> OutputListing:
    """Return the listing of a new output, which is all of `directory`."""
    files = sorted(list_entries(directory))
    manifest = _find_manifest(directory)
    known_checksums = manifest.checksums if manifest else {}  # record files can have gigabytes
    unhashed_files = [name for name in files if name not in known_checksums]
    checksums = known_checksums | compute_checksums(directory, unhashed_files)
    return OutputListing(kind=kind, files=files, checksums=checksums)


def write_listing(path: Path, listing: OutputListing) -> None:
    """Write `listing` as JSON to the file `path`."""
    path.write_bytes(listing.model_dump_json(indent=1).encode())


def list_entries(directory: Path, prefix: str = "") -> list[str]:
    """List files, symlinks and empty directories recursively, as `prefix` + relative path."""
    names = []
    with os.scandir(directory) as entries:
        for entry in entries:
            name = prefix + entry.name
            is_directory = entry.is_dir(follow_symlinks=False)
            descendants = list_entries(Path(entry), f"{name}/") if is_directory else []
            names += descendants or [name]
    return names


def list_user_files(directory: Path) -> list[str]:
    """Return the sorted relative paths in `directory` that its listing omits, but for caches."""
    if not directory.exists():
        return []
    listing = read_listing(directory)
    listed_files = {LISTING_FILENAME, *(listing.files if listing else ())}
    unlisted_files = set(list_entries(directory)) - listed_files
    return sorted(name for name in unlisted_files if CACHE_DIRECTORY_NAME not in name.split("/"))


def check_path_conflicts(out: Path, user_files: list[str], output_files: Iterable[str]) -> None:
    """Raise `EhrqaError` if writing `output_files` in `out` would replace one of `user_files`."""
    if not user_files:
        return
    output_paths = set(map(Path, output_files))
    output_parents = {parent for path in output_paths for parent in path.parents}
    for path in map(Path, user_files):
        is_directory = (out / path).is_dir() and not (out / path).is_symlink()
        if (
            path in output_paths
            or (path in output_parents and not is_directory)
            or not output_paths.isdisjoint(path.parents)
        ):
            raise EhrqaError(
                f"{out / path}: ehrqa has no record of writing this path, and would replace it. "
                "Move it, or choose another output directory."
            )


def read_file_states(directory: Path) -> dict[str, tuple[int, ...]]:
    """Return the inode, size and modification time of each listed file that exists."""
    listing = read_listing(directory)
    state_by_name: dict[str, tuple[int, ...]] = {}
    for name in listing.files if listing else ():
        with suppress(FileNotFoundError, NotADirectoryError):
            status = (directory / name).lstat()
            state_by_name[name] = (status.st_ino, status.st_size, status.st_mtime_ns)
    return state_by_name


def check_files_unedited(out: Path, names: Iterable[str]) -> None:
    """Raise `EhrqaError` if any of the listed files `names` in `out` has been edited."""
    listing = read_listing(out)
    if not listing:
        return
    checksums = listing.checksums
    if not checksums.keys() >= set(listing.files) and (manifest := _find_manifest(out)):
        # A listing of release 0.2.0 has no checksums, but the manifest has the record files'.
        checksums = manifest.checksums | dict.fromkeys(manifest.edited_files, "") | checksums
    max_mtime = (out / LISTING_FILENAME).stat().st_mtime + MTIME_TOLERANCE_SECONDS

    def is_edited(name: str) -> bool:
        if name.endswith(LISTING_FILENAME):  # `report` updates that of an ablation's data set
            return False
        if name in checksums:
            return compute_checksum(out / name) != checksums[name]
        return (out / name).stat().st_mtime > max_mtime

    edited_files = [name for name in names if (out / name).is_file() and is_edited(name)]
    if edited_files:
        raise EhrqaError(
            f"{format_paths(out, edited_files)}: edited after ehrqa wrote it, and this run "
            "would overwrite the edits. Choose another output directory, or move or delete "
            "each edited file."
        )


def format_paths(directory: Path, names: list[str]) -> str:
    """Return the first few of the relative paths `names` in `directory`, for an error message."""
    paths = ", ".join(str(directory / name) for name in names[:MAX_DISPLAYED_PATHS])
    omitted_count = len(names) - MAX_DISPLAYED_PATHS
    return f"{paths} and {omitted_count:,} more" if omitted_count > 0 else paths


def _find_manifest(directory: Path) -> Manifest | None:
    try:
        return read_manifest(directory)
    except EhrqaError:
        return None
