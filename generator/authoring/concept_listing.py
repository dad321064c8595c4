"""`ehrqa concepts`: the members that each concept has in a database."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path

import polars as pl

from generator.authoring.listing import normalize_selectors
from generator.authoring.sample_database import open_database_or_sample
from generator.generation.partitions import build_compile_target
from templates.common.errors import EhrqaError
from templates.common.suggestions import format_suggestion
from templates.terminology.items import get_qualifier_role
from templates.terminology.library import load_concept_library
from templates.terminology.matching import Membership
from templates.terminology.tokens import remove_article

ANY_CONCEPT = "*"
_COLUMNS = ("concept", "kind", "category", "membership", "name", "route", "unit", "code")


def list_concept_members(
    names: str | Iterable[str] = (),
    *,
    db: str | Path | None = None,
    concepts: str | Path | Iterable[str | Path] = (),
) -> pl.DataFrame:
    """List the stored items that belong, or might belong, to each concept.

    Args:
        names: One or more globs of the names, aliases or categories of concepts. By default, all.
        db: A directory that `build` wrote. By default, the sample hospital.
        concepts: Concept files or directories to add to the built-in ones.

    Returns:
        One row per concept and item, with `concept`, `kind`, `category`, `membership`, and the
        item's `name`, `route`, `unit` and `code`. `membership` is `core`, `borderline` or
        `unclassified`. A drug name that is wholly unknown has one row, with the concept `*`.

    Raises:
        EhrqaError: A glob matches no concept, or a concept file is invalid.
    """
    library = load_concept_library(normalize_selectors(concepts))
    labels_by_name = {
        name: [
            remove_article(label).casefold()
            for label in (name, m.concept.category, *m.concept.aliases)
        ]
        for name, m in library.matchers.items()
    }
    selected_names = set()
    for glob in normalize_selectors(names) or ["*"]:
        matches = {
            name
            for name, labels in labels_by_name.items()
            if any(fnmatchcase(label, remove_article(glob).casefold()) for label in labels)
        }
        if not matches:
            raise EhrqaError(
                f"'{glob}' matches no concept. {format_suggestion(glob, labels_by_name)}"
            )
        selected_names |= matches

    database = open_database_or_sample(db)
    resolved = build_compile_target(database, "duckdb", library=library).concepts
    rows = []
    for concept in filter(None, map(resolved.find_concept, sorted(selected_names))):
        unknown_names = resolved.items_by_kind[concept.kind].unknown_names
        for item, level in concept.membership_by_item.items():
            row = {"concept": concept.name, "category": concept.category}
            if item.item in unknown_names:
                row = {"concept": ANY_CONCEPT}
            else:
                row |= {get_qualifier_role(concept.kind): item.qualifier, "code": item.code}
            row |= {"kind": concept.kind, "membership": level.name.lower(), "name": item.item}
            rows.append([row.get(column) or None for column in _COLUMNS])
    frame = pl.DataFrame(rows, dict.fromkeys(_COLUMNS, pl.String), orient="row")
    return frame.unique(maintain_order=True)


def format_concept_members(members: pl.DataFrame) -> Iterator[str]:
    """Yield a heading for each concept in `members`, and a line for each name and membership."""
    for (concept, kind), rows in members.group_by("concept", "kind", maintain_order=True):
        yield f"{'Any concept' if concept == ANY_CONCEPT else concept} ({kind})"
        details_by_line: dict[tuple[Membership, str], list[str]] = defaultdict(list)
        for row in rows.iter_rows(named=True):
            details = details_by_line[Membership[row["membership"].upper()], row["name"] or ""]
            details += filter(None, (row["route"], row["unit"], row["code"]))
        for level, name in sorted(details_by_line, key=lambda key: (-key[0], key[1])):
            details = details_by_line[level, name]
            yield f"  {level.name.lower():<12}  {name}" + (
                f"  [{'; '.join(details)}]" * bool(details)
            )
