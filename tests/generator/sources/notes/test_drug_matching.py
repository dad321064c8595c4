from generator.sources.notes.drug_matching import match_drugs


def test_match_drugs_leaves_doubtful_match_unknown():
    assertion_by_name = {
        "multivitamin": "present",
        "metoprolol": "present",
        "heparin": "unclear",
        "codeine": "allergy",
    }
    mentions = [
        (entity_id, name, name, True, assertion)
        for entity_id, (name, assertion) in enumerate(assertion_by_name.items())
    ]
    items = ["multivitamins", "metoprolol tartrate", "heparin", "codeine", "senna"]
    name_rows, _ = match_drugs((mentions, []), [{"item": item} for item in items])
    assert {row.drug: row.in_note for row in name_rows if row.in_table} == {
        "multivitamins": 1,
        "metoprolol tartrate": None,
        "heparin": None,
        "codeine": 0,
        "senna": 0,
    }
