"""The witnesses and slots of a template, after they are resolved against one schema map."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import ClassVar, Protocol

from templates.common.paths import TEMPLATES_DIRECTORY
from templates.common.yaml_file import read_yaml
from templates.compiler.time_filters import ID_ROLE_BY_VISIT_KIND, TimeFilter
from templates.compiler.within_filters import WithinFilter
from templates.composition.clause_slot import ClauseSlot
from templates.language.model import Choice, Operation
from templates.terminology.member_table import MemberTable
from templates.terminology.resolution import ResolvedConcept
from templates.terminology.tokens import Term, pluralize_phrase, remove_article

# A value of one of these roles identifies a patient, or something that belongs to one patient.
IDENTITY_ROLES = ("patient", "visit", "stay", "study", "image", "note")
# In an image template, the prefix of a slot's name determines its key in the record's `v_tag`.
VISUAL_TAG_BY_SLOT_PREFIX = {"finding": "attribute", "category": "category", "region": "object"}
BARE_FORM = "bare"  # a concept's phrase without its article
PLURAL_FORM = "plural"  # a phrase for several members of a concept


@dataclass(frozen=True)
class WitnessQuery:
    """The rows to sample a witness from, and its relation to an earlier witness, its parent."""

    name: str
    kind: str | None
    sql: str = ""
    parent_name: str | None = None
    # The roles that must equal the parent's. None means the patient, if the rows have one.
    shared_roles: tuple[str, ...] | None = None
    time_direction: int = 0  # 1: later than the parent; -1: earlier; 0: either


class TermSource(Protocol):
    """Gives the words for a slot whose values are keys, and not text to print."""

    def get_term(self, key: str) -> Term:
        """Return the words for the value `key`."""


@dataclass(frozen=True)
class ConceptOptions:
    """The concepts that an item slot can take. The slot's value is the name of one of them.

    Attributes:
        table: Their members, for batch SQL.
        sampled_names: The concepts that generation asks about.
    """

    table: MemberTable
    sampled_names: tuple[str, ...] = ()
    phrases_by_name: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    concepts: Mapping[str, ResolvedConcept] = field(default_factory=dict, repr=False)

    def get_term(self, key: str) -> Term:
        """Return the phrases and the definition of the concept `key`."""
        phrases = self.phrases_by_name[key]
        return Term(
            {
                "default": phrases,
                BARE_FORM: list(map(remove_article, phrases)),
                PLURAL_FORM: list(map(pluralize_phrase, phrases)),
            },
            list(map(self.concepts[key].format_hint, phrases)),
        )


@dataclass(frozen=True)
class ValueSlot:
    """A slot that takes the value of one role from a witness."""

    witness: str
    role: str
    is_moment: bool = False  # declared with `at`: the exact time of the witness
    visual_tag: str | None = None
    concepts: ConceptOptions | None = None  # set if it takes a concept, and not a stored name

    @property
    def is_identity(self) -> bool:
        """Whether the value identifies one patient."""
        return self.role in IDENTITY_ROLES or self.is_moment


@dataclass(frozen=True)
class OperationSlot:
    """A slot with a fixed list of choices. A `within` slot is one, with a choice per filter."""

    operation_name: str
    choices: Mapping[str, Choice]
    batch_sql_by_form: Mapping[str, str]
    # The remaining fields are set only for a `within` slot.
    witness_pair: tuple[str, str] | None = None  # the earlier and the later witness
    within_filters: tuple[WithinFilter, ...] = ()  # in the order of `choices`
    has_visits: bool = False  # whether both witnesses have the role `visit`

    @property
    def is_time_filter(self) -> bool:
        """Whether the choices select events by time, as those of `order` and `within` do."""
        return any(choice.tag for choice in self.choices.values())


@dataclass(frozen=True)
class WindowSlot:
    """A slot that restricts the events of a witness to a period or a stay."""

    witness: str
    filters: tuple[TimeFilter, ...]

    @property
    def visit_kinds(self) -> list[str]:
        """The kinds of stay that the filters can select."""
        units = {time_filter.unit for time_filter in self.filters}
        return [kind for kind in ID_ROLE_BY_VISIT_KIND if kind in units]


@dataclass(frozen=True)
class CohortSlot:
    """The admissions that a measure is about. A composed template has `ClauseSlot`s instead."""

    FORMS: ClassVar[tuple[str, ...]] = ("default", "intro", "patients_had")


Slot = ValueSlot | OperationSlot | WindowSlot | CohortSlot | ClauseSlot


@cache
def load_builtin_operations() -> dict[str, Operation]:
    """Return the operations of operations.yaml by name. The result is cached."""
    return read_yaml(TEMPLATES_DIRECTORY / "operations.yaml").parse_as(dict[str, Operation])
