import loky
import pytest

from generator.build.builder import build
from templates.common.errors import EhrqaError
from tests.support.notes import build_brat_files


@pytest.fixture(autouse=True)
def two_cpus(monkeypatch):
    """Enable worker processes even on a machine with one CPU."""
    monkeypatch.setattr(loky, "cpu_count", lambda: 2)


def test_note_tables_do_not_depend_on_batch_size(tmp_path, monkeypatch):
    serial_database = build("sample", None, tmp_path / "serial", patients=16, progress=False)
    monkeypatch.setattr("generator.sources.sample.notes.writer.PATIENT_BATCH_SIZE", 2)
    monkeypatch.setattr("generator.sources.notes.discovery.NOTE_BATCH_SIZE", 7)
    # The name has characters that must be escaped in a glob and in a SQL literal.
    parallel_directory = tmp_path / "[parallel] it's"
    parallel_database = build("sample", None, parallel_directory, patients=16, progress=False)
    assert parallel_database.description == serial_database.description
    assert serial_database.description.rows["note_drugs"] > 1000


def test_read_notes_reports_first_unreadable_note_across_workers(
    write_note_files, tmp_path, monkeypatch
):
    monkeypatch.setattr("generator.sources.notes.discovery.NOTE_BATCH_SIZE", 1)
    for i in range(10):
        write_note_files(build_brat_files("[Drug|senna]", note_id=f"n{i}"))
    notes_directory = write_note_files({"n4.txt": b"\xff", "n5.txt": b"\xff"})
    with pytest.raises(EhrqaError, match=r"n4\.txt:1: not UTF-8"):
        build("notes", notes_directory, tmp_path / "db", progress=False)


def test_skipped_note_notice_has_relative_path(write_note_files, tmp_path):
    files = {
        **build_brat_files("[Drug|senna]", note_id="valid"),
        **build_brat_files("[Drug|senna]", "T2\tDrug 0 2\tno", note_id="ward/invalid"),
        "labels.yaml": "skip_faulty_notes: true",
    }
    database = build("notes", write_note_files(files), tmp_path / "db", progress=False)
    assert "Skipped the note of ward/invalid.ann:2." in database.description.notices
