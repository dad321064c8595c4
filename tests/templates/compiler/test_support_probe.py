"""The support that is derived from a template's SQL, on one small table."""

from collections.abc import Iterator
from datetime import datetime

import duckdb
import pytest

from templates.compiler.patient_lineage import LineageError
from templates.compiler.query import CompileTarget
from templates.compiler.support_probe import derive_support_queries
from templates.compiler.witness_queries import compile_batch_sql
from templates.language.schema_map import SchemaMap

LAB_ROLES = {"patient": "pid", "visit": "vid", "time": "taken", "item": "label", "value": "result"}
SCHEMA = SchemaMap.model_validate(
    {"name": "small", "kinds": {"lab": {"table": "labs", "roles": LAB_ROLES}}}
)
LAB = "kind.lab AS e"
BY_ITEM = f"SELECT e.item, COUNT(*) AS n, AVG(e.value) AS mean FROM {LAB} GROUP BY e.item"


@pytest.fixture(scope="module")
def connection() -> Iterator[duckdb.DuckDBPyConnection]:
    """Item a has patients 1 to 4, of whom 4 has no value. b has 1 and 5, and c has 6."""
    with duckdb.connect() as connection:
        connection.execute("""
            CREATE TABLE labs AS FROM (VALUES
              (1, 10, DATE '2105-01-01', 'a', 1), (1, 11, DATE '2105-02-01', 'a', 2),
              (2, 20, DATE '2105-01-01', 'a', 3), (3, 30, DATE '2105-01-01', 'a', 4),
              (4, 40, DATE '2105-01-01', 'a', NULL), (1, 10, DATE '2105-01-01', 'b', 6),
              (5, 50, DATE '2105-02-01', 'b', 7), (6, 60, DATE '2105-01-01', 'c', 8)
            ) AS rows(pid, vid, taken, label, result)
        """)
        yield connection


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        (f"SELECT AVG(e.value) FROM {LAB} WHERE e.item = 'a'", 3),
        (f"SELECT MAX(e.value) - MIN(e.value) FROM {LAB}", 5),
        (f"SELECT MEDIAN(e.value) FROM {LAB} WHERE e.item = 'b'", 2),
        (f"SELECT QUANTILE_CONT(e.value, 0.9) FROM {LAB} WHERE e.item = 'a'", 3),
        (f"SELECT PERCENTILE_CONT(0.9) WITHIN GROUP (ORDER BY e.value) FROM {LAB}", 5),
        (f"SELECT STDDEV(e.value) FROM {LAB}", 5),
        (f"SELECT AVG(e.value) FILTER (WHERE e.item = 'b') FROM {LAB}", 2),
        (f"SELECT AVG(e.value) - AVG(CASE WHEN e.item = 'c' THEN e.value END) FROM {LAB}", 1),
        ("SELECT AVG(result) FROM labs WHERE label = 'a'", 3),
        ("SELECT AVG(result) FROM (SELECT * FROM labs) WHERE label = 'b'", 2),
        # A rate has the support of its denominator.
        (f"SELECT 100.0 * SUM(CASE WHEN e.value > 7 THEN 1 ELSE 0 END) / COUNT(*) FROM {LAB}", 6),
        (f"SELECT COUNT(*) / NULLIF(SUM(IF(e.item = 'b', 1, 0)), 0) FROM {LAB}", 2),
        (f"SELECT COUNT(*) / (SELECT COUNT(*) FROM {LAB}) FROM {LAB} WHERE e.item = 'c'", 6),
        (
            f"WITH t AS ({BY_ITEM}) "
            "SELECT (SELECT n FROM t WHERE item = 'c') / (SELECT n FROM t WHERE item = 'a')",
            4,
        ),
        (f"SELECT e.item, COUNT(*) / SUM(COUNT(*)) OVER () FROM {LAB} GROUP BY 1", 6),
        # Statistics of groups.
        (f"SELECT AVG(n) FROM (SELECT COUNT(*) AS n FROM {LAB} GROUP BY e.visit)", 6),
        (f"SELECT AVG(n) FROM ({BY_ITEM}) AS t WHERE n > 1", 5),
        (f"SELECT AVG(v) FROM (SELECT e.value AS v FROM {LAB} UNION ALL SELECT 1 FROM labs)", 6),
        # Each row of a table needs its own support.
        (f"SELECT e.time, AVG(e.value) FROM {LAB} GROUP BY e.time", 2),
        (f"SELECT item, mean FROM ({BY_ITEM}) WHERE item <> 'c'", 2),
        (f"SELECT * FROM ({BY_ITEM})", 1),
        (f"SELECT m FROM ({BY_ITEM}) AS t(i, k, m) WHERE i = 'a'", 3),
        (
            f"SELECT 'all', AVG(e.value) FROM {LAB} "
            f"UNION ALL SELECT 'b', AVG(e.value) FROM {LAB} WHERE e.item = 'b'",
            2,
        ),
        # A ranking by count has the patients of all ranked rows.
        (f"SELECT e.item FROM {LAB} GROUP BY 1 ORDER BY COUNT(*) DESC LIMIT 1", 6),
        (f"SELECT e.item FROM {LAB} GROUP BY 1 HAVING COUNT(*) > 1 ORDER BY COUNT(*) LIMIT 1", 5),
        (f"WITH t AS ({BY_ITEM}) SELECT item FROM t QUALIFY RANK() OVER (ORDER BY n) = 1", 6),
        (f"WITH t AS ({BY_ITEM}) SELECT item FROM t WHERE n = (SELECT MAX(n) FROM t)", 6),
        (f"SELECT e.value FROM {LAB} WHERE e.item = 'b' ORDER BY e.value DESC LIMIT 1", 2),
        (
            f"SELECT e.time, e.item FROM {LAB} GROUP BY e.time, e.item "
            "QUALIFY RANK() OVER (PARTITION BY e.time ORDER BY COUNT(*) DESC) = 1",
            2,
        ),
        (f"SELECT e.patient FROM {LAB} GROUP BY e.patient ORDER BY AVG(e.value) LIMIT 1", 6),
        # In a ranking by mean, each mean in the answer needs support too.
        (f"SELECT item FROM ({BY_ITEM}) ORDER BY mean LIMIT 2", 2),
        (f"SELECT item FROM ({BY_ITEM}) ORDER BY mean DESC LIMIT 1", 1),
    ],
)
def test_derived_support_counts_patients_in_aggregate(
    connection: duckdb.DuckDBPyConnection, sql: str, expected: int
) -> None:
    target = CompileTarget(SCHEMA, datetime(2105, 12, 31))
    supports = [
        support
        for query in derive_support_queries(sql, SCHEMA, {}, "table")
        for (support,) in connection.sql(compile_batch_sql(query, target)).fetchall()
    ]
    assert min(supports) == expected


