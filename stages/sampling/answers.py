"""The results of validation, which balancing reads."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from stages.common.arrays import BoolArray, FloatArray, HashArray
from stages.execution.batch_results import BatchResults
from stages.execution.frame_operations import filter_columns

NUMBER_TOLERANCE = 0.001 + 1e-9  # a prediction this close to the answer is scored as right
_NON_BOOLEAN_HASH = 2  # of a yes/no query whose result is neither yes (1) nor no (0)


@dataclass(frozen=True)
class AnswerKeys:
    """What identifies the answers of some candidates. Indexing selects candidates.

    Attributes:
        hashes: Equal for equal answers.
        numbers: The answer if it is one number, and otherwise NaN.
    """

    hashes: HashArray
    numbers: FloatArray

    @classmethod
    def from_results(cls, results: BatchResults, answer_type: str | None) -> AnswerKeys:
        """Compute the keys of the results of a query whose answers have `answer_type`."""
        if answer_type != "boolean":
            return cls(results.compute_hashes(), results.extract_numbers())
        is_yes_or_no = (results.row_counts == 1) & ~results.has_null
        hashes = np.where(is_yes_or_no, results.compute_yes_mask(), _NON_BOOLEAN_HASH)
        return cls(hashes.astype(np.uint64), np.full(len(hashes), np.nan))

    def __getitem__(self, selection: slice | BoolArray) -> AnswerKeys:
        return AnswerKeys(self.hashes[selection], self.numbers[selection])

    def match_keys(self, other: AnswerKeys) -> BoolArray:
        """Return whether each answer would be scored as equal to that in `other`."""
        is_close = np.abs(self.numbers - other.numbers) <= NUMBER_TOLERANCE
        return np.asarray((self.hashes == other.hashes) | is_close)


@dataclass(frozen=True)
class BatchAnswers:
    """The results of one batch query.

    Attributes:
        frame: One row per valid candidate: its parameters (`key`, `p_*`), the `row_count` of its
            answer, and as JSON its `answer` and extra fields (`field_*`).
        drop_masks: For each drop reason, one element per candidate. The first reason that applies
            to a candidate is the one reported.
        is_valid: Whether no drop reason applies to each candidate.
        keys: One element per candidate.
    """

    frame: pl.DataFrame
    drop_masks: dict[str, BoolArray]
    is_valid: BoolArray
    keys: AnswerKeys

    def drop_valid_candidates(self, reason: str, mask: BoolArray) -> BatchAnswers:
        """Return a copy in which the rows of `frame` that `mask` selects are dropped."""
        is_dropped = np.zeros_like(self.is_valid)
        is_dropped[self.is_valid] = mask
        return replace(
            self,
            frame=filter_columns(self.frame, ~mask),
            drop_masks=self.drop_masks | {reason: is_dropped},
            is_valid=self.is_valid & ~is_dropped,
        )
