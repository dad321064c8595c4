"""Messages that tell the user which templates a run leaves out, and why."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from textwrap import shorten

from generator.generation.recipe import Recipe
from stages.selection import TemplateExclusion
from templates.common.modalities import IMAGE_MODALITIES
from templates.compiler.compiled_template import CompiledTemplate
from templates.language.loader import Template
from templates.terminology.resolution import DatabaseConcepts

MAX_EXAMPLE_EXCLUSIONS = 4
MAX_ID_LIST_LENGTH = 300  # characters


def format_no_templates_error(
    exclusions: Mapping[str, TemplateExclusion], modalities: Collection[str]
) -> str:
    """Explain why no template of `modalities` is left."""
    if not exclusions:
        return f"No selected template has the modality {' or '.join(sorted(modalities))}."
    examples = "".join(
        f"\n  {template_id}: {exclusion.reason}"
        for template_id, exclusion in islice(exclusions.items(), MAX_EXAMPLE_EXCLUSIONS)
    )
    return f"This database supports none of the {len(exclusions)} selected templates.{examples}"


def format_missing_modality_notice(
    modality: str, selected_templates: list[Template], exclusions: Mapping[str, TemplateExclusion]
) -> str:
    """Explain why `modality` has no questions, by the most common exclusion of its templates."""
    exclusion_counts = Counter(
        exclusions[template.id]
        for template in selected_templates
        if template.modality == modality and template.id in exclusions
    )
    if not exclusion_counts:
        return f"No {modality} questions: no selected template has that modality."
    [(exclusion, _)] = exclusion_counts.most_common(1)
    reason = exclusion.reason
    if exclusion.lacks_kind and modality in IMAGE_MODALITIES:
        reason = f"the database has no image labels that support them ({reason})"
    return f"No {modality} questions: {reason}."


def format_exclusion_notices(
    recipe: Recipe,
    selected_templates: list[Template],
    used_ids: Collection[str],
    exclusions: Mapping[str, TemplateExclusion],
) -> list[str]:
    """Name every user-defined template that is not in `used_ids`, in one notice per reason."""
    ids_by_reason: dict[str, list[str]] = defaultdict(list)
    for template in selected_templates:
        if template.is_builtin or template.id in used_ids:
            continue
        if template.id in exclusions:
            reason = exclusions[template.id].reason
        elif template.family.unanswerable and not recipe.unanswerable:
            reason = "an unanswerable template needs --unanswerable SHARE"
        else:
            reason = f"no answerable '{template.modality}' questions are asked for"
        ids_by_reason[reason].append(template.id)
    return [
        f"Left out {shorten(', '.join(ids), MAX_ID_LIST_LENGTH, placeholder=' ...')}: {reason}"
        for reason, ids in ids_by_reason.items()
    ]


def format_custom_name_notices(exclusions: Iterable[TemplateExclusion]) -> list[str]:
    """Say how many unanswerable templates are left out because custom data could answer them."""
    names = [exclusion.custom_name for exclusion in exclusions if exclusion.custom_name]
    if not names:
        return []
    name_list = shorten(", ".join(sorted(set(names))), MAX_ID_LIST_LENGTH, placeholder=" ...")
    return [
        f"Left out {len(names)} unanswerable template(s) that the map's custom kinds or roles "
        f"could answer: {name_list}. The manifest says how to select them."
    ]


def format_unclassified_name_notices(
    recipe: Recipe, templates: Iterable[CompiledTemplate], concepts: DatabaseConcepts
) -> list[str]:
    """Say how many stored names are unclassified, if one of `templates` uses a concept."""
    if not any(template.term_sources or template.concept_definitions for template in templates):
        return []
    if not (names := concepts.list_unclassified_names()):
        return []
    options = "".join(f" --concepts {shlex.quote(str(path))}" for path in recipe.concepts)
    return [
        f"{len(names):,} stored name(s) are unclassified, so questions that they could change are "
        f"dropped. List them with: ehrqa concepts --unclassified --db DATA_SET{options}"
    ]


def format_support_notices(templates: Iterable[CompiledTemplate], min_support: int) -> list[str]:
    """Name each template to whose ranking, rate or mean `min_support` cannot be applied."""
    return [
        f"{template.location}: --min-support does not apply to '{template.id}', because {reason}. "
        "Add 'support' to the template."
        for template in templates
        if min_support > 1 and template.query and (reason := template.support.derivation_error)
    ]
