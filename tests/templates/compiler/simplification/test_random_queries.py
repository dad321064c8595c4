"""A differential test of the rules on random queries, whose names often shadow one another."""

import random
import re
from collections import Counter
from datetime import datetime

import duckdb
import pytest

from templates.common.errors import EhrqaError
from templates.compiler.query import CompileTarget
from templates.compiler.query_compiler import compile_query
from templates.language.schema_map import SchemaMap
from tests.support.random_queries import COLUMNS_BY_TABLE, generate_ranked_query

QUERIES_PER_SEED = 100
TARGET = CompileTarget(SchemaMap(name="none", kinds={}), datetime(2105, 12, 31), "duckdb")


def create_random_database(seed):
    rng = random.Random(seed)
    connection = duckdb.connect(config={"threads": 1})
    for table, columns in COLUMNS_BY_TABLE.items():
        connection.execute(f"CREATE TABLE {table} ({' INT, '.join(columns)} INT)")
        rows = [[rng.choice([0, 1, 1, 2, 3, 4, 5, None]) for _ in columns] for _ in range(5)]
        connection.executemany(f"INSERT INTO {table} VALUES (?, ?)", rows)
    return connection


def compare_forms(seed):
    """Assert that each form gives the result of its query. Return the number of LIMIT forms."""
    connection, limit_form_count = create_random_database(seed), 0

    def run_query(sql):
        return Counter(connection.execute(sql).fetchall())

    for query_seed in range(seed * QUERIES_PER_SEED, (seed + 1) * QUERIES_PER_SEED):
        sql = re.sub(r"\$\w+", "1", generate_ranked_query(query_seed))
        try:
            expected = run_query(sql)
            query = compile_query(sql, TARGET, {}, publish=True)
        except duckdb.Error, EhrqaError:
            continue  # the query is invalid
        assert run_query(query.published_sql) == expected, (sql, query.published_sql)
        if (
            (form := query.limit_form)
            and form.row_counts in ((), (expected.total(),))
            and (not form.tie_free_sql or run_query(form.tie_free_sql))
        ):
            assert run_query(form.published_sql) == expected, (sql, form.published_sql)
            limit_form_count += 1
    return limit_form_count


@pytest.mark.parametrize("seed", range(2))
def test_published_forms_have_the_result_of_their_query(seed):
    assert compare_forms(seed) >= 5
