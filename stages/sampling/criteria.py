"""Sample the clauses of composed questions, and drop the cohorts that cannot give a question.

Each clause gets a value that the witness's admission meets, all from one topic. The sets of bits
then show, before any query runs, whether the cohort is large enough and unambiguous, and whether
every clause matters.
"""

from collections.abc import Iterator

import numpy as np

from stages.common.arrays import BoolArray, IntArray, find_sorted_indices
from stages.common.drop_reasons import (
    DROP_AMBIGUOUS,
    DROP_SURVIVING_MUTANT,
    DROP_TOO_FEW_PATIENTS,
)
from stages.common.hashing import scale_to_indices
from stages.sampling.batch import Batch
from stages.sampling.calendar import MAX_TIMESTAMP
from stages.sampling.clause_sets import BitMatrix
from stages.sampling.clause_values import ClauseValueIndex, find_shared_topics, sample_topics
from stages.sampling.cohorts import Cohorts
from stages.sampling.first_witness_index import ANY_SPLIT_INDEX
from templates.composition.clause_slot import ClauseSlot

MAX_WORDS_PER_CHUNK = 1 << 20  # of one bit matrix
MIN_COHORT_SIZE = 2


def sample_admission_rows(batch: Batch) -> IntArray:
    """Return a pool row for each candidate's witness: an admission that can meet every clause."""
    index, bit_by_row = batch.get_admission_sets(), _get_bit_by_row(batch)
    assert batch.first_witness
    pool, is_eligible = batch.get_pool(batch.first_witness), bit_by_row[:-1] >= 0
    if batch.template.answer_type != "boolean":  # there, each clause has its own admission
        slots = batch.template.clause_slots.values()
        topics = find_shared_topics((_get_value_index(batch, s), bit_by_row[:-1]) for s in slots)
        is_eligible &= topics.any(axis=1)
    if batch.template.scope == "single":  # a clause can matter only with several admissions
        is_eligible &= (
            np.bincount(index.patient_indices)[index.patient_indices[bit_by_row[:-1]]] > 1
        )
    split_by_row = batch.context.get_row_splits(pool)[:-1]
    fractions, rows = batch.sample_fractions("first witness"), np.full(len(batch), -1)
    for split in np.unique(batch.patient_splits).tolist():
        options = np.flatnonzero(
            is_eligible & ((split_by_row == split) | (split == ANY_SPLIT_INDEX))
        )
        if len(options):
            mask = batch.patient_splits == split
            rows[mask] = options[scale_to_indices(fractions[mask], len(options))]
    return rows


def sample_clauses(batch: Batch, witness_rows: IntArray) -> Batch:
    """Fill the clause slots, and return the candidates for which every clause has a value."""
    assert batch.first_witness
    template, pool = batch.template, batch.get_pool(batch.first_witness)
    bit_by_row = _get_bit_by_row(batch)
    names_by_slot: dict[ClauseSlot, list[str]] = {}
    sources: dict[str, tuple[ClauseValueIndex, IntArray]] = {}
    for name, slot in template.clause_slots.items():
        rows = witness_rows
        if template.answer_type == "boolean":
            # The witness is the patient of the "no", whose admissions each meet only some clauses.
            groups, buckets = pool.find_matching_buckets(["patient"], pool, witness_rows)
            ranges = groups.find_ranges(buckets, 0, MAX_TIMESTAMP)
            rows = groups.sample_rows(ranges, batch.sample_fractions("admission", name))
        sources[name] = _get_value_index(batch, slot), bit_by_row[rows]
        names_by_slot.setdefault(slot, []).append(name)
    topics = sample_topics(find_shared_topics(sources.values()), batch.sample_fractions("topic"))
    for name, (value_index, bits) in sources.items():
        fractions = batch.sample_fractions("clause", name)
        batch.slot_indices[name] = value_index.sample_rows(bits, topics, fractions)
    for names in names_by_slot.values():  # "A and B" and "B and A" are one question
        values = np.sort([batch.slot_indices[name] for name in names], axis=0)
        batch.slot_indices |= dict(zip(names, values, strict=True))
    batch = batch.select_rows(np.flatnonzero(topics >= 0))
    return _pair_with_members(batch, bit_by_row) if template.answer_type == "boolean" else batch


