"""Detect relations that are annotated correctly but would give a misleading answer.

An ambiguous relation keeps its row. It only prevents questions that ask for that relation of the
affected entity.
"""

from collections.abc import Iterator

from generator.sources.notes.annotations import (
    DRUG_ATTRIBUTES,
    MISMATCHED_RELATION,
    Entity,
    EntityLink,
    Note,
)
from generator.sources.notes.assertions import get_sentence_context
from generator.sources.notes.attribute_values import has_schedule, is_valid_value
from generator.sources.notes.entity_names import NON_NOUN_SUFFIX_PATTERN

# Relations between two events. Either entity can be the answer, so both must be nouns.
EVENT_RELATIONS = ("includes", "regimen", "leads_to", "causes")
# If a mention lacks one of these relations, its value or site is usually in unannotated prose.
PER_MENTION_RELATIONS = ("value", "site")


def iter_ambiguous_relations(
    note_text: str, links: list[EntityLink], coreference_groups: list[list[Entity]]
) -> Iterator[tuple[str, Entity]]:
    """Yield each (relation, entity) pair that no question may ask about."""
    for relation, head, tail in links:
        if tail.splits_word(note_text) or not is_valid_value(relation, tail.get_text(note_text)):
            yield relation, head
        if head.splits_word(note_text):
            yield relation, tail
        if relation in EVENT_RELATIONS:
            for subject, answer in ((head, tail), (tail, head)):
                if NON_NOUN_SUFFIX_PATTERN.search(answer.get_text(note_text)):
                    yield relation, subject
    for relation in PER_MENTION_RELATIONS:
        if heads := {link.head for link in links if link.relation == relation}:
            for group in coreference_groups:
                if heads.isdisjoint(group) and group[0].assertion == "present":
                    yield relation, group[0]


def find_unlinked_attributes(note: Note) -> list[Entity]:
    """Return the drug attributes of which no link affirms that they belong to something."""
    linked_entities = {
        link.tail
        for link in note.links
        if link.relation != MISMATCHED_RELATION and link.tail.assertion == "present"
    }
    return [
        entity
        for entity in note.entities
        if entity.type in DRUG_ATTRIBUTES and entity not in linked_entities
    ]


def iter_possible_attribute_owners(note: Note, attribute: Entity) -> Iterator[Entity]:
    """Yield the drugs in the sentence of `attribute`, to any of which it may belong."""
    prefix, suffix = get_sentence_context(note.text, attribute)
    start, end = attribute.start - len(prefix), attribute.end + len(suffix)
    for entity in note.entities:
        if entity.type == "drug" and start <= entity.start < end:
            yield entity


def find_drugs_with_schedule_in_dose(note_text: str, links: list[EntityLink]) -> list[Entity]:
    """Return the drugs with a dose such as "5 mg daily", whose frequencies are thus incomplete."""
    return [
        head
        for relation, head, tail in links
        if relation in ("dose", "strength") and has_schedule(tail.get_text(note_text))
    ]
