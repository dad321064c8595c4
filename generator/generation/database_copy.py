"""Copy a built database, with its labels and synthetic images, into a data set."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from generator.storage.database import DESCRIPTION_FILENAME, Database
from stages.common.splits import PARTITIONS
from templates.common.errors import EhrqaError


def copy_database(database: Database, dataset_directory: Path, *, use_hard_links: bool) -> None:
    """Copy the files of `database` into `dataset_directory`.

    Pass `use_hard_links` only for a database that was built for this run. A user's database must
    be copied, so that a later change to either copy does not affect the other. Raises `EhrqaError`
    if a file is missing.
    """
    copy_file = _link_or_copy_file if use_hard_links else shutil.copyfile
    for source, subdirectory_name in _list_database_files(database):
        if not source.exists():
            raise EhrqaError(f"{source}: missing from the database directory. Build it again.")
        subdirectory = dataset_directory / subdirectory_name
        subdirectory.mkdir(exist_ok=True)
        copy_file(source, subdirectory / source.name)
    if database.synthetic_images and database.description.images:
        _link_directory(database.synthetic_images, dataset_directory / database.description.images)


def _list_database_files(database: Database) -> list[tuple[Path, str]]:
    """Return each file of `database`, with the subdirectory that holds it in a data set."""
    files = [(database.folder / DESCRIPTION_FILENAME, "database")]
    for partition in PARTITIONS:
        files.append((database.get_duckdb_path(partition), "database"))
        files.append((database.get_sqlite_path(partition), "database"))
        if irregular_rows_path := database.get_irregular_rows_path(partition):
            files.append((irregular_rows_path, "database"))
        if labels_path := database.get_labels_path(partition):
            files.append((labels_path, "labels"))
    return files


def _link_directory(source_root: Path, target_root: Path) -> None:
    for source_directory, _, filenames in os.walk(source_root):
        target_directory = target_root / os.path.relpath(source_directory, source_root)
        target_directory.mkdir(parents=True)
        for filename in filenames:
            _link_or_copy_file(f"{source_directory}/{filename}", f"{target_directory}/{filename}")


def _link_or_copy_file(source: Path | str, target: Path | str) -> None:
    with suppress(OSError):  # another device, or a file system without hard links
        os.link(source, target)
        return
    shutil.copyfile(source, target)
