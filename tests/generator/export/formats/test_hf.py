"""Tests of the Hugging Face export."""

import json

import pyarrow.parquet as pq
import yaml

from generator.export.registry import export
from tests.support.exports import TEST_RECORDS
from tests.support.tiny_dataset import record


def test_hf_export_has_fixed_schema_and_preserves_all_fields(
    write_tiny_dataset, generated_dataset, output_directory, tmp_path
):
    evidence = [{"text": "100 µg", "start": 1, "end": 7}]
    note_record = record(
        "test", "n", "Dose?", "SELECT 1", [[1, "µg"]], "table", "n", modality="note"
    )
    records = [*TEST_RECORDS, note_record | {"evidence": evidence, "table_answer": None}]
    export(write_tiny_dataset(records), "hf", output_directory)
    export(generated_dataset, "hf", tmp_path / "other")
    table = pq.read_table(output_directory / "data/test.parquet")
    assert table.schema == pq.read_schema(tmp_path / "other/data/validation.parquet")
    for row, expected in zip(table.to_pylist(), records, strict=True):
        parsed = {name: json.loads(row[name]) for name in ("value", "o_tag", "v_tag", "answer")}
        extra = json.loads(row.pop("extra"))
        assert row | parsed | extra == expected | {"hint": "", "difficulty": None}
    front_matter = (output_directory / "README.md").read_text().split("---\n")[1]
    [config] = yaml.safe_load(front_matter)["configs"]
    assert config["data_files"] == [{"split": "test", "path": "data/test.parquet"}]
    assert [path.name for path in (output_directory / "data").iterdir()] == ["test.parquet"]
