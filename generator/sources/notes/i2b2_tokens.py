"""Read the i2b2 formats with `line:token` positions: 2009 (medication), 2010 and 2011."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from generator.sources.notes.annotations import (
    FAULTY_ANNOTATION_REASON,
    RELATION_SIGNATURES,
    Assertion,
    Entity,
    EntityLink,
    EntityType,
    Note,
    TextSpan,
)
from generator.sources.notes.i2b2_token_index import NoteTokenIndex
from generator.sources.notes.parsing import (
    AnnotationError,
    LineOverrunError,
    format_annotation_error,
    format_excerpt,
)
from generator.sources.text_files import read_text_file

# (name, quoted text, positions), parsed from a field such as `m="lasix" 2:0 2:0`.
AnnotationField = tuple[str, str, str]

FIELD_PATTERN = re.compile(r'\s*(\w+)="(.*)"\s*((?:\d+:\d+\s+\d+:\d+\s*,?\s*)*)')
FIELD_SEPARATOR_PATTERN = re.compile(r'\|{2,3}(?=\s*\w+=")')

NOT_MENTIONED_CODE = "nm"
MEDICATION_COMPLETE_TYPES = frozenset(["drug", "dose", "route", "frequency", "duration"])
# The entity type of each attribute field of a 2009 line, and its relation to the drug.
MEDICATION_FIELDS: dict[str, tuple[EntityType, str]] = {
    "do": ("dose", "dose"),
    "mo": ("route", "route"),
    "f": ("frequency", "frequency"),
    "du": ("duration", "duration"),
    "r": ("problem", "reason"),
}
ASSERTION_BY_CERTAINTY: dict[str, Assertion] = {
    "conditional": "conditional",
    "suggestion": "hypothetical",
}
ENTITY_TYPE_BY_CODE: dict[str, EntityType] = {
    "problem": "problem",
    "test": "test",
    "treatment": "treatment",
}
COREFERENCE_TYPE_CODES = ("person", "pronoun")  # 2011 adds these to 2010's concepts
ASSERTION_BY_CODE: dict[str, Assertion] = {
    "present": "present",
    "absent": "negated",  # the guidelines count a problem that has resolved as absent
    "possible": "possible",
    "conditional": "conditional",
    "hypothetical": "hypothetical",
    "associated_with_someone_else": "someone_else",
}
RELATION_BY_CODE = {
    "trap": "treats",
    "trip": "improves",
    "trwp": "fails",
    "trcp": "causes",
    "trnap": "withheld_for",
    "terp": "reveals",
    "tecp": "investigates",
    "pip": "related",
}


def read_medication_note(
    note_id: str, text_path: Path, annotation_path: Path, is_official: bool
) -> Note:
    """Read an i2b2 2009 note. Invalid annotations are listed in `Note.errors`.

    The official files have known errors, so an invalid one is skipped without stopping the build.
    """
    text = read_text_file(text_path)
    note = Note(note_id, "i2b2-2009", annotation_path, text, MEDICATION_COMPLETE_TYPES)
    parser = _TokenAnnotationParser(note)
    parser.parse_file(annotation_path, parser.parse_medication)
    if note.errors and is_official:
        note.skip_reason = FAULTY_ANNOTATION_REASON
    return note


def read_relation_note(
    note_id: str, text_path: Path, path_by_suffix: Mapping[str, Path], is_2011: bool
) -> Note:
    """Read an i2b2 2010 or 2011 note. Invalid annotations are listed in `Note.errors`.

    `path_by_suffix` must have the `.con` file. The `.ast` and `.rel` files are optional. 2011's
    files have known errors, so an invalid one is skipped without stopping the build.
    """
    text = read_text_file(text_path)
    note_format = "i2b2-2011" if is_2011 else "i2b2-2010"
    note = Note(note_id, note_format, path_by_suffix[".con"], text, frozenset(ENTITY_TYPE_BY_CODE))
    parser = _TokenAnnotationParser(note)
    line_handler_by_suffix = {
        ".con": parser.parse_concept,
        ".ast": parser.parse_assertion,
        ".rel": parser.parse_relation,
    }
    for suffix, handle_line in line_handler_by_suffix.items():
        if suffix in path_by_suffix and not note.errors:
            parser.parse_file(path_by_suffix[suffix], handle_line)
    if note.errors and is_2011:
        note.skip_reason = FAULTY_ANNOTATION_REASON
    return note


class _TokenAnnotationParser:
    """Parses annotation files, and adds their entities, links and errors to one note."""

    def __init__(self, note: Note) -> None:
        self.note = note
        self.token_index = NoteTokenIndex(note.text)
        # A cache: the `.con`, `.ast` and `.rel` files repeat the same concept fields.
        self.spans_by_field: dict[AnnotationField, tuple[TextSpan, ...]] = {}
        self.entities_by_key: dict[tuple[str, tuple[TextSpan, ...]], Entity] = {}
        self.asserted_entities: set[Entity] = set()

    def parse_file(self, path: Path, handle_line: Callable[[list[AnnotationField]], None]) -> None:
        for line_number, line in enumerate(read_text_file(path).split("\n"), 1):
            if not line.strip():
                continue
            try:
                handle_line(list(_parse_fields(line)))
            except AnnotationError as error:
                self.note.errors.append(format_annotation_error(path, line_number, error))
                if isinstance(error, LineOverrunError):
                    self.note.skip_reason = FAULTY_ANNOTATION_REASON

    def parse_medication(self, fields: list[AnnotationField]) -> None:
        drug_field, *attribute_fields = fields
        if drug_field[0] != "m":
            raise AnnotationError(f'the first field is {drug_field[0]}; expected m="..."')
        drug = self._get_or_create_entity("drug", drug_field)
        for field in attribute_fields:
            name, value, positions = field
            if name in MEDICATION_FIELDS and (positions or value.lower() != NOT_MENTIONED_CODE):
                entity_type, relation = MEDICATION_FIELDS[name]
                attribute = self._get_or_create_entity(entity_type, field)
                self.note.links.append(EntityLink(relation, drug, attribute))
            elif name == "c":
                drug.assertion = ASSERTION_BY_CERTAINTY.get(value.lower(), drug.assertion)

    def parse_concept(self, fields: list[AnnotationField]) -> None:
        concept_field, type_field = _require_fields(fields, "c", "t")
        if type_field[1].lower() in COREFERENCE_TYPE_CODES:
            return
        entity_type = _decode_field(type_field, ENTITY_TYPE_BY_CODE)
        entity = self._get_or_create_entity(entity_type, concept_field)
        if entity.type == "problem":
            entity.assertion = "unclear"  # until the `.ast` file sets it

    def parse_assertion(self, fields: list[AnnotationField]) -> None:
        concept_field, _, assertion_field = _require_fields(fields, "c", "t", "a")
        assertion = _decode_field(assertion_field, ASSERTION_BY_CODE)
        entity = self._get_declared_entity(("problem",), concept_field)
        has_conflict = entity in self.asserted_entities and entity.assertion != assertion
        entity.assertion = "unclear" if has_conflict else assertion
        self.asserted_entities.add(entity)

    def parse_relation(self, fields: list[AnnotationField]) -> None:
        head_field, relation_field, tail_field = _require_fields(fields, "c", "r", "c")
        relation = _decode_field(relation_field, RELATION_BY_CODE)
        head = self._get_declared_entity(RELATION_SIGNATURES[relation].head_types or (), head_field)
        tail = self._get_declared_entity(("problem",), tail_field)
        self.note.links.append(EntityLink(relation, head, tail))

    def _get_or_create_entity(self, entity_type: EntityType, field: AnnotationField) -> Entity:
        key = (entity_type, self._get_spans(field))
        if key not in self.entities_by_key:
            self.entities_by_key[key] = Entity(*key)
            self.note.entities.append(self.entities_by_key[key])
        return self.entities_by_key[key]

    def _get_declared_entity(self, entity_types: tuple[str, ...], field: AnnotationField) -> Entity:
        """Return the entity at `field` that the `.con` file declares with one of `entity_types`."""
        spans = self._get_spans(field)
        for entity_type in entity_types:
            if entity := self.entities_by_key.get((entity_type, spans)):
                return entity
        _, quoted_text, positions = field
        raise AnnotationError(
            f"the .con file has no {entity_types[0]} {format_excerpt(quoted_text)} "
            f"at {positions.strip()}"
        )

    def _get_spans(self, field: AnnotationField) -> tuple[TextSpan, ...]:
        if field not in self.spans_by_field:
            _, quoted_text, positions = field
            self.spans_by_field[field] = self.token_index.locate_spans(quoted_text, positions)
        return self.spans_by_field[field]


def _parse_fields(line: str) -> Iterator[AnnotationField]:
    for field_text in FIELD_SEPARATOR_PATTERN.split(line.strip().rstrip("|")):
        if not (match := FIELD_PATTERN.fullmatch(field_text)):
            raise AnnotationError(
                f'{format_excerpt(field_text)} is not of the form name="text" line:token line:token'
            )
        yield match[1], match[2], match[3]


def _require_fields(fields: list[AnnotationField], *expected_names: str) -> list[AnnotationField]:
    names = tuple(name for name, _, _ in fields)
    if names != expected_names:
        raise AnnotationError(
            f"the fields are {', '.join(names)}; expected {', '.join(expected_names)}"
        )
    return fields


def _decode_field[T](field: AnnotationField, value_by_code: Mapping[str, T]) -> T:
    _, code, _ = field
    if code.lower() not in value_by_code:
        raise AnnotationError(f"{format_excerpt(code)} is not one of {', '.join(value_by_code)}")
    return value_by_code[code.lower()]
