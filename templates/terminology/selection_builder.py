"""Express a set of stored items as the plain lists of a `Selection`."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from operator import attrgetter

from templates.language.schema_map import CODE_ROLE
from templates.terminology.icd import StoredCode, find_stored_prefix, parse_stored_codes
from templates.terminology.items import StoredItem
from templates.terminology.matching import ConceptMatcher
from templates.terminology.selection import Selection

# A query cannot state such a name, because placeholders are delimited by control characters.
_UNPUBLISHABLE_PATTERN = re.compile(r"[\x00-\x1f]|__(slot|call|text|fragment|arg)_")


class SelectionBuilder:
    """Builds selections among the distinct `items` of one kind.

    Attributes:
        is_selected_by_code: Whether every item has a code that identifies it.
        qualifier_role: The role that tells items of one name apart: `route`, `unit`, or else the
            code. It is empty if no item has any.
        qualifier_field: The field of `StoredItem` for that role.
    """

    def __init__(self, items: Sequence[StoredItem], qualifier_role: str) -> None:
        self._items = items
        self.is_selected_by_code = len({item.code for item in items} - {""}) == len(items) > 0
        self.qualifier_role = qualifier_role if any(item.qualifier for item in items) else ""
        self.qualifier_field = "qualifier"
        if not self.qualifier_role and any(item.code for item in items):
            self.qualifier_role, self.qualifier_field = CODE_ROLE, "code"
        self._get_qualifier: Callable[[StoredItem], str] = attrgetter(self.qualifier_field)

    @cached_property
    def items_by_name(self) -> dict[str, list[StoredItem]]:
        """The items that have each stored name."""
        items_by_name = defaultdict(list)
        for item in self._items:
            items_by_name[item.item].append(item)
        return dict(items_by_name)

    @cached_property
    def codes_by_text(self) -> dict[str, list[StoredCode]]:
        """The ICD codes in each item's `code`."""
        return parse_stored_codes({item.code for item in self._items})

    def select_exactly(
        self, matcher: ConceptMatcher, items: Iterable[StoredItem]
    ) -> tuple[Selection, set[StoredItem]]:
        """Return a selection of no item outside `items`, and those of `items` that it selects."""
        publishable_items = _filter_publishable(items)
        if self.is_selected_by_code:
            return self._select_codes(matcher, publishable_items), publishable_items
        return self._select_names(publishable_items)

    def select_at_least(self, items: Iterable[StoredItem]) -> Selection:
        """Return a selection of every one of `items` that a query can state."""
        items = _filter_publishable(items)
        if self.is_selected_by_code:
            return Selection(CODE_ROLE, tuple(sorted(item.code for item in items)))
        named_items = (other for item in items for other in self.items_by_name[item.item])
        excluded = {self._get_qualifier(item) for item in named_items} - {
            self._get_qualifier(item) for item in items
        }
        return self._build_name_selection(items, excluded)

    def _select_codes(self, matcher: ConceptMatcher, items: set[StoredItem]) -> Selection:
        """Use the concept's own prefixes where they select no other item, and else whole codes."""
        codes_by_prefix = defaultdict(list)
        for item in items:
            code = next(iter(self.codes_by_text[item.code]), None)
            prefix = code and matcher.find_core_prefix(code)
            text = find_stored_prefix(item.code, code, len(prefix)) if code and prefix else ""
            codes_by_prefix[text].append(item.code)
        other_codes = "".join(f"\n{item.code}" for item in self._items if item not in items)
        prefixes = tuple(
            prefix
            for prefix, codes in sorted(codes_by_prefix.items())
            if prefix and codes != [prefix] and f"\n{prefix}" not in other_codes
        )
        codes = (item.code for item in items if not item.code.startswith(prefixes))
        return Selection(CODE_ROLE, tuple(sorted(codes)), prefixes)

    def _select_names(self, items: set[StoredItem]) -> tuple[Selection, set[StoredItem]]:
        names = {item.item for item in items} - {""}
        named_items = [item for name in names for item in self.items_by_name[name]]
        other_items = [item for item in named_items if item not in items]
        if self.qualifier_role:
            excluded = {self._get_qualifier(item) for item in other_items}
            selected = {item for item in named_items if self._get_qualifier(item) not in excluded}
        else:
            excluded, mixed_names = set(), {item.item for item in other_items}
            selected = {item for item in named_items if item.item not in mixed_names}
        return self._build_name_selection(selected, excluded), selected

    def _build_name_selection(self, items: Iterable[StoredItem], excluded: set[str]) -> Selection:
        names = tuple(sorted({item.item for item in items} - {""}))
        qualifiers = {
            self._get_qualifier(item) for name in names for item in self.items_by_name[name]
        }
        if not (excluded := excluded & qualifiers):
            return Selection("item", names)
        return Selection(
            "item", names, (), self.qualifier_role, tuple(sorted(excluded)), "" in qualifiers
        )


def _filter_publishable(items: Iterable[StoredItem]) -> set[StoredItem]:
    return {item for item in items if not _UNPUBLISHABLE_PATTERN.search("".join(item))}
