"""Tests that a batch returns the same rows as running each candidate's query separately."""

import random
import re
from collections import Counter
from typing import NamedTuple

import duckdb
import polars as pl
import pytest

from stages.execution.batch_engine import BatchEngine
from stages.execution.batch_query import run_batch
from stages.execution.decorrelation import decorrelate_query
from templates.compiler.query import PARAMETER_TABLE

# `$name` is a parameter. Table a has the columns (pid, k, v), and table b has (pid, k, w).
DECORRELATED_QUERIES = [
    "SELECT v FROM a WHERE pid = $patient",
    "SELECT $n + 1",
    "SELECT k FROM a",
    "SELECT DISTINCT k FROM a WHERE v > $n OR pid = $patient",
    "SELECT COUNT(*), COUNT(v), COUNT(DISTINCT k), SUM(v), MIN(k), AVG(v) FROM a WHERE k = $item",
    "SELECT COUNT(*) FILTER (WHERE v > $n), BOOL_OR(v = 1) FROM a WHERE pid = $patient",
    "SELECT COUNT(*) + $n, COALESCE(MAX(v), -1) FROM a WHERE pid = $patient AND k = $item",
    "SELECT COUNT(*) > $n FROM a",
    "SELECT COUNT(*) FROM a WHERE k = $item HAVING COUNT(*) < 2 + $n",
    "SELECT COUNT(*), SUM(COUNT(*)) OVER () FROM a WHERE k = $item AND v = $n",
    "SELECT k, SUM(v) + $n FROM a WHERE pid = $patient GROUP BY 1 HAVING COUNT(*) > $n",
    "SELECT v % ($n + 1) AS modulo, COUNT(*), COUNT(*) OVER () FROM a WHERE k = $item"
    " GROUP BY modulo",
    "SELECT v, RANK() OVER (PARTITION BY k ORDER BY v DESC) FROM a WHERE pid <> $patient",
    "SELECT v FROM a WHERE k = $item QUALIFY RANK() OVER (ORDER BY v) <= $n",
    "SELECT k FROM (SELECT k, RANK() OVER (ORDER BY COUNT(*) DESC) AS ranking"
    " FROM a WHERE k <> $item GROUP BY k) WHERE ranking <= $n",
    "SELECT MAX(n) FROM (SELECT pid, COUNT(*) AS n FROM a WHERE k = $item GROUP BY pid) AS t",
    "SELECT * FROM (SELECT * FROM a WHERE k = $item) AS t WHERE v >= $n",
    "SELECT t.*, b.w FROM b, (SELECT v FROM a WHERE pid = $patient) AS t WHERE t.v = b.w",
    "SELECT x FROM (SELECT v FROM a WHERE k = $item) AS t(x)",
    "SELECT a.v, b.w FROM a LEFT JOIN b ON b.pid = a.pid AND b.k = $item WHERE a.v = $n",
    "SELECT a.v, t.w FROM a LEFT JOIN (SELECT * FROM b WHERE k = $item) AS t"
    " ON t.pid = a.pid OR t.w = a.v WHERE a.v = $n",
    "SELECT s.v, t.w FROM (SELECT v FROM a WHERE k = $item) AS s"
    " LEFT JOIN (SELECT w FROM b WHERE k = $item) AS t ON t.w = s.v",
    "SELECT a.v FROM a, b JOIN a AS c ON c.v = b.w AND c.k = $item WHERE a.v = b.w + 3",
    "WITH r AS (SELECT * FROM a WHERE k = $item) SELECT x.v, y.v FROM r AS x, r AS y"
    " WHERE x.v = y.v + $n",
    "WITH r AS (SELECT v FROM a WHERE k = $item), s AS (SELECT MAX(v) AS max_v FROM r)"
    " SELECT w FROM b, s WHERE w = max_v - $n",
    "WITH a AS (SELECT * FROM a WHERE k = $item) SELECT COUNT(*) FROM a",
    "WITH r AS (SELECT v FROM a WHERE k = $item)"
    " SELECT (WITH r AS (SELECT 7 AS v) SELECT v FROM r), v FROM r",
    "WITH r AS (SELECT v FROM a WHERE k = $item)"
    " SELECT w FROM b WHERE NOT EXISTS (SELECT 1 FROM r WHERE r.v = b.w)",
    "WITH r AS (SELECT v FROM a WHERE k = $item)"
    " SELECT w FROM b WHERE EXISTS (SELECT 1 FROM r WHERE v = w)",
    "SELECT EXISTS (SELECT * FROM a WHERE k = $item AND v = $n)",
    "SELECT NOT EXISTS (SELECT COUNT(*) FROM a WHERE k = $item)",
    "SELECT w FROM b WHERE w IN (SELECT v FROM a WHERE k = $item)",
    "SELECT w NOT IN (SELECT v FROM a WHERE pid = $patient AND k = $item) FROM b",
    "SELECT w FROM b WHERE w >= ALL (SELECT v FROM a WHERE k = $item)",
    "SELECT (SELECT COUNT(*) FROM a WHERE k = $item) - (SELECT SUM(w) FROM b WHERE w > $n)",
    "SELECT k, COUNT(*) / (SELECT COUNT(*) FROM a WHERE k = $item) FROM b GROUP BY k",
    "SELECT SUM(w + (SELECT MAX(v) FROM a WHERE k = $item)) FROM b WHERE w > $n",
    "SELECT (SELECT COUNT(*) FROM a WHERE a.pid = b.pid AND a.k = $item) FROM b",
    "SELECT v FROM a WHERE k = $item EXCEPT SELECT w FROM b WHERE w > $n",
    "(SELECT v FROM a WHERE k = $item) UNION ALL (SELECT 9) UNION SELECT w FROM b",
    "SELECT v FROM a WHERE pid = $patient INTERSECT SELECT w FROM b",
    "SELECT UNNEST((SELECT LIST(DISTINCT v) FROM a WHERE k = $item))",
    "SELECT SUM(v) FROM (SELECT v FROM a WHERE k = $item ORDER BY v LIMIT 2)",
    "WITH r AS (SELECT v FROM a WHERE k = $item ORDER BY v LIMIT 2) SELECT v + $n FROM r",
    "WITH r AS (SELECT v FROM a WHERE k = $item) SELECT (SELECT v FROM r ORDER BY v LIMIT 1)",
    "SELECT b.w, t.n FROM b, (SELECT COUNT(*) AS n FROM a WHERE a.v = b.w AND a.k = $item) AS t",
    "SELECT x FROM UNNEST([1, $n]) AS u(x)",
    "SELECT a.v, c.v FROM a LEFT JOIN (b JOIN a AS c ON c.v = b.w) ON b.pid = a.pid"
    " AND b.k = $item WHERE a.v = $n",
]
# Decorrelation does not support these, so they use a lateral join or one query per candidate.
FALLBACK_QUERIES = [
    "SELECT v FROM a WHERE k = $item ORDER BY v LIMIT 2",
    "SELECT MEDIAN(v) FROM a WHERE k = $item",
    "SELECT $n, COUNT(*) FROM a WHERE k = $item GROUP BY ALL",
    "SELECT COUNT(*) FROM a WHERE k = $item GROUP BY ALL HAVING COUNT(*) <> $n",
    "SELECT k, COUNT(*) FROM a WHERE pid = $patient GROUP BY ALL",
    "SELECT (SELECT MAX(w) FROM b) FROM a WHERE k = $item GROUP BY ALL HAVING COUNT(*) <= $n",
    "SELECT $n FROM a WHERE k = $item GROUP BY ALL HAVING $patient > 1",
    "SELECT (SELECT MAX(w) FROM b WHERE w < v), COUNT(*) FROM a WHERE k = $item GROUP BY ALL",
    "SELECT COUNT(*) + $n FROM a WHERE k = $item GROUP BY ALL UNION (SELECT $n)",
    "SELECT MAX(v) FROM a GROUP BY ALL UNION (SELECT $n)",
    "SELECT v FROM a JOIN b USING (pid) WHERE b.k = $item",
    "SELECT v AS p_n FROM a WHERE k = $item AND p_n > $n",
    "SELECT k, COUNT(*) FROM a WHERE pid = $patient GROUP BY ROLLUP (k)",
    "((SELECT v FROM a WHERE k = $item) ORDER BY v LIMIT 1) UNION SELECT 9",
    "SELECT #1 FROM a WHERE k = $item",
    "SELECT * EXCLUDE (v) FROM a WHERE k = $item",
]
# sqlglot does not know this aggregate. The decorrelated query fails, and a lateral join answers.
UNKNOWN_AGGREGATE_QUERY = "SELECT FSUM(v) FROM a WHERE k = $item"


