"""Render the names in one slot as a question shows them. Each distinct name is formatted once."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import polars as pl

from stages.rendering.expressions import encode_strings, gather_strings
from templates.names.capitals import restore_capitals
from templates.names.punctuation import (
    REPLACEMENT_BY_NOUN,
    contains_noun,
    get_definite_article,
    get_indefinite_article,
    needs_quotation_marks,
)

# The forms of a slot that `SlotNames.rewrite_masks` adds. No wording can have them, because a
# value slot has no forms of its own.
NAME_FORM_PREFIX = "_"
_QUOTABLE_FORM = "_quotable"  # the name, in quotation marks if it needs them
_UNQUOTED_FORM = "_unquoted"  # the name, where the wording quotes it
_ARTICLE_FORM = "_article"  # an article and a space, if the name needs one
_NOUN_FORM_PREFIX = "_noun_"  # a space and the noun, unless the name repeats it

_NOUNS = "|".join(REPLACEMENT_BY_NOUN)


class _ArticleRule(NamedTuple):
    """Which article a name takes, and the patterns around a mask that starts a noun phrase."""

    get_article: Callable[[str], str]
    before: str
    after: str = ""


_UNIT_RULE = _ArticleRule(get_definite_article, r"\b(?:to|in|into|from|at|on)")
_ARTICLE_RULE_BY_KIND = {
    "care_unit": _UNIT_RULE,
    "icu_stay": _UNIT_RULE,
    # A `within` filter ends in a preposition. A name before a noun only modifies that noun.
    "procedure": _ArticleRule(
        get_indefinite_article,
        r"\b(?:ha(?:d|ve)|receiv(?:ed?|ing)|under(?:go|going|went)|show|was"
        r"|with|for|involving|(?:cost|price) of)|\{within\}",
        rf"(?! (?:{_NOUNS})\b)",
    ),
}


class SlotNames:
    """The distinct names of one slot in a frame of questions."""

    def __init__(
        self, slot_name: str, values: pl.Series, kind: str | None, restores_capitals: bool
    ) -> None:
        """Index the strings `values`. `kind` selects the rules for their capitals."""
        distinct, self._indices = encode_strings(values)
        self._slot_name = slot_name
        self._restores_capitals = restores_capitals
        spellings = [_format_name(name, kind, restores_capitals) for name in distinct]
        self._names = [name for name, _ in spellings]
        self._quotable_names = [quotable_name for _, quotable_name in spellings]
        self._joined_names = "\n".join(self._names)
        self._article_rule = rule = _ARTICLE_RULE_BY_KIND.get(kind or "")
        self._articles = list(map(rule.get_article, self._names)) if rule else []

    def rewrite_masks(self, wording: str) -> str:
        """Give the slot's masks their forms, and mask each adjacent noun that a name repeats."""
        mask = re.escape(f"{{{self._slot_name}}}")
        noun_pattern = (
            rf"(?:(?<={mask})|(?<={mask}[\"”'])) ({_NOUNS})(?![\w'-])"
            rf"|(?<=\b[Tt]he) ({_NOUNS})(?= [\"“']?{mask})"
        )
        if (rule := self._article_rule) and any(self._articles):
            article = f"{{{self._slot_name}.{_ARTICLE_FORM}}}"
            pattern = rf"(?:{rule.before}) (?={mask}{rule.after})"
            wording = re.sub(pattern, rf"\g<0>{article}", wording)
        wording = re.sub(noun_pattern, self._mask_noun, wording)
        return re.sub(rf"(\"[^\"]*\"|“[^”]*”|'{mask}')|{mask}", self._add_form, wording)

    def render_form(self, form: str, is_capitalized: bool) -> pl.Expr:
        """Render a form that `rewrite_masks` added. `is_capitalized` if it starts a sentence."""
        if form.startswith(_NOUN_FORM_PREFIX):
            noun = form.removeprefix(_NOUN_FORM_PREFIX)
            replacement = f" {REPLACEMENT_BY_NOUN[noun]}".rstrip()
            texts = [
                replacement if contains_noun(name, noun) else f" {noun}" for name in self._names
            ]
        elif form == _ARTICLE_FORM:
            texts = [article and f"{article} " for article in self._articles]
        else:
            texts = self._quotable_names if form == _QUOTABLE_FORM else self._names
        if is_capitalized and self._restores_capitals:
            texts = list(map(capitalize_first_word, texts))
        return gather_strings(texts, self._indices)

    def _mask_noun(self, match: re.Match[str]) -> str:
        noun = match[1] or match[2]
        # Every distinct mask costs a pass over the questions, so skip one that changes nothing.
        if not contains_noun(self._joined_names, noun):
            return match[0]
        return f"{{{self._slot_name}.{_NOUN_FORM_PREFIX}{noun}}}"

    def _add_form(self, match: re.Match[str]) -> str:
        form = _UNQUOTED_FORM if match[1] else _QUOTABLE_FORM
        return match[0].replace(f"{{{self._slot_name}}}", f"{{{self._slot_name}.{form}}}")


@cache
def _format_name(stored_name: str, kind: str | None, restores_capitals: bool) -> tuple[str, str]:
    """Return the name as a question shows it, and the same with any quotation marks it needs."""
    name = restore_capitals(stored_name, kind) if restores_capitals else stored_name
    return name, f'"{name}"' if needs_quotation_marks(name) else name


def capitalize_first_word(name: str) -> str:
    """Capitalize a first word that is all lower case. A word such as "pH" keeps its spelling."""
    return re.sub(r"^[a-z](?=[a-z]*\b)", lambda match: match[0].upper(), name)
