"""A cache that several threads can use at once."""

import threading
from collections.abc import Callable, Hashable
from typing import Any


class ThreadSafeCache:
    """Computes each value once. Threads wait for each other only when they need the same key."""

    def __init__(self) -> None:
        self._values: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def get_or_compute[T](self, key: Hashable, compute: Callable[[], T]) -> T:
        """Return the value for `key`, and call `compute` if it has none. Errors are not cached."""
        if key not in self._values:
            with self._locks.setdefault(key, threading.Lock()):
                if key not in self._values:
                    self._values[key] = compute()
        value: T = self._values[key]
        return value

    def get_cached_values(self) -> list[Any]:
        """Return the values that have been computed so far."""
        return list(self._values.values())
