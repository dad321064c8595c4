"""Derive the alternative readings in which a concept or a drug's name covers more items."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from templates.compiler.concept_slots import convert_item_conditions
from templates.compiler.mutants import BORDERLINE_MEMBERS, QueryVariant, parse_variant_query
from templates.compiler.query_compiler import compile_batch_query
from templates.compiler.resolved_template import ResolvedTemplate
from templates.compiler.slots import ConceptOptions, Slot, ValueSlot
from templates.terminology.member_table import WIDE_SUFFIX
from templates.terminology.model import DRUG_KIND


def compile_concept_readings(
    resolved: ResolvedTemplate, sql: str, slots: Mapping[str, Slot]
) -> list[QueryVariant]:
    """Return the readings of the template's batch query `sql`, whose slots are `slots`.

    Each concept slot is widened alone. Then all concepts are, with those that the SQL names.
    """
    wide_values = {
        name: {
            concept.name: concept.name + WIDE_SUFFIX
            for concept in slot.concepts.concepts.values()
            if concept.has_borderline_items
        }
        for name, slot in slots.items()
        if isinstance(slot, ValueSlot) and slot.concepts
    }
    variants = [
        QueryVariant(BORDERLINE_MEMBERS, name, values_by_slot={name: values})
        for name, values in wide_values.items()
        if values
    ]
    wide_sql = sql
    if resolved.concept_helpers.used_concepts:
        with resolved.concept_helpers.include_borderline_members():
            wide_sql = resolved.render_sql(resolved.family.sql or "")
    if wide_sql != sql or len(variants) > 1:
        batch_sql = _compile_reading(resolved, wide_sql, slots) if wide_sql != sql else None
        variants.append(QueryVariant(BORDERLINE_MEMBERS, "", batch_sql, values_by_slot=wide_values))
    return [*variants, *_iter_synonym_readings(resolved, sql, slots)]


def _iter_synonym_readings(
    resolved: ResolvedTemplate, sql: str, slots: Mapping[str, Slot]
) -> Iterator[QueryVariant]:
    """Yield a reading for each slot with a drug's name, in which its synonyms count too."""
    drugs = resolved.target.concepts.items_by_kind.get(DRUG_KIND)
    for name, slot in slots.items():
        if not (drugs and isinstance(slot, ValueSlot) and slot.role == "item") or slot.concepts:
            continue
        if resolved.witness_queries[slot.witness].kind != DRUG_KIND or not drugs.synonyms:
            continue
        table = drugs.synonym_table
        if (wide_sql := convert_item_conditions(sql, name, DRUG_KIND, table.roles)) != sql:
            wide_slots = {**slots, name: replace(slot, concepts=ConceptOptions(table))}
            yield QueryVariant(
                BORDERLINE_MEMBERS,
                name,
                _compile_reading(resolved, wide_sql, wide_slots),
                values_by_slot={name: {drug: drug for drug in drugs.synonyms}},
                member_table=table,
            )


def _compile_reading(resolved: ResolvedTemplate, sql: str, slots: Mapping[str, Slot]) -> str:
    tree = parse_variant_query(sql, resolved.target)
    return compile_batch_query(tree, slots, detect_ties=bool(slots)).batch_sql
