"""Plan the runs of an ablation, and generate the training questions that they need."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from generator.ablation.training_pool import TrainingPool
from generator.storage.manifest import Manifest, TemplateStats
from templates.common.errors import EhrqaError

TemplateCount = int | Literal["all"]
# Templates generate more than an equal part of a run, to compensate for those that yield less.
OVERSAMPLING_FACTOR = 1.5


@dataclass(frozen=True)
class AblationRun:
    """One training run: the value `count` on `axis`, with one seed."""

    axis: str
    count: int
    seed: int
    template_ids: list[str]
    question_count: int  # answerable questions only
    pool: TrainingPool

    @property
    def name(self) -> str:
        """The name of the run's output directory."""
        return f"{self.axis}-{self.count}-seed{self.seed}"


@dataclass(frozen=True)
class AblationDesign:
    """The values to test on each of the three axes, and the number of seeds for each value."""

    template_counts: Sequence[TemplateCount]
    questions_per_template: Sequence[int]
    wording_counts: Sequence[int]
    seed_count: int

    def __post_init__(self) -> None:
        counts_by_parameter = {
            "questions_per_template": self.questions_per_template,
            "wording_counts": self.wording_counts,
            "seeds": [self.seed_count],
            "template_counts": [count for count in self.template_counts if count != "all"],
        }
        for parameter, counts in counts_by_parameter.items():
            for count in counts:
                if not isinstance(count, int) or count < 1:
                    raise EhrqaError(
                        f"{parameter}: {count!r} is not a count. Expected a positive integer."
                    )

    def plan_runs(
        self,
        manifest: Manifest,
        create_pool: Callable[[int | None], TrainingPool],
        notes: list[str],
    ) -> Iterator[AblationRun]:
        """Yield the runs of every axis, and append any warnings to `notes`.

        `manifest` describes the base data set. `create_pool` takes the maximum number of wordings
        per template, or None for the recipe's, and returns an empty pool.
        """
        templates = {
            template_id: stats
            for template_id, stats in manifest.templates.items()
            if stats.splits.get("train") and stats.answer_type != "unanswerable"
        }
        if not templates:
            raise EhrqaError("No template produced a training question. Increase -n.")
        template_orders = [
            shuffle_templates_stratified(templates, manifest.seed + seed)
            for seed in range(self.seed_count)
        ]
        base_size = sum(stats.splits["train"] for stats in templates.values())
        pool = create_pool(None)
        yield from self._plan_template_runs(pool, template_orders, base_size, notes)

        for count in sorted(set(self.questions_per_template)):
            pool.generate_questions(templates, max(self.questions_per_template))
            for seed, order in enumerate(template_orders):
                size = pool.count_available_questions(order, count)
                yield AblationRun("questions_per_template", count, seed, order, size, pool)

        for count in sorted(set(self.wording_counts)):
            pool = create_pool(count)
            pool.generate_questions(templates, OVERSAMPLING_FACTOR * base_size / len(templates))
            for seed, order in enumerate(template_orders):
                size = min(base_size, pool.count_available_questions(order))
                yield AblationRun("wordings", count, seed, order, size, pool)

    def _plan_template_runs(
        self, pool: TrainingPool, template_orders: list[list[str]], base_size: int, notes: list[str]
    ) -> Iterator[AblationRun]:
        """Yield the runs that vary the number of templates. All have the same training size."""
        available_count = len(template_orders[0])
        requested_counts = {
            available_count if count == "all" else count for count in self.template_counts
        }
        if any(count > available_count for count in requested_counts):
            notes.append(f"Only {available_count} templates gave training questions.")
        counts = sorted({min(count, available_count) for count in requested_counts})

        # A pool generates each template once. Small subsets need the most questions per template,
        # so they go first, and the questions must also suffice for the questions_per_template axis.
        min_per_template = max(self.questions_per_template, default=0)
        for count in counts:
            template_ids = {template for order in template_orders for template in order[:count]}
            per_template = max(OVERSAMPLING_FACTOR * base_size / count, min_per_template)
            pool.generate_questions(template_ids, per_template)

        subsets = [order[:count] for order in template_orders for count in counts]
        size = min([base_size, *map(pool.count_available_questions, subsets)])
        if size < base_size:
            notes.append(
                f"One subset has only {size:,} questions, so every template count trains on "
                f"that many instead of {base_size:,}."
            )
        for count in counts:
            for seed, order in enumerate(template_orders):
                yield AblationRun("templates", count, seed, order[:count], size, pool)


def shuffle_templates_stratified(templates: Mapping[str, TemplateStats], seed: int) -> list[str]:
    """Shuffle the template ids so that every prefix has each modality and scope in proportion.

    A run takes a prefix, so the subsets of one seed are nested.
    """
    ids_by_stratum = defaultdict(list)
    for template_id, stats in sorted(templates.items()):
        ids_by_stratum[stats.modality, stats.scope].append(template_id)
    rng = random.Random(f"templates {seed}")
    # Spread each stratum evenly over [0, 1), from a random offset.
    position_by_id: dict[str, float] = {}
    for template_ids in ids_by_stratum.values():
        rng.shuffle(template_ids)
        offset = rng.random()
        for rank, template_id in enumerate(template_ids):
            position_by_id[template_id] = (offset + rank) / len(template_ids)
    return sorted(position_by_id, key=position_by_id.__getitem__)
