"""The plan of a run: the templates that a recipe gets on a database, and their shared quotas."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from generator.generation.notices import (
    format_custom_name_notices,
    format_exclusion_notices,
    format_missing_modality_notice,
    format_no_templates_error,
    format_support_notices,
    format_unclassified_name_notices,
)
from generator.generation.recipe import Recipe, apportion_total
from stages.common.splits import Split
from stages.rendering.wordings import append_wordings
from stages.sampling.quotas import QuotaGroup, build_quota_groups
from stages.selection import TemplateExclusion, compile_supported_templates
from templates.common.errors import EhrqaError
from templates.common.modalities import DEFAULT_MODALITIES
from templates.common.yaml_file import read_yaml
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.query import CompileTarget
from templates.composition.selection import select_structures
from templates.language.loader import (
    Template,
    is_composed_selector,
    is_glob,
    is_path_selector,
    load_builtin_templates,
)
from templates.language.model import StringList
from templates.language.wordings import Wording, WordingRules, read_user_wordings
lazy from templates.migration.former_wordings import find_former_wording

logger = logging.getLogger(f"ehrqa.{__name__}")


@dataclass(frozen=True)
class Quota:
    """A number of one split's questions, to be divided evenly among some templates."""

    split: Split
    label: str  # a modality, "answerable" or "unanswerable", for messages
    question_count: int
    template_ids: tuple[str, ...]
    groups: tuple[QuotaGroup, ...]


@dataclass(frozen=True)
class GenerationPlan:
    """What a run will generate."""

    templates: dict[str, CompiledTemplate]  # by id, sorted
    exclusion_reasons: dict[str, str]  # by the id of each template that the database cannot support
    quotas: list[Quota]
    notices: list[str]  # for the closing summary
    paraphrase_stats: dict[str, Any] | None = None  # for the manifest, after the paraphrase step

    @property
    def question_count(self) -> int:
        """The number of questions requested, in all splits."""
        return sum(quota.question_count for quota in self.quotas)


def build_plan(
    recipe: Recipe,
    selected_templates: list[Template],
    target: CompileTarget,
    on_compiled: Callable[[CompiledTemplate], None] = lambda _: None,
) -> GenerationPlan:
    """Compile the selected templates that `target` supports, and divide the questions into quotas.

    `on_compiled` is called with each supported template as soon as it is compiled. Raises
    `EhrqaError` if no answerable template is supported.
    """
    start_time = time.perf_counter()
    compiled: dict[str, CompiledTemplate] = {}
    exclusions: dict[str, TemplateExclusion] = {}

    def compile_templates(templates: Iterable[Template]) -> None:
        supported, new_exclusions = compile_supported_templates(
            templates, target, on_compiled, recipe.templates
        )
        compiled.update({template.id: template for template in supported})
        exclusions.update(new_exclusions)

    requested_modalities = recipe.get_requested_modalities()
    modalities = requested_modalities or _get_default_modalities(selected_templates)
    answerable = [template for template in selected_templates if not template.family.unanswerable]
    compile_templates(template for template in answerable if template.modality in modalities)
    if not compiled and not requested_modalities:  # fall back on any modality that is supported
        compile_templates(
            template for template in answerable if template.modality not in modalities
        )
    if not compiled:
        raise EhrqaError(format_no_templates_error(exclusions, modalities))

    supported_modalities = {template.modality for template in compiled.values()}
    selected_modalities = {template.modality for template in selected_templates}
    notices = [
        format_missing_modality_notice(modality, selected_templates, exclusions)
        for modality in sorted(modalities - supported_modalities)
        if requested_modalities or modality in selected_modalities
    ]
    if recipe.unanswerable:
        compile_templates(
            template
            for template in _select_unanswerable_templates(
                selected_templates, compiled.keys(), recipe.exclude_templates
            )
            if template.modality in supported_modalities
        )
    notices += format_exclusion_notices(recipe, selected_templates, compiled.keys(), exclusions)
    notices += format_custom_name_notices(exclusions.values())
    notices += format_support_notices(compiled.values(), target.min_support)
    notices += format_unclassified_name_notices(recipe, compiled.values(), target.concepts)

    templates = dict(sorted(compiled.items()))
    if recipe.wordings:
        user_wordings, wording_notices = _read_wordings(
            recipe.wordings, recipe.templates, selected_templates, templates
        )
        templates = append_wordings(templates, user_wordings)
        notices += wording_notices
    exclusion_reasons = {name: exclusion.reason for name, exclusion in exclusions.items()}
    logger.info(
        "Compiled %d templates and excluded %d in %.1f s",
        len(templates),
        len(exclusions),
        time.perf_counter() - start_time,
    )
    return GenerationPlan(templates, exclusion_reasons, _build_quotas(recipe, templates), notices)


