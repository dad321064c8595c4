"""Derive templates from others: unanswerable edits, and counterparts that take concepts."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import count

import regex

from templates.common.errors import EhrqaError, UnsupportedTemplateError
from templates.common.placeholders import MASK_PATTERN
from templates.language.model import Family

# An edit inherits the keys that define the question, and none that define the answer.
INHERITED_KEYS = (
    "for_each",
    "scope",
    "needs",
    "witness",
    "slots",
    "concepts",
    "distinct",
    "question",
    "hint",
)
EDIT_MISMATCH_REASON = "the edit matches none of its wordings"
REGEX_TIMEOUT_SECONDS = 2.0  # per search
MAX_REGEX_EXPANSION = 100_000

_FIRST_HELD_OUT_INDEX = 2
# Matches an escape sequence (group 1), or a `{` that does not start a repeat count.
_ESCAPE_OR_LITERAL_BRACE_PATTERN = re.compile(r"(\\N\{|\\.)|\{(?!\d*,?\d*\})")


def is_held_out(index: int) -> bool:
    """Return whether the wording at `index` is kept out of the train split: every third is."""
    return index % 3 == _FIRST_HELD_OUT_INDEX


def derive_family(edit: Family, original: Family) -> Family:
    """Return `edit`, with the `INHERITED_KEYS` that it does not set taken from `original`.

    A concept counterpart inherits every key, and its `hint` adds to the original's.
    """
    if edit.is_concept_counterpart:
        own_values = {key: getattr(edit, key) for key in edit.model_fields_set}
        joined_values = {"id": f"{edit.id}.{original.id}", "hint": [*original.hint, *edit.hint]}
        return original.model_copy(update=own_values | joined_values)
    inherited_keys = (key for key in INHERITED_KEYS if key not in edit.model_fields_set)
    return edit.model_copy(update={key: getattr(original, key) for key in inherited_keys})


def apply_edit(
    wordings: Sequence[str], replacements_by_pattern: Mapping[str, Sequence[str]]
) -> list[str]:
    """Edit each wording with the first pattern that matches it, and omit those that none matches.

    A held-out wording gets a replacement from a held-out index and stays at a held-out index, so
    that no phrase in the train split identifies a test question as unanswerable. If only train
    wordings or only held-out wordings match, the last match also serves the other split, with that
    split's replacement. Raises `UnsupportedTemplateError` if no wording matches.
    """
    edited_by_index = {
        index: edited
        for index, wording in enumerate(wordings)
        if (edited := _edit_wording(wording, index, replacements_by_pattern))
    }
    if not edited_by_index:
        raise UnsupportedTemplateError(EDIT_MISMATCH_REASON)
    train_wordings = [text for index, text in edited_by_index.items() if not is_held_out(index)]
    held_out_wordings = [text for index, text in edited_by_index.items() if is_held_out(index)]
    last_match = wordings[max(edited_by_index)]
    if not train_wordings:
        train_wordings = [_edit_wording(last_match, 0, replacements_by_pattern)]
    elif not held_out_wordings and len(wordings) > _FIRST_HELD_OUT_INDEX:
        held_out_wordings = [
            _edit_wording(last_match, _FIRST_HELD_OUT_INDEX, replacements_by_pattern)
        ]
    if len(train_wordings) == 1:
        return train_wordings + held_out_wordings[:1]
    interleaved = []
    for index in count():
        remaining = held_out_wordings if is_held_out(index) else train_wordings
        if not remaining:
            break
        interleaved.append(remaining.pop(0))
    return interleaved


def _edit_wording(
    wording: str, index: int, replacements_by_pattern: Mapping[str, Sequence[str]]
) -> str:
    """Apply the first pattern that matches, with its replacement for `index`. Return "" if none."""
    for pattern, replacements in replacements_by_pattern.items():
        replacement = replacements[index % len(replacements)]
        edited = _replace_first_match(*_adapt_masks(pattern, replacement, wording), wording)
        if edited is not None:
            return edited
    return ""


def _adapt_masks(pattern: str, replacement: str, wording: str) -> tuple[str, str]:
    """Return `pattern` and `replacement` with each slot in the form that `wording` prints.

    `{finding}` then matches `{finding.noun}`. This applies only to a slot that the replacement
    keeps, because a phrase that stands in for one form need not fit the grammar of another.
    """
    for mask in MASK_PATTERN.findall(wording):
        default_mask = f"{{{mask.partition('.')[0]}}}"
        if default_mask not in wording and (default_mask in replacement or r"\g<0>" in replacement):
            pattern = pattern.replace(default_mask, f"{{{re.escape(mask)}}}")
            replacement = replacement.replace(default_mask, f"{{{mask}}}")
    return pattern, replacement


def _replace_first_match(pattern: str, replacement: str, text: str) -> str | None:
    """Return `text` with the first match of `pattern` replaced, or None if there is no match."""
    try:
        compiled_pattern = _compile_edit_pattern(pattern)
        match = compiled_pattern.search(text, timeout=REGEX_TIMEOUT_SECONDS, concurrent=False)
        if not match:
            return None
        return text[: match.start()] + match.expand(replacement) + text[match.end() :]
    except TimeoutError, MemoryError:
        raise EhrqaError(
            f"the edit '{pattern}' takes too long on \"{text}\". Remove nested repeats."
        ) from None
    except (regex.error, IndexError) as error:
        raise EhrqaError(
            f"the edit '{pattern}' is not a valid regular expression: {error}."
        ) from None


@cache
def _compile_edit_pattern(pattern: str) -> regex.Pattern[str]:
    # The timeout does not cover compilation, which unrolls each repeat to its minimum count.
    min_counts = (
        int(re.sub(r"\D", "", digits) or 0) for digits in re.findall(r"\{([\d\s]+)", pattern)
    )
    expansion = 2 ** pattern.count("+") * math.prod(min_count + 1 for min_count in min_counts)
    if expansion > MAX_REGEX_EXPANSION:
        raise EhrqaError(f"the edit '{pattern}' has too many repeats. Replace some with *.")
    # Escape masks such as {item}, which `regex` would read as fuzzy-matching constraints.
    return regex.compile(
        _ESCAPE_OR_LITERAL_BRACE_PATTERN.sub(lambda match: match[1] or r"\{", pattern)
    )
