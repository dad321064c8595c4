"""Sample first witnesses whose history makes the parts of a question matter.

A row's *history* is the pool's rows with the same patient and item, or in a cohort question with
the same item. A filter matters only if the history has rows outside it, and "first" or "maximum"
only if it has several inside. This is a heuristic: validation decides what is kept.
"""

import numpy as np

from stages.common.arrays import BoolArray, HashArray, IntArray, find_sorted_indices
from stages.common.hashing import combine_hashes, sample_uniform
from stages.sampling.batch import Batch
from stages.sampling.bucket_index import BucketIndex, IndexRanges
from stages.sampling.calendar import EPOCH, NO_FILTER_INDEX
from stages.sampling.witness_pool import WitnessPool
from templates.compiler.time_filters import (
    CALENDAR_UNITS,
    ID_ROLE_BY_VISIT_KIND,
    TIME_FILTERS,
    TimeFilter,
)

MAX_ATTEMPTS = 24
# Candidates with no fitting witness go on in this fraction, in case the template has no others.
UNFITTING_FRACTION = 1 / 8

# A row has three flags for each scope. They say whether its history has rows before and after the
# row's period or stay, and whether it has several times (or, for a cohort, patients) inside it.
_SCOPES = ("", *CALENDAR_UNITS, *ID_ROLE_BY_VISIT_KIND)  # the first is all time
_BEFORE, _AFTER, _SEVERAL = 1, 2, 4
_FLAGS_PER_SCOPE = 3
_ALWAYS = 1 << (_FLAGS_PER_SCOPE * len(_SCOPES))
_SELECTING_OPERATIONS = ("order", "agg_function", "sort")


def _compute_required_flags(time_filter: TimeFilter) -> tuple[int, int, int, int]:
    """Return the flags of which a row needs one: outside the window for no order, for "first" and
    for "last", and inside the window.
    """
    outside = {"since": _BEFORE, "until": _AFTER}.get(time_filter.relation, _BEFORE | _AFTER)
    inside = _SEVERAL | (_BEFORE | _AFTER) & ~outside
    if time_filter.category == "none":
        return _ALWAYS, _ALWAYS, _ALWAYS, _SEVERAL
    shift = _FLAGS_PER_SCOPE * _SCOPES.index(time_filter.unit)
    return (
        outside << shift,
        (outside & _BEFORE) << shift,
        (outside & _AFTER) << shift,
        inside << shift,
    )


_REQUIRED_FLAGS_BY_FILTER = np.array(list(map(_compute_required_flags, TIME_FILTERS)))


def list_history_roles(batch: Batch) -> tuple[str, ...]:
    """Return the roles that the first witness shares with its history: its names and ids."""
    assert batch.first_witness
    template, pool = batch.template, batch.get_pool(batch.first_witness)
    # In an image question, an order selects among all studies, whatever they show.
    has_order = any(slot.operation_name == "order" for slot in template.operation_slots.values())
    return tuple(
        dict.fromkeys(
            slot.role
            for slot in template.value_slots.values()
            if slot.witness == batch.first_witness
            and not (slot.visual_tag and has_order)
            and not (dtype := pool.get_column(slot.role).dtype).is_float()
            and not dtype.is_temporal()
        )
    )


def sample_fitting_rows(
    batch: Batch, index: BucketIndex, ranges: IndexRanges, random_keys: HashArray
) -> IntArray:
    """Return a row from each candidate's range whose history fits its choices, or else -1."""
    rows = index.sample_rows(ranges, sample_uniform(random_keys, "first witness"))
    outside_flags, inside_flags = _find_required_flags(batch)
    pending = np.flatnonzero((rows >= 0) & (outside_flags | inside_flags != _ALWAYS))
    if not len(pending):
        return rows
    assert batch.first_witness
    pool, roles = batch.get_pool(batch.first_witness), list_history_roles(batch)
    varying_role = "time" if batch.template.scope == "single" else "patient"
    flags = pool.get_cached(
        ("history flags", varying_role, *roles), lambda: _compute_flags(pool, roles, varying_role)
    )
    starts, ends = ranges
    is_unfitting = np.zeros(len(rows), np.bool_)
    for attempt in range(1, MAX_ATTEMPTS + 1):
        row_flags = flags[rows[pending]]
        fits = (row_flags & outside_flags[pending] != 0) & (row_flags & inside_flags[pending] != 0)
        is_unfitting[pending] = ~fits
        # A range of n rows gets at most 2n - 1 attempts.
        pending = pending[~fits & (2 * (ends[pending] - starts[pending]) > attempt + 1)]
        if attempt == MAX_ATTEMPTS or not len(pending):
            break
        fractions = sample_uniform(random_keys[pending], "first witness", attempt)
        rows[pending] = index.sample_rows((starts[pending], ends[pending]), fractions)
    is_unfitting[is_unfitting] = (
        sample_uniform(random_keys[is_unfitting], "unfitting") >= UNFITTING_FRACTION
    )
    return np.where(is_unfitting, -1, rows)


