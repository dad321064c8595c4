"""The stream: the ordered, deduplicated questions of one template in one split.

A stream also tracks how many candidates it has consumed, why it dropped them, and whether it is
exhausted. `stages.pipeline.extend_streams` is the loop that extends it.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from stages.common.arrays import BoolArray, HashArray, IntArray, find_sorted_indices
from stages.common.drop_reasons import (
    DROP_DUPLICATE,
    DROP_NO_WITNESS,
    DROP_OVER_QUOTA,
    DROP_UNLIKELY_ITEMS,
    DROP_UNPAIRED,
)
from stages.common.splits import SPLITS
from stages.sampling.balancing import AnswerBalancer, BalancingCandidate
from stages.sampling.batch import Batch
from stages.sampling.context import SamplingContext
from stages.sampling.drop_masks import NOT_DROPPED, count_drop_reasons, encode_drop_reasons
from stages.sampling.preference_budget import PreferenceBudget
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.query import get_window_roles

MAX_BATCH_SIZE = 200_000  # candidates per split
CANDIDATES_BEFORE_RELAXATION = 500  # valid ones; see `Stream.offer_candidates`

# A stream is exhausted in any of three cases.
# 1. Nearly all of the usable candidates in an index range are duplicates.
MIN_USABLE_BEFORE_EXHAUSTION = 200
MIN_UNSEEN_FRACTION_OF_USABLE = 0.04
# 2. A long index range has almost no unseen candidate.
MIN_SAMPLES_BEFORE_EXHAUSTION = 8192
MIN_UNSEEN_FRACTION_OF_SAMPLED = 0.001
# 3. It has answered too many candidates for the number that it accepted.
MIN_ATTEMPTS_BEFORE_EXHAUSTION = 1000
MAX_ATTEMPTS_PER_QUESTION = 40

# Estimates that determine the sizes of batches and index ranges.
_SINGLE_PATIENT_UNSEEN_PRIOR = 0.7
_COHORT_UNSEEN_PRIOR = 0.1
_INDEX_RANGE_MARGIN_FACTOR = 1.3
_INDEX_RANGE_MARGIN = 256
_INITIAL_INDEX_RANGE_LIMIT = 4096
_MAX_SMALL_REQUEST_SIZE = 400  # missing questions
_SMALL_REQUEST_KEEP_PRIOR = 0.3
_SMALL_REQUEST_DISCOUNT = 0.85  # on a keep fraction that the other partition showed
_LARGE_BOOLEAN_REQUEST_KEEP_PRIOR = 0.6
_LARGE_OPEN_REQUEST_KEEP_PRIOR = 0.95
_KEEP_PRIOR_WEIGHT = 4  # a prior counts as this many answered candidates


@dataclass
class Stream:
    """The accepted questions of one template and split. Its length is their number.

    Attributes:
        balancer: Decides which rows of `frames` are accepted, and in which order.
        preferences: How closely its next candidates follow `item_preferences`.
        sampled_count: The number of candidates consumed, which is also the next one's index.
        answered_count: The number of candidates that were passed on to validation.
        seen_keys: The sorted question keys of those candidates.
        drop_counts: The number of candidates dropped before balancing, by reason.
        frames: The valid candidates, one frame per batch.
        tie_free_mask: Whether the `limit_form` of the query is right for each accepted question.
            It is shorter than the stream until `extend_streams` has checked the newest ones.
        first_candidates: The first of those as the balancer saw them, while it accepts none.
        unseen_fraction: The fraction of unseen candidates in the latest index range.
        expected_keep_fraction: The fraction of answered candidates that the template kept on the
            other partition, or 0 if it is unknown.
        is_exhausted: Whether the data have almost no more questions to offer.
        lacks_witnesses: Whether one of the template's witness queries returns no rows.
    """

    balancer: AnswerBalancer
    preferences: PreferenceBudget = field(default_factory=PreferenceBudget)
    sampled_count: int = 0
    answered_count: int = 0
    seen_keys: HashArray = field(default_factory=lambda: np.zeros(0, np.uint64))
    drop_counts: Counter[str] = field(default_factory=Counter)
    frames: list[pl.DataFrame] = field(default_factory=list)
    tie_free_mask: BoolArray = field(default_factory=lambda: np.zeros(0, np.bool_))
    first_candidates: list[BalancingCandidate] = field(default_factory=list)
    unseen_fraction: float = _SINGLE_PATIENT_UNSEEN_PRIOR
    expected_keep_fraction: float = 0
    is_exhausted: bool = False
    lacks_witnesses: bool = False

    @classmethod
    def from_template(cls, template: CompiledTemplate) -> Stream:
        """Create an empty stream for `template`."""
        cap = template.cap.at_most if template.cap else None
        variants = list(enumerate(template.variants))
        balancer = AnswerBalancer(
            is_boolean=template.answer_type == "boolean",
            cap=cap,
            priority_mask=sum(variant.ignores_image << index for index, variant in variants),
            optional_mask=sum(variant.may_survive << index for index, variant in variants),
            is_strict=bool(template.clause_slots),  # every criterion must matter
        )
        prior = _SINGLE_PATIENT_UNSEEN_PRIOR if template.scope == "single" else _COHORT_UNSEEN_PRIOR
        return cls(balancer, PreferenceBudget.from_template(template), unseen_fraction=prior)

    def __len__(self) -> int:
        return len(self.balancer.kept_rows)

    def get_prefix(self, count: int) -> pl.DataFrame:
        """Return the first `count` accepted questions, with the column `is_tie_free`."""
        frame = pl.concat(self.frames)[self.balancer.kept_rows[:count]]
        mask = self.tie_free_mask[:count]
        return frame.hstack([pl.Series("is_tie_free", np.pad(mask, (0, len(frame) - len(mask))))])

    def get_unchecked_questions(self) -> pl.DataFrame:
        """Return the accepted questions that `tie_free_mask` does not cover yet."""
        rows = self.balancer.kept_rows[len(self.tie_free_mask) :]
        return pl.concat(self.frames)[rows] if rows else pl.DataFrame()

    def count_drops(self, quota: int) -> Counter[str]:
        """Count all dropped candidates by reason, given that a run takes `quota` questions."""
        unused = {DROP_UNPAIRED: self.balancer.unpaired_count, DROP_OVER_QUOTA: len(self) - quota}
        return self.drop_counts + self.balancer.drop_counts + Counter(unused)

    def estimate_index_range(self, unseen_count: int) -> range:
        """Return the next candidate indices, enough for about `unseen_count` unseen candidates."""
        # While few candidates are unseen, ranges grow until one is long enough to show exhaustion.
        unseen_fraction = max(self.unseen_fraction, 1 / MIN_SAMPLES_BEFORE_EXHAUSTION)
        estimate = int(unseen_count / unseen_fraction * _INDEX_RANGE_MARGIN_FACTOR)
        growth_limit = 2 * (unseen_count + self.sampled_count) + _INITIAL_INDEX_RANGE_LIMIT
        length = min(estimate + _INDEX_RANGE_MARGIN, growth_limit, MAX_BATCH_SIZE)
        return range(self.sampled_count, self.sampled_count + length)

    def consume_candidates(
        self, batch: Batch, split: str, index_range: range, max_count: int
    ) -> IntArray:
        """Take up to `max_count` usable, unseen candidates of `split`, and return their batch rows.

        `batch` was sampled for `index_range`. The stream advances to the first unseen candidate
        that it does not take, and counts every other candidate before that one as dropped.
        """
        batch_rows = np.flatnonzero(batch.split_indices == SPLITS.index(split))
        keys = batch.question_keys[batch_rows]
        offsets = batch.stream_indices[batch_rows] - index_range.start
        drop_codes = encode_drop_reasons(batch.drop_masks, len(batch))[batch_rows]

        # `usable`, `unseen` and `taken` index the three arrays above.
        usable = np.flatnonzero(drop_codes == NOT_DROPPED)
        distinct_keys, first_occurrences = np.unique(keys[usable], return_index=True)
        is_unseen = find_sorted_indices(self.seen_keys, distinct_keys) < 0
        unseen = np.sort(usable[first_occurrences[is_unseen]])
        taken = unseen[:max_count]

        self.unseen_fraction = len(unseen) / len(index_range)
        consumed_count = len(index_range)
        if len(unseen) > max_count:
            consumed_count = int(offsets[unseen[max_count]])
        drop_reasons = (*batch.drop_masks, DROP_DUPLICATE)
        drop_codes[usable] = len(drop_reasons)  # a duplicate, unless it is taken
        drop_codes[taken] = NOT_DROPPED

        unlikely_count = 0
        if self.preferences.level:
            unlikely_code = drop_reasons.index(DROP_UNLIKELY_ITEMS) + 1
            unlikely_count = int((drop_codes == unlikely_code).sum())
            last = self.preferences.charge_candidates(
                drop_reasons, drop_codes[offsets < consumed_count]
            )
            if last is not None:  # the later candidates must be sampled at the new level
                taken, consumed_count = taken[taken <= last], int(offsets[last]) + 1
        if len(unseen) < max_count and consumed_count == len(index_range):
            # Unlikely candidates count as unseen, because a later range may accept them.
            self.is_exhausted = _is_range_exhausted(
                len(index_range), len(usable) + unlikely_count, len(unseen) + unlikely_count
            )

        consumed_codes = drop_codes[offsets < consumed_count]
        self.drop_counts.update(count_drop_reasons(drop_reasons, consumed_codes))
        # Candidates that lack a witness are missing from the batch.
        self.drop_counts[DROP_NO_WITNESS] += consumed_count - len(consumed_codes)

        self.sampled_count += consumed_count
        self.answered_count += len(taken)
        self.seen_keys = np.sort(np.concatenate([self.seen_keys, keys[taken]]))
        return batch_rows[taken]

    @property
    def offered_count(self) -> int:
        """The number of valid candidates so far, which is also the next one's row."""
        return sum(map(len, self.frames))

    def offer_candidates(self, frame: pl.DataFrame, candidates: list[BalancingCandidate]) -> None:
        """Store the valid candidates in `frame`, and pass them to the balancer.

        If it accepts none of the stream's first candidates, the data cannot separate the mutants
        from the right query. The stream then allows some of them to survive.
        """
        first_count = max(CANDIDATES_BEFORE_RELAXATION - self.offered_count, 0)
        self.frames.append(frame)
        if not len(self):
            self.first_candidates += candidates[:first_count]
        self.balancer.admit_candidates(candidates[:first_count])
        if 0 < first_count <= len(candidates) and not len(self):
            self.balancer = self.balancer.relax_limit(self.first_candidates)
        self.balancer.admit_candidates(candidates[first_count:])

    @property
    def spare_attempts(self) -> int:
        """How many more candidates the stream may answer without accepting one."""
        max_attempts = MIN_ATTEMPTS_BEFORE_EXHAUSTION + MAX_ATTEMPTS_PER_QUESTION * len(self)
        return max_attempts - self.answered_count

    def estimate_remaining_attempts(self, keep_fraction: float) -> int:
        """Return the batch size that exhausts the stream if it keeps `keep_fraction` of a batch."""
        cost_per_attempt = 1 - MAX_ATTEMPTS_PER_QUESTION * keep_fraction
        if cost_per_attempt <= 0:
            return MAX_BATCH_SIZE
        size = int(self.spare_attempts / cost_per_attempt) + 2 * MAX_ATTEMPTS_PER_QUESTION
        return min(size, MAX_BATCH_SIZE)

    def finalize_if_exhausted(self) -> None:
        """Check the limit on attempts after a batch, and finalize the balancer if exhausted."""
        self.is_exhausted |= self.spare_attempts < 0
        if self.is_exhausted:
            if not len(self) and self.offered_count < CANDIDATES_BEFORE_RELAXATION:
                self.balancer = self.balancer.relax_limit(self.first_candidates)
            self.balancer.finalize()


