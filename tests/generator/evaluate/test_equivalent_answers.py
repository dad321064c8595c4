import pytest

from generator.evaluate.equivalent_answers import is_equivalent_answer
from generator.runner.answer_values import to_rows

SERIES = [["2105-02", 10.5], ["2105-03", 22.0]]


def is_equivalent(answer, predicted, **fields):
    record = {"answer": answer, **fields}
    return is_equivalent_answer(record, to_rows(predicted), allow_rounding=True)


@pytest.mark.parametrize(
    ("answer_type", "gold", "right_cells", "wrong_cells"),
    [
        (
            "boolean",
            1,
            ["Yes.", "TRUE", True, "1", "Yes, twice"],
            ["no", 2, "yes, no", "yes or no"],
        ),
        ("boolean", 0, ["No", False, "**No** - never"], ["yes", None, "no idea", "not known"]),
        ("count", 1, ["1", 1.0, "1."], ["yes", "true", True, 1.004]),
        ("number", 0.0, [0, "0.0"], ["no", False, "", "+", "e5"]),
        ("number", 7.362, [7.3624, 7.36, "7.36"], [7.4, 7, 7.37, 7.365, 10**400]),
        ("number", -0.125, [-0.12, -0.13, "-.125"], [0.125, -0.1]),
        ("number", 0.044, [0.0441], [0.04, 0]),
        ("number", 0.004, ["4e-3"], [0]),
        ("text", "2105-03-01", ["2105-03-01 00:00:00", "2105-03-01T00:00"], ["2105-03-01 08:00"]),
        ("time", "2105-03-01 08:00:00", ["2105-03-01 08:00:00.000"], ["2105-03-01"]),
        ("time", "2105-03-01 00:00:00", ["2105-03-01"], ["2105-03", "2105-03-01 00:00:01"]),
        ("text", "0389", [" 0389"], [389, "389"]),
        ("text", "250.1", [250.1], ["250.10"]),
        ("text", "Heparin  flush", ["heparin flush"], ["heparin"]),
    ],
)
def test_is_equivalent_answer_accepts_only_forms_of_gold_cell(
    answer_type, gold, right_cells, wrong_cells
):
    accepted_cells = [
        cell
        for cell in (*right_cells, *wrong_cells)
        if is_equivalent([gold], [cell], answer_type=answer_type)
    ]
    assert accepted_cells == right_cells


@pytest.mark.parametrize(
    ("gold", "predicted", "expected"),
    [
        (SERIES, [[22, "2105-03"], [10.5, "2105-02"]], True),
        (SERIES, [["2105-02-01 00:00:00", 10.5], ["2105-03-01", 22]], True),
        (SERIES, [["2105-02-02", 10.5], ["2105-03-01", 22]], False),
        (SERIES, [[10.5, "2105-03"], [22, "2105-02"]], False),
        (SERIES, [["2105-02", 10.5], [22, "2105-03"]], False),
        (SERIES, [["2105-02", 10.5, 1], ["2105-03", 22, 1]], False),
        (SERIES, [10.5, 22], False),
        ([["2104", 3], ["2105", 1]], [[1, 2105], [3, 2104]], True),
        ([["warfarin", "5 mg"]], [["5 mg", "Warfarin"]], True),
        ([[3, 7.5]], [[7.5, 3]], True),
        ([[60.0, 90.0]], [[90.0, 60.0]], False),
        ([["2105-03-01", "2105-03-04"]], [["2105-03-04", "2105-03-01"]], False),
        ([["a", "a"]], [["a", "b"]], False),
    ],
)
def test_is_equivalent_answer_accepts_one_unambiguous_column_order(gold, predicted, expected):
    assert is_equivalent(gold, predicted, answer_type="table") == expected


@pytest.mark.parametrize(
    ("fields", "gold", "predicted", "expected"),
    [
        ({"template_id": "drug.nth_route"}, ["po"], ["By mouth"], True),
        ({"template_id": "drug.routes"}, ["iv", "po/ng"], ["NG or oral", "I.V."], True),
        ({"query": "SELECT DISTINCT p.route FROM p"}, ["sc"], ["subcutaneous"], True),
        ({"template_id": "drug.nth_route"}, ["iv"], ["iv drip"], False),
        ({"template_id": "drug.nth_route"}, ["po/ng"], ["po"], False),
        ({"template_id": "drug.nth_route"}, ["os"], ["per os"], False),
        ({"template_id": "drug.routes"}, ["iv", "po"], ["oral", "po"], False),
        ({"template_id": "intake.nth_item"}, ["po"], ["oral"], False),
        ({"query": "SELECT item FROM p WHERE route = 'iv'"}, ["td"], ["transdermal"], False),
    ],
)
def test_is_equivalent_answer_accepts_spellings_only_of_routes(fields, gold, predicted, expected):
    assert is_equivalent(gold, predicted, **fields) == expected
