"""Near misses: change one thing in a candidate, so that its answer is likely to be no or 0.

A *strategy* says what changes:

- "window": the witnesses are sampled again, from outside the candidate's window.
- "patient": the identity slots, such as the patient, come from another witness inside the window.
- "image": all but the visual values come from a study that lacks them; see `image_near_miss`.
- "within": the dependent witnesses are sampled again, from beyond the `within` filter's limit.
- A `Swap`: the listed slots come from another row of their pool.
"""

import numpy as np

from stages.common.arrays import BoolArray, HashArray, IntArray
from stages.common.hashing import combine_hashes, sample_uniform, scale_to_indices
from stages.sampling.batch import Batch
from stages.sampling.bucket_index import reverse_fractions
from stages.sampling.calendar import MAX_TIMESTAMP, NO_FILTER_INDEX, NO_WINDOW_INDEX
from stages.sampling.first_witness_index import (
    INSIDE_STAY_CODE_BY_FILTER,
    OUTSIDE_STAY_CODE_BY_FILTER,
)
from stages.sampling.image_near_miss import apply_image_near_misses
from stages.sampling.item_preferences import (
    list_item_pairs,
    sample_attempt_fractions,
    select_associated_rows,
)
from stages.sampling.witness_history import has_history_in_window, list_history_roles
from stages.sampling.witnesses import sample_dependent_witnesses
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.slots import IDENTITY_ROLES
from templates.language.model import Swap

type NearMissStrategy = str | Swap

# The last of every n candidates is a near miss.
NEAR_MISS_INTERVAL_BY_ANSWER_TYPE = {"boolean": 2, "count": 8}
OUTSIDE_WINDOW_ATTEMPTS = 8
DEFAULT_STRATEGIES = ("window", "within", "patient", "item")


def list_near_miss_strategies(template: CompiledTemplate) -> list[NearMissStrategy]:
    """Return the strategies that apply to `template`. "item" becomes one swap per witness."""
    if template.answer_type not in NEAR_MISS_INTERVAL_BY_ANSWER_TYPE or not template.value_slots:
        return []
    first_witness = next(iter(template.witness_queries))
    strategies: list[NearMissStrategy] = []
    for strategy in DEFAULT_STRATEGIES if template.near_misses is None else template.near_misses:
        if strategy == "item":
            strategies += _list_item_swaps(template)
        elif isinstance(strategy, Swap):
            if slot_names := [name for name in strategy.swap if name in template.value_slots]:
                strategies.append(Swap(swap=slot_names, same=strategy.same))
        elif strategy == "within":
            if any(slot.within_filters for slot in template.operation_slots.values()):
                strategies.append(strategy)
        elif strategy in ("patient", "image"):
            if template.scope == "single":
                strategies.append(strategy)
        elif any(slot.witness == first_witness for slot in template.window_slots.values()):
            strategies.append(strategy)
    return strategies


def apply_near_misses(
    batch: Batch, strategies: list[NearMissStrategy], first_rows: IntArray
) -> None:
    """Turn every nth candidate into a near miss, with a random one of `strategies`.

    `first_rows` are the pool rows of the candidates' first witness.
    """
    strategy_indices = _sample_strategy_indices(batch, strategies)
    for strategy_index, strategy in enumerate(strategies):
        mask = strategy_indices == strategy_index
        if isinstance(strategy, Swap):
            _apply_swap(batch, strategy, mask)
        elif strategy == "window":
            _resample_witnesses(
                batch, strategy, mask, _sample_missing_rows(batch, mask, first_rows)
            )
        elif strategy == "image":
            drops_pairs = len(strategies) == 1 and batch.template.answer_type == "boolean"
            apply_image_near_misses(batch, mask, first_rows, drops_pairs=drops_pairs)
        elif strategy == "within":
            _resample_witnesses(batch, strategy, mask, first_rows)
        else:
            _resample_witnesses(batch, strategy, mask, _sample_rows_inside_window(batch))


def _list_item_swaps(template: CompiledTemplate) -> list[Swap]:
    swaps = []
    for witness_name in template.witness_queries:
        slot_names = [
            name
            for name, slot in template.value_slots.items()
            if slot.witness == witness_name and not slot.is_identity
        ]
        if slot_names:
            swaps.append(Swap(swap=slot_names))
    return swaps


