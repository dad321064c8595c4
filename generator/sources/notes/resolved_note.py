"""Resolve a note's annotations into named entities, final assertions and asserted relations."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from generator.sources.notes.ambiguous_relations import (
    find_drugs_with_schedule_in_dose,
    find_unlinked_attributes,
    iter_ambiguous_relations,
    iter_possible_attribute_owners,
)
from generator.sources.notes.annotations import (
    CONCEPT_TYPES,
    DRUG_ATTRIBUTES,
    MISMATCHED_RELATION,
    Entity,
    EntityLink,
    Note,
)
from generator.sources.notes.assertions import resolve_assertions
from generator.sources.notes.contradictions import find_contradicted_names
from generator.sources.notes.entity_groups import group_connected_entities
from generator.sources.notes.entity_names import (
    EntityName,
    assign_entity_names,
    assign_value_names,
)
from generator.sources.notes.timeline import iter_temporal_links
from generator.sources.notes.word_index import NoteWordIndex

# These relations determine names and the timeline, and do not become facts themselves.
STRUCTURAL_RELATIONS = ("same", "together", "before", "detail", "step")
# Each of these is both a relation and the entity type of its tail.
MODIFIER_TYPES = ("site", "detail")
MODIFIER_SEPARATORS = (" ", "-", "\u00a0")
# The relation that replaces `reveals`, by the assertion of the finding.
TEST_RELATION_BY_ASSERTION = {"absent": "rules_out", "possible": "suggests"}
# The tail of these relations need not be present: a drug may prevent a problem, or have cured it.
RELATIONS_WITH_ANY_TAIL_ASSERTION = ("reason", "treats", "improves", "withheld_for", "investigates")
# One question may combine the relations of a group, so an ambiguity in one affects them all.
QUESTION_GROUP_BY_RELATION = {
    **dict.fromkeys(DRUG_ATTRIBUTES, "dose"),
    **dict.fromkeys(("improves", "fails"), "treats"),
    **dict.fromkeys(("investigates", "rules_out", "suggests"), "reveals"),
}
# A drug, test or treatment with one of these assertions may or may not belong in a list.
DOUBTFUL_ASSERTIONS = ("unclear", "possible", "conditional", "hypothetical")


class NoteFact(NamedTuple):
    """A relation that the note asserts of the patient, with the names of its two entities."""

    relation: str
    head: Entity
    head_name: EntityName
    tail: Entity
    tail_name: EntityName


class ResolvedNote:
    """A note with its coreferences, names and assertions resolved.

    The constructor modifies the note's `complete_types`, and its entities' spans and assertions.

    Attributes:
        exclusion_counts: The number of links that `iter_facts` excluded, by reason.
        coreference_groups: The concept mentions, grouped by `same` relations.
        names: The name of each entity, including adjacent modifiers: "chest pain".
        core_names: The name of each entity without those modifiers: "pain".
        antecedents: The entity to which each reference refers.
    """

    def __init__(self, note: Note, exclusion_counts: Counter[str]) -> None:
        self.note = note
        self.exclusion_counts = exclusion_counts
        cores = {entity: Entity(entity.type, entity.spans) for entity in note.entities}
        merged_links = self._merge_adjacent_modifiers()

        # A merged modifier is part of its entity's name, so it does not restrict a negation.
        all_links = note.links
        note.links = [link for link in all_links if link not in merged_links]
        resolve_assertions(note)
        note.links = all_links

        coreferent_pairs = [
            (head, tail) for relation, head, tail in all_links if relation == "same"
        ]
        concept_mentions = [
            entity
            for entity in note.entities
            if entity.type in CONCEPT_TYPES or entity.type == "reference"
        ]
        self.coreference_groups = _group_coreferent_mentions(concept_mentions, coreferent_pairs)
        self.antecedents = {
            mention: _find_antecedent(mention, group)
            for group in group_connected_entities(note.entities, coreferent_pairs)
            for mention in group
            if mention.type == "reference"
        }

        self.names = assign_value_names(note.entities, note.text)  # only concepts are askable
        self.core_names = self.names
        if concept_mentions:
            word_index = NoteWordIndex(note.text)
            groups = self.coreference_groups
            extents = {mention: mention for mention in concept_mentions}
            self.names |= assign_entity_names(word_index, groups, extents, cores)
            if contradicted_names := find_contradicted_names(word_index, self.names):
                for entity, name in self.names.items():
                    if name.text in contradicted_names:
                        self.names[entity] = name._replace(is_askable=False)
            if merged_links:
                self.core_names = self.names | assign_entity_names(word_index, groups, cores, cores)

        # The lack of a link does not mean "not stated" if such a value is in the note unlinked.
        self._unlinked_attributes = find_unlinked_attributes(note)
        self._drugs_with_schedule_in_dose = find_drugs_with_schedule_in_dose(note.text, note.links)
        note.complete_types -= {
            "dose" if entity.type == "strength" else entity.type
            for entity in self._unlinked_attributes
        }
        if self._drugs_with_schedule_in_dose:
            note.complete_types -= {"frequency"}

    def iter_facts(self) -> Iterator[NoteFact]:
        """Yield the relations that the note asserts of the patient, and then the temporal ones.

        If a relation of an entity is uncertain or ambiguous, the entity's name is not askable in
        any fact of that relation's question group.
        """
        asserted_links, ambiguities = self._classify_links()
        ambiguities += iter_ambiguous_relations(
            self.note.text, asserted_links, self.coreference_groups
        )
        ambiguities += [
            (attribute.type, drug)
            for attribute in self._unlinked_attributes
            for drug in iter_possible_attribute_owners(self.note, attribute)
        ]
        blocked_names = {
            (_get_question_group(relation), self._get_entity_name(relation, entity).text)
            for relation, entity in ambiguities
        }
        # These block only the one relation, because the dose and the directions are complete.
        blocked_names |= {
            ("frequency", self.names[drug].text) for drug in self._drugs_with_schedule_in_dose
        }

        def get_fact_name(relation: str, entity: Entity) -> EntityName:
            name = self._get_entity_name(relation, entity)
            if blocked_names and not blocked_names.isdisjoint(
                [(_get_question_group(relation), name.text), (relation, name.text)]
            ):
                return EntityName(name.text, is_askable=False)
            return name

        temporal_links = iter_temporal_links(self.note, self.names)
        for relation, head, tail in [*dict.fromkeys(asserted_links), *temporal_links]:
            head_name, tail_name = get_fact_name(relation, head), get_fact_name(relation, tail)
            yield NoteFact(relation, head, head_name, tail, tail_name)

    def find_unanimous_entities(self) -> set[Entity]:
        """Return the entities whose name has the same assertion in all of its mentions."""
        mentions_by_name: dict[str, list[Entity]] = defaultdict(list)
        for entity, name in self.names.items():
            mentions_by_name[name.text].append(entity)
        return {
            entity
            for mentions in mentions_by_name.values()
            if len({mention.assertion for mention in mentions}) == 1
            for entity in mentions
        }

    def find_listable_types(self) -> set[str]:
        """Return the complete types in which no name is in doubt without also being `present`."""
        present_names = {
            name.text for entity, name in self.names.items() if entity.assertion == "present"
        }
        uncertain_types = {
            entity.type
            for entity, name in self.names.items()
            if entity.assertion
            in (("unclear",) if entity.type == "problem" else DOUBTFUL_ASSERTIONS)
            and name.text not in present_names
        }
        return set(self.note.complete_types) - uncertain_types

    def _merge_adjacent_modifiers(self) -> set[EntityLink]:
        """Extend each entity over the modifiers directly before it, and return their links."""
        merged_links = set()
        modifier_links = [
            link
            for link in self.note.links
            if link.relation in MODIFIER_TYPES and link.tail.type in MODIFIER_TYPES
        ]
        # Right to left: "acute" is adjacent only once "myocardial infarction" has been merged.
        for link in sorted(modifier_links, key=lambda link: -link.tail.start):
            _, head, modifier = link
            separator = self.note.text[modifier.end : head.start]
            if len(modifier.spans) == 1 and separator in MODIFIER_SEPARATORS:
                (_, first_end), *other_spans = head.spans
                head.spans = ((modifier.start, first_end), *other_spans)
                merged_links.add(link)
        return merged_links

    def _classify_links(self) -> tuple[list[EntityLink], list[tuple[str, Entity]]]:
        """Return the asserted links, and the (relation, entity) pairs of the uncertain links.

        In both, a reference is replaced with its antecedent.
        """
        asserted_links: list[EntityLink] = []
        uncertain_pairs: list[tuple[str, Entity]] = []
        for link in dict.fromkeys(self.note.links):
            if link.relation in STRUCTURAL_RELATIONS:
                continue
            head = self.antecedents.get(link.head, link.head)
            tail = self.antecedents.get(link.tail, link.tail)
            if link.relation == MISMATCHED_RELATION or "reference" in (head.type, tail.type):
                self.exclusion_counts["its label does not fit the types that it joins"] += 1
            elif relation := _get_asserted_relation(link):
                asserted_links.append(EntityLink(relation, head, tail))
                if relation == "related":  # the only symmetric relation
                    asserted_links.append(EntityLink(relation, tail, head))
            else:
                self.exclusion_counts["an end is negated, doubtful or someone else's"] += 1
                if "unclear" in (link.head.assertion, link.tail.assertion):
                    uncertain_pairs += [(link.relation, head), (link.relation, tail)]
        return asserted_links, uncertain_pairs

    def _get_entity_name(self, relation: str, entity: Entity) -> EntityName:
        # A question about a site uses "pain", because "chest pain" would reveal the answer.
        return (self.core_names if relation == "site" else self.names)[entity]


def _get_question_group(relation: str) -> str:
    return QUESTION_GROUP_BY_RELATION.get(relation, relation)


def _group_coreferent_mentions(
    mentions: list[Entity], coreferent_pairs: list[tuple[Entity, Entity]]
) -> list[list[Entity]]:
    compatible_pairs = [
        (first, second)
        for first, second in coreferent_pairs
        if first.type == second.type or "reference" in (first.type, second.type)
    ]
    return [
        group
        for group in group_connected_entities(mentions, compatible_pairs)
        # A reference that connects entities of two types is ambiguous, so its group is dropped.
        if len({mention.type for mention in group} - {"reference"}) <= 1
    ]


def _find_antecedent(reference: Entity, group: list[Entity]) -> Entity:
    """Return the nearest non-reference in `group`, or a reference if there is none."""
    return min(
        group, key=lambda entity: (entity.type == "reference", abs(reference.start - entity.start))
    )


def _get_asserted_relation(link: EntityLink) -> str | None:
    """Return the relation that `link` asserts of the patient, or None if it asserts none."""
    relation, head, tail = link
    if (
        relation == "reveals"
        and head.assertion == "present"
        and tail.assertion in TEST_RELATION_BY_ASSERTION
    ):
        return TEST_RELATION_BY_ASSERTION[tail.assertion]

    if relation in DRUG_ATTRIBUTES or relation == "reason":
        is_head_valid = head.assertion in ("present", "conditional")
    elif relation in ("adverse_effect", "causes"):
        is_head_valid = head.assertion in ("present", "allergy")
    else:
        # A treatment that was withheld is not expected to be present.
        is_head_valid = head.assertion == "present" or relation == "withheld_for"

    if relation in RELATIONS_WITH_ANY_TAIL_ASSERTION:
        is_tail_valid = tail.assertion != "someone_else"
    else:
        is_tail_valid = tail.assertion == "present"
    return relation if is_head_valid and is_tail_valid else None
