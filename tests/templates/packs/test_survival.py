"""Survival rates on a simulated cohort whose true rate is known."""

import re
from datetime import datetime, timedelta

import pytest

import ehrqa
from generator.storage.records import read_records

NOW = datetime(2024, 12, 31, 23, 59)
MAP_YAML = f"""
now: {NOW}
followed_days: {{followed_days}}
kinds:
  patient: {{{{table: people, patient: id, death: death}}}}
  admission: {{{{table: stays, patient: id, visit: id, time: start, end_time: finish}}}}
  diagnosis: {{{{table: diagnoses, patient: id, visit: id, time: start, item: name}}}}
"""
PATIENT_COUNT = 1000
# Of every five patients, one dies on day 10 and one on day 120, if that is before now.
DEATH_DAYS = (10, 120, None, None, None)
TRUE_RATE_BY_PERIOD = {"30 day": 80, "3 month": 80, "6 month": 60, "1 year": 60}


def generate_survival_records(directory, followed_days):
    """Admit five patients every third day, so that many are too recent for the longer periods."""
    people, stays, diagnoses = ["id,death"], ["id,start,finish"], ["id,start,name"]
    for patient in range(PATIENT_COUNT):
        start = NOW - timedelta(days=5 + 3 * (patient // 5), hours=12)
        death_day = DEATH_DAYS[patient % 5]
        death = start + timedelta(days=death_day) if death_day else None
        people.append(f"{patient},{death.date() if death and death <= NOW else ''}")
        stays.append(f"{patient},{start},{start + timedelta(days=3)}")
        diagnoses += [f"{patient},{start},disease {name}" for name in "abc"]
    for name, lines in (("people", people), ("stays", stays), ("diagnoses", diagnoses)):
        (directory / f"{name}.csv").write_text("\n".join(lines))
    (directory / "map.yaml").write_text(MAP_YAML.format(followed_days=followed_days))
    dataset = ehrqa.generate(
        source=directory / "map.yaml",
        data=directory,
        out=directory / "out",
        templates="cohort.diagnosis.survival",
        n=200,
        progress=False,
    )
    return list(read_records(dataset.folder, ["train", "valid"]))


def get_period(record):
    """Return the period that the published query adds to the time of diagnosis."""
    return re.search(r"'\+(\d+ \w+?)s?'", record["query"])[1]


def test_survival_rate_matches_true_rate(tmp_path):
    records = generate_survival_records(tmp_path, followed_days=365)

    assert {get_period(record) for record in records} == TRUE_RATE_BY_PERIOD.keys()
    for record in records:
        # The train partition is a random 80% of the cohort.
        assert record["answer"][0] == pytest.approx(TRUE_RATE_BY_PERIOD[get_period(record)], abs=4)


def test_no_period_is_longer_than_follow_up(tmp_path):
    records = generate_survival_records(tmp_path, followed_days=90)

    assert {get_period(record) for record in records} == {"30 day", "3 month"}
