import pytest

from generator.baselines.nearest_neighbor import predict_query
from generator.baselines.predict import build_retrieval_index
from templates.terminology.selection import Selection
from tests.support.tiny_dataset import record

SELECTION_BY_PHRASE = {
    "statin": Selection("item", ("simvastatin",)),
    "beta blocker": Selection("item", ("o'lol", "timolol"), (), "route", ("eye",), True),
    "CHF": Selection("icd_code", ("I11.0",), ("I50",)),
    "diabetes": Selection("icd_code", (), ("E10", "E11")),
}


def create_example(question, query_format, phrase, alias):
    selection = SELECTION_BY_PHRASE[phrase]
    condition = selection.format_sql({r: alias + r for r in ("item", "route", "icd_code")})
    hint, value = selection.format_definition(phrase, "drug"), {"item": phrase.lower()}
    query = query_format.format(condition)
    return record(
        "train", phrase, question.format(phrase), query, [1], "count", "t", value, hint=hint
    )


@pytest.mark.parametrize(
    ("question", "expected_query"),
    [
        (
            "Count beta blocker orders.",
            "COUNT p.item IN ('o''lol', 'timolol') AND COALESCE(p.route, '') NOT IN ('eye')",
        ),
        ("Any statin today?", "ANY item IN ('simvastatin')"),
        ("List 5 with diabetes.", "LIST SUBSTR(d.icd_code, 1, 3) IN ('E10', 'E11') LIMIT 5"),
    ],
)
def test_retrieval_substitutes_the_condition_of_a_concept(question, expected_query):
    examples = [
        create_example("Count {} orders.", "COUNT {}", "statin", "p."),
        create_example("Any {} today?", "ANY {}", "beta blocker", ""),
        create_example("List 3 with {}.", "LIST {} LIMIT 3", "CHF", "d."),
        create_example("Who has {}?", "WHO {}", "diabetes", ""),
    ]
    assert predict_query(build_retrieval_index(examples, {}), question) == expected_query
