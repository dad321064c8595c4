"""The slot of one clause. Its value is a key that names an option, a count and a period."""

import hashlib
import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from templates.composition.clauses import TIMINGS, Clause
from templates.terminology.tokens import Term

KEY_SEPARATOR = "; "
PHRASE_FORMS = ("noun", "did")
# A clause's condition has these names in place of its CTEs and their columns. Each is one word,
# because a table's published alias consists of its initials.
TOKEN_PATTERN = re.compile(r"\b(event|anchor)(table|visit|time)token\b")


@dataclass(frozen=True)
class EventQuery:
    """A criterion's SQL for one option. It selects `visit`, and perhaps then `time`.

    Attributes:
        column_names: The names by which a clause reads the published query's columns.
        needs_column_list: Whether the CTE must declare those names.
        wide_batch_sql: The batch SQL with borderline members, if that differs.
        probe_sql: A query for the admissions that an irregular row could add or remove.
        gap_probe_sql: The same, and also for those in which a gap could hide an event.
    """

    published_sql: str
    column_names: tuple[str, ...]
    needs_column_list: bool
    batch_sql: str
    wide_batch_sql: str | None
    probe_sql: str | None
    gap_probe_sql: str | None


@dataclass(frozen=True)
class CriterionOption:
    """One option of a criterion, such as the drug class "opioid", compiled for one database."""

    key: str
    cte_name: str
    words: Mapping[str, str]
    hint: str
    untimed_query: EventQuery
    timed_query: EventQuery | None  # None if its events have no exact time


class ClauseValue(NamedTuple):
    """The indices into a slot's `shape` that one key stands for."""

    option: int
    repeat: int
    hours: int
    anchor: int


class ClauseSql(NamedTuple):
    """The published SQL of one key: a condition that follows a visit column, and its CTEs."""

    condition: str
    ctes: tuple[tuple[str, str], ...]  # each name with its definition


