"""A small data set that needs no generator. Its answers follow from its one table, `labs`."""

import hashlib
import json
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from datetime import datetime

import duckdb

from generator.storage.database import DatabaseDescription
from generator.storage.fingerprint import compute_database_fingerprint
from generator.storage.manifest import Manifest
from stages.common.splits import SPLITS
from templates.common.sql_quoting import quote_literal
from templates.language.schema_map import SchemaMap

NOW = datetime(2105, 12, 31, 23, 59)
PATIENTS_BY_SPLIT = {"train": [101, 102, 103], "valid": [201], "test": [301, 302]}
LAB_NAMES = ["sodium", "potassium", "o'brien's  index"]


def record(split, id, question, query, answer, answer_type, template_id, value=None, **fields):
    """Build a record with every standard field. `fields` add to or override the defaults."""
    value = value or {}
    masked_question = question
    for slot, slot_value in value.items():
        masked_question = masked_question.replace(str(slot_value), f"{{{slot}}}")
    return {
        "db_id": "tiny",
        "split": split,
        "id": id,
        "question": question,
        "template": question,
        "query": query,
        "value": value,
        "q_tag": masked_question,
        "t_tag": ["", "", "", "", ""],
        "o_tag": {},
        "v_tag": {},
        "tag": masked_question,
        "para_type": "template",
        "is_impossible": False,
        "answer": answer,
        "template_id": template_id,
        "modality": "table",
        "scope": "single" if "patient_id" in value else "group",
        "answer_type": answer_type,
        **fields,
    }


def standard_records():
    """Build seven records per patient, and one unanswerable record per split."""
    records = []
    for split, patient_ids in PATIENTS_BY_SPLIT.items():
        for patient_id in patient_ids:
            records += _iter_patient_records(split, patient_id)
        question = f"Which doctor is the kindest on ward {split}?"
        records.append(
            record(
                split, f"none-{split}", question, None, [], None, "unanswerable", is_impossible=True
            )
        )
    return records


def write_database(directory):
    """Create `directory`, and write both partitions and `database.json` in it."""
    directory.mkdir(parents=True)
    patients_by_partition = {
        "train": PATIENTS_BY_SPLIT["train"] + PATIENTS_BY_SPLIT["valid"],
        "test": PATIENTS_BY_SPLIT["test"],
    }
    create_sql = "CREATE TABLE labs (subject_id INTEGER, label TEXT, charttime {}, value DOUBLE)"
    insert_sql = "INSERT INTO labs VALUES (?, ?, ?, ?)"
    for partition, patient_ids in patients_by_partition.items():
        rows = _build_lab_rows(patient_ids)
        with duckdb.connect(directory / f"{partition}.duckdb") as connection:
            connection.execute(create_sql.format("TIMESTAMP")).executemany(insert_sql, rows)
        with closing(sqlite3.connect(directory / f"{partition}.sqlite")) as connection, connection:
            connection.execute(create_sql.format("TEXT")).executemany(insert_sql, rows)
            connection.execute("CREATE INDEX labs_subject ON labs (subject_id)")
    roles = {"patient": "subject_id", "item": "label", "time": "charttime", "value": "value"}
    description = DatabaseDescription(
        source="tiny",
        seed=0,
        now=NOW,
        fingerprint=compute_database_fingerprint(directory, directory / "labels"),
        schema_map=SchemaMap(
            name="tiny", deidentified=True, kinds={"lab": {"table": "labs", **roles}}
        ),
        patients={split: list(map(str, ids)) for split, ids in PATIENTS_BY_SPLIT.items()},
    )
    (directory / "database.json").write_text(description.model_dump_json())


def write_records(dataset_directory, records, dialect="sqlite", **manifest_overrides):
    """Write the three split files and a matching manifest. Return `dataset_directory`."""
    checksums = {}
    for split in SPLITS:
        path = dataset_directory / f"{split}.jsonl"
        lines = [json.dumps(record) + "\n" for record in records if record["split"] == split]
        path.write_text("".join(lines))
        checksums[path.name] = hashlib.sha256(path.read_bytes()).hexdigest()
    records_by_template = defaultdict(list)
    for record in records:
        records_by_template[record["template_id"]].append(record)
    template_count = len(records_by_template)
    description = json.loads((dataset_directory / "database" / "database.json").read_text())
    fields = {
        "recipe": {},
        "seed": 0,
        "dialect": dialect,
        "now": NOW,
        "versions": {},
        "fingerprints": {"data": description["fingerprint"], "templates": "tiny"},
        "asked": len(records),
        "kept": len(records),
        "shortfall": 0,
        "splits": {
            split: {"asked": count, "kept": count, "templates": template_count, "time_filters": {}}
            for split, count in Counter(record["split"] for record in records).items()
        },
        "templates": {
            template_id: _build_template_stats(template_records)
            for template_id, template_records in records_by_template.items()
        },
        "checksums": checksums,
    }
    manifest = Manifest(**fields | manifest_overrides)
    (dataset_directory / "manifest.json").write_text(manifest.model_dump_json())
    return dataset_directory


def _build_lab_rows(patient_ids):
    """Give each patient each lab on 1 March 2104 (value: id + 0.5) and 2105 (value: id + 1.5)."""
    return [
        (patient_id, lab_name, f"{year}-03-01 08:00:00", patient_id + offset)
        for patient_id in patient_ids
        for lab_name in LAB_NAMES
        for year, offset in ((2104, 0.5), (2105, 1.5))
    ]


def _iter_patient_records(split, patient_id):
    patient_rows_sql = f"FROM labs WHERE subject_id = {patient_id}"
    for lab_index, lab_name in enumerate(LAB_NAMES):
        lab_rows_sql = f"{patient_rows_sql} AND label = {quote_literal(lab_name)}"
        value = {"patient_id": patient_id, "item": lab_name}
        yield record(
            split,
            f"mean-{patient_id}-{lab_index}",
            f"What was the mean {lab_name} value of patient {patient_id}?",
            f"SELECT AVG(value) {lab_rows_sql}",
            [patient_id + 1.0],
            "number",
            "lab.mean",
            value,
        )
        year = 2103 + (patient_id + lab_index) % 3
        yield record(
            split,
            f"any-{patient_id}-{lab_index}",
            f"Did patient {patient_id} have a {lab_name} test in {year}?",
            f"SELECT COUNT(*) > 0 {lab_rows_sql} AND charttime >= '{year}-01-01 00:00:00' "
            f"AND charttime < '{year + 1}-01-01 00:00:00'",
            [int(year > 2103)],
            "boolean",
            "lab.any",
            value,
            t_tag=["abs-year-in", "", "", "", ""],
        )
    yield record(
        split,
        f"times-{patient_id}",
        f"List the times at which patient {patient_id} had tests.",
        f"SELECT DISTINCT charttime {patient_rows_sql}",
        ["2105-03-01 08:00:00", "2104-03-01 08:00:00"],
        "list",
        "lab.times",
        {"patient_id": patient_id},
    )


def _build_template_stats(records):
    first_record = records[0]
    return {
        "family": first_record["template_id"],
        "modality": first_record["modality"],
        "scope": first_record["scope"],
        "answer_type": first_record["answer_type"] or "unanswerable",
        **dict.fromkeys(("asked", "tried", "kept"), len(records)),
        "dropped": {},
        "splits": Counter(record["split"] for record in records),
    }
