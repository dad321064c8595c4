"""Look up the limits of a value, by its name and unit, in `value_limits.yaml`."""

import re
import unicodedata
from functools import cache, cached_property
from math import inf
from pathlib import Path
from typing import NamedTuple

from templates.common.yaml_file import StrictModel, read_yaml

type Range = tuple[float, float]


class Limits(NamedTuple):
    """The inclusive limits of an item's values, in the unit in which they are recorded.

    Attributes:
        measure: The name of the item's measure, if it has one.
        factor: What converts a value to the measure's first unit, if that is known.
        gap: The exclusive bounds of a range of impossible values between `low` and `high`.
    """

    low: float = -inf
    high: float = inf
    measure: str | None = None
    factor: float | None = None
    gap: Range = (0, 0)


class Measure(StrictModel):
    """An entry of `measures`. The file explains its keys."""

    names: list[str] = []
    limits: dict[str, Range]
    by_age: dict[int, Range] = {}
    gap: Range = (0, 0)
    needs_unit: bool = False


class ValueLimits(StrictModel):
    """The content of `value_limits.yaml`, which explains its keys."""

    units: dict[str, dict[str, float]]
    ignored_words: set[str]
    measures: dict[str, Measure]
    amounts: dict[str, dict[str, Range]]
    concentration_unit: str
    signed_name: str
    unbounded_percent_name: str

    def find_limits(self, kind_name: str, item: str | None, unit: str | None) -> Limits:
        """Return the limits of the values of `item` that a kind records in `unit`."""
        name, unit = (item or "").lower(), _normalize_unit(unit or "")
        if kind_name in self.amounts:
            low = -inf if kind_name != "drug" and self.is_signed(name) else 0
            limits = self._convert_limits(self.amounts[kind_name], unit)
            return Limits(low, limits.high if limits else inf)
        if (match := re.search(r"\(([^()]+)\)$", name)) and self._is_unit(match[1]):
            name, unit = name[: match.start()], unit or _normalize_unit(match[1])
        measure_name = self._measure_by_words.get(self._split_words(name or kind_name))
        if kind_name in self.measures:
            measure_name = kind_name
        if measure_name and (limits := self._find_measure_limits(measure_name, unit)):
            return limits._replace(measure=measure_name, gap=self.measures[measure_name].gap)
        if self.is_signed(name):
            return Limits()
        if "ph" in self._split_words(name) and (not unit or unit in self._factors_by_unit["ph"]):
            return Limits(0, 14)
        is_percent = unit in self._factors_by_unit["percent"]
        if is_percent and not re.search(self.unbounded_percent_name, name):
            return Limits(0, 100)
        is_unsigned = measure_name or re.fullmatch(self.concentration_unit, unit)
        return Limits(0 if is_unsigned else -inf)

    def is_signed(self, name: str) -> bool:
        """Return whether the item `name` is a quantity that can be negative."""
        return re.search(self.signed_name, name.lower()) is not None

    def _find_measure_limits(self, measure_name: str, unit: str) -> Limits | None:
        measure = self.measures[measure_name]
        if unit:
            return self._convert_limits(measure.limits, unit)
        if measure.needs_unit:
            return None
        bounds = [
            bound / factor
            for base_unit, bounds in measure.limits.items()
            for bound in bounds
            for factor in self.units[base_unit].values()
        ]
        return Limits(min(bounds), max(bounds))

    def _convert_limits(self, range_by_unit: dict[str, Range], unit: str) -> Limits | None:
        for index, (base_unit, (low, high)) in enumerate(range_by_unit.items()):
            if factor := self._factors_by_unit[base_unit].get(unit):
                return Limits(low / factor, high / factor, factor=None if index else factor)
        return None

    def _is_unit(self, text: str) -> bool:
        return any(_normalize_unit(text) in factors for factors in self._factors_by_unit.values())

    def _split_words(self, name: str) -> frozenset[str]:
        name = re.sub(r"\[(?!partial).*?\]| by .*", " ", name)
        return frozenset(re.findall(r"[^\W_]+", name)) - self.ignored_words

    @cached_property
    def _factors_by_unit(self) -> dict[str, dict[str, float]]:
        return {
            unit: {_normalize_unit(spelling): factor for spelling, factor in factors.items()}
            for unit, factors in self.units.items()
        }

    @cached_property
    def _measure_by_words(self) -> dict[frozenset[str], str]:
        return {
            self._split_words(name): measure_name
            for measure_name, measure in self.measures.items()
            for name in (measure_name, *measure.names)
        }


@cache
def load_value_limits() -> ValueLimits:
    """Read `value_limits.yaml`."""
    return read_yaml(Path(__file__).with_suffix(".yaml")).parse_as(ValueLimits)


def _normalize_unit(unit: str) -> str:
    unit = unicodedata.normalize("NFKC", unit)
    return "".join(unit.casefold().split()).replace("\N{GREEK SMALL LETTER MU}", "u")
