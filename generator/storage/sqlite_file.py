"""Open a SQLite file without modifying it."""

import sqlite3
from pathlib import Path


def connect_sqlite_read_only(path: Path, check_same_thread: bool = True) -> sqlite3.Connection:
    """Open the SQLite file `path` read-only, in autocommit mode."""
    uri = f"{path.resolve().as_uri()}?mode=ro"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=check_same_thread)
