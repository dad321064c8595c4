import pytest

from generator.sources.notes.discovery import read_note_directory
from templates.common.errors import EhrqaError


@pytest.mark.parametrize(
    ("files", "expected_message"),
    [
        ({"7.m": 'm="lasix" 2:0 2:0'}, r"7\.txt is missing"),
        ({"n.txt": "a", "n.rel": ""}, r"n\.con is missing"),
    ],
)
def test_iter_token_note_readers_reports_missing_file(write_note_files, files, expected_message):
    with pytest.raises(EhrqaError, match=expected_message):
        read_note_directory(write_note_files(files))


def test_2011_files_are_read_only_without_2010_files(write_note_files):
    concept_line = 'c="ct" 1:2 1:2||t="test"'
    files_2011 = {
        "docs/clinical-1.txt": "She had CT",
        "concepts/clinical-1.txt.con": f'c="she" 1:0 1:0||t="person"\n{concept_line}',
        "chains/clinical-1.txt.chains": 'c="she" 1:0 1:0||t="coref person"',
    }
    (note,), _ = read_note_directory(write_note_files(files_2011))
    assert (note.id, [entity.type for entity in note.entities]) == ("clinical-1", ["test"])

    files_2010 = {"txt/record-1.txt": "She had CT", "concept/record-1.con": concept_line}
    (note,), _ = read_note_directory(write_note_files(files_2010))
    assert note.id == "record-1"
