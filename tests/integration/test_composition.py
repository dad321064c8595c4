"""Composed questions about a random hospital, against a plain-Python oracle."""

import json
from collections import Counter
from functools import cache
from itertools import combinations
from types import SimpleNamespace

import duckdb
import pytest

import ehrqa
from generator.storage.records import read_records
from templates.composition.blocks import load_blocks
from tests.support.composition_oracle import Oracle, get_measure_id, parse_conditions
from tests.support.random_hospital import READING_COUNT, build_database, create_tables

# With the drawn templates, these have every measure, criterion, quantifier and timing.
STRUCTURES_BY_DIALECT = {
    "sqlite": [
        "count.drug_class-early+no-drug_class",
        "count.lab_threshold-late+period",
        "count.drug_class-after-culture",
        "count.long_stay+repeated-drug_class",
        "count.repeated-lab_threshold-early+sex",
        "count.long_stay+sex",
        "patient_count.age+aki-early",
        "patient_list.charlson+icu_stay-early+no-procedure",
        "admission_list.admission_type+no-culture-early+vital_threshold",
        "mortality.disease+suspected_infection",
        "readmission.disease+drug_class",
        "mean_stay.drug_class+drug_class",
        "median_stay.disease+drug_class",
        "mean_peak_lab.icu_stay+sex",
        "median_lowest_lab.age+procedure",
        "drug_share.disease+long_stay",
        "top_drugs.disease+sex",
        "top_diagnoses.age+drug_class",
        "stay_by_sex.disease+icu_stay",
        "mortality_by_age.drug_class+long_stay",
        "count_by_year.no-disease+suspected_infection-early",
        "patient_any.drug_class-early+lab_threshold",
        "patient_admission_count.no-drug_class+repeated-vital_threshold",
        "patient_admission_list.lab_threshold-after-drug_class",
    ],
    "duckdb": [
        "count.drug_class-late+no-lab_threshold-early",
        "count_by_year.aki+repeated-drug_class-early",
        "median_stay.drug_class-after-icu_stay",
    ],
}
HELD_OUT_COMBINATION = ["long_stay", "sex"]
CRITERION_YAML = """\
criteria:
  - id: died
    name: fatal stays
    sql: SELECT v.visit FROM kind.admission AS v WHERE v.died = 1
    words:
      noun: a fatal outcome
      did: died
    examples:
      - rows:
          admission: |
            visit | died
            10    | 1
            11    | 0
        ask: [{answer: [10]}]
"""
# These templates need no concept, so they are the fastest to generate.
SIMPLE_OPTIONS = {
    "templates": "composed.count.*",
    "exclude_templates": [
        f"*{name}*"
        for name in load_blocks().criteria
        if name not in ("age", "sex", "admission_type", "icu_stay", "long_stay")
    ],
    "composed": 10,
    "counts": {"train": 20, "test": 20},
}


@pytest.fixture(scope="module")
def hospital(tmp_path_factory):
    directory = tmp_path_factory.mktemp("hospital")
    tables = create_tables(seed=0, patient_count=120)
    db = build_database(tables, directory)

    @cache
    def get_oracle(is_test, reading):
        partition = "test" if is_test else "train"
        with duckdb.connect(db / f"{partition}.duckdb", read_only=True) as connection:
            patients = connection.sql("SELECT patient FROM patient_rows").fetchall()
        return Oracle(tables, {patient for (patient,) in patients}, reading)

    def compute_answer(record, conditions, reading=0):
        oracle = get_oracle(record["split"] == "test", reading)
        return normalize_answer(oracle.compute_answer(record, conditions))

    return SimpleNamespace(db=db, compute_answer=compute_answer)


@pytest.fixture(scope="module")
def directory_by_dialect(hospital, tmp_path_factory):
    directory = tmp_path_factory.mktemp("composed")
    for dialect, structures in STRUCTURES_BY_DIALECT.items():
        drawn_count = 6 if dialect == "sqlite" else 0
        generate_records(
            hospital,
            directory / dialect,
            templates=[f"composed.{structure}" for structure in structures],
            composed=drawn_count,
            hold_out_combinations=[HELD_OUT_COMBINATION] if drawn_count else 0,
            n=10 * (len(structures) + drawn_count),
            dialect=dialect,
        )
    return {dialect: directory / dialect for dialect in STRUCTURES_BY_DIALECT}


@pytest.fixture(scope="module")
def records(directory_by_dialect):
    return [record for path in directory_by_dialect.values() for record in read_records(path)]


