import csv
import json

import polars as pl
import pytest

from generator.evaluate.answers import answer
from generator.evaluate.evaluator import evaluate
from generator.evaluate.gold import GoldSet, read_gold_set
from generator.evaluate.prediction_fields import read_predictions
from generator.evaluate.predictions import ABSTENTION, MISSING_PREDICTION, Prediction
from templates.common.errors import EhrqaError

WRONG_QUERY = "SELECT 12345"
QUERY = "SELECT 'a, \"b\"'\nFROM t"
CONTENT_BY_FILENAME = {
    "object.json": json.dumps({"1": QUERY, "2": "null"}),
    "windows.json": "\ufeff" + json.dumps({"1": QUERY, "2": None}, indent=2).replace("\n", "\r\n"),
    "list.json": json.dumps([{"id": 1, "query": QUERY}, {"id": 2, "query": float("nan")}]),
    "lines.jsonl": json.dumps({"id": "1", "sql": QUERY}) + '\n\n{"id": "2", "sql": "NULL"}\n',
    "pairs.jsonl": json.dumps({"1": f"Here:\n```sql\n{QUERY}\n```"}) + '\n{"2": " null "}',
    "table.csv": 'ID,Query\r\n1.0,"SELECT \'a, ""b""\'\nFROM t"\r\n2,null\r\n',
}


def read_without_gold(path):
    predictions, _ = read_predictions(path, GoldSet(path, []))
    return predictions


@pytest.mark.parametrize("filename", CONTENT_BY_FILENAME)
def test_read_predictions_accepts_file_format(tmp_path, filename):
    path = tmp_path / filename
    path.write_bytes(CONTENT_BY_FILENAME[filename].encode())
    assert read_without_gold(path) == {"1": Prediction(query=QUERY), "2": ABSTENTION}


def test_read_predictions_distinguishes_empty_cell_from_abstention(tmp_path):
    path = tmp_path / "predictions.csv"
    path.write_text("id,query\na,\nb,null\n")
    assert read_without_gold(path) == {"a": MISSING_PREDICTION, "b": ABSTENTION}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"a": "null",\n "b": "SEL', "predictions.json:2:7: not valid JSON"),
        ('{"a": "null", "a": "null"}', "duplicate key a"),
        ('{"id": 1, "query": null}\n{"id": "1", "query": null}', "duplicate id 1"),
        ('["SELECT 1"]', "entry 1 has no id"),
        ('[{"id": 1, "output": "SELECT 1"}]', "no query and no answer"),
        ("", "contains no entries"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=range(7),
)
def test_read_predictions_rejects_malformed_file(tmp_path, content, message):
    path = tmp_path / "predictions.json"
    path.write_text(content)
    with pytest.raises(EhrqaError, match=message):
        read_without_gold(path)


def write_rows(path, rows):
    """Write `rows` in the format of the suffix. A table has JSON text for a nested value."""
    if path.suffix == ".jsonl":
        path.write_text("\n".join(map(json.dumps, rows)))
        return path
    rows = [
        {
            field: value if value is None or isinstance(value, str) else json.dumps(value)
            for field, value in row.items()
        }
        for row in rows
    ]
    if path.suffix == ".parquet":
        pl.DataFrame(rows).write_parquet(path)
        return path
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path


