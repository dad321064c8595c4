"""Export a data set without its answers and databases. `ehrqa answer` restores the answers."""

import re
import shlex
from pathlib import Path, PurePath
from typing import Any

import polars as pl

from generator.export.dataset_card import render_dataset_card
from generator.export.json_writer import (
    LINE_DELIMITERS,
    build_json_object,
    encode_json_columns,
    open_entry_writer,
)
from generator.export.record_reader import iter_checked_batches
from generator.prompts.conventions import read_conventions
from generator.storage.checksums import compute_checksums
from generator.storage.database import DatabaseDescription, open_database
from generator.storage.manifest import (
    CONVENTIONS_FILENAME,
    MANIFEST_FILENAME,
    Manifest,
    read_manifest,
)
from generator.storage.record_batches import build_extra_fields_sql
from generator.storage.records import OPTIONAL_FIELD_NAMES, RECORD_FIELD_NAMES, get_split_path
from stages.common.splits import SPLITS
from templates.common.errors import EhrqaError
from templates.common.modalities import NOTE_MODALITIES

# Any other extra field is withheld, because it may be derived from a patient's records.
PUBLIC_EXTRA_FIELDS = (
    *("reason", "para_model", "seen"),
    *("semantic_type", "content_type", "rad_type", "rewording"),
)
_COPIED_FIELDS = (*OPTIONAL_FIELD_NAMES, *PUBLIC_EXTRA_FIELDS)
_DIRECTORY_PATTERN = r"[/~].*/"  # a local server may name a model by its absolute path
_PATH_OPTIONS = ("db", "source", "data", "cxr", "imagenome", "notes", "wordings")
_PATH_LIST_OPTIONS = ("templates", "exclude_templates", "concepts")


def write_export(dataset_directory: Path, output_directory: Path) -> list[str]:
    """Write the records without answers, a redacted manifest, and a README on restoring them."""
    manifest = read_manifest(dataset_directory)
    description = open_database(dataset_directory).description
    record_json = _build_record_json()
    extra_columns = {
        "extra_field_names": f"json_keys({build_extra_fields_sql(manifest)})",
        "copied_values": f"json_extract(json, {list(_COPIED_FIELDS)})",
    }
    extra_fields: set[str] = set()
    for split in SPLITS:
        path = get_split_path(output_directory, split)
        batches = iter_checked_batches(dataset_directory, manifest, split, extra_columns)
        with open_entry_writer(path, LINE_DELIMITERS, record_json) as append_records:
            for batch in batches:
                _check_restorable(batch, dataset_directory)
                extra_fields.update(batch["extra_field_names"].explode().drop_nulls().unique())
                append_records(batch)
    filenames = [get_split_path(output_directory, split).name for split in SPLITS]
    checksums = compute_checksums(output_directory, [*filenames, CONVENTIONS_FILENAME])
    public_manifest = _redact_manifest(manifest, checksums)
    (output_directory / MANIFEST_FILENAME).write_text(
        public_manifest.model_dump_json(indent=1) + "\n", encoding="utf-8"
    )
    readme = _render_readme(public_manifest, description, read_conventions(output_directory))
    (output_directory / "README.md").write_text(readme, encoding="utf-8")
    return [
        f"Left out the field {field}, which may give an answer away."
        for field in sorted(extra_fields.difference(PUBLIC_EXTRA_FIELDS))
    ]


def _build_record_json() -> pl.Expr:
    members = encode_json_columns(*(field for field in RECORD_FIELD_NAMES if field != "answer"))
    for index, field in enumerate(_COPIED_FIELDS):
        members[field] = pl.col("copied_values").list.get(index)
    for field in OPTIONAL_FIELD_NAMES:  # a template's own value is an extra field
        is_overridden = pl.col("extra_field_names").list.contains(field)
        members[field] = pl.when(~is_overridden).then(members[field])
    members["para_model"] = members["para_model"].str.replace(f'^"{_DIRECTORY_PATTERN}', '"')
    return build_json_object(members)


def _check_restorable(batch: pl.DataFrame, dataset_directory: Path) -> None:
    """Raise `EhrqaError` if running the queries would not restore every record of `batch`."""
    is_unrestorable = pl.col("modality").is_in(NOTE_MODALITIES) | pl.col("query").is_null()
    modalities = batch.filter(is_unrestorable, ~pl.col("is_impossible"))["modality"]
    if len(modalities):
        raise EhrqaError(
            f"{dataset_directory}: the {modalities[0]} questions have answers or evidence that "
            "the published queries cannot restore. Share the recipe instead, from which "
            "`ehrqa generate` writes the same files for the same data, or generate the data set "
            "without that modality."
        )


def _redact_manifest(manifest: Manifest, checksums: dict[str, str]) -> Manifest:
    # Messages and reasons may contain a path, a patient value, a map's literal or a private URL.
    return manifest.model_copy(
        update={
            "notices": [],
            "rows_left_out": {},
            "templates_left_out": {},
            "paraphrase": None,
            "recipe": _redact_recipe(manifest),
            "checksums": checksums,
        }
    )


def _redact_recipe(manifest: Manifest) -> dict[str, Any]:
    """Return the recipe with only the base name of each path, and only the paraphrase model."""
    recipe = dict(manifest.recipe)
    recipe |= {key: PurePath(recipe[key]).name for key in _PATH_OPTIONS if recipe.get(key)}
    for key in filter(recipe.get, _PATH_LIST_OPTIONS):
        recipe[key] = [PurePath(path).name for path in recipe[key]]
    if paraphrase := recipe.get("paraphrase"):
        recipe["paraphrase"] = {"model": re.sub(f"^{_DIRECTORY_PATTERN}", "", paraphrase["model"])}
    return recipe


def _render_readme(manifest: Manifest, description: DatabaseDescription, conventions: str) -> str:
    build_command = ["ehrqa", "build", *description.build_flags, "-o", "DB"]
    return f"""{render_dataset_card(manifest, conventions)}
## Restore the answers

This release has no answers and no databases. Build the database from your own copy of the data,
and `ehrqa answer` runs every query on it. It refuses a database with another fingerprint.

```
{shlex.join(build_command)}
ehrqa answer THIS_FOLDER --db DB -o OUT
ehrqa verify OUT
```
"""
