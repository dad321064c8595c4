"""Generate notes in i2b2's XML formats: 2006 (smoking), 2008 (obesity) and 2014 (risk factors).

`smoking_status` is always a key of `smoking` in `content.yaml`, which is a 2006 status code.
"""

from collections.abc import Iterator
from datetime import date, timedelta
from random import Random
from xml.etree.ElementTree import Element, SubElement

from generator.sources.sample.notes.annotated_text import AnnotatedTextBuilder
from generator.sources.sample.notes.content import MeasurementSpec, load_note_content
from generator.sources.sample.notes.patients import SamplePatient

# The 2008 judgments are Y (present), N (absent), Q (questionable) and U (unmentioned).
SENTENCE_BY_JUDGMENT = {
    "Y": "Known {}.",
    "N": "No history of {}.",
    "Q": "Possible {}, unconfirmed.",
}
JUDGMENTS_WITHOUT_DISEASE = "NNUUUQ"  # repetition sets the weights
COMORBIDITY_PROBABILITY = 0.25  # for a disease that is not one of the hospital's conditions

# The 2014 records predate all of the hospital's admissions.
RECORD_BASE_DATE = date(2060, 1, 1)
MAX_BASE_DATE_OFFSET_DAYS = 7000
RECORD_INTERVAL_DAYS_RANGE = (90, 700)
FAMILY_HISTORY_PROBABILITY = 0.4
FAMILY_HISTORY_SENTENCES = ["Father had an MI at 48", "Brother had a bypass at 50"]
DIASTOLIC_PRESSURE_RANGE = (78, 104)
# The probabilities that one record mentions each type of evidence of a patient's risk factor.
PROBLEM_MENTION_PROBABILITY = 0.8
DRUG_MENTION_PROBABILITY = 0.3
MEASUREMENT_MENTION_PROBABILITY = 0.75
CORONARY_SIGN_MENTION_PROBABILITY = 0.4


def add_smoking_record(
    root: Element, note_id: str, patient: SamplePatient, smoking_status: str, rng: Random
) -> None:
    """Append a note in the 2006 format to `root`."""
    content = load_note_content()
    problems = ", ".join(content.get_problem_names(patient.chronic_conditions)) or "none"
    _, *smoking_sentences = content.smoking[smoking_status]
    record = SubElement(root, "RECORD", ID=note_id)
    SubElement(record, "SMOKING", STATUS=smoking_status)
    SubElement(record, "TEXT").text = (
        f"Intake interview {note_id} with a {patient.gender_noun}.\n"
        f"MEDICAL HISTORY: {problems}.\n"
        f"SOCIAL HISTORY: {rng.choice(smoking_sentences)}\n"
    )


class ObesityXmlBuilder:
    """Builds the two documents of the 2008 format: `notes_root` and `judgments_root`."""

    def __init__(self) -> None:
        self.notes_root, self.judgments_root = Element("root"), Element("diseaseset")
        self._docs_element = SubElement(self.notes_root, "docs")
        self._disease_elements: dict[tuple[str, str], Element] = {}
        for source in ("intuitive", "textual"):
            source_element = SubElement(self.judgments_root, "diseases", source=source)
            for disease in load_note_content().comorbidities:
                disease_element = SubElement(source_element, "disease", name=disease)
                self._disease_elements[source, disease] = disease_element

    def add_note(self, note_id: str, patient: SamplePatient, rng: Random) -> None:
        """Add a note on `patient`, with a textual and an intuitive judgment of every disease."""
        lines = [f"Weight clinic assessment {note_id} of a {patient.gender_noun}."]
        for disease, (phrase, condition) in load_note_content().comorbidities.items():
            if condition:
                has_disease = condition in patient.chronic_conditions
            else:
                has_disease = rng.random() < COMORBIDITY_PROBABILITY
            judgment = "Y" if has_disease else rng.choice(JUDGMENTS_WITHOUT_DISEASE)
            if judgment != "U":
                lines.append(SENTENCE_BY_JUDGMENT[judgment].format(phrase))
            self._add_judgment("textual", disease, note_id, judgment)
            self._add_judgment("intuitive", disease, note_id, "N" if judgment == "U" else judgment)
        note_element = SubElement(self._docs_element, "doc", id=note_id)
        SubElement(note_element, "text").text = "\n".join(lines) + "\n"

    def _add_judgment(self, source: str, disease: str, note_id: str, judgment: str) -> None:
        SubElement(self._disease_elements[source, disease], "doc", id=note_id, judgment=judgment)


