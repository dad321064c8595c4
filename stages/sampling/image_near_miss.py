"""The near miss "image": the tables satisfy the question, and only the image makes it a no.

The candidate keeps its visual values, which its first witness shows. Its patient, window and
dependent witnesses come from another study, the first of several attempts that fits. Like
`witness_history`, this is a heuristic: validation decides what is kept.
"""

from dataclasses import replace

import numpy as np

from stages.common.arrays import BoolArray, IntArray, find_sorted_indices
from stages.common.drop_reasons import DROP_NO_WITNESS
from stages.common.hashing import combine_hashes, sample_uniform
from stages.sampling.batch import Batch
from stages.sampling.calendar import MAX_TIMESTAMP, NO_FILTER_INDEX, NO_WINDOW_INDEX
from stages.sampling.first_witness_index import INSIDE_STAY_CODE_BY_FILTER
from stages.sampling.witness_history import has_history_in_window
from stages.sampling.witnesses import sample_dependent_witnesses

ATTEMPT_COUNT = 6


def apply_image_near_misses(
    batch: Batch, mask: BoolArray, first_rows: IntArray, *, drops_pairs: bool
) -> None:
    """Turn the candidates in `mask` into near misses, and drop those that find no fitting study.

    With `drops_pairs`, the candidate that such a near miss is paired with is dropped too. The
    choices depend only on `paired_random_keys`, so that also holds if it is in another batch.
    """
    candidates = np.arange(len(batch)) if drops_pairs else np.flatnonzero(mask)
    _, representatives, pair_indices = np.unique(
        batch.paired_random_keys[candidates], return_index=True, return_inverse=True
    )
    repeated = candidates[representatives].repeat(ATTEMPT_COUNT)
    attempt_numbers = np.arange(len(repeated)) % ATTEMPT_COUNT
    attempts = replace(
        batch.select_rows(repeated),
        random_keys=combine_hashes(batch.paired_random_keys[repeated], attempt_numbers),
    )
    study_rows = _sample_study_rows(attempts, first_rows[repeated], attempt_numbers)
    windows = _find_windows(attempts, study_rows)

    # `fitting` indexes the attempts that have passed every test so far.
    fitting = np.flatnonzero(windows >= 0)
    fitting = fitting[
        _check_findings(batch, first_rows[repeated[fitting]], study_rows[fitting], windows[fitting])
    ]
    rows_by_witness = sample_dependent_witnesses(
        attempts.select_rows(fitting), study_rows[fitting], attempts.random_keys[fitting]
    )
    complete = np.flatnonzero(np.min(list(rows_by_witness.values()), axis=0) >= 0)
    # Each pair takes its first complete attempt, as an index into `fitting`.
    fitted_pairs, first_indices = np.unique(fitting[complete] // ATTEMPT_COUNT, return_index=True)
    choice_by_pair = np.full(len(representatives), -1)
    choice_by_pair[fitted_pairs] = complete[first_indices]
    choices = np.full(len(batch), -1)
    choices[candidates] = choice_by_pair[pair_indices]
    batch.drop_candidates(DROP_NO_WITNESS, (choices < 0) & (mask | drops_pairs))
    is_changed = mask & (choices >= 0)

    def set_slot(name: str, indices: IntArray) -> None:
        batch.slot_indices[name] = batch.slot_indices[name].copy()  # slots may share an array
        batch.slot_indices[name][is_changed] = indices[choices[is_changed]]

    for name, slot in batch.template.value_slots.items():
        if slot.is_identity or slot.witness != batch.first_witness:
            set_slot(name, rows_by_witness[slot.witness])
    if window_name := batch.first_witness_window:
        set_slot(window_name, windows[fitting])


def _has_within_filter(batch: Batch) -> bool:
    return any(slot.within_filters for slot in batch.template.operation_slots.values())


def _get_filter_indices(batch: Batch) -> IntArray:
    name = batch.first_witness_window
    return batch.filter_indices[name] if name else np.full(len(batch), NO_FILTER_INDEX)


def _sample_study_rows(batch: Batch, first_rows: IntArray, attempt_numbers: IntArray) -> IntArray:
    """Return a row of the same patient as `first_rows`, or one of any patient that fits the filter.

    A patient who has the finding is the better near miss. Without a window or a `within` filter to
    exclude that finding, only another patient can give a no.
    """
    assert batch.first_witness
    pool, filter_indices = batch.get_pool(batch.first_witness), _get_filter_indices(batch)
    fractions = sample_uniform(batch.random_keys, "study")
    index, buckets = pool.find_matching_buckets(["patient"], pool, first_rows)
    same_patient_rows = index.sample_rows(index.find_ranges(buckets, 0, MAX_TIMESTAMP), fractions)
    if _has_within_filter(batch):
        return same_patient_rows
    first_index = batch.get_first_witness_index()
    ranges = first_index.find_filter_ranges(
        batch.patient_splits, filter_indices, 0, batch.context.calendar
    )
    needs_other_patient = (filter_indices == NO_FILTER_INDEX) | (attempt_numbers % 2 == 1)
    # The first witness is inside a stay filter's stay, so its patient has the finding there.
    needs_other_patient |= INSIDE_STAY_CODE_BY_FILTER[filter_indices] != 0
    other_rows = first_index.bucket_index.sample_rows(ranges, fractions)
    return np.where(needs_other_patient, other_rows, same_patient_rows)


def _find_windows(batch: Batch, study_rows: IntArray) -> IntArray:
    """Return the window of each candidate's filter type that contains its study, or -1."""
    assert batch.first_witness
    if not batch.first_witness_window:
        return np.where(study_rows >= 0, NO_WINDOW_INDEX, -1)
    times = batch.get_pool(batch.first_witness).times[study_rows]
    windows = batch.context.calendar.find_windows(_get_filter_indices(batch), times)
    has_window = (windows >= 0) & (study_rows >= 0)
    # A stay filter has one window for all times, so the study's stay is tested too.
    is_tested = has_window & (INSIDE_STAY_CODE_BY_FILTER[_get_filter_indices(batch)] != 0)
    if is_tested.any():
        has_window[is_tested] = has_history_in_window(
            batch, ("patient", "time"), study_rows[is_tested], windows[is_tested]
        )
    return np.where(has_window, windows, -1)


def _check_findings(
    batch: Batch, first_rows: IntArray, study_rows: IntArray, windows: IntArray
) -> BoolArray:
    """Return whether the patient's findings are such that the image and the filters all matter.

    The visual values of `first_rows` must be missing from the study, and present outside a window.
    Inside it, they must be present if a `within` filter can exclude them, and otherwise absent.
    """
    assert batch.first_witness
    pool, calendar = batch.get_pool(batch.first_witness), batch.context.calendar
    visual_roles = [
        slot.role
        for slot in batch.template.value_slots.values()
        if slot.visual_tag and slot.witness == batch.first_witness
    ] or [role for role in ("is_abnormal",) if role in pool.frame]  # see `with_clear_films`
    if not visual_roles:
        return np.ones(len(first_rows), np.bool_)
    history_roles = (*visual_roles, "patient")
    history_hashes = combine_hashes(
        pool.hash_roles(visual_roles, first_rows), pool.get_hashes("patient")[study_rows]
    )
    index = pool.get_group_index(history_roles)
    buckets = find_sorted_indices(pool.get_group_codes(history_roles)[0], history_hashes)
    starts, ends = index.find_ranges(buckets, 0, MAX_TIMESTAMP)
    has_history = is_inside = ends > starts
    is_outside = is_unfiltered = calendar.filter_indices[windows] == NO_FILTER_INDEX
    if batch.first_witness_window:
        history_rows = index.rows[np.where(has_history, starts, 0)]
        is_inside = has_history & has_history_in_window(batch, history_roles, history_rows, windows)
        inside_starts, inside_ends = index.find_ranges(
            buckets, calendar.start[windows], calendar.end[windows]
        )
        is_outside = np.where(
            calendar.is_calendar[windows],
            inside_ends - inside_starts < ends - starts,
            has_history | is_unfiltered,
        )
    if not _has_within_filter(batch):
        return is_outside & ~is_inside
    study_times = pool.times[study_rows]
    study_starts, study_ends = index.find_ranges(buckets, study_times, study_times + 1)
    return is_outside & is_inside & (study_starts == study_ends)
