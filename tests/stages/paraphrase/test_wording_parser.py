"""Tests of parsing masked wordings."""

import pytest

from stages.paraphrase.wording_parser import parse_wording


@pytest.mark.parametrize(
    ("first_word", "second_word"), [("note", "not"), ("ever", "every"), ("find", "findings")]
)
def test_parse_wording_distinguishes_words_with_similar_stems(first_word, second_word):
    assert parse_wording(first_word).terms != parse_wording(second_word).terms
