"""Durations in a user's tables, around the end of daylight saving time on 2023-11-05 at 02:00."""

from datetime import UTC, datetime, timedelta, timezone

import pytest

import ehrqa
from tests.support.user_map import format_csv, generate_records

MAP_YAML = """reading: {timezone: America/New_York}
now: 2023-11-20 23:59:00
kinds:
  admission: {table: visits, patient: id, visit: id, time: start, end_time: stop}
  lab: {table: labs, patient: id, visit: id, time: taken, item: test}
"""
CLOCK_CHANGE = datetime(2023, 11, 5, 6, tzinfo=UTC)
NOW = datetime(2023, 11, 21, 4, 59, tzinfo=UTC)
HOUR = timedelta(hours=1)


def to_local_time(instant):
    return instant.astimezone(timezone(-4 * HOUR if instant < CLOCK_CHANGE else -5 * HOUR))


@pytest.mark.parametrize("time_format", ["%F %T%z", "%F %T"], ids=["offsets", "local times"])
def test_published_duration_is_the_elapsed_time(write_clinic, time_format):
    def format_time(instant):
        return to_local_time(instant).strftime(time_format)

    # Patients 0 to 5 stay before the change, 6 to 11 across it, and 12 to 17 after it.
    # Every third one is still in hospital.
    starts = [CLOCK_CHANGE + ((-99, -9, 99)[i // 6] + i / 4) * HOUR for i in range(18)]
    stays = [(start, start + (20.1 + i) * HOUR) for i, start in enumerate(starts)]
    rows = [
        (i, format_time(start), format_time(end) if i % 3 else "")
        for i, (start, end) in enumerate(stays)
    ]
    paths = write_clinic(
        MAP_YAML,
        visits=format_csv("id,start,stop", rows),
        labs=format_csv("id,taken,test", [(i, start, "urea") for i, start, _ in rows]),
    )
    template_ids = ["admission.nth_length", "lab.time_since", "lab.nth_time"]
    patients_by_template = {template_id: set() for template_id in template_ids}
    for record in generate_records(*paths, template_ids):
        patient = int(record["value"]["patient_id"])
        patients_by_template[record["template_id"]].add(patient)
        start, end = stays[patient]
        if record["template_id"] == "lab.nth_time":
            assert record["answer"] == [f"{to_local_time(start):%F %T}"]
        else:
            elapsed = NOW - start if record["template_id"] == "lab.time_since" else end - start
            unit = HOUR if "hours" in record["template"] else 24 * HOUR
            assert record["answer"] == [pytest.approx(elapsed / unit, abs=0.001)]
    length_patients, since_patients, time_patients = patients_by_template.values()
    assert length_patients & set(range(6)) and length_patients & set(range(12, 18))
    assert since_patients == set(range(12, 18))
    assert time_patients & set(range(6, 12))


def test_repeated_hour_and_moved_period_end_are_irregular(write_clinic, tmp_path):
    labs = [(1, "2023-11-05 01:40-04:00"), (1, "2023-11-05 01:10-05:00")]
    labs += [(2, "2023-11-04 12:00"), (2, "2023-11-06 11:30")]  # 48.5 hours later
    labs += [(3, "2023-11-04 12:00"), (3, "2023-11-06 10:30")]  # 47.5 hours later
    paths = write_clinic(
        MAP_YAML,
        visits="id,start,stop\n1,2023-11-10 08:00,2023-11-11 08:00\n",
        labs=format_csv("id,taken,test", [(*lab, "urea") for lab in labs]),
    )
    description = ehrqa.build(*paths, tmp_path / "db", progress=False).description
    row_count_by_reason = {stats.reason: stats.rows for stats in description.irregularities}
    assert row_count_by_reason["a time in the hour that a clock change repeats or skips"] == 2
    assert (
        row_count_by_reason["a time that a clock change moves across the end of a period of days"]
        == 1
    )
