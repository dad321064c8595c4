"""Run a template's SQL for a table of parameters that has one row per candidate."""

import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
import pyarrow as pa

from stages.common.arrays import BoolArray, IntArray
from stages.execution.batch_engine import (
    BatchEngine,
    BatchQueryError,
    QueryCostError,
    ResourceLimitError,
)
from stages.execution.candidate_keys import CANDIDATE_INDEX_COLUMN
from stages.execution.decorrelation import decorrelate_query
from stages.execution.frame_operations import (
    filter_columns,
    find_first_occurrence_indices,
    to_arrow_table,
)
from stages.execution.query_analysis import can_have_empty_group_by
from templates.compiler.query import GUARD_PREFIX, PARAMETER_TABLE

logger = logging.getLogger(f"ehrqa.{__name__}")

MAX_CANDIDATES_PER_QUERY = 40_000
RETRY_CHUNK_COUNT = 8  # a chunk that exceeds a resource limit is split into about this many


@dataclass(frozen=True)
class BatchRows:
    """The result rows of all candidates of a batch.

    Candidates with equal parameters are answered once. The first of them is their representative,
    and the rows carry its index.
    """

    frame: pl.DataFrame
    candidate_index_by_row: IntArray
    representative_by_candidate: IntArray


def run_batch(
    engine: BatchEngine,
    sql: str,
    parameters: pl.DataFrame,
    guards: Mapping[str, str] | None = None,
    *,
    keep_column_names: bool = False,
) -> BatchRows:
    """Run `sql` for every row of `parameters`, and return the rows of all candidates.

    `guards` maps names to SQL conditions; each adds a result column. With `keep_column_names`, a
    column without an alias keeps the name that DuckDB gives it in `sql`. Raise `BatchQueryError`
    if the query fails.
    """
    guard_columns = "".join(
        f', {condition} AS "{GUARD_PREFIX}{name}"' for name, condition in (guards or {}).items()
    )
    referenced_names = set(re.findall(r"\bp_\w+", sql + guard_columns))
    referenced_columns = [column for column in parameters if column.name in referenced_names]
    candidate_indices = np.arange(len(parameters))
    index_column = pl.Series(CANDIDATE_INDEX_COLUMN, candidate_indices.astype(np.uint32))
    table = to_arrow_table([index_column, *referenced_columns])
    representatives = find_first_occurrence_indices(table, table.column_names[1:])
    distinct_parameters = table.filter(representatives == candidate_indices)

    rows = _run_fastest_plan(engine, sql, guard_columns, distinct_parameters, keep_column_names)
    candidate_index_by_row = rows.drop_in_place(rows.columns[-1]).to_numpy().astype(np.int64)
    return BatchRows(rows, candidate_index_by_row, representatives)


def run_probe(
    engine: BatchEngine, sql: str, parameters: pl.DataFrame, mask: BoolArray
) -> BoolArray:
    """Return whether each candidate is in `mask`, and `sql` returns a row for it."""
    rows = run_batch(engine, sql, filter_columns(parameters, mask))
    has_row = np.zeros(len(parameters), np.bool_)
    has_row[mask] = np.isin(rows.representative_by_candidate, rows.candidate_index_by_row)
    return has_row


def _run_fastest_plan(
    engine: BatchEngine, sql: str, guard_columns: str, parameters: pa.Table, keep_column_names: bool
) -> pl.DataFrame:
    """Run the fastest correct form of `sql`. The last result column is the candidate index."""
    guarded_sql = sql
    if guard_columns:
        guarded_sql = f"SELECT ehrqa_answer.*{guard_columns} FROM ({sql}) AS ehrqa_answer"
    if can_have_empty_group_by(guarded_sql):
        return _run_per_candidate(engine, guarded_sql, parameters)
    if query := decorrelate_query(guarded_sql, keep_column_names):
        try:
            return _run_in_chunks(engine, query.sql, parameters, query.parameters_by_key_column)
        except BatchQueryError:
            # The lateral join either succeeds or reports the error with the template's own names.
            logger.debug("The decorrelated query failed; retrying with a lateral join")
    lateral_sql = (
        f"SELECT ehrqa_answer.*{guard_columns}, {PARAMETER_TABLE}.{CANDIDATE_INDEX_COLUMN} "
        f"FROM {PARAMETER_TABLE}, LATERAL ({sql}) AS ehrqa_answer"
    )
    return _run_in_chunks(engine, lateral_sql, parameters, {})


def _run_per_candidate(engine: BatchEngine, sql: str, parameters: pa.Table) -> pl.DataFrame:
    """Run `sql` once per candidate, with each parameter as a scalar subquery.

    GROUP BY ALL would treat a joined parameter as a group key. An aggregate over no rows would
    then return no row, where it must return one.
    """
    scalar_sql = re.sub(rf"\b{PARAMETER_TABLE}\.(\w+)", rf"(SELECT \1 FROM {PARAMETER_TABLE})", sql)
    indexed_sql = (
        f"SELECT ehrqa_answer.*, {CANDIDATE_INDEX_COLUMN} "
        f"FROM ({scalar_sql}) AS ehrqa_answer, {PARAMETER_TABLE}"
    )
    return pl.concat(
        _run_in_chunks(engine, indexed_sql, candidate, {})
        for candidate in _split_table(parameters, 1)
    )


def _run_in_chunks(
    engine: BatchEngine,
    sql: str,
    parameters: pa.Table,
    parameters_by_key_column: Mapping[str, tuple[str, ...]],
) -> pl.DataFrame:
    """Run `sql` on chunks of `parameters`, and split any chunk that exceeds a resource limit."""

    def run_chunk(chunk: pa.Table) -> pl.DataFrame:
        # A representative must be in the same chunk, so the key columns are computed per chunk.
        keyed_chunk = chunk
        for key_column, parameter_names in parameters_by_key_column.items():
            first_indices = find_first_occurrence_indices(chunk, parameter_names)
            representatives = chunk[CANDIDATE_INDEX_COLUMN].take(first_indices)
            keyed_chunk = keyed_chunk.append_column(key_column, representatives)
        try:
            return engine.run_query(sql, keyed_chunk)
        except ResourceLimitError as error:
            if len(chunk) <= 1:
                raise QueryCostError(f"even for one question, {error}") from None
        logger.debug("Splitting a chunk of %d candidates that exceeded a limit", len(chunk))
        # One candidate runs first, so a query that exceeds the limit at any size fails early.
        remaining_chunks = _split_table(chunk[1:], len(chunk) // RETRY_CHUNK_COUNT + 1)
        return pl.concat(map(run_chunk, [chunk[:1], *remaining_chunks]))

    return pl.concat(map(run_chunk, _split_table(parameters, MAX_CANDIDATES_PER_QUERY)))


def _split_table(table: pa.Table, chunk_size: int) -> list[pa.Table]:
    """Split `table` into chunks. An empty table is one chunk, so a query still gives its schema."""
    return [table.slice(start, chunk_size) for start in range(0, len(table), chunk_size)] or [table]