@dataclass(frozen=True, eq=False)
class ClauseSlot:
    """A clause with the options of its criteria. Templates with the same clause share one.

    Attributes:
        conditions: The published SQL by repeat count and hours, with tokens for the CTEs.
        timing_sqls: By hours: batch SQL over `eventtabletoken` and `anchortabletoken`, which
            counts the certain, possible and stored events of each option, anchor and admission.
        weaker_slots: By the kind of mutant: the slots that together replace this one.
        topics: The option keys of each topic.
        digest: A hash of the fields that `repr` omits.
    """

    clause: Clause
    digest: str
    options: tuple[CriterionOption, ...] = field(repr=False)
    anchors: tuple[CriterionOption, ...] = field(repr=False)
    conditions: Mapping[tuple[int, int], str] = field(repr=False)
    timing_sqls: Mapping[int, str] = field(repr=False)
    weaker_slots: Mapping[str, tuple[ClauseSlot, ...]] = field(repr=False)
    topics: Sequence[Sequence[str]] = field(repr=False)
    _sql_by_key: dict[str, ClauseSql] = field(default_factory=dict, repr=False)
    _term_by_key: dict[str, Term] = field(default_factory=dict, repr=False)

    @property
    def shape(self) -> tuple[int, int, int, int]:
        """The number of values of each field of `ClauseValue`."""
        counts, hours = self.clause.repeat_counts, self.clause.hour_counts
        return len(self.options), len(counts), len(hours), len(self.anchors) or 1

    def format_key(self, value: ClauseValue) -> str:
        """Return the key of `value`, such as "opioid; at least 2; 24 hours"."""
        return KEY_SEPARATOR.join(
            parts[index] for parts, index in zip(self._key_parts, value, strict=True) if parts
        )

    def parse_key(self, key: str) -> ClauseValue:
        """Return the value of which `key` is the key."""
        texts = iter(key.split(KEY_SEPARATOR))
        return ClauseValue(*(parts.index(next(texts)) if parts else 0 for parts in self._key_parts))

    def get_term(self, key: str) -> Term:
        """Return the phrases of `key`, and its definitions. The result is cached."""
        if key not in self._term_by_key:
            self._term_by_key[key] = self._build_term(self.parse_key(key))
        return self._term_by_key[key]

    def get_sql(self, key: str) -> ClauseSql:
        """Return the published SQL of `key`. The result is cached."""
        if key not in self._sql_by_key:
            self._sql_by_key[key] = self._build_sql(self.parse_key(key))
        return self._sql_by_key[key]

    def get_query(self, option: CriterionOption) -> EventQuery:
        """Return the form of the option's query that this clause reads."""
        return (
            option.timed_query
            if self.clause.timing and option.timed_query
            else option.untimed_query
        )

    @cached_property
    def _key_parts(self) -> tuple[list[str], ...]:
        def list_keys(options: Iterable[CriterionOption]) -> list[str]:
            return [option.key.replace(";", ",") for option in options]

        return (
            list_keys(self.options),
            [f"at least {count}" for count in self.clause.repeat_counts if count > 1],
            [f"{hours} hours" for hours in self.clause.hour_counts if hours],
            list_keys(self.anchors),
        )

    def _build_term(self, value: ClauseValue) -> Term:
        option, quantifier = self.options[value.option], self.clause.quantifier
        noun, did = option.words["noun"], option.words.get("did")
        if quantifier == "no":
            noun, did = option.words["none"], option.words.get("did_not")
        elif quantifier == "repeated":
            count = self.clause.repeat_counts[value.repeat]
            noun, did = f"at least {count} {option.words['repeated']}", None
        hints, suffix = [option.hint], ""
        if quantifier == "repeated":
            hints.append(f"To count {option.words['repeated']}, count every record.")
        if timing := TIMINGS.get(self.clause.timing):
            hours, anchor = self.clause.hour_counts[value.hours], ""
            if self.anchors:
                anchor = self.anchors[value.anchor].words["anchor"]
                hints.append(self.anchors[value.anchor].hint)
            suffix = " " + timing.phrase.format(hours=hours, anchor=anchor)
            hints.append(timing.hint.format(hours=hours))
        phrases = {"noun": [noun + suffix], "did": [(did or f"had {noun}") + suffix]}
        return Term(phrases, [" ".join(filter(None, hints))])

    def _build_sql(self, value: ClauseValue) -> ClauseSql:
        option_by_role = {"event": self.options[value.option]}
        if self.anchors:
            option_by_role["anchor"] = self.anchors[value.anchor]
        ctes = []
        name_by_token: dict[str, str] = {}
        for role, option in option_by_role.items():
            query = self.get_query(option)
            column_list = f"({', '.join(query.column_names)})" if query.needs_column_list else ""
            ctes.append((option.cte_name, f"{column_list} AS ({query.published_sql})"))
            # The tokens for CTEs remain, because their names must differ within one query.
            names = zip(("visit", "time"), query.column_names, strict=False)
            name_by_token |= {f"{role}{token}token": name for token, name in names}
        count, hours = self.clause.repeat_counts[value.repeat], self.clause.hour_counts[value.hours]
        pattern = self.conditions[count, hours]
        condition = TOKEN_PATTERN.sub(lambda match: name_by_token.get(match[0], match[0]), pattern)
        return ClauseSql(condition, tuple(ctes))


def join_clause_sqls(
    clause_sqls: Iterable[ClauseSql], reserved_names: Container[str]
) -> tuple[str, list[str]]:
    """Return the list of CTEs for one query, and each clause's condition on them."""
    definition_by_name: dict[str, str] = {}
    conditions = []
    for condition, ctes in clause_sqls:
        for role, (name, definition) in zip(("event", "anchor"), ctes, strict=False):
            while (
                name in reserved_names
                or definition_by_name.setdefault(name, definition) != definition
            ):
                name += "_2"
            condition = condition.replace(f"{role}tabletoken", name)
        conditions.append(condition)
    return ", ".join(map("".join, definition_by_name.items())), conditions


def compute_digest(*parts: object) -> str:
    """Return a short hash of the `repr` of `parts`."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
