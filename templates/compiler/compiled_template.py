"""A template that is compiled for one database: all that the stages need from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from templates.common.modalities import TABLE_ITEM_MODALITIES
from templates.compiler.jinja_context import get_phrase_forms
from templates.compiler.mutants import QueryVariant
from templates.compiler.query import CompiledQuery
from templates.compiler.resolved_template import find_question_slots
from templates.compiler.slots import (
    OperationSlot,
    Slot,
    TermSource,
    ValueSlot,
    WindowSlot,
    WitnessQuery,
)
from templates.compiler.support_rule import SupportRule
from templates.composition.clause_slot import ClauseSlot
from templates.language.model import (
    AnswerType,
    Cap,
    ExtraField,
    QuotaLimit,
    Scope,
    Swap,
    Unanswerable,
)
from templates.language.wordings import Wording
from templates.terminology.member_table import MemberTable


@dataclass(frozen=True)
class CompiledField:
    """An additional record field. `query` is set if the field is defined by SQL."""

    spec: ExtraField
    query: CompiledQuery | None = None


@dataclass(frozen=True)
class CompiledTemplate:
    """Everything that generation needs from one template, for one database and dialect."""

    id: str
    family: str
    location: str  # `file:line` of the id
    is_builtin: bool
    modality: str
    scope: Scope
    answer_type: AnswerType | None  # None if unanswerable
    witness_queries: Mapping[str, WitnessQuery]
    slots: Mapping[str, Slot]  # those of the question, and any that only affect sampling
    wordings: tuple[Wording, ...]
    query: CompiledQuery | None  # None if unanswerable
    guards: Mapping[str, str]  # conditions in batch SQL, by the drop reason for failing them
    fields: Mapping[str, CompiledField]
    distinct_groups: tuple[tuple[str, ...], ...]
    near_misses: tuple[str | Swap, ...] | None  # None for the default near misses
    balance_by: tuple[str, ...]
    cap: Cap | None
    max_rows: int
    unanswerable: Unanswerable | None
    original_id: str | None = None  # the answerable template that this one is an edit of
    # Batch queries, cheapest first, that find the candidates that an irregular row could affect.
    irregularity_probe_sqls: tuple[str, ...] = ()
    quota_limit: QuotaLimit | None = None
    variants: tuple[QueryVariant, ...] = ()  # its mutants and alternative readings
    support: SupportRule = field(default_factory=SupportRule)
    hint: str = ""  # the family's sentences, with masks for their slots
    # The rest of the hint. It has stored names, so it is not sent to a paraphrasing model.
    concept_definitions: str = ""
    ignores_visit_order: bool = False  # whether it may ask about a patient with unordered visits

    @cached_property
    def question_slot_names(self) -> list[str]:
        """The names of the question's slots, in the order of their declaration."""
        question_slots = find_question_slots(self.wordings[0], self.modality)
        return [name for name in self.slots if name in question_slots]

    @property
    def signature(self) -> tuple[str, ...]:
        """A key that is equal for two templates that can publish the same queries."""
        if not self.query:
            return (self.id,)
        options = (slot.concepts for slot in self.value_slots.values() if slot.concepts)
        concept_names = (name for option in options for name in option.phrases_by_name)
        clauses = (str(slot.clause) for slot in self.clause_slots.values())
        return (*self.query.signature, *concept_names, *clauses)

    @cached_property
    def valid_masks(self) -> list[str]:
        """Every `slot` and `slot.form` that a wording may use."""
        return [
            name if form == "default" else f"{name}.{form}"
            for name in self.question_slot_names
            for form in get_phrase_forms(self.slots[name])
        ]

    @cached_property
    def value_slots(self) -> dict[str, ValueSlot]:
        """The slots that take their values from witnesses, by name."""
        return {name: slot for name, slot in self.slots.items() if isinstance(slot, ValueSlot)}

    @cached_property
    def term_sources(self) -> dict[str, TermSource]:
        """The source of the words of each slot whose value is a key, by the slot's name."""
        concepts = {name: slot.concepts for name, slot in self.value_slots.items() if slot.concepts}
        return {**concepts, **self.clause_slots}

    @cached_property
    def clause_slots(self) -> dict[str, ClauseSlot]:
        """The slots for the clauses of a composed template, by name."""
        return {name: slot for name, slot in self.slots.items() if isinstance(slot, ClauseSlot)}

    @cached_property
    def member_tables(self) -> list[MemberTable]:
        """The tables that the batch queries read, and that the database does not have."""
        tables = [slot.concepts.table for slot in self.value_slots.values() if slot.concepts]
        return [*tables, *(v.member_table for v in self.variants if v.member_table)]

    @cached_property
    def kind_by_name_slot(self) -> dict[str, str | None]:
        """The question's slots that may hold a name from the clinical tables.

        Each has the kind of its item, or else its role, which selects the rules for its names.
        """
        if self.modality not in TABLE_ITEM_MODALITIES:
            return {}
        return {
            name: self.witness_queries[slot.witness].kind if slot.role == "item" else slot.role
            for name, slot in self.value_slots.items()
            if name in self.question_slot_names and not (slot.is_identity or slot.visual_tag)
        }

    @cached_property
    def item_slot_names(self) -> list[str]:
        """The slots of `kind_by_name_slot` that have the role `item`."""
        return [name for name in self.kind_by_name_slot if self.value_slots[name].role == "item"]

    @cached_property
    def paired_slot_names(self) -> list[str]:
        """The item slots and, if there is one, the X-ray finding that the question names."""
        finding_slot_names = [
            name
            for name, slot in self.value_slots.items()
            if slot.role == "finding" and slot.visual_tag and name in self.question_slot_names
        ]
        return [*finding_slot_names, *self.item_slot_names] if self.item_slot_names else []

    @cached_property
    def operation_slots(self) -> dict[str, OperationSlot]:
        """The operation and `within` slots, by name."""
        return {name: slot for name, slot in self.slots.items() if isinstance(slot, OperationSlot)}

    @cached_property
    def window_slots(self) -> dict[str, WindowSlot]:
        """The window slots, by name."""
        return {name: slot for name, slot in self.slots.items() if isinstance(slot, WindowSlot)}
