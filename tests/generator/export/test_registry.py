"""Tests of `export` that apply to several formats."""

import json

import pytest

from generator.evaluate.evaluator import evaluate
from generator.export.registry import export
from generator.storage import record_batches
from templates.common.errors import EhrqaError
from tests.support.exports import TEST_RECORDS, read_all_files


@pytest.mark.parametrize(
    ("format_name", "query_file", "database_file"),
    [
        ("ehrxqa", "test.json", "database/test.sqlite"),
        ("ehrsql", "test.json", "database/test.sqlite"),
        ("ehrsql-2024", "test/label.json", "database/test.sqlite"),
        ("spider", "test.json", "database/tiny_test/tiny_test.sqlite"),
    ],
)
def test_exported_queries_score_100_as_gold_and_as_predictions(
    write_tiny_dataset, output_directory, format_name, query_file, database_file
):
    dataset_directory = write_tiny_dataset()
    export(dataset_directory, format_name, output_directory)
    query_path = output_directory / query_file
    query_by_id = {record["id"]: record["query"] for record in TEST_RECORDS}
    as_gold = evaluate(query_path, query_by_id, db=output_directory / database_file, jobs=1)
    assert set(as_gold.questions.filter("answerable")["outcome"]) == {"correct"}
    as_predictions = evaluate(dataset_directory, query_path, jobs=1)
    assert as_predictions.score("execution_accuracy") == 100


@pytest.mark.parametrize("format_name", ["ehrsql", "spider", "chat", "release"])
def test_export_is_independent_of_batch_size_bom_and_line_endings(
    write_tiny_dataset, tmp_path, monkeypatch, format_name
):
    dataset_directory = write_tiny_dataset()
    export(dataset_directory, format_name, tmp_path / "expected")
    split_path = dataset_directory / "test.jsonl"
    split_path.write_bytes(b"\xef\xbb\xbf" + split_path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    monkeypatch.setattr(record_batches, "ROWS_PER_BATCH", 7)
    export(dataset_directory, format_name, tmp_path / "actual")
    assert read_all_files(tmp_path / "actual") == read_all_files(tmp_path / "expected")


@pytest.mark.parametrize(
    "line",
    [
        '{"db_id": "tiny", "spl',
        "[1]",
        json.dumps(TEST_RECORDS[0] | {"question": None}),
        json.dumps(TEST_RECORDS[0] | {"answer": "yes"}),
        json.dumps({field: value for field, value in TEST_RECORDS[0].items() if field != "answer"}),
    ],
)
def test_export_locates_invalid_record_and_keeps_previous_export(
    write_tiny_dataset, output_directory, line
):
    dataset_directory = write_tiny_dataset()
    export(dataset_directory, "hf", output_directory)
    expected_files = read_all_files(output_directory)
    with (dataset_directory / "test.jsonl").open("a") as file:
        file.write(line)
    with pytest.raises(EhrqaError, match=r"test\.jsonl:16: "):
        export(dataset_directory, "hf", output_directory)
    assert read_all_files(output_directory) == expected_files


def test_export_with_invalid_arguments_changes_no_files(write_tiny_dataset, output_directory):
    dataset_directory = write_tiny_dataset([TEST_RECORDS[0] | {"modality": "vqa"}])
    with pytest.raises(EhrqaError, match="has no table questions"):
        export(dataset_directory, "spider", output_directory)
    with pytest.raises(EhrqaError, match=r"Choose from .*spider"):
        export(dataset_directory, "_tables", output_directory)
    expected_files = read_all_files(dataset_directory)
    with pytest.raises(EhrqaError, match="would replace"):
        export(dataset_directory, "release", dataset_directory)
    assert read_all_files(dataset_directory) == expected_files
    assert not output_directory.exists()
