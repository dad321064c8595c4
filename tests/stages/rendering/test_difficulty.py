import polars as pl

from generator.evaluate.evaluator import evaluate
from generator.storage.records import read_records
from stages.rendering.difficulty import build_difficulty_expression, rate_difficulty
from tests.support.tiny_dataset import record

LEVEL_BY_QUERY = {
    "SELECT sex FROM patients WHERE id = 1": "easy",
    "SELECT COUNT(*) FROM labs WHERE name = 'select, join, it''s a case over (max('": "easy",
    'SELECT "order by", max_value, count FROM cases': "easy",
    "select max(value) from labs join items using (item)": "medium",
    "SELECT value FROM labs JOIN items USING (item) ORDER BY time LIMIT 1": "medium",
    "SELECT value FROM (SELECT value, RANK() OVER (ORDER BY time) AS rnk FROM labs)": "hard",
    "SELECT name FROM (SELECT name, RANK() OVER (ORDER BY COUNT(*)) AS rnk "
    "FROM labs JOIN items USING (item) GROUP BY name)": "extra",
}


def test_difficulty_depends_on_structure_and_not_on_literals():
    expected = list(LEVEL_BY_QUERY.values())
    assert list(map(rate_difficulty, LEVEL_BY_QUERY)) == expected
    frame = pl.DataFrame({"query": list(LEVEL_BY_QUERY)})
    assert frame.select(build_difficulty_expression(pl.col("query")))["query"].to_list() == expected


def test_generated_record_has_difficulty_of_its_query(clinic_dataset, generated_dataset):
    counts = clinic_dataset.records().filter(template_id="total")  # COUNT(*) of one table
    assert counts["difficulty"].unique().to_list() == ["easy"]
    for generated in read_records(generated_dataset):
        assert (generated["difficulty"] is None) == generated["is_impossible"]


def test_evaluate_groups_by_difficulty_field_or_else_by_query(write_tiny_dataset):
    records = [
        record("test", "a", "One?", "SELECT 1", [1], "count", "a", difficulty="extra"),
        record("test", "b", "Two?", "SELECT (SELECT 2)", [2], "count", "b"),
    ]
    evaluation = evaluate(write_tiny_dataset(records), {"a": [1], "b": [3]}, jobs=1)
    assert evaluation.questions["difficulty"].to_list() == ["extra", "medium"]
    summary = evaluation.summary(["difficulty"])
    assert summary.index("\nmedium") < summary.index("\nextra")
