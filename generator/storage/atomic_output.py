"""Replace an output directory or file atomically, and preserve the user's files in it.

An output named NAME uses these hidden siblings, each named `.NAME.ehrqa-SUFFIX`:

- `lock`: excludes other runs.
- `new`: the staging path. It never contains a user file, so it is always safe to delete.
- `ready`: the complete new output before the swap, and the previous output after it.
- `old`: the previous output, on file systems where the swap takes two renames.
"""

import ctypes
import errno
import os
import shutil
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from generator.storage.checksums import compute_checksum
from generator.storage.output_file_checksums import is_output_file_edited, store_output_checksum
from generator.storage.output_listing import (
    LISTING_FILENAME,
    OutputListing,
    check_files_unedited,
    check_path_conflicts,
    create_listing,
    list_user_files,
    read_file_states,
    read_listing,
    write_listing,
)
from stages.common.signals import run_cleanup, unwind_before_termination
from templates.common.errors import EhrqaError

# This subdirectory of the staging directory is deleted instead of published.
SCRATCH_DIRECTORY_NAME = ".scratch"
# Subdirectories can have too many small files to fsync, so only larger files are synced there.
FSYNC_THRESHOLD_BYTES = 100_000

# Libraries wrap a full disk in their own exception types, so only the message identifies it.
_DISK_FULL_MESSAGES = (
    *map(os.strerror, (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)),
    "disk is full",
    "disk I/O error",
)

# Arguments of Linux's renameat2(2).
_AT_FDCWD = -100
_RENAME_EXCHANGE = 2


@contextmanager
def open_output_directory(
    out: Path, kind: str, expected_files: Iterable[str] = ()
) -> Iterator[Path]:
    """Yield an empty staging directory that replaces `out` if the block raises no exception.

    `kind` names the content, such as "data set"; an output of another kind is never replaced.
    `expected_files` are relative paths that the block will write. A conflict between one of them
    and a user file is reported before the block runs, and any other conflict after it. An
    earlier output is not replaced if one of its files is edited, before or during the block.
    """
    directory = _resolve_output_directory(out)
    with unwind_before_termination(), _lock_output(out, directory):
        _recover_output(directory)
        if (previous := read_listing(directory)) and previous.kind != kind:
            raise EhrqaError(
                f"{out}: holds an earlier {previous.kind}, which this {kind} would replace. "
                "Choose another output directory, or delete this one."
            )
        check_path_conflicts(out, list_user_files(directory), expected_files)
        file_states = read_file_states(directory)
        check_files_unedited(out, file_states)
        try:
            with _open_staging_directory(directory, is_private=_is_private(directory)) as staging:
                yield staging
                output_files = _finalize_staging_directory(staging, kind)
                touched_files = read_file_states(directory).items() - file_states.items()
                check_files_unedited(out, sorted(name for name, _ in touched_files))
                _publish_staging_directory(staging, out, directory, output_files)
        finally:
            run_cleanup(lambda: _recover_output(directory))


@contextmanager
def open_scratch_directory(out: Path) -> Iterator[Path]:
    """Lock `out` and yield its empty staging directory, which is always deleted, for a dry run.

    `out` is never created or changed. A killed run's staging directory is deleted too, but its
    `ready` and `old` directories are not: they can contain user files that belong in `out`.
    """
    directory = _resolve_output_directory(out)
    with (
        unwind_before_termination(),
        _lock_output(out, directory),
        _open_staging_directory(directory, is_private=True) as staging,
    ):
        yield staging


def list_staged_outputs(directory: Path, prefix: str) -> list[Path]:
    """Return the outputs in `directory` that have a staging path and a name with `prefix`."""
    return [
        path.with_name(path.stem.removeprefix("."))
        for path in directory.glob(_get_sibling_path(Path(f"{prefix}*"), "new").name)
    ]


