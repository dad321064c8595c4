import pytest

from templates.common.errors import EhrqaError, UnsupportedTemplateError
from templates.language.edits import EDIT_MISMATCH_REASON, apply_edit
from templates.language.loader import load_template_file

# The first letter identifies a wording. "c" and "f" are held out.
WORDINGS = [f"{letter} {{window}}?" for letter in "abcdef"]
# The last letter identifies a replacement. "z" is held out.
WINDOW_EDIT = {"{window}": ["{window} x", "{window} y", "{window} z"]}


def get_first_letters(wordings):
    return [wording[0] for wording in wordings]


def test_apply_edit_gives_held_out_wordings_the_held_out_replacement():
    letter_pairs = [wording[0] + wording[-2] for wording in apply_edit(WORDINGS, WINDOW_EDIT)]
    assert letter_pairs == ["ax", "by", "cz", "dx", "ey", "fz"]


def test_apply_edit_keeps_wordings_in_their_split_when_one_does_not_match():
    train_mismatch = ["a?", *WORDINGS[1:]]
    held_out_mismatch = [*WORDINGS[:2], "c?", *WORDINGS[3:]]
    assert get_first_letters(apply_edit(train_mismatch, WINDOW_EDIT)) == list("bdce")
    assert get_first_letters(apply_edit(held_out_mismatch, WINDOW_EDIT)) == list("abfde")


def test_apply_edit_reuses_last_match_for_split_that_has_none():
    only_train_matches = [*WORDINGS[:2], "c?"]
    only_held_out_matches = ["a?", "b?", WORDINGS[2]]
    assert apply_edit(only_train_matches, WINDOW_EDIT) == [
        "a {window} x?",
        "b {window} y?",
        "b {window} z?",
    ]
    assert apply_edit(only_held_out_matches, WINDOW_EDIT) == ["c {window} x?", "c {window} z?"]


def test_apply_edit_rejects_edit_that_matches_no_wording():
    with pytest.raises(UnsupportedTemplateError, match=EDIT_MISMATCH_REASON):
        apply_edit(["a?", "b?", "c?"], WINDOW_EDIT)


@pytest.mark.parametrize("replacement", ["mild {finding}", r"mild \g<0>"])
def test_apply_edit_matches_any_form_of_slot_that_replacement_keeps(replacement):
    edited = apply_edit(["Any {finding.noun}?"], {"{finding}": [replacement]})
    assert edited == ["Any mild {finding.noun}?"]


def test_apply_edit_replaces_only_default_form_of_slot():
    wordings = ["The {period.adjective} survival?", "Alive after {period}?"]
    assert apply_edit(wordings, {"{period}": ["that long"]}) == ["Alive after that long?"]


@pytest.mark.parametrize(
    ("yaml_keys", "expected_message"),
    [
        ("like: lab.nth_valeu, edit: {a: b}, unanswerable: {reason: future}", "lab.nth_value"),
        ("like: lab.had, edit: {'(': b}, unanswerable: {reason: future}", "regular expression"),
        ("like: lab.had, unanswerable: {reason: future}", "'like' and 'edit'"),
        ("like: lab.had, edit: {a: b}, unanswerable: {reason: odd}", "missing_data"),
        ("like: lab.had, edit: {a: b}, answer: count, sql: SELECT 1", "add 'unanswerable'"),
    ],
)
def test_load_template_file_reports_invalid_edit(tmp_path, yaml_keys, expected_message):
    path = tmp_path / "mine.yaml"
    path.write_text(f"- {{id: mine, {yaml_keys}}}")
    with pytest.raises(EhrqaError, match=f"mine.yaml:1: .*{expected_message}"):
        load_template_file(path)


@pytest.mark.parametrize(
    ("pattern", "expected_message"),
    [(r"(\w|\w\w|\w\w\w)+\d", "takes too long"), ("(a{9999}){9999}", "too many repeats")],
)
def test_apply_edit_rejects_pathological_pattern(pattern, expected_message, monkeypatch):
    monkeypatch.setattr("templates.language.edits.REGEX_TIMEOUT_SECONDS", 0.05)
    with pytest.raises(EhrqaError, match=expected_message):
        apply_edit(["a" * 80], {pattern: ["b"]})


@pytest.mark.parametrize("pattern", ["{d}", r"\{d\}", r"(?<=\bof ){d}", r"[{]\w{1,2}}"])
def test_apply_edit_matches_mask_literally(pattern):
    assert apply_edit(["Dose of {d}?"], {pattern: [r"oral \g<0>"]}) == ["Dose of oral {d}?"]
