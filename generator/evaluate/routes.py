"""Recognise the spellings of a route of administration."""

import re
from functools import lru_cache

lazy import sqlglot
lazy from sqlglot import exp

from generator.storage.records import Record

# Only spellings of the same route are listed. "iv drip" and "iv bolus" are different answers.
SPELLINGS_BY_ROUTE = {
    "oral": ("po", "orally", "by mouth", "per os"),
    "intravenous": ("iv", "intravenously"),
    "intravenous drip": ("iv drip",),
    "intravenous bolus": ("iv bolus",),
    "intravenous push": ("iv push", "ivp"),
    "intravenous piggyback": ("iv piggyback", "ivpb"),
    "subcutaneous": ("sc", "sq", "subq", "subcut", "subcutaneously"),
    "intramuscular": ("im", "intramuscularly"),
    "intradermal": ("id", "intradermally"),
    "intrathecal": ("it", "intrathecally"),
    "inhaled": ("ih", "inh", "inhalation", "by inhalation"),
    "nebulized": ("neb", "nebulised", "nebulizer", "nebuliser"),
    "rectal": ("pr", "rectally", "per rectum"),
    "sublingual": ("sl", "sublingually"),
    "topical": ("tp", "top", "topically"),
    "transdermal": ("td", "transdermally"),
    "nasogastric": ("ng", "ngt", "ng tube", "nasogastric tube"),
    "orogastric": ("og", "ogt", "og tube", "orogastric tube"),
    "nasal": ("nu", "nas", "nasally", "intranasal", "intranasally"),
    "vaginal": ("vg", "pv", "vaginally"),
    "both eyes": ("ou",),
    "right eye": ("od",),
    "left eye": ("os",),
}

_SEPARATOR_PATTERN = re.compile(r"[\s.-]+|\broute$")
_ROUTE_BY_SPELLING = {
    _SEPARATOR_PATTERN.sub("", spelling): route
    for route, spellings in SPELLINGS_BY_ROUTE.items()
    for spelling in (route, *spellings)
}
_ROUTE_TEMPLATE_PATTERN = re.compile(r"(?:^|\.|nth_)route")


def normalize_route(text: str) -> str | None:
    """Return the standard name of the lower-case `text`, or None if it is not a known route.

    Alternatives, as in "po/ng", are sorted.
    """
    spellings = (_SEPARATOR_PATTERN.sub("", part) for part in re.split(r"/| or ", text))
    routes = {_ROUTE_BY_SPELLING.get(spelling, "") for spelling in spellings}
    return None if "" in routes else "/".join(sorted(routes))


def has_route_answer(record: Record) -> bool:
    """Return whether `record` asks for routes, by its template's id or its result's columns.

    In other answers, such as the items of an intake, "oral" and "po" are different names.
    """
    if _ROUTE_TEMPLATE_PATTERN.search(str(record.get("template_id"))):
        return True
    query = record.get("query") or ""
    return "route" in query.lower() and _has_route_column(query)


@lru_cache(maxsize=16)
def _has_route_column(sql: str) -> bool:
    try:
        tree = sqlglot.parse_one(sql, read="sqlite")
    except sqlglot.errors.SqlglotError:
        return False
    return isinstance(tree, exp.Query) and any(
        "route" in output.sql().lower() for output in tree.selects
    )
