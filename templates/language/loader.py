"""Find template files, and expand their families into templates."""

import fnmatch
import logging
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from templates.common.errors import EhrqaError
from templates.common.modalities import MODALITIES
from templates.common.paths import BUILTIN_PACKS_DIRECTORY
from templates.common.suggestions import format_suggestion
from templates.common.yaml_file import MAX_REPORTED_ERRORS, KeyPath, YamlFile, read_yaml
from templates.language.edits import derive_family
from templates.language.jinja_rendering import (
    UndeclaredNameError,
    evaluate_condition,
    load_macros,
    locate_errors,
    render_jinja,
)
from templates.language.model import Family, PackPreamble
from templates.language.phrases import Vocabulary, build_phrase_context
lazy from templates.composition.structures import Structure

logger = logging.getLogger(f"ehrqa.{__name__}")

MAX_TEMPLATES_PER_FILE = 5_000
MAX_TEMPLATES_WITH_EDITS = 2 * MAX_TEMPLATES_PER_FILE
COMPOSED_PREFIX = "composed."
TEMPLATE_FILE_SUFFIXES = (".yaml", ".yml")


@dataclass(frozen=True)
class Template:
    """A family with one value for each of its `for_each` names."""

    id: str
    modality: str
    family: Family
    bindings: dict[str, Any]  # the value of each `for_each` name
    pack: PackPreamble
    file: YamlFile
    key_path: KeyPath  # of the family in `file`
    original_id: str | None = None  # the template that this one is derived from with `like`
    original_family: Family | None = None  # the family of that template
    structure: Structure | None = None  # set if it is composed; `family` is then its measure

    @property
    def family_name(self) -> str:
        """The family's id, with `*` for each part that varies."""
        return re.sub(r"\{%.*%\}|\{\{.*?\}\}", "*", self.family.id)

    @property
    def is_builtin(self) -> bool:
        """Whether the template is from a built-in pack."""
        return _is_builtin_path(self.file.path)

    @property
    def is_block(self) -> bool:
        """Whether it stands for a criterion or a measure, whose questions depend on the others."""
        return self.key_path[:1] in (("criteria",), ("measures",)) and not self.structure

    def get_location(self, *keys: str | int) -> str:
        """Return `file:line` of the family, or of the value at `keys` within it."""
        return self.file.get_location(*self.key_path, *keys)

    def build_jinja_context(self, overrides: Vocabulary | None = None) -> dict[str, Any]:
        """Return the `for_each` values and `words`. `overrides` replaces phrases of the pack."""
        return build_phrase_context(self.bindings, self.pack.words, overrides or {})

    def add_macros(self, context: Mapping[str, Any]) -> dict[str, Any]:
        """Return a copy of `context` with the pack's macros, which can read that context."""
        directory = None if self.is_builtin else self.file.path.parent
        with locate_errors(self.file.get_location("macros")):
            return {**context, **load_macros(self.pack.macros, context, directory)}


def load_templates(selectors: Iterable[str] = ()) -> list[Template]:
    """Return the selected templates, sorted by id. The default is all built-in templates.

    A selector is a file, a directory, or a glob of built-in template ids. Raises `EhrqaError` if
    a selector matches nothing, a file is invalid, or two templates have the same id.
    """
    template_by_id: dict[str, Template] = {}
    for selector in list(selectors) or ["*"]:
        for template in _select_templates(selector):
            existing = template_by_id.setdefault(template.id, template)
            if conflict := find_id_conflict(template, existing):
                raise EhrqaError(conflict)
    return sorted(template_by_id.values(), key=lambda template: template.id)


@cache
def load_builtin_templates() -> list[Template]:
    """Return all built-in templates. The list is cached, so do not modify it."""
    templates = _parse_builtin_template_files()
    return _expand_edits(templates, templates)


def load_template_file(path: Path) -> list[Template]:
    """Return the templates of one file. Raises `EhrqaError` if any family is invalid."""
    return _raise_on_errors(*try_load_template_file(path))


def try_load_template_file(path: Path) -> tuple[list[Template], list[str]]:
    """Return the valid templates of one file, and an error message for each invalid family.

    The file's edits apply to its own answerable templates and to the built-in ones. An error in
    the file as a whole, such as invalid YAML, raises `EhrqaError`.
    """
    templates, errors = _parse_template_file(path)
    if not any(template.family.like for template in templates):
        return templates, errors
    try:
        return _expand_edits(templates, [*_parse_builtin_template_files(), *templates]), errors
    except EhrqaError as error:
        unedited = [template for template in templates if not template.family.like]
        return unedited, [*errors, str(error)]