def _sample_strategy_indices(batch: Batch, strategies: list[NearMissStrategy]) -> IntArray:
    """Return each candidate's index into `strategies`, or -1 if it is not a near miss."""
    indices = scale_to_indices(sample_uniform(batch.random_keys, "miss"), len(strategies))
    is_window_strategy = np.array([strategy == "window" for strategy in strategies])
    fallbacks = np.flatnonzero(~is_window_strategy)
    if batch.first_witness_window and len(fallbacks):
        # No event is outside an absent window, so such a candidate takes another strategy.
        is_unfiltered = batch.filter_indices[batch.first_witness_window] == NO_FILTER_INDEX
        fractions = sample_uniform(batch.random_keys, "other miss")
        fallback_indices = fallbacks[scale_to_indices(fractions, len(fallbacks))]
        indices = np.where(is_window_strategy[indices] & is_unfiltered, fallback_indices, indices)
        if is_window_strategy.any() and len(batch.template.witness_queries) == 1:
            # After any other change, the answer is the same without the window.
            indices[~is_unfiltered] = is_window_strategy.argmax()
    assert batch.template.answer_type
    interval = NEAR_MISS_INTERVAL_BY_ANSWER_TYPE[batch.template.answer_type]
    indices[batch.stream_indices % interval != interval - 1] = -1
    return indices


def _apply_swap(batch: Batch, swap: Swap, mask: BoolArray) -> None:
    slots = batch.template.value_slots
    witness_name = slots[swap.swap[0]].witness
    rows = _sample_swap_rows(batch.select_rows(np.flatnonzero(mask)), swap)
    # Identity slots change together, so that a study, for example, still belongs to the patient.
    swaps_identity = any(slots[name].is_identity for name in swap.swap)
    for name, slot in slots.items():
        is_swapped = name in swap.swap or (swaps_identity and slot.is_identity)
        if is_swapped and slot.witness == witness_name:
            _replace_slot_rows(batch, name, mask, rows)


def _sample_swap_rows(batch: Batch, swap: Swap) -> IntArray:
    """Return a new row for each candidate. A pair's new item is associated with its other one."""
    slots, first_name = batch.template.value_slots, swap.swap[0]
    slot_names = [name for name in swap.swap if slots[name].witness == slots[first_name].witness]
    pool = batch.get_pool(slots[first_name].witness)
    index, buckets = pool.find_matching_buckets(swap.same, pool, batch.slot_indices[first_name])
    ranges = index.find_ranges(buckets, 0, MAX_TIMESTAMP)
    rows = index.sample_rows(ranges, sample_uniform(batch.random_keys, "swap"))
    pairs = [
        pair
        for pair in list_item_pairs(batch)
        if (pair.parent_slot in slot_names) != (pair.dependent_slot in slot_names)
    ]
    item_slot_names = [name for name in slot_names if name in batch.template.item_slot_names]
    if not pairs or not item_slot_names:
        return rows
    attempt_rows = index.sample_rows(ranges, sample_attempt_fractions(batch.random_keys, "swap"))
    rows_by_slot = batch.slot_indices | dict.fromkeys(slot_names, attempt_rows)
    scores = np.mean([pair.get_scores(rows_by_slot) for pair in pairs], axis=0)
    selected = select_associated_rows(
        batch, item_slot_names[0], attempt_rows, scores, batch.random_keys
    )
    return np.where(batch.uses_item_weights, selected, rows)


def _resample_witnesses(batch: Batch, strategy: str, mask: BoolArray, first_rows: IntArray) -> None:
    near_misses = batch.select_rows(np.flatnonzero(mask))
    rows_by_witness = sample_dependent_witnesses(
        near_misses, first_rows[mask], near_misses.random_keys, is_too_late=strategy == "within"
    )
    for name, slot in batch.template.value_slots.items():
        if strategy in ("window", "within") or slot.is_identity:
            _replace_slot_rows(batch, name, mask, rows_by_witness[slot.witness])


def _replace_slot_rows(batch: Batch, slot_name: str, mask: BoolArray, rows: IntArray) -> None:
    batch.slot_indices[slot_name] = batch.slot_indices[slot_name].copy()  # slots may share an array
    batch.slot_indices[slot_name][mask] = rows


