"""A user's concept file, map and templates, from the build to the commands that read records."""

import csv
import json
import shutil
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import ehrqa
from generator.cli.app import ehrqa as ehrqa_command
from generator.generation.partitions import build_compile_target
from generator.storage.database import open_database
from generator.storage.records import read_records
from stages.paraphrase.masking import mask_template
from templates.common.errors import EhrqaError
from templates.compiler.compile import compile_template
from templates.language.loader import load_template_file
from templates.terminology.library import load_concept_library

MAP_YAML = """
deidentified: true
kinds:
  drug: {table: orders, patient: person, time: ordered, item: name, route: route}
"""
CONCEPTS_YAML = """
ingredients: {qalpha: Qbrand, qbeta: , qgamma: , qother: }
routes:
  enteral: {names: route one}
  local: {systemic: false, names: route two}
concepts:
  q blocker:
    kind: drug
    aliases: [a Q blocker, an anti-Q drug]
    ingredients: [qalpha, qbeta]
    borderline: {ingredients: qgamma}
"""
TEMPLATES_YAML = """
- id: slot
  witness: {e: drug}
  slots: {patient: e.patient, item: e.item}
  concepts: {item: custom}
  question:
    - How often was patient {{ patient }} prescribed {{ item }}?
    - Count patient {{ patient }}'s {{ item.bare }} orders.
  answer: count
  sql: SELECT COUNT(e.time) FROM kind.drug AS e
    WHERE e.patient = {{ patient }} AND e.item = {{ item }}
- id: fixed
  witness: {e: drug}
  slots: {patient: e.patient, route: e.route}
  question: How many of patient {{ patient }}'s orders are not for a Q blocker?
  answer: count
  fields: {some_route: {slot: route, in_value: true}}
  sql: SELECT COUNT(e.time) FROM kind.drug AS e
    WHERE e.patient = {{ patient }} AND NOT {{ concept("q blocker", "e") }}
"""
SYSTEMIC_ROUTE, LOCAL_ROUTE, TIME = "route one", "route two", "2023-05-01 08:00"
CORE_NAMES = ["QBrand", "qalpha 5% {item} \\ $1", "Qbeta \"o'x\"'); --"]
PATIENT_IDS = range(1, 21)
# Patient i has i core orders, 30 + i of another drug, and perhaps one of these.
EXTRA_ROW_BY_PATIENT = {
    3: (TIME, "qgamma", SYSTEMIC_ROUTE),  # borderline
    4: (TIME, "qunknown", SYSTEMIC_ROUTE),
    5: ("", "QBrand", SYSTEMIC_ROUTE),  # irregular and core
    6: ("", "qgamma", SYSTEMIC_ROUTE),  # irregular and borderline
    7: (TIME, "QBrand", LOCAL_ROUTE),
    8: (TIME, "qgamma", LOCAL_ROUTE),
    9: (TIME, "qunknown", LOCAL_ROUTE),
    10: ("", "qother", SYSTEMIC_ROUTE),  # irregular, and no member
}


