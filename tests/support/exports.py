"""Helpers for the tests of `ehrqa export`."""

import json
import sqlite3
from contextlib import closing

from click.testing import CliRunner

from generator.cli.app import ehrqa
from tests.support.tiny_dataset import standard_records

# The tiny data set's test split. Its last record is unanswerable.
TEST_RECORDS = [record for record in standard_records() if record["split"] == "test"]


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def read_json_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def read_all_files(directory):
    """Return the bytes of every file under `directory`, by relative path."""
    paths = (path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory): path.read_bytes() for path in paths}


def run_sqlite_query(database_path, query):
    with closing(sqlite3.connect(database_path)) as connection:
        return connection.execute(query).fetchall()


def run_generate(*arguments):
    """Run `ehrqa generate` with one job, and assert that it succeeds."""
    result = CliRunner().invoke(ehrqa, ["generate", "--jobs", "1", *map(str, arguments)])
    assert result.exit_code == 0, result.exception


def list_column_names(schema):
    """Return "table.column" for each column index of a `tables.json` entry."""
    tables = schema["table_names_original"]
    return [f"{tables[index]}.{name}" for index, name in schema["column_names_original"]]


def list_foreign_keys(schema):
    """Return the set of (child, parent) column names of a `tables.json` entry."""
    names = list_column_names(schema)
    return {(names[child], names[parent]) for child, parent in schema["foreign_keys"]}
