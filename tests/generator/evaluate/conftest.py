import shutil

import pytest
from click.testing import CliRunner

from generator.cli.app import ehrqa
from tests.support.tiny_dataset import standard_records, write_database, write_records


@pytest.fixture(scope="session")
def dataset_directory(tmp_path_factory):
    """The tiny data set, with the template `lab.times` only in the test split. Read-only."""
    directory = tmp_path_factory.mktemp("tiny")
    write_database(directory / "database")
    records = [
        record
        for record in standard_records()
        if record["split"] == "test" or record["template_id"] != "lab.times"
    ]
    return write_records(directory, records)


@pytest.fixture
def dataset_copy(dataset_directory, tmp_path):
    """A copy of `dataset_directory` that a test may modify."""
    return shutil.copytree(dataset_directory, tmp_path / "copy")


@pytest.fixture
def gold_records():
    """The records of the test split, by id."""
    return {record["id"]: record for record in standard_records() if record["split"] == "test"}


@pytest.fixture
def correct_predictions(gold_records):
    return {record_id: record["query"] or "null" for record_id, record in gold_records.items()}


@pytest.fixture
def run_cli():
    def run_command(*arguments):
        return CliRunner().invoke(ehrqa, list(map(str, arguments)), catch_exceptions=False)

    return run_command
