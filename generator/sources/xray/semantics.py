"""Read Chest ImaGenome's ontology from its `semantics` directory."""

from collections import defaultdict
from collections.abc import Container, Iterable
from pathlib import Path

from pydantic import BaseModel, ValidationError

from generator.sources.text_files import read_text_file
from templates.common.errors import EhrqaError
from templates.vqa.ontology import CATEGORY_NAME_BY_CODE, Ontology, OntologyFinding

REGIONS_PATH = "semantics/objects_extracted_from_reports_v1.txt"
FINDINGS_PATH = "semantics/attribute_relations_v1.txt"
UMLS_MAPPING_PATH = "semantics/label_to_UMLS_mapping.json"

# EHRXQA changes the ontology in two ways: it adds edges, and it excludes rare regions and findings.
EXTRA_CHILDREN_BY_REGION = {
    "right lung": ["right hilar structures"],
    "left lung": ["left hilar structures"],
    "mediastinum": ["aortic arch", "svc"],
}
EXCLUDED_RARE_NAMES = {
    "left arm",
    "right arm",
    "aortic graft/repair",
    "artifact",
    "bronchiectasis",
    "diaphragmatic eventration (benign)",
    "pigtail catheter",
    "skin fold",
    "sternotomy wires",
}


class _UmlsMappingFile(BaseModel):
    all_children: dict[str, list[str]]
    possible_attribute_of: dict[str, list[str]]


def read_ontology(dataset_directory: Path) -> Ontology:
    """Read the ontology from the three files in `dataset_directory`/semantics.

    Raises:
        EhrqaError: A file is missing or malformed, or no finding is allowed in any region.
    """
    mapping = _read_umls_mapping(dataset_directory / UMLS_MAPPING_PATH)
    parents_by_name = defaultdict(list)
    for parent, children in [*mapping.all_children.items(), *EXTRA_CHILDREN_BY_REGION.items()]:
        for child in children:
            parents_by_name[child].append(parent)

    region_lines = _read_numbered_lines(dataset_directory / REGIONS_PATH)
    regions = [region for region in region_lines.values() if region != "unknown"]
    category_by_finding = _read_finding_categories(dataset_directory / FINDINGS_PATH)
    parents_by_region = {
        region: _filter_names(parents_by_name[region], regions) for region in regions
    }
    findings = {
        finding: OntologyFinding(
            category,
            _filter_names(parents_by_name[finding], category_by_finding),
            _filter_names(mapping.possible_attribute_of.get(finding, ()), regions),
        )
        for finding, category in category_by_finding.items()
    }
    ontology = Ontology(parents_by_region, findings)
    if not ontology.get_allowed_pairs():
        raise EhrqaError(
            f"{dataset_directory / UMLS_MAPPING_PATH}: no finding in {FINDINGS_PATH} is allowed in "
            f"any region in {REGIONS_PATH}. Download the three files again."
        )
    return ontology


def _filter_names(names: Iterable[str], known_names: Container[str]) -> tuple[str, ...]:
    return tuple(name for name in names if name in known_names)


def _read_umls_mapping(path: Path) -> _UmlsMappingFile:
    try:
        return _UmlsMappingFile.model_validate_json(_read_semantics_file(path))
    except ValidationError as error:
        first_error = error.errors()[0]
        description = " ".join([*map(str, first_error["loc"]), first_error["msg"]])
        raise EhrqaError(f"{path}: {description}. Download the file again.") from None


def _read_finding_categories(path: Path) -> dict[str, str]:
    category_by_finding = {}
    for line_number, line in _read_numbered_lines(path).items():
        if line.count("|") != 2:
            raise EhrqaError(
                f"{path}:{line_number}: {line!r} is malformed; expected category|relation|label. "
                "Download the file again."
            )
        category, _, finding = line.split("|")
        if category in CATEGORY_NAME_BY_CODE:
            category_by_finding[finding] = category
    return category_by_finding


def _read_numbered_lines(path: Path) -> dict[int, str]:
    """Return the non-empty lines of `path` by line number, without commas."""
    lines = (line.replace(",", "").strip() for line in _read_semantics_file(path).splitlines())
    return {line_number: line for line_number, line in enumerate(lines, start=1) if line}


def _read_semantics_file(path: Path) -> str:
    if not path.exists():
        raise EhrqaError(f"{path}: file not found. Download the whole `semantics` directory.")
    return read_text_file(path)
