"""The checks that need all records: duplicates, answer balance, and the manifest's counts."""

from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from generator.storage.manifest import Manifest
from generator.verify.check_names import CHECK_MANIFEST, RULE_BALANCED_ANSWERS, RULE_NO_LEAKAGE
from generator.verify.verification import Verification
from stages.common.splits import SPLITS


class BalanceRequirement(NamedTuple):
    """The allowed percentage of yes in each group with at least `min_count` yes/no answers."""

    group_column: str
    group_label: str
    min_count: int
    min_percentage: int
    max_percentage: int


BALANCE_REQUIREMENTS = (
    BalanceRequirement("split", "split", 100, 45, 55),
    BalanceRequirement("template_id", "template", 50, 40, 60),
    BalanceRequirement("time_filter", "time filter", 50, 40, 60),
)
MIN_RECORDS_FOR_MAJORITY_CHECK = 50


def check_dataset(summaries: pl.DataFrame, manifest: Manifest, verification: Verification) -> None:
    """Check `summaries`, from `summarize_records`, and add the failures to `verification`."""
    summaries = summaries.with_columns(pl.col("template_id").cast(pl.String))
    for field, column in (("id", "id"), ("query", "query_hash")):
        for record_id, split, first_id, first_split in _find_duplicates(summaries, column):
            message = f"it has the {field} of {first_split} record {first_id}"
            verification.add_failure(RULE_NO_LEAKAGE, message, record_id, split)
    answerable = summaries.filter("is_answerable")
    for message in (
        *_check_yes_no_balance(answerable),
        *_check_majority_answers(answerable, manifest),
    ):
        verification.add_failure(RULE_BALANCED_ANSWERS, message)
    for message in (
        *_check_split_counts(summaries, manifest),
        *_check_template_counts(summaries, manifest),
    ):
        verification.add_failure(CHECK_MANIFEST, message)


def _find_duplicates(summaries: pl.DataFrame, column: str) -> Iterator[tuple[str, ...]]:
    """Yield the id and split of each repeat of a value, and those of its first occurrence."""
    return (
        summaries.filter(pl.col(column).is_not_null() & pl.col(column).is_duplicated())
        .with_columns(pl.col("id", "split").first().over(column).name.prefix("first_"))
        .filter(~pl.col(column).is_first_distinct())
        .select("id", "split", "first_id", "first_split")
        .iter_rows()
    )


def _check_yes_no_balance(summaries: pl.DataFrame) -> Iterator[str]:
    yes_no_questions = summaries.drop_nulls("is_yes")
    for column, label, min_count, min_percentage, max_percentage in BALANCE_REQUIREMENTS:
        members = yes_no_questions.select(column, "is_yes")
        if column == "time_filter":
            members = members.with_columns(pl.col(column).str.split(" ")).explode(column)
        members = members.filter(pl.col(column) != "")
        counts = members.group_by(column).agg(pl.sum("is_yes"), pl.len()).sort(column)
        for group, yes_count, total in counts.iter_rows():
            is_balanced = min_percentage * total <= 100 * yes_count <= max_percentage * total
            if total >= min_count and not is_balanced:
                yield (
                    f"{label} {group}: {yes_count / total:.1%} of {total:,} yes/no answers are "
                    f"yes, outside {min_percentage}-{max_percentage}%"
                )


def _check_majority_answers(summaries: pl.DataFrame, manifest: Manifest) -> Iterator[str]:
    counts = (
        summaries.filter(pl.col("is_yes").is_null())
        .group_by("template_id", "answer_hash")
        .agg(pl.len(), pl.first("id"))
        .group_by("template_id")
        .agg(
            max_count=pl.max("len"),
            total=pl.sum("len"),
            example_id=pl.col("id").sort_by("len").last(),
        )
    )
    for template_id, max_count, total, example_id in counts.sort("template_id").iter_rows():
        is_exempt = template_id in manifest.one_answer_templates
        if total >= MIN_RECORDS_FOR_MAJORITY_CHECK and 2 * max_count > total and not is_exempt:
            yield (
                f"template {template_id}: {max_count:,} of {total:,} answers are that of record "
                f"{example_id}"
            )


def _check_split_counts(summaries: pl.DataFrame, manifest: Manifest) -> Iterator[str]:
    count_by_split = dict(summaries["split"].value_counts().iter_rows())
    for split in SPLITS:
        actual, expected = count_by_split.get(split, 0), manifest.get_kept_count(split)
        if actual != expected:
            yield f"{split}.jsonl has {actual:,} records, but the manifest says {expected:,}"
    total = sum(stats.kept for stats in manifest.splits.values())
    if manifest.kept != total:
        yield f"{manifest.kept:,} records were kept, but the splits add up to {total:,}"


def _check_template_counts(summaries: pl.DataFrame, manifest: Manifest) -> Iterator[str]:
    counts = summaries.group_by("template_id", "split").len()
    count_by_key = {(template_id, split): count for template_id, split, count in counts.iter_rows()}
    for template_id in sorted({*manifest.templates, *counts["template_id"]}):
        stats = manifest.templates.get(template_id)
        if stats is None:
            yield f"template {template_id} has records, but is not in the manifest"
            continue
        for split in SPLITS:
            actual, expected = count_by_key.get((template_id, split), 0), stats.splits.get(split, 0)
            if actual != expected:
                yield f"template {template_id} has {actual:,} {split} records, not {expected:,}"
        if stats.kept != sum(stats.splits.values()):
            yield f"template {template_id}: its splits do not add up to the {stats.kept:,} kept"
        if stats.tried != stats.kept + sum(stats.dropped.values()):
            yield f"template {template_id}: kept and dropped do not add up to {stats.tried:,} tried"
