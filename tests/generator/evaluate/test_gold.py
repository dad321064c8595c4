import json
import sqlite3
from contextlib import closing

import pytest

from generator.evaluate.answers import answer
from generator.evaluate.evaluator import evaluate


def test_gold_file_in_ehrsql_2022_or_ehrxqa_format_is_answered_and_scored(tmp_path):
    gold_path, database_path = tmp_path / "test.json", tmp_path / "ehr.db"
    with closing(sqlite3.connect(database_path)) as connection, connection:
        connection.execute("CREATE TABLE tb_cxr_plus AS SELECT 5 AS study_id, 1 AS relation")
    vqa_query = 'select func_vqa("is it?", 5)'
    records = [
        {"id": 0, "query": vqa_query, "_gold_program": "select relation from tb_cxr_plus"},
        {"id": 1, "query": "select strftime('%y', current_time)", "t_tag": ["rel-year-this", ""]},
        {"id": 2, "query": "nan", "is_impossible": True},
        {"id": 3, "query": "select 1 where 0"},
    ]
    gold_path.write_text(json.dumps(records))
    options = {"db": database_path, "now": "2105-12-31 23:59:00", "jobs": 1}
    rows = answer(gold_path, **options).rows
    assert rows == {"0": [[1]], "1": [["2105"]], "2": [], "3": []}
    assert evaluate(gold_path, rows, **options).score("RS(N)") == 100
    evaluation = evaluate(gold_path, {0: vqa_query, 1: "select 2105", 2: "null"}, **options)
    assert evaluation.questions["outcome"].to_list() == [
        "failed",
        "correct",
        "abstained",
        "missing",
    ]
    assert evaluation.score("logical_form_accuracy") == pytest.approx(100 / 3)
