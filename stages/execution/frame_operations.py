"""Data frame operations that run on the calling thread.

Polars runs most whole-frame operations in its thread pool. When queries occupy every core, waiting
for a pool thread takes far longer than the operation itself does on a small frame.
"""

from collections.abc import Iterable

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute

from stages.common.arrays import BoolArray, HashArray, IntArray
from stages.common.hashing import combine_hashes


def filter_columns(columns: Iterable[pl.Series], mask: BoolArray) -> pl.DataFrame:
    """Return a frame of `columns` with only the rows where `mask` is true."""
    mask_series = pl.Series(mask)
    return pl.DataFrame([column.filter(mask_series) for column in columns])


def hash_rows(frame: pl.DataFrame) -> HashArray:
    """Hash each row of `frame`. The hashes are comparable only within one run."""
    hashes = np.zeros(len(frame), np.uint64)
    for column in frame:
        hashes = combine_hashes(hashes, column.hash().to_numpy())
    return hashes


def to_arrow_table(columns: Iterable[pl.Series]) -> pa.Table:
    """Convert Polars columns to an Arrow table."""
    return pa.table({column.name: column.to_arrow() for column in columns})


def from_arrow_table(table: pa.Table, column_names: Iterable[str]) -> pl.DataFrame:
    """Convert an Arrow table to a frame whose columns are named `column_names`."""
    named_columns = zip(column_names, table.combine_chunks().columns, strict=True)
    return pl.DataFrame([pl.Series(name, column) for name, column in named_columns])


def find_first_occurrence_indices(table: pa.Table, column_names: Iterable[str]) -> IntArray:
    """Return, for each row, the index of the first row with equal values in `column_names`."""
    row_count = len(table)
    group_ids = np.zeros(row_count, np.int64)
    for name in column_names:
        value_ids = _encode_dictionary_indices(table[name].combine_chunks())
        # Encoding the pairs again keeps the ids below `row_count`, so the product cannot overflow.
        group_ids = _encode_dictionary_indices(pa.array(group_ids * row_count + value_ids))
    first_index_by_group = np.full(row_count, row_count)
    np.minimum.at(first_index_by_group, group_ids, np.arange(row_count))
    return first_index_by_group[group_ids]


def _encode_dictionary_indices(values: pa.Array) -> IntArray:
    """Map each distinct value, including NULL, to a consecutive integer from 0."""
    if pa.types.is_null(values.type):
        return np.zeros(len(values), np.int64)
    if pa.types.is_nested(values.type):  # Arrow cannot encode lists
        values = pl.Series(values).hash().to_arrow()
    encoded = pyarrow.compute.dictionary_encode(values, null_encoding="encode")
    return np.asarray(encoded.indices, np.int64)
