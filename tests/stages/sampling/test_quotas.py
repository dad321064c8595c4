"""The division of questions among templates."""

import pytest

from stages.sampling.quotas import QuotaGroup, TemplateCapacity, allocate_quotas

OPEN = TemplateCapacity(is_boolean=False)
BOOLEAN = TemplateCapacity(is_boolean=True)


@pytest.mark.parametrize(
    ("total", "capacities", "expected"),
    [
        (30, [OPEN, OPEN, OPEN], [10, 10, 10]),
        (30, [TemplateCapacity(False, 3), TemplateCapacity(True, 7), OPEN], [3, 6, 21]),
        (30, [TemplateCapacity(False, 1), TemplateCapacity(False, 2)], [1, 2]),
        (5, [BOOLEAN, OPEN], [2, 3]),
        (3, [OPEN, OPEN, OPEN], [1, 1, 1]),
        (3, [], []),
    ],
)
def test_allocate_quotas_divides_total_within_capacities(total, capacities, expected):
    capacity_by_template = {str(i): capacity for i, capacity in enumerate(capacities)}
    quotas = allocate_quotas(total, capacity_by_template)
    assert [quotas[template_id] for template_id in capacity_by_template] == expected


def allocate_with_group(total, capacity_by_template, modality_template_ids=None):
    """Limit the templates `sex` and `view` to a tenth of their modality."""
    modality_template_ids = modality_template_ids or tuple(capacity_by_template)
    group = QuotaGroup("sex and view", 0.1, ("sex", "view"), modality_template_ids)
    return allocate_quotas(total, capacity_by_template, groups=[group])


@pytest.mark.parametrize(
    ("finding", "expected"),
    [
        pytest.param(OPEN, {"sex": 50, "view": 50, "finding": 900}, id="others take the rest"),
        pytest.param(
            TemplateCapacity(False, 180), {"sex": 10, "view": 10, "finding": 180}, id="exhausted"
        ),
        pytest.param(TemplateCapacity(False, 8), {"sex": 0, "view": 0, "finding": 8}, id="tiny"),
    ],
)
def test_allocate_quotas_limits_group_to_fraction_of_result(finding, expected):
    assert allocate_with_group(1000, {"sex": BOOLEAN, "view": OPEN, "finding": finding}) == expected


def test_allocate_quotas_does_not_count_other_modality_towards_limit():
    capacities = {"sex": OPEN, "view": OPEN, "finding": TemplateCapacity(False, 180), "lab": OPEN}
    quotas = allocate_with_group(1000, capacities, ("sex", "view", "finding"))
    assert quotas == {"sex": 10, "view": 10, "finding": 180, "lab": 800}


def test_allocate_quotas_does_not_raise_group_to_its_limit():
    capacities = dict.fromkeys(["sex", "view", *map(str, range(48))], OPEN)
    assert set(allocate_with_group(1000, capacities).values()) == {20}


def test_allocate_quotas_moves_exhausted_members_quota_within_group():
    capacities = {"sex": TemplateCapacity(False, 4), "view": OPEN, "finding": OPEN}
    assert allocate_with_group(1000, capacities) == {"sex": 4, "view": 96, "finding": 900}


def test_inseparable_template_gets_an_eighth_unless_no_other_can_supply_the_rest():
    inseparable = TemplateCapacity(is_boolean=False, is_inseparable=True)
    capacities = {"a": TemplateCapacity(is_boolean=False), "b": inseparable}
    assert allocate_quotas(90, capacities) == {"a": 80, "b": 10}
    assert allocate_quotas(5, capacities) == {"a": 4, "b": 1}
    assert allocate_quotas(90, {"b": inseparable}) == {"b": 90}
