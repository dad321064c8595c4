"""Find the first wording that a template had in release 0.2.0.

That text identifies the template's entry in a paraphrase bank of that release. It is derived from
the frozen files in this directory, so rewording a built-in template or a phrase cannot change it.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from templates.common.errors import EhrqaError
from templates.common.yaml_file import StrictModel, read_yaml
from templates.compiler.query import CompileTarget
from templates.compiler.resolved_template import ResolvedTemplate
from templates.language.edits import apply_edit
from templates.language.loader import Template, load_builtin_templates
from templates.language.schema_map import Precision, SchemaMap

_DIRECTORY = Path(__file__).parent

type _Vocabulary = dict[str, dict[str, str]]


class _ConditionalWording(StrictModel):
    """A first wording, and what must be true of the schema map for it to apply."""

    text: str
    map: str | None = None
    precision: dict[str, list[Precision]] = {}
    visits_ordered: bool | None = None

    def matches_schema(self, schema: SchemaMap) -> bool:
        return (
            self.map in (None, schema.name)
            and self.visits_ordered in (None, schema.visits_ordered)
            and all(
                kind in schema.kinds and schema.kinds[kind].precision in precisions
                for kind, precisions in self.precision.items()
            )
        )


class _FormerWords(StrictModel):
    words: _Vocabulary
    maps: dict[str, _Vocabulary]  # by the name of a built-in map


def find_former_wording(template: Template, target: CompileTarget) -> str | None:
    """Return the first wording of `template` in release 0.2.0, on the database of `target`.

    Return None if the template did not exist, or if it is built in and has changed its meaning.
    For a user's template, the result is its present question with the phrases of that release.
    """
    if template.is_builtin:
        return _find_builtin_wording(template.id, target.schema)
    try:
        if _inherits_builtin_question(template):
            original = _find_builtin_wording(str(template.original_id), target.schema)
            if original and template.family.edit:
                return apply_edit([original], template.family.edit)[0]
            return original
        return _render_with_former_words(template, target)
    except EhrqaError:  # the template relies on a phrase or a wording that the release lacked
        return None


def _find_builtin_wording(template_id: str, schema: SchemaMap) -> str | None:
    """Return the first wording that a built-in template had in release 0.2.0, or None."""
    wordings = load_former_builtin_wordings().get(template_id, [])
    if isinstance(wordings, str):
        return wordings
    return next((wording.text for wording in wordings if wording.matches_schema(schema)), None)


def _inherits_builtin_question(template: Template) -> bool:
    original = template.original_family
    return (
        original is not None
        and template.family.question == original.question
        and any(builtin.family is original for builtin in load_builtin_templates())
    )


def _render_with_former_words(template: Template, target: CompileTarget) -> str:
    former = _load_former_words()
    words = _merge_vocabularies(former.words, template.pack.words)
    template = replace(template, pack=template.pack.model_copy(update={"words": words}))
    if (map_words := former.maps.get(target.schema.name)) is not None:
        kinds = {
            name: kind.model_copy(update={"words": map_words.get(name, {})})
            for name, kind in target.schema.kinds.items()
        }
        target = replace(target, schema=target.schema.model_copy(update={"kinds": kinds}))
    return ResolvedTemplate(template, target).render_wordings(max_count=1)[0].text


def _merge_vocabularies(base: _Vocabulary, overrides: _Vocabulary) -> _Vocabulary:
    return {name: base.get(name, {}) | overrides.get(name, {}) for name in base | overrides}


@cache
def load_former_builtin_wordings() -> Mapping[str, str | list[_ConditionalWording]]:
    """Return the first wording or wordings of each built-in template of release 0.2.0, by id."""
    file = read_yaml(_DIRECTORY / "wordings-0.2.0.yaml")
    return file.parse_as(dict[str, str | list[_ConditionalWording]])


@cache
def _load_former_words() -> _FormerWords:
    return read_yaml(_DIRECTORY / "words-0.2.0.yaml").parse_as(_FormerWords)
