"""Measure how accuracy depends on the number of templates, questions and wordings."""

import logging
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, overload

import polars as pl
from pydantic_core import to_json

from generator.ablation import predictors
from generator.ablation.accuracy_curve import compute_accuracy_curve, plot_accuracy_curve
from generator.ablation.design import AblationDesign, AblationRun, TemplateCount
from generator.ablation.training_pool import TrainingPool
from generator.evaluate.evaluator import Evaluation, evaluate
from generator.generation.dry_run import DryRun, execute_dry_run
from generator.generation.generate import generate_dataset
from generator.generation.recipe import Recipe, build_recipe
from generator.prompts.messages import build_query_prompt
from generator.storage.atomic_output import SCRATCH_DIRECTORY_NAME, open_output_directory
from generator.storage.database import open_database
from generator.storage.records import Record, get_hint, get_split_path, read_records
from stages.common.progress import ProgressBar
from templates.common.errors import EhrqaError

logger = logging.getLogger(f"ehrqa.{__name__}")

DEFAULT_TEMPLATE_COUNTS: tuple[TemplateCount, ...] = (10, 25, 50, 100, "all")
DATA_DIRECTORY_NAME = "data"
RUNS_DIRECTORY_NAME = "runs"
RESULTS_FILENAME = "results.csv"
RUN_SCORES_FILENAME = "runs.csv"
PLOT_FILENAME = "ablation.png"


@dataclass(frozen=True)
class Ablation:
    """The results of `ablate`.

    Attributes:
        results: Execution accuracy in percent, pooled over the seeds. The columns are `axis`,
            `count`, `test` (all, seen or unseen templates), `train_questions`, `accuracy`, and the
            bounds `low` and `high` of a 95% interval.
        runs: Every score of every run, with one row per run.
        notes: Messages about the design, such as a reduced number of training questions.
        failures: One message for each run whose `command` failed. The results omit these runs.
    """

    results: pl.DataFrame
    runs: pl.DataFrame
    notes: list[str]
    failures: list[str]

    def summary(self) -> str:
        """Format the results as a table.

        Returns:
            The accuracies and notes that `ehrqa ablate` prints.
        """
        rounded = (pl.col(name).round(1) for name in ("accuracy", "low", "high"))
        table = self.results.with_columns(accuracy=pl.format("{} [{}, {}]", *rounded)).pivot(
            "test", index=["axis", "count", "train_questions"], values="accuracy"
        )
        with pl.Config(
            tbl_formatting="NOTHING",
            tbl_hide_column_data_types=True,
            tbl_hide_dataframe_shape=True,
            tbl_rows=-1,
            tbl_width_chars=200,
        ):
            table_text = str(table.fill_null("-"))
        title = "Execution accuracy in % [95% interval], by test questions:"
        return "\n".join([title, table_text, *self.notes])


