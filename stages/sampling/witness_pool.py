"""The witness pool: the rows of a witness query, held in memory for sampling."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np
import polars as pl

from stages.common.arrays import BoolArray, HashArray, IntArray, find_sorted_indices
from stages.common.cache import ThreadSafeCache
from stages.common.hashing import combine_hashes, hash_values, sample_uniform
from stages.sampling.bucket_index import BucketIndex
from stages.sampling.calendar import EPOCH_UNIX_SECONDS
from templates.common.errors import EhrqaError
from templates.common.suggestions import format_suggestion

MIN_ROWS_FOR_DOWNSAMPLING = 20_000
# A question can state a float exactly only within these limits.
MAX_FLOAT_DECIMALS = 3
MAX_FLOAT_MAGNITUDE = 1e12
_UNUSABLE_TEXT_PATTERN = r"[\x00-\x1f]|^\s*$"  # a control character, or only whitespace


class WitnessPool:
    """The rows of one witness query, in chronological order. Each `get_` method caches its work.

    The row index -1 means "no row". To make it safe to use, `times` and the arrays from
    `get_hashes` and `get_usable_mask` have one sentinel element after the last row.
    """

    def __init__(self, frame: pl.DataFrame) -> None:
        self.frame = frame
        self.times: IntArray = np.append(_compute_times(frame).cast(pl.Int64).to_numpy(), 0)
        self.row_indices = np.arange(len(frame))
        self._cache = ThreadSafeCache()

    def get_column(self, role: str) -> pl.Series:
        """Return the column named `role`. Raises `EhrqaError` if the witness query lacks it."""
        if role not in self.frame:
            raise EhrqaError(
                f"the witness has no column '{role}'. Select a column AS {role}. "
                + format_suggestion(role, self.frame.columns)
            )
        return self.frame[role]

    def get_hashes(self, role: str) -> HashArray:
        """Return the hash of each row's value of `role`."""
        return self._cache.get_or_compute(
            ("hashes", role), lambda: np.append(hash_values(self.get_column(role)), np.uint64(0))
        )

    def get_usable_mask(self, role: str) -> BoolArray:
        """Return whether a question can state each row's value of `role` exactly."""
        return self._cache.get_or_compute(
            ("usable", role), lambda: np.append(_compute_usable_mask(self.get_column(role)), False)
        )

    def get_group_codes(self, roles: Sequence[str]) -> tuple[HashArray, IntArray]:
        """Group the rows by `roles`. Returns the sorted group hashes and each row's group."""
        return self._cache.get_or_compute(
            ("groups", *roles),
            lambda: np.unique(self.hash_roles(roles, self.row_indices), return_inverse=True),
        )

    def get_group_index(self, roles: Sequence[str]) -> BucketIndex:
        """Return an index of the rows whose buckets are the codes of `get_group_codes`."""
        _, group_codes = self.get_group_codes(roles)
        return self._cache.get_or_compute(
            ("buckets", *roles),
            lambda: BucketIndex.from_rows(group_codes, self.row_indices, self.times),
        )

    def get_group_rows(self, role: str) -> IntArray:
        """Return one row of each group of `get_group_codes([role])`."""

        def find_rows() -> IntArray:
            group_hashes, group_codes = self.get_group_codes([role])
            rows = np.empty(len(group_hashes), np.int64)
            rows[group_codes] = self.row_indices
            return rows

        return self._cache.get_or_compute(("group rows", role), find_rows)

    def get_cached[T](self, key: Hashable, compute: Callable[[], T]) -> T:
        """Return the result of `compute`, which depends only on this pool and on `key`."""
        return self._cache.get_or_compute(key, compute)

    def get_patient_counts(self, role: str) -> IntArray:
        """Return the number of distinct patients of each group of `get_group_codes([role])`."""

        def count_patients() -> IntArray:
            group_hashes, group_codes = self.get_group_codes([role])
            pairs = pl.DataFrame({"group": group_codes, "patient": self.get_column("patient")})
            groups = pairs.drop_nulls().unique()["group"].to_numpy()
            return np.bincount(groups, minlength=len(group_hashes))

        return self._cache.get_or_compute(("patient counts", role), count_patients)

    def hash_roles(self, roles: Sequence[str], rows: IntArray) -> HashArray:
        """Return one hash of the values of `roles` for each of `rows`."""
        hashes = np.zeros(len(rows), np.uint64)
        for role in roles:
            hashes = combine_hashes(hashes, self.get_hashes(role)[rows])
        return hashes

    def compute_downsampling_mask(self) -> BoolArray:
        """Select rows of a large pool such that patients with long stays do not dominate it.

        A patient keeps about as many rows as the median patient has, at most. With few patients
        the limit is higher, so that it totals at least half of `MIN_ROWS_FOR_DOWNSAMPLING`.
        """
        if len(self.frame) < MIN_ROWS_FOR_DOWNSAMPLING:
            return np.ones(len(self.frame), np.bool_)
        _, patient_codes = self.get_group_codes(["patient"])
        row_counts = np.bincount(patient_codes)
        row_limit = max(np.median(row_counts), MIN_ROWS_FOR_DOWNSAMPLING / len(row_counts) / 2)
        fractions = sample_uniform(self.row_indices.astype(np.uint64), "even")
        return fractions * row_counts[patient_codes] < row_limit

    def find_matching_buckets(
        self, roles: Sequence[str], other_pool: WitnessPool, other_rows: IntArray
    ) -> tuple[BucketIndex, IntArray]:
        """Find the rows of this pool that agree on `roles` with each of `other_rows`.

        Returns an index of this pool with one bucket per group, and the bucket that matches each
        of `other_rows`. The bucket is -1 if there is no match, or if a value is unusable.
        """

        def match_rows() -> IntArray:
            other_hashes, other_codes = other_pool.get_group_codes(roles)
            buckets = find_sorted_indices(self.get_group_codes(roles)[0], other_hashes)[other_codes]
            for role in roles:
                buckets[~other_pool.get_usable_mask(role)[:-1]] = -1
            return np.append(buckets, -1).astype(np.int32)

        bucket_by_row = self._cache.get_or_compute(("matches", other_pool, *roles), match_rows)
        return self.get_group_index(roles), bucket_by_row[other_rows].astype(np.int64)


def _compute_times(frame: pl.DataFrame) -> pl.Series:
    """Return each row's time in calendar seconds, or else its `position`, or else 0."""
    if "time" in frame:
        times = frame["time"]
        if not (times.dtype.is_temporal() or times.is_null().all()):
            raise EhrqaError(
                f"the witness column 'time' has type {times.dtype}; expected DATE or TIMESTAMP. "
                "Cast or rename the column."
            )
        return (times.cast(pl.Datetime("us")).dt.epoch("s") - EPOCH_UNIX_SECONDS).fill_null(0)
    if "position" in frame:
        return frame["position"].fill_null(0)
    return pl.zeros(len(frame), eager=True)


def _compute_usable_mask(values: pl.Series) -> BoolArray:
    is_usable = values.is_not_null()
    if values.dtype == pl.String:
        distinct = values.unique()
        unusable_texts = distinct.filter(distinct.str.contains(_UNUSABLE_TEXT_PATTERN))
        is_usable &= ~values.is_in(unusable_texts.implode())
    elif values.dtype.is_float():
        is_usable &= values.round(MAX_FLOAT_DECIMALS) == values
        is_usable &= values.abs() < MAX_FLOAT_MAGNITUDE
    elif isinstance(values.dtype, pl.Datetime):
        is_usable &= values.dt.microsecond() == 0
    return is_usable.fill_null(False).to_numpy()
