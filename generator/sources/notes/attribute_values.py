"""Decide whether an annotated value is of the type that its relation asks for.

Annotators use the nearest label: MACCROBAT's `Dosage` also covers "3 cycles" and "tapered".
"""

import re
from collections.abc import Callable
from functools import lru_cache

NUMBER = (
    r"(?:\d+(?:[.,]\d+)*|[\u00bc-\u00be]|\b(?:one|two|three|four|five|six|seven|eight|nine|ten"
    r"|eleven|twelve|fifteen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|(?<!by )half)\b)"
)
TIME_UNIT = r"(?:min(?:ute)?|h(?:ou)?r|h|d|day|night|w(?:ee)?k|mo(?:nth)?|y(?:ea)?r)s?\b"
REPETITION_UNIT = (
    r"(?:x|(?:cycle|course|round|time|session|fraction|dose|infusion|injection|pulse|treatment"
    r"|administration|line)s?|bolus(?:es)?)\b"
)
# Numbers that do not measure the drug: "3 cycles", "two 3-day courses", "q8h" and "days 1-14".
NON_AMOUNT_NUMBER_PATTERN = re.compile(
    rf"""(?:{NUMBER}(?:[\s,()\u2013-]|\b(?:to|or)\b)*){{1,3}}
    (?:(?:more|further|additional|consecutive|daily|weekly|monthly)\s+)*
    (?:{TIME_UNIT}|{REPETITION_UNIT}|(?:st|nd|rd|th|am|pm)\b)
    |\b(?:q|x|d|days?|weeks?|cycles?)\s*\d+(?:\s*(?:[,\u2013-]|and|to|through)\s*\d+)*
    (?![\d.]*\s*(?:[mµμ]?g|mcg|ml|units?)\b)""",
    re.VERBOSE,
)
CONCENTRATION_PATTERN = re.compile(r"[\d.]+\s*%|\b1:\d+")
NUMBER_PATTERN = re.compile(NUMBER)
AMOUNT_PATTERN = re.compile(
    rf"{NUMBER}|\b(?:an?|single) (?:tab|cap|pill|puff|drop|spray|patch|amp|vial|unit|\w*spoon)"
    r"|\bsliding scale"
)
SCHEDULE_PATTERN = re.compile(
    rf"""\b(?:daily|nightly|weekly|monthly|hourly|once|twice|thrice|every|times|[bqt]\.?i\.?[dw]
    |q\.?d|q\s*\d+\w*)\b|(?:/|\bper\s)\s*(?:\d+\s*)?{TIME_UNIT}""",
    re.VERBOSE,
)
COUNT_ONLY_PATTERN = re.compile(rf"(?:{NUMBER}|several|multiple|many)[\s-]*{REPETITION_UNIT}")
NON_ROUTE_PATTERN = re.compile(
    r"(?:\S+[ -]release )?(?:tablet|capsule|pill|concentrate|emulsion|solution|suspension"
    r"|ointment|cream|powder|syrup)s?|in oxygen.*|repeated|continuous"
)
# A surgical approach, not a site.
NON_SITE_PATTERN = re.compile(r"trans\w+|percutaneous|\w+scopic|intravenous")
# These describe a course or a certainty, not a degree.
NON_SEVERITY_PATTERN = re.compile(
    r"normal|not? .*|(?:\w+ly )?(?:recurr|progress|gradual|worsen|expand|persist|sudden|urgent"
    r"|evident|obvious|improv|intermittent)\w*"
)
RECOVERY_PATTERN = re.compile(r"\b(?:resol|improv|recover|remission|relief|regress)")


@lru_cache(maxsize=100_000)
def is_valid_value(relation: str, text: str) -> bool:
    """Return whether `text`, as the tail of `relation`, answers a question about that relation."""
    check_value = _CHECK_BY_RELATION.get(relation)
    return not check_value or bool(check_value(" ".join(text.lower().split())))


@lru_cache(maxsize=100_000)
def has_schedule(dose_text: str) -> bool:
    """Return whether a dose also states a frequency, as "10 mg daily" and "10 mg/day" do."""
    return bool(SCHEDULE_PATTERN.search(dose_text.lower()))


def _has_amount(text: str) -> bool:
    return bool(AMOUNT_PATTERN.search(NON_AMOUNT_NUMBER_PATTERN.sub(" ", text)))


_CHECK_BY_RELATION: dict[str, Callable[[str], object]] = {
    # A concentration is a strength, but does not say how much was given.
    "dose": lambda text: _has_amount(CONCENTRATION_PATTERN.sub(" ", text)),
    "strength": _has_amount,
    "route": lambda text: not NON_ROUTE_PATTERN.fullmatch(text),
    "frequency": lambda text: not COUNT_ONLY_PATTERN.fullmatch(text),
    "site": lambda text: not NON_SITE_PATTERN.fullmatch(text),
    "severity": lambda text: not NON_SEVERITY_PATTERN.fullmatch(text),
    **dict.fromkeys(("causes", "leads_to"), lambda text: not RECOVERY_PATTERN.search(text)),
    "size": NUMBER_PATTERN.search,
    # "Day of" and "months ago" are fragments of a date.
    "date": lambda text: not re.fullmatch(r".* of|(?:day|week|month|year)s \w+", text),
    "age": lambda text: NUMBER_PATTERN.search(text) or re.search(r"newborn|neonate|teen\b", text),
}