class RandomBatch(NamedTuple):
    connection: duckdb.DuckDBPyConnection
    engine: BatchEngine
    candidates: list[dict]


@pytest.fixture(scope="module", params=range(3))
def batch(request):
    """Random tables and candidates, with the fixture's parameter as the seed."""
    rng = random.Random(request.param)
    connection = duckdb.connect()
    values_by_column = ([1, 2, 3, None], ["x", "y", "z", None], [0, 1, 2, 3, 4, None])
    for table, value_column in (("a", "v"), ("b", "w")):
        connection.execute(f"CREATE TABLE {table} (pid INT, k TEXT, {value_column} INT)")
        rows = [[rng.choice(values) for values in values_by_column] for _ in range(14)]
        connection.executemany(f"INSERT INTO {table} VALUES (?, ?, ?)", rows)
    candidates = [
        {"patient": rng.randrange(5), "item": rng.choice("xyzq"), "n": rng.randrange(3)}
        for _ in range(25)
    ]
    return RandomBatch(connection, BatchEngine(connection), candidates)


def to_batch_sql(sql):
    return sql.replace("$", f"{PARAMETER_TABLE}.p_")


def substitute_parameters(sql, candidate):
    return re.sub(r"\$(\w+)", lambda match: repr(candidate[match[1]]), sql)


