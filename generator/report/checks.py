"""The report's checks. None runs a query, and most are shared with `verify`."""

from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from generator.storage.manifest import Manifest
from generator.verify.check_names import (
    CHECK_FILE,
    CHECK_MANIFEST,
    NAME_BY_RULE,
    RULE_BALANCED_ANSWERS,
    RULE_EVERY_PART_MATTERS,
    RULE_NO_LEAKAGE,
)
from generator.verify.dataset_checks import check_dataset
from generator.verify.file_checks import check_checksums
from generator.verify.verification import Verification

MAX_DISPLAYED_ERRORS = 3
MAX_SURVIVAL_BY_LABEL = {"open": 0.1, "yes/no": 0.55}
MIN_MUTANTS_FOR_SURVIVAL_CHECK = 50


@dataclass(frozen=True)
class ReportCheck:
    """The result of one check, as the report displays it."""

    title: str
    rule_name: str | None  # None if the check does not test a rule
    has_passed: bool | None  # None if the check does not apply to the data set
    detail: str
    errors: list[str] = field(default_factory=list)


def run_report_checks(
    dataset_directory: Path, manifest: Manifest, summaries: pl.DataFrame
) -> list[ReportCheck]:
    """Run the checks on `ReportData.summaries`, and return their results in display order."""
    verification = Verification()
    check_checksums(dataset_directory, manifest, verification)
    check_dataset(summaries, manifest, verification)
    # The text of a vqa question does not name its image, so equal texts are different questions.
    non_vqa_summaries = summaries.filter(pl.col("modality") != "vqa")
    return [
        _check_split_overlap(summaries, "patient_hash", "patient"),
        _check_split_overlap(non_vqa_summaries, "question_hash", "question"),
        _summarize_failures(
            verification,
            [RULE_NO_LEAKAGE],
            title="No query appears twice",
            success_detail=f"{summaries['query_hash'].count():,} distinct queries",
        ),
        _summarize_failures(
            verification,
            [RULE_BALANCED_ANSWERS],
            title="Answers are balanced",
            success_detail=_format_yes_fraction(summaries),
        ),
        _check_mutants(manifest) if manifest.mutant_survival else _check_filter_effect(manifest),
        _summarize_failures(
            verification,
            [CHECK_FILE, CHECK_MANIFEST],
            title="Files match the manifest",
            success_detail="by checksum and by count",
        ),
    ]


def _check_split_overlap(summaries: pl.DataFrame, column: str, noun: str) -> ReportCheck:
    """Check that no value of `column` occurs in two splits."""
    split_counts = summaries.drop_nulls(column).group_by(column).agg(pl.n_unique("split"))["split"]
    overlap_count = int((split_counts > 1).sum())
    return ReportCheck(
        title=f"No {noun} is in two splits",
        rule_name=NAME_BY_RULE[RULE_NO_LEAKAGE],
        has_passed=None if split_counts.is_empty() else overlap_count == 0,
        detail=f"{overlap_count:,} of {len(split_counts):,} {noun}s are",
    )


def _summarize_failures(
    verification: Verification, checks: list[str], title: str, success_detail: str
) -> ReportCheck:
    """Combine the failures of `checks` into one result."""
    failures = verification.faults.filter(pl.col("check").is_in(checks)).head(MAX_DISPLAYED_ERRORS)
    failure_count = sum(verification.counts[check] for check in checks)
    return ReportCheck(
        title=title,
        rule_name=NAME_BY_RULE.get(checks[0]),
        has_passed=failure_count == 0,
        detail=f"{failure_count:,} failed" if failure_count else success_detail,
        errors=[
            f"{record_id}: {message}" if record_id else message
            for record_id, message in failures.select("id", "problem").rows()
        ],
    )


def _format_yes_fraction(summaries: pl.DataFrame) -> str:
    is_yes = summaries["is_yes"].drop_nulls()
    if is_yes.is_empty():
        return "no yes/no questions"
    return f"{is_yes.sum() / len(is_yes):.1%} of {len(is_yes):,} yes/no answers are yes"


def _check_mutants(manifest: Manifest) -> ReportCheck:
    errors, open_count, open_survivor_count = [], 0, 0
    for kind, survival in manifest.mutant_survival.items():
        open_count += survival.open_mutants
        open_survivor_count += survival.open_survivors
        for label, survivor_count, mutant_count in survival.list_counts():
            is_too_high = survivor_count > MAX_SURVIVAL_BY_LABEL[label] * mutant_count
            if is_too_high and mutant_count >= MIN_MUTANTS_FOR_SURVIVAL_CHECK:
                errors.append(f"{kind}: {survivor_count / mutant_count:.0%} of {label} ones do")
    detail = f"{open_survivor_count:,} of {open_count:,} mutants of open questions survive"
    rule_name = NAME_BY_RULE[RULE_EVERY_PART_MATTERS]
    return ReportCheck("Wrong queries get wrong answers", rule_name, not errors, detail, errors)


def _check_filter_effect(manifest: Manifest) -> ReportCheck:
    """Apply the rule of the data sets that were made before mutants were tested."""
    title, rule_name = "Time filters matter", NAME_BY_RULE[RULE_EVERY_PART_MATTERS]
    effective_count = manifest.filter_effect.open_changed
    total = manifest.filter_effect.open_questions
    if not total:
        return ReportCheck(title, rule_name, None, "no open question has a calendar filter")
    detail = f"{effective_count / total:.0%} of {total:,} open answers change without theirs"
    return ReportCheck(title, rule_name, 2 * effective_count >= total, detail)
