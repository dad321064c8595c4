"""Rewrite a note's drug names and attributes in the spelling of its admission's prescriptions.

A query can then compare the note with the prescriptions table by using `=`.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from generator.sources.notes.annotations import Entity
from generator.sources.notes.drug_terms import (
    is_equivalent_value,
    is_same_unit_count,
    normalize_drug_name,
)
from generator.sources.notes.entity_names import create_unaskable_name
from generator.sources.notes.resolved_note import DOUBTFUL_ASSERTIONS, NoteFact, ResolvedNote
from generator.sources.notes.word_index import extract_stems

# The attributes that both notes and prescriptions have, with their roles in the `drug` kind.
ROLE_BY_ATTRIBUTE = {
    "strength": "strength",
    "form": "form",
    "route": "route",
    "dose": "dose_text",
    "duration": "duration_text",
}

# Each prescription maps a role of the `drug` kind to its value.
Prescriptions = list[dict[str, str | None]]

# These are plain tuples because those are the fastest to pickle.
# (entity id, text, drug name, name is askable, assertion)
DrugMention = tuple[int, str, str, bool, str]
# (drug name, attribute, value, entity id of the value, value is askable)
DrugAttribute = tuple[str, str, str, int, bool]
DrugAnnotations = tuple[list[DrugMention], list[DrugAttribute]]


class DrugNameRow(NamedTuple):
    """A row of the table `drug_names`, without the columns that identify the note."""

    drug: str
    in_table: int
    in_note: int | None  # None if it is unknown whether the note affirms a prescribed drug
    askable: int


class DrugValueRow(NamedTuple):
    """A row of the table `note_drugs`, without the columns that identify the note."""

    drug: str
    attribute: str
    value: str
    entity_id: int
    askable: int  # whether a question may contain this value, as some contain a reason


def extract_drug_annotations(
    resolved_note: ResolvedNote, facts: list[NoteFact], id_by_entity: Mapping[Entity | None, int]
) -> DrugAnnotations:
    """Return the drug mentions and drug attributes of a note, as input for `match_drugs`."""
    note_text, names = resolved_note.note.text, resolved_note.names
    ambiguous_names = {
        fact.head_name.text
        for fact in facts
        if fact.relation in ROLE_BY_ATTRIBUTE and not fact.head_name.is_askable
    }
    mentions: list[DrugMention] = [
        (
            id_by_entity[entity],
            entity.get_text(note_text),
            name.text,
            name.is_askable and name.text not in ambiguous_names,
            entity.assertion,
        )
        for entity, name in names.items()
        if entity.type == "drug"
    ]
    attributes = []
    for relation, head, _, tail, tail_name in facts:
        if head.type != "drug":
            continue
        if relation == "reason":
            value = tail_name.text
        elif relation in ROLE_BY_ATTRIBUTE:
            value = create_unaskable_name(tail.get_text(note_text)).text
        else:
            continue
        attributes.append(
            (names[head].text, relation, value, id_by_entity[tail], tail_name.is_askable)
        )
    return mentions, attributes


def match_drugs(
    annotations: DrugAnnotations, prescriptions: Prescriptions
) -> tuple[list[DrugNameRow], list[DrugValueRow]]:
    """Return the `drug_names` and `note_drugs` rows of one note.

    A drug is identified by its key, which is its normalized name. Its spellings are the
    prescriptions' names for it or, if it was not prescribed, the note's name in lower case.
    """
    mentions, attributes = annotations
    prescriptions_by_key: dict[str, Prescriptions] = defaultdict(list)
    for prescription in prescriptions:
        prescriptions_by_key[normalize_drug_name(prescription["item"] or "")].append(prescription)
    spellings_by_key = {
        key: sorted({prescription["item"] or "" for prescription in drug_prescriptions})
        for key, drug_prescriptions in prescriptions_by_key.items()
    }

    # Any mention of a drug may match a prescription, not only the mention that gives its name.
    key_by_name: dict[str, str] = {}
    for _, mention_text, name, _, _ in mentions:
        if (key := normalize_drug_name(mention_text)) in prescriptions_by_key:
            key_by_name[name] = key
    key_by_present_entity: dict[int, str] = {}
    unaskable_keys, doubtful_keys = set(), set()
    for entity_id, _, name, is_askable, assertion in mentions:
        is_present = assertion == "present"
        key = key_by_name.setdefault(name, normalize_drug_name(name))
        spellings_by_key.setdefault(key, [name.lower()])
        if is_present:
            key_by_present_entity[entity_id] = key
        if not (is_askable and is_present):
            unaskable_keys.add(key)
        if assertion in DOUBTFUL_ASSERTIONS:
            doubtful_keys.add(key)
    present_keys = set(key_by_present_entity.values())
    for similar_keys in _find_similar_key_pairs(spellings_by_key):
        unaskable_keys |= similar_keys
        if similar_keys & present_keys - prescriptions_by_key.keys():
            doubtful_keys |= similar_keys
    doubtful_keys -= present_keys

    name_rows = [
        DrugNameRow(
            drug=spelling,
            in_table=int(key in prescriptions_by_key),
            in_note=None if key in doubtful_keys else int(key in present_keys),
            askable=int(key not in unaskable_keys and len(spellings) == 1),
        )
        for key, spellings in spellings_by_key.items()
        for spelling in spellings
        if key in prescriptions_by_key or key in present_keys
    ]
    value_rows = [
        DrugValueRow(spelling, "drug", spelling, entity_id, askable=0)
        for entity_id, key in key_by_present_entity.items()
        for spelling in spellings_by_key[key]
    ]
    value_rows += _iter_attribute_rows(
        attributes, key_by_name, spellings_by_key, prescriptions_by_key
    )
    return name_rows, value_rows


def _iter_attribute_rows(
    attributes: list[DrugAttribute],
    key_by_name: Mapping[str, str],
    spellings_by_key: Mapping[str, list[str]],
    prescriptions_by_key: Mapping[str, Prescriptions],
) -> Iterator[DrugValueRow]:
    unmatched_values: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name, attribute, note_value, entity_id, is_askable in attributes:
        key = key_by_name[name]
        if attribute == "reason":
            values = [note_value]
        else:
            prescriptions = prescriptions_by_key.get(key, [])
            values = _find_prescribed_values(attribute, note_value, prescriptions) or [
                _canonicalize_note_value(attribute, note_value, unmatched_values[key, attribute])
            ]
        drug = spellings_by_key[key][0]
        for value in values:
            yield DrugValueRow(drug, attribute, value, entity_id, int(is_askable))


def _find_prescribed_values(
    attribute: str, note_value: str, prescriptions: Prescriptions
) -> list[str]:
    """Return the distinct values of `attribute` in `prescriptions` that match `note_value`."""
    matching_values = set()
    for prescription in prescriptions:
        value = prescription[ROLE_BY_ATTRIBUTE[attribute]]
        form_count = prescription["form_count"] or ""
        if value and (
            is_equivalent_value(attribute, note_value, value)
            or (attribute == "dose" and is_same_unit_count(note_value, form_count))
        ):
            matching_values.add(value)
    return sorted(matching_values)


def _canonicalize_note_value(attribute: str, note_value: str, previous_values: list[str]) -> str:
    """Append `note_value` to `previous_values`, and return the first that is equivalent to it."""
    previous_values.append(note_value)
    return next(
        value for value in previous_values if is_equivalent_value(attribute, note_value, value)
    )


def _find_similar_key_pairs(spellings_by_key: Mapping[str, list[str]]) -> list[set[str]]:
    """Return the keys of each pair of drugs in which one name has all the words of the other.

    For example, "metoprolol" and "metoprolol tartrate" may or may not be the same drug.
    """
    stems_by_key = {
        key: set(extract_stems(spellings[0])) for key, spellings in spellings_by_key.items()
    }
    return [
        {shorter_key, longer_key}
        for shorter_key, shorter_stems in stems_by_key.items()
        for longer_key, longer_stems in stems_by_key.items()
        if shorter_key != longer_key and shorter_stems <= longer_stems
    ]
