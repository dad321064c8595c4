"""Build a note from lines with inline markup, and compute the offsets of its annotations."""

import re
from typing import NamedTuple

ANNOTATION_MARKUP_PATTERN = re.compile(r"\[([\w-]+)\|([^\]]+)\]")


class SpanAnnotation(NamedTuple):
    """A labeled span, with its position in characters and in tokens."""

    label: str
    text: str
    start: int
    end: int
    token_range: str  # the first and last token in i2b2's notation: "line:token line:token"


class AnnotatedTextBuilder:
    """Accumulates the lines of a note. `str(builder)` is the note's text, without markup."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._character_count = 0

    def add_line(self, markup: str = "") -> list[SpanAnnotation]:
        """Append a line in which each `[label|text]` is an annotation, and return those."""
        line, *segments = ANNOTATION_MARKUP_PATTERN.split(markup)
        line_number = len(self._lines) + 1
        annotations = []
        for i in range(0, len(segments), 3):
            label, text, following_text = segments[i : i + 3]
            start = self._character_count + len(line)
            first_token = line.count(" ")
            last_token = first_token + text.count(" ")
            token_range = f"{line_number}:{first_token} {line_number}:{last_token}"
            annotations.append(SpanAnnotation(label, text, start, start + len(text), token_range))
            line += text + following_text
        self._lines.append(line)
        self._character_count += len(line) + 1
        return annotations

    def __str__(self) -> str:
        return "\n".join(self._lines) + "\n"
