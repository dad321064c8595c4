"""Run the mutants and alternative readings of valid candidates, and compare their answers.

`templates.compiler.mutants` derives these variants. Those that share their SQL are further rows of
one parameter table, so a batch needs one query for each distinct SQL.
"""

import logging
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import polars as pl

from stages.common.arrays import BoolArray, HashArray
from stages.execution.batch_engine import BatchQueryError, QueryCostError
from stages.execution.batch_query import run_batch
from stages.execution.batch_results import BatchResults
from stages.execution.frame_operations import filter_columns
from stages.sampling.answers import AnswerKeys
from stages.sampling.calendar import MAX_TIMESTAMP, Calendar, to_datetime_series
from stages.sampling.cohorts import Cohorts
from stages.sampling.context import SamplingContext
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.mutants import (
    EARLIEST_BOUNDARY,
    MONTH_OVERFLOW,
    NO_CALENDAR_FILTER,
    NO_CHOICE_INDEX,
    NO_STAY_FILTER,
    QueryVariant,
)
from templates.compiler.time_filters import ID_ROLE_BY_VISIT_KIND, TIME_FILTERS

logger = logging.getLogger(f"ehrqa.{__name__}")

# A reading that fails is retried on halves of its candidates, to find those for which it fails.
MAX_SPLITS_PER_BATCH = 200

_IS_STAY_FILTER = np.array([time_filter.category == "visit" for time_filter in TIME_FILTERS])
_HAS_VAGUE_BOUNDARY = np.array([time_filter.has_vague_boundary for time_filter in TIME_FILTERS])
_IS_SINCE_FILTER = np.array([time_filter.relation == "since" for time_filter in TIME_FILTERS])

# A variant's index, the candidates to which it applies, and their changed parameters.
type _VariantRows = tuple[int, BoolArray, pl.DataFrame]


@dataclass(frozen=True)
class VariantResults:
    """What the variants of some candidates return. Every array has one element per candidate.

    Attributes:
        mutant_masks: Bit i is set if the template's ith variant is a mutant of the candidate.
        survivor_masks: The bits of `mutant_masks` whose mutants have the candidate's answer.
        is_ambiguous: Whether an alternative reading has another answer, or its query fails.
    """

    mutant_masks: HashArray
    survivor_masks: HashArray
    is_ambiguous: BoolArray


def run_variants(
    template: CompiledTemplate,
    context: SamplingContext,
    parameters: pl.DataFrame,
    answer_keys: AnswerKeys,
) -> VariantResults:
    """Run the variants of the candidates in `parameters`, whose answers are `answer_keys`."""
    count = len(parameters)
    results = VariantResults(
        np.zeros(count, np.uint64), np.zeros(count, np.uint64), np.zeros(count, np.bool_)
    )
    parts_by_sql: dict[str, list[_VariantRows]] = defaultdict(list)
    for index, variant in enumerate(template.variants):
        assert template.query
        if variant.slot_name in template.clause_slots:
            admission_sets = context.get_admission_sets(template.scope)
            cohorts = Cohorts.from_parameters(template, admission_sets, parameters)
            members = cohorts.compute_mutant_members(variant.slot_name, variant.kind)
            applies, columns = np.ones(count, np.bool_), [cohorts.build_column(members)]
        else:
            applies, columns = _change_parameters(template, variant, parameters, context.calendar)
        if applies.any():
            changed = {column.name: column for column in (*parameters, *columns)}
            table = filter_columns(changed.values(), applies)
            parts_by_sql[variant.batch_sql or template.query.batch_sql].append(
                (index, applies, table)
            )

    pending, split_count = list(parts_by_sql.items()), 0
    while pending:
        sql, parts = pending.pop()
        try:
            rows = run_batch(context.engine, sql, pl.concat(table for _, _, table in parts))
        except BatchQueryError as error:
            # For example, a scalar subquery has several rows without its filter.
            logger.debug("%s: a variant failed with %s", template.id, type(error).__name__)
            # A mutant that fails cannot score as right. A reading that fails confirms no answer.
            readings = [part for part in parts if not template.variants[part[0]].is_mutant]
            if len(parts) > 1:
                pending += [(sql, [part]) for part in readings]
            elif readings:
                _, applies, table = readings[0]
                is_splittable = len(table) > 1 and not isinstance(error, QueryCostError)
                if is_splittable and split_count < MAX_SPLITS_PER_BATCH:
                    split_count += 1
                    pending += [(sql, [half]) for half in _split_variant_rows(readings[0])]
                else:
                    results.is_ambiguous[applies] = True
            continue
        variant_keys = AnswerKeys.from_results(BatchResults(rows), template.answer_type)
        start = 0
        for index, applies, table in parts:
            keys = variant_keys[start : start + len(table)]
            start += len(table)
            is_equal = keys.match_keys(answer_keys[applies])
            if template.variants[index].is_mutant:
                results.mutant_masks[applies] |= np.uint64(1 << index)
                results.survivor_masks[applies] |= is_equal.astype(np.uint64) << np.uint64(index)
            elif template.variants[index].kind == MONTH_OVERFLOW:  # with no tolerance
                results.is_ambiguous[applies] |= keys.hashes != answer_keys.hashes[applies]
            else:
                results.is_ambiguous[applies] |= ~is_equal
    return results