def find_template_files(path: Path) -> list[Path]:
    """Return the files that `path` names: a file, a directory, or a glob in its last part."""
    if "*" in path.name:
        return sorted(path.parent.glob(path.name))
    if path.is_dir():
        return sorted(
            file for file in path.rglob("[!.]*") if file.suffix.lower() in TEMPLATE_FILE_SUFFIXES
        )
    return [path]


def is_path_selector(selector: str) -> bool:
    """Return whether `selector` names files, as opposed to template ids."""
    return (
        selector.lower().endswith(TEMPLATE_FILE_SUFFIXES)
        or "/" in selector
        or Path(selector).is_dir()
    )


def is_composed_selector(selector: str) -> bool:
    """Return whether `selector` is the id of a composed template, or a glob of such ids."""
    return selector.startswith((COMPOSED_PREFIX, "composed*")) and not is_path_selector(selector)


def is_glob(selector: str) -> bool:
    """Return whether `selector` has a wildcard."""
    return bool(set(selector) & set("*?["))


def find_id_conflict(template: Template, existing: Template) -> str | None:
    """Return an error message for two templates with one id; None if they are the same template."""
    if template is existing or (
        (existing.key_path, existing.bindings) == (template.key_path, template.bindings)
        and existing.file.path.samefile(template.file.path)
    ):
        return None
    location = template.get_location("id")
    if existing.get_location() == template.get_location():
        return (
            f"{location}: for_each gives the id '{template.id}' twice. "
            "Include every for_each name in the id, as {{ name }}."
        )
    return (
        f"{location}: the id '{template.id}' is also used at {existing.get_location('id')}. "
        "Give each template a unique id."
    )


def _select_templates(selector: str) -> list[Template]:
    if is_path_selector(selector):
        files = find_template_files(Path(selector).expanduser())
        templates = [template for file in files for template in load_template_file(file)]
        packs = (_find_families(read_yaml(file))[0] for file in files)
        if templates or any(pack.criteria or pack.measures or pack.topics for pack in packs):
            return templates
        raise EhrqaError(
            f"{selector}: contains no template. Create one with `ehrqa templates new`."
        )
    if is_composed_selector(selector):
        return []  # `templates.composition.selection` selects these, for a database
    builtin_templates = load_builtin_templates()
    templates = [
        template for template in builtin_templates if fnmatch.fnmatchcase(template.id, selector)
    ]
    if templates:
        return templates
    hint = format_suggestion(selector, (template.id for template in builtin_templates))
    raise EhrqaError(
        f"No template id matches '{selector}'. {hint} See `ehrqa templates list`, or name your own "
        "file with --templates."
    )


@cache
def _is_builtin_path(path: Path) -> bool:
    return path.is_relative_to(BUILTIN_PACKS_DIRECTORY)


def _raise_on_errors(templates: list[Template], errors: list[str]) -> list[Template]:
    if errors:
        raise EhrqaError("\n".join(errors[:MAX_REPORTED_ERRORS]))
    return templates


@cache
def _parse_builtin_template_files() -> list[Template]:
    return [
        template
        for file in find_template_files(BUILTIN_PACKS_DIRECTORY)
        for template in _raise_on_errors(*_parse_template_file(file))
    ]


def _parse_template_file(path: Path) -> tuple[list[Template], list[str]]:
    """Return a file's templates, with edits not yet expanded, and its error messages."""
    file = read_yaml(path)
    pack, key_paths = _find_families(file)
    templates, errors = [], []
    for key_path in key_paths:
        try:
            with locate_errors(file.get_location(*key_path, "id")):
                family = file.parse_as(Family, *key_path)
                templates += list(_expand_family(family, pack, file, key_path))
        except EhrqaError as error:
            errors.append(str(error))
        if len(templates) > MAX_TEMPLATES_PER_FILE:
            raise EhrqaError(
                f"{file.get_location(*key_path)}: the file defines over "
                f"{MAX_TEMPLATES_PER_FILE:,} templates. Split it into several files."
            )
    logger.debug("Parsed %s: %d templates, %d errors", path, len(templates), len(errors))
    return templates, errors


def _find_families(file: YamlFile) -> tuple[PackPreamble, list[KeyPath]]:
    """Return the preamble and the key path of each family.

    A file is a list of families, a mapping with a `families` key, or a single family.
    """
    if isinstance(file.data, list):
        return PackPreamble(), [(index,) for index in range(len(file.data))]
    keys = set(file.data) if isinstance(file.data, dict) else set()
    if keys & PackPreamble.model_fields.keys() and "id" not in keys:
        pack = file.parse_as(PackPreamble)
        return pack, [("families", index) for index in range(len(pack.families))]
    if keys & Family.model_fields.keys():
        return PackPreamble(), [()]
    raise EhrqaError(
        f"{file.path}:1: not a template file. Expected a list of entries with 'id', 'question' and "
        "'sql', or such a list under 'families'. Create one with `ehrqa templates new`."
    )


