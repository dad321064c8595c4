"""Scan a delimited text file: detect its header and delimiter, and let DuckDB read the rows."""

import csv
import glob
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import duckdb
from isal import igzip

from generator.tabular.encodings import SINGLE_BYTE_ENCODINGS, check_decoded_line
from generator.tabular.field_size_limit import override_field_size_limit
from generator.tabular.gzip_pipe import GZIP_ERRORS, HAS_DEV_FD, GzipPipe
from generator.tabular.names import to_snake_case
from generator.tabular.table_scan import TableScan, register_row_stream
from templates.common.errors import EhrqaError
from templates.common.sql_quoting import quote_literal

DELIMITERS = ",;\t|"
MAX_HEADER_SEARCH_ROWS = 30
MAX_ERROR_SEARCH_ROWS = 5_000_000  # when searching for the line number of an invalid cell
MAX_LINE_BYTES = 8_000_000
QUOTED_OPTIONS_SQL = """quote = '"', escape = '"'"""
UNQUOTED_OPTIONS_SQL = "quote = '', escape = ''"
_QUOTED_CELL_PATTERN = '"([^"]|"")*"'
# _strip_quotes() in SQL, for every column. The alias "\0" keeps the column names.
_STRIP_QUOTES_SQL = rf"""if(
    regexp_full_match(COLUMNS(*), '{_QUOTED_CELL_PATTERN}'),
    replace(COLUMNS(*)[2:-2], '""', '"'),
    COLUMNS(*)
) AS "\0" """
# DuckDB's errors for mixed line endings and for a whitespace-only line.
_RECOVERABLE_ERROR_PATTERN = r"reached an invalid state|Original Line: *\r?\n"


class _HeaderCandidate(NamedTuple):
    delimiter: str
    row_number: int
    line_number: int  # the row's last line; above row_number after a quoted line break
    cells: list[str]


