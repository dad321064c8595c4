"""Polars expressions that build a different string for each row of a frame.

The frame must have the column `ROW_INDEX_COLUMN`. An expression then also works on a slice of it.
"""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import polars as pl

from stages.common.arrays import IntArray
from templates.common.placeholders import PLACEHOLDER_PATTERN, format_placeholder

ROW_INDEX_COLUMN = "row_index"


def encode_strings(values: pl.Series) -> tuple[list[str], IntArray]:
    """Return the distinct `values`, and the index of each value among them."""
    distinct = values.drop_nulls().unique()
    return distinct.to_list(), values.cast(pl.Enum(distinct)).to_physical().cast(
        pl.Int64
    ).to_numpy()


def gather_strings(texts: Sequence[str], indices: IntArray) -> pl.Expr:
    """Return an expression whose value in row i is `texts[indices[i]]`."""
    text_indices = pl.lit(pl.Series(indices.astype(np.uint32))).gather(pl.col(ROW_INDEX_COLUMN))
    return pl.lit(pl.Series(texts, dtype=pl.String)).gather(text_indices)


def fill_placeholders(
    patterns: Sequence[str],
    pattern_indices: IntArray | None,
    render_placeholder: Callable[[str], pl.Expr],
) -> pl.Expr:
    """Return each row's pattern, with every placeholder replaced by `render_placeholder(name)`.

    If `pattern_indices` is None, all rows use the first pattern.
    """
    if pattern_indices is None or len(patterns) == 1:
        pieces = PLACEHOLDER_PATTERN.split(patterns[0])  # the odd pieces are placeholder names
        parts = [
            render_placeholder(piece) if i % 2 else pl.lit(piece)
            for i, piece in enumerate(pieces)
            if piece
        ]
        return pl.concat_str(parts) if parts else pl.lit("")
    text = gather_strings(patterns, pattern_indices)
    for name in dict.fromkeys(PLACEHOLDER_PATTERN.findall("".join(patterns))):
        text = text.str.replace_all(
            format_placeholder(name), render_placeholder(name), literal=True
        )
    return text


def concat_string_parts(parts: Iterable[pl.Expr | str]) -> pl.Expr:
    """Concatenate expressions and literal strings. Adjacent literals are joined only once."""
    merged: list[pl.Expr | str] = []
    for part in parts:
        if isinstance(part, str) and merged and isinstance(merged[-1], str):
            merged[-1] += part
        else:
            merged.append(part)
    return pl.concat_str(pl.lit(part) if isinstance(part, str) else part for part in merged)
