"""A set of stored items as plain lists, which published SQL and hints state."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from templates.common.sql_quoting import quote_literal
from templates.language.schema_map import CODE_ROLE

# Matches each sentence of `Selection.format_definition` in a hint.
DEFINITION_PATTERN = re.compile(r'Here, "(?P<phrase>.+?)" means any (?P<members>.+?)(?=Here, "|$)')


@dataclass(frozen=True)
class Selection:
    """The rows whose `role` is in `values`, or starts with one of `prefixes`.

    Attributes:
        role: `item` or `CODE_ROLE`.
        qualifier_role: `route`, `unit` or `CODE_ROLE`, if some values of that role are excluded.
        excluded_qualifiers: Those values. An empty string stands for NULL too.
        has_null_qualifier: Whether a row with one of `values` has NULL in that role.
    """

    role: str
    values: tuple[str, ...]
    prefixes: tuple[str, ...] = ()
    qualifier_role: str = ""
    excluded_qualifiers: tuple[str, ...] = ()
    has_null_qualifier: bool = False

    def __bool__(self) -> bool:
        return bool(self.values or self.prefixes)

    def format_sql(self, column_by_role: Mapping[str, str]) -> str:
        """Return a condition that is valid in every dialect, and safe as an operand of AND."""
        column = column_by_role[self.role]
        prefixes_by_length = defaultdict(list)
        for prefix in self.prefixes:
            prefixes_by_length[len(prefix)].append(prefix)
        alternatives = [
            f"SUBSTR({column}, 1, {length}) IN ({_format_literals(prefixes)})"
            for length, prefixes in sorted(prefixes_by_length.items())
        ]
        if self.values:
            alternatives.append(f"{column} IN ({_format_literals(self.values)})")
        sql = " OR ".join(alternatives) or "FALSE"
        if self.excluded_qualifiers:
            qualifier = column_by_role[self.qualifier_role]
            if self.has_null_qualifier:
                qualifier = f"COALESCE({qualifier}, '')"
            return f"{sql} AND {qualifier} NOT IN ({_format_literals(self.excluded_qualifiers)})"
        return f"({sql})" if len(alternatives) > 1 else sql

    def format_definition(self, phrase: str, kind: str) -> str:
        """Return the sentence of a hint that defines `phrase` as the selected rows of `kind`."""
        verb_by_values = {"starts with": self.prefixes, "is": self.values}
        tests = [f"{verb} {_format_options(v)}" for verb, v in verb_by_values.items() if v]
        subject = "code" if self.role == CODE_ROLE else "name"
        text = f"any {kind.replace('_', ' ')} record whose {subject} {', or '.join(tests)}"
        if self.excluded_qualifiers:
            options = _format_options(self.excluded_qualifiers)
            role = "code" if self.qualifier_role == CODE_ROLE else self.qualifier_role
            text += f", unless its {role} is {options}"
        return f'Here, "{phrase}" means {text}.'


def _format_literals(values: Iterable[str]) -> str:
    return ", ".join(map(quote_literal, values))


def _format_options(values: Iterable[str]) -> str:
    *others, last = (f'"{value}"' if value else "missing" for value in values)
    return f"{', '.join(others)} or {last}" if others else last
