"""Placeholders: the positions in SQL and wordings that are filled in for each question.

A placeholder has three notations:

- Delimited by two control characters, in compiled text that is ready to be filled in.
- As an identifier, such as `__slot_item__`, while SQL passes through the parser.
- As a mask, such as `{item}` or `{period.adjective}`, in wordings.
"""

import re

# Sampling skips values that contain these characters, so no value can be read as a placeholder.
PLACEHOLDER_START, PLACEHOLDER_END = "\x01", "\x02"
PLACEHOLDER_PATTERN = re.compile(f"{PLACEHOLDER_START}(.+?){PLACEHOLDER_END}")
MASK_PATTERN = re.compile(r"\{([a-z][a-z0-9_]*(?:\.\w+)?)\}")
_IDENTIFIER_PATTERN = re.compile(r"__(slot|text|fragment|arg)_(\w+?)__")
_ESCAPED_DOT = "X"  # an identifier cannot contain a dot, and slot names are lower case


def format_placeholder(name: str) -> str:
    """Return the delimited placeholder for `name`."""
    return f"{PLACEHOLDER_START}{name}{PLACEHOLDER_END}"


def format_placeholder_identifier(category: str, name: str | int) -> str:
    """Return a placeholder that the SQL parser reads as a column name.

    `category` is "slot", "text", "fragment" or "arg".
    """
    return f"__{category}_{str(name).replace('.', _ESCAPED_DOT)}__"


def convert_identifiers_to_placeholders(sql: str) -> str:
    """Replace each placeholder identifier in `sql` with a delimited `category:name`."""
    return _IDENTIFIER_PATTERN.sub(
        lambda match: format_placeholder(f"{match[1]}:{match[2].replace(_ESCAPED_DOT, '.')}"), sql
    )


def convert_masks_to_placeholders(wording: str) -> str:
    """Replace each mask in `wording` with a delimited placeholder."""
    return MASK_PATTERN.sub(lambda match: format_placeholder(match[1]), wording)


def find_masked_slots(wording: str) -> set[str]:
    """Return the names of the slots that `wording` has masks for, without their forms."""
    return {mask.partition(".")[0] for mask in MASK_PATTERN.findall(wording)}
