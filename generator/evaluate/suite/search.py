"""Choose the variants of each question.

Variants are built one after another, each for the questions that still have a mutant that no
variant has exposed. A question keeps a variant if it is well defined there and a mutant fails.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import batched, islice
from pathlib import Path
from random import Random
from typing import Any

import duckdb
from sqlglot.errors import SqlglotError

from generator.evaluate.suite.definedness import (
    derive_preconditions,
    derive_readings,
    has_answer_shape,
)
from generator.evaluate.suite.model import Case, Suite, drop_repeated_rows
from generator.evaluate.suite.mutants import derive_mutants
from generator.evaluate.suite.syntax import GoldQuery
from generator.evaluate.suite.targets import (
    build_window_queries,
    create_target,
    parse_window,
    read_coded_items,
)
from generator.evaluate.suite.variants.files import VariantWriter
from generator.evaluate.suite.variants.layout import read_layout
from generator.evaluate.suite.variants.model import Target
from generator.evaluate.suite.variants.rows import build_variant
from generator.evaluate.suite.variants.sample import Sample, load_sample
from generator.runner.answer_values import is_same_answer, to_answer
from generator.runner.connection_configs import build_connection_configs
from generator.runner.connections import ConnectionConfig
from generator.runner.query_runner import QueryOutcome, QueryRunner
from generator.storage.database import Database
from generator.storage.records import Record
from stages.common.progress import ProgressBar
from stages.common.splits import PARTITION_BY_SPLIT, PARTITIONS
from templates.common.sql_quoting import quote_literal

logger = logging.getLogger(f"ehrqa.{__name__}")

MAX_VARIANTS_PER_SHARD = 128
MAX_UNUSED_ROUNDS = 12  # consecutive variants that no question keeps
# The first variants serve every question. The others are smaller, and serve a few of each patient.
BROAD_VARIANT_COUNT = 3
FOCUSED_TARGETS_PER_PATIENT = 24
MAX_QUESTIONS_PER_SHARD = 2500  # bounds the size of a variant
MIN_CASE_COUNT = 3  # cases that no mutant needs still expose other wrong queries
MAX_CASE_COUNT = 12


@dataclass
class _Question:
    """The state of the search for one question.

    Attributes:
        mutants: The mutants that gave the gold answer on all of `cases`.
        readings: Queries that must give the gold answer on a variant.
        preconditions: Queries that must give 1 on a variant.
        is_constant: Whether all of `cases` have the published answer.
    """

    record: Record
    target: Target
    window_queries: list[str]
    mutants: list[str]
    readings: list[str]
    preconditions: list[str]
    base_answer: list[Any] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)
    is_constant: bool = True

    @property
    def is_pending(self) -> bool:
        is_incomplete = self.mutants or self.is_constant or len(self.cases) < MIN_CASE_COUNT
        return bool(is_incomplete) and len(self.cases) < MAX_CASE_COUNT

    @property
    def priority(self) -> int:
        """A weight. An open question's last mutants are often equivalent to its gold query."""
        is_boolean = self.record.get("answer_type") == "boolean"
        return (1 + min(len(self.mutants), 3) + 3 * self.is_constant) * (4 if is_boolean else 1)


def build_suite(
    database: Database,
    dialect: str,
    records: Sequence[Record],
    directory: Path,
    runner: QueryRunner,
    *,
    progress: bool = False,
) -> Suite:
    """Write variants of `database` in `directory`, and choose the cases of each of `records`.

    Each record has a gold query in `dialect`. The result depends only on `database` and `records`.
    """
    suite = Suite([], {record["id"]: [] for record in records})
    configs = build_connection_configs(database, dialect)
    description = database.description
    for partition in PARTITIONS:
        partition_records = [r for r in records if PARTITION_BY_SPLIT[r["split"]] == partition]
        if not partition_records:
            continue
        source = configs[partition_records[0]["split"]]
        with duckdb.connect(config={"temp_directory": str(directory / "spill")}) as connection:
            connection.execute(
                f"ATTACH {quote_literal(database.get_duckdb_path(partition))} AS source "
                "(READ_ONLY); USE source; SET enable_progress_bar = false"
            )
            layout = read_layout(connection, description.schema_map)
            writer = VariantWriter(connection, layout, source)
            coded_items = read_coded_items(connection, layout)
            questions = []
            for record in partition_records:
                with suppress(SqlglotError):
                    query = GoldQuery(record["query"], dialect, layout)
                    target = create_target(query, coded_items)
                    questions.append(_create_question(record, query, target, database))
            questions.sort(key=lambda question: question.target.ids)
            for shard in batched(questions, MAX_QUESTIONS_PER_SHARD, strict=False):
                search = _Search(list(shard), runner, suite)
                search.run_on_source(source)
                targets = [question.target for question in shard]
                sample = load_sample(connection, layout, description.now, targets)
                search.choose_cases(sample, writer, directory, description.seed, progress)
    return suite


def _create_question(
    record: Record, query: GoldQuery, target: Target, database: Database
) -> _Question:
    return _Question(
        record,
        target,
        build_window_queries(query, database.description.now),
        derive_mutants(query),
        derive_readings(query),
        derive_preconditions(query),
    )


