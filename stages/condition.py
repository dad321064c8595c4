"""Stage 5, condition values: sample witnesses, and take the patient, items and dates from them."""

from itertools import combinations

import numpy as np

from stages.common.arrays import BoolArray, HashArray, IntArray
from stages.common.drop_reasons import DROP_NO_WITNESS, DROP_OTHER_SPLIT
from stages.common.hashing import combine_hashes, hash_parts
from stages.sampling.batch import Batch
from stages.sampling.calendar import NO_FILTER_INDEX
from stages.sampling.criteria import drop_unfit_cohorts, sample_admission_rows, sample_clauses
from stages.sampling.item_preferences import drop_unlikely_items
from stages.sampling.near_miss import apply_near_misses, list_near_miss_strategies
from stages.sampling.question_keys import compute_question_keys, compute_split_indices
from stages.sampling.witness_history import sample_fitting_rows
from stages.sampling.witnesses import get_shared_roles, sample_dependent_witnesses
from templates.compiler.slots import ValueSlot

# Two slots that take one of these roles from two witnesses of one kind must have different values.
_IMPLICITLY_DISTINCT_ROLES = ("item", "time", "study")


def sample_conditions(batch: Batch) -> Batch:
    """Fill the value and window slots, which completes the candidates.

    The returned batch omits the candidates that lack a witness. Its `drop_masks` flag those
    whose values are unusable, those that belong to another split, and those with unlikely items.
    """
    if batch.template.witness_queries:
        batch = _fill_slots_from_witnesses(batch)
        _drop_invalid_values(batch)
        _drop_invalid_windows(batch)
    batch.question_keys = compute_question_keys(batch)
    batch.drop_candidates(DROP_OTHER_SPLIT, compute_split_indices(batch) != batch.split_indices)
    if batch.template.clause_slots:
        drop_unfit_cohorts(batch)
    drop_unlikely_items(batch)  # last, because a stream retries the candidates with this reason
    return batch


def _fill_slots_from_witnesses(batch: Batch) -> Batch:
    template = batch.template
    strategies = list_near_miss_strategies(template)

    # A near miss starts from the witnesses of the candidate that it is paired with.
    is_paired = strategies or template.clause_slots
    random_keys = batch.paired_random_keys if is_paired else batch.random_keys
    first_rows = _sample_first_witness_rows(batch, random_keys)
    if len(matched := np.flatnonzero(first_rows >= 0)) < len(batch):
        batch = batch.select_rows(matched)
        first_rows, random_keys = first_rows[matched], random_keys[matched]
    rows_by_witness = sample_dependent_witnesses(batch, first_rows, random_keys)
    is_complete = np.min(list(rows_by_witness.values()), axis=0) >= 0
    if len(matched := np.flatnonzero(is_complete)) < len(batch):
        batch, first_rows = batch.select_rows(matched), first_rows[matched]
        rows_by_witness = {name: rows[matched] for name, rows in rows_by_witness.items()}

    for name, value_slot in template.value_slots.items():
        batch.slot_indices[name] = rows_by_witness[value_slot.witness]
    if template.clause_slots:
        return sample_clauses(batch, first_rows)
    for name, window_slot in template.window_slots.items():
        times = batch.get_pool(window_slot.witness).times[rows_by_witness[window_slot.witness]]
        windows = batch.context.calendar.find_windows(batch.filter_indices[name], times)
        batch.slot_indices[name] = windows
        batch.drop_candidates(DROP_NO_WITNESS, windows < 0)

    if strategies:
        apply_near_misses(batch, strategies, first_rows)
    return batch


def _sample_first_witness_rows(batch: Batch, random_keys: HashArray) -> IntArray:
    """Return a pool row that fits each candidate's split, stratum and choices, or -1."""
    if batch.template.clause_slots:
        return sample_admission_rows(batch)
    index = batch.get_first_witness_index(batch.stratified_role)
    if window_name := batch.first_witness_window:
        filter_indices = batch.filter_indices[window_name]
    else:
        filter_indices = np.full(len(batch), NO_FILTER_INDEX)
    ranges = index.find_filter_ranges(
        batch.patient_splits, filter_indices, batch.strata, batch.context.calendar
    )
    return sample_fitting_rows(batch, index.bucket_index, ranges, random_keys)


