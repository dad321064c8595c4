"""Parse a masked wording into what the checks compare: tokens, terms and the question type."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from templates.common.yaml_file import StrictModel, read_yaml

SLOT_PATTERN = re.compile(r"\{[A-Za-z_][\w.]*\}")
TOKEN_PATTERN = re.compile(rf"{SLOT_PATTERN.pattern}|\d+(?:\.\d+)?|[^\W\d_]+|[,:;.?]")
POLITE_PHRASE_PATTERN = re.compile(
    r"\b(?:(?:can|could|would|will|do) you|(?:can|could|may) (?:i|we)"
    r"|(?:i|we)(?: would like|'d like| need| want))\b"
)
AUXILIARY_VERB_PATTERN = (
    r"(?:is|are|was|were|do|does|did|has|have|had|will|should|can|could|would)\b"
)
QUESTION_WORD_PATTERN = r"(?:what|which|who|whom|whose|when|where|why|how)\b"
IMPERATIVE_VERB_PATTERN = (
    r"(?:please|kindly|tell|give|show|list|name|find|identify|report|state|provide|retrieve|fetch"
    r"|pull|look|check|confirm|verify|determine|calculate|compute|work out|display|return|specify"
    r"|indicate|say|let|get|count|sum|add|total|rank|enumerate|compare|bring|tally|order|tabulate)\b"
)
# Stemming would confuse these with other words, such as "note" with "not".
STEMMING_EXCEPTION_PATTERN = re.compile(
    r"(note|finding|reading)s?|times|counting|noted|ordered|following|every|many|tally"
)
CLAUSE_START_PATTERN = r"(?:^|[,:;.?] )"
# Group 1 matches only at the start of a yes/no question.
DIRECT_QUESTION_PATTERN = re.compile(
    rf"{CLAUSE_START_PATTERN}"
    rf"(?:({AUXILIARY_VERB_PATTERN})|(?:(?:at|by|in|on|for|to|of) )?{QUESTION_WORD_PATTERN})"
)
# Group 1 matches only in a yes/no request, such as "check whether".
INDIRECT_QUESTION_PATTERN = re.compile(rf"\b(?:(whether|if)\b|{QUESTION_WORD_PATTERN})")
MAX_PHRASE_TOKENS = 4  # the length of the longest phrase in the lexicon

QuestionType = Literal["yes/no", "open"]


class _LexiconFile(StrictModel):
    """The schema of `lexicon.yaml`, whose comments explain each key."""

    groups: dict[str, dict[str, str]]
    pivots: str
    universal: str
    neutral: str


@dataclass(frozen=True)
class WordingTerm:
    """A unit of meaning. Synonymous phrases of the lexicon parse to equal terms.

    Attributes:
        group: A group of the lexicon, "universal", "neutral", "slot", or "word" for a word that is
            not in the lexicon.
        name: The name of the meaning in the lexicon, or else the token or its stem.
    """

    group: str
    name: str


@dataclass(frozen=True)
class Lexicon:
    """The contents of `lexicon.yaml`, indexed for matching.

    Attributes:
        term_by_stems: The term for each phrase, by the stems of the phrase's words.
        groups: The groups whose terms a paraphrase must keep, in the order of checking.
        pivots: The names of the terms whose operands cannot be swapped, such as "after".
    """

    term_by_stems: dict[tuple[str, ...], WordingTerm]
    groups: tuple[str, ...]
    pivots: frozenset[str]


@dataclass(frozen=True)
class ParsedWording:
    """A wording with its tokens and terms. Tokens other than slots are in lower case."""

    text: str
    tokens: tuple[str, ...]
    terms: tuple[WordingTerm, ...]
    question_type: QuestionType | None  # None for a statement or a fragment

    def count_terms(self, group: str) -> Counter[str]:
        """Count the terms of `group`, by name."""
        return Counter(term.name for term in self.terms if term.group == group)


@cache
def load_lexicon() -> Lexicon:
    """Load and cache `lexicon.yaml`."""
    lexicon_file = read_yaml(Path(__file__).with_name("lexicon.yaml")).parse_as(_LexiconFile)
    # Each neutral phrase is a term of its own, which is named after its stem.
    groups = {
        "neutral": {"": lexicon_file.neutral},
        "universal": {"all": lexicon_file.universal},
        **lexicon_file.groups,
    }
    term_by_stems = {
        tuple(map(_stem_word, phrase.split())): WordingTerm(group, name or _stem_word(phrase))
        for group, phrases_by_name in groups.items()
        for name, phrases in phrases_by_name.items()
        for phrase in phrases.split(", ")
    }
    pivots = frozenset(lexicon_file.pivots.split(", "))
    return Lexicon(term_by_stems, tuple(lexicon_file.groups), pivots)


@cache
def parse_wording(text: str) -> ParsedWording:
    """Parse the masked wording `text`, and cache the result."""
    normalized_text = _lowercase_outside_slots(text)
    normalized_text = POLITE_PHRASE_PATTERN.sub("please", normalized_text).replace("n't", " not")
    tokens = tuple(TOKEN_PATTERN.findall(normalized_text))
    return ParsedWording(text, tokens, _match_terms(tokens), _detect_question_type(normalized_text))


def _lowercase_outside_slots(text: str) -> str:
    slot_or_text_pattern = rf"({SLOT_PATTERN.pattern})|[^{{]+"
    return re.sub(slot_or_text_pattern, lambda match: match[1] or match[0].lower(), text)


def _stem_word(word: str) -> str:
    """Strip the inflection from `word`.

    The stem need not be a real word, because the lexicon and the wordings use the same function.
    """
    if match := STEMMING_EXCEPTION_PATTERN.fullmatch(word):
        return match[1] or word
    stem = re.sub(r"(?<=\w{3})(?:ies|ied|ings?|ed|es|e|y|(?<![su])s)$", "", word)
    stem = re.sub("ay$", "a", stem)  # "stays" has become "stay", but "stay" has become "sta"
    return re.sub(r"(?<=\w{2})([gmnprt])\1$", r"\1", stem)  # "admitt" becomes "admit"


def _match_terms(tokens: tuple[str, ...]) -> tuple[WordingTerm, ...]:
    """Convert `tokens` to terms, taking the longest lexicon phrase at each position."""
    term_by_stems = load_lexicon().term_by_stems
    stems = tuple(map(_stem_word, tokens))
    terms = []
    start = 0
    while start < len(tokens):
        possible_ends = range(min(start + MAX_PHRASE_TOKENS, len(tokens)), start, -1)
        end = next((end for end in possible_ends if stems[start:end] in term_by_stems), start + 1)
        terms.append(term_by_stems.get(stems[start:end]) or _classify_unknown_token(tokens[start]))
        start = end
    return tuple(terms)


def _classify_unknown_token(token: str) -> WordingTerm:
    if SLOT_PATTERN.fullmatch(token):
        return WordingTerm("slot", token)
    if token[0].isdigit():
        return WordingTerm("number", token)
    if token.isalpha():
        return WordingTerm("word", _stem_word(token))
    return WordingTerm("neutral", token)  # punctuation


def _detect_question_type(normalized_text: str) -> QuestionType | None:
    if not normalized_text.endswith((".", "?")):
        return None
    if "?" in normalized_text and (match := DIRECT_QUESTION_PATTERN.search(normalized_text)):
        return "yes/no" if match[1] else "open"
    if re.search(CLAUSE_START_PATTERN + IMPERATIVE_VERB_PATTERN, normalized_text):
        match = INDIRECT_QUESTION_PATTERN.search(normalized_text)
        return "yes/no" if match and match[1] else "open"
    # The question word can also come later, as in "The patient received which drug?".
    return "open" if re.search(r"\b(?:what|which|how)\b.*\?", normalized_text) else None
