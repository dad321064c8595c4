"""Windows, as batch bounds and as published SQL, against docs/reference/time-filters.md."""

import calendar
import random
import sqlite3
from datetime import datetime, timedelta

import numpy as np
import pytest

from generator.storage.summary import ALL_TIME_FILTER_TAGS
from stages.sampling.calendar import Calendar, to_datetime, to_epoch_seconds
from templates.common.placeholders import format_placeholder
from templates.compiler.query import CompileTarget
from templates.compiler.slots import load_builtin_operations
from templates.compiler.time_filters import FILTER_INDEX_BY_TAG, TIME_FILTERS
from templates.language.schema_map import SchemaMap
from tests.support.paths import DOCS_DIRECTORY

NOW_VALUES = [datetime(2105, 12, 31, 23, 59), datetime(2104, 2, 29, 8, 30), datetime(2024, 1, 1)]
DATE_PART_COUNT_BY_UNIT = {"year": 1, "month": 2, "day": 3}
MAX_WITNESS_AGE_SECONDS = 400_000_000


def subtract_units(time, count, unit):
    if unit == "day":
        return time - timedelta(days=count)
    month_count = count * 12 if unit == "year" else count
    year, month_index = divmod(time.year * 12 + time.month - 1 - month_count, 12)
    _, last_day = calendar.monthrange(year, month_index + 1)
    return time.replace(year, month_index + 1, min(time.day, last_day))


def get_period(time, unit):
    return (time.year, time.month, time.day)[: DATE_PART_COUNT_BY_UNIT[unit]]


def is_in_window(time_filter, time, now, witness_time, units_ago):
    """The reference implementation of a calendar filter's definition."""
    unit, relation = time_filter.unit, time_filter.relation
    period, witness_period = get_period(time, unit), get_period(witness_time, unit)
    if time_filter.category == "abs":
        return {
            "in": period == witness_period,
            "since": period >= witness_period,
            "until": period <= witness_period,
        }[relation]
    if relation == "since":
        return time >= subtract_units(now, units_ago, unit)
    if relation == "until":
        return time <= subtract_units(now, units_ago, unit)
    outer_unit = time_filter.outer_unit or unit
    reference_time = subtract_units(now, 1 if relation == "last" else 0, outer_unit)
    is_in_outer_period = get_period(time, outer_unit) == get_period(reference_time, outer_unit)
    return is_in_outer_period and (time_filter.category == "rel" or period == witness_period)


def to_seconds(time):
    return to_epoch_seconds(np.array([time], "datetime64[s]"))[0]


def find_window(windows, tag, seconds):
    [window] = windows.find_windows(np.array([FILTER_INDEX_BY_TAG[tag]]), np.array([seconds]))
    return window


@pytest.mark.parametrize("now", NOW_VALUES, ids=str)
def test_window_bounds_and_sql_match_filter_definitions(now):
    windows, rng = Calendar(now), random.Random(7)
    target = CompileTarget(SchemaMap(name="none", kinds={}), now)
    connection, checked_tags = sqlite3.connect(":memory:"), set()
    for time_filter in (option for option in TIME_FILTERS if option.is_calendar):
        start, end = windows.witness_range_by_filter[FILTER_INDEX_BY_TAG[time_filter.tag]]
        start = max(start, windows.now_seconds - MAX_WITNESS_AGE_SECONDS)
        end = min(end, windows.now_seconds + 1)
        for seconds in [start, end - 1, *(rng.randrange(start, end) for _ in range(12))]:
            window = find_window(windows, time_filter.tag, seconds)
            witness_time, units_ago = to_datetime(seconds), int(windows.units_ago[window])
            assert is_in_window(time_filter, witness_time, now, witness_time, units_ago)

            sql = windows.build_condition_sql(window, target)
            sql = sql.replace(format_placeholder("arg:time"), ":time")
            times = [
                to_datetime(bound + offset)
                for bound in (windows.witness_start[window], windows.witness_end[window])
                for offset in (-1, 0, 1, 86_400)
            ]
            times += [now, subtract_units(witness_time, 1, "year")]
            for time in (time for time in times if time <= now):
                expected = is_in_window(time_filter, time, now, witness_time, units_ago)
                assert (windows.start[window] <= to_seconds(time) < windows.end[window]) == expected
                # In SQLite, the boundary is later by the overflow of a short month.
                sqlite_time = time + timedelta(seconds=int(windows.overflow_seconds[window]))
                row = connection.execute(f"SELECT {sql}", {"time": str(sqlite_time)}).fetchone()
                assert row == (expected,)
            checked_tags.add(time_filter.tag)
    connection.close()
    assert len(checked_tags) == 27


@pytest.mark.parametrize(
    ("tag", "witness_time", "expected"),
    [
        ("abs-month-since", "2103-03-09", "since March 2103"),
        ("abs-day-until", "2103-03-09", "before March 10, 2103"),
        ("abs-month-until", "2103-12-09", "before January 2104"),
        ("abs-year-until", "2103-03-09", "before 2104"),
        ("rel-month-since", "2105-11-30T23:59", "in the past month"),
        ("rel-month-since", "2105-11-30T23:58", "in the past 2 months"),
        ("rel-day-until", "2105-12-28T23:59", "more than 3 days ago"),
        # The witness is 46 days old. Both windows are round, and contain it.
        ("rel-day-since", "2105-11-15T23:59", "in the past 60 days"),
        ("rel-day-until", "2105-11-15T23:59", "more than 30 days ago"),
        ("rel-day-last", "2105-12-30", "yesterday"),
        ("mix-day-last_month", "2105-11-22", "on the 22nd of last month"),
        ("mix-day-this_month", "2105-12-11", "on the 11th of this month"),
        ("mix-month-last_year", "2104-02-29", "in February last year"),
    ],
)
def test_get_phrases_describes_window(tag, witness_time, expected):
    windows = Calendar(NOW_VALUES[0])
    window = find_window(windows, tag, to_seconds(witness_time))
    assert windows.get_phrases(window)[0] == expected


def test_reference_page_defines_every_filter_and_operation():
    page = (DOCS_DIRECTORY / "reference" / "time-filters.md").read_text()
    assert len(ALL_TIME_FILTER_TAGS) == 44
    names = (*ALL_TIME_FILTER_TAGS, *load_builtin_operations())
    assert [name for name in names if f"`{name}`" not in page] == []
