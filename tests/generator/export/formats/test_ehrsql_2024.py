"""Tests of the EHRSQL 2024 export."""

import ast

from generator.evaluate.evaluator import evaluate
from generator.export.registry import export
from tests.support.exports import TEST_RECORDS, list_column_names, list_foreign_keys, read_json
from tests.support.tiny_dataset import record


def test_ehrsql_2024_answers_match_scorer_results(write_tiny_dataset, output_directory):
    tie_record = record("test", "half", "Half?", "SELECT 2.0625", [2.063], "number", "half")
    query = "SELECT 'it''s 1.5', 2 UNION SELECT 'a', 10"
    rows = [["it's 1.5", 2], ["a", 10]]
    table_record = record("test", "rows", "Rows?", query, rows, "table", "rows")
    dataset_directory = write_tiny_dataset([*TEST_RECORDS, tie_record, table_record])
    export(dataset_directory, "ehrsql-2024", output_directory)
    questions = read_json(output_directory / "test/data.json")["data"]
    labels = read_json(output_directory / "test/label.json")
    answers = read_json(output_directory / "test/answer.json")
    assert answers["half"] == "[['2.062']]"  # Python rounds ties to even
    assert answers["rows"] == """[['a', '10'], ["it's 1.5", '2']]"""
    assert answers["times-301"] == "[['2104-03-01 08:00:00'], ['2105-03-01 08:00:00']]"
    assert answers["none-test"] == labels["none-test"] == "null"
    assert questions[0] == {field: TEST_RECORDS[0][field] for field in ("id", "question")}
    evaluation = evaluate(
        output_directory / "test/answer.json",
        output_directory / "test/label.json",
        db=output_directory / "database/test.sqlite",
    )
    assert evaluation.score("execution_accuracy") == 100


def test_ehrsql_2024_export_has_structure_of_official_files(
    real_data, generated_dataset, output_directory
):
    official_directory = real_data / "ehrsql-2024"
    export(generated_dataset, "ehrsql-2024", output_directory)
    [schema] = read_json(output_directory / "tables.json")
    [official_schema] = read_json(official_directory / "tables.json")
    assert list(schema) == list(official_schema)
    assert set(schema["column_types"]) == set(official_schema["column_types"])
    column_names = set(list_column_names(schema))
    expected_keys = {key for key in list_foreign_keys(official_schema) if set(key) <= column_names}
    assert len(expected_keys) > 20
    assert expected_keys <= list_foreign_keys(schema)
    for directory in (official_directory, output_directory):
        data, labels, answers = (
            read_json(directory / "valid" / f"{name}.json") for name in ("data", "label", "answer")
        )
        assert list(data) == ["version", "data"] and list(data["data"][0]) == ["id", "question"]
        assert [entry["id"] for entry in data["data"]] == list(labels) == list(answers)
        rows = [
            row for text in answers.values() if text != "null" for row in ast.literal_eval(text)
        ]
        assert {type(cell) for row in rows for cell in row} == {str}
