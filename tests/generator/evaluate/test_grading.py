import json
import sqlite3
from contextlib import closing

import pytest

from generator.evaluate.evaluator import evaluate
from generator.evaluate.modality_metrics import METRIC_FUNCTION_BY_MODALITY
from tests.support import tiny_xrays
from tests.support.tiny_dataset import record, write_records


def test_grading_normalizes_written_answers(dataset_directory, gold_records):
    predictions = {record_id: record["answer"] for record_id, record in gold_records.items()} | {
        "mean-301-0": "302.0004",
        "mean-301-1": "[['302']]",
        "mean-301-2": 302,
        "any-301-0": "Yes",
        "any-301-2": False,
        "times-301": [["2104-03-01T08:00:00"], ["2105-03-01 08:00:00"]],
    }
    evaluation = evaluate(dataset_directory / "test.jsonl", predictions)
    assert evaluation.score("RS(N)") == 100
    assert "logical_form_accuracy" not in evaluation.scores["metric"]


def test_grading_uses_query_if_prediction_also_has_gold_answer(dataset_directory, gold_records):
    prediction = {"query": "SELECT 1", "answer": gold_records["times-301"]["answer"]}
    evaluation = evaluate(dataset_directory, {"times-301": prediction})
    assert evaluation.counts["wrong"] == 1
    assert "query was scored, and not answer" in evaluation.notes[0]


def compute_length_metrics(record, predicted):
    return {"correct": predicted is not None, "cells": len(predicted or ()) / 2}


def test_grading_uses_modality_metrics(tmp_path, monkeypatch):
    monkeypatch.setitem(METRIC_FUNCTION_BY_MODALITY, "other", compute_length_metrics)
    records = [
        record("test", record_id, "What?", None, ["x"], "text", "t", modality="other")
        for record_id in "ab"
    ]
    (tmp_path / "test.jsonl").write_text("\n".join(map(json.dumps, records)))
    evaluation = evaluate(tmp_path, {"a": "with meals", "b": "null"})
    assert (evaluation.score("execution_accuracy"), evaluation.score("cells")) == (50, 25)


@pytest.mark.parametrize(("split", "partition"), [("test", "test"), ("valid", "train")])
def test_grading_runs_image_queries_with_labels_and_with_model(
    dataset_copy, run_cli, split, partition
):
    (dataset_copy / "labels").mkdir()
    tiny_xrays.write_labels(dataset_copy / "labels" / f"{partition}.duckdb")
    with closing(sqlite3.connect(dataset_copy / "database" / f"{partition}.sqlite")) as connection:
        connection.executescript("\n".join(tiny_xrays.connect("sqlite").iterdump()))
    format_query = 'SELECT func_vqa("Does the image show pneumonia?", {})'.format
    records = [
        record(split, str(study_id), "?", format_query(study_id), [is_yes], "boolean", "t")
        for study_id, is_yes in ((501, 1), (502, 0), (503, 0), (602, 0))
    ]
    gold_path = dataset_copy / "gold.json"
    gold_path.write_text(json.dumps(records))
    predictions_path = dataset_copy / "predictions.json"
    predictions_path.write_text(json.dumps({record["id"]: record["query"] for record in records}))
    model_path = dataset_copy / "model.py"
    model_path.write_text("def answer_yes(questions): return [True] * len(questions)")
    options = ["--db", dataset_copy, "--vqa-function", f"{model_path}:answer_yes", "--json"]
    result = run_cli("evaluate", gold_path, predictions_path, *options)
    scores = json.loads(result.output)["scores"]["predictions"]
    metrics = ("execution_accuracy", "execution_accuracy_with_model", "RS(0)")
    assert [scores[metric]["value"] for metric in metrics] == [100, 25, 25]


def test_grading_accepts_query_results_in_other_forms(dataset_copy):
    # Patient 301 has the values 301.5 and 302.5, and 301.5 / 7 is 43.0714.
    rows_sql = "FROM labs WHERE subject_id = 301"
    cases = [
        ([1], "boolean", "SELECT 'yes'", "correct"),
        ([1], "boolean", "SELECT 'no'", "wrong"),
        ([1], "count", "SELECT 'yes'", "wrong"),
        (["2104-03-01"], "text", "SELECT '2104-03-01 00:00:00'", "correct"),
        (["2104-03-01"], "text", "SELECT '2104-03-02 00:00:00'", "wrong"),
        ([43.071], "number", f"SELECT ROUND(MIN(value) / 7, 2) {rows_sql}", "correct"),
        ([43.071], "number", f"SELECT printf('%.2f', MIN(value) / 7) {rows_sql}", "correct"),
        ([43.071], "number", f"SELECT ROUND(MIN(value) / 7, 1) {rows_sql}", "wrong"),
        ([43.071], "number", "SELECT 43.07", "correct"),
        # These results equal the rounded gold answer, but their unrounded values differ from it.
        ([43.074], "number", f"SELECT ROUND(MIN(value) / 7, 2) {rows_sql}", "wrong"),
        ([301.504], "number", f"SELECT MIN(value) {rows_sql}", "wrong"),
    ]
    records = [
        record("test", str(index), "?", "SELECT 0", answer, answer_type, "t")
        for index, (answer, answer_type, _, _) in enumerate(cases)
    ]
    predictions = {str(index): sql for index, (_, _, sql, _) in enumerate(cases)}
    evaluation = evaluate(write_records(dataset_copy, records), predictions, jobs=1)
    assert evaluation.questions["outcome"].to_list() == [outcome for *_, outcome in cases]


def test_grading_gives_equivalent_answer_full_note_metrics(tmp_path):
    answer = [["warfarin", "5 mg"]]
    records = [
        record("test", record_id, "?", None, answer, "table", "t", modality="table+note")
        for record_id in "ab"
    ]
    (tmp_path / "test.jsonl").write_text("\n".join(map(json.dumps, records)))
    # The data set has no database, so the second prediction is not run.
    evaluation = evaluate(tmp_path, {"a": [["5 mg", "warfarin"]], "b": "Select one from these"})
    assert evaluation.questions["outcome"].to_list() == ["correct", "wrong"]
    assert evaluation.score("exact_match") == 50
