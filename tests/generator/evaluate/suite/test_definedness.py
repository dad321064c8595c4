import sqlite3
from contextlib import closing

import duckdb
import pytest

from generator.evaluate.suite.definedness import (
    derive_preconditions,
    derive_readings,
    has_answer_shape,
)
from generator.evaluate.suite.syntax import GoldQuery
from generator.evaluate.suite.variants.layout import read_layout
from templates.language.schema_map import SchemaMap

TABLE_SQL = "CREATE TABLE stays (person INT, id INT, began TIMESTAMP, died INT)"
KINDS = {"admission": {"table": "stays", "patient": "person", "visit": "id", "time": "began"}}
FIRST_STAY_SQL = "SELECT id FROM stays ORDER BY began LIMIT 1"
RECENT_SQL = "SELECT COUNT(*) FROM stays WHERE began >= DATETIME('2105-12-31 23:59:00', '{}')"
CLAMPED_SQL = (
    "SELECT COUNT(*) FROM stays WHERE began >= MIN(DATETIME({0}, '-10 months'), "
    "DATE({0}, 'start of month', '-9 months', '-1 days') || ' ' || TIME({0}))"
).format("'2105-12-31 23:59:00'")
SECOND_SQL = "SELECT died FROM stays ORDER BY began LIMIT 1 OFFSET 1"
CHANGE_SQL = (
    "WITH s AS (SELECT began, died FROM stays) SELECT (SELECT died FROM s ORDER BY began LIMIT 1)"
    " = (SELECT died FROM s ORDER BY began DESC LIMIT 1)"
)
DIED_SQL = "SELECT COUNT(*) FROM stays WHERE id = (SELECT id FROM stays WHERE died = 1)"


def parse_gold_query(sql):
    with duckdb.connect() as connection:
        layout = read_layout(connection.execute(TABLE_SQL), SchemaMap(name="map", kinds=KINDS))
    return GoldQuery(sql, "sqlite", layout)


def open_stays(stays):
    """Return a context manager for a database of `stays`, which are pairs of `began` and `died`."""
    connection = sqlite3.connect(":memory:")
    connection.execute(TABLE_SQL)
    rows = [(index, *stay) for index, stay in enumerate(stays)]
    connection.executemany("INSERT INTO stays VALUES (1, ?, ?, ?)", rows)
    return closing(connection)


def is_well_defined(sql, stays):
    """Return whether the checks of `sql` hold on `stays`."""
    query = parse_gold_query(sql)
    with open_stays(stays) as connection:
        expected_rows = dict.fromkeys(derive_readings(query), connection.execute(sql).fetchall())
        expected_rows |= {check_sql: [(1,)] for check_sql in derive_preconditions(query)}
        return all(connection.execute(s).fetchall() == rows for s, rows in expected_rows.items())


@pytest.mark.parametrize(
    ("sql", "stays", "expected"),
    [
        (FIRST_STAY_SQL, [("2105-01-01", 0), ("2105-02-01", 0)], True),
        (FIRST_STAY_SQL, [("2105-01-01", 0), ("2105-01-01", 0)], False),
        (RECENT_SQL.format("-2 days"), [("2105-12-30 08:00:00", 0)], True),
        (RECENT_SQL.format("-2 days"), [("2105-12-29 08:00:00", 0)], False),
        (SECOND_SQL, [("2105-01-01", 0), ("2105-02-01", 1), ("2105-02-01", 1)], True),
        (SECOND_SQL, [("2105-01-01", 0), ("2105-01-01", 0)], False),  # no stay is second
        # Ten months before 31 December is 28 February, which SQLite overflows to 3 March.
        (RECENT_SQL.format("-10 months"), [("2105-03-05 08:00:00", 0)], True),
        (RECENT_SQL.format("-10 months"), [("2105-03-01 08:00:00", 0)], False),
        (RECENT_SQL.format("-10 months"), [("2105-02-28 08:00:00", 0)], False),
        (CLAMPED_SQL, [("2105-03-05 08:00:00", 0)], True),
        (CLAMPED_SQL, [("2105-03-01 08:00:00", 0)], False),
        (RECENT_SQL.format("start of day"), [("2105-12-30 08:00:00", 0)], True),
        ("SELECT AVG(died) FROM stays", [("2105-01-01", 0), ("2105-02-01", 1)], True),
        ("SELECT AVG(died) FROM stays", [("2105-01-01", None), ("2105-02-01", 1)], False),
        (DIED_SQL, [("2105-01-01", 1)], True),
        (DIED_SQL, [("2105-01-01", 0)], False),
        ("SELECT COUNT(*) FROM stays WHERE id = 1", [("2105-01-01", 0)] * 2, True),
        ("SELECT COUNT(*) FROM stays WHERE id = 1", [("2105-01-01", 0)], False),
    ],
)
def test_ties_boundaries_unknown_values_and_missing_stays_are_detected(sql, stays, expected):
    assert is_well_defined(sql, stays) == expected


def test_first_and_last_row_must_stay_in_their_order():
    def run_preconditions(stays):
        query = parse_gold_query(CHANGE_SQL)
        with open_stays(stays) as connection:
            checks = derive_preconditions(query)
            return {sql for sql in checks if connection.execute(sql).fetchall() == [(1,)]}

    source_checks = run_preconditions([("2105-01-01", 0), ("2105-02-01", 1)])
    assert source_checks <= run_preconditions([("2104-01-01", 1), ("2104-03-01", 1)])
    assert not source_checks <= run_preconditions([("2104-01-01", 1)])


@pytest.mark.parametrize(
    ("answer_type", "rows", "base_row_count", "expected"),
    [
        ("count", [(0,)], 1, True),
        ("number", [], 1, False),
        ("number", [(None,)], 1, False),
        ("number", [(1,), (2,)], 1, False),
        ("list", [("a",), ("b",)], 1, True),
        ("table", [("2105", 1)], 4, False),
        ("ranking", [("a",), ("b",)], 4, False),
        ("ranking", [("a",), ("b",), ("c",)], 4, True),
    ],
)
@pytest.mark.parametrize("top_sql", ["WHERE rnk <= 3", "ORDER BY n DESC LIMIT 3"])
def test_has_answer_shape(answer_type, rows, base_row_count, expected, top_sql):
    record = {"answer_type": answer_type, "query": f"SELECT item FROM ranked {top_sql}"}
    assert has_answer_shape(record, rows, base_row_count) == expected
