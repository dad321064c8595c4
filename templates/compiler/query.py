"""A compiled query, and the notation for slots and parameters in its SQL.

A template's SQL is compiled to two forms. The batch SQL answers many candidates at once, and reads
their slot values from the parameter table. The published SQL has placeholders, which are filled
with literals for each question.
"""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Any

from sqlglot import exp

from templates.common.placeholders import (
    PLACEHOLDER_PATTERN,
    PLACEHOLDER_START,
    convert_identifiers_to_placeholders,
    format_placeholder_identifier,
)
from templates.compiler.dialects import Dialect, SqlNode, parse_statement
from templates.compiler.slots import Slot, ValueSlot, WindowSlot
from templates.compiler.time_filters import ID_ROLE_BY_VISIT_KIND
from templates.compiler.translation import to_dialect_sql
from templates.language.irregular_table import IrregularTable
from templates.language.schema_map import SchemaMap
from templates.terminology.resolution import DatabaseConcepts

PARAMETER_TABLE = "ehrqa_parameters"
GUARD_PREFIX = "require_"
DEFAULT_MIN_SUPPORT = 5
# Matches the function name that `format_slot_call` writes. The groups are the slot and the form.
SLOT_CALL_PATTERN = re.compile(r"__call_(\w+?)__(\w+)")
ARGUMENT_PATTERN = re.compile(r"\{(\d)\}")  # in the SQL of a choice
_NAMED_PLACEHOLDER_PATTERN = re.compile(rf"{PLACEHOLDER_START}(slot|text):\w+")


@dataclass(frozen=True)
class CompileTarget:
    """The database, current time and published dialect that templates are compiled for."""

    schema: SchemaMap
    now: datetime
    dialect: Dialect = "sqlite"
    irregular_tables: Mapping[str, IrregularTable] = field(default_factory=dict)
    min_support: int = 1  # the number of patients that a cohort's ranking, rate or mean needs
    # Lower-case (table, column) pairs that have no NULL, and so need no NULLS LAST as sort keys.
    non_null_columns: frozenset[tuple[str, str]] = frozenset()
    has_lower_case_names: bool = False  # whether no name in the database has a capital
    concepts: DatabaseConcepts = field(default_factory=DatabaseConcepts, compare=False, repr=False)
    # The compiled criteria, clauses and measures of composed templates.
    block_cache: dict[Hashable, Any] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )
    batch_sql_cache: dict[str, str] = field(default_factory=dict, compare=False, repr=False)
    stay_filter_cache: dict[tuple[str, Dialect], str] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )

    @property
    def has_gaps(self) -> bool:
        """Whether the source declares that the records of some table are incomplete."""
        return any(table.has_gaps for table in self.irregular_tables.values())

    @property
    def now_sql(self) -> str:
        """The current time as a DuckDB literal."""
        return f"TIMESTAMP '{self.now:%Y-%m-%d %H:%M:%S}'"


@dataclass(frozen=True)
class ChoiceFragment:
    """A part of the published SQL that depends on the choice of an operation slot."""

    slot_name: str
    choice_sqls: tuple[str, ...]  # in the order of the slot's choices


@dataclass(frozen=True)
class WindowFragment:
    """A condition in the published SQL that depends on the time filter of a window slot."""

    slot_name: str
    column_by_role: Mapping[str, str]
    # The adjacent AND or WHERE, which is omitted with the condition if there is no filter.
    prefix: str = ""
    suffix: str = ""


@dataclass(frozen=True)
class MemberFragment:
    """A condition in the published SQL that a row is in the set that a slot's value names."""

    slot_name: str
    column_by_role: Mapping[str, str]


type Fragment = ChoiceFragment | WindowFragment | MemberFragment


@dataclass(frozen=True)
class LimitForm:
    """The published SQL with ORDER BY and LIMIT for its RANK() filters.

    It is right for a question that passes both checks, because no tie then decides its answer.

    Attributes:
        row_counts: The number of rows that the answer must have, or () for any number.
        row_count_slot_name: If set, `row_counts` has an element for each choice of this slot.
        tie_free_sql: A batch query that must return a row, if the answer alone is no proof.
    """

    published_sql: str
    row_counts: tuple[int, ...] = ()
    row_count_slot_name: str = ""
    tie_free_sql: str | None = None