@contextmanager
def open_output_file(out: Path, is_replaceable: Callable[[Path], bool] | None) -> Iterator[Path]:
    """Yield a staging path whose file replaces `out` if the block raises no exception.

    An existing file is replaced only if it is empty, or if it is unedited and `is_replaceable`
    returns True for it. If `is_replaceable` is None, any file is replaced.
    """
    path = out.resolve()
    if out.exists() and not out.is_file():
        raise EhrqaError(f"{out}: not a regular file. Pass the path of a file to write.")
    staging = _get_sibling_path(path, "new")
    with unwind_before_termination(), _lock_output(out, path):
        _check_file_replaceable(out, is_replaceable)
        try:
            staging.unlink(missing_ok=True)
            yield staging
            _fsync_file(staging)
            _check_file_replaceable(out, is_replaceable)
            if path.exists():
                shutil.copymode(path, staging)
            staging.replace(path)
            if is_replaceable:
                run_cleanup(lambda: store_output_checksum(path))
        finally:
            run_cleanup(lambda: staging.unlink(missing_ok=True))


def register_output_file(path: Path) -> None:
    """Add `path` to its directory's listing, if any, so that replacing the output deletes it."""
    if listing := read_listing(path.parent):
        listing_path = path.parent / LISTING_FILENAME
        updated = OutputListing(
            kind=listing.kind,
            files=sorted({*listing.files, path.name}),
            checksums=listing.checksums | {path.name: compute_checksum(path)},
        )
        with open_output_file(listing_path, is_replaceable=None) as staging:
            write_listing(staging, updated)
            shutil.copystat(listing_path, staging)  # `check_files_unedited` reads its mtime


def _check_file_replaceable(out: Path, is_replaceable: Callable[[Path], bool] | None) -> None:
    path = out.resolve()
    if not is_replaceable or not path.exists() or not path.stat().st_size:
        return
    if not is_replaceable(path):
        raise EhrqaError(
            f"{out}: exists, and is not an earlier output of this command. "
            "Choose another path, or delete the file."
        )
    if is_output_file_edited(path):
        raise EhrqaError(
            f"{out}: edited after ehrqa wrote it, and this run would overwrite the edits. "
            "Choose another path, or move or delete the file."
        )


def _resolve_output_directory(out: Path) -> Path:
    """Resolve `out`, and raise `EhrqaError` unless a directory can be renamed to it."""
    directory = out.resolve()
    if directory.exists() and not directory.is_dir():
        raise EhrqaError(f"{out}: this is a file; expected a directory. Choose another path.")
    if Path.cwd().is_relative_to(directory) or os.path.ismount(directory):
        raise EhrqaError(
            f"{out}: the output directory is replaced atomically, so it cannot be a mount point "
            f"or contain the working directory. Use a subdirectory, such as {out / 'out'}."
        )
    return directory


def _get_sibling_path(path: Path, suffix: Literal["lock", "new", "ready", "old"]) -> Path:
    return path.with_name(f".{path.name}.ehrqa-{suffix}")


@contextmanager
def _lock_output(out: Path, resolved_path: Path) -> Iterator[None]:
    """Hold the lock of `resolved_path`, and convert a full disk in the block to `EhrqaError`.

    `out` is the path as the user wrote it, for error messages.
    """
    lock = FileLock(_get_sibling_path(resolved_path, "lock"), blocking=False)
    try:
        resolved_path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise EhrqaError(
            f"{out}: another ehrqa run is writing this output. Wait for it, or choose another path."
        ) from None
    except OSError as error:
        raise EhrqaError(
            f"{out}: cannot write in {resolved_path.parent} ({error.strerror}). "
            "Choose another path."
        ) from None
    try:
        yield
    except Exception as error:
        for message in _DISK_FULL_MESSAGES:
            if message in str(error):
                raise EhrqaError(
                    f"{out}: the disk is full or at a limit ({message}). Any earlier output is "
                    "unchanged. Free some space, or write to another disk."
                ) from None
        raise
    finally:
        # Unlinking before the release is safe: filelock rejects a lock on an unlinked file.
        with suppress(OSError):
            run_cleanup(lambda: Path(lock.lock_file).unlink(missing_ok=True))
        lock.release()


