"""Tests of parsing the replies of the paraphrase and judge models."""

import pytest

from stages.paraphrase.prompts import (
    MaskedTemplate,
    build_judge_messages,
    build_paraphrase_messages,
    parse_candidates,
    parse_judge_rejection_reason,
)


@pytest.mark.parametrize("reply", ["", "Yes, but B omits the window", "Not the same", "eyes", "{}"])
def test_parse_judge_rejection_reason_accepts_only_unqualified_yes(reply):
    assert parse_judge_rejection_reason(reply) == "judge_unclear"
    assert parse_judge_rejection_reason("<think>no, wait</think> **Yes**") is None


def test_parse_candidates_strips_reasoning_markers_and_control_characters():
    reply = "<think>Who?</think>\n- Who\u2019s  it?\x00\r\n\n(2) `Why?`"
    assert parse_candidates(reply) == ["Who's it?", "Why?"]


def test_parse_candidates_removes_only_redundant_preposition():
    assert parse_candidates("Who died in {window}?") == ["Who died {window}?"]
    assert parse_candidates("Who died since {window}?") == ["Who died since {window}?"]


def test_only_judge_reads_hint():
    template = MaskedTemplate("t", ["Any {item}?"], {}, hint="Count each stay once.")
    assert template.hint in build_judge_messages(template, "Some {item}?")[-1]["content"]
    assert template.hint not in str(build_paraphrase_messages(template, 2))
