"""Find the stored drug names that a question about one stored name could also mean."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from templates.terminology.drug_lexicon import DrugLexicon
from templates.terminology.tokens import tokenize_name


def find_drug_synonyms(names: Iterable[str], lexicon: DrugLexicon) -> dict[str, list[str]]:
    """Return the synonyms, itself included, of each name that has any other.

    A synonym has the same ingredients, or more specific ones, and all of the name's other words.
    "Heparin" may so mean "heparin sodium", and "insulin" may mean "Lantus", but "metoprolol
    tartrate" does not mean "metoprolol succinate". Another ingredient, or a form that is not
    systemic, as in "heparin flush", makes another drug.
    """
    keys_by_name = {name: _list_index_keys(name, lexicon) for name in names}
    names_by_key = defaultdict(set)
    for name, keys in keys_by_name.items():
        for key in keys:
            names_by_key[key].add(name)
    synonyms_by_name = {
        name: set.intersection(*sorted((names_by_key[key] for key in keys), key=len))
        for name, keys in keys_by_name.items()
        if keys
    }
    return {name: sorted(others) for name, others in synonyms_by_name.items() if len(others) > 1}


def _list_index_keys(name: str, lexicon: DrugLexicon) -> list[Hashable]:
    """Return a key for each word of `name`. A synonym has all of these keys."""
    drug = lexicon.parse_name(name)
    ingredients = list(map(tokenize_name, drug.ingredients))
    # "Insulin" and "insulin glargine" are in one group, because their first word is the same.
    first_words = frozenset(words[0] for words in ingredients)
    local_types = drug.route_types - lexicon.systemic_route_types
    return [(first_words, local_types, word) for word in drug.other_words.union(*ingredients)]
