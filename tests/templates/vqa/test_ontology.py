from templates.vqa.ontology import (
    CATEGORY_NAME_BY_CODE,
    Ontology,
    OntologyFinding,
    load_builtin_ontology,
)


def test_allowed_pairs_cover_all_36_regions_and_68_findings():
    ontology = load_builtin_ontology()
    regions, findings = map(set, zip(*ontology.get_allowed_pairs(), strict=True))
    assert (len(regions), len(findings)) == (36, 68)
    assert (regions, findings) == (set(ontology.regions), set(ontology.findings))
    categories = {finding.category for finding in ontology.findings.values()}
    assert categories == set(CATEGORY_NAME_BY_CODE)


def test_implied_pairs_combine_all_ancestors_of_finding_and_region():
    ontology = load_builtin_ontology()
    assert set(ontology.get_implied_pairs("left apical zone", "calcified nodule")) == {
        (region, finding)
        for region in ("left apical zone", "left lung")
        for finding in ("calcified nodule", "lung lesion", "lung opacity")
    }
    assert ("left lung", "picc") not in ontology.get_allowed_pairs()


def test_get_allowed_pairs_terminates_on_cyclic_ontology():
    ontology = Ontology(
        {"a": ("b",), "b": ("a",)}, {"x": OntologyFinding("disease", ("x",), ("a",))}
    )
    assert ontology.get_allowed_pairs() == [("a", "x"), ("b", "x")]
