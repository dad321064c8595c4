"""Restore the usual capitals of a name that a database stores in lower case."""

import re
from dataclasses import dataclass
from functools import cache
from string import digits

from templates.common.paths import NAME_RULES_DIRECTORY
from templates.common.yaml_file import StrictModel, read_yaml

_WORD_PATTERN = re.compile(r"[^\W_]+")


class _Section(StrictModel):
    words: dict[str, str] = {}
    phrases: list[str] = []
    upper_case: list[str] = []


class _LexiconFile(StrictModel):
    common: _Section
    by_kind: dict[str, _Section]  # by a comma-separated list of kinds


@dataclass(frozen=True)
class _Lexicon:
    """The rules for one kind. Spellings are keyed by their lower-case form."""

    spelling_by_word: dict[str, str]
    phrase_pattern: re.Pattern[str]
    spelling_by_phrase: dict[str, str]
    upper_case_patterns: list[re.Pattern[str]]


def restore_capitals(name: str, kind: str | None) -> str:
    """Return `name` with its usual capitals, such that the result in lower case equals `name`.

    `kind` is the kind of an item, or the role of another value. A name that already has a capital
    is returned unchanged.
    """
    if name != name.lower():
        return name
    lexicon = _build_lexicon(kind)
    characters = list(name)
    # Each step overrides the previous one, and none changes the length.
    for pattern in lexicon.upper_case_patterns:
        for match in pattern.finditer(name):
            characters[match.start() : match.end()] = match[0].upper()
    for match in _WORD_PATTERN.finditer(name):
        if spelling := _find_word_spelling(match[0], lexicon):
            characters[match.end() - len(spelling) : match.end()] = spelling
    for match in lexicon.phrase_pattern.finditer(name):
        characters[match.start() : match.end()] = lexicon.spelling_by_phrase[match[0]]
    return "".join(characters)


def _find_word_spelling(word: str, lexicon: _Lexicon) -> str | None:
    """Return the spelling of `word`, or of the part that follows its leading digits."""
    return lexicon.spelling_by_word.get(word) or lexicon.spelling_by_word.get(word.lstrip(digits))


@cache
def _load_lexicon_file() -> _LexiconFile:
    return read_yaml(NAME_RULES_DIRECTORY / "capitals.yaml").parse_as(_LexiconFile)


@cache
def _build_lexicon(kind: str | None) -> _Lexicon:
    file = _load_lexicon_file()
    sections = [file.common]
    sections += (section for kinds, section in file.by_kind.items() if kind in kinds.split(", "))
    words = " ".join(group for section in sections for group in section.words.values()).split()
    phrases = {phrase.lower(): phrase for section in sections for phrase in section.phrases}
    alternatives = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
    return _Lexicon(
        {word.lower(): word for word in words},
        re.compile(rf"(?<![a-z])(?:{alternatives})\b"),
        phrases,
        [re.compile(pattern) for section in sections for pattern in section.upper_case],
    )
