"""Load `content.yaml`, the phrases from which the sample's notes are generated."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from templates.common.yaml_file import StrictModel, read_yaml


class ConditionPhrases(NamedTuple):
    """The phrases that a note uses for one of the hospital's conditions."""

    problem: str
    symptom: str
    test: str
    treatment: str


class HomeDrug(NamedTuple):
    """A drug that occurs in notes but never in the prescriptions table."""

    dose: str
    form: str
    route: str
    frequency: str
    reason: str
    adverse_effect: str


class RiskFactorSpec(StrictModel):
    """A condition's i2b2 2014 tag, its names in a note, and the class of each of its drugs."""

    tag: str
    names: list[str]
    drugs: dict[str, str]


class MeasurementSpec(NamedTuple):
    """An abnormal measurement that indicates a risk factor in the i2b2 2014 format."""

    condition: str
    indicator: str
    name: str
    minimum: float
    range_width: float


class NoteContent(StrictModel):
    """The contents of `content.yaml`, whose comments describe the keys."""

    conditions: dict[str, ConditionPhrases]
    reasons: dict[str, list[str]]
    adverse_effects: dict[str, list[str]]
    home_drugs: dict[str, HomeDrug]
    routes: dict[str, list[str]]
    forms: dict[str, str]
    frequencies: dict[int, list[str]]
    risk_factors: dict[str, RiskFactorSpec]
    readings: list[MeasurementSpec]
    coronary_signs: dict[str, list[str]]
    comorbidities: dict[str, tuple[str, str | None]]
    smoking: dict[str, list[str]]

    def get_problem_names(self, conditions: list[str]) -> list[str]:
        """Return the name that a note uses for each of `conditions` that has phrases."""
        return [self.conditions[name].problem for name in conditions if name in self.conditions]


@cache
def load_note_content() -> NoteContent:
    """Load `content.yaml`, once per process."""
    return read_yaml(Path(__file__).with_suffix(".yaml")).parse_as(NoteContent)
