"""The regions and findings of a chest X-ray: their hierarchies, and which pairs can occur."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from templates.common.paths import TEMPLATES_DIRECTORY
from templates.common.yaml_file import StrictModel, read_yaml

CATEGORY_NAME_BY_CODE = {
    "anatomicalfinding": "anatomical finding",
    "disease": "disease",
    "device": "device",
    "tubesandlines": "tubes and lines",
    "technicalassessment": "technical assessment",
}
NON_ABNORMAL_CATEGORY = "technicalassessment"


@dataclass(frozen=True)
class OntologyFinding:
    """A finding's category, the more general findings that it implies, and its regions."""

    category: str
    parents: tuple[str, ...] = ()
    regions: tuple[str, ...] = ()  # as declared; `Ontology.get_allowed_pairs` adds inherited ones


@dataclass(frozen=True)
class Ontology:
    """The regions and findings, by name."""

    regions: dict[str, tuple[str, ...]]  # the values are the regions that directly contain the key
    findings: dict[str, OntologyFinding]

    def get_region_lineage(self, region: str) -> list[str]:
        """Return `region` and every region that contains it."""
        return _collect_lineage(region, self.regions.__getitem__)

    def get_finding_lineage(self, finding: str) -> list[str]:
        """Return `finding` and every finding that it implies."""
        return _collect_lineage(finding, lambda name: self.findings[name].parents)

    def get_implied_pairs(self, region: str, finding: str) -> list[tuple[str, str]]:
        """Return the pair (`region`, `finding`) and every pair that it implies."""
        return [
            (implied_region, implied_finding)
            for implied_region in self.get_region_lineage(region)
            for implied_finding in self.get_finding_lineage(finding)
        ]

    def get_allowed_pairs(self) -> list[tuple[str, str]]:
        """Return the declared (region, finding) pairs and all that they imply, sorted."""
        pairs = {
            pair
            for name, finding in self.findings.items()
            for region in finding.regions
            for pair in self.get_implied_pairs(region, name)
        }
        return sorted(pairs)


class _FindingSpec(StrictModel):
    parents: tuple[str, ...] = ()
    regions: tuple[str, ...]


class _OntologyFile(StrictModel):
    regions: dict[str, tuple[str, ...]]
    findings: dict[str, dict[str, _FindingSpec]]  # by category, then by name


@cache
def load_builtin_ontology() -> Ontology:
    """Return the ontology of ontology.yaml. The result is cached."""
    file = read_yaml(TEMPLATES_DIRECTORY / "ontology.yaml").parse_as(_OntologyFile)
    findings = {
        name: OntologyFinding(category, spec.parents, spec.regions)
        for category, spec_by_name in file.findings.items()
        for name, spec in spec_by_name.items()
    }
    return Ontology(file.regions, findings)


def _collect_lineage(name: str, get_parents: Callable[[str], Iterable[str]]) -> list[str]:
    """Return `name` and its ancestors in breadth-first order. The graph may have cycles."""
    lineage = [name]
    for member in lineage:  # also visits the names that are appended
        lineage.extend(parent for parent in get_parents(member) if parent not in lineage)
    return lineage
