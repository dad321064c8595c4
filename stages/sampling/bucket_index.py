"""An index that samples a row from a given group and period, for a whole batch at once."""

from dataclasses import dataclass

import numpy as np

from stages.common.arrays import FloatArray, IntArray
from stages.common.hashing import scale_to_indices
from stages.sampling.calendar import TIME_BITS

# The [start, end) positions in a `BucketIndex` of several ranges.
type IndexRanges = tuple[IntArray, IntArray]


@dataclass(frozen=True)
class BucketIndex:
    """Pool rows sorted by bucket and then time, so a bucket's rows in any period are contiguous.

    A bucket is an integer that identifies a group of rows, such as those of one patient.
    """

    search_keys: IntArray  # (bucket << TIME_BITS) + time, sorted
    rows: IntArray  # in the same order, with a trailing -1 that an empty range yields

    @classmethod
    def from_rows(cls, buckets: IntArray, rows: IntArray, time_by_row: IntArray) -> BucketIndex:
        """Index `rows` by their `buckets`. Each bucket's rows must be in chronological order."""
        # A stable sort is faster on a narrower integer type.
        narrow_buckets = buckets.astype(np.min_scalar_type(buckets.max(initial=0)))
        order = np.argsort(narrow_buckets, kind="stable")
        search_keys = (buckets << TIME_BITS) + time_by_row[rows]
        return cls(search_keys[order], np.append(rows[order], -1))

    def find_ranges(
        self, buckets: IntArray, start_times: IntArray | int, end_times: IntArray | int
    ) -> IndexRanges:
        """Return the range of each bucket's rows whose time is in [start_time, end_time)."""
        bucket_keys = buckets << TIME_BITS
        starts, ends = bucket_keys + start_times, bucket_keys + end_times
        order = starts.argsort()  # with sorted keys, each search resumes where the last one ended
        for bounds in (starts, ends):  # replace each key with its position
            bounds[order] = self.search_keys.searchsorted(bounds[order])
        return starts, ends

    def sample_rows(self, ranges: IndexRanges, fractions: FloatArray) -> IntArray:
        """Return the row at a fraction in [0, 1) of each range, or -1 if the range is empty."""
        starts, ends = ranges
        positions = starts + scale_to_indices(fractions, ends - starts)
        return self.rows[np.where(ends > starts, positions, -1)]


def reverse_fractions(fractions: FloatArray) -> FloatArray:
    """Mirror `fractions`, so that 0 selects the last row of a range. The results stay below 1."""
    return (1 - fractions) * (1 - 1e-12)
