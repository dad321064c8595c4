"""The metrics with which `evaluate` scores the answer to a note question."""

import re
from collections import Counter
from typing import Any

from generator.notes.evidence import has_span_answer
from generator.storage.records import Record

# As in SQuAD, tokenization ignores case, punctuation and articles. Decimal points, signs and
# fraction bars are kept, because 1.5 mg is not 15 mg, and 1/2 is not 1-2. A final "a" is kept, as
# in "vitamin A".
TOKEN_PATTERN = re.compile(r"[<>≤≥+]|^-(?=[.\d])|(?<=\d)/(?=\d)|\d*\.\d+|\d+|[^\W\d_]+")
ARTICLE_PATTERN = re.compile(r"\b(a|an|the)\s+(?=\w)")
INNER_PUNCTUATION_PATTERN = re.compile(r"(?<=[a-z])[.'\u2019]|(?<=\d),(?=\d{3})")
YES_NO_BY_BOOLEAN_TEXT = {"1": "yes", "true": "yes", "0": "no", "false": "no"}
CLASS_LABELS = (
    *("yes", "no", "present", "absent", "possible", "questionable", "unmentioned", "unknown"),
    *("current smoker", "past smoker", "current or past smoker", "non-smoker"),
)

Tokens = tuple[str, ...]


def compute_note_metrics(record: Record, predicted_answer: list[Any] | None) -> dict[str, float]:
    """Score `predicted_answer` against the answer of `record`, and return metrics from 0 to 1.

    The record's `answer_form` selects the metrics. None scores as an empty answer.
    """
    if record.get("answer_form") == "class":
        return _compute_class_metrics(record["answer"][0], predicted_answer or [])
    gold_spans = _tokenize_unique_spans(record["answer"])
    predicted_spans = _tokenize_unique_spans(predicted_answer or [])
    exact_match = float(set(gold_spans) == set(predicted_spans))
    token_f1 = _compute_token_f1(sum(gold_spans, ()), sum(predicted_spans, ()))
    metrics = {"exact_match": exact_match, "token_f1": token_f1}
    if not has_span_answer(record):
        return metrics
    # An extractive model returns one span, which SQuAD compares with the closest gold span.
    first_span = predicted_spans[0] if predicted_spans else None
    first_span_f1_scores = [_compute_token_f1(span, first_span or ()) for span in gold_spans]
    return metrics | {
        "correct": exact_match,
        "first_span_exact_match": float(first_span in gold_spans),
        "first_span_f1": max(first_span_f1_scores, default=0),
    }


def _tokenize_cell(cell: Any) -> Tokens:
    text = " ".join(map(str, cell)) if isinstance(cell, list | tuple) else str(cell)
    normalized_text = INNER_PUNCTUATION_PATTERN.sub("", text.casefold())
    normalized_text = ARTICLE_PATTERN.sub("", normalized_text)
    # An answer of only punctuation, such as "--", is compared as written.
    return tuple(TOKEN_PATTERN.findall(normalized_text) or text.split())


def _tokenize_unique_spans(cells: list[Any]) -> list[Tokens]:
    return list(dict.fromkeys(map(_tokenize_cell, cells)))


def _compute_token_f1(gold_tokens: Tokens, predicted_tokens: Tokens) -> float:
    common_count = (Counter(gold_tokens) & Counter(predicted_tokens)).total()
    return 2 * common_count / (len(gold_tokens) + len(predicted_tokens)) if common_count else 0


def _normalize_class_label(cell: Any) -> Tokens:
    boolean_text = str(cell).strip().lower().removesuffix(".0")
    return _tokenize_cell(YES_NO_BY_BOOLEAN_TEXT.get(boolean_text, cell))


_CLASS_LABEL_BY_TOKENS = {_normalize_class_label(label): label for label in CLASS_LABELS}


def _compute_class_metrics(gold_cell: Any, predicted_answer: list[Any]) -> dict[str, float]:
    """Return the accuracy, and the indicators from which `evaluate` computes macro-F1.

    `is:LABEL` marks the gold class, and `said:LABEL` marks the predicted class, if it is known.
    """
    gold_tokens = _normalize_class_label(gold_cell)
    gold_label = _CLASS_LABEL_BY_TOKENS.get(gold_tokens, " ".join(gold_tokens))
    is_correct, predicted_label = False, None
    if len(predicted_answer) == 1:
        predicted_tokens = _normalize_class_label(predicted_answer[0])
        is_correct = predicted_tokens == gold_tokens
        predicted_label = gold_label if is_correct else _CLASS_LABEL_BY_TOKENS.get(predicted_tokens)
    accuracy = float(is_correct)
    metrics = {"correct": accuracy, "class_accuracy": accuracy, f"is:{gold_label}": 1}
    if predicted_label:
        metrics[f"said:{predicted_label}"] = 1
    return metrics
