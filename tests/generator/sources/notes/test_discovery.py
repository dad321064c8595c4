import pytest

from generator.sources.notes.discovery import read_note_directory
from templates.common.errors import EhrqaError
from tests.support.notes import build_brat_files


def test_read_note_directory_rejects_directory_without_annotations(write_note_files):
    with pytest.raises(EhrqaError, match="no annotated notes were found"):
        read_note_directory(write_note_files({"n.txt": "text"}))


def test_read_note_directory_rejects_duplicate_note_id(write_note_files):
    files = dict.fromkeys(["a/n.txt", "a/n.ann", "b/n.txt", "b/n.ann"], "")
    with pytest.raises(EhrqaError, match="the note n is also in"):
        read_note_directory(write_note_files(files))


def test_read_note_directory_skips_invalid_note_if_configured(write_note_files):
    files = {
        **build_brat_files("[Drug|senna]", note_id="valid"),
        **build_brat_files("[Drug|senna]", "T2\tDrug 0 2\tno", note_id="invalid"),
        "labels.yaml": "skip_faulty_notes: true",
    }
    valid_notes, skipped_notes = read_note_directory(write_note_files(files))
    assert [note.id for note in valid_notes] == ["valid"]
    assert [note.id for note in skipped_notes] == ["invalid"]


def test_read_note_directory_pairs_brat_suffixes_in_any_case(write_note_files):
    files = build_brat_files("[Drug|senna]")
    directory = write_note_files({"n.TXT": files["n.txt"], "n.Ann": files["n.ann"]})
    (note,), _ = read_note_directory(directory)
    assert note.text == "senna"
