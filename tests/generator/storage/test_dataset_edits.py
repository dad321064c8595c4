"""An edited data set is neither overwritten nor exported until its edits are recorded."""

import json
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

import ehrqa
from generator.cli.app import ehrqa as cli
from generator.export.registry import FORMAT_NAMES
from generator.storage.output_listing import LISTING_FILENAME
from generator.storage.records import read_records
from tests.support.tiny_dataset import record


def reword_first_question(directory):
    path = directory / "test.jsonl"
    path.write_text(path.read_text().replace("?", "!", 1))
    return path.read_text()


def write_split(directory, split, records):
    """Write `records` as a Windows editor does, with a byte-order mark and CRLF."""
    lines = "".join(json.dumps(record) + "\n" for record in records)
    (directory / f"{split}.jsonl").write_text(lines, encoding="utf-8-sig", newline="\r\n")


@pytest.mark.parametrize("format_name", FORMAT_NAMES)
def test_export_rejects_edited_records(write_tiny_dataset, tmp_path, format_name):
    directory = write_tiny_dataset()
    reword_first_question(directory)
    with pytest.raises(ehrqa.EhrqaError, match=r"test\.jsonl: checksum.*update-manifest"):
        ehrqa.export(directory, format_name, tmp_path / "export")
    assert not (tmp_path / "export").exists()


def test_restore_rejects_edited_release(write_tiny_dataset, tmp_path):
    directory = write_tiny_dataset()
    ehrqa.export(directory, "release", tmp_path / "release")
    reword_first_question(tmp_path / "release")
    with pytest.raises(ehrqa.EhrqaError, match="checksum"):
        ehrqa.restore(tmp_path / "release", directory, tmp_path / "restored")


def test_export_and_verify_detect_edited_sqlite_file(clinic, tmp_path):
    directory = clinic.generate(tmp_path / "out", n=50).folder
    with closing(sqlite3.connect(directory / "database" / "test.sqlite")) as connection:
        connection.execute("CREATE TABLE mine (comment TEXT)")
    assert ehrqa.verify(directory, jobs=1).faults["check"].to_list() == ["file"]
    with pytest.raises(ehrqa.EhrqaError, match=r"test\.sqlite: checksum"):
        ehrqa.export(directory, "spider", tmp_path / "export")
    assert ehrqa.update_manifest(directory) == ["database/test.sqlite"]
    ehrqa.export(directory, "spider", tmp_path / "export")


@pytest.mark.parametrize("listing_has_checksums", [True, False])
def test_generate_keeps_edited_records_even_after_update_manifest(
    clinic, tmp_path, listing_has_checksums
):
    directory = clinic.generate(tmp_path / "out", n=50).folder
    if not listing_has_checksums:
        listing = json.loads((directory / LISTING_FILENAME).read_text())
        del listing["checksums"]
        (directory / LISTING_FILENAME).write_text(json.dumps(listing))
    edited_text = reword_first_question(directory)
    for _ in range(2):
        with pytest.raises(ehrqa.EhrqaError, match=r"test\.jsonl: edited"):
            clinic.generate(directory, n=60)
        ehrqa.update_manifest(directory)
    assert (directory / "test.jsonl").read_text() == edited_text


def test_update_manifest_leaves_unedited_data_set_unchanged(clinic, tmp_path):
    directory = clinic.generate(tmp_path / "out", n=50).folder
    manifest_bytes = (directory / "manifest.json").read_bytes()
    assert ehrqa.update_manifest(directory) == []
    assert (directory / "manifest.json").read_bytes() == manifest_bytes


def test_update_manifest_counts_removed_and_added_records(write_tiny_dataset, tmp_path):
    directory = write_tiny_dataset()
    records = [r for r in read_records(directory, ["test"]) if r["template_id"] == "lab.mean"]
    records.append(record("test", "mine", "How many?", "SELECT 7", [7], "count", "my.template"))
    write_split(directory, "test", records)
    assert "test.jsonl" in CliRunner().invoke(cli, ["update-manifest", str(directory)]).output

    manifest = ehrqa.open_data_set(directory).manifest
    assert manifest.splits["test"].kept == 7  # three means for each of two patients, and one more
    assert manifest.templates["lab.any"].dropped == {"removed by an edit": 6}
    assert ehrqa.verify(directory, jobs=1).ok
    ehrqa.export(directory, "release", tmp_path / "release")
    assert len((tmp_path / "release" / "test.jsonl").read_text().splitlines()) == 7
    assert "edited afterwards: test.jsonl" in (tmp_path / "release" / "README.md").read_text()


def test_update_manifest_rejects_record_in_file_of_other_split(write_tiny_dataset):
    directory = write_tiny_dataset()
    write_split(directory, "test", list(read_records(directory, ["train"])))
    with pytest.raises(ehrqa.EhrqaError, match="belongs to the train split"):
        ehrqa.update_manifest(directory)
