import pytest

from templates.terminology.icd import expand_code_range, find_stored_prefix, parse_stored_codes

ICD9, ICD10, BOTH_SYSTEMS = ("icd9",), ("icd10",), ("icd9", "icd10")


def parse_text(text, other_texts=("4019", "I10")):
    codes = parse_stored_codes([text, *other_texts])[text]
    return [(code.code, code.systems) for code in codes]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I50.9", ["i509"]),
        ("042-044", ["042", "043", "044"]),
        ("I42.8 \N{EN DASH} I42.9", ["i428", "i429"]),
        ("C4A", ["c4a"]),
    ],
)
def test_expand_code_range_returns_prefixes(text, expected):
    assert expand_code_range(text) == expected


@pytest.mark.parametrize("text", ["", "CHF", "I69-I60", "I60-J69", "I6-I69", "I50*"])
def test_expand_code_range_rejects_invalid_text(text):
    with pytest.raises(ValueError, match="is not an ICD code prefix"):
        expand_code_range(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I50.9", [("i509", ICD10)]),
        (" i509 ", [("i509", ICD10)]),
        ("I50.9.", [("i509", ICD10)]),
        ("I50.-", [("i50", ICD10)]),
        ("S72.001A", [("s72001a", ICD10)]),
        ("428.0", [("4280", ICD9)]),
        ("0389", [("0389", ICD9)]),
        ("ICD-10-CM: I50.9", [("i509", ICD10)]),
        ("ICD10CM_E8889", [("e8889", ICD10)]),
        ("ICD//9//V420", [("v420", ICD9)]),
        ("icd9|e8889", [("e8889", ICD9)]),
        ("428.0, I50.9", [("4280", ICD9), ("i509", ICD10)]),
        ("I10;E11.9|N18.3", [("i10", ICD10), ("e119", ICD10), ("n183", ICD10)]),
        ("E8889", [("e8889", BOTH_SYSTEMS)]),
        ("E888.9", [("e8889", ICD9)]),
        ("E88.89", [("e8889", ICD10)]),
        ("E039", [("e039", ICD10)]),  # ICD-9 has no code between E030 and E800
        ("42343007", [("42343007", ())]),  # SNOMED CT
        ("38.9", [("389", ())]),  # not 389, which is hearing loss
        ("", []),
    ],
)
def test_parse_stored_codes_finds_code_and_system(text, expected):
    assert parse_text(text) == expected


@pytest.mark.parametrize(("other_text", "systems"), [("4019", ICD9), ("I10", ICD10)])
def test_parse_stored_codes_infers_system_from_other_codes(other_text, systems):
    assert parse_text("E8889", [other_text, "42343007"]) == [("e8889", systems)]


@pytest.mark.parametrize(
    ("text", "length", "expected"),
    [
        ("I50.23", 3, "I50"),
        ("I50.23", 4, "I50.2"),
        ("icd9|42823", 4, "icd9|4282"),
        ("ICD-10-CM: I50.23", 4, "ICD-10-CM: I50.2"),
    ],
)
def test_find_stored_prefix_keeps_stored_spelling(text, length, expected):
    (code,) = parse_stored_codes([text])[text]
    assert find_stored_prefix(text, code, length) == expected
