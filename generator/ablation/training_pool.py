"""Generate the training questions from which the runs of an ablation are sampled."""

import logging
import math
import random
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import chain, groupby, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from generator.generation.generate import generate_dataset
from generator.generation.recipe import BUILD_OPTIONS, Recipe
from generator.storage.records import Record, get_split_path, parse_record, read_records
from stages.common.splits import HELD_OUT_SPLITS
from templates.language.loader import is_path_selector, load_templates

logger = logging.getLogger(f"ehrqa.{__name__}")


class RecordLocation(NamedTuple):
    """The file that contains a record, and the byte offset of its line."""

    path: Path
    offset: int


class TrainingPool:
    """Additional training questions for the data set in `dataset_directory`.

    The records are written to `output_directory`, and only their locations stay in memory. No
    query occurs twice, or in a held-out split of the data set.
    """

    def __init__(
        self, recipe: Recipe, dataset_directory: Path, output_directory: Path, show_progress: bool
    ) -> None:
        self._recipe = recipe
        self._dataset_directory = dataset_directory
        self._output_directory = output_directory
        self._show_progress = show_progress
        self._locations_by_template: dict[str, list[RecordLocation]] = defaultdict(list)
        self._generated_template_ids: set[str] = set()
        self._seen_query_hashes = {
            hash(record["query"]) for record in read_records(dataset_directory, HELD_OUT_SPLITS)
        }
        records = list(read_records(dataset_directory, ["train"]))
        self._unanswerable_records = [record for record in records if record["is_impossible"]]
        self._answerable_count = len(records) - len(self._unanswerable_records)

    def generate_questions(self, template_ids: Collection[str], count_per_template: float) -> None:
        """Generate about `count_per_template` questions for each template not yet generated."""
        new_ids = set(template_ids) - self._generated_template_ids
        if not new_ids:
            return
        self._generated_template_ids |= new_ids
        directory = self._output_directory / str(len(self._generated_template_ids))
        question_count = 2 * math.ceil(count_per_template / 2) * len(new_ids)  # quotas are even
        logger.info(
            "Generating %d training questions for %d templates", question_count, len(new_ids)
        )
        recipe = self._build_subset_recipe(new_ids, question_count)
        generate_dataset(recipe, directory, progress=self._show_progress)
        self._index_records(get_split_path(directory, "train"))

    def count_available_questions(
        self, template_ids: Sequence[str], max_per_template: float = math.inf
    ) -> int:
        """Count the questions of `template_ids`, up to `max_per_template` of each."""
        counts = (len(self._locations_by_template[template_id]) for template_id in template_ids)
        return int(sum(min(count, max_per_template) for count in counts))

    def sample_records(
        self, template_ids: Sequence[str], question_count: int, seed: int
    ) -> list[Record]:
        """Sample `question_count` answerable records, spread evenly over `template_ids`.

        Add unanswerable records in the data set's proportion, as far as it has them, and shuffle.
        """
        rounds = zip_longest(
            *(self._shuffle_locations(template_id, seed) for template_id in template_ids)
        )
        locations = [location for location in chain.from_iterable(rounds) if location is not None]
        locations = sorted(locations[:question_count])
        unanswerable_count = (
            len(self._unanswerable_records) * question_count // self._answerable_count
        )
        records = self._unanswerable_records[:unanswerable_count]
        for path, file_locations in groupby(locations, lambda location: location.path):
            with path.open("rb") as file:
                for location in file_locations:
                    file.seek(location.offset)
                    records.append(parse_record(file.readline()))
        random.Random(seed).shuffle(records)
        return records

    def _index_records(self, path: Path) -> None:
        offset = 0
        with path.open("rb") as file:
            for line in file:
                record = parse_record(line)
                query_hash = hash(record["query"])
                if query_hash not in self._seen_query_hashes:
                    self._seen_query_hashes.add(query_hash)
                    location = RecordLocation(path, offset)
                    self._locations_by_template[record["template_id"]].append(location)
                offset += len(line)

    def _shuffle_locations(self, template_id: str, seed: int) -> list[RecordLocation]:
        """Shuffle in an order fixed by `template_id` and `seed`, so that samples are nested."""
        locations = self._locations_by_template[template_id]
        return random.Random(f"{template_id} {seed}").sample(locations, len(locations))

    def _build_subset_recipe(self, template_ids: set[str], question_count: int) -> Recipe:
        recipe = self._recipe
        # A user-defined template file is loaded whole, so its other templates are held out.
        files = [selector for selector in recipe.templates if is_path_selector(selector)]
        user_defined_ids = {template.id for template in load_templates(files)} if files else set()
        modalities = {modality for modality, _ in recipe.compute_question_counts() if modality}
        overrides: dict[str, Any] = {
            **{option: Recipe.model_fields[option].default for option in BUILD_OPTIONS},
            "db": self._dataset_directory,
            "n": None,
            "counts": {"train": question_count},
            "unanswerable": 0.0,
            # A composed template is selected by its id.
            "composed": 0,
            "hold_out_combinations": 0.0,
            "exclude_templates": [],
            "templates": [*files, *sorted(template_ids - user_defined_ids)],
            "hold_out": sorted(user_defined_ids - template_ids),
            "modality": sorted(modalities) or recipe.modality,
        }
        return recipe.model_copy(update=overrides)
