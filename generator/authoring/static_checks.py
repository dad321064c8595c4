"""Lint checks that inspect compiled templates and run no query."""

import re
from collections.abc import Hashable, Iterator, Sequence

from templates.common.placeholders import MASK_PATTERN
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.slots import OperationSlot, ValueSlot

_ARTICLE_BEFORE_SLOT_PATTERN = re.compile(rf"\ban? [\"']?{MASK_PATTERN.pattern}", re.IGNORECASE)
_ALIAS_PATTERN = re.compile(r"\bAS (\w+)\b(?!\))")  # the lookahead excludes `CAST(x AS type)`
_STRING_OR_WORD_PATTERN = re.compile(r"'[^']*'|\w+")


def find_misplaced_articles(template: CompiledTemplate) -> Iterator[tuple[int, str]]:
    """Yield a wording index and a message for each "a" or "an" that precedes a value slot.

    The correct article depends on the value, so such a wording can render as "a insulin".
    """
    for wording_index, wording in enumerate(template.wordings):
        for match in _ARTICLE_BEFORE_SLOT_PATTERN.finditer(wording.text):
            slot_name = match[1].partition(".")[0]
            if slot_name in template.value_slots:
                message = (
                    f'"{match[0]}" reads wrongly for some values. Use "the" or "any" before a '
                    "value, or put a noun between the article and the value."
                )
                yield wording_index, message


def find_duplicate_templates(
    templates: Sequence[CompiledTemplate],
) -> Iterator[tuple[CompiledTemplate, CompiledTemplate, str]]:
    """Yield `(duplicate, original, message)` for each repeat of an earlier SQL or wording."""
    template_by_sql: dict[Hashable, CompiledTemplate] = {}
    template_by_question: dict[Hashable, CompiledTemplate] = {}
    for template in templates:
        original = template_by_sql.setdefault(_compute_sql_key(template), template)
        if original is not template:
            message = (
                f"its SQL is the same as that of '{original.id}' ({original.location}). "
                "Merge them into one template with both wordings."
            )
            yield template, original, message
            continue
        for wording in template.wordings:
            question_key = _compute_question_key(template, wording.text)
            original = template_by_question.setdefault(question_key, template)
            # Two unanswerable templates have the same answer, so they may share a wording.
            if original is not template and (original.query or template.query):
                message = (
                    f"'{original.id}' ({original.location}) also asks \"{wording.text}\", with a "
                    "different answer. Reword one of them."
                )
                yield template, original, message
                break


def _compute_sql_key(template: CompiledTemplate) -> Hashable:
    """Return a key that is equal for two queries that differ only in their alias names."""
    if not template.query:
        return template.id
    sql = "\n".join(template.signature)
    aliases = dict.fromkeys(_ALIAS_PATTERN.findall(sql))
    canonical_names = {alias: f"#{index}" for index, alias in enumerate(aliases)}
    return _STRING_OR_WORD_PATTERN.sub(lambda match: canonical_names.get(match[0], match[0]), sql)


def _compute_question_key(template: CompiledTemplate, wording_text: str) -> Hashable:
    """Return a key that is equal for two wordings that can render as the same question."""
    # `split` alternates literal text (even indices) with placeholders (odd indices).
    segments = MASK_PATTERN.split(wording_text.lower())
    segment_keys = tuple(
        _compute_placeholder_key(template, segment) if index % 2 else segment
        for index, segment in enumerate(segments)
    )
    return template.modality == "vqa", segment_keys


def _compute_placeholder_key(template: CompiledTemplate, placeholder: str) -> Hashable:
    """Identify the values that can fill `placeholder`; for example, labs differ from vitals."""
    slot_name, _, word_form = placeholder.partition(".")
    slot = template.slots[slot_name]
    if isinstance(slot, ValueSlot):
        witness_query = template.witness_queries[slot.witness]
        value_source = None if slot.is_identity else witness_query.kind or witness_query.sql
        return slot.role, value_source, slot.concepts and tuple(slot.concepts.phrases_by_name)
    if isinstance(slot, OperationSlot):
        return tuple(choice.words[word_form or "default"][0] for choice in slot.choices.values())
    return "window"
