"""Decide how a name fits into a sentence: its quotation marks, its article, and repeated nouns."""

import re
from functools import cache

MAX_UNQUOTED_WORD_COUNT = 5

# The nouns that wordings put next to a name, each with the text that replaces it where the name
# already has that noun: "PO intake", but "PO intake entries".
REPLACEMENT_BY_NOUN = {
    **dict.fromkeys(("intake", "output", "volume", "dose", "unit", "culture", "test"), ""),
    **dict.fromkeys(("testing", "specimen", "procedure", "treatment", "allergy", "level"), ""),
    **dict.fromkeys(("intakes", "outputs", "procedures", "treatments"), "entries"),
    **dict.fromkeys(("volumes", "doses"), "amounts"),
    **dict.fromkeys(("tests", "levels"), "results"),
    "cultures": "tests",
    "specimens": "samples",
}
# A reader takes these nouns for a part of the question: "emesis output" asks about "emesis".
TRAILING_NOUNS = ("intake", "output", "volume", "specimen", "procedure", "treatment", "test")

# A location takes an article, and a service such as "cardiology" does not.
_LOCATION_PATTERN = re.compile(
    r"(?i)(?!the\b).*\b(?:\w*cu|csru|e[dr]|unit|department|ward|room|lounge|floor|center|clinic)\W*$"
)
# The name of a procedure takes "a" or "an" if its last word is one of these singular count nouns.
_COUNT_NOUN_PATTERN = re.compile(
    r"""(?ix)(?!(?:an?|the)\b)(?!.*\b(?:of|using|via)\b).*\b(?:
    agent|antibiotic|anticoagulant|anticonvulsant|antiemetic|antihistamine|blocker|bolus
    |bronchodilator|diuretic|inhibitor|laxative|sedative|statin|vasodilator|vasopressor
    |cannula|catheter|device|drain|filter|line|mask|pacemaker|pump|stent|tube
    |biopsy|consult|consultation|culture|exam|examination|scan|study|ultrasound|x-ray|\w{4,}gram
    |\w+ectomy|\w+ostomy|\w+otomy|(?:hip|knee|valve)\ replacement|transplant
    )$"""
)
# A vowel sound: "an X-ray" and "an NG tube", but "a urinary catheter".
_VOWEL_SOUND_PATTERN = re.compile(
    r"[AEFHILMNORSX](?:[B-DF-HJ-NP-TV-Z]|\b)|(?i:[aio]|e(?!u)|u(?![rnt][aeio]|[a-z]?\b))"
)
_PARENTHESES_PATTERN = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]")
_AMBIGUOUS_END_PATTERN = re.compile(
    r"""(?x)
    [;:?!] | ,(?!\d{3}) | \s[-/<>&+]\s | \.\s | [.,/-]$ | ^\W  # punctuation of a sentence
    | ^(?:other|any|all|no|first|last|victim)\b(?!-)
    | (?<![\w-])(?:and|or|but|not|than|with|without|after|before|during|since|within|due|as|at|by
        |for|from|in|into|on|to)(?![\w-])
    """
    rf"| (?i:\b(?:{'|'.join(TRAILING_NOUNS)})\W*$)"
)


def needs_quotation_marks(name: str) -> bool:
    """Return whether a reader could not tell where `name` ends in a sentence.

    `name` has its usual capitals, so "OR" is not a conjunction. A text in parentheses has a
    visible end, so it does not count.
    """
    text = _PARENTHESES_PATTERN.sub("", name).strip()
    return (
        len(text.split()) > MAX_UNQUOTED_WORD_COUNT
        or bool(_AMBIGUOUS_END_PATTERN.search(text))
        or name.startswith(("(", "["))
    )


def get_definite_article(unit_name: str) -> str:
    """Return "the" if `unit_name` is a location, as "the MICU" is, or else ""."""
    return "the" if _LOCATION_PATTERN.match(_PARENTHESES_PATTERN.sub("", unit_name)) else ""


@cache
def get_indefinite_article(procedure_name: str) -> str:
    """Return "a" or "an" if `procedure_name` is an unquoted singular count noun, or else ""."""
    text = _PARENTHESES_PATTERN.sub("", procedure_name).strip()
    if not _COUNT_NOUN_PATTERN.match(text) or needs_quotation_marks(procedure_name):
        return ""
    return "an" if _VOWEL_SOUND_PATTERN.match(text) else "a"


def contains_noun(name: str, noun: str) -> bool:
    """Return whether `name` has the word `noun`, a key of `REPLACEMENT_BY_NOUN`, in any form."""
    return bool(_compile_noun_pattern(noun).search(name))


@cache
def _compile_noun_pattern(noun: str) -> re.Pattern[str]:
    stem = noun.removesuffix("s").removesuffix("ing")
    return re.compile(rf"\b{stem}(?:s|ing)?\b", re.IGNORECASE)
