"""The retrieval baseline: copy the nearest training question's query, and substitute the values."""

import re
from collections.abc import Iterator

from generator.baselines.concept_conditions import replace_conditions
from generator.baselines.mentions import CONCEPT_TYPE, Mention
from generator.baselines.numeric_mentions import DURATION_TYPES
from generator.baselines.retrieval import IndexedExample, RetrievalIndex
from templates.common.sql_quoting import quote_literal

NEIGHBOR_COUNT = 10
DEFAULT_MIN_LEAD = 0.03

# Matches a func_vqa call up to the end of its question, the SUBSTR of a code prefix, whose numbers
# are no values, a string literal, or a number.
_LITERAL_PATTERN = re.compile(
    r"""(?P<vqa_call>func_vqa\s*\(\s*(?:"(?:[^"]|"")*"|'(?:[^']|'')*'))"""
    r"""|(?P<prefix_length>SUBSTR\([^,()]+, 1, \d+\))"""
    r"""|'(?P<string>(?:[^']|'')*)'|(?<![\w.])-?\d+(?:\.\d+)?(?![\w.])""",
    re.IGNORECASE,
)


def predict_query(
    index: RetrievalIndex, question: str, min_lead: float = DEFAULT_MIN_LEAD
) -> str | None:
    """Predict the query of `question`, or return None to abstain.

    Abstain if the nearest usable example is unanswerable, or if its similarity exceeds that of the
    next one with a different query by less than `min_lead`. A `min_lead` of 0 disables the latter.
    """
    masked_question = index.mention_finder.mask_question(question)
    neighbors = index.find_nearest_examples(
        masked_question, NEIGHBOR_COUNT, require_same_signature=True
    )
    similarity_by_query: dict[str | None, float] = {}  # the key None means "unanswerable"
    for example in neighbors:
        query = example.query and _substitute_mentions(example, masked_question.mentions)
        is_usable = query or example.query is None
        if is_usable and query not in similarity_by_query:
            similarity = index.compute_similarity(masked_question, example.masked_question)
            similarity_by_query[query] = similarity
            if len(similarity_by_query) == 2:
                break
    best_similarity, second_similarity = [*similarity_by_query.values(), 0, 0][:2]
    lead = max(best_similarity - second_similarity, 0)
    return next(iter(similarity_by_query), None) if lead >= min_lead else None


def _substitute_mentions(example: IndexedExample, new_mentions: list[Mention]) -> str | None:
    """Return the query of `example` with the values of `new_mentions`.

    Return None if a value that must change is not in the query, or if one literal would need two
    different replacements.
    """
    query = example.query or ""
    matches = list(_LITERAL_PATTERN.finditer(query))
    query_literals = set(map(_unquote_literal, matches))
    vqa_calls = " ".join(match["vqa_call"] or "" for match in matches)
    replacements: dict[str, str] = {}
    conditions: dict[str, str] = {}
    for old_mention, new_mention in _align_mentions(example.masked_question.mentions, new_mentions):
        if old_mention.value_type == CONCEPT_TYPE:
            if old_mention.literals != new_mention.literals:
                conditions[old_mention.literals[0]] = new_mention.literals[0]
            continue
        literal_pairs = [
            (old, new)
            for old, new in zip(old_mention.literals, new_mention.literals, strict=False)
            if old in query_literals or (old_mention.value_type == "name" and old in vqa_calls)
        ]
        if old_mention.value_type in DURATION_TYPES:
            # If the query has '-2 days', a plain 2 elsewhere in it is unrelated.
            pairs_with_unit = [(old, new) for old, new in literal_pairs if " " in old]
            literal_pairs = pairs_with_unit or literal_pairs
        if not literal_pairs and old_mention.literals != new_mention.literals:
            return None
        for old, new in literal_pairs:
            if replacements.setdefault(old, new) != new:
                return None
    query = _LITERAL_PATTERN.sub(lambda match: _replace_literal(match, replacements), query)
    return replace_conditions(query, conditions) if conditions else query


def _align_mentions(
    old_mentions: list[Mention], new_mentions: list[Mention]
) -> Iterator[tuple[Mention, Mention]]:
    """Pair mentions of the same type in text order, preferring names from the same column."""
    unpaired = list(new_mentions)
    for old in old_mentions:
        same_type = [new for new in unpaired if new.value_type == old.value_type]
        same_column = (new for new in same_type if set(new.columns) & set(old.columns))
        partner = next(same_column, same_type[0])
        unpaired.remove(partner)
        yield old, partner


def _unquote_literal(match: re.Match[str]) -> str:
    return match[0] if match["string"] is None else match["string"].replace("''", "'")


def _replace_literal(match: re.Match[str], replacements: dict[str, str]) -> str:
    if match["vqa_call"]:
        return _replace_in_vqa_call(match["vqa_call"], replacements)
    if match["prefix_length"]:
        return match[0]
    old_value = _unquote_literal(match)
    new_value = replacements.get(old_value, old_value)
    is_number = match["string"] is None and re.fullmatch(r"-?[\d.]+", new_value)
    return new_value if is_number else quote_literal(new_value)


def _replace_in_vqa_call(vqa_call: str, replacements: dict[str, str]) -> str:
    """Replace whole words inside the call's quoted question, trying the longest value first."""
    if not replacements:
        return vqa_call
    quote = vqa_call[-1]
    alternatives = "|".join(map(re.escape, sorted(replacements, key=len, reverse=True)))
    return re.sub(
        rf"(?<!\w)(?:{alternatives})(?!\w)",
        lambda match: replacements[match[0]].replace(quote, quote * 2),
        vqa_call,
    )
