"""Sample a topic for each composed question, and for each clause a value of that topic."""

from collections.abc import Iterable
from functools import reduce

import numpy as np

from stages.common.arrays import BoolArray, FloatArray, IntArray
from stages.common.hashing import scale_to_indices
from stages.sampling.clause_sets import AdmissionSets, ClauseSets


class ClauseValueIndex:
    """The values of one clause that each admission certainly meets, grouped by topic.

    Attributes:
        has_value: A row for each admission's bit and one for the bit -1, and a column per topic.
    """

    def __init__(self, index: AdmissionSets, sets: ClauseSets, exponent: float) -> None:
        prevalences = np.bitwise_count(sets.certain).sum(axis=1) / max(index.bit_count, 1)
        # A value that nearly every admission meets would seldom matter.
        weights = prevalences**exponent * (1 - prevalences)
        self._topic_count = sets.topics.shape[1]
        value_rows, topics = np.nonzero(sets.topics & (weights > 0)[:, None])
        entries, bits = index.list_bits(sets.certain[value_rows])
        groups = bits * self._topic_count + topics[entries]
        counts = np.bincount(groups, minlength=(index.bit_count + 1) * self._topic_count)
        self.has_value: BoolArray = counts.reshape(-1, self._topic_count) > 0
        rows = value_rows[entries[groups.argsort(stable=True)]]
        self._rows, self._starts = np.append(rows, -1), np.append(0, counts.cumsum())
        self._cumulative_weights = np.append(0, weights[rows].cumsum())

    def sample_rows(self, bits: IntArray, topics: IntArray, fractions: FloatArray) -> IntArray:
        """Return the row of a value for each of `bits`, or -1 where the topic is -1."""
        groups = bits * self._topic_count + topics % self._topic_count
        starts, ends = self._starts[groups], self._starts[groups + 1]
        low, high = self._cumulative_weights[starts], self._cumulative_weights[ends]
        entries = self._cumulative_weights.searchsorted(low + fractions * (high - low), "right") - 1
        rows: IntArray = np.where(topics >= 0, self._rows[np.minimum(entries, ends - 1)], -1)
        return rows


def find_shared_topics(sources: Iterable[tuple[ClauseValueIndex, IntArray]]) -> BoolArray:
    """Return, for each candidate, the topics in which every clause's admission has a value."""
    return reduce(np.logical_and, (values.has_value[bits] for values, bits in sources))


def sample_topics(is_shared: BoolArray, fractions: FloatArray) -> IntArray:
    """Return the index of a true column in each row of `is_shared`, or -1 if it has none."""
    counts = np.count_nonzero(is_shared, axis=1)
    topics = np.append(np.flatnonzero(is_shared) % is_shared.shape[1], -1)
    entries = counts.cumsum() - counts + scale_to_indices(fractions, counts)
    return np.asarray(topics[np.where(counts > 0, entries, -1)])
