"""For each value of a clause, the admissions of a partition that meet it, as a set of bits.

An admission meets a clause *certainly* if it does so in every reading, and *possibly* if it does so
in any: with a concept's borderline members, or with any version of an irregular row.
"""

import copy
from dataclasses import dataclass

import numpy as np
import polars as pl
import pyarrow as pa

from stages.common.arrays import BoolArray, HashArray, IntArray, find_sorted_indices
from stages.common.cache import ThreadSafeCache
from stages.common.hashing import hash_values
from stages.execution.batch_engine import BatchEngine
from templates.compiler.irregularity_probe import compile_admission_probe
from templates.compiler.mutants import NO_WITHIN_FILTER
from templates.compiler.query import CompileTarget
from templates.compiler.witness_queries import compile_batch_sql
from templates.composition.clause_slot import (
    TOKEN_PATTERN,
    ClauseSlot,
    ClauseValue,
    CriterionOption,
    EventQuery,
    compute_digest,
)
from templates.composition.clauses import TIMINGS

# A clause with an anchor has a value for each pair of options. Only the most common are kept.
MAX_ANCHORED_VALUES = 512
_BITS_PER_WORD = 64

# A row for each set, and a bit for each admission.
type BitMatrix = HashArray


@dataclass(frozen=True, eq=False)
class ClauseSets:
    """The values of one clause. Without an anchor, they are all of them, so each row is its code.

    Attributes:
        codes: The values, sorted, as flat indices into the slot's `shape`.
        keys: Their keys.
        certain, possible: Their sets.
        stored: The sets that the published SQL selects.
        topics: Whether each belongs to each topic. It has one column if no topic lists any.
    """

    codes: IntArray
    keys: pl.Series
    key_hashes: HashArray
    certain: BitMatrix
    possible: BitMatrix
    stored: BitMatrix
    topics: BoolArray


