"""Parse the text of an example's table: a header line, then rows of cells separated by `|`."""

import re
from collections.abc import Sequence
from datetime import datetime

import polars as pl

from templates.common.errors import EhrqaError
from templates.compiler.kind_resolution import TIME_ROLES
from templates.language.schema_map import CODE_ROLE

MAX_CELLS_IN_MESSAGE = 6
_DTYPE_BY_CELL_PATTERN: dict[str, pl.DataType] = {  # from narrowest to widest
    r"-?(0|[1-9]\d*)": pl.Int64(),
    r"-?(0|[1-9]\d*)(\.\d+)?": pl.Float64(),
    r"\d{4}-\d\d-\d\d( .*)?": pl.Datetime("us"),
}
_FLOAT_ROLES = ("value", "low", "high", "cost")  # if all their cells are numbers
_INTEGER_ROLES = (  # if all their cells are empty
    *("patient", "visit", "stay", "study", "event"),
    *("age", "exact_age", "emergency", "died"),
)


def parse_table(text: str, required_columns: Sequence[str] = ()) -> pl.DataFrame:
    """Parse a table. Empty cells, missing cells and missing `required_columns` are NULL."""
    lines = [line for line in text.splitlines() if line.strip()]
    if not lines:
        raise EhrqaError("an example's table is empty. Give at least its header.")
    header_cells, *rows = ([cell.strip() or None for cell in line.split("|")] for line in lines)
    header = [str(cell) for cell in header_cells]
    if re.search(r"[,;\t]", "".join(header)):
        raise EhrqaError("separate the cells of an example's table with '|'.")
    if any(len(row) > len(header) for row in rows):
        raise EhrqaError(f"a row has more cells than the header '{' | '.join(header)}'.")
    cells_by_column = {
        name: [row[i] if i < len(row) else None for row in rows] for i, name in enumerate(header)
    }
    for name in required_columns:
        cells_by_column.setdefault(name, [None] * len(rows))
    return pl.DataFrame(
        {
            name: parse_cells(cells, _infer_role_dtype(name, cells))
            for name, cells in cells_by_column.items()
        }
    )


def parse_cells(cells: Sequence[str | None], dtype: pl.DataType | None) -> pl.Series:
    """Convert `cells` to `dtype`, or if it is None, to the narrowest type that fits them all."""
    values = [cell for cell in cells if cell is not None]
    dtype = dtype or _infer_dtype(values)
    try:
        if dtype.is_temporal():
            return pl.Series([cell and datetime.fromisoformat(cell) for cell in cells], dtype=dtype)
        return pl.Series(cells, dtype=pl.String).cast(dtype)
    except ValueError, pl.exceptions.PolarsError:
        raise EhrqaError(
            f"one of the values {values[:MAX_CELLS_IN_MESSAGE]} cannot be converted to {dtype}."
        ) from None


def _infer_dtype(values: Sequence[str]) -> pl.DataType:
    for pattern, dtype in _DTYPE_BY_CELL_PATTERN.items():
        if values and all(re.fullmatch(pattern, value) for value in values):
            return dtype
    return pl.String()


def _infer_role_dtype(role: str, cells: Sequence[str | None]) -> pl.DataType | None:
    """Return the type that the column's role implies, or None to infer it from the cells."""
    if role in TIME_ROLES:
        return pl.Datetime("us")
    if role == CODE_ROLE:
        return pl.String()
    if role in _FLOAT_ROLES and all(re.fullmatch(r"[-\d.]+", cell) for cell in cells if cell):
        return pl.Float64()
    if role in _INTEGER_ROLES and not any(cells):
        return pl.Int64()
    return None
