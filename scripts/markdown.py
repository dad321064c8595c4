"""Markdown formatting for the generated reference pages."""

import re
from collections.abc import Iterable, Sequence


def format_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Format a table whose cells are single lines of Markdown."""
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |"
        for row in (header, ["---"] * len(header), *rows)
    )


def format_heading_link(heading: str) -> str:
    """Link to the heading on the same page that consists of `heading` in backticks."""
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"[`{heading}`](#{anchor})"


def join_blocks(blocks: Iterable[str]) -> str:
    """Join the non-empty `blocks` into a page, with a blank line between them."""
    return "\n\n".join(block.strip() for block in blocks if block) + "\n"
