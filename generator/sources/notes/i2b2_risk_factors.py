"""Read the i2b2 2014 format: risk factors for heart disease, in one XML file per record.

As in emrQA, all records of one patient are concatenated into one note.
"""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from generator.sources.notes.annotations import (
    Entity,
    Note,
    NoteLabel,
    RiskIndicator,
    create_unread_file_entry,
)
from generator.sources.notes.i2b2_xml_parsing import (
    SMOKING_STATUS_BY_CODE,
    XmlDocument,
    decode_attribute,
    format_element_error,
)
from generator.sources.notes.parsing import AnnotationError, check_quoted_text, normalize_spans
from templates.common.errors import EhrqaError

RISK_FACTOR_BY_TAG = {
    "DIABETES": "diabetes",
    "CAD": "coronary artery disease",
    "HYPERTENSION": "hypertension",
    "HYPERLIPIDEMIA": "hyperlipidemia",
    "OBESE": "obesity",
}
RISK_TRACK_TAGS = (*RISK_FACTOR_BY_TAG, "MEDICATION", "SMOKER", "FAMILY_HIST")
NO_RISK_TAGS_REASON = "it has no risk factor tags, as in i2b2 2014's de-identification track"
INDICATOR_BY_CODE = {
    **{name: name for name in ("mention", "event", "test", "symptom", "a1c", "glucose", "bmi")},
    "waist circum": "waist",
    "high bp": "blood pressure",
    "high chol": "cholesterol",
    "high ldl": "ldl",
}
FAMILY_HISTORY_STATUS_BY_CODE = {"present": "present", "not present": "absent"}
IGNORED_DRUG_CLASSES = ("", "anti diabetes", "obesity")
RECORD_DATE_PATTERN = re.compile(r"Record date:\s*(\d{4}-\d\d-\d\d)", re.IGNORECASE)
MISSING_OFFSET = "-1"


def read_risk_factor_notes(documents: list[XmlDocument]) -> list[Note]:
    """Return one note per patient, from the `documents` that are in the 2014 format.

    Other tracks use the same layout with other tags. Such a record is not known to be free of risk
    factors, so it is skipped and its text is not part of the note.
    """
    versions_by_record: dict[str, list[XmlDocument]] = defaultdict(list)
    unread_entries = []
    for document in documents:
        if document.root.find("TEXT") is None:
            continue
        if _list_risk_tags(document):
            versions_by_record[document.path.stem].append(document)  # the stem is PATIENT-VISIT
        else:
            unread_entries.append(create_unread_file_entry(document.path, NO_RISK_TAGS_REASON))
    records_by_patient: dict[str, list[XmlDocument]] = defaultdict(list)
    for file_stem, versions in versions_by_record.items():
        patient_id = file_stem.rpartition("-")[0] or file_stem
        records_by_patient[patient_id].append(_select_record_version(versions))
    notes = [
        _RiskFactorParser(patient_id, _sort_records(records)).parse_note()
        for patient_id, records in records_by_patient.items()
    ]
    _add_drug_class_labels(notes)
    return notes + unread_entries


def _list_risk_tags(record: XmlDocument) -> list[Element]:
    return [tag for tag in record.root.findall("TAGS/*") if tag.tag in RISK_TRACK_TAGS]


def _select_record_version(versions: list[XmlDocument]) -> XmlDocument:
    """Return the version that has evidence: the release has a "Complete" and a "Gold" one.

    Raise EhrqaError if that leaves versions with different contents.
    """
    if len(versions) == 1:
        return versions[0]

    def get_content(record: XmlDocument) -> object:
        elements = [element for tag in _list_risk_tags(record) for element in tag.iter()]
        return record.root.findtext("TEXT"), [(element.tag, element.attrib) for element in elements]

    def has_evidence(record: XmlDocument) -> bool:
        return any("start" in item.attrib for tag in _list_risk_tags(record) for item in tag.iter())

    first, *others = list(filter(has_evidence, versions)) or versions
    for other in others:
        if get_content(other) != get_content(first):
            raise EhrqaError(f"{other.path}: {first.path} is the same record. Keep one of them.")
    return first


def _sort_records(records: list[XmlDocument]) -> list[XmlDocument]:
    """Sort `records` by date if all have one, and otherwise by visit number."""
    # Sorting by length first puts visit 2 before visit 10.
    records = sorted(records, key=lambda record: (len(record.path.stem), record.path.stem))
    date_by_path = {
        record.path: match[1]
        for record in records
        if (match := RECORD_DATE_PATTERN.search(record.root.findtext("TEXT", "")))
    }
    if len(date_by_path) == len(records):
        records.sort(key=lambda record: date_by_path[record.path])
    return records


def _add_drug_class_labels(notes: list[Note]) -> None:
    """Label every note with every drug class that occurs in `notes`.

    The annotators checked each record for each class, so a class without a tag is absent.
    """
    classes_by_note = {
        note: {risk.factor for risk in note.risks if risk.indicator == "drug"} for note in notes
    }
    all_classes = sorted(set().union(*classes_by_note.values()))
    for note, present_classes in classes_by_note.items():
        for drug_class in all_classes:
            status = "present" if drug_class in present_classes else "absent"
            note.labels.append(NoteLabel("drug class", drug_class, status))


