import pytest

import ehrqa
from generator.storage.records import read_records

TEMPLATES_YAML = """
- id: extreme
  witness: {e: lab}
  slots:
    patient: e.patient
    item: e.item
    end:
      choices:
        low: {words: lowest, sql: "MIN({0})", hint: 'Lowest can be "negative".'}
        high: {words: highest, sql: "MAX({0})"}
  question: What was the {{ end }} {{ item }} of patient {{ patient }}?
  hint:
    - Use every result.
    - "{% if false %}Never shown.{% endif %}"
    - Patient {{ patient }} is one person.
  answer: number
  sql: SELECT {{ end("e.value") }} FROM kind.lab AS e
    WHERE e.patient = {{ patient }} AND e.item = {{ item }}
- id: vague
  like: extreme
  unanswerable: {reason: ambiguous}
  edit: {"patient {patient}": that patient}
- &total
  id: total
  witness: {e: lab}
  slots: {patient: e.patient, item: e.item}
  question: How many tests has patient {{ patient }} had?
  answer: count
  sql: SELECT COUNT(*) FROM kind.lab AS e WHERE e.patient = {{ patient }}
- <<: *total
  id: custom
  hint: Replaced.
  fields: {hint: {text: Custom hint.}}
  sql: SELECT COUNT(*) + 1 FROM kind.lab AS e WHERE e.patient = {{ patient }}
"""


@pytest.fixture(scope="module")
def records(clinic, tmp_path_factory):
    directory = tmp_path_factory.mktemp("hints")
    (directory / "templates.yaml").write_text(TEMPLATES_YAML)
    clinic.generate(
        directory / "out", templates=directory / "templates.yaml", n=80, unanswerable=0.1
    )
    return list(read_records(directory / "out"))


def collect_hints(records, template_id):
    return {record["hint"] for record in records if record["template_id"] == template_id}


def test_hint_has_family_sentences_then_choice_sentences(records):
    extremes = [record for record in records if record["template_id"] == "extreme"]
    assert {"lowest" in record["question"] for record in extremes} == {True, False}
    for record in extremes:
        expected = f"Use every result. Patient {record['value']['patient_id']} is one person."
        if "lowest" in record["question"]:
            expected += ' Lowest can be "negative".'
        assert record["hint"] == expected


def test_edit_inherits_hint_without_sentences_about_removed_slots(records):
    assert collect_hints(records, "vague.extreme") == {
        "Use every result.",
        'Use every result. Lowest can be "negative".',
    }


def test_hint_is_empty_by_default(records):
    assert collect_hints(records, "total") == {""}


def test_custom_field_named_hint_takes_precedence(records):
    assert collect_hints(records, "custom") == {"Custom hint."}


def test_hint_rejects_slot_that_is_not_in_question(clinic, tmp_path):
    path = tmp_path / "templates.yaml"
    path.write_text(TEMPLATES_YAML.replace("hint: Replaced.", "hint: Think of {{ item }}."))
    with pytest.raises(ehrqa.EhrqaError, match=r"templates.yaml:\d+: .*the slot 'item'"):
        clinic.generate(tmp_path / "out", templates=path)
