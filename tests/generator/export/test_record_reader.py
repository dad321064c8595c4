"""Tests of reading a data set for export."""

import pytest
from click.testing import CliRunner

from generator.cli.app import ehrqa
from generator.export.registry import export
from generator.storage.records import read_records
from stages.common.splits import SPLITS
from templates.common.errors import EhrqaError
from tests.support.exports import read_json


def test_export_reports_count_of_unsupported_questions(generated_dataset, output_directory):
    modalities = [record["modality"] for record in read_records(generated_dataset)]
    image_count = modalities.count("image")
    result = CliRunner().invoke(
        ehrqa, ["export", str(generated_dataset), "--format", "ehrsql", "-o", output_directory]
    )
    assert f"Left out {image_count} image questions; --format ehrxqa" in result.output
    exported_count = sum(len(read_json(output_directory / f"{split}.json")) for split in SPLITS)
    assert image_count > 0
    assert exported_count == len(modalities) - image_count


def test_export_rejects_record_count_that_differs_from_manifest(
    write_tiny_dataset, output_directory
):
    dataset_directory = write_tiny_dataset(checksums={})
    split_path = dataset_directory / "test.jsonl"
    split_path.write_text("".join(split_path.read_text().splitlines(keepends=True)[:-2]))
    with pytest.raises(EhrqaError, match="13 records, but the manifest says 15"):
        export(dataset_directory, "chat", output_directory)


@pytest.mark.parametrize("format_name", ["ehrxqa", "ehrsql", "ehrsql-2024", "spider"])
def test_sqlite_formats_reject_other_dialect(write_tiny_dataset, output_directory, format_name):
    with pytest.raises(EhrqaError, match="--dialect sqlite"):
        export(write_tiny_dataset(dialect="postgres"), format_name, output_directory)