@overload
def ablate(
    recipe: Path | str | None = None,
    *,
    out: Path | str,
    template_counts: Sequence[TemplateCount] = (),
    questions_per_template: Sequence[int] = (),
    wording_counts: Sequence[int] = (),
    seeds: int = 3,
    command: str | None = None,
    progress: bool = False,
    dry_run: Literal[False] = False,
    **options: Any,
) -> Ablation: ...
@overload
def ablate(
    recipe: Path | str | None = None,
    *,
    out: Path | str,
    template_counts: Sequence[TemplateCount] = (),
    questions_per_template: Sequence[int] = (),
    wording_counts: Sequence[int] = (),
    seeds: int = 3,
    command: str | None = None,
    progress: bool = False,
    dry_run: Literal[True],
    **options: Any,
) -> DryRun: ...
@overload
def ablate(
    recipe: Path | str | None = None,
    *,
    out: Path | str,
    template_counts: Sequence[TemplateCount] = (),
    questions_per_template: Sequence[int] = (),
    wording_counts: Sequence[int] = (),
    seeds: int = 3,
    command: str | None = None,
    progress: bool = False,
    dry_run: bool,
    **options: Any,
) -> Ablation | DryRun: ...
def ablate(
    recipe: Path | str | None = None,
    *,
    out: Path | str,
    template_counts: Sequence[TemplateCount] = (),
    questions_per_template: Sequence[int] = (),
    wording_counts: Sequence[int] = (),
    seeds: int = 3,
    command: str | None = None,
    progress: bool = False,
    dry_run: bool = False,
    **options: Any,
) -> Ablation | DryRun:
    """Train a system on subsets of one data set, and score every run on the same test questions.

    Args:
        recipe: The path of a recipe file, as for `generate`.
        out: The output directory, for the data set, the runs, the results and the plot.
        template_counts: The numbers of templates to train on, each an integer or "all". If no
            counts of any type are given, these are 10, 25, 50, 100 and "all".
        questions_per_template: The numbers of training questions for each template.
        wording_counts: The maximum numbers of training wordings for each template.
        seeds: The number of runs for each count.
        command: A program to run instead of the retrieval baseline, with the placeholders
            `{train}`, `{valid}`, `{questions}`, `{prompt}`, `{database}`, `{seed}` and
            `{predictions}`.
        progress: Whether to show progress bars on standard error.
        dry_run: Whether only to report the requests that the `paraphrase` option would send.
            Nothing is sent, and `out` is not changed.
        **options: Recipe keys, as for `generate`.

    Returns:
        The results, or a `DryRun` if this call or the recipe file sets `dry_run`.

    Raises:
        EhrqaError: An option is invalid, the data set cannot be generated, or the first run fails.
    """
    if not (template_counts or questions_per_template or wording_counts):
        template_counts = DEFAULT_TEMPLATE_COUNTS
    design = AblationDesign(template_counts, questions_per_template, wording_counts, seeds)
    command_arguments = predictors.parse_command(command) if command is not None else None
    base_recipe = build_recipe(recipe, dry_run=dry_run, **options)
    if base_recipe.is_dry_run:
        return execute_dry_run(base_recipe, Path(out), progress=progress)

    filenames = [RESULTS_FILENAME, RUN_SCORES_FILENAME, PLOT_FILENAME]
    with open_output_directory(Path(out), "ablation", filenames) as staging:
        manifest = generate_dataset(base_recipe, staging / DATA_DIRECTORY_NAME, progress=progress)
        runner = _AblationRunner(base_recipe, staging, command_arguments, progress)
        notes: list[str] = []
        runs = list(design.plan_runs(manifest, runner.create_pool, notes))
        ablation = runner.execute_runs(runs, notes)
        ablation.results.write_csv(staging / RESULTS_FILENAME)
        ablation.runs.write_csv(staging / RUN_SCORES_FILENAME, float_precision=2)
        plot_accuracy_curve(ablation.results, staging / PLOT_FILENAME)
    return ablation


