"""Which items and pairs a user's templates ask about, on a user's tables."""

from collections import Counter

import pytest

import ehrqa
from generator.storage.records import read_records
from tests.support.user_map import format_csv

PATIENT_COUNT = 240
DRUG_BY_DIAGNOSIS = {
    "asthma": "albuterol",
    "gout": "allopurinol",
    "epilepsy": "levetiracetam",
    "hypothyroidism": "levothyroxine",
    "depression": "sertraline",
    "edema": "furosemide",
}
UNRELATED_DRUGS = ("senna", "melatonin", "ondansetron", "famotidine", "thiamine")
LONG_TITLE = "sprain of ligament of left ankle with delayed healing of the adjacent soft tissue"
HISTORY_TITLE = "personal history of nicotine dependence"

MAP_YAML = """kinds:
  patient: {table: people, patient: mrn, sex: sex}
  diagnosis: {table: diagnoses, patient: mrn, time: time, item: name}
  drug: {table: drugs, patient: mrn, time: time, item: name}
  lab: {table: labs, patient: mrn, time: time, item: name}
"""
TEMPLATES_YAML = """
- id: "mine.{{ kind }}"
  for_each: {kind: [diagnosis, drug, lab]}
  witness: {e: "{{ kind }}"}
  slots: {patient: e.patient, item: e.item}
  question: When did patient {{ patient }} have {{ item }}?
  answer: time
  sql: |
    SELECT e.time FROM kind.{{ kind }} AS e
    WHERE e.patient = {{ patient }} AND e.item = {{ item }}
- id: mine.both
  witness: {a: diagnosis, b: drug}
  slots: {patient: a.patient, item: a.item, other: b.item}
  near_miss: [patient]
  question: Did patient {{ patient }} have {{ item }} and get {{ other }}?
  answer: boolean
  sql: |
    SELECT COUNT(*) > 0 FROM kind.diagnosis AS a JOIN kind.drug AS b ON b.patient = a.patient
    WHERE a.patient = {{ patient }} AND a.item = {{ item }} AND b.item = {{ other }}
"""


def write_tables(directory):
    """Give each patient one diagnosis, usually its drug, and the same other names as everybody."""
    names_by_table = {"diagnoses": [], "drugs": [], "labs": []}
    for patient in range(1, PATIENT_COUNT + 1):
        diagnosis, drug = list(DRUG_BY_DIAGNOSIS.items())[patient % len(DRUG_BY_DIAGNOSIS)]
        if patient % 7 == 0:
            drug = "aspirin"
        for table, names in (
            ("diagnoses", (diagnosis, LONG_TITLE, HISTORY_TITLE)),
            ("drugs", (drug, "vial", *UNRELATED_DRUGS)),
            ("labs", ("x", "alpha")),
        ):
            names_by_table[table] += [
                (patient, f"2024-01-{1 + patient % 28:02} {8 + index:02}:30", name)
                for index, name in enumerate(names)
            ]
    for table, rows in names_by_table.items():
        (directory / f"{table}.csv").write_text(format_csv("mrn,time,name", rows))
    people = [(patient, "f") for patient in range(1, PATIENT_COUNT + 1)]
    (directory / "people.csv").write_text(format_csv("mrn,sex", people))


@pytest.fixture(scope="module")
def generate_questions(tmp_path_factory):
    directory = tmp_path_factory.mktemp("preferences")
    (data_directory := directory / "data").mkdir()
    write_tables(data_directory)
    (directory / "map.yaml").write_text(MAP_YAML)
    (directory / "mine.yaml").write_text(TEMPLATES_YAML)
    database = ehrqa.build(
        directory / "map.yaml", data_directory, out=directory / "db", progress=False
    )

    def generate(question_count):
        dataset = ehrqa.generate(
            db=database,
            out=directory / f"out-{question_count}",
            templates=[directory / "mine.yaml"],
            n=question_count,
            jobs=1,
            progress=False,
        )
        return list(read_records(dataset.folder))

    return generate


@pytest.fixture(scope="module")
def first_records(generate_questions):
    return generate_questions(400)


@pytest.fixture(scope="module")
def all_records(generate_questions):
    return generate_questions(20_000)


def count_values(records, template_id, slot_name="item"):
    return Counter(
        record["value"][slot_name] for record in records if record["template_id"] == template_id
    )


def test_generate_prefers_short_names(first_records):
    counts = count_values(first_records, "mine.diagnosis")
    assert counts[LONG_TITLE] + counts[HISTORY_TITLE] < 0.15 * counts.total()


def test_generate_prefers_associated_pairs_for_yes_and_no_alike(first_records):
    counts = Counter(
        (record["answer"][0], DRUG_BY_DIAGNOSIS.get(values["item"]) == values["other"])
        for record in first_records
        if "other" in (values := record["value"])
    )
    # Without the preference, 1 in 14 of a patient's pairs would be a diagnosis and its drug.
    assert counts[1, True] == counts[0, True]
    assert counts[1, True] + counts[0, True] > counts.total() / 2


def test_generate_reaches_unlikely_names_when_others_run_out(all_records):
    assert count_values(all_records, "mine.diagnosis")[LONG_TITLE] > 0.85 * PATIENT_COUNT
    assert count_values(all_records, "mine.both", "other").keys() >= set(UNRELATED_DRUGS)


def test_generate_never_asks_about_excluded_names(all_records):
    assert "vial" not in count_values(all_records, "mine.drug")
    assert "vial" not in count_values(all_records, "mine.both", "other")
    assert HISTORY_TITLE not in count_values(all_records, "mine.both")
    assert HISTORY_TITLE in count_values(all_records, "mine.diagnosis")


def test_generate_excludes_no_name_from_table_with_few_names(first_records):
    assert count_values(first_records, "mine.lab").keys() == {"x", "alpha"}


def test_generate_keeps_questions_of_smaller_run(first_records, all_records):
    assert {record["id"] for record in first_records} <= {record["id"] for record in all_records}
