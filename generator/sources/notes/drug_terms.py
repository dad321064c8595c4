"""Decide whether a value in a note is equivalent to a value in a prescription."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from generator.sources.word_forms import compute_stem
from templates.common.yaml_file import StrictModel, read_yaml

NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
)
NUMERAL_BY_WORD = {
    **{word: str(number) for number, word in enumerate(NUMBER_WORDS.split())},
    "half": "0.5",
    "a": "1",
}
NUMBER_PATTERN = r"\d*\.?\d+"
# The groups are a number, an optional upper bound and an optional unit: "325 to 650 mg".
QUANTITY_PATTERN = re.compile(
    rf"({NUMBER_PATTERN})(?:\s*(?:-|to)\s*({NUMBER_PATTERN}))?[\s-]*(?:more\s+)?([^\W\d]+|%)?"
)
DENOMINATOR_UNIT_PATTERN = re.compile(r"(?:/|\bper\s)\s*([^\W\d]+)")
# Rounding removes the floating-point error of a unit conversion.
QUANTITY_DECIMAL_PLACES = 6


class _Quantity(NamedTuple):
    """A range in a base unit. For a single number, `low` equals `high`."""

    low: float
    high: float
    unit: str


class _DrugTerms(StrictModel):
    routes: dict[str, list[str]]
    forms: dict[str, list[str]]
    units: dict[str, dict[str, float]]


@lru_cache(maxsize=100_000)
def normalize_drug_name(name: str) -> str:
    """Return `name` in lower case, without whitespace, hyphens and a plural ending."""
    return compute_stem(re.sub(r"[\s-]+", "", name.casefold()))


@lru_cache(maxsize=100_000)
def is_equivalent_value(attribute: str, note_value: str, prescribed_value: str) -> bool:
    """Return whether two values of `attribute` mean the same, such as "1 g" and "1000 mg"."""
    if normalize_drug_name(note_value) == normalize_drug_name(prescribed_value):
        return True
    if attribute in ("route", "form"):
        note_terms = _parse_canonical_terms(attribute, note_value)
        return not note_terms.isdisjoint(_parse_canonical_terms(attribute, prescribed_value))
    note_quantities = _parse_quantities(note_value)
    prescribed_quantities = _parse_quantities(prescribed_value)
    if attribute == "strength":
        # A product's strength is followed by its package size, as in "40mg/4mL Vial".
        prescribed_quantities = prescribed_quantities[: len(note_quantities)]
    return bool(note_quantities) and note_quantities == prescribed_quantities


def is_same_unit_count(note_dose: str, form_count: str) -> bool:
    """Return whether a dose such as "Two (2)" or "2 tabs" equals the number of units dispensed."""
    match _parse_quantities(note_dose), _parse_quantities(form_count):
        case [dose], [dispensed] if not dose.unit or dose.unit in _load_drug_terms().forms:
            return (dose.low, dose.high) == (dispensed.low, dispensed.high)
        case _:
            return False


@cache
def _load_drug_terms() -> _DrugTerms:
    return read_yaml(Path(__file__).with_suffix(".yaml")).parse_as(_DrugTerms)


@cache
def _get_canonical_terms(attribute: str) -> dict[str, str]:
    """Return the canonical route or form for each normalized spelling."""
    drug_terms = _load_drug_terms()
    synonyms_by_term = drug_terms.routes if attribute == "route" else drug_terms.forms
    return {
        _normalize_term(spelling): term
        for term, synonyms in synonyms_by_term.items()
        for spelling in (term, *synonyms)
    }


def _normalize_term(term: str) -> str:
    term = re.sub(r"[\s.-]+|\(s\)", "", term.casefold())
    # The "s" of a two-letter abbreviation, such as "os", is not a plural.
    return term.removesuffix("s") if len(term) > 2 else term


def _canonicalize_term(attribute: str, term: str) -> str:
    normalized_term = _normalize_term(term)
    return _get_canonical_terms(attribute).get(normalized_term, normalized_term)


def _parse_canonical_terms(attribute: str, text: str) -> set[str]:
    """Return the routes or the form in `text`. The route "PO/NG" allows either route."""
    terms = re.split(r"/|,| or ", text.casefold())
    if attribute == "form":
        terms = terms[:1]  # the rest qualifies the form, as in "Tablet, Chewable"
    return {_canonicalize_term(attribute, term) for term in terms}


@lru_cache(maxsize=100_000)
def _parse_quantities(text: str) -> tuple[_Quantity, ...]:
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text.casefold())  # "5,000" becomes "5000"
    text = re.sub(r"[a-z]+ \((\d+)\)", r"\1", text)  # "two (2)" becomes "2"
    text = re.sub(r"[a-z]+", lambda match: NUMERAL_BY_WORD.get(match[0], match[0]), text)
    quantities = []
    for low_text, high_text, unit_text in QUANTITY_PATTERN.findall(text):
        unit, factor = _resolve_unit(unit_text)
        low = round(float(low_text) * factor, QUANTITY_DECIMAL_PLACES)
        high = round(float(high_text or low_text) * factor, QUANTITY_DECIMAL_PLACES)
        quantities.append(_Quantity(low, high, unit))
    if quantities:
        # A denominator counts as a further quantity, so that "5 mg/kg" differs from "5 mg".
        for unit_text in DENOMINATOR_UNIT_PATTERN.findall(text):
            unit, _ = _resolve_unit(unit_text)
            quantities.append(_Quantity(1.0, 1.0, unit))
    return tuple(quantities)


def _resolve_unit(unit_text: str) -> tuple[str, float]:
    """Return the base unit of `unit_text` and the conversion factor. A form counts as a unit."""
    spelling = _normalize_term(unit_text)
    for base_unit, factor_by_spelling in _load_drug_terms().units.items():
        if spelling in factor_by_spelling:
            return base_unit, factor_by_spelling[spelling]
    return _canonicalize_term("form", unit_text), 1
