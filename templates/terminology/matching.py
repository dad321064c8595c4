"""Decide whether one stored item belongs to a concept."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from templates.terminology.drug_lexicon import DrugLexicon, DrugName
from templates.terminology.icd import ICD_SYSTEMS, StoredCode, expand_code_range
from templates.terminology.model import DRUG_KIND, Concept, Members
from templates.terminology.tokens import TermSet, normalize_name, tokenize_name

ANY_ROUTE = "any"  # in a concept's `routes`


class Membership(IntEnum):
    """How surely an item belongs to a concept. `UNCLASSIFIED` counts as borderline."""

    NONE = 0
    UNCLASSIFIED = 1  # it might belong, and no concept file says whether it does
    BORDERLINE = 2
    CORE = 3


class IncludedConcept(NamedTuple):
    """A concept inside another, and the highest membership that its items have there."""

    matcher: ConceptMatcher
    max_level: Membership


class _MemberSet:
    """The core or the borderline members of a concept, in the forms that items are compared in."""

    def __init__(self, members: Members) -> None:
        self.names = set(map(normalize_name, members.names))
        self.terms = TermSet(members.terms)
        self.ingredients = {name.casefold() for name in members.ingredients}
        self.prefixes_by_system = {
            system: {p for text in getattr(members, system) for p in expand_code_range(text)}
            for system in ICD_SYSTEMS
        }


class ConceptMatcher:
    """Classifies names, codes, routes and units for one concept."""

    def __init__(
        self,
        name: str,
        concept: Concept,
        lexicon: DrugLexicon,
        included: Sequence[IncludedConcept] = (),
    ) -> None:
        self.name, self.concept, self._lexicon, self.included = name, concept, lexicon, included
        self._membership_by_name: dict[str, Membership] = {}

    @cached_property
    def _members_by_level(self) -> dict[Membership, _MemberSet]:
        return {
            Membership.CORE: _MemberSet(self.concept),
            Membership.BORDERLINE: _MemberSet(self.concept.borderline),
        }

    @cached_property
    def _prefixes(self) -> dict[Membership, dict[str, tuple[str, ...]]]:
        """The sorted code prefixes by level and system, with those of the included concepts."""
        prefixes = {
            level: {system: set(texts) for system, texts in members.prefixes_by_system.items()}
            for level, members in self._members_by_level.items()
        }
        for matcher, max_level in self.included:
            for level, prefixes_by_system in matcher._prefixes.items():
                for system, included_prefixes in prefixes_by_system.items():
                    prefixes[min(level, max_level)][system].update(included_prefixes)
        return {
            level: {system: tuple(sorted(texts)) for system, texts in prefixes_by_system.items()}
            for level, prefixes_by_system in prefixes.items()
        }

    @cached_property
    def _truncated_codes(self) -> set[tuple[str, str]]:
        """The system and the text of every start of a prefix."""
        return {
            (system, prefix[:length])
            for prefixes_by_system in self._prefixes.values()
            for system, prefixes in prefixes_by_system.items()
            for prefix in prefixes
            for length in range(len(prefix))
        }

    @cached_property
    def _keywords(self) -> TermSet:
        return TermSet(self.concept.keywords)

    @cached_property
    def _excludes(self) -> TermSet:
        return TermSet(self.concept.excludes)

    @cached_property
    def _route_types(self) -> set[str]:
        if ANY_ROUTE in self.concept.routes:
            return self._lexicon.route_types
        return set(self.concept.routes) or self._lexicon.systemic_route_types

    def classify_name(self, name: str) -> Membership:
        """Classify an item by its name alone. The result is cached."""
        if name not in self._membership_by_name:
            levels = (min(m.classify_name(name), cap) for m, cap in self._list_included(name))
            self._membership_by_name[name] = max([self._classify_direct_name(name), *levels])
        return self._membership_by_name[name]

    def classify_item(self, name: str, qualifier: str, *, is_unknown: bool = False) -> Membership:
        """Classify an item by its name, and by its route or unit, which is "" if it has none.

        With `is_unknown`, the name could be that of any drug.
        """
        if not (is_unknown or self.classify_name(name)):
            return Membership.NONE
        level = Membership.UNCLASSIFIED if is_unknown else self._classify_direct_name(name)
        if self.concept.kind == DRUG_KIND:
            level = min(level, self.classify_route(name, qualifier))
        else:
            level = min(level, self.classify_unit(qualifier))
        for matcher, max_level in self._list_included(name):
            included_level = matcher.classify_item(name, qualifier, is_unknown=is_unknown)
            level = max(level, min(included_level, max_level))
        return level

    def classify_codes(self, codes: Sequence[StoredCode], name: str = "") -> Membership | None:
        """Classify a diagnosis by its codes. Return None if no system of theirs is listed.

        It is borderline if its ICD-9 and ICD-10 codes disagree, or its `name` contradicts them.
        """
        core_prefixes = self._prefixes[Membership.CORE]
        level_by_systems: dict[tuple[str, ...], Membership] = {}
        for code in codes:
            if any(core_prefixes[system] for system in code.systems):
                options = {self._classify_code(code.code, system) for system in code.systems}
                level = options.pop() if len(options) == 1 else Membership.UNCLASSIFIED
                level_by_systems[code.systems] = max(
                    level, level_by_systems.get(code.systems, level)
                )
        if not (levels := set(level_by_systems.values())):
            return None
        if levels == {Membership.NONE} and self._is_miscoded(codes, name):
            return Membership.BORDERLINE
        return max(levels) if len(levels) == 1 else min(max(levels), Membership.BORDERLINE)

    def find_core_prefix(self, code: StoredCode) -> str | None:
        """Return the shortest core prefix of `code`, if it has one."""
        prefixes_by_system = self._prefixes[Membership.CORE]
        prefixes = (prefix for system in code.systems for prefix in prefixes_by_system[system])
        return next(filter(code.code.startswith, prefixes), None)

    def classify_route(self, name: str, route: str | None) -> Membership:
        """Return the highest membership that the drug `name` can have with `route`."""
        drug = self._lexicon.parse_name(name)
        if ANY_ROUTE in self.concept.routes:
            return Membership.CORE
        if route:
            if not (route_types := self._lexicon.get_route_types(route)):
                return Membership.UNCLASSIFIED
            if route_types <= self._route_types:
                return Membership.CORE
            # The route is ambiguous, or the form contradicts it, as a patch does "topical".
            is_possible = (route_types | drug.route_types) & self._route_types
            return Membership.BORDERLINE if is_possible else Membership.NONE
        # Without a route, a drug counts as systemic unless its form or ingredient says otherwise.
        is_doubtful = self.concept.routes or drug.ingredients & self._lexicon.needs_route
        return Membership.BORDERLINE if is_doubtful and not drug.route_types else Membership.CORE

    def classify_unit(self, unit: str | None) -> Membership:
        """Return the highest membership that a row with `unit` can have."""
        units = map(tokenize_name, self.concept.units)
        is_allowed = not (unit and self.concept.units) or tokenize_name(unit or "") in units
        return Membership.CORE if is_allowed else Membership.UNCLASSIFIED

    def _is_miscoded(self, codes: Sequence[StoredCode], name: str) -> bool:
        """Return whether `name` is a member's, although none of `codes` is."""
        if normalize_name(name) in self._members_by_level[Membership.CORE].names:
            return True
        # A spreadsheet drops the leading zeros of a code such as 0389.
        padded_codes = (zeros + code.code for code in codes for zeros in ("0", "00"))
        prefixes = self._prefixes[Membership.CORE]["icd9"]
        is_padded_member = any(code.startswith(prefixes) for code in padded_codes)
        return is_padded_member and self.classify_name(name) == Membership.CORE

    def _list_included(self, name: str) -> Sequence[IncludedConcept]:
        """Return the included concepts, unless this concept's `names` or `excludes` decide."""
        if not self.included or self._excludes.occurs_in(tokenize_name(name)):
            return ()
        key = normalize_name(name)
        return () if any(key in m.names for m in self._members_by_level.values()) else self.included

    def _classify_direct_name(self, name: str) -> Membership:
        tokens, key = tokenize_name(name), normalize_name(name)
        for level, members in self._members_by_level.items():
            if key in members.names:
                return level
        if self._excludes.occurs_in(tokens):
            return Membership.NONE
        drug = self._lexicon.parse_name(name) if self.concept.kind == DRUG_KIND else None
        if drug and drug.route_types and not drug.route_types & self._route_types:
            return Membership.NONE
        for level, members in self._members_by_level.items():
            if members.terms.occurs_in(tokens) or (drug and drug.ingredients & members.ingredients):
                return min(level, self._get_max_level(drug)) if drug else level
        # The stem "*azole" must not match a known ingredient, such as aripiprazole.
        words = drug.unknown_words if drug and drug.ingredients else tokens
        return Membership.UNCLASSIFIED if self._keywords.occurs_in(words) else Membership.NONE

    def _get_max_level(self, drug: DrugName) -> Membership:
        """Return the highest membership that the rest of its name allows a matching drug."""
        if self.concept.single_agent:
            if drug.is_unknown:  # an unknown drug in normal saline
                return Membership.UNCLASSIFIED
            if not drug.ingredients <= self._members_by_level[Membership.CORE].ingredients:
                return Membership.BORDERLINE
        # A flush or a cream may be meant if the name also has a systemic form.
        is_mixed = drug.route_types - self._route_types
        return Membership.BORDERLINE if is_mixed or drug.is_doubtful else Membership.CORE

    def _classify_code(self, code: str, system: str) -> Membership:
        for level, prefixes_by_system in self._prefixes.items():
            if code.startswith(prefixes_by_system[system]):
                return level
        # A truncated code, such as 250 where the concept lists 250.4, may stand for a member.
        is_truncated = (system, code) in self._truncated_codes
        return Membership.BORDERLINE if is_truncated else Membership.NONE
