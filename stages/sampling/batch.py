"""The batch: many candidates of one template, stored as arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

import numpy as np
import polars as pl

from stages.common.arrays import BoolArray, FloatArray, HashArray, IntArray
from stages.common.hashing import sample_uniform, scale_to_indices
from stages.sampling.clause_sets import AdmissionSets
from stages.sampling.cohorts import Cohorts
from stages.sampling.context import SamplingContext
from stages.sampling.first_witness_index import ANY_SPLIT_INDEX, FirstWitnessIndex
from stages.sampling.parameters import build_parameter_table
from stages.sampling.witness_pool import WitnessPool
from templates.compiler.compiled_template import CompiledTemplate


class PreferenceLevel(IntEnum):
    """How closely candidates follow `item_preferences`. A stream starts at the highest level."""

    NONE = 0  # only excluded items are dropped
    WEIGHTED = 1  # items are drawn by their weights, and pairs by their association
    ASSOCIATED = 2  # in addition, weakly associated pairs are dropped


@dataclass
class Batch:
    """Candidates that the stages fill in turn. Every array has one element per candidate.

    Attributes:
        template: The template of all candidates.
        context: The partition from which they are sampled.
        split_indices: Each candidate's split, as an index into `SPLITS`.
        stream_indices: Its index in the sequence of candidates for its template and split.
        random_keys: The key from which its independent random choices are hashed.
        paired_random_keys: The key for all other choices. In a yes/no template, a near miss has
            the key of the preceding candidate. Otherwise these equal `random_keys`.
        preference_levels: How closely its items follow `item_preferences`.
        strata: Its value of `stratified_role`, as a group code of the first witness's pool, or 0
            for all candidates if there is no such role. Stage 2 sets it.
        filter_indices: For each window slot, an index into `TIME_FILTERS`. Stage 4 sets them.
        slot_indices: For each slot, an index that identifies its value: a row of the witness's
            pool, a choice of the operation, or a window of the calendar. Stages 3 to 5 set them.
        question_keys: A hash of its content, which detects duplicates. Stage 5 sets it.
        drop_masks: For each drop reason, the candidates to which it applies. The first reason that
            applies to a candidate is the one reported.
    """

    template: CompiledTemplate
    context: SamplingContext
    split_indices: IntArray
    stream_indices: IntArray
    random_keys: HashArray
    paired_random_keys: HashArray
    preference_levels: IntArray
    strata: IntArray | int = 0
    filter_indices: dict[str, IntArray] = field(default_factory=dict)
    slot_indices: dict[str, IntArray] = field(default_factory=dict)
    question_keys: HashArray = field(default_factory=lambda: np.zeros(0, np.uint64))
    drop_masks: dict[str, BoolArray] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.stream_indices)

    @property
    def first_witness(self) -> str | None:
        """The name of the witness that is sampled first. All others depend on it."""
        return next(iter(self.template.witness_queries), None)

    @property
    def first_witness_window(self) -> str | None:
        """The name of the window slot whose filter the first witness must fit."""
        slots = self.template.window_slots.items()
        return next((name for name, slot in slots if slot.witness == self.first_witness), None)

    @property
    def stratified_role(self) -> str | None:
        """The role of the first witness whose distinct values are asked about equally often."""
        is_cohort = self.template.scope != "single"
        for slot in self.template.value_slots.values():
            is_stratified = slot.visual_tag or (is_cohort and slot.role == "item")
            if is_stratified and slot.witness == self.first_witness:
                return slot.role
        return None

    @property
    def uses_item_weights(self) -> BoolArray:
        """Whether each candidate's items are drawn by their weights."""
        return self.preference_levels >= PreferenceLevel.WEIGHTED

    @property
    def patient_splits(self) -> IntArray:
        """The split whose patients may supply each candidate's witness, or `ANY_SPLIT_INDEX`."""
        if self.template.scope == "single":
            return self.split_indices
        return np.full(len(self), ANY_SPLIT_INDEX)

    def sample_fractions(self, *purpose: object) -> FloatArray:
        """Return a uniform number in [0, 1) for each candidate, from `paired_random_keys`."""
        return sample_uniform(self.paired_random_keys, *purpose)

    def sample_indices(self, count: IntArray | int, *purpose: object) -> IntArray:
        """Return a uniform index in [0, `count`) for each candidate, from `paired_random_keys`."""
        return scale_to_indices(self.sample_fractions(*purpose), count)

    def drop_candidates(self, reason: str, mask: BoolArray) -> None:
        """Flag the candidates in `mask` as dropped for `reason`. They stay in the arrays."""
        self.drop_masks[reason] = self.drop_masks.get(reason, False) | mask

    def select_rows(self, rows: IntArray) -> Batch:
        """Return a batch of the candidates at `rows`. No key or drop mask may be set yet."""
        return replace(
            self,
            split_indices=self.split_indices[rows],
            stream_indices=self.stream_indices[rows],
            random_keys=self.random_keys[rows],
            paired_random_keys=self.paired_random_keys[rows],
            preference_levels=self.preference_levels[rows],
            strata=self.strata if isinstance(self.strata, int) else self.strata[rows],
            filter_indices={name: array[rows] for name, array in self.filter_indices.items()},
            slot_indices={name: array[rows] for name, array in self.slot_indices.items()},
        )

    def get_pool(self, witness_name: str) -> WitnessPool:
        """Return the pool of one of the template's witnesses."""
        return self.context.get_pool(self.template.witness_queries[witness_name].sql)

    def get_first_witness_index(self, stratified_role: str | None = None) -> FirstWitnessIndex:
        """Return the index of the first witness's pool, with a stratum per value of the role."""
        assert self.first_witness
        window_name = self.first_witness_window
        return self.context.get_first_witness_index(
            self.get_pool(self.first_witness),
            self.template.window_slots[window_name].filters if window_name else (),
            stratified_role,
            is_single_patient=self.template.scope == "single",
            ignores_visit_order=self.template.ignores_visit_order,
        )

    def get_slot_keys(self, name: str) -> HashArray | IntArray:
        """Return keys that are equal for candidates that have the same value in the slot."""
        if slot := self.template.value_slots.get(name):
            return self.get_pool(slot.witness).get_hashes(slot.role)[self.slot_indices[name]]
        if clause_slot := self.template.clause_slots.get(name):
            sets = self.get_admission_sets().get_sets(clause_slot)
            return sets.key_hashes[self.slot_indices[name]]
        return self.slot_indices[name]

    def get_admission_sets(self) -> AdmissionSets:
        """Return the index from which a composed template samples its clauses."""
        return self.context.get_admission_sets(self.template.scope)

    def get_cohorts(self, rows: IntArray, *, is_one_patient: bool = True) -> Cohorts:
        """Return the cohorts of the composed candidates at `rows`.

        Without `is_one_patient`, those of a question about one patient include all patients.
        """
        patients = None
        if is_one_patient and (slot := self.template.value_slots.get("patient")):
            column = self.get_pool(slot.witness).get_column(slot.role)
            patients = column.gather(self.slot_indices["patient"][rows])
        rows_by_slot = {name: self.slot_indices[name][rows] for name in self.template.clause_slots}
        return Cohorts(self.template, self.get_admission_sets(), rows_by_slot, patients)

    def get_patient_hashes(self) -> HashArray | None:
        """Return the hash of each candidate's patient, or None if there is no `patient` slot."""
        if "patient" not in self.slot_indices:
            return None
        return np.asarray(self.get_slot_keys("patient"), np.uint64)

    def build_parameter_table(self) -> pl.DataFrame:
        """Return the parameter table of the completed candidates."""
        slot_values: dict[str, pl.Series | IntArray] = dict(self.slot_indices)
        for name, slot in self.template.value_slots.items():
            column = self.get_pool(slot.witness).get_column(slot.role)
            slot_values[name] = column.gather(self.slot_indices[name])
        cohort_columns = []
        if self.template.clause_slots:
            cohorts = self.get_cohorts(np.arange(len(self)))
            slot_values |= cohorts.get_keys()
            cohort_columns = cohorts.build_parameter_columns()
        return build_parameter_table(
            self.template, self.context, self.question_keys, slot_values, self.get_patient_hashes()
        ).hstack(cohort_columns)


def concat_batches(selections: Sequence[tuple[Batch, IntArray]]) -> Batch:
    """Join the selected rows of completed batches of one template into one batch.

    The result has what validation needs. It omits `strata`, `filter_indices` and `drop_masks`.
    """

    def concat(get_array: Callable[[Batch], np.ndarray]) -> np.ndarray:
        return np.concatenate([get_array(batch)[rows] for batch, rows in selections])

    first_batch, _ = selections[0]
    return Batch(
        first_batch.template,
        first_batch.context,
        split_indices=concat(lambda batch: batch.split_indices),
        stream_indices=concat(lambda batch: batch.stream_indices),
        random_keys=concat(lambda batch: batch.random_keys),
        paired_random_keys=concat(lambda batch: batch.paired_random_keys),
        preference_levels=concat(lambda batch: batch.preference_levels),
        slot_indices={
            name: np.concatenate([batch.slot_indices[name][rows] for batch, rows in selections])
            for name in first_batch.slot_indices
        },
        question_keys=concat(lambda batch: batch.question_keys),
    )
