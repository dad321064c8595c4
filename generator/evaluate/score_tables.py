"""Format the scores of an `Evaluation` as text tables."""

import polars as pl

from generator.evaluate.scores import PREDICTIONS_SYSTEM, PRIOR_SYSTEM
from stages.rendering.difficulty import DIFFICULTY_LEVELS

# Breakdown tables omit these metrics. RS(10) is the only reliability score that they show.
_OMITTED_METRIC_PATTERN = r"^(F1_|RS\((0|5|N)\))"
_MISSING_CELL = "-"


def format_score_table(scores: pl.DataFrame) -> str:
    """Format `Evaluation.scores` with one row per metric and one column per system."""
    systems = scores["system"].unique(maintain_order=True).to_list()
    cells = _format_cells(scores)
    rows = [
        [metric, *(cells.get((system, metric), _MISSING_CELL) for system in systems)]
        for metric in scores["metric"].unique(maintain_order=True)
    ]
    return _format_table(["", f"{PREDICTIONS_SYSTEM} [95% interval]", *systems[1:]], rows)


def format_breakdown_table(breakdown: pl.DataFrame, group_field: str) -> str | None:
    """Format `Evaluation.breakdown` with one row per value of `group_field`.

    Return None if no question has a value for `group_field`.
    """
    scores = breakdown.filter(by=group_field)
    if scores.is_empty():
        return None
    if group_field == "difficulty":
        rank_by_level = {level: rank for rank, level in enumerate(DIFFICULTY_LEVELS)}
        rank = pl.col("group").replace_strict(rank_by_level, default=None)
        scores = scores.sort(rank, nulls_last=True, maintain_order=True)
    metrics = scores.filter(~pl.col("metric").str.contains(_OMITTED_METRIC_PATTERN))["metric"]
    columns = [(PREDICTIONS_SYSTEM, metric) for metric in metrics.unique(maintain_order=True)]
    if PRIOR_SYSTEM in scores["system"]:
        columns.append((PRIOR_SYSTEM, "execution_accuracy"))
    rows = []
    scores_by_group = scores.partition_by("group", "questions", as_dict=True)
    for (group, question_count), group_scores in scores_by_group.items():
        cells = _format_cells(group_scores)
        score_cells = (cells.get(column, _MISSING_CELL) for column in columns)
        rows.append([str(group), f"{question_count:,}", *score_cells])
    titles = [metric if system == PREDICTIONS_SYSTEM else system for system, metric in columns]
    return _format_table([group_field, "questions", *titles], rows)


def format_blind_table(blind_baselines: pl.DataFrame) -> str | None:
    """Format `Evaluation.blind_baselines`. Return None if no baseline applies."""
    if blind_baselines.is_empty():
        return None
    rows = [
        [f"{baseline} on {subset}", f"{question_count:,}", *(f"{score:.2f}" for score in scores)]
        for baseline, subset, question_count, *scores in blind_baselines.iter_rows()
    ]
    return _format_table(["blind baseline", *blind_baselines.columns[2:]], rows)


def _format_cells(scores: pl.DataFrame) -> dict[tuple[str, str], str]:
    """Format each score, by (system, metric). Reference systems get no confidence interval."""
    cells = {}
    rows = scores.select("system", "metric", "value", "low", "high").iter_rows()
    for system, metric, value, low, high in rows:
        interval = f" [{low:.1f}, {high:.1f}]" if system == PREDICTIONS_SYSTEM else ""
        cells[system, metric] = f"{value:.2f}{interval}"
    return cells


def _format_table(header: list[str], rows: list[list[str]]) -> str:
    """Align the first column to the left and the others to the right."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:], strict=True)])
        for row in [header, *rows]
    )
