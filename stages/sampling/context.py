"""The sampling context: one open partition, and the data that sampling caches about it."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence

import numpy as np
import polars as pl

from stages.common.arrays import HashArray, IntArray, find_sorted_indices
from stages.common.cache import ThreadSafeCache
from stages.common.splits import SPLITS
from stages.execution.batch_engine import BatchEngine
from stages.sampling.association import ItemAssociations, compute_associations
from stages.sampling.calendar import get_calendar
from stages.sampling.clause_sets import AdmissionSets
from stages.sampling.first_witness_index import ANY_SPLIT_INDEX, FirstWitnessIndex
from stages.sampling.stays import StayLookup, load_stays
from stages.sampling.witness_pool import WitnessPool
from templates.compiler.query import CompileTarget
from templates.compiler.slots import WindowSlot
from templates.compiler.time_filters import FILTER_INDEX_BY_TAG, TimeFilter
from templates.compiler.witness_queries import compile_batch_sql

# A larger witness query is sampled down to about this many rows. Answers still come from all rows.
MAX_POOL_ROWS = 200_000


class SamplingContext:
    """One partition, shared by all templates and threads. Each `get_` method caches its result."""

    def __init__(
        self,
        engine: BatchEngine,
        target: CompileTarget,
        patients_by_split: Mapping[str, Sequence[str]],
    ) -> None:
        self.engine = engine
        self.target = target
        self.calendar = get_calendar(target.now)
        self._split_index_by_patient = {
            patient: SPLITS.index(split)
            for split, patients in patients_by_split.items()
            for patient in patients
        }
        self._cache = ThreadSafeCache()

    def get_witness_schema(self, sql: str) -> pl.Schema:
        """Return the column names and types of the witness query `sql`."""
        return self._cache.get_or_compute(
            ("schema", sql), lambda: self.engine.run_query(f"FROM ({sql}) LIMIT 0").schema
        )

    def get_pool(self, sql: str) -> WitnessPool:
        """Return the pool of the witness query `sql`."""
        return self._cache.get_or_compute(("pool", sql), lambda: self._load_pool(sql))

    def get_row_splits(self, pool: WitnessPool, *, ignores_visit_order: bool = False) -> IntArray:
        """Return the split index of each row's patient, or -1 if no question may be about them."""
        return self._cache.get_or_compute(
            ("splits", pool, ignores_visit_order),
            lambda: self._compute_row_splits(pool, ignores_visit_order),
        )

    def get_associations(
        self, pool: WitnessPool, other_pool: WitnessPool, role: str
    ) -> ItemAssociations | None:
        """Return the associations between the items of two pools, or None if there are none."""
        return self._cache.get_or_compute(
            ("associations", pool, other_pool, role),
            lambda: compute_associations(pool, other_pool, role),
        )

    def get_admission_sets(self, scope: str) -> AdmissionSets:
        """Return the index from which composed templates of `scope` sample their clauses."""
        sets = self.get_cached("admission sets", lambda: AdmissionSets(self.engine, self.target))
        return sets if scope == "single" else sets.ignore_gaps()

    def get_cached[T](self, key: Hashable, compute: Callable[[], T]) -> T:
        """Return the result of `compute`, which depends only on this partition and on `key`."""
        return self._cache.get_or_compute(key, compute)

    def get_stays(self, time_filter: TimeFilter) -> StayLookup:
        """Return the stays that the visit filter `time_filter` names."""
        return self._cache.get_or_compute(
            ("stays", time_filter), lambda: load_stays(self.engine, self.target, time_filter)
        )

    def iter_filter_stays(
        self, slot: WindowSlot, windows: IntArray, patient_hashes: HashArray | None
    ) -> Iterator[tuple[StayLookup, IntArray, IntArray]]:
        """Match candidates to the stays that their `windows` name.

        For each visit filter in use, yields its stays, the indices of the candidates that have the
        filter, and the index of each such candidate's stay, or -1 if the patient has none.
        `patient_hashes` may be None if `slot` has no visit filter.
        """
        filter_indices = self.calendar.filter_indices[windows]
        for time_filter in slot.filters:
            if time_filter.category != "visit":
                continue
            rows = np.flatnonzero(filter_indices == FILTER_INDEX_BY_TAG[time_filter.tag])
            if len(rows):
                assert patient_hashes is not None
                stays = self.get_stays(time_filter)
                yield stays, rows, find_sorted_indices(stays.patient_hashes, patient_hashes[rows])

    def get_first_witness_index(
        self,
        pool: WitnessPool,
        time_filters: Sequence[TimeFilter],
        stratified_role: str | None,
        *,
        is_single_patient: bool,
        ignores_visit_order: bool = False,
    ) -> FirstWitnessIndex:
        """Return the index of `pool` for a template whose window allows `time_filters`."""
        visit_filters = tuple(option for option in time_filters if option.category == "visit")
        # Windows multiply the questions per row. A template without one may need every row.
        is_downsampled = is_single_patient and bool(time_filters)

        def build_index() -> FirstWitnessIndex:
            if is_single_patient:
                splits = self.get_row_splits(pool, ignores_visit_order=ignores_visit_order)
                split_by_row = splits[:-1]
            else:
                split_by_row = np.full(len(pool.frame), ANY_SPLIT_INDEX)
            is_indexed = split_by_row >= 0
            if is_downsampled:
                is_indexed &= pool.compute_downsampling_mask()
            stay_lookups = map(self.get_stays, visit_filters)
            return FirstWitnessIndex.from_pool(
                pool, pool.row_indices[is_indexed], split_by_row, stay_lookups, stratified_role
            )

        key = ("index", pool, is_single_patient, is_downsampled, visit_filters, stratified_role)
        return self._cache.get_or_compute((*key, ignores_visit_order), build_index)

    def _load_pool(self, sql: str) -> WitnessPool:
        # Ordering and sampling by a hash of the row makes the pool independent of storage order.
        schema = self.get_witness_schema(sql)
        sort_column = next((name for name in ("time", "position") if name in schema), None)
        first_sort_key = f'"{sort_column}" NULLS FIRST, ' if sort_column else ""
        order_by = f"ORDER BY {first_sort_key}hash(*COLUMNS(*))"
        frame = self.engine.run_query(f"FROM (FROM ({sql}) LIMIT {MAX_POOL_ROWS + 1}) {order_by}")
        if len(frame) > MAX_POOL_ROWS:
            row_count = self.engine.run_query(f"SELECT COUNT(*) FROM ({sql})").item()
            is_sampled = f"hash(hash(*COLUMNS(*))) % {row_count} < {MAX_POOL_ROWS}"
            frame = self.engine.run_query(f"FROM ({sql}) WHERE {is_sampled} {order_by}")
        frame = frame.cast({pl.Date: pl.Datetime("us"), pl.selectors.decimal(): pl.Float64})
        return WitnessPool(frame.rechunk())

    def _compute_row_splits(self, pool: WitnessPool, ignores_visit_order: bool) -> IntArray:
        patients = pool.get_column("patient")
        distinct_patients = patients.drop_nulls().unique()
        excluded: set[str] = set()
        if not ignores_visit_order:
            excluded = self._cache.get_or_compute(
                "excluded", self._find_patients_with_unordered_visits
            )
        split_indices = [
            -1 if patient in excluded else self._split_index_by_patient.get(patient, -1)
            for patient in distinct_patients.cast(pl.String).to_list()
        ]
        split_by_row = patients.replace_strict(
            distinct_patients, split_indices, default=-1, return_dtype=pl.Int64
        )
        return np.append(split_by_row.to_numpy(), -1)  # the pool's sentinel for row -1

    def _find_patients_with_unordered_visits(self) -> set[str]:
        """Return the patients with several admissions, if the source does not order admissions."""
        schema = self.target.schema
        if schema.visits_ordered or "admission" not in schema.kinds:
            return set()
        sql = "SELECT v.patient FROM kind.admission AS v GROUP BY v.patient HAVING COUNT(*) > 1"
        frame = self.engine.run_query(compile_batch_sql(sql, self.target))
        return set(frame.to_series().cast(pl.String))
