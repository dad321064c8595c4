"""Lower a stream's preference level when the preferred questions become hard to find.

Preferences therefore decide which questions come first, and not how many a stream can offer.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stages.common.arrays import IntArray
from stages.common.drop_reasons import DROP_DUPLICATE, DROP_UNLIKELY_ITEMS
from stages.sampling.batch import PreferenceLevel
from templates.compiler.compiled_template import CompiledTemplate

# A level lasts while at least 2 in 3 of its candidates are new, and 1 in 9 has likely items.
CREDIT_PER_TAKEN_CANDIDATE = 8
COST_BY_DROP_REASON = {DROP_DUPLICATE: 16, DROP_UNLIKELY_ITEMS: 1}
INITIAL_BALANCE = 1000


@dataclass
class PreferenceBudget:
    """A stream's `PreferenceLevel`, and the balance that remains before the next lower one."""

    level: int = PreferenceLevel.NONE
    balance: int = INITIAL_BALANCE

    @classmethod
    def from_template(cls, template: CompiledTemplate) -> PreferenceBudget:
        """Start at the highest level that makes a difference for `template`."""
        return cls(min(len(template.paired_slot_names), PreferenceLevel.ASSOCIATED))

    def charge_candidates(self, drop_reasons: Sequence[str], drop_codes: IntArray) -> int | None:
        """Charge the next candidates, up to the one that lowers the level, and return its index.

        Returns None if the level stays. The result depends only on the sequence of candidates, and
        not on the sizes of batches. `drop_codes` are 0, or 1-based indices into `drop_reasons`.
        """
        costs = [COST_BY_DROP_REASON.get(reason, 0) for reason in drop_reasons]
        changes = -np.array([-CREDIT_PER_TAKEN_CANDIDATE, *costs])[drop_codes]
        if len(overdrawn := np.flatnonzero(self.balance + changes.cumsum() < 0)):
            self.level, self.balance = self.level - 1, INITIAL_BALANCE
            return int(overdrawn[0])
        self.balance += int(changes.sum())
        return None
