"""End-to-end tests of note questions, on the sample hospital, MIMIC-III's demo and MACCROBAT."""

import csv
import gzip
import json
import re
import shutil
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from itertools import pairwise

import pytest
import sqlglot

from generator.build.builder import build
from generator.generation.generate import generate_dataset
from generator.generation.recipe import build_recipe
from generator.notes.notes_file import read_notes
from generator.storage.manifest import read_manifest
from generator.verify.verifier import verify
from templates.common.paths import BUILTIN_PACKS_DIRECTORY
from templates.language.loader import find_template_files, load_template_file
from tests.support.notes import build_brat_files

DRUGEHRQA_NEED_COUNT = 9
ORDER_TEMPLATE_IDS = ("note.case.earlier_event", "note.case.came_before")


def read_gzip_csv(path):
    """Return the rows of `path` as dicts with lower-case keys."""
    with gzip.open(path, "rt") as file:
        return [
            {column.lower(): value for column, value in row.items()} for row in csv.DictReader(file)
        ]


def test_sample_dataset_verifies_and_covers_both_modalities(sample_note_dataset, read_raw_records):
    records = read_raw_records(sample_note_dataset)
    assert verify(sample_note_dataset, jobs=1).ok

    note_records = [record for record in records if record["modality"] == "note"]
    assert len({record["template_id"] for record in note_records}) >= 60
    expected_subsets = {"medication", "relations", "risk", "smoking", "obesity"}
    assert {record["subset"] for record in note_records} == expected_subsets

    table_note_records = [record for record in records if record["modality"] == "table+note"]
    assert len({record["need"] for record in table_note_records}) == DRUGEHRQA_NEED_COUNT
    agreements = {record["agreement"] for record in table_note_records}
    assert agreements == {"agree", "complement", "conflict"}


def test_splits_share_no_note_and_no_test_wording(sample_note_dataset, read_raw_records):
    splits_by_note, wordings_by_split = defaultdict(set), defaultdict(set)
    for record in read_raw_records(sample_note_dataset):
        splits_by_note[record["note_id"]].add(record["split"])
        if record["template_id"] == "note.medication.all_drugs":
            wording = record["question"].replace(record["note_id"], "")
            wordings_by_split[record["split"]].add(wording)
    assert all(len(splits) == 1 for splits in splits_by_note.values())
    assert wordings_by_split["test"]
    assert not wordings_by_split["test"] & wordings_by_split["train"]


def test_ongoing_admission_has_no_discharge_note_or_drug_duration(sample_note_dataset):
    with closing(sqlite3.connect(sample_note_dataset / "database" / "train.sqlite")) as db:
        null_flags = db.execute("""
            SELECT DISTINCT dischtime IS NULL, note_id IS NULL
            FROM admissions LEFT JOIN notes USING (hadm_id)
        """)
        assert set(null_flags) == {(0, 0), (1, 1)}
        leaked_durations = db.execute(
            "SELECT COUNT(*) FROM prescriptions WHERE stoptime IS NULL AND duration_text NOT NULL"
        )
        assert leaked_durations.fetchall() == [(0,)]


def test_difficulty_matches_table_count_of_query(sample_note_dataset, read_raw_records):
    record_by_need = {
        record["need"]: record
        for record in read_raw_records(sample_note_dataset)
        if record["modality"] == "table+note"
    }
    for record in record_by_need.values():
        table_count = len(list(sqlglot.parse_one(record["query"]).find_all(sqlglot.exp.Table)))
        assert record["difficulty"] == {1: "easy", 2: "medium"}.get(table_count, "hard")


def test_verify_fails_if_note_text_is_modified(sample_note_dataset, tmp_path):
    dataset_directory = shutil.copytree(sample_note_dataset, tmp_path / "out")
    lines = [
        json.dumps({"note_id": note_id, "text": " " + text})
        for note_id, text in read_notes(dataset_directory).items()
    ]
    (dataset_directory / "notes.jsonl").write_text("\n".join(lines))
    assert not verify(dataset_directory, jobs=1).ok


@pytest.mark.parametrize(
    ("template_id", "shortcut"),
    [
        ("note.risk.first_date", slice(1)),
        ("note.risk.last_date", slice(-1, None)),
        ("note.risk.dates", slice(None)),
    ],
)
def test_position_of_record_date_gives_no_answer(
    sample_note_dataset, tmp_path, read_raw_records, template_id, shortcut
):
    database_directory = sample_note_dataset.parent / "db"
    recipe = build_recipe(db=database_directory, templates=[template_id], n=1000, jobs=1)
    generate_dataset(recipe, tmp_path / "out", progress=False)
    notes = read_notes(tmp_path / "out")
    inseparable_splits = read_manifest(tmp_path / "out").inseparable_templates.get(template_id, {})
    is_correct = [
        sorted(record["answer"])
        == re.findall(r"Record date: (\S+)", notes[record["note_id"]])[shortcut]
        for record in read_raw_records(tmp_path / "out")
        if record["split"] not in inseparable_splits
    ]
    assert is_correct and not any(is_correct)


