"""`evaluate(test_suite=True)` on a user's source, with right and wrong queries."""

import shutil

import pytest

import ehrqa
from generator.evaluate.suite import search
from generator.storage.records import read_records
from templates.common.errors import EhrqaError
from templates.common.sql_quoting import quote_literal


@pytest.fixture(scope="module", params=["sqlite", "duckdb", "postgres"])
def dataset(request, clinic, tmp_path_factory):
    """A data set with a cached suite, and its test records."""
    is_sqlite = request.param == "sqlite"
    out = tmp_path_factory.mktemp("suite") / "out"
    clinic.generate(out, n=240 if is_sqlite else 80, dialect=request.param)
    records = list(read_records(out, ["test"]))
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(search, "MAX_VARIANTS_PER_SHARD", 24 if is_sqlite else 3)
        score_queries(out, {record["id"]: record["query"] for record in records})
    return out, records


sqlite_only = pytest.mark.parametrize("dataset", ["sqlite"], indirect=True)


def score_queries(out, predictions):
    questions = ehrqa.evaluate(out, predictions, test_suite=True, jobs=1).questions
    return questions.filter(questions["id"].is_in(list(predictions)))


def test_equivalent_queries_pass_in_every_dialect(dataset):
    out, records = dataset
    questions = score_queries(out, {r["id"]: f"SELECT * FROM ({r['query']}) AS q" for r in records})
    assert questions["test_suite_accuracy"].to_list() == [1] * len(records)


def test_hard_coded_counts_fail_in_every_dialect(dataset):
    out, records = dataset
    counts = [record for record in records if record["template_id"].endswith("total")]
    questions = score_queries(
        out, {r["id"]: f"SELECT {r['answer'][0]} FROM labs LIMIT 1" for r in counts}
    )
    assert questions["execution_accuracy"].to_list() == [1] * len(counts) != []
    assert questions["test_suite_accuracy"].sum() == 0
    assert all(problem.startswith("wrong on variant") for problem in questions["problem"])


@sqlite_only
@pytest.mark.parametrize("format_answer", [list, lambda answer: f"SELECT {answer[0]}"])
def test_bare_answers_and_constants_fail(dataset, format_answer):
    out, records = dataset
    questions = score_queries(out, {r["id"]: format_answer(r["answer"]) for r in records})
    assert questions["execution_accuracy"].mean() == 1
    assert questions["test_suite_accuracy"].sum() == 0


@sqlite_only
def test_yes_without_its_calendar_filter_fails(dataset):
    out, records = dataset
    predictions = {
        record["id"]: "SELECT COUNT(*) > 0 FROM labs WHERE person = {} AND test = {}".format(
            *(quote_literal(record["value"][slot]) for slot in ("patient_id", "item"))
        )
        for record in records
        if record["answer"] == [1] and record["answer_type"] == "boolean" and record["t_tag"][0]
    }
    questions = score_queries(out, predictions)
    assert questions["execution_accuracy"].mean() == 1
    assert questions["test_suite_accuracy"].sum() == 0


@sqlite_only
def test_suite_adds_a_score_and_changes_no_other(dataset):
    out, records = dataset
    predictions = {record["id"]: record["answer"] for record in records}
    plain = ehrqa.evaluate(out, predictions)
    result = ehrqa.evaluate(out, predictions, test_suite=True, jobs=1)
    is_suite_score = result.scores["metric"] == "test_suite_accuracy"
    assert result.scores.filter(~is_suite_score).equals(plain.scores)
    assert "test_suite_accuracy" in result.summary(["template"]).split("\n\n")[2]


def test_abstention_on_unanswerable_question_is_not_penalized(dataset_copy, correct_predictions):
    result = ehrqa.evaluate(dataset_copy, correct_predictions, test_suite=True, jobs=1)
    assert result.counts["abstained"] == 1
    assert result.score("test_suite_accuracy") == result.score("RS(10)") == 100


def test_file_without_schema_map_is_rejected(dataset_directory, tmp_path):
    gold = tmp_path / "label.json"
    gold.write_text('{"a": "SELECT 1"}')
    database = shutil.copy(dataset_directory / "database" / "test.sqlite", tmp_path / "db.sqlite")
    with pytest.raises(EhrqaError, match=r"--test-suite: .* schema map"):
        ehrqa.evaluate(gold, {"a": "SELECT 1"}, db=database, test_suite=True)
