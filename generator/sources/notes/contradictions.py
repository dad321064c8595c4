"""Find denied or suspected problems that the note affirms elsewhere in other words."""

import re
from collections.abc import Mapping

from generator.sources.notes.annotations import Entity
from generator.sources.notes.entity_names import EntityName
from generator.sources.notes.word_index import NoteWordIndex, extract_roots

# These words do not distinguish one problem from another.
GENERIC_WORD_PATTERN = re.compile(
    r"""\b(an?|any|the|of|in|on|to|and|signs?|evidence|symptoms?|episodes?|pathological|biological
    |clinical|significant|obvious|suspicious)\b""",
    re.IGNORECASE | re.VERBOSE,
)
# Phrases that name the same problem as one word. `compute_root` handles single words.
WORD_BY_PHRASE = {"shortness of breath": "dyspnea", "short of breath": "dyspnea"}
MAX_WORD_DISTANCE = 40  # characters between the words of one name, in any order


def find_contradicted_names(
    word_index: NoteWordIndex, names: Mapping[Entity, EntityName]
) -> set[str]:
    """Return the askable names that are absent or possible, but that the note may also affirm.

    That is so if a name's words occur together elsewhere in another order, as in "pain in the
    chest", or if they include or are among the words of a name that is present. A name with "or"
    is included too, because it stands for several names that cannot be searched for.
    """
    mentions_by_name: dict[str, list[Entity]] = {}
    for entity, name in names.items():
        if name.is_askable and entity.assertion in ("absent", "possible"):
            mentions_by_name.setdefault(name.text, []).append(entity)
    if not mentions_by_name:
        return set()
    affirmed_root_sets = {
        _extract_content_roots(name.text)
        for entity, name in names.items()
        if entity.type == "problem" and entity.assertion in ("present", "unclear")
    } - {frozenset()}
    return {
        name
        for name, mentions in mentions_by_name.items()
        if (roots := _extract_content_roots(name))
        and (
            " or " in name
            or any(roots <= other or other <= roots for other in affirmed_root_sets)
            or _occurs_elsewhere(roots, mentions, word_index)
        )
    }


def _extract_content_roots(name: str) -> frozenset[str]:
    name = WORD_BY_PHRASE.get(name.lower(), name)
    return frozenset(extract_roots(GENERIC_WORD_PATTERN.sub(" ", name)))


def _occurs_elsewhere(
    roots: frozenset[str], mentions: list[Entity], word_index: NoteWordIndex
) -> bool:
    """Return whether all of `roots` occur near each other outside `mentions`."""
    first_offsets, *other_offset_lists = (
        [
            start
            for start, _ in word_index.find_spans((root,))
            if not any(mention.start <= start < mention.end for mention in mentions)
        ]
        for root in sorted(roots)
    )
    return any(
        all(
            any(abs(offset - first_offset) <= MAX_WORD_DISTANCE for offset in offsets)
            for offsets in other_offset_lists
        )
        for first_offset in first_offsets
    )
