"""Reduce drop masks, of which several can apply to a candidate, to one reason per candidate."""

from collections.abc import Collection, Mapping

import numpy as np

from stages.common.arrays import BoolArray, IntArray

NOT_DROPPED = 0  # the code of a candidate to which no reason applies


def encode_drop_reasons(drop_masks: Mapping[str, BoolArray], candidate_count: int) -> IntArray:
    """Return the 1-based index of each candidate's first drop reason, or `NOT_DROPPED`."""
    codes = np.full(candidate_count, NOT_DROPPED, np.int64)
    for code, mask in reversed(list(enumerate(drop_masks.values(), start=1))):
        codes[mask] = code
    return codes


def count_drop_reasons(reasons: Collection[str], codes: IntArray) -> dict[str, int]:
    """Return the number of candidates for each of `reasons`, from their 1-based `codes`."""
    counts = np.bincount(codes, minlength=len(reasons) + 1)[1:].tolist()
    return dict(zip(reasons, counts, strict=True))
