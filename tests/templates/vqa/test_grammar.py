import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from templates.vqa.grammar import (
    FindingGroup,
    StructuredQuestion,
    VqaGrammar,
    build_question_structures,
    is_yes_no_question,
)
from templates.vqa.ontology import load_builtin_ontology
from templates.vqa.phrases import GROUP_PHRASE_BY_CODE, get_visual_phrases_by_form

ONTOLOGY = load_builtin_ontology()
GRAMMAR = VqaGrammar(ONTOLOGY.findings, ONTOLOGY.regions)
YES_NO_FORMS = {"shows", "wide_heart", "wide_mediastinum", "ap", "pa", "f", "m"}
# Names that consist of the grammar's own words are the most likely to be parsed wrongly.
GRAMMAR_WORDS = st.sampled_from(
    ["and", "or", "in", "the", "both", "either", "but", "not", "x", "(y)", "."]
)
AMBIGUOUS_NAMES = st.lists(
    st.lists(GRAMMAR_WORDS, min_size=1, max_size=3).map(" ".join), min_size=1, max_size=4
)
deterministic_settings = settings(max_examples=300, deadline=None, derandomize=True, database=None)


@st.composite
def generate_questions(draw, grammar):
    structure = draw(st.sampled_from(build_question_structures()))
    findings = st.sampled_from(grammar.findings)
    groups = st.sampled_from(list(GROUP_PHRASE_BY_CODE)).map(FindingGroup)
    targets_by_form = {"findings": groups, "absent_findings": groups, "which_finding": findings}
    targets = targets_by_form.get(structure.form, findings | groups)
    return replace(
        structure,
        targets=tuple(draw(targets) for _ in structure.targets),
        regions=tuple(draw(st.sampled_from(grammar.regions)) for _ in structure.regions),
    )


@deterministic_settings
@given(generate_questions(GRAMMAR))
def test_parse_question_round_trips_every_sentence(question):
    text = str(question)
    assert GRAMMAR.parse_question(text) == question
    assert GRAMMAR.parse_question(" " + text.upper().replace(" ", "  ").rstrip("?")) == question
    assert is_yes_no_question(text) == (question.form in YES_NO_FORMS)


@deterministic_settings
@given(generate_questions(GRAMMAR), st.data())
def test_parse_question_accepts_edited_sentence_only_if_in_grammar(question, data):
    words = str(question).rstrip("?").split()
    start = data.draw(st.integers(0, len(words)))
    end = start + data.draw(st.integers(0, 2))
    words[start:end] = data.draw(st.lists(GRAMMAR_WORDS, max_size=2))
    text = " ".join(words) + "?"
    parsed = GRAMMAR.parse_question(text)
    # An edit can leave a synonym of the same name, or "findings", which means abnormalities.
    canonical_text = re.sub("(?<!anatomical )findings", "abnormalities", text.lower())
    assert parsed in (None, question) or str(parsed).lower() == canonical_text


@deterministic_settings
@given(AMBIGUOUS_NAMES, AMBIGUOUS_NAMES, st.data())
def test_parse_question_never_misreads_ambiguous_names(findings, regions, data):
    grammar = VqaGrammar(findings, regions)
    question = data.draw(generate_questions(grammar))
    assert grammar.parse_question(str(question)) in (question, None)


@pytest.mark.parametrize("form", get_visual_phrases_by_form())
def test_parse_question_accepts_phrases_of_questions(form):
    phrase_by_name = get_visual_phrases_by_form()[form]
    for region, finding in ONTOLOGY.get_allowed_pairs():
        phrases = (phrase_by_name.get(name, name) for name in (finding, region))
        text = "Does the image show {} in the {}?".format(*phrases)
        assert GRAMMAR.parse_question(text) == StructuredQuestion("shows", (finding,), (region,))


def test_parse_question_accepts_phrases_of_groups():
    text = "Does the image show either any tubes or lines or any findings?"
    groups = (FindingGroup("tubesandlines"), FindingGroup("abnormality"))
    assert GRAMMAR.parse_question(text) == StructuredQuestion("shows", groups, (), "either")


def test_parse_question_prefers_label_to_synonym():
    grammar = VqaGrammar(["pacemaker", "cardiac pacer and wires"], [])
    assert grammar.parse_question("Does the image show pacemaker?").targets == ("pacemaker",)


def test_parse_question_accepts_name_with_conjunction():
    text = "Does the image show both cardiac pacer and wires and picc in the svc?"
    expected = StructuredQuestion(
        "shows", ("cardiac pacer and wires", "picc"), ("svc",), target_combinator="both"
    )
    assert GRAMMAR.parse_question(text) == expected


@pytest.mark.parametrize(
    "text",
    ["", "Is there pneumonia?", "Does the image show no pneumonia?", "Does the image show \0?"],
)
def test_parse_question_returns_none_outside_grammar(text):
    assert GRAMMAR.parse_question(text) is None
