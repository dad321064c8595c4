"""Read brat's standoff format: a `.txt` note and an `.ann` file of annotations."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from string import digits

from generator.sources.notes.annotations import (
    MISMATCHED_RELATION,
    RELATION_SIGNATURES,
    Entity,
    EntityLink,
    Note,
)
from generator.sources.notes.label_map import (
    IGNORED_RELATION,
    LABEL_MAP_FILENAME,
    LabelMap,
    list_builtin_label_maps,
    load_builtin_label_map,
)
from generator.sources.notes.parsing import (
    AnnotationError,
    check_quoted_text,
    format_annotation_error,
    normalize_spans,
)
from generator.sources.text_files import read_text_file
from templates.common.errors import EhrqaError
from templates.common.suggestions import format_suggestion

# A `T` line. The groups are its id, label, offsets and quoted text.
TEXT_BOUND_PATTERN = re.compile(r"(\S+)\s+(\S+) (\d+ \d+(?:;\d+ \d+)*)\s(.*)")
# A line may refer to a later one, so lines are parsed by type: spans, events, and then the rest.
LINE_TYPE_ORDER = "TEAMR*"
IGNORED_LINE_TYPES = "#N"  # comments, and links to a terminology
MAX_DETECTION_FILE_COUNT = 50


def read_brat_notes(path_pairs: Sequence[tuple[Path, Path]], label_map: LabelMap) -> Iterator[Note]:
    """Yield the note of each (`.ann`, `.txt`) pair. Invalid annotations are in `Note.errors`."""
    for path, text_path in path_pairs:
        raw_text = read_text_file(text_path, "utf-8", newline="")
        text = raw_text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        note = _BratParser(path, text, label_map, removed_offsets=[]).parse_note()
        if note.errors and len(text) < len(raw_text):
            # Offsets count carriage returns and a byte order mark only if the file had them when
            # it was annotated. Try that interpretation too, and keep the one with fewer errors.
            removed_offsets = [match.start() for match in re.finditer("^\ufeff|\r(?=\n)", raw_text)]
            adjusted_note = _BratParser(path, text, label_map, removed_offsets).parse_note()
            if len(adjusted_note.errors) < len(note.errors):
                note = adjusted_note
        if not note.entities:
            # brat creates an empty file for a note that has not been annotated yet.
            note.complete_types = frozenset()
        yield note


def detect_label_map(annotation_paths: Sequence[Path]) -> LabelMap:
    """Return the built-in map that defines the most entity labels of the first `.ann` files.

    The smaller map wins a tie.
    """
    used_labels = {
        match[2]
        for path in annotation_paths[:MAX_DETECTION_FILE_COUNT]
        for line in read_text_file(path).split("\n")
        if (match := TEXT_BOUND_PATTERN.match(line))
    }

    def score_label_map(label_map: LabelMap) -> tuple[int, int]:
        return len(used_labels & set(label_map.entities)), -len(label_map.entities)

    return max(map(load_builtin_label_map, list_builtin_label_maps()), key=score_label_map)


class _BratParser:
    """The parser of one `.ann` file.

    `removed_offsets` lists the characters that the file's offsets count but that `text` lacks.
    """

    def __init__(
        self, path: Path, text: str, label_map: LabelMap, removed_offsets: list[int]
    ) -> None:
        self.note = Note(path.stem, "brat", path, text, frozenset(label_map.complete))
        self.label_map = label_map
        self.removed_offsets = removed_offsets
        self.entities_by_id: dict[str, Entity] = {}
        # (line number, role, event id, target id). A target may be an event on a later line.
        self.event_arguments: list[tuple[int, str, str, str]] = []
        self.labeled_pairs: list[tuple[str, Entity, Entity]] = []
        self.line_number = 0

    def parse_note(self) -> Note:
        lines = [
            (LINE_TYPE_ORDER.find(line[0]), line_number, line)
            for line_number, raw_line in enumerate(read_text_file(self.note.path).split("\n"), 1)
            if (line := raw_line.strip()) and line[0] not in IGNORED_LINE_TYPES
        ]
        for type_rank, line_number, line in sorted(lines):
            if type_rank > 0 and self.note.errors:
                return self.note  # references to an invalid span would only repeat its error
            self.line_number = line_number
            try:
                self._parse_line(line)
            except AnnotationError as error:
                self._record_error(error)
        for line_number, role, event_id, target_id in self.event_arguments:
            self.line_number = line_number
            try:
                self._add_labeled_pair(role, event_id, target_id)
            except AnnotationError as error:
                self._record_error(error)
        self._resolve_links()
        return self.note

    def _record_error(self, error: AnnotationError) -> None:
        self.note.errors.append(format_annotation_error(self.note.path, self.line_number, error))

    def _parse_line(self, line: str) -> None:
        if line[0] == "T" and (match := TEXT_BOUND_PATTERN.fullmatch(line)):
            self._add_entity(*match.groups())
            return
        match line[0], line.split():
            case "E", [event_id, trigger, *arguments] if all(
                ":" in field for field in (trigger, *arguments)
            ):
                self._add_event(event_id, trigger, arguments)
            case "A" | "M", [_, name, target_id, *values]:
                self._apply_attribute(self._get_entity(target_id), name, values)
            case "R", [_, label, first, second] if ":" in first and ":" in second:
                if first.startswith("Arg2:") and not second.startswith("Arg2:"):
                    first, second = second, first
                self._add_labeled_pair(label, first.rpartition(":")[2], second.rpartition(":")[2])
            case "*", [_, label, *member_ids]:
                for first_id, second_id in pairwise(member_ids):
                    self._add_labeled_pair(label, first_id, second_id)
            case _:
                raise AnnotationError("not a valid line of brat's standoff format")

    def _add_entity(self, entity_id: str, label: str, offsets_text: str, quoted_text: str) -> None:
        if label not in self.label_map.entities:
            raise self._create_unknown_label_error(label, "entities")
        offsets = list(map(int, offsets_text.replace(";", " ").split()))
        if self.removed_offsets:
            offsets = [offset - bisect_left(self.removed_offsets, offset) for offset in offsets]
        spans = list(zip(offsets[::2], offsets[1::2], strict=True))
        check_quoted_text(self.note.text, spans, quoted_text)
        entity = Entity(self.label_map.entities[label], normalize_spans(self.note.text, spans))
        self._register_entity(entity_id, entity)
        self.note.entities.append(entity)

    def _add_event(self, event_id: str, trigger: str, arguments: list[str]) -> None:
        """Make `event_id` an alias of its trigger's entity, and defer its `ROLE:ID` arguments."""
        self._register_entity(event_id, self._get_entity(trigger.rpartition(":")[2]))
        for argument in arguments:
            numbered_role, _, target_id = argument.rpartition(":")
            role = numbered_role.rstrip(digits)  # brat numbers a repeated role: Dose, Dose2
            self.event_arguments.append((self.line_number, role, event_id, target_id))

    def _apply_attribute(self, entity: Entity, name: str, values: list[str]) -> None:
        name_and_value = " ".join([name, *values])
        attributes = self.label_map.attributes
        assertion = attributes.get(name_and_value) or attributes.get(name)
        if not assertion:
            raise self._create_unknown_label_error(name_and_value, "attributes")
        if assertion != "ignore" and assertion != "present":
            has_conflict = entity.assertion not in ("present", assertion)
            entity.assertion = "unclear" if has_conflict else assertion

    def _add_labeled_pair(self, label: str, first_id: str, second_id: str) -> None:
        if label not in self.label_map.relations:
            raise self._create_unknown_label_error(label, "relations")
        if label in self.label_map.head_second:
            first_id, second_id = second_id, first_id
        if IGNORED_RELATION not in self.label_map.relations[label]:
            first, second = self._get_entity(first_id), self._get_entity(second_id)
            self.labeled_pairs.append((label, first, second))

    def _resolve_links(self) -> None:
        """Convert each labeled pair to the relation that accepts the types of its entities."""
        type_by_entity = self._resolve_entity_types()
        for label, first, second in self.labeled_pairs:
            relations = tuple(self.label_map.relations[label])
            relation, is_reversed = _match_relation(
                relations, type_by_entity[first], type_by_entity[second]
            )
            head, tail = (second, first) if is_reversed else (first, second)
            self.note.links.append(EntityLink(relation, head, tail))

    def _resolve_entity_types(self) -> dict[Entity, str]:
        """Return each entity's type. A reference inherits a type through any chain of `same`."""
        type_by_entity: dict[Entity, str] = {entity: entity.type for entity in self.note.entities}
        coreferent_pairs = [
            (first, second)
            for label, first, second in self.labeled_pairs
            if "same" in self.label_map.relations[label]
        ]
        while inherited_types := {
            entity: type_by_entity[antecedent]
            for pair in coreferent_pairs
            for entity, antecedent in (pair, pair[::-1])
            if type_by_entity[entity] == "reference" and type_by_entity[antecedent] != "reference"
        }:
            type_by_entity |= inherited_types
        return type_by_entity

    def _register_entity(self, entity_id: str, entity: Entity) -> None:
        if self.entities_by_id.setdefault(entity_id, entity) is not entity:
            raise AnnotationError(f"{entity_id} is defined twice")

    def _get_entity(self, entity_id: str) -> Entity:
        if entity_id not in self.entities_by_id:
            raise AnnotationError(f"{entity_id} is not a span or an event of this file")
        return self.entities_by_id[entity_id]

    def _create_unknown_label_error(self, label: str, section: str) -> EhrqaError:
        return EhrqaError(
            f"{self.note.path}:{self.line_number}: the label map does not define '{label}'. "
            f"{format_suggestion(label, getattr(self.label_map, section))}\n"
            f"Define it under `{section}:` in a {LABEL_MAP_FILENAME} in the notes directory. With "
            "`extends:`, that file can start from a built-in map: "
            f"{' or '.join(list_builtin_label_maps())}."
        )


@cache
def _match_relation(
    relations: tuple[str, ...], first_type: str, second_type: str
) -> tuple[str, bool]:
    """Return the first of `relations` that accepts the two types, and whether they are reversed.

    A relation that accepts them in the given order takes precedence.
    """
    for relation in relations:
        if RELATION_SIGNATURES[relation].accepts_types(first_type, second_type):
            return relation, False
    for relation in relations:
        # Causation has a direction: a rash that led to a drug was not caused by that drug.
        if relation == "causes":
            continue
        if RELATION_SIGNATURES[relation].accepts_types(second_type, first_type):
            return relation, True
    return MISMATCHED_RELATION, False
