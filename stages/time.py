"""Stage 4, time filters: choose the type of each filter, among those that the data support."""

from fnmatch import fnmatchcase

import numpy as np

from stages.common.arrays import BoolArray, IntArray
from stages.common.hashing import scale_to_weighted_indices
from stages.sampling.batch import Batch
from stages.sampling.calendar import NO_FILTER_INDEX
from templates.compiler.time_filters import FILTER_INDEX_BY_TAG, TIME_FILTERS

# The sampling weight of "no filter". Other filter types have the weight 1, except those that people
# seldom use, such as "more than 3 days ago" and "on the 5th of last month".
UNFILTERED_WEIGHT = 4
UNCOMMON_FILTER_WEIGHT = 0.4
UNCOMMON_FILTER_PATTERNS = ("rel-*-until", "abs-day-until", "mix-day-*")
_WEIGHT_BY_FILTER = np.where(
    [
        any(fnmatchcase(tag, glob) for glob in UNCOMMON_FILTER_PATTERNS)
        for tag in FILTER_INDEX_BY_TAG
    ],
    UNCOMMON_FILTER_WEIGHT,
    1.0,
)
# The windows of one question are in one group: all periods, all hospital stays or all ICU stays.
_GROUP_BY_FILTER = np.unique(
    [time_filter.unit if time_filter.category == "visit" else "" for time_filter in TIME_FILTERS],
    return_inverse=True,
)[1]


def sample_time_filters(batch: Batch) -> Batch:
    """Choose the operations that select events by time, and the filter type of each window.

    The operations go to `batch.slot_indices`, and the filter types to `batch.filter_indices`.
    Stage 5 chooses the dates.
    """
    for name, slot in batch.template.operation_slots.items():
        if slot.is_time_filter:
            batch.slot_indices[name] = batch.sample_indices(len(slot.choices), "time", name)
    # The first witness's window is chosen first, because the data constrain it.
    first_window = batch.first_witness_window
    for name in sorted(batch.template.window_slots, key=lambda name: name != first_window):
        batch.filter_indices[name] = _sample_filter_indices(batch, name)
    return batch


def _sample_filter_indices(batch: Batch, window_name: str) -> IntArray:
    """Return each candidate's filter type for one window slot, as an index into `TIME_FILTERS`."""
    window_slots = batch.template.window_slots
    options = np.array(
        [FILTER_INDEX_BY_TAG[time_filter.tag] for time_filter in window_slots[window_name].filters]
    )
    # A question with several windows needs a filter in each.
    unfiltered_weight = UNFILTERED_WEIGHT if len(window_slots) == 1 else 0
    has_within = any(slot.within_filters for slot in batch.template.operation_slots.values())
    if unfiltered_weight and has_within and batch.template.answer_type == "boolean":
        # Few histories give a "no" that both a window and a within filter decide.
        unfiltered_weight = len(options)
    weights = np.where(options == NO_FILTER_INDEX, unfiltered_weight, _WEIGHT_BY_FILTER[options])

    # Candidates in one group have the same allowed options. The first window is grouped by split,
    # and a later one by the filter group of the first.
    first_filters = next(iter(batch.filter_indices.values()), None)
    groups = batch.patient_splits if first_filters is None else _GROUP_BY_FILTER[first_filters]
    fractions = batch.sample_fractions("time", window_name)
    option_indices = np.zeros(len(batch), np.int64)
    for group in np.flatnonzero(np.bincount(groups)).tolist():
        if first_filters is not None:
            is_allowed = _GROUP_BY_FILTER[options] == group
        elif window_name == batch.first_witness_window:
            is_allowed = _compute_has_witness_mask(batch, group, options)
        else:
            is_allowed = np.ones(len(options), bool)
        mask = groups == group
        option_indices[mask] = scale_to_weighted_indices(fractions[mask], weights * is_allowed)
    return options[option_indices]


def _compute_has_witness_mask(
    batch: Batch, split_index: int, filter_indices: IntArray
) -> BoolArray:
    """Return, for each filter, whether the split has a witness in one of the filter's windows."""
    split_indices = np.full(len(filter_indices), split_index)
    starts, ends = batch.get_first_witness_index().find_filter_ranges(
        split_indices, filter_indices, 0, batch.context.calendar
    )
    return ends > starts
