"""Compute the data of the report's charts and tables from the frames of `ReportData`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from generator.report.report_data import SQL_FEATURE_PATTERNS
from generator.storage.manifest import Manifest
from generator.storage.summary import ALL_TIME_FILTER_TAGS
from stages.common.drop_reasons import (
    DROP_DOMINANT_ANSWER,
    DROP_DOMINANT_NEGATIVE_TYPE,
    DROP_DUPLICATE,
    DROP_DUPLICATE_QUERY,
    DROP_INEFFECTIVE_FILTER,
    DROP_NO_WITNESS,
    DROP_OTHER_SPLIT,
    DROP_OVER_CAP,
    DROP_OVER_QUOTA,
    DROP_SMALL_COUNT,
    DROP_SURVIVING_MUTANT,
    DROP_UNLIKELY_ITEMS,
    DROP_UNPAIRED,
)
from stages.common.splits import SPLITS

# Each key labels the candidates that remain after those with its drop reasons are removed.
DROP_REASONS_BY_FUNNEL_STEP: dict[str, tuple[str, ...] | None] = {
    "fit the data": (DROP_NO_WITNESS, DROP_UNLIKELY_ITEMS),
    "new, and in their split": (DROP_OTHER_SPLIT, DROP_DUPLICATE),
    "have one answer": None,  # all other reasons, because templates can define new ones
    "pass balancing": (
        DROP_SURVIVING_MUTANT,
        DROP_INEFFECTIVE_FILTER,
        DROP_SMALL_COUNT,
        DROP_DOMINANT_ANSWER,
        DROP_DOMINANT_NEGATIVE_TYPE,
        DROP_UNPAIRED,
        DROP_OVER_CAP,
    ),
    "kept": (DROP_OVER_QUOTA, DROP_DUPLICATE_QUERY),
}
TIME_FILTER_TITLE_BY_PREFIX = {
    "abs": "Absolute",
    "rel": "Relative to now",
    "mix": "Mixed",
    "within": "Between events",
    "exact": "Which event",
}

# Each histogram maps the label of a bin to its inclusive lower edge.
ANSWER_LENGTH_BINS = {"1": 1, "2": 2, "3": 3, "4-5": 4, "6-10": 6, "11-20": 11, "21+": 21}
# Answers have 3 decimal places, so an edge such as 10.0001 means "greater than 10".
NUMERIC_ANSWER_BINS = {
    "<0": -np.inf,
    "0": 0,
    "<1": 1e-9,
    "1": 1,
    "≤10": 1.0001,
    "≤100": 10.0001,
    "≤1,000": 100.0001,
    "more": 1000.0001,
}
QUERY_LENGTH_BINS = {
    "<20": 0,
    "20": 20,
    "40": 40,
    "60": 60,
    "80": 80,
    "100": 100,
    "150": 150,
    "200+": 200,
}
SELECT_COUNT_BINS = {"1": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6+": 6}


class ChartBar(NamedTuple):
    """One bar of a chart. Each segment's length is a fraction of the longest possible bar."""

    label: str
    value_text: str
    segment_fractions: Sequence[float]


def compute_true_fraction(flags: pl.Series) -> float | None:
    """Return the fraction of the non-null `flags` that are true, or None if there are none."""
    return float(flags.sum()) / flags.count() if flags.count() else None


def compute_totals(summaries: pl.DataFrame) -> dict[str, Any]:
    """Compute the figures at the top of the page."""
    return {
        "sources": sorted(summaries["db_id"].unique()),
        "questions": len(summaries),
        "splits": {split: (summaries["split"] == split).sum() for split in SPLITS},
        "templates": summaries["template_id"].filter(summaries["is_answerable"]).n_unique(),
        "patients": summaries["patient_hash"].drop_nulls().n_unique(),
        "unanswerable": (~summaries["is_answerable"]).sum(),
    }


def build_record_charts(
    summaries: pl.DataFrame, prior_grades: pl.DataFrame
) -> dict[str, list[ChartBar]]:
    """Build the charts about questions, answers and SQL, by the names that the page uses."""
    summaries = summaries.with_columns(
        pl.col("answer_type").cast(pl.String).fill_null("unanswerable")
    )
    is_multi_row = summaries["answer_type"].is_in(["list", "ranking", "table"])
    answer_lengths = summaries["answer_length"].filter(is_multi_row)
    return {
        **{
            column: _build_split_bars(summaries, column)
            for column in ("modality", "scope", "para_type", "answer_type")
        },
        "yes_fractions": [
            *_build_fraction_bars(summaries, "split", "is_yes"),
            *_build_fraction_bars(summaries, "modality", "is_yes"),
        ],
        "numeric_answers": _build_histogram(summaries["numeric_answer"], NUMERIC_ANSWER_BINS),
        "answer_lengths": _build_histogram(answer_lengths, ANSWER_LENGTH_BINS),
        "prior": _build_fraction_bars(prior_grades, "answer_type", "is_correct"),
        "word_counts": _build_histogram(summaries["word_count"], QUERY_LENGTH_BINS),
        "select_counts": _build_histogram(summaries["select_count"], SELECT_COUNT_BINS),
        "sql_features": [
            ChartBar(feature, f"{fraction:.0%}", [fraction])
            for feature in SQL_FEATURE_PATTERNS
            if (fraction := compute_true_fraction(summaries[feature]))
        ],
    }


