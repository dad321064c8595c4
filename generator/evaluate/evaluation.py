"""The result of `evaluate`, as data frames, JSON and text."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from generator.evaluate.score_tables import (
    format_blind_table,
    format_breakdown_table,
    format_score_table,
)
from generator.evaluate.scores import PREDICTIONS_SYSTEM

OUTCOMES = ("correct", "wrong", "abstained", "failed", "missing")
DEFAULT_GROUP_FIELDS = ("modality", "scope", "seen")
MAX_DISPLAYED_ERRORS = 5


@dataclass(frozen=True)
class Evaluation:
    """The result of `evaluate`.

    Scores are percentages. The columns `low` and `high` are the bounds of a 95% confidence
    interval. The column `system` is `predictions`, or one of the references `prior` and
    `abstain-all`.

    Attributes:
        scores: The overall scores, with the columns `system`, `metric`, `value`, `low` and `high`.
        breakdown: The scores of each group of questions. It has the columns of `scores`, and `by`
            (the field that defines the group), `group` (its value) and `questions` (its size).
        questions: One row per question, with its `id`, its groups, its `outcome`, its error
            message (`problem`) and its metrics.
        notes: Warnings about the predictions, and about how their queries were run.
        blind_baselines: One row for each blind `baseline` and the `subset` of questions that it
            applies to, with the number of `questions` and its `accuracy`. The columns `prior` and
            `predictions` are the accuracies of those systems on the same questions.
    """

    scores: pl.DataFrame
    breakdown: pl.DataFrame
    questions: pl.DataFrame
    notes: list[str]
    blind_baselines: pl.DataFrame = field(default_factory=pl.DataFrame)

    def score(self, metric: str, system: str = PREDICTIONS_SYSTEM) -> float:
        """Return one overall score.

        Args:
            metric: The name of the score, such as `execution_accuracy` or `RS(10)`.
            system: `predictions`, `prior` or `abstain-all`.

        Returns:
            The score as a percentage.

        Raises:
            ValueError: `scores` has no such metric for `system`.
        """
        return float(self.scores.filter(metric=metric, system=system)["value"].item())

    @property
    def counts(self) -> dict[str, int]:
        """The number of `questions`, of `answerable` questions, and of each outcome.

        The outcomes are `correct`, `wrong`, `abstained`, `failed` and `missing`.
        """
        outcomes = self.questions["outcome"]
        return {
            "questions": self.questions.height,
            "answerable": int(self.questions["answerable"].sum()),
            **{outcome: int((outcomes == outcome).sum()) for outcome in OUTCOMES},
        }

    def to_json(self) -> str:
        """Serialize the counts, scores, breakdowns, failures and notes.

        Returns:
            The JSON text that `ehrqa evaluate --json` prints.
        """
        breakdown: dict[str, Any] = {}
        scores_by_group = self.breakdown.partition_by("by", "group", "questions", as_dict=True)
        for (group_field, group, question_count), scores in scores_by_group.items():
            groups = breakdown.setdefault(group_field, {})
            groups[group] = {"questions": question_count, **_nest_scores(scores)}
        failures = self.questions.filter(outcome="failed").select("id", "problem")
        document = {
            **self.counts,
            "scores": _nest_scores(self.scores),
            "blind_baselines": self.blind_baselines.with_columns(
                pl.col(pl.Float64).round(2)
            ).to_dicts(),
            "breakdown": breakdown,
            "failures": dict(failures.iter_rows()),
            "notes": self.notes,
        }
        return json.dumps(document, indent=1)

    def summary(self, by: Sequence[str] = ()) -> str:
        """Format the scores as text tables, followed by the most frequent errors and the notes.

        Args:
            by: The fields by which to break the scores down. The default is `modality`, `scope`
                and `seen`.

        Returns:
            The text that `ehrqa evaluate` prints.
        """
        counts = self.counts
        outcomes = ", ".join(f"{counts[outcome]:,} {outcome}" for outcome in OUTCOMES)
        sections = [
            f"{counts['questions']:,} questions, {counts['answerable']:,} answerable: {outcomes}.",
            format_score_table(self.scores),
            format_blind_table(self.blind_baselines),
            *(
                format_breakdown_table(self.breakdown, group_field)
                for group_field in by or DEFAULT_GROUP_FIELDS
            ),
            "\n".join([*self._format_frequent_errors(), *self.notes]),
        ]
        return "\n\n".join(filter(None, sections))

    def _format_frequent_errors(self) -> list[str]:
        frequent_errors = (
            self.questions.filter(outcome="failed")
            .group_by("problem", maintain_order=True)
            .agg(pl.first("id"), pl.len())
            .top_k(MAX_DISPLAYED_ERRORS, by="len")
        )
        return [
            f"{count:,} failed like {example_id}: {message}"
            for message, example_id, count in frequent_errors.iter_rows()
        ]


def _nest_scores(scores: pl.DataFrame) -> dict[str, Any]:
    """Return `{system: {metric: {value, low, high}}}`."""
    scores_by_system: dict[str, Any] = {}
    for row in scores.iter_rows(named=True):
        score = {column: round(row[column], 2) for column in ("value", "low", "high")}
        scores_by_system.setdefault(row["system"], {})[row["metric"]] = score
    return scores_by_system
