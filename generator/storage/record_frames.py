"""Helpers for code that reduces records to a compact frame, whichever reader supplies them.

A reduction is written once, against the columns of `iter_record_batches`. `RecordFrameBuilder`
applies the same reduction to records that were parsed and validated one line at a time.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import polars as pl
from pydantic_core import from_json, to_json

from generator.storage.records import JSON_FIELDS, ROWS_PER_BATCH, Record

_TYPE_BY_FIELD = {"t_tag": pl.List(pl.String), "is_impossible": pl.Boolean()}


class RecordFrameBuilder:
    """Collects `fields` of parsed records, and passes them to `reduce_batch` in bounded batches."""

    def __init__(
        self, fields: Sequence[str], reduce_batch: Callable[[pl.DataFrame], pl.DataFrame]
    ) -> None:
        self._fields = fields
        self._reduce_batch = reduce_batch
        self._buffered_rows: list[tuple[Any, ...]] = []
        self._frames: list[pl.DataFrame] = []

    def add_record(self, record: Record) -> None:
        """Append `record`. A field that it lacks becomes null."""
        self._buffered_rows.append(tuple(map(record.get, self._fields)))
        if len(self._buffered_rows) == ROWS_PER_BATCH:
            self._flush_rows()

    def build_frame(self) -> pl.DataFrame:
        """Return the reduced batches as one frame, in the order of the records."""
        self._flush_rows()
        return pl.concat(self._frames)

    def _flush_rows(self) -> None:
        columns = []
        for index, field in enumerate(self._fields):
            values = [row[index] for row in self._buffered_rows]
            if field in JSON_FIELDS:
                values = [None if value is None else to_json(value).decode() for value in values]
            columns.append(pl.Series(field, values, _TYPE_BY_FIELD.get(field, pl.String())))
        self._frames.append(self._reduce_batch(pl.DataFrame(columns)))
        self._buffered_rows = []


def sort_answers(answers: pl.Series) -> pl.Series:
    """Sort the rows of each answer, which is JSON text, so that equal multisets have equal text."""
    # An answer without a comma has at most one row.
    multi_row_answers = answers.filter(answers.str.contains(",", literal=True)).unique()
    return answers.replace({answer: _sort_answer(answer) for answer in multi_row_answers})


@lru_cache(maxsize=ROWS_PER_BATCH)  # several reductions can read the same batch
def _sort_answer(answer_json: str) -> str:
    return to_json(sorted(from_json(answer_json), key=repr)).decode()