def has_history_in_window(
    batch: Batch, roles: tuple[str, ...], rows: IntArray, windows: IntArray
) -> BoolArray:
    """Return whether each of `windows` has a pool row that agrees with its row on `roles`."""
    assert batch.first_witness and batch.first_witness_window
    pool, calendar = batch.get_pool(batch.first_witness), batch.context.calendar
    _, group_codes = pool.get_group_codes(roles)
    starts, ends = pool.get_group_index(roles).find_ranges(
        group_codes[rows], calendar.start[windows], calendar.end[windows]
    )
    has_row = ends > starts
    slot = batch.template.window_slots[batch.first_witness_window]
    patient_hashes = pool.get_hashes("patient")[rows] if slot.visit_kinds else None
    for stays, indices, stay_indices in batch.context.iter_filter_stays(
        slot, windows, patient_hashes
    ):
        group_hashes, _ = pool.get_group_codes([*roles, stays.id_role])
        hashes = combine_hashes(
            pool.hash_roles(roles, rows[indices]), stays.stay_hashes[stay_indices]
        )
        has_row[indices] = find_sorted_indices(group_hashes, hashes) >= 0
    return has_row


def _find_required_flags(batch: Batch) -> tuple[IntArray, IntArray]:
    """Return two sets of flags for each candidate. Its witness needs one flag of each set."""
    template = batch.template
    filter_indices = np.full(len(batch), NO_FILTER_INDEX)
    if batch.first_witness_window:
        filter_indices = batch.filter_indices[batch.first_witness_window]
    slots = template.operation_slots
    order_names = [name for name, slot in slots.items() if slot.operation_name == "order"]
    column: IntArray | int = 0
    if len(order_names) == 1:
        choices = slots[order_names[0]].choices.values()
        columns = np.array(
            [2 if choice.sql.get("descending") == "TRUE" else 1 for choice in choices]
        )
        column = columns[batch.slot_indices[order_names[0]]]
    outside_flags = _REQUIRED_FLAGS_BY_FILTER[filter_indices, column]
    selects_rows = any(slot.operation_name in _SELECTING_OPERATIONS for slot in slots.values())
    if selects_rows or template.scope == "group":
        return outside_flags, _REQUIRED_FLAGS_BY_FILTER[filter_indices, -1]
    return outside_flags, np.full(len(batch), _ALWAYS)


def _compute_flags(pool: WitnessPool, roles: tuple[str, ...], varying_role: str) -> IntArray:
    """Return the flags of each pool row, for the histories that `roles` define."""
    rows = pool.get_group_index(roles).rows[:-1]  # by history, and then by time

    def find_changes(values: np.ndarray) -> BoolArray:
        sorted_values = values[rows]
        return np.append(True, sorted_values[1:] != sorted_values[:-1])

    starts_history = find_changes(pool.get_group_codes(roles)[1])
    if varying_role == "time":
        is_new_value = find_changes(pool.times) | (pool.times[rows] == 0)
    else:
        is_new_value = find_changes(_get_hashes_or_rows(pool, varying_role))
    sorted_flags = np.full(len(rows), _ALWAYS, np.int32)
    for scope_index, scope in enumerate(_SCOPES):
        starts_run = starts_history | find_changes(_get_scope_values(pool, scope))
        run_starts = np.flatnonzero(starts_run)
        is_first_run = starts_history[run_starts]
        run_flags = (
            _BEFORE * ~is_first_run
            | _AFTER * ~np.append(is_first_run[1:], True)
            | _SEVERAL * np.logical_or.reduceat(is_new_value & ~starts_run, run_starts)
        )
        run_lengths = np.diff(run_starts, append=len(rows))
        sorted_flags |= np.repeat(run_flags << (_FLAGS_PER_SCOPE * scope_index), run_lengths)
    flags = np.empty_like(sorted_flags)
    flags[rows] = sorted_flags
    return flags  # type: ignore[return-value]


def _get_scope_values(pool: WitnessPool, scope: str) -> np.ndarray:
    """Return a value for each pool row that identifies its period or stay."""
    if scope in ID_ROLE_BY_VISIT_KIND:
        return _get_hashes_or_rows(pool, ID_ROLE_BY_VISIT_KIND[scope])
    if not scope:
        return np.zeros(len(pool.times), np.int8)
    dtype = f"datetime64[{'D' if scope == 'day' else scope[0].upper()}]"
    return pool.get_cached(
        ("periods", scope), lambda: (EPOCH + pool.times.astype("timedelta64[s]")).astype(dtype)
    )


def _get_hashes_or_rows(pool: WitnessPool, role: str) -> np.ndarray:
    """If the pool lacks `role`, every row counts as having its own value."""
    return pool.get_hashes(role) if role in pool.frame else pool.row_indices
