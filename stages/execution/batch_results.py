"""Turn the rows of a batch into per-candidate results, hashes and JSON answers.

`generator.runner.answer_values` rounds and formats values too. The duplication is deliberate:
`ehrqa verify` compares the two implementations.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl
import pyarrow as pa

from stages.common.arrays import BoolArray, FloatArray, HashArray, IntArray
from stages.common.json_encoding import TIMESTAMP_FORMAT, encode_json_expression
from stages.execution.batch_engine import BatchQueryError
from stages.execution.batch_query import BatchRows
from stages.execution.frame_operations import filter_columns, hash_rows
from templates.compiler.query import GUARD_PREFIX

_DECIMAL_PLACES = 3
# The last digits of a sum depend on the order of addition, and would decide how a half is rounded.
_SIGNIFICANT_DIGITS = 12
_MAX_MAGNITUDE_FOR_SIGNIFICANT_DIGITS = 1e8
_MICROSECONDS_PER_SECOND = 10**6

_NUMBER_EXPRESSION = pl.first()  # the only column of a frame
_SIGNIFICANT_DIGITS_EXPRESSION = (
    pl.when(_NUMBER_EXPRESSION.abs() < _MAX_MAGNITUDE_FOR_SIGNIFICANT_DIGITS)
    .then(_NUMBER_EXPRESSION.round_sig_figs(_SIGNIFICANT_DIGITS))
    .otherwise(_NUMBER_EXPRESSION)
)
# Adding 0.0 turns -0.0 into 0.0.
_ROUNDED_NUMBER_EXPRESSION = pl.when(_NUMBER_EXPRESSION.is_finite()).then(
    _SIGNIFICANT_DIGITS_EXPRESSION.round(_DECIMAL_PLACES, "half_away_from_zero") + 0.0
)


class BatchResults:
    """The results of one batch query. Every array has one element per candidate.

    Attributes:
        dtype_by_column: The type of each result column, without the guards.
        row_counts: The number of rows in each candidate's result.
        has_null: Whether the result contains a NULL or a number that is not finite.
        failure_mask_by_guard: For each guard, whether it is false or NULL in any row of the result.
    """

    def __init__(self, rows: BatchRows) -> None:
        self._candidate_index_by_row = rows.candidate_index_by_row
        self._representatives = rows.representative_by_candidate
        self._candidate_count = len(self._representatives)
        schema = rows.frame.schema
        guard_columns = [name for name in schema if name.startswith(GUARD_PREFIX)]
        self.dtype_by_column = {
            name: dtype for name, dtype in schema.items() if name not in guard_columns
        }
        self._cells = pl.DataFrame(
            [_normalize_column(rows.frame[name]) for name in self.dtype_by_column]
        )
        self.row_counts = self._count_rows_by_candidate(self._candidate_index_by_row)
        self.has_null = self._has_matching_row(
            [column.is_null() for column in self._cells if column.has_nulls()]
        )
        self.failure_mask_by_guard = {
            name.removeprefix(GUARD_PREFIX): self._has_matching_row(
                [_compute_guard_failure_mask(rows.frame[name])]
            )
            for name in guard_columns
        }

    def compute_hashes(self) -> HashArray:
        """Hash each candidate's result. Results with the same rows in any order hash equally."""
        hash_sums = np.zeros(self._candidate_count, np.uint64)
        np.add.at(hash_sums, self._candidate_index_by_row, hash_rows(self._cells))
        return hash_sums[self._representatives]

    def extract_numbers(self) -> FloatArray:
        """Return each candidate's result if it is one number, and otherwise NaN."""
        numbers: FloatArray = np.full(self._candidate_count, np.nan)
        if self._cells.width == 1 and (column := self._cells.to_series()).dtype.is_numeric():
            numbers[self._candidate_index_by_row] = column.cast(pl.Float64).to_numpy()
        numbers[self.row_counts != 1] = np.nan
        return numbers[self._representatives]

    def compute_yes_mask(self) -> BoolArray:
        """Return whether each candidate's result has a row whose first column is true."""
        return self._has_matching_row([self._cells.to_series().eq_missing(1)])

    def serialize_answers(self, mask: BoolArray) -> pl.Series:
        """Return the JSON answer of each candidate that `mask` selects.

        An answer is a sorted list of cells, or of rows if the result has several columns.
        """
        selected_representatives = self._representatives[mask]
        representative_mask = np.zeros(self._candidate_count, np.bool_)
        representative_mask[selected_representatives] = True
        cells = [
            _build_cell_json_expression(name, dtype) for name, dtype in self._cells.schema.items()
        ]
        row_json = cells[0] if len(cells) == 1 else "[" + pl.concat_str(cells, separator=",") + "]"
        sort_columns = list(self.dtype_by_column)
        answers = self._serialize_by_candidate(row_json, sort_columns, representative_mask)
        return answers.gather(selected_representatives)

    def serialize_extra_field(self, order_by: Sequence[str], only_first: bool) -> pl.Series:
        """Return each candidate's result as the JSON value of an extra record field.

        The value is a list of cells, or of objects if the result has several columns. It is sorted
        by the columns in `order_by`, then by the others. With `only_first`, the value is the first
        element of that list, or null. Raise `BatchQueryError` if `order_by` has an unknown column.
        """
        # `BatchEngine.run_query` names the columns `name:position`.
        column_by_name = {column.rpartition(":")[0]: column for column in self.dtype_by_column}
        if unknown_names := set(order_by) - set(column_by_name):
            raise BatchQueryError(
                f"order_by names '{min(unknown_names)}', which is not a column of the field's query"
            )
        cells = [
            _build_output_expression(column, self.dtype_by_column[column]).alias(name)
            for name, column in column_by_name.items()
        ]
        if len(cells) > 1:
            row_json = pl.struct(cells).struct.json_encode()
        else:
            row_json = encode_json_expression(cells[0])
        sort_names = dict.fromkeys((*order_by, *column_by_name))
        sort_columns = [column_by_name[name] for name in sort_names]
        all_candidates = np.ones(self._candidate_count, np.bool_)
        values = self._serialize_by_candidate(
            row_json, sort_columns, all_candidates, only_first=only_first
        )
        return values.gather(self._representatives)

    def _serialize_by_candidate(
        self,
        row_json: pl.Expr,
        sort_columns: list[str],
        candidate_mask: BoolArray,
        *,
        only_first: bool = False,
    ) -> pl.Series:
        """Join the `row_json` of each candidate's rows into a JSON list, or take only the first.

        The value is `[]` or `null` for a candidate that is outside `candidate_mask`, is not a
        representative, or has no rows.
        """
        row_mask = candidate_mask[self._candidate_index_by_row]
        candidate_indices = self._candidate_index_by_row[row_mask]
        row_counts = np.bincount(candidate_indices, minlength=self._candidate_count)
        cells = filter_columns(self._cells, row_mask)

        if row_counts.max(initial=0) <= 1:
            # Fast path without a sort. Candidates without a row point to an appended empty value.
            values = cells.select(row_json if only_first else "[" + row_json + "]").to_series()
            value_indices = np.full(self._candidate_count, len(candidate_indices))
            value_indices[candidate_indices] = np.arange(len(candidate_indices))
            return values.extend_constant("null" if only_first else "[]", 1).gather(value_indices)

        cells = cells.hstack([pl.Series("candidate_index", candidate_indices)])
        sorted_rows = cells.sort("candidate_index", *sort_columns).select(row_json).to_series()
        elements = sorted_rows.to_arrow(compat_level=pl.CompatLevel.newest())
        offsets = np.r_[0, row_counts.cumsum()]
        lists = pl.Series(pa.LargeListArray.from_arrays(offsets, elements)).list
        return lists.first().fill_null("null") if only_first else "[" + lists.join(",") + "]"

    def _count_rows_by_candidate(self, candidate_indices: IntArray) -> IntArray:
        """Count how often each candidate's representative occurs in `candidate_indices`."""
        counts = np.bincount(candidate_indices, minlength=self._candidate_count)
        return counts[self._representatives]

    def _has_matching_row(self, row_masks: list[pl.Series]) -> BoolArray:
        """Return whether each candidate has a row that is true in any of `row_masks`."""
        has_match = np.zeros(self._candidate_count, np.bool_)
        for row_mask in row_masks:
            candidate_indices = self._candidate_index_by_row[row_mask.to_numpy()]
            has_match |= self._count_rows_by_candidate(candidate_indices) > 0
        return has_match


