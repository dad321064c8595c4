"""Hand the valid candidates of a batch to the balancers of their streams."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from stages.common.arrays import HashArray
from stages.common.hashing import combine_hashes, hash_parts
from stages.common.splits import SPLITS
from stages.execution.frame_operations import filter_columns
from stages.sampling.answers import BatchAnswers
from stages.sampling.balancing import SMALL_COUNT_LIMIT
from stages.sampling.batch import Batch
from stages.sampling.cohorts import COHORT_COLUMN
from stages.sampling.drop_masks import count_drop_reasons, encode_drop_reasons
from stages.sampling.item_preferences import compute_association_levels
from stages.sampling.stream import Stream


def admit_batch(batch: Batch, answers: BatchAnswers, stream_by_split: Mapping[str, Stream]) -> None:
    """Offer each valid candidate to its split's balancer, and count the others as dropped."""
    template, is_valid = batch.template, answers.is_valid
    is_cohort_count = template.scope == "group" and template.answer_type == "count"
    balancing_columns = (  # the elements of a `BalancingCandidate` after its row
        answers.keys.hashes[is_valid],
        answers.frame["survivor_mask"].to_numpy(),
        (answers.keys.numbers[is_valid] < SMALL_COUNT_LIMIT) & is_cohort_count,
        _compute_balancing_strata(batch)[is_valid],
        _hash_slots(batch, template.cap.per if template.cap else ())[is_valid],
    )
    frame = _build_stream_frame(batch, answers)
    drop_codes = encode_drop_reasons(answers.drop_masks, len(batch))
    for split, stream in stream_by_split.items():
        is_in_split = batch.split_indices == SPLITS.index(split)
        stream.drop_counts.update(count_drop_reasons(answers.drop_masks, drop_codes[is_in_split]))
        is_offered = is_in_split[is_valid]
        stream_rows = range(stream.offered_count, stream.offered_count + int(is_offered.sum()))
        columns = (column[is_offered].tolist() for column in balancing_columns)
        candidates = list(zip(stream_rows, *columns, strict=True))
        stream.offer_candidates(filter_columns(frame, is_offered), candidates)


def _build_stream_frame(batch: Batch, answers: BatchAnswers) -> pl.DataFrame:
    """Return the columns that rendering and the manifest need, for the valid candidates."""
    query = batch.template.query
    if query and query.limit_form and query.limit_form.tie_free_sql:
        return answers.frame  # that query runs later, for the accepted candidates
    # Only batch queries read a window's bounds and stay ids, and a cohort's members.
    omitted_prefixes = (COHORT_COLUMN, *(f"p_{name}_" for name in batch.template.window_slots))
    slot_columns = {f"p_{name}" for name in batch.slot_indices}
    return pl.DataFrame(
        [
            column
            for column in answers.frame
            if column.name in slot_columns or not column.name.startswith(omitted_prefixes)
        ]
    )


def _compute_balancing_strata(batch: Batch) -> HashArray:
    """Hash what a yes and a no must agree on: `balance_by`, association and time filter types."""
    strata = _hash_slots(batch, batch.template.balance_by)
    strata = combine_hashes(strata, compute_association_levels(batch))
    for name in batch.template.window_slots:
        filter_indices = batch.context.calendar.filter_indices[batch.slot_indices[name]]
        strata = combine_hashes(strata, filter_indices)
    for name, slot in batch.template.operation_slots.items():
        tag_hashes = np.array([hash_parts(choice.tag) for choice in slot.choices.values()])
        strata = combine_hashes(strata, tag_hashes[batch.slot_indices[name]])
    return strata


def _hash_slots(batch: Batch, slot_names: Sequence[str]) -> HashArray:
    hashes = np.zeros(len(batch), np.uint64)
    for name in slot_names:
        hashes = combine_hashes(hashes, batch.get_slot_keys(name))
    return hashes
