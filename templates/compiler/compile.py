"""Compile a template for one database. Jinja and sqlglot run here, and not for each question."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from templates.common.errors import EhrqaError, UnsupportedTemplateError
from templates.common.placeholders import find_masked_slots
from templates.common.suggestions import format_suggestion
from templates.compiler.compiled_template import CompiledField, CompiledTemplate
from templates.compiler.concept_readings import compile_concept_readings
from templates.compiler.concept_slots import map_witnesses_to_concepts
from templates.compiler.hints import render_hint_sentence
from templates.compiler.irregularity_probe import NEGATION_PATTERN, compile_irregularity_probe
from templates.compiler.months import find_overflowing_slot
from templates.compiler.mutants import QueryVariant, compile_variants
from templates.compiler.query import CompiledQuery, CompileTarget
from templates.compiler.query_compiler import compile_query
from templates.compiler.resolved_template import ResolvedTemplate, find_question_slots
from templates.compiler.slots import (
    Slot,
    ValueSlot,
)
from templates.compiler.support_rule import compile_support_rule
from templates.compiler.witness_queries import compile_witness_queries
from templates.language.jinja_rendering import locate_errors, render_jinja
from templates.language.loader import Template
from templates.language.model import (
    AnswerType,
    Family,
    Swap,
)
from templates.language.wordings import Wording
lazy from templates.composition.binding import compile_composed_template

MAX_WINDOW_SLOTS = 2


def compile_template(
    template: Template, target: CompileTarget, extra_slots: Mapping[str, Slot] | None = None
) -> CompiledTemplate:
    """Compile `template` for the database and dialect of `target`, with `extra_slots` added.

    Raises `UnsupportedTemplateError` if the database lacks something that the template needs.
    Raises `EhrqaError`, with one line for each invalid key, if the template is invalid.
    """
    with locate_errors(template.get_location()):
        if template.structure:
            return compile_composed_template(template, template.structure, target)
        resolved = ResolvedTemplate(template, target)
        resolved.slots |= extra_slots or {}
        errors = _ErrorCollector(resolved)
        wordings = errors.run_step(resolved.render_wordings, "question") or ()
        answer_type = errors.run_step(resolved.render_answer_type, "answer")
        resolved.concept_helpers.used_concepts.clear()  # the hint defines only those of the query
        query = errors.run_step(partial(_compile_main_query, resolved, wordings), "sql")
        definitions = resolved.concept_helpers.format_definitions()
        # Guards, fields and witnesses run only during generation, so `in_batch()` is true for
        # them. It is never true in an unanswerable template, which has no batch query.
        with resolved.set_batch_mode(template.family.sql is not None):
            compiled = _compile_remaining_keys(resolved, errors, wordings, answer_type, query)
        return replace(compiled, concept_definitions=definitions)


@dataclass
class _ErrorCollector:
    """Collects the errors of independent compilation steps, to report them together."""

    resolved: ResolvedTemplate
    messages: list[str] = field(default_factory=list)

    def run_step[T](self, step: Callable[[], T], *keys: str | int) -> T | None:
        """Return the result of `step`, or record its error, located at `keys`, and return None."""
        try:
            with self.resolved.locate_errors_at(*keys):
                return step()
        except UnsupportedTemplateError:
            # Leaving the template out must not hide an error that was already found.
            if not self.messages:
                raise
        except EhrqaError as error:
            self.messages.append(str(error))
        return None

    def raise_if_any(self) -> None:
        if self.messages:
            raise EhrqaError("\n".join(dict.fromkeys(self.messages)))


def _compile_main_query(
    resolved: ResolvedTemplate, wordings: tuple[Wording, ...]
) -> CompiledQuery | None:
    source, target, slots = resolved.family.sql, resolved.target, resolved.slots
    if source is None:
        # The hint of an edit defines the concepts that its original's SQL names, if it compiles.
        original = resolved.template.original_family
        if original and original.sql and resolved.family.edit:
            with suppress(EhrqaError):
                resolved.render_sql(original.sql)
        return None
    published_sql = resolved.render_sql(source)
    with resolved.set_batch_mode(True):
        batch_sql = resolved.render_sql(source)
    # Only a slot that the batch SQL calls has its overflow checked.
    slot_name = find_overflowing_slot(slots, batch_sql)
    query = compile_query(
        published_sql, target, slots, publish=True, overflowing_slot_name=slot_name
    )
    if batch_sql != published_sql:
        batch_query = compile_query(batch_sql, target, slots, publish=False)
        query = replace(
            query, batch_sql=batch_query.batch_sql, tie_probe_sql=batch_query.tie_probe_sql
        )
    if wordings:  # empty if they failed to render
        _check_same_slots(resolved.template, wordings[0], query)
    return query


def _check_same_slots(template: Template, wording: Wording, query: CompiledQuery) -> None:
    """Raise `EhrqaError` unless the question and the published SQL use the same slots."""
    question_slots = find_question_slots(wording, template.modality)
    # `lint` recognises this error by the words "Use it in both".
    messages = [
        f"{template.get_location('sql')}: the slot '{name}' is in the "
        f"{'question but not the SQL' if name in question_slots else 'SQL but not the question'}. "
        f"Use it in both, as {{{{ {name} }}}}."
        for name in sorted(question_slots ^ query.slot_names)
    ]
    if messages:
        raise EhrqaError("\n".join(messages))


def _compile_remaining_keys(
    resolved: ResolvedTemplate,
    errors: _ErrorCollector,
    wordings: tuple[Wording, ...],
    answer_type: AnswerType | None,
    query: CompiledQuery | None,
) -> CompiledTemplate:
    """Compile the guards, fields, sampling options and witnesses, and assemble the result."""
    template, family = resolved.template, resolved.family
    guards = {
        name: errors.run_step(partial(_compile_guard, resolved, name), "require", name)
        for name in family.require
    }
    fields = {
        name: errors.run_step(partial(_compile_field, resolved, name), "fields", name)
        for name in family.fields
    }
    hint_sentences = [
        errors.run_step(partial(render_hint_sentence, resolved, source, wordings), "hint", index)
        for index, source in enumerate(family.hint if wordings else ())
    ]
    slot_names_by_key = {
        key: errors.run_step(partial(_resolve_slot_names, resolved, sources), key)
        for key, sources in _get_slot_lists(family).items()
    }
    errors.raise_if_any()
    with resolved.locate_errors_at("support" if family.support else "sql"):
        support = compile_support_rule(resolved)
    compiled = CompiledTemplate(
        id=template.id,
        family=template.family_name,
        location=template.get_location("id"),
        is_builtin=template.is_builtin,
        modality=template.modality,
        scope=resolved.scope,
        answer_type=answer_type,
        witness_queries=resolved.witness_queries,
        slots=resolved.slots,
        wordings=wordings,
        query=query,
        guards={name: guard for name, guard in guards.items() if guard},
        fields={name: extra_field for name, extra_field in fields.items() if extra_field},
        distinct_groups=tuple(resolved.render_name_list(group) for group in family.distinct),
        near_misses=_resolve_near_misses(resolved),
        balance_by=slot_names_by_key["balance_by"] or (),
        cap=family.cap,
        quota_limit=family.quota,
        ignores_visit_order=family.ignores_visit_order,
        max_rows=family.max_rows,
        unanswerable=family.unanswerable,
        original_id=template.original_id,
        irregularity_probe_sqls=_compile_irregularity_probe(resolved),
        support=support,
        hint=" ".join(filter(None, hint_sentences)),
    )
    compiled = _remove_unused_slots(compiled)
    _check_used_slots(compiled)
    with resolved.locate_errors_at("witness"):
        witness_queries = compile_witness_queries(
            family.witness,
            resolved.witness_queries,
            compiled.slots,
            resolved.render_text,
            resolved.target,
        )
    variants: tuple[QueryVariant, ...] = ()
    if family.sql is not None:
        with resolved.locate_errors_at("sql"):
            batch_sql = resolved.render_sql(family.sql)
            variants = compile_variants(
                batch_sql,
                resolved.target,
                compiled.slots,
                resolved.scope == "single",
                answer_type == "boolean",
            )
            variants += tuple(compile_concept_readings(resolved, batch_sql, compiled.slots))
    witness_queries = map_witnesses_to_concepts(witness_queries, compiled.slots)
    return replace(compiled, witness_queries=witness_queries, variants=variants)


def _compile_guard(resolved: ResolvedTemplate, name: str) -> str | None:
    """Return the batch SQL of a `require` entry, or None if it renders as an empty string."""
    if not (condition := resolved.render_sql(resolved.family.require[name])):
        return None
    query = compile_query(f"SELECT {condition}", resolved.target, resolved.slots, publish=False)
    return query.batch_sql.removeprefix("SELECT ")


def _compile_irregularity_probe(resolved: ResolvedTemplate) -> tuple[str, ...]:
    """Derive the probe from the published query and the guards."""
    family = resolved.family
    if family.sql is None or not resolved.target.irregular_tables:
        return ()

    def render_queries() -> list[str]:
        conditions = filter(None, map(resolved.render_sql, family.require.values()))
        guard_sqls = [f"SELECT {condition}" for condition in conditions]
        with resolved.set_batch_mode(False):
            return [resolved.render_sql(family.sql or ""), *guard_sqls]

    with resolved.concept_helpers.include_borderline_members():
        sqls = render_queries()
    if resolved.concept_helpers.used_concepts:
        sqls += filter(NEGATION_PATTERN.search, render_queries())
    return compile_irregularity_probe(
        dict.fromkeys(sqls), resolved.target, resolved.slots, resolved.scope == "single"
    )


def _compile_field(resolved: ResolvedTemplate, name: str) -> CompiledField | None:
    """Compile a `fields` entry. Return None if it renders as an empty string."""
    spec, slots = resolved.family.fields[name], resolved.slots
    if spec.text is not None:
        text = " ".join(render_jinja(spec.text, resolved.question_context).split())
        resolved.check_masks(text)
        return CompiledField(spec.model_copy(update={"text": text})) if text else None
    if spec.slot is not None:
        if not isinstance(slots.get(spec.slot), ValueSlot):
            raise EhrqaError(
                f"'{spec.slot}' is not a value slot. Name a slot that is declared as witness.role."
            )
        return CompiledField(spec)
    if sql := resolved.render_sql(spec.sql or ""):
        return CompiledField(spec, compile_query(sql, resolved.target, slots, publish=False))
    return None


def _get_slot_lists(family: Family) -> dict[str, list[str]]:
    """Return the unrendered slot names under each key of `family` that lists slots."""
    swaps = [near_miss for near_miss in family.near_miss or () if isinstance(near_miss, Swap)]
    return {
        "balance_by": family.balance_by,
        "cap": family.cap.per if family.cap else [],
        "distinct": [name for group in family.distinct for name in group],
        "near_miss": [name for swap in swaps for name in swap.swap],
    }


def _resolve_slot_names(resolved: ResolvedTemplate, sources: list[str]) -> tuple[str, ...]:
    names, declared_slots = resolved.render_name_list(sources), resolved.family.slots
    for name in names:
        if name not in declared_slots:
            raise EhrqaError(f"'{name}' is not a slot. {format_suggestion(name, declared_slots)}")
    return names


def _resolve_near_misses(resolved: ResolvedTemplate) -> tuple[str | Swap, ...] | None:
    if resolved.family.near_miss is None:
        return None

    def render_swap(swap: Swap) -> Swap:
        return Swap(
            swap=list(resolved.render_name_list(swap.swap)),
            same=list(resolved.render_name_list(swap.same)),
        )

    return tuple(
        render_swap(near_miss) if isinstance(near_miss, Swap) else near_miss
        for near_miss in resolved.family.near_miss
    )


def _remove_unused_slots(compiled: CompiledTemplate) -> CompiledTemplate:
    """Remove the slots that the family declares only for its other templates."""
    used_names = {*compiled.question_slot_names, *(compiled.cap.per if compiled.cap else ())}
    batch_sqls = list(compiled.guards.values())
    if compiled.query:
        batch_sqls.append(compiled.query.batch_sql)
    for extra_field in compiled.fields.values():
        used_names |= find_masked_slots(extra_field.spec.text or "")
        if extra_field.spec.slot:
            used_names.add(extra_field.spec.slot)
        if extra_field.query:
            batch_sqls.append(extra_field.query.batch_sql)
    if compiled.query and compiled.support.probe_sql:
        batch_sqls.append(compiled.support.probe_sql)
    parameter_names = set(re.findall(r"\.p_(\w+)", " ".join(batch_sqls)))
    used_names |= parameter_names & compiled.value_slots.keys()
    if compiled.scope == "single":
        used_names.add("patient")
    slots = {name: slot for name, slot in compiled.slots.items() if name in used_names}
    support = compiled.support
    if _uses_removed_slot(support.probe_sql or "", compiled.slots.keys() - slots.keys()):
        support = replace(support, probe_sql=None)  # an edit has removed a slot of its original
    return replace(
        compiled,
        slots=slots,
        support=support,
        balance_by=tuple(name for name in compiled.balance_by if name in slots),
        distinct_groups=tuple(
            tuple(name for name in group if name in slots) for group in compiled.distinct_groups
        ),
    )


def _uses_removed_slot(batch_sql: str, slot_names: set[str]) -> bool:
    return any(re.search(rf"\.p_{name}(_from|_to)?\b", batch_sql) for name in slot_names)


def _check_used_slots(compiled: CompiledTemplate) -> None:
    if len(compiled.window_slots) > MAX_WINDOW_SLOTS:
        raise EhrqaError(
            f"the template has {len(compiled.window_slots)} window slots, but at most "
            f"{MAX_WINDOW_SLOTS} are allowed. Remove the others."
        )
    names_patient = any(
        slot.role == "patient" and name in compiled.question_slot_names
        for name, slot in compiled.value_slots.items()
    )
    if names_patient and compiled.scope != "single":
        raise EhrqaError(
            f"the question names a patient, so its scope must be 'single', not '{compiled.scope}'."
        )
