"""Derive the order and dates of a note's events from its `before` and `together` relations.

A time point is a group of entities that `together` relations connect. It is identified by index.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from generator.sources.notes.annotations import Entity, EntityLink, Note
from generator.sources.notes.assertions import GENERIC_TREATMENT_PATTERN, get_sentence_context
from generator.sources.notes.attribute_values import is_valid_value
from generator.sources.notes.entity_groups import group_connected_entities
from generator.sources.notes.entity_names import EntityName

# Problems are excluded: they are annotated at the time of observation, not of onset.
EVENT_TYPES = ("drug", "test", "treatment")
# A sentence such as "At one year she was still on it" does not state when the event began.
ONGOING_PATTERN = re.compile(
    r"follow[- ]?up|still|continu|remain|currently|despite|every", re.IGNORECASE
)
# Annotators chain sentences in reading order. An event in a sentence with one of these words may
# precede the events of earlier sentences.
FLASHBACK_PATTERN = re.compile(
    r"\b(admission|presentation|initial|baseline|previous|prior|earlier|ago|before|pre-?op"
    r"|had been)",
    re.IGNORECASE,
)
TIME_ADVANCE_PATTERN = re.compile(
    r"\b(later|after|then\b|subsequent|follow|next|post-?op|eventually|finally|day\b)",
    re.IGNORECASE,
)


def iter_temporal_links(note: Note, names: Mapping[Entity, EntityName]) -> Iterator[EntityLink]:
    """Yield the `before` and `date` links of the events in `note`.

    One event is `before` another only if all of their mentions are in that order. An event has a
    `date` only if it has one time point, with exactly one date, in the event's own sentence.
    """
    before_pairs = [(head, tail) for relation, head, tail in note.links if relation == "before"]
    together_pairs = [(head, tail) for relation, head, tail in note.links if relation == "together"]
    if not before_pairs and not together_pairs:
        return
    entities_by_point = group_connected_entities(note.entities, together_pairs)
    point_by_entity = {
        entity: point for point, entities in enumerate(entities_by_point) for entity in entities
    }
    successors_by_point = _compute_indirect_successors(
        [(point_by_entity[earlier], point_by_entity[later]) for earlier, later in before_pairs]
    )
    # An event is represented by its first mention.
    points_by_event = {
        mentions[0]: {point_by_entity[mention] for mention in mentions}
        for mentions in _group_event_mentions(note, names)
    }
    for event, points in points_by_event.items():
        later_points = set.intersection(
            *(successors_by_point.get(point, set()) for point in points)
        )
        for other_event, other_points in points_by_event.items():
            if other_points <= later_points and _is_order_supported(event, other_event, note.text):
                yield EntityLink("before", event, other_event)
        simultaneous_entities = entities_by_point[point_by_entity[event]]
        dates = [entity for entity in simultaneous_entities if entity.type == "date"]
        if len(points) == 1 and len(dates) == 1:
            prefix, suffix = get_sentence_context(note.text, event)
            if event.start - len(prefix) <= dates[0].start < event.end + len(
                suffix
            ) and _is_whole_date(dates[0], note.text):
                yield EntityLink("date", event, dates[0])


def _is_whole_date(date: Entity, note_text: str) -> bool:
    return is_valid_value("date", date.get_text(note_text)) and not date.splits_word(note_text)


def _is_order_supported(earlier: Entity, later: Entity, note_text: str) -> bool:
    """Return whether the text gives more support for the order than the order of its sentences."""
    if later.start < earlier.start:
        return True
    prefix, suffix = get_sentence_context(note_text, later)
    return not FLASHBACK_PATTERN.search(f"{prefix} {suffix}") and bool(
        TIME_ADVANCE_PATTERN.search(note_text, earlier.end, later.end + len(suffix))
    )


def _group_event_mentions(note: Note, names: Mapping[Entity, EntityName]) -> list[list[Entity]]:
    """Return the mentions of each askable event whose mentions all denote a point in time."""
    # A measurement or a step of a procedure is too minor to count as an event.
    minor_entities = {link.head for link in note.links if link.relation == "value"}
    minor_entities |= {link.tail for link in note.links if link.relation in ("includes", "step")}
    mentions_by_type_and_name: dict[tuple[str, str], list[Entity]] = defaultdict(list)
    for entity, name in names.items():
        if entity.type in EVENT_TYPES and name.is_askable:
            mentions_by_type_and_name[entity.type, name.text].append(entity)
    return [
        mentions
        for mentions in mentions_by_type_and_name.values()
        if minor_entities.isdisjoint(mentions)
        and all(_is_single_event(mention, note.text) for mention in mentions)
    ]


def _is_single_event(mention: Entity, note_text: str) -> bool:
    return (
        mention.assertion == "present"
        and not GENERIC_TREATMENT_PATTERN.search(mention.get_text(note_text))
        and not ONGOING_PATTERN.search(" ".join(get_sentence_context(note_text, mention)))
    )


def _compute_indirect_successors(edges: list[tuple[int, int]]) -> dict[int, set[int]]:
    """Return, for each time point, the points that it reaches through two or more `edges`.

    Direct successors are excluded: if a report gives no times, annotators link its sentences in
    reading order, so one edge is weak evidence. Points on a cycle are contradictory, and are
    excluded too.
    """
    direct_successors: dict[int, set[int]] = defaultdict(set)
    for earlier, later in edges:
        direct_successors[earlier].add(later)
    reachable_by_point: dict[int, set[int]] = {}
    for point in list(direct_successors):
        reachable, frontier = set(), direct_successors[point]
        while frontier:
            reachable |= frontier
            frontier = {later for earlier in frontier for later in direct_successors[earlier]}
            frontier -= reachable
        reachable_by_point[point] = reachable
    cyclic_points = {point for point, reachable in reachable_by_point.items() if point in reachable}
    return {
        point: reachable - cyclic_points - direct_successors[point]
        for point, reachable in reachable_by_point.items()
        if point not in cyclic_points
    }
