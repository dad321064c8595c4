"""Identify a question by its content, and assign it to a split (the rule No leakage)."""

import numpy as np

from stages.common.arrays import HashArray, IntArray
from stages.common.hashing import combine_hashes, hash_parts, sample_uniform
from stages.sampling.batch import Batch
from stages.sampling.calendar import MAX_TIMESTAMP
from templates.compiler.time_filters import TIME_FILTERS

# The cumulative fractions of train and valid, for questions that are not about one patient.
SPLIT_THRESHOLDS = np.array([0.8, 0.9])
# "Since 2105" and "since January 2105" are one query, so an absolute filter's unit is not hashed.
_HASH_BY_FILTER = np.array(
    [
        hash_parts(time_filter.relation if time_filter.category == "abs" else time_filter.tag)
        for time_filter in TIME_FILTERS
    ]
)


def compute_question_keys(batch: Batch, *, resolve_windows: bool = False) -> HashArray:
    """Hash each candidate's template and slot values. The seed and the split have no effect.

    With `resolve_windows`, only a window's bounds are hashed, so "this year" and "in 2105" have
    the same key when they mean the same period.
    """
    template, calendar = batch.template, batch.context.calendar
    keys = np.full(len(batch), hash_parts(template.id))
    for name in sorted(template.question_slot_names):
        indices = batch.slot_indices[name]
        if name in template.operation_slots:
            choices = template.operation_slots[name].choices
            choice_hashes = np.array([hash_parts(choice) for choice in choices])
            keys = combine_hashes(keys, choice_hashes[indices])
        elif name in template.window_slots:
            start, end = calendar.start[indices], calendar.end[indices]
            # No event is later than now, so all ends in the future are equivalent.
            end = np.where(end > calendar.now_seconds, MAX_TIMESTAMP, end)
            keys = combine_hashes(combine_hashes(keys, start), end)
            if not resolve_windows:
                keys = combine_hashes(keys, _HASH_BY_FILTER[calendar.filter_indices[indices]])
        else:
            keys = combine_hashes(keys, batch.get_slot_keys(name))
    return keys


def compute_split_indices(batch: Batch) -> IntArray:
    """Return the index of the split to which each question belongs, or -1 for none.

    A question about one patient belongs to that patient's split. Any other is assigned by its key.
    """
    if batch.template.scope == "single":
        pool = batch.get_pool(batch.template.value_slots["patient"].witness)
        split_by_row = batch.context.get_row_splits(
            pool, ignores_visit_order=batch.template.ignores_visit_order
        )
        return split_by_row[batch.slot_indices["patient"]]
    keys = compute_question_keys(batch, resolve_windows=True)
    return SPLIT_THRESHOLDS.searchsorted(sample_uniform(keys, "split"))
