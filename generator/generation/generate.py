"""`generate`: turn a recipe into a data set."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, overload

from generator.generation.database_copy import copy_database
from generator.generation.dry_run import DryRun, execute_dry_run
from generator.generation.manifest_builder import build_manifest
from generator.generation.partitions import PartitionSpec, build_compile_target
from generator.generation.plan import (
    GenerationPlan,
    build_plan,
    find_former_wordings,
)
from generator.generation.process_settings import tune_process
from generator.generation.recipe import Recipe, build_recipe
from generator.generation.recipe_database import open_or_build_database
from generator.generation.scheduler import SamplingResult, fill_quotas
from generator.generation.template_selection import (
    add_composed_templates,
    check_criteria_in_train,
    select_templates,
)
from generator.generation.workers import start_workers
from generator.generation.writer import write_records
from generator.prompts.conventions import build_conventions, write_conventions
from generator.storage.atomic_output import SCRATCH_DIRECTORY_NAME, open_output_directory
from generator.storage.database import Database
from generator.storage.dataset import DataSet
from generator.storage.manifest import CONVENTIONS_FILENAME, MANIFEST_FILENAME, Manifest
from generator.storage.records import get_split_path
from stages.common.jobs import resolve_job_count
from stages.common.progress import ProgressBar
from stages.common.splits import PARTITIONS, SPLITS
from stages.pipeline import paraphrase_templates
from stages.rendering.options import RenderOptions
from templates.common.modalities import NOTE_MODALITIES
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.query import CompileTarget
from templates.language.loader import Template
from templates.terminology.library import load_concept_library
lazy from generator.generation.spot_check import check_user_defined_templates
lazy from generator.notes.notes_file import write_notes

logger = logging.getLogger(f"ehrqa.{__name__}")

TERMINAL_REFRESH_SECONDS = 0.1  # between updates of a progress bar
LOG_FILE_REFRESH_SECONDS = 10  # the same, if standard error is not a terminal


@overload
def generate(
    recipe: str | Path | None = None,
    *,
    out: str | Path,
    progress: bool = True,
    dry_run: Literal[False] = False,
    **options: Any,
) -> DataSet: ...
@overload
def generate(
    recipe: str | Path | None = None,
    *,
    out: str | Path,
    progress: bool = True,
    dry_run: Literal[True],
    **options: Any,
) -> DryRun: ...
@overload
def generate(
    recipe: str | Path | None = None,
    *,
    out: str | Path,
    progress: bool = True,
    dry_run: bool,
    **options: Any,
) -> DataSet | DryRun: ...
def generate(
    recipe: str | Path | None = None,
    *,
    out: str | Path,
    progress: bool = True,
    dry_run: bool = False,
    **options: Any,
) -> DataSet | DryRun:
    """Generate a data set of questions, queries and answers.

    Args:
        recipe: The path of a YAML file of options.
        out: The output directory. An earlier data set there is replaced only when the new one is
            complete.
        progress: Whether to show progress bars on standard error.
        dry_run: Whether only to report the requests that the `paraphrase` option would send.
            Nothing is sent, and `out` is not changed.
        **options: Recipe keys, such as `db`, `n` and `templates`. They override the file's.

    Returns:
        The data set, or a `DryRun` if this call or the recipe file sets `dry_run`.

    Raises:
        EhrqaError: An option, template or source is invalid, or `out` cannot be written.
    """
    full_recipe = build_recipe(recipe, dry_run=dry_run, **options)
    if full_recipe.is_dry_run:
        return execute_dry_run(full_recipe, Path(out), progress=progress)
    return DataSet(Path(out), generate_dataset(full_recipe, Path(out), progress=progress))


@tune_process()
def generate_dataset(recipe: Recipe, out: Path, *, progress: bool = True) -> Manifest:
    """Write the data set of `recipe`, which must not be a dry run, and return its manifest."""
    assert not recipe.is_dry_run
    selected_templates = select_templates(recipe)
    library = load_concept_library(recipe.concepts)
    filenames = [get_split_path(out, split).name for split in SPLITS]
    filenames += [MANIFEST_FILENAME, CONVENTIONS_FILENAME]
    with (
        open_output_directory(out, "data set", filenames) as staging,
        ThreadPoolExecutor(resolve_job_count(recipe.jobs)) as executor,
    ):
        database = open_or_build_database(recipe, staging / SCRATCH_DIRECTORY_NAME, progress)
        target = build_compile_target(database, recipe.dialect, recipe.min_support, library)
        selection = add_composed_templates(recipe, selected_templates, target)
        recipe, selected_templates = selection.recipe, selection.templates

        copy_task = executor.submit(copy_database, database, staging, use_hard_links=not recipe.db)
        plan, sampling = _sample_questions(recipe, selected_templates, database, target, progress)
        plan.notices.extend(selection.notices)
        copy_task.result()
        if not all(template.is_builtin for template in plan.templates.values()):
            check_user_defined_templates(plan, sampling, database, target)

        options = RenderOptions(target, recipe.seed, recipe.wording_split, recipe.train_wordings)
        with _track_step("Writing", sum(sampling.final_quotas.values()), progress) as on_progress:
            written = write_records(staging, plan, sampling, options, executor, on_progress)
        if any(template.modality in NOTE_MODALITIES for template in plan.templates.values()):
            write_notes(database, staging)

        manifest = build_manifest(recipe, database.description, plan, sampling, written)
        check_criteria_in_train(recipe, selected_templates, manifest)
        builtin_ids = {template.id for template in selected_templates if template.is_builtin}
        conventions = build_conventions(database, manifest, builtin_ids)
        checksums = manifest.checksums | write_conventions(staging, conventions)
        manifest = manifest.model_copy(update={"checksums": checksums})
        manifest_json = manifest.model_dump_json(indent=1) + "\n"
        (staging / MANIFEST_FILENAME).write_text(manifest_json, encoding="utf-8")
    return manifest


def _sample_questions(
    recipe: Recipe,
    selected_templates: list[Template],
    database: Database,
    target: CompileTarget,
    progress: bool,
) -> tuple[GenerationPlan, SamplingResult]:
    """Compile and paraphrase the templates, then run the pipeline until the quotas are filled."""
    spec_by_partition = {
        partition: PartitionSpec.from_database(database, partition, target, recipe.timeout)
        for partition in PARTITIONS
    }
    with start_workers(recipe.jobs, recipe.scheduler) as workers:

        def prefetch_pools(template: CompiledTemplate) -> None:
            for spec in spec_by_partition.values():
                workers.prefetch_pools(template, spec)

        plan = build_plan(recipe, selected_templates, target, on_compiled=prefetch_pools)
        if recipe.paraphrase:
            former_wordings = find_former_wordings(plan, selected_templates, target)
            paraphrased = paraphrase_templates(plan.templates, recipe.paraphrase, former_wordings)
            plan = replace(
                plan,
                templates=paraphrased.templates,
                notices=[*plan.notices, paraphrased.summary],
                paraphrase_stats=paraphrased.manifest_section,
            )
        with _track_step("Answering", plan.question_count, progress) as on_progress:
            return plan, fill_quotas(plan, spec_by_partition, recipe.seed, workers, on_progress)


@contextmanager
def _track_step(title: str, total: int, progress: bool) -> Iterator[Callable[[int], None]]:
    """Show a step's progress bar and log its duration. Yields a setter for the completed count."""
    interval = TERMINAL_REFRESH_SECONDS if sys.stderr.isatty() else LOG_FILE_REFRESH_SECONDS
    start_time = time.perf_counter()
    with ProgressBar(
        desc=title, total=total, unit=" questions", disable=not progress, mininterval=interval
    ) as bar:

        def set_completed_count(count: int) -> None:
            bar.update(count - bar.n)

        yield set_completed_count
    logger.info("%s %d questions took %.1f s", title, total, time.perf_counter() - start_time)
