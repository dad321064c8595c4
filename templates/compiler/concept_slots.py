"""Let an item slot take concepts: its options, its conditions in SQL, and its witnesses."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from templates.common.errors import EhrqaError, UnsupportedTemplateError
from templates.common.placeholders import format_placeholder_identifier
from templates.common.sql_quoting import quote_literal
from templates.common.suggestions import format_suggestion
from templates.compiler.query import format_slot_call
from templates.compiler.slots import ConceptOptions, Slot, ValueSlot, WitnessQuery
from templates.terminology.resolution import DatabaseConcepts, ResolvedConcept
from templates.terminology.selection import Selection
from templates.terminology.tokens import normalize_name, remove_article

EXAMPLE_CATEGORY = "example value"  # of a concept that an example makes up; every slot takes it
_KIND_ALIAS_PATTERN = re.compile(r"\bkind\.(\w+)\s+(?:AS\s+)?(\w+)", re.IGNORECASE)


def resolve_concept_options(
    concepts: DatabaseConcepts,
    kind: str,
    globs: Sequence[str],
    *,
    has_plain_original: bool,
    is_cohort: bool,
) -> ConceptOptions:
    """Return the concepts of `kind` whose category or name matches one of `globs`.

    With `has_plain_original`, another template asks the same about stored names. No phrase is then
    a stored name, and a cohort question, whose original could be in another split, needs two names.
    """
    matchers = [m for m in concepts.library.matchers.values() if m.concept.kind == kind]
    labels = {label for matcher in matchers for label in (matcher.name, matcher.concept.category)}
    for glob in globs:
        if glob != "*" and not any(fnmatchcase(label, glob) for label in labels):
            hint = format_suggestion(glob, labels)
            raise EhrqaError(f"'{glob}' matches no concept or category of '{kind}'. {hint}")
    items = concepts.items_by_kind.get(kind)
    selected = [
        concept
        for concept in (items.concepts.values() if items else ())
        if concept.name in globs
        or concept.category == EXAMPLE_CATEGORY
        or (concept.is_asked and any(fnmatchcase(concept.category, glob) for glob in globs))
    ]
    if not (items and selected):
        raise UnsupportedTemplateError(f"no concept of '{kind}' has a member in this database")

    phrases_by_name = {}
    name_by_selection: dict[Selection, str] = {}  # equal members would give equal queries
    for concept in selected:
        phrases = concept.phrases
        if has_plain_original:
            phrases = tuple(
                phrase
                for phrase in phrases
                if normalize_name(remove_article(phrase)) not in items.normalized_names
            )
        phrases_by_name[concept.name] = phrases or concept.phrases
        if phrases and not (has_plain_original and is_cohort and len(concept.core_names) == 1):
            name_by_selection.setdefault(concept.core, concept.name)
    return ConceptOptions(
        items.member_table,
        tuple(name_by_selection.values()),
        phrases_by_name,
        {concept.name: concept for concept in selected},
    )


def convert_item_conditions(sql: str, slot_name: str, kind: str, roles: Sequence[str]) -> str:
    """Replace each `e.item = {{ slot }}`, where `e` is a row of `kind`, with a membership test."""
    aliases = {alias for name, alias in _KIND_ALIAS_PATTERN.findall(sql) if name == kind}

    def convert_condition(match: re.Match[str]) -> str:
        if match[1] not in aliases:
            return match[0]
        return format_slot_call(slot_name, "default", [f"{match[1]}.{role}" for role in roles])

    return re.sub(_format_condition_pattern(slot_name), convert_condition, sql)


def _format_condition_pattern(slot_name: str) -> str:
    return rf"\b(\w+)\.item\s*=\s*{format_placeholder_identifier('slot', slot_name)}"


def convert_concept_conditions(
    sql: str,
    slots: Mapping[str, Slot],
    witnesses: Mapping[str, WitnessQuery],
    *,
    is_counterpart: bool,
) -> str:
    """Convert the conditions of each concept slot. Raises `EhrqaError` if it has another use.

    The SQL of a counterpart was written for one name. It must not read the item of a tested row
    again, because a GROUP BY or a join on it would treat the members of one concept separately.
    """
    for name, slot in slots.items():
        if isinstance(slot, ValueSlot) and slot.concepts:
            kind = str(witnesses[slot.witness].kind)
            condition_pattern = _format_condition_pattern(name)
            for alias in re.findall(condition_pattern, sql) if is_counterpart else ():
                if re.search(rf"\b{alias}\.item\b", re.sub(condition_pattern, "", sql)):
                    raise EhrqaError(
                        f"the slot '{name}' cannot take concepts, because the SQL also reads "
                        f"{alias}.item, which differs between the members of a concept."
                    )
            sql = convert_item_conditions(sql, name, kind, slot.concepts.table.roles)
            if any(format_placeholder_identifier(c, name) in sql for c in ("slot", "text")):
                raise EhrqaError(
                    f"the slot '{name}' takes concepts, so use it only as in "
                    f"e.item = {{{{ {name} }}}}, where e is the alias of kind.{kind}."
                )
    return sql


def map_witnesses_to_concepts(
    witnesses: Mapping[str, WitnessQuery], slots: Mapping[str, Slot]
) -> dict[str, WitnessQuery]:
    """Give each witness of a concept slot a row for each concept of its item, in `item`.

    A witness that shares its item with such a witness changes too.
    """
    options_by_witness = {
        slot.witness: slot.concepts
        for slot in slots.values()
        if isinstance(slot, ValueSlot) and slot.concepts
    }
    links = [
        (w.name, w.parent_name) for w in witnesses.values() if "item" in (w.shared_roles or ())
    ]
    for pair in [*reversed(links), *links]:
        if options := next(filter(None, map(options_by_witness.get, map(str, pair))), None):
            options_by_witness |= dict.fromkeys(map(str, pair), options)
    mapped_witnesses = dict(witnesses)
    for name, options in options_by_witness.items():
        concepts = [options.concepts[concept_name] for concept_name in options.sampled_names]
        sql = _build_concept_pool_sql(witnesses[name].sql, concepts)
        mapped_witnesses[name] = replace(witnesses[name], sql=sql)
    return mapped_witnesses


def _build_concept_pool_sql(sql: str, concepts: Sequence[ResolvedConcept]) -> str:
    pairs = [(concept.name, name) for concept in concepts for name in sorted(concept.core_names)]
    concept_list, item_list = (
        f"UNNEST([{', '.join(quote_literal(pair[index]) for pair in pairs)}]::VARCHAR[])"
        for index in (0, 1)
    )
    return (
        f"SELECT witness.* REPLACE (member.concept AS item) FROM ({sql}) AS witness "
        f"JOIN (SELECT {concept_list} AS concept, {item_list} AS item) AS member "
        "ON member.item = witness.item::VARCHAR"
    )
