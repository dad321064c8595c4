"""Score an answer to a VQA-RAD question."""

import re
from collections import Counter
from typing import Any

from generator.storage.records import Record

ARTICLES = {"a", "an", "the"}
NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
NUMERAL_BY_WORD = {word: str(number) for number, word in enumerate(NUMBER_WORDS.split())}
YES_NO_BY_TOKEN = {"1": "yes", "true": "yes", "0": "no", "false": "no"}
# Punctuation is dropped, except for a decimal point, `<` and `>`, which change the meaning.
_TOKEN_PATTERN = re.compile(r"\d*\.\d+|\d+|[^\W\d_]+|[<>]")


def compute_metrics(record: Record, predicted: list[Any] | None) -> dict[str, float]:
    """Return the metrics of the answer `predicted`, which is None if there is none.

    Every answer is scored by exact match. An open answer also gets token recall and F1.
    """
    synonyms = YES_NO_BY_TOKEN if record["answer_type"] == "boolean" else NUMERAL_BY_WORD
    expected_tokens = _tokenize_answer(record["answer"], synonyms)
    predicted_tokens = _tokenize_answer(predicted or [], synonyms)
    exact_match = float(bool(predicted_tokens) and predicted_tokens == expected_tokens)
    if record["answer_form"] == "closed":
        return {"correct": exact_match, "closed_accuracy": exact_match}
    overlap_count = (Counter(expected_tokens) & Counter(predicted_tokens)).total()
    return {
        "correct": exact_match,
        "open_accuracy": exact_match,
        "open_recall": overlap_count / max(1, len(expected_tokens)),
        "open_f1": 2 * overlap_count / max(1, len(expected_tokens) + len(predicted_tokens)),
    }


def _tokenize_answer(cells: list[Any], synonyms: dict[str, str]) -> list[str]:
    """Return case-folded tokens without articles, each replaced by its entry in `synonyms`."""
    text = " ".join(f"{cell:g}" if isinstance(cell, float) else str(cell) for cell in cells)
    tokens = _TOKEN_PATTERN.findall(text.casefold())
    return [synonyms.get(token, token) for token in tokens if token not in ARTICLES]
