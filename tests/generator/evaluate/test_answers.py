import json

import pytest

from generator.evaluate import entry_files
from generator.evaluate.answers import answer, is_answer_file
from templates.common.errors import EhrqaError


def test_answer_command_reports_failures_and_preserves_user_file(
    dataset_directory, tmp_path, run_cli
):
    queries_path, answers_path = tmp_path / "valid.json", tmp_path / "answers.json"
    queries = {"max": "SELECT MAX(subject_id) FROM labs", "drop": "DROP TABLE labs"}
    queries_path.write_text(json.dumps(queries))
    command = ["answer", queries_path, "--db", dataset_directory]
    for _ in range(2):  # the second run overwrites the output of the first
        result = run_cli(*command, "-o", answers_path, "--jobs", 1)
        assert result.exit_code == 1
        assert json.loads(answers_path.read_text()) == {"max": [[201]]}
        assert "drop: not authorized" in result.output
    with pytest.raises(EhrqaError, match="not an earlier output"):
        run_cli(*command, "-o", queries_path)


def test_answer_rejects_split_that_differs_from_split_file(dataset_directory):
    with pytest.raises(EhrqaError, match=r"--split valid: .* has the test split"):
        answer(dataset_directory / "test.jsonl", split="valid")


def test_answer_rounds_halves_as_ehrsql_scorer_does(dataset_directory, tmp_path):
    path = tmp_path / "label.json"
    path.write_text(json.dumps({"a": "SELECT 0.0625"}))
    assert answer(path, db=dataset_directory, jobs=1).rows == {"a": [[0.062]]}


def test_is_answer_file_rejects_file_above_size_limit(tmp_path, monkeypatch):
    path = tmp_path / "answers.json"
    entry_files.write_entries(path, {"a": [[1]]})
    assert is_answer_file(path)
    monkeypatch.setattr(entry_files, "MAX_FILE_BYTES", 5)
    assert not is_answer_file(path)


def test_answer_runs_each_query_on_partition_of_its_id(dataset_directory, tmp_path):
    path = tmp_path / "predictions.json"
    ids = ("mean-201-0", "times-301")
    path.write_text(json.dumps(dict.fromkeys(ids, "SELECT MAX(subject_id) FROM labs")))
    rows = answer(path, db=dataset_directory, jobs=1).rows
    assert rows == {"mean-201-0": [[201]], "times-301": [[302]]}
