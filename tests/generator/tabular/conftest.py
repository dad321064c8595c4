import duckdb
import pytest

from generator.tabular.table_reader import TableReader
from tests.support.doses import DOSE_COLUMNS


@pytest.fixture(scope="module")
def connection():
    with duckdb.connect() as connection:
        yield connection


@pytest.fixture
def load_rows(connection, tmp_path):
    """A function that writes text or bytes as the table `doses`, loads it and returns its rows."""

    def load_rows(
        content, columns=DOSE_COLUMNS, filename="doses.csv", parse_options=None, **kwargs
    ):
        (tmp_path / filename).write_bytes(content.encode() if isinstance(content, str) else content)
        TableReader(connection, tmp_path, parse_options).load_table("doses", columns, **kwargs)
        return connection.sql("FROM doses").fetchall()

    return load_rows
