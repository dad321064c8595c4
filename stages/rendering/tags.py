"""Render a record's tags as JSON: its masked wording, time filters, operations and visual values.

A function returns a string instead of an expression if the tag is the same for every question.
"""

import json

import numpy as np
import polars as pl

from stages.common.arrays import IntArray
from stages.rendering.expressions import gather_strings
from stages.rendering.question_renderer import QuestionRenderer, capitalize_first_letter
from stages.rendering.slot_values import render_value
from templates.common.placeholders import MASK_PATTERN
from templates.compiler.slots import VISUAL_TAG_BY_SLOT_PREFIX
from templates.compiler.time_filters import TIME_FILTERS
from templates.language.model import Choice

# The tags that one slot can have, and each question's index into them.
type _SlotTags = tuple[list[str], IntArray]

_GLOBAL_TAG_BY_FILTER = [
    "" if time_filter.category == "none" else time_filter.tag for time_filter in TIME_FILTERS
]
# `t_tag` is a list of five strings, which these parts fill in order.
_T_TAG_COUNT_BY_PART = {"global": 2, "within": 1, "exact": 2}


def render_question_tag(renderer: QuestionRenderer) -> str:
    """Render `q_tag`: the first wording, with each mask reduced to the name of its slot."""
    first_wording = renderer.template.wordings[0].text
    masked = MASK_PATTERN.sub(lambda match: f"{{{match[1].partition('.')[0]}}}", first_wording)
    return json.dumps(capitalize_first_letter(masked))


def render_time_tag(renderer: QuestionRenderer) -> pl.Expr:
    """Render `t_tag`. Each part is truncated, or padded with empty strings, to its fixed length."""
    elements = []
    for part, slot_tags in _collect_time_tags(renderer).items():
        length = _T_TAG_COUNT_BY_PART[part]
        tags = [gather_strings(options, indices) for options, indices in slot_tags[:length]]
        elements += tags + [pl.lit("")] * (length - len(tags))
    return '["' + pl.concat_str(elements, separator='","') + '"]'


def render_operation_tag(renderer: QuestionRenderer) -> pl.Expr | str:
    """Render `o_tag`: the choice for each operation slot that is not a time filter."""
    entries = []
    for name, slot in renderer.template.operation_slots.items():
        if not slot.is_time_filter:
            options = [
                f'"{name}":{_serialize_choice(slot.operation_name, choice)}'
                for choice in slot.choices.values()
            ]
            entries.append(gather_strings(options, renderer.slot_indices[name]))
    return "{" + pl.concat_str(entries, separator=",") + "}" if entries else "{}"


def render_visual_tag(renderer: QuestionRenderer) -> pl.Expr | str:
    """Render `v_tag`: the lists of the question's regions, categories and findings."""
    template = renderer.template
    tag_by_slot = {
        name: template.value_slots[name].visual_tag
        for name in template.question_slot_names
        if name in template.value_slots
    }
    if not any(tag_by_slot.values()):
        return "{}"
    value_lists = []
    for tag in reversed(VISUAL_TAG_BY_SLOT_PREFIX.values()):
        values = [
            render_value(renderer.frame, name) for name in tag_by_slot if tag_by_slot[name] == tag
        ]
        value_list = pl.concat_list(values) if values else pl.lit([], pl.List(pl.String))
        value_lists.append(value_list.alias(tag))
    return pl.struct(value_lists).struct.json_encode()


def _collect_time_tags(renderer: QuestionRenderer) -> dict[str, list[_SlotTags]]:
    """Return the tags of the question's time-related slots, by their part of `t_tag`."""
    template = renderer.template
    tags_by_part: dict[str, list[_SlotTags]] = {part: [] for part in _T_TAG_COUNT_BY_PART}
    for name in template.question_slot_names:
        if name in template.window_slots:
            filter_indices = renderer.calendar.filter_indices[renderer.slot_indices[name]]
            tags_by_part["global"].append((_GLOBAL_TAG_BY_FILTER, filter_indices))
        elif (slot := template.operation_slots.get(name)) and slot.is_time_filter:
            tags = [choice.tag for choice in slot.choices.values()]
            part = "within" if slot.witness_pair else "exact"
            tags_by_part[part].append((tags, renderer.slot_indices[name]))
        elif name in template.value_slots and template.value_slots[name].is_moment:
            indices = np.zeros(len(renderer.frame), np.int64)
            tags_by_part["exact"].append((["exact-default"], indices))
    return tags_by_part


def _serialize_choice(operation_name: str, choice: Choice) -> str:
    """Return the entry of `o_tag` for `choice`, from its first phrase and its first SQL form."""
    sql_pattern = next(iter(choice.sql.values()), "")
    entry = {
        "nlq": next(iter(choice.words.values()))[0],
        "sql": sql_pattern.replace("{0}", "[column]").replace("{1}", "[column2]"),
        "type": operation_name,
        "sql_pattern": sql_pattern,
    }
    return json.dumps(entry, separators=(",", ":"))
