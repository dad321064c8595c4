"""The union of the built-in schema maps, which distinguishes a misspelling from missing data."""

from datetime import datetime
from functools import cache

from templates.common.errors import UnmappedNameError, UnsupportedTemplateError
from templates.common.paths import BUILTIN_MAPS_DIRECTORY
from templates.common.sql_quoting import quote_identifier
from templates.common.suggestions import format_suggestion
from templates.common.yaml_file import read_yaml
from templates.compiler.query import CompileTarget
from templates.language.schema_map import Kind, SchemaMap, load_builtin_map
from templates.terminology.hypothetical_items import list_hypothetical_items
from templates.terminology.library import ConceptLibrary, load_concept_library
from templates.terminology.resolution import DatabaseConcepts

_BASE_MAP_NAME = "mimic-iv"
_UNION_TARGET_NOW = datetime(2105, 12, 31, 23, 59)


@cache
def build_union_target(library: ConceptLibrary | None = None) -> CompileTarget:
    """Return a target for a hypothetical database with every built-in kind and role.

    It is MIMIC-IV, extended with whatever the other built-in maps have. Each concept of
    `library`, by default the built-in one, has a member.
    """
    base_map = load_builtin_map(_BASE_MAP_NAME)
    additional_kinds = [
        load_builtin_map(path.stem).kinds
        for path in sorted(BUILTIN_MAPS_DIRECTORY.glob("*.yaml"))
        if path.stem != _BASE_MAP_NAME
    ]
    additional_kinds += [
        read_yaml(path).parse_as(dict[str, Kind])
        for path in sorted(BUILTIN_MAPS_DIRECTORY.glob("parts/*.yaml"))
    ]
    union_kinds = dict(base_map.kinds)
    for kinds in additional_kinds:
        for name, kind in kinds.items():
            existing = union_kinds.get(name, kind)
            new_roles = {
                role: quote_identifier(role) for role in kind.roles if role not in existing.roles
            }
            union_kinds[name] = existing.model_copy(update={"roles": existing.roles | new_roles})
    schema = base_map.model_copy(update={"kinds": union_kinds})
    library = library or load_concept_library()
    concepts = DatabaseConcepts.from_items(library, list_hypothetical_items(library))
    return CompileTarget(schema, _UNION_TARGET_NOW, concepts=concepts)


def find_misspelled_name(error: UnsupportedTemplateError, schema: SchemaMap) -> str | None:
    """Return a message if `error` is about a name that neither `schema` nor a built-in map has."""
    if not isinstance(error, UnmappedNameError):
        return None
    all_kinds = [*schema.kinds.items(), *build_union_target().schema.kinds.items()]
    known_roles = {role for name, kind in all_kinds if name == error.kind for role in kind.roles}
    if not known_roles:
        hint = format_suggestion(error.kind, {name for name, _ in all_kinds})
        return f"no map has the kind '{error.kind}'. {hint}"
    if error.role and error.role not in known_roles:
        hint = format_suggestion(error.role, known_roles)
        return f"no map has the role '{error.role}' for '{error.kind}'. {hint}"
    return None


def format_skip_reason(error: UnsupportedTemplateError, schema: SchemaMap) -> str:
    """Return the reason that a template is left out, prefixed with its file and line."""
    return f"{error.location}: {find_misspelled_name(error, schema) or error}".removesuffix(".")
