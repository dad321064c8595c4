"""`ehrqa templates lint`: load template files and schema maps, and report all their errors."""

import logging
import time
from pathlib import Path

import polars as pl

from generator.authoring.diagnostics import LintReport
from generator.authoring.listing import TemplateSelectors, normalize_selectors
from generator.authoring.sample_database import open_database_or_sample
from generator.authoring.template_linter import TemplateLinter
from generator.authoring.template_sampler import TemplateSampler
from generator.authoring.timed_engine import TimedBatchEngine
from stages.common.progress import ProgressBar
from templates.common.errors import EhrqaError
from templates.common.paths import BUILTIN_PACKS_DIRECTORY
from templates.common.yaml_file import read_yaml
from templates.composition.blocks import Blocks, load_blocks, read_block_file
from templates.language.loader import (
    Template,
    find_id_conflict,
    find_template_files,
    is_composed_selector,
    is_path_selector,
    load_templates,
    try_load_template_file,
)
from templates.terminology.library import ConceptLibrary, load_concept_library
lazy from generator.sources.user_map.reader import check_map

logger = logging.getLogger(f"ehrqa.{__name__}")


def lint_templates(
    templates: TemplateSelectors = (),
    *,
    db: str | Path | None = None,
    data: str | Path | None = None,
    concepts: TemplateSelectors = (),
    progress: bool = False,
) -> pl.DataFrame:
    """Check templates or schema maps, and return every error and warning.

    Each template is compiled for every dialect, sampled on a database and tested on its examples.

    Args:
        templates: One or more globs of template ids, template files, schema map files or
            directories. By default, all built-in templates.
        db: A directory that `build` wrote, on which the queries run. By default, the sample
            hospital, which is built on first use and cached.
        data: The tables to check a schema map against.
        concepts: Concept files or directories to add to the built-in ones.
        progress: Whether to show a progress bar.

    Returns:
        One row per diagnostic, with `file`, `line`, `severity` (`error` or `warning`), `message`
        and `templates`, the ids of the affected templates.

    Raises:
        EhrqaError: A selector matches nothing, or `data` is passed without a schema map.
    """
    return run_lint(normalize_selectors(templates), db, data, progress, concepts).to_frame()


def run_lint(
    selectors: list[str],
    db: str | Path | None,
    data: str | Path | None,
    progress: bool,
    concepts: TemplateSelectors = (),
) -> LintReport:
    """Run the checks of `lint_templates`, and return the diagnostics as a report."""
    start_time = time.perf_counter()
    report = LintReport()
    library = load_concept_library(normalize_selectors(concepts))
    templates = _load_selected_templates(
        selectors or [str(BUILTIN_PACKS_DIRECTORY)], Path(data) if data else None, library, report
    )
    templates = _deduplicate_templates(templates, report)
    report.checked_template_count = len(templates)
    logger.info("Loaded %d templates to lint", len(templates))
    if templates:
        database = open_database_or_sample(db)
        with TemplateSampler(database, engine_class=TimedBatchEngine, library=library) as sampler:
            linter = TemplateLinter(sampler, report)
            for template in ProgressBar(
                templates, "Linting", disable=None if progress else True, delay=2, leave=False
            ):
                logger.debug("Linting template %s", template.id)
                linter.check_template(template)
            logger.info("Comparing the templates and running their published queries")
            linter.run_final_checks()
    logger.info("Linted %d templates in %.1f s", len(templates), time.perf_counter() - start_time)
    return report


def _load_selected_templates(
    selectors: list[str], data: Path | None, library: ConceptLibrary, report: LintReport
) -> list[Template]:
    """Return the templates that load, and add the errors of the others to `report`.

    A selected file that is a schema map is checked against `data` instead.
    """
    templates: list[Template] = []
    block_paths: list[Path] = []
    has_schema_map = False
    for selector in selectors:
        if is_composed_selector(selector):
            raise EhrqaError(
                f"{selector}: lint checks criteria and measures in their files. To see composed "
                "questions, use `ehrqa templates preview`."
            )
        if not is_path_selector(selector):
            templates += load_templates([selector])
            continue
        paths = find_template_files(Path(selector).expanduser())
        if not paths or not paths[0].exists():
            raise EhrqaError(f"{selector}: no template file found. Check the path.")
        for path in paths:
            try:
                if _is_schema_map(path):
                    has_schema_map = True
                    for warning in check_map(path, data):
                        report.add_diagnostics(warning, f"{path}:1", severity="warning")
                else:
                    blocks = read_block_file(path)
                    templates += _load_template_file(path, blocks, library, report)
                    if blocks.criteria or blocks.measures or blocks.topics:
                        block_paths.append(path)
            except EhrqaError as error:
                report.add_diagnostics(error, f"{path}:1")
    if block_paths:
        try:
            load_blocks(block_paths).check_topics(library)  # ids and topics span files
        except EhrqaError as error:
            report.add_diagnostics(error, f"{block_paths[0]}:1")
    # A file that failed to parse may have been a schema map.
    if data and not has_schema_map and not report.template_ids_by_diagnostic:
        raise EhrqaError(
            "--data applies only to a schema map. To lint templates on your data, pass --db."
        )
    return templates


def _is_schema_map(path: Path) -> bool:
    document = read_yaml(path).data
    return isinstance(document, dict) and "kinds" in document


def _load_template_file(
    path: Path, blocks: Blocks, library: ConceptLibrary, report: LintReport
) -> list[Template]:
    templates, errors = try_load_template_file(path)
    templates += blocks.list_standalone_templates(library)
    if not (templates or errors or blocks.topics):
        errors = ["contains no template. Add one."]
    for error in errors:
        report.add_diagnostics(error, f"{path}:1")
    return templates


def _deduplicate_templates(templates: list[Template], report: LintReport) -> list[Template]:
    """Keep the first template with each id, and report any different template with that id."""
    template_by_id: dict[str, Template] = {}
    for template in templates:
        first_template = template_by_id.setdefault(template.id, template)
        if conflict := find_id_conflict(template, first_template):
            report.add_diagnostics(conflict, template.get_location("id"))
    return list(template_by_id.values())
