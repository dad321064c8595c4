"""The calendar: every window that a time filter can name, as one table of [start, end) in seconds.

A *filter* is a type, such as "in a given year", and is identified by its index in `TIME_FILTERS`.
A *window* is an instance of a filter, such as "in 2105", and is identified by its row in the table.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import Any

import numpy as np
import polars as pl

from stages.common.arrays import IntArray
from templates.compiler.dialects import Dialect
from templates.compiler.published_windows import translate_time_filter
from templates.compiler.query import CompileTarget
from templates.compiler.time_filters import (
    FILTER_INDEX_BY_TAG,
    TIME_FILTERS,
    TimeFilter,
)
from templates.compiler.time_phrases import format_filter_phrases
from templates.compiler.within_filters import SECONDS_PER_DAY

# Times are seconds since the year 1, so 0 can stand for an event with no time.
EPOCH = np.datetime64("0001-01-01", "s")
EPOCH_UNIX_SECONDS = int(EPOCH.astype(np.int64))
MAX_TIMESTAMP = int((np.datetime64("9999-12-31", "s") - EPOCH).astype(np.int64))
TIME_BITS = 39  # enough for MAX_TIMESTAMP, so a group and a time fit into one sortable integer

NO_FILTER_INDEX = FILTER_INDEX_BY_TAG["none"]
NO_WINDOW_INDEX = 0  # the only window of the filter "none", which is the first filter

MAX_ABSOLUTE_YEARS_AGO = 130  # for a filter that names a date
# The n that questions use in a filter such as "in the past n days". A template's examples can use
# any n up to the last.
ROUND_UNITS_AGO = {
    "year": (1, 2, 3, 4, 5, 10),
    "month": (1, 2, 3, 4, 6, 9, 12, 18, 24),
    "day": (1, 2, 3, 4, 5, 7, 10, 14, 30, 60, 90),
}
_DTYPE_BY_UNIT = {"year": "datetime64[Y]", "month": "datetime64[M]", "day": "datetime64[D]"}


def to_epoch_seconds(times: np.ndarray) -> IntArray:
    """Convert an array of `datetime64` to seconds since `EPOCH`."""
    return np.asarray(times.astype("datetime64[s]") - EPOCH, np.int64)


def to_datetime(seconds: int) -> datetime:
    """Convert seconds since `EPOCH` to a datetime."""
    return datetime.min + timedelta(seconds=int(seconds))


def to_datetime_series(name: str, seconds: IntArray) -> pl.Series:
    """Convert seconds since `EPOCH` to a series of datetimes."""
    return pl.Series(name, (seconds + EPOCH_UNIX_SECONDS) * 1_000_000).cast(pl.Datetime("us"))


@dataclass(frozen=True)
class _FilterWindows:
    """The windows of one filter in chronological order. `Calendar` describes the arrays."""

    start: IntArray
    end: IntArray
    witness_start: IntArray
    witness_end: IntArray
    units_ago: IntArray
    earliest_boundary: IntArray
    latest_boundary: IntArray
    overflow_seconds: IntArray


class Calendar:
    """All windows for one value of `now`. Use `get_calendar` to share an instance.

    Each of these arrays has one element per window.

    Attributes:
        filter_indices: The window's filter.
        is_calendar: Whether that filter is a calendar filter. Any other has a single window,
            which covers all time.
        start: The first second that the window selects.
        end: The second after the last one that it selects.
        witness_start: A witness whose time is in [witness_start, witness_end) yields this window.
            For "since 2103", that range is the year 2103.
        witness_end: See `witness_start`.
        units_ago: The n of a filter such as "since n days ago", and otherwise 0.
        earliest_boundary: For such a filter, the earliest moment that its words could name: the
            start of the day n units ago.
        latest_boundary: The latest such moment: the end of that day or, if its month is too short,
            just after the time to which SQLite's date arithmetic overflows.
        overflow_seconds: How much later the window's boundary is after that overflow, or 0.
    """

    def __init__(self, now: datetime) -> None:
        self.now = now
        self.now_seconds = int(to_epoch_seconds(np.array([now], "datetime64[s]"))[0])
        tables = [
            _build_filter_windows(time_filter, np.datetime64(now, "s"))
            for time_filter in TIME_FILTERS
        ]
        window_counts = [len(table.start) for table in tables]
        self.filter_indices = np.repeat(np.arange(len(tables)), window_counts)
        self.is_calendar = np.repeat(
            [time_filter.is_calendar for time_filter in TIME_FILTERS], window_counts
        )
        self.start = np.concatenate([table.start for table in tables])
        self.end = np.concatenate([table.end for table in tables])
        self.witness_start = np.concatenate([table.witness_start for table in tables])
        self.witness_end = np.concatenate([table.witness_end for table in tables])
        self.units_ago = np.concatenate([table.units_ago for table in tables])
        self.earliest_boundary = np.concatenate([table.earliest_boundary for table in tables])
        self.latest_boundary = np.concatenate([table.latest_boundary for table in tables])
        self.overflow_seconds = np.concatenate([table.overflow_seconds for table in tables])
        # For each filter, the [start, end) of the witness times for which it has a window.
        self.witness_range_by_filter = np.array(
            [(table.witness_start[0], table.witness_end[-1]) for table in tables]
        )
        self._search_keys = (self.filter_indices << TIME_BITS) + self.witness_start
        self._round_windows = np.arange(len(self.start)) + np.concatenate(
            [
                _compute_rounding_offsets(time_filter, table.units_ago)
                for time_filter, table in zip(TIME_FILTERS, tables, strict=True)
            ]
        )
        self._phrase_cache: dict[int, tuple[str, str, str]] = {}
        self._sql_cache: dict[tuple[int, Dialect], str] = {}

    def find_windows(self, filter_indices: IntArray, times: IntArray) -> IntArray:
        """Return the window that each filter has for a witness at each time, or -1 for none.

        A window such as "in the past n days" is widened to a round n.
        """
        search_keys = (filter_indices << TIME_BITS) + times
        windows = np.searchsorted(self._search_keys, search_keys, side="right") - 1
        has_filter = self.filter_indices[windows] == filter_indices
        has_window = has_filter & (times < self.witness_end[windows])
        return np.asarray(np.where(has_window, self._round_windows[windows], -1), np.int64)

    def get_filter(self, window: int) -> TimeFilter:
        """Return the filter of which `window` is an instance."""
        return TIME_FILTERS[int(self.filter_indices[window])]

    def get_phrases(self, window: int) -> tuple[str, str, str]:
        """Return the alternative English phrases for `window`."""
        if window not in self._phrase_cache:
            self._phrase_cache[window] = format_filter_phrases(
                self.get_filter(window),
                to_datetime(self.witness_start[window]),
                to_datetime(self.witness_end[window]),
                int(self.units_ago[window]),
            )
        return self._phrase_cache[window]

    def build_condition_sql(self, window: int, target: CompileTarget) -> str:
        """Return the published SQL condition for `window`, or "" if it filters nothing.

        The condition has placeholders for the event's columns and for the patient.
        """
        time_filter = self.get_filter(window)
        if time_filter.category == "none":
            return ""
        if time_filter.category == "visit":
            return translate_time_filter(time_filter, 0, target)
        if (key := (window, target.dialect)) not in self._sql_cache:
            start = to_datetime(self.witness_start[window])
            end = to_datetime(self.witness_end[window])
            pattern = translate_time_filter(time_filter, int(self.units_ago[window]), target)
            self._sql_cache[key] = pattern.format(
                start=start.date(), end=end.date(), month=f"{start.month:02}", day=f"{start.day:02}"
            )
        return self._sql_cache[key]


get_calendar = cache(Calendar)


def _build_filter_windows(time_filter: TimeFilter, now: np.datetime64) -> _FilterWindows:
    if not time_filter.is_calendar:
        zero, maximum = np.zeros(1, np.int64), np.full(1, MAX_TIMESTAMP)
        return _FilterWindows(zero, maximum, zero, maximum, zero, zero, zero, zero)

    unit, relation = time_filter.unit, time_filter.relation
    if time_filter.has_vague_boundary:
        units_ago = np.arange(ROUND_UNITS_AGO[unit][-1], 0, -1)
        boundary = _subtract_time_units(now, units_ago, unit)
        earliest = boundary // SECONDS_PER_DAY * SECONDS_PER_DAY
        overflow = _subtract_time_units(now, units_ago, unit, is_clamped=False)
        latest = np.maximum(earliest + SECONDS_PER_DAY, overflow + 1)
        overflow_seconds = overflow - boundary
        if relation == "since":
            witness_start = boundary
            witness_end = _subtract_time_units(now, units_ago - 1, unit)
        else:  # "at least n units ago" includes its last second
            witness_start = _subtract_time_units(now, units_ago + 1, unit) + 1
            witness_end = boundary + 1
    else:
        periods = _list_periods(time_filter, now)
        witness_start = to_epoch_seconds(periods)
        witness_end = to_epoch_seconds(_add_time_units(periods, 1))
        units_ago = earliest = latest = overflow_seconds = np.zeros(len(periods), np.int64)

    # An open start is 1 and not 0, which excludes events with no time.
    start = np.ones_like(witness_start) if relation == "until" else witness_start
    end = np.full_like(witness_end, MAX_TIMESTAMP) if relation == "since" else witness_end
    return _FilterWindows(
        start, end, witness_start, witness_end, units_ago, earliest, latest, overflow_seconds
    )


def _compute_rounding_offsets(time_filter: TimeFilter, units_ago: IntArray) -> IntArray:
    """Return the offset from each window to the narrowest one with a round n that contains it."""
    if not time_filter.has_vague_boundary:
        return np.zeros_like(units_ago)
    round_counts = np.array(ROUND_UNITS_AGO[time_filter.unit])
    if time_filter.relation == "since":
        indices = round_counts.searchsorted(units_ago)
    else:
        indices = round_counts.searchsorted(units_ago, side="right") - 1
    return np.asarray(units_ago - round_counts[indices])  # the windows are in descending order of n


def _list_periods(time_filter: TimeFilter, now: np.datetime64) -> np.ndarray:
    """Return the years, months or days that the filter can name, up to the one containing `now`."""
    dtype = _DTYPE_BY_UNIT[time_filter.unit]
    end = _add_time_units(now.astype(dtype), 1)
    if time_filter.category == "abs":
        start = _add_time_units(now.astype(_DTYPE_BY_UNIT["year"]), -MAX_ABSOLUTE_YEARS_AGO)
    else:
        current = now.astype(_DTYPE_BY_UNIT[time_filter.outer_unit or time_filter.unit])
        start = _add_time_units(current, -1) if time_filter.relation == "last" else current
        end = np.minimum(end, _add_time_units(start, 1))
    return np.arange(start.astype(dtype), end, dtype=dtype)


def _add_time_units(times: Any, counts: IntArray | int) -> Any:
    """Add `counts` years, months or days, whichever is the unit of the dtype of `times`."""
    unit, _ = np.datetime_data(times.dtype)
    return times + np.asarray(counts).astype(f"timedelta64[{unit}]")


def _subtract_time_units(
    now: np.datetime64, counts: IntArray, unit: str, *, is_clamped: bool = True
) -> IntArray:
    """Return `now` minus `counts` units in seconds, by default on at most the month's last day."""
    today, this_month = now.astype(_DTYPE_BY_UNIT["day"]), now.astype(_DTYPE_BY_UNIT["month"])
    time_of_day = now - today
    if unit == "day":
        return to_epoch_seconds(_add_time_units(today, -counts) + time_of_day)
    months = _add_time_units(this_month, -counts * (12 if unit == "year" else 1))
    same_days = months.astype(today.dtype) + (today - this_month.astype(today.dtype))
    last_days = _add_time_units(_add_time_units(months, 1).astype(today.dtype), -1)
    return to_epoch_seconds(
        (np.minimum(same_days, last_days) if is_clamped else same_days) + time_of_day
    )
