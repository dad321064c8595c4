"""Search a note for a phrase regardless of case, spacing and word forms."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import accumulate

from generator.sources.notes.annotations import TextSpan
from generator.sources.word_forms import compute_root, compute_stem

WORD_PATTERN = re.compile(r"([^\W_]+|\+)")


class NoteWordIndex:
    """An inverted index from word roots to their positions in one note."""

    def __init__(self, note_text: str) -> None:
        self.note_text = note_text
        # Separators are at even indices, and words at odd indices.
        segments = WORD_PATTERN.split(note_text)
        segment_ends = list(accumulate(map(len, segments)))
        self._start_offsets, self._end_offsets = segment_ends[::2], segment_ends[1::2]
        self._roots = tuple(map(compute_root, segments[1::2]))
        self._indices_by_root: dict[str, list[int]] = defaultdict(list)
        for index, root in enumerate(self._roots):
            self._indices_by_root[root].append(index)

    def find_spans(self, roots: tuple[str, ...]) -> list[TextSpan]:
        """Return the span of every run of consecutive words whose roots are `roots`."""
        return [
            (self._start_offsets[index], self._end_offsets[index + len(roots) - 1])
            for index in self._indices_by_root.get(roots[0], ())
            if self._roots[index : index + len(roots)] == roots
        ]


@lru_cache(maxsize=100_000)
def extract_stems(text: str) -> tuple[str, ...]:
    """Return the stem of each word of `text`."""
    return tuple(map(compute_stem, WORD_PATTERN.findall(text)))


@lru_cache(maxsize=100_000)
def extract_roots(text: str) -> tuple[str, ...]:
    """Return the root of each word of `text`."""
    return tuple(map(compute_root, WORD_PATTERN.findall(text)))
