"""How likely a person is to ask about an item, judging by its name."""

import re
from dataclasses import dataclass
from functools import cache

from templates.common.paths import NAME_RULES_DIRECTORY
from templates.common.yaml_file import StrictModel, read_yaml

# Each word of a name beyond this number multiplies its weight by `WEIGHT_PER_EXTRA_WORD`.
MAX_FULL_WEIGHT_WORD_COUNT = 3
WEIGHT_PER_EXTRA_WORD = 0.6


class _RuleSpec(StrictModel):
    description: str
    kinds: list[str] = []
    names: list[str] = []
    patterns: list[str] = []
    weight: float
    cohort_weight: float | None = None


@dataclass(frozen=True)
class _Rule:
    spec: _RuleSpec
    pattern: re.Pattern[str]


@cache
def compute_name_weights(name: str, kind: str | None) -> tuple[float, float]:
    """Return the weights in [0, 1] of an item of `kind`. No question asks about a weight of 0.

    The first is for a question about one event of one patient, and the second for any other.
    """
    text = " ".join(name.lower().split())
    extra_word_count = max(len(text.split()) - MAX_FULL_WEIGHT_WORD_COUNT, 0)
    weight = cohort_weight = WEIGHT_PER_EXTRA_WORD**extra_word_count
    for rule in _compile_rules(kind):
        if text in rule.spec.names or rule.pattern.search(text):
            weight *= rule.spec.weight
            cohort_weight *= (
                rule.spec.weight if rule.spec.cohort_weight is None else rule.spec.cohort_weight
            )
    return weight, cohort_weight


@cache
def _load_rules() -> list[_RuleSpec]:
    return read_yaml(NAME_RULES_DIRECTORY / "weights.yaml").parse_as(list[_RuleSpec])


@cache
def _compile_rules(kind: str | None) -> list[_Rule]:
    return [
        _Rule(spec, re.compile("|".join(spec.patterns) or "(?!)"))
        for spec in _load_rules()
        if not spec.kinds or kind in spec.kinds
    ]
