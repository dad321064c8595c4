from templates.terminology.selection import DEFINITION_PATTERN, Selection


def test_prefixes_are_grouped_by_length_inside_parentheses():
    selection = Selection("icd_code", ("I11.0",), ("428", "I42.5", "I50"))
    assert selection.format_sql({"icd_code": "c"}) == (
        "(SUBSTR(c, 1, 3) IN ('428', 'I50') OR SUBSTR(c, 1, 5) IN ('I42.5') OR c IN ('I11.0'))"
    )
    assert selection.format_definition("CHF", "diagnosis") == (
        'Here, "CHF" means any diagnosis record whose code starts with "428", "I42.5" or "I50", '
        'or is "I11.0".'
    )


def test_definition_pattern_finds_each_definition_of_a_hint():
    selection = Selection("item", ("a. b",), (), "unit", ("", "mg"), has_null_qualifier=True)
    hint = " ".join(["Round it.", *(selection.format_definition(p, "lab") for p in ("K", "Na"))])
    assert [match["phrase"] for match in DEFINITION_PATTERN.finditer(hint)] == ["K", "Na"]
    assert hint.endswith('whose name is "a. b", unless its unit is missing or "mg".')