def generate_records(hospital, out, **options):
    ehrqa.generate(db=hospital.db, out=out, progress=False, **{"jobs": 1, **options})
    return list(read_records(out))


def normalize_answer(rows):
    def normalize_cell(cell):
        return round(float(cell), 3) if isinstance(cell, int | float) else cell

    rows = (row if isinstance(row, list) else [row] for row in rows)
    return Counter(tuple(map(normalize_cell, row)) for row in rows)


def list_criterion_ids(record):
    conditions = parse_conditions(record)
    return [c.criterion for c in (*conditions, *(c.anchor for c in conditions)) if c]


def test_records_cover_every_block_and_modifier(records):
    conditions = [condition for record in records for condition in parse_conditions(record)]
    assert set(map(get_measure_id, records)) == set(load_blocks().measures)
    assert {condition.criterion for condition in conditions} == set(load_blocks().criteria)
    assert {(c.is_negated, c.min_count > 1, c.timing) for c in conditions} == {
        *((False, False, timing) for timing in (None, "early", "late", "after")),
        *((False, True, timing) for timing in (None, "early")),
        *((True, False, timing) for timing in (None, "early")),
    }
    answers = {r["answer"][0] for r in records if r["answer_type"] == "boolean"}
    assert answers == {0, 1}


@pytest.mark.parametrize("reading", range(READING_COUNT))
def test_answer_equals_oracle_in_every_reading_of_uncertain_rows(hospital, records, reading):
    for record in records:
        expected = hospital.compute_answer(record, parse_conditions(record), reading)
        assert normalize_answer(record["answer"]) == expected, record["question"]


def test_dropping_or_weakening_any_criterion_changes_answer(hospital, records):
    for record in records:
        if record["answer_type"] == "boolean" and record["answer"] == [1]:
            continue  # a weaker criterion cannot turn a yes into a no
        conditions = parse_conditions(record)
        for index, condition in enumerate(conditions):
            for weaker in condition.list_weaker_forms():
                mutant = [*conditions[:index], *weaker, *conditions[index + 1 :]]
                mutant_answer = hospital.compute_answer(record, mutant)
                assert mutant_answer != normalize_answer(record["answer"]), record["question"]


@pytest.mark.parametrize("dialect", STRUCTURES_BY_DIALECT)
def test_published_query_returns_answer(directory_by_dialect, dialect):
    verification = ehrqa.verify(directory_by_dialect[dialect], jobs=1)
    assert verification.ok, verification.faults
    assert dialect in [engine.lower() for engine in verification.engines]


def test_held_out_fraction_gives_compositional_split_that_regenerates(hospital, tmp_path):
    out, copy = tmp_path / "out", tmp_path / "copy"
    records = generate_records(hospital, out, hold_out_combinations=0.3, **SIMPLE_OPTIONS)
    recipe = json.loads((out / "manifest.json").read_text())["recipe"]
    train = [record for record in records if record["split"] == "train"]
    held_out = [record for record in records if record["template_id"] in recipe["hold_out"]]
    assert 0 < len(recipe["hold_out"]) <= 0.3 * SIMPLE_OPTIONS["composed"]
    train_pairs = {pair for record in train for pair in list_criterion_pairs(record)}
    assert held_out
    assert all(list_criterion_pairs(record) - train_pairs for record in held_out)
    assert {name for record in train for name in list_criterion_ids(record)} == {
        name for record in records for name in list_criterion_ids(record)
    }

    predictions = {r["id"]: r["query"] for r in records if r["split"] == "test"}
    (tmp_path / "predictions.json").write_text(json.dumps(predictions))
    evaluation = ehrqa.evaluate(out / "test.jsonl", tmp_path / "predictions.json")
    assert "unseen" in evaluation.summary()

    (tmp_path / "recipe.yaml").write_text(json.dumps(recipe))
    ehrqa.generate(tmp_path / "recipe.yaml", out=copy, jobs=3, progress=False)
    for name in ("train.jsonl", "valid.jsonl", "test.jsonl", "conventions.md"):
        assert (copy / name).read_bytes() == (out / name).read_bytes()


def list_criterion_pairs(record):
    return set(combinations(sorted(list_criterion_ids(record)), 2))