class AdmissionSets:
    """The admissions of one partition, and the sets of each clause. Results are cached.

    An irregular row may be an admission that the partition lacks. Each patient with such a row has
    one more bit, after those of the admissions, which is never certain.

    As in other templates, a gap in the records drops a question about one patient or about an
    absent event. Other cohorts consist of the recorded events: see `ignore_gaps`.
    """

    def __init__(self, engine: BatchEngine, target: CompileTarget) -> None:
        self._engine, self._target, self._cache = engine, target, ThreadSafeCache()
        self.ignores_gaps = False
        sql = (
            "SELECT DISTINCT v.visit, v.patient FROM kind.admission AS v WHERE v.visit IS NOT NULL"
        )
        frame = engine.run_query(compile_batch_sql(sql, target))
        frame = frame[hash_values(frame["visit"]).argsort()]
        self.visits, self.visit_hashes = frame["visit"], hash_values(frame["visit"])
        patients = frame["patient"].cast(pl.String)
        doubtful_patients = self._run_probe(self._get_admission_probe("visit"))["patient"]
        patients = pl.concat([patients, doubtful_patients.unique().sort()])
        self._patient_hashes, self.patient_indices = np.unique(
            hash_values(patients), return_inverse=True
        )
        self.bit_count = len(patients)
        self.admissions = self.pack_bits(np.arange(self.bit_count) < len(frame))
        self.all_bits = self.pack_bits(np.ones(self.bit_count, np.bool_))

    def ignore_gaps(self) -> AdmissionSets:
        """Return a view in which a gap affects only negated clauses. It shares the cache."""
        view = copy.copy(self)
        view.ignores_gaps = self._target.has_gaps
        return view

    def get_sets(self, slot: ClauseSlot) -> ClauseSets:
        """Return the sets of the slot's values."""
        cache_key = (slot.clause, self.ignores_gaps)
        return self._cache.get_or_compute(cache_key, lambda: self._compute_sets(slot))

    def get_patient_sets(self, patients: pl.Series) -> BitMatrix:
        """Return the bits of each of `patients`."""
        matrix = self._cache.get_or_compute(
            "patients",
            lambda: self._build_matrix(
                len(self._patient_hashes) + 1, self.patient_indices, np.arange(self.bit_count)
            ),
        )
        return matrix[
            find_sorted_indices(self._patient_hashes, hash_values(patients.cast(pl.String)))
        ]

    def pack_bits(self, mask: BoolArray) -> BitMatrix:
        """Return the set that has the bits where `mask` is true."""
        bits = np.flatnonzero(mask)
        return self._build_matrix(1, np.zeros_like(bits), bits)[0]  # type: ignore[no-any-return]

    def list_bits(self, matrix: BitMatrix) -> tuple[IntArray, IntArray]:
        """Return the row and the index of each bit of `matrix`, ordered by row."""
        rows, words = np.nonzero(matrix)
        word_bytes = matrix[rows, words].astype("<u8").view(np.uint8)
        word_indices, offsets = np.divmod(
            np.flatnonzero(np.unpackbits(word_bytes, bitorder="little")), _BITS_PER_WORD
        )
        return rows[word_indices], words[word_indices] * _BITS_PER_WORD + offsets

    def build_visit_lists(self, name: str, matrix: BitMatrix) -> pl.Series:
        """Return a column with the ids of the admissions in each row of `matrix`."""
        rows, bits = self.list_bits(matrix & self.admissions)
        offsets = rows.searchsorted(np.arange(len(matrix) + 1))
        return pl.Series(
            name, pa.LargeListArray.from_arrays(offsets, self.visits.gather(bits).to_arrow())
        )

    def _build_matrix(self, row_count: int, rows: IntArray, bits: IntArray) -> BitMatrix:
        matrix = np.zeros((row_count, self.bit_count // _BITS_PER_WORD + 1), np.uint64)
        words, offsets = np.divmod(bits, _BITS_PER_WORD)
        np.bitwise_or.at(matrix, (rows, words), np.uint64(1) << offsets.astype(np.uint64))
        return matrix

    def _compute_sets(self, slot: ClauseSlot) -> ClauseSets:
        clause = slot.clause
        entries = []  # of codes, bits, and whether they are certain and stored
        for hours_index, hours in enumerate(clause.hour_counts):
            counts = self._get_event_counts(slot, hours)
            bits = find_sorted_indices(self.visit_hashes, hash_values(counts["visit"]))
            options, anchors = counts["option_index"].to_numpy(), counts["anchor_index"].to_numpy()
            for repeat_index, minimum in enumerate(clause.repeat_counts):
                codes = np.ravel_multi_index(
                    (options, repeat_index, hours_index, anchors), slot.shape
                )
                is_possible = (counts["possible_count"].to_numpy() >= minimum) & (bits >= 0)
                masks = [
                    counts[f"{name}_count"].to_numpy() >= minimum for name in ("certain", "stored")
                ]
                entries.append([array[is_possible] for array in (codes, bits, *masks)])
        all_codes, bits, is_certain, is_stored = map(np.concatenate, zip(*entries, strict=True))
        if clause.anchor_id:
            codes, frequencies = np.unique(all_codes, return_counts=True)
            has_topic = _compute_topics(slot, codes).any(axis=1)
            codes, frequencies = codes[has_topic], frequencies[has_topic]
            codes = np.sort(codes[np.argsort(-frequencies, stable=True)[:MAX_ANCHORED_VALUES]])
        else:
            codes = np.arange(np.prod(slot.shape))
        rows = find_sorted_indices(codes.astype(np.uint64), all_codes.astype(np.uint64))
        is_kept = rows >= 0
        possible, certain, stored = (
            self._build_matrix(len(codes), rows[mask], bits[mask])
            for mask in (is_kept, is_kept & is_certain, is_kept & is_stored)
        )

        indices = np.unravel_index(codes, slot.shape)
        doubtful = self._get_doubtful_sets(slot, slot.options)[indices[0]]
        if clause.anchor_id:
            doubtful = doubtful | self._get_doubtful_sets(slot, slot.anchors)[indices[-1]]
            # An irregular event matters only in an admission that may have the other event.
            untimed_slots = slot.weaker_slots[NO_WITHIN_FILTER]
            for untimed, options in zip(untimed_slots, (indices[0], indices[-1]), strict=True):
                doubtful &= self.get_sets(untimed).possible[options]
        elif clause.timing:
            probe_sql = self._get_admission_probe(TIMINGS[clause.timing].admission_role)
            doubtful = doubtful | self._get_doubtful_set(probe_sql)
        certain, possible = certain & ~doubtful, possible | doubtful
        if clause.quantifier == "no":
            certain, possible = ~possible & self.admissions, ~certain & self.all_bits
            stored = ~stored & self.admissions
        values = map(ClauseValue._make, zip(*(array.tolist() for array in indices), strict=True))
        keys = pl.Series(list(map(slot.format_key, values)), dtype=pl.String)
        topics = _compute_topics(slot, codes)
        return ClauseSets(codes, keys, hash_values(keys), certain, possible, stored, topics)

    def _get_event_counts(self, slot: ClauseSlot, hours: int) -> pl.DataFrame:
        """Count the events in the clause's period, by option, anchor and admission."""
        table_by_role = {"event": self._create_event_table(slot, slot.options)}
        if slot.anchors:
            table_by_role["anchor"] = self._create_event_table(slot, slot.anchors)
        sql = TOKEN_PATTERN.sub(
            lambda match: table_by_role[match[1]] if match[2] == "table" else f"event_{match[2]}",
            slot.timing_sqls[hours],
        )
        return self._cache.get_or_compute(sql, lambda: self._engine.run_query(sql))

    def _create_event_table(self, slot: ClauseSlot, options: tuple[CriterionOption, ...]) -> str:
        """Store how often each event of each option certainly and possibly occurs."""
        queries = [option.timed_query or option.untimed_query for option in options]

        def create_table() -> str:
            selects = [_format_event_counts(i, query) for i, query in enumerate(queries)]
            sql = " UNION ALL ".join(f"({select})" for select in selects)
            return self._engine.create_table(f"events_{compute_digest(sql)}", sql)

        return self._cache.get_or_compute(("events", *(q.batch_sql for q in queries)), create_table)

    def _get_doubtful_sets(
        self, slot: ClauseSlot, options: tuple[CriterionOption, ...]
    ) -> BitMatrix:
        ignores_gaps = self.ignores_gaps and slot.clause.quantifier != "no"
        queries = map(slot.get_query, options)
        probe_sqls = (query.probe_sql if ignores_gaps else query.gap_probe_sql for query in queries)
        return np.array(list(map(self._get_doubtful_set, probe_sqls)))

    def _get_doubtful_set(self, probe_sql: str | None) -> BitMatrix:
        """Return the admissions that a probe selects, and the extra bits of their patients."""

        def compute_set() -> BitMatrix:
            rows = self._run_probe(probe_sql)
            patient_sets = self.get_patient_sets(rows["patient"])
            is_named = self.visits.cast(pl.String).is_in(rows["visit"].implode()).to_numpy()
            any_admission = np.bitwise_or.reduce(patient_sets[rows["visit"].is_null().to_numpy()])
            extra_bits = np.bitwise_or.reduce(patient_sets) & ~self.admissions
            return np.asarray(self.pack_bits(is_named) | any_admission | extra_bits)

        return self._cache.get_or_compute(("doubtful", probe_sql), compute_set)

    def _get_admission_probe(self, role: str) -> str | None:
        """Return the probe for the admissions whose `role` is uncertain."""
        sql = f"SELECT v.visit, v.{role} FROM kind.admission AS v"
        return self._cache.get_or_compute(sql, lambda: compile_admission_probe([sql], self._target))

    def _run_probe(self, sql: str | None) -> pl.DataFrame:
        if sql is None:
            return pl.DataFrame(schema=dict.fromkeys(("patient", "visit"), pl.String))
        return self._engine.run_query(sql).drop_nulls("patient")


def _compute_topics(slot: ClauseSlot, codes: IntArray) -> BoolArray:
    """Return the topics that the option and the anchor of each of `codes` share."""
    shared = np.ones((len(codes), 1), np.bool_)
    indices = np.unravel_index(codes, slot.shape)
    for options, option_indices in ((slot.options, indices[0]), (slot.anchors, indices[-1])):
        is_listed = np.array([[o.key in keys for keys in slot.topics] for o in options], np.bool_)
        if is_listed.any():
            shared = shared & (is_listed | ~is_listed.any(axis=1, keepdims=True))[option_indices]
    return shared


def _format_event_counts(option_index: int, query: EventQuery) -> str:
    """Return SQL for each distinct event, with its fewest, most and stored number of rows."""
    has_time = len(query.column_names) > 1
    columns = "event_visit, event_time" if has_time else "event_visit"
    sqls = [query.batch_sql, *filter(None, [query.wide_batch_sql])]
    readings = " UNION ALL ".join(
        f"SELECT *, {index} AS reading FROM ({sql}) AS events({columns})"
        for index, sql in enumerate(sqls)
    )
    counts = ", ".join(f"COUNT(*) FILTER (reading = {index})" for index in range(len(sqls)))
    return (
        f"SELECT {option_index} AS option_index, {columns}, LEAST({counts}) AS certain_count, "
        f"GREATEST({counts}) AS possible_count, COUNT(*) FILTER (reading = 0) AS stored_count "
        f"FROM ({readings}) WHERE event_visit IS NOT NULL GROUP BY {columns}"
    )
