"""Prefer the items, and the pairs of items, that a person would ask about.

A *pair* is two item slots of a question, or an X-ray finding and an item, whose witnesses are a
parent and its dependent. The dependent row is chosen among several attempts by its association with
the parent. A completed candidate, near miss or not, is then kept with a probability that depends on
its items and pairs.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from stages.common.arrays import FloatArray, HashArray, IntArray
from stages.common.drop_reasons import DROP_UNLIKELY_ITEMS
from stages.common.hashing import combine_hashes, sample_uniform
from stages.sampling.association import ItemAssociations
from stages.sampling.batch import Batch, PreferenceLevel
from stages.sampling.item_weights import get_item_weights

ATTEMPT_COUNT = 12
MIN_UNPAIRED_WEIGHT = 0.01  # of an item without an association
# The scores of a yes and a no that are accepted together differ by less than about this factor.
SCORE_RATIO_PER_LEVEL = 2**0.5


@dataclass(frozen=True)
class ItemPair:
    """Two item slots, and the associations between their pools."""

    parent_slot: str
    dependent_slot: str
    associations: ItemAssociations

    def get_scores(self, rows_by_slot: Mapping[str, IntArray]) -> FloatArray:
        """Return the association scores of the two slots' pool rows."""
        return self.associations.get_scores(
            rows_by_slot[self.parent_slot], rows_by_slot[self.dependent_slot]
        )

    def get_weights(self, scores: FloatArray) -> FloatArray:
        """Convert association scores to the probabilities of keeping their candidates."""
        return np.minimum(scores / self.associations.high_score, 1) ** 2


def list_item_pairs(batch: Batch) -> list[ItemPair]:
    """Return the template's pairs, except those for which the data have no associated items."""
    template = batch.template
    slot_by_witness = {
        template.value_slots[name].witness: name for name in template.paired_slot_names
    }
    pairs = []
    for witness_name, slot_name in slot_by_witness.items():
        witness = template.witness_queries[witness_name]
        parent_name = witness.parent_name or ""
        if (
            parent_name in slot_by_witness
            and slot_name in template.item_slot_names
            and "item" not in (witness.shared_roles or ())
        ):
            parent_slot = slot_by_witness[parent_name]
            pools = batch.get_pool(parent_name), batch.get_pool(witness_name)
            parent_role = template.value_slots[parent_slot].role
            if associations := batch.context.get_associations(*pools, parent_role):
                pairs.append(ItemPair(parent_slot, slot_name, associations))
    return pairs


def sample_attempt_fractions(random_keys: HashArray, *purpose: object) -> FloatArray:
    """Return uniform numbers with a row for each attempt and a column for each key."""
    return sample_uniform(combine_hashes(random_keys, np.arange(ATTEMPT_COUNT)[:, None]), *purpose)


def select_associated_rows(
    batch: Batch, slot_name: str, attempt_rows: IntArray, scores: FloatArray, random_keys: HashArray
) -> IntArray:
    """Choose one attempt for each candidate, with a strong preference for a high score.

    `attempt_rows` are pool rows for the slot, and have the shape of `sample_attempt_fractions`.
    """
    item_weights = get_item_weights(batch, slot_name)[attempt_rows]
    weights = (scores * scores * scores + MIN_UNPAIRED_WEIGHT) * item_weights
    cumulative = weights.cumsum(axis=0)
    thresholds = sample_uniform(random_keys, "attempt", slot_name) * cumulative[-1]
    attempts = (cumulative > thresholds).argmax(axis=0)  # the first, if all weights are 0
    return attempt_rows[attempts, np.arange(len(random_keys))]


def compute_stratum_weights(batch: Batch) -> FloatArray | None:
    """Return the weight of each item of a cohort question, or None if its strata are not items."""
    if not (slot_name := _find_stratified_slot(batch)):
        return None
    assert batch.first_witness
    pool = batch.get_pool(batch.first_witness)
    item_rows = pool.get_group_rows("item")
    weights = get_item_weights(batch, slot_name)[item_rows]
    for pair in list_item_pairs(batch):
        if pair.parent_slot == slot_name:
            best_scores = pair.associations.get_best_scores(item_rows)
            weights *= np.maximum(pair.get_weights(best_scores), MIN_UNPAIRED_WEIGHT)
    return weights


def drop_unlikely_items(batch: Batch) -> None:
    """Drop each candidate that has an excluded item, and others at random, by their weights."""
    if not batch.template.item_slot_names:
        return
    pairs = list_item_pairs(batch)
    # These slots were drawn by their weights.
    weighted_slots = {_find_stratified_slot(batch), *(pair.dependent_slot for pair in pairs)}
    weights, is_excluded = np.ones(len(batch)), np.zeros(len(batch), np.bool_)
    for name in batch.template.item_slot_names:
        item_weights = get_item_weights(batch, name)[batch.slot_indices[name]]
        is_excluded |= item_weights == 0
        if name not in weighted_slots:
            weights *= item_weights
    if pairs:
        pair_weights = np.mean(
            [pair.get_weights(pair.get_scores(batch.slot_indices)) for pair in pairs], axis=0
        )
        weights *= np.where(batch.preference_levels == PreferenceLevel.ASSOCIATED, pair_weights, 1)
    is_rejected = batch.uses_item_weights & (batch.sample_fractions("item weight") >= weights)
    batch.drop_candidates(DROP_UNLIKELY_ITEMS, is_excluded | is_rejected)


def compute_association_levels(batch: Batch) -> IntArray:
    """Return the level of each candidate's mean association score. It is 0 without any."""
    pairs = list_item_pairs(batch)
    scores = sum(
        (pair.get_scores(batch.slot_indices) / len(pairs) for pair in pairs), np.zeros(len(batch))
    )
    return np.ceil(np.log1p(scores) / np.log(SCORE_RATIO_PER_LEVEL)).astype(np.int64)


def _find_stratified_slot(batch: Batch) -> str | None:
    """Return the item slot that stage 2 chooses, if there is one."""
    if batch.stratified_role != "item":
        return None
    template = batch.template
    names = template.item_slot_names
    return next(
        (name for name in names if template.value_slots[name].witness == batch.first_witness), None
    )
