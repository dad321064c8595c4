"""Compare names by their words, ignoring case and punctuation."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

_TOKEN_PATTERN = re.compile(r"[^\W\d_]+|\d+(?:\.\d+)?|[%#]")
_TERM_TOKEN_PATTERN = re.compile(r"(?:[^\W\d_]|\*)+|\d+(?:\.\d+)?|[%#]")

type Tokens = tuple[str, ...]


class Term(NamedTuple):
    """How a question names one value of a slot. The ith hint defines each form's ith phrase."""

    phrases: Mapping[str, Sequence[str]]  # by form
    hints: Sequence[str]


@lru_cache(maxsize=1 << 16)
def tokenize_name(name: str) -> Tokens:
    """Return the words, numbers and the signs % and # of `name`, in lower case."""
    return tuple(_TOKEN_PATTERN.findall(name.casefold()))


def normalize_name(name: str) -> Tokens:
    """Return a key that is equal for "0.9% sodium chloride" and "Sodium Chloride 0.9 %"."""
    return tuple(sorted(tokenize_name(name)))


def remove_article(phrase: str) -> str:
    """Return `phrase` without a leading "a", "an" or "the"."""
    return re.sub(r"^(?:an?|the) ", "", phrase)


def pluralize_phrase(phrase: str) -> str:
    """Return "ACE inhibitors or ARBs" for "an ACE inhibitor or ARB".

    A phrase without an article is uncountable, so "insulin" gives "types of insulin".
    """
    if (noun := remove_article(phrase)) == phrase:
        return f"types of {phrase}"
    noun = re.sub(r"(?<=[a-z]{2})(?= or )|$", "s", noun)
    noun = re.sub(r"(?<=[^aeiou])ys(?= or |$)", "ies", noun)
    return re.sub(r"([sx]|[cs]h)s(?= or |$)", r"\1es", noun)


class TermSet:
    """Words and phrases to find in names. In a term, `*` stands for any letters."""

    def __init__(self, terms: Iterable[str]) -> None:
        patterns = [
            re.escape(" ".join(_TERM_TOKEN_PATTERN.findall(term.casefold()))).replace(r"\*", r"\S*")
            for term in terms
        ]
        self._pattern = re.compile(rf"(?<!\S)(?:{'|'.join(patterns)})(?!\S)") if patterns else None

    def occurs_in(self, tokens: Tokens) -> bool:
        """Return whether a term matches whole, consecutive `tokens`."""
        return bool(self._pattern and self._pattern.search(" ".join(tokens)))
