import pytest

from generator.evaluate.predictions import (
    ABSTENTION,
    MISSING_PREDICTION,
    Prediction,
    parse_prediction,
)

QUERY = "SELECT a FROM t WHERE b = ';\n';"


@pytest.mark.parametrize(
    "reply_format",
    [
        "<think>```sql\nSELECT 1\n```</think>\n{}",
        "[THINK]SELECT 1[/THINK]```sql\n{}\n```",
        "SELECT 1 is wrong.</think><answer>{}</answer>",
        "```sql\nSELECT 1\n```\nBetter:\n```sql\n{}",
        "SQL: {}",
        "I would select the column a.\n\n{}\n\nThis returns a.",
        "The query is: {}",
    ],
)
def test_parse_prediction_extracts_final_query(reply_format):
    assert parse_prediction(reply_format.format(QUERY)) == Prediction(query=QUERY)


@pytest.mark.parametrize(
    "sql",
    [
        "select\n  func_vqa('left?', 5)",
        "SELECT 'yes'",
        "-- count\n(SELECT a FROM t)",
        "WITH RECURSIVE n(i) AS (SELECT 1) SELECT i FROM n",
        "FROM t SELECT a",
        "DROP TABLE t",
        "SELECT 1;\nDELETE FROM t",
    ],
)
def test_parse_prediction_keeps_whole_statement(sql):
    assert parse_prediction(sql) == Prediction(query=sql)


@pytest.mark.parametrize(
    "text",
    ["Select Specialty Hospital", "blue cross select", "drop in hematocrit", "with meals", "<5"],
)
def test_parse_prediction_reads_text_with_sql_keyword_as_answer(text):
    assert parse_prediction(text) == Prediction(answer=[(text,)])


def test_parse_prediction_distinguishes_abstention_from_unfinished_reasoning():
    assert parse_prediction("<think>No such table.</think>null") == ABSTENTION
    assert parse_prediction("<think>SELECT a FROM t") == MISSING_PREDICTION


@pytest.mark.parametrize("reply", ["Run `SELECT a FROM t`.", "SELECT a FROM t\n\nThis returns a."])
def test_parse_prediction_removes_prose_after_unterminated_query(reply):
    assert parse_prediction(reply) == Prediction(query="SELECT a FROM t")
