"""Load the sample hospital's clinical content from `content/*.yaml` into DuckDB tables.

The SQL in `steps/` reads these tables. docs/sources/sample-hospital.md describes the YAML keys.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

import polars as pl
from duckdb import DuckDBPyConnection

from templates.common.yaml_file import StrictModel, read_yaml
from templates.vqa.ontology import load_builtin_ontology

CONTENT_DIRECTORY = Path(__file__).parent / "content"
BOX_GRID_SIZE = 224  # the width and height of Chest ImaGenome's coordinate system
# A condition's type is the name of the file that defines it.
CONDITION_TYPES = ("routine", "chronic", "reasons", "complications")
# The fields of ConditionSpec that become columns of the table `condition`, under the same names.
CONDITION_COLUMN_FIELDS = {"chance", "age_trend", "death", "stay", "infected", "films"}
# The fields of ConditionSpec whose entries become rows of the table `condition_item`.
CONDITION_ITEM_FIELDS = (
    "diagnoses", "procedures", "drugs", "labs", "shifts", "cultures", "intakes", "outputs",
)  # fmt: skip

RateByName = dict[str, float]
BoundingBox = tuple[int, int, int, int]  # x1, y1, x2, y2
CatalogRow = dict[str, Any]


class StaySpec(StrictModel):
    """The typical hospital stay for one reason for admission."""

    days: float
    icu: float
    planned: float = 0
    ward: str
    icu_unit: str


class FindingOccurrenceSpec(StrictModel):
    """The probability and the possible sites of one X-ray finding of a condition."""

    chance: float
    sites: list[str]


class ConditionSpec(StrictModel):
    """A condition: its probability, and the events that it produces."""

    chance: float = 0
    likelier_with: RateByName = {}
    age_trend: float = 1
    death: float = 0
    stay: StaySpec | None = None
    diagnoses: RateByName = {}
    procedures: RateByName = {}
    drugs: RateByName = {}
    labs: RateByName = {}
    shifts: RateByName = {}
    cultures: RateByName = {}
    infected: float = 0.08
    intakes: RateByName = {}
    outputs: RateByName = {}
    films: float = 0
    findings: dict[str, FindingOccurrenceSpec] = {}
    lasting_findings: dict[str, FindingOccurrenceSpec] = {}


class IcdCodeSpec(StrictModel):
    """An entry of `icd.yaml`: the ICD-10 code, and optionally an ICD-9 code and title."""

    icd10: str
    icd9: tuple[str, str] | None = None


class DrugOrderSpec(NamedTuple):
    """An entry of `drugs.yaml`: one way to prescribe a drug."""

    route: str
    doses: list[str]
    unit: str
    strength: str
    form: str
    doses_per_day: int


class LabTestSpec(NamedTuple):
    """An entry of `labs.yaml`. A test without a `typical_value` has text results."""

    itemid: int
    label: str
    fluid: str
    unit: str | None
    normal_low: float | None
    normal_high: float | None
    typical_value: float | None
    relative_spread: float
    decimal_places: int


class IcuCatalog(StrictModel):
    """The contents of `icu.yaml`, whose comments name the elements of each tuple."""

    signs: dict[str, tuple[float, float]]
    charted: dict[str, tuple[int, str, str]]
    intakes: dict[str, tuple[int, str, float]]
    outputs: dict[str, tuple[int, str, float]]


class SpecimenSpec(StrictModel):
    """An entry of `cultures.yaml`: the tests and possible organisms of one specimen type."""

    tests: list[str]
    organisms: list[str]


def load_catalog(db: DuckDBPyConnection) -> None:
    """Create the tables of conditions, codes, drugs, tests, ICU items and X-ray labels in `db`."""
    rows_by_table = _build_condition_tables() | _build_dictionary_tables()
    for table, rows in rows_by_table.items():
        db.from_arrow(pl.DataFrame(list(rows), infer_schema_length=None).to_arrow()).create(table)


def load_region_boxes() -> dict[str, BoundingBox]:
    """Return each region's bounding box. An unlisted left region mirrors the right one."""
    listed_boxes = _read_content_file("boxes", dict[str, BoundingBox])
    unlisted_regions = load_builtin_ontology().regions.keys() - listed_boxes.keys()
    return listed_boxes | {
        left_region: (BOX_GRID_SIZE - x2, y1, BOX_GRID_SIZE - x1, y2)
        for region, (x1, y1, x2, y2) in listed_boxes.items()
        if (left_region := region.replace("right", "left")) in unlisted_regions
    }


def _read_content_file[T](file_stem: str, model: type[T]) -> T:
    return read_yaml(CONTENT_DIRECTORY / f"{file_stem}.yaml").parse_as(model)


