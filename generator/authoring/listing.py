"""`ehrqa templates list`: a summary of each template, computed without a database."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypedDict

lazy import polars as pl

from generator.authoring.template_index import load_or_build_index
from templates.common.errors import UnsupportedTemplateError
lazy from templates.compiler.resolved_template import ResolvedTemplate, find_question_slots
lazy from templates.compiler.union_schema import build_union_target
lazy from templates.composition.binding import compile_measure, name_clause_slots
lazy from templates.composition.selection import sample_structures
lazy from templates.composition.wordings import COHORT_SLOT, CohortDescriber
lazy from templates.language.jinja_rendering import locate_errors
lazy from templates.language.loader import Template, load_templates
lazy from templates.terminology.library import ConceptLibrary, load_concept_library

# A selector is a glob of template ids, a template file or a directory of template files.
TemplateSelectors = str | Path | Iterable[str | Path]


class TemplateSummary(TypedDict):
    """One row of `list_templates`, which documents the keys."""

    id: str
    family: str
    modality: str
    scope: str | None
    answer_type: str | None
    slots: list[str]
    question: str | None


def normalize_selectors(selectors: TemplateSelectors) -> list[str]:
    """Convert one selector, or an iterable of them, to a list of strings."""
    return [str(selectors)] if isinstance(selectors, str | Path) else list(map(str, selectors))


def list_templates(
    templates: TemplateSelectors = (), *, concepts: TemplateSelectors = ()
) -> pl.DataFrame:
    """List templates. No database is needed.

    Args:
        templates: One or more globs of template ids, template files or directories. By default,
            all built-in templates. A glob such as `composed.*` gives 20 composed templates.
        concepts: Concept files or directories to add to the built-in ones.

    Returns:
        One row per template, with `id`, `family`, `modality`, `scope`, `answer_type`, `slots` and
        `question`, which is the first wording with its slots masked. A template that no built-in
        schema map supports has no scope, slots or question.

    Raises:
        EhrqaError: A selector matches no template, or a template file is invalid.
    """
    schema = dict.fromkeys(TemplateSummary.__annotations__, pl.String())
    summaries = load_template_summaries(normalize_selectors(templates), concepts)
    return pl.DataFrame(summaries, schema=schema | {"slots": pl.List(pl.String)})


def load_template_summaries(
    selectors: list[str], concepts: TemplateSelectors = ()
) -> list[TemplateSummary]:
    """Summarize the selected templates, or all built-in ones, which are cached, if none is."""
    if selectors or concepts:
        return _summarize_templates(selectors, normalize_selectors(concepts))
    return load_or_build_index(lambda: _summarize_templates([], []))


def _summarize_templates(selectors: list[str], concept_paths: list[str]) -> list[TemplateSummary]:
    library = load_concept_library(concept_paths)
    composed = (structure.build_template() for structure in sample_structures(selectors))
    templates = (*load_templates(selectors), *composed)
    return [_summarize_template(template, library) for template in templates]


def _summarize_template(template: Template, library: ConceptLibrary) -> TemplateSummary:
    summary = TemplateSummary(
        id=template.id,
        family=template.family_name,
        modality=template.modality,
        scope=None,
        answer_type=None,
        slots=[],
        question=None,
    )
    try:
        if structure := template.structure:
            measure = compile_measure(structure.measure, build_union_target(library))
            clause_by_slot = name_clause_slots(structure)
            describer = CohortDescriber(clause_by_slot, structure)
            names = [*measure.question_slot_names, *clause_by_slot]
            summary["scope"], summary["answer_type"] = measure.scope, measure.answer_type
            summary["slots"] = [name for name in names if name != COHORT_SLOT]
            summary["question"] = describer.build_wordings(measure.wordings)[0].text
            return summary
        with locate_errors(template.get_location()):
            resolved = ResolvedTemplate(template, build_union_target(library))
            answer_type = resolved.render_answer_type() or "unanswerable"
            summary["scope"], summary["answer_type"] = resolved.scope, answer_type
            first_wording = resolved.render_wordings(max_count=1)[0]
    except UnsupportedTemplateError:
        return summary
    question_slots = find_question_slots(first_wording, template.modality)
    summary["slots"] = [name for name in resolved.slots if name in question_slots]
    summary["question"] = first_wording.text
    return summary


def format_template_table(summaries: list[TemplateSummary]) -> str:
    """Format `summaries` as aligned columns, with one line per template for use with grep."""
    return "\n".join(
        f"{summary['id']:<44} {summary['modality']:<11} "
        f"{summary['answer_type'] or '-':<8} {summary['question'] or '-'}"
        for summary in summaries
    )