class CsvScan(TableScan):
    """A CSV or TSV file, which may be gzipped.

    The header is the row, under any delimiter, that contains the most `expected_columns`. DuckDB's
    sniffer is not used, because one quoted cell can mislead it.

    DuckDB's lenient mode is not used either, because it silently loses cells. If its strict mode
    cannot read a valid file (mixed line endings, a whitespace-only line, an encoding other than
    UTF-8), the scan falls back to Python's `csv` module.
    """

    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        path: Path,
        expected_columns: Collection[str],
        encoding: str,
        unquoted_tsv: bool,
    ) -> None:
        self._connection = connection
        self._path = path
        self._encoding = encoding
        self._unquoted_tsv = unquoted_tsv
        self._is_gzipped = path.suffix.lower() == ".gz"
        self._gzip_pipe = GzipPipe(path) if self._is_gzipped and HAS_DEV_FD else None
        self._has_mixed_line_endings = False
        self._uses_python_reader = False
        self._stream_error_message: str | None = None
        with override_field_size_limit(MAX_LINE_BYTES):
            self._header = self._detect_header(expected_columns)
        super().__init__(
            location=str(path),
            column_names=self._header.cells,
            column_types=["VARCHAR"] * len(self._header.cells),
            sql=self._build_read_csv_sql(quote_literal(glob.escape(str(path))), self._is_gzipped),
        )
        has_multiline_header = self._header.line_number != self._header.row_number
        if encoding != "utf-8" or self._has_mixed_line_endings or has_multiline_header:
            self._switch_to_python_reader()

    @contextmanager
    def open_relation(self) -> Iterator[str]:
        """Yield a FROM item for one query. A gzipped file is read through a `GzipPipe`."""
        if self._uses_python_reader:
            with override_field_size_limit(MAX_LINE_BYTES):
                yield self.sql
            return
        if not self._gzip_pipe:
            yield self.sql
            return
        try:
            with self._gzip_pipe.open_pipe() as pipe_path:
                # For one file, DuckDB derives the thread count from its size, which a pipe lacks.
                # For a list of files, it uses all threads.
                files_sql = f"[{quote_literal(pipe_path)}, '/dev/null']"
                yield self._build_read_csv_sql(files_sql, is_gzipped=False)
        except GZIP_ERRORS:
            raise EhrqaError(self._format_gzip_error()) from None

    def get_read_fraction(self) -> float | None:
        """Return the fraction of a gzipped file that has been read, or None for a plain file."""
        return self._gzip_pipe.read_fraction if self._gzip_pipe else None

    def find_row_locations(self, text_by_index: Mapping[int, str], limit: int) -> list[str]:
        """Return the `file:line` of up to `limit` data rows with this text in these columns."""
        rows = islice(self._iter_rows(self._header.delimiter), MAX_ERROR_SEARCH_ROWS)
        locations = (
            f"{self._path}:{line_number}"
            for line_number, cells in rows
            if line_number > self._header.line_number
            and len(cells) >= len(self.column_names)
            and any(cells)
            and all(cells[i].strip() == text.strip() for i, text in text_by_index.items())
        )
        with override_field_size_limit(MAX_LINE_BYTES):
            return list(islice(locations, limit))

    def try_recover(self, error: duckdb.Error) -> bool:
        """Fall back to the `csv` module if it can avoid `error`, and return whether to retry."""
        if self._uses_python_reader or not re.search(_RECOVERABLE_ERROR_PATTERN, str(error)):
            return False
        self._switch_to_python_reader()
        return True

    def format_error(self, error: duckdb.Error) -> str:
        """Translate DuckDB's `error` into a message that names the line and the fix."""
        if self._stream_error_message:
            return self._stream_error_message
        message = str(error)
        line_match = re.search(r"CSV Error on Line: (\d+)", message)
        location = f"{self._path}:{line_match[1]}" if line_match else self.location
        if "gzip" in message.splitlines()[0].lower():
            return self._format_gzip_error()
        if "Invalid unicode" in message:
            return self._format_encoding_error(location)
        if count_match := re.search(r"Expected Number of Columns: \d+ Found: (\d+)", message):
            return self._format_column_count_error(location, int(count_match[1]))
        if "unterminated quote" in message:
            return self._format_quote_error(location)
        return super().format_error(error)

    def _detect_header(self, expected_columns: Collection[str]) -> _HeaderCandidate:
        candidates = [
            _HeaderCandidate(delimiter, row_number, line_number, cells)
            for delimiter in DELIMITERS
            for row_number, (line_number, cells) in enumerate(
                islice(self._iter_rows(delimiter), MAX_HEADER_SEARCH_ROWS), start=1
            )
        ]
        if not any(candidate.cells for candidate in candidates):
            raise EhrqaError(f"{self._path}: the file is empty; expected a row of column names.")
        return max(
            candidates, key=lambda candidate: score_header_row(candidate.cells, expected_columns)
        )

    def _is_unquoted(self, delimiter: str) -> bool:
        return self._unquoted_tsv and delimiter == "\t"

    def _build_read_csv_sql(self, files_sql: str, is_gzipped: bool) -> str:
        is_unquoted = self._is_unquoted(self._header.delimiter)
        columns_sql = ", ".join(f"c{i}: 'VARCHAR'" for i in range(len(self._header.cells)))
        read_sql = f"""read_csv(
            {files_sql}, auto_detect = false, columns = {{{columns_sql}}},
            delim = {quote_literal(self._header.delimiter)},
            {UNQUOTED_OPTIONS_SQL if is_unquoted else QUOTED_OPTIONS_SQL},
            comment = '', header = false, skip = {self._header.line_number},
            hive_partitioning = false, compression = '{"gzip" if is_gzipped else "none"}',
            max_line_size = {MAX_LINE_BYTES}, buffer_size = {4 * MAX_LINE_BYTES})"""
        return f"(SELECT {_STRIP_QUOTES_SQL} FROM {read_sql})" if is_unquoted else read_sql

    def _switch_to_python_reader(self) -> None:
        rows = self._iter_data_rows()
        self.sql = register_row_stream(self._connection, rows, len(self.column_names))
        self._uses_python_reader = True

    def _iter_data_rows(self) -> Iterator[list[str | None]]:
        column_count = len(self.column_names)
        try:
            for line_number, cells in self._iter_rows(self._header.delimiter, strict=True):
                if line_number <= self._header.line_number or not "".join(cells).strip():
                    continue
                if len(cells) < column_count or any(cells[column_count:]):
                    location = f"{self._path}:{line_number}"
                    raise EhrqaError(self._format_column_count_error(location, len(cells)))
                yield [cell or None for cell in cells[:column_count]]
        except EhrqaError as error:
            # DuckDB wraps the exception in a traceback, so save the message for format_error().
            self._stream_error_message = str(error)
            raise

    def _iter_rows(self, delimiter: str, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
        """Yield the number of each row's last line, and the row's cells.

        The consumer must override the field size limit. This generator cannot restore the limit
        promptly, because DuckDB keeps it suspended after a failed query.
        """
        encoding = "utf-8-sig" if self._encoding == "utf-8" else self._encoding
        open_file = igzip.open if self._is_gzipped else open
        is_unquoted = self._is_unquoted(delimiter)
        line_number = 0
        try:
            with open_file(self._path, "rt", encoding=encoding, newline="") as file:
                lines: Iterable[str] = file
                if encoding in SINGLE_BYTE_ENCODINGS:
                    lines = (check_decoded_line(line, encoding) for line in file)
                reader = csv.reader(
                    lines,
                    delimiter=delimiter,
                    quoting=csv.QUOTE_NONE if is_unquoted else csv.QUOTE_MINIMAL,
                    strict=strict,
                )
                for cells in reader:
                    # `newlines` becomes a tuple once two types of line ending have been read.
                    self._has_mixed_line_endings = isinstance(file.newlines, tuple)
                    line_number = reader.line_num
                    yield line_number, list(map(_strip_quotes, cells)) if is_unquoted else cells
        except UnicodeError:
            raise EhrqaError(self._format_encoding_error(str(self._path))) from None
        except GZIP_ERRORS:
            raise EhrqaError(self._format_gzip_error()) from None
        except csv.Error:
            raise EhrqaError(self._format_quote_error(f"{self._path}:{line_number + 1}")) from None
        except OSError as error:
            raise EhrqaError(f"{self._path}: {error.strerror}.") from None

    def _format_gzip_error(self) -> str:
        return f"{self._path}: the gzip file is truncated or damaged. Copy or download it again."

    def _format_encoding_error(self, location: str) -> str:
        table = to_snake_case(self._path.name.partition(".")[0])
        other_encoding = "windows-1252" if self._encoding == "utf-8" else "utf-8"
        return (
            f"{location}: the text is not {self._encoding.upper()}. Save the file as CSV UTF-8, or "
            f"name its encoding under `reading:` in your own map file, as in `encoding: "
            f"{{{table}: {other_encoding}}}` (or utf-16)."
        )

    def _format_quote_error(self, location: str) -> str:
        return f'{location}: a quote is not closed. Write a quote inside a quoted cell as "".'

    def _format_column_count_error(self, location: str, cell_count: int) -> str:
        column_count = len(self.column_names)
        comparison = "more" if cell_count > column_count else "fewer"
        return (
            f"{location}: the row has {comparison} cells than the header's {column_count}. Remove "
            f"it if it is not data, or quote any cell that contains {self._header.delimiter!r}."
        )


def _strip_quotes(cell: str) -> str:
    """Unquote `cell` if it is one complete quoted string, or else return it unchanged."""
    is_quoted = cell.startswith('"') and re.fullmatch(_QUOTED_CELL_PATTERN, cell)
    return cell[1:-1].replace('""', '"') if is_quoted else cell


def score_header_row(cells: list[str], expected_columns: Collection[str]) -> tuple[int, int]:
    """Return the number of expected names and, to break ties, the number of distinct names.

    The second number is 0 if a cell starts with a number, because the row is then probably data.
    """
    names = set(map(to_snake_case, cells)) - {""}
    has_number = any(re.match(r"\s*-?\d+(\W|$)", cell) for cell in cells)
    return len(names & set(expected_columns)), 0 if has_number else len(names)
