import pytest

from tests.support.notes import build_brat_files


@pytest.mark.parametrize(
    ("markup", "is_negated", "expected_assertion"),
    [
        ("She denied cough, [problem|fever] or chills.", True, "absent"),
        ("There was no evidence of [problem|perforation].", True, "absent"),
        ("[problem|Tuberculosis] was ruled out.", True, "absent"),
        ("He did not receive [drug|heparin].", True, "absent"),
        ("The [problem|fever] resolved.", True, "unclear"),
        ("There was no recurrence of [problem|palpitations].", True, "unclear"),
        ("There was no further [problem|bleeding].", True, "unclear"),
        ("There was no distant [problem|spread].", True, "unclear"),
        ("There was no [problem|pain] on eye movement.", True, "unclear"),
        ("At follow-up he had no [problem|pain].", True, "unclear"),
        ("Her mother had no [problem|asthma].", True, "unclear"),
        ("The [drug|valproate] was discontinued.", True, "unclear"),
        ("No [drug|surgical treatment] was needed.", True, "unclear"),
        ("He had no cough. He had [problem|fever].", False, "present"),
        ("He had no cough but a high [problem|fever].", False, "present"),
        ("No [problem|rash] was seen.", False, "unclear"),
        ("This raised suspicion of [problem|lymphoma].", False, "unclear"),
        ("Her sister had similar [problem|ataxia].", False, "unclear"),
        ("We recommended [drug|warfarin].", False, "unclear"),
        ("[drug|Warfarin] was not started.", False, "unclear"),
        ("Allergies:\nCodeine / [drug|Penicillin]", False, "allergy"),
        ("Allergies: none\nMedications: [drug|Penicillin]", False, "present"),
    ],
)
def test_resolve_assertions_checks_annotation_against_sentence(
    resolve_note, markup, is_negated, expected_assertion
):
    attribute_lines = ["A1\tPOLARITY T1 NEG"] if is_negated else []
    (entity,) = resolve_note(markup, *attribute_lines).note.entities
    assert entity.assertion == expected_assertion


def test_resolve_assertions_marks_drug_reason_unclear(load_note_tables):
    files = build_brat_files(
        "[Drug|Heparin] against [Reason|clots].", "R1\tReason-Drug Arg1:T2 Arg2:T1"
    )
    fetch_rows = load_note_tables(files)
    assert fetch_rows("SELECT head, relation, tail FROM note_relations") == [
        ("heparin", "reason", "clots")
    ]
    assert fetch_rows("SELECT assertion FROM note_entities WHERE name = 'clots'") == [("unclear",)]


@pytest.mark.parametrize(
    ("markup", "expected_assertion"),
    [
        (
            "[Family_history|Her son has gout]. No family history of [Family_history|asthma].",
            "unclear",
        ),
        ("[Family_history|Her son has gout]. [Family_history|No relative has asthma].", "present"),
    ],
)
def test_history_is_unclear_if_denied_outside_its_span(resolve_note, markup, expected_assertion):
    entities = resolve_note(markup).note.entities
    assert {entity.assertion for entity in entities} == {expected_assertion}