def _drop_invalid_values(batch: Batch) -> None:
    """Drop candidates with an unusable value, or with equal values in slots that must differ."""
    template = batch.template
    for name, slot in template.value_slots.items():
        is_usable = batch.get_pool(slot.witness).get_usable_mask(slot.role)
        batch.drop_candidates(DROP_NO_WITNESS, ~is_usable[batch.slot_indices[name]])

    distinct_pairs = [pair for group in template.distinct_groups for pair in combinations(group, 2)]
    for (name, slot), (other_name, other_slot) in combinations(template.value_slots.items(), 2):
        if _are_implicitly_distinct(batch, slot, other_slot):
            distinct_pairs.append((name, other_name))
    for name, other_name in distinct_pairs:
        is_equal = batch.get_slot_keys(name) == batch.get_slot_keys(other_name)
        batch.drop_candidates(DROP_NO_WITNESS, is_equal)
        if template.term_sources.keys() & {name, other_name}:
            batch.drop_candidates(DROP_NO_WITNESS, _find_overlapping_items(batch, name, other_name))


def _find_overlapping_items(batch: Batch, *slot_names: str) -> BoolArray:
    """Return whether two slots share a stored name, as "an opioid" and "morphine" do."""
    keys = combine_hashes(*(np.asarray(batch.get_slot_keys(n), np.uint64) for n in slot_names))
    _, candidates, pair_indices = np.unique(keys, return_index=True, return_inverse=True)

    def list_name_sets(slot_name: str) -> list[frozenset[str]]:
        slot = batch.template.value_slots[slot_name]
        column = batch.get_pool(slot.witness).get_column(slot.role)
        values = column.gather(batch.slot_indices[slot_name][candidates])
        concepts = slot.concepts.concepts if slot.concepts else {}
        return [concepts[v].core_names if v in concepts else frozenset([v]) for v in values]

    pairs = zip(*map(list_name_sets, slot_names), strict=True)
    return np.array([bool(names & others) for names, others in pairs], np.bool_)[pair_indices]


def _are_implicitly_distinct(batch: Batch, slot: ValueSlot, other_slot: ValueSlot) -> bool:
    witness = batch.template.witness_queries[slot.witness]
    other_witness = batch.template.witness_queries[other_slot.witness]
    return (
        slot.role == other_slot.role
        and slot.role in _IMPLICITLY_DISTINCT_ROLES
        and slot.witness != other_slot.witness
        and witness.kind == other_witness.kind
        and slot.role not in get_shared_roles(batch, witness)
        and slot.role not in get_shared_roles(batch, other_witness)
    )


def _drop_invalid_windows(batch: Batch) -> None:
    """Drop candidates whose windows overlap, or name a stay that the patient does not have."""
    calendar = batch.context.calendar
    spans = []
    for name, slot in batch.template.window_slots.items():
        windows = batch.slot_indices[name]
        stay_keys = np.zeros(len(batch), np.uint64)  # 0 where the window is not a stay
        lacks_stay = np.zeros(len(batch), np.bool_)
        matches = batch.context.iter_filter_stays(slot, windows, batch.get_patient_hashes())
        for stays, rows, stay_indices in matches:
            stay_hashes = stays.stay_hashes[stay_indices]
            stay_keys[rows] = combine_hashes(stay_hashes, hash_parts(stays.id_role))
            lacks_stay[rows] = stay_indices < 0
        batch.drop_candidates(DROP_NO_WITNESS, lacks_stay)
        spans.append((calendar.start[windows], calendar.end[windows], stay_keys))

    for (start, end, stay), (other_start, other_end, other_stay) in combinations(spans, 2):
        are_both_stays = (stay != 0) & (other_stay != 0)
        periods_overlap = (start < other_end) & (other_start < end)
        overlaps = np.where(are_both_stays, stay == other_stay, periods_overlap)
        batch.drop_candidates(DROP_NO_WITNESS, overlaps)
