import sqlite3
from contextlib import closing

import pytest


@pytest.mark.parametrize(
    "condition",
    [
        "subject_id = 10000032 AND itemid = 50912",
        "itemid = 50912 AND charttime >= '2105-12-01'",
        "charttime >= '2105-12-30' AND charttime < '2105-12-31'",
        "hadm_id = 1",
    ],
)
def test_planned_indexes_serve_common_conditions(demo_database, condition):
    with closing(sqlite3.connect(demo_database.get_sqlite_path("train"))) as connection:
        query = f"EXPLAIN QUERY PLAN SELECT valuenum FROM labevents WHERE {condition}"
        *_, plan_detail = connection.execute(query).fetchone()
        assert plan_detail.startswith("SEARCH")
