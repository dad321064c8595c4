"""Tests of running queries in worker processes, read-only and within limits."""

import sqlite3
from contextlib import closing

import psutil
import pytest

from generator.neuralsql.answerers import CallableAnswerer
from generator.runner.connections import ConnectionConfig, open_query_connection
from generator.runner.query_runner import QUERIES_PER_CHUNK, QueryFailure, QueryRunner
from generator.runner.query_worker import MAX_OPEN_CONNECTIONS, QueryLimits
from templates.common.errors import EhrqaError
from tests.support import tiny_xrays
from tests.support.tiny_dataset import write_database

INFINITE_QUERY_FORMAT = (
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT {} FROM n"
)
COUNT_QUERY = "SELECT COUNT(*) FROM labs"


@pytest.fixture(scope="module")
def database_directory(tmp_path_factory):
    """A database whose path has characters that need escaping in SQL and in a URI."""
    directory = tmp_path_factory.mktemp("tiny") / "a directory's #name %20"
    write_database(directory)
    return directory


@pytest.fixture(params=["sqlite", "duckdb"])
def config(request, database_directory):
    return ConnectionConfig(request.param, database_directory / f"test.{request.param}")


def run_queries(config, *queries, **limits):
    with QueryRunner(1, QueryLimits(**limits)) as runner:
        return list(runner.run_queries((config, query) for query in queries))


def test_connection_rejects_sqlite_without_nulls_last(database_directory, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 29, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.29.0")
    with pytest.raises(EhrqaError, match=r"SQLite 3\.30\.0 or later.*SQLite 3\.29\.0"):
        open_query_connection(ConnectionConfig("sqlite", database_directory / "test.sqlite"))


def test_run_queries_preserves_order(database_directory):
    config = ConnectionConfig("sqlite", database_directory / "test.sqlite")
    with QueryRunner(2) as runner:
        outcomes = list(runner.run_queries((config, f"SELECT {i}") for i in range(700)))
    assert outcomes == [[(i,)] for i in range(700)]


def test_run_queries_returns_same_cells_on_every_engine(config):
    query = "SELECT MIN(charttime), COUNT(*) > 0, SUM(subject_id), 1.5, NULL FROM labs;"
    assert repr(run_queries(config, query)) == "[[('2104-03-01 08:00:00', 1, 3618, 1.5, None)]]"


def test_run_queries_rejects_all_but_single_select(config, tmp_path):
    (tmp_path / "private.csv").write_text("a\n1\n")
    original_bytes = config.path.read_bytes()
    *rejected_outcomes, count_outcome = run_queries(
        config,
        "DELETE FROM labs",
        "CREATE TEMP TABLE labs AS SELECT 1",
        f"ATTACH '{tmp_path}/new.db' AS new",
        f"VACUUM INTO '{tmp_path}/new.db'",
        f"COPY labs TO '{tmp_path}/new.db'",
        f"SELECT * FROM '{tmp_path}/private.csv'",
        "PRAGMA case_sensitive_like = 1",
        "SELECT 1; SELECT 2",
        "",
        "-- nothing",
        "SELECT '\ud800'",
        "SELECT 1" + " " * 100_000,
        COUNT_QUERY,
    )
    assert [type(outcome) for outcome in rejected_outcomes] == [QueryFailure] * 12
    assert count_outcome == [(12,)]
    assert config.path.read_bytes() == original_bytes
    assert not (tmp_path / "new.db").exists()


def test_run_queries_terminates_query_at_timeout(config):
    initial_children = set(psutil.Process().children())
    outcomes = run_queries(
        config, INFINITE_QUERY_FORMAT.format("COUNT(*)"), COUNT_QUERY, timeout_seconds=1
    )
    assert outcomes == [QueryFailure("over the time limit of 1 s"), [(12,)]]
    assert set(psutil.Process().children()) <= initial_children


def test_run_queries_enforces_memory_and_result_limits(database_directory):
    outcomes = run_queries(
        ConnectionConfig("sqlite", database_directory / "test.sqlite"),
        INFINITE_QUERY_FORMAT.format("zeroblob(100000) || i") + " ORDER BY 1",
        INFINITE_QUERY_FORMAT.format("i"),
        "SELECT printf('%9000000s', '')",
        COUNT_QUERY,
        memory_mb=150,
    )
    assert outcomes == [
        QueryFailure("over the memory limit of 150 MB"),
        QueryFailure("more than 200,000 rows"),
        QueryFailure("a result of more than 8,000,000 bytes"),
        [(12,)],
    ]


def test_run_queries_raises_for_invalid_database_file(config, tmp_path):
    (tmp_path / "notes").write_text("not a database " * 100)
    with pytest.raises(EhrqaError, match="notes: cannot open the database"):
        run_queries(ConnectionConfig(config.dialect, tmp_path / "notes"), COUNT_QUERY)


def test_run_queries_forwards_each_vqa_request_to_parent_answerer_once(tmp_path):
    path = tmp_path / "xrays.sqlite"
    with closing(tiny_xrays.connect("sqlite")) as source, closing(sqlite3.connect(path)) as copy:
        copy.executescript("\n".join(source.iterdump()))
    requested_study_ids = []

    def answer_questions(questions):
        requested_study_ids.extend(question.study_id for question in questions)
        return [question.study_id == "602" for question in questions]

    sql = "SELECT study_id FROM tb_cxr WHERE subject_id = 2 AND func_vqa('Is it?', study_id)"
    query_count = 2 * QUERIES_PER_CHUNK  # one chunk for each worker
    with QueryRunner(2, answerer=CallableAnswerer(answer_questions)) as runner:
        outcomes = list(runner.run_queries([(ConnectionConfig("sqlite", path), sql)] * query_count))
    assert outcomes == [[(602,)]] * query_count
    assert sorted(requested_study_ids) == ["601", "602"]


def test_worker_closes_old_connections_and_reopens_them(config, tmp_path):
    paths = [tmp_path / f"{i}{config.path.suffix}" for i in range(MAX_OPEN_CONNECTIONS + 1)]
    configs = [ConnectionConfig(config.dialect, config.path.copy(path)) for path in paths]
    with QueryRunner(1) as runner:
        outcomes = list(runner.run_queries((c, "SELECT 1") for c in (*configs, configs[0])))
        [worker] = (worker.process for worker in runner._worker_by_thread_id.values())
        open_paths = {file.path for file in psutil.Process(worker.pid).open_files()}
    assert outcomes == [[(1,)]] * (len(configs) + 1)
    assert len(open_paths & set(map(str, paths))) == MAX_OPEN_CONNECTIONS
