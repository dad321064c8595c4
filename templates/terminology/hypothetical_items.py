"""Make up a member of each concept, to compile templates without a database."""

from collections import defaultdict

from templates.terminology.icd import expand_code_range
from templates.terminology.items import StoredItem
from templates.terminology.library import ConceptLibrary
from templates.terminology.model import DRUG_KIND


def list_hypothetical_items(library: ConceptLibrary) -> dict[str, list[StoredItem]]:
    """Return an item for each concept, by kind."""
    item_by_key = {}
    for matcher in library.matchers.values():
        while not matcher.concept.has_direct_members:
            matcher = matcher.included[0].matcher
        concept = matcher.concept
        item = next(iter([*concept.names, *concept.ingredients, *concept.terms]), matcher.name)
        code = ""
        for system, texts in (("icd9", concept.icd9), ("icd10", concept.icd10)):
            code = f"{system}|{expand_code_range(texts[0])[0]}" if texts else code
        route = next(iter(concept.routes), "enteral") if concept.kind == DRUG_KIND else ""
        item_by_key[concept.kind, code or (item, route)] = StoredItem(item, route, code)
    items_by_kind = defaultdict(list)
    for (kind, _), stored_item in item_by_key.items():
        items_by_kind[kind].append(stored_item)
    return items_by_kind
