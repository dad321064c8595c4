from datetime import date, datetime, time

import pytest
from openpyxl import Workbook

from generator.sources.user_map.draft import draft_map
from generator.tabular.parse_options import ParseOptions
from generator.tabular.table_reader import TableReader
from templates.common.errors import EhrqaError
from tests.support.doses import DOSE_COLUMNS, DOSE_ROWS, DOSES_CSV

DOSE_SHEET = [
    ["Doses by day"],
    [],
    ["ID", "Code", "Taken", "Dose"],
    [1, "0389", datetime(2024, 1, 31, 13, 45), 0.5],
    [2.0, "café", date(2024, 2, 1), None],
]


def create_workbook(**rows_by_sheet):
    workbook = Workbook()  # its default sheet stays empty
    for title, rows in rows_by_sheet.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return workbook


@pytest.fixture
def load_table(connection, tmp_path):
    def load_table(columns=DOSE_COLUMNS, path=tmp_path, **settings):
        TableReader(connection, path, ParseOptions(**settings)).load_table("doses", columns)
        return connection.sql("FROM doses").fetchall()

    return load_table


@pytest.mark.parametrize("is_directory", [True, False])
@pytest.mark.parametrize(
    ("filename", "rows_by_sheet"),
    [
        ("Doses.XLSX", {"Sheet1": DOSE_SHEET}),
        ("doses.xlsx", {"Notes": [["Exported today"]], "Data": DOSE_SHEET}),
        ("clinic.xlsx", {"People": [["id"], [1]], "Doses": DOSE_SHEET}),
    ],
)
def test_table_is_a_workbook_or_a_sheet(
    load_table, tmp_path, filename, rows_by_sheet, is_directory
):
    create_workbook(**rows_by_sheet).save(tmp_path / filename)
    (tmp_path / f"~${filename}").write_bytes(b"lock")
    (tmp_path / "unrelated.xlsx").write_bytes(b"damaged")
    path = tmp_path if is_directory else tmp_path / filename
    assert load_table(path=path, decimal="comma", dates="month-first") == DOSE_ROWS


def test_cells_keep_their_zeros_and_merged_values(load_table, tmp_path):
    rows = [["id", "code", "hour"], [7, 250, time(19, 28)], [None, 0.1 + 0.125, None]]
    workbook = create_workbook(Doses=rows)
    sheet = workbook["Doses"]
    sheet["A2"].number_format = "000"
    sheet["B2"].number_format = sheet["B3"].number_format = "0.00"
    sheet.merge_cells("A2:A3")
    workbook.save(tmp_path / "doses.xlsx")
    rows = load_table({"id": "ID", "code": "VARCHAR", "hour": "VARCHAR"})
    assert rows == [("007", "250.00", "19:28:00"), ("007", "0.225", None)]


@pytest.mark.parametrize(
    ("rows_by_sheet", "message"),
    [
        ({"A": [*DOSE_SHEET, [3, "x", None, "high"]]}, "sheet A, row 6: column Dose: 'high'"),
        ({"A": DOSE_SHEET, "B": DOSE_SHEET}, "sheets 'A' and 'B' could both be"),
        ({}, "the file is empty"),
    ],
)
def test_invalid_workbook_is_reported(load_table, tmp_path, rows_by_sheet, message):
    create_workbook(**rows_by_sheet).save(tmp_path / "doses.xlsx")
    with pytest.raises(EhrqaError, match=message):
        load_table()


def test_damaged_workbook_is_an_error_unless_a_csv_file_has_its_name(load_table, tmp_path):
    (tmp_path / "doses.xlsx").write_text(DOSES_CSV)
    with pytest.raises(EhrqaError, match=r"doses\.xlsx: the workbook is damaged"):
        load_table()
    (tmp_path / "doses.csv").write_text(DOSES_CSV)
    assert load_table() == DOSE_ROWS


def test_draft_has_a_kind_for_each_sheet_and_each_workbook(tmp_path):
    labs = [["MRN", "Taken", "Test"], [1, date(2024, 1, 1), "urea"]]
    create_workbook(Patients=[["MRN"], [1]], Labs=labs).save(tmp_path / "export.xlsx")
    create_workbook(Sheet1=[["MRN", "Date", "Drug"]]).save(tmp_path / "drugs.xlsx")
    draft = draft_map(tmp_path)
    for kind_name, table in [("patient", "patients"), ("lab", "labs"), ("drug", "drugs")]:
        assert f"\n  {kind_name}:\n    table: {table}\n" in draft
    assert "export" not in draft
