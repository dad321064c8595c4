"""Read an *ask*: one entry of an example's `ask` list, with slot values and the expected answer."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

from generator.authoring.examples.table_text import parse_cells
from stages.common.arrays import HashArray, IntArray
from stages.common.hashing import hash_values
from stages.sampling.calendar import Calendar, to_epoch_seconds
from stages.sampling.context import SamplingContext
from stages.sampling.parameters import build_parameter_table
from templates.common.errors import EhrqaError
from templates.common.suggestions import format_suggestion
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.slots import WindowSlot
from templates.compiler.time_filters import FILTER_INDEX_BY_TAG, TIME_FILTERS
from templates.language.loader import Template

type Ask = Mapping[str, Any]

DROPPED_ANSWER = "dropped"  # the expected answer of a question that validation must drop


def check_ask(template: Template, ask: Ask) -> None:
    """Raise `EhrqaError` if `ask` has an unknown key, or a value of the wrong shape."""
    known_keys = {*template.family.slots, "patient", "answer", "when", "fields"}
    if unknown_keys := sorted(ask.keys() - known_keys):
        key = unknown_keys[0]
        raise EhrqaError(f"'{key}' is not a slot. {format_suggestion(key, known_keys)}")
    for key in sorted(ask.keys() - {"answer"}):
        if key == "fields" and not isinstance(ask[key], dict):
            raise EhrqaError("'fields' must be a mapping from field names to expected values.")
        if key != "fields" and not isinstance(ask[key], str | None):
            raise EhrqaError(f"'{key}' must be a single value, not a list or a mapping.")
    if ask.get("answer") != DROPPED_ANSWER and not isinstance(ask.get("answer"), list):
        raise EhrqaError(f"'answer' must be a list, such as [3] or [yes], or '{DROPPED_ANSWER}'.")


def build_ask_parameters(
    template: CompiledTemplate, context: SamplingContext, ask: Ask
) -> pl.DataFrame:
    """Return the one-row parameter table for `ask`. Raises `EhrqaError` for an invalid value."""
    values = {name: _parse_value(template, context, name, ask) for name in template.value_slots}
    patient_hashes = hash_values(values["patient"]) if "patient" in values else None
    indices: dict[str, IntArray] = {}
    for name, operation in template.operation_slots.items():
        if ask.get(name) not in operation.choices:
            hint = format_suggestion(str(ask.get(name)), operation.choices)
            raise EhrqaError(f"'{name}' must be one of the operation's choices. {hint}")
        indices[name] = np.array([list(operation.choices).index(ask[name])])
    for name, slot in template.window_slots.items():
        window = _parse_window(context.calendar, ask.get(name) or "none")
        _check_window(context, slot, window, patient_hashes)
        indices[name] = np.array([window])
    question_keys = np.zeros(1, np.uint64)  # examples are neither deduplicated nor given ids
    return build_parameter_table(template, context, question_keys, values | indices, patient_hashes)


def _parse_value(
    template: CompiledTemplate, context: SamplingContext, slot_name: str, ask: Ask
) -> pl.Series:
    """Convert a value slot's text to the type of its witness's column."""
    if slot_name not in ask and slot_name in template.question_slot_names:
        raise EhrqaError(f"the example gives no value for the slot '{slot_name}'.")
    slot, text = template.value_slots[slot_name], ask.get(slot_name)
    dtype = context.get_witness_schema(template.witness_queries[slot.witness].sql).get(slot.role)
    if dtype and dtype.is_numeric() and "." in (text or ""):
        dtype = pl.Float64()
    return parse_cells([text], dtype)


def _parse_window(calendar: Calendar, text: str) -> int:
    """Return the window for a filter's tag, followed by a date or a count if the filter has one."""
    tag, _, argument = text.partition(" ")
    if tag not in FILTER_INDEX_BY_TAG:
        hint = format_suggestion(tag, FILTER_INDEX_BY_TAG)
        raise EhrqaError(f"unknown time filter '{tag}'. {hint}")
    time_filter = TIME_FILTERS[FILTER_INDEX_BY_TAG[tag]]
    is_match = calendar.filter_indices == FILTER_INDEX_BY_TAG[tag]
    try:
        if time_filter.category in ("abs", "mix"):
            [period_start] = to_epoch_seconds(np.array([argument], "datetime64[s]"))
            is_match &= calendar.witness_start == period_start
        elif time_filter.relation in ("since", "until"):
            is_match &= calendar.units_ago == int(argument)
    except ValueError:
        is_match[:] = False
    if not is_match.any():
        raise EhrqaError(
            f"'{text}' is not a valid window. Expected a filter and its date or count, "
            "such as abs-month-in 2105-03 or rel-day-since 2."
        )
    return int(is_match.argmax())


def _check_window(
    context: SamplingContext, slot: WindowSlot, window: int, patient_hashes: HashArray | None
) -> None:
    time_filter = context.calendar.get_filter(window)
    if time_filter not in slot.filters:
        raise EhrqaError(f"this template does not allow the filter '{time_filter.tag}'.")
    for _, _, [stay_index] in context.iter_filter_stays(slot, np.array([window]), patient_hashes):
        if stay_index < 0:
            raise EhrqaError(
                f"the patient must have exactly one stay that matches '{time_filter.tag}'."
            )
