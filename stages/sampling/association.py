"""Measure how strongly the items of two pools are associated across the stays of a partition."""

from dataclasses import dataclass

import numpy as np

from stages.common.arrays import FloatArray, HashArray, IntArray
from stages.sampling.witness_pool import WitnessPool

MIN_PATIENT_COUNT = 3  # who have both items of an associated pair
MIN_LIFT = 1.5
# A score is strong above this quantile of the associated pairs, or above the maximum.
HIGH_SCORE_QUANTILE = 0.75
MAX_HIGH_SCORE = 2
# These limits bound the work on a large database.
MAX_ITEM_COUNT = 1000  # of each pool: the items with the most patients
MAX_COOCCURRENCE_COUNT = 2_000_000


@dataclass(frozen=True)
class ItemAssociations:
    """A score for each pair of an item of one pool and an item of another.

    The score is the number of standard deviations by which the two occur together more often than
    by chance. It is 0 if they have too few patients or too low a lift.
    """

    scores: FloatArray  # the last row and column are 0, and stand for all other items
    codes: IntArray  # the index into `scores` of each row of the first pool, and of the row -1
    other_codes: IntArray
    high_score: float  # a score that counts as strong, given the size of the partition

    def get_scores(self, rows: IntArray, other_rows: IntArray) -> FloatArray:
        """Return the score of each pair of pool rows. The two arrays are broadcast."""
        return self.scores[self.codes[rows], self.other_codes[other_rows]]

    def get_best_scores(self, rows: IntArray) -> FloatArray:
        """Return the highest score of each of the first pool's `rows` with any other item."""
        best_scores: FloatArray = self.scores.max(axis=1)
        return best_scores[self.codes[rows]]


def compute_associations(
    pool: WitnessPool, other_pool: WitnessPool, role: str = "item"
) -> ItemAssociations | None:
    """Score the items of two pools. Return None if no two of them are associated.

    `role` holds the items of `pool`, such as the findings of a pool of X-rays.
    """
    if "patient" not in pool.frame or "patient" not in other_pool.frame:
        return None
    codes, other_codes = _encode_items(pool, role), _encode_items(other_pool, "item")
    shape = (int(codes[-1]) + 1, int(other_codes[-1]) + 1)

    def count_pairs(roles: list[str]) -> tuple[FloatArray, FloatArray]:
        return _count_pairs(
            _list_occurrences(pool, roles, role, codes),
            _list_occurrences(other_pool, roles, "item", other_codes),
            shape,
        )

    # One patient's readmissions repeat the same items, so patients must show the excess too.
    patient_counts, expected_patient_counts = count_pairs(["patient"])
    counts, expected_counts = patient_counts, expected_patient_counts
    if "visit" in pool.frame and "visit" in other_pool.frame:
        counts, expected_counts = count_pairs(["patient", "visit"])
    scores = np.minimum(
        _compute_excess(counts, expected_counts),
        2 * _compute_excess(patient_counts, expected_patient_counts),
    )
    is_associated = np.minimum(counts, patient_counts) >= MIN_PATIENT_COUNT
    is_associated &= (counts >= MIN_LIFT * expected_counts) & (scores > 0)
    is_associated[-1, :] = is_associated[:, -1] = False
    if pool is other_pool:
        np.fill_diagonal(is_associated, False)
    if not is_associated.any():
        return None
    high_score = min(float(np.quantile(scores[is_associated], HIGH_SCORE_QUANTILE)), MAX_HIGH_SCORE)
    return ItemAssociations(scores * is_associated, codes, other_codes, high_score)


def _encode_items(pool: WitnessPool, role: str) -> IntArray:
    """Number the frequent items of `pool`. All others, and the row -1, get the next number."""
    _, group_codes = pool.get_group_codes([role])
    patient_counts = pool.get_patient_counts(role)
    frequent = np.argsort(-patient_counts, kind="stable")[:MAX_ITEM_COUNT]
    frequent = frequent[patient_counts[frequent] >= MIN_PATIENT_COUNT]
    code_by_group = np.full(len(patient_counts), len(frequent))
    code_by_group[frequent] = np.arange(len(frequent))
    return np.append(code_by_group[group_codes], len(frequent))


def _list_occurrences(
    pool: WitnessPool, roles: list[str], item_role: str, codes: IntArray
) -> tuple[HashArray, IntArray]:
    """Return the distinct pairs of a group of `roles` and an item code, sorted by the group."""

    def compute_occurrences() -> tuple[HashArray, IntArray]:
        group_hashes, group_codes = pool.get_group_codes(roles)
        keys = np.sort(group_codes * (MAX_ITEM_COUNT + 1) + codes[:-1])
        distinct_keys = keys[np.append(True, keys[1:] != keys[:-1])]
        groups, item_codes = np.divmod(distinct_keys, MAX_ITEM_COUNT + 1)
        return group_hashes[groups], item_codes

    return pool.get_cached(("occurrences", item_role, *roles), compute_occurrences)


def _count_pairs(
    occurrences: tuple[HashArray, IntArray],
    other_occurrences: tuple[HashArray, IntArray],
    shape: tuple[int, int],
) -> tuple[FloatArray, FloatArray]:
    """Return the number of groups that have each pair of items, and the number expected by chance.

    A long stay has many items, and so contributes more to the expected numbers than a short one.
    """
    (groups, codes), (other_groups, other_codes) = occurrences, other_occurrences
    starts = other_groups.searchsorted(groups)
    lengths = other_groups.searchsorted(groups, side="right") - starts
    # The groups are ordered by hash, so a prefix is a random sample.
    lengths[lengths.cumsum() > MAX_COOCCURRENCE_COUNT] = 0
    other_indices = np.arange(lengths.sum()) + (starts + lengths - lengths.cumsum()).repeat(lengths)
    keys = (codes * shape[1]).repeat(lengths) + other_codes[other_indices]
    counts = np.bincount(keys, minlength=shape[0] * shape[1]).reshape(shape).astype(np.float64)
    return counts, np.outer(counts.sum(axis=1), counts.sum(axis=0)) / max(len(keys), 1)


def _compute_excess(counts: FloatArray, expected_counts: FloatArray) -> FloatArray:
    """Return the excess in Poisson standard deviations, reduced where few pairs are expected."""
    return (counts - expected_counts) / np.sqrt(expected_counts + 1)