def _expand_family(
    family: Family, pack: PackPreamble, file: YamlFile, key_path: KeyPath
) -> Iterator[Template]:
    """Yield a template for each combination of `for_each` values that `unless` does not skip."""
    if math.prod(map(len, family.for_each.values())) > MAX_TEMPLATES_PER_FILE:
        raise EhrqaError(
            f"for_each gives over {MAX_TEMPLATES_PER_FILE:,} templates. Split the family."
        )
    for values in product(*family.for_each.values()):
        bindings = dict(zip(family.for_each, values, strict=True))
        context = build_phrase_context(bindings, pack.words)
        try:
            with locate_errors(file.get_location(*key_path, "unless")):
                if family.unless and evaluate_condition(family.unless, context):
                    continue
            with locate_errors(file.get_location(*key_path, "id")):
                template_id = render_jinja(family.id, context)
                modality = render_jinja(family.modality, context)
            with locate_errors(file.get_location(*key_path, "quota")):
                rendered_family = _render_quota_group(family, context)
        except UndeclaredNameError as error:
            hint = format_suggestion(error.name, bindings)
            raise EhrqaError(f"'{error.name}' is not a for_each name. {hint}") from None
        if modality not in MODALITIES:
            location = file.get_location(*key_path, "modality")
            hint = format_suggestion(modality, MODALITIES)
            raise EhrqaError(f"{location}: unknown modality '{modality}'. {hint}")
        if not re.fullmatch(r"[\w.+-]+", template_id):
            raise EhrqaError(
                f"invalid id '{template_id}'. Use only letters, digits, '.', '_' and '-'."
            )
        yield Template(template_id, modality, rendered_family, bindings, pack, file, key_path)


def _render_quota_group(family: Family, context: dict[str, Any]) -> Family:
    """Return `family` with the group of its `quota` rendered. An empty group removes the limit."""
    if not family.quota:
        return family
    group = render_jinja(family.quota.group, context)
    quota = family.quota.model_copy(update={"group": group}) if group else None
    return family if quota == family.quota else family.model_copy(update={"quota": quota})


def _expand_edits(templates: list[Template], known_templates: list[Template]) -> list[Template]:
    """Replace each template that has `like` with one for each known template that it matches.

    An unanswerable template can also match a concept counterpart.
    """
    original_by_id = {
        template.id: template
        for template in known_templates
        if not (template.family.unanswerable or template.family.like)
    }
    counterparts = _derive_templates(
        [t for t in templates if t.family.is_concept_counterpart], original_by_id
    )
    edits = [t for t in templates if t.family.like and not t.family.is_concept_counterpart]
    known_counterparts = counterparts
    if edits and known_templates is not templates:
        known_counterparts = [
            *(t for t in load_builtin_templates() if t.family.is_concept_counterpart),
            *counterparts,
        ]
    original_by_id |= {counterpart.id: counterpart for counterpart in known_counterparts}
    underived = [template for template in templates if not template.family.like]
    return [*underived, *counterparts, *_derive_templates(edits, original_by_id)]


def _derive_templates(
    edits: list[Template], original_by_id: Mapping[str, Template]
) -> list[Template]:
    expanded: list[Template] = []
    for edit in edits:
        with locate_errors(edit.get_location("like")):
            original_ids = _match_ids(edit, edit.family.like, original_by_id)
            original_ids -= _match_ids(edit, edit.family.unlike, original_by_id)
            if not original_ids:
                hint = format_suggestion(edit.family.like[0], original_by_id)
                raise EhrqaError(f"'like' matches no answerable template. {hint}")
            if len(expanded) > MAX_TEMPLATES_WITH_EDITS:
                raise EhrqaError(
                    f"with its edits, the file defines over {MAX_TEMPLATES_WITH_EDITS:,} "
                    "templates. Use fewer edits."
                )
        for original_id in sorted(original_ids):
            expanded.append(_derive_template(edit, original_by_id[original_id]))
    return expanded


def _match_ids(edit: Template, globs: list[str], template_ids: Iterable[str]) -> set[str]:
    patterns = (render_jinja(glob, edit.build_jinja_context()) for glob in globs)
    return {match for pattern in patterns for match in fnmatch.filter(template_ids, pattern)}


def _derive_template(edit: Template, original: Template) -> Template:
    return replace(
        edit,
        id=f"{edit.id}.{original.id}",
        modality=original.modality,
        family=derive_family(edit.family, original.family),
        bindings=original.bindings | edit.bindings,
        pack=original.pack,
        original_id=original.id,
        original_family=original.family,
    )
