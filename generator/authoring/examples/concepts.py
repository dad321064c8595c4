"""Resolve concepts against the rows of an example."""

from collections.abc import Iterable, Mapping

import polars as pl

from templates.compiler.concept_slots import EXAMPLE_CATEGORY
from templates.language.schema_map import CODE_ROLE
from templates.terminology.hypothetical_items import list_hypothetical_items
from templates.terminology.items import StoredItem, get_qualifier_role
from templates.terminology.library import ConceptLibrary
from templates.terminology.matching import ANY_ROUTE
from templates.terminology.model import DRUG_KIND, Concept
from templates.terminology.resolution import DatabaseConcepts


def resolve_example_concepts(
    library: ConceptLibrary,
    frame_by_kind: Mapping[str, pl.DataFrame],
    asked_names: Iterable[tuple[str, str]],
) -> DatabaseConcepts:
    """Return the concepts of an example. Each has a member, even if no row is one.

    `asked_names` has the kind and the value of each concept slot in each ask. A value that is not
    in `library` becomes a concept of that one name, so a counterpart can reuse examples.
    """
    library = library.add_concepts(
        {
            name: Concept(
                kind=kind,
                names=[name],
                category=EXAMPLE_CATEGORY,
                routes=[ANY_ROUTE] if kind == DRUG_KIND else [],
            )
            for kind, name in asked_names
            if name not in library.matchers
        }
    )
    items_by_kind = list_hypothetical_items(library)
    for kind, frame in frame_by_kind.items():
        if kind in items_by_kind:
            roles = ("item", get_qualifier_role(kind), CODE_ROLE)
            columns = (frame[r].cast(pl.String) if r in frame else [""] * len(frame) for r in roles)
            rows = [StoredItem(*(cell or "" for cell in row)) for row in zip(*columns, strict=True)]
            # Rows are selected by their codes only if every item has one.
            kept_items = [i for i in items_by_kind[kind] if i.code or CODE_ROLE not in frame]
            items_by_kind[kind] = [*kept_items, *rows]
    return DatabaseConcepts.from_items(library, items_by_kind)
