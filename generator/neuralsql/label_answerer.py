"""Answer questions of the VQA grammar from the image labels, independently of the batch SQL."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import duckdb

from generator.neuralsql.answerers import VqaAnswer, VqaError, VqaRequest, create_vqa_error
from generator.neuralsql.label_evaluators import (
    NO_FINDINGS,
    FindingsByRegion,
    StudyAttributes,
    UnknownLabelError,
    answer_attribute_question,
    compile_absence_question,
    compile_finding_question,
)
from templates.common.errors import summarize_error
from templates.common.sql_quoting import quote_literal
from templates.vqa.grammar import FindingGroup, FindingOrGroup, VqaGrammar
from templates.vqa.ontology import NON_ABNORMAL_CATEGORY
from templates.vqa.phrases import ABNORMALITY_GROUP_CODE

FINDING_SEPARATOR = "\x1f"
_JOINED_FINDINGS_SQL = f"string_agg(DISTINCT finding, '{FINDING_SEPARATOR}' ORDER BY finding)"


class ImageLabels:
    """The tables of a labels file, loaded into memory.

    Labels with regions are complete: a finding that is not listed is absent. Labels without regions
    have a verdict for only some findings of each study.

    Attributes:
        attributes_by_study: The view, sex and width ratios of each study.
        category_by_finding: The category of every finding in the vocabulary.
        region_finding_pairs: The pairs that can be labelled. Empty for labels without regions.
        grammar: The VQA grammar over these findings and regions.
        labeled_findings_by_study: The findings that have a verdict. Empty for labels with regions.
        present_findings_by_study: The findings that each study shows, by region.
    """

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        def fetch_rows(sql: str) -> list[Any]:
            return connection.execute(sql).fetchall()

        @cache  # there are few distinct sets, so sharing them saves memory
        def split_findings(joined_findings: str) -> frozenset[str]:
            return frozenset(joined_findings.split(FINDING_SEPARATOR))

        study_rows = fetch_rows(
            "SELECT study_id::TEXT, viewposition, gender, ct_ratio, mt_ratio FROM studies"
        )
        self.attributes_by_study = {
            study_id: StudyAttributes(*attributes) for study_id, *attributes in study_rows
        }
        self.category_by_finding: dict[str, str] = dict(
            fetch_rows("SELECT finding, category FROM vocabulary")
        )
        self.region_finding_pairs = set(fetch_rows("SELECT region, finding FROM pairs"))
        self.grammar = VqaGrammar(
            self.category_by_finding, (region for region, _ in self.region_finding_pairs)
        )
        self.labeled_findings_by_study: dict[str, frozenset[str]] = {}
        if self.region_finding_pairs:
            present_rows = fetch_rows(
                f"SELECT study_id::TEXT, region, {_JOINED_FINDINGS_SQL} FROM findings "
                "GROUP BY GROUPING SETS ((study_id, region), (study_id))"
            )
        else:
            verdicts_sql = f"SELECT study_id::TEXT, NULL, {_JOINED_FINDINGS_SQL} FROM verdicts"
            present_rows = fetch_rows(f"{verdicts_sql} WHERE present = 1 GROUP BY study_id")
            self.labeled_findings_by_study = {
                study_id: split_findings(joined_findings)
                for study_id, _, joined_findings in fetch_rows(f"{verdicts_sql} GROUP BY study_id")
            }
        self.present_findings_by_study: dict[str, FindingsByRegion] = {
            study_id: {} for study_id in self.attributes_by_study
        }
        for study_id, region, joined_findings in present_rows:
            self.present_findings_by_study[study_id][region] = split_findings(joined_findings)

    @classmethod
    def from_file(cls, path: Path) -> ImageLabels:
        """Load the labels in the DuckDB file `path`. Raise `VqaError` if it cannot be read."""
        try:
            with duckdb.connect() as connection:
                connection.execute(
                    f"ATTACH {quote_literal(path)} AS labels (READ_ONLY); USE labels"
                )
                return cls(connection)
        except duckdb.Error as error:
            reason = summarize_error(error)
            raise VqaError(f"{path}: not readable as image labels: {reason}") from None

    def expand_target(self, target: FindingOrGroup) -> frozenset[str]:
        """Return the findings that `target`, which is one finding or a group, stands for."""
        if not isinstance(target, FindingGroup):
            return frozenset([target])
        entries = self.category_by_finding.items()
        if target.code == ABNORMALITY_GROUP_CODE:
            return frozenset(
                finding for finding, category in entries if category != NON_ABNORMAL_CATEGORY
            )
        return frozenset(finding for finding, category in entries if category == target.code)


class LabelAnswerer:
    """Answers from the ground-truth labels. An unknown label gives an error, never a "no"."""

    is_lookup = True

    def __init__(self, source: Path | ImageLabels) -> None:
        self._source = source
        self._get_evaluator = lru_cache(maxsize=50_000)(self._compile_question)

    @cached_property
    def labels(self) -> ImageLabels:
        """Return the labels, and load them on first use if the source is a file."""
        if isinstance(self._source, ImageLabels):
            return self._source
        return ImageLabels.from_file(self._source)

    def answer_batch(self, requests: Sequence[VqaRequest]) -> list[VqaAnswer | VqaError]:
        """Return an answer for each of `requests`, or an error where the labels have none."""
        answers: list[VqaAnswer | VqaError] = []
        for request in requests:
            study_id = request.study.study_id
            try:
                if study_id not in self.labels.attributes_by_study:
                    raise UnknownLabelError("this study has no labels")
                answers.append(self._get_evaluator(request.question)(study_id))
            except UnknownLabelError as error:
                answers.append(create_vqa_error(request, f"the answer is unknown: {error}."))
        return answers

    def _compile_question(self, text: str) -> Callable[[str], VqaAnswer]:
        """Compile the question `text` into a function from a study id to the answer."""
        labels = self.labels
        if (question := labels.grammar.parse_question(text)) is None:
            raise UnknownLabelError(
                "the question is not in the grammar, or names a finding or region without labels"
            )
        if not question.targets:
            return lambda study_id: answer_attribute_question(
                question.form, labels.attributes_by_study[study_id]
            )
        named_findings = frozenset(target for target in question.targets if isinstance(target, str))
        for region in question.regions:
            for finding in sorted(named_findings):
                if (region, finding) not in labels.region_finding_pairs:
                    raise UnknownLabelError(f"{finding} is never labelled in the {region}")
        targets = [labels.expand_target(target) for target in question.targets]
        if question.form in ("absent_findings", "clear_regions"):
            evaluate = compile_absence_question(question, targets[0], labels.region_finding_pairs)
        else:
            evaluate = compile_finding_question(question, targets)
        if labels.region_finding_pairs:
            return lambda study_id: evaluate(labels.present_findings_by_study[study_id])

        # Labels without regions answer only for named findings that have a verdict.
        has_group_target = any(isinstance(target, FindingGroup) for target in question.targets)
        if "regions" in question.form or has_group_target:
            raise UnknownLabelError("these labels cover only some findings, and no regions")

        def evaluate_if_labeled(study_id: str) -> VqaAnswer:
            labeled_findings = labels.labeled_findings_by_study.get(study_id, NO_FINDINGS)
            if unlabeled := named_findings - labeled_findings:
                raise UnknownLabelError(f"the label for {min(unlabeled)} is missing or uncertain")
            return evaluate(labels.present_findings_by_study[study_id])

        return evaluate_if_labeled