def _build_condition_tables() -> dict[str, Iterable[CatalogRow]]:
    conditions = [
        (condition_type, name, spec)
        for condition_type in CONDITION_TYPES
        for name, spec in _read_content_file(condition_type, dict[str, ConditionSpec]).items()
    ]
    return {
        "condition": (
            {"condition": name, "condition_type": condition_type}
            | spec.model_dump(include=CONDITION_COLUMN_FIELDS)
            for condition_type, name, spec in conditions
        ),
        "condition_risk": (
            {"condition": name, "risk_factor": risk_factor, "chance": chance}
            for _, name, spec in conditions
            for risk_factor, chance in spec.likelier_with.items()
        ),
        "condition_item": (
            {"condition": name, "kind": kind, "item": item, "rate": rate}
            for _, name, spec in conditions
            for kind in CONDITION_ITEM_FIELDS
            for item, rate in getattr(spec, kind).items()
        ),
        "condition_finding": (
            row for _, name, spec in conditions for row in _iter_finding_rows(name, spec)
        ),
    }


def _iter_finding_rows(condition: str, spec: ConditionSpec) -> Iterator[CatalogRow]:
    for is_permanent, findings in ((False, spec.findings), (True, spec.lasting_findings)):
        for finding, occurrence in findings.items():
            for site_row in _iter_site_rows(occurrence.sites):
                yield {
                    "condition": condition,
                    "finding": finding,
                    "chance": occurrence.chance,
                    "is_permanent": is_permanent,
                    **site_row,
                }


def _iter_site_rows(sites: list[str]) -> Iterator[CatalogRow]:
    """Expand each site into its regions.

    A row with a `side` applies only if the episode affects that side of the body. `side` is None
    for a site that is a region, and for a site of the form "both ...".
    """
    for site in sites:
        if site in load_builtin_ontology().regions:
            yield {"site": site, "region": site, "side": None}
            continue
        is_bilateral = site.startswith("both ")
        base_site = site.removeprefix("both ")
        for side in ("right", "left"):
            region = f"{side} {base_site}"
            yield {"site": base_site, "region": region, "side": None if is_bilateral else side}


def _build_dictionary_tables() -> dict[str, Iterable[CatalogRow]]:
    ontology = load_builtin_ontology()
    drugs = _read_content_file("drugs", dict[str, list[DrugOrderSpec]])
    lab_panels = _read_content_file("labs", dict[str, dict[str, LabTestSpec]])
    specimens = _read_content_file("cultures", dict[str, SpecimenSpec])
    icu = _read_content_file("icu", IcuCatalog)
    return {
        "icd": _iter_icd_rows(),
        "formulary": (
            {"item": drug, "order_specs": [spec._asdict() for spec in order_specs]}
            for drug, order_specs in drugs.items()
        ),
        "lab_test": (
            {"item": panel, "measure": measure, **spec._asdict()}
            for panel, tests in lab_panels.items()
            for measure, spec in tests.items()
        ),
        "bedside_sign": (
            {"measure": measure, "typical_value": typical_value, "relative_spread": spread}
            for measure, (typical_value, spread) in icu.signs.items()
        ),
        "chart_item": (
            {"label": label, "itemid": itemid, "abbreviation": abbreviation, "unit": unit}
            for label, (itemid, abbreviation, unit) in icu.charted.items()
        ),
        "fluid": (
            {
                "kind": kind,
                "item": label,
                "itemid": itemid,
                "abbreviation": abbreviation,
                "typical_ml": typical_ml,
            }
            for kind, fluids in (("intakes", icu.intakes), ("outputs", icu.outputs))
            for label, (itemid, abbreviation, typical_ml) in fluids.items()
        ),
        "specimen_type": ({"item": name, **spec.model_dump()} for name, spec in specimens.items()),
        "region_box": (
            {"region": region, "x1": x1, "y1": y1, "x2": x2, "y2": y2}
            for region, (x1, y1, x2, y2) in load_region_boxes().items()
        ),
        "finding": (
            {
                "finding": name,
                "category": finding.category,
                "implied_findings": ontology.get_finding_lineage(name),
            }
            for name, finding in ontology.findings.items()
        ),
    }


def _iter_icd_rows() -> Iterator[CatalogRow]:
    """Yield each item's code for both eras. The ICD-9 era uses ICD-10 if it has no other code."""
    model = dict[Literal["diagnoses", "procedures"], dict[str, IcdCodeSpec]]
    for kind, spec_by_item in _read_content_file("icd", model).items():
        for item, spec in spec_by_item.items():
            for icd_era in (9, 10):
                if icd_era == 9 and spec.icd9:
                    icd_version, (icd_code, title) = 9, spec.icd9
                else:
                    icd_version, icd_code, title = 10, spec.icd10, item
                yield {
                    "kind": kind,
                    "item": item,
                    "icd_era": icd_era,
                    "icd_version": icd_version,
                    "icd_code": icd_code,
                    "long_title": title,
                }
