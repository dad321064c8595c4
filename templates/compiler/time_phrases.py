"""The English phrases for windows and `within` filters.

docs/reference/time-filters.md defines what each phrase means.
"""

from datetime import datetime

from templates.compiler.time_filters import TimeFilter
from templates.language.schema_map import Precision

MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
PHRASES_PER_FILTER = 3
FilterPhrases = tuple[str, str, str]

_ORDINAL_SUFFIX_BY_DAY = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}
_LATER_IN_MONTH_PHRASES = ("later in the same month as", "later the same month as")
_LATER_IN_STAY_PHRASES = ("later in the same stay as", "later in the same admission as")
# The object of each phrase is the earlier event. "interval" is any number of days or months.
_WITHIN_PHRASES: dict[tuple[Precision, str], tuple[str, ...]] = {
    ("second", "same"): ("at the same time as",),
    ("second", "day"): ("later the same day as", "later on the same day as"),
    ("second", "month"): _LATER_IN_MONTH_PHRASES,
    ("second", "hosp"): _LATER_IN_STAY_PHRASES,
    ("second", "interval"): ("within {} after", "in the {} after", "in the {} following"),
    ("day", "day"): ("on the same day as", "the same day as"),
    ("day", "month"): _LATER_IN_MONTH_PHRASES,
    ("day", "hosp"): _LATER_IN_STAY_PHRASES,
    ("day", "interval"): ("within {} after", "in the {} after", "in the {} following"),
    ("visit", "hosp"): ("during the same admission as", "in the same hospital stay as"),
    ("visit", "interval"): (
        "on a later admission within {} of",
        "during a later stay within {} of",
    ),
}
_SAME_DAY_HINT = "An event on the same date is not later."
_WITHIN_HINTS: dict[tuple[Precision, str], str] = {
    ("day", "day"): "The two events have the same date, in either order.",
    ("day", "month"): _SAME_DAY_HINT,
    ("day", "hosp"): _SAME_DAY_HINT,
    ("day", "interval"): "Compare dates: the later event is from 1 day to {} after the earlier.",
    ("visit", "hosp"): "The two events are in one hospital stay, in either order.",
    ("visit", "interval"): (
        "The later event is in another hospital stay, and its date is at most {} after the "
        "earlier event's date."
    ),
}


def format_within_phrases(precision: Precision, name: str, duration: str = "") -> list[str]:
    """Return equivalent phrases for the `within` filter `name`. An interval needs `duration`."""
    return [phrase.format(duration) for phrase in _WITHIN_PHRASES[precision, name]]


def format_within_hint(precision: Precision, name: str, duration: str = "") -> str:
    """Return what the phrases of a `within` filter leave unsaid at `precision`, or ""."""
    return _WITHIN_HINTS.get((precision, name), "").format(duration)


def format_filter_phrases(
    time_filter: TimeFilter, period_start: datetime, period_end: datetime, units_ago: int
) -> FilterPhrases:
    """Return equivalent adverbial phrases for the filter, such as "in March 2105".

    Absolute and mixed filters name the period [`period_start`, `period_end`). Relative "since"
    and "until" filters use `units_ago`.
    """
    if time_filter.category == "none":
        return "", "", ""
    if time_filter.category == "visit":
        return _format_visit_phrases(time_filter)
    if time_filter.category == "abs":
        return _format_absolute_phrases(time_filter, period_start, period_end)
    if time_filter.category == "mix":
        return _format_mixed_phrases(time_filter, period_start)
    if time_filter.is_open_ended:
        return _format_duration_phrases(time_filter, units_ago)
    return _format_recent_period_phrases(time_filter)


def _format_duration_phrases(time_filter: TimeFilter, units_ago: int) -> FilterPhrases:
    unit, duration = time_filter.unit, f"{units_ago} {time_filter.unit}s"
    if time_filter.relation == "since":
        if units_ago > 1:
            return f"in the past {duration}", f"in the last {duration}", f"in the past {duration}"
        # "The last month" would name a calendar period.
        period = "24 hours" if unit == "day" else unit
        return f"in the past {period}", f"within the past {period}", f"in the past {period}"
    if units_ago == 1:
        duration = "24 hours" if unit == "day" else f"a {unit}"
    # An alternative reading covers the boundary, so "more than" and "at least" agree.
    return f"more than {duration} ago", f"over {duration} ago", f"more than {duration} ago"


def _format_recent_period_phrases(time_filter: TimeFilter) -> FilterPhrases:
    if time_filter.unit == "day":
        phrase = "today" if time_filter.relation == "this" else "yesterday"
    else:
        phrase = f"{time_filter.relation} {time_filter.unit}"
    return phrase, phrase, phrase


def _format_visit_phrases(time_filter: TimeFilter) -> FilterPhrases:
    adjective = "current" if time_filter.relation == "cur" else time_filter.relation
    determiner = "this" if time_filter.relation == "cur" else f"the {adjective}"
    if time_filter.unit == "icu_stay":
        return (
            f"during their {adjective} ICU stay",
            f"during {determiner} ICU stay",
            f"during their {adjective} ICU admission",
        )
    return (
        f"during their {adjective} hospital stay",
        f"during {determiner} admission",
        f"during their {adjective} admission",
    )


def _format_dates(unit: str, start: datetime) -> FilterPhrases:
    """Return three notations of the year, month or day that begins at `start`."""
    year, month, day = start.year, MONTH_NAMES[start.month - 1], start.day
    return {
        "year": (f"{year}", f"{year}", f"{year}"),
        "month": (f"{month} {year}", f"{start:%m/%Y}", f"{month[:3]} {year}"),
        "day": (f"{month} {day}, {year}", f"{start:%Y-%m-%d}", f"{day} {month[:3]} {year}"),
    }[unit]


def _format_absolute_phrases(
    time_filter: TimeFilter, start: datetime, end: datetime
) -> FilterPhrases:
    if time_filter.relation == "until":  # "up to the end of 2103" is "before 2104"
        first, second, third = _format_dates(time_filter.unit, end)
        return f"before {first}", f"before {second}", f"prior to {third}"
    first, second, third = _format_dates(time_filter.unit, start)
    if time_filter.relation == "since":
        return f"since {first}", f"since {second}", f"since {third}"
    if time_filter.unit == "day":
        return f"on {first}", f"on {second}", f"on {third}"
    return f"in {first}", f"in {second}", f"during {third}"


def _format_mixed_phrases(time_filter: TimeFilter, start: datetime) -> FilterPhrases:
    month, day = MONTH_NAMES[start.month - 1], start.day
    period = f"{time_filter.relation} {time_filter.outer_unit}"
    if time_filter.unit == "month":
        return f"in {month} {period}", f"in {month} of {period}", f"during {month} {period}"
    ordinal_day = f"{day}{_ORDINAL_SUFFIX_BY_DAY.get(day, 'th')}"
    if time_filter.outer_unit == "month":
        phrase = f"on the {ordinal_day} of {period}"
        return phrase, phrase, phrase
    return (
        f"on {month} {day} {period}",
        f"on {month} {ordinal_day} of {period}",
        f"on {month[:3]} {day} {period}",
    )
