"""A batch engine for linting, which reports a slow query as an error."""

import time

import duckdb
import polars as pl
import pyarrow as pa

from stages.execution.batch_engine import BatchEngine, QueryCostError, ResourceLimitError

BATCH_TIMEOUT_SECONDS = 15.0
# A batch that finishes is still too slow if its CPU time exceeds both of these limits.
MAX_CPU_SECONDS_PER_BATCH = 2.0
MAX_CPU_SECONDS_PER_QUESTION = 0.05

_SLOW_QUERY_HINT = (
    "Filter every event table by the patient's id, write a correlated subquery as a join, and "
    "filter on a rank instead of using LIMIT"
)


class TimedBatchEngine(BatchEngine):
    """Raises `QueryCostError` for a slow batch, which `generate` would split and retry."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, timeout: float) -> None:
        super().__init__(connection, min(timeout, BATCH_TIMEOUT_SECONDS))

    def run_query(self, sql: str, parameters: pa.Table | None = None) -> pl.DataFrame:
        """Run `sql` as the base class does, and enforce the CPU limits if it has `parameters`."""
        start_time = time.process_time()
        try:
            rows = super().run_query(sql, parameters)
        except ResourceLimitError as error:
            raise _build_slow_query_error(str(error)) from None
        cpu_seconds = time.process_time() - start_time
        if (
            parameters is not None
            and cpu_seconds > MAX_CPU_SECONDS_PER_BATCH
            and cpu_seconds > MAX_CPU_SECONDS_PER_QUESTION * len(parameters)
        ):
            raise _build_slow_query_error(f"{len(parameters)} question(s) took {cpu_seconds:.0f} s")
        return rows


def _build_slow_query_error(detail: str) -> QueryCostError:
    return QueryCostError(f"its plan is too slow to batch: {detail}. {_SLOW_QUERY_HINT}")
