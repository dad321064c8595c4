"""Choose the database file on which each split's queries run."""

from generator.runner.connections import ConnectionConfig
from generator.storage.database import Database
from stages.common.splits import PARTITION_BY_SPLIT, Split

POSTGRES_ON_DUCKDB_NOTICE = (
    "the PostgreSQL queries were translated and run on DuckDB, not on PostgreSQL"
)

ConnectionConfigBySplit = dict[Split, ConnectionConfig]


def build_connection_configs(database: Database, dialect: str) -> ConnectionConfigBySplit:
    """Return, for each split, the config that runs `dialect` queries on the split's partition."""
    get_path = database.get_sqlite_path if dialect == "sqlite" else database.get_duckdb_path
    return {
        split: ConnectionConfig(dialect, get_path(partition), database.get_labels_path(partition))
        for split, partition in PARTITION_BY_SPLIT.items()
    }
