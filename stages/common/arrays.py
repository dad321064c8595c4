"""NumPy array types, and a lookup in sorted arrays."""

import numpy as np
from numpy.typing import NDArray

HashArray = NDArray[np.uint64]
IntArray = NDArray[np.int64]
BoolArray = NDArray[np.bool_]
FloatArray = NDArray[np.float64]


def find_sorted_indices(sorted_keys: HashArray, keys: HashArray) -> IntArray:
    """Return the index of each of `keys` in `sorted_keys`, or -1 where it is absent."""
    if not len(sorted_keys):
        return np.full(len(keys), -1)
    indices = np.minimum(sorted_keys.searchsorted(keys), len(sorted_keys) - 1)
    return np.where(sorted_keys[indices] == keys, indices, -1)
