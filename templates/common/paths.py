"""The locations of the data files in the `templates` package."""

from pathlib import Path

TEMPLATES_DIRECTORY = Path(__file__).parents[1]
BUILTIN_PACKS_DIRECTORY = TEMPLATES_DIRECTORY / "packs"
BUILTIN_CONCEPTS_DIRECTORY = TEMPLATES_DIRECTORY / "concepts"
BUILTIN_MAPS_DIRECTORY = TEMPLATES_DIRECTORY / "maps"
NAME_RULES_DIRECTORY = TEMPLATES_DIRECTORY / "names"
