"""Every answer on a damaged hospital is also the answer on the intact one."""

import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest

import ehrqa
from generator.sources.common.irregularity import Irregularity
from generator.sources.mimic_iv.reader import TABLE_SPECS
from generator.storage.records import read_records
from stages.common.drop_reasons import DROP_IRREGULAR_ROW
from stages.common.splits import PARTITION_BY_SPLIT

TEMPLATES = [
    *("drug.had", "drug.count*", "drug.list", "drug.nth_*", "drug.total_named", "lab.nth_value"),
    *("diagnosis.never", "sequence.*drug_after_diagnosis", "cohort.drug.*s", "cohort.drug.top"),
    *("cohort.drug_after_diagnosis.*", "cohort.diagnosis.without_drug"),
]
# The time, item and value of each damaged table, and the number of rows per damaged row.
COLUMNS_BY_TABLE = {
    "prescriptions": ("starttime", "drug", "dose_val_rx", 150),
    "labevents": ("charttime", "itemid", "valuenum", 100),
}


def list_irregularities(time, item, value, interval):
    row_key = f"hash({time}, {item}) % {interval}"
    # A time inside a stay cannot be the end of the history, so both builds get the same shift.
    is_in_stay = f"""EXISTS (FROM admissions WHERE admissions.hadm_id = r.hadm_id
        AND r.{time} BETWEEN admittime AND dischtime)"""
    return (
        Irregularity("no name", f"{row_key} = 0", (item,)),
        Irregularity("no value", f"{row_key} = 1", (value,)),
        Irregularity("lost", f"{row_key} = 2", action="drop"),
        Irregularity(
            "no time",
            f"{row_key} = 3 AND {is_in_stay}",
            (time,),
            time_range_sql=(f"{time} - INTERVAL 1 DAY", time),
        ),
    )


@pytest.fixture(scope="module")
def databases(tmp_path_factory):
    """The intact and the damaged build of one sample hospital."""
    directory = tmp_path_factory.mktemp("irregular")
    options = {"patients": 30, "modalities": ["table"], "progress": False}
    intact = ehrqa.build("sample", None, directory / "intact", **options)
    with pytest.MonkeyPatch.context() as patch:
        for table, columns in COLUMNS_BY_TABLE.items():
            spec = replace(TABLE_SPECS[table], irregularities=list_irregularities(*columns))
            patch.setitem(TABLE_SPECS, table, spec)
        return intact, ehrqa.build("sample", None, directory / "damaged", **options)


def find_wrong_records(dataset, intact, damaged):
    questions = []
    for split, partition in PARTITION_BY_SPLIT.items():
        with (
            closing(sqlite3.connect(intact.get_sqlite_path(partition))) as intact_connection,
            closing(sqlite3.connect(damaged.get_sqlite_path(partition))) as damaged_connection,
        ):
            questions += (
                record["question"]
                for record in read_records(dataset.folder, [split])
                if Counter(intact_connection.execute(record["query"]))
                != Counter(damaged_connection.execute(record["query"]))
            )
    return questions


def test_answers_do_not_depend_on_damaged_rows(databases, tmp_path, monkeypatch):
    intact, damaged = databases
    options = {"db": damaged, "templates": TEMPLATES, "n": 1500, "progress": False}
    options["min_support"] = 1  # the hospital is too small for the default

    dataset = ehrqa.generate(out=tmp_path / "out", **options)

    assert find_wrong_records(dataset, intact, damaged) == []
    for template_id, stats in dataset.manifest.templates.items():
        assert stats.kept, template_id
    assert dataset.manifest.templates["drug.had"].dropped[DROP_IRREGULAR_ROW]
    # The control: without the probes, the same damage gives wrong answers.
    monkeypatch.setattr("templates.compiler.compile.compile_irregularity_probe", lambda *_: ())
    options |= {"templates": ["drug.count*", "drug.list"], "n": 300}
    assert find_wrong_records(ehrqa.generate(out=tmp_path / "out", **options), intact, damaged)


def test_build_reports_patients_and_questions_of_each_irregularity(databases):
    intact, damaged = databases
    stats_by_reason = {stats.reason: stats for stats in damaged.description.irregularities}
    patient_ids = set()
    for partition in ("train", "test"):
        with closing(sqlite3.connect(damaged.get_sqlite_path(partition))) as connection:
            patient_ids.update(
                connection.execute("""
                    SELECT subject_id FROM prescriptions WHERE drug IS NULL
                    UNION SELECT subject_id FROM labevents WHERE itemid IS NULL
                """)
            )

    assert stats_by_reason["no name"].patients == len(patient_ids)
    assert stats_by_reason["no name"].questions == {"drug": ["item"], "lab": ["item"]}
    assert stats_by_reason["lost"].questions == {"drug": [], "lab": [], "cost": []}
    lost_count = intact.description.rows["labevents"] - damaged.description.rows["labevents"]
    assert damaged.description.left_out["labevents"]["lost"] == lost_count > 0
