"""A parser for Google-style docstrings."""

import inspect
import re
import textwrap
from dataclasses import dataclass

_SECTION_HEADER_PATTERN = re.compile(r"^(Args|Attributes|Returns|Yields|Raises):\n", re.MULTILINE)
_UNINDENTED_LINE_PATTERN = re.compile(r"^(?=\S)", re.MULTILINE)


@dataclass(frozen=True)
class Docstring:
    """A docstring's free text, and the dedented body of each section by title, such as "Args"."""

    description: str
    sections: dict[str, str]

    @property
    def summary(self) -> str:
        """The first paragraph of the description, on one line."""
        return _join_lines(self.description.partition("\n\n")[0])

    def get_text(self, title: str) -> str:
        """Return the section `title` on one line, or "" if there is no such section."""
        return _join_lines(self.sections.get(title, ""))

    def get_entries(self, title: str) -> list[tuple[str, str]]:
        """Return the name and the text of each `name: text` entry in the section `title`."""
        entries = _UNINDENTED_LINE_PATTERN.split(self.sections.get(title, ""))
        parts = (entry.partition(":") for entry in entries if entry.strip())
        return [(name, _join_lines(text)) for name, _, text in parts]


def parse_docstring(text: str | None) -> Docstring:
    """Split a docstring into sections. Unindented text after a section joins the description."""
    introduction, *parts = _SECTION_HEADER_PATTERN.split(inspect.cleandoc(text or ""))
    paragraphs, sections = [introduction.strip()], {}
    for title, remainder in zip(parts[::2], parts[1::2], strict=True):
        body, *trailing_text = _UNINDENTED_LINE_PATTERN.split(remainder, maxsplit=1)
        sections[title] = textwrap.dedent(body).strip()
        paragraphs += map(str.strip, trailing_text)
    return Docstring("\n\n".join(paragraphs), sections)


def _join_lines(text: str) -> str:
    return " ".join(text.split())
