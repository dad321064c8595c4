import pytest

from generator.sources.user_map.reader import check_map
from generator.sources.user_map.spellings import get_spelling_key
from tests.support.user_map import LABS_CSV, MAP_YAML, fetch_roles, format_csv


@pytest.mark.parametrize(
    ("first", "second", "is_unit", "is_same"),
    [
        ("Potassium", "POTASSIUM.", False, True),
        ("vitamin  B 12", "Vitamin B12", False, True),
        ("\u00b5-albumin", "\u03bc\u2013albumin\u200b", False, True),
        ("insulin 70 30", "insulin 7030", False, False),
        ("anti-C", "anti-c", False, False),
        ("mm Hg", "MMHG", True, True),
        ("MG/DL", "mg/dL", True, True),
        ("mU/L", "mu/l", True, True),
        ("mU/L", "MU/L", True, False),
        ("mIU", "MIU", True, False),
        ("g/L", "G/L", True, False),
        ("mm", "mM", True, False),
    ],
)
def test_spelling_key_ignores_only_meaningless_differences(first, second, is_unit, is_same):
    assert (get_spelling_key(first, is_unit) == get_spelling_key(second, is_unit)) == is_same


def test_name_gets_its_most_frequent_spelling_unless_it_is_an_id(read_clinic):
    labs_csv = LABS_CSV.replace("iron", "UREA")
    assert fetch_roles(*read_clinic(labs=labs_csv), "lab", "item") == [("urea",)] * 3
    context, layout = read_clinic(MAP_YAML + "columns: {labs: {test: id}}", labs=labs_csv)
    assert fetch_roles(context, layout, "lab", "item") == [("UREA",), ("urea",), ("urea",)]


def test_dictionary_names_and_units_get_one_spelling(read_clinic):
    roles_yaml = "joins: {tests: test}\n    item: tests.label\n    unit: tests.unit"
    tests_csv = "test,label,unit\nurea,Blood urea,mg/dL\niron,BLOOD UREA,MG/DL\n"
    context, layout = read_clinic(MAP_YAML.replace("item: Test", roles_yaml), tests=tests_csv)
    assert fetch_roles(context, layout, "lab", "item", "unit") == [("Blood urea", "mg/dL")] * 3


@pytest.mark.parametrize(
    ("spellings", "expected_sexes"),
    [("F Female male", "f f m"), ("H M M", "m f f"), ("H F other", "m f other")],
)
def test_sex_is_stored_as_templates_compare_it(read_clinic, spellings, expected_sexes):
    people_csv = format_csv("mrn,sex", enumerate(spellings.split(), 1))
    rows = fetch_roles(*read_clinic(people=people_csv), "patient", "patient", "sex")
    assert [sex for _, sex in rows] == expected_sexes.split()


def test_missing_or_coded_sex_is_irregular(write_clinic):
    warnings = check_map(*write_clinic(people="mrn,sex\n1,F\n2,\n3,1\n"))
    assert any(warning.startswith("people: 2 irregular row(s): a sex") for warning in warnings)
