"""Parse and validate a user's map file: a schema map with options for reading its tables."""

from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Literal

from pydantic import NaiveDatetime

from generator.sources.user_map.roles import load_builtin_roles
from generator.tabular.parse_options import ParseOptions
from templates.common.errors import EhrqaError
from templates.common.yaml_file import YamlFile, read_yaml
from templates.language.schema_map import CODE_ROLE, SchemaMap

ColumnType = Literal["text", "id", "integer", "number", "time", "flag"]

# An unknown name that is at least this similar to a built-in one is reported as a misspelling.
MIN_KIND_SIMILARITY = 0.8
MIN_ROLE_SIMILARITY = 0.75


class UserMap(SchemaMap):
    """The content of a map file.

    Attributes:
        name: The database's name. The default is the file's stem.
        reading: The conventions for parsing cells.
        columns: Explicit types by table and column, which override the types implied by roles.
        shift: Whether to shift each patient's times.
        now: "Now" if times are not shifted. The default is the end of the last day in the data.
    """

    name: str = ""
    reading: ParseOptions = ParseOptions()
    columns: dict[str, dict[str, ColumnType]] = {}
    shift: bool = False
    now: NaiveDatetime | None = None


@dataclass(frozen=True)
class MapFile:
    """A parsed map with its YAML source, which supplies line numbers for errors."""

    yaml_file: YamlFile
    user_map: UserMap

    def create_error(self, message: str, *key_path: str) -> EhrqaError:
        """Return an error that prefixes `message` with the `file:line` of the YAML `key_path`."""
        return EhrqaError(f"{self.yaml_file.get_location(*key_path)}: {message}")


def read_map_file(path: Path) -> MapFile:
    """Parse the map at `path`. Raise EhrqaError for any error that is detectable without data."""
    yaml_file = read_yaml(path)
    user_map = yaml_file.parse_as(UserMap)
    map_file = MapFile(yaml_file, user_map)
    if user_map.shift and user_map.now:
        raise map_file.create_error(
            "`shift: true` determines now, so `now` cannot be set. Remove `now` or `shift`.", "now"
        )
    if not any("patient" in kind.roles for kind in user_map.kinds.values()):
        raise map_file.create_error(
            "no kind has the role `patient`. Set it to the patient id column.", "kinds"
        )
    _check_kinds_and_roles(map_file)
    return map_file


def _check_kinds_and_roles(map_file: MapFile) -> None:
    """Reject misspelled names and missing roles. Other names are valid, for users' templates."""
    builtin_roles_by_kind = load_builtin_roles()
    builtin_roles = set().union(*builtin_roles_by_kind.values())
    for kind_name, kind in map_file.user_map.kinds.items():
        if kind_name not in builtin_roles_by_kind and (
            matches := get_close_matches(
                kind_name.lower(), builtin_roles_by_kind, n=1, cutoff=MIN_KIND_SIMILARITY
            )
        ):
            message = f"unknown kind '{kind_name}'. Did you mean '{matches[0]}'?"
            raise map_file.create_error(message, "kinds", kind_name)
        # A misspelled field, such as `tabel`, is parsed as a role.
        # A custom role such as `icd9_code` is not a misspelling of `CODE_ROLE`.
        known_keys = sorted({*builtin_roles, *type(kind).model_fields} - {CODE_ROLE})
        for role in sorted(kind.roles.keys() - builtin_roles):
            matches = get_close_matches(role.lower(), known_keys, n=1, cutoff=MIN_ROLE_SIMILARITY)
            if matches:
                message = f"unknown role '{role}'. Did you mean '{matches[0]}'?"
                raise map_file.create_error(message, "kinds", kind_name, role)
        required_roles = {"patient", "time"} | ({"visit"} if kind_name == "admission" else set())
        required_roles &= builtin_roles_by_kind.get(kind_name, set())
        if missing_roles := required_roles - kind.roles.keys():
            message = f"'{kind_name}' needs the role `{min(missing_roles)}`. Set it to a column."
            raise map_file.create_error(message, "kinds", kind_name)
