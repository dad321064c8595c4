import pytest

from generator.export.registry import export
from tests.support.exports import read_json
from tests.support.tiny_dataset import record


@pytest.mark.parametrize("format_name", ["ehrxqa", "ehrsql", "ehrsql-2024", "spider"])
def test_export_has_conventions_and_hints_of_its_modalities(
    write_tiny_dataset, output_directory, format_name
):
    fields_by_id = {
        "hinted": {"hint": 'Say "µ".'},
        "empty": {"hint": ""},
        "absent": {},
        "note": {"hint": "Private.", "modality": "note"},
    }
    records = [
        record("test", name, "How many?", "SELECT 1", [1], "count", name, **fields)
        for name, fields in fields_by_id.items()
    ]
    export(write_tiny_dataset(records), format_name, output_directory)
    assert read_json(output_directory / "hints.json") == {"hinted": 'Say "µ".'}
    assert "The current time is" in (output_directory / "conventions.md").read_text()
