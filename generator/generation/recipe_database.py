"""Provide the database that a recipe names."""

from pathlib import Path

from generator.generation.recipe import BUILD_OPTIONS, Recipe
from generator.storage.database import Database, open_database
from templates.common.modalities import DEFAULT_MODALITIES
lazy from generator.build.builder import build


def open_or_build_database(recipe: Recipe, scratch_directory: Path, progress: bool) -> Database:
    """Open `recipe.db`, or else build the recipe's source inside `scratch_directory`."""
    if recipe.db:
        return open_database(recipe.db)
    options = {name: getattr(recipe, name) for name in BUILD_OPTIONS}
    source, data = options.pop("source") or "sample", options.pop("data")
    # Selected templates may be of any modality, and an empty tuple does not restrict the build.
    default_modalities = () if recipe.templates else DEFAULT_MODALITIES
    options["modalities"] = recipe.get_requested_modalities() or default_modalities
    scratch_directory.mkdir(exist_ok=True)
    output_directory = scratch_directory / "built"
    return build(source, data, output_directory, seed=recipe.seed, progress=progress, **options)
