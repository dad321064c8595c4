"""Every later release must be able to read all the files that users stored in any format.

Never regenerate the files in a directory `format-N`. A later format gets its own directory.
"""

import csv
import json
import shutil
import tarfile
from pathlib import Path

import pytest

import ehrqa
from generator.storage.records import read_records


@pytest.fixture(params=["format-1", "format-2"])
def fixture_directory(request, tmp_path):
    """A temporary copy of a format's directory, with its data set extracted."""
    directory = shutil.copytree(Path(__file__).with_name(request.param), tmp_path / request.param)
    with tarfile.open(directory / "data-set.tar.xz") as archive:
        archive.extractall(directory, filter="data")
    return directory


def test_dataset_supports_verify_evaluate_report_and_export(fixture_directory):
    dataset_directory = fixture_directory / "data-set"
    assert ehrqa.open_data_set(dataset_directory).records().height == 100
    verification = ehrqa.verify(dataset_directory, jobs=1)
    assert verification.ok, verification.summary()
    gold_queries = {
        record["id"]: record["query"] for record in read_records(dataset_directory, ["test"])
    }
    assert ehrqa.evaluate(dataset_directory, gold_queries, jobs=1).score("RS(0)") == 100
    assert "stored.highest" in ehrqa.report(dataset_directory).read_text()
    ehrqa.export(dataset_directory, "hf", fixture_directory / "hf")
    assert list((fixture_directory / "hf").rglob("*.parquet"))
    ehrqa.export(dataset_directory, "chat", fixture_directory / "chat")
    assert "# Conventions" in (fixture_directory / "chat/prompts/test.jsonl").read_text()


@pytest.mark.parametrize("source", ["database", "map"])
def test_generate_accepts_database_map_template_and_wordings(fixture_directory, source):
    options = {"db": fixture_directory / "data-set" / "database"} if source == "database" else {}
    dataset = ehrqa.generate(
        fixture_directory / "recipe.yaml", out=fixture_directory / "new", progress=False, **options
    )
    records = list(read_records(dataset.folder))
    assert {record["para_type"] for record in records} == {"template", "human", "machine"}
    with (fixture_directory / "raw" / "labs.csv").open() as file:
        lab_rows = list(csv.DictReader(file))
    unfiltered_records = [record for record in records if not record["t_tag"][0]]
    assert unfiltered_records
    for record in unfiltered_records:
        key = record["value"]["patient_id"], record["value"]["item"]
        results = [float(row["Result"]) for row in lab_rows if (row["MRN"], row["Test"]) == key]
        assert record["answer"] == [max(results)]


def test_open_data_set_rejects_newer_format_version(fixture_directory):
    path = fixture_directory / "data-set" / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format_version": 99}))
    with pytest.raises(ehrqa.EhrqaError, match="newer than format"):
        ehrqa.open_data_set(path.parent)


@pytest.mark.parametrize("fixture_directory", ["format-2"], indirect=True)
def test_irregular_rows_of_stored_database_still_drop_questions(fixture_directory):
    # Patient A-101 has a creatinine test with no result in November 2023.
    dataset = ehrqa.generate(
        db=fixture_directory / "data-set" / "database",
        templates=fixture_directory / "templates.yaml",
        out=fixture_directory / "new",
        n=5000,  # more than the template has
        progress=False,
    )
    subjects = {
        (record["value"]["patient_id"], record["value"]["item"])
        for record in read_records(dataset.folder)
        if not record["t_tag"][0]
    }
    assert {("A-101", "potassium"), ("A-102", "creatinine")} <= subjects
    assert ("A-101", "creatinine") not in subjects


def test_date_only_times_of_database_are_never_answers(tmp_path):
    rows = [f"{i},2023-01-05 {'00' if i % 2 else '09'}:00:00,sodium" for i in range(20)]
    (tmp_path / "labs.csv").write_text("\n".join(["person,taken,test", *rows]))
    (tmp_path / "map.yaml").write_text(
        "kinds: {lab: {table: labs, patient: person, time: taken, item: test}}"
    )
    database = ehrqa.build(tmp_path / "map.yaml", tmp_path, tmp_path / "db", progress=False)
    # Reduce the description to that of format 1, which has only the kind's flag.
    path = database.folder / "database.json"
    description = json.loads(path.read_text()) | {"format_version": 1}
    del description["irregularities"], description["irregular_tables"]
    description["schema_map"]["kinds"]["lab"]["some_dates_only"] = True
    path.write_text(json.dumps(description))

    dataset = ehrqa.generate(
        db=database, out=tmp_path / "out", templates="lab.nth_time", n=100, progress=False
    )

    assert {record["answer"][0] for record in read_records(dataset.folder)} == {
        "2023-01-05 09:00:00"
    }
    assert "Build it again" in dataset.manifest.notices[-1]
