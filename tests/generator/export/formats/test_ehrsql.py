"""Tests of the EHRSQL 2022 export."""

from generator.export.registry import export
from tests.support.exports import TEST_RECORDS, read_json
from tests.support.tiny_dataset import record


def test_ehrsql_export_lists_operations_and_reports_uppercase_literals(
    write_tiny_dataset, output_directory
):
    o_tag = {"agg": {"nlq": "mean", "sql": "AVG", "type": "agg", "sql_pattern": "AVG({0})"}}
    records = [
        record("test", "a", "A?", "SELECT 'Na'", ["Na"], "text", "t", o_tag=o_tag),
        record("test", "b", "B?", "SELECT STRFTIME('%Y', 0) > 'a' OR 'b'", [0], "count", "t"),
        TEST_RECORDS[-1],
    ]
    (notice,) = export(write_tiny_dataset(records), "ehrsql", output_directory)
    first, _, last = read_json(output_directory / "test.json")
    assert notice.startswith("1 queries have capitals")
    assert first["o_tag"] == ["mean"]
    assert last["query"] == "null" and "template" not in last and "answer" not in first
    assert read_json(output_directory / "train.json") == []
