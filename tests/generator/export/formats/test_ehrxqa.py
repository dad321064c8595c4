"""Tests of the EHRXQA export."""

from generator.evaluate.answers import answer
from generator.evaluate.evaluator import evaluate
from generator.export.registry import export
from tests.support.exports import read_json, run_sqlite_query


def test_ehrxqa_export_has_fifteen_fields(write_tiny_dataset, output_directory):
    export(write_tiny_dataset(), "ehrxqa", output_directory)
    first, *_, last = read_json(output_directory / "test.json")
    assert " ".join(first) == (
        "db_id split id question template query value q_tag t_tag o_tag v_tag tag para_type "
        "is_impossible answer"
    )
    assert (first["answer"], first["value"]) == ([302.0], {"patient_id": 301, "item": "sodium"})
    assert (last["query"], last["is_impossible"], last["answer"]) == ("null", True, [])


def test_ehrxqa_export_includes_images_but_no_labels(generated_dataset, output_directory):
    export(generated_dataset, "ehrxqa", output_directory)
    assert not list(output_directory.rglob("*.duckdb"))
    database_path = output_directory / "database/test.sqlite"
    tables = {name for (name,) in run_sqlite_query(database_path, "SELECT name FROM sqlite_master")}
    assert tables.isdisjoint({"findings", "verdicts", "studies", "tb_cxr_plus"})
    for (image_path,) in run_sqlite_query(database_path, "SELECT image_path FROM tb_cxr"):
        assert (output_directory / "images" / image_path).is_file()
    records_path = output_directory / "test.json"
    assert any("func_vqa" in entry["query"] for entry in read_json(records_path))
    assert not answer(records_path, db=generated_dataset, jobs=1).failures
    evaluation = evaluate(records_path, records_path, db=generated_dataset, jobs=1)
    assert evaluation.score("execution_accuracy") == 100