def build_funnel_chart(manifest: Manifest) -> list[ChartBar]:
    """Build the chart of the candidates that remain after each step of generation."""
    count_by_reason = _count_drop_reasons(manifest)
    listed_reasons = {
        reason for reasons in DROP_REASONS_BY_FUNNEL_STEP.values() for reason in reasons or ()
    }
    other_reasons = count_by_reason.keys() - listed_reasons
    remaining_count = sum(stats.tried for stats in manifest.templates.values())
    steps = [("drawn", remaining_count)]
    for step, reasons in DROP_REASONS_BY_FUNNEL_STEP.items():
        remaining_count -= sum(count_by_reason[reason] for reason in reasons or other_reasons)
        steps.append((step, remaining_count))
    return _build_count_bars(steps)


def build_drop_reason_chart(manifest: Manifest) -> list[ChartBar]:
    """Build the chart of drop reasons, with the most frequent first."""
    return _build_count_bars(_count_drop_reasons(manifest).most_common())


def build_survival_charts(manifest: Manifest) -> dict[str, list[ChartBar]]:
    """Build a chart of the survival of each kind of mutant, for "open" and "yes/no" questions."""
    bars_by_label: dict[str, list[ChartBar]] = {"open": [], "yes/no": []}
    for kind, survival in manifest.mutant_survival.items():
        for label, survivor_count, mutant_count in survival.list_counts():
            fraction = survivor_count / mutant_count
            bar = ChartBar(kind, f"{fraction:.0%} of {mutant_count:,}", [fraction])
            bars_by_label[label].append(bar)
    return bars_by_label


def build_time_filter_charts(summaries: pl.DataFrame) -> dict[str, Any]:
    """Build one chart per category of time filter, and count the used tags and all tags."""
    count_by_tag = Counter(dict.fromkeys(ALL_TIME_FILTER_TAGS, 0))
    for tags, count in summaries["time_filter"].value_counts().sort("time_filter").rows():
        count_by_tag.update(dict.fromkeys(tags.split(), count))
    bars_by_title: dict[str, list[ChartBar]] = {}
    for bar in _build_count_bars(count_by_tag.items()):
        title = TIME_FILTER_TITLE_BY_PREFIX.get(bar.label.partition("-")[0], "Other")
        bars_by_title.setdefault(title, []).append(bar)
    return {
        "bars_by_title": bars_by_title,
        "used_count": sum(count > 0 for count in count_by_tag.values()),
        "total_count": len(count_by_tag),
    }


def build_template_rows(
    manifest: Manifest, summaries: pl.DataFrame, prior_grades: pl.DataFrame
) -> list[dict[str, Any]]:
    """Build the rows of the table of templates, ordered by id."""
    answer_counts = summaries.filter("is_answerable").group_by("template_id", "answer_hash").len()
    top_answer_fractions = dict(
        answer_counts.group_by("template_id").agg(pl.max("len") / pl.sum("len")).rows()
    )
    prior_accuracies = dict(prior_grades.group_by("template_id").agg(pl.mean("is_correct")).rows())
    return [
        {
            "id": template_id,
            "stats": stats,
            "top_drop_reason": max(stats.dropped, key=stats.dropped.__getitem__, default=""),
            "top_answer_fraction": top_answer_fractions.get(template_id),
            "prior_accuracy": prior_accuracies.get(template_id),
        }
        for template_id, stats in sorted(manifest.templates.items())
    ]


def _count_drop_reasons(manifest: Manifest) -> Counter[str]:
    return sum((Counter(stats.dropped) for stats in manifest.templates.values()), Counter())


def _build_count_bars(labeled_counts: Iterable[tuple[str, int]]) -> list[ChartBar]:
    pairs = list(labeled_counts)
    max_count = max((count for _, count in pairs), default=0) or 1
    return [ChartBar(label, f"{count:,}", [count / max_count]) for label, count in pairs]


def _build_split_bars(summaries: pl.DataFrame, column: str) -> list[ChartBar]:
    """Build one bar per value of `column`, with one segment per split."""
    count_expressions = [(pl.col("split") == split).sum().alias(split) for split in SPLITS]
    rows = _sort_by_size(summaries.group_by(column).agg(pl.len(), *count_expressions))
    max_total = rows[0][1]
    return [
        ChartBar(label, f"{total:,}", [count / max_total for count in split_counts])
        for label, total, *split_counts in rows
    ]


def _build_fraction_bars(frame: pl.DataFrame, column: str, flag_column: str) -> list[ChartBar]:
    """Build one bar per value of `column`, showing how often `flag_column` is true."""
    groups = frame.drop_nulls(flag_column).group_by(column).agg(pl.len(), pl.mean(flag_column))
    return [
        ChartBar(label, f"{fraction:.0%} of {total:,}", [fraction])
        for label, total, fraction in _sort_by_size(groups)
    ]


def _sort_by_size(groups: pl.DataFrame) -> list[tuple[Any, ...]]:
    """Sort rows of the form (label, size, ...) by descending size, and then by label."""
    return sorted(groups.rows(), key=lambda row: (-row[1], row[0]))


def _build_histogram(values: pl.Series, lower_edge_by_label: dict[str, Any]) -> list[ChartBar]:
    edges = [*lower_edge_by_label.values(), np.inf]
    counts, _ = np.histogram(values.drop_nulls().to_numpy(), edges)
    if not counts.any():
        return []
    return _build_count_bars(zip(lower_edge_by_label, map(int, counts), strict=True))
