"""Compile a composed template: compile its measure once, and then bind the clauses to it."""

from dataclasses import replace

from templates.common.errors import UnsupportedTemplateError
from templates.compiler.compile import compile_template
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.mutants import QueryVariant
from templates.compiler.query import CompileTarget, format_slot_call
from templates.compiler.slots import CohortSlot
from templates.composition.blocks import MeasureBlock
from templates.composition.clause_compiler import compile_clause
from templates.composition.clauses import Clause
from templates.composition.structures import Structure
from templates.composition.wordings import COHORT_SLOT, CohortDescriber
from templates.language.loader import Template

COHORT_HINT = "All criteria apply to one hospital admission, to which events belong by its id."
_COHORT_BINDINGS = {
    "in_cohort": format_slot_call(COHORT_SLOT, "default", ["{0}.visit"]),
    "admissions": f"{{{COHORT_SLOT}}}",
    **{form: f"{{{COHORT_SLOT}.{form}}}" for form in CohortSlot.FORMS if form != "default"},
}


def compile_measure(block: MeasureBlock, target: CompileTarget) -> CompiledTemplate:
    """Compile a measure with a `CohortSlot` for its admissions. The result is cached in `target`.

    Raises `UnsupportedTemplateError` if the database lacks something that the measure needs.
    """
    if (cache_key := ("measure", block.spec.id)) not in target.block_cache:
        template = replace(block.template, bindings=_COHORT_BINDINGS)
        try:
            result: object = compile_template(template, target, {COHORT_SLOT: CohortSlot()})
        except UnsupportedTemplateError as error:
            result = str(error)
        target.block_cache[cache_key] = result
    compiled: CompiledTemplate | str = target.block_cache[cache_key]
    if isinstance(compiled, str):
        raise UnsupportedTemplateError(compiled)
    return compiled


def name_clause_slots(structure: Structure) -> dict[str, Clause]:
    """Return each clause by the name of its slot: its criterion, numbered if that is in use."""
    clause_by_slot: dict[str, Clause] = {}
    measure = structure.measure.spec
    for clause in structure.clauses:
        name, number = clause.criterion_id, 1
        while name in (*clause_by_slot, *measure.slots, *measure.fields, COHORT_SLOT):
            number += 1
            name = f"{clause.criterion_id}{number}"
        clause_by_slot[name] = clause
    return clause_by_slot


def compile_composed_template(
    template: Template, structure: Structure, target: CompileTarget
) -> CompiledTemplate:
    """Return the compiled measure of `structure`, with a slot and mutants for each clause."""
    measure = compile_measure(structure.measure, target)
    clause_by_slot = name_clause_slots(structure)
    slots = {
        name: compile_clause(clause, structure.blocks, target)
        for name, clause in clause_by_slot.items()
    }
    mutants = (
        QueryVariant(kind, name) for name, slot in slots.items() for kind in slot.weaker_slots
    )
    criteria = (structure.blocks.criteria[name] for name in structure.criterion_ids)
    return replace(
        measure,
        id=template.id,
        family=template.family_name,
        is_builtin=measure.is_builtin and all(block.template.is_builtin for block in criteria),
        slots={name: s for name, s in measure.slots.items() if name != COHORT_SLOT} | slots,
        wordings=CohortDescriber(clause_by_slot, structure).build_wordings(measure.wordings),
        variants=(*measure.variants, *mutants),
        hint=f"{COHORT_HINT} {measure.hint}".strip(),
    )
