"""Rate a published query's difficulty from its structure.

docs/reference/output.md defines the levels.
"""

import re
from bisect import bisect_right
from functools import lru_cache

import polars as pl

DIFFICULTY_LEVELS = ("easy", "medium", "hard", "extra")
_MIN_SCORES = (2, 4, 7)  # of each level after the first
_WEIGHT_BY_PATTERN = {
    r"SELECT": 2,  # the outermost SELECT is not counted
    r"JOIN|GROUP\s+BY|HAVING|ORDER\s+BY|OVER|CASE|UNION|INTERSECT|EXCEPT": 1,
    r"(?:COUNT|SUM|AVG|MIN|MAX|FUNC_VQA)(?=\s*\()": 1,
}
_WEIGHTED_PATTERNS = [
    (re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE), weight)
    for pattern, weight in _WEIGHT_BY_PATTERN.items()
]
# Removing strings, quoted names and digits leaves a query's shape, which many records share.
_VALUE_PATTERN = r"""'[^']*'|"[^"]*"|[0-9]+"""


def rate_difficulty(query: str) -> str:
    """Return the level of one query."""
    return _rate_shape(re.sub(_VALUE_PATTERN, "", query))


def build_difficulty_expression(query: pl.Expr) -> pl.Expr:
    """Return an expression for the level of each query. Each distinct shape is rated once."""
    shape = query.str.replace_all(_VALUE_PATTERN, "")
    return shape.map_batches(_rate_shapes, pl.String, is_elementwise=True)


def _rate_shapes(shapes: pl.Series) -> pl.Series:
    level_by_shape = {shape: _rate_shape(shape) for shape in shapes.unique()}
    return shapes.replace_strict(level_by_shape, return_dtype=pl.String)


@lru_cache(maxsize=4096)
def _rate_shape(shape: str) -> str:
    score = sum(weight * len(pattern.findall(shape)) for pattern, weight in _WEIGHTED_PATTERNS)
    return DIFFICULTY_LEVELS[bisect_right(_MIN_SCORES, score - _WEIGHT_BY_PATTERN["SELECT"])]