@dataclass(frozen=True)
class CompiledQuery:
    """The batch and published forms of one query."""

    batch_sql: str
    published_sql: str = ""
    # By the key in a `fragment:key` placeholder of `published_sql`.
    fragments: Mapping[str, Fragment] = field(default_factory=dict)
    tie_probe_sql: str | None = None  # `batch_sql` with its ties broken in the other direction
    limit_form: LimitForm | None = None  # its placeholders also refer to `fragments`

    @property
    def slot_names(self) -> set[str]:
        """The names of the slots in the published SQL."""
        return self._find_slot_names(self.published_sql)

    @property
    def signature(self) -> tuple[str, ...]:
        """The published SQL without slot names; equal if two templates can publish one query."""
        choice_sqls: list[str] = []
        columns: list[str] = []
        for fragment in self.fragments.values():
            if isinstance(fragment, ChoiceFragment):
                choice_sqls += fragment.choice_sqls
            else:
                columns += (type(fragment).__name__, *fragment.column_by_role.values())
        return tuple(
            _NAMED_PLACEHOLDER_PATTERN.sub(PLACEHOLDER_START, sql)
            for sql in (self.published_sql, *choice_sqls, *columns)
        )

    def _find_slot_names(self, sql: str) -> set[str]:
        slot_names = set()
        for placeholder in PLACEHOLDER_PATTERN.findall(sql):
            category, _, name = placeholder.partition(":")
            fragment = self.fragments[name] if category == "fragment" else None
            slot_names.add(fragment.slot_name if fragment else name.partition(".")[0])
            if isinstance(fragment, ChoiceFragment):
                slot_names |= self._find_slot_names("".join(fragment.choice_sqls))
        return slot_names


def format_parameter_column(slot_name: str) -> str:
    """Return the qualified column of the parameter table that holds the slot's value."""
    return f"{PARAMETER_TABLE}.p_{slot_name}"


def format_slot_call(slot_name: str, form: str, arguments: Sequence[object]) -> str:
    """Return the function call that represents a slot's SQL until the query is compiled."""
    return f"__call_{slot_name}__{form}({', '.join(map(str, arguments))})"


def format_either_call(batch: object, published: object) -> str:
    """Return a call that compiles to `batch` in batch SQL and to `published` in published SQL."""
    return format_slot_call("either", "way", (batch, published))


def get_window_roles(slot: WindowSlot) -> list[str]:
    """Return the roles that the filters of `slot` test: `time`, `visit` or `stay`."""
    has_calendar_filter = any(time_filter.is_calendar for time_filter in slot.filters)
    time_roles = ["time"] if has_calendar_filter else []
    return [*time_roles, *(ID_ROLE_BY_VISIT_KIND[kind] for kind in slot.visit_kinds)]


def get_condition_roles(slot: Slot) -> Sequence[str]:
    """Return the roles whose columns a window, a concept or a cohort tests."""
    if isinstance(slot, WindowSlot):
        return get_window_roles(slot)
    return slot.concepts.table.roles if isinstance(slot, ValueSlot) and slot.concepts else ["visit"]


@cache
def parse_pattern(pattern: str) -> SqlNode:
    """Parse the SQL of a choice, with placeholders for its arguments. The tree is shared."""
    return parse_statement(
        ARGUMENT_PATTERN.sub(lambda match: format_placeholder_identifier("arg", match[1]), pattern)
    )


@cache
def translate_expression(pattern: str, dialect: Dialect, may_overflow: bool = False) -> str:
    """Translate the SQL of a choice to `dialect`, and delimit its placeholders.

    `may_overflow` is as in `to_dialect_sql`.
    """
    sql = to_dialect_sql(parse_pattern(pattern).copy(), dialect, may_overflow=may_overflow)
    return convert_identifiers_to_placeholders(sql)


def needs_parentheses(root_type: type, parent: SqlNode) -> bool:
    """Return whether an expression of `root_type` needs parentheses as a child of `parent`."""
    operator_types = exp.Binary | exp.Unary | exp.Between | exp.In
    if not issubclass(root_type, operator_types) or issubclass(root_type, exp.Paren):
        return False
    if isinstance(parent, exp.Connector):
        return issubclass(root_type, exp.Or)
    if isinstance(parent, exp.Predicate):
        return issubclass(root_type, exp.Predicate | exp.Connector | exp.Not)
    return isinstance(parent, operator_types) and not isinstance(parent, exp.Paren)
