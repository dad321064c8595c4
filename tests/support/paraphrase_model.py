"""Templates and model replies for the tests of the paraphrase stage."""

from stages.paraphrase.prompts import MaskedTemplate

DRUG_TEMPLATE = MaskedTemplate(
    "drug.any",
    [
        "Was patient {patient} prescribed {item} {window}?",
        "Check whether {item} was prescribed for patient {patient} {window}.",
    ],
    {"patient": "a patient's id", "item": "a drug", "window": "a time phrase, or nothing"},
)
ROUTE_TEMPLATE = MaskedTemplate(
    "drug.route", ["By which route is {item} given?"], {"item": "a drug"}
)
# Faithful paraphrases of `DRUG_TEMPLATE`.
PARAPHRASES = [
    "Did patient {patient} get a prescription for {item} {window}?",
    "Is there a prescription of {item} on record for patient {patient} {window}?",
    "For patient {patient}, did anyone prescribe {item} {window}?",
]
NEGATED_WORDING = "Was patient {patient} never prescribed {item} {window}?"


def is_judge_request(request):
    """Return whether `request` asks for a verdict, and not for paraphrases."""
    return "\nB: " in request.last


def create_model_reply(lines=PARAPHRASES, verdict="Yes."):
    """Return a `FakeEndpoint` reply function that proposes `lines` and judges with `verdict`."""
    return lambda request: verdict if is_judge_request(request) else "\n".join(lines)


def get_drug_paraphrases(result):
    """Return the texts of the paraphrases of `DRUG_TEMPLATE` in a `ParaphraseResult`."""
    return [wording.text for wording in result.wordings_by_template_id[DRUG_TEMPLATE.id]]