@pytest.mark.parametrize(
    "sql",
    [
        f"SELECT COUNT(DISTINCT e.patient) FROM {LAB}",
        f"SELECT SUM(e.value) / 1000 FROM {LAB}",
        f"SELECT e.item, COUNT(*), MIN(e.time) FROM {LAB} GROUP BY e.item",
        f"SELECT e.patient, AVG(e.value) FROM {LAB} GROUP BY e.patient",
        f"SELECT e.patient FROM {LAB} ORDER BY e.time LIMIT 1",
        f"SELECT e.item FROM {LAB} "
        "QUALIFY RANK() OVER (PARTITION BY e.patient ORDER BY e.value) = 1",
        f"SELECT COUNT(*) FROM {LAB} "
        "WHERE e.value = (SELECT MAX(x.value) FROM kind.lab AS x WHERE x.patient = e.patient)",
        f"SELECT COUNT(*), MIN(e.value) > 0 AS require_positive FROM {LAB}",
    ],
)
def test_counts_and_per_patient_statistics_need_no_support(sql: str) -> None:
    assert derive_support_queries(sql, SCHEMA, {}, "table") == []


@pytest.mark.parametrize(
    ("sql", "reason"),
    [
        ("SELECT AVG(price) FROM formulary", "no table that has the role 'patient'"),
        (f"SELECT AVG(v) FROM (SELECT DISTINCT e.value AS v FROM {LAB})", "DISTINCT"),
        (f"SELECT AVG(x.value) FROM {LAB} JOIN kind.lab AS x ON x.time = e.time", "joins tables"),
        (f"SELECT AVG(e.value) OVER (ORDER BY e.time) FROM {LAB}", "moving"),
    ],
)
def test_untraceable_statistic_raises_lineage_error(sql: str, reason: str) -> None:
    with pytest.raises(LineageError, match=reason):
        derive_support_queries(sql, SCHEMA, {}, "number")
