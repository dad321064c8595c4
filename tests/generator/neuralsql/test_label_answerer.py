"""Tests of answering VQA questions from the image labels."""

import pytest

from generator.neuralsql.answerers import Study, VqaRequest
from generator.neuralsql.label_answerer import LabelAnswerer
from tests.support.tiny_xrays import write_labels


def answer_question(answerer, question, study_id):
    return answerer.answer_batch([VqaRequest(question, Study(str(study_id), "", ""))])[0]


@pytest.mark.parametrize(
    ("question", "study_id", "expected"),
    [
        ("Does the image show pneumonia in the right lung?", 501, False),
        ("Does the image show any tubes/lines?", 501, True),
        ("Does the image show any abnormalities?", 503, False),
        ("Does the image show any technical issues in the left lung?", 503, True),
        ("Does the image show both mass and atelectasis?", 502, True),
        ("Does the image show both mass and atelectasis in the left lung?", 502, False),
        ("Does the image show either any diseases or any tubes/lines?", 601, True),
        ("Does the image show atelectasis but not mass?", 502, False),
        ("Does the image show mass in both the left lung and the right lung?", 502, False),
        ("Does the image show mass in either the left lung or the right lung?", 502, True),
        ("Which diseases and tubes/lines does the image show?", 501, ("ij line", "pneumonia")),
        ("Which abnormalities does the image show in the neck?", 501, ("ij line",)),
        (
            "Which abnormalities does the image show in the right lung but not in the left lung?",
            502,
            ("mass",),
        ),
        ("Which regions show atelectasis but not mass?", 502, ("left lung",)),
        ("Which regions show any abnormalities?", 501, ("left lung", "neck")),
        ("Which regions do not show atelectasis?", 501, ("right lung",)),
        ("Which anatomical findings does the image not show in the left lung?", 502, ("mass",)),
        ("Which abnormalities does the image not show?", 501, ("mass",)),
        ("Which of AP and PA is the view?", 502, ("pa",)),
        ("Which of mass and pneumonia does the image show?", 601, ("pneumonia",)),
        ("Which of the left lung and the right lung shows pneumonia?", 602, ()),
        ("Is the heart wider than half of the thorax?", 501, True),
        ("Is the heart wider than half of the thorax?", 502, False),
        ("Is the upper mediastinum wider than a third of the thorax?", 501, True),
        ("Is the upper mediastinum wider than a third of the thorax?", 502, False),
        ("Is the view PA?", 501, False),
        ("Is the patient male?", 601, True),
        ("What is the sex of the patient?", 501, ("f",)),
    ],
)
def test_label_answerer_answers_every_question_form(label_answerer, question, study_id, expected):
    assert answer_question(label_answerer, question, study_id) == expected


def test_label_answerer_returns_error_for_unknown_label(label_answerer, tmp_path):
    verdicts = [(501, "mass", 1), (501, "pneumonia", 0), (502, "mass", 0)]
    regionless_answerer = LabelAnswerer(write_labels(tmp_path / "no_regions.duckdb", verdicts))
    assert (
        answer_question(regionless_answerer, "Does the image show mass but not pneumonia?", 501)
        is True
    )
    assert answer_question(regionless_answerer, "Does the image show mass?", 502) is False
    for answerer, question, study_id in [
        (label_answerer, "Is the heart wider than half of the thorax?", 503),
        (label_answerer, "Does the image show pneumonia in the neck?", 501),
        (label_answerer, "Does the image show scoliosis?", 501),
        (label_answerer, "Does the image show mass?", 777),
        (regionless_answerer, "Does the image show pneumonia?", 502),
        (regionless_answerer, "Does the image show either mass or pneumonia?", 502),
        (regionless_answerer, "Does the image show mass in the left lung?", 502),
        (regionless_answerer, "Does the image show any abnormalities?", 502),
        (regionless_answerer, "Which regions show mass?", 501),
        (regionless_answerer, "Which regions do not show mass?", 501),
        (regionless_answerer, "Which diseases does the image show?", 501),
    ]:
        assert "unknown" in str(answer_question(answerer, question, study_id)), question
