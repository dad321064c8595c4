"""Load tables from CSV, Parquet and .xlsx files, or from a DuckDB or SQLite database."""

import logging
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from time import perf_counter

import duckdb

from generator.tabular import cell_parsing
from generator.tabular.names import to_snake_case
from generator.tabular.parse_options import OffsetRequiredOptions, ParseOptions
from generator.tabular.table_catalog import TableCatalog
from generator.tabular.table_scan import (
    TableScan,
)
from generator.tabular.typed_select import RowFilters, build_typed_select_sql
from templates.common.errors import EhrqaError
from templates.common.sql_quoting import quote_identifier
from templates.common.suggestions import format_suggestion

logger = logging.getLogger(f"ehrqa.{__name__}")

MAX_DISPLAYED_CELL_LENGTH = 80


class TableReader:
    """Reads the tables at `path`: a directory tree, a single table file or a database file.

    Table and column names are compared in snake case.

    Attributes:
        connection: The database into which tables are loaded.
        path: The directory or file to read.
        parse_options: The conventions for parsing cells. If the constructor receives none, as for
            a built-in source, error messages do not suggest a `reading:` setting.
        notices: Sentences for the user about conversions that were applied.
    """

    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        path: Path,
        parse_options: ParseOptions | None = None,
    ) -> None:
        self.connection = connection
        self.path = path
        self.parse_options = parse_options or ParseOptions()
        self.notices: list[str] = []
        self._has_parse_options = parse_options is not None
        self._catalog = TableCatalog(connection, path, parse_options)
        self._loaded_time_columns: list[tuple[str, str, str]] = []
        self._current_scan: TableScan | None = None

    def list_tables(self) -> list[str]:
        """Return the sorted table names, in snake case."""
        return self._catalog.list_tables()

    def has_table(self, table: str) -> bool:
        """Return whether `table` exists, ignoring case and punctuation."""
        return self._catalog.has_table(table)

    def read_column_names(self, table: str, expected: Collection[str] = ()) -> list[str]:
        """Return the column names in snake case. `expected` is as for `read_headers`."""
        return list(self.read_headers(table, expected))

    def read_headers(self, table: str, expected: Collection[str] = ()) -> dict[str, str]:
        """Return each column's header as it is written in the file, by its name in snake case.

        The column names in `expected` help to distinguish the header row from a title above it.
        """
        headers = self._catalog.create_scan(table, expected).column_names
        return {name: header.strip() for header in headers if (name := to_snake_case(header))}

    def get_table_location(self, table: str) -> str:
        """Return the file that contains `table`, formatted for an error message."""
        return self._catalog.get_location(table)

    def get_read_fraction(self) -> float:
        """Return the progress of the running `load_table` call, from 0 to 1."""
        fraction = self._current_scan.get_read_fraction() if self._current_scan else None
        return max(0, self.connection.query_progress()) / 100 if fraction is None else fraction

    def load_table(
        self,
        table: str,
        columns: Mapping[str, str],
        *,
        target_table: str | None = None,
        optional_columns: Collection[str] = (),
        include_filters: Mapping[str, str] | None = None,
        exclude_filters: Mapping[str, str] | None = None,
        full_row_filter: tuple[str, str] | None = None,
        key_columns: Sequence[str] = (),
        missing_ok: bool = False,
        unquoted_tsv: bool = False,
        row_hash_column: str | None = None,
    ) -> bool:
        """Load `table` into the database, in one pass over its file.

        A filter pairs a column with the SQL inside `IN (...)`: a query or a list of literals.

        Args:
            table: The name of the table to read.
            columns: The declared type of each column to load. `cell_parsing` lists the types.
            target_table: The SQL name of the table to create or replace. The default is `table`.
            optional_columns: Columns that are filled with NULL if the file lacks them.
            include_filters: Only the rows that match all of these filters are loaded.
            exclude_filters: The rows that match any of these filters are skipped.
            full_row_filter: In the rows that do not match this filter, every other column is NULL.
                This avoids parsing rows that will only be counted.
            key_columns: A primary key, which must be unique and not NULL.
            missing_ok: Whether to create an empty table if `table` does not exist.
            unquoted_tsv: Whether a quote in a tab-separated file is an ordinary character, unless
                quotes enclose the whole cell.
            row_hash_column: A column to add, with a hash of the cells that are not in `columns`.

        Returns:
            Whether `table` exists.

        Raises:
            EhrqaError: The table or a column is missing, or a row, cell or key is invalid.
        """
        target_table = target_table or quote_identifier(table)
        if missing_ok and not self.has_table(table):
            definitions = ", ".join(
                f"{quote_identifier(column)} {cell_parsing.get_storage_type(declared_type)}"
                for column, declared_type in columns.items()
            )
            self.connection.execute(f"CREATE OR REPLACE TABLE {target_table} ({definitions})")
            return False
        start_time = perf_counter()
        if workbook_path := self._catalog.find_shadowed_workbook(table):
            notice = f"{workbook_path.name} was not read, because another file has the same name."
            self.notices += [notice] if notice not in self.notices else []
        filters = RowFilters(
            include_filters or {}, exclude_filters or {}, full_row_filter, self._has_parse_options
        )
        scan = self._catalog.create_scan(table, columns, unquoted_tsv)
        index_by_column = _find_column_indices(scan, columns, optional_columns)
        # A retry follows a fallback to the Python CSV reader, or the first time with a UTC offset.
        while True:
            self._current_scan = scan
            try:
                with scan.open_relation() as relation_sql:
                    query = build_typed_select_sql(
                        scan,
                        relation_sql,
                        columns,
                        index_by_column,
                        self.parse_options,
                        filters,
                        row_hash_column,
                    )
                    self.connection.execute(f"CREATE OR REPLACE TABLE {target_table} AS {query}")
                break
            except (duckdb.InvalidInputException, duckdb.IOException) as error:
                if "No space left" in str(error):
                    raise
                if not scan.try_recover(error):
                    self._handle_load_error(error, scan, columns, index_by_column)
                    scan = self._catalog.create_scan(table, columns, unquoted_tsv)
        if key_columns and (key := self._find_invalid_key(target_table, key_columns)):
            raise self.create_key_error(table, key, columns, unquoted_tsv)
        self._loaded_time_columns += [
            (table, target_table, column) for column in columns if columns[column] == "TIMESTAMP"
        ]
        logger.debug("Loaded table %s in %.1f s", table, perf_counter() - start_time)
        return True

    def create_key_error(
        self,
        table: str,
        key: Mapping[str, object],
        expected_columns: Collection[str],
        unquoted_tsv: bool = False,
    ) -> EhrqaError:
        """Return the error for a duplicate or NULL key, with the lines on which it occurs.

        `key` has the value of each key column, and `expected_columns` identify the header row.
        """
        scan = self._catalog.create_scan(table, expected_columns, unquoted_tsv)
        text_by_index = {
            index: "" if key[column] is None else str(key[column])
            for column, index in _find_column_indices(scan, key, optional_columns=key).items()
        }
        if null_columns := [column for column, value in key.items() if value is None]:
            [location] = scan.find_row_locations(text_by_index, limit=1) or [scan.location]
            return EhrqaError(
                f"{location}: a row has no {null_columns[0]}, which is a key column. "
                "Fill it in or remove the row."
            )
        locations = scan.find_row_locations(text_by_index, limit=2) or [scan.location]
        key_text = ", ".join(f"{column} {value}" for column, value in key.items())
        return EhrqaError(
            f"{' and '.join(locations)}: duplicate key: {key_text} is in more than one row. "
            "Keep one row for each key."
        )

    def try_assume_utc(self, text: str, declared_type: str) -> bool:
        """Set the time zone to UTC if the invalid cell `text` is the first time with an offset.

        Return whether the zone was set, in which case the caller can retry.
        """
        timezone = declared_type in cell_parsing.TIME_TYPES and cell_parsing.find_timezone(text)
        if not timezone or self.parse_options.timezone:
            return False
        self.parse_options = self.parse_options.model_copy(update={"timezone": "UTC"})
        if self._has_parse_options and re.search("[1-9]", timezone):
            self.parse_options = OffsetRequiredOptions(**dict(self.parse_options))
            self._reject_loaded_local_times()
        notice = "Times that carry a zone were converted to UTC."
        if self._has_parse_options:
            notice += " Set `timezone` under `reading:` for local times."
        self.notices.append(notice)
        return True

    def find_row_location(self, table: str, text_by_column: Mapping[str, str]) -> str:
        """Return the line of a row that has this text in these columns, or else the file."""
        scan = self._catalog.create_scan(table, text_by_column)
        index_by_column = _find_column_indices(scan, text_by_column, text_by_column)
        text_by_index = {i: text_by_column[column] for column, i in index_by_column.items()}
        [location] = scan.find_row_locations(text_by_index, limit=1) or [scan.location]
        return location

    def create_cell_error(self, location: str, text: str, declared_type: str) -> EhrqaError:
        """Return the error for the invalid cell `text`, with the setting that may resolve it."""
        diagnosis, setting = cell_parsing.diagnose_invalid_cell(
            text, declared_type, self.parse_options
        )
        if self._has_parse_options:
            hint = f"Correct the file, or set under `reading:` in the map: {setting}."
        elif declared_type in cell_parsing.TIME_TYPES:
            hint = "Use the format 2024-01-31 13:45:00."
        else:
            hint = "Correct the file."
        return EhrqaError(f"{location}: {text[:MAX_DISPLAYED_CELL_LENGTH]!r} {diagnosis}.\n{hint}")

    def _handle_load_error(
        self,
        error: duckdb.Error,
        scan: TableScan,
        type_by_column: Mapping[str, str],
        index_by_column: Mapping[str, int],
    ) -> None:
        """Raise `error` as an EhrqaError, unless `try_assume_utc` allows a retry."""
        invalid_cell = cell_parsing.parse_invalid_cell_error(error)
        if invalid_cell is None:
            raise EhrqaError(scan.format_error(error)) from None
        column, text = invalid_cell
        if not self.try_assume_utc(text, type_by_column[column]):
            index = index_by_column[column]
            [location] = scan.find_row_locations({index: text}, limit=1) or [scan.location]
            location += f": column {scan.column_names[index]}"
            raise self.create_cell_error(location, text, type_by_column[column]) from None

    def _reject_loaded_local_times(self) -> None:
        """Raise EhrqaError for any time of day that was loaded before the first UTC offset."""
        for table, target_table, column in self._loaded_time_columns:
            column_sql = quote_identifier(column)
            for (time,) in self.connection.sql(f"""
                SELECT {column_sql} FROM {target_table}
                WHERE {column_sql} > date_trunc('day', {column_sql}) LIMIT 1
            """).fetchall():
                location = f"{self.get_table_location(table)}: column {column}"
                raise self.create_cell_error(location, str(time), "TIMESTAMP") from None

    def _find_invalid_key(
        self, target_table: str, key_columns: Sequence[str]
    ) -> dict[str, object] | None:
        """Return the smallest key that is duplicated or contains a NULL, if there is one."""
        column_list = ", ".join(map(quote_identifier, key_columns))
        has_null_sql = " OR ".join(f"{quote_identifier(column)} IS NULL" for column in key_columns)
        rows = self.connection.sql(f"""
            SELECT {column_list} FROM {target_table}
            GROUP BY ALL HAVING count(*) > 1 OR {has_null_sql} ORDER BY ALL LIMIT 1
        """).fetchall()
        return dict(zip(key_columns, rows[0], strict=True)) if rows else None


def _find_column_indices(
    scan: TableScan, columns: Collection[str], optional_columns: Collection[str]
) -> dict[str, int]:
    stored_names = [to_snake_case(header) for header in scan.column_names]
    index_by_column = {}
    for column in columns:
        name = to_snake_case(column)
        if stored_names.count(name) > 1:
            raise EhrqaError(f"{scan.location}: two columns are named '{column}'. Rename one.")
        if name in stored_names:
            index_by_column[column] = stored_names.index(name)
        elif column not in optional_columns:
            unused_names = set(stored_names) - set(map(to_snake_case, columns))
            hint = format_suggestion(name, unused_names) if unused_names else "Add it."
            raise EhrqaError(f"{scan.location}: the required column '{column}' is missing. {hint}")
    return index_by_column
