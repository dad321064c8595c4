import json
import shutil

import duckdb
import pytest

from generator.storage.dataset_edits import update_manifest
from generator.storage.records import read_records
from generator.verify.verifier import verify
from templates.common.errors import EhrqaError


@pytest.fixture
def release_directory(dataset_directory, tmp_path):
    """The manifest and the records of the data set, without their answers."""
    directory = tmp_path / "release"
    directory.mkdir()
    shutil.copy(dataset_directory / "manifest.json", directory)
    for path in dataset_directory.glob("*.jsonl"):
        records = [json.loads(line) for line in path.read_text().splitlines()]
        for gold_record in records:
            del gold_record["answer"]
        (directory / path.name).write_text("\n".join(map(json.dumps, records)))
    update_manifest(directory)
    return directory


def test_restore_recomputes_answers(
    dataset_directory, release_directory, gold_records, tmp_path, run_cli
):
    output_directory = tmp_path / "restored"
    options = ["--db", dataset_directory / "database", "--jobs", 1]
    run_cli("answer", release_directory, *options, "-o", output_directory)
    restored = {record["id"]: record for record in read_records(output_directory, ["test"])}
    assert restored == {
        record_id: record | {"answer": sorted(record["answer"])}
        for record_id, record in gold_records.items()
    }
    assert verify(output_directory, jobs=1).ok


def test_restore_rejects_database_with_other_fingerprint(
    dataset_copy, release_directory, tmp_path, run_cli
):
    with duckdb.connect(dataset_copy / "database" / "test.duckdb") as connection:
        connection.execute("UPDATE labs SET value = value + 1")
    for database_path, output_path in (
        (dataset_copy, tmp_path / "restored"),
        (dataset_copy, tmp_path / "answers.json"),
        (dataset_copy / "test.jsonl", tmp_path / "other-answers.json"),
    ):
        with pytest.raises(EhrqaError, match="fingerprint"):
            run_cli("answer", release_directory, "--db", database_path, "-o", output_path)
        assert not output_path.exists()
