import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from generator.storage.database import open_database
from generator.verify.postgres_copy import create_postgres_copy
from generator.verify.verifier import verify
from templates.common.errors import EhrqaError
from tests.support.tiny_dataset import record, standard_records, write_records


@pytest.fixture
def postgres_server():
    """Start a temporary server on loopback, and yield its URL and a connection to it."""
    psycopg = pytest.importorskip("psycopg")
    if not (pg_ctl := shutil.which("pg_ctl")):
        pytest.skip("PostgreSQL is not installed")
    user = "nobody" if os.geteuid() == 0 else None  # the server refuses to run as root
    with tempfile.TemporaryDirectory() as directory, socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
        probe.close()
        if user:
            shutil.chown(directory, user)

        def run_pg_ctl(*arguments):
            command = [Path(pg_ctl).resolve(), "-s", "-D", f"{directory}/data", *arguments]
            subprocess.run(command, user=user, cwd=directory, check=True)

        run_pg_ctl("init", "-o", "-U tester -A trust -E UTF8 --no-sync")
        run_pg_ctl("start", "-l", "log", "-o", f"-F -h 127.0.0.1 -p {port} -k {directory}")
        try:
            url = f"postgresql://tester@127.0.0.1:{port}/postgres"
            with psycopg.connect(url, autocommit=True) as connection:
                yield url, connection
        finally:
            run_pg_ctl("stop", "-m", "immediate")


def test_verify_runs_read_only_queries_on_postgres_and_drops_schemas(
    dataset_directory, list_failures, postgres_server
):
    url, connection = postgres_server
    query_by_id = {
        "postgres-only": "SELECT COUNT(*) FROM pg_stat_ssl LIMIT 0",
        "write": "DELETE FROM labs RETURNING 1",
        "two-statements": "COMMIT; DELETE FROM labs",
    }
    invalid_records = [
        record("train", record_id, "How many?", query, [1], "count", "t")
        for record_id, query in query_by_id.items()
    ]
    write_records(dataset_directory, invalid_records + standard_records(), "postgres")
    failed_ids, _, messages = zip(*list_failures(postgres=url), strict=True)
    assert list(failed_ids) == list(query_by_id)
    assert "on PostgreSQL, the query gives []" in messages[0]
    assert "read-only" in messages[1]
    assert not connection.execute("SELECT FROM pg_namespace WHERE nspname ~ 'ehrqa'").fetchall()


@pytest.mark.parametrize(
    "dsn", ["postgresql://db.invalid/x", "host=localhost,db.invalid", "service=ward", "dbname=x"]
)
def test_verify_rejects_remote_server(dataset_directory, monkeypatch, dsn):
    psycopg = pytest.importorskip("psycopg")
    monkeypatch.setattr(psycopg, "connect", lambda *_, **__: pytest.fail("unexpected connection"))
    monkeypatch.setenv("PGHOST", "db.invalid")
    with pytest.raises(EhrqaError, match="--allow-remote"):
        verify(write_records(dataset_directory, standard_records(), "postgres"), postgres=dsn)


def test_postgres_copy_drops_schemas_of_killed_run_but_not_of_live_run(
    dataset_directory, postgres_server
):
    url, connection = postgres_server

    def list_schemas():
        query = "SELECT nspname FROM pg_namespace WHERE nspname LIKE 'ehrqa%'"
        return {name for (name,) in connection.execute(query)}

    def open_copy():
        return create_postgres_copy(open_database(dataset_directory), {}, url, allow_remote=False)

    with open_copy():
        live_schemas = list_schemas()
        connection.execute("CREATE SCHEMA ehrqa_verify_0123456789ab_train")
        connection.execute("CREATE SCHEMA ehrqa_verify_mine")
        with open_copy():
            pass
        assert len(live_schemas) == 2
        assert list_schemas() == live_schemas | {"ehrqa_verify_mine"}
