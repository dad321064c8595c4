"""The published text of small queries. Each expected text is what an analyst would write."""

from datetime import datetime

import pytest

from templates.compiler.query import CompileTarget
from templates.compiler.query_compiler import compile_query
from templates.language.schema_map import SchemaMap

KINDS = {
    "lab": {
        "table": "lab_events",
        "joins": {"items": "item_id"},
        **{"patient": "pid", "time": "taken", "value": "amount", "item": "items.label"},
    },
    "drug": {"table": "orders", "patient": "pid", "time": "began", "item": "drug"},
}
RANKED_SQL = "(SELECT e.value, RANK() OVER (ORDER BY e.time) AS rnk FROM kind.lab AS e) AS r"


def compile_sql(sql, dialect="sqlite"):
    schema, non_null_columns = SchemaMap(name="map", kinds=KINDS), {("lab_events", "taken")}
    target = CompileTarget(
        schema, datetime(2105, 12, 31), dialect, non_null_columns=frozenset(non_null_columns)
    )
    return compile_query(sql, target, {}, publish=True)


@pytest.mark.parametrize(
    ("sql", "expected_sql"),
    [
        ("SELECT e.item FROM kind.drug AS e", "SELECT drug FROM orders"),
        (
            "SELECT e.item FROM kind.lab AS e",
            "SELECT i.label FROM lab_events AS le JOIN items AS i ON i.item_id = le.item_id",
        ),
        (
            "SELECT b.item FROM kind.drug AS a JOIN kind.drug AS b ON b.time = a.time",
            "SELECT o2.drug FROM orders AS o1 JOIN orders AS o2 ON o2.began = o1.began",
        ),
        ("SELECT t.a + 1 AS a FROM t WHERE t.a > 1", "SELECT t.a + 1 AS a FROM t WHERE t.a > 1"),
        ("SELECT x.index FROM tests AS x", "SELECT t.index FROM tests AS t"),
        (
            "SELECT a FROM t WHERE a IS NOT NULL AND b NOT IN (SELECT DISTINCT c FROM u)",
            "SELECT a FROM t WHERE a IS NOT NULL AND b NOT IN (SELECT c FROM u)",
        ),
        (
            "SELECT a FROM t WHERE TRUE AND (a = 1) AND a IS NOT NULL AND (b = 1 OR c = 1)",
            "SELECT a FROM t WHERE a = 1 AND (b = 1 OR c = 1)",
        ),
        (
            "SELECT MAX(x) FROM (SELECT a AS x, b FROM t WHERE b > 1) AS s WHERE x < 2",
            "SELECT MAX(a) FROM t WHERE b > 1 AND a < 2",
        ),
        (
            "SELECT (EPOCH(b) - EPOCH(a)) / 3600.0 FROM t",
            "SELECT (STRFTIME('%s', b) - STRFTIME('%s', a)) / 3600.0 FROM t",
        ),
        (
            "SELECT DATE_DIFF('day', a, b), STRFTIME(a, '%Y-%m-%d') FROM t",
            "SELECT CAST(JULIANDAY(DATE(b)) - JULIANDAY(DATE(a)) AS INTEGER), DATE(a) FROM t",
        ),
        (
            "SELECT DATE_TRUNC('day', b) <= DATE_TRUNC('day', a) + INTERVAL 2 DAY FROM t",
            "SELECT DATE(b) <= DATE(a, '+2 days') FROM t",
        ),
        (
            "SELECT b <= DATE_TRUNC('day', a) FROM t",  # true for `b` at that midnight
            "SELECT b <= DATETIME(a, 'start of day') FROM t",
        ),
    ],
)
def test_published_sql(sql, expected_sql):
    assert compile_sql(sql).published_sql == expected_sql


@pytest.mark.parametrize(
    ("dialect", "order", "expected_order"),
    [
        ("sqlite", "e.time", "taken"),
        ("sqlite", "e.value", "amount NULLS LAST"),
        ("postgres", "e.time DESC", "taken DESC"),
        ("postgres", "e.value DESC", "amount DESC NULLS LAST"),
        ("duckdb", "e.value DESC", "amount DESC"),
    ],
)
def test_nulls_last_stays_only_for_nullable_key(dialect, order, expected_order):
    query = compile_sql(f"SELECT e.patient FROM kind.lab AS e ORDER BY {order}", dialect)
    assert query.published_sql == f"SELECT pid FROM lab_events ORDER BY {expected_order}"


@pytest.mark.parametrize(
    ("sql", "expected_sql", "row_counts"),
    [
        (
            f"SELECT DISTINCT value FROM {RANKED_SQL} WHERE rnk = 2",
            "SELECT amount FROM lab_events ORDER BY taken LIMIT 1 OFFSET 1",
            (1,),
        ),
        (
            "SELECT item FROM (SELECT e.item, RANK() OVER (ORDER BY COUNT(*) DESC) AS rnk "
            "FROM kind.drug AS e GROUP BY e.item) AS r WHERE rnk <= 3",
            "SELECT drug FROM orders GROUP BY drug ORDER BY COUNT(*) DESC LIMIT 3",
            (3,),
        ),
        (
            "SELECT DISTINCT time FROM (SELECT time, RANK() OVER (ORDER BY time) AS a FROM ("
            "SELECT e.time, RANK() OVER (ORDER BY e.value DESC) AS b FROM kind.lab AS e) AS r "
            "WHERE b = 1) AS s WHERE a = 1",
            "SELECT taken FROM lab_events ORDER BY amount DESC, taken LIMIT 1",
            (1,),
        ),
        (
            f"SELECT COUNT(*) FROM {RANKED_SQL} JOIN t ON t.a = r.value WHERE rnk = 1",
            "SELECT COUNT(*) FROM (SELECT amount AS value FROM lab_events ORDER BY taken LIMIT 1) "
            "AS r JOIN t ON t.a = r.value",
            (),
        ),
    ],
)
def test_limit_form(sql, expected_sql, row_counts):
    form = compile_sql(sql).limit_form
    assert (form.published_sql, form.row_counts) == (expected_sql, row_counts)
    assert (form.tie_free_sql is None) == bool(row_counts)


@pytest.mark.parametrize(
    "sql",
    [
        f"SELECT value, rnk FROM {RANKED_SQL} WHERE rnk <= 2",
        f"SELECT value FROM {RANKED_SQL} WHERE rnk = 1 OR value = 1",
        f"SELECT value FROM {RANKED_SQL} WHERE rnk > 1",
        f"SELECT value FROM {RANKED_SQL.replace('(ORDER', '(PARTITION BY e.patient ORDER')} "
        "WHERE rnk = 1",
        f"SELECT value FROM {RANKED_SQL.replace('RANK', 'DENSE_RANK')} WHERE rnk = 2",
    ],
)
def test_no_limit_form_for_rank_that_limit_cannot_replace(sql):
    assert compile_sql(sql).limit_form is None
