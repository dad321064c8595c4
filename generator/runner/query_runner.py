"""Run published or predicted queries one at a time, in a pool of worker processes."""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Self

from generator.runner.answer_values import Row
from generator.runner.connections import ConnectionConfig
from generator.runner.protocol import (
    EXIT_CODE_OUT_OF_MEMORY,
    EXIT_CODE_TIMEOUT,
    MESSAGE_FATAL_ERROR,
    MESSAGE_ROWS,
    MESSAGE_VQA_REQUESTS,
    PickleChannel,
)
from generator.runner.query_worker import QueryLimits
from stages.common.jobs import resolve_job_count
from templates.common.errors import EhrqaError
lazy from generator.neuralsql.answerers import VqaAnswerer, VqaRequest

logger = logging.getLogger(f"ehrqa.{__name__}")

QUERIES_PER_CHUNK = 50
MAX_PENDING_CHUNKS_PER_WORKER = 4
POLL_INTERVAL_SECONDS = 0.2
_WORKER_PROGRAM = "from generator.runner.query_worker import main; main()"


@dataclass(frozen=True)
class QueryFailure:
    """The outcome of a query that failed or exceeded a limit."""

    message: str


QueryRequest = tuple[ConnectionConfig, str]
QueryOutcome = list[Row] | QueryFailure
_PickledOutcome = bytes | QueryFailure


class QueryRunner:
    """A pool of `jobs` worker processes, to be used as a context manager.

    `answerer` answers `func_vqa` calls in this process. Without one, the workers use image labels.
    """

    def __init__(
        self,
        jobs: int | None = None,
        limits: QueryLimits | None = None,
        answerer: VqaAnswerer | None = None,
    ) -> None:
        self._job_count = resolve_job_count(jobs)
        self._limits = limits or QueryLimits()
        self._answerer = answerer
        self._answer_by_request: dict[VqaRequest, object] = {}
        self._answerer_lock = threading.Lock()
        self._thread_pool = ThreadPoolExecutor(self._job_count)
        self._worker_by_thread_id: dict[int, _QueryWorkerProcess] = {}
        self._workers_lock = threading.Lock()
        self._is_closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._workers_lock:
            self._is_closed = True
            for worker in self._worker_by_thread_id.values():
                worker.process.kill()
        self._thread_pool.shutdown(cancel_futures=True)
        for worker in self._worker_by_thread_id.values():
            worker.close()

    def run_queries(self, queries: Iterable[QueryRequest]) -> Iterator[QueryOutcome]:
        """Yield the rows or the `QueryFailure` of each query, in order.

        `queries` is consumed lazily, a few chunks ahead. Raise `EhrqaError` if a database cannot
        be opened.
        """
        remaining_queries = iter(queries)
        max_pending_count = MAX_PENDING_CHUNKS_PER_WORKER * self._job_count
        pending_chunks: deque[Future[list[_PickledOutcome]]] = deque()
        while True:
            while len(pending_chunks) < max_pending_count and (
                chunk := list(islice(remaining_queries, QUERIES_PER_CHUNK))
            ):
                pending_chunks.append(self._thread_pool.submit(self._run_chunk, chunk))
            if not pending_chunks:
                return
            # Once Polars has set its signal handler, Ctrl-C cannot end a wait that has no timeout.
            while not wait([pending_chunks[0]], timeout=POLL_INTERVAL_SECONDS).done:
                pass
            for outcome in pending_chunks.popleft().result():
                yield outcome if isinstance(outcome, QueryFailure) else pickle.loads(outcome)

    def _run_chunk(self, chunk: list[QueryRequest]) -> list[_PickledOutcome]:
        """Run `chunk`. If a query terminates the worker, continue on a new one."""
        outcomes: list[_PickledOutcome] = []
        while len(outcomes) < len(chunk):
            worker = self._get_or_start_worker()
            outcomes += worker.run_chunk(chunk[len(outcomes) :], self._answer_vqa_requests)
        return outcomes

    def _get_or_start_worker(self) -> _QueryWorkerProcess:
        """Return the calling thread's worker, after starting one if it has none that is running."""
        thread_id = threading.get_ident()
        with self._workers_lock:
            if self._is_closed:
                raise EhrqaError("The query runner is closed, so it cannot run further queries.")
            worker = self._worker_by_thread_id.get(thread_id)
            if worker is None or worker.process.returncode is not None:
                use_parent_answerer = self._answerer is not None
                worker = _QueryWorkerProcess(self._limits, use_parent_answerer)
                self._worker_by_thread_id[thread_id] = worker
            return worker

    def _answer_vqa_requests(self, requests: Sequence[VqaRequest]) -> list[object]:
        """Answer a worker's `requests`. Answers are cached, so all queries get the same one."""
        assert self._answerer is not None
        with self._answerer_lock:
            uncached = [request for request in requests if request not in self._answer_by_request]
            if self._is_closed:  # after Ctrl-C, the waiting threads must not call the model
                raise EhrqaError("The query runner is closed, so it cannot call the model.")
            if uncached:
                answers = self._answerer.answer_batch(uncached)
                self._answer_by_request.update(zip(uncached, answers, strict=True))
            return [self._answer_by_request[request] for request in requests]


class _QueryWorkerProcess:
    """The parent's handle on one worker process."""

    def __init__(self, limits: QueryLimits, use_parent_answerer: bool) -> None:
        self._limits = limits
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _WORKER_PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # Ctrl-C reaches only the parent, which kills its workers
        )
        logger.debug("Started query worker with pid %d", self.process.pid)
        self._channel = PickleChannel(self.process.stdout, self.process.stdin)
        self._channel.send((limits, use_parent_answerer))

    def run_chunk(
        self,
        chunk: list[QueryRequest],
        answer_vqa_requests: Callable[[Sequence[VqaRequest]], object],
    ) -> list[_PickledOutcome]:
        """Return the outcomes of `chunk`, up to and including a query that ends the process."""
        outcomes: list[_PickledOutcome] = []
        try:
            self._channel.send(chunk)
            while len(outcomes) < len(chunk):
                message_type, payload = self._channel.receive()
                if message_type == MESSAGE_FATAL_ERROR:
                    raise EhrqaError(payload)
                if message_type == MESSAGE_VQA_REQUESTS:
                    self._channel.send(answer_vqa_requests(payload))
                elif message_type == MESSAGE_ROWS:
                    outcomes.append(payload)
                else:
                    outcomes.append(QueryFailure(payload))
        except EOFError, BrokenPipeError, pickle.UnpicklingError:
            outcomes.append(self._get_exit_error())
        except BaseException:
            self.process.kill()  # its unread replies would be mistaken for the next chunk's
            self.close()
            raise
        return outcomes

    def close(self) -> int:
        """Close the pipes, wait for the process to exit, and return its exit code."""
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            with suppress(BrokenPipeError):
                pipe.close()
        return self.process.wait()

    def _get_exit_error(self) -> QueryFailure:
        exit_code = self.close()
        logger.debug("Query worker with pid %d exited with code %d", self.process.pid, exit_code)
        if exit_code == EXIT_CODE_TIMEOUT:
            return QueryFailure(f"over the time limit of {self._limits.timeout_seconds:g} s")
        if exit_code == EXIT_CODE_OUT_OF_MEMORY:
            return QueryFailure(f"over the memory limit of {self._limits.memory_mb:,} MB")
        return QueryFailure(f"the database engine stopped (exit code {exit_code})")
