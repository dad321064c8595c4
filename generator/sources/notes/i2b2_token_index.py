"""Convert i2b2's `line:token` positions to spans. Lines count from 1, and tokens from 0."""

import re
from itertools import batched, islice, product

from generator.sources.notes.annotations import TextSpan
from generator.sources.notes.parsing import (
    AnnotationError,
    LineOverrunError,
    create_quote_mismatch_error,
    format_excerpt,
    normalize_spans,
)

POSITION_PATTERN = re.compile(r"(\d+):(\d+)")
TOKEN_PATTERN = re.compile(r"\S+")
DOTTED_ABBREVIATION_PATTERN = re.compile(r"\.[a-z]\.$", re.IGNORECASE)
MAX_OVERRUN_TOKEN_COUNT = 30  # tokens after the end of a line that are searched for a span's end
MAX_OVERRUN_POSITION_COUNT = 2  # in one field; it bounds the number of combinations


class NoteTokenIndex:
    """The whitespace-separated tokens of one note, by line."""

    def __init__(self, note_text: str) -> None:
        self.note_text = note_text
        self._line_spans = [match.span() for match in re.finditer("^.*$", note_text, re.MULTILINE)]
        self._token_spans_by_line: dict[int, list[TextSpan]] = {}

    def locate_spans(self, quoted_text: str, positions: str) -> tuple[TextSpan, ...]:
        """Return the spans at `positions`, which alternate between a first and a last token.

        A position past the end of its line stands for the token of that line or the next ones
        that gives `quoted_text`.

        Raises:
            AnnotationError: A position is invalid, or the text there is not `quoted_text`.
        """
        candidates_by_position = [
            self._list_candidate_tokens(int(line_number), int(token_index))
            for line_number, token_index in POSITION_PATTERN.findall(positions)
        ]
        if not candidates_by_position:
            raise AnnotationError(f"{format_excerpt(quoted_text)} has no line:token position")
        overrun_count = sum(len(candidates) != 1 for candidates in candidates_by_position)
        if overrun_count <= MAX_OVERRUN_POSITION_COUNT:
            for tokens in product(*candidates_by_position):
                spans = [(first[0], last[1]) for first, last in batched(tokens, 2, strict=True)]
                actual_text = " ".join(self.note_text[start:end] for start, end in spans)
                if _matches_quoted_text(actual_text, quoted_text):
                    *leading_spans, last_span = normalize_spans(self.note_text, spans)
                    return (*leading_spans, _trim_trailing_punctuation(self.note_text, last_span))
                if not overrun_count:
                    raise create_quote_mismatch_error(quoted_text, actual_text)
        raise LineOverrunError(
            f"{positions.strip()} runs past the end of its line, "
            f"and the text there is not {format_excerpt(quoted_text)}"
        )

    def _list_candidate_tokens(self, line_number: int, token_index: int) -> list[TextSpan]:
        """Return the token at a position or, if the line is shorter, several that it may denote."""
        if not 1 <= line_number <= len(self._line_spans):
            raise AnnotationError(f"the note has no token {line_number}:{token_index}")
        line_start, line_end = self._line_spans[line_number - 1]
        if line_number not in self._token_spans_by_line:
            matches = TOKEN_PATTERN.finditer(self.note_text, line_start, line_end)
            self._token_spans_by_line[line_number] = [match.span() for match in matches]
        line_tokens = self._token_spans_by_line[line_number]
        if token_index < len(line_tokens):
            return [line_tokens[token_index]]
        matches = islice(TOKEN_PATTERN.finditer(self.note_text, line_end), MAX_OVERRUN_TOKEN_COUNT)
        # The empty span keeps the list longer than one token, and ends a span with its line.
        return [(line_end, line_end), *line_tokens[::-1], *(match.span() for match in matches)]


def _matches_quoted_text(actual_text: str, quoted_text: str) -> bool:
    """Compare loosely: quotes are in lower case, mark gaps with "...", and may omit punctuation."""
    if actual_text.lower() == quoted_text:
        return True
    return re.sub(r"\W+", "", actual_text).lower() == re.sub(r"\W+", "", quoted_text).lower()


def _trim_trailing_punctuation(note_text: str, span: TextSpan) -> TextSpan:
    """Shorten `span` to exclude trailing punctuation, unless it contains nothing else."""
    start, end = span
    trimmed_text = note_text[start:end].rstrip(",;:")
    if not DOTTED_ABBREVIATION_PATTERN.search(trimmed_text):  # "p.o." keeps its final period
        trimmed_text = trimmed_text.rstrip(". ")
    return (start, start + len(trimmed_text)) if trimmed_text else span
