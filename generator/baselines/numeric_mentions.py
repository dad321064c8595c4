"""Find the ids, numbers, dates and durations in a question, and derive their SQL literals."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from generator.baselines.mentions import Mention, erase_mentions
from templates.compiler.time_phrases import MONTH_NAMES

DURATION_TYPES = ("years", "months", "days")

_MONTH_NUMBER_BY_NAME = {
    spelling: number
    for number, name in enumerate(MONTH_NAMES, 1)
    for spelling in (name.lower(), name.lower()[:3])
}
_YEAR_PREFIXES = (
    "in",
    "of",
    "during",
    "year",
    "after",
    "before",
    "from",
    "later than",
    "since",
    "to",
)
_PATTERN_BY_PLACEHOLDER = {
    "year": r"(?P<year>(?:19|2[0-2])\d\d)",
    "month": r"(?P<month>\d\d?)",
    "month_name": rf"(?P<month_name>{'|'.join(_MONTH_NUMBER_BY_NAME)})",
    "day": r"(?P<day>\d\d?)",
    "ordinal": "(?:st|nd|rd|th)",
    "amount": r"(?P<amount>\d{1,4})",
    "after_year_prefix": f"(?:{'|'.join(f'(?<={prefix} )' for prefix in _YEAR_PREFIXES)})",
}
# The patterns are tried in this order, and text that one matches is hidden from the later ones.
_MENTION_PATTERNS = [
    (value_type, re.compile(rf"(?<![\w.])(?:{form.format(**_PATTERN_BY_PLACEHOLDER)})(?!\w|\.\d)"))
    for value_type, form in (
        ("moment", r"{year}-{month}-{day} \d\d:\d\d:\d\d"),
        ("id", r"(?<=patient )[\w-]*\d[\w-]*"),
        ("date", "{year}-{month}-{day}"),
        ("date", "{day}{ordinal}? (?:of )?{month_name},? {year}"),
        ("date", "{month_name} {day}{ordinal}?,? {year}"),
        ("month", "{month}/{year}"),
        ("month", "{month_name} (?:of )?{year}"),
        ("day_of_year", "{day}{ordinal}? (?:of )?{month_name}"),
        ("day_of_year", "{month_name} {day}{ordinal}?"),
        ("month_of_year", "{month_name}(?= (?:of|this|last) )"),
        ("day_of_month", "{day}{ordinal}"),
        ("day_of_month", "(?<=day ){day}(?= of)"),
        ("years", "{amount} years?"),
        ("months", "{amount} months?"),
        ("days", "{amount} days?"),
        ("year", "{after_year_prefix}{year}"),
        ("id", r"\d{{5,}}"),
        ("number", r"-?\d+(?:\.\d+)?"),
    )
]
# Every mention starts at a match of this pattern, so no other offset needs to be tried.
_MENTION_START_PATTERN = re.compile(
    rf"(?<![\w.])(?:(?=[-\d]|{'|'.join(_MONTH_NUMBER_BY_NAME)})|(?<=patient ))"
)
_FORMAT_BY_PARTIAL_DATE_TYPE = {"day_of_year": "%m-%d", "month_of_year": "%m", "day_of_month": "%d"}
_DEFAULT_YEAR = 2000  # a leap year, so that 29 February is valid


def find_numeric_mentions(text: str) -> Iterator[Mention]:
    """Yield the mentions in lower-case `text`, in the order of their patterns."""
    offsets = [match.start() for match in _MENTION_START_PATTERN.finditer(text)]
    for value_type, pattern in _MENTION_PATTERNS:
        mentions = []
        previous_end = 0
        for offset in offsets:
            if offset >= previous_end and (match := pattern.match(text, offset)):
                previous_end = match.end()
                with suppress(ValueError):  # the date does not exist
                    literals = _build_sql_literals(value_type, match)
                    mentions.append(Mention(*match.span(), value_type, literals))
        if mentions:
            yield from mentions
            text = erase_mentions(text, mentions)
            offsets = [match.start() for match in _MENTION_START_PATTERN.finditer(text, offsets[0])]


def _build_sql_literals(value_type: str, match: re.Match[str]) -> tuple[str, ...]:
    if value_type in DURATION_TYPES:
        return _build_duration_literals(value_type, int(match["amount"]))
    if value_type in ("moment", "id", "number"):
        return (match[0],)
    return _build_date_literals(value_type, match.groupdict())


def _build_duration_literals(unit: str, amount: int) -> tuple[str, ...]:
    """Return SQLite's date modifiers, the text of an INTERVAL, and the plain number."""
    interval_unit = unit.removesuffix("s").upper()
    literals = (f"-{amount} {unit}", f"+{amount} {unit}", f"{amount} {interval_unit}", str(amount))
    month_count = {"months": amount, "years": 12 * amount}.get(unit)
    if not month_count:
        return literals
    # A SQLite query finds the last day of a month from the start of the following month.
    return *literals, f"{1 - month_count:+} months", f"{1 + month_count:+} months"


def _build_date_literals(value_type: str, parts: dict[str, str]) -> tuple[str, ...]:
    """Return the start and the exclusive end of a period, as dates and as times.

    For a date without a year, return its text.
    """
    if "month_name" in parts:
        month = _MONTH_NUMBER_BY_NAME[parts["month_name"]]
    else:
        month = int(parts.get("month", 1))
    start = datetime(int(parts.get("year", _DEFAULT_YEAR)), month, int(parts.get("day", 1)))
    if "year" not in parts:
        return (start.strftime(_FORMAT_BY_PARTIAL_DATE_TYPE[value_type]),)
    end = {
        "date": start + timedelta(days=1),
        "month": (start + timedelta(days=31)).replace(day=1),
        "year": (start + timedelta(days=366)).replace(day=1),
    }[value_type]
    return str(start.date()), str(end.date()), str(start), str(end)
