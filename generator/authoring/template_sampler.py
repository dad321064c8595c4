"""Sample a few questions of one template from a database, exactly as `generate` would."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

import polars as pl

from generator.generation.partitions import PartitionSpec, build_compile_target
from generator.storage.database import Database
from stages.common.cache import ThreadSafeCache
from stages.common.drop_reasons import NO_WITNESS_ROWS_REASON
from stages.common.mutant_survival import MutantSurvival
from stages.common.splits import PARTITION_BY_SPLIT, SPLITS, Partition, Split
from stages.execution.batch_engine import BatchEngine
from stages.pipeline import extend_streams
from stages.rendering.options import RenderOptions, WordingSplit
from stages.rendering.records import build_lazy_records
from stages.sampling.context import SamplingContext
from stages.sampling.stream import Stream
from stages.sampling.survival import SurvivalCounter, iter_masked_variants
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.dialects import Dialect
from templates.compiler.query import DEFAULT_MIN_SUPPORT
from templates.terminology.library import ConceptLibrary

MAX_REASONS_IN_MESSAGE = 3
MIN_CANDIDATES_FOR_SLOT_CHECK = 20  # with fewer, a slot may have had no effect by chance


@dataclass
class TemplateSample:
    """The first questions of a template. Its length is their number."""

    template: CompiledTemplate
    frame_by_split: dict[Split, pl.DataFrame] = field(default_factory=dict)  # stream prefixes
    drop_counts: Counter[str] = field(default_factory=Counter)
    candidate_count: int = 0
    lacks_witnesses: bool = True  # in every split that was sampled
    # The number of valid candidates, by their mutant mask and survivor mask.
    valid_count_by_masks: Counter[tuple[int, int]] = field(default_factory=Counter)
    inseparable_mask: int = 0  # the mutants that a stream could not tell from the right query

    def __len__(self) -> int:
        return sum(map(len, self.frame_by_split.values()))

    def compute_survival(self, *, is_kept: bool) -> dict[str, MutantSurvival]:
        """Return the survival by kind in the kept questions, or else in all valid candidates."""
        count_by_masks = self.valid_count_by_masks
        if is_kept:
            count_by_masks = _count_masks(self.frame_by_split.values())
        counter = SurvivalCounter()
        for masks, count in count_by_masks.items():
            counter.add_questions(self.template, *masks, count)
        return counter.build_survival()

    def list_ineffective_slots(self) -> list[str]:
        """Return the slots of which no mutant changed the answer of any valid candidate."""
        mutant_counts, effective_names = Counter[str](), set()
        for (mutant_mask, survivor_mask), count in self.valid_count_by_masks.items():
            mutant_counts.update(dict.fromkeys(self._find_slot_names(mutant_mask), count))
            effective_names |= self._find_slot_names(mutant_mask & ~survivor_mask)
        inseparable_names = self._find_slot_names(self.inseparable_mask)
        return sorted(
            name
            for name, count in mutant_counts.items()
            if name not in effective_names
            and (count >= MIN_CANDIDATES_FOR_SLOT_CHECK or name in inseparable_names)
        )

    def _find_slot_names(self, mask: int) -> set[str]:
        return {variant.slot_name for variant in iter_masked_variants(self.template, mask)} - {""}

    def format_empty_reason(self) -> str:
        """Explain why a sample has no questions."""
        if self.lacks_witnesses:
            return NO_WITNESS_ROWS_REASON
        top_reasons = self.drop_counts.most_common(MAX_REASONS_IN_MESSAGE)
        reason_list = ", ".join(f"{reason} ({count:,})" for reason, count in top_reasons)
        return f"all {self.candidate_count:,} candidates were dropped: {reason_list}"


class TemplateSampler:
    """Samples templates on one database. Use it in a `with` block, which closes the partitions."""

    def __init__(
        self,
        database: Database,
        dialect: Dialect = "sqlite",
        engine_class: type[BatchEngine] = BatchEngine,
        min_support: int = DEFAULT_MIN_SUPPORT,
        library: ConceptLibrary | None = None,
    ) -> None:
        self.database = database
        self.target = build_compile_target(database, dialect, min_support, library)
        self._engine_class = engine_class
        self._context_cache = ThreadSafeCache()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for context in self._context_cache.get_cached_values():
            context.engine.close()

    def get_sampling_context(self, partition: Partition) -> SamplingContext:
        """Return the context of `partition`, which is opened on first use."""

        def open_context() -> SamplingContext:
            spec = PartitionSpec.from_database(self.database, partition, self.target)
            return spec.open_context(self._engine_class)

        return self._context_cache.get_or_compute(partition, open_context)

    def sample_questions(
        self, template: CompiledTemplate, count: int, seed: int = 0
    ) -> TemplateSample:
        """Take up to `count` questions from the train stream, and then from the other splits."""
        sample = TemplateSample(template)
        for split, partition in PARTITION_BY_SPLIT.items():
            missing_count = count - len(sample)
            if missing_count <= 0:
                break
            context, stream = self.get_sampling_context(partition), Stream.from_template(template)
            extend_streams(template, context, seed, {split: stream}, {split: missing_count})
            if len(stream):
                sample.frame_by_split[split] = stream.get_prefix(missing_count)
            sample.drop_counts += stream.count_drops(quota=len(stream))
            sample.candidate_count += stream.sampled_count
            sample.lacks_witnesses &= stream.lacks_witnesses
            sample.valid_count_by_masks += _count_masks(stream.frames)
            sample.inseparable_mask |= stream.balancer.inseparable_mask
        return sample

    def render_json_lines(
        self, sample: TemplateSample, wording_split: WordingSplit, seed: int = 0
    ) -> list[str]:
        """Return the JSON record of each question in `sample`."""
        options = RenderOptions(self.target, seed, wording_split)
        lines: list[str] = []
        for split, frame in sample.frame_by_split.items():
            questions = frame.with_columns(split=SPLITS.index(split))
            records = build_lazy_records(sample.template, questions, options).collect_records()
            lines += records["line"].to_list()
        return lines


def _count_masks(frames: Iterable[pl.DataFrame]) -> Counter[tuple[int, int]]:
    return Counter(
        masks for frame in frames for masks in frame.select("mutant_mask", "survivor_mask").rows()
    )