def _has_answer(outcome: QueryOutcome, answer: list[Any]) -> bool:
    return isinstance(outcome, list) and is_same_answer(answer, drop_repeated_rows(outcome, answer))


class _Search:
    def __init__(self, questions: list[_Question], runner: QueryRunner, suite: Suite) -> None:
        self._questions = questions
        self._runner = runner
        self._suite = suite

    def run_on_source(self, source: ConnectionConfig) -> None:
        """Compute the published answers and the windows, and keep the checks that hold there.

        A reading that gives another answer on `source` is one that the conventions exclude.
        """
        window_queries = sorted({sql for q in self._questions for sql in q.window_queries})
        outcomes = self._runner.run_queries((source, sql) for sql in window_queries)
        window_by_query = dict(zip(window_queries, map(parse_window, outcomes), strict=True))
        for question, [outcome] in self._run(source, self._questions, _list_gold_query):
            question.base_answer = to_answer(outcome) if isinstance(outcome, list) else []
            windows = filter(None, map(window_by_query.get, question.window_queries))
            question.target = replace(question.target, windows=tuple(dict.fromkeys(windows)))
        for question, check_outcomes in self._run(source, self._questions, _list_checks):
            outcome_by_sql = dict(zip(_list_checks(question), check_outcomes, strict=True))
            question.readings = [
                sql
                for sql in question.readings
                if _has_answer(outcome_by_sql[sql], question.base_answer)
            ]
            question.preconditions = [
                sql for sql in question.preconditions if _has_answer(outcome_by_sql[sql], [1])
            ]

    def choose_cases(
        self, sample: Sample, writer: VariantWriter, directory: Path, seed: int, progress: bool
    ) -> None:
        """Build variants while they expose mutants, and add them to the suite."""
        rounds = range(MAX_VARIANTS_PER_SHARD)
        disable = None if progress else True
        unused_round_count = 0
        for round_index in ProgressBar(
            rounds, "variants", len(rounds), leave=False, disable=disable
        ):
            pending = [question for question in self._questions if question.is_pending]
            if not pending or unused_round_count == MAX_UNUSED_ROUNDS:
                break
            random = Random(f"test suite/{seed}/{round_index}")
            pending.sort(key=lambda question: random.random() / question.priority)
            is_broad = round_index < BROAD_VARIANT_COUNT
            target_limit = len(pending) if is_broad else FOCUSED_TARGETS_PER_PATIENT
            variant = build_variant(sample, [q.target for q in pending], random, target_limit)
            stem = directory / str(len(self._suite.variants))
            config = writer.write_variant(variant, stem, random)
            case_count = self._add_cases(pending, config)
            logger.debug("%s: %d cases for %d questions", stem.name, case_count, len(pending))
            self._suite.variants.append(config)
            unused_round_count = 0 if case_count else unused_round_count + 1
        for question in self._questions:
            self._suite.cases_by_question_id[question.record["id"]] = question.cases

    def _add_cases(self, questions: list[_Question], config: ConnectionConfig) -> int:
        """Add the variant `config` to each question that gains from it. Return their number."""
        answer_by_id = {
            question.record["id"]: to_answer(outcome)
            for question, [outcome] in self._run(config, questions, _list_gold_query)
            if isinstance(outcome, list)
            and has_answer_shape(question.record, outcome, len(question.base_answer))
        }
        answered = [question for question in questions if question.record["id"] in answer_by_id]
        survivors_by_id = {}
        for question, outcomes in self._run(config, answered, lambda question: question.mutants):
            answer = answer_by_id[question.record["id"]]
            pairs = zip(question.mutants, outcomes, strict=True)
            survivors = [sql for sql, outcome in pairs if _has_answer(outcome, answer)]
            is_new_answer = not is_same_answer(answer, question.base_answer)
            if (
                len(survivors) < len(question.mutants)
                or (question.is_constant and is_new_answer)
                or len(question.cases) < MIN_CASE_COUNT
            ):
                survivors_by_id[question.record["id"]] = survivors
        useful = [question for question in answered if question.record["id"] in survivors_by_id]
        case_count = 0
        for question, outcomes in self._run(config, useful, _list_checks):
            answer = answer_by_id[question.record["id"]]
            expected = [answer] * len(question.readings) + [[1]] * len(question.preconditions)
            if all(map(_has_answer, outcomes, expected, strict=True)):
                question.cases.append(Case(len(self._suite.variants), answer))
                question.mutants = survivors_by_id[question.record["id"]]
                question.is_constant &= is_same_answer(answer, question.base_answer)
                case_count += 1
        return case_count

    def _run(
        self,
        config: ConnectionConfig,
        questions: list[_Question],
        list_queries: Callable[[_Question], list[str]],
    ) -> Iterator[tuple[_Question, list[QueryOutcome]]]:
        """Yield each of `questions` with the outcomes of its queries on `config`."""
        query_lists = [list_queries(question) for question in questions]
        outcomes = self._runner.run_queries((config, sql) for sqls in query_lists for sql in sqls)
        for question, queries in zip(questions, query_lists, strict=True):
            yield question, list(islice(outcomes, len(queries)))


def _list_gold_query(question: _Question) -> list[str]:
    return [question.record["query"]]


def _list_checks(question: _Question) -> list[str]:
    return [*question.readings, *question.preconditions]
