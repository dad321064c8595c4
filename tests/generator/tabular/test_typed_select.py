import duckdb
import pytest

from generator.tabular.table_reader import TableReader
from templates.common.errors import EhrqaError
from tests.support.doses import DOSE_ROWS, DOSES_CSV


def test_only_the_filter_column_is_parsed_in_excluded_rows(load_rows):
    assert load_rows(DOSES_CSV + "3,x,never,high\n", include_filters={"id": "1, 2"}) == DOSE_ROWS
    assert load_rows(DOSES_CSV, exclude_filters={"id": "1"}) == DOSE_ROWS[1:]
    with pytest.raises(EhrqaError, match="column id: 'x'"):
        load_rows(DOSES_CSV + "x,x,2024-01-01,1\n", include_filters={"id": "1, 2"})


def test_full_row_filter_keeps_only_its_column_in_other_rows(load_rows):
    rows = load_rows(DOSES_CSV + "3,x,never,high\n", full_row_filter=("id", "1, 2"))
    assert rows == [*DOSE_ROWS, (3, None, None, None)]


def test_include_filter_streams_a_gzip_larger_than_the_memory_limit(tmp_path):
    query = "SELECT i % 100000 AS id, repeat('x', 200) AS note FROM range(1000000) AS r(i)"
    duckdb.sql(query).write_csv(str(tmp_path / "events.csv.gz"), compression="gzip")
    connection = duckdb.connect(
        config={"memory_limit": "150MB", "temp_directory": "", "threads": 1}
    )
    connection.execute("CREATE TABLE cohort AS SELECT i * 50 AS id FROM range(2000) AS r(i)")
    TableReader(connection, tmp_path).load_table(
        "events",
        {"id": "BIGINT", "note": "VARCHAR"},
        include_filters={"id": "SELECT id FROM cohort"},
    )
    assert connection.sql("SELECT count(*) FROM events").fetchall() == [(20_000,)]
