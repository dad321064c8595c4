"""Find the ingredients in a drug's name, and the type of its route."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from templates.terminology.model import ConceptFile
from templates.terminology.tokens import TermSet, Tokens, normalize_name, tokenize_name

# The code name of an investigational drug, whose letters may be a neutral term: PF-05230907.
_CODE_NAME_PATTERN = re.compile(r"[a-z]+-\d{3,}")


class DrugName(NamedTuple):
    """What a stored name says about a drug."""

    ingredients: frozenset[str]
    other_words: frozenset[str]  # the rest of its words and numbers, with abbreviations expanded
    unknown_words: Tokens  # code names, and the words that are in no listed term
    route_types: frozenset[str]  # those that its form implies
    is_doubtful: bool  # whether it has one of the `doubtful_terms`

    @property
    def is_unknown(self) -> bool:
        """Whether the name could be that of any drug."""
        has_words = any(map(str.isalpha, self.other_words))
        return not self.ingredients and (bool(self.unknown_words) or not has_words)


class DrugLexicon:
    """The ingredients, neutral terms and routes of some concept files, merged."""

    def __init__(self, files: Sequence[ConceptFile]) -> None:
        self.ingredients = {name.casefold() for file in files for name in file.ingredients}
        self.needs_route = {name.casefold() for file in files for name in file.needs_route}
        ingredients_by_term: dict[Tokens, set[str]] = defaultdict(set)
        forms_by_route_type: dict[str, list[str]] = defaultdict(list)
        self._route_types_by_name: dict[Tokens, set[str]] = {}
        self._expansion_by_term = {
            tokenize_name(term): tokenize_name(expansion)
            for file in files
            for term, expansion in file.abbreviations.items()
        }
        self._doubtful_terms = TermSet(term for file in files for term in file.doubtful_terms)
        is_systemic_by_route_type: dict[str, bool] = {}
        for file in files:
            # A form of several words is not neutral, because it may include an ingredient.
            forms = (f for route in file.routes.values() for f in route.forms if f.isalpha())
            for term in (*file.neutral_terms, *file.abbreviations, *forms):
                ingredients_by_term.setdefault(tokenize_name(term), set())
            for name, terms in file.ingredients.items():
                for term in (name, *terms):
                    ingredients_by_term[tokenize_name(term)].add(name.casefold())
            route_types_by_name: dict[Tokens, set[str]] = defaultdict(set)
            for name, route_type in file.routes.items():
                is_systemic_by_route_type.setdefault(name, route_type.systemic)
                forms_by_route_type[name] += route_type.forms
                for route in (name, *route_type.names):
                    route_types_by_name[normalize_name(route)].add(name)
            self._route_types_by_name |= route_types_by_name  # a later file overrides a route
        self.route_types = set(is_systemic_by_route_type)
        self.systemic_route_types = set(filter(is_systemic_by_route_type.get, self.route_types))
        self._ingredients_by_term = dict(ingredients_by_term)
        self._max_term_length = max(map(len, ingredients_by_term), default=1)
        self._forms_by_route_type = {
            name: TermSet(forms) for name, forms in forms_by_route_type.items()
        }
        self._parsed_names: dict[str, DrugName] = {}

    def get_route_types(self, route: str) -> set[str]:
        """Return the types that a stored route may have. The set is empty if no file lists it."""
        return self._route_types_by_name.get(normalize_name(route), set())

    def parse_name(self, name: str) -> DrugName:
        """Match the longest known term at each word of `name`. The result is cached."""
        if parsed := self._parsed_names.get(name):
            return parsed
        tokens, index = tokenize_name(name), 0
        ingredients: set[str] = set()
        other_words: set[str] = set()
        unknown_words = _CODE_NAME_PATTERN.findall(name.casefold())
        while index < len(tokens):
            terms = (tokens[index : index + n] for n in range(self._max_term_length, 0, -1))
            term = next((term for term in terms if term in self._ingredients_by_term), ())
            if term_ingredients := self._ingredients_by_term.get(term):
                ingredients |= term_ingredients
            else:
                other_words.update(self._expansion_by_term.get(term, term) or [tokens[index]])
            if not term and tokens[index].isalpha():
                unknown_words.append(tokens[index])
            index += len(term) or 1
        route_types = frozenset(
            route_type
            for route_type, forms in self._forms_by_route_type.items()
            if forms.occurs_in(tokens)
        )
        parsed = DrugName(
            frozenset(ingredients),
            frozenset(other_words),
            tuple(unknown_words),
            route_types,
            self._doubtful_terms.occurs_in(tokens),
        )
        self._parsed_names[name] = parsed
        return parsed
