"""Build the manifest of a run: how many questions were requested, tried, kept and dropped."""

import json
import platform
from collections import Counter, defaultdict
from importlib.metadata import version

import polars as pl

from generator.generation.plan import GenerationPlan, Quota
from generator.generation.recipe import Recipe
from generator.generation.scheduler import SamplingResult
from generator.generation.template_fingerprint import compute_template_fingerprint
from generator.generation.writer import RecordWriteResult
from generator.storage.database import DatabaseDescription
from generator.storage.manifest import FilterEffect, Manifest, SplitStats, TemplateStats
from generator.storage.migration import list_database_notices
from generator.storage.records import OPTIONAL_FIELD_NAMES
from stages.common.drop_reasons import DROP_DUPLICATE, DROP_DUPLICATE_QUERY, NO_WITNESS_ROWS_REASON
from stages.common.mutant_survival import MutantSurvival
from stages.common.splits import SPLITS, Split
from stages.sampling.survival import SurvivalCounter, list_mutant_kinds
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.mutants import NO_CALENDAR_FILTER

MIN_RECORDS_FOR_SKEW_CHECK = 50  # a template with fewer is never listed in `one_answer_templates`
_VERSIONED_PACKAGES = ("ehrqa", "duckdb", "polars", "sqlglot", "numpy")


def build_manifest(
    recipe: Recipe,
    description: DatabaseDescription,
    plan: GenerationPlan,
    sampling: SamplingResult,
    written: RecordWriteResult,
) -> Manifest:
    """Build the manifest of a run whose records have been written."""
    records = written.question_stats.filter("is_written")
    duplicate_query_count = len(written.question_stats) - len(records)
    kept_counts = _count_records_by_template(records)
    ids_without_witnesses = _find_templates_without_witnesses(sampling)
    exclusion_reasons = plan.exclusion_reasons | dict.fromkeys(
        ids_without_witnesses, NO_WITNESS_ROWS_REASON
    )
    mutant_survival, filter_effect = _count_survivors(plan, records)
    return Manifest(
        recipe=recipe.model_dump(mode="json"),
        seed=recipe.seed,
        dialect=recipe.dialect,
        now=description.now,
        versions={
            "python": platform.python_version(),
            **{package: version(package) for package in _VERSIONED_PACKAGES},
        },
        fingerprints={
            "data": description.fingerprint,
            "templates": compute_template_fingerprint(plan.templates.values()),
        },
        checksums=written.checksums,
        asked=plan.question_count,
        kept=len(records),
        shortfall=plan.question_count - len(records),
        shortfall_reason=_format_shortfall_reason(plan, sampling, duplicate_query_count),
        splits={split: _build_split_stats(split, plan, records) for split in SPLITS},
        templates={
            template_id: _build_template_stats(template, sampling, kept_counts[template_id])
            for template_id, template in plan.templates.items()
            if template_id not in ids_without_witnesses
        },
        templates_left_out=dict(sorted(exclusion_reasons.items())),
        overridden_fields={
            field: sorted(
                template.id for template in plan.templates.values() if field in template.fields
            )
            for field in OPTIONAL_FIELD_NAMES
        },
        nonliteral_values={
            template_id: keys
            for template_id, template in plan.templates.items()
            if (keys := _list_nonliteral_values(template))
        },
        one_answer_templates=_find_skewed_templates(records),
        inseparable_templates=_find_inseparable_templates(plan, sampling),
        rows_left_out=description.left_out,
        irregularities=description.irregularities,
        mutant_survival=mutant_survival,
        filter_effect=filter_effect,
        paraphrase=plan.paraphrase_stats,
        notices=[*list_database_notices(description), *plan.notices],
    )


def _list_nonliteral_values(template: CompiledTemplate) -> list[str]:
    """Return the keys of `value` that name a term, or a slot that only a field has."""
    literal_slot_names = set(template.question_slot_names) - template.term_sources.keys()
    field_names = [
        name
        for name, field in template.fields.items()
        if field.spec.in_value and field.spec.slot not in literal_slot_names
    ]
    return sorted({*template.term_sources, *field_names})


def _count_records_by_template(records: pl.DataFrame) -> dict[str, dict[Split, int]]:
    counts: dict[str, dict[Split, int]] = defaultdict(lambda: dict.fromkeys(SPLITS, 0))
    for template_id, split_index, count in records.group_by("template_id", "split").len().rows():
        counts[template_id][SPLITS[split_index]] = count
    return counts


def _find_templates_without_witnesses(sampling: SamplingResult) -> set[str]:
    """Return the ids of the templates that lack witnesses in every one of their splits."""
    streams = sampling.streams
    ids_with_witnesses = {key[0] for key, stream in streams.items() if not stream.lacks_witnesses}
    return {template_id for template_id, _ in streams} - ids_with_witnesses


