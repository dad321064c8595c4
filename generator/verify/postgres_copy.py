"""Copy a data set's tables into temporary schemas on a PostgreSQL server."""

import logging
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import duckdb

from generator.runner.connection_configs import ConnectionConfigBySplit
from generator.storage.database import Database
from generator.verify.sqlite_indexes import read_index_columns
from stages.common.endpoint_url import is_loopback
from stages.common.signals import run_cleanup, unwind_before_termination
from stages.common.splits import PARTITION_BY_SPLIT, PARTITIONS, Partition
from templates.common.errors import EhrqaError, summarize_error
from templates.common.sql_quoting import quote_identifier

logger = logging.getLogger(f"ehrqa.{__name__}")

POSTGRES_TYPE_BY_DUCKDB_TYPE = {
    "DOUBLE": "DOUBLE PRECISION",
    "TINYINT": "SMALLINT",
    "HUGEINT": "NUMERIC",
}


@contextmanager
def create_postgres_copy(
    database: Database, configs: ConnectionConfigBySplit, dsn: str, allow_remote: bool
) -> Iterator[ConnectionConfigBySplit]:
    """Load each partition into a new schema at `dsn`, and yield `configs` redirected to them.

    The schemas are dropped on exit. Raise `EhrqaError` if the server reports an error, or if it
    may be on another machine and `allow_remote` is false.
    """
    try:
        import psycopg
        from psycopg.conninfo import conninfo_to_dict, make_conninfo
    except ImportError:
        raise EhrqaError(
            "--postgres needs psycopg. Install ehrqa with its 'postgres' extra."
        ) from None

    try:
        parameters = conninfo_to_dict(dsn)
    except psycopg.Error:  # psycopg's message could contain the password
        raise EhrqaError(
            "--postgres: expected a connection string such as postgresql://user@localhost/name."
        ) from None
    if not allow_remote:
        _require_local_server(parameters)

    schema_by_partition = {
        partition: f"ehrqa_verify_{uuid.uuid4().hex[:12]}_{partition}" for partition in PARTITIONS
    }

    def build_partition_dsn(partition: Partition) -> str:
        options = (
            f"{parameters.get('options', '')} -c statement_timeout=120s "
            f"-c search_path={schema_by_partition[partition]}"
        )
        return make_conninfo(dsn, options=options)

    try:
        with (
            unwind_before_termination(),
            psycopg.connect(dsn, autocommit=True, connect_timeout=10) as connection,
        ):
            _drop_abandoned_schemas(connection)
            try:
                with connection.transaction():
                    for partition, schema in schema_by_partition.items():
                        connection.execute("SELECT pg_advisory_lock(hashtext(%s))", [schema])
                        _load_partition(connection, database, partition, schema)
                yield {
                    split: replace(
                        config, postgres_dsn=build_partition_dsn(PARTITION_BY_SPLIT[split])
                    )
                    for split, config in configs.items()
                }
            finally:
                schemas = ", ".join(schema_by_partition.values())
                run_cleanup(lambda: connection.execute(f"DROP SCHEMA IF EXISTS {schemas} CASCADE"))
    except psycopg.Error as error:
        raise EhrqaError(
            f"--postgres: {summarize_error(error)}. Specify a running server, and a role that can "
            "create a schema."
        ) from None


def _drop_abandoned_schemas(connection: Any) -> None:
    """Drop this role's schemas that killed runs left. A live run's session locks its schemas."""
    schemas = connection.execute("""
        SELECT schema_name::text FROM information_schema.schemata
        WHERE schema_name ~ '^ehrqa_verify_[0-9a-f]{12}_(train|test)$'
            AND schema_owner = current_user
    """).fetchall()
    for (schema,) in schemas:
        if connection.execute("SELECT pg_try_advisory_lock(hashtext(%s))", [schema]).fetchone()[0]:
            connection.execute(f"DROP SCHEMA IF EXISTS {schema} CASCADE")


def _require_local_server(parameters: dict[str, Any]) -> None:
    def get_parameter(name: str) -> str:
        # libpq falls back to environment variables such as PGHOST.
        return str(parameters.get(name) or os.environ.get(f"PG{name.upper()}", ""))

    hosts = f"{get_parameter('host')},{get_parameter('hostaddr')}".split(",")
    # A service file can name any host.
    if get_parameter("service") or not all(map(_is_local_host, hosts)):
        raise EhrqaError(
            "--postgres: this would copy patient data to a server that may be on another machine. "
            "Use a server on localhost, or add --allow-remote if your data agreement permits it."
        )


def _is_local_host(host: str) -> bool:
    is_unix_socket = not host or host.startswith(("/", "@"))
    return is_unix_socket or is_loopback(f"//[{host}]" if ":" in host else f"//{host}")


def _load_partition(connection: Any, database: Database, partition: Partition, schema: str) -> None:
    connection.execute(f"CREATE SCHEMA {schema}")
    column_lists_by_table = read_index_columns(database.get_sqlite_path(partition))
    with duckdb.connect(database.get_duckdb_path(partition), read_only=True) as source:
        for (table,) in source.execute("SHOW TABLES").fetchall():
            logger.debug("Copying table %s of the %s partition to PostgreSQL", table, partition)
            qualified_table = f"{schema}.{quote_identifier(table)}"
            rows = source.sql(f"FROM {quote_identifier(table)}")
            column_definitions = ", ".join(
                f"{quote_identifier(column)} {POSTGRES_TYPE_BY_DUCKDB_TYPE.get(sql_type, sql_type)}"
                for column, sql_type in zip(rows.columns, map(str, rows.types), strict=True)
            )
            connection.execute(f"CREATE UNLOGGED TABLE {qualified_table} ({column_definitions})")
            copy_sql = f"COPY {qualified_table} FROM STDIN (FORMAT csv)"
            with connection.cursor().copy(copy_sql) as copy:
                for batch in rows.pl(lazy=True).collect_batches():
                    copy.write(batch.write_csv(include_header=False))
            for columns in column_lists_by_table.get(table, ()):
                connection.execute(f"CREATE INDEX ON {qualified_table} ({columns})")
            connection.execute(f"ANALYZE {qualified_table}")