def drop_unfit_cohorts(batch: Batch) -> None:
    """Flag the candidates whose cohort is too small, is uncertain, or does not need a clause."""
    template = batch.template
    min_size = (
        max(template.support.min_patients, MIN_COHORT_SIZE) if template.scope == "group" else 1
    )
    reasons = (DROP_TOO_FEW_PATIENTS, DROP_AMBIGUOUS, DROP_SURVIVING_MUTANT)
    masks = np.zeros((len(reasons), len(batch)), np.bool_)
    is_alive = ~np.logical_or.reduce([np.zeros(len(batch), np.bool_), *batch.drop_masks.values()])
    for rows in _split_rows(batch, np.flatnonzero(is_alive)):
        members = batch.get_cohorts(rows).compute_members()
        if template.answer_type != "boolean":
            masks[0, rows] = is_small = np.bitwise_count(members).sum(axis=1) < min_size
            rows, members = rows[~is_small], members[~is_small]
        cohorts = batch.get_cohorts(rows)
        masks[1, rows] = (cohorts.compute_members(is_possible=True) != members).any(axis=1)
        if template.answer_type != "boolean":
            masks[2, rows] = ~_needs_every_clause(cohorts, members)
    for reason, mask in zip(reasons, masks, strict=True):
        batch.drop_candidates(reason, mask)


def _get_bit_by_row(batch: Batch) -> IntArray:
    """Return the bit of the admission in each row of the first witness's pool."""
    assert batch.first_witness
    index, pool = batch.get_admission_sets(), batch.get_pool(batch.first_witness)
    return pool.get_cached(
        "admission bits", lambda: find_sorted_indices(index.visit_hashes, pool.get_hashes("visit"))
    )


def _needs_every_clause(cohorts: Cohorts, members: BitMatrix) -> BoolArray:
    masks = [
        (cohorts.compute_mutant_members(name, kind) != members).any(axis=1)
        for name, slot in cohorts.template.clause_slots.items()
        for kind in slot.weaker_slots
    ]
    return np.asarray(np.logical_and.reduce(masks))


def _split_rows(batch: Batch, rows: IntArray) -> Iterator[IntArray]:
    chunk_size = max(MAX_WORDS_PER_CHUNK // len(batch.get_admission_sets().all_bits), 1)
    return (rows[start : start + chunk_size] for start in range(0, len(rows), chunk_size))


def _get_value_index(batch: Batch, slot: ClauseSlot) -> ClauseValueIndex:
    # The more criteria there are, the more common each must be for a cohort to remain.
    slots = batch.template.clause_slots.values()
    exponent = (sum(len(other.clause.criterion_ids) for other in slots) - 1) / 2
    index = batch.get_admission_sets()
    sets = index.get_sets(slot)
    return batch.context.get_cached(
        (sets, exponent), lambda: ClauseValueIndex(index, sets, exponent)
    )


def _pair_with_members(batch: Batch, bit_by_row: IntArray) -> Batch:
    """Return the pairs whose witness gives a "no" that needs every clause.

    The first candidate of a pair gets another patient of the split, who meets the same clauses. So
    the words of the criteria do not predict the answer.
    """
    assert batch.first_witness
    index, pool = batch.get_admission_sets(), batch.get_pool(batch.first_witness)
    row_by_bit = np.full(index.bit_count + 1, -1)
    row_by_bit[bit_by_row[:-1]] = pool.row_indices
    split_by_bit = batch.context.get_row_splits(pool)[row_by_bit[:-1]]
    member_rows = np.full(len(batch), -1)
    for rows in _split_rows(batch, np.arange(len(batch))):
        cohorts = batch.get_cohorts(rows)
        members = cohorts.compute_members()
        rows = rows[~members.any(axis=1) & _needs_every_clause(cohorts, members)]
        candidates, bits = index.list_bits(
            batch.get_cohorts(rows, is_one_patient=False).compute_members()
        )
        is_in_split = split_by_bit[bits] == batch.split_indices[rows][candidates]
        starts = candidates[is_in_split].searchsorted(np.arange(len(rows) + 1))
        counts, bits = np.diff(starts), np.append(bits[is_in_split], -1)
        offsets = scale_to_indices(batch.sample_fractions("member")[rows], counts)
        member_rows[rows] = np.where(counts > 0, row_by_bit[bits[starts[:-1] + offsets]], -1)
    is_yes = batch.stream_indices % 2 == 0
    for name, slot in batch.template.value_slots.items():
        if slot.witness == batch.first_witness:
            batch.slot_indices[name] = np.where(is_yes, member_rows, batch.slot_indices[name])
    return batch.select_rows(np.flatnonzero(member_rows >= 0))
