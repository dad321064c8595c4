"""Every type of wording shows a name with its usual capitals, and quotes it only if it must."""

import pytest

import ehrqa
from generator.storage.records import read_records

USER_WORDINGS_YAML = """
lab.had:
  - Did {patient} get {item} {window}?
  - Did {patient} get "{item}" {window}, by the chart?
"""


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    directory = tmp_path_factory.mktemp("names")
    (directory / "wordings.yaml").write_text(USER_WORDINGS_YAML)
    dataset = ehrqa.generate(
        out=directory / "out",
        patients=60,
        n=1500,
        templates=["lab.had"],
        unanswerable=0.2,
        wordings=directory / "wordings.yaml",
        wording_split="shared",
        progress=False,
    )
    return list(read_records(dataset.folder))


def select_records(records, item):
    return [record for record in records if record["value"].get("item") == item]


def test_render_question_restores_capitals_in_every_type_of_wording(records):
    selected = select_records(records, "ptt") + select_records(records, "inr(pt)")
    assert {record["para_type"] for record in selected} == {"template", "variant", "human"}
    assert {record["is_impossible"] for record in selected} == {False, True}
    for record in selected:
        item = record["value"]["item"]
        assert item.upper() in record["question"]
        assert item.upper() in record["template"]
        assert record["is_impossible"] or f"'{item}'" in record["query"]


def test_render_question_quotes_only_name_with_unclear_end(records):
    quoted_texts = {
        tuple(record["question"].split('"')[1::2])
        for record in select_records(records, "calcium, total")
    }
    assert quoted_texts == {("calcium, total",)}
    assert {'"' in record["template"] for record in select_records(records, "sodium")} == {False}


def test_render_question_does_not_quote_masked_values(records):
    for record in records:
        assert '"' not in record["q_tag"] + record["tag"]
