import gzip
import sqlite3

import duckdb
import pytest

from generator.tabular.table_reader import TableReader
from templates.common.errors import EhrqaError
from tests.support.doses import DOSE_COLUMNS, DOSE_ROWS, DOSES_CSV


def test_load_table_finds_an_upper_case_gzipped_file(load_rows):
    assert load_rows(gzip.compress(DOSES_CSV.encode()), filename="DOSES.CSV.GZ") == DOSE_ROWS


def test_load_table_rejects_a_missing_column_unless_optional(load_rows):
    content = DOSES_CSV.replace("dose", "doze")
    with pytest.raises(EhrqaError, match=r"column 'dose' is missing\. Did you mean 'doze'"):
        load_rows(content)
    assert [row[3] for row in load_rows(content, optional_columns=["dose"])] == [None, None]


def test_load_table_rejects_two_files_for_one_table(load_rows, tmp_path):
    (tmp_path / "doses.tsv").write_text(DOSES_CSV)
    with pytest.raises(EhrqaError, match="could both be table 'doses'"):
        load_rows(DOSES_CSV)


@pytest.mark.parametrize("filename", ["doses.parquet", "it's [1].duckdb", "it's #1?.sqlite"])
def test_load_table_reads_typed_formats_without_modifying_them(tmp_path, filename):
    path = tmp_path / filename
    if path.suffix == ".sqlite":
        source_connection = sqlite3.connect(path)
    else:
        source_connection = duckdb.connect(path if path.suffix == ".duckdb" else ":memory:")
    source_connection.execute(
        'CREATE TABLE "Doses" (id DOUBLE, code TEXT, taken TIMESTAMP, dose FLOAT)'
    )
    source_connection.execute("""
        INSERT INTO Doses VALUES
            (1, '0389', '2024-01-31 13:45:00', 0.5), (2, 'café', '2024-02-01', NULL)
    """)
    if path.suffix == ".parquet":
        source_connection.execute(f"COPY Doses TO '{path}'")
    source_connection.commit()
    source_connection.close()
    original_content = path.read_bytes()
    connection = duckdb.connect()
    TableReader(connection, path).load_table("doses", DOSE_COLUMNS)
    assert connection.sql("FROM doses").fetchall() == DOSE_ROWS
    assert path.read_bytes() == original_content
