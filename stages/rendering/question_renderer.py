"""Fill a template's wordings for a frame of questions, as Polars expressions."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np
import polars as pl

from stages.common.arrays import IntArray
from stages.rendering.expressions import ROW_INDEX_COLUMN, fill_placeholders, gather_strings
from stages.rendering.slot_names import NAME_FORM_PREFIX, SlotNames, capitalize_first_word
from stages.rendering.slot_terms import PHRASE_COUNT, SlotTerms
from stages.rendering.slot_values import render_value_text
from stages.sampling.calendar import NO_WINDOW_INDEX, get_calendar
from templates.common.placeholders import (
    PLACEHOLDER_PATTERN,
    convert_masks_to_placeholders,
    format_placeholder,
)
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.query import CompileTarget
from templates.compiler.time_phrases import PHRASES_PER_FILTER

# Takes a slot's name and its number of phrases, and returns each question's index into them.
type PhraseSampler = Callable[[str, int], IntArray]

CAPITALIZE_PREFIX = "^"  # on the name of a placeholder that starts a sentence


@cache
def normalize_wording(wording: str, absent_window: str | None) -> str:
    """Convert the masks of `wording` to placeholders, and capitalize its start.

    The slot `absent_window` is removed, together with the punctuation that sets it off.
    """
    if absent_window:
        mask = re.escape(f"{{{absent_window}}}")
        wording = re.sub(
            rf"\({mask}\)|, {mask},|^{mask}[,:;]?|[,:;] {mask}(?=[?.,:;]|$)|{mask}", "", wording
        )
        wording = re.sub(r" +(?=[?.,:;)])", "", " ".join(wording.split()))
    text = convert_masks_to_placeholders(wording)
    if match := PLACEHOLDER_PATTERN.match(text):
        return format_placeholder(CAPITALIZE_PREFIX + match[1]) + text[match.end() :]
    return capitalize_first_letter(text)


def capitalize_first_letter(text: str) -> str:
    """Convert the first letter to upper case and, unlike `str.capitalize`, keep the others."""
    return text[:1].upper() + text[1:]


class QuestionRenderer:
    """Builds the expressions that render some questions of one template.

    The expressions apply to the attribute `frame`, or to any subset of its rows.
    """

    def __init__(
        self, template: CompiledTemplate, target: CompileTarget, frame: pl.DataFrame
    ) -> None:
        """Prepare to render `frame`, which has a column `p_<slot>` for each slot."""
        self.template = template
        self.target = target
        self.frame = frame.with_row_index(ROW_INDEX_COLUMN)
        self.calendar = get_calendar(target.now)
        self.slot_indices = {
            name: frame[f"p_{name}"].to_numpy()
            for name in (*template.operation_slots, *template.window_slots)
        }
        # For each window slot: its distinct windows, and each row's index into them.
        self._unique_windows = {
            name: np.unique(self.slot_indices[name], return_inverse=True)
            for name in template.window_slots
        }
        self._names_by_slot = {
            name: SlotNames(name, frame[f"p_{name}"], kind, target.has_lower_case_names)
            for name, kind in template.kind_by_name_slot.items()
            if frame[f"p_{name}"].dtype == pl.String and name not in template.term_sources
        }
        self.terms_by_slot = {
            name: SlotTerms(name, frame[f"p_{name}"], source)
            for name, source in template.term_sources.items()
        }

    def render_question(
        self,
        wordings: Sequence[str],
        wording_indices: IntArray | None = None,
        sample_phrases: PhraseSampler | None = None,
        *,
        mask_values: bool = False,
    ) -> pl.Expr:
        """Render each question in the wording `wordings[wording_indices[i]]`, or in the first.

        Operations and windows use their first phrase unless `sample_phrases` chooses another.
        With `mask_values`, value slots show their names instead of their values.
        """
        if not mask_values:
            for names in (self._names_by_slot | self.terms_by_slot).values():
                wordings = [names.rewrite_masks(text) for text in wordings]
        patterns = [normalize_wording(text, None) for text in wordings]
        pattern_indices = wording_indices
        for name in self.template.window_slots:
            is_absent = self.slot_indices[name] == NO_WINDOW_INDEX
            if is_absent.any():  # those rows use a copy of their wording without the window
                patterns += [normalize_wording(text, name) for text in wordings]
                offsets = is_absent * len(wordings)
                pattern_indices = offsets if pattern_indices is None else pattern_indices + offsets
        render_placeholder = partial(
            self._render_text_placeholder, sample_phrases=sample_phrases, mask_values=mask_values
        )
        return fill_placeholders(patterns, pattern_indices, render_placeholder)

    def render_text(self, masked_text: str) -> pl.Expr:
        """Fill the masks of `masked_text`, without a question's quoting and capitalization."""
        pattern = convert_masks_to_placeholders(masked_text)
        return fill_placeholders([pattern], None, self._render_text_placeholder)

    def _render_text_placeholder(
        self,
        placeholder: str,
        sample_phrases: PhraseSampler | None = None,
        mask_values: bool = False,
    ) -> pl.Expr:
        """Render a wording's placeholder, whose syntax is `[^]slot[.form]`."""
        is_capitalized = placeholder.startswith(CAPITALIZE_PREFIX)
        slot_name, _, form = placeholder.removeprefix(CAPITALIZE_PREFIX).partition(".")
        form = form or "default"
        if terms := self.terms_by_slot.get(slot_name):
            if mask_values:
                return pl.lit(f"{{{slot_name}}}")
            indices = sample_phrases(slot_name, PHRASE_COUNT) if sample_phrases else 0
            return terms.render_phrase(
                form, indices, capitalize_first_word if is_capitalized else str
            )
        slot = self.template.value_slots.get(slot_name)
        if slot is None:
            return self._render_phrase(slot_name, form, sample_phrases, is_capitalized)
        if form.startswith(NAME_FORM_PREFIX):
            return self._names_by_slot[slot_name].render_form(form, is_capitalized)
        if mask_values:
            text = pl.lit(f"{{{slot_name}}}")
        else:
            text = render_value_text(self.template, self.frame, slot_name, form)
        if is_capitalized and slot.visual_tag:  # other values keep the case that the data have
            return text.str.head(1).str.to_uppercase() + text.str.slice(1)
        return text

    def _render_phrase(
        self, slot_name: str, form: str, sample_phrases: PhraseSampler | None, is_capitalized: bool
    ) -> pl.Expr:
        """Render the phrase for each question's window, or for its choice of an operation."""
        phrase_lists: list[Sequence[str]]
        if slot_name in self.template.window_slots:
            windows, list_indices = self._unique_windows[slot_name]
            phrase_lists = [self.calendar.get_phrases(window) for window in windows.tolist()]
        else:
            choices = self.template.operation_slots[slot_name].choices.values()
            phrase_lists = [choice.words[form] for choice in choices]
            list_indices = self.slot_indices[slot_name]
        # Flatten the lists to `phrase_count` entries each. A shorter list repeats its phrases.
        phrase_count = PHRASES_PER_FILTER if sample_phrases else 1
        texts = [phrases[i % len(phrases)] for phrases in phrase_lists for i in range(phrase_count)]
        if is_capitalized:
            texts = [capitalize_first_letter(text) for text in texts]
        phrase_indices = sample_phrases(slot_name, phrase_count) if sample_phrases else 0
        return gather_strings(texts, list_indices * phrase_count + phrase_indices)
