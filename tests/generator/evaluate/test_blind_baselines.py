"""The blind baselines, as `evaluate` and the report show them."""

import json
import shutil

import pytest

from generator.evaluate.evaluator import evaluate
from generator.neuralsql.answerers import CallableAnswerer
from generator.report.html_report import report
from generator.report.report_data import read_report_data
from generator.storage.records import read_records
from tests.support.tiny_dataset import record

NOTE_TEXT = "A biopsy confirmed what the chest\nMRI of last year had shown."


def evaluate_abstentions(dataset_directory):
    abstentions = {record["id"]: "null" for record in read_records(dataset_directory, ["test"])}
    return evaluate(dataset_directory, abstentions, jobs=1)


def get_scores(blind_baselines):
    rows = blind_baselines.select("baseline", "subset", "questions", "accuracy").rows()
    return {(baseline, subset): (count, accuracy) for baseline, subset, count, accuracy in rows}


def build_image_record(question_id, query, answer):
    return record("test", question_id, "Q?", query, answer, "boolean", "t", modality="image+table")


@pytest.fixture
def image_dataset(write_tiny_dataset):
    call = "func_vqa('Does the image show Kerley''s lines?', (1))"
    return write_tiny_dataset(
        [
            build_image_record("yes", f"SELECT {call}", [1]),
            build_image_record("image says no", f"SELECT {call} AND 1 < 2", [0]),
            build_image_record("tables say no", f"SELECT {call} AND 2 < 1", [0]),
            build_image_record("two calls", f"SELECT {call} AND {call}", [1]),
            build_image_record("list", "SELECT 'a' IN (SELECT func_vqa('Which?', 1))", [0]),
        ]
    )


def test_constant_vqa_baselines_run_gold_queries(image_dataset):
    evaluation = evaluate_abstentions(image_dataset)
    expected = {
        ("vqa-always-yes", "yes/no image+table"): (4, 75),
        ("vqa-always-no", "yes/no image+table"): (4, 50),
    }
    assert get_scores(evaluation.blind_baselines) == expected
    assert get_scores(read_report_data(image_dataset).blind_scores) == expected
    assert "vqa-always-yes on yes/no image+table" in evaluation.summary()
    assert json.loads(evaluation.to_json())["blind_baselines"][0]["predictions"] == 0
    assert "vqa-always-yes" in report(image_dataset).read_text()


@pytest.mark.parametrize("pattern", ["database", "database/*.sqlite"])
def test_constant_vqa_baselines_are_omitted_without_database(image_dataset, pattern):
    for path in image_dataset.glob(pattern):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert "Blind baselines" not in report(image_dataset).read_text()


def test_constant_vqa_baseline_equals_constant_answerer(generated_dataset):
    records = read_records(generated_dataset, ["test"])
    queries = {record["id"]: record["query"] for record in records}
    answerer = CallableAnswerer(lambda questions: [True] * len(questions))
    evaluation = evaluate(generated_dataset, queries, answerer=answerer, jobs=1)
    scores = evaluation.blind_baselines.filter(baseline="vqa-always-yes")
    assert scores["accuracy"].item() == scores["predictions"].item()
    assert read_report_data(generated_dataset).blind_scores.equals(
        evaluation.blind_baselines.drop("predictions")
    )


def test_first_mention_baseline_follows_order_of_text(write_tiny_dataset):
    def build_order_record(name, one, other, answer):
        answer_type, form = ("boolean", "class") if name == "came_before" else ("text", "span")
        return record(
            "test", f"{name} {one} {other}", "Q?", None, answer, answer_type, f"note.case.{name}"
        ) | {
            "modality": "note",
            "note_id": "n",
            "answer_form": form,
            "value": {"one": one, "other": other},
        }

    directory = write_tiny_dataset(
        [
            build_order_record("earlier_event", "biopsy", "chest mri", ["chest MRI"]),
            build_order_record("came_before", "chest mri", "biopsy", [1]),
            build_order_record("came_before", "biopsy", "chest mri", [0]),
            build_order_record("earlier_event", "chest mri", "biopsy", ["biopsy"]),
        ]
    )
    assert evaluate_abstentions(directory).blind_baselines.is_empty()
    (directory / "notes.jsonl").write_text(json.dumps({"note_id": "n", "text": NOTE_TEXT}))
    expected = {("first-mention", "note order"): (4, 25)}
    assert get_scores(evaluate_abstentions(directory).blind_baselines) == expected
    assert get_scores(read_report_data(directory).blind_scores) == expected


def test_sex_and_view_baseline_is_fraction_of_vqa_questions(write_tiny_dataset):
    directory = write_tiny_dataset(
        [
            record("test", name, "Q?", None, ["a"], "text", "t", modality="vqa", content_type=name)
            for name in ("gender", "plane", "presence", "size", "anatomy")
        ]
    )
    scores = get_scores(evaluate_abstentions(directory).blind_baselines)
    assert scores == {("sex-and-view", "vqa"): (5, 40)}
