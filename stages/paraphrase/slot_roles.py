"""Check that the slots of a paraphrase have the same grammatical roles as in the original."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise

from stages.paraphrase.wording_parser import ParsedWording, WordingTerm, load_lexicon

# A window is filled with a complete adverbial phrase, or with nothing.
WINDOW_SLOT_PATTERN = re.compile(r"\{window\w*\}")
# A "within" slot is filled with a phrase whose object is the earlier event: "within 2 days after".
WITHIN_SLOT_PATTERN = re.compile(r"\{within\w*\}")
ID_SLOT_PATTERN = re.compile(r"\{(patient|study|visit|stay|admission|note)\d*\}")
WORD_REQUIRING_OBJECT_PATTERN = re.compile(
    r"the|an?|of|in|on|at|for|during|from|to|by|over|within|across|since|until|before|after|their"
)
CLAUSE_DELIMITERS = (",", ":", ";", ".", "?", "but", "yet")
MAX_NEIGHBOR_DISTANCE = 3  # how many terms before and after a slot determine its role


def has_same_slot_roles(candidate: ParsedWording, original: ParsedWording) -> bool:
    """Return whether each id keeps its noun, each pivot its objects, and no slots are swapped."""
    return (
        _find_id_noun_pairs(original) <= _find_id_noun_pairs(candidate)
        and _has_same_pivot_objects(candidate, original)
        and not _has_swapped_slots(candidate, original)
    )


def find_ungrammatical_bigrams(wording: ParsedWording) -> set[tuple[str, str]]:
    """Return the pairs of adjacent tokens that are ungrammatical for some value of a slot."""
    tokens = ("", *wording.tokens, "")  # an empty token stands for the start or the end
    return {
        (left, right)
        for left, right in pairwise(tokens)
        if (left in ("a", "an", "which", "whose") and right.startswith("{"))
        or (WORD_REQUIRING_OBJECT_PATTERN.fullmatch(left) and _is_time_slot(right))
        or (WINDOW_SLOT_PATTERN.match(left) and right == "s")  # a possessive
        or (WITHIN_SLOT_PATTERN.match(left) and _is_invalid_object(right))
    }


def _is_time_slot(token: str) -> bool:
    return bool(WINDOW_SLOT_PATTERN.match(token) or WITHIN_SLOT_PATTERN.match(token))


def _is_invalid_object(token: str) -> bool:
    """Return whether `token` cannot start an object, which is a noun phrase or an -ing form."""
    is_function_word = token in ("", "they", "of", "in", "after", *CLAUSE_DELIMITERS)
    return is_function_word or token.endswith("ed") or bool(WINDOW_SLOT_PATTERN.match(token))


def _find_id_noun_pairs(wording: ParsedWording) -> set[tuple[str, str]]:
    """Find pairs such as `patient {patient}`. An id is only a number, so it needs its noun."""
    terms = [term for term in wording.terms if term.name != "id"]
    return {
        (noun.name, slot.name)
        for noun, slot in pairwise(terms)
        if ID_SLOT_PATTERN.match(slot.name) and noun.group == "subject"
    }


def _has_same_pivot_objects(candidate: ParsedWording, original: ParsedWording) -> bool:
    """Return whether the same terms follow each pivot in both wordings.

    A pivot is a term whose operands cannot be swapped, such as "after", "than", "not" or {within}.
    """
    shared_terms = _find_unique_terms(candidate) & _find_unique_terms(original)
    candidate_objects = _find_pivot_objects(candidate, shared_terms)
    return candidate_objects == _find_pivot_objects(original, shared_terms)


def _find_unique_terms(wording: ParsedWording) -> set[WordingTerm]:
    """Find the slot, order and subject terms that occur once, and whose position matters."""
    windows = [term.name for term in wording.terms if WINDOW_SLOT_PATTERN.match(term.name)]
    # The patient and a single window apply to the whole sentence, wherever they are.
    sentence_level_names = {"patient", "{patient}", *(windows if len(windows) == 1 else ())}
    return {
        term
        for term, count in Counter(wording.terms).items()
        if count == 1
        and term.group in ("slot", "order", "subject")
        and term.name not in sentence_level_names
    }


def _find_pivot_objects(
    wording: ParsedWording, tracked_terms: set[WordingTerm]
) -> set[tuple[str, WordingTerm]]:
    """Pair each pivot with the `tracked_terms` that follow it in the same clause."""
    pairs = set()
    clause_pivots: list[str] = []
    for term in wording.terms:
        if term.name in CLAUSE_DELIMITERS:
            clause_pivots = []
        elif term.name in load_lexicon().pivots or WITHIN_SLOT_PATTERN.match(term.name):
            clause_pivots.append(term.name)
        elif term in tracked_terms:
            pairs |= {(pivot, term) for pivot in clause_pivots}
    return pairs


def _has_swapped_slots(candidate: ParsedWording, original: ParsedWording) -> bool:
    """Return whether two slots each match the other's original neighbours better than their own."""
    original_neighbors = _compute_neighbor_weights(original.terms)
    candidate_neighbors = _compute_neighbor_weights(candidate.terms)

    def compute_overlap(candidate_slot: str, original_slot: str) -> int:
        return (candidate_neighbors[candidate_slot] & original_neighbors[original_slot]).total()

    coordinated_slots = _find_coordinated_slots(original.terms)
    return any(
        compute_overlap(first, second) > compute_overlap(first, first)
        and compute_overlap(second, first) > compute_overlap(second, second)
        for first, second in combinations(original_neighbors, 2)
        if not {first, second} <= coordinated_slots
    )


def _compute_neighbor_weights(terms: Sequence[WordingTerm]) -> dict[str, Counter[str]]:
    """Weight each slot's neighbouring terms by proximity, stopping at another slot.

    A neighbour's key is its name after "<" if it precedes the slot, or after ">" if it follows.
    """
    weights_by_slot: dict[str, Counter[str]] = {}
    for index, slot in enumerate(terms):
        if slot.group != "slot" or _is_time_slot(slot.name):
            continue
        weights = weights_by_slot.setdefault(slot.name, Counter())
        for direction, neighbors in (("<", terms[:index][::-1]), (">", terms[index + 1 :])):
            for weight, term in zip(range(MAX_NEIGHBOR_DISTANCE, 0, -1), neighbors, strict=False):
                if term.group == "slot":
                    break
                weights[direction + term.name] += weight
                # A subject counts in either direction: "diagnosed with {x}" means "{x} diagnosis".
                if term.group == "subject":
                    weights[term.name] += weight
    return weights_by_slot


def _find_coordinated_slots(terms: Sequence[WordingTerm]) -> set[str]:
    """Find the slots that are joined by "and", "or" or a comma, and so may be reordered."""
    return {
        slot.name
        for left, conjunction, right in zip(terms, terms[1:], terms[2:], strict=False)
        if left.group == right.group == "slot" and conjunction.name in ("and", "or", ",")
        for slot in (left, right)
    }
