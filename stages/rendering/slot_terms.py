"""Render a slot whose value is the key of a `Term`, such as the name of a concept."""

import re
from collections.abc import Callable, Sequence

import polars as pl

from stages.common.arrays import IntArray
from stages.rendering.expressions import encode_strings, gather_strings
from templates.compiler.slots import BARE_FORM, TermSource
from templates.terminology.tokens import Term

# Each question draws one of this many indices, and a shorter list of phrases repeats.
PHRASE_COUNT = 12

# In these contexts, a concept takes no article: "their first opioid order".
_PRECEDING_WORDS = (
    r"[Tt]he|[Aa]ny|[Nn]o|[Tt]heir|[Tt]otal|(?<!in )[Ww]hich|[Ww]hat|new|many|much|one|another"
    r"|first|last|next|(?!(?:[Ww]hat|[Ww]ho|[Tt]hat|[Ii]t)'s)\S+'s|\{order\}"
    r"|(?:diagnos[ie]s|dx|cases) of"
)
_FOLLOWING_NOUNS = (
    r"(?:order|prescription|dose|test|lab|level|result|value|reading|procedure|treatment|sample"
    r"|specimen)s?|diagnos[ie]s|therapy|use"
)
# These say what kind of thing a stored name is, which a concept's phrase makes clear by itself.
_KIND_LABEL_PATTERN = r"\bthe procedure (?={mask})|(?<={mask}) as a treatment\b"


class SlotTerms:
    """The distinct terms of one slot in a frame of questions."""

    def __init__(self, slot_name: str, keys: pl.Series, source: TermSource) -> None:
        distinct_keys, self._indices = encode_strings(keys)
        self._slot_name = slot_name
        self._terms = list(map(source.get_term, distinct_keys))

    def rewrite_masks(self, wording: str) -> str:
        """Give each mask the form without an article, if its context needs that."""
        mask = re.escape(f"{{{self._slot_name}}}")
        wording = re.sub(_KIND_LABEL_PATTERN.format(mask=mask), "", wording)
        pattern = rf"(?<!\S)((?:{_PRECEDING_WORDS}) ){mask}|{mask}(?= (?:{_FOLLOWING_NOUNS})\b)"
        return re.sub(pattern, rf"\1{{{self._slot_name}.{BARE_FORM}}}", wording)

    def render_phrase(
        self, form: str, phrase_indices: IntArray | int, transform: Callable[[str], str] = str
    ) -> pl.Expr:
        """Render each question's phrase of `form`, after `transform` is applied to it."""
        return self._gather(lambda term: [*map(transform, term.phrases[form])], phrase_indices)

    def render_hint(self, phrase_indices: IntArray | int) -> pl.Expr:
        """Render the definition of each question's phrase, after a space, if it has one."""
        return self._gather(lambda term: [h and f" {h}" for h in term.hints], phrase_indices)

    def _gather(
        self, get_texts: Callable[[Term], Sequence[str]], phrase_indices: IntArray | int
    ) -> pl.Expr:
        text_lists = map(get_texts, self._terms)
        texts = [texts[i % len(texts)] for texts in text_lists for i in range(PHRASE_COUNT)]
        return gather_strings(texts, self._indices * PHRASE_COUNT + phrase_indices)
