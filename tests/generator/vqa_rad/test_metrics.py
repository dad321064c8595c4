"""Tests of scoring answers to VQA-RAD questions."""

import pytest

from generator.vqa_rad.metrics import compute_metrics


@pytest.mark.parametrize(
    ("answer", "predicted", "correct"),
    [
        (1, ["Yes."], 1),
        (1, [True], 1),
        (0, [0], 1),
        (1, ["one"], 0),
        (0, ["zero"], 0),
        (0, ["yes no"], 0),
        (0, None, 0),
        ("The left side", ["left side"], 1),
        ("left", ["left or right"], 0),
        ("two", [2.0], 1),
        ("3.4 cm", ["3.4cm"], 1),
        ("3.4 cm", ["3-4 cm"], 0),
        ("1", ["yes"], 0),
    ],
)
def test_compute_metrics_scores_closed_answer_by_exact_match(answer, predicted, correct):
    answer_type = "text" if isinstance(answer, str) else "boolean"
    record = {"answer": [answer], "answer_type": answer_type, "answer_form": "closed"}
    assert compute_metrics(record, predicted) == {"correct": correct, "closed_accuracy": correct}


def test_compute_metrics_scores_open_answer_by_token_overlap():
    record = {"answer": ["Right upper lobe"], "answer_type": "text", "answer_form": "open"}
    assert compute_metrics(record, ["the right lobe"]) == pytest.approx(
        {"correct": 0, "open_accuracy": 0, "open_recall": 2 / 3, "open_f1": 0.8}
    )
