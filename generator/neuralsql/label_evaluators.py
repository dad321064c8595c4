"""Evaluate the questions of the VQA grammar on the labels of one study."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from generator.neuralsql.answerers import VqaAnswer
from templates.vqa.grammar import StructuredQuestion

# The findings that are present in each region. The key None stands for the whole image.
FindingsByRegion = dict[str | None, frozenset[str]]
FindingEvaluator = Callable[[FindingsByRegion], VqaAnswer]

NO_FINDINGS: frozenset[str] = frozenset()
# The widths of the heart and of the upper mediastinum, as fractions of the thorax's width.
WIDE_HEART_THRESHOLD = 1 / 2
WIDE_MEDIASTINUM_THRESHOLD = 1 / 3

COMBINER_BY_OPERATOR: dict[str, Callable[[list[bool]], bool]] = {
    "one": all,
    "both": all,
    "either": any,
    "but_not": lambda operands: operands[0] and not operands[1],
}


class UnknownLabelError(Exception):
    """The labels do not determine the answer. The message gives the reason."""


class StudyAttributes(NamedTuple):
    """The labels of a study other than its findings. None means unknown."""

    view: str | None
    sex: str | None
    heart_ratio: float | None
    mediastinum_ratio: float | None


def answer_attribute_question(form: str, attributes: StudyAttributes) -> VqaAnswer:
    """Answer the question of the grammar's `form` about a width, the view or the patient's sex.

    Raise `UnknownLabelError` if that attribute is unknown.
    """
    if form == "wide_heart":
        return _exceeds_threshold(attributes.heart_ratio, WIDE_HEART_THRESHOLD)
    if form == "wide_mediastinum":
        return _exceeds_threshold(attributes.mediastinum_ratio, WIDE_MEDIASTINUM_THRESHOLD)
    is_view_question = form in ("view", "which_view", "ap", "pa")
    value = attributes.view if is_view_question else attributes.sex
    if value is None:
        raise UnknownLabelError(f"the {'view' if is_view_question else 'sex'} is not recorded")
    if form in ("ap", "pa", "f", "m"):  # a yes/no form is named after the value that it tests
        return value == form
    return (value,)


def compile_absence_question(
    question: StructuredQuestion, target: frozenset[str], region_finding_pairs: set[tuple[str, str]]
) -> FindingEvaluator:
    """Compile a question that lists absent findings, or the regions without any of `target`.

    A finding counts as absent from a region only if `region_finding_pairs` allows it there.
    """
    (queried_region,) = question.regions or (None,)
    relevant_pairs = [
        (region, finding)
        for region, finding in region_finding_pairs
        if finding in target and queried_region in (None, region)
    ]
    possible_regions = sorted({region for region, _ in relevant_pairs})
    possible_findings = {finding for _, finding in relevant_pairs}

    def list_clear_regions(findings_by_region: FindingsByRegion) -> VqaAnswer:
        return tuple(
            region
            for region in possible_regions
            if target.isdisjoint(findings_by_region.get(region, NO_FINDINGS))
        )

    def list_absent_findings(findings_by_region: FindingsByRegion) -> VqaAnswer:
        present_findings = findings_by_region.get(queried_region, NO_FINDINGS)
        return tuple(sorted(possible_findings - present_findings))

    return list_clear_regions if question.form == "clear_regions" else list_absent_findings


def compile_finding_question(
    question: StructuredQuestion, targets: list[frozenset[str]]
) -> FindingEvaluator:
    """Compile a question about present findings.

    `targets` has the set of findings for each target of `question`. A target is present if any of
    its findings is.
    """
    combine_targets = COMBINER_BY_OPERATOR[question.target_combinator]
    combine_regions = COMBINER_BY_OPERATOR[question.region_combinator]
    regions: Sequence[str | None] = question.regions or [None]

    def matches_region(findings_by_region: FindingsByRegion, region: str | None) -> bool:
        findings = findings_by_region.get(region, NO_FINDINGS)
        return combine_targets([not target.isdisjoint(findings) for target in targets])

    def matches_study(findings_by_region: FindingsByRegion) -> VqaAnswer:
        return combine_regions([matches_region(findings_by_region, region) for region in regions])

    def has_single_target(findings_by_region: FindingsByRegion) -> VqaAnswer:
        return not targets[0].isdisjoint(findings_by_region.get(regions[0], NO_FINDINGS))

    def list_regions(findings_by_region: FindingsByRegion) -> VqaAnswer:
        candidates = set(question.regions or filter(None, findings_by_region))
        return tuple(
            sorted(region for region in candidates if matches_region(findings_by_region, region))
        )

    def list_findings(findings_by_region: FindingsByRegion) -> VqaAnswer:
        candidates = findings_by_region.get(None, NO_FINDINGS) & NO_FINDINGS.union(*targets)
        finding_sets = [findings_by_region.get(region, NO_FINDINGS) for region in regions]
        return tuple(
            finding
            for finding in sorted(candidates)
            if combine_regions([finding in findings for findings in finding_sets])
        )

    if question.form != "shows":
        return list_regions if question.form in ("regions", "which_region") else list_findings
    if len(targets) == len(regions) == 1:
        return has_single_target  # a fast path, since a cohort query evaluates it on every study
    return matches_study


def _exceeds_threshold(ratio: float | None, threshold: float) -> bool:
    if ratio is None:
        raise UnknownLabelError("this image has no measured widths")
    return ratio > threshold
