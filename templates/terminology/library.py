"""Load the built-in concept files and a user's, and check the references between their entries."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from templates.common.errors import EhrqaError
from templates.common.paths import BUILTIN_CONCEPTS_DIRECTORY
from templates.common.suggestions import format_suggestion
from templates.common.yaml_file import YamlFile, read_yaml
from templates.language.loader import find_template_files
from templates.terminology.drug_lexicon import DrugLexicon
from templates.terminology.matching import ANY_ROUTE, ConceptMatcher, IncludedConcept, Membership
from templates.terminology.model import Concept, ConceptFile

_LIST_KEYS = [key for key, field in Concept.model_fields.items() if field.default == []]
_TEMPLATE_FILE_KEYS = {"id", "question", "templates"}


@dataclass(frozen=True, eq=False)
class ConceptLibrary:
    """The concepts of a run by name, and the drug names that they can recognise."""

    matchers: Mapping[str, ConceptMatcher]
    lexicon: DrugLexicon
    location_by_name: Mapping[str, str]  # `file:line` of each concept that a file defines

    @property
    def kinds(self) -> list[str]:
        """The kinds that have a concept."""
        return sorted({matcher.concept.kind for matcher in self.matchers.values()})

    def get_matcher(self, name: str) -> ConceptMatcher:
        """Return the matcher of the concept `name`. Raises `EhrqaError` if there is none."""
        if name not in self.matchers:
            raise EhrqaError(f"unknown concept '{name}'. {format_suggestion(name, self.matchers)}")
        return self.matchers[name]

    def add_concepts(self, concepts: Mapping[str, Concept]) -> ConceptLibrary:
        """Return a copy with `concepts`, which must not include other concepts."""
        matchers = {name: ConceptMatcher(name, c, self.lexicon) for name, c in concepts.items()}
        return replace(self, matchers={**self.matchers, **matchers})


def load_concept_library(paths: Iterable[str | Path] = ()) -> ConceptLibrary:
    """Return the built-in concepts, and those in the files or directories `paths`.

    A user's concept replaces a built-in one of the same name. Raises `EhrqaError` if a file is
    invalid.
    """
    user_paths: dict[Path, Path] = {}
    for path in paths:
        if not (files := find_template_files(Path(path).expanduser())):
            raise EhrqaError(f"{path}: contains no concept file. Expected a .yaml file.")
        user_paths |= {file.resolve(): file for file in files}
    if not user_paths:
        return _load_builtin_library()
    return _build_library(list(map(read_yaml, user_paths.values())))


@cache
def _read_builtin_files() -> list[YamlFile]:
    return list(map(read_yaml, find_template_files(BUILTIN_CONCEPTS_DIRECTORY)))


@cache
def _load_builtin_library() -> ConceptLibrary:
    return _build_library([])


def _build_library(user_files: list[YamlFile]) -> ConceptLibrary:
    contents: list[ConceptFile] = []
    concepts: dict[str, Concept] = {}
    location_by_name: dict[str, str] = {}
    for files in (_read_builtin_files(), user_files):
        defined_names = set()
        for file in files:
            _check_file_layout(file)
            contents.append(content := file.parse_as(ConceptFile))
            for name, concept in _parse_concepts(file, content).items():
                location = file.get_location("concepts", name)
                if name in defined_names:
                    raise EhrqaError(
                        f"{location}: the concept '{name}' is also defined at "
                        f"{location_by_name[name]}. Rename one of them."
                    )
                defined_names.add(name)
                concepts[name], location_by_name[name] = concept, location
    lexicon = DrugLexicon(contents)
    matchers: dict[str, ConceptMatcher] = {}
    for name, location in location_by_name.items():
        try:
            _check_lexicon_references(concepts[name], lexicon)
            _build_matcher(name, concepts, lexicon, matchers)
        except EhrqaError as error:
            raise EhrqaError(f"{location}: {error}") from None
    return ConceptLibrary({name: matchers[name] for name in concepts}, lexicon, location_by_name)


def _check_file_layout(file: YamlFile) -> None:
    """Raise `EhrqaError` for a template file, or for concepts outside the key `concepts`."""
    entries = file.data if isinstance(file.data, list) else [file.data]
    if any(isinstance(entry, dict) and entry.keys() & _TEMPLATE_FILE_KEYS for entry in entries):
        raise EhrqaError(
            f"{file.path}: this is a template file, not a concept file. Pass it with --templates."
        )
    for key, value in file.data.items() if isinstance(file.data, dict) else ():
        if key not in ConceptFile.model_fields and isinstance(value, dict) and "kind" in value:
            raise EhrqaError(
                f"{file.get_location(key)}: unknown key '{key}'. Concepts go under the top-level "
                "key 'concepts', and their shared keys under 'defaults'."
            )


def _parse_concepts(file: YamlFile, content: ConceptFile) -> dict[str, Concept]:
    """Return the file's concepts. A list in `defaults` is added to each concept's own list."""

    def to_list(value: Any) -> list[Any]:
        return value if isinstance(value, list) else [] if value is None else [value]

    def apply_defaults(entry: dict[str, Any]) -> dict[str, Any]:
        merged = content.defaults | entry
        for key in _LIST_KEYS:
            if values := [*to_list(entry.get(key)), *to_list(content.defaults.get(key))]:
                merged[key] = values
        return merged

    for key in sorted(content.defaults.keys() - Concept.model_fields.keys()):
        hint = format_suggestion(key, Concept.model_fields)
        raise EhrqaError(f"{file.get_location('defaults', key)}: unknown key '{key}'. {hint}")

    entries = {name: apply_defaults(entry) for name, entry in content.concepts.items()}
    return replace(file, data={"concepts": entries}).parse_as(dict[str, Concept], "concepts")


def _check_lexicon_references(concept: Concept, lexicon: DrugLexicon) -> None:
    for name in (*concept.ingredients, *concept.borderline.ingredients):
        if name.casefold() not in lexicon.ingredients:
            raise EhrqaError(
                f"unknown ingredient '{name}'. {format_suggestion(name, lexicon.ingredients)} "
                "To add one, list it under the file's top-level key 'ingredients'."
            )
    for name in concept.routes:
        if name not in (ANY_ROUTE, *lexicon.route_types):
            hint = format_suggestion(name, lexicon.route_types)
            raise EhrqaError(f"unknown type of route '{name}'. {hint}")


def _build_matcher(
    name: str,
    concepts: Mapping[str, Concept],
    lexicon: DrugLexicon,
    matchers: dict[str, ConceptMatcher],
    ancestors: tuple[str, ...] = (),
) -> ConceptMatcher:
    """Return the matcher of `name`. Add it, and those of included concepts, to `matchers`."""
    if name in ancestors:
        raise EhrqaError(f"the concept '{name}' includes itself.")
    if name in matchers:
        return matchers[name]
    concept = concepts[name]
    included = []
    for members, level in ((concept, Membership.CORE), (concept.borderline, Membership.BORDERLINE)):
        for other in members.concepts:
            if other not in concepts:
                raise EhrqaError(f"unknown concept '{other}'. {format_suggestion(other, concepts)}")
            if concepts[other].kind != concept.kind:
                raise EhrqaError(f"the kind of '{other}' is not '{concept.kind}'.")
            matcher = _build_matcher(other, concepts, lexicon, matchers, (*ancestors, name))
            included.append(IncludedConcept(_override_qualifiers(matcher, concept, lexicon), level))
    matchers[name] = ConceptMatcher(name, concept, lexicon, included)
    return matchers[name]


def _override_qualifiers(
    matcher: ConceptMatcher, outer: Concept, lexicon: DrugLexicon
) -> ConceptMatcher:
    """Return `matcher` with the `routes` and `units` of the concept `outer`, if that has any."""
    update = {key: value for key in ("routes", "units") if (value := getattr(outer, key))}
    if not update:
        return matcher
    included = [
        IncludedConcept(_override_qualifiers(inner, outer, lexicon), max_level)
        for inner, max_level in matcher.included
    ]
    concept = matcher.concept.model_copy(update=update)
    return ConceptMatcher(matcher.name, concept, lexicon, included)
