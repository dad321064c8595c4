"""The distinct items of a kind, which are what concepts classify."""

from typing import NamedTuple

from templates.language.schema_map import CODE_ROLE, SchemaMap
from templates.terminology.model import DRUG_KIND


class StoredItem(NamedTuple):
    """One distinct combination of a kind's name, route or unit, and code. NULL is ""."""

    item: str
    qualifier: str = ""
    code: str = ""


def get_qualifier_role(kind: str) -> str:
    """Return the role that can rule out a row whose name belongs to a concept."""
    return "route" if kind == DRUG_KIND else "unit"


def list_item_roles(schema: SchemaMap, kind: str) -> list[str | None]:
    """Return the role for each field of `StoredItem`, or None where the kind lacks it."""
    roles = ("item", get_qualifier_role(kind), CODE_ROLE)
    return [role if role in schema.kinds[kind].roles else None for role in roles]
