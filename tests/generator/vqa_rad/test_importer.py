"""Tests of importing VQA-RAD as a data set."""

from generator.evaluate.evaluator import evaluate
from generator.vqa_rad.importer import import_vqa_rad
from tests.support.vqa_rad import build_row, write_question_file


def test_imported_dataset_is_scored_separately_for_closed_and_open_answers(tmp_path):
    rows = [
        build_row(0, "a", phrase_type="test_freeform"),
        build_row(1, "a", phrase_type="test_freeform", answer="No"),
        build_row(2, "a", phrase_type="test_freeform", answer="Left lung", answer_type="OPEN"),
    ]
    import_vqa_rad(write_question_file(tmp_path, rows), tmp_path / "out", published_split=True)
    (tmp_path / "predictions.json").write_text('{"0": "yes", "1": "Yes", "2": "the left"}')
    scores = evaluate(tmp_path / "out", tmp_path / "predictions.json").scores
    value_by_metric = dict(scores.filter(system="predictions").select("metric", "value").rows())
    assert value_by_metric["closed_accuracy"] == 50
    assert value_by_metric["open_accuracy"] == 0
    assert value_by_metric["open_recall"] == 50
