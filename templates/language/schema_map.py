"""The schema map model: which tables and columns of a database hold each kind and role."""

from typing import Any, Literal

from pydantic import model_validator

from templates.common.paths import BUILTIN_MAPS_DIRECTORY
from templates.common.yaml_file import StrictModel, read_yaml

# How exactly the times of a kind are known: to the second, to the day, or only by their visit.
Precision = Literal["second", "day", "visit"]
CODE_ROLE = "icd_code"  # the role of a diagnosis's ICD-9 or ICD-10 code
# For each role that holds an id, the kind that has one row per id.
PARENT_KIND_BY_ROLE = {
    "patient": "patient",
    "visit": "admission",
    "stay": "icu_stay",
    "note": "note",
}


class LookupJoin(StrictModel):
    """A join to a lookup table. Each row of the kind matches exactly one of its rows."""

    table: str
    on: str
    optional: bool = False  # a row may match none; the roles from this table are then NULL


class Kind(StrictModel):
    """The table and columns of one kind. In a file, any key that is not a field names a role.

    A role is a DuckDB expression. Unqualified columns belong to `table`. The columns of a joined
    table are qualified with the name of the join.
    """

    table: str
    roles: dict[str, str]
    joins: dict[str, LookupJoin] = {}
    where: str | None = None
    precision: Precision = "second"
    some_dates_only: bool = False  # a time of midnight may mean that only the date is known
    words: dict[str, str] = {}

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        fields = {key: value for key, value in data.items() if key in cls.model_fields}
        roles = {key: value for key, value in data.items() if key not in cls.model_fields}
        if isinstance(joins := fields.get("joins"), dict):
            fields["joins"] = {
                name: _expand_join_shorthand(name, join) for name, join in joins.items()
            }
        return {**fields, "roles": {**(fields.get("roles") or {}), **roles}}


def _expand_join_shorthand(name: str, join: Any) -> Any:
    """Expand `table: column`, where both tables have the column, and `table: condition`."""
    if isinstance(join, str):
        return {"table": name, "on": f"{name}.{join} = {join}" if join.isidentifier() else join}
    return {"table": name, **join} if isinstance(join, dict) else join


class SchemaMap(StrictModel):
    """The kinds of one database, and the limits of what its data can show."""

    name: str
    kinds: dict[str, Kind]
    deidentified: bool = False  # whether ids, dates and values may be published in a release
    visits_ordered: bool = True  # whether the order of a patient's visits is known
    # The number of days after a patient's last discharge during which every death is recorded.
    followed_days: int | None = None

    @property
    def db_id(self) -> str:
        """The database's id in records and exports: `name`, with underscores for hyphens."""
        return self.name.replace("-", "_")


def load_builtin_map(name: str) -> SchemaMap:
    """Load the built-in schema map `name`, such as "mimic-iv"."""
    return read_yaml(BUILTIN_MAPS_DIRECTORY / f"{name}.yaml").parse_as(SchemaMap)
