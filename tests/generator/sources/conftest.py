"""Fixtures for the tests of the hospital sources."""

import duckdb
import pytest

from generator.build.irregular_rows.marking import mark_irregular_rows
from generator.sources.common.build_context import BuildContext, BuildOptions


@pytest.fixture(scope="session")
def read_csv_source(tmp_path_factory):
    """Return a function that writes CSV files, runs a source on them and returns (context, layout).

    Indentation in the CSV text is removed. Times are not shifted.
    """

    def write_and_read(source, csv_by_table):
        directory = tmp_path_factory.mktemp("raw")
        for table, text in csv_by_table.items():
            lines = (line.strip(" ") for line in text.strip().splitlines())
            (directory / f"{table}.csv").write_text("\n".join(lines) + "\n")
        options = BuildOptions("", directory, show_progress=False)
        context = BuildContext(duckdb.connect(), options, directory)
        return context, source.read_source(context)

    return write_and_read


@pytest.fixture
def fetch_rows(context):
    """Return a function that fetches a query's sorted rows from the source's `context` fixture."""
    return lambda query: context.db.sql(f"{query} ORDER BY ALL").fetchall()


@pytest.fixture(scope="session")
def find_irregular_rows(read_csv_source):
    """Return a function that reads and checks a source's CSV files, and returns a lookup function.

    That takes a table, a SQL expression that identifies its rows, and a reason. It returns the
    sorted possible values of the uncertain columns, by row, for the rows that have that reason.
    """

    def read_and_check(source, csv_by_table):
        context, layout = read_csv_source(source, csv_by_table)
        mark_irregular_rows(context, layout)

        def find_rows(table, key_sql, reason):
            query = f"""
                SELECT {key_sql}, list_sort(flatten(map_values(possible_values))) FROM {table}
                JOIN _irregularity ON id = _internal_irregular_id WHERE reason = ?"""
            return dict(context.db.execute(query, [reason]).fetchall())

        return find_rows

    return read_and_check
