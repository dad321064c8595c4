"""Compute and plot accuracy as a function of the number of templates, questions or wordings."""

from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
lazy from matplotlib.axes import Axes
lazy from matplotlib.figure import Figure

from generator.evaluate.scores import BOOTSTRAP_RESAMPLE_COUNT

LABEL_BY_AXIS = {
    "templates": "Templates in training",
    "questions_per_template": "Training questions per template",
    "wordings": "Training wordings per template",
}
LABEL_BY_TEST_SUBSET = {
    "all": "all test questions",
    "seen": "templates seen in training",
    "unseen": "unseen templates",
}
COLOR_BY_TEST_SUBSET = {"all": "#222222", "seen": "#0072b2", "unseen": "#d55e00"}


def compute_accuracy_curve(template_results: pl.DataFrame) -> pl.DataFrame:
    """Return the accuracy and its 95% interval for each axis, count and test subset.

    `template_results` has one row per run and test template. Its columns are the run's `axis`,
    `count`, `seed` and `train` (the number of training records), and the `template`, its `test`
    subset (seen or unseen), and its numbers of `correct` and `asked` questions.
    """
    results = pl.concat([template_results.with_columns(test=pl.lit("all")), template_results])
    key_columns = ("axis", "count", "test")
    rows = []
    for key, point_results in results.group_by(key_columns, maintain_order=True):
        mean_training_size = round(float(point_results["train"].to_numpy().mean()))
        rows.append((*key, mean_training_size, *_bootstrap_accuracy(point_results)))
    columns = [*key_columns, "train_questions", "accuracy", "low", "high"]
    curve = pl.DataFrame(rows, columns, orient="row")
    return curve.sort(pl.col("axis").cast(pl.Enum(list(LABEL_BY_AXIS))), "count", "test")


def _bootstrap_accuracy(results: pl.DataFrame) -> tuple[float, float, float]:
    """Return (accuracy, low, high). Seeds and test templates both vary, so both are resampled."""
    rng = np.random.default_rng(0)
    weights: Any = 1  # becomes one row per resample, with one column per row of `results`
    for column in ("seed", "template"):
        group_indices = results[column].rank("dense").to_numpy() - 1
        group_count = int(group_indices.max()) + 1
        probabilities = [1 / group_count] * group_count
        group_weights = rng.multinomial(group_count, probabilities, BOOTSTRAP_RESAMPLE_COUNT)
        weights = weights * group_weights[:, group_indices]
    correct_counts, question_counts = results["correct"].to_numpy(), results["asked"].to_numpy()
    numerators = (weights * correct_counts).sum(axis=1)
    denominators = (weights * question_counts).sum(axis=1)
    is_defined = denominators > 0
    low, high = np.percentile(100 * numerators[is_defined] / denominators[is_defined], [2.5, 97.5])
    accuracy = 100 * correct_counts.sum() / question_counts.sum()
    return round(accuracy, 2), round(low, 2), round(high, 2)


def plot_accuracy_curve(curve: pl.DataFrame, path: Path) -> None:
    """Save a plot of `curve`, from `compute_accuracy_curve`, with one panel per axis."""
    axis_curves = curve.partition_by("axis")
    figure = Figure(figsize=(5.5 * len(axis_curves), 4), layout="constrained")
    panels = figure.subplots(1, len(axis_curves), sharey=True, squeeze=False)[0]
    for panel, axis_curve in zip(panels, axis_curves, strict=True):
        _plot_panel(panel, axis_curve)
    panels[0].set_ylabel("Execution accuracy, % (95% interval)")
    panels[0].set_ylim(bottom=0)
    panels[0].legend(frameon=False)
    figure.savefig(path, dpi=150)


def _plot_panel(panel: Axes, curve: pl.DataFrame) -> None:
    # Without unseen templates, the lines for "seen" and "all" would coincide.
    subsets = list(LABEL_BY_TEST_SUBSET) if "unseen" in curve["test"] else ["all"]
    for subset in subsets:
        line = curve.filter(test=subset)
        color, label = COLOR_BY_TEST_SUBSET[subset], LABEL_BY_TEST_SUBSET[subset]
        panel.plot(line["count"], line["accuracy"], "o-", color=color, label=label)
        panel.fill_between(line["count"], line["low"], line["high"], color=color, alpha=0.15, lw=0)
    counts = curve["count"].unique().sort().to_list()
    panel.set_xscale("log")
    panel.set_xticks(counts, map(str, counts))
    panel.minorticks_off()
    panel.set_xlabel(LABEL_BY_AXIS[curve["axis"][0]])
    panel.spines[["top", "right"]].set_visible(False)
    panel.grid(axis="y", alpha=0.3)
