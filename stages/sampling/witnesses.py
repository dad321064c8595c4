"""Sample the witnesses after the first. Each must fit the row of its parent witness."""

import numpy as np

from stages.common.arrays import BoolArray, FloatArray, HashArray, IntArray
from stages.common.hashing import sample_uniform
from stages.sampling.batch import Batch
from stages.sampling.bucket_index import reverse_fractions
from stages.sampling.calendar import MAX_TIMESTAMP
from stages.sampling.item_preferences import (
    list_item_pairs,
    sample_attempt_fractions,
    select_associated_rows,
)
from templates.compiler.slots import WitnessQuery


def sample_dependent_witnesses(
    batch: Batch, first_rows: IntArray, random_keys: HashArray, *, is_too_late: bool = False
) -> dict[str, IntArray]:
    """Return each candidate's pool row by witness name, given the first witness's `first_rows`.

    A row is -1 where none fits. With `is_too_late`, the witnesses that a `within` filter relates
    are further apart than it allows.
    """
    first_witness, *dependent_witnesses = batch.template.witness_queries.values()
    rows_by_witness = {first_witness.name: first_rows}
    slots = batch.template.value_slots
    pair_by_witness = {slots[pair.dependent_slot].witness: pair for pair in list_item_pairs(batch)}
    for witness in dependent_witnesses:
        assert witness.parent_name
        parent_rows = rows_by_witness[witness.parent_name]
        fractions = sample_uniform(random_keys, "witness", witness.name)
        rows = _sample_dependent_rows(batch, witness, parent_rows, fractions, is_too_late)
        if pair := pair_by_witness.get(witness.name):
            # Most candidates of some templates have no row, so only the others get more attempts.
            matched = np.flatnonzero((rows >= 0) & batch.uses_item_weights)
            keys, parent_rows = random_keys[matched], parent_rows[matched]
            fractions = sample_attempt_fractions(keys, "witness", witness.name)
            attempt_rows = _sample_dependent_rows(
                batch.select_rows(matched), witness, parent_rows, fractions, is_too_late
            )
            scores = pair.associations.get_scores(parent_rows, attempt_rows)
            rows[matched] = select_associated_rows(
                batch, pair.dependent_slot, attempt_rows, scores, keys
            )
        rows_by_witness[witness.name] = rows
    return rows_by_witness


def get_shared_roles(batch: Batch, witness: WitnessQuery) -> tuple[str, ...]:
    """Return the roles on which `witness` must agree with its parent: by default, the patient."""
    if witness.shared_roles is not None or witness.parent_name is None:
        return witness.shared_roles or ()
    pools = (batch.get_pool(witness.name), batch.get_pool(witness.parent_name))
    return ("patient",) if all("patient" in pool.frame for pool in pools) else ()


def _sample_dependent_rows(
    batch: Batch,
    witness: WitnessQuery,
    parent_rows: IntArray,
    fractions: FloatArray,
    is_too_late: bool,
) -> IntArray:
    """Return a row for each of `fractions`, whose last axis is the candidates."""
    assert witness.parent_name
    pool, parent_pool = batch.get_pool(witness.name), batch.get_pool(witness.parent_name)
    min_offsets, max_offsets, needs_same_visit, needs_other_visit = _get_within_constraints(
        batch, witness, is_too_late
    )

    # Events close to the parent are the likeliest to fit, unless they must be in another visit.
    if witness.time_direction:
        fractions = np.where(needs_other_visit, fractions**0.5, fractions**2)
    parent_times = parent_pool.times[parent_rows]
    if witness.time_direction > 0:
        start, end = parent_times + min_offsets, parent_times + max_offsets
    elif witness.time_direction < 0:
        start, end = parent_times - max_offsets + 1, parent_times - min_offsets + 1
        fractions = reverse_fractions(fractions)
    else:
        start, end = np.zeros_like(parent_times), max_offsets
    start, end = start.clip(0, MAX_TIMESTAMP), end.clip(0, MAX_TIMESTAMP)

    shared_roles = get_shared_roles(batch, witness)
    same_visit_roles = tuple(dict.fromkeys((*shared_roles, "visit")))
    rows = np.full(fractions.shape, -1)
    for mask, roles in ((~needs_same_visit, shared_roles), (needs_same_visit, same_visit_roles)):
        if mask.any():
            index, buckets = pool.find_matching_buckets(roles, parent_pool, parent_rows[mask])
            ranges = index.find_ranges(buckets, start[mask], end[mask])
            rows[..., mask] = index.sample_rows(ranges, fractions[..., mask])
    if needs_other_visit.any():
        parent_visits = parent_pool.get_hashes("visit")[parent_rows]
        rows[needs_other_visit & (pool.get_hashes("visit")[rows] == parent_visits)] = -1
    return rows


def _get_within_constraints(
    batch: Batch, witness: WitnessQuery, is_too_late: bool
) -> tuple[IntArray, IntArray, BoolArray, BoolArray]:
    """Return what each candidate's `within` filter requires of `witness` and its parent.

    The arrays are the minimum and maximum seconds between the two events, whether they must be in
    the same visit, and whether they must be in different visits.
    """
    min_offsets, max_offsets = np.ones(len(batch), np.int64), np.full(len(batch), MAX_TIMESTAMP)
    needs_same_visit = needs_other_visit = np.zeros(len(batch), np.bool_)
    for name, slot in batch.template.operation_slots.items():
        if slot.witness_pair and set(slot.witness_pair) == {witness.name, witness.parent_name}:
            options, choices = slot.within_filters, batch.slot_indices[name]
            offset_ranges = np.array([option.offset_range_seconds for option in options])
            min_offsets, max_offsets = offset_ranges[choices].T
            needs_same_visit = np.array([option.requires_same_visit for option in options])[choices]
            needs_other_visit = np.array([option.requires_other_visit for option in options])[
                choices
            ]
            if is_too_late:
                min_offsets = np.where(needs_same_visit, 1, max_offsets)
                max_offsets = np.full(len(batch), MAX_TIMESTAMP)
                needs_other_visit = needs_other_visit | needs_same_visit
                needs_same_visit = np.zeros(len(batch), np.bool_)
    return min_offsets, max_offsets, needs_same_visit, needs_other_visit
