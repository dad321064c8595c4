"""Variants of the sample hospital, which has stays, charges, X-rays and notes."""

import duckdb
import pytest

import ehrqa
from generator.evaluate.suite import search
from generator.evaluate.suite.grading import find_failed_variants
from generator.runner.query_runner import QueryRunner
from generator.storage.database import open_database
from generator.storage.records import read_records
from tests.support.invariants import find_violated_invariants

TEMPLATES = [
    "lab.nth_value",
    "vital.count_crossed",
    "sequence.had_drug_after_diagnosis",
    "cohort.diagnosis.died_in_stay",
    "image.patient.ever.finding.anywhere",
    "table_note.all_drugs",
]


@pytest.fixture(scope="module")
def built_suite(tmp_path_factory):
    """A database, its records of all splits, their suite in DuckDB files, and a runner."""
    directory = tmp_path_factory.mktemp("hospital")
    out = directory / "out"
    ehrqa.generate(
        out=out,
        patients=15,
        n=40,
        templates=TEMPLATES,
        modality=["table", "image", "table+note"],
        dialect="duckdb",
        progress=False,
    )
    database, records = open_database(out), list(read_records(out, ["train"]))
    with QueryRunner(1) as runner, pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(search, "MAX_VARIANTS_PER_SHARD", 2)
        suite = search.build_suite(database, "duckdb", records, directory, runner)
        yield database, records, suite, runner


def test_variants_keep_the_invariants_of_the_database(built_suite):
    database, _, suite, _ = built_suite
    violations = [
        find_violated_invariants(variant.path, database.description) for variant in suite.variants
    ]
    assert violations == [set()] * 2


@pytest.mark.parametrize("modality", ["table", "image", "table+note"])
def test_variants_change_answers_and_accept_gold_queries(built_suite, modality):
    _, records, suite, runner = built_suite
    records = [record for record in records if record["modality"] == modality]
    cases = [(r, case) for r in records for case in suite.cases_by_question_id[r["id"]]]
    assert any(case.answer != record["answer"] for record, case in cases)
    pairs = [(record, record["query"]) for record in records]
    assert find_failed_variants(suite, pairs, runner) == [None] * len(records)


def test_question_about_a_named_study_has_variants(built_suite, tmp_path, monkeypatch):
    database, _, _, runner = built_suite
    monkeypatch.setattr(search, "MAX_VARIANTS_PER_SHARD", 4)
    with duckdb.connect(database.get_duckdb_path("train"), read_only=True) as connection:
        [(study_id,)] = connection.execute("SELECT min(study_id) FROM tb_cxr").fetchall()
    query = f"SELECT COUNT(*) FROM tb_cxr WHERE study_id = {study_id}"
    records = [{"id": "a", "split": "train", "query": query, "answer_type": "count"}]
    suite = search.build_suite(database, "sqlite", records, tmp_path, runner)
    assert {tuple(case.answer) for case in suite.cases_by_question_id["a"]} == {(1,)}
