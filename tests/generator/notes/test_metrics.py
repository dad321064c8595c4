import pytest
from sklearn.metrics import accuracy_score, f1_score

from generator.evaluate.evaluator import evaluate
from generator.notes.metrics import compute_note_metrics


@pytest.mark.parametrize(
    ("gold_answer", "predicted_answer", "exact_match", "token_f1", "first_span_f1"),
    [
        (["a CT", "p.o."], ["PO", "ct"], 1, 1, 1),
        (["40 mg", "20 mg"], ["40mg"], 0, 2 / 3, 1),
        (["1.5 mg"], ["15 mg"], 0, 0.5, 0.5),
        (["vitamin A"], ["vitamin"], 0, 2 / 3, 2 / 3),
        (["1/2"], ["1-2"], 0, 0.8, 0.8),
        (["-5"], ["5"], 0, 2 / 3, 2 / 3),
        (["HER2+"], ["HER2-"], 0, 0.8, 0.8),
        (["<5"], [">5"], 0, 0.5, 0.5),
        (["fever"], None, 0, 0, 0),
    ],
)
def test_compute_note_metrics_scores_normalized_spans(
    gold_answer, predicted_answer, exact_match, token_f1, first_span_f1
):
    metrics = compute_note_metrics({"answer": gold_answer, "answer_form": "span"}, predicted_answer)
    actual = [metrics[name] for name in ("exact_match", "token_f1", "first_span_f1")]
    assert actual == pytest.approx([exact_match, token_f1, first_span_f1])


def test_evaluate_reports_span_and_class_metrics(sample_note_dataset, read_raw_records):
    records = [
        record for record in read_raw_records(sample_note_dataset) if record["split"] == "test"
    ]
    class_records = [record for record in records if record.get("answer_form") == "class"]
    gold_cells = [record["answer"][0] for record in class_records]
    gold_labels = [{0: "no", 1: "yes"}.get(cell, cell) for cell in gold_cells]
    predicted_labels = [label if i % 3 else "yes" for i, label in enumerate(gold_labels)]
    predictions = {record["id"]: record["answer"] for record in records}
    for record, label in zip(class_records, predicted_labels, strict=True):
        predictions[record["id"]] = [label.upper()]

    result = evaluate(sample_note_dataset, predictions, jobs=1)

    scores = dict(result.scores.filter(system="predictions").select("metric", "value").iter_rows())
    assert scores["exact_match"] == scores["token_f1"] == 100
    expected_macro_f1 = f1_score(gold_labels, predicted_labels, average="macro")
    assert scores["macro_f1"] == pytest.approx(100 * expected_macro_f1)
    expected_accuracy = accuracy_score(gold_labels, predicted_labels)
    assert scores["class_accuracy"] == pytest.approx(100 * expected_accuracy)
