"""Deterministic randomness and hashing.

Every random choice is a hash of a key and a purpose, so no choice depends on batch sizes, workers
or library versions. Changing a constant here, or a purpose string at a call site, changes the
questions that a seed gives.
"""

from functools import cache
from hashlib import blake2b

import numpy as np
import polars as pl

from stages.common.arrays import FloatArray, HashArray, IntArray

_GOLDEN_GAMMA = np.uint64(0x9E3779B97F4A7C15)  # the increment of SplitMix64
_FLOAT_PRECISION_BITS = 53


def hash_text(text: str) -> np.uint64:
    """Return a 64-bit hash of `text` that is the same in every process."""
    return np.uint64(int.from_bytes(blake2b(text.encode(), digest_size=8).digest()))


@cache
def hash_parts(*parts: object) -> np.uint64:
    """Return one hash of the string forms of `parts`."""
    return hash_text("\x1f".join(map(str, parts)))


def mix_hashes(keys: HashArray) -> HashArray:
    """Scramble the bits of each key with the finaliser of SplitMix64."""
    keys = keys ^ (keys >> np.uint64(30))
    keys *= np.uint64(0xBF58476D1CE4E5B9)
    keys ^= keys >> np.uint64(27)
    keys *= np.uint64(0x94D049BB133111EB)
    keys ^= keys >> np.uint64(31)
    return keys


def combine_hashes(keys: HashArray, values: HashArray | IntArray | np.uint64) -> HashArray:
    """Return a hash of each key and its value. The order of the arguments matters."""
    return mix_hashes(keys * _GOLDEN_GAMMA + values.astype(np.uint64) + np.uint64(1))


def sample_uniform(keys: HashArray, *purpose: object) -> FloatArray:
    """Return a uniform number in [0, 1) for each key. Each `purpose` gives independent numbers."""
    hashes = combine_hashes(keys, hash_parts(*purpose))
    return (hashes >> np.uint64(64 - _FLOAT_PRECISION_BITS)) * 2.0**-_FLOAT_PRECISION_BITS


def scale_to_indices(fractions: FloatArray, sizes: IntArray | int) -> IntArray:
    """Map each fraction in [0, 1) to an index in [0, size)."""
    return (fractions * sizes).astype(np.int64)


def scale_to_weighted_indices(fractions: FloatArray, weights: FloatArray) -> IntArray:
    """Map `fractions` in [0, 1) to indices in proportion to `weights`, or evenly if all are 0."""
    cumulative = np.cumsum(weights if weights.any() else np.ones(len(weights)))
    return np.asarray(cumulative.searchsorted(fractions * cumulative[-1], side="right"), np.int64)


def hash_values(values: pl.Series) -> HashArray:
    """Return a key for each value that is the same in any column, database or run.

    A number or a time is its own key, and the key of a null is 0.
    """
    if values.dtype == pl.String:
        # Hash each distinct string once. A null gets the code after the last string's.
        distinct = values.drop_nulls().unique()
        codes = values.cast(pl.Enum(distinct)).to_physical().cast(pl.UInt32)
        hash_by_code = np.array([*map(hash_text, distinct.to_list()), 0], np.uint64)
        hashes: HashArray = hash_by_code[codes.fill_null(len(distinct)).to_numpy()]
        return hashes
    if values.dtype.is_float():
        return values.cast(pl.Float64).fill_null(0).to_numpy().view(np.uint64)
    return values.to_physical().cast(pl.Int64).fill_null(0).to_numpy().view(np.uint64)
