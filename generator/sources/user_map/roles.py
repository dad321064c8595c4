"""The roles that ehrqa recognizes in a user's map, and their column types."""

from functools import cache

from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX
from templates.common.sql_quoting import quote_identifier
from templates.compiler.kind_resolution import TIME_ROLES
from templates.language.schema_map import load_builtin_map

ID_ROLES = ("patient", "visit", "stay", "event")
KEY_ROLE_BY_KIND = {"patient": "patient", "admission": "visit", "icu_stay": "stay"}
STAY_KIND_BY_ID_ROLE = {"visit": "admission", "stay": "icu_stay"}
# `generator.tabular.cell_parsing` defines these types.
COLUMN_TYPE_BY_ROLE = {
    **dict.fromkeys(ID_ROLES, "ID"),
    **dict.fromkeys(TIME_ROLES, "TIMESTAMP"),
    **dict.fromkeys(("value", "low", "high", "cost"), "DOUBLE"),
    **dict.fromkeys(("age", "exact_age"), "BIGINT"),
    **dict.fromkeys(("emergency", "died"), "FLAG"),
}
# A user's map may have these as custom names, so a similar one, such as `hospital_id`, is valid.
_CUSTOM_NAMES = frozenset({"ward_stay", "hospital"})


def format_membership_column(kind_name: str) -> str:
    """Return the SQL name of the internal column that says whether a row is of the kind."""
    return quote_identifier(f"{INTERNAL_COLUMN_PREFIX}is_{kind_name}")


@cache
def load_builtin_roles() -> dict[str, set[str]]:
    """Return the roles of each kind that the built-in table templates use."""
    roles_by_kind: dict[str, set[str]] = {}
    for source in ("mimic-iv", "eicu"):
        for kind_name, kind in load_builtin_map(source).kinds.items():
            if kind_name not in _CUSTOM_NAMES:
                roles_by_kind.setdefault(kind_name, set()).update(kind.roles.keys() - _CUSTOM_NAMES)
    return roles_by_kind
