"""Sampling tasks, and the threads or Dask cluster that run them. Both give the same results."""

import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol

from generator.generation.partitions import PartitionSpec
from stages.common.cache import ThreadSafeCache
from stages.common.jobs import resolve_job_count
from stages.pipeline import extend_streams
from stages.sampling.context import SamplingContext
from stages.sampling.stream import Stream
from templates.common.errors import EhrqaError
from templates.compiler.compiled_template import CompiledTemplate
from templates.terminology.drug_lexicon import DrugLexicon
from templates.terminology.library import ConceptLibrary
from templates.terminology.resolution import DatabaseConcepts

DASK_CONNECT_TIMEOUT_SECONDS = 10
DASK_WORKER_TIMEOUT_SECONDS = 600  # for the first worker, which may be in a cluster's job queue

# The partitions that this process has open. A Dask worker keeps them between tasks, and may serve
# several runs at once.
_context_cache_by_run_id: dict[str, ThreadSafeCache] = {}


@dataclass
class SamplingTask:
    """One template's streams on one partition, and the length that each must reach."""

    template: CompiledTemplate
    partition: PartitionSpec
    seed: int
    stream_by_split: dict[str, Stream] = field(default_factory=dict)
    requested_counts: dict[str, int] = field(default_factory=dict)

    @property
    def has_started(self) -> bool:
        """Whether an earlier task has sampled candidates for any of these streams."""
        return any(stream.sampled_count for stream in self.stream_by_split.values())


# A finished task, and its extended streams by split.
type TaskResult = tuple[SamplingTask, dict[str, Stream]]


class WorkerPool(Protocol):
    """Runs the sampling tasks of one run in parallel."""

    def prefetch_pools(self, template: CompiledTemplate, partition: PartitionSpec) -> None:
        """Start to load the template's witness pools, while other templates are being compiled."""

    def run_tasks(self, tasks: Sequence[SamplingTask]) -> Iterator[TaskResult]:
        """Run `tasks`, and yield their results in the order of completion."""


@contextmanager
def start_workers(jobs: int | None, scheduler: str | None) -> Iterator[WorkerPool]:
    """Yield a pool of `jobs` threads, or the Dask cluster at the address `scheduler` if it is set.

    On exit, the partitions that the workers opened are closed.
    """
    run_id = uuid.uuid4().hex
    if scheduler:
        with _connect_to_scheduler(scheduler) as client:
            try:
                yield _DaskWorkerPool(client, run_id)
            finally:
                if client.status == "running":
                    client.run(_close_sampling_contexts, run_id, on_error="ignore")
        return
    executor = ThreadPoolExecutor(resolve_job_count(jobs))
    try:
        yield _ThreadWorkerPool(executor, run_id)
    finally:
        # Cancel the running queries before waiting for the threads, so that Ctrl-C is immediate.
        executor.shutdown(wait=False, cancel_futures=True)
        for context in _list_sampling_contexts(run_id):
            context.engine.cancel_queries()
        executor.shutdown()
        _close_sampling_contexts(run_id)


@dataclass
class _ThreadWorkerPool:
    executor: ThreadPoolExecutor
    run_id: str
    prefetched_pools: set[tuple[Path, str]] = field(default_factory=set)

    def prefetch_pools(self, template: CompiledTemplate, partition: PartitionSpec) -> None:
        def load_pool(sql: str) -> None:
            _get_sampling_context(self.run_id, partition).get_pool(sql)

        for witness in template.witness_queries.values():
            if (key := (partition.database_path, witness.sql)) not in self.prefetched_pools:
                self.prefetched_pools.add(key)
                # An error is ignored here. The template's task raises it again, with its location.
                self.executor.submit(load_pool, witness.sql)

    def run_tasks(self, tasks: Sequence[SamplingTask]) -> Iterator[TaskResult]:
        task_by_future = {
            self.executor.submit(_run_task, task, self.run_id): task for task in tasks
        }
        for future in as_completed(task_by_future):
            yield task_by_future[future], future.result()


@dataclass
class _DaskWorkerPool:
    client: Any
    run_id: str

    def prefetch_pools(self, template: CompiledTemplate, partition: PartitionSpec) -> None:
        """Do nothing, because the worker that will need the pools is not known yet."""

    def run_tasks(self, tasks: Sequence[SamplingTask]) -> Iterator[TaskResult]:
        import distributed

        tasks = [replace(task, partition=_remove_concepts(task.partition)) for task in tasks]
        futures = self.client.map(_run_task_on_copy, tasks, run_id=self.run_id, pure=False)
        task_by_future = dict(zip(futures, tasks, strict=True))
        del futures  # the cluster keeps a result for as long as its future is referenced
        completed = distributed.as_completed(task_by_future, self.client.loop, with_results=True)  # type: ignore[no-untyped-call]
        try:
            for future, stream_by_split in completed:
                yield task_by_future.pop(future), stream_by_split
        except (distributed.KilledWorker, distributed.client.FutureCancelledError) as error:
            raise EhrqaError(f"The Dask cluster could not finish a task: {error}") from None


def _remove_concepts(partition: PartitionSpec) -> PartitionSpec:
    """Omit the concept library, which only compilation needs, and which has megabytes."""
    concepts = DatabaseConcepts(ConceptLibrary({}, DrugLexicon([]), {}))
    return replace(partition, target=replace(partition.target, concepts=concepts))


def _run_task(task: SamplingTask, run_id: str) -> dict[str, Stream]:
    """Extend the streams of `task` in place, and return them."""
    # Most templates that become exhausted do so in their first batch, which raises the quotas of
    # the others. A first task therefore stops after one batch, and the quotas are allocated again.
    extend_streams(
        task.template,
        _get_sampling_context(run_id, task.partition),
        task.seed,
        task.stream_by_split,
        task.requested_counts,
        single_batch=not task.has_started,
    )
    return task.stream_by_split


def _run_task_on_copy(task: SamplingTask, run_id: str) -> dict[str, Stream]:
    """Run `task` without changing it, because Dask may run it again."""
    return _run_task(replace(task, stream_by_split=deepcopy(task.stream_by_split)), run_id)


def _get_sampling_context(run_id: str, partition: PartitionSpec) -> SamplingContext:
    cache = _context_cache_by_run_id.setdefault(run_id, ThreadSafeCache())
    return cache.get_or_compute(partition.database_path, partition.open_context)


def _list_sampling_contexts(run_id: str) -> list[SamplingContext]:
    return _context_cache_by_run_id.get(run_id, ThreadSafeCache()).get_cached_values()


def _close_sampling_contexts(run_id: str) -> None:
    for context in _context_cache_by_run_id.pop(run_id, ThreadSafeCache()).get_cached_values():
        context.engine.close()


def _connect_to_scheduler(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise EhrqaError("--scheduler needs Dask. Install ehrqa with its 'dask' extra.") from None
    try:
        client = Client(address, timeout=DASK_CONNECT_TIMEOUT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        client.wait_for_workers(1, timeout=DASK_WORKER_TIMEOUT_SECONDS)
    except (OSError, ValueError) as error:
        raise EhrqaError(f"No Dask scheduler with workers at {address}: {error}") from None
    return client
