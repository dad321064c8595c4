"""The dry run: report what the paraphrase step would send, without sending or writing anything."""

from dataclasses import dataclass
from pathlib import Path

from generator.generation.partitions import build_compile_target
from generator.generation.plan import build_plan, find_former_wordings
from generator.generation.process_settings import tune_process
from generator.generation.recipe import Recipe
from generator.generation.recipe_database import open_or_build_database
from generator.generation.template_selection import add_composed_templates, select_templates
from generator.storage.atomic_output import open_scratch_directory
from stages.pipeline import paraphrase_templates
from templates.terminology.library import load_concept_library


@dataclass(frozen=True)
class DryRun:
    """What `generate` and `ablate` return with `dry_run=True`. Nothing was sent or written.

    Attributes:
        text: The requests that paraphrasing would send to the model, and their size.
    """

    text: str

    def summary(self) -> str:
        """Describe the requests that a real run would send.

        Returns:
            The text that `--dry-run` prints.
        """
        return self.text


@tune_process()
def execute_dry_run(recipe: Recipe, out: Path, *, progress: bool) -> DryRun:
    """Compile the templates of `recipe`, and report the paraphrase requests for them.

    If the recipe needs a build, the database is built beside `out` and then deleted. It holds
    patient data, which must not go to the system's temporary directory.
    """
    assert recipe.paraphrase and recipe.is_dry_run
    selected_templates = select_templates(recipe)
    with open_scratch_directory(out) as scratch_directory:
        database = open_or_build_database(recipe, scratch_directory, progress)
        target = build_compile_target(
            database, recipe.dialect, recipe.min_support, load_concept_library(recipe.concepts)
        )
    selected_templates = add_composed_templates(recipe, selected_templates, target).templates
    plan = build_plan(recipe, selected_templates, target)
    former_wordings = find_former_wordings(plan, selected_templates, target)
    return DryRun(paraphrase_templates(plan.templates, recipe.paraphrase, former_wordings).summary)
