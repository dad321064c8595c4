import pytest

from generator.sources.notes.attribute_values import is_valid_value

AMOUNTS = (
    "75 mg/m2 for 3 cycles|Two (2)|1-2|half a tablet|a puff|3 x 100 mg/day|4.5g q12h|5,000 units"
    "|2 x 5mg|sliding scale|Five hundred milligrams|1 dropperful"
)
NON_AMOUNTS = (
    "3 cycles|Six courses|4-6 cycles|two 3-day cycles|eleven, 14-day cycles|3 times a week|q8h|x 3"
    "|2 doses|days 1, 8 and 15|for 10 days|tapered|high-dose|reduced by half|8.4%|2nd line"
    "|6 cycles of chemotherapy|three (3) infusions|cycle 2"
)


@pytest.mark.parametrize("text", AMOUNTS.split("|"))
def test_is_valid_value_accepts_amount_as_dose(text):
    assert is_valid_value("dose", text)


@pytest.mark.parametrize("text", NON_AMOUNTS.split("|"))
def test_is_valid_value_rejects_dose_without_amount(text):
    assert not is_valid_value("dose", text)


@pytest.mark.parametrize(
    ("relation", "valid_text", "invalid_text"),
    [
        ("strength", "0.9%", "3 cycles"),
        ("route", "by mouth", "sustained-release tablets"),
        ("frequency", "3 times a week", "Six cycles"),
        ("severity", "severe", "recurrent"),
        ("causes", "rash", "complete resolution"),
        ("size", "2 cm", "various sizes"),
        ("date", "day of admission", "day of"),
        ("age", "aged 31 years", "young"),
    ],
)
def test_is_valid_value_checks_other_relations(relation, valid_text, invalid_text):
    assert is_valid_value(relation, valid_text)
    assert not is_valid_value(relation, invalid_text)
