"""Tests of adapting queries and answers to the official scorers."""

import pytest

from generator.export.registry import export
from templates.common.errors import EhrqaError
from tests.support.exports import read_json, run_sqlite_query
from tests.support.tiny_dataset import record


@pytest.mark.parametrize("format_name", ["ehrxqa", "ehrsql"])
def test_exported_query_runs_after_scorer_unescapes_apostrophes(
    write_tiny_dataset, output_directory, format_name
):
    export(write_tiny_dataset(), format_name, output_directory)
    entries = read_json(output_directory / "test.json")
    [query] = [entry["query"] for entry in entries if entry["id"] == "mean-301-2"]
    scorer_query = query.lower().replace("''", "'")
    assert run_sqlite_query(output_directory / "database/test.sqlite", scorer_query) == [(302.0,)]


def test_export_rejects_float_answer_that_differs_from_query_result(
    write_tiny_dataset, output_directory
):
    wrong_record = record("test", "wrong", "Half?", "SELECT 0.5", [0.7], "number", "half")
    with pytest.raises(EhrqaError, match="the query of record wrong does not return its answer"):
        export(write_tiny_dataset([wrong_record]), "ehrsql-2024", output_directory)
