"""Read a SQLite database's indexes, so that a copy of its tables can have the same ones."""

from contextlib import closing
from pathlib import Path

from generator.storage.sqlite_file import connect_sqlite_read_only
from templates.common.sql_quoting import quote_identifier

_TABLE_NAMES_SQL = (
    "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
)


def read_index_columns(sqlite_path: Path) -> dict[str, list[str]]:
    """Return, for each table, the quoted column list of its primary key and of each index."""
    with closing(connect_sqlite_read_only(sqlite_path)) as connection:

        def fetch_names(sql: str, *parameters: str) -> list[str]:
            return [name for (name,) in connection.execute(sql, parameters) if name]

        column_lists_by_table = {}
        for table in fetch_names(_TABLE_NAMES_SQL):
            keys = [
                fetch_names("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", table)
            ]
            for index in fetch_names("SELECT name FROM pragma_index_list(?)", table):
                keys.append(fetch_names("SELECT name FROM pragma_index_info(?)", index))
            column_lists_by_table[table] = [
                ", ".join(map(quote_identifier, key)) for key in keys if key
            ]
    return column_lists_by_table
