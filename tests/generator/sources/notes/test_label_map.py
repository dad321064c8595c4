import pytest

from generator.sources.notes.discovery import read_note_directory
from templates.common.errors import EhrqaError


@pytest.mark.parametrize(
    ("label_map", "expected_message"),
    [
        ("relations:\n  X: doze", r"labels\.yaml:2: .*Did you mean 'dose'"),
        ("extends: n2c2", r"labels\.yaml:1: unknown name 'n2c2' in `extends:`"),
    ],
)
def test_read_label_map_rejects_unknown_name(write_note_files, label_map, expected_message):
    with pytest.raises(EhrqaError, match=expected_message):
        read_note_directory(write_note_files({"labels.yaml": label_map}))
