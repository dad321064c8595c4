"""Extend the streams in rounds, until every quota is filled or its templates are exhausted.

After each round the quotas are allocated again, which moves the unfilled part of an exhausted
template's quota to the other templates.
"""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from generator.generation.partitions import PartitionSpec
from generator.generation.plan import GenerationPlan
from generator.generation.workers import SamplingTask, WorkerPool
from stages.common.splits import PARTITION_BY_SPLIT, SPLITS, Partition, Split
from stages.sampling.quotas import TemplateCapacity, allocate_quotas
from stages.sampling.stream import Stream

logger = logging.getLogger(f"ehrqa.{__name__}")

# The train partition has more patients, so it may keep questions where the test partition does not.
MIN_KEEP_ESTIMATE = 0.1

type StreamKey = tuple[str, Split]  # a template's id and a split


@dataclass
class SamplingResult:
    """The streams of a run, and the number of questions to take from each."""

    streams: dict[StreamKey, Stream]
    initial_quotas: dict[StreamKey, int]  # the even division, before any stream was exhausted
    final_quotas: dict[StreamKey, int]

    def count_drops(self, keys: Iterable[StreamKey]) -> Counter[str]:
        """Count the dropped candidates of the streams `keys` by reason."""
        counts = (self.streams[key].count_drops(self.final_quotas[key]) for key in keys)
        return sum(counts, Counter())


def fill_quotas(
    plan: GenerationPlan,
    spec_by_partition: Mapping[Partition, PartitionSpec],
    seed: int,
    workers: WorkerPool,
    on_progress: Callable[[int], None],
) -> SamplingResult:
    """Run the pipeline for all templates of `plan`.

    After each task, `on_progress` is called with the total number of questions found so far.
    """
    streams = {
        (template_id, quota.split): Stream.from_template(plan.templates[template_id])
        for quota in plan.quotas
        for template_id in quota.template_ids
    }
    initial_quotas = quotas = _allocate_stream_quotas(plan, streams, seed)
    while tasks := _build_sampling_tasks(plan, spec_by_partition, seed, streams, quotas):
        tasks = _prioritize_test_partition(tasks, streams)
        logger.info("Starting a round of %d sampling tasks", len(tasks))
        filled_counts = {key: min(len(streams[key]), quota) for key, quota in quotas.items()}
        for task, extended_streams in workers.run_tasks(tasks):
            for split in SPLITS:
                if split in extended_streams:
                    key = (task.template.id, split)
                    streams[key] = extended_streams[split]  # a copy, if another process ran it
                    filled_counts[key] = min(len(streams[key]), quotas[key])
            on_progress(sum(filled_counts.values()))
        quotas = _allocate_stream_quotas(plan, streams, seed)
    return SamplingResult(streams, initial_quotas, quotas)


def _allocate_stream_quotas(
    plan: GenerationPlan, streams: Mapping[StreamKey, Stream], seed: int
) -> dict[StreamKey, int]:
    stream_quotas: dict[StreamKey, int] = {}
    for quota in plan.quotas:
        capacity_by_template = {
            template_id: _compute_template_capacity(streams[template_id, quota.split])
            for template_id in quota.template_ids
        }
        counts = allocate_quotas(
            quota.question_count, capacity_by_template, seed, quota.split, groups=quota.groups
        )
        for template_id, count in counts.items():
            stream_quotas[template_id, quota.split] = count
    return stream_quotas


def _compute_template_capacity(stream: Stream) -> TemplateCapacity:
    top_answer_count = max(stream.balancer.answer_counts.values(), default=0)
    return TemplateCapacity(
        is_boolean=stream.balancer.is_boolean,
        max_questions=len(stream) if stream.is_exhausted else None,
        is_skewed=top_answer_count > 1 and 2 * top_answer_count >= len(stream) - 1,
        is_inseparable=bool(stream.balancer.inseparable_mask),
    )


def _build_sampling_tasks(
    plan: GenerationPlan,
    spec_by_partition: Mapping[Partition, PartitionSpec],
    seed: int,
    streams: Mapping[StreamKey, Stream],
    quotas: Mapping[StreamKey, int],
) -> list[SamplingTask]:
    """Return one task for each template and partition that has a stream below its quota."""
    tasks: dict[tuple[str, Partition], SamplingTask] = {}
    for (template_id, split), quota in quotas.items():
        stream, partition = streams[template_id, split], PARTITION_BY_SPLIT[split]
        if len(stream) < quota and not stream.is_exhausted:
            task = tasks.setdefault(
                (template_id, partition),
                SamplingTask(plan.templates[template_id], spec_by_partition[partition], seed),
            )
            task.stream_by_split[split] = stream
            task.requested_counts[split] = quota
    # Cohort queries are the slowest. Starting them first avoids one thread finishing long after.
    return sorted(tasks.values(), key=lambda task: task.template.scope == "single")


def _prioritize_test_partition(
    tasks: list[SamplingTask], streams: Mapping[StreamKey, Stream]
) -> list[SamplingTask]:
    """Return the tasks to run in this round.

    The small test partition gets a round to itself first. The fraction of candidates that a
    template keeps there is then used to size its first batch on the large train partition.
    """
    new_tasks = [task for task in tasks if not task.has_started]
    if test_tasks := [task for task in new_tasks if "test" in task.stream_by_split]:
        return test_tasks
    for task in new_tasks:
        test_stream = streams.get((task.template.id, "test"))
        if test_stream is not None and test_stream.answered_count:
            keep_fraction = max(len(test_stream) / test_stream.answered_count, MIN_KEEP_ESTIMATE)
            for stream in task.stream_by_split.values():
                stream.expected_keep_fraction = keep_fraction
    return tasks
