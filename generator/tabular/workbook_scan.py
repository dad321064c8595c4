"""Scan the sheets of an .xlsx workbook. Cells are read as text, because a column can mix types."""

import re
import warnings
from collections.abc import Collection, Mapping
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

import duckdb
lazy from openpyxl import load_workbook

from generator.tabular.csv_scan import MAX_HEADER_SEARCH_ROWS, score_header_row
from generator.tabular.table_scan import TableScan, format_cell, register_row_stream
from templates.common.errors import EhrqaError

type SheetRows = list[list[str | None]]


class Workbook:
    """An .xlsx file. Its hidden sheets and its empty sheets are ignored."""

    def __init__(self, path: Path, decimal: str | None) -> None:
        self.path = path
        self._decimal = decimal
        self._rows_by_sheet: dict[str, SheetRows] | None = None

    def read_sheets(self) -> dict[str, SheetRows]:
        """Return the rows of each sheet by its name, or raise EhrqaError. The file is read once."""
        if self._rows_by_sheet is None:
            try:
                # openpyxl warns about features that saving would lose. Its read-only mode is not
                # used, because it does not know merged cells.
                with warnings.catch_warnings(action="ignore"):
                    sheets = load_workbook(self.path, data_only=True).worksheets
            except BadZipFile, KeyError, ParseError, ValueError, TypeError:
                raise EhrqaError(
                    f"{self.path}: the workbook is damaged, encrypted or not in .xlsx format. "
                    "Save it again as .xlsx, without a password."
                ) from None
            except OSError as error:
                raise EhrqaError(f"{self.path}: {error.strerror or error}.") from None
            self._rows_by_sheet = {
                sheet.title: rows
                for sheet in sheets
                if sheet.sheet_state == "visible" and any(map(any, rows := self._read_rows(sheet)))
            }
        return self._rows_by_sheet

    def _read_rows(self, sheet: Any) -> SheetRows:
        rows = [[self._format_cell(cell) for cell in row] for row in sheet.iter_rows()]
        # A cell that is merged with those below it, such as a patient's id, applies to each row.
        for merged in sheet.merged_cells.ranges:
            for row in rows[merged.min_row : merged.max_row]:
                row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
        return rows

    def _format_cell(self, cell: Any) -> str | None:
        value = cell.value
        if isinstance(value, datetime):
            # A time is stored as a fraction of a day, so 08:00:00 can be read as 07:59:59.999.
            value = (value + timedelta(milliseconds=5)).replace(microsecond=0)
            return str(value.date() if value.time() == time() else value)
        if isinstance(value, bool) or not isinstance(value, int | float):
            return format_cell(value, self._decimal)
        if "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format):
            return f"{100 * value:.15g}%"
        # Excel keeps 15 digits. A format such as 00000 or 0.00 has the zeros of an id or a code.
        text = f"{value:.15g}" if isinstance(value, float) else str(value)
        if match := re.fullmatch(r"(0+)(?:\.(0+))?", cell.number_format):
            decimal_count = len(match[2] or "")
            width = len(match[1]) + (decimal_count and decimal_count + 1)
            padded_text = f"{value:0{width}.{decimal_count}f}"
            text = padded_text if float(padded_text) == float(text) else text
        return text.replace(".", ",") if self._decimal == "comma" else text


class WorkbookScan(TableScan):
    """The sheet `sheet_name` of a workbook, or else the one that has `expected_columns`."""

    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        workbook: Workbook,
        sheet_name: str | None,
        expected_columns: Collection[str],
    ) -> None:
        rows_by_sheet = workbook.read_sheets()
        if not rows_by_sheet:
            raise EhrqaError(f"{workbook.path}: the file is empty; expected a row of column names.")
        header_by_sheet = {
            name: _find_header(rows, expected_columns)
            for name, rows in rows_by_sheet.items()
            if sheet_name in (None, name)
        }
        best_count = max(match_count for match_count, _ in header_by_sheet.values())
        name, *other_names = (n for n, (count, _) in header_by_sheet.items() if count == best_count)
        if other_names:
            raise EhrqaError(
                f"{workbook.path}: the sheets '{name}' and '{other_names[0]}' could both be the "
                "table. Name one of them as `table`, or merge them."
            )
        _, header_index = header_by_sheet[name]
        header, *self._rows = rows_by_sheet[name][header_index:]
        self._first_row_number = header_index + 2
        super().__init__(
            location=f"{workbook.path}, sheet {name}",
            column_names=[cell or "" for cell in header],
            column_types=["VARCHAR"] * len(header),
            sql=register_row_stream(connection, iter(self._rows), len(header)),
        )

    def find_row_locations(self, text_by_index: Mapping[int, str], limit: int) -> list[str]:
        """Return the sheet and number of up to `limit` rows with this text in these columns."""
        return [
            f"{self.location}, row {row_number}"
            for row_number, cells in enumerate(self._rows, self._first_row_number)
            if any(cells)
            and all((cells[i] or "").strip() == text.strip() for i, text in text_by_index.items())
        ][:limit]


def _find_header(rows: SheetRows, expected_columns: Collection[str]) -> tuple[int, int]:
    """Return the number of `expected_columns` in the header row, and that row's index."""
    scores = [
        score_header_row([cell or "" for cell in row], expected_columns)
        for row in rows[:MAX_HEADER_SEARCH_ROWS]
    ]
    return max(scores)[0], scores.index(max(scores))
