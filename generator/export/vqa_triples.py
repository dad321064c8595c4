"""Read (image, question, answer) triples for the VQA export formats."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import duckdb

from generator.export.modality_check import require_modality
from generator.storage.database import open_database
from generator.storage.records import Record, read_records
from stages.common.splits import PARTITION_BY_SPLIT, Split
from templates.common.errors import EhrqaError


@dataclass(frozen=True)
class VqaTriple:
    """A `vqa` record and the image that it asks about."""

    record: Record
    image_id: str
    image_path: str

    @property
    def answer(self) -> list[str]:
        """The answer as sorted lower-case strings. A boolean is "yes" or "no"."""
        cells = self.record["answer"]
        if self.record["answer_type"] == "boolean":
            return ["yes" if cells[0] else "no"]
        return sorted(str(cell).lower() for cell in cells)


class VqaTripleReader:
    """Reads the answerable `vqa` records of a data set, with their images."""

    def __init__(self, dataset_directory: Path) -> None:
        require_modality(dataset_directory, "vqa")
        self._dataset_directory = dataset_directory
        self._database = open_database(dataset_directory)
        self._referenced_image_paths: set[str] = set()

    def iter_triples(self, split: Split) -> Iterator[VqaTriple]:
        """Yield the triples of `split`. Raise `EhrqaError` if a study is not in the database."""
        image_by_study_id = self._read_study_images(split)
        for record in read_records(self._dataset_directory, [split]):
            if record["modality"] != "vqa" or record["is_impossible"]:
                continue
            study_id = str(record["value"].get("study_id"))
            if study_id not in image_by_study_id:
                raise EhrqaError(
                    f"{self._dataset_directory}: record {record['id']} refers to study {study_id}, "
                    "which is not in the database. Generate the data set again."
                )
            image_id, image_path = image_by_study_id[study_id]
            self._referenced_image_paths.add(image_path)
            yield VqaTriple(record, image_id, image_path)

    def iter_synthetic_images(self) -> Iterator[tuple[Path, str]]:
        """Yield (file path, `image_path`) for the synthetic images of the triples read so far.

        A user's images are never yielded, so that no export copies them.
        """
        if image_directory := self._database.synthetic_images:
            for image_path in sorted(self._referenced_image_paths):
                yield image_directory / image_path, image_path

    def _read_study_images(self, split: Split) -> dict[str, tuple[str, str]]:
        database_path = self._database.get_duckdb_path(PARTITION_BY_SPLIT[split])
        with duckdb.connect(database_path, read_only=True) as connection:
            rows = connection.sql("SELECT study_id, image_id, image_path FROM tb_cxr").fetchall()
        return {str(study_id): (image_id, image_path) for study_id, image_id, image_path in rows}


def copy_image(source_path: Path, output_path: Path) -> None:
    """Copy an image file, creating the parent directories of `output_path`."""
    output_path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source_path, output_path)
