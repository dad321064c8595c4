"""Aggregate grades into scores with bootstrap confidence intervals.

Every score is a ratio of two sums over the questions, so a resample only reweights the terms.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import polars as pl

# The systems that are scored: the user's predictions and two references.
PREDICTIONS_SYSTEM = "predictions"
PRIOR_SYSTEM = "prior"
ABSTAIN_ALL_SYSTEM = "abstain-all"

BOOTSTRAP_RESAMPLE_COUNT = 1000
RELIABILITY_PENALTIES = ("0", "5", "10", "N")  # N is the number of questions

_TAIL_DIVISOR = 40  # a 95% interval excludes 1/40 of the resamples at each end

FloatArray = np.ndarray[Any, np.dtype[np.float64]]


class Ratio(NamedTuple):
    """The terms that one question adds to the numerator and the denominator of a score."""

    numerator: pl.Expr
    denominator: pl.Expr


class Score(NamedTuple):
    """A percentage with the bounds of its 95% confidence interval."""

    metric: str
    value: float
    low: float
    high: float


def build_metric_ratios(grade_metrics: list[str], question_count: int) -> dict[str, Ratio]:
    """Return the ratio that defines each score. `grade_metrics` are the keys of `Grade.metrics`.

    Ratios whose names share the part before a colon are averaged into one score.
    """
    answerable = pl.col("answerable").cast(pl.Float64)
    answered = (pl.col("outcome") != "abstained").cast(pl.Float64)
    attempted = pl.col("outcome").is_in(["correct", "wrong", "failed"]).cast(pl.Float64)
    correct = (pl.col("outcome") == "correct").cast(pl.Float64)

    ratios = {
        metric: Ratio(pl.col(metric).fill_null(0), pl.col(metric).is_not_null())
        for metric in grade_metrics
        if ":" not in metric
    }
    for label in sorted({metric.partition(":")[2] for metric in grade_metrics if ":" in metric}):
        is_true_class, is_predicted_class = (
            pl.col(indicator).fill_null(0) if indicator in grade_metrics else correct * 0
            for indicator in (f"is:{label}", f"said:{label}")
        )
        ratios[f"macro_f1:{label}"] = Ratio(
            2 * is_true_class * is_predicted_class, is_true_class + is_predicted_class
        )
    # A missing prediction counts as answered, but never as a true positive.
    ratios["F1_ans"] = Ratio(2 * answerable * attempted, answerable + answered)
    ratios["F1_exe"] = Ratio(2 * correct, answerable + answered)
    reward = correct + (1 - answerable) * (1 - answered)
    for penalty_name in RELIABILITY_PENALTIES:
        penalty = question_count if penalty_name == "N" else int(penalty_name)
        ratios[f"RS({penalty_name})"] = Ratio(
            reward - penalty * (answered - correct), pl.col("outcome").is_not_null()
        )
    return ratios


def compute_group_scores(
    questions: pl.DataFrame, group_field: str, ratios: dict[str, Ratio]
) -> Iterator[tuple[str, int, Score]]:
    """Yield (group, question count, score) for each value of `group_field` and each score."""
    expressions = [expression for ratio in ratios.values() for expression in ratio]
    term_by_column = {
        f"term_{index}": expression.cast(pl.Float64) for index, expression in enumerate(expressions)
    }
    frame = questions.select(pl.col(group_field).alias("group"), "cluster", **term_by_column)
    frame = frame.drop_nulls("group")
    terms = frame.select(list(term_by_column)).to_numpy()
    cluster_ids = frame["cluster"].rank("dense").to_numpy()
    indices_by_group = frame.with_row_index().group_by("group").agg("index").sort("group")
    for group, indices in indices_by_group.iter_rows():
        for score in _bootstrap_scores(terms[indices], cluster_ids[indices], list(ratios)):
            yield group, len(indices), score


def _bootstrap_scores(
    terms: FloatArray, cluster_ids: FloatArray, ratio_names: list[str]
) -> Iterator[Score]:
    """Yield the scores that are defined for these questions.

    `terms` has one row per question, with the numerator and denominator of each ratio in turn.
    """
    sums = _resample_sums(terms, cluster_ids)
    with np.errstate(invalid="ignore"):
        percentages = 100 * sums[:, ::2] / sums[:, 1::2]  # NaN if no question contributes
    ratio_metrics = np.array([name.partition(":")[0] for name in ratio_names])
    for metric in dict.fromkeys(ratio_metrics.tolist()):
        metric_percentages = percentages[:, ratio_metrics == metric]
        is_defined = ~np.isnan(metric_percentages).all(axis=1)
        if is_defined[0]:
            means = np.nanmean(metric_percentages[is_defined], axis=1)
            resampled_means = np.sort(means[1:])
            tail_size = len(resampled_means) // _TAIL_DIVISOR
            low, high = resampled_means[tail_size], resampled_means[-1 - tail_size]
            yield Score(metric, float(means[0]), float(low), float(high))


def _resample_sums(terms: FloatArray, cluster_ids: FloatArray) -> FloatArray:
    """Return the column sums of `terms` in row 0, and those of one resample in each other row.

    Whole clusters (templates) are resampled, because their questions succeed or fail together.
    If there is only one cluster, its questions are resampled.
    """
    clusters, cluster_indices = np.unique(cluster_ids, return_inverse=True)
    units = terms
    if len(clusters) > 1:
        units = np.zeros((len(clusters), terms.shape[1]))
        np.add.at(units, cluster_indices, terms)
    distinct_units, counts = np.unique(units, axis=0, return_counts=True)
    resampled_counts = np.random.default_rng(0).multinomial(
        len(units), counts / len(units), BOOTSTRAP_RESAMPLE_COUNT
    )
    weights = np.vstack([counts, resampled_counts]).astype(float)
    sums: FloatArray = np.einsum("ru,ut->rt", weights, distinct_units)
    return sums
