"""Tests of the Spider export."""

from generator.export.registry import export
from tests.support.exports import TEST_RECORDS, read_json, run_sqlite_query
from tests.support.tiny_dataset import record


def test_spider_export_writes_one_gold_line_per_query_and_tokenizes(
    write_tiny_dataset, output_directory
):
    query = "SELECT 'a\tb\nc' FROM labs AS t1 WHERE t1.value >= 1.5 LIMIT 1"
    multiline_record = record(
        "valid", "tab", "What's in 2105-03?", query, ["a\tb\nc"], "text", "tab"
    )
    dataset_directory = write_tiny_dataset([multiline_record, TEST_RECORDS[-1]])
    (notice,) = export(dataset_directory, "spider", output_directory)
    (line,) = (output_directory / "dev_gold.sql").read_text().splitlines()
    sql, db_id = line.split("\t")
    database_path = output_directory / "database" / db_id / f"{db_id}.sqlite"
    assert run_sqlite_query(database_path, sql) == [("a\tb\nc",)]
    (entry,) = read_json(output_directory / "dev.json")
    assert entry["query_toks"][-5:] == ["t1.value", ">=", "1.5", "LIMIT", "1"]
    assert " ".join(entry["query_toks_no_value"]).endswith("t1 . value > = value limit value")
    assert entry["question_toks"][-3:] == ["in", "2105-03", "?"]
    assert "1 unanswerable" in notice and (output_directory / "test_gold.sql").read_text() == ""
