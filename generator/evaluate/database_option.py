"""Resolve the `--db` option to a SQL dialect and a connection for each split."""

from contextlib import ExitStack
from pathlib import Path

from generator.evaluate.gold import GoldSet
from generator.runner.connection_configs import ConnectionConfigBySplit, build_connection_configs
from generator.runner.connections import ConnectionConfig
from generator.storage.database import DESCRIPTION_FILENAME, Database, open_database
from generator.storage.fingerprint import find_fingerprint_mismatch
from generator.storage.manifest import MANIFEST_FILENAME, read_manifest
from generator.storage.temporary_directory import open_temporary_directory
from stages.common.splits import PARTITIONS, SPLITS
from templates.common.errors import EhrqaError
lazy from generator.evaluate.csv_database import load_csv_into_sqlite


def detect_dialect(gold: GoldSet, database_path: Path | None) -> str:
    """Return the SQL dialect of the queries in `gold`.

    Records that were copied out of a data set use the dialect of the data set at `database_path`.
    """
    if gold.manifest:
        return gold.manifest.dialect
    if database_path and (database_path / MANIFEST_FILENAME).exists():
        return read_manifest(database_path).dialect
    return "sqlite"


def open_built_database(gold: GoldSet, database_path: Path) -> Database | None:
    """Open `database_path` if `ehrqa build` wrote it, and otherwise return None.

    Raise `EhrqaError` if its fingerprint differs from the one in the manifest of `gold`.
    """
    directory = database_path if database_path.is_dir() else database_path.parent
    candidates = (directory, directory / "database")
    if not any((candidate / DESCRIPTION_FILENAME).exists() for candidate in candidates):
        return None
    database = open_database(directory)
    if database_path.is_file() and database_path.stem not in PARTITIONS:
        return None
    if gold.manifest and (mismatch := find_fingerprint_mismatch(database, gold.manifest)):
        raise EhrqaError(
            f"{database_path}: not the database that {gold.path} was generated from: {mismatch}. "
            "Build it with the source, seed and options in "
            f"{gold.dataset_directory}/{MANIFEST_FILENAME}."
        )
    return database


def resolve_connection_configs(
    gold: GoldSet,
    database_path: Path | None,
    database: Database | None,
    dialect: str,
    exit_stack: ExitStack,
) -> ConnectionConfigBySplit:
    """Return the connection for each split. `database` is the result of `open_built_database`.

    A directory of CSV tables is loaded into a temporary SQLite file, which `exit_stack` deletes.
    """
    if database and database_path:
        configs = build_connection_configs(database, dialect)
        if database_path.is_dir():
            return configs
        return _select_partition(gold, database_path, configs)
    if database_path is None or database_path == gold.dataset_directory:
        raise EhrqaError(
            f"{gold.path}: the queries need a database. Set --db to a directory from "
            "`ehrqa build`, a SQLite file, or a directory of CSV tables."
        )
    if gold.manifest:
        raise EhrqaError(
            f"--db {database_path}: has no fingerprint to compare with the data set's. Set --db to "
            "the directory that `ehrqa build` or `ehrqa generate` wrote."
        )
    if database_path.is_dir():
        temporary_directory = exit_stack.enter_context(open_temporary_directory())
        sqlite_path = temporary_directory / "tables.sqlite"
        load_csv_into_sqlite(database_path, sqlite_path)
        database_path = sqlite_path
    return dict.fromkeys(SPLITS, ConnectionConfig(dialect, database_path))


def _select_partition(
    gold: GoldSet, partition_path: Path, configs: ConnectionConfigBySplit
) -> ConnectionConfigBySplit:
    """Use the partition at `partition_path` for every split."""
    selected = next(
        config for config in configs.values() if config.path.stem == partition_path.stem
    )
    if not gold.uses_ehrsql_conventions:
        for split in {record["split"] for record in gold.records}:
            if configs[split] != selected:
                raise EhrqaError(
                    f"--db {partition_path}: does not contain the {split} patients. Set --db to "
                    "its directory."
                )
    return dict.fromkeys(SPLITS, selected)
