import pytest

from generator.evaluate.evaluator import evaluate
from generator.report.report_data import read_report_data
from generator.storage.records import read_records
from tests.support.tiny_dataset import record


def compute_report_prior(dataset_directory):
    return 100 * read_report_data(dataset_directory).prior_grades["is_correct"].mean()


def compute_evaluate_prior(dataset_directory):
    abstentions = {record["id"]: "null" for record in read_records(dataset_directory, ["test"])}
    return evaluate(dataset_directory, abstentions, jobs=1).score("execution_accuracy", "prior")


def test_report_prior_equals_evaluate_prior(write_tiny_dataset, generated_dataset):
    for directory in (write_tiny_dataset(), generated_dataset):
        expected = compute_evaluate_prior(directory)
        assert expected > 0
        assert compute_report_prior(directory) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("training_answer", "test_answer", "fields"),
    [
        ([7.361], [7.36], {}),
        ([2], [2.0], {}),
        (["Heparin"], ["heparin"], {}),
        (["Non smoker."], ["non-smoker"], {"modality": "note", "answer_form": "class"}),
    ],
)
def test_report_prior_accepts_equivalent_answer(
    write_tiny_dataset, training_answer, test_answer, fields
):
    records = [
        record(split, split, "What?", None, answer, "text", "t", **fields)
        for split, answer in (("train", training_answer), ("test", test_answer))
    ]
    directory = write_tiny_dataset(records)
    assert compute_report_prior(directory) == compute_evaluate_prior(directory) == 100
