"""The batch SQL of the ranking templates supports every choice of `n_rank`."""

from dataclasses import replace

import pytest

from generator.authoring.examples.runner import run_examples
from templates.compiler.slots import load_builtin_operations
from templates.language.loader import load_templates
from templates.language.model import Choice, Example

# No ties: p occurs 7 times, q 6 times, and so on down to v, which occurs once.
EVENT_COUNT_BY_ITEM = {"p": 7, "q": 6, "r": 5, "s": 4, "t": 3, "u": 2, "v": 1}
TABLE_HEADER = "patient | visit | time | item\n"
ROWS_BY_KIND = {
    "admission": "patient | visit | age\n1 | 10 | 45",
    "procedure": TABLE_HEADER + "1 | 10 | 2105-03-01 | x",
    "drug": TABLE_HEADER
    + "".join(
        f"1 | 10 | 2105-03-02 08:00 | {item}\n" * event_count
        for item, event_count in EVENT_COUNT_BY_ITEM.items()
    ),
}


@pytest.mark.parametrize(
    ("template_id", "slot_values"),
    [
        ("cohort.drug.top", {}),
        ("cohort.drug.top_by_age", {"ages": "40s"}),
        ("cohort.drug_after_procedure.top", {"item": "x", "within": "2_days"}),
    ],
)
def test_ranking_supports_additional_n_rank_choice(monkeypatch, template_id, slot_values):
    choices = load_builtin_operations()["n_rank"].choices
    monkeypatch.setitem(choices, "6", Choice(words=["six"], sql="6"))
    example = Example(
        rows=ROWS_BY_KIND,
        ask=[
            {"top": "6", "answer": ["p", "q", "r", "s", "t", "u"], **slot_values},
            {"top": "3", "answer": ["p", "q", "r"], **slot_values},
        ],
    )
    [template] = load_templates([template_id])
    family = template.family.model_copy(update={"examples": [example]})

    question_count, failures = run_examples(replace(template, family=family))

    assert (question_count, failures) == (2, [])
