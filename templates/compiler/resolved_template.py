"""Resolve a template's witnesses, slots and wordings for one database, without compiling SQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, cast, get_args

from templates.common.errors import EhrqaError, UnmappedNameError, UnsupportedTemplateError
from templates.common.modalities import IMAGE_MODALITIES
from templates.common.placeholders import MASK_PATTERN, find_masked_slots
from templates.common.suggestions import format_suggestion
from templates.compiler.concept_helpers import ConceptHelpers
from templates.compiler.concept_slots import convert_concept_conditions, resolve_concept_options
from templates.compiler.jinja_context import (
    build_schema_helpers,
    build_sequence_helpers,
    get_phrase_forms,
)
from templates.compiler.kind_resolution import get_kind
from templates.compiler.query import CompileTarget
from templates.compiler.slot_proxies import (
    QuestionSlotProxy,
    SlotProxy,
    SqlSlotProxy,
    is_concept_slot,
)
from templates.compiler.slot_resolver import SlotResolver
from templates.compiler.slots import IDENTITY_ROLES, Slot, ValueSlot
from templates.compiler.witness_queries import resolve_witnesses
from templates.language.edits import apply_edit
from templates.language.jinja_rendering import (
    UndeclaredNameError,
    locate_errors,
    render_jinja,
    split_name_list,
)
from templates.language.loader import Template
from templates.language.model import AnswerType, Scope
from templates.language.wordings import Wording, check_wording

_WORDING_SEPARATOR = "\x1e"


def find_question_slots(wording: Wording, modality: str) -> set[str]:
    """Return the names of the slots that a question is about.

    A `vqa` question is given with its image, so it has the slot `study` without naming it.
    """
    return find_masked_slots(wording.text) | ({"study"} if modality == "vqa" else set())


class ResolvedTemplate:
    """A template with its Jinja context, witnesses, scope and slots for one database.

    The constructor raises `UnsupportedTemplateError` if the database lacks something that the
    template needs, and `EhrqaError` if the template is invalid.
    """

    def __init__(self, template: Template, target: CompileTarget) -> None:
        self.template, self.family, self.target = template, template.family, target
        self._is_batch_mode = False
        self._error_by_slot: dict[str, EhrqaError] = {}
        self.concept_helpers = ConceptHelpers(target.concepts)
        map_phrases = {name: kind.words for name, kind in target.schema.kinds.items() if kind.words}
        self.jinja_context = template.add_macros(
            template.build_jinja_context(map_phrases)
            | build_schema_helpers(target)
            | self.concept_helpers.build_jinja_context()
            | {"in_batch": lambda: self._is_batch_mode, "is_concept": is_concept_slot}
        )
        with self.locate_errors_at("needs"):
            self._check_needs()
            self._check_lacks()
        with self.locate_errors_at("witness"):
            self.witness_queries = resolve_witnesses(
                self.family.witness, self.render_text, target.schema
            )
        self.jinja_context |= build_sequence_helpers(target, self.witness_queries)
        self.scope, self.slots = self._resolve_scope_and_slots()
        for name, globs in self.family.concepts.items():
            with self.locate_errors_at("concepts", name):
                self.slots[name] = self._resolve_concept_slot(name, globs)

    @contextmanager
    def set_batch_mode(self, is_enabled: bool) -> Iterator[None]:
        """Make `in_batch()` return `is_enabled` inside the block. Otherwise it returns false."""
        was_enabled, self._is_batch_mode = self._is_batch_mode, is_enabled
        try:
            yield
        finally:
            self._is_batch_mode = was_enabled

    @contextmanager
    def locate_errors_at(self, *keys: str | int) -> Iterator[None]:
        """Prefix errors in the block with the file and line of the family's value at `keys`."""
        location = self.template.get_location(*keys)
        try:
            with locate_errors(location, (*self.family.slots, *self.jinja_context)):
                yield
        except UndeclaredNameError as error:
            if error.name in self.family.slots and error.name not in self._error_by_slot:
                raise EhrqaError(
                    f"{location}: the slot '{error.name}' is not available here. "
                    "Use slots only in question, hint, sql, require and fields."
                ) from None
            # A slot that failed to resolve raises its error only now that the template uses it.
            raise self._error_by_slot.get(error.name, error) from None

    @cached_property
    def question_context(self) -> dict[str, Any]:
        """The Jinja context for wordings, in which slots print as masks."""
        return self._build_slot_context(QuestionSlotProxy)

    @cached_property
    def sql_context(self) -> dict[str, Any]:
        """The Jinja context for SQL, in which slots print as placeholders."""
        return self._build_slot_context(SqlSlotProxy)

    def render_text(self, source: str) -> str:
        """Render Jinja that cannot use slots."""
        return render_jinja(source, self.jinja_context)

    def render_sql(self, source: str) -> str:
        """Render SQL that can use slots, with a membership test for each use of a concept slot."""
        sql = render_jinja(source, self.sql_context)
        try:
            return convert_concept_conditions(
                sql,
                self.slots,
                self.witness_queries,
                is_counterpart=self.family.is_concept_counterpart,
            )
        except EhrqaError:
            if not self._is_batch_mode:
                raise
        with self.set_batch_mode(False):  # the form for generation may suit only stored names
            return self.render_sql(source)

    def render_name_list(self, sources: list[str]) -> tuple[str, ...]:
        """Render each of `sources` to any number of names, and return all the names."""
        return tuple(
            name for source in sources for name in split_name_list(self.render_text(source))
        )

    def render_answer_type(self) -> AnswerType | None:
        """Return the answer type, or None for an unanswerable template."""
        if self.family.answer is None:
            return None
        answer_type = self._render_enum_value("answer", self.family.answer, get_args(AnswerType))
        return cast(AnswerType, answer_type)

    def render_wordings(self, max_count: int | None = None) -> tuple[Wording, ...]:
        """Return the distinct, non-empty wordings. The first is the primary wording.

        `max_count` saves time by rendering only the first entries of `question`. It is ignored if
        those are all empty, and for an edit, which chooses among all wordings of its original.
        """
        sources = self.family.question if self.family.edit else self.family.question[:max_count]
        texts = self._render_question_sources(sources)
        if self.family.edit:
            texts = apply_edit(list(dict.fromkeys(filter(None, texts))), self.family.edit)
        wording_by_text: dict[str, Wording] = {}
        for index, text in enumerate(texts):
            if not text or text in wording_by_text:
                continue
            try:
                self.check_masks(text)
                check_wording(text, primary_text=next(iter(wording_by_text), text))
            except EhrqaError as error:
                location = self.template.get_location("question", index)
                raise EhrqaError(f"{location}: {error}") from None
            wording_by_text[text] = Wording(text, "variant" if wording_by_text else "template")
        if wording_by_text:
            return tuple(wording_by_text.values())
        if max_count:
            return self.render_wordings()
        raise EhrqaError(f"{self.template.get_location('question')}: every wording is empty.")

    def check_masks(self, text: str) -> None:
        """Raise `EhrqaError` unless every name in single braces is a slot or a form of one."""
        masks = MASK_PATTERN.findall(text)
        # A filter such as `upper` changes the case of the mask, not of the value.
        if len(MASK_PATTERN.findall(text.lower())) > len(masks):
            raise EhrqaError("a Jinja filter cannot change the value of a slot. Remove the filter.")
        for mask in masks:
            name, _, form = mask.partition(".")
            if name in self._error_by_slot:
                raise self._error_by_slot[name]
            if name not in self.slots or (form and form not in get_phrase_forms(self.slots[name])):
                raise EhrqaError(f"'{mask}' is not a slot. {format_suggestion(name, self.slots)}")

    def _build_slot_context(self, proxy_type: type[SlotProxy]) -> dict[str, Any]:
        proxies = {name: proxy_type(name, slot) for name, slot in self.slots.items()}
        return self.template.add_macros(self.jinja_context | proxies)

    def _render_question_sources(self, sources: list[str]) -> list[str]:
        # One Jinja template compiles much faster than one for each wording. The final "." keeps
        # `render_jinja` from stripping the separators before empty wordings at the end.
        combined_source = f"\n{_WORDING_SEPARATOR}".join(sources) + "\n."
        try:
            with self.locate_errors_at("question"):
                combined_text = render_jinja(combined_source, self.question_context)[:-1]
        except EhrqaError:
            # Render the wordings separately, to report the line of the invalid one.
            for index, source in enumerate(sources):
                with self.locate_errors_at("question", index):
                    render_jinja(source, self.question_context)
            raise
        return [" ".join(text.split()) for text in combined_text.split(_WORDING_SEPARATOR)]

    def _render_enum_value(self, key: str, source: str, allowed_values: tuple[str, ...]) -> str:
        with self.locate_errors_at(key):
            value = self.render_text(source)
            if value not in allowed_values:
                hint = format_suggestion(value, allowed_values)
                raise EhrqaError(f"unknown {key} '{value}'. {hint}")
        return value

    def _check_needs(self) -> None:
        """Raise `UnsupportedTemplateError` if the schema map lacks anything under `needs`."""
        schema = self.target.schema
        for requirement in self.render_name_list(self.family.needs):
            kind_name, _, role = requirement.partition(".")
            if requirement == "ordered_visits":
                if not schema.visits_ordered:
                    raise UnsupportedTemplateError("the order of a patient's visits is unknown")
            elif role not in ("", *get_kind(schema, kind_name).roles):
                raise UnmappedNameError(kind_name, role)

    def _check_lacks(self) -> None:
        """Raise `UnsupportedTemplateError` if a `kind` or `kind.role` matches a glob in `lacks`."""
        if not self.family.unanswerable:
            return
        globs = self.render_name_list(self.family.unanswerable.lacks)
        for kind_name, kind in self.target.schema.kinds.items():
            for name in (kind_name, *(f"{kind_name}.{role}" for role in kind.roles)):
                if any(fnmatchcase(name, glob) for glob in globs):
                    raise UnsupportedTemplateError(
                        f"it may be answerable here: the map has '{name}'"
                    )

    def _resolve_scope_and_slots(self) -> tuple[Scope, dict[str, Slot]]:
        # The slots that are declared as strings determine the scope, which the others depend on.
        specs = self.family.slots
        string_names = [name for name, spec in specs.items() if isinstance(spec, str)]
        mapping_names = [name for name, spec in specs.items() if not isinstance(spec, str)]
        resolved_slots = self._resolve_slots(string_names, is_single_patient=False)
        role_by_identity_slot = {
            name: slot.role
            for name, slot in resolved_slots.items()
            if isinstance(slot, ValueSlot) and slot.is_identity
        }
        scope: Scope = "single" if role_by_identity_slot else "group"
        if self.family.scope:
            declared_scope = self._render_enum_value("scope", self.family.scope, get_args(Scope))
            scope = cast(Scope, declared_scope)
        resolved_slots |= self._resolve_slots(mapping_names, is_single_patient=scope == "single")
        slots = {name: resolved_slots[name] for name in specs if name in resolved_slots}
        for name, role in role_by_identity_slot.items():
            self._check_identity_slot_name(name, role)
        if scope == "single":
            if not self.witness_queries:
                raise EhrqaError("a question about one patient needs a witness. Add one.")
            slots.setdefault("patient", ValueSlot(next(iter(self.witness_queries)), "patient"))
        return scope, slots

    def _resolve_concept_slot(self, name: str, globs: list[str]) -> ValueSlot:
        if name in self._error_by_slot:
            raise self._error_by_slot[name]
        slot = self.slots.get(name)
        is_item = isinstance(slot, ValueSlot) and slot.role == "item"
        kind = self.witness_queries[slot.witness].kind if isinstance(slot, ValueSlot) else None
        if not (isinstance(slot, ValueSlot) and is_item and kind):
            raise EhrqaError(
                f"'{name}' cannot take concepts. Name a slot that is declared as witness.item, "
                "and give that witness a kind."
            )
        original = self.template.original_family  # an edit has the options of its original
        options = resolve_concept_options(
            self.target.concepts,
            kind,
            list(map(self.render_text, globs)),
            has_plain_original=bool(
                original and (original.is_concept_counterpart or not original.concepts)
            ),
            is_cohort=self.scope != "single",
        )
        return replace(slot, concepts=options)

    def _check_identity_slot_name(self, name: str, role: str) -> None:
        # Only the slot named `patient` determines the split, and the record's `value` field
        # appends "_id" to these names itself.
        if name != role and (role == "patient" or name.removesuffix("_id") in IDENTITY_ROLES):
            with self.locate_errors_at("slots", name):
                raise EhrqaError(f"the slot '{name}' must be named after its role, '{role}'.")

    def _resolve_slots(self, names: list[str], *, is_single_patient: bool) -> dict[str, Slot]:
        """Return the slots that resolve, and store the errors of the others.

        An unsupported slot, or an invalid one in a family with `for_each`, is an error only for
        the templates that use it. `locate_errors_at` raises the stored error then.
        """
        resolver = SlotResolver(
            schema=self.target.schema,
            witness_queries=self.witness_queries,
            is_single_patient=is_single_patient,
            is_visual=self.template.modality in IMAGE_MODALITIES,
            render_text=self.render_text,
        )
        slots, error_messages = {}, []
        for name in names:
            try:
                with locate_errors(self.template.get_location("slots", name), self.jinja_context):
                    slots[name] = resolver.resolve_slot(name, self.family.slots[name])
            except EhrqaError as error:
                self._error_by_slot[name] = error
                if not isinstance(error, UnsupportedTemplateError) and not self.family.for_each:
                    error_messages.append(str(error))
        if error_messages:
            raise EhrqaError("\n".join(error_messages))
        return slots
