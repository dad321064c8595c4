import pytest


@pytest.mark.parametrize(
    ("markup", "is_askable"),
    [
        ("No [problem|masses]. CT showed a mass.", False),
        ("No [problem|dyspnoea]. She was dyspnoeic.", False),
        ("No [problem|shortness of breath]. She had [problem|dyspnea].", False),
        ("No [problem|chest pain]. She had pain in the chest.", False),
        ("No [problem|lung tumor]. It was a lung carcinoma.", False),
        ("No [problem|portal vein thrombosis]. She had [problem|portal thrombosis].", False),
        ("No [problem|chest pain]. She had [problem|knee pain].", True),
        ("No [problem|fever]. She was afebrile.", True),
    ],
)
def test_denied_problem_is_askable_unless_affirmed_in_other_words(resolve_note, markup, is_askable):
    resolved_note = resolve_note(markup, "A1\tPOLARITY T1 NEG")
    denied_entity = resolved_note.note.entities[0]
    assert denied_entity.assertion == "absent"
    assert resolved_note.names[denied_entity].is_askable == is_askable
