import pytest

from templates.vqa.ontology import load_builtin_ontology
from templates.vqa.phrases import get_visual_phrases_by_form

COUNTABLE_NOUNS = ("tube", "line", "catheter", "fracture", "lesion", "drain", "effusion", "valve")
ONTOLOGY = load_builtin_ontology()


def get_phrase(name, form):
    return get_visual_phrases_by_form()[form].get(name, name)


@pytest.mark.parametrize(
    ("name", "form", "expected"),
    [
        ("chest tube", "default", "a chest tube"),
        ("ij line", "default", "an IJ line"),
        ("ij line", "noun", "IJ line"),
        ("ij line", "label", "ij line"),
        ("atelectasis", "default", "atelectasis"),
        ("cardiac pacer and wires", "default", "a pacemaker"),
        ("left hilar structures", "default", "left hilar region"),
        ("tubesandlines", "default", "tubes or lines"),
        ("tubesandlines", "noun", "tubes and lines"),
        ("tubesandlines", "label", "tubes/lines"),
        ("cyst/bullae", "compact", "cysts/bullae"),
    ],
)
def test_name_has_phrase_for_form(name, form, expected):
    assert get_phrase(name, form) == expected


def test_countable_findings_have_correct_article():
    for name in ONTOLOGY.findings:
        if name.endswith(COUNTABLE_NOUNS):
            article = "an" if name[0] in "aeiou" else "a"
            assert get_phrase(name, "default").lower() == f"{article} {name}"


def test_verbatim_phrase_contains_label():
    """The answer to a choice between two names must appear in the question."""
    for name in (*ONTOLOGY.findings, *ONTOLOGY.regions):
        assert name in get_phrase(name, "verbatim").lower()


def test_finding_noun_is_singular_without_article():
    for name in ONTOLOGY.findings:
        noun = get_phrase(name, "noun")
        assert not noun.startswith(("a ", "an "))
        assert noun.endswith("sis") or not noun.endswith(("es", "gs", "ts", "ws", "ae")), noun
