import pytest

from generator.sources.notes.drug_terms import is_equivalent_value, is_same_unit_count


@pytest.mark.parametrize(
    ("attribute", "note_value", "prescribed_value", "expected"),
    [
        ("route", "by mouth", "po", True),
        ("route", "P.O.", "po/ng", True),
        ("route", "subcutaneously", "sc", True),
        ("route", "iv", "iv drip", True),
        ("route", "iv", "im", False),
        ("route", "left eye", "od", False),
        ("form", "Tablet, Delayed Release (E.C.)", "tab", True),
        ("form", "capsules", "cap", True),
        ("form", "tablet", "cap", False),
        ("strength", "40 mg", "40mg/4ml vial", True),
        ("strength", "4 ml", "40mg/4ml vial", False),
        ("strength", "5 mg", "25mg tablet", False),
        ("strength", "0.5 mg", "5 mg tab", False),
        ("dose", "1 g", "1000 mg", True),
        ("dose", "5,000 units", "5000 unit", True),
        ("dose", "325 to 650mg", "325-650 mg", True),
        ("dose", "325 mg", "325-650 mg", False),
        ("dose", "5 mg/kg", "5 mg", False),
        ("dose", "50 mcg", "50 mg", False),
        ("duration", "for two weeks", "14 days", True),
        ("duration", "x7d", "7 days", True),
        ("duration", "for 3 weeks", "3 days", False),
        ("duration", "for 1 day", "same day", False),
    ],
)
def test_is_equivalent_value_normalizes_synonyms_and_units(
    attribute, note_value, prescribed_value, expected
):
    assert is_equivalent_value(attribute, note_value, prescribed_value) is expected


def test_is_same_unit_count_matches_counts_but_not_amounts():
    assert is_same_unit_count("Two (2)", "2")
    assert is_same_unit_count("1-2 tabs", "1-2")
    assert not is_same_unit_count("2 mg", "2")
