"""The data model of a note and its annotations, independent of the file format."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

TextSpan = tuple[int, int]  # start and end character offsets; the end is exclusive

EntityType = Literal[
    "drug", "problem", "test", "treatment",
    "strength", "dose", "form", "route", "frequency", "duration",
    "value", "site", "severity", "size", "appearance", "detail", "date",
    "age", "sex", "history", "family_history",
    "reference",  # such as "it" or "the lesion"; a `same` relation gives its antecedent
    "other",
]  # fmt: skip

# Annotators use `negated` for anything denied, resolved or stopped. `resolve_assertions` replaces
# it with `absent` or `unclear`, depending on the sentence.
Assertion = Literal[
    "present", "negated", "absent", "possible", "conditional", "hypothetical", "someone_else",
    "allergy", "unclear",
]  # fmt: skip

CONCEPT_TYPES = ("drug", "problem", "test", "treatment")
DRUG_ATTRIBUTES = ("strength", "dose", "form", "route", "frequency", "duration")
# The relation of a link whose label does not accept the types of its two entities.
MISMATCHED_RELATION = "mismatched"
FAULTY_ANNOTATION_REASON = "an annotation is faulty"


class RelationSignature(NamedTuple):
    """The entity types that a relation accepts as its head and tail. None accepts any type."""

    head_types: tuple[str, ...] | None
    tail_types: tuple[str, ...] | None

    def accepts_types(self, head_type: str, tail_type: str) -> bool:
        """Return whether the relation can go from a `head_type` to a `tail_type`."""
        accepts_head = self.head_types is None or head_type in self.head_types
        accepts_tail = self.tail_types is None or tail_type in self.tail_types
        return accepts_head and accepts_tail


_TREATMENT_TYPES = ("treatment", "drug")
_PROBLEM_TYPES = ("problem",)
RELATION_SIGNATURES = {
    **{name: RelationSignature(("drug",), (name,)) for name in DRUG_ATTRIBUTES},
    "reason": RelationSignature(("drug",), _PROBLEM_TYPES),
    "adverse_effect": RelationSignature(("drug",), _PROBLEM_TYPES),
    "treats": RelationSignature(_TREATMENT_TYPES, _PROBLEM_TYPES),
    "improves": RelationSignature(_TREATMENT_TYPES, _PROBLEM_TYPES),
    "fails": RelationSignature(_TREATMENT_TYPES, _PROBLEM_TYPES),
    "causes": RelationSignature(_TREATMENT_TYPES, _PROBLEM_TYPES),
    "withheld_for": RelationSignature(_TREATMENT_TYPES, _PROBLEM_TYPES),
    "reveals": RelationSignature(("test",), _PROBLEM_TYPES),
    "investigates": RelationSignature(("test",), _PROBLEM_TYPES),
    "related": RelationSignature(_PROBLEM_TYPES, _PROBLEM_TYPES),
    "leads_to": RelationSignature(_PROBLEM_TYPES, _PROBLEM_TYPES),
    "value": RelationSignature(("test",), ("value",)),
    "site": RelationSignature(("problem", "test", "treatment"), ("site",)),
    "severity": RelationSignature(_PROBLEM_TYPES, ("severity",)),
    "size": RelationSignature(_PROBLEM_TYPES, ("size",)),
    "appearance": RelationSignature(_PROBLEM_TYPES, ("appearance",)),
    "lasts": RelationSignature(("problem", "treatment"), ("duration",)),
    "includes": RelationSignature(("test",), ("test",)),
    "regimen": RelationSignature(_TREATMENT_TYPES, ("drug",)),
    "step": RelationSignature(None, None),
    "detail": RelationSignature(None, None),
    "before": RelationSignature(None, None),
    "same": RelationSignature(None, None),
    "together": RelationSignature(None, None),
}


@dataclass(slots=True, eq=False)
class Entity:
    """One annotated mention in a note. Entities are compared and hashed by identity."""

    type: EntityType
    spans: tuple[TextSpan, ...]  # sorted; a discontinuous mention has several
    assertion: Assertion = "present"

    @property
    def start(self) -> int:
        """The start offset of the first span."""
        return self.spans[0][0]

    @property
    def end(self) -> int:
        """The end offset of the last span."""
        return self.spans[-1][1]

    def get_text(self, note_text: str) -> str:
        """Return the text of the spans, joined with spaces."""
        if len(self.spans) == 1:
            return note_text[self.spans[0][0] : self.spans[0][1]]
        return " ".join(note_text[start:end] for start, end in self.spans)

    def splits_word(self, note_text: str) -> bool:
        """Return whether the mention starts or ends between two lower-case letters of a word."""
        start, end = self.spans[0][0], self.spans[-1][1]
        return (note_text[end : end + 1].islower() and note_text[end - 1].islower()) or (
            start > 0 and note_text[start - 1].islower() and note_text[start].islower()
        )


class EntityLink(NamedTuple):
    """A directed relation from the entity `head` to the entity `tail`."""

    relation: str
    head: Entity
    tail: Entity


class NoteLabel(NamedTuple):
    """A classification of a whole note, such as ("disease", "gout", "present")."""

    type: str
    name: str
    value: str


class RiskIndicator(NamedTuple):
    """One indicator of a risk factor, in one of the records that form an i2b2 2014 note."""

    factor: str
    indicator: str
    record_number: int  # starts at 1
    date: Entity | None
    evidence: Entity | None


@dataclass(eq=False)
class Note:
    """A note with its annotations. Notes are compared and hashed by identity."""

    id: str
    format: str
    path: Path
    text: str
    # The entity types and relations that are annotated exhaustively, so that absence means "no".
    complete_types: frozenset[str] = frozenset()
    entities: list[Entity] = field(default_factory=list)
    links: list[EntityLink] = field(default_factory=list)
    labels: list[NoteLabel] = field(default_factory=list)
    risks: list[RiskIndicator] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # each starts with "FILE:LINE: "
    # If set, the note is left out and counted, and its errors do not stop the build.
    skip_reason: str | None = None
    patient_id: str | None = None
    visit_id: str | None = None


def create_unread_file_entry(path: Path, skip_reason: str) -> Note:
    """Return an empty, skipped note that reports a file whose annotations are not used."""
    return Note(path.name, "unread", path, "", skip_reason=skip_reason)
