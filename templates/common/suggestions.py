"""Suggest the closest known name in an error message."""

from collections.abc import Iterable
from difflib import get_close_matches

_MAX_LISTED_NAMES = 30


def format_suggestion(name: str, known_names: Iterable[object]) -> str:
    """Return a sentence that suggests the closest of `known_names`, or lists them if none is."""
    names = sorted(map(str, known_names))
    matches = get_close_matches(name, names, n=1) or get_close_matches(name.lower(), names, n=1)
    if matches:
        return f"Did you mean '{matches[0]}'?"
    return f"Known: {', '.join(names[:_MAX_LISTED_NAMES]) or 'none'}."
