"""The objects through which Jinja reads `for_each` values and the phrases under `words`."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from templates.common.errors import EhrqaError
from templates.common.paths import TEMPLATES_DIRECTORY
from templates.common.suggestions import format_suggestion
from templates.common.yaml_file import read_yaml
from templates.language.jinja_rendering import JINJA_ENVIRONMENT, RESERVED_ATTRIBUTE_PREFIXES
from templates.language.sandbox import check_size

# Phrases by name and then by attribute, as in vocabulary["lab"]["nouns"].
Vocabulary = Mapping[str, Mapping[str, Any]]

_ARGUMENT_PATTERN = re.compile(r"\{(\d?)\}")  # `{}` means `{0}`


class JinjaPhrase:
    """A `for_each` value or a phrase, as Jinja sees it.

    It prints as its text. Calling it substitutes the arguments for `{}`, `{0}`, `{1}` and so on.
    Its attributes are its keys, if it is a mapping, and the vocabulary's phrases for its text.
    """

    def __init__(self, value: str | Mapping[str, Any], vocabulary: Vocabulary) -> None:
        self._attributes = {} if isinstance(value, str) else value
        self._text = value if isinstance(value, str) else str(value.get("name", ""))
        self._vocabulary = vocabulary

    def __getattr__(self, name: str) -> Any:
        if name.startswith(RESERVED_ATTRIBUTE_PREFIXES):
            raise AttributeError(name)
        attributes = {**self._vocabulary.get(self._text, {}), **self._attributes}
        if name not in attributes:
            hint = f"'{self._text}' has no word '{name}'. {format_suggestion(name, attributes)}"
            return JINJA_ENVIRONMENT.undefined(hint=hint)
        return _to_jinja_phrase(attributes[name], self._vocabulary)

    def __call__(self, *arguments: Any) -> str:
        """Return the text with `arguments` substituted."""
        texts = list(map(str, arguments))
        indices = [int(digit or 0) for digit in _ARGUMENT_PATTERN.findall(self._text)]
        expected_count = max(indices, default=-1) + 1
        if len(texts) < expected_count:
            raise EhrqaError(
                f"the phrase '{self._text}' takes {expected_count} argument(s), "
                f"but got {len(texts)}."
            )
        check_size(sum(len(texts[index]) for index in indices))
        return _ARGUMENT_PATTERN.sub(lambda match: texts[int(match[1] or 0)], self._text)

    def __str__(self) -> str:
        return self._text

    def __bool__(self) -> bool:
        return self._text.lower() not in ("false", "no") if self._text else bool(self._attributes)

    def __float__(self) -> float:
        # Jinja's `int` and `float` filters would turn a ValueError into 0.
        if not re.fullmatch(r"-?\d+(\.\d+)?", self._text):
            raise EhrqaError(f"'{self._text}' is not a number.")
        return float(self._text)

    def __eq__(self, other: object) -> bool:
        return self._text == str(other)

    def __hash__(self) -> int:
        return hash(self._text)


def build_phrase_context(bindings: Mapping[str, Any], *overrides: Vocabulary) -> dict[str, Any]:
    """Return a Jinja context with the `for_each` values in `bindings` and the `words` function.

    The phrases are those of words.yaml, updated with each of `overrides` in order.
    """
    vocabulary = dict(_load_builtin_vocabulary())
    for override in overrides:
        for name, phrases in override.items():
            vocabulary[name] = {**vocabulary.get(name, {}), **phrases}
    context = {name: _to_jinja_phrase(value, vocabulary) for name, value in bindings.items()}
    return {"words": lambda name: _to_jinja_phrase(str(name), vocabulary), **context}


def _to_jinja_phrase(value: Any, vocabulary: Vocabulary) -> Any:
    if isinstance(value, list):
        return [_to_jinja_phrase(item, vocabulary) for item in value]
    return JinjaPhrase("" if value is None else value, vocabulary)


@cache
def _load_builtin_vocabulary() -> Vocabulary:
    vocabulary: Vocabulary = read_yaml(TEMPLATES_DIRECTORY / "words.yaml").data
    return vocabulary