def test_order_of_mention_gives_half_of_order_answers(tmp_path, write_note_files, read_raw_records):
    events = ["radiography", "ultrasound", "biopsy", "endoscopy", "angiography"]
    markup = " ".join(f"Later came [Diagnostic_procedure|{event}]." for event in events)
    # In the notes 0 to 39, the biopsy preceded the ultrasound, although it is mentioned after it.
    files = {}
    for note_number in range(50):
        timeline = (3, 1, 2, 4, 5) if note_number < 40 else (1, 2, 3, 4, 5)
        lines = [f"R{a}\tBEFORE Arg1:T{a} Arg2:T{b}" for a, b in pairwise(timeline)]
        files |= build_brat_files(markup, *lines, note_id=str(note_number))
    recipe = build_recipe(
        source="maccrobat", data=write_note_files(files), templates=ORDER_TEMPLATE_IDS, jobs=1
    )
    generate_dataset(recipe, tmp_path / "out", progress=False)

    follows_text, is_first_option = [], []
    for record in read_raw_records(tmp_path / "out"):
        assert int(record["note_id"]) < 40
        one, other = record["value"]["one"], record["value"]["other"]
        is_first_option.append(record["answer"] in ([1], [one]))
        follows_text.append(is_first_option[-1] == (events.index(one) < events.index(other)))
    assert len(follows_text) > 100
    assert 0.4 <= sum(follows_text) / len(follows_text) <= 0.6  # 5 of 6 pairs if unbalanced
    assert 0.4 <= sum(is_first_option) / len(is_first_option) <= 0.6


def test_every_note_family_has_at_least_six_wordings():
    families = [
        template.family
        for path in find_template_files(BUILTIN_PACKS_DIRECTORY / "notes")
        for template in load_template_file(path)
    ]
    assert len(families) >= 69
    assert all(len(set(family.question)) >= 6 for family in families)


def test_table_note_answers_match_mimic_iii_prescriptions(
    real_data, tmp_path, write_note_files, read_raw_records
):
    """Attach synthetic notes to the demo, and compare the answers with its raw file."""
    demo_directory = real_data / "mimic-iii-demo"
    all_prescriptions = read_gzip_csv(demo_directory / "PRESCRIPTIONS.csv.gz")
    prescriptions = [row for row in all_prescriptions if row["drug"] == "Furosemide"]
    unknown_admission_id = "999"
    files = {}
    for admission_id in {row["hadm_id"] for row in prescriptions} | {unknown_admission_id}:
        files |= build_brat_files(
            "[Drug|FUROSEMIDE] [Dosage|40mg] [Route|by mouth] for [Reason|edema]. [Drug|Zzzquil]. "
            "[Drug|Heparin] [Route|SC].",  # a second route, so that the drug's name matters
            "R2\tDosage-Drug Arg1:T2 Arg2:T1",
            "R3\tRoute-Drug Arg1:T3 Arg2:T1",
            "R4\tReason-Drug Arg1:T4 Arg2:T1",
            "R5\tRoute-Drug Arg1:T7 Arg2:T6",
            note_id=admission_id,
        )
    database = build(
        "mimic-iii",
        demo_directory,
        tmp_path / "db",
        notes=write_note_files(files),
        patients=20,
        progress=False,
    )
    # Patients who have a note are sampled first.
    cohort = {patient_id for ids in database.description.patients.values() for patient_id in ids}
    assert cohort <= {row["subject_id"] for row in prescriptions}
    assert database.description.left_out["notes"]
    with closing(sqlite3.connect(database.get_sqlite_path("train"))) as db:
        unmatched_drugs = db.execute("SELECT DISTINCT drug FROM drug_names WHERE in_table = 0")
        assert {drug for (drug,) in unmatched_drugs} - {"heparin"} == {"zzzquil"}

    recipe = build_recipe(db=tmp_path / "db", modality="table+note", n=3000, jobs=1)
    generate_dataset(recipe, tmp_path / "out", progress=False)
    records = read_raw_records(tmp_path / "out")
    assert len({record["need"] for record in records}) == DRUGEHRQA_NEED_COUNT
    route_records = [
        record
        for record in records
        if record["need"] == "route" and record["value"]["item"] == "furosemide"
    ]
    assert {record["agreement"] for record in route_records} >= {"complement", "conflict"}
    for record in route_records:
        prescribed_routes = {
            row["route"].lower() for row in prescriptions if row["hadm_id"] == record["note_id"]
        }
        oral_routes = prescribed_routes & {"po", "po/ng", "oral"}
        assert set(record["table_answer"]) == prescribed_routes
        assert set(record["answer"]) == (oral_routes or prescribed_routes)
        assert [span["text"] for span in record["evidence"]] == ["by mouth"]
    for record in records:
        if record["need"] in ("reason", "drugs_for_problem"):
            assert record["table_answer"] == []
    assert verify(tmp_path / "out", jobs=1).ok


def test_maccrobat_dataset_verifies_and_quotes_source_files(real_data, tmp_path, read_raw_records):
    corpus_directory = real_data / "maccrobat"
    recipe = build_recipe(source="maccrobat", data=corpus_directory, n=3000, jobs=1)
    generate_dataset(recipe, tmp_path / "out", progress=False)
    records = read_raw_records(tmp_path / "out")
    template_ids = {record["template_id"] for record in records}
    assert len(records) == 3000
    # Every order that its annotations establish is also the order of mention.
    assert not template_ids & set(ORDER_TEMPLATE_IDS)
    assert len(template_ids) >= 20
    # MACCROBAT has no relation that means "treats", so no template may ask about one.
    for template_id in template_ids:
        assert not re.search("for|reason|treated|improved", template_id.replace("before", ""))
    question_counts = Counter((record["template_id"], record["note_id"]) for record in records)
    assert max(question_counts.values()) <= 12

    text_by_note_id = {
        path.stem: path.read_text(encoding="utf-8") for path in corpus_directory.glob("*.txt")
    }
    for record in records:
        assert record["evidence"]
        for span in record["evidence"]:
            assert text_by_note_id[record["note_id"]][span["start"] : span["end"]] == span["text"]
    assert verify(tmp_path / "out", jobs=1).ok

    # This note has "no recurrence of palpitations" after six weeks of them, so they are not absent.
    for record in records:
        if record["note_id"] == "15939911" and record["value"].get("item") == "palpitations":
            assert record["answer"] not in ([0], ["absent"])
