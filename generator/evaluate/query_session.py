"""Prepare and run the queries of `evaluate`, `answer` and `restore`."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Self, TypedDict

from generator.evaluate.database_option import (
    detect_dialect,
    open_built_database,
    resolve_connection_configs,
)
from generator.evaluate.ehrsql_conventions import expand_ehrsql_shorthand, substitute_current_time
from generator.evaluate.gold import GoldSet
from generator.neuralsql.answerers import VqaAnswerer
from generator.runner.connection_configs import ConnectionConfigBySplit
from generator.runner.query_runner import QueryOutcome, QueryRunner
from generator.runner.query_worker import QueryLimits
from stages.common.progress import ProgressBar
from stages.common.splits import Split
from templates.common.errors import EhrqaError


class QuerySessionOptions(TypedDict, total=False):
    """The keyword arguments of `QuerySession`, which defines their defaults."""

    now: datetime | str | None
    jobs: int | None
    timeout: float
    memory_mb: int
    progress: bool


class QuerySession:
    """A context manager that runs queries on the database of a gold set.

    It connects to the database, or loads it from CSV files, only when the first query runs.
    """

    def __init__(
        self,
        gold: GoldSet,
        db: Path | str | None,
        *,
        now: datetime | str | None = None,
        jobs: int | None = None,
        timeout: float = QueryLimits.timeout_seconds,
        memory_mb: int = QueryLimits.memory_mb,
        progress: bool = False,
    ) -> None:
        database_path = gold.dataset_directory if db is None else Path(db)
        if database_path is not None and not database_path.exists():
            raise EhrqaError(f"--db {database_path}: no such file or directory. Check the path.")
        self.database = open_built_database(gold, database_path) if database_path else None
        self.dialect = detect_dialect(gold, database_path)
        default_now = gold.now or (self.database.description.now if self.database else None)
        self._now = default_now if now is None else _parse_now_option(now)
        if gold.now and self._now != gold.now:
            raise EhrqaError(
                f"--now {now}: differs from the data set's current time, {gold.now}. Omit --now."
            )
        self._gold_set = gold
        self._database_path = database_path
        self.job_count = jobs
        self._limits = QueryLimits(timeout, memory_mb)
        self.show_progress = progress
        self._exit_stack = ExitStack()
        self._runner_by_answerer_id: dict[int, QueryRunner] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._exit_stack.close()

    def prepare_query(self, sql: str) -> str:
        """Return `sql` with the current time substituted, and any EHRSQL shorthand expanded."""
        if self._gold_set.uses_ehrsql_conventions:
            sql = expand_ehrsql_shorthand(sql)
        return substitute_current_time(sql, self._now, self.dialect)

    def prepare_gold_query(self, sql: str) -> str:
        """Prepare a gold query. ehrqa's queries never read the clock, so they run unchanged."""
        return sql if self._gold_set.manifest else self.prepare_query(sql)

    def run_queries(
        self,
        queries: Iterable[tuple[Split, str]],
        query_count: int,
        progress_label: str,
        answerer: VqaAnswerer | None = None,
    ) -> Iterator[QueryOutcome]:
        """Run prepared `queries`, each on its split's database, and yield the outcomes in order."""
        requests = ((self._connection_configs[split], sql) for split, sql in queries)
        outcomes = self.get_or_start_runner(answerer).run_queries(requests)
        # With disable=None, the bar is shown only on a terminal.
        disable = None if self.show_progress and query_count else True
        return iter(
            ProgressBar(outcomes, progress_label, query_count, leave=False, disable=disable)
        )

    def get_or_start_runner(self, answerer: VqaAnswerer | None) -> QueryRunner:
        """Return the worker pool for `answerer`, which stays open until the session ends."""
        if id(answerer) not in self._runner_by_answerer_id:
            runner = QueryRunner(self.job_count, self._limits, answerer)
            self._runner_by_answerer_id[id(answerer)] = self._exit_stack.enter_context(runner)
        return self._runner_by_answerer_id[id(answerer)]

    @cached_property
    def _connection_configs(self) -> ConnectionConfigBySplit:
        return resolve_connection_configs(
            self._gold_set, self._database_path, self.database, self.dialect, self._exit_stack
        )


def _parse_now_option(now: datetime | str) -> datetime:
    try:
        return now if isinstance(now, datetime) else datetime.fromisoformat(now.strip())
    except ValueError:
        raise EhrqaError(
            f'--now {now}: expected a timestamp such as "2105-12-31 23:59:00".'
        ) from None
