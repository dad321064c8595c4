"""Divide a number of questions evenly among templates, within the limits of their groups."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from stages.common.arrays import IntArray
from stages.common.hashing import hash_parts
from templates.compiler.compiled_template import CompiledTemplate

# An inseparable template gets one question for this many of any other, so that few mutants survive.
INSEPARABLE_QUOTA_DIVISOR = 8


@dataclass(frozen=True)
class TemplateCapacity:
    """What is known so far about the questions that a template can supply in one split."""

    is_boolean: bool
    max_questions: int | None = None  # known once the stream is exhausted
    is_skewed: bool = False  # one answer is so common that it could exceed half of an odd count
    is_inseparable: bool = False  # a mutant survives its questions


@dataclass(frozen=True)
class QuotaGroup:
    """Templates that together get at most `max_fraction` of the questions of their modality."""

    name: str
    max_fraction: float
    template_ids: tuple[str, ...]
    modality_template_ids: tuple[str, ...]  # includes `template_ids`

    def compute_limit(self, quota_by_template: Mapping[str, int]) -> int:
        """Return the most questions that the group may have, given its modality's quotas."""
        modality_total = sum(quota_by_template[name] for name in self.modality_template_ids)
        return int(self.max_fraction * modality_total)


def build_quota_groups(templates: Iterable[CompiledTemplate]) -> tuple[QuotaGroup, ...]:
    """Return the groups that the `quota` keys of `templates` define.

    If the templates of a group give different fractions, the smallest applies. A modality in which
    every template has a limit gets no groups, because no template could supply the rest of it.
    """
    ids_by_modality: dict[str, list[str]] = defaultdict(list)
    fractions_by_group: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    unlimited_modalities = set()
    for template in templates:
        ids_by_modality[template.modality].append(template.id)
        if limit := template.quota_limit:
            fractions_by_group[template.modality, limit.group][template.id] = limit.max_fraction
        else:
            unlimited_modalities.add(template.modality)
    return tuple(
        QuotaGroup(
            name, min(fractions.values()), tuple(fractions), tuple(ids_by_modality[modality])
        )
        for (modality, name), fractions in fractions_by_group.items()
        if modality in unlimited_modalities
    )


def allocate_quotas(
    total: int,
    capacity_by_template: Mapping[str, TemplateCapacity],
    *salt: object,
    groups: Sequence[QuotaGroup] = (),
) -> dict[str, int]:
    """Divide `total` questions evenly, within the limits of `groups`, and return the quotas.

    A limit also holds if the other templates are exhausted. The quotas then sum to less than
    `total`.
    """
    capacities = dict(capacity_by_template)
    # Reducing a group can reduce its modality's total, and so its limit. The limits only decrease.
    while True:
        quotas = _divide_evenly(total, capacities, salt)
        exceeded_groups = [
            group
            for group in groups
            if sum(quotas[name] for name in group.template_ids) > group.compute_limit(quotas)
        ]
        if not exceeded_groups:
            return quotas
        for group in exceeded_groups:
            members = {name: capacity_by_template[name] for name in group.template_ids}
            for name, quota in _divide_evenly(group.compute_limit(quotas), members, salt).items():
                capacities[name] = replace(members[name], max_questions=quota)


def _divide_evenly(
    total: int, capacity_by_template: Mapping[str, TemplateCapacity], salt: Sequence[object]
) -> dict[str, int]:
    """Divide `total` questions evenly, and return each template's quota.

    What an exhausted template cannot supply goes to the others. Quotas are even numbers where that
    keeps answers balanced, because a stream balances them in pairs. A hash of the template's id
    and `salt` decides which templates get the remainder.
    """
    template_ids = sorted(capacity_by_template, key=lambda name: hash_parts(name, *salt))
    capacities = [capacity_by_template[template_id] for template_id in template_ids]
    is_boolean = np.array([capacity.is_boolean for capacity in capacities], bool)
    is_skewed = np.array([capacity.is_skewed for capacity in capacities], bool)
    limits = np.array(
        [total if item.max_questions is None else item.max_questions for item in capacities],
        np.int64,
    )
    is_inseparable = np.array([capacity.is_inseparable for capacity in capacities], bool)
    has_pair_for_all = total >= 2 * len(template_ids)
    steps = np.where(is_boolean | (has_pair_for_all & (is_skewed | ~is_inseparable)), 2, 1)
    # An exhausted template also gives its last, unpaired question, unless that unbalances it.
    allows_odd_limit = ~(is_boolean | is_skewed)

    def compute_quotas(max_quota: int) -> IntArray:
        reduced = np.maximum(max_quota // INSEPARABLE_QUOTA_DIVISOR, np.minimum(steps, max_quota))
        max_quotas = np.where(is_inseparable, reduced, max_quota)
        rounded_down = np.minimum(limits, max_quotas) // steps * steps
        return np.where(allows_odd_limit & (limits <= max_quotas), limits, rounded_down)

    # Find by bisection the largest common quota that does not exceed `total`.
    low, high = 0, total * INSEPARABLE_QUOTA_DIVISOR
    while low < high:
        middle = (low + high + 1) // 2
        if compute_quotas(middle).sum() <= total:
            low = middle
        else:
            high = middle - 1
    quotas = compute_quotas(low)

    # Distribute the remainder in whole steps, starting with the smallest unreduced quotas.
    remainder = total - int(quotas.sum())
    for i in np.lexsort((quotas, is_inseparable)):
        if steps[i] <= min(remainder, limits[i] - quotas[i]):
            quotas[i] += steps[i]
            remainder -= steps[i]
    # Then distribute single questions, with yes/no templates last and skewed ones before them.
    for i in np.lexsort((is_skewed, is_boolean)):
        if remainder and quotas[i] < limits[i]:
            quotas[i] += 1
            remainder -= 1
    return dict(zip(template_ids, quotas.tolist(), strict=True))
