"""Resolve the slot declarations of a template against one schema map."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache

from templates.common.errors import EhrqaError, UnsupportedTemplateError
from templates.common.suggestions import format_suggestion
from templates.compiler.kind_resolution import get_kind
from templates.compiler.slots import (
    IDENTITY_ROLES,
    VISUAL_TAG_BY_SLOT_PREFIX,
    OperationSlot,
    Slot,
    ValueSlot,
    WindowSlot,
    WitnessQuery,
    load_builtin_operations,
)
from templates.compiler.sql_checks import check_fragment_safety
from templates.compiler.time_filters import (
    FILTER_INDEX_BY_TAG,
    ID_ROLE_BY_VISIT_KIND,
    TIME_FILTERS,
    TimeFilter,
)
from templates.compiler.within_filters import (
    build_within_batch_sql,
    build_within_filters,
    get_coarser_precision,
)
from templates.language.jinja_rendering import split_name_list
from templates.language.model import (
    Choice,
    MomentSpec,
    Operation,
    OperationSpec,
    SlotSpec,
    WindowSpec,
    WithinSpec,
)
from templates.language.schema_map import Kind, Precision, SchemaMap


@dataclass(frozen=True)
class SlotResolver:
    """Converts the entries under a template's `slots` key to `Slot` objects."""

    schema: SchemaMap
    witness_queries: Mapping[str, WitnessQuery]
    is_single_patient: bool
    is_visual: bool
    render_text: Callable[[str], str]  # renders Jinja in the template's context

    def resolve_slot(self, name: str, spec: SlotSpec) -> Slot:
        """Return the slot that `spec` declares.

        Raises `UnsupportedTemplateError` if the database cannot support the slot, and `EhrqaError`
        if `spec` is invalid.
        """
        if isinstance(spec, str):
            text = self.render_text(spec)
            if "." in text:
                return self._resolve_value_slot(name, text)
            return self._resolve_builtin_operation_slot(text, None)
        if isinstance(spec, MomentSpec):
            return self._resolve_moment_slot(spec)
        if isinstance(spec, OperationSpec):
            return self._resolve_builtin_operation_slot(self.render_text(spec.operation), spec.only)
        if isinstance(spec, WindowSpec):
            return self._resolve_window_slot(spec)
        if isinstance(spec, WithinSpec):
            return self._resolve_within_slot(spec)
        return self._resolve_custom_operation_slot(name, spec)

    def _resolve_value_slot(self, name: str, reference: str) -> ValueSlot:
        witness_source, role = reference.split(".", 1)
        witness = self._resolve_witness_name(witness_source)
        self._check_identity_role(name, witness, role)
        visual_tags = (
            tag
            for prefix, tag in VISUAL_TAG_BY_SLOT_PREFIX.items()
            if self.is_visual and name.startswith(prefix)
        )
        return ValueSlot(witness, role, visual_tag=next(visual_tags, None))

    def _check_identity_role(self, slot_name: str, witness: str, role: str) -> None:
        """Reject an id under another role, which would let its patient appear in two splits."""
        if role in IDENTITY_ROLES:
            return
        witness_kind = self._get_witness_kind(witness)
        kinds: Collection[Kind] = self.schema.kinds.values()
        if witness_kind and role in witness_kind.roles:
            kinds = [witness_kind]
        for id_role in IDENTITY_ROLES:
            id_columns = (kind.roles.get(id_role) for kind in kinds)
            if slot_name in (id_role, f"{id_role}_id") or role in id_columns:
                raise EhrqaError(
                    f"'{role}' identifies a {id_role}, so it needs the role '{id_role}'. Use that "
                    f"role. If the witness has its own SQL, select it AS {id_role}."
                )

    def _resolve_moment_slot(self, spec: MomentSpec) -> ValueSlot:
        witness = self._resolve_witness_name(spec.at)
        if self._get_precision(witness) != "second":
            raise UnsupportedTemplateError(
                f"'{self.witness_queries[witness].kind}' is not timed to the second"
            )
        return ValueSlot(witness, "time", is_moment=True)

    def _resolve_builtin_operation_slot(
        self, operation_name: str, choice_globs: Sequence[str] | None
    ) -> OperationSlot:
        operations = load_builtin_operations()
        if operation_name not in operations:
            hint = format_suggestion(operation_name, operations)
            raise EhrqaError(f"'{operation_name}' is neither witness.role nor an operation. {hint}")
        operation = operations[operation_name]
        selected_names = self._match_globs(choice_globs, operation.choices)
        choices = {
            name: choice for name, choice in operation.choices.items() if name in selected_names
        }
        return OperationSlot(operation_name, choices, operation.batch)

    def _resolve_custom_operation_slot(self, name: str, operation: Operation) -> OperationSlot:
        choices = {key: self._render_choice(choice) for key, choice in operation.choices.items()}
        for pattern in operation.batch.values():
            check_fragment_safety(pattern)
        return OperationSlot(name, choices, operation.batch)

    def _render_choice(self, choice: Choice) -> Choice:
        phrases_by_form = {
            form: list(map(self.render_text, phrases)) for form, phrases in choice.words.items()
        }
        sql_by_form = {form: self.render_text(source) for form, source in choice.sql.items()}
        if not all(phrases_by_form.values()):
            raise EhrqaError("a choice has no words. Give it at least one phrase.")
        readings = list(map(self.render_text, choice.readings))
        for pattern in (*sql_by_form.values(), *readings):
            check_fragment_safety(pattern)
        hint = " ".join(self.render_text(choice.hint).split())
        return choice.model_copy(
            update={
                "words": phrases_by_form,
                "sql": sql_by_form,
                "readings": readings,
                "hint": hint,
            }
        )

    def _resolve_window_slot(self, spec: WindowSpec) -> WindowSlot:
        witness = self._resolve_witness_name(spec.window)
        selected_tags = self._select_filter_names(spec, FILTER_INDEX_BY_TAG)
        filters = tuple(
            time_filter
            for time_filter in TIME_FILTERS
            if time_filter.tag in selected_tags and self._is_filter_applicable(time_filter, witness)
        )
        if not filters:
            raise UnsupportedTemplateError(
                f"none of its time filters suits '{self.witness_queries[witness].kind}'"
            )
        return WindowSlot(witness, filters)

    def _is_filter_applicable(self, time_filter: TimeFilter, witness: str) -> bool:
        if time_filter.category == "visit":
            return self._is_visit_filter_applicable(time_filter, witness)
        if not time_filter.is_calendar:
            return True
        if time_filter.unit == "day":
            # For a cohort, "since the 14th" and "since the 15th" are nearly the same question,
            # which would leak between splits.
            has_near_duplicates = not self.is_single_patient and time_filter.is_open_ended
            if has_near_duplicates or self._get_precision(witness) == "visit":
                return False
        return self._has_role(witness, "time")

    def _is_visit_filter_applicable(self, time_filter: TimeFilter, witness: str) -> bool:
        id_role = ID_ROLE_BY_VISIT_KIND[time_filter.unit]
        required_roles = {"patient", id_role, "time"}
        if time_filter.relation != "first":
            required_roles.add("end_time")
        visit_kind = self.schema.kinds.get(time_filter.unit)
        return (
            self.is_single_patient
            and visit_kind is not None
            and required_roles <= visit_kind.roles.keys()
            and self._has_role(witness, id_role)
            and self.witness_queries[witness].kind != time_filter.unit
        )

    def _resolve_within_slot(self, spec: WithinSpec) -> OperationSlot:
        earlier, later = map(self._resolve_witness_name, spec.within)
        precision = get_coarser_precision(self._get_precision(earlier), self._get_precision(later))
        has_visits = self._has_role(earlier, "visit") and self._has_role(later, "visit")
        if not (self._has_role(earlier, "time") and self._has_role(later, "time")):
            raise UnsupportedTemplateError("its events have no time to order them by")
        # A glob is valid if it matches a filter of any precision.
        known_names = {*build_within_filters("second"), *build_within_filters("visit")}
        selected_names = self._select_filter_names(spec, known_names)
        can_cross_visits = self.schema.visits_ordered or self.is_single_patient
        filter_by_name = {
            name: within_filter
            for name, within_filter in build_within_filters(precision).items()
            if name in selected_names
            and (has_visits or not (within_filter.requires_same_visit or precision == "visit"))
            and (can_cross_visits or within_filter.requires_same_visit)
        }
        if not filter_by_name:
            raise UnsupportedTemplateError(
                f"none of its within filters suits events timed to the {precision}"
            )
        return OperationSlot(
            operation_name="within",
            choices={name: within_filter.choice for name, within_filter in filter_by_name.items()},
            batch_sql_by_form={"default": build_within_batch_sql(precision)},
            witness_pair=(earlier, later),
            within_filters=tuple(filter_by_name.values()),
            has_visits=has_visits,
        )

    def _select_filter_names(
        self, spec: WindowSpec | WithinSpec, names: Collection[str]
    ) -> set[str]:
        return self._match_globs(spec.filters, names) - self._match_globs(spec.without, names)

    def _match_globs(self, sources: Sequence[str] | None, names: Collection[str]) -> set[str]:
        """Return the `names` that match a glob in `sources`, or all names if it is None."""
        if sources is None:
            return set(names)
        globs = [glob for source in sources for glob in split_name_list(self.render_text(source))]
        matched_names: set[str] = set()
        for glob in globs:
            if not (matches := _match_glob(tuple(names), glob)):
                raise EhrqaError(f"'{glob}' matches nothing. {format_suggestion(glob, names)}")
            matched_names.update(matches)
        return matched_names

    def _resolve_witness_name(self, source: str) -> str:
        name = self.render_text(source)
        if name not in self.witness_queries:
            hint = "Declare it under 'witness'."
            if self.witness_queries:
                hint = format_suggestion(name, self.witness_queries)
            raise EhrqaError(f"'{name}' is not a witness. {hint}")
        return name

    def _get_witness_kind(self, witness: str) -> Kind | None:
        kind_name = self.witness_queries[witness].kind
        return get_kind(self.schema, kind_name) if kind_name else None

    def _get_precision(self, witness: str) -> Precision:
        kind = self._get_witness_kind(witness)
        return kind.precision if kind else "second"

    def _has_role(self, witness: str, role: str) -> bool:
        """Return whether `witness` has `role`. A witness without a kind has only `time`."""
        kind = self._get_witness_kind(witness)
        return role in kind.roles if kind else role == "time"


@cache
def _match_glob(names: tuple[str, ...], glob: str) -> list[str]:
    return [name for name in names if fnmatchcase(name, glob)]
