"""Generate notes that list drugs: brat discharge summaries and i2b2 2009 medication lists."""

from random import Random

from generator.sources.sample.notes.annotated_text import AnnotatedTextBuilder, SpanAnnotation
from generator.sources.sample.notes.content import load_note_content
from generator.sources.sample.notes.patients import (
    SampleAdmission,
    SamplePatient,
    SamplePrescription,
)

DRUG_OMISSION_PROBABILITY = 0.2  # that a discharge summary omits a prescribed drug
CONTRADICTION_PROBABILITY = 0.12  # that an attribute differs from the prescription's
ALLERGY_PROBABILITY = 0.2
ADVERSE_EFFECT_PROBABILITY = 0.15
DURATION_PROBABILITY = 0.5  # that a prescription has a duration to mention
ATTRIBUTE_MENTION_PROBABILITY = 0.8
CONTRADICTION_EXTRA_DAYS = 4
DEFAULT_DURATION_DAYS = 5  # stated for any prescription of one day or less

# n2c2's labels, and a negation attribute, which n2c2 lacks.
LABEL_MAP_YAML = "extends: n2c2-2018\nattributes:\n  Negated: negated\n"
LABEL_BY_2009_FIELD = {
    "do": "Dosage",
    "mo": "Route",
    "f": "Frequency",
    "du": "Duration",
    "r": "Reason",
}
ALLERGENS = ["Penicillin", "Codeine"]
NEGATED_DRUG_SENTENCES = [
    "The patient did not receive {}.",
    "The patient declined {}.",
    "{} was not given.",
]


def generate_discharge_summary(
    patient: SamplePatient, admission: SampleAdmission, rng: Random
) -> tuple[str, str]:
    """Return the contents of a discharge summary's `.txt` and `.ann` files.

    The summary deliberately omits or contradicts some of the admission's prescriptions.
    """
    content = load_note_content()
    builder = AnnotatedTextBuilder()
    annotations_by_line = []
    problems = ", ".join(content.get_problem_names(admission.conditions)) or "a short illness"
    builder.add_line(f"Discharge summary, admission {admission.id}")
    builder.add_line()
    builder.add_line(f"This {patient.gender_noun} was treated for {problems}.")
    if rng.random() < ALLERGY_PROBABILITY:
        annotations_by_line.append(builder.add_line(f"Allergies: [Drug|{rng.choice(ALLERGENS)}]"))

    builder.add_line()
    builder.add_line("Hospital course:")
    prescriptions = [
        prescription
        for prescription in admission.prescriptions
        if rng.random() > DRUG_OMISSION_PROBABILITY
    ]
    for prescription in prescriptions:
        for effect, drugs in content.adverse_effects.items():
            if prescription.drug in drugs and rng.random() < ADVERSE_EFFECT_PROBABILITY:
                markup = f"On [Drug|{prescription.drug}] the patient developed [ADE|{effect}]."
                annotations_by_line.append(builder.add_line(markup))
    negated_drug, *home_drugs = rng.sample(list(content.home_drugs), rng.randint(2, 4))
    markup = rng.choice(NEGATED_DRUG_SENTENCES).format(f"[Drug|{negated_drug}]")
    annotations_by_line.insert(0, builder.add_line(markup))  # so that the negated drug's id is T1

    builder.add_line()
    builder.add_line("Medications:")
    drug_lines = [
        _generate_prescription_line(prescription, rng, include_product=True)
        for prescription in prescriptions
    ]
    drug_lines += [_generate_home_drug_line(drug, rng, include_product=True) for drug in home_drugs]
    for item_number, drug_line in enumerate(drug_lines, 1):
        annotations_by_line.append(builder.add_line(f"{item_number}. {drug_line}"))
    return str(builder), _format_brat_annotations(annotations_by_line) + "A1\tNegated T1\n"


def generate_medication_list(patient: SamplePatient, rng: Random) -> tuple[str, str]:
    """Return the text and the i2b2 2009 annotations of a clinic note that lists oral drugs."""
    builder = AnnotatedTextBuilder()
    builder.add_line(f"Medication review for a {patient.gender_noun} seen in clinic .")
    builder.add_line("CURRENT MEDICATIONS :")
    oral_prescription_by_drug = {
        prescription.drug: prescription
        for admission in patient.admissions
        for prescription in admission.prescriptions
        if prescription.route == "PO"
    }
    drug_lines = [
        _generate_prescription_line(prescription, rng, include_product=False)
        for prescription in oral_prescription_by_drug.values()
    ]
    for drug in rng.sample(list(load_note_content().home_drugs), 2):
        drug_lines.append(_generate_home_drug_line(drug, rng, include_product=False))
    entries = [_format_medication_entry(builder.add_line(line)) for line in drug_lines]
    return str(builder), "".join(entries)


