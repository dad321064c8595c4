"""The worker process that runs queries, and exits when one exceeds a resource limit.

No database engine can be interrupted at every point, so only exiting enforces a limit reliably.
"""

import os
import pickle
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import psutil

from generator.runner.answer_values import Row
from generator.runner.connections import (
    MAX_QUERY_CHARACTERS,
    ConnectionConfig,
    PublishedQueryError,
    QueryConnection,
    open_query_connection,
)
from generator.runner.protocol import (
    EXIT_CODE_ORPHANED,
    EXIT_CODE_OUT_OF_MEMORY,
    EXIT_CODE_TIMEOUT,
    MESSAGE_FATAL_ERROR,
    MESSAGE_QUERY_ERROR,
    MESSAGE_ROWS,
    MESSAGE_VQA_REQUESTS,
    PickleChannel,
)
from templates.common.errors import EhrqaError
lazy from generator.neuralsql.answerers import VqaAnswer, VqaAnswerer, VqaError, VqaRequest
lazy from generator.neuralsql.interpreter import NeuralSqlInterpreter, has_vqa_call
lazy from generator.neuralsql.label_answerer import LabelAnswerer

MAX_RESULT_BYTES = 8_000_000
MAX_OPEN_CONNECTIONS = 16  # idle ones count towards the memory limit of every query
WATCHDOG_INTERVAL_SECONDS = 0.05


@dataclass(frozen=True)
class QueryLimits:
    """The timeout for one query, and the limit on a worker's resident memory during a query."""

    timeout_seconds: float = 30
    memory_mb: int = 2048


class _ParentProcessAnswerer:
    """Forwards VQA requests to the parent process.

    The model is loaded there only once, and its time does not count towards a query's timeout.
    """

    is_lookup = False

    def __init__(self, channel: PickleChannel) -> None:
        self._channel = channel

    def answer_batch(self, requests: Sequence[VqaRequest]) -> list[VqaAnswer | VqaError]:
        self._channel.send((MESSAGE_VQA_REQUESTS, requests))
        answers: list[VqaAnswer | VqaError] = self._channel.receive()
        return answers


class QueryWorker:
    """Runs the queries that arrive on a channel, and keeps their connections open."""

    def __init__(
        self, channel: PickleChannel, limits: QueryLimits, use_parent_answerer: bool
    ) -> None:
        self._channel = channel
        self._limits = limits
        self._use_parent_answerer = use_parent_answerer
        self._deadline: float | None = None
        self._connection_by_config: dict[ConnectionConfig, QueryConnection] = {}
        self._interpreter_by_config: dict[ConnectionConfig, NeuralSqlInterpreter] = {}

    def serve_forever(self) -> None:
        """Start the watchdog thread, and reply to queries until the channel closes."""
        threading.Thread(target=self._run_watchdog, daemon=True).start()
        while True:
            for config, sql in self._channel.receive():
                self._channel.send(self._handle_query(config, sql))

    def _handle_query(self, config: ConnectionConfig, sql: str) -> tuple[str, object]:
        """Run one query, and return the message type and payload of the reply."""
        try:
            pickled_rows = pickle.dumps(self._run_query(config, sql))
        except PublishedQueryError as error:
            return MESSAGE_QUERY_ERROR, str(error)
        except EhrqaError as error:
            return MESSAGE_FATAL_ERROR, str(error)
        if len(pickled_rows) > MAX_RESULT_BYTES:
            return MESSAGE_QUERY_ERROR, f"a result of more than {MAX_RESULT_BYTES:,} bytes"
        return MESSAGE_ROWS, pickled_rows

    def _run_query(self, config: ConnectionConfig, sql: str) -> list[Row]:
        if len(sql) > MAX_QUERY_CHARACTERS:
            raise PublishedQueryError(f"a query of more than {MAX_QUERY_CHARACTERS:,} characters")
        if "func_vqa" in sql.lower():  # unlike `has_vqa_call`, this does not import NeuralSQL
            # PostgreSQL has no func_vqa, so the query is transpiled and run on DuckDB.
            return self._run_neuralsql(replace(config, postgres_dsn=None), sql)
        connection = self._get_connection(config)
        return self._execute_with_deadline(connection, connection.transpile(sql))

    def _run_neuralsql(self, config: ConnectionConfig, sql: str) -> list[Row]:
        connection = self._get_connection(config)
        if not has_vqa_call(sql):
            return self._execute_with_deadline(connection, connection.transpile(sql))
        if config not in self._interpreter_by_config:
            self._interpreter_by_config[config] = NeuralSqlInterpreter(
                connection.driver_connection, self._create_answerer(config)
            )
        try:
            return self._interpreter_by_config[config].run_query(
                connection.transpile(sql), partial(self._execute_with_deadline, connection)
            )
        except (VqaError, RecursionError) as error:
            raise PublishedQueryError(str(error)) from None

    def _create_answerer(self, config: ConnectionConfig) -> VqaAnswerer | None:
        if self._use_parent_answerer:
            return _ParentProcessAnswerer(self._channel)
        return LabelAnswerer(config.labels_path) if config.labels_path else None

    def _get_connection(self, config: ConnectionConfig) -> QueryConnection:
        if config not in self._connection_by_config:
            if len(self._connection_by_config) == MAX_OPEN_CONNECTIONS:
                oldest_config = next(iter(self._connection_by_config))
                self._interpreter_by_config.pop(oldest_config, None)
                self._connection_by_config.pop(oldest_config).driver_connection.close()
            self._connection_by_config[config] = open_query_connection(
                config, self._limits.memory_mb
            )
        return self._connection_by_config[config]

    def _execute_with_deadline(self, connection: QueryConnection, sql: str) -> list[Row]:
        self._deadline = time.monotonic() + self._limits.timeout_seconds
        try:
            return connection.execute(sql)
        finally:
            self._deadline = None

    def _run_watchdog(self) -> None:
        """Exit the process if a running query exceeds a limit, or if the parent has exited."""
        process = psutil.Process()
        parent_pid = os.getppid()
        while os.getppid() == parent_pid:
            time.sleep(WATCHDOG_INTERVAL_SECONDS)
            if (deadline := self._deadline) is None:
                continue
            if time.monotonic() > deadline:
                os._exit(EXIT_CODE_TIMEOUT)
            if process.memory_info().rss > self._limits.memory_mb * 2**20:
                os._exit(EXIT_CODE_OUT_OF_MEMORY)
        os._exit(EXIT_CODE_ORPHANED)


def main() -> None:
    """Serve queries over standard input and output until the parent process closes them."""
    reply_stream = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # redirect stdout to stderr, so that a library's output cannot corrupt a reply
    channel = PickleChannel(sys.stdin.buffer, reply_stream)
    try:
        limits, use_parent_answerer = channel.receive()
        QueryWorker(channel, limits, use_parent_answerer).serve_forever()
    except EOFError, BrokenPipeError, pickle.UnpicklingError:
        os._exit(EXIT_CODE_ORPHANED)
