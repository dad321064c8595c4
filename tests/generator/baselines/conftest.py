import pytest

from tests.support.tiny_dataset import standard_records, write_database, write_records


@pytest.fixture(scope="session")
def dataset_directory(tmp_path_factory):
    """The tiny data set. Read-only."""
    directory = tmp_path_factory.mktemp("tiny")
    write_database(directory / "database")
    return write_records(directory, standard_records())
