"""Resolve concepts against the items that one database stores."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from templates.language.schema_map import CODE_ROLE
from templates.terminology.items import StoredItem, get_qualifier_role
from templates.terminology.library import ConceptLibrary, load_concept_library
from templates.terminology.matching import ConceptMatcher, Membership
from templates.terminology.member_table import WIDE_SUFFIX, MemberTable
from templates.terminology.model import DRUG_KIND
from templates.terminology.selection import Selection
from templates.terminology.selection_builder import SelectionBuilder
from templates.terminology.synonyms import find_drug_synonyms
from templates.terminology.tokens import Tokens, normalize_name, remove_article


@dataclass(frozen=True)
class ResolvedConcept:
    """The members of a concept in one database.

    Attributes:
        phrases: Its aliases, or else its name.
        core: The published condition. It selects exactly `core_items`.
        wide: A condition that selects at least `membership_by_item`.
        membership_by_item: The core and borderline items.
    """

    name: str
    kind: str
    category: str
    is_asked: bool
    phrases: tuple[str, ...]
    core: Selection
    wide: Selection
    membership_by_item: Mapping[StoredItem, Membership]

    @cached_property
    def core_items(self) -> frozenset[StoredItem]:
        """The items that the published query selects."""
        levels = self.membership_by_item.items()
        return frozenset(item for item, level in levels if level == Membership.CORE)

    @property
    def has_borderline_items(self) -> bool:
        """Whether the concept has an alternative reading in this database."""
        return len(self.core_items) < len(self.membership_by_item)

    @cached_property
    def core_names(self) -> frozenset[str]:
        """The names of `core_items`."""
        return frozenset(item.item for item in self.core_items)

    def format_hint(self, phrase: str) -> str:
        """Return the sentence that defines `phrase` as the core items."""
        return self.core.format_definition(remove_article(phrase), self.kind)


class KindItems:
    """The stored items of one kind, and the concepts of that kind among them."""

    def __init__(self, kind: str, items: Iterable[StoredItem], library: ConceptLibrary) -> None:
        self.kind, self._library = kind, library
        self.items = sorted({item for item in items if item.item or item.code})
        self._builder = SelectionBuilder(self.items, get_qualifier_role(kind))
        self._concept_by_name: dict[str, ResolvedConcept] = {}

    @cached_property
    def field_by_key_role(self) -> dict[str, str]:
        """The roles that identify an item, each with its field of `StoredItem`."""
        if self._builder.is_selected_by_code:
            return {CODE_ROLE: "code"}
        qualifier_role = self._builder.qualifier_role
        return {"item": "item"} | (
            {qualifier_role: self._builder.qualifier_field} if qualifier_role else {}
        )

    @cached_property
    def concepts(self) -> dict[str, ResolvedConcept]:
        """The concepts of this kind that have a core item, by name."""
        concepts = (self.resolve_concept(matcher) for matcher in self._matchers)
        return {concept.name: concept for concept in concepts if concept.core}

    @cached_property
    def member_table(self) -> MemberTable:
        """The core set and the wide set of each of `concepts`."""
        fields = self.field_by_key_role.values()
        rows = (
            (name, *(getattr(item, field) for field in fields))
            for concept in self.concepts.values()
            for name, items in (
                (concept.name, concept.core_items),
                (concept.name + WIDE_SUFFIX, concept.membership_by_item),
            )
            for item in items
        )
        return MemberTable.from_rows(self.field_by_key_role, rows)

    @cached_property
    def synonyms(self) -> dict[str, list[str]]:
        """The stored names that a question about each stored drug name could mean."""
        return find_drug_synonyms(filter(None, self._builder.items_by_name), self._library.lexicon)

    @cached_property
    def synonym_table(self) -> MemberTable:
        """`synonyms` as a table."""
        rows = ((name, other) for name, others in self.synonyms.items() for other in others)
        return MemberTable.from_rows(["item"], rows)

    @cached_property
    def normalized_names(self) -> frozenset[Tokens]:
        """The stored names, as `normalize_name` gives them."""
        return frozenset(map(normalize_name, self._builder.items_by_name))

    @cached_property
    def unknown_names(self) -> frozenset[str]:
        """The drug names in which no concept file recognises anything. Any concept may have one."""
        if self.kind != DRUG_KIND:
            return frozenset()
        return frozenset(
            name
            for name in self._builder.items_by_name
            if self._library.lexicon.parse_name(name).is_unknown
            and not any(m.classify_name(name) >= Membership.BORDERLINE for m in self._matchers)
        )

    def resolve_concept(self, matcher: ConceptMatcher) -> ResolvedConcept:
        """Return the members of the concept of `matcher`. The result is cached."""
        if matcher.name not in self._concept_by_name:
            self._concept_by_name[matcher.name] = self._resolve_concept(matcher)
        return self._concept_by_name[matcher.name]

    @cached_property
    def _matchers(self) -> list[ConceptMatcher]:
        return [m for m in self._library.matchers.values() if m.concept.kind == self.kind]

    def _resolve_concept(self, matcher: ConceptMatcher) -> ResolvedConcept:
        levels = {item: level for item in self.items if (level := self._classify(matcher, item))}
        core, core_items = self._builder.select_exactly(
            matcher, (item for item, level in levels.items() if level == Membership.CORE)
        )
        concept = matcher.concept
        return ResolvedConcept(
            matcher.name,
            self.kind,
            concept.category,
            concept.asked,
            tuple(concept.aliases or [matcher.name]),
            core,
            self._builder.select_at_least(levels),
            {
                item: level if item in core_items else min(level, Membership.BORDERLINE)
                for item, level in levels.items()
            },
        )

    def _classify(self, matcher: ConceptMatcher, item: StoredItem) -> Membership:
        if item.code:
            level = matcher.classify_codes(self._builder.codes_by_text[item.code], item.item)
            if level is not None:
                return level
        is_unknown = item.item in self.unknown_names
        return matcher.classify_item(item.item, item.qualifier, is_unknown=is_unknown)


@dataclass(frozen=True)
class DatabaseConcepts:
    """A concept library, and the stored items of each kind of one database that has concepts."""

    library: ConceptLibrary = field(default_factory=load_concept_library)
    items_by_kind: Mapping[str, KindItems] = field(default_factory=dict)

    @classmethod
    def from_items(
        cls, library: ConceptLibrary, items_by_kind: Mapping[str, Iterable[StoredItem]]
    ) -> DatabaseConcepts:
        """Index the distinct items of each kind. Concepts are resolved on first use."""
        return cls(library, {k: KindItems(k, v, library) for k, v in items_by_kind.items()})

    def find_concept(self, name: str) -> ResolvedConcept | None:
        """Return the concept `name`, or None if the database lacks its kind."""
        matcher = self.library.get_matcher(name)
        items = self.items_by_kind.get(matcher.concept.kind)
        return items.resolve_concept(matcher) if items else None

    def list_unclassified_names(self) -> set[str]:
        """Return the stored names that might belong to a concept, and that no file classifies."""
        return {
            item.item
            for concept in filter(None, map(self.find_concept, self.library.matchers))
            for item, level in concept.membership_by_item.items()
            if level == Membership.UNCLASSIFIED
        }
