"""Worker processes for CPU-bound Python code: generating and parsing notes."""

import gc
import os
import signal
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from multiprocessing import current_process, resource_tracker
from threading import Thread
from typing import Any

lazy import loky  # type: ignore[import-untyped]
lazy from loky.backend import (  # type: ignore[import-untyped]
    resource_tracker as loky_resource_tracker,
)

from stages.common.signals import TERMINATION_SIGNALS
from templates.common.errors import EhrqaError

# A worker needs about 0.2 GB, and the main process cannot consume the results of more workers.
DEFAULT_MAX_WORKERS = 4
MIN_PARALLEL_JOBS = 8  # fewer jobs do not amortize the workers' startup time
WATCHDOG_POLL_SECONDS = 0.2


class LazyProcessPool:
    """A process pool that starts on the first call with at least `MIN_PARALLEL_JOBS` jobs.

    Until then, or if the platform cannot start workers, jobs run in the calling process. A job must
    return the same result in either case.
    """

    def __init__(self, max_workers: int = DEFAULT_MAX_WORKERS) -> None:
        self._max_workers = max_workers
        self._executor: Any = None

    def run_jobs[T](self, jobs: Sequence[Callable[[], T]]) -> Iterator[T]:
        """Return an iterator over the results of the picklable `jobs`, in order.

        Workers start on the jobs immediately. Without workers, a job runs when the iterator
        reaches it.
        """
        if self._max_workers > 1 and not self._executor and len(jobs) >= MIN_PARALLEL_JOBS:
            self._start_executor()
        if not self._executor:
            return map(_run_without_gc, jobs)
        with _block_signals():  # submit() spawns the workers, which inherit the signal mask
            futures = deque(self._executor.submit(_run_without_gc, job) for job in jobs)
        # Removing each future lets its result be freed once the caller has consumed it.
        return (_get_result(futures.popleft()) for _ in jobs)

    def close(self) -> None:
        """Kill the workers, if any are running."""
        if self._executor:
            self._executor.shutdown(kill_workers=True)
            self._executor = None

    def _start_executor(self) -> None:
        worker_count = min(self._max_workers, loky.cpu_count())
        if worker_count <= 1 or current_process().daemon:  # a daemon process cannot have children
            return
        with suppress(OSError, NotImplementedError):  # raised on platforms without semaphores
            if os.name == "posix":
                # Starting a tracker unblocks SIGINT and SIGTERM, so it cannot be left to submit().
                # A tracker ignores those two signals, and inherits the blocked SIGHUP.
                for tracker in (resource_tracker, loky_resource_tracker):
                    with _block_signals():
                        tracker.ensure_running()
            # Unlike multiprocessing, loky neither forks a process that has DuckDB threads nor
            # imports the user's main script again.
            self._executor = loky.ProcessPoolExecutor(
                worker_count, initializer=_start_parent_watchdog, initargs=(os.getpid(),)
            )


@contextmanager
def _block_signals() -> Iterator[None]:
    """Block the signals that are sent to a whole process group. Only the parent must handle them.

    A worker that died while sending a result would leave the parent waiting for the remainder.
    """
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    previous_mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, *TERMINATION_SIGNALS])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous_mask)


def _get_result[T](future: Future[T]) -> T:
    try:
        return future.result()
    except BrokenExecutor:
        raise EhrqaError(
            "A worker process for the notes was terminated, possibly for lack of memory. "
            "Free some memory, or reduce --patients."
        ) from None


def _start_parent_watchdog(parent_pid: int) -> None:
    """Start a thread that terminates this worker if its parent process is killed."""

    def exit_when_orphaned() -> None:
        while os.getppid() == parent_pid:
            time.sleep(WATCHDOG_POLL_SECONDS)
        os._exit(1)

    Thread(target=exit_when_orphaned, daemon=True).start()


def _run_without_gc[T](job: Callable[[], T]) -> T:
    # Annotations are millions of small acyclic objects, which the collector would scan repeatedly.
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        return job()
    finally:
        if was_enabled:
            gc.enable()
