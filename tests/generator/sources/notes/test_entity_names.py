import pytest

from tests.support.notes import build_modify_lines, list_askable_facts


def test_assign_entity_names_unifies_case_spacing_and_abbreviations(resolve_note):
    resolved_note = resolve_note(
        "[test|C-reactive protein] ([test|CRP]) was [value|9]; [test|CRP] [value|5]; "
        "[test|c reactive  protein] [value|2].",
        "R9\tIDENTICAL Arg1:T2 Arg2:T1",
        *build_modify_lines((3, 1), (5, 4), (7, 6)),
    )
    expected_facts = [("c reactive protein", value) for value in ("2", "5", "9")]
    assert list_askable_facts(resolved_note, "value") == expected_facts


@pytest.mark.parametrize(
    "markup",
    [
        pytest.param("[drug|Insulin] [dose|4 units], and later more insulin.", id="unannotated"),
        pytest.param("[drug|Insulin] [dose|4 units] and [drug|insulin glargine].", id="substring"),
        pytest.param("[drug|Treatment] [dose|4 mg].", id="vague"),
    ],
)
def test_assign_entity_names_marks_ambiguous_name_unaskable(resolve_note, markup):
    resolved_note = resolve_note(markup, *build_modify_lines((2, 1)))
    assert [fact.relation for fact in resolved_note.iter_facts()] == ["dose"]
    assert not list_askable_facts(resolved_note, "dose")


def test_singular_and_plural_are_one_name_and_one_answer(resolve_note):
    resolved_note = resolve_note(
        "A [problem|mass] in the [site|lung], and [problem|masses] in both [site|lungs].",
        *build_modify_lines((2, 1), (4, 3)),
    )
    names = {(fact.head_name, fact.tail_name.text) for fact in resolved_note.iter_facts()}
    assert names == {(("mass", True), "lung")}
