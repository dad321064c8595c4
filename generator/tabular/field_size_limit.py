"""Change the `csv` module's process-wide field size limit for the duration of a block."""

import csv
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_lock = Lock()
# All threads share this stack, so the last block to exit restores the original limit, even if
# blocks on different threads overlap without nesting.
_previous_limits: list[int] = []


@contextmanager
def override_field_size_limit(limit: int) -> Iterator[None]:
    """Set `csv.field_size_limit` during the block. Concurrent blocks must use the same `limit`."""
    with _lock:
        _previous_limits.append(csv.field_size_limit(limit))
    try:
        yield
    finally:
        with _lock:
            csv.field_size_limit(_previous_limits.pop())
