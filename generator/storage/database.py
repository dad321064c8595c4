"""A database directory: what `build` writes and every other command reads."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from generator.storage.irregularities import IrregularityStats
from generator.storage.versioned_model import VersionedModel, read_versioned_model
from stages.common.splits import Partition, Split
from templates.language.irregular_table import IrregularTable
from templates.language.schema_map import SchemaMap

DESCRIPTION_FILENAME = "database.json"
IRREGULAR_ROWS_FILENAME_PATTERN = "{partition}.irregular.duckdb"


class DatabaseDescription(VersionedModel):
    """The contents of `database.json`, which describes how a database was built.

    Attributes:
        format_version: The version of the file format.
        source: The name of the source, such as `mimic-iv`.
        seed: The seed of the build.
        now: The time that questions treat as the present.
        fingerprint: A digest of all rows, independent of their order.
        schema_map: The schema map, restricted to the kinds and roles that have usable values.
        patients: The patient ids of each split.
        images: The image directory, if any. The path is absolute for your own images, and
            relative to the parent of `labels/` for synthetic images.
        build_flags: The flags of `ehrqa build` that reproduce the database, with `PATH` in place
            of each path.
        rows: The row count of each table.
        left_out: The number of source rows that the build excluded, by table and then by reason.
            For example, `left_out["prescriptions"]` maps each reason to a row count.
        irregularities: The rows that cannot be trusted, by reason.
        irregular_tables: What is uncertain in each table that has such rows.
        notices: Messages for the build summary, such as that an optional table is missing.
    """

    source: str
    seed: int
    now: datetime
    fingerprint: str
    schema_map: SchemaMap
    patients: dict[Split, list[str]]
    images: str | None = None
    build_flags: list[str] = []
    rows: dict[str, int] = {}
    left_out: dict[str, dict[str, int]] = {}
    irregularities: list[IrregularityStats] = []
    irregular_tables: dict[str, IrregularTable] = {}
    notices: list[str] = []


@dataclass(frozen=True)
class Database:
    """The train and test partitions that `build` wrote. It can be passed wherever a path can.

    Attributes:
        folder: The directory that contains the DuckDB and SQLite files.
        labels_directory: The directory of image labels. It exists only if the source has labels.
        description: The contents of `database.json`. For example, `description.left_out` counts
            the source rows that the build excluded.
    """

    folder: Path
    labels_directory: Path
    description: DatabaseDescription

    def __fspath__(self) -> str:
        return str(self.folder)

    @property
    def images(self) -> Path | None:
        """The image directory, or None if the database has no images."""
        images = self.description.images
        return self.labels_directory.parent / images if images else None

    @property
    def synthetic_images(self) -> Path | None:
        """The image directory if ehrqa generated the images, else None. Only these are copied."""
        return None if Path(self.description.images or "").is_absolute() else self.images

    def get_duckdb_path(self, partition: Partition) -> Path:
        """Return the path of a partition's DuckDB file.

        Args:
            partition: `"train"` or `"test"`.
        """
        return self.folder / f"{partition}.duckdb"

    def get_sqlite_path(self, partition: Partition) -> Path:
        """Return the path of a partition's SQLite file.

        Args:
            partition: `"train"` or `"test"`.
        """
        return self.folder / f"{partition}.sqlite"

    def get_irregular_rows_path(self, partition: Partition) -> Path | None:
        """Return the path of a partition's DuckDB file of irregular rows, or None if it has none.

        Args:
            partition: `"train"` or `"test"`.
        """
        filename = IRREGULAR_ROWS_FILENAME_PATTERN.format(partition=partition)
        return self.folder / filename if self.description.irregular_tables else None

    def get_labels_path(self, partition: Partition) -> Path | None:
        """Return the path of a partition's DuckDB file of image labels, or None if it has none.

        Queries refer to this file as the catalog `labels`.

        Args:
            partition: `"train"` or `"test"`.
        """
        path = self.labels_directory / f"{partition}.duckdb"
        return path if path.exists() else None


def open_database(folder: str | Path) -> Database:
    """Open an existing database.

    Args:
        folder: A directory that `build` wrote, a data set's directory, or a data set's
            `database` subdirectory.

    Returns:
        The database. Only `database.json` is read; no connection is opened.

    Raises:
        EhrqaError: `database.json` is missing, damaged or in a newer format.
    """
    directory = Path(folder)
    if (directory / "database" / DESCRIPTION_FILENAME).exists():
        directory /= "database"
    description = read_versioned_model(
        DatabaseDescription, directory / DESCRIPTION_FILENAME, "database directory", "build"
    )
    # `build` writes labels/ inside the database directory; a data set has it beside database/.
    is_in_dataset = directory.name == "database" and not (directory / "labels").exists()
    labels_parent = directory.parent if is_in_dataset else directory
    return Database(directory, labels_parent / "labels", description)
