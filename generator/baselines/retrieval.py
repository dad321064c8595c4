"""BM25 search over the masked training questions."""

import logging
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import bm25s  # type: ignore[import-untyped]
import duckdb
import numpy as np

from generator.baselines.masking import MaskedQuestion, MentionFinder, TrainingExample
from generator.storage.database import Database
from stages.common.splits import Partition
from templates.common.sql_quoting import quote_identifier

MAX_NAME_LENGTH = 300  # longer text is a clinical note, not a name

logging.getLogger("bm25s").setLevel(logging.WARNING)  # importing bm25s sets it to DEBUG

TextValuesByColumn = Mapping[str, set[str]]
NumpyArray = np.ndarray[Any, Any]


class IndexedExample(NamedTuple):
    """A training question in the index. `query` is None if it is unanswerable."""

    question: str
    query: str | None
    masked_question: MaskedQuestion
    hint: str


def read_text_values(database: Database, partition: Partition) -> TextValuesByColumn:
    """Return the distinct values of each text column, by "table.column".

    Any system with access to the database can read them, so a baseline may use them.
    """
    values_by_column = {}
    with duckdb.connect(database.get_duckdb_path(partition), read_only=True) as connection:
        text_columns = connection.execute(
            "SELECT table_name, column_name FROM information_schema.columns "
            "WHERE data_type = 'VARCHAR' ORDER BY ALL"
        ).fetchall()
        for table, column in text_columns:
            quoted_column = quote_identifier(column)
            values = connection.sql(
                f"SELECT DISTINCT {quoted_column} AS name FROM {quote_identifier(table)} "
                f"WHERE length({quoted_column}) <= {MAX_NAME_LENGTH}"
            )
            values_by_column[f"{table}.{column}"] = set(values.pl()["name"])
    return values_by_column


class RetrievalIndex:
    """A BM25 index of training examples. Of those with equal masked terms, it keeps the first.

    Searches address the examples by *position*, an order in which the examples of each signature
    are contiguous. A search within one signature therefore reads only its range of positions.
    """

    def __init__(
        self, examples: Sequence[TrainingExample], values_by_column: TextValuesByColumn
    ) -> None:
        self.mention_finder = MentionFinder(values_by_column, examples)
        example_by_terms: dict[tuple[str, ...], IndexedExample] = {}
        for question, query, *_, hint in examples:
            masked = self.mention_finder.mask_question(question)
            if masked.terms not in example_by_terms:
                example_by_terms[masked.terms] = IndexedExample(question, query, masked, hint)
        self._examples = list(example_by_terms.values())
        self._document_frequencies = Counter(
            term for terms in example_by_terms for term in set(terms)
        )
        self._bm25 = bm25s.BM25()
        self._bm25.index([list(terms) for terms in example_by_terms], show_progress=False)

        indices_by_signature = defaultdict(list)
        for index, example in enumerate(self._examples):
            indices_by_signature[example.masked_question.signature].append(index)
        self._example_index_by_position = np.concatenate(list(indices_by_signature.values()))
        boundaries = accumulate(map(len, indices_by_signature.values()), initial=0)
        self._position_range_by_signature = dict(
            zip(indices_by_signature, pairwise(boundaries), strict=True)
        )

        self._get_cached_postings = cache(self._find_postings)
        self._get_cached_top_examples = cache(self._find_top_examples)

    def find_nearest_examples(
        self, question: MaskedQuestion, count: int, require_same_signature: bool = False
    ) -> list[IndexedExample]:
        """Return up to `count` examples that share a term with `question`, best match first."""
        if not require_same_signature:
            start, end = 0, len(self._examples)
        elif question.signature in self._position_range_by_signature:
            start, end = self._position_range_by_signature[question.signature]
        else:
            return []
        return self._get_cached_top_examples(question.terms, count, start, end)

    def compute_similarity(self, first: MaskedQuestion, second: MaskedQuestion) -> float:
        """Return the Jaccard similarity of the questions' terms, weighted by their IDF."""
        first_terms, second_terms = set(first.terms), set(second.terms)
        shared_weight = self._sum_idf_weights(first_terms & second_terms)
        return shared_weight / self._sum_idf_weights(first_terms | second_terms)

    def _find_top_examples(
        self, terms: tuple[str, ...], count: int, start: int, end: int
    ) -> list[IndexedExample]:
        """Return the best `count` examples at positions `start:end`. Earlier examples win ties."""
        scores = np.zeros(end - start, np.float32)
        for term in terms:
            if term in self._document_frequencies:
                positions, term_scores = self._get_cached_postings(term)
                in_range = slice(*positions.searchsorted((start, end)))
                np.add.at(scores, positions[in_range] - start, term_scores[in_range])
        cutoff_index = -min(count, len(scores))
        min_score = np.partition(scores, cutoff_index)[cutoff_index]
        top_offsets = np.flatnonzero((scores >= min_score) & (scores > 0))
        example_indices = self._example_index_by_position[start + top_offsets]
        order = np.lexsort((example_indices, -scores[top_offsets]))
        return [self._examples[index] for index in example_indices[order][:count]]

    def _find_postings(self, term: str) -> tuple[NumpyArray, NumpyArray]:
        """Return the positions of the examples that contain `term`, and its score in each."""
        scores = self._bm25.get_scores([term])[self._example_index_by_position]
        positions = np.flatnonzero(scores)
        return positions, scores[positions]

    def _sum_idf_weights(self, terms: Iterable[str]) -> float:
        smoothed_count = len(self._examples) + 1
        return math.fsum(
            math.log(1 + smoothed_count / (self._document_frequencies[term] + 1)) for term in terms
        )
