"""Mask the values in a question, so that retrieval compares only its wording."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from generator.baselines.concept_conditions import find_first_column, iter_concept_conditions
from generator.baselines.mentions import CONCEPT_TYPE, Mention, erase_mentions
from generator.baselines.numeric_mentions import find_numeric_mentions
from generator.storage.records import Record, get_hint
from templates.common.sql_quoting import quote_literal

MAX_STOP_WORD_SAMPLE_SIZE = 5000  # training questions

_TOKEN_PATTERN = re.compile(r"[^\W\d_]+|\d+|\S")
_WORD_PATTERN = re.compile(r"\w+")


class TrainingExample(NamedTuple):
    """The fields of a training record that the baselines use."""

    question: str
    query: str | None
    slot_values: tuple[tuple[str, str], ...]  # (slot, name) pairs
    visual_slots: tuple[str, ...]
    hint: str

    @classmethod
    def from_record(cls, record: Record) -> TrainingExample:
        """Create an example from `record`. Of its slot values, only the names are kept."""
        slot_values = tuple(_iter_slot_values(record))
        hint = sys.intern(get_hint(record))  # most hints repeat
        return cls(record["question"], record["query"], slot_values, tuple(record["v_tag"]), hint)


class MaskedQuestion(NamedTuple):
    """A question's search terms, and the mentions that were masked to obtain them."""

    terms: tuple[str, ...]  # the words, "<type>" for each mention, and "<column>" for each name
    mentions: list[Mention]

    @property
    def signature(self) -> tuple[str, ...]:
        """The sorted mention types. Questions with equal signatures can exchange their values."""
        return tuple(sorted(mention.value_type for mention in self.mentions))


class MentionFinder:
    """Finds mentions in questions, by the names in a database and in training examples.

    The phrases of concepts count too, if the hints of the examples define them.
    """

    def __init__(
        self, values_by_column: Mapping[str, Iterable[str]], examples: Sequence[TrainingExample]
    ) -> None:
        # Each mention has the span 0:0 until it is found in a question.
        self._mention_by_tokens = {
            _tokenize_text(name): Mention(0, 0, "name", (name,), tuple(columns))
            for name, columns in sorted(_collect_names(values_by_column, examples).items())
            if any(map(str.isalpha, name))
        }
        for phrase, condition in _collect_concept_conditions(examples).items():
            known = self._mention_by_tokens.get(tokens := _tokenize_text(phrase))
            if not (known and values_by_column.keys() & known.columns):  # else, a stored name
                columns = (find_first_column(condition),)
                self._mention_by_tokens[tokens] = Mention(0, 0, CONCEPT_TYPE, (condition,), columns)
        lengths_by_first_token = defaultdict(set)
        for tokens in self._mention_by_tokens:
            lengths_by_first_token[tokens[0]].add(len(tokens))
        self._name_lengths_by_first_token = {
            token: sorted(lengths, reverse=True)
            for token, lengths in lengths_by_first_token.items()
        }
        sample_step = 1 + len(examples) // MAX_STOP_WORD_SAMPLE_SIZE
        self._remove_stop_words(examples[::sample_step])

    def mask_question(self, question: str) -> MaskedQuestion:
        """Split `question` into lower-case terms, with each mention replaced by its type."""
        text = question.lower()
        name_mentions = list(self._find_name_mentions(text))
        numeric_mentions = find_numeric_mentions(erase_mentions(text, name_mentions))
        mentions = sorted([*name_mentions, *numeric_mentions])
        terms: list[str] = []
        position = 0
        for mention in mentions:
            terms += _WORD_PATTERN.findall(text[position : mention.start])
            terms.append(f"<{mention.value_type}>")
            position = mention.end
        terms += _WORD_PATTERN.findall(text[position:])
        terms += (f"<{column}>" for mention in mentions for column in mention.columns)
        return MaskedQuestion(tuple(map(sys.intern, terms)), mentions)

    def _find_name_mentions(self, text: str) -> Iterator[Mention]:
        """Yield the names in `text` from left to right, preferring the longest match."""
        matches = list(_TOKEN_PATTERN.finditer(text))
        tokens = tuple(match[0] for match in matches)
        next_index = 0
        for index, token in enumerate(tokens):
            if index < next_index:
                continue
            for length in self._name_lengths_by_first_token.get(token, ()):
                name_tokens = tokens[index : index + length]
                if len(name_tokens) == length and name_tokens in self._mention_by_tokens:
                    next_index = index + length
                    start, end = matches[index].start(), matches[next_index - 1].end()
                    yield Mention(start, end, *self._mention_by_tokens[name_tokens][2:])
                    break

    def _remove_stop_words(self, examples: Sequence[TrainingExample]) -> None:
        """Remove the names that occur more often as ordinary words than as slot values.

        A drug route named "in" would otherwise match in about half of all questions.
        """
        votes_by_name: Counter[str] = Counter()
        for example in examples:
            slot_values = {name for _, name in example.slot_values}
            for mention in self._find_name_mentions(example.question.lower()):
                (name,) = mention.literals
                votes_by_name[name] += 1 if name in slot_values else -1
        self._mention_by_tokens = {
            tokens: mention
            for tokens, mention in self._mention_by_tokens.items()
            if mention.value_type == CONCEPT_TYPE or votes_by_name[mention.literals[0]] >= 0
        }


def _tokenize_text(text: str) -> tuple[str, ...]:
    return tuple(_TOKEN_PATTERN.findall(text.lower()))


def _collect_concept_conditions(examples: Sequence[TrainingExample]) -> dict[str, str]:
    """Return the SQL condition of each phrase that the hints of `examples` define."""
    query_by_hint = {example.hint: example.query for example in examples if example.query}
    return {
        phrase: condition
        for hint, query in query_by_hint.items()
        for phrase, condition in iter_concept_conditions(hint, query)
    }


def _collect_names(
    values_by_column: Mapping[str, Iterable[str]], examples: Sequence[TrainingExample]
) -> dict[str, list[str]]:
    """Return the columns in which each name occurs.

    A column is included only if `examples` use one of its values. For a visual value, or one that
    is in no column, the slot counts as a column.
    """
    slot_values = {pair for example in examples for pair in example.slot_values}
    training_names = {name for _, name in slot_values}
    columns_by_name: dict[str, list[str]] = defaultdict(list)
    for column, values in values_by_column.items():
        if not training_names.isdisjoint(values):
            for name in values:
                columns_by_name[name].append(column)
    visual_slots = {slot for example in examples for slot in example.visual_slots}
    slot_only_values = sorted(
        (slot, name)
        for slot, name in slot_values
        if slot in visual_slots or name not in columns_by_name
    )
    for slot, name in slot_only_values:
        columns_by_name[name].append(slot)
    return columns_by_name


def _iter_slot_values(record: Record) -> Iterator[tuple[str, str]]:
    for slot, value in record["value"].items():
        if not isinstance(value, str) or slot.endswith("_id"):
            continue
        # The name of a concept is not in the query, so it could not be substituted there.
        if not record["query"] or quote_literal(value)[1:-1] in record["query"]:
            yield slot, value
    for slot, values in record["v_tag"].items():
        yield from ((slot, value) for value in values)
