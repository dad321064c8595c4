import pytest

from generator.evaluate.prior import build_prior_rows_from_records, predict_prior_answers


def build_record(answer, template_id="t", answer_type="count", **value):
    return {
        "template_id": template_id,
        "answer_type": answer_type,
        "value": value,
        "answer": answer,
    }


def predict_answers(training_records, questions):
    predictions = predict_prior_answers(
        build_prior_rows_from_records(training_records), build_prior_rows_from_records(questions)
    )
    return [prediction.answer for prediction in predictions]


def test_prior_backs_off_from_slot_values_to_template_to_answer_type():
    training_records = [
        build_record([1], patient_id=101, item="sodium", limit=5),
        *[build_record([2], item="urea")] * 2,
        *[build_record([3], "other")] * 3,
    ]
    questions = [
        build_record([0], limit=5, item="sodium", patient_id=301),
        build_record([0], item="potassium"),
        build_record([0], "unseen"),
        build_record([0], "unseen", "text"),
    ]
    assert predict_answers(training_records, questions) == [[(1,)], [(2,)], [(3,)], None]


@pytest.mark.parametrize("cells", [(7, 3, 3, 7), (3, 7, 7, 3), (*range(999, 0, -1),)])
def test_prior_breaks_tie_by_first_occurrence(cells):
    training_records = [build_record([cell]) for cell in cells]
    assert predict_answers(training_records, [build_record([0])]) == [[(cells[0],)]]


def test_prior_counts_answers_regardless_of_row_order():
    training_records = [build_record(answer) for answer in (["c"], ["b", "a"], ["a", "b"])]
    assert predict_answers(training_records, [build_record([0])]) == [[("a",), ("b",)]]


def test_prior_matches_unanswerable_questions_of_other_templates():
    assert predict_answers([build_record([], "a", None)], [build_record([], "b", None)]) == [[]]


@pytest.mark.parametrize(
    "training_records", [[], [build_record(None)], [build_record(["x"], "other", "text")]]
)
def test_prior_is_undefined_without_similar_training_answer(training_records):
    assert predict_answers(training_records, [build_record([0])]) == []


def test_prior_treats_integral_float_as_integer():
    training_records = [build_record(answer) for answer in ([2], [2], [1], [1], [1.0])]
    training_records.append(build_record(["v1.0"], limit=5.0))
    questions = [build_record([0]), build_record([0], limit=5)]
    assert predict_answers(training_records, questions) == [[(1,)], [("v1.0",)]]
