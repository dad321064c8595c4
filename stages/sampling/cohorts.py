"""The cohort of a composed question: the admissions that meet all of its clauses."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from stages.common.arrays import IntArray
from stages.sampling.clause_sets import AdmissionSets, BitMatrix
from templates.compiler.compiled_template import CompiledTemplate
from templates.composition.clause_slot import ClauseSlot
from templates.composition.wordings import COHORT_SLOT

COHORT_COLUMN = f"p_{COHORT_SLOT}"  # of the parameter table: a list of admission ids


@dataclass(frozen=True)
class Cohorts:
    """The cohorts of some candidates of one template.

    Attributes:
        rows_by_slot: For each clause slot, each candidate's row in the slot's `ClauseSets`.
        patients: Each candidate's patient, if the questions are about one patient.
    """

    template: CompiledTemplate
    index: AdmissionSets
    rows_by_slot: Mapping[str, IntArray]
    patients: pl.Series | None = None

    @classmethod
    def from_parameters(
        cls, template: CompiledTemplate, index: AdmissionSets, parameters: pl.DataFrame
    ) -> Cohorts:
        """Return the cohorts of the rows of a parameter table."""
        rows_by_slot = {
            name: parameters[_format_row_column(name)].to_numpy() for name in template.clause_slots
        }
        return cls(template, index, rows_by_slot, parameters.get_column("p_patient", default=None))

    def compute_members(self, *, is_possible: bool = False) -> BitMatrix:
        """Return the admissions that certainly, or else possibly, meet all clauses."""
        members = self._patient_sets
        for name, slot in self.template.clause_slots.items():
            sets = self.index.get_sets(slot)
            members = (
                members & (sets.possible if is_possible else sets.certain)[self.rows_by_slot[name]]
            )
        return members

    def compute_mutant_members(self, slot_name: str, mutant_kind: str) -> BitMatrix:
        """Return the admissions that the SQL selects if one clause is removed or weakened."""
        members = self._patient_sets
        for name, slot in self.template.clause_slots.items():
            rows = self.rows_by_slot[name]
            if name != slot_name:
                members = members & self.index.get_sets(slot).stored[rows]
            else:
                for weaker_sets in self._iter_weaker_sets(slot, rows, mutant_kind):
                    members = members & weaker_sets
        return members

    def get_keys(self) -> dict[str, pl.Series]:
        """Return each candidate's value of each clause slot."""
        return {
            name: self.index.get_sets(slot).keys.gather(self.rows_by_slot[name])
            for name, slot in self.template.clause_slots.items()
        }

    def build_parameter_columns(self) -> list[pl.Series]:
        """Return the column of members, and those that `from_parameters` reads."""
        rows = (pl.Series(_format_row_column(n), rows) for n, rows in self.rows_by_slot.items())
        return [self.build_column(self.compute_members()), *rows]

    def build_column(self, members: BitMatrix) -> pl.Series:
        """Return `members` as the column of the parameter table that batch SQL joins."""
        return self.index.build_visit_lists(COHORT_COLUMN, members)

    @cached_property
    def _patient_sets(self) -> BitMatrix:
        if self.patients is not None:
            return self.index.get_patient_sets(self.patients)
        count = len(next(iter(self.rows_by_slot.values())))
        return np.broadcast_to(self.index.all_bits, (count, len(self.index.all_bits)))

    def _iter_weaker_sets(self, slot: ClauseSlot, rows: IntArray, kind: str) -> Iterator[BitMatrix]:
        option, repeat, hours, anchor = np.unravel_index(
            self.index.get_sets(slot).codes[rows], slot.shape
        )
        # The first weaker slot has the clause's own criterion, and a second has its anchor.
        for weaker, options in zip(slot.weaker_slots[kind], (option, anchor), strict=False):
            # An index that the weaker clause lacks is clipped to 0. Its rows are its codes.
            codes = np.ravel_multi_index((options, repeat, hours, 0), weaker.shape, mode="clip")
            yield self.index.get_sets(weaker).stored[codes]


def _format_row_column(slot_name: str) -> str:
    """Return the parameter column that has a clause slot's row in its `ClauseSets`."""
    return f"row_{slot_name}"
