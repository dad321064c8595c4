import pytest

from tests.support.notes import build_brat_files, build_modify_lines, list_askable_facts


@pytest.mark.parametrize(
    ("markup", "relation"),
    [
        ("[drug|Calcium] [dose|daily].", "dose"),
        ("[drug|Cisplatin], [dose|3 cycles].", "dose"),
        ("[problem|Masses] in the [site|liver], and a mass in the lung.", "site"),
        ("[test|CT] was [value|normal]. The next [test|CT] showed a mass.", "value"),
        ("[test|Echo], [site|transthoracic], was done.", "site"),
    ],
)
def test_ambiguous_relation_is_kept_but_not_askable(resolve_note, markup, relation):
    resolved_note = resolve_note(markup, *build_modify_lines((2, 1)))
    assert [fact.relation for fact in resolved_note.iter_facts()] == [relation]
    assert not list_askable_facts(resolved_note, relation)


def test_dose_with_schedule_blocks_only_frequency(resolve_note):
    resolved_note = resolve_note(
        "[drug|Senna] [dose|8 mg daily], then [Frequency|weekly].",
        *build_modify_lines((2, 1), (3, 1)),
    )
    assert list_askable_facts(resolved_note, "dose") == [("senna", "8 mg daily")]
    assert not list_askable_facts(resolved_note, "frequency")


def test_unlinked_attribute_makes_its_type_incomplete(load_note_tables):
    fetch_rows = load_note_tables(build_brat_files("[Drug|Senna] [Strength|8 mg] [Route|PO]"))
    assert fetch_rows("SELECT complete FROM notes") == [("drug duration form frequency strength",)]


@pytest.mark.parametrize("site_markup", ["[site|live]r", "l[site|iver]"])
def test_span_that_splits_a_word_is_not_an_answer(resolve_note, site_markup):
    resolved_note = resolve_note(
        f"A [problem|mass] in the {site_markup}.", *build_modify_lines((2, 1))
    )
    assert not list_askable_facts(resolved_note, "site")
