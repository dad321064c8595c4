"""`DataSet`: the Python API's view of a directory that `generate` wrote."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from generator.storage.manifest import Manifest, read_manifest
from generator.storage.record_batches import load
from generator.storage.summary import format_dataset_summary
from stages.common.splits import Split


@dataclass(frozen=True)
class DataSet:
    """A data set that `generate` wrote. It can be passed wherever a path can.

    Attributes:
        folder: The data set's directory.
        manifest: The contents of `manifest.json`.
    """

    folder: Path
    manifest: Manifest

    def __fspath__(self) -> str:
        return str(self.folder)

    def __repr__(self) -> str:
        return f"DataSet({str(self.folder)!r}, {self.manifest.kept:,} questions)"

    def records(self, split: Split | None = None) -> pl.DataFrame:
        """Load the records, as `load` does.

        Args:
            split: The split to load. By default, all three.

        Returns:
            One row per record. The columns `value`, `o_tag`, `v_tag` and `answer` are JSON text.
        """
        return load(self.folder, split)

    def templates(self) -> pl.DataFrame:
        """Tabulate the manifest's statistics for each template.

        Returns:
            One row per template, with `template_id`, the attributes of `TemplateStats` other than
            `dropped` and `splits`, and a column with the record count of each split.
        """
        rows = [
            {
                "template_id": template_id,
                **stats.model_dump(exclude={"dropped", "splits"}),
                **stats.splits,
            }
            for template_id, stats in self.manifest.templates.items()
        ]
        return pl.DataFrame(rows, schema_overrides={"exhausted": pl.List(pl.String)})

    def summary(self) -> str:
        """Return the summary that `ehrqa generate` prints."""
        return format_dataset_summary(self.manifest)


def open_data_set(folder: str | Path) -> DataSet:
    """Open an existing data set.

    Args:
        folder: A directory that `generate` wrote.

    Returns:
        The data set. Only its manifest is read; `DataSet.records` loads the records.

    Raises:
        EhrqaError: `manifest.json` is missing, damaged or in a newer format.
    """
    return DataSet(Path(folder), read_manifest(Path(folder)))
