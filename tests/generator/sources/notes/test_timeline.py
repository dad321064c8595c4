import pytest

from tests.support.notes import list_askable_facts


def test_iter_temporal_links_requires_two_edges_for_every_mention(resolve_note):
    resolved_note = resolve_note(
        "[test|MRI] and [test|ECG]. Then [drug|senna]. Then [drug|heparin]. Then [test|ECG]. "
        "Then [drug|iron].",
        "*\tOVERLAP T1 T2",
        "R9\tAFTER Arg1:T6 Arg2:T5",
        *(f"R{i}\tBEFORE Arg1:T{i} Arg2:T{i + 1}" for i in (2, 3, 4)),
    )
    assert list_askable_facts(resolved_note, "before") == [
        ("MRI", "heparin"),
        ("MRI", "iron"),
        ("heparin", "iron"),
        ("senna", "iron"),
    ]


def test_iter_temporal_links_ignores_cycle(resolve_note):
    cycle_lines = [f"R{i}\tBEFORE Arg1:T{i} Arg2:T{i % 3 + 1}" for i in (1, 2, 3)]
    resolved_note = resolve_note("[test|MRI]. [drug|Senna]. [drug|Heparin].", *cycle_lines)
    assert not list_askable_facts(resolved_note, "before")


@pytest.mark.parametrize("last_sentence", ["[test|CT] was done.", "Admission [test|CT] followed."])
def test_iter_temporal_links_ignores_mere_reading_order(resolve_note, last_sentence):
    chain_lines = [f"R{i}\tBEFORE Arg1:T{i} Arg2:T{i + 1}" for i in (1, 2)]
    resolved_note = resolve_note(f"[test|MRI]. [drug|Senna]. {last_sentence}", *chain_lines)
    assert not list_askable_facts(resolved_note, "before")