class _AblationRunner:
    """Trains and scores runs on the data set that has been generated in `output_directory`."""

    def __init__(
        self,
        base_recipe: Recipe,
        output_directory: Path,
        command_arguments: list[str] | None,
        progress: bool,
    ) -> None:
        self._base_recipe = base_recipe
        self._output_directory = output_directory
        self._dataset_directory = output_directory / DATA_DIRECTORY_NAME
        self._show_progress = progress
        self._test_records = list(read_records(self._dataset_directory, ["test"]))
        self._valid_records = list(read_records(self._dataset_directory, ["valid"]))
        if all(record["is_impossible"] for record in self._test_records):
            raise EhrqaError("The test split has no answerable question. Increase -n.")
        self._system_prompt = build_query_prompt(self._dataset_directory)
        database = open_database(self._dataset_directory)
        if command_arguments:
            self._predictor = predictors.create_command_predictor(command_arguments, database)
        else:
            self._predictor = predictors.create_retrieval_predictor(database)

    def create_pool(self, max_wordings: int | None) -> TrainingPool:
        """Create an empty pool whose questions use at most `max_wordings` per template."""
        overrides = {"train_wordings": max_wordings} if max_wordings else {}
        recipe = self._base_recipe.model_copy(update=overrides)
        pool_directory = self._output_directory / SCRATCH_DIRECTORY_NAME / f"pool-{max_wordings}"
        return TrainingPool(recipe, self._dataset_directory, pool_directory, self._show_progress)

    def execute_runs(self, runs: Sequence[AblationRun], notes: list[str]) -> Ablation:
        """Execute `runs`. A failure is raised for the first run, and recorded for a later one."""
        correct_counts: list[pl.DataFrame] = []
        score_rows: list[dict[str, Any]] = []
        failures = []
        for run in ProgressBar(runs, "Runs", disable=None if self._show_progress else True):
            start_time = time.perf_counter()
            try:
                run_counts, run_scores = self._execute_run(run)
            except EhrqaError as error:
                if not score_rows:
                    raise
                failures.append(str(error))  # keep the finished runs, which may have taken days
            else:
                correct_counts.append(run_counts)
                score_rows.append(run_scores)
            logger.info("Run %s took %.1f s", run.name, time.perf_counter() - start_time)
        results = compute_accuracy_curve(pl.concat(correct_counts))
        return Ablation(results, pl.DataFrame(score_rows), notes, failures)

    def _execute_run(self, run: AblationRun) -> tuple[pl.DataFrame, dict[str, Any]]:
        """Return the run's numbers of correct answers by test template, and its row of scores."""
        run_directory = self._output_directory / RUNS_DIRECTORY_NAME / run.name
        train_records = run.pool.sample_records(run.template_ids, run.question_count, run.seed)
        self._write_run_files(run_directory, train_records)
        question_by_id = {record["id"]: record["question"] for record in self._test_records}
        self._predictor(run_directory, run.seed, train_records, question_by_id)
        evaluation = evaluate(
            get_split_path(run_directory, "test"),
            run_directory / predictors.PREDICTIONS_FILENAME,
            db=self._dataset_directory,
            jobs=self._base_recipe.jobs,
        )
        labels = {
            "axis": run.axis,
            "count": run.count,
            "seed": run.seed,
            "train": len(train_records),
        }
        scores = evaluation.scores.filter(system="predictions").select("metric", "value")
        return _count_correct_by_template(evaluation, labels), labels | dict(scores.iter_rows())

    def _write_run_files(self, directory: Path, train_records: list[Record]) -> None:
        seen_ids = {record["template_id"] for record in train_records}
        valid_records = (
            record for record in self._valid_records if record["template_id"] in seen_ids
        )
        test_records = (
            record | {"seen": record["template_id"] in seen_ids} for record in self._test_records
        )
        questions = (
            {"id": record["id"], "question": record["question"], "hint": get_hint(record)}
            for record in self._test_records
        )
        directory.mkdir(parents=True)
        _write_json_lines(get_split_path(directory, "train"), train_records)
        _write_json_lines(get_split_path(directory, "valid"), valid_records)
        _write_json_lines(get_split_path(directory, "test"), test_records)
        _write_json_lines(directory / "questions.jsonl", questions)
        (directory / "prompt.txt").write_text(self._system_prompt + "\n", encoding="utf-8")


def _count_correct_by_template(evaluation: Evaluation, labels: dict[str, Any]) -> pl.DataFrame:
    return (
        evaluation.questions.filter("answerable")
        .group_by("template", test="seen", maintain_order=True)
        .agg(correct=(pl.col("outcome") == "correct").sum(), asked=pl.len())
        .with_columns(**{name: pl.lit(value) for name, value in labels.items()})
    )


def _write_json_lines(path: Path, records: Iterable[Record]) -> None:
    with path.open("wb") as file:
        file.writelines(to_json(record) + b"\n" for record in records)
