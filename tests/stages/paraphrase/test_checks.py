"""Tests of the rule-based paraphrase checks."""

import pytest

from benchmarks.paraphrase_checks import check_rewordings
from stages.paraphrase.checks import find_rejection_reason, is_near_copy
from tests.support.paths import DOCS_DIRECTORY

AFTER = "Was patient {patient} prescribed {drug} after a diagnosis of {illness} {window}?"
WITHIN = "Which patients got {drug} {within} a diagnosis of {illness} {window}?"
AGE = "How many patients {age_group} were admitted {window}?"


@pytest.mark.parametrize(
    ("original", "old_text", "new_text", "expected_reason"),
    [
        # Errors seen in published data sets: a lost "after", a wider age group, an added "since".
        (AFTER, "after", "with", "direction"),
        (AGE, "{age_group}", "{age_group} and above", "direction"),
        (AGE, "{window}", "since {window}", "direction"),
        (AFTER, "{drug}", "aspirin", "slots"),
        (AFTER, "{drug}", "{drug} or {drug}", "slots"),
        (AFTER, "{drug}", "{{drug}}", "slots"),
        (AFTER, "{drug}", "{Drug}", "slots"),
        (AFTER, "Was", "Sure! Was", "preamble"),
        (AFTER, "Was", "Rewording: Was", "preamble"),
        (AFTER, "{drug}", "**{drug}**", "preamble"),
        (AFTER, "?", "? Yes.", "preamble"),
        (AFTER, "Was patient {patient}", "Patient {patient} was", "not_a_question"),
        (AFTER, "?", "", "not_a_question"),
        (AFTER, "after", "2 days after", "number"),
        (AFTER, "after", "twice after", "number"),
        (AFTER, "Was", "Wasn't", "negation"),
        (AFTER, "a diagnosis", "the first diagnosis", "order"),
        (AFTER, "Was", "Why was", "quantity"),
        (AFTER, "Was", "How was", "answer_type"),
        (AFTER, "prescribed", "allergic to", "subject"),
        (AFTER, "prescribed", "wrongly prescribed", "unknown_word"),
        (AFTER, "patient {patient}", "{patient}, the patient,", "roles"),
        (
            AFTER,
            "{drug} after a diagnosis of {illness}",
            "{illness} after {drug} diagnosis",
            "roles",
        ),
        (
            WITHIN,
            "{drug} {within} a diagnosis of {illness}",
            "{illness} diagnosed {within} {drug}",
            "roles",
        ),
        (AFTER, "{window}", "during {window}", "grammar"),
        (AFTER, "{drug}", "a {drug}", "grammar"),
        (WITHIN, "{within} a", "{within} of a", "grammar"),
        (WITHIN, "a diagnosis of", "diagnosed with", "grammar"),
        (WITHIN, "got {drug}", "got which {drug}", "grammar"),
    ],
)
def test_find_rejection_reason_names_failed_check(original, old_text, new_text, expected_reason):
    assert find_rejection_reason(original, original) is None
    assert find_rejection_reason(original.replace(old_text, new_text), original) == expected_reason


def test_find_rejection_reason_accepts_clause_moved_with_its_object():
    candidate = (
        "Following their {illness} diagnosis, was {drug} ordered for patient {patient} {window}?"
    )
    assert find_rejection_reason(candidate, AFTER) is None


def test_find_rejection_reason_accepts_two_sentences_if_original_has_two():
    original = "Patient {patient} had {item} {window}. Which drugs were prescribed {within} it?"
    candidate = "Patient {patient} got {item} {window}. List the drugs ordered {within} it."
    assert find_rejection_reason(candidate, original) is None


def test_find_rejection_reason_limits_unknown_words():
    candidate = AGE.replace("were", "were formally")
    assert find_rejection_reason(candidate, AGE) == "unknown_word"
    assert find_rejection_reason(candidate, AGE, max_new_words=1) is None
    assert find_rejection_reason(AGE, candidate) == "unknown_word"


def test_is_near_copy_ignores_minor_words():
    assert is_near_copy("please, " + AFTER.replace("a diagnosis", "the diagnosis"), [AFTER])
    assert not is_near_copy("Count the admitted patients {age_group} {window}.", [AGE])


def format_rejection_rate(half, label, max_new_words):
    reason_by_paraphrase = check_rewordings(half, label, max_new_words)
    return f"{sum(map(bool, reason_by_paraphrase.values()))} of {len(reason_by_paraphrase)}"


def test_documented_rejection_rates_match_benchmark():
    guide_text = (DOCS_DIRECTORY / "guides" / "paraphrase.md").read_text()
    for max_new_words in (0, 2):
        for half in ("development", "held_out"):
            changed_rate = format_rejection_rate(half, "changed", max_new_words)
            faithful_rate = format_rejection_rate(half, "faithful", max_new_words)
            expected_row = f"| `{half}` | {max_new_words} | {changed_rate} | {faithful_rate} |"
            assert expected_row in guide_text
