"""Tests of answering `func_vqa` with a user-defined function."""

import pytest

from generator.neuralsql.answerers import CallableAnswerer, VqaError, load_vqa_function
from templates.common.errors import EhrqaError
from tests.support.tiny_xrays import create_query_function

MODEL_SOURCE = """\
import numpy as np

def answer_questions(questions):
    return [
        np.bool_(item.path.name == "502.png")
        if item.question.startswith("Is")
        else [item.image_id, item.study_id]
        for item in questions
    ]
"""


@pytest.fixture
def model_path(tmp_path):
    path = tmp_path / "model.py"
    path.write_text(MODEL_SOURCE)
    return path


def test_callable_answerer_uses_function_loaded_from_file(model_path, tmp_path):
    function = load_vqa_function(f"{model_path}:answer_questions")
    run_query = create_query_function("sqlite", CallableAnswerer(function, tmp_path))
    assert run_query("SELECT study_id FROM tb_cxr WHERE func_vqa('Is it?', study_id)") == [(502,)]
    assert run_query("SELECT func_vqa('Name it', 601)") == [("601",), ("img-601",)]


def test_load_vqa_function_rejects_invalid_reference(model_path, tmp_path):
    for reference in ("model", f"{model_path}:missing", f"{tmp_path}/missing.py:answer_questions"):
        with pytest.raises(EhrqaError):
            load_vqa_function(reference)


@pytest.mark.parametrize(
    "function",
    [lambda _: [None], lambda _: [0.3], lambda _: ["maybe"], lambda _: [], lambda _: 1 / 0],
    ids=["none", "float", "not_yes_or_no", "too_few_answers", "exception"],
)
def test_callable_answerer_fails_on_invalid_result(function):
    run_query = create_query_function("sqlite", CallableAnswerer(function))
    with pytest.raises(VqaError):
        run_query("SELECT func_vqa('Is it?', 501)")