def find_former_wordings(
    plan: GenerationPlan, selected_templates: list[Template], target: CompileTarget
) -> dict[str, str | None]:
    """Return the first wording that each template of `plan` had in release 0.2.0, by id."""
    known = _index_known_templates(selected_templates)
    return {
        template_id: find_former_wording(known[template_id], target)
        for template_id in plan.templates
    }


def _index_known_templates(selected_templates: list[Template]) -> dict[str, Template]:
    return {template.id: template for template in (*load_builtin_templates(), *selected_templates)}


def _get_default_modalities(selected_templates: list[Template]) -> set[str]:
    user_defined = (template for template in selected_templates if not template.is_builtin)
    return {*DEFAULT_MODALITIES, *(template.modality for template in user_defined)}


def _select_unanswerable_templates(
    selected_templates: list[Template], compiled_ids: Collection[str], excluded_globs: list[str]
) -> list[Template]:
    """Return the selected unanswerable templates, or the built-in ones if none is selected.

    A built-in template whose original is not in the data set would be easy to recognize, so it is
    used only if there is no other.
    """
    selected_ids = {template.id for template in selected_templates}

    def resembles_dataset(template: Template) -> bool:
        if not (template.is_builtin and template.original_id):
            return True
        # An unchanged question stands in for an original that the database cannot answer.
        family, original = template.family, template.original_family
        is_unchanged = not family.edit and original and family.question == original.question
        return template.original_id in (selected_ids if is_unchanged else compiled_ids)

    candidates = [template for template in selected_templates if template.family.unanswerable]
    if not candidates:
        candidates = [
            template
            for template in load_builtin_templates()
            if template.family.unanswerable
            and not any(fnmatchcase(template.id, glob) for glob in excluded_globs)
        ]
    return list(filter(resembles_dataset, candidates)) or candidates


def _read_wordings(
    path: Path,
    selectors: list[str],
    selected_templates: list[Template],
    templates: dict[str, CompiledTemplate],
) -> tuple[dict[str, list[Wording]], list[str]]:
    known = _index_known_templates(selected_templates)
    rules_by_id = {
        template_id: WordingRules(
            template.wordings[0].text,
            template.valid_masks,
            known[template_id].family.slots.keys() - template.question_slot_names,
        )
        for template_id, template in templates.items()
    }
    # A composed template exists whether or not this run drew it.
    keys = read_yaml(path).parse_as(dict[str, StringList])
    composed_ids = [key for key in keys if is_composed_selector(key) and not is_glob(key)]
    files = filter(is_path_selector, selectors)
    structures = select_structures([*files, *composed_ids], None, count=0, seed=0)
    return read_user_wordings(path, rules_by_id, {*known, *(s.id for s in structures)})


def _build_quotas(recipe: Recipe, templates: dict[str, CompiledTemplate]) -> list[Quota]:
    """Return a quota for each requested modality and split, then each split's unanswerable one."""

    known_ids = {name for t in templates.values() for name in (t.id, t.original_id) if name}
    held_out_ids = known_ids.intersection(recipe.hold_out)  # there may be thousands
    for glob in filter(is_glob, recipe.hold_out):
        held_out_ids.update(name for name in known_ids if fnmatchcase(name, glob))

    def list_template_ids(split: Split, modality: str | None, answerable: bool) -> tuple[str, ...]:
        return tuple(
            template.id
            for template in templates.values()
            if modality in (None, template.modality)
            and bool(template.query) == answerable
            # An edit of a held-out template is held out too.
            and not (split == "train" and held_out_ids & {template.id, template.original_id})
        )

    def build_quota(split: Split, label: str, count: int, template_ids: tuple[str, ...]) -> Quota:
        groups = build_quota_groups(templates[template_id] for template_id in template_ids)
        return Quota(split, label, count, template_ids, groups)

    quotas = []
    unanswerable_counts: Counter[Split] = Counter()
    for (modality, split), total in recipe.compute_question_counts().items():
        fraction = recipe.get_unanswerable_fraction(split)
        unanswerable_count, answerable_count = apportion_total(total, [fraction, 1 - fraction])
        unanswerable_counts[split] += unanswerable_count
        template_ids = list_template_ids(split, modality, answerable=True)
        quotas.append(build_quota(split, modality or "answerable", answerable_count, template_ids))
    for split, count in unanswerable_counts.items():
        template_ids = list_template_ids(split, None, answerable=False)
        quotas.append(build_quota(split, "unanswerable", count, template_ids))
    return [quota for quota in quotas if quota.question_count]
