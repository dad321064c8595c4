"""Span validation and error formatting that the annotation parsers share."""

from pathlib import Path

from generator.sources.notes.annotations import TextSpan

MAX_EXCERPT_LENGTH = 60


class AnnotationError(Exception):
    """One annotation is invalid. The parser that catches this adds the file and line number."""


class LineOverrunError(AnnotationError):
    """A span runs past the end of its line, and its quoted text does not locate it."""


def format_annotation_error(path: Path, line_number: int, error: AnnotationError) -> str:
    """Format `error` as an entry of `Note.errors`."""
    return f"{path}:{line_number}: {error}."


def format_excerpt(text: str) -> str:
    """Truncate and quote `text` for an error message."""
    return repr(text[:MAX_EXCERPT_LENGTH])


def normalize_spans(note_text: str, spans: list[TextSpan]) -> tuple[TextSpan, ...]:
    """Sort `spans`, trim their whitespace, and merge those that only whitespace separates.

    Raise AnnotationError if they contain only whitespace.
    """
    normalized: list[TextSpan] = []
    for raw_start, raw_end in sorted(spans):
        span_text = note_text[raw_start:raw_end]
        start = raw_end - len(span_text.lstrip())
        end = raw_start + len(span_text.rstrip())
        if start >= end:
            continue
        if normalized and not note_text[normalized[-1][1] : start].strip():
            previous_start, previous_end = normalized[-1]
            normalized[-1] = (previous_start, max(end, previous_end))
        else:
            normalized.append((start, end))
    if not normalized:
        raise AnnotationError("the span is empty or contains only whitespace")
    return tuple(normalized)


def check_quoted_text(note_text: str, spans: list[TextSpan], quoted_text: str) -> None:
    """Raise AnnotationError unless the text at `spans` is `quoted_text`, ignoring whitespace."""
    span_texts = []
    for start, end in spans:
        if not 0 <= start <= end <= len(note_text):
            raise AnnotationError(
                f"the offsets of {format_excerpt(quoted_text)} are {start} to {end}; "
                f"expected a range within 0 to {len(note_text)}, the length of the note"
            )
        span_texts.append(note_text[start:end])
    actual_text = " ".join(span_texts)
    if actual_text != quoted_text and actual_text.split() != quoted_text.split():
        raise create_quote_mismatch_error(quoted_text, actual_text)


def create_quote_mismatch_error(quoted_text: str, actual_text: str) -> AnnotationError:
    """Create the error for an annotation whose offsets do not select the text that it quotes."""
    return AnnotationError(
        f"the annotation quotes {format_excerpt(quoted_text)}, "
        f"but the text at its offsets is {format_excerpt(actual_text)}"
    )