@contextmanager
def _open_staging_directory(directory: Path, *, is_private: bool) -> Iterator[Path]:
    """Yield the empty staging directory of `directory`, and delete it unless it was renamed."""
    staging = _get_sibling_path(directory, "new")
    _delete_directory(staging)
    try:
        staging.mkdir(mode=0o700 if is_private else 0o777)
        yield staging
    finally:
        run_cleanup(lambda: _delete_directory(staging))


def _is_private(directory: Path) -> bool:
    return directory.exists() and not directory.stat().st_mode & stat.S_IRWXO


def _delete_directory(directory: Path) -> None:
    if directory.exists():
        shutil.rmtree(directory)


def _fsync_file(path: Path) -> None:
    """Flush `path`, so that a full disk is detected and a power failure cannot truncate it."""
    with path.open("rb") as file:
        os.fsync(file.fileno())


def _finalize_staging_directory(staging: Path, kind: str) -> list[str]:
    """Write the listing of `staging`, flush its files, and return their relative paths."""
    _delete_directory(staging / SCRATCH_DIRECTORY_NAME)
    listing = create_listing(staging, kind)
    write_listing(staging / LISTING_FILENAME, listing)
    for name in (LISTING_FILENAME, *listing.files):
        path = staging / name
        if path.is_file() and ("/" not in name or path.stat().st_size > FSYNC_THRESHOLD_BYTES):
            _fsync_file(path)
    return listing.files


def _publish_staging_directory(
    staging: Path, out: Path, directory: Path, output_files: list[str]
) -> None:
    """Move `staging` to `directory`, the resolved path of `out`."""
    if not directory.exists():
        staging.rename(directory)
        return
    user_files = list_user_files(directory)
    check_path_conflicts(out, user_files, output_files)
    ready = staging.rename(_get_sibling_path(directory, "ready"))
    _link_user_files(user_files, directory, ready)
    _swap_directories(ready, directory)


def _link_user_files(user_files: list[str], directory: Path, ready: Path) -> None:
    """Hard-link `user_files` from `directory` into `ready`, so that the swap never hides them."""
    for name in user_files:
        (ready / name).parent.mkdir(parents=True, exist_ok=True)
        # `_recover_output` moves whatever cannot be linked, immediately after the swap.
        with suppress(OSError):
            os.link(directory / name, ready / name, follow_symlinks=False)
    for parent in {Path(), *(parent for name in user_files for parent in Path(name).parents)}:
        shutil.copymode(directory / parent, ready / parent)


def _swap_directories(ready: Path, directory: Path) -> None:
    """Move `ready` to `directory`: atomically on Linux's local file systems, else in two renames.

    If the process dies between the two renames, `_recover_output` reverts the first.
    """
    renameat2 = getattr(ctypes.CDLL(None), "renameat2", None) if os.name == "posix" else None
    if renameat2:
        status = renameat2(_AT_FDCWD, bytes(ready), _AT_FDCWD, bytes(directory), _RENAME_EXCHANGE)
        if status == 0:
            return
    directory.rename(_get_sibling_path(directory, "old"))
    ready.rename(directory)


def _recover_output(directory: Path) -> None:
    """Delete the siblings that this run or a killed run left, and restore the user files in them.

    `directory` itself is restored if a swap was interrupted.
    """
    staging = _get_sibling_path(directory, "new")
    ready = _get_sibling_path(directory, "ready")
    old = _get_sibling_path(directory, "old")
    if old.exists() and not directory.exists():
        old.rename(directory)
    _delete_directory(staging)
    for leftover in filter(Path.exists, (ready, old)):
        for name in list_user_files(leftover):
            if not os.path.lexists(directory / name):
                (directory / name).parent.mkdir(parents=True, exist_ok=True)
                (leftover / name).rename(directory / name)
        # Rename first: once its listing is deleted, the remaining files would look like user files.
        shutil.rmtree(leftover.rename(staging))
