"""The chance that a question asks about each item of a pool, from its name and its frequency."""

import numpy as np
import polars as pl

from stages.common.arrays import FloatArray
from stages.sampling.batch import Batch
from stages.sampling.witness_pool import WitnessPool
from templates.names.punctuation import TRAILING_NOUNS
from templates.names.weights import compute_name_weights

# An item of fewer than this fraction of a pool's patients has a proportionally lower weight.
COMMON_PATIENT_FRACTION = 0.1
MIN_RARITY_WEIGHT = 0.05
# No name is excluded from a pool that would be left with fewer names than this.
MIN_REMAINING_NAME_COUNT = 3
# Weights are relative to this quantile of the rows, so that a pool of long titles keeps candidates.
FULL_WEIGHT_QUANTILE = 0.75


def get_item_weights(batch: Batch, slot_name: str) -> FloatArray:
    """Return a weight in [0, 1] for each pool row of an item slot, and 0 for the row -1."""
    template = batch.template
    witness = template.witness_queries[template.value_slots[slot_name].witness]
    pool = batch.get_pool(witness.name)
    is_cohort = template.scope == "group" or len(template.witness_queries) > 1
    return pool.get_cached(
        ("item weights", witness.kind, is_cohort),
        lambda: np.append(_compute_row_weights(pool, witness.kind, is_cohort), 0),
    )


def _compute_row_weights(pool: WitnessPool, kind: str | None, is_cohort: bool) -> FloatArray:
    _, group_codes = pool.get_group_codes(["item"])
    items = pool.get_column("item").gather(pool.get_group_rows("item"))
    names = items.cast(pl.String).fill_null("").to_list()
    weights = np.array([compute_name_weights(name, kind)[is_cohort] for name in names])

    # A question about "emesis" can read "emesis output", so it is ambiguous if that is a name too.
    name_parts = (name.lower().rpartition(" ") for name in names)
    ambiguous_names = {start for start, _, last_word in name_parts if last_word in TRAILING_NOUNS}
    weights[[name.lower() in ambiguous_names for name in names]] = 0
    if np.count_nonzero(weights) < MIN_REMAINING_NAME_COUNT:
        return np.ones(len(group_codes))

    if "patient" in pool.frame:
        common_count = COMMON_PATIENT_FRACTION * pool.frame["patient"].n_unique()
        weights *= (pool.get_patient_counts("item") / common_count).clip(MIN_RARITY_WEIGHT, 1)
    row_weights: FloatArray = weights[group_codes]
    full_weight = np.quantile(row_weights[row_weights > 0], FULL_WEIGHT_QUANTILE)
    return np.minimum(row_weights / float(full_weight), 1)
