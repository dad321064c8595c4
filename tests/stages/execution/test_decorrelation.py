"""A differential test of decorrelation on random nested SELECT statements."""

import random
import re
from collections import Counter

import duckdb
import polars as pl
import pytest

from stages.execution.batch_engine import BatchEngine, BatchQueryError
from stages.execution.batch_query import run_batch
from templates.compiler.query import PARAMETER_TABLE
from tests.support.random_queries import COLUMNS_BY_TABLE, generate_random_query

QUERIES_PER_SEED = 50
# These include candidates that share some or all parameters, one that matches no row, and NULLs.
CANDIDATES = pl.DataFrame(
    [(1, 1, 2), (2, 1, 0), (1, 3, 2), (9, 9, 9), (None, 1, None), (1, 1, 2), (2, None, 0)],
    schema=["p_patient", "p_m", "p_n"],
    orient="row",
)


def create_random_database(seed):
    rng = random.Random(seed)
    connection = duckdb.connect()
    for table, columns in COLUMNS_BY_TABLE.items():
        connection.execute(f"CREATE TABLE {table} ({' INT, '.join(columns)} INT)")
        rows = [[rng.choice([0, 1, 1, 2, 3, None]) for _ in columns] for _ in range(6)]
        connection.executemany(f"INSERT INTO {table} VALUES (?, ?)", rows)
    return connection


def run_separately(connection, sql):
    """Return each candidate's multiset of rows, from one query per candidate."""
    sql_format = re.sub(r"\$(\w+)", r"CAST({p_\1} AS BIGINT)", sql)
    results = []
    for candidate in CANDIDATES.iter_rows(named=True):
        literals = {name: "NULL" if value is None else value for name, value in candidate.items()}
        results.append(Counter(connection.execute(sql_format.format(**literals)).fetchall()))
    return results


def run_as_batch(engine, sql):
    """Return each candidate's multiset of rows, from one batch."""
    rows = run_batch(engine, sql.replace("$", f"{PARAMETER_TABLE}.p_"), CANDIDATES)
    indexed_rows = list(zip(rows.candidate_index_by_row, rows.frame.rows(), strict=True))
    return [
        Counter(row for candidate_index, row in indexed_rows if candidate_index == representative)
        for representative in rows.representative_by_candidate
    ]


@pytest.mark.parametrize("seed", range(3))
def test_decorrelated_batch_matches_separate_queries(seed):
    connection = create_random_database(seed)
    engine = BatchEngine(connection)
    compared_count = 0
    for query_seed in range(seed * QUERIES_PER_SEED, (seed + 1) * QUERIES_PER_SEED):
        sql = generate_random_query(query_seed)
        try:
            expected = run_separately(connection, sql)
            actual = run_as_batch(engine, sql)
        except duckdb.Error, BatchQueryError:
            continue  # the query is invalid, or DuckDB cannot decorrelate it
        assert actual == expected, sql
        compared_count += 1
    assert compared_count >= QUERIES_PER_SEED // 2
