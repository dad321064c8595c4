"""Decide which mentions denote the same concept, name it, and decide whether it is askable."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from generator.sources.notes.annotations import Entity
from generator.sources.notes.word_index import NoteWordIndex, extract_roots, extract_stems
from generator.sources.word_forms import compute_stem

DETERMINER_PATTERN = re.compile(
    r"(?i:an?|the|his|her|their|this|these|that|some|any|the patient ?'s) (?=\w)"
)
ABBREVIATION_PATTERN = re.compile(r"\S*[A-Z]\S*[A-Z]\S*")
# A capitalized first word that is not an eponym, a possessive or part of a title-case phrase.
SENTENCE_CASE_PATTERN = re.compile(
    r"(?!Doppler|Gram|Holter)[A-Z][a-z]+(?!['\u2019\w]|[- ][A-Z][a-z])"
)
SENTENCE_START_LOOKBEHIND = 4  # characters
MAX_NAME_WORD_COUNT = 6
EXCLUDED_FIRST_WORDS = (
    "no", "not", "without", "unable", "able", "other", "further", "additional", "refused",
)  # fmt: skip
NON_NOUN_SUFFIX_PATTERN = re.compile(r"(?<!bl|sp)(?<!e)ed$|(?<!mega)(?<!anoma)ly$")
ADJECTIVE_SUFFIX_PATTERN = re.compile(
    r"\w{2}(al|ic|ous|ive|[ai]ble|lar|ary|ior|less|ful|ish|tense|oid|ile)$"
)
# As a whole name, each of these words is either too generic to identify a concept or not a noun.
VAGUE_WORDS = """
    aberrant abnormality accumulation activity aftereffect agent alert analysis anomaly appearance
    area aspect assessment asymptomatic attachment awake background blocking boost bulky calibre
    cell change clear command compartment complaint complication compressing compromise
    concentration condition consistent content continuation control count course damage data
    defect deficit density deteriorate deterioration diameter difficulty disease disorder displace
    dissect dizzy dose drowsy drug dry effect elbowing energy enlargement episode evaluation event
    evidence evolution exacerbation exam examination expose exposing faint feature feeling finding
    firm flow fluctuation focus free function good growth health healthy hoarse ill illness image
    imaging impairment improvement increase increment index infiltrating intact intervention
    invade investigation involvement issue it laboratory length level loss management measurement
    medication medicine mixture modification negative network normal object obscure obstructing
    open opening pain-free pale parameter pathology pattern poor positive postoperatory present
    problem procedure process profile progression rate reaction ratio recovery reduction regimen
    regress relief relieve remove resolution response result revascularizing sample score sealing
    secure sequelae shorter sign signal size sleepy slice soft somnolent sore specimen state
    status structure stuck study superselecting support swollen symptom symptomatology tender test
    testing therapy they thin tissue tolerate treatment unconscious value volume warm weak
    weighing well withdrawn work workup zone
"""


class EntityName(NamedTuple):
    """The name of a mention's concept, and whether a question may use that name."""

    text: str
    is_askable: bool


def assign_entity_names(
    word_index: NoteWordIndex,
    coreference_groups: list[list[Entity]],
    extents: Mapping[Entity, Entity],
    cores: Mapping[Entity, Entity],
) -> dict[Entity, EntityName]:
    """Return the name of every mention in `coreference_groups`.

    `extents` maps a mention to the entity whose text names it, and `cores` maps it to that entity
    without its modifiers: "chest pain" and "pain".

    Groups form one concept, and share a name, if they have the same text or one is an abbreviation
    that the note defines for the other. A name is askable only if it occurs nowhere else in the
    note, in any form. "Pain" is ambiguous in a note that also has "chest pain", and an occurrence
    without an annotation may have an answer that the query would miss.
    """
    note_text = word_index.note_text
    text_by_mention = {
        mention: _strip_determiner(extents[mention].get_text(note_text))
        for group in coreference_groups
        for mention in group
    }
    modified_mentions = {
        mention for mention in text_by_mention if extents[mention].spans != cores[mention].spans
    }
    concepts = _group_mentions_by_concept(coreference_groups, text_by_mention, modified_mentions)

    names: dict[Entity, EntityName] = {}
    for (entity_type, name_key), mentions in concepts.items():
        naming_mention = _select_naming_mention(mentions, name_key, text_by_mention)
        name = _normalize_sentence_case(
            text_by_mention[naming_mention], note_text, extents[naming_mention].start
        )
        # A later "pain" may refer to an earlier "chest pain", whose answers would be incomplete.
        core_keys = {
            _compute_name_key(cores[mention].get_text(note_text))
            for mention in mentions
            if mention in modified_mentions
        }
        has_separate_core = any(
            (entity_type, core_key) in concepts or ("reference", core_key) in concepts
            for core_key in core_keys - {name_key}
        )
        is_askable = (
            not has_separate_core
            and not extents[naming_mention].splits_word(note_text)
            and _is_specific_noun_phrase(name, entity_type)
            and _covers_all_occurrences(mentions, word_index, text_by_mention, extents)
        )
        names |= dict.fromkeys(mentions, EntityName(name, is_askable))
    return names


