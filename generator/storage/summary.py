"""The text summary of a data set, which `generate` prints when it finishes."""

from collections import Counter

from generator.storage.irregularities import format_irregularities
from generator.storage.manifest import Manifest
from templates.compiler.slots import load_builtin_operations
from templates.compiler.time_filters import TIME_FILTERS
from templates.compiler.within_filters import build_within_filters

ALL_TIME_FILTER_TAGS = (
    *(time_filter.tag for time_filter in TIME_FILTERS if time_filter.category != "none"),
    *dict.fromkeys(within.choice.tag for within in build_within_filters("second").values()),
    *(choice.tag for choice in load_builtin_operations()["order"].choices.values()),
    "exact-default",
)
MAX_BREAKDOWN_ITEMS = 10
MAX_TEMPLATE_LIST_ITEMS = 4


def format_dataset_summary(manifest: Manifest) -> str:
    """Format the question counts, drop reasons, notices and shortfall of a data set."""
    lines = [
        *_format_question_counts(manifest),
        *_format_breakdowns(manifest),
        *_format_template_warnings(manifest),
        *format_irregularities(manifest.irregularities),
        *manifest.notices,
    ]
    if manifest.shortfall:
        lines.append(f"Short by {manifest.shortfall:,}: {manifest.shortfall_reason}")
    return "\n".join(lines)


def _format_question_counts(manifest: Manifest) -> list[str]:
    candidate_count = sum(stats.tried for stats in manifest.templates.values())
    lines = [
        f"Kept {manifest.kept:,} of the {manifest.asked:,} questions asked "
        f"({candidate_count:,} tried)."
    ]
    for split, stats in manifest.splits.items():
        lines.append(
            f"  {split:<5} {stats.kept:>9,} questions, "
            f"{stats.templates} of {len(manifest.templates)} templates, "
            f"{len(stats.time_filters)} of {len(ALL_TIME_FILTER_TAGS)} time filters"
        )
    return lines


def _format_breakdowns(manifest: Manifest) -> list[str]:
    modality_counts, scope_counts, drop_counts = Counter[str](), Counter[str](), Counter[str]()
    for stats in manifest.templates.values():
        modality = "unanswerable" if stats.answer_type == "unanswerable" else stats.modality
        modality_counts[modality] += stats.kept
        scope_counts[stats.scope] += stats.kept
        drop_counts.update(stats.dropped)

    breakdowns = {"By modality": modality_counts, "By scope": scope_counts, "Dropped": drop_counts}
    lines = []
    for title, counts in breakdowns.items():
        items = [f"{name} {count:,}" for name, count in counts.most_common() if count > 0]
        if items:
            lines.append(f"{title}: {_join_truncated(items, MAX_BREAKDOWN_ITEMS, '...')}.")
    return lines


def _format_template_warnings(manifest: Manifest) -> list[str]:
    empty_ids = [
        template_id
        for template_id, stats in manifest.templates.items()
        if stats.asked and not stats.kept
    ]
    skewed_ids = manifest.one_answer_templates
    inseparable_ids = list(manifest.inseparable_templates)
    reason_counts = Counter(manifest.templates_left_out.values())
    reasons = [f"{reason} ({count})" for reason, count in reason_counts.most_common()]
    warnings = (
        (len(empty_ids), "yielded no question", empty_ids),
        (len(skewed_ids), "have one answer in over half their questions", skewed_ids),
        (len(inseparable_ids), "keep questions that a mutant also answers", inseparable_ids),
        (reason_counts.total(), "are left out", reasons),
    )
    return [
        f"{template_count} template(s) {predicate}: "
        f"{_join_truncated(items, MAX_TEMPLATE_LIST_ITEMS, 'see the manifest for more')}."
        for template_count, predicate, items in warnings
        if template_count
    ]


def _join_truncated(items: list[str], max_count: int, truncation_marker: str) -> str:
    return "; ".join(items if len(items) <= max_count else [*items[:max_count], truncation_marker])
