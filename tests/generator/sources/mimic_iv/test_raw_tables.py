"""Tests of loading MIMIC-IV's files."""

import pytest

from generator.sources.mimic_iv import reader
from templates.common.errors import EhrqaError


def test_load_raw_tables_reports_missing_table_and_rejects_missing_dictionary(
    context, read_csv_source, csv_by_table
):
    assert any("procedures_icd" in notice for notice in context.notices)
    incomplete_tables = {
        table: text for table, text in csv_by_table.items() if table != "d_labitems"
    }
    with pytest.raises(EhrqaError, match="labevents cannot be read without d_labitems"):
        read_csv_source(reader, incomplete_tables)


def test_load_raw_tables_locates_invalid_cell_in_background_load(read_csv_source, csv_by_table):
    invalid_csv = csv_by_table["chartevents"].replace("98.6", "warm")
    with pytest.raises(EhrqaError, match=r"chartevents.csv:2: column valuenum: 'warm'"):
        read_csv_source(reader, csv_by_table | {"chartevents": invalid_csv})
