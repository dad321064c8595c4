"""Tests of the MIMIC-IV source as a whole."""

import pytest


@pytest.mark.parametrize(
    "table",
    [
        *("patients", "admissions", "icustays", "transfers", "d_icd_diagnoses", "diagnoses_icd"),
        *("prescriptions", "labevents", "microbiologyevents"),
        *("chartevents", "inputevents", "outputevents"),
    ],
)
def test_read_source_keeps_or_counts_every_row(context, csv_by_table, table):
    input_row_count = csv_by_table[table].count("\n")
    if table == "inputevents":
        input_row_count += 1  # the irrigation fluid is moved here from `outputevents`
    if table == "icustays":
        input_row_count += 1  # a reading refers to a stay that has no row
    excluded_row_count = sum(context.excluded_row_counts.get(table, {}).values())
    assert context.count_rows(table) + excluded_row_count == input_row_count
