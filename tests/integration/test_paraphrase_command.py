"""`generate` with a paraphrasing model and unanswerable questions, on the sample hospital."""

import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pytest
from click.testing import CliRunner

from generator.cli.app import ehrqa
from generator.storage.records import get_split_path, read_records
from stages.common.splits import PARTITIONS, SPLITS
from tests.support.fake_endpoint import FakeEndpoint

API_KEY = "sk-test-0123456789abcdef"
FAITHFUL_PARAPHRASES = [
    "Did anyone prescribe {item} for patient {patient} {window}?",
    "Is there a record of patient {patient} being prescribed {item} {window}?",
    "Verify whether {item} was ordered for patient {patient} {window}.",
]
UNFAITHFUL_PARAPHRASE = "Should patient {patient} be prescribed {item} {window}?"


@dataclass(frozen=True)
class ParaphraseRun:
    directory: Path  # holds db, bank.yaml, and the data sets out and rerun
    requests: list
    output: str
    records: list


def build_reply(request):
    is_judge_request = "\nB: " in request.last
    return "yes" if is_judge_request else "\n".join([UNFAITHFUL_PARAPHRASE, *FAITHFUL_PARAPHRASES])


@pytest.fixture(scope="module")
def run(tmp_path_factory, sample_database):
    """Generate as a dry run, then with the endpoint, and then from the bank alone."""
    directory = tmp_path_factory.mktemp("paraphrase")
    shutil.copytree(sample_database.folder, directory / "db")

    def run_generate(output_name, *flags):
        arguments = ["generate", "--db", directory / "db", "-o", directory / output_name]
        arguments += ["-n", 300, "--unanswerable", 0.2]
        arguments += ["--templates", "drug.had", "--templates", "lab.nth_value"]
        arguments += ["--paraphrase", "tiny", "--bank", directory / "bank.yaml", *flags]
        environment = {"OPENAI_API_KEY": API_KEY}
        result = CliRunner().invoke(ehrqa, list(map(str, arguments)), env=environment)
        assert result.exit_code == 0, result.output
        return result.output

    with FakeEndpoint(build_reply) as server:
        assert "nothing was sent" in run_generate("dry", "--base-url", server.url, "--dry-run")
        assert (server.requests, (directory / "dry").exists()) == ([], False)
        output = run_generate("out", "--base-url", server.url)
    run_generate("rerun")
    return ParaphraseRun(directory, server.requests, output, list(read_records(directory / "out")))


def test_requests_contain_no_database_value(run):
    values = {str(value) for record in run.records for value in record["value"].values()}
    for partition in PARTITIONS:
        path = run.directory / "db" / f"{partition}.duckdb"
        with duckdb.connect(path, read_only=True) as connection:
            for selection in (
                "subject_id FROM patients",
                "hadm_id FROM admissions",
                "drug FROM prescriptions",
                "label FROM d_labitems",
                "CAST(starttime AS DATE) FROM prescriptions",
            ):
                rows = connection.sql(f"SELECT DISTINCT {selection}").fetchall()
                values |= {str(value) for (value,) in rows}
    request_text = " ".join(request.raw for request in run.requests).lower()
    assert len(values) > 100
    assert "{patient}" in request_text
    leaked_values = [
        value
        for value in values
        if value in request_text and re.search(rf"\b{re.escape(value)}\b", request_text)
    ]
    assert leaked_values == []


def test_paraphrased_records_name_their_model_and_hold_out_wordings(run):
    records = [record for record in run.records if record["para_type"] == "machine"]
    # Every template gets the same reply, so an unanswerable edit that used it would be mislabelled.
    provenances = {(record["template_id"], record["para_model"]) for record in records}
    assert provenances == {("drug.had", "tiny")}
    first_words = {
        (record["split"] == "train", record["question"].split()[0]) for record in records
    }
    assert first_words == {(True, "Did"), (True, "Is"), (False, "Verify")}
    assert "keep their own wordings" in run.output


def test_manifest_counts_rejections_and_no_output_contains_api_key(run):
    manifest_text = (run.directory / "out" / "manifest.json").read_text()
    assert json.loads(manifest_text)["paraphrase"]["rejected"]["quantity"] >= 1
    assert API_KEY not in manifest_text + run.output + (run.directory / "bank.yaml").read_text()


def test_rerun_from_bank_writes_same_bytes(run):
    for split in SPLITS:
        expected = get_split_path(run.directory / "out", split).read_bytes()
        assert get_split_path(run.directory / "rerun", split).read_bytes() == expected


def test_unanswerable_fraction_is_met_and_records_have_reasons(run):
    records = [record for record in run.records if record["is_impossible"]]
    assert len(records) == len({record["question"] for record in records}) == 60
    assert all((record["query"], record["answer"]) == (None, []) for record in records)
    reason_by_template = {record["template_id"]: record["reason"] for record in records}
    assert reason_by_template["unanswerable.interaction.drug.had"] == "outside_knowledge"
    assert reason_by_template["unanswerable.collector.lab.nth_value"] == "missing_data"
