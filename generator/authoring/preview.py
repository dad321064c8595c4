"""`ehrqa templates preview`: a template's first questions, and its drop reasons."""

import json
import logging
import textwrap
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

import polars as pl

from generator.authoring.listing import TemplateSelectors, normalize_selectors
from generator.authoring.sample_database import open_database_or_sample
from generator.authoring.template_sampler import TemplateSample, TemplateSampler
from generator.generation.recipe import build_recipe
from generator.storage.records import (
    OPTIONAL_FIELD_NAMES,
    RECORD_FIELD_NAMES,
    Record,
    build_records_frame,
)
from stages.sampling.survival import format_survival
from templates.common.errors import EhrqaError, UnsupportedTemplateError
from templates.common.suggestions import format_suggestion
from templates.compiler.compile import compile_template
from templates.compiler.dialects import Dialect
from templates.compiler.union_schema import format_skip_reason
from templates.composition.selection import select_structures
from templates.language.loader import (
    Template,
    is_composed_selector,
    is_glob,
    is_path_selector,
    load_templates,
)
from templates.terminology.library import load_concept_library

logger = logging.getLogger(f"ehrqa.{__name__}")

COMPOSED_PREVIEW_COUNT = 5  # the number of templates that a glob of composed ids draws
MAX_REPORTED_SKIPS = 8
MAX_FIELD_WIDTH = 300


@dataclass(frozen=True)
class Preview:
    """The result of `preview_template`. Its `repr` is `text`.

    Attributes:
        records: The sampled records, with the same columns as `load` returns.
        dropped: The number of dropped candidates for each template and drop reason, in the
            columns `template_id`, `reason` and `candidates`.
        survival: For each template and kind of mutant, the number of mutants of the sampled
            questions and how many have the question's answer, in the columns `template_id`,
            `kind`, `mutants` and `survivors`.
        text: The report that `ehrqa templates preview` prints.
    """

    records: pl.DataFrame
    dropped: pl.DataFrame
    survival: pl.DataFrame
    text: str

    def __repr__(self) -> str:
        return self.text


def preview_template(
    template: str | Path,
    *,
    templates: TemplateSelectors = (),
    db: str | Path | None = None,
    concepts: TemplateSelectors = (),
    n: int = 5,
    seed: int = 0,
    dialect: Dialect = "sqlite",
    min_support: int | None = None,
) -> Preview:
    """Sample the first questions that `generate` would produce from a template.

    Args:
        template: A template id, a glob of ids or a template file.
        templates: The template files or directories in which to search for the id. By default,
            the built-in templates.
        db: A directory that `build` wrote. By default, the sample hospital, which is built on
            first use and cached.
        concepts: Concept files or directories to add to the built-in ones.
        n: The number of questions per template.
        seed: The seed of every random choice.
        dialect: The SQL dialect of the queries.
        min_support: The number of distinct patients that a cohort's ranking, rate or mean needs.
            The default is 5.

    Returns:
        The questions, and the reasons why other candidates were dropped.

    Raises:
        EhrqaError: No template matches, a template or `min_support` is invalid, or the database
            supports none of the matching templates.
    """
    min_support = build_recipe(min_support=min_support).min_support
    selected_templates = _select_templates(str(template), normalize_selectors(templates))
    logger.info("Previewing %d templates", len(selected_templates))
    records: list[Record] = []
    drop_rows: list[tuple[str, str, int]] = []
    survival_rows: list[tuple[str, str, int, int]] = []
    sections, skip_messages = [], []
    library, database = (
        load_concept_library(normalize_selectors(concepts)),
        open_database_or_sample(db),
    )
    with TemplateSampler(database, dialect, min_support=min_support, library=library) as sampler:
        if is_composed_selector(str(template)):
            selectors = [str(template), *normalize_selectors(templates)]
            count = COMPOSED_PREVIEW_COUNT if is_glob(str(template)) else 0
            structures = select_structures(selectors, sampler.target, count, seed)
            selected_templates = [structure.build_template() for structure in structures]
        for selected in selected_templates:
            logger.debug("Sampling template %s", selected.id)
            try:
                compiled = compile_template(selected, sampler.target)
                sample = sampler.sample_questions(compiled, n, seed)
            except UnsupportedTemplateError as error:
                skip_reason = format_skip_reason(error, sampler.target.schema)
                skip_messages.append(f"'{selected.id}' is left out: {skip_reason}")
                continue
            json_lines = sampler.render_json_lines(sample, "shared", seed)
            sample_records = [json.loads(line) for line in json_lines]
            records += sample_records
            drop_rows += [
                (selected.id, reason, count) for reason, count in sample.drop_counts.most_common()
            ]
            survival_rows += [
                (selected.id, kind, mutant_count, survivor_count)
                for kind, survival in sample.compute_survival(is_kept=True).items()
                for _, survivor_count, mutant_count in survival.list_counts()
            ]
            sections.append(_format_sample(sample, sample_records))
    if not sections:
        hint = "To use another database, pass --db."
        raise EhrqaError("\n".join([*skip_messages[:MAX_REPORTED_SKIPS], hint]))
    drop_schema = {"template_id": pl.String, "reason": pl.String, "candidates": pl.Int64}
    survival_schema = {
        "template_id": pl.String,
        "kind": pl.String,
        "mutants": pl.Int64,
        "survivors": pl.Int64,
    }
    return Preview(
        records=build_records_frame(records),
        dropped=pl.DataFrame(drop_rows, schema=drop_schema, orient="row"),
        survival=pl.DataFrame(survival_rows, schema=survival_schema, orient="row"),
        text="\n\n".join([*sections, *skip_messages]),
    )


