"""Read a data set for export: the records that a format supports, and the databases."""

import shutil
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

import polars as pl

from generator.storage.database import open_database
from generator.storage.manifest import Manifest, read_manifest
from generator.storage.record_batches import iter_record_batches
from generator.storage.records import get_split_path
from stages.common.splits import PARTITIONS, Partition, Split
from templates.common.errors import EhrqaError

SUGGESTED_FORMAT_BY_MODALITY = {
    "image": "ehrxqa",
    "image+table": "ehrxqa",
    "vqa": "mimic-cxr-vqa",
    "note": "squad",
    "table+note": "drugehrqa",
}


def iter_checked_batches(
    dataset_directory: Path,
    manifest: Manifest,
    split: Split,
    extra_columns: Mapping[str, str] | None,
) -> Iterator[pl.DataFrame]:
    """Yield the batches of `iter_record_batches`, then check the record count.

    Raises:
        EhrqaError: The count differs from `manifest`.
    """
    record_count = 0
    for batch in iter_record_batches(dataset_directory, split, extra_columns):
        record_count += len(batch)
        yield batch
    expected_count = manifest.get_kept_count(split)
    if record_count != expected_count:
        raise EhrqaError(
            f"{get_split_path(dataset_directory, split)}: {record_count:,} records, but the "
            f"manifest says {expected_count:,}. If the edit is deliberate, record it with "
            f"`ehrqa update-manifest {dataset_directory}`."
        )


class ExportSource:
    """A data set, restricted to the modalities that one export format supports."""

    def __init__(self, dataset_directory: Path, modalities: Collection[str]) -> None:
        self.dataset_directory = dataset_directory
        self.manifest = read_manifest(dataset_directory)
        self.database = open_database(dataset_directory)
        self._modalities = list(modalities)
        self._excluded_count_by_modality = Counter[str]()
        for template in self.manifest.templates.values():
            if template.modality not in modalities:
                self._excluded_count_by_modality[template.modality] += template.kept
        if self._excluded_count_by_modality.total() == self.manifest.kept:
            raise EhrqaError(
                f"{dataset_directory}: the data set has no {' or '.join(modalities)} questions, "
                "and this format supports no others. Generate some with --modality, or use "
                "--format hf."
            )

    def require_sqlite(self) -> None:
        """Raise `EhrqaError` unless the queries are in the SQLite dialect."""
        if self.manifest.dialect != "sqlite":
            raise EhrqaError(
                f"{self.dataset_directory}: the queries are in the {self.manifest.dialect} "
                "dialect, but this format requires SQLite. Generate the data set with "
                "--dialect sqlite."
            )

    @property
    def db_id(self) -> str:
        """The database's id in the export, derived from the name of its schema map."""
        return self.database.description.schema_map.db_id

    def iter_batches(
        self, split: Split, extra_columns: Mapping[str, str] | None = None
    ) -> Iterator[pl.DataFrame]:
        """Yield the supported records of `split`. `extra_columns` maps column names to SQL."""
        batches = iter_checked_batches(self.dataset_directory, self.manifest, split, extra_columns)
        for batch in batches:
            yield batch.filter(pl.col("modality").is_in(self._modalities))

    def build_exclusion_notices(self) -> list[str]:
        """Return a notice for each excluded modality, which suggests a format that supports it."""
        return [
            f"Left out {count:,} {modality} questions; "
            f"--format {SUGGESTED_FORMAT_BY_MODALITY.get(modality, 'hf')} holds them."
            for modality, count in sorted(self._excluded_count_by_modality.items())
            if count > 0
        ]

    def copy_sqlite_database(self, partition: Partition, output_path: Path) -> None:
        """Copy the SQLite file of `partition`. Image labels are in separate, unexported files."""
        output_path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self.database.get_sqlite_path(partition), output_path)

    def copy_databases(self, output_directory: Path) -> None:
        """Copy the SQLite files of both partitions to `output_directory`/database."""
        for partition in PARTITIONS:
            output_path = output_directory / "database" / f"{partition}.sqlite"
            self.copy_sqlite_database(partition, output_path)
