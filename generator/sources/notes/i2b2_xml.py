"""Read i2b2's XML formats: 2006 (smoking), 2008 (obesity) and 2014 (risk factors)."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from generator.sources.notes.annotations import Note, NoteLabel, create_unread_file_entry
from generator.sources.notes.i2b2_risk_factors import read_risk_factor_notes
from generator.sources.notes.i2b2_xml_parsing import (
    SMOKING_STATUS_BY_CODE,
    XmlDocument,
    decode_attribute,
    format_element_error,
    parse_xml_file,
)
from generator.sources.notes.parsing import AnnotationError
from templates.common.errors import EhrqaError

JUDGMENT_BY_CODE = {"y": "present", "n": "absent", "q": "questionable", "u": "unmentioned"}
DISEASE_BY_ABBREVIATION = {
    "cad": "coronary artery disease",
    "chf": "congestive heart failure",
    "gerd": "gastroesophageal reflux disease",
    "oa": "osteoarthritis",
    "osa": "obstructive sleep apnea",
    "pvd": "peripheral vascular disease",
}


def read_xml_notes(paths: list[Path]) -> Iterator[Note]:
    """Yield the notes of the files in any of the three formats. Other XML files are ignored."""
    documents = []
    for path in paths:
        if document := parse_xml_file(path):
            documents.append(document)
        else:
            yield create_unread_file_entry(path, "it is malformed XML of an unsupported format")
    yield from _read_smoking_notes(documents)
    yield from _read_obesity_notes(documents)
    yield from read_risk_factor_notes(documents)


def _read_smoking_notes(documents: list[XmlDocument]) -> Iterator[Note]:
    for document in documents:
        for record in document.root.findall("RECORD"):
            smoking_element = record.find("SMOKING")
            if smoking_element is None:
                continue  # the release repeats its test notes without their labels
            note_id = record.get("ID", "").strip()
            note = Note(note_id, "i2b2-2006", document.path, record.findtext("TEXT", ""))
            try:
                if not note.id or not note.text.strip():
                    raise AnnotationError("a RECORD must have an ID attribute and a TEXT element")
                status = decode_attribute(smoking_element, "STATUS", SMOKING_STATUS_BY_CODE)
                note.labels.append(NoteLabel("smoking", "smoking", status))
            except AnnotationError as error:
                note.errors.append(format_element_error(document, smoking_element, error))
            yield note


def _read_obesity_notes(documents: list[XmlDocument]) -> list[Note]:
    """Return the 2008 notes that have judgments, which may be in other files than the notes.

    A textual judgment is what the note states. An intuitive one is what the annotators inferred.
    """
    notes = [
        Note(element.get("id", "").strip(), "i2b2-2008", path, element.findtext("text", ""))
        for path, root in documents
        for element in root.findall("docs/doc")
    ]
    note_by_id = {note.id: note for note in notes}
    for (note_id, disease), judgment_by_source in _read_judgments(documents, note_by_id).items():
        labels = note_by_id[note_id].labels
        textual_judgment = judgment_by_source.get("textual")
        if textual_judgment:
            labels.append(NoteLabel("stated disease", disease, textual_judgment))
        judgment = judgment_by_source.get("intuitive") or textual_judgment
        if {judgment, textual_judgment} == {"present", "absent"}:
            judgment = "questionable"
        if judgment and judgment != "unmentioned":
            labels.append(NoteLabel("disease", disease, judgment))
    return [note for note in notes if note.labels or note.errors]


def _read_judgments(
    documents: list[XmlDocument], note_by_id: dict[str, Note]
) -> dict[tuple[str, str], dict[str, str]]:
    """Return the judgment of each source, by note id and disease. Errors are added to the notes."""
    judgments: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for document in documents:
        for source, disease, element in _iter_judgment_elements(document):
            note = note_by_id.get(element.get("id", "").strip())
            if not note:
                missing_note_error = AnnotationError(
                    f"no file contains the note {element.get('id')}. Add the file that has its text"
                )
                raise EhrqaError(format_element_error(document, element, missing_note_error))
            try:
                judgment = decode_attribute(element, "judgment", JUDGMENT_BY_CODE)
                full_name = DISEASE_BY_ABBREVIATION.get(disease, disease)
                if judgments[note.id, full_name].setdefault(source, judgment) != judgment:
                    raise AnnotationError(
                        f"note {note.id} has conflicting {source} judgments of {disease}"
                    )
            except AnnotationError as error:
                note.errors.append(format_element_error(document, element, error))
    return judgments


def _iter_judgment_elements(document: XmlDocument) -> Iterator[tuple[str, str, Element]]:
    """Yield the source, the disease and the element of each judgment in `document`."""
    for source_element in document.root.findall("diseases"):
        source = source_element.get("source", "").lower()
        for disease_element in source_element.findall("disease"):
            disease = disease_element.get("name", "").lower()
            for judgment_element in disease_element.findall("doc"):
                yield source, disease, judgment_element
