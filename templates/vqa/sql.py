"""The Jinja helpers for image questions: `vqa`, `vqa_is` and `vqa_known`.

A question about an image compiles to a `func_vqa` call in the published SQL, and to SQL over the
label tables in the batch SQL. The aliases in that SQL start with `vqa_`, so that they do not
shadow the aliases of the template.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from templates.common.errors import EhrqaError
from templates.common.suggestions import format_suggestion
from templates.compiler.query import format_either_call
from templates.language.schema_map import SchemaMap
from templates.vqa.grammar import (
    SENTENCE_BY_FORM,
    SUBJECT_FORMAT_BY_COMBINATOR,
    FindingGroup,
    StructuredQuestion,
)
from templates.vqa.ontology import NON_ABNORMAL_CATEGORY
from templates.vqa.phrases import ABNORMALITY_GROUP_CODE
from templates.vqa.pools import XrayPoolQueries

# The answers to questions about the whole study, from its row of `kind.film`.
_STUDY_SQL_BY_FORM = {
    "wide_heart": "vqa_study.heart_ratio > 1 / 2",
    "wide_mediastinum": "vqa_study.mediastinum_ratio > 1 / 3",
    **dict.fromkeys(("view", "which_view"), "vqa_study.view"),
    **dict.fromkeys(("sex", "which_sex"), "vqa_study.sex"),
}
# Arithmetic, unlike AND and OR, gives NULL whenever an operand is unknown.
_SQL_BY_COMBINATOR = {
    "one": "{0}",
    "both": "({0})::INT + ({1})::INT = 2",
    "either": "({0})::INT + ({1})::INT > 0",
    "but_not": "({0})::INT > ({1})::INT",
}


@dataclass(frozen=True)
class _LabelTarget:
    """What a question looks for: a finding, a category, or any abnormality."""

    phrase: str | FindingGroup
    condition_sql: str  # starts with an unqualified role, as in "item = ..."
    is_single_finding: bool = False

    def build_condition_sql(self, alias: str) -> str:
        return f"{alias}.{self.condition_sql}"


_ABNORMALITY_TARGET = _LabelTarget(
    FindingGroup(ABNORMALITY_GROUP_CODE), f"category <> '{NON_ABNORMAL_CATEGORY}'"
)
# In a list query, the alias `vqa_listed` is the row that may be listed.
_LISTED_FINDING_TARGET = _LabelTarget("", "item = vqa_listed.item")


@dataclass(frozen=True)
class _LabelSqlBuilder:
    """Builds the batch SQL that answers one question from the labels of one study."""

    study_sql: str
    targets: Sequence[_LabelTarget]
    region_sqls: Sequence[str]
    target_combinator: str
    region_combinator: str
    has_region_labels: bool

    def build_yes_no_sql(self) -> str:
        """Return whether the study shows the targets in the regions."""
        return self._combine_regions(self._combine_targets)

    def build_list_sql(self, form: str) -> str:
        """Return a row for each finding or region of the study that answers the question."""
        is_target_sql = " OR ".join(
            target.build_condition_sql("vqa_listed") for target in self.targets
        )
        conditions = [f"vqa_listed.study = {self.study_sql}", f"({is_target_sql})"]
        if not self.has_region_labels:
            # If a label is unknown, return no rows instead of a list that may be incomplete.
            conditions += [
                f"{self._build_presence_sql(target, None)} IS NOT NULL"
                for target in self.targets
                if target.is_single_finding
            ]
        if form in ("regions", "which_region"):
            if self.target_combinator != "one":
                conditions.append(self._combine_targets("vqa_listed.region"))
            if self.region_sqls:
                conditions.append(f"vqa_listed.region IN ({', '.join(self.region_sqls)})")
        elif len(self.region_sqls) == 1:
            conditions.append(f"vqa_listed.region = {self.region_sqls[0]}")
        elif self.region_sqls:
            conditions.append(
                self._combine_regions(
                    lambda region_sql: self._build_presence_sql(_LISTED_FINDING_TARGET, region_sql)
                )
            )
        role = "region" if "region" in form else "item"
        list_sql = f"SELECT LIST(DISTINCT vqa_listed.{role}) FROM kind.finding AS vqa_listed"
        return f"UNNEST(({list_sql} WHERE {' AND '.join(conditions)}))"

    def _build_presence_sql(self, target: _LabelTarget, region_sql: str | None) -> str:
        """Return whether the study shows `target`; NULL if its whole-image label is unknown."""
        if target.is_single_finding and not region_sql and not self.has_region_labels:
            return (
                "(SELECT MAX(vqa_verdict.present) = 1 FROM kind.verdict AS vqa_verdict"
                f" WHERE vqa_verdict.study = {self.study_sql}"
                f" AND {target.build_condition_sql('vqa_verdict')})"
            )
        region_condition = f" AND vqa_finding.region = {region_sql}" if region_sql else ""
        return (
            "EXISTS (SELECT 1 FROM kind.finding AS vqa_finding"
            f" WHERE vqa_finding.study = {self.study_sql}"
            f" AND {target.build_condition_sql('vqa_finding')}{region_condition})"
        )

    def _combine_targets(self, region_sql: str | None) -> str:
        operands = (self._build_presence_sql(target, region_sql) for target in self.targets)
        return _SQL_BY_COMBINATOR[self.target_combinator].format(*operands)

    def _combine_regions(self, build_condition: Callable[[str | None], str]) -> str:
        """Combine the conditions for each region or, if there is none, for the whole image."""
        operands = [*map(build_condition, self.region_sqls)] or [build_condition(None)]
        return _SQL_BY_COMBINATOR[self.region_combinator].format(*operands)


@dataclass(frozen=True)
class _VqaHelpers:
    """The functions that templates call. Templates can pass any parameter by name."""

    has_region_labels: bool
    has_uncertain_findings: bool

    def build_question_sql(
        self,
        study: object,
        form: str = "shows",
        finding: Any = (),
        category: Any = (),
        region: Any = (),
        of: str = "one",
        among: str = "one",
    ) -> str:
        """Return the SQL for a question about `study`. This is `vqa`.

        `finding`, `category` and `region` are each a slot or a list of two. With no finding and no
        category, the question is about abnormalities. `of` combines two targets, and `among` two
        regions.
        """
        form, target_combinator, region_combinator = map(str, (form, of, among))
        for parameter, value, allowed_values in (
            ("form", form, SENTENCE_BY_FORM),
            ("of", target_combinator, SUBJECT_FORMAT_BY_COMBINATOR),
            ("among", region_combinator, SUBJECT_FORMAT_BY_COMBINATOR),
        ):
            if value not in allowed_values:
                hint = format_suggestion(value, allowed_values)
                raise EhrqaError(f"vqa() got the unknown value '{value}' for {parameter}. {hint}")
        if form in _STUDY_SQL_BY_FORM:
            return _build_whole_study_sql(study, _STUDY_SQL_BY_FORM[form], SENTENCE_BY_FORM[form])
        targets, region_slots = _build_targets(finding, category), _to_list(region)
        builder = _LabelSqlBuilder(
            study_sql=str(study),
            targets=targets,
            region_sqls=list(map(str, region_slots)),
            target_combinator=target_combinator,
            region_combinator=region_combinator,
            has_region_labels=self.has_region_labels,
        )
        question = StructuredQuestion(
            form,
            tuple(target.phrase for target in targets),
            tuple(str(slot.text) for slot in region_slots),
            target_combinator,
            region_combinator,
        )
        batch_sql = builder.build_yes_no_sql() if form == "shows" else builder.build_list_sql(form)
        return format_either_call(batch_sql, f"func_vqa('{question}', {study})")

    def build_equality_sql(self, study: object, role: str, slot: Any) -> str:
        """Return whether the view (AP, PA) or sex (female, male) is `slot`. This is `vqa_is`."""
        if role == "view":
            answer_sql, sentence = f"vqa_study.view = LOWER({slot})", f"Is the view {slot.text}?"
        else:
            answer_sql = f"vqa_study.sex = LEFT({slot}, 1)"
            sentence = f"Is the patient {slot.text}?"
        return _build_whole_study_sql(study, answer_sql, sentence)

    def build_known_label_guard(
        self, finding: Any = (), patient: object = None, category: Any = (), study: object = None
    ) -> str:
        """Return a guard that no label of the targets is unknown in any study. This is `vqa_known`.

        `finding` and `category` are as in `vqa`. `patient` limits the guard to the studies of one
        patient, and `study` to one study. The guard is empty if there is nothing to check.
        """
        findings = _to_list(finding)
        if self.has_region_labels:
            scope = {"patient": patient, "study": study}
            return (
                _build_certainty_sql(findings, _to_list(category), scope)
                if self.has_uncertain_findings
                else ""
            )
        if study is not None:
            return ""  # an unknown whole-image label makes the answer NULL

        def build_patient_condition(alias: str) -> str:
            return "TRUE" if patient is None else f"{alias}.patient = {patient}"

        return " AND ".join(
            "(SELECT COUNT(*) FROM kind.verdict AS vqa_verdict"
            f" WHERE vqa_verdict.item = {slot} AND {build_patient_condition('vqa_verdict')})"
            " = (SELECT COUNT(*) FROM kind.film AS vqa_study"
            f" WHERE {build_patient_condition('vqa_study')})"
            for slot in findings
        )


def build_vqa_helpers(schema: SchemaMap) -> dict[str, Any]:
    """Return the helpers for image templates, by their names in Jinja."""
    helpers = _VqaHelpers(
        "pair" in schema.kinds, has_uncertain_findings="uncertain_finding" in schema.kinds
    )
    return {
        "vqa": helpers.build_question_sql,
        "vqa_is": helpers.build_equality_sql,
        "vqa_known": helpers.build_known_label_guard,
        "xrays": XrayPoolQueries(schema),
    }


def _build_targets(finding_slots: Any, category_slots: Any) -> list[_LabelTarget]:
    targets = [
        _LabelTarget(str(slot.text), f"item = {slot}", is_single_finding=True)
        for slot in _to_list(finding_slots)
    ]
    targets += [
        _LabelTarget(FindingGroup(str(slot.text_group)), f"category = {slot}")
        for slot in _to_list(category_slots)
    ]
    return targets or [_ABNORMALITY_TARGET]


def _build_certainty_sql(
    findings: list[Any], categories: list[Any], scope: dict[str, object]
) -> str:
    """Return whether no target is uncertain. `scope` maps a role to its slot, or to None."""
    conditions = [
        f"vqa_unknown.{role} = {slot}" for role, slot in scope.items() if slot is not None
    ]
    target_conditions = [f"vqa_unknown.item = {slot}" for slot in findings]
    target_conditions += [f"COALESCE(vqa_unknown.category = {slot}, TRUE)" for slot in categories]
    conditions.append(f"({' OR '.join(target_conditions) or 'TRUE'})")
    rows_sql = f"FROM kind.uncertain_finding AS vqa_unknown WHERE {' AND '.join(conditions)}"
    return f"NOT EXISTS (SELECT 1 {rows_sql})"


def _build_whole_study_sql(study: object, answer_sql: str, sentence: str) -> str:
    batch_sql = (
        f"(SELECT MAX({answer_sql}) FROM kind.film AS vqa_study WHERE vqa_study.study = {study})"
    )
    return format_either_call(batch_sql, f"func_vqa('{sentence}', {study})")


def _to_list(slot_or_slots: Any) -> list[Any]:
    return list(slot_or_slots) if isinstance(slot_or_slots, list | tuple) else [slot_or_slots]