def _select_templates(pattern: str, selectors: list[str]) -> list[Template]:
    """Return the templates that `pattern` selects, searching `selectors` if it is a glob of ids."""
    if not selectors or is_path_selector(pattern) or is_composed_selector(pattern):
        return load_templates([pattern])
    templates = load_templates(selectors)
    if matches := [template for template in templates if fnmatchcase(template.id, pattern)]:
        return matches
    raise EhrqaError(
        f"No template id in {', '.join(selectors)} matches '{pattern}'. "
        + format_suggestion(pattern, [template.id for template in templates])
    )


def _format_sample(sample: TemplateSample, records: list[Record]) -> str:
    template = sample.template
    answer_type = template.answer_type or "unanswerable"
    lines = [
        f"{template.id} ({template.modality}, {template.scope}, {answer_type}) "
        f"at {template.location}"
    ]
    if not records:
        return "\n".join([*lines, f"No question: {sample.format_empty_reason()}."])
    for record in records:
        lines += ["", *_format_record(record)]
    drops = "; ".join(f"{reason} {count:,}" for reason, count in sample.drop_counts.most_common())
    usable_count = sample.candidate_count - sample.drop_counts.total()
    lines += [
        "",
        f"{usable_count:,} of {sample.candidate_count:,} candidates are usable. "
        f"Dropped: {drops or 'none'}.",
    ]
    for label, is_kept in (("these questions", True), ("all valid candidates", False)):
        if survival_lines := format_survival(sample.compute_survival(is_kept=is_kept)):
            lines.append(f"Mutants that survive in {label}: {'; '.join(survival_lines)}.")
    return "\n".join(lines)


def _format_record(record: Record) -> list[str]:
    lines = [f"Q: {record['question']}"]
    if record["query"]:
        lines.append(f"SQL: {record['query']}")
    extra_fields = {
        name: value
        for name, value in record.items()
        if name not in RECORD_FIELD_NAMES and (value or name not in OPTIONAL_FIELD_NAMES)
    }
    for label, value in {"A": record["answer"], **extra_fields}.items():
        value_json = json.dumps(value, ensure_ascii=False)
        lines.append(f"{label}: {textwrap.shorten(value_json, MAX_FIELD_WIDTH)}")
    return lines
