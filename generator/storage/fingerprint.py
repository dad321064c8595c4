"""A digest of a database's rows that is independent of row order and file layout."""

from hashlib import sha256
from pathlib import Path

import duckdb

from generator.storage.database import IRREGULAR_ROWS_FILENAME_PATTERN, Database
from generator.storage.manifest import Manifest
from stages.common.splits import PARTITIONS
from templates.common.errors import summarize_error
from templates.common.sql_quoting import quote_identifier, quote_literal


def compute_database_fingerprint(database_directory: Path, labels_directory: Path) -> str:
    """Hash every table of the partitions' DuckDB files, with any labels and irregular rows.

    Raises `duckdb.Error` if a file is unreadable.
    """
    digest = sha256()
    with duckdb.connect() as connection:
        connection.execute("SET enable_progress_bar = false")
        for partition in PARTITIONS:
            paths = [database_directory / f"{partition}.duckdb"]
            optional_paths = (
                labels_directory / f"{partition}.duckdb",
                database_directory / IRREGULAR_ROWS_FILENAME_PATTERN.format(partition=partition),
            )
            paths += [path for path in optional_paths if path.exists()]
            for path in paths:
                connection.execute(f"ATTACH {quote_literal(path)} AS stored (READ_ONLY)")
                for (table_name,) in sorted(connection.sql("SHOW TABLES FROM stored").fetchall()):
                    table = connection.sql(f"FROM stored.{quote_identifier(table_name)}")
                    # Addition is commutative, so the row order does not affect the sum.
                    hash_sum = table.aggregate("sum(hash(hash(*COLUMNS(*))))").fetchall()
                    digest.update(repr((partition, table_name, table.columns, hash_sum)).encode())
                connection.execute("DETACH stored")
    return digest.hexdigest()


def find_fingerprint_mismatch(database: Database, manifest: Manifest) -> str | None:
    """Return why the rows of `database` are not those that `manifest` records, or None."""
    expected = database.description.fingerprint
    if expected != manifest.fingerprints.get("data"):
        return "its fingerprint is not the data set's"
    try:
        actual = compute_database_fingerprint(database.folder, database.labels_directory)
    except duckdb.Error as error:
        return f"it is damaged: {summarize_error(error)}"
    return None if actual == expected else "its rows or labels no longer have their fingerprint"
