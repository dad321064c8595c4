"""An in-memory DuckDB database that has a memory limit and that a signal can interrupt."""

import os
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread, current_thread, main_thread

import duckdb

from stages.common import signals

MEMORY_LIMIT = "2GB"  # DuckDB's part of a 4 GB budget; beyond it, tables spill to disk
_WAKEUP_BUFFER_BYTES = 64  # one byte per signal


@contextmanager
def open_scratch_database(scratch_directory: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """Yield a new database that spills to `scratch_directory`.

    A signal that raises KeyboardInterrupt also interrupts the running query.
    """
    with (
        duckdb.connect(
            config={
                "memory_limit": MEMORY_LIMIT,
                "temp_directory": str(scratch_directory / "spill"),
            }
        ) as db,
        _call_on_interrupt(db.interrupt),
    ):
        db.execute("SET enable_progress_bar = false")
        try:
            yield db
        except Exception as error:
            if not signals.is_interrupted_query_error(error):
                raise
            db.interrupt()
            raise KeyboardInterrupt from None


@contextmanager
def _call_on_interrupt(callback: Callable[[], None]) -> Iterator[None]:
    """Call `callback` from a listener thread on each signal that raises KeyboardInterrupt.

    A Python signal handler runs only on the main thread, which blocks inside DuckDB while other
    threads hold all of a query's tasks. A wakeup socket receives the signal number immediately.
    An application's custom handlers are left in effect, and the signal state is restored on exit.
    """
    interrupting_signals = set(signals.list_interrupting_signals())
    if not interrupting_signals or current_thread() is not main_thread():
        yield
        return
    restore_native_action = signals.save_native_sigint_action()
    read_socket, write_socket = socket.socketpair()
    write_socket.setblocking(False)
    previous_wakeup_fd = signal.set_wakeup_fd(write_socket.fileno())

    def dispatch_signals() -> None:
        while signal_numbers := read_socket.recv(_WAKEUP_BUFFER_BYTES):
            if interrupting_signals.intersection(signal_numbers):
                callback()
            if previous_wakeup_fd >= 0:  # an event loop must still receive its signals
                with suppress(OSError):
                    os.write(previous_wakeup_fd, signal_numbers)

    listener = Thread(target=dispatch_signals, daemon=True)
    try:
        listener.start()
        if signal.SIGINT in interrupting_signals:
            signal.signal(signal.SIGINT, signals.raise_interrupt)
        yield
    finally:
        if signal.SIGINT in interrupting_signals:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            restore_native_action()
        signal.set_wakeup_fd(previous_wakeup_fd)
        write_socket.close()
        listener.join()
        read_socket.close()
