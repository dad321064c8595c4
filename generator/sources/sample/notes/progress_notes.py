"""Generate progress notes with problems, tests and treatments, in the i2b2 2010 format."""

from random import Random

from generator.sources.sample.notes.annotated_text import AnnotatedTextBuilder, SpanAnnotation
from generator.sources.sample.notes.content import load_note_content
from generator.sources.sample.notes.patients import SamplePatient

ABSENT_CONDITION_COUNT = 7
HOME_DRUG_COUNT = 2

# Each sentence is paired with the code of the relation from its first annotation to its second, or
# with "" if there is none. An annotation's label is `test`, `treatment`, or a problem's assertion.
# A condition that the patient has gets one sentence from each of these groups.
PRESENT_CONDITION_SENTENCE_GROUPS = [
    [
        ("The [test|{test}] showed [present|{problem}] .", "TeRP"),
        ("We ordered the [test|{test}] to assess the [present|{problem}] .", "TeCP"),
        ("The [test|{test}] , done for [present|{symptom}] , was reviewed today .", "TeCP"),
    ],
    [
        ("The patient received [treatment|{treatment}] for [present|{problem}] .", "TrAP"),
        ("With [treatment|{treatment}] the [present|{symptom}] improved .", "TrIP"),
        ("Despite [treatment|{treatment}] the [present|{symptom}] got worse .", "TrWP"),
    ],
    [
        ("The [present|{problem}] accounts for the [present|{symptom}] .", "PIP"),
        ("The patient reports [present|{symptom}] .", ""),
    ],
]
ABSENT_CONDITION_SENTENCES = [
    ("The [test|{test}] showed no evidence of [absent|{problem}] .", "TeRP"),
    ("The [test|{test}] was suspicious for [possible|{problem}] .", "TeRP"),
    ("The patient denies [absent|{symptom}] .", ""),
    ("There is no history of [absent|{problem}] .", ""),
    ("We cannot exclude early [possible|{problem}] .", ""),
    ("The patient should call in case of [hypothetical|{symptom}] .", ""),
    ("The patient's mother had [associated_with_someone_else|{problem}] .", ""),
]
HOME_DRUG_SENTENCES = [
    ("Treatment with [treatment|{drug}] caused [present|{effect}] .", "TrCP"),
    ("We withheld [treatment|{drug}] because of [present|{effect}] .", "TrNAP"),
    ("Only when taking [treatment|{drug}] does the patient get [conditional|{effect}] .", ""),
]


def generate_progress_note(patient: SamplePatient, rng: Random) -> dict[str, str]:
    """Return the contents of a note's `.txt`, `.con`, `.ast` and `.rel` files, by suffix."""
    builder = AnnotatedTextBuilder()
    builder.add_line(f"Progress note on a {patient.gender_noun} followed in the medical clinic .")
    concept_lines, assertion_lines, relation_lines = [], [], []
    for markup, relation_code in _sample_sentences(patient, rng):
        annotations = builder.add_line(markup)
        for annotation in annotations:
            concept_field = _format_concept_field(annotation)
            if annotation.label in ("test", "treatment"):
                concept_lines.append(f'{concept_field}||t="{annotation.label}"\n')
            else:
                concept_lines.append(f'{concept_field}||t="problem"\n')
                assertion_lines.append(f'{concept_field}||t="problem"||a="{annotation.label}"\n')
        if relation_code:
            head_field, tail_field = map(_format_concept_field, annotations)
            relation_lines.append(f'{head_field}||r="{relation_code}"||{tail_field}\n')
    return {
        ".txt": str(builder),
        ".con": "".join(concept_lines),
        ".ast": "".join(assertion_lines),
        ".rel": "".join(relation_lines),
    }


def _sample_sentences(patient: SamplePatient, rng: Random) -> list[tuple[str, str]]:
    """Return the markup and the relation code of each sentence of a note."""
    content = load_note_content()
    acute_conditions = [name for admission in patient.admissions for name in admission.conditions]
    present_conditions = [
        name
        for name in dict.fromkeys([*acute_conditions, *patient.chronic_conditions])
        if name in content.conditions
    ]
    other_conditions = [name for name in content.conditions if name not in present_conditions]
    absent_conditions = rng.sample(other_conditions, ABSENT_CONDITION_COUNT)

    sentences = []
    for conditions, sentence_groups in (
        (present_conditions, PRESENT_CONDITION_SENTENCE_GROUPS),
        (absent_conditions, [ABSENT_CONDITION_SENTENCES]),
    ):
        for condition in conditions:
            phrases = content.conditions[condition]._asdict()
            for sentence_group in sentence_groups:
                template, relation_code = rng.choice(sentence_group)
                sentences.append((template.format(**phrases), relation_code))
    for name, drug in rng.sample(list(content.home_drugs.items()), HOME_DRUG_COUNT):
        template, relation_code = rng.choice(HOME_DRUG_SENTENCES)
        sentences.append((template.format(drug=name, effect=drug.adverse_effect), relation_code))
    return sentences


def _format_concept_field(annotation: SpanAnnotation) -> str:
    return f'c="{annotation.text.lower()}" {annotation.token_range}'
