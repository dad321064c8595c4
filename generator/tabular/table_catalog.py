"""Map table names to the files, sheets or database tables at a path, and open their scans."""

import sqlite3
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import duckdb

from generator.tabular import table_discovery
from generator.tabular.csv_scan import CsvScan
from generator.tabular.names import to_snake_case
from generator.tabular.parse_options import ParseOptions
from generator.tabular.table_scan import (
    TableScan,
    create_parquet_scan,
    create_relation_scan,
    create_sqlite_scan,
)
from generator.tabular.workbook_scan import Workbook, WorkbookScan
from templates.common.errors import EhrqaError
from templates.common.suggestions import format_suggestion

# A .txt file is read only if it is named explicitly, because a directory may contain others.
SINGLE_FILE_SUFFIXES = (*table_discovery.TABLE_FILE_SUFFIXES, ".txt")
WORKBOOK_SUFFIXES = (".xlsx",)


class TableCatalog:
    """The tables at `path`: a directory tree, a single table file or a database file.

    Workbooks are read only if there are `options`, as for a user's own tables. A workbook is a
    table under its file name, and each of its sheets is one under the sheet's name. Workbooks are
    slow to open, so they are opened only for a name that no other file has.
    """

    def __init__(
        self, connection: duckdb.DuckDBPyConnection, path: Path, options: ParseOptions | None
    ) -> None:
        self._connection = connection
        self._path = path
        self._reads_workbooks = options is not None
        self._options = options or ParseOptions()
        self._paths_by_table: dict[str, list[Path]] = {}
        self._workbooks_by_name: dict[str, list[Workbook]] = {}
        self._relation_by_table: dict[str, str] = {}  # if `path` is a database file
        self._is_sqlite = False
        try:
            self._discover_tables()
        except OSError as error:
            raise EhrqaError(f"{error.filename}: {error.strerror}. Check the path.") from None
        except (duckdb.Error, sqlite3.Error) as error:
            raise EhrqaError(f"{path}: cannot be opened: {str(error).splitlines()[0]}") from None

    def list_tables(self) -> list[str]:
        """Return the sorted table names, in snake case, with one name for each sheet."""
        named_workbooks = {workbook for workbook, _ in self._sheet_by_table.values()}
        file_names = [
            name
            for name, workbooks in self._workbooks_by_name.items()
            if not named_workbooks.issuperset(workbooks)
        ]
        return sorted(
            {*self._paths_by_table, *self._relation_by_table, *self._sheet_by_table, *file_names}
        )

    def has_table(self, table: str) -> bool:
        """Return whether `table` exists, ignoring case and punctuation."""
        name = to_snake_case(table)
        is_stored = name in self._paths_by_table or name in self._relation_by_table
        return is_stored or bool(self._find_sheets(name))

    def get_location(self, table: str) -> str:
        """Return the file that contains `table`, formatted for an error message."""
        name = to_snake_case(table)
        if paths := self._paths_by_table.get(name):
            return str(paths[0])
        for workbook, sheet_name in self._find_sheets(name):
            return f"{workbook.path}, sheet {sheet_name}" if sheet_name else str(workbook.path)
        return f"{self._path}, table {table}"

    def find_shadowed_workbook(self, table: str) -> Path | None:
        """Return a workbook that is ignored because a CSV or Parquet file has the same name."""
        name = to_snake_case(table)
        is_shadowed = name in self._paths_by_table and name in self._workbooks_by_name
        return self._workbooks_by_name[name][0].path if is_shadowed else None

    def create_scan(
        self, table: str, expected_columns: Collection[str], unquoted_tsv: bool = False
    ) -> TableScan:
        """Return a scan of `table`. `expected_columns` help to find its header row."""
        name = to_snake_case(table)
        expected_names = set(map(to_snake_case, expected_columns))
        if relation := self._relation_by_table.get(name):
            if self._is_sqlite:
                decimal = self._options.decimal
                return create_sqlite_scan(self._connection, self._path, relation, decimal)
            return create_relation_scan(self._connection, self.get_location(table), relation)
        if name in self._paths_by_table:
            path = _get_only_path(self._paths_by_table[name], table)
            if path.suffix.lower() == ".parquet" or path.is_dir():
                return create_parquet_scan(self._connection, path)
            encoding = self._options.get_encoding(name)
            return CsvScan(self._connection, path, expected_names, encoding, unquoted_tsv)
        if sheets := self._find_sheets(name):
            _get_only_path([workbook.path for workbook, _ in sheets], table)
            return WorkbookScan(self._connection, *sheets[0], expected_names)
        raise EhrqaError(
            f"{self._path}: no table '{table}' ({table}.csv, .csv.gz or .parquet). "
            + format_suggestion(name, self.list_tables())
        )

    def _find_sheets(self, name: str) -> list[tuple[Workbook, str | None]]:
        """Return each workbook that could hold the table `name`, with its sheet of that name."""
        if name not in self._workbooks_by_name:
            return [self._sheet_by_table[name]] if name in self._sheet_by_table else []
        return [
            (workbook, {to_snake_case(title): title for title in workbook.read_sheets()}.get(name))
            for workbook in self._workbooks_by_name[name]
        ]

    @cached_property
    def _sheet_by_table(self) -> dict[str, tuple[Workbook, str | None]]:
        """The sheets that go by their own names. A name that is not unique gets the file's too."""
        sheets = []
        for file_name, workbooks in self._workbooks_by_name.items():
            for workbook in workbooks:
                with suppress(EhrqaError):  # it is raised again if the map names this workbook
                    titles = list(workbook.read_sheets())
                    if len(titles) > 1 or not self._path.is_dir():
                        sheets += [(file_name, workbook, title) for title in titles]
        name_counts = Counter(to_snake_case(title) for _, _, title in sheets)
        sheet_by_table: dict[str, tuple[Workbook, str | None]] = {}
        for file_name, workbook, title in sheets:
            name = to_snake_case(title)
            is_other_file = name != file_name and name in self._workbooks_by_name
            if name_counts[name] > 1 or is_other_file or name in self._paths_by_table:
                name = f"{file_name}_{name}"
            sheet_by_table[name] = (workbook, title)
        return sheet_by_table

    def _discover_tables(self) -> None:
        path = self._path
        workbook_paths_by_name: dict[str, list[Path]] = {}
        path.stat()  # raises OSError if the path does not exist
        if path.is_dir():
            self._paths_by_table = table_discovery.find_table_files(path)
            if self._reads_workbooks:
                workbook_paths_by_name = table_discovery.find_table_files(path, WORKBOOK_SUFFIXES)
        elif table := table_discovery.parse_table_name(path, SINGLE_FILE_SUFFIXES):
            self._paths_by_table = {table: [path]}
        elif self._reads_workbooks and (
            name := table_discovery.parse_table_name(path, WORKBOOK_SUFFIXES)
        ):
            workbook_paths_by_name = {name: [path]}
        elif table_discovery.detect_database_engine(path) == "sqlite":
            self._is_sqlite = True
            self._relation_by_table = table_discovery.find_sqlite_tables(path)
        else:
            self._relation_by_table = table_discovery.attach_duckdb_tables(self._connection, path)
        self._workbooks_by_name = {
            name: [Workbook(workbook_path, self._options.decimal) for workbook_path in paths]
            for name, paths in workbook_paths_by_name.items()
        }


def _get_only_path(paths: list[Path], table: str) -> Path:
    path, *other_paths = paths
    for other_path in other_paths:
        # Decompressing a download leaves x.csv beside x.csv.gz. Any other pair may differ.
        if other_path != Path(f"{path}.gz"):
            raise EhrqaError(
                f"{path} and {other_path} could both be table '{table}'. Move or rename one."
            )
    return path
