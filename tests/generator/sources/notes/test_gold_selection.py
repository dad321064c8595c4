import pytest

from generator.sources.notes.discovery import read_note_directory
from templates.common.errors import EhrqaError
from tests.support.notes import build_brat_files

NOTE_FILES = {"notes/7": "lasix and senna", "notes/8": "lasix and senna"}
LASIX_LINE, SENNA_LINE = 'm="lasix" 1:0 1:0\n', 'm="senna" 1:2 1:2\n'


def list_mentions(directory):
    notes, _ = read_note_directory(directory)
    return [(note.id, entity.get_text(note.text)) for note in notes for entity in note.entities]


@pytest.mark.parametrize(
    ("gold_path", "other_paths"),
    [
        ("7.m", ["TeamSubmissions/a/7.i2b2.entries", "TeamSubmissions/a/8.i2b2.entries"]),
        ("7.m", ["7.annotator2.m", "system_output/8.m", "README", "README.txt", "format.txt"]),
        ("gold/7.m", ["run1/7.m", "run1/8.m"]),
        ("train/7_gold.entries", ["acme/8.m"]),
        (
            "annotations_ground_truth/converted.noduplicates.sorted/7.m",
            [f"annotations_ground_truth/{name}" for name in ("pool/8.m", "a/7.m", "a/8.m")],
        ),
    ],
)
def test_only_gold_medication_files_are_read(write_note_files, gold_path, other_paths):
    files = NOTE_FILES | {gold_path: LASIX_LINE} | dict.fromkeys(other_paths, SENNA_LINE)
    assert list_mentions(write_note_files(files)) == [("7", "lasix")]


def test_equally_ranked_files_must_be_identical(write_note_files):
    directory = write_note_files(NOTE_FILES | {"a/7.m": LASIX_LINE, "b/7.m": LASIX_LINE})
    assert list_mentions(directory) == [("7", "lasix")]
    with pytest.raises(EhrqaError, match="annotates the same note differently"):
        read_note_directory(write_note_files({"b/7.m": SENNA_LINE}))


def test_system_outputs_alone_are_rejected_with_reason(write_note_files):
    with pytest.raises(EhrqaError, match=r"7\.m was not read: its path marks a system's"):
        read_note_directory(write_note_files(NOTE_FILES | {"predictions/7.m": LASIX_LINE}))


def test_brat_notes_divided_among_annotators_are_all_read(write_note_files):
    files = {
        **build_brat_files("[Drug|lasix]", note_id="annotator1/a"),
        **build_brat_files("[Drug|senna]", note_id="annotator2/b"),
        **build_brat_files("[Drug|zinc]", note_id="predictions/c"),
    }
    assert list_mentions(write_note_files(files)) == [("a", "lasix"), ("b", "senna")]
