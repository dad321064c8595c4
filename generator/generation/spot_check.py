"""Run a sample of published queries one at a time, and compare them with their batch's answers.

The test suite covers the built-in templates. For a user-defined one, only this check shows that
SQLite lacks a function, or evaluates it differently from DuckDB.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from generator.generation.plan import GenerationPlan
from generator.generation.scheduler import SamplingResult
from generator.runner.answer_values import is_same_answer, to_answer
from generator.runner.connections import ConnectionConfig
from generator.runner.query_runner import QueryFailure, QueryRunner
from generator.storage.database import Database
from stages.common.splits import PARTITION_BY_SPLIT, Split
from stages.rendering.expressions import ROW_INDEX_COLUMN
from stages.rendering.query_renderer import render_query
from templates.common.errors import EhrqaError
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.dialects import Dialect
from templates.compiler.query import CompileTarget

MAX_QUERIES_PER_STREAM = 20
MAX_ROWS_IN_MESSAGE = 5


@dataclass(frozen=True)
class QuestionSample:
    """Some rows of a stream, with their template as compiled for `dialect`."""

    template: CompiledTemplate
    dialect: Dialect
    split: Split
    frame: pl.DataFrame


@dataclass(frozen=True)
class _QueryCheck:
    sample: QuestionSample
    connection: ConnectionConfig
    query: str
    batch_answer: list[Any]


def check_user_defined_templates(
    plan: GenerationPlan, sampling: SamplingResult, database: Database, target: CompileTarget
) -> None:
    """Raise `EhrqaError` if one of the first queries of a user-defined template is wrong."""
    samples = []
    for (template_id, split), quota in sampling.final_quotas.items():
        template = plan.templates[template_id]
        if quota and not template.is_builtin:
            stream = sampling.streams[template_id, split]
            frame = stream.get_prefix(min(quota, MAX_QUERIES_PER_STREAM))
            samples.append(QuestionSample(template, target.dialect, split, frame))
    for template, message in iter_published_query_errors(samples, database, target):
        raise EhrqaError(f"{template.location}: {message}")


def iter_published_query_errors(
    samples: Iterable[QuestionSample], database: Database, target: CompileTarget
) -> Iterator[tuple[CompiledTemplate, str]]:
    """Yield a template and a message for each query that fails or contradicts its batch.

    PostgreSQL queries are skipped, because they need a server.
    """
    checks = [
        check
        for sample in samples
        if sample.template.query and sample.dialect != "postgres"
        for check in _build_query_checks(sample, database, target)
    ]
    if not checks:
        return
    with QueryRunner(jobs=1) as runner:
        results = runner.run_queries((check.connection, check.query) for check in checks)
        for check, result in zip(checks, results, strict=True):
            template, dialect = check.sample.template, check.sample.dialect
            if isinstance(result, QueryFailure):
                problem = f"fails on {dialect}: {result.message}"
            elif not is_same_answer(answer := to_answer(result), check.batch_answer):
                problem = (
                    f"returns {answer[:MAX_ROWS_IN_MESSAGE]} on {dialect}, "
                    f"but {check.batch_answer[:MAX_ROWS_IN_MESSAGE]} in a batch"
                )
            else:
                continue
            message = (
                f"a published query of '{template.id}' {problem}\n  {check.query}\n"
                "  Rewrite that part with functions that both DuckDB and SQLite support."
            )
            yield template, message


def _build_query_checks(
    sample: QuestionSample, database: Database, target: CompileTarget
) -> list[_QueryCheck]:
    partition = PARTITION_BY_SPLIT[sample.split]
    get_path = database.get_sqlite_path if sample.dialect == "sqlite" else database.get_duckdb_path
    labels_path = database.get_labels_path(partition)
    connection = ConnectionConfig(sample.dialect, get_path(partition), labels_path)
    sample_target = replace(target, dialect=sample.dialect)
    frame = sample.frame.with_row_index(ROW_INDEX_COLUMN)
    rows = frame.select("answer", query=render_query(sample.template, sample_target, frame)).rows()
    return [_QueryCheck(sample, connection, query, json.loads(answer)) for answer, query in rows]