def _is_range_exhausted(sampled_count: int, usable_count: int, unseen_count: int) -> bool:
    """Return whether the counts of one index range meet case 1 or case 2 of exhaustion."""
    return (
        usable_count >= MIN_USABLE_BEFORE_EXHAUSTION
        and unseen_count < MIN_UNSEEN_FRACTION_OF_USABLE * usable_count
    ) or (
        sampled_count >= MIN_SAMPLES_BEFORE_EXHAUSTION
        and unseen_count / sampled_count < MIN_UNSEEN_FRACTION_OF_SAMPLED
    )


def has_witnesses(template: CompiledTemplate, context: SamplingContext) -> bool:
    """Return whether every witness query returns rows, without which a stream stays empty.

    Raises `EhrqaError` if a witness lacks a column that a slot needs.
    """
    required_columns = [(slot.witness, slot.role) for slot in template.value_slots.values()]
    for slot in template.window_slots.values():
        required_columns += [(slot.witness, role) for role in get_window_roles(slot)]
    for witness_name, role in required_columns:
        context.get_pool(template.witness_queries[witness_name].sql).get_column(role)
    pools = (context.get_pool(witness.sql) for witness in template.witness_queries.values())
    return not any(pool.frame.is_empty() for pool in pools)


def estimate_batch_sizes(
    template: CompiledTemplate,
    stream_by_split: Mapping[str, Stream],
    requested_counts: Mapping[str, int],
) -> dict[str, int]:
    """Estimate how many more candidates each stream must answer to reach its requested count.

    The result omits streams that are long enough or exhausted.
    """
    missing_counts = {
        split: requested_counts[split] - len(stream)
        for split, stream in stream_by_split.items()
        if not stream.is_exhausted and len(stream) < requested_counts[split]
    }
    keep_fraction = _estimate_keep_fraction(
        template, list(stream_by_split.values()), sum(missing_counts.values())
    )
    # A second batch costs more than spare candidates, so add 3%, two standard deviations and 4.
    return {
        split: min(
            int((1.03 * count + 2 * count**0.5 + 4) / keep_fraction),
            stream_by_split[split].estimate_remaining_attempts(keep_fraction),
        )
        for split, count in missing_counts.items()
    }


def _estimate_keep_fraction(
    template: CompiledTemplate, streams: list[Stream], missing_count: int
) -> float:
    """Estimate the fraction of answered candidates that will be accepted."""
    prior = max(stream.expected_keep_fraction for stream in streams)
    if missing_count <= _MAX_SMALL_REQUEST_SIZE:
        prior = prior * _SMALL_REQUEST_DISCOUNT or _SMALL_REQUEST_KEEP_PRIOR
    elif not prior:
        # Be optimistic: the spare candidates of a large batch would cost more than a second batch.
        is_boolean = template.answer_type == "boolean"
        prior = _LARGE_BOOLEAN_REQUEST_KEEP_PRIOR if is_boolean else _LARGE_OPEN_REQUEST_KEEP_PRIOR
    kept_count = sum(map(len, streams))
    answered_count = sum(stream.answered_count for stream in streams)
    return (kept_count + _KEEP_PRIOR_WEIGHT * prior) / (answered_count + _KEEP_PRIOR_WEIGHT)
