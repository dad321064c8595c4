import ast
import json
from datetime import datetime

import pytest

from generator.evaluate.answers import answer
from generator.evaluate.ehrsql_conventions import (
    expand_ehrsql_shorthand,
    is_same_ehrsql_answer,
    substitute_current_time,
)
from generator.evaluate.evaluator import evaluate
from templates.common.errors import EhrqaError
from tests.support.tiny_dataset import record, write_database, write_records

NOW = datetime(2100, 1, 2)


def test_shorthand_and_current_time_are_replaced_outside_quotes():
    sql = "strftime('%y-%j', current_time) AND v < = sao2_upper AND d LIKE '%y current_time'"
    expected = (
        "strftime('%Y-%J', '2100-01-02 00:00:00') AND v <= 100.0 AND d LIKE '%y current_time'"
    )
    assert substitute_current_time(expand_ehrsql_shorthand(sql), NOW, "sqlite") == expected
    with pytest.raises(EhrqaError, match="--now"):
        substitute_current_time(sql, None, "sqlite")


def test_data_value_now_is_not_replaced_by_current_time(tmp_path):
    sql = "due = 'now' OR due <> 'NOW' OR due LIKE 'now' OR due IN ('o''clock', 'now') OR t >= {}"
    expected = sql.format("date('2100-01-02 00:00:00')")
    assert substitute_current_time(sql.format("date('now')"), NOW, "sqlite") == expected
    write_database(tmp_path / "database")
    write_records(tmp_path, [record("test", "a", "When?", "SELECT 'now'", ["now"], "text", "t")])
    assert answer(tmp_path, jobs=1).rows == {"a": [["now"]]}


def test_answer_reproduces_published_ehrsql_2024_answers(real_data, tmp_path, run_cli):
    directory = real_data / "ehrsql-2024"
    labels_path, answers_path = directory / "valid" / "label.json", tmp_path / "answers.json"
    options = ["--db", directory / "tables", "--now", "2100-12-31 23:59:00"]
    run_cli("answer", labels_path, *options, "-o", answers_path)
    actual_answers = json.loads(answers_path.read_text())
    published_answers = json.loads((directory / "valid" / "answer.json").read_text())
    matches = [
        is_same_ehrsql_answer(ast.literal_eval(published_answer), actual_answers[question_id])
        for question_id, published_answer in published_answers.items()
        if published_answer != "null"
    ]
    assert matches == [True] * 931
    abstentions = dict.fromkeys(published_answers, "null")
    assert round(evaluate(labels_path, abstentions).score("RS(10)"), 2) == 19.95
