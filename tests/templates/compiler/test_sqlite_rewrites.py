"""SQL that is translated to SQLite gives the same results as Python's date arithmetic."""

import calendar
import sqlite3
from datetime import datetime, timedelta

import duckdb
import pytest

from templates.common.errors import EhrqaError
from templates.compiler.dialects import parse_statement
from templates.compiler.translation import to_dialect_sql

LEAP_YEAR_TIMES = [datetime(2104, 1, 1, 13, 45, 7) + timedelta(days=day) for day in range(366)]
START_TIME = datetime(2103, 12, 31, 23, 59)


def add_months(time, month_count):
    year, month_index = divmod(time.year * 12 + time.month - 1 + month_count, 12)
    day = min(time.day, calendar.monthrange(year, month_index + 1)[1])
    return time.replace(year=year, month=month_index + 1, day=day)


def truncate_to_day(time):
    return time.replace(hour=0, minute=0, second=0)


# In the SQL, `t` is one of LEAP_YEAR_TIMES, `s` is START_TIME, and `n` is 2.
REFERENCE_FUNCTION_BY_SQL = {
    "t + INTERVAL 1 MONTH": lambda time: add_months(time, 1),
    "t - INTERVAL 1 MONTH": lambda time: add_months(time, -1),
    "t + INTERVAL '14 months'": lambda time: add_months(time, 14),
    "t + INTERVAL (n) MONTH": lambda time: add_months(time, 2),
    "t - INTERVAL (n) DAY": lambda time: time - timedelta(days=2),
    "t + INTERVAL 1 YEAR": lambda time: add_months(time, 12),
    "t - INTERVAL 4 YEAR": lambda time: add_months(time, -48),
    "t + INTERVAL 2 WEEK": lambda time: time + timedelta(days=14),
    "t + INTERVAL 11 HOUR": lambda time: time + timedelta(hours=11),
    "t + INTERVAL 1 MONTH + INTERVAL 1 MONTH": lambda time: add_months(add_months(time, 1), 1),
    "DATE_TRUNC('month', t) - INTERVAL 1 MONTH": lambda time: add_months(
        truncate_to_day(time).replace(day=1), -1
    ),
    "DATE_TRUNC('year', t)": lambda time: datetime(time.year, 1, 1),
    "DATE_TRUNC('hour', t)": lambda time: time.replace(minute=0, second=0),
    "CAST(t AS DATE) <= TIMESTAMP '2104-03-01'": lambda time: time < datetime(2104, 3, 2),
    "CAST(t AS DATE) = '2104-02-29'": lambda time: (time.month, time.day) == (2, 29),
    "EPOCH(t) - EPOCH(s)": lambda time: (time - START_TIME).total_seconds(),
    "EPOCH(t - s)": lambda time: (time - START_TIME).total_seconds(),
    "DATE_DIFF('second', s, t)": lambda time: (time - START_TIME).total_seconds(),
    "DATE_DIFF('day', s, t)": lambda time: (time.date() - START_TIME.date()).days,
    "2 * DATE_DIFF('month', s, t)": lambda time: 2 * time.month,
    "YEAR(t) * 100 + EXTRACT(month FROM t)": lambda time: time.year * 100 + time.month,
    "DAY(t) / 2": lambda time: time.day / 2,
    "CAST(DAY(t) / 3 AS INT)": lambda time: round(time.day / 3),
    "STRFTIME(t, '%Y-%m')": lambda time: f"{time:%Y-%m}",
    "'Sodium' LIKE 's%'": lambda time: False,
    "'S*dium' LIKE 'S*d_u%'": lambda time: True,
    "'Sodium' NOT LIKE 'S*%'": lambda time: True,
}


@pytest.mark.parametrize("sql", REFERENCE_FUNCTION_BY_SQL)
def test_to_dialect_sql_matches_python_on_every_day_of_leap_year(sql):
    sqlite_connection, duckdb_connection = sqlite3.connect(":memory:"), duckdb.connect()
    rows_sql = ", ".join(f"('{time}', '{START_TIME}', 2)" for time in LEAP_YEAR_TIMES)
    for connection, time_type in ((sqlite_connection, "TEXT"), (duckdb_connection, "TIMESTAMP")):
        connection.execute(f"CREATE TABLE days (t {time_type}, s {time_type}, n INT)")
        connection.execute(f"INSERT INTO days VALUES {rows_sql}")
    duckdb_query = f"SELECT {sql} FROM days ORDER BY t"
    sqlite_query = to_dialect_sql(parse_statement(duckdb_query), "sqlite")

    expected = [REFERENCE_FUNCTION_BY_SQL[sql](time) for time in LEAP_YEAR_TIMES]
    expected_in_sqlite = [
        str(value) if isinstance(value, datetime) else value for value in expected
    ]
    assert [row[0] for row in duckdb_connection.execute(duckdb_query).fetchall()] == expected
    assert [row[0] for row in sqlite_connection.execute(sqlite_query)] == expected_in_sqlite


@pytest.mark.parametrize("arguments", ["code, 1, 3", "code, 2"])
def test_to_dialect_sql_uses_substring_name_of_old_sqlite(arguments):
    tree = parse_statement(f"SELECT SUBSTRING({arguments}) FROM t")
    assert to_dialect_sql(tree, "sqlite") == f"SELECT SUBSTR({arguments}) FROM t"


@pytest.mark.parametrize(
    ("sql", "expected_message"),
    [
        ("MEDIAN(x)", "no SQLite form"),
        ("x LIKE y", "ignores case"),
        ("DATE_TRUNC('day', a) - DATE_TRUNC('day', b)", "EPOCH"),
        ("DATE_TRUNC('week', a)", "day, month or year"),
    ],
)
def test_to_dialect_sql_rejects_sql_without_sqlite_equivalent(sql, expected_message):
    with pytest.raises(EhrqaError, match=expected_message):
        to_dialect_sql(parse_statement(f"SELECT {sql} FROM t"), "sqlite")
