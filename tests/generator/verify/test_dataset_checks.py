import json

import pytest

from generator.verify.verifier import verify
from tests.support.tiny_dataset import record, write_records


def build_constant_record(
    record_id, cell, answer_type, template_id="constant", split="train", **fields
):
    """Build a record whose query is unique and selects the literal `cell`."""
    query = f"SELECT {cell!r} -- {record_id}"
    return record(
        split, record_id, "What is it?", query, [cell], answer_type, template_id, **fields
    )


def build_yes_no_records(yes_count, no_count, get_template_id=lambda index: "t", **fields):
    return [
        build_constant_record(f"b{index}", cell, "boolean", get_template_id(index), **fields)
        for index, cell in enumerate([1] * yes_count + [0] * no_count)
    ]


def build_count_records(counts):
    return [build_constant_record(f"c{i}", count, "count") for i, count in enumerate(counts)]


def test_duplicate_id_or_query_across_splits_fails(dataset_directory, list_failures):
    original = build_constant_record("a", 1, "count")
    same_query = original | {"id": "b", "split": "test"}
    same_id = build_constant_record("a", 2, "count", split="valid")
    write_records(dataset_directory, [original, same_query, same_id])
    assert list_failures() == [
        ("a", "rule 7", "it has the id of train record a"),
        ("b", "rule 7", "it has the query of train record a"),
    ]


@pytest.mark.parametrize(
    ("records", "expected_message"),
    [
        (build_yes_no_records(55, 45), None),
        (build_yes_no_records(56, 44), "split train: 56.0%"),
        (build_yes_no_records(20, 30) + build_count_records([0, 1] * 25), None),
        (build_yes_no_records(19, 31), "template t: 38.0%"),
        (build_yes_no_records(49, 0), None),
        (
            build_yes_no_records(31, 19, str, t_tag=["", "", "within-day", "", ""]),
            "filter within-day: 62.0%",
        ),
        (build_count_records(max(i, 25) for i in range(50)), "26 of 50 answers"),
    ],
)
def test_balance_check_applies_thresholds(
    dataset_directory, list_failures, records, expected_message
):
    write_records(dataset_directory, records)
    failures = list_failures()
    if expected_message is None:
        assert failures == []
    else:
        [(_, check, message)] = failures
        assert check == "rule 6"
        assert expected_message in message


def test_balance_check_exempts_one_answer_templates(dataset_directory):
    write_records(
        dataset_directory,
        build_count_records([7] * 50),
        one_answer_templates=["constant"],
        filter_effect={"open_questions": 200, "open_changed": 150},
    )
    verification = verify(dataset_directory, jobs=1)
    assert verification.ok
    assert "75% of 200 calendar-filtered open questions" in verification.summary()


def test_inconsistent_manifest_fails(dataset_directory, list_failures):
    manifest = json.loads((dataset_directory / "manifest.json").read_text())
    manifest["kept"] += 1
    manifest["templates"]["lab.mean"]["tried"] += 1
    manifest["templates"]["lab.any"] |= {"kept": 1, "tried": 1}
    del manifest["templates"]["lab.times"]
    manifest["fingerprints"]["data"] = "another"
    (dataset_directory / "manifest.json").write_text(json.dumps(manifest))
    assert [check for _, check, _ in list_failures()] == ["database", *["manifest"] * 4]
