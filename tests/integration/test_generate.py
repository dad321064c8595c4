"""The rules that a data set must satisfy, on a user-defined source with special characters."""

import json
import re
import sqlite3
import statistics
from collections import Counter, defaultdict
from contextlib import closing

import pytest

import ehrqa
from generator.storage.records import read_records
from stages.common.splits import PARTITION_BY_SPLIT

OUTPUT_FILENAMES = ("train.jsonl", "valid.jsonl", "test.jsonl", "manifest.json", "conventions.md")


def list_records(dataset, template_id=None):
    records = read_records(dataset.folder)
    return [record for record in records if template_id in (None, record["template_id"])]


def read_output_files(dataset):
    return [(dataset.folder / filename).read_bytes() for filename in OUTPUT_FILENAMES]


def test_batch_answers_equal_published_query_results(clinic_dataset):
    assert clinic_dataset.manifest.kept == 3000
    verification = ehrqa.verify(clinic_dataset.folder, jobs=1)
    assert verification.ok, verification.summary()


@pytest.mark.parametrize("dialect", ["duckdb", "postgres"])
def test_dialect_does_not_change_answers(clinic, clinic_dataset, tmp_path, dialect):
    dataset = clinic.generate(tmp_path / "out", n=300, dialect=dialect)
    answer_by_id = {record["id"]: record["answer"] for record in list_records(clinic_dataset)}
    assert all(answer_by_id[record["id"]] == record["answer"] for record in list_records(dataset))
    assert ehrqa.verify(dataset.folder, jobs=1).ok


def test_answers_match_values_computed_from_question_and_source(clinic, clinic_dataset):
    aggregate_by_name = {"minimum": min, "maximum": max, "mean": statistics.mean}
    checked_count = 0
    for record in list_records(clinic_dataset):
        match = re.fullmatch(
            r'What was the (\w+) "?(.+?)"? of patient (\S+?)(?: in (\d{4}))?\?', record["template"]
        )
        if match:
            aggregate_name, lab_name, patient, year = match.groups()
            results = [
                row.result
                for row in clinic.rows
                if (row.person, row.test) == (patient, lab_name)
                and year in (None, str(row.taken.year))
            ]
            expected = aggregate_by_name[aggregate_name](results)
            assert record["answer"] == [pytest.approx(expected, abs=0.001)]
            checked_count += 1
    assert checked_count > 100


def test_special_characters_in_values_are_preserved(clinic, clinic_dataset):
    records = [record for record in list_records(clinic_dataset) if "item" in record["value"]]
    assert {record["value"]["item"] for record in records} == {row.test for row in clinic.rows}
    assert all(record["value"]["item"] in record["question"] for record in records)


def test_yes_and_no_are_balanced_within_each_time_filter(clinic_dataset):
    answer_counts = defaultdict(Counter)
    for record in list_records(clinic_dataset, "had"):
        answer_counts[record["split"], record["t_tag"][0]][record["answer"][0]] += 1
    assert len(answer_counts) > 40
    assert all(counts[0] == counts[1] for counts in answer_counts.values())


def test_manifest_filter_effect_matches_unfiltered_queries(clinic_dataset):
    unfiltered_answer_counts = Counter()
    for record in list_records(clinic_dataset, "had"):
        if record["t_tag"][0] and record["answer"] == [0]:
            partition = PARTITION_BY_SPLIT[record["split"]]
            path = clinic_dataset.folder / "database" / f"{partition}.sqlite"
            with closing(sqlite3.connect(path)) as connection:
                (unfiltered_answer,) = connection.execute(
                    "SELECT COUNT(*) > 0 FROM labs WHERE person = ? AND test = ?",
                    (record["value"]["patient_id"], record["value"]["item"]),
                ).fetchone()
            unfiltered_answer_counts[unfiltered_answer] += 1
    effect = clinic_dataset.manifest.filter_effect
    assert effect.noes == unfiltered_answer_counts.total()
    assert effect.noes_changed == unfiltered_answer_counts[1]
    assert effect.open_changed >= effect.open_questions / 2 > 0


def test_patients_and_wordings_do_not_leak_between_splits(clinic_dataset):
    splits_by_subject, uses_held_out_wording = defaultdict(set), defaultdict(set)
    for record in list_records(clinic_dataset):
        splits_by_subject[record["value"].get("patient_id") or record["id"]].add(record["split"])
        if record["template_id"] == "had":
            uses_held_out_wording[record["split"]].add("at all" in record["question"])
    assert all(len(splits) == 1 for splits in splits_by_subject.values())
    assert uses_held_out_wording == {"train": {False}, "valid": {True}, "test": {True}}


def test_absent_window_is_removed_from_question_and_query(clinic_dataset):
    def mask_values(record):
        question = record["question"].replace(record["value"]["item"], "X").replace('"X"', "X")
        return question.replace(record["value"]["patient_id"], "P")

    records = [record for record in list_records(clinic_dataset, "had") if not record["t_tag"][0]]
    assert set(map(mask_values, records)) == {
        "Did patient P have a test of X?",
        "Was patient P tested for X?",
        "Was X measured in patient P at all?",
    }
    assert all(" WHERE person = " in record["query"] for record in records)


def test_output_depends_on_seed_and_not_on_jobs(clinic, tmp_path):
    serial, parallel = (clinic.generate(tmp_path / str(jobs), jobs=jobs) for jobs in (1, 3))
    assert read_output_files(serial) == read_output_files(parallel)
    reseeded = clinic.generate(tmp_path / "reseeded", seed=1)
    reseeded_ids = {record["id"] for record in list_records(reseeded)}
    assert len(reseeded_ids & {record["id"] for record in list_records(serial)}) < 500


