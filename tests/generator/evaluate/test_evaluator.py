import json
import signal
import sys
import time

import psutil
import pytest

from generator.evaluate.evaluator import evaluate
from templates.common.errors import EhrqaError


def test_evaluate_computes_expected_scores(dataset_directory, correct_predictions):
    predictions = correct_predictions | {
        "mean-301-0": "SELECT 302",  # correct, with a different logical form
        "mean-301-1": correct_predictions["mean-301-1"].replace("SELECT", "select\n"),
        "mean-302-0": "SELECT 302",
        "mean-302-1": "SELECT nurse FROM labs",
        "times-301": "null",
        "times-302": None,
        "none-test": "SELECT 1",
        "unknown-id": "SELECT 1",
    }
    del predictions["any-301-0"]
    evaluation = evaluate(dataset_directory, predictions, jobs=1)
    # Of the 14 answerable questions, 9 are correct, 1 wrong, 1 failed, 1 missing and 2 abstained.
    # The unanswerable question is answered, which is also wrong.
    assert list(evaluation.counts.values()) == [15, 14, 9, 2, 2, 1, 1]
    expected = {
        "logical_form_accuracy": 8 / 14,
        "execution_accuracy": 9 / 14,
        "F1_ans": 2 * 11 / (14 + 13),
        "F1_exe": 2 * 9 / (14 + 13),
        "RS(0)": 9 / 15,
        "RS(5)": (9 - 5 * 4) / 15,
        "RS(10)": (9 - 10 * 4) / 15,
        "RS(N)": (9 - 15 * 4) / 15,
    }
    assert {metric: evaluation.score(metric) / 100 for metric in expected} == pytest.approx(
        expected
    )
    assert evaluation.score("RS(10)", "abstain-all") == pytest.approx(100 / 15)
    # Two in three yes/no answers are yes, in training and in the 6 test questions.
    assert evaluation.score("execution_accuracy", "prior") == pytest.approx(100 * 4 / 14)
    breakdown = json.loads(evaluation.to_json())["breakdown"]

    def get_accuracy(group_field, group):
        return breakdown[group_field][group]["predictions"]["execution_accuracy"]["value"]

    assert (get_accuracy("seen", "seen"), get_accuracy("seen", "unseen")) == (75, 0)
    assert (
        get_accuracy("time_filter", "abs-year-in") == get_accuracy("template", "lab.any") == 83.33
    )
    assert "1 failed like mean-302-1: no such column: nurse" in evaluation.summary()
    assert "such as unknown-id" in evaluation.summary()


def test_evaluate_rejects_predictions_for_another_split(dataset_directory, tmp_path):
    path = tmp_path / "predictions.json"
    path.write_text('{"mean-201-0": "null"}')
    with pytest.raises(EhrqaError, match="--split"):
        evaluate(dataset_directory, path)


def test_evaluate_stops_query_worker_on_sigint(dataset_directory, tmp_path):
    endless_sql = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT SUM(i) FROM n"
    predictions_path = tmp_path / "predictions.json"
    predictions_path.write_text(json.dumps({"times-301": endless_sql}))
    program = (
        "import signal; from generator.cli.app import main; "
        "signal.signal(signal.SIGINT, signal.default_int_handler); main()"
    )
    arguments = ["evaluate", dataset_directory, predictions_path, "--timeout", "9999"]
    process = psutil.Popen([sys.executable, "-c", program, *arguments])
    try:
        # Wait until the worker has used enough CPU time to be running the query.
        while not any(sum(child.cpu_times()[:2]) > 0.3 for child in process.children()):
            assert process.poll() is None
            time.sleep(0.05)
        (worker,) = process.children()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 1
        assert not worker.is_running()
    finally:
        if process.is_running():
            process.kill()
