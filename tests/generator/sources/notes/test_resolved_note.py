from tests.support.notes import build_modify_lines, list_askable_facts


def test_negation_holds_only_if_site_is_merged_into_name(resolve_note):
    extra_lines = ["A1\tPOLARITY T2 NEG", *build_modify_lines((1, 2))]
    adjacent_site_note = resolve_note("No [site|chest] [problem|pain].", *extra_lines)
    pain = adjacent_site_note.note.entities[1]
    assert (adjacent_site_note.names[pain].text, pain.assertion) == ("chest pain", "absent")
    assert not list(adjacent_site_note.iter_facts())

    separate_site_note = resolve_note("In the [site|chest], no [problem|pain].", *extra_lines)
    assert separate_site_note.note.entities[1].assertion == "unclear"


def test_iter_facts_uses_core_name_for_site_relation(resolve_note):
    resolved_note = resolve_note(
        "He had [site|eye] [problem|pain], then [site|scalp] [problem|pain].",
        *build_modify_lines((1, 2), (3, 4)),
    )
    assert list_askable_facts(resolved_note, "site") == [("pain", "eye"), ("pain", "scalp")]


def test_iter_facts_replaces_reference_with_antecedent(resolve_note):
    resolved_note = resolve_note(
        "We saw a [problem|mass]. [reference|It] lay in the [site|liver].",
        "R9\tIDENTICAL Arg1:T2 Arg2:T1",
        *build_modify_lines((3, 2)),
    )
    assert list_askable_facts(resolved_note, "site") == [("mass", "liver")]
