import json

import pytest

from generator.evaluate.evaluator import evaluate
from generator.evaluate.modality_metrics import METRIC_FUNCTION_BY_MODALITY
from tests.support.tiny_dataset import record, write_records


def test_confidence_interval_resamples_templates_not_questions(dataset_copy):
    records = [
        record("test", f"{template_id}{i}", "What?", None, [i], "count", template_id)
        for template_id in "ab"
        for i in range(100)
    ]
    predictions = {
        record["id"]: [-1] if record["template_id"] == "a" else record["answer"]
        for record in records
    }
    scores = evaluate(write_records(dataset_copy, records), predictions).scores
    assert scores.filter(system="predictions", metric="RS(0)").row(0)[2:] == (50, 0, 100)


def compute_class_indicators(record, predicted):
    return {f"is:{record['answer'][0]}": 1} | {f"said:{cell}": 1 for cell in predicted or ()}


def test_macro_f1_averages_true_and_predicted_classes(tmp_path, monkeypatch):
    monkeypatch.setitem(METRIC_FUNCTION_BY_MODALITY, "other", compute_class_indicators)
    records = [
        record("test", str(i), "?", None, [label], "text", "t", modality="other")
        for i, label in enumerate("xxxy")
    ]
    (tmp_path / "test.jsonl").write_text("\n".join(map(json.dumps, records)))
    evaluation = evaluate(tmp_path, dict(enumerate("xyzy")))
    assert evaluation.score("macro_f1") == pytest.approx(100 * (2 / 4 + 2 / 3 + 0) / 3)