def normalize_row(row):
    return tuple(str(cell) if isinstance(cell, str | None) else f"{float(cell):.9}" for cell in row)


def assert_batch_matches_separate_queries(sql, batch):
    parameters = pl.DataFrame(batch.candidates).rename(lambda name: f"p_{name}")
    rows = run_batch(batch.engine, to_batch_sql(sql), parameters)
    for index, candidate in enumerate(batch.candidates):
        candidate_sql = substitute_parameters(sql, candidate)
        row_mask = rows.candidate_index_by_row == rows.representative_by_candidate[index]
        actual = Counter(map(normalize_row, rows.frame.filter(row_mask).rows()))
        expected = Counter(map(normalize_row, batch.connection.sql(candidate_sql).fetchall()))
        assert actual == expected, candidate_sql


@pytest.mark.parametrize("sql", DECORRELATED_QUERIES)
def test_run_batch_answers_with_one_decorrelated_query(sql, batch, monkeypatch):
    executed_queries = []
    run_query = batch.engine.run_query

    def record_and_run_query(batch_sql, parameters):
        executed_queries.append(batch_sql)
        return run_query(batch_sql, parameters)

    monkeypatch.setattr(batch.engine, "run_query", record_and_run_query)
    assert_batch_matches_separate_queries(sql, batch)
    assert executed_queries == [decorrelate_query(to_batch_sql(sql)).sql]


@pytest.mark.parametrize("sql", [*FALLBACK_QUERIES, UNKNOWN_AGGREGATE_QUERY])
def test_run_batch_answers_query_that_cannot_be_decorrelated(sql, batch):
    assert_batch_matches_separate_queries(sql, batch)