@pytest.fixture(scope="module")
def pharmacy(tmp_path_factory):
    directory = tmp_path_factory.mktemp("pharmacy")
    paths = SimpleNamespace(db=directory / "db", out=directory / "out")
    for name, text in (
        ("map", MAP_YAML),
        ("concepts", CONCEPTS_YAML),
        ("templates", TEMPLATES_YAML),
    ):
        setattr(paths, name, directory / f"{name}.yaml")
        getattr(paths, name).write_text(text)
    rows = [(patient, *row) for patient, row in EXTRA_ROW_BY_PATIENT.items()]
    for patient in PATIENT_IDS:
        names = [CORE_NAMES[i % 3] for i in range(patient)] + ["qother"] * (30 + patient)
        for index, name in enumerate(names):
            rows.append(
                (patient, f"2023-04-01 09:{index // 2:02}:{index % 2:02}", name, SYSTEMIC_ROUTE)
            )
    (directory / "data").mkdir()
    with (directory / "data/orders.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("person", "ordered", "name", "route"), *rows])
    ehrqa.build(str(paths.map), directory / "data", paths.db, progress=False)
    generate_records(paths, paths.out)
    return paths


def generate_records(paths, out, **options):
    options = {"templates": paths.templates, "concepts": paths.concepts, "n": 400, **options}
    ehrqa.generate(db=paths.db, out=out, jobs=1, progress=False, **options)
    return list(read_records(out))


def get_answers(records, template_id):
    return {
        int(record["value"]["patient_id"]): record["answer"]
        for record in records
        if record["template_id"] == template_id
    }


@pytest.mark.parametrize("dialect", ["sqlite", "duckdb", "postgres"])
def test_only_questions_that_a_doubtful_row_could_change_are_dropped(pharmacy, tmp_path, dialect):
    records = generate_records(pharmacy, tmp_path / "out", dialect=dialect)
    assert get_answers(records, "slot") == {i: [i] for i in PATIENT_IDS if i not in (3, 4, 5, 6)}
    # The irregular row of patient 5 is a member in every reading, so it cannot change this count.
    assert get_answers(records, "fixed") == {
        i: [30 + i + (i in (7, 8, 9))] for i in PATIENT_IDS if i not in (3, 4, 6, 10)
    }
    assert ehrqa.verify(tmp_path / "out", jobs=1).faults.is_empty()


def test_record_has_an_alias_its_definition_and_the_concept_name(pharmacy):
    records = list(read_records(pharmacy.out))
    names = f'"{CORE_NAMES[0]}", "{CORE_NAMES[2]}" or "{CORE_NAMES[1]}"'
    members = f'any drug record whose name is {names}, unless its route is "{LOCAL_ROUTE}".'
    for record in records:
        if record["template_id"] == "slot":
            phrase = "Q blocker" if "Q blocker" in record["question"] else "anti-Q drug"
            assert record["value"]["item"] == "q blocker"
            assert record["template"].endswith("prescribed a Q blocker?")
        else:
            phrase = "q blocker"
            assert record["value"]["some_route"] in (SYSTEMIC_ROUTE, LOCAL_ROUTE)
            assert "some_route" not in record
        assert record["hint"] == f'Here, "{phrase}" means {members}'


def test_manifest_names_concept_files_and_counts_unclassified_names(pharmacy):
    manifest = json.loads((pharmacy.out / "manifest.json").read_text())
    assert manifest["recipe"]["concepts"] == [str(pharmacy.concepts)]
    [notice] = [notice for notice in manifest["notices"] if "unclassified" in notice]
    assert notice.startswith("1 stored name(s)")
    assert notice.endswith(f"--concepts {pharmacy.concepts}")


def test_concepts_command_lists_members_and_unclassified_names(pharmacy):
    def run_command(*arguments):
        options = ["--db", str(pharmacy.out), "--concepts", str(pharmacy.concepts)]
        command = ["concepts", *arguments, *options]
        return CliRunner().invoke(ehrqa_command, command, catch_exceptions=False).stdout

    rows = json.loads(run_command("anti-q*", "--json"))
    assert {(row["concept"], row["name"], row["membership"]) for row in rows} == {
        *(("q blocker", name, "core") for name in CORE_NAMES),
        ("q blocker", "qgamma", "borderline"),
        ("*", "qunknown", "unclassified"),
    }
    assert run_command("--unclassified") == "Any concept (drug)\n  unclassified  qunknown\n"
    with pytest.raises(EhrqaError, match="Did you mean 'q blocker'"):
        run_command("q blockr")


@pytest.mark.parametrize("command", ["list", "gallery"])
def test_template_commands_accept_concept_files(pharmacy, command):
    arguments = ["templates", command, pharmacy.templates, "--concepts", pharmacy.concepts]
    arguments += ["--db", pharmacy.db] if command == "gallery" else []
    result = CliRunner().invoke(ehrqa_command, list(map(str, arguments)), catch_exceptions=False)
    assert "How often was patient" in result.stdout


def test_misspelled_kind_is_rejected(pharmacy, write_yaml, tmp_path):
    path = write_yaml("concepts:\n  a: {kind: drugs, names: b}")
    with pytest.raises(EhrqaError, match=r"my.yaml:2: .*'drugs'.*Did you mean 'drug'"):
        generate_records(pharmacy, tmp_path / "out", concepts=path)


def test_release_has_definitions_and_no_concept_path(pharmacy, tmp_path):
    ehrqa.export(pharmacy.out, "release", tmp_path / "release")
    manifest_text = (tmp_path / "release/manifest.json").read_text()
    assert json.loads(manifest_text)["recipe"]["concepts"] == ["concepts.yaml"]
    assert str(pharmacy.concepts.parent) not in manifest_text
    released = read_records(tmp_path / "release", require_answers=False)
    assert [r["hint"] for r in released] == [r["hint"] for r in read_records(pharmacy.out)]


def test_chat_export_can_omit_hints(pharmacy, tmp_path):
    for hints in (True, False):
        ehrqa.export(pharmacy.out, "chat", tmp_path / f"{hints}", hints=hints)
        for name in ("train.jsonl", "prompts/test.jsonl"):
            assert ("Hint: Here" in (tmp_path / f"{hints}" / name).read_text()) == hints
    with pytest.raises(EhrqaError, match="only to the format 'chat'"):
        ehrqa.export(pharmacy.out, "hf", tmp_path / "hf", hints=False)


def test_test_suite_rejects_a_query_that_lacks_a_member(pharmacy, tmp_path):
    out = shutil.copytree(pharmacy.out, tmp_path / "out")
    records = [r for r in read_records(out, ["train"]) if r["template_id"] == "slot"]
    predictions = {record["id"]: record["query"] for record in records}
    # Patients 1 and 2 have no order of the third name, so the published database cannot tell.
    incomplete_ids = {record["id"] for record in records if record["answer"] < [3]}
    for record_id in incomplete_ids:
        predictions[record_id] = predictions[record_id].replace("Qbeta", "none")
    result = ehrqa.evaluate(out, predictions, split="train", test_suite=True, jobs=1)
    questions = result.questions.filter(result.questions["id"].is_in(list(predictions)))
    problems = {i: problem for i, problem in questions.select("id", "problem").rows() if problem}
    assert problems.keys() == incomplete_ids != set()
    assert all("variant" in problem for problem in problems.values())


def test_paraphrase_input_has_no_stored_name(pharmacy):
    library = load_concept_library([pharmacy.concepts])
    target = build_compile_target(open_database(pharmacy.db), "sqlite", library=library)
    for template in load_template_file(pharmacy.templates):
        text = repr(mask_template(compile_template(template, target))).lower()
        assert "patient" in text
        assert not any(word in text for word in ("qbrand", "qalpha", "qbeta", LOCAL_ROUTE))
