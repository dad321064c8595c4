"""Tests of writing `tables.json`."""

from generator.export.registry import export
from tests.support.exports import list_column_names, list_foreign_keys, read_json


def test_tables_json_has_column_types_and_keys(generated_dataset, output_directory):
    export(generated_dataset, "spider", output_directory)
    train_schema, test_schema = read_json(output_directory / "tables.json")
    assert (train_schema["db_id"], test_schema["db_id"]) == ("mimic_iv_train", "mimic_iv_test")
    column_names = list_column_names(test_schema)
    type_by_column = dict(zip(column_names, test_schema["column_types"], strict=True))
    assert type_by_column["labevents.charttime"] == "time"
    assert type_by_column["labevents.valuenum"] == "number"
    assert type_by_column["labevents.valueuom"] == "text"
    assert "labevents.row_id" in [column_names[i] for i in test_schema["primary_keys"]]
    assert list_foreign_keys(test_schema) >= {
        ("labevents.itemid", "d_labitems.itemid"),
        ("labevents.hadm_id", "admissions.hadm_id"),
        ("cost.event_id", "labevents.row_id"),
    }
