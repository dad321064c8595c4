import pytest
from click.testing import CliRunner

from generator.cli.app import ehrqa
from generator.verify.verifier import verify
from tests.support.tiny_dataset import standard_records, write_records


@pytest.mark.parametrize("dialect", ["sqlite", "duckdb", "postgres"])
def test_verify_accepts_valid_dataset(dataset_directory, dialect):
    write_records(dataset_directory, standard_records(), dialect)
    verification = verify(dataset_directory, shuffled=True, jobs=1)
    summary = verification.summary()
    assert (verification.ok, verification.records, verification.queries) == (True, 45, 42), summary
    assert ("run on DuckDB, not on PostgreSQL" in summary) == (dialect == "postgres")


def test_verify_reports_truncated_and_missing_files(dataset_directory):
    text = (dataset_directory / "test.jsonl").read_text()
    (dataset_directory / "test.jsonl").write_text(text[:-20])
    (dataset_directory / "valid.jsonl").unlink()
    result = CliRunner().invoke(ehrqa, ["verify", str(dataset_directory), "--jobs", "1"])
    assert result.exit_code == 1
    for expected_message in (
        "test.jsonl:15: not a whole record",
        "test.jsonl has 14 records, but the manifest says 15",
        "valid.jsonl: No such file",
        "template lab.mean has 0 valid records, not 3",
    ):
        assert expected_message in result.output


def test_verify_continues_after_malformed_line(dataset_directory):
    path = dataset_directory / "train.jsonl"
    path.write_text('{"id": "trunc\n' + path.read_text())
    verification = verify(dataset_directory, jobs=1)
    assert verification.counts == {"file": 2}  # the checksum and the line
    assert f"{path}:1: " in verification.summary()
    assert (verification.records, verification.queries) == (45, 42)


def test_verify_accepts_dataset_without_records(dataset_directory):
    assert verify(write_records(dataset_directory, []), jobs=1).ok
