"""Learn the SQL condition of each concept's phrase from training records, and exchange it."""

import re
from collections.abc import Iterator

from templates.terminology.selection import DEFINITION_PATTERN

_STRING = r"'(?:[^']|'')*'"
_COLUMN = r"""(?:\w+\.)?(?:\w+|"[^"]+")"""
_LIST = rf"IN \({_STRING}(?:, {_STRING})*\)"
_TEST = rf"(?:SUBSTR(?:ING)?\({_COLUMN}, 1, \d+\)|{_COLUMN}) {_LIST}"
_QUALIFIER = rf"(?:COALESCE\({_COLUMN}, ''\)|{_COLUMN})"
# The condition that `Selection.format_sql` writes.
_CONDITION_PATTERN = re.compile(
    rf"\({_TEST}(?: OR {_TEST})+\)|{_TEST}(?: OR {_TEST})*"
    rf"(?: AND (?:{_QUALIFIER} NOT|NOT {_QUALIFIER}) {_LIST})?"
)
_STRING_PATTERN = re.compile(_STRING)
# Matches a string, or else a column with its table's alias, if it has one.
_COLUMN_PATTERN = re.compile(
    rf"""{_STRING}|(?P<alias>\w+\.)?(?P<name>\b(?!NOT\b)\w+|"[^"]+")(?=, 1,|, ''\)| IN | NOT IN )"""
)


def iter_concept_conditions(hint: str, query: str) -> Iterator[tuple[str, str]]:
    """Yield each phrase that `hint` defines, with its condition in `query`, less table aliases."""
    for definition in DEFINITION_PATTERN.finditer(hint):
        for condition in _CONDITION_PATTERN.findall(query):
            values = (text[1:-1].replace("''", "'") for text in _STRING_PATTERN.findall(condition))
            if all(f'"{value}"' in definition["members"] for value in values if value):
                yield definition["phrase"], _replace_aliases(condition, {})
                break


def find_first_column(condition: str) -> str:
    """Return the name of the column that holds the names or codes of `condition`."""
    return next(iter(_find_aliases(condition)), "")


def replace_conditions(query: str, replacements: dict[str, str]) -> str | None:
    """Replace conditions, which are given without aliases. Return None if `query` lacks one."""
    missing_conditions = set(replacements)

    def replace_condition(match: re.Match[str]) -> str:
        if (condition := _replace_aliases(match[0], {})) not in replacements:
            return match[0]
        missing_conditions.discard(condition)
        return _replace_aliases(replacements[condition], _find_aliases(match[0]))

    query = _CONDITION_PATTERN.sub(replace_condition, query)
    return None if missing_conditions else query


def _find_aliases(condition: str) -> dict[str, str]:
    matches = _COLUMN_PATTERN.finditer(condition)
    return {match["name"]: match["alias"] or "" for match in matches if match["name"]}


def _replace_aliases(condition: str, alias_by_column: dict[str, str]) -> str:
    """Give each column its alias in `alias_by_column`, and any other column the last alias."""
    default_alias = next(reversed(alias_by_column.values()), "")

    def replace_column(match: re.Match[str]) -> str:
        name = match["name"]
        return alias_by_column.get(name, default_alias) + name if name else match[0]

    return _COLUMN_PATTERN.sub(replace_column, condition)
