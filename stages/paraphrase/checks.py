"""The rule-based checks that compare a candidate paraphrase with the original wording."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from stages.paraphrase.slot_roles import find_ungrammatical_bigrams, has_same_slot_roles
from stages.paraphrase.wording_parser import (
    SLOT_PATTERN,
    ParsedWording,
    load_lexicon,
    parse_wording,
)

MIN_NEAR_COPY_SIMILARITY = 0.9  # the fraction of words that two wordings share, in order
# In these lexicon groups, repeating a term changes the meaning, as in a double negation.
COUNT_SENSITIVE_GROUPS = ("number", "negation", "order", "direction")
TOKENS_IGNORED_FOR_SIMILARITY = (*",:;.?", "please", "the")
PREAMBLE_PATTERN = re.compile(
    r"^\W*(?:sure|certainly|okay|ok|of course|here|yes|no|answer|question|q)\b"
    r"|\b(?:paraphras|rephras|reword|rewrit|version|placeholder)"
    r"|\band (?:what|which|when|why|where|how|if so)\b",  # a second question
    re.IGNORECASE,
)
SENTENCE_BREAK_PATTERN = re.compile(r"[.?!]\s+\S")
SPECIAL_CHARACTER_PATTERN = re.compile(r"[^a-zA-Z0-9 ,.:?'-]")


def has_same_slots(candidate: str, wordings: Iterable[str]) -> bool:
    """Return whether `candidate` has exactly the slots of one of `wordings`, and no other brace."""
    slots = sorted(SLOT_PATTERN.findall(candidate))
    if re.search("[{}]", SLOT_PATTERN.sub("", candidate)):
        return False
    return any(slots == sorted(SLOT_PATTERN.findall(wording)) for wording in wordings)


def find_rejection_reason(candidate: str, original: str, max_new_words: int = 0) -> str | None:
    """Return the name of the first check that `candidate` fails against `original`, or None.

    The candidate may add, and may remove, up to `max_new_words` words that are not in the lexicon.
    The names are stored in the bank and the manifest.
    """
    if not has_same_slots(candidate, [original]):
        return "slots"
    if _has_extraneous_text(candidate, original):
        return "preamble"
    parsed_candidate, parsed_original = parse_wording(candidate), parse_wording(original)
    if parsed_candidate.question_type is None:
        return "not_a_question"
    if difference := _find_semantic_difference(parsed_candidate, parsed_original):
        return difference
    if find_ungrammatical_bigrams(parsed_candidate) - find_ungrammatical_bigrams(parsed_original):
        return "grammar"
    candidate_words = set(parsed_candidate.count_terms("word"))
    original_words = set(parsed_original.count_terms("word"))
    added_count = len(candidate_words - original_words)
    removed_count = len(original_words - candidate_words)
    return "unknown_word" if max(added_count, removed_count) > max_new_words else None


def is_near_copy(candidate: str, wordings: Iterable[str]) -> bool:
    """Return whether `candidate` has almost the same sequence of words as one of `wordings`."""
    words = _extract_comparable_words(candidate)
    return any(
        SequenceMatcher(None, words, _extract_comparable_words(wording)).ratio()
        >= MIN_NEAR_COPY_SIMILARITY
        for wording in wordings
    )


def _extract_comparable_words(text: str) -> list[str]:
    tokens = parse_wording(text).tokens
    return [token for token in tokens if token not in TOKENS_IGNORED_FOR_SIMILARITY]


def _has_extraneous_text(candidate: str, original: str) -> bool:
    """Return whether `candidate` has a preamble, new markup or an additional sentence."""
    return bool(
        PREAMBLE_PATTERN.search(SLOT_PATTERN.sub("x", candidate))
        or _find_special_characters(candidate) - _find_special_characters(original)
        or len(SENTENCE_BREAK_PATTERN.findall(candidate))
        > len(SENTENCE_BREAK_PATTERN.findall(original))
    )


def _find_special_characters(text: str) -> set[str]:
    return set(SPECIAL_CHARACTER_PATTERN.findall(SLOT_PATTERN.sub("", text)))


def _find_semantic_difference(candidate: ParsedWording, original: ParsedWording) -> str | None:
    """Return the first lexicon group, or other property, in which the wordings differ, or None."""
    for group in load_lexicon().groups:
        candidate_terms, original_terms = candidate.count_terms(group), original.count_terms(group)
        if set(candidate_terms) != set(original_terms):
            return group
        if group in COUNT_SENSITIVE_GROUPS and candidate_terms != original_terms:
            return group
    if candidate.question_type != original.question_type:
        return "answer_type"
    is_yes_no = candidate.question_type == "yes/no"
    if is_yes_no and candidate.count_terms("universal") != original.count_terms("universal"):
        return "quantity"
    return None if has_same_slot_roles(candidate, original) else "roles"