def _compute_guard_failure_mask(guard: pl.Series) -> pl.Series:
    return guard.cast(pl.Boolean).ne_missing(True)


def _normalize_column(column: pl.Series) -> pl.Series:
    """Reduce `column` to its published type and precision. Infinity and NaN become NULL."""
    dtype = column.dtype
    if dtype.is_float() or (isinstance(dtype, pl.Decimal) and dtype.scale):
        return column.cast(pl.Float64).to_frame().select(_ROUNDED_NUMBER_EXPRESSION).to_series()
    if dtype.is_numeric() or dtype == pl.Boolean:
        return column.cast(pl.Int64)
    if isinstance(dtype, pl.Datetime | pl.Date):
        seconds = column.cast(pl.Datetime("us")).to_physical() // _MICROSECONDS_PER_SECOND
        return (seconds * _MICROSECONDS_PER_SECOND).cast(pl.Datetime("us"))
    if dtype.is_nested() or dtype.is_temporal():
        raise BatchQueryError(
            f"it returns a column of type {dtype}; expected a number, text, a date or a timestamp"
        )
    return column.cast(pl.String)


def _build_output_expression(name: str, dtype: pl.DataType) -> pl.Expr:
    column = pl.col(name)
    return column.dt.strftime(TIMESTAMP_FORMAT) if dtype.is_temporal() else column


def _build_cell_json_expression(name: str, dtype: pl.DataType) -> pl.Expr:
    cell = _build_output_expression(name, dtype)
    return cell.cast(pl.String) if dtype.is_numeric() else encode_json_expression(cell)
