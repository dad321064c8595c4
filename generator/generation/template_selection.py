"""Select the templates of a recipe: first those in files, and then the composed ones."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

from generator.generation.recipe import Recipe
from generator.storage.manifest import Manifest
from stages.common.splits import SPLITS, Split
from templates.common.errors import EhrqaError
from templates.common.suggestions import format_suggestion
from templates.compiler.query import CompileTarget
from templates.composition.selection import find_held_out_structures, select_structures
from templates.language.loader import (
    Template,
    is_composed_selector,
    is_glob,
    load_builtin_templates,
    load_templates,
)


@dataclass(frozen=True)
class CompleteSelection:
    """All templates of a run. The `hold_out` of `recipe` includes the held-out combinations."""

    recipe: Recipe
    templates: list[Template]
    notices: list[str]


def select_templates(recipe: Recipe) -> list[Template]:
    """Load the templates that `recipe` selects, apart from composed ones, which need a database."""
    templates = load_templates(recipe.templates)
    composed_selectors = list(filter(is_composed_selector, recipe.templates))
    if not recipe.composed and (glob := next(filter(is_glob, composed_selectors), None)):
        raise EhrqaError(
            f"'{glob}' matches no template. Draw composed templates with --composed N."
        )
    has_composed = recipe.composed or composed_selectors
    # A glob that starts with a wildcard may be meant for composed ids, which are not yet drawn.
    if excluded_globs := [
        glob
        for glob in recipe.exclude_templates
        if not (has_composed and (is_composed_selector(glob) or is_glob(glob[:1])))
    ]:
        _check_globs("exclude_templates", excluded_globs, [*templates, *load_builtin_templates()])
    if not has_composed:
        _check_globs("hold_out", recipe.hold_out, templates)
    return [
        template
        for template in templates
        if not any(fnmatchcase(template.id, glob) for glob in recipe.exclude_templates)
    ]


def add_composed_templates(
    recipe: Recipe, templates: list[Template], target: CompileTarget
) -> CompleteSelection:
    """Return `templates` with the composed ones. Raises `EhrqaError` for an unused hold-out."""
    structures = select_structures(
        recipe.templates, target, recipe.composed, recipe.seed, recipe.exclude_templates
    )
    templates = [*templates, *(structure.build_template() for structure in structures)]
    if not templates:
        raise EhrqaError("No template is left. Exclude fewer, or use criteria with --composed N.")
    _check_globs("hold_out", recipe.hold_out, templates)
    notices = []
    if len(structures) < recipe.composed:
        notices.append(
            f"Drew {len(structures):,} of {recipe.composed:,} composed templates. Few others suit "
            "this database and match --templates."
        )
    if recipe.hold_out_combinations:
        ids, combinations = find_held_out_structures(
            structures, recipe.hold_out_combinations, recipe.seed
        )
        if not ids:
            raise EhrqaError(
                "hold_out_combinations: no pair of criteria is rare enough. Give a larger "
                "fraction, or draw more templates with --composed."
            )
        notices.append(
            f"Held {len(ids):,} composed templates out of train, which combine: "
            f"{'; '.join(' and '.join(names) for names in combinations)}."
        )
        recipe = recipe.model_copy(update={"hold_out": [*dict.fromkeys([*recipe.hold_out, *ids])]})
    return CompleteSelection(recipe, templates, notices)


def check_criteria_in_train(recipe: Recipe, templates: list[Template], manifest: Manifest) -> None:
    """Raise `EhrqaError` if a compositional split asks about a criterion that train lacks."""
    if not recipe.hold_out_combinations:
        return
    criteria_by_split: dict[Split, set[str]] = {split: set() for split in SPLITS}
    for template in templates:
        if template.structure and (stats := manifest.templates.get(template.id)):
            for split in filter(stats.splits.get, SPLITS):
                criteria_by_split[split].update(template.structure.criterion_ids)
    train_criteria = criteria_by_split.pop("train")
    missing_criteria = set().union(*criteria_by_split.values()) - train_criteria
    if train_criteria and missing_criteria:
        name = min(missing_criteria)
        raise EhrqaError(
            f"hold_out_combinations: the criterion '{name}' has no question in train, so the split "
            "would not be compositional. Increase -n or --composed, or add --exclude-templates "
            f"'composed.*{name}*'."
        )


def _check_globs(option: str, globs: list[str], templates: list[Template]) -> None:
    """Raise `EhrqaError` unless each of `globs` matches the id of one of `templates`."""
    template_ids = [template.id for template in templates]
    for glob in sorted(set(globs).difference(template_ids)):
        if not any(fnmatchcase(template_id, glob) for template_id in template_ids):
            hint = format_suggestion(glob, template_ids)
            raise EhrqaError(f"{option}: '{glob}' matches no selected template. {hint}")