def _split_variant_rows(rows: _VariantRows) -> list[_VariantRows]:
    """Return the first and the second half of the candidates of `rows`."""
    index, applies, table = rows
    middle = len(table) // 2
    is_first_half = np.cumsum(applies) <= middle
    return [
        (index, applies & is_first_half, table[:middle]),
        (index, applies & ~is_first_half, table[middle:]),
    ]


def build_overflow_bounds(
    template: CompiledTemplate, parameters: pl.DataFrame, calendar: Calendar
) -> tuple[BoolArray, list[pl.Series]]:
    """Return the candidates with a window whose month overflows in SQLite, and all bounds."""
    overflows, columns = np.zeros(len(parameters), np.bool_), []
    for name in template.window_slots:
        windows = parameters[f"p_{name}"].to_numpy()
        seconds = calendar.overflow_seconds[windows]
        is_since = _IS_SINCE_FILTER[calendar.filter_indices[windows]]
        overflows |= seconds > 0
        columns += [
            to_datetime_series(f"p_{name}_from", calendar.start[windows] + seconds * is_since),
            to_datetime_series(f"p_{name}_to", calendar.end[windows] + seconds * ~is_since),
        ]
    return overflows, columns


def _change_parameters(
    template: CompiledTemplate, variant: QueryVariant, parameters: pl.DataFrame, calendar: Calendar
) -> tuple[BoolArray, list[pl.Series]]:
    """Return the candidates to which `variant` applies, and the parameter columns it replaces."""
    prefix = f"p_{variant.slot_name}"
    if variant.kind == MONTH_OVERFLOW:
        applies, columns = build_overflow_bounds(template, parameters, calendar)
        if variant.choice_indices:
            own_indices = parameters[prefix].to_numpy()
            indices = np.array(variant.choice_indices, np.int32)[own_indices]
            return applies | (indices != own_indices), [*columns, pl.Series(prefix, indices)]
        return applies, columns
    if variant.values_by_slot:
        applies = np.ones(len(parameters), np.bool_)
        if variant.slot_name:
            values = variant.values_by_slot[variant.slot_name]
            applies = parameters[prefix].cast(pl.String).is_in(list(values)).to_numpy()
        replacements = variant.values_by_slot.items()
        return applies, [parameters[f"p_{name}"].replace(values) for name, values in replacements]
    if variant.choice_indices:
        indices = np.array(variant.choice_indices, np.int32)[parameters[prefix].to_numpy()]
        return indices != NO_CHOICE_INDEX, [pl.Series(prefix, indices)]
    if variant.slot_name not in template.window_slots:
        return np.ones(len(parameters), np.bool_), []

    windows = parameters[prefix].to_numpy()
    filter_indices = calendar.filter_indices[windows]
    if variant.kind == NO_STAY_FILTER:
        names = (f"{prefix}_{role}" for role in ID_ROLE_BY_VISIT_KIND.values())
        columns = [parameters[name].clear(len(windows)) for name in names if name in parameters]
        return _IS_STAY_FILTER[filter_indices], columns
    if variant.kind == NO_CALENDAR_FILTER:
        applies = calendar.is_calendar[windows]
        starts, ends = np.zeros(len(windows), np.int64), np.full(len(windows), MAX_TIMESTAMP)
    else:
        applies, is_since = _HAS_VAGUE_BOUNDARY[filter_indices], _IS_SINCE_FILTER[filter_indices]
        is_earliest = variant.kind == EARLIEST_BOUNDARY
        bounds = (calendar.earliest_boundary if is_earliest else calendar.latest_boundary)[windows]
        starts = np.where(is_since, bounds, calendar.start[windows])
        ends = np.where(is_since, calendar.end[windows], bounds)
    columns = [
        to_datetime_series(f"{prefix}_from", starts),
        to_datetime_series(f"{prefix}_to", ends),
    ]
    return applies, columns
