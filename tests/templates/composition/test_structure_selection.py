"""The ids of composed templates, and which ones a seed, a count and selectors give."""

from collections import Counter

import pytest

from templates.common.errors import EhrqaError
from templates.composition.blocks import load_blocks
from templates.composition.selection import find_held_out_structures, select_structures
from templates.composition.structures import parse_structure


@pytest.fixture(scope="module")
def structures():
    return select_structures([], None, 10_000, seed=0)


def select_ids(selectors=(), count=0, seed=0, excluded_globs=()):
    return [s.id for s in select_structures(selectors, None, count, seed, excluded_globs)]


def test_ten_thousand_ids_each_state_one_structure(structures):
    blocks = load_blocks()
    assert len({(s.measure.spec.id, s.clauses) for s in structures}) == 10_000
    assert {len(structure.criterion_ids) for structure in structures} == {2, 3, 4, 5}
    for structure in structures:
        parsed = parse_structure(structure.id, blocks)
        assert (parsed.measure, parsed.clauses) == (structure.measure, structure.clauses)


def test_larger_count_keeps_structures_of_smaller_count(structures):
    assert select_ids(count=50) == [structure.id for structure in structures[:50]]
    assert select_ids(count=50, seed=1) != select_ids(count=50)


def test_order_of_clauses_in_id_is_ignored():
    selectors = ["composed.count.sex+aki", "composed.count.aki+sex"]
    assert select_ids(selectors) == ["composed.count.aki+sex"]


def test_globs_limit_drawn_structures_without_reducing_their_count():
    ids = select_ids(["composed.mortality.*"], 30, excluded_globs=["*drug_class*"])
    assert len(ids) == 30
    assert all(i.startswith("composed.mortality.") and "drug_class" not in i for i in ids)


@pytest.mark.parametrize(
    ("selector", "message"),
    [
        ("composed.cuont.age+aki", "unknown measure 'cuont'"),
        ("composed.count.age+no-sex", "unknown criterion 'no-sex'"),
        ("composed.count.aki", "takes 2 to 5 criteria"),
        ("composed.count.aki+aki-early", "uses the criterion 'aki' too often"),
        ("composed.stay_by_sex.aki+sex", "cannot be combined with 'sex'"),
        ("composed.patient_any.aki+sex", "cannot describe the patient"),
        ("composed.cuont.*", "matches none of the drawn templates"),
    ],
)
def test_invalid_selector_is_rejected(selector, message):
    with pytest.raises(EhrqaError, match=message):
        select_ids([selector, "composed.count.*"], 1)


def test_user_criterion_combines_with_every_other(tmp_path):
    path = tmp_path / "died.yaml"
    path.write_text(
        "criteria: [{id: died, sql: SELECT v.visit FROM kind.admission AS v, words: {noun: death}}]"
    )
    drawn = select_structures([str(path), "composed.*died*"], None, 300, seed=0)
    blocks = load_blocks([path])
    assert {name for s in drawn for name in s.criterion_ids} == set(blocks.criteria)
    assert {s.measure.spec.id for s in drawn} == set(blocks.measures)


def test_held_out_fraction_leaves_each_criterion_a_quarter_of_its_templates(structures):
    structures = structures[:500]
    ids, pairs = find_held_out_structures(structures, 0.5, seed=0)
    assert 200 < len(ids) <= 250
    kept = [structure for structure in structures if structure.id not in ids]
    assert not any(set(pair) <= set(s.criterion_ids) for pair in pairs for s in kept)
    totals, kept_counts = (
        Counter(name for s in group for name in set(s.criterion_ids))
        for group in (structures, kept)
    )
    assert all(4 * kept_counts[name] > total for name, total in totals.items())


@pytest.mark.parametrize(
    ("combination", "message"),
    [
        (["aki", "sexx"], "no template has 'sexx'"),
        (["age", "sex"], "no template combines age and sex"),
        (["aki", "sex"], "no template with 'sex' would remain in train"),
    ],
)
def test_invalid_held_out_combination_is_rejected(combination, message):
    ids = ["composed.count.aki+sex", "composed.count.age+aki"]
    with pytest.raises(EhrqaError, match=message):
        find_held_out_structures(select_structures(ids, None, 0, 0), [combination], seed=0)
