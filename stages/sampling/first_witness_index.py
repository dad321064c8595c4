"""An index of the first witness's pool, which finds the rows that fit a candidate's choices."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from stages.common.arrays import IntArray, find_sorted_indices
from stages.common.splits import SPLITS
from stages.sampling.bucket_index import BucketIndex, IndexRanges
from stages.sampling.calendar import Calendar
from stages.sampling.stays import StayLookup
from stages.sampling.witness_pool import WitnessPool
from templates.compiler.time_filters import TIME_FILTERS

# Replaces a split index where the question is not about one patient, so any row may be a witness.
ANY_SPLIT_INDEX = len(SPLITS)

# A stay code selects rows by their relation to the stay that a visit filter names. Code 0 selects
# all rows, and is the code of every other filter. Each visit filter has one code for the rows
# inside its stay, and one for the patient's rows outside it.
_IS_VISIT_FILTER = np.array([time_filter.category == "visit" for time_filter in TIME_FILTERS])
_VISIT_FILTER_COUNT = int(_IS_VISIT_FILTER.sum())
INSIDE_STAY_CODE_BY_FILTER = np.where(_IS_VISIT_FILTER, _IS_VISIT_FILTER.cumsum(), 0)
OUTSIDE_STAY_CODE_BY_FILTER = np.where(
    _IS_VISIT_FILTER, INSIDE_STAY_CODE_BY_FILTER + _VISIT_FILTER_COUNT, 0
)
STAY_CODE_COUNT = 1 + 2 * _VISIT_FILTER_COUNT


@dataclass(frozen=True)
class FirstWitnessIndex:
    """Pool rows in one bucket per split, stay code and stratum."""

    bucket_index: BucketIndex
    stratum_count: int

    @classmethod
    def from_pool(
        cls,
        pool: WitnessPool,
        rows: IntArray,
        split_by_row: IntArray,
        stay_lookups: Iterable[StayLookup],
        stratified_role: str | None,
    ) -> FirstWitnessIndex:
        """Index `rows` of `pool`, with one stratum for each value of `stratified_role`.

        A row is indexed under stay code 0, and again for each lookup that includes its patient.
        """
        row_parts, stay_code_parts = [rows], [np.zeros(len(rows), np.int64)]
        for stays in stay_lookups:
            patient_hashes = pool.get_hashes("patient")[rows]
            stay_indices = find_sorted_indices(stays.patient_hashes, patient_hashes)
            has_stay = stay_indices >= 0
            rows_with_stay = rows[has_stay]
            row_stay_hashes = pool.get_hashes(stays.id_role)[rows_with_stay]
            is_inside = row_stay_hashes == stays.stay_hashes[stay_indices[has_stay]]
            filter_index = TIME_FILTERS.index(stays.time_filter)
            inside_code = INSIDE_STAY_CODE_BY_FILTER[filter_index]
            outside_code = OUTSIDE_STAY_CODE_BY_FILTER[filter_index]
            row_parts.append(rows_with_stay)
            stay_code_parts.append(np.where(is_inside, inside_code, outside_code))
        all_rows, stay_codes = np.concatenate(row_parts), np.concatenate(stay_code_parts)

        strata: IntArray | int = 0
        stratum_count = 1
        if stratified_role:
            distinct_hashes, stratum_by_row = pool.get_group_codes([stratified_role])
            strata, stratum_count = stratum_by_row[all_rows], len(distinct_hashes)
        buckets = _compute_buckets(split_by_row[all_rows], stay_codes, strata, stratum_count)
        return cls(BucketIndex.from_rows(buckets, all_rows, pool.times), stratum_count)

    def compute_buckets(
        self, split_indices: IntArray, stay_codes: IntArray, strata: IntArray | int = 0
    ) -> IntArray:
        """Return the bucket of each combination of split, stay code and stratum."""
        return _compute_buckets(split_indices, stay_codes, strata, self.stratum_count)

    def find_filter_ranges(
        self,
        split_indices: IntArray,
        filter_indices: IntArray,
        strata: IntArray | int,
        calendar: Calendar,
    ) -> IndexRanges:
        """Return the range of rows in each split and stratum for which the filter has a window."""
        # Thousands of candidates have few distinct combinations, so each is searched only once.
        combinations = np.asarray(
            (split_indices * len(TIME_FILTERS) + filter_indices) * self.stratum_count + strata,
            np.int64,
        )
        is_used = np.zeros((ANY_SPLIT_INDEX + 1, len(TIME_FILTERS), self.stratum_count), np.bool_)
        is_used.ravel()[combinations] = True
        used_splits, used_filters, used_strata = np.nonzero(is_used)

        stay_codes = INSIDE_STAY_CODE_BY_FILTER[used_filters]
        buckets = self.compute_buckets(used_splits, stay_codes, used_strata)
        start_times, end_times = calendar.witness_range_by_filter[used_filters].T
        range_by_combination = np.empty((2, is_used.size), np.int64)
        range_by_combination[:, np.flatnonzero(is_used)] = self.bucket_index.find_ranges(
            buckets, start_times, end_times
        )
        starts, ends = range_by_combination
        return starts[combinations], ends[combinations]


def _compute_buckets(
    split_indices: IntArray, stay_codes: IntArray, strata: IntArray | int, stratum_count: int
) -> IntArray:
    buckets = (split_indices * STAY_CODE_COUNT + stay_codes) * stratum_count + strata
    return np.asarray(buckets, np.int64)