def test_listed_combination_is_only_in_held_out_splits(records):
    combination = set(HELD_OUT_COMBINATION)
    splits = {r["split"] for r in records if combination <= set(list_criterion_ids(r))}
    assert splits
    assert "train" not in splits


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"composed": -1}, "composed"),
        ({"composed": "many"}, "composed"),
        ({"templates": "composed.*"}, "Draw composed templates with --composed N"),
        ({"hold_out_combinations": 0.2}, "requires 'composed'"),
        ({"composed": 5, "hold_out_combinations": 1.5}, "hold_out_combinations"),
        ({"composed": 5, "hold_out_combinations": ["age", "sex"]}, r"such as \[\[age, sex\]\]"),
        ({"composed": 5, "exclude_templates": "lab.hadd"}, "'lab.hadd' matches no"),
        ({"templates": "composed.count.age+sexx"}, "unknown criterion 'sexx'"),
        (
            SIMPLE_OPTIONS | {"hold_out_combinations": [["icu_stay", "sex"]], "hold_out": "*sex*"},
            "the criterion 'sex' has no question in train",
        ),
    ],
)
def test_generate_rejects_invalid_option(hospital, tmp_path, options, message):
    with pytest.raises(ehrqa.EhrqaError, match=message):
        generate_records(
            hospital, tmp_path / "out", **{"templates": "composed.count.aki+sex", **options}
        )


def test_user_criterion_lints_and_combines(hospital, tmp_path):
    path = tmp_path / "died.yaml"
    # The measure `top_drugs` has a CTE of this name too.
    path.write_text(CRITERION_YAML.replace("fatal stays", "item counts"))
    assert ehrqa.lint_templates(path, db=hospital.db).is_empty()
    selectors = [path, "composed.count.*died*", "composed.top_drugs.died+sex"]
    records = generate_records(hospital, tmp_path / "out", templates=selectors, composed=3, n=20)
    assert set(map(get_measure_id, records)) == {"count", "top_drugs"}
    for record in records:
        expected = hospital.compute_answer(record, parse_conditions(record))
        assert normalize_answer(record["answer"]) == expected, record["question"]


def test_options_of_question_share_topic(hospital, tmp_path):
    def generate_pairs(*paths):
        selectors = [*paths, "composed.count.disease+drug_class"]
        records = generate_records(hospital, tmp_path / f"{len(paths)}", templates=selectors, n=60)
        return {(record["value"]["disease"], record["value"]["drug_class"]) for record in records}

    pairs = generate_pairs()
    assert {("heart failure", "beta blocker"), ("COPD", "antibiotic")} <= pairs
    assert not {("COPD", "laxative"), ("hypertension", "antibiotic")} & pairs
    path = tmp_path / "topics.yaml"
    path.write_text("topics: {respiratory: [laxative, sodium below 135]}")
    assert ehrqa.lint_templates(path, db=hospital.db).is_empty()
    assert generate_pairs(path) - pairs == {("COPD", "laxative")}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("id: died", "id: early", "the id 'early' is reserved"),
        ("id: died", "id: age", "the id 'age' is also used"),
        ("name: fatal stays", "without: agee", "unknown criterion 'agee'"),
        ("name: fatal stays", "event: admission", r"must select (visit, time)"),
        ("did: died", "did: '{{ verb }}'", "verb"),
        ("did: died", "anchor: death", "needs the key 'event'"),
        ("criteria:", "topics: {death: [died, sepsiss]}\ncriteria:", "'sepsiss' is not an option"),
        ("name: fatal stays", "concepts: {drug: drug_clas}", "not a concept or a category"),
    ],
)
def test_lint_reports_invalid_criterion(hospital, tmp_path, old, new, message):
    path = tmp_path / "died.yaml"
    path.write_text(CRITERION_YAML.replace(old, new))
    diagnostics = ehrqa.lint_templates(path, db=hospital.db).filter(severity="error")
    assert message in " ".join(diagnostics["message"])


def test_wordings_file_may_name_composed_template_that_is_not_drawn(hospital, tmp_path):
    path = tmp_path / "wordings.yaml"
    path.write_text(
        "composed.count.long_stay+sex: Tally stays of {sex.noun} with {long_stay.noun}.\n"
        "composed.count.aki+sex: Tally stays of {sex.noun} with {aki.noun}.\n"
    )
    options = {"templates": "composed.count.long_stay+sex", "wordings": path, "n": 4}
    records = generate_records(hospital, tmp_path / "out", **options)
    assert {record["template_id"] for record in records} == {"composed.count.long_stay+sex"}


def test_list_templates_describes_composed_ids():
    frame = ehrqa.list_templates(["composed.mortality.sex+aki", "composed.count.*"])
    assert len(frame) == 21
    assert frame.select("id", "answer_type", "slots").row(0) == (
        "composed.mortality.aki+sex",
        "number",
        ["aki", "sex"],
    )