def generate_risk_records(
    patient: SamplePatient, smoking_status: str, rng: Random
) -> Iterator[Element]:
    """Yield the root elements of two to four records in the 2014 format, in order of date."""
    record_date = RECORD_BASE_DATE + timedelta(rng.randrange(MAX_BASE_DATE_OFFSET_DAYS))
    has_family_history = rng.random() < FAMILY_HISTORY_PROBABILITY
    for _ in range(rng.randint(2, 4)):
        record_date += timedelta(rng.randint(*RECORD_INTERVAL_DAYS_RANGE))
        yield _generate_risk_record(patient, record_date, smoking_status, has_family_history, rng)


def _generate_risk_record(
    patient: SamplePatient,
    record_date: date,
    smoking_status: str,
    has_family_history: bool,
    rng: Random,
) -> Element:
    content = load_note_content()
    root, builder = Element("root"), AnnotatedTextBuilder()
    text_element, tags_element = SubElement(root, "TEXT"), SubElement(root, "TAGS")

    def add_tagged_line(markup: str, tag: str, **attributes: str) -> None:
        """Add a line and its document-level tag, with a nested tag for each evidence span."""
        document_tag = SubElement(tags_element, tag, attributes, id=f"DOC{len(tags_element)}")
        for _, text, start, end, _ in builder.add_line(markup):
            span_attributes = {"start": str(start), "end": str(end), "text": text}
            SubElement(document_tag, tag, attributes | span_attributes, id=f"E{len(tags_element)}")

    builder.add_line(f"Record date: {record_date}")
    builder.add_line(f"Follow-up visit of a {patient.gender_noun}.")
    factor_by_condition = {
        condition: factor
        for condition, factor in content.risk_factors.items()
        if condition in patient.chronic_conditions
    }
    for factor in factor_by_condition.values():
        if rng.random() < PROBLEM_MENTION_PROBABILITY:
            markup = f"Problem: [evidence|{rng.choice(factor.names)}]."
            add_tagged_line(markup, factor.tag, time="continuing", indicator="mention")
        for drug, drug_class in factor.drugs.items():
            if rng.random() < DRUG_MENTION_PROBABILITY:
                markup = f"Takes [evidence|{drug}]."
                add_tagged_line(markup, "MEDICATION", time="continuing", type1=drug_class, type2="")

    # DCT is i2b2's abbreviation of "document creation time".
    for measurement in content.readings:
        has_condition = measurement.condition in factor_by_condition
        if has_condition and rng.random() < MEASUREMENT_MENTION_PROBABILITY:
            value_text = _sample_measurement_text(measurement, rng)
            markup = f"Today: [evidence|{measurement.name} {value_text}]."
            tag = factor_by_condition[measurement.condition].tag
            add_tagged_line(markup, tag, time="during DCT", indicator=measurement.indicator)
    if "coronary disease" in factor_by_condition:
        for indicator, phrases in content.coronary_signs.items():
            if rng.random() < CORONARY_SIGN_MENTION_PROBABILITY:
                markup = f"Cardiac history: [evidence|{rng.choice(phrases)}]."
                add_tagged_line(markup, "CAD", time="before DCT", indicator=indicator)

    status_code, *smoking_sentences = content.smoking[smoking_status]
    sentence = rng.choice(smoking_sentences)
    markup = sentence if status_code == "unknown" else f"[evidence|{sentence}]"
    add_tagged_line(markup, "SMOKER", status=status_code)
    if has_family_history:
        markup = f"[evidence|{rng.choice(FAMILY_HISTORY_SENTENCES)}]."
        add_tagged_line(markup, "FAMILY_HIST", indicator="present")
    else:
        add_tagged_line("Parents alive and well.", "FAMILY_HIST", indicator="not present")
    text_element.text = str(builder)
    return root


def _sample_measurement_text(measurement: MeasurementSpec, rng: Random) -> str:
    value = measurement.minimum + measurement.range_width * rng.random()
    if measurement.indicator == "high bp":
        return f"{value:.0f}/{rng.randint(*DIASTOLIC_PRESSURE_RANGE)}"
    return f"{value:.0f}" if measurement.minimum.is_integer() else f"{value:.1f}"
