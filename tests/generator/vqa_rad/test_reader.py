"""Tests of reading VQA-RAD's files."""

import pytest

from generator.vqa_rad.reader import read_questions
from templates.common.errors import EhrqaError
from tests.support.vqa_rad import build_row, write_question_file

REAL_FILE_STEM = "vqa-rad/VQA_RAD Dataset Public"


def test_read_questions_normalizes_types_typos_and_nulls(tmp_path):
    rows = [build_row("0", "a", answer=4, answer_type="CLOSED ", question_type="PRSE, Atrib")]
    [question] = read_questions(write_question_file(tmp_path, rows))
    assert (question.answer, question.answer_type) == ("4", "closed")
    assert (question.question_type, question.question_frame) == ("ATTRIB, PRES", None)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ({"qid": 1}, "not a list of questions"),
        ([build_row(1, "a"), build_row(2, "a", answer="NULL")], "question 2: answer"),
        ([build_row(1, "a"), build_row("1", "b")], "2 questions have the qid 1"),
    ],
)
def test_read_questions_rejects_invalid_file(tmp_path, rows, message):
    with pytest.raises(EhrqaError, match=message):
        read_questions(write_question_file(tmp_path, rows))


@pytest.mark.parametrize("suffix", ["xml", "xlsx"])
def test_read_questions_returns_same_questions_for_every_file_format(real_data, suffix):
    expected_questions = read_questions(real_data / f"{REAL_FILE_STEM}.json")
    actual_questions = read_questions(real_data / f"{REAL_FILE_STEM}.{suffix}")
    pairs = zip(expected_questions, actual_questions, strict=True)
    # The JSON and XML files lack an apostrophe in question 2136.
    assert {expected.qid for expected, actual in pairs if expected != actual} <= {"2136"}
