from generator.verify.modality_checks import CHECKER_FACTORY_BY_MODALITY
from tests.support.tiny_dataset import record, standard_records, write_records

MEAN_SQL = "SELECT AVG(value) FROM labs WHERE subject_id = 101 AND label = 'sodium'"
TOP_ONE_TAG = {"n": {"nlq": "one", "sql": "1", "type": "n_rank", "sql_pattern": "[n_rank]"}}
THREE_ROWS_SQL = f"{MEAN_SQL} UNION ALL VALUES (1), (2)"
NO_ROWS_SQL = f"{MEAN_SQL} GROUP BY label HAVING 0"
# By record id: the fields to override, the check that must fail, and a part of its message.
INVALID_RECORD_CASES = {
    "wrong": ({"answer": [102.002]}, "rule 1", "gives [102.0], but the record says [102.002]"),
    "fails": ({"query": f"{MEAN_SQL} AND nurse"}, "rule 1", "no such column: nurse"),
    "clock": ({"query": f"{MEAN_SQL} AND charttime > current_date"}, "rule 1", "uses current_date"),
    "empty": ({"query": NO_ROWS_SQL, "answer": []}, "rule 3", "empty"),
    "null": ({"query": f"{MEAN_SQL} AND 0", "answer": [None]}, "rule 3", "null"),
    "tie": ({"query": THREE_ROWS_SQL, "answer": [1, 2, 102]}, "rule 4", "has 3"),
    "long ranking": (
        {
            "query": THREE_ROWS_SQL,
            "answer": [1, 2, 102],
            "answer_type": "ranking",
            "o_tag": TOP_ONE_TAG,
        },
        "rule 4",
        "a top 1 has 3 rows",
    ),
    "not a boolean": ({"answer_type": "boolean"}, "record", "type boolean"),
    "not a time": ({"answer_type": "time"}, "record", "type time"),
    "not a table": ({"answer_type": "table"}, "record", "type table"),
    "unrounded": ({"answer": [102.0004]}, "record", "3 places"),
    "no query": ({"query": None}, "record", "has no query"),
    "impossible": ({"is_impossible": True}, "record", "unanswerable"),
    "other item": ({"value": {"patient_id": 101, "item": "urea"}}, "record", "lacks its item"),
    "no patient": ({"value": {}}, "record", "no patient_id"),
    "other patient": ({"question": "What of patient 102?"}, "record", "does not name its patient"),
    "unfilled slot": ({"question": "What {item} had patient 101?"}, "rule 8", "a slot mark"),
    "doubled space": ({"question": "What had  patient 101?"}, "rule 8", "a doubled space"),
    "stray space": ({"question": "What had patient 101 ?"}, "rule 8", "a stray space"),
    "doubled word": ({"question": "What is the the value of 101?"}, "rule 8", "a doubled word"),
    "leak": ({"split": "valid"}, "rule 7", "patient 101 belongs to train"),
}


def test_each_invalid_record_fails_exactly_its_check(dataset_directory, list_failures):
    valid_record, *other_records = standard_records()
    invalid_records, expected_failures = [], []
    for record_id, (overrides, check, _) in INVALID_RECORD_CASES.items():
        invalid_record = valid_record | {"id": record_id} | overrides
        if invalid_record["query"]:
            invalid_record["query"] += f" -- {record_id}"  # avoids a duplicate query
        invalid_records.append(invalid_record)
        expected_failures.append((record_id, check))
    write_records(dataset_directory, invalid_records + other_records)
    failures = list_failures()
    assert [failure[:2] for failure in sorted(failures)] == sorted(expected_failures)
    for record_id, _, message in failures:
        assert INVALID_RECORD_CASES[record_id][2] in message


def test_record_in_file_of_other_split_fails(dataset_directory, list_failures):
    line = (dataset_directory / "valid.jsonl").read_text().splitlines(keepends=True)[-1]
    (dataset_directory / "test.jsonl").write_text(line)
    expected_failure = ("none-valid", "record", "its split is valid, but it is in test.jsonl")
    assert expected_failure in list_failures()


def create_uppercase_checker(dataset_directory):
    return lambda record: ["the answer is upper case"] if record["answer"][0].isupper() else []


def test_record_checker_runs_modality_checker(dataset_directory, list_failures, monkeypatch):
    monkeypatch.setitem(CHECKER_FACTORY_BY_MODALITY, "other", create_uppercase_checker)
    records = [
        record("train", text, "What?", None, [text], "text", "t", modality="other") for text in "aB"
    ]
    write_records(dataset_directory, records)
    assert list_failures() == [("B", "record", "the answer is upper case")]


def test_query_may_lack_only_the_nonliteral_values_of_its_template(
    dataset_directory, list_failures
):
    def create_record(record_id, template_id, **value):
        query = f"{MEAN_SQL} -- {record_id}"
        value = {"patient_id": 101, **value}
        return record("train", record_id, "Mean?", query, [102.0], "number", template_id, value)

    records = [
        create_record("concept", "own", item="electrolyte"),
        create_record("other key", "own", other="electrolyte"),
        create_record("other template", "concept.lab.mean", item="electrolyte"),
    ]
    write_records(dataset_directory, records, nonliteral_values={"own": ["item"]})
    assert sorted(list_failures()) == [
        ("other key", "record", "the query lacks its other, 'electrolyte'"),
        ("other template", "record", "the query lacks its item, 'electrolyte'"),
    ]