@lru_cache(maxsize=100_000)
def create_unaskable_name(text: str) -> EntityName:
    """Return `text` as a name that is not askable, in lower case and with single spaces."""
    return EntityName(" ".join(text.lower().split()), is_askable=False)


def assign_value_names(entities: list[Entity], note_text: str) -> dict[Entity, EntityName]:
    """Return unaskable names that make "PO" and "po", or "lung" and "lungs", one answer."""
    names = {entity: create_unaskable_name(entity.get_text(note_text)) for entity in entities}
    name_by_key: dict[tuple[str, str], EntityName] = {}
    for entity, name in names.items():
        key = entity.type, _compute_value_key(name.text)
        names[entity] = name_by_key.setdefault(key, name)
    return names


@lru_cache(maxsize=100_000)
def _compute_value_key(text: str) -> str:
    """Return `text` with its words stemmed. Its numbers and punctuation are significant."""
    return re.sub(r"[^\W\d_]+", lambda match: compute_stem(match[0]), text)


def _group_mentions_by_concept(
    coreference_groups: list[list[Entity]],
    text_by_mention: Mapping[Entity, str],
    modified_mentions: set[Entity],
) -> dict[tuple[str, str], list[Entity]]:
    """Merge the groups of each concept. A concept is an entity type and a name key."""
    # A group is represented by its longest mention that is not a reference.
    representatives = [
        max(group, key=lambda mention: (mention.type != "reference", len(text_by_mention[mention])))
        for group in coreference_groups
    ]
    full_key_by_abbreviation: dict[tuple[str, str], str] = {}
    for group, representative in zip(coreference_groups, representatives, strict=True):
        if representative in modified_mentions:
            continue
        for mention in group:
            text = text_by_mention[mention]
            if mention is not representative and ABBREVIATION_PATTERN.fullmatch(text):
                full_key = _compute_name_key(text_by_mention[representative])
                full_key_by_abbreviation[representative.type, _compute_name_key(text)] = full_key

    concepts: dict[tuple[str, str], list[Entity]] = defaultdict(list)
    for group, representative in zip(coreference_groups, representatives, strict=True):
        name_key = _compute_name_key(text_by_mention[representative])
        name_key = full_key_by_abbreviation.get((representative.type, name_key), name_key)
        concepts[representative.type, name_key] += group
    return concepts


def _select_naming_mention(
    mentions: list[Entity], name_key: str, text_by_mention: Mapping[Entity, str]
) -> Entity:
    """Return the earliest mention that spells `name_key`, preferring one in lower case."""
    matching_mentions = [
        mention for mention in mentions if _compute_name_key(text_by_mention[mention]) == name_key
    ]
    return min(
        matching_mentions or mentions,
        key=lambda mention: (not text_by_mention[mention][:1].islower(), mention.start),
    )


def _covers_all_occurrences(
    mentions: list[Entity],
    word_index: NoteWordIndex,
    text_by_mention: Mapping[Entity, str],
    extents: Mapping[Entity, Entity],
) -> bool:
    """Return whether every occurrence of a text of `mentions` lies within one of `mentions`."""
    aliases = {
        extract_roots(text_by_mention[mention])
        for mention in mentions
        if mention.type != "reference"
    }
    mention_spans = [(extents[mention].start, extents[mention].end) for mention in mentions]
    return all(
        any(start <= match_start and match_end <= end for start, end in mention_spans)
        for roots in aliases
        if roots
        for match_start, match_end in word_index.find_spans(roots)
    )


@lru_cache(maxsize=100_000)
def _compute_name_key(text: str) -> str:
    """Return a key that is equal for names that differ only in case, spacing or plural endings."""
    return "".join(extract_stems(text))


@lru_cache(maxsize=100_000)
def _strip_determiner(text: str) -> str:
    text = " ".join(text.split())
    match = DETERMINER_PATTERN.match(text)
    # A capital "A" may be part of the name, as in "A fib".
    return text[match.end() :] if match and not text.startswith("A ") else text


def _normalize_sentence_case(name: str, note_text: str, start: int) -> str:
    """Lowercase the first letter of `name` if it is a capital only because it starts a sentence."""
    preceding_text = note_text[max(0, start - SENTENCE_START_LOOKBEHIND) : start]
    is_sentence_start = preceding_text.rstrip(" ")[-1:] in ("", "\n", ".", ":")
    if is_sentence_start and SENTENCE_CASE_PATTERN.match(name):
        return name[0].lower() + name[1:]
    return name


_VAGUE_NAME_KEYS = {_compute_name_key(word) for word in VAGUE_WORDS.split()}


@lru_cache(maxsize=100_000)
def _is_specific_noun_phrase(name: str, entity_type: str) -> bool:
    """Return whether "the NAME" is grammatical and identifies a specific concept."""
    words = name.lower().split()
    name_key = _compute_name_key(name)
    return (
        len(words) <= MAX_NAME_WORD_COUNT
        and len(name_key) > 1
        and name_key not in _VAGUE_NAME_KEYS
        and name[0].isalnum()
        and name.count("(") == name.count(")")
        and words[0] not in EXCLUDED_FIRST_WORDS
        and not NON_NOUN_SUFFIX_PATTERN.search(words[-1])
        and (entity_type == "drug" or not ADJECTIVE_SUFFIX_PATTERN.search(words[-1]))
    )
