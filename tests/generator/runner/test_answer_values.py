"""Tests of converting and comparing answers."""

import numpy as np
import polars as pl
import pytest

from generator.runner.answer_values import is_same_answer, round_cell, to_answer
from stages.execution.batch_results import _normalize_column


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (["a", "b"], [("b",), ("a",)], True),
        (["a", "a", "b"], ["a", "b", "b"], False),
        (["a"], ["A"], False),
        ([1], [1.0], True),
        ([0.1], [0.101], True),
        ([0.1], [0.1011], False),
        (["389"], [389], False),
        ([None], ["None"], False),
        ([10**17], [10**17 + 1], False),
        ([7.5], [float("inf")], False),
        ([7.5], [float("nan")], False),
        ([7.5], [10**400], False),
        ([["a", 1], ["b", 2]], [["a", 2], ["b", 1]], False),
        ([["a", 1]], [[1, "a"]], False),
        ([[1, 2]], [1], False),
        ([[1.0, 9], [1.0005, 2]], [[1.0006, 9], [1.0001, 2]], True),
        ([[1.0, 9], [1.0, 2]], [[1.0, 9], [1.0, 9]], False),
    ],
)
def test_is_same_answer_compares_multisets_with_tolerance(first, second, expected):
    assert is_same_answer(first, second) == is_same_answer(second, first) == expected


def test_to_answer_rounds_floats_and_unwraps_single_column():
    assert to_answer([(1 / 3,), ("a",)]) == [0.333, "a"]
    assert repr(to_answer([("a", -0.0001)])) == "[['a', 0.0]]"


def test_round_cell_rounds_halves_away_from_zero_like_batch_engine():
    assert to_answer([(0.0625,), (-2.0625,), (1e308,)]) == [0.063, -2.063, 1e308]
    values = [*(np.arange(-5000, 5000) / 2000).tolist(), 123456789012.3456]
    assert list(map(round_cell, values)) == _normalize_column(pl.Series(values)).to_list()