def test_smaller_dataset_is_subset_of_larger(clinic, clinic_dataset, tmp_path):
    record_by_id = {record["id"]: record for record in list_records(clinic_dataset)}
    smaller_records = list_records(clinic.generate(tmp_path / "out", n=200))
    assert all(record_by_id[record["id"]] == record for record in smaller_records)


def test_quota_of_exhausted_template_goes_to_other_templates(clinic_dataset):
    stats_by_id = clinic_dataset.manifest.templates
    assert 36 <= stats_by_id["total"].kept <= 40  # one question per patient
    assert stats_by_id["total"].exhausted == ["train", "valid", "test"]
    assert abs(stats_by_id["had"].kept - stats_by_id["value"].kept) <= 6
    for stats in stats_by_id.values():
        assert stats.tried == stats.kept + sum(stats.dropped.values())


def test_shortfall_is_reported_and_not_padded(clinic, tmp_path):
    text = clinic.templates.read_text()
    template_path = tmp_path / "total.yaml"
    template_path.write_text(text[text.index("- id: total") : text.index("- id: cohort")])
    dataset = clinic.generate(tmp_path / "out", templates=template_path, n=100_000)
    assert (dataset.manifest.kept, dataset.manifest.shortfall) == (40, 99_960)
    assert "Short by 99,960" in dataset.summary()
    assert "exhausted" in dataset.manifest.shortfall_reason


def test_template_without_slots_yields_one_question(clinic, tmp_path):
    template_path = tmp_path / "all.yaml"
    template_path.write_text(
        "id: all\nquestion: How many tests?\nanswer: count\nsql: SELECT COUNT(*) FROM labs"
    )
    for question_count in (10, 30, 1000):
        dataset = clinic.generate(tmp_path / "out", templates=template_path, n=question_count)
        assert dataset.manifest.kept == 1


def test_patient_with_date_only_event_is_not_asked_about(clinic, tmp_path):
    rows = [f"{i},2023-01-05 {'00' if i % 2 else '09'}:00:00,sodium,1" for i in range(20)]
    rows += [f"{i},2023-01-05 08:00:00,sodium,1" for i in range(20) for _ in range(i)]
    (tmp_path / "labs.csv").write_text("\n".join(["person,taken,test,result", *rows]))
    source = tmp_path / "map.yaml"
    source.write_text(clinic.map.read_text().replace("some_dates_only: false", ""))
    options = {"templates": clinic.templates, "n": 500, "progress": False}
    dataset = ehrqa.generate(source=source, data=tmp_path, out=tmp_path / "out", **options)
    records = (record for record in list_records(dataset) if record["scope"] == "single")
    assert {int(record["value"]["patient_id"]) for record in records} == set(range(0, 20, 2))


def test_noun_at_end_of_item_is_not_repeated(clinic, tmp_path):
    (tmp_path / "noun.yaml").write_text("""
id: noun
witness: {e: {sql: "SELECT DISTINCT person AS patient, 'voided specimen' AS item FROM labs"}}
slots: {patient: e.patient, item: e.item}
question: How many {{ item }} specimens has {{ patient }} had?
answer: count
sql: SELECT COUNT(*) FROM labs WHERE person = {{ patient }} AND test <> {{ item }}
""")
    dataset = clinic.generate(tmp_path / "out", templates=tmp_path / "noun.yaml", n=10)
    prefixes = {record["question"].partition(" has")[0] for record in list_records(dataset)}
    assert prefixes == {'How many "voided specimen" samples'}


def test_recipe_holds_out_templates_and_adds_wordings(clinic, tmp_path):
    (tmp_path / "wordings.yaml").write_text(
        "total:\n  - Tests for {patient}?\n  - Count {{ patient }}'s tests.\n"
    )
    recipe = tmp_path / "recipe.yaml"
    recipe.write_text(
        "counts: {train: 200, test: 40}\nhold_out: [co*]\nwordings: wordings.yaml\nseed: 3\n"
    )
    options = {"db": clinic.db, "templates": clinic.templates, "seed": 4, "progress": False}
    dataset = ehrqa.generate(recipe, out=tmp_path / "out", **options)
    records = list_records(dataset)
    assert dataset.manifest.seed == 4
    assert Counter(record["split"] for record in records) == {"train": 200, "test": 40}
    assert {record["split"] for record in list_records(dataset, "cohort")} == {"test"}
    first_words = {
        (record["split"], record["question"].split()[0])
        for record in records
        if record["para_type"] == "human"
    }
    assert first_words == {("train", "Tests"), ("test", "Count")}


def test_manifest_is_json_and_counts_all_records(clinic_dataset):
    manifest = json.loads((clinic_dataset.folder / "manifest.json").read_text())
    assert manifest["format_version"] == 2
    assert clinic_dataset.templates()["kept"].sum() == clinic_dataset.records().height == 3000


def test_wording_with_a_slot_that_the_template_lacks_here_is_left_out(clinic, tmp_path):
    (tmp_path / "t.yaml").write_text("""
        id: total
        witness: {e: lab}
        slots: {patient: e.patient, unit: unit_count}
        question: How many tests has {{ patient }} had{{ " in " ~ unit if has("drug") }}?
        answer: count
        sql: SELECT COUNT(*) FROM kind.lab AS e WHERE e.patient = {{ patient }}""")
    path = tmp_path / "w.yaml"
    path.write_text("total:\n- Tests of {patient} in {unit}?\n- Tests of {patient}?")
    dataset = clinic.generate(tmp_path / "out", templates=tmp_path / "t.yaml", wordings=path, n=40)
    assert dataset.manifest.notices[-1].startswith("Left out the wording at w.yaml:2")
    records = [record for record in list_records(dataset) if record["para_type"] == "human"]
    assert {record["question"].count(" ") for record in records} == {2}