@pytest.fixture
def read_rows(dataset_directory, tmp_path):
    def read_predicted_rows(rows, suffix=".jsonl", field=None):
        path = write_rows(tmp_path / f"replies{suffix}", rows)
        predictions, _ = read_predictions(path, read_gold_set(dataset_directory, None), field)
        return list(predictions.values())

    return read_predicted_rows


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".parquet"])
def test_read_predictions_never_falls_back_to_copied_gold(read_rows, gold_records, suffix):
    records = gold_records.values()
    null_prediction = ABSTENTION if suffix == ".jsonl" else MISSING_PREDICTION
    for fields, expected in [
        ({"prediction": None}, null_prediction),
        ({"query": None}, null_prediction),
        ({"answer": "7"}, Prediction(answer=[("7",)])),
        ({"sql": WRONG_QUERY}, Prediction(query=WRONG_QUERY)),
    ]:
        assert read_rows([record | fields for record in records], suffix) == [expected] * 15
    rows = [record | {"Generated SQL": WRONG_QUERY} for record in records]
    with pytest.raises(EhrqaError, match=r"(?i)generated.sql.*--prediction-field"):
        read_rows(rows, suffix)
    assert read_rows(rows, suffix, "Generated SQL") == [Prediction(query=WRONG_QUERY)] * 15


@pytest.mark.parametrize(
    ("copied_fields", "added_fields"),
    [
        ((), {"prediction": WRONG_QUERY, "pred": "SELECT 2"}),
        ((), {"query": WRONG_QUERY, "answer": [12345]}),
        (("query",), {"output": None}),
        (("query",), {"model": WRONG_QUERY}),
        (("answer",), {"gpt": "yes"}),
        (("query", "template_id"), {"answer": "reformatted", "reply": "yes"}),
    ],
)
def test_read_predictions_rejects_ambiguous_fields(
    read_rows, gold_records, copied_fields, added_fields
):
    rows = [
        {field: record[field] for field in ("id", *copied_fields)} | added_fields
        for record in gold_records.values()
    ]
    with pytest.raises(EhrqaError, match="could hold the predictions"):
        read_rows(rows)


def test_read_predictions_treats_entry_without_chosen_field_as_missing(read_rows, gold_records):
    first, *others = gold_records.values()
    predictions = read_rows([first | {"prediction": WRONG_QUERY}, *others])
    assert predictions == [Prediction(query=WRONG_QUERY), *[MISSING_PREDICTION] * 14]


def test_read_predictions_rejects_unknown_requested_field(read_rows):
    with pytest.raises(EhrqaError, match="Choose from id, query"):
        read_rows([{"id": "a", "query": WRONG_QUERY}], field="output")


def test_read_predictions_accepts_correct_queries_beside_answers_and_metadata(
    read_rows, gold_records
):
    query = gold_records["times-301"]["query"]
    rows = [
        {"id": "times-301", "query": query, "model": "m", "latency_ms": 3},
        {"id": "none-test", "answer": 2, "model": "m", "latency_ms": 4},
    ]
    assert read_rows(rows) == [Prediction(query=query), Prediction(answer=[(2,)])]


def test_read_predictions_keeps_elements_of_parquet_list(tmp_path):
    path = tmp_path / "replies.parquet"
    pl.DataFrame({"id": ["a", "b"], "Answer": [["x, y", "z"], None]}).write_parquet(path)
    expected = {"a": Prediction(answer=[("x, y",), ("z",)]), "b": MISSING_PREDICTION}
    assert read_without_gold(path) == expected


def test_evaluate_scores_gold_file_against_itself_with_note(dataset_directory):
    evaluation = evaluate(dataset_directory, dataset_directory / "test.jsonl", jobs=1)
    assert evaluation.score("RS(N)") == 100
    assert "identical to the gold" in evaluation.notes[0]


def test_commands_run_named_field_instead_of_gold_query(
    dataset_directory, gold_records, tmp_path, run_cli
):
    rows = [gold_records["mean-301-0"] | {"output": f"```sql\n{WRONG_QUERY}\n```"}]
    path = write_rows(tmp_path / "replies.jsonl", rows)
    result = run_cli("evaluate", dataset_directory, path, "--prediction-field", "output")
    assert "0 correct, 1 wrong" in result.output
    with pytest.raises(EhrqaError, match="query, output could hold"):
        answer(path, db=dataset_directory)
    answers = answer(path, db=dataset_directory, prediction_field="output", jobs=1)
    assert answers.rows == {"mean-301-0": [[12345]]}
