"""Turn Ctrl-C, SIGTERM and SIGHUP into exceptions, so that cleanup code runs before the exit."""

import atexit
import ctypes
import os
import re
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread

# Slurm, systemd and `kill` send SIGTERM, and a closed terminal sends SIGHUP. Windows lacks SIGHUP.
TERMINATION_SIGNALS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
# Cleanup may wait for a thread, such as one with a request in flight. The wait must end before
# SIGKILL follows, which is after 10 s in Docker and 30 s in Slurm.
INTERRUPT_INTERVAL_SECONDS = 5.0
_INTERRUPT_MESSAGE_PATTERN = re.compile(r"^Query interrupted$|Interrupted!")
_SIGACTION_BUFFER_BYTES = 512  # larger than `struct sigaction`, which is 152 bytes on Linux


class _TerminationHandler:
    """Raises KeyboardInterrupt on the first signal, and then periodically until the exit."""

    def __init__(self) -> None:
        self.signal_number: int | None = None
        self.should_raise = True

    def __call__(self, signal_number: int, _frame: object) -> None:
        # A signal often arrives twice, such as from Slurm and from make, so repeats are ignored.
        if self.signal_number is None:
            self.signal_number = signal_number
            if os.name == "posix":
                signal.signal(signal.SIGALRM, self._interrupt)
                signal.setitimer(
                    signal.ITIMER_REAL, INTERRUPT_INTERVAL_SECONDS, INTERRUPT_INTERVAL_SECONDS
                )
            self._interrupt()

    def _interrupt(self, *_: object) -> None:
        if self.should_raise:
            raise_interrupt()


@contextmanager
def unwind_before_termination(*, run_exit_functions: bool = False) -> Iterator[None]:
    """Raise KeyboardInterrupt in the block on SIGTERM or SIGHUP, then die of that signal.

    Only a signal with the default action is handled, so `nohup` and an application's handlers stay
    in effect, and a nested block does nothing. Python handles signals only on the main thread.
    A process that dies of a signal skips its `atexit` functions, unless `run_exit_functions`.
    """
    if current_thread() is not main_thread():
        yield
        return
    handler = _TerminationHandler()
    signal_numbers = [
        number for number in TERMINATION_SIGNALS if signal.getsignal(number) is signal.SIG_DFL
    ]
    try:
        for number in signal_numbers:
            signal.signal(number, handler)
        yield
    finally:
        handler.should_raise = False
        if handler.signal_number and run_exit_functions:
            atexit._run_exitfuncs()
        for number in signal_numbers:
            if signal.getsignal(number) is handler:  # the application may have replaced it
                signal.signal(number, signal.SIG_DFL)
        if handler.signal_number:
            signal.raise_signal(handler.signal_number)
            # The kernel discards the signal in a container's first process.
            raise SystemExit(128 + handler.signal_number)


def list_interrupting_signals() -> list[int]:
    """Return the signals whose current handler raises KeyboardInterrupt."""
    return [
        number
        for number in (signal.SIGINT, *TERMINATION_SIGNALS)
        if (handler := signal.getsignal(number)) is signal.default_int_handler
        or isinstance(handler, _TerminationHandler)
    ]


def raise_interrupt(*_: object) -> None:
    """Raise KeyboardInterrupt, unless an interrupted query's exception is already propagating.

    In that case a signal handler runs inside the first cleanup block, which raising would abort.
    """
    if not is_interrupted_query_error(sys.exception()):
        raise KeyboardInterrupt


def is_interrupted_query_error(error: BaseException | None) -> bool:
    """Return whether `error` is DuckDB's report of a query that a signal interrupted."""
    # The exception's type depends on which thread detected the signal first, and on whether a
    # commit was in progress, so the message is matched instead.
    return isinstance(error, Exception) and bool(_INTERRUPT_MESSAGE_PATTERN.search(str(error)))


def run_cleanup(cleanup: Callable[[], object]) -> None:
    """Call the idempotent function `cleanup`, and call it again if a signal interrupts it."""
    try:
        cleanup()
    except KeyboardInterrupt:
        run_cleanup(cleanup)
        raise


def save_native_sigint_action() -> Callable[[], object]:
    """Return a function that reinstalls the current C-level SIGINT handler and its flags.

    Importing Polars installs a C handler, with SA_RESTART, that chains to Python's. The `signal`
    module can neither read nor reinstall it, so libc saves and restores it as opaque bytes.
    """
    if os.name != "posix":
        return lambda: None
    sigaction = ctypes.CDLL(None).sigaction
    saved_action = ctypes.create_string_buffer(_SIGACTION_BUFFER_BYTES)
    sigaction(signal.SIGINT, None, saved_action)
    return lambda: sigaction(signal.SIGINT, saved_action, None)