def _generate_prescription_line(
    prescription: SamplePrescription, rng: Random, include_product: bool
) -> str:
    """Return the markup for `prescription`. `include_product` adds its strength and form."""

    def sample_stated_value[T](true_value: T, false_value: T) -> T:
        return false_value if rng.random() < CONTRADICTION_PROBABILITY else true_value

    content = load_note_content()
    route = sample_stated_value(
        prescription.route, "IV" if prescription.route.startswith("PO") else "PO"
    )
    days = prescription.duration_days
    if days > 1:
        days = sample_stated_value(days, days + CONTRADICTION_EXTRA_DAYS)
    else:
        days = DEFAULT_DURATION_DAYS
    drug = prescription.drug
    drug_spelling = rng.choice([drug, drug, drug.lower(), drug.upper()])
    # Remove the package from the strength: "40mg Tablet" becomes "40 mg".
    strength = prescription.strength.rsplit(" ", 1)[0].replace("mg", " mg")
    if include_product:
        strength = sample_stated_value(strength, _double_amount(strength))
    dose = sample_stated_value(prescription.dose, _double_amount(prescription.dose))
    frequencies = content.frequencies.get(prescription.doses_per_day, ["as directed"])
    text_by_label = {
        "Strength": strength if include_product else None,
        "Form": content.forms.get(prescription.form) if include_product else None,
        "Dosage": dose.replace("UNIT", "units"),
        "Route": rng.choice(content.routes.get(route, [route])),
        "Frequency": rng.choice(frequencies),
        "Duration": f"for {days} days" if rng.random() < DURATION_PROBABILITY else None,
        "Reason": _find_prescription_reason(prescription),
    }
    return _generate_drug_line(drug_spelling, text_by_label, rng)


def _generate_home_drug_line(name: str, rng: Random, include_product: bool) -> str:
    drug = load_note_content().home_drugs[name]
    text_by_label = {
        "Strength": drug.dose if include_product else None,
        "Form": drug.form if include_product else None,
        "Dosage": "One (1)" if include_product else drug.dose,
        "Route": drug.route,
        "Frequency": drug.frequency,
        "Reason": drug.reason,
    }
    return _generate_drug_line(name, text_by_label, rng)


def _generate_drug_line(drug: str, text_by_label: dict[str, str | None], rng: Random) -> str:
    """Return the markup for `drug` and a random subset of its attributes in `text_by_label`."""
    prefix_by_label = {"Dosage": "Sig: " if text_by_label["Strength"] else "", "Reason": "for "}
    attributes = [
        f"{prefix_by_label.get(label, '')}[{label}|{text}]"
        for label, text in text_by_label.items()
        if text and rng.random() < ATTRIBUTE_MENTION_PROBABILITY
    ]
    return " ".join([f"[Drug|{drug}]", *attributes])


def _find_prescription_reason(prescription: SamplePrescription) -> str | None:
    content = load_note_content()
    for reason, drugs in content.reasons.items():
        if prescription.drug in drugs:
            return reason
    phrases = content.conditions.get(prescription.condition)
    return phrases.problem if phrases else None


def _double_amount(amount: str) -> str:
    """Double an amount such as "5 mg". Return any other text, such as "5-10 mg", unchanged."""
    number, _, unit = amount.partition(" ")
    return f"{2 * float(number):g} {unit}" if number.replace(".", "").isdecimal() else amount


def _format_brat_annotations(annotations_by_line: list[list[SpanAnnotation]]) -> str:
    """Format an `.ann` file. A line's first annotation is a drug, to which the others relate."""
    span_lines: list[str] = []
    relation_lines: list[str] = []
    for annotations in annotations_by_line:
        drug_id = len(span_lines) + 1
        for span_id, (label, text, start, end, _) in enumerate(annotations, drug_id):
            span_lines.append(f"T{span_id}\t{label} {start} {end}\t{text}\n")
            if span_id != drug_id:
                relation_lines.append(f"R{span_id}\t{label}-Drug Arg1:T{span_id} Arg2:T{drug_id}\n")
    return "".join(span_lines + relation_lines)


def _format_medication_entry(annotations: list[SpanAnnotation]) -> str:
    """Format one drug's annotations as a line of i2b2 2009, in which "nm" means not mentioned."""
    value_by_label = {
        annotation.label: f'"{annotation.text.lower()}" {annotation.token_range}'
        for annotation in annotations
    }
    attribute_fields = [
        field + "=" + value_by_label.get(label, '"nm"')
        for field, label in LABEL_BY_2009_FIELD.items()
    ]
    return "||".join([f"m={value_by_label['Drug']}", *attribute_fields, 'ln="list"']) + "\n"
