"""Derive a template's mutants and alternative readings from its slots.

A *mutant* is a wrong query: the template's SQL with one part removed or replaced. An *alternative
reading* is a query that the question's words could also mean. Both are *variants*. A variant
changes a candidate's parameters, the batch SQL, or both. `stages.execution.variants` runs them.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from sqlglot import exp

from templates.compiler.conditions import find_slot_conditions
from templates.compiler.dialects import SqlNode, parse_statement
from templates.compiler.kind_resolution import resolve_kinds
from templates.compiler.months import build_overflow_choice, find_overflowing_slot
from templates.compiler.query import SLOT_CALL_PATTERN, CompileTarget
from templates.compiler.query_compiler import compile_batch_query, remove_guard_columns
from templates.compiler.slots import (
    OperationSlot,
    Slot,
    ValueSlot,
    WindowSlot,
    load_builtin_operations,
)
from templates.compiler.tie_breaking import is_tie_sensitive
from templates.language.model import Choice
from templates.terminology.member_table import MemberTable
from templates.vqa.grammar import is_yes_no_question

# The kinds of mutant. They are keys of the manifest, so they must not change.
NO_CALENDAR_FILTER = "no calendar filter"
NO_STAY_FILTER = "no stay filter"
NO_WITHIN_FILTER = "no within filter"
NO_CONDITION = "one condition fewer"
OTHER_CHOICE = "another operation"
VQA_ALWAYS_YES = "func_vqa always yes"
VQA_ALWAYS_NO = "func_vqa always no"
KIND_BY_OPERATION = {
    "within": NO_WITHIN_FILTER,
    "order": "another order",
    "agg_function": "another aggregate",
    "sort": "another aggregate",
    "comparison": "another comparison",
}
# The kinds of alternative reading.
EARLIEST_BOUNDARY = "earliest boundary"
LATEST_BOUNDARY = "latest boundary"
OTHER_READING = "another reading"
BORDERLINE_MEMBERS = "borderline members"  # see `concept_readings`
MONTH_OVERFLOW = "month overflow"  # what the published SQLite query computes; see `months`
_READING_KINDS = (
    EARLIEST_BOUNDARY,
    LATEST_BOUNDARY,
    OTHER_READING,
    BORDERLINE_MEMBERS,
    MONTH_OVERFLOW,
)

MAX_DEFAULT_MUTANTS_PER_CHOICE = 3
NO_CHOICE_INDEX = -1


@dataclass(frozen=True)
class QueryVariant:
    """One mutant or alternative reading of a template.

    Attributes:
        kind: What changes. For a window slot, it also determines the new parameters.
        slot_name: The slot whose part of the query changes, or "" for a constant `func_vqa`.
            `MONTH_OVERFLOW` changes every window, and this operation slot if it is not "".
        batch_sql: The query to run, or None for the template's own.
        choice_indices: For each choice of an operation slot, the index of the choice that replaces
            it, or `NO_CHOICE_INDEX` if the variant does not apply. Empty if no choice changes.
        may_survive: Whether no question can tell both this mutant and an always-yes `func_vqa`
            from the right query. It is then counted, but drops no candidate.
        values_by_slot: For some value slots, the replacement of each value that has one. A variant
            with a `slot_name` applies only to the values that it lists for that slot.
        member_table: A table that `batch_sql` reads, and the template's own query does not.
    """

    kind: str
    slot_name: str
    batch_sql: str | None = None
    choice_indices: tuple[int, ...] = ()
    may_survive: bool = False
    values_by_slot: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    member_table: MemberTable | None = None

    @property
    def is_mutant(self) -> bool:
        """Whether the variant is a wrong query, and not an alternative reading."""
        return self.kind not in _READING_KINDS

    @property
    def ignores_image(self) -> bool:
        """Whether the variant answers with a constant `func_vqa`."""
        return self.kind in (VQA_ALWAYS_YES, VQA_ALWAYS_NO)


def compile_variants(
    sql: str,
    target: CompileTarget,
    slots: Mapping[str, Slot],
    is_single_patient: bool,
    is_boolean: bool,
) -> tuple[QueryVariant, ...]:
    """Return the variants of a valid query, which was rendered for generation.

    `slots` are those that the query uses.
    """
    tree = parse_variant_query(sql, target)

    def compile_batch_sql(edited_tree: SqlNode) -> str:
        return compile_batch_query(edited_tree, slots, detect_ties=bool(slots)).batch_sql

    variants = list(_iter_window_variants(slots))
    variants += _compile_choice_variants(tree, slots, find_overflowing_slot(slots, sql))
    variant_by_sql = {}
    reads_image = bool(_find_vqa_calls(tree))
    for name in _list_condition_slots(slots, is_single_patient):
        if conditions := find_slot_conditions(tree, name):
            edited_tree = tree.copy()
            for condition in find_slot_conditions(edited_tree, name):
                condition.replace(exp.true())
            sql = compile_batch_sql(edited_tree)
            may_survive = is_boolean and reads_image and all(map(_is_independent, conditions))
            variant_by_sql[sql] = QueryVariant(NO_CONDITION, name, sql, may_survive=may_survive)
    variants += variant_by_sql.values()
    # An always-no mutant would have the answer of every count of 0, which is a valid question.
    for kind in (VQA_ALWAYS_YES, VQA_ALWAYS_NO) if is_boolean else (VQA_ALWAYS_YES,):
        if edited_tree := _replace_vqa_calls(tree, exp.Boolean(this=kind == VQA_ALWAYS_YES)):
            variants.append(QueryVariant(kind, "", compile_batch_sql(edited_tree)))
    return tuple(variants)


def parse_variant_query(sql: str, target: CompileTarget) -> SqlNode:
    """Return the tree of a valid query, with its kinds resolved and without its guard columns."""
    tree = parse_statement(sql)
    resolve_kinds(tree, target.schema, alias_output_columns=False)
    remove_guard_columns(tree)
    return tree


def _find_vqa_calls(tree: SqlNode) -> list[SqlNode]:
    """Return the yes/no questions about an image, each an either(label SQL, func_vqa(...))."""
    return [
        call.parent
        for call in tree.find_all(exp.Anonymous)
        if call.name == "func_vqa"
        and isinstance(call.parent, exp.Anonymous)
        and is_yes_no_question(call.expressions[0].name)
    ]


def _is_independent(condition: SqlNode) -> bool:
    """Return whether `condition` is in an uncorrelated EXISTS that reads no image.

    A no is then due either to that subquery or to the image, and never to each of them alone.
    """
    select = condition.parent_select
    if not isinstance(select.parent, exp.Exists) or _find_vqa_calls(select):
        return False
    aliases = {"", *(table.alias_or_name for table in select.find_all(exp.Table, exp.Subquery))}
    return all(column.table in aliases for column in select.find_all(exp.Column))


def _replace_vqa_calls(tree: SqlNode, answer: SqlNode) -> SqlNode | None:
    """Return a copy of `tree` with `answer` for each yes/no question about an image.

    Return None if there is no such question, or if it is all that the query selects. A yes and a
    no then tell any constant from the right query.
    """
    if all(call.parent is tree and call.arg_key == "expressions" for call in _find_vqa_calls(tree)):
        return None
    edited_tree = tree.copy()
    for call in _find_vqa_calls(edited_tree):
        call.replace(answer.copy())
    return edited_tree


def _iter_window_variants(slots: Mapping[str, Slot]) -> Iterator[QueryVariant]:
    for name, slot in slots.items():
        if not isinstance(slot, WindowSlot):
            continue
        if any(time_filter.is_calendar for time_filter in slot.filters):
            yield QueryVariant(NO_CALENDAR_FILTER, name)
        if slot.visit_kinds:
            yield QueryVariant(NO_STAY_FILTER, name)
        if any(time_filter.has_vague_boundary for time_filter in slot.filters):
            yield QueryVariant(EARLIEST_BOUNDARY, name)
            yield QueryVariant(LATEST_BOUNDARY, name)


def _compile_choice_variants(
    tree: SqlNode, slots: Mapping[str, Slot], overflowing_slot_name: str | None
) -> list[QueryVariant]:
    """Return the variants that replace the choice of an operation slot, and `MONTH_OVERFLOW`.

    A replacement that the slot does not offer becomes an additional choice in a second query, so
    that it cannot affect the template's own.
    """
    called_names = {
        match[1]
        for call in tree.find_all(exp.Anonymous)
        if (match := SLOT_CALL_PATTERN.fullmatch(call.name))
    }
    variants, extended_slots = [], dict(slots)
    for name, slot in slots.items():
        if not isinstance(slot, OperationSlot) or name not in called_names:
            continue
        choices = list(slot.choices.values())
        mutant_kind = KIND_BY_OPERATION.get(slot.operation_name, OTHER_CHOICE)
        for kind, list_choices in ((mutant_kind, _list_mutants), (OTHER_READING, _list_readings)):
            replacement_lists = [list_choices(slot, index) for index in range(len(slot.choices))]
            for rank in range(max(map(len, replacement_lists))):
                indices = tuple(
                    _find_or_append_choice(choices, options[rank])
                    if rank < len(options)
                    else NO_CHOICE_INDEX
                    for options in replacement_lists
                )
                variants.append(QueryVariant(kind, name, choice_indices=indices))
        if name == overflowing_slot_name:
            overflow_choices = map(build_overflow_choice, slot.choices.values())
            indices = tuple(_find_or_append_choice(choices, c) for c in overflow_choices)
            variants.append(QueryVariant(MONTH_OVERFLOW, name, choice_indices=indices))
        extended_slots[name] = replace(slot, choices={str(i): c for i, c in enumerate(choices)})
    has_window = any(isinstance(slot, WindowSlot) for slot in slots.values())
    if has_window and not overflowing_slot_name:
        variants.append(QueryVariant(MONTH_OVERFLOW, ""))

    def needs_second_query(variant: QueryVariant) -> bool:
        return max(variant.choice_indices, default=-1) >= len(variant.choice_indices)

    if any(map(needs_second_query, variants)) or (slots and is_tie_sensitive(tree)):
        query = compile_batch_query(tree.copy(), extended_slots)
        variants = [
            replace(v, batch_sql=query.batch_sql) if needs_second_query(v) else v for v in variants
        ]
        if query.tie_probe_sql:  # an overflow must not let a tie decide the answer either
            overflow_variants = [variant for variant in variants if variant.kind == MONTH_OVERFLOW]
            variants += [replace(v, batch_sql=query.tie_probe_sql) for v in overflow_variants]
    return variants


def _list_mutants(slot: OperationSlot, choice_index: int) -> list[Choice]:
    if slot.within_filters:
        return [slot.within_filters[choice_index].mutant]
    choices = list(slot.choices.values())
    if (names := choices[choice_index].mutants) is None:
        other_choices = choices[choice_index + 1 :] + choices[:choice_index]
        return other_choices[:MAX_DEFAULT_MUTANTS_PER_CHOICE]
    # `only` may have removed a choice of a built-in operation from the slot.
    operation = load_builtin_operations().get(slot.operation_name)
    choice_by_name = {**(operation.choices if operation else {}), **slot.choices}
    return [choice_by_name[name] for name in names]


def _list_readings(slot: OperationSlot, choice_index: int) -> list[Choice]:
    if slot.within_filters:
        return list(slot.within_filters[choice_index].readings)
    choice = list(slot.choices.values())[choice_index]
    return [Choice(words={}, sql=choice.sql | {"default": sql}) for sql in choice.readings]


def _find_or_append_choice(choices: list[Choice], choice: Choice) -> int:
    if choice not in choices:
        choices.append(choice)
    return choices.index(choice)


def _list_condition_slots(slots: Mapping[str, Slot], is_single_patient: bool) -> list[str]:
    """Return the slots whose conditions a mutant may drop.

    The question's subject is not among them: its patient or, in any other question, its first
    value. A query without it would read a whole table for each candidate.
    """
    value_names = [name for name, slot in slots.items() if isinstance(slot, ValueSlot)]
    subject_name = None if is_single_patient else next(iter(value_names), None)
    names = []
    for name, slot in slots.items():
        if isinstance(slot, ValueSlot):
            is_criterion = slot.is_moment or not (slot.is_identity or slot.visual_tag)
        else:
            is_criterion = isinstance(slot, OperationSlot) and not slot.within_filters
        if is_criterion and name != subject_name:
            names.append(name)
    return names
