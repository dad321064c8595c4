"""A data set of notes with unanswerable questions: its records, exports and scores."""

import json

import pytest

import ehrqa
from generator.export.formats import drugehrqa, emrqa, squad
from generator.notes.notes_file import read_notes
from generator.storage.records import read_records


@pytest.fixture(scope="module")
def dataset_directory(sample_note_dataset, tmp_path_factory):
    directory = tmp_path_factory.mktemp("unanswerable_notes") / "out"
    ehrqa.generate(
        out=directory,
        db=sample_note_dataset.parent / "db",
        modality=["note", "table+note"],
        templates=["note.medication.dose", "table_note.reason"],
        n=100,
        unanswerable=0.4,
        jobs=1,
        progress=False,
    )
    return directory


@pytest.fixture(scope="module")
def unanswerable_records(dataset_directory):
    return [record for record in read_records(dataset_directory) if record["is_impossible"]]


def test_unanswerable_records_name_their_note(dataset_directory, unanswerable_records):
    assert len(unanswerable_records) == 40
    assert {record["modality"] for record in unanswerable_records} == {"note", "table+note"}
    note_ids = {record["note_id"] for record in unanswerable_records}
    assert note_ids <= read_notes(dataset_directory).keys()


def test_squad_export_marks_unanswerable_records_impossible(
    dataset_directory, unanswerable_records, tmp_path
):
    assert squad.write_export(dataset_directory, tmp_path) == []
    impossible_ids = {
        question["id"]
        for path in tmp_path.glob("*-v2.0.json")
        for article in json.loads(path.read_bytes())["data"]
        for question in article["paragraphs"][0]["qas"]
        if question["is_impossible"] and not question["answers"]
    }
    assert impossible_ids == {r["id"] for r in unanswerable_records if r["modality"] == "note"}


@pytest.mark.parametrize(("exporter", "modality"), [(emrqa, "note"), (drugehrqa, "table+note")])
def test_other_exports_report_omitted_record_count(
    exporter, modality, dataset_directory, unanswerable_records, tmp_path
):
    expected_count = sum(record["modality"] == modality for record in unanswerable_records)
    [notice] = exporter.write_export(dataset_directory, tmp_path)
    assert notice.startswith(f"Left out {expected_count} unanswerable questions")


def test_unanswerable_record_is_correct_only_if_abstained(dataset_directory):
    records = list(read_records(dataset_directory, ["test"]))
    answers = {record["id"]: record["answer"] or "null" for record in records}
    guesses = {record["id"]: record["answer"] or ["aspirin"] for record in records}
    assert ehrqa.evaluate(dataset_directory, answers).score("RS(0)") == 100
    assert ehrqa.evaluate(dataset_directory, guesses).score("RS(0)") == pytest.approx(60)