def _build_template_stats(
    template: CompiledTemplate, sampling: SamplingResult, kept_by_split: dict[Split, int]
) -> TemplateStats:
    keys = [(template.id, split) for split in SPLITS if (template.id, split) in sampling.streams]
    kept_count = sum(kept_by_split.values())
    drop_counts = sampling.count_drops(keys)
    drop_counts[DROP_DUPLICATE_QUERY] = sum(sampling.final_quotas[key] for key in keys) - kept_count
    return TemplateStats(
        family=template.family,
        modality=template.modality,
        scope=template.scope,
        answer_type=template.answer_type or "unanswerable",
        asked=sum(sampling.initial_quotas[key] for key in keys),
        tried=sum(sampling.streams[key].sampled_count for key in keys),
        kept=kept_count,
        dropped={reason: count for reason, count in sorted(drop_counts.items()) if count > 0},
        splits=kept_by_split,
        exhausted=[split for _, split in keys if sampling.streams[template.id, split].is_exhausted],
    )


def _build_split_stats(split: Split, plan: GenerationPlan, records: pl.DataFrame) -> SplitStats:
    split_records = records.filter(split=SPLITS.index(split))
    filter_counts: Counter[str] = Counter()
    for tags_json, count in split_records["t_tag"].value_counts().rows():
        filter_counts.update({tag: count for tag in json.loads(tags_json) if tag})
    return SplitStats(
        asked=sum(quota.question_count for quota in plan.quotas if quota.split == split),
        kept=len(split_records),
        templates=split_records["template_id"].n_unique(),
        time_filters=dict(sorted(filter_counts.items())),
    )


def _find_skewed_templates(records: pl.DataFrame) -> list[str]:
    """Return the templates of open questions in which one answer has over half of the records."""
    skewed = (
        records.filter("is_open")
        .group_by("template_id", "answer_hash")
        .len("count")
        .group_by("template_id")
        .agg(max_count=pl.max("count"), total=pl.sum("count"))
        .filter(
            pl.col("total") >= MIN_RECORDS_FOR_SKEW_CHECK, 2 * pl.col("max_count") > pl.col("total")
        )
    )
    return sorted(skewed["template_id"])


def _count_survivors(
    plan: GenerationPlan, records: pl.DataFrame
) -> tuple[dict[str, MutantSurvival], FilterEffect]:
    """Return the survival of each kind of mutant, and the effect of calendar filters."""
    counter, effect_counts = SurvivalCounter(), Counter[str]()
    groups = records.group_by("template_id", "is_open", "is_no", "mutant_mask", "survivor_mask")
    for template_id, is_open, is_no, mutant_mask, survivor_mask, count in groups.len().rows():
        template = plan.templates[template_id]
        counter.add_questions(template, mutant_mask, survivor_mask, count)
        if NO_CALENDAR_FILTER in list_mutant_kinds(template, mutant_mask) and (is_open or is_no):
            effect_counts["open_questions" if is_open else "noes"] += count
            if NO_CALENDAR_FILTER not in list_mutant_kinds(template, survivor_mask):
                effect_counts["open_changed" if is_open else "noes_changed"] += count
    return counter.build_survival(), FilterEffect(**effect_counts)


def _find_inseparable_templates(
    plan: GenerationPlan, sampling: SamplingResult
) -> dict[str, dict[Split, list[str]]]:
    kinds_by_split_by_id: dict[str, dict[Split, list[str]]] = defaultdict(dict)
    for (template_id, split), stream in sorted(sampling.streams.items()):
        if sampling.final_quotas[template_id, split] and (mask := stream.balancer.inseparable_mask):
            kinds = list_mutant_kinds(plan.templates[template_id], mask)
            kinds_by_split_by_id[template_id][split] = kinds
    return dict(kinds_by_split_by_id)


def _format_shortfall_reason(
    plan: GenerationPlan, sampling: SamplingResult, duplicate_query_count: int
) -> str | None:
    reasons = list(
        filter(None, (_format_quota_shortfall(quota, sampling) for quota in plan.quotas))
    )
    if duplicate_query_count:
        reasons.append(f"{duplicate_query_count:,} were dropped because {DROP_DUPLICATE_QUERY}")
    return ". ".join(reasons) + "." if reasons else None


def _format_quota_shortfall(quota: Quota, sampling: SamplingResult) -> str | None:
    keys = [(template_id, quota.split) for template_id in quota.template_ids]
    missing_count = quota.question_count - sum(sampling.final_quotas[key] for key in keys)
    if not missing_count:
        return None
    cause = "no template can give any"
    if keys:
        # With a shortfall, only its group's limit can stop a stream that has more questions.
        limited_ids = {
            template_id
            for template_id, split in keys
            if not (stream := sampling.streams[template_id, split]).is_exhausted
            or sampling.final_quotas[template_id, split] < len(stream) - 1
        }
        groups = [group for group in quota.groups if limited_ids.intersection(group.template_ids)]
        keys = [key for key in keys if not any(key[0] in group.template_ids for group in groups)]
        top_reasons = sampling.count_drops(keys).most_common(2)
        reason_list = ", ".join(f"'{reason}'" for reason, _ in top_reasons) or DROP_DUPLICATE
        limits = "".join(
            f"'{group.name}' is limited to {100 * group.max_fraction:g}% of its modality, and "
            for group in groups
        )
        cause = (
            f"{limits}all {len(keys)} {'other ' if groups else ''}templates are exhausted; "
            f"most candidates fell to {reason_list}"
        )
    return f"{quota.split} lacks {missing_count:,} {quota.label} questions: {cause}"