def _get_first_windows(batch: Batch) -> tuple[IntArray, IntArray, IntArray]:
    """Return the filter index, start and end of each candidate's window on the first witness."""
    calendar, name = batch.context.calendar, batch.first_witness_window
    windows = batch.slot_indices[name] if name else np.full(len(batch), NO_WINDOW_INDEX)
    return calendar.filter_indices[windows], calendar.start[windows], calendar.end[windows]


def _sample_rows_inside_window(batch: Batch) -> IntArray:
    index = batch.get_first_witness_index()
    filter_indices, start, end = _get_first_windows(batch)
    stay_codes = INSIDE_STAY_CODE_BY_FILTER[filter_indices]
    buckets = index.compute_buckets(batch.patient_splits, stay_codes)
    ranges = index.bucket_index.find_ranges(buckets, start, end)
    return index.bucket_index.sample_rows(ranges, sample_uniform(batch.random_keys, "inside"))


def _sample_missing_rows(batch: Batch, mask: BoolArray, inside_rows: IntArray) -> IntArray:
    """Return a row outside the window for each candidate in `mask`, and -1 for the others.

    Of several attempts, the best is a row whose history is missing from the window, of a patient
    who has other rows in it. Both the window and the item then decide the answer.
    """
    assert batch.first_witness and batch.first_witness_window
    candidates = np.flatnonzero(mask).repeat(OUTSIDE_WINDOW_ATTEMPTS)
    attempts = np.arange(len(candidates)) % OUTSIDE_WINDOW_ATTEMPTS
    random_keys = combine_hashes(batch.random_keys[candidates], attempts)
    windows = batch.slot_indices[batch.first_witness_window][candidates]
    roles = list_history_roles(batch)
    has_item = batch.template.scope == "single" and not set(roles) <= set(IDENTITY_ROLES)

    rows = _sample_rows_outside_window(batch, candidates, random_keys)
    if has_item and not batch.stratified_role:
        pool = batch.get_pool(batch.first_witness)
        index, buckets = pool.find_matching_buckets(["patient"], pool, inside_rows[candidates])
        ranges = index.find_ranges(buckets, 0, MAX_TIMESTAMP)
        own_rows = index.sample_rows(ranges, sample_uniform(random_keys, "own"))
        rows = np.where(attempts % 2 == 0, own_rows, rows)
    scores = 2 * ~has_history_in_window(batch, roles, rows, windows)
    if has_item:
        scores += has_history_in_window(batch, ("patient",), rows, windows)
    best_attempts = (scores * (rows >= 0)).reshape(-1, OUTSIDE_WINDOW_ATTEMPTS).argmax(axis=1)
    missing_rows = np.full(len(batch), -1)
    missing_rows[mask] = rows[np.flatnonzero(attempts == 0) + best_attempts]
    return missing_rows


def _sample_rows_outside_window(
    batch: Batch, candidates: IntArray, random_keys: HashArray
) -> IntArray:
    first_witness_index = batch.get_first_witness_index(batch.stratified_role)
    index = first_witness_index.bucket_index
    filter_indices, start, end = (array[candidates] for array in _get_first_windows(batch))
    stay_codes = OUTSIDE_STAY_CODE_BY_FILTER[filter_indices]
    strata = batch.strata if isinstance(batch.strata, int) else batch.strata[candidates]
    splits = batch.patient_splits[candidates]
    buckets = first_witness_index.compute_buckets(splits, stay_codes, strata)
    fractions = sample_uniform(random_keys, "outside")

    # For a calendar filter: a row before or after the period, in proportion to their counts.
    before = index.find_ranges(buckets, 0, start)
    after = index.find_ranges(buckets, end, MAX_TIMESTAMP)
    before_counts, after_counts = before[1] - before[0], after[1] - after[0]
    direction_fractions = sample_uniform(random_keys, "side")
    is_before = direction_fractions * (before_counts + after_counts) < before_counts
    distances = fractions**3  # favours the rows that are closest to the period
    rows_outside_period = np.where(
        is_before,
        index.sample_rows(before, reverse_fractions(distances)),
        index.sample_rows(after, distances),
    )

    # For a visit filter: any row of the bucket, which holds only rows outside the stay.
    rows_outside_stay = index.sample_rows(index.find_ranges(buckets, 0, MAX_TIMESTAMP), fractions)
    return np.where(stay_codes != 0, rows_outside_stay, rows_outside_period)
