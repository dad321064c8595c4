import shutil

import pytest

from generator.verify.verifier import verify
from tests.support.tiny_dataset import standard_records, write_database, write_records


@pytest.fixture(scope="session")
def tiny_database_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("tiny") / "database"
    write_database(directory)
    return directory


@pytest.fixture
def dataset_directory(tiny_database_directory, tmp_path):
    """A copy of the tiny data set that a test may modify."""
    shutil.copytree(tiny_database_directory, tmp_path / "database")
    return write_records(tmp_path, standard_records())


@pytest.fixture
def list_failures(dataset_directory):
    """A function that verifies `dataset_directory` and returns (id, check, message) rows."""

    def run_verify(**options):
        verification = verify(dataset_directory, jobs=1, **options)
        return verification.faults.select("id", "check", "problem").rows()

    return run_verify