class _RiskFactorParser:
    """Combines the records of one patient into a note."""

    def __init__(self, patient_id: str, records: list[XmlDocument]) -> None:
        self.note = Note(patient_id, "i2b2-2014", records[0].path, "", patient_id=patient_id)
        self.records = records
        self.smoking_statuses: set[str] = set()
        self.family_history_statuses: set[str] = set()

    def parse_note(self) -> Note:
        for record_number, record in enumerate(self.records, 1):
            self._append_record(record, record_number)
        self._add_labels()
        return self.note

    def _append_record(self, record: XmlDocument, record_number: int) -> None:
        note = self.note
        record_text = record.root.findtext("TEXT", "")
        record_offset = len(note.text)
        note.text += record_text + "\n"
        date = None
        if match := RECORD_DATE_PATTERN.search(record_text):
            date = Entity("date", ((record_offset + match.start(1), record_offset + match.end(1)),))
            note.entities.append(date)
        evidence_by_indicator = self._parse_tags(record, record_text, record_offset)
        for (factor, indicator), all_evidence in evidence_by_indicator.items():
            distinct_evidence = _remove_overlapping_entities(all_evidence)
            note.entities += distinct_evidence
            for evidence in distinct_evidence:
                note.risks.append(RiskIndicator(factor, indicator, record_number, date, evidence))
            if not distinct_evidence:
                note.risks.append(RiskIndicator(factor, indicator, record_number, date, None))

    def _parse_tags(
        self, record: XmlDocument, record_text: str, record_offset: int
    ) -> dict[tuple[str, str], list[Entity]]:
        """Return the evidence, possibly empty, of each (factor, indicator) pair in `record`."""
        evidence_by_indicator: dict[tuple[str, str], list[Entity]] = {}
        for tag in record.root.findall("TAGS/*"):
            current_element = tag  # an error is reported at this element's line
            try:
                if tag.tag == "SMOKER":
                    status = decode_attribute(tag, "status", SMOKING_STATUS_BY_CODE)
                    self.smoking_statuses.add(status)
                elif tag.tag == "FAMILY_HIST":
                    self.family_history_statuses.add(_decode_family_history(tag))
                for factor_and_indicator in _parse_risk_indicators(tag):
                    evidence = evidence_by_indicator.setdefault(factor_and_indicator, [])
                    # Offsets are on the tag itself or on nested elements of the same name.
                    for current_element in tag.iter(tag.tag):
                        if entity := _parse_evidence(current_element, record_text, record_offset):
                            evidence.append(entity)
            except AnnotationError as error:
                self.note.errors.append(format_element_error(record, current_element, error))
        return evidence_by_indicator

    def _add_labels(self) -> None:
        labels = self.note.labels
        for factor in RISK_FACTOR_BY_TAG.values():
            indicators = {risk.indicator for risk in self.note.risks if risk.factor == factor}
            # Indicators without a mention, such as one high reading, prove neither status.
            if "mention" in indicators:
                labels.append(NoteLabel("risk factor", factor, "present"))
            elif not indicators:
                labels.append(NoteLabel("risk factor", factor, "absent"))
        known_statuses = self.smoking_statuses - {"unknown"}
        if len(known_statuses) == 1:
            labels.append(NoteLabel("smoking", "smoking", known_statuses.pop()))
        if self.family_history_statuses:
            status = "present" if "present" in self.family_history_statuses else "absent"
            labels.append(NoteLabel("family history", "coronary artery disease", status))


def _decode_family_history(tag: Element) -> str:
    return decode_attribute(tag, "indicator", FAMILY_HISTORY_STATUS_BY_CODE)


def _parse_risk_indicators(tag: Element) -> list[tuple[str, str]]:
    """Return the (factor, indicator) pairs of `tag`. A combination drug has two: one per class."""
    if tag.tag in RISK_FACTOR_BY_TAG:
        indicator = decode_attribute(tag, "indicator", INDICATOR_BY_CODE)
        return [(RISK_FACTOR_BY_TAG[tag.tag], indicator)]
    if tag.tag == "FAMILY_HIST" and _decode_family_history(tag) == "present":
        return [("family history", "mention")]
    if tag.tag == "MEDICATION":
        drug_classes = [tag.get(attribute, "").strip() for attribute in ("type1", "type2")]
        return [
            (_normalize_drug_class(drug_class), "drug")
            for drug_class in drug_classes
            if drug_class.lower() not in IGNORED_DRUG_CLASSES
        ]
    return []


def _normalize_drug_class(name: str) -> str:
    """Return `name` in the singular, and in lower case unless it has an acronym such as "ACE"."""
    return (name.lower() if name.istitle() else name).removesuffix("s")


def _parse_evidence(element: Element, record_text: str, record_offset: int) -> Entity | None:
    """Return the span of `element` with offsets into the whole note, or None if it has no span."""
    start_text, end_text = element.get("start", MISSING_OFFSET), element.get("end", MISSING_OFFSET)
    if start_text == MISSING_OFFSET:
        return None
    if not (start_text.isdecimal() and end_text.isdecimal()):
        raise AnnotationError("the attributes start and end must be non-negative integers")
    spans = [(int(start_text), int(end_text))]
    check_quoted_text(record_text, spans, element.get("text", ""))
    [(start, end)] = normalize_spans(record_text, spans)
    return Entity("other", ((record_offset + start, record_offset + end),))


def _remove_overlapping_entities(entities: list[Entity]) -> list[Entity]:
    """Keep the longest of overlapping entities. Annotators mark one phrase with varying offsets."""
    longest_first = sorted(entities, key=lambda entity: (entity.start - entity.end, entity.start))
    disjoint_entities: list[Entity] = []
    for entity in longest_first:
        if all(
            entity.end <= other.start or other.end <= entity.start for other in disjoint_entities
        ):
            disjoint_entities.append(entity)
    return disjoint_entities
