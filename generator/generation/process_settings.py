"""Change process-wide settings for the duration of a run, and restore them afterwards."""

import gc
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import polars as pl

from stages.common.signals import save_native_sigint_action

# Templates and syntax trees are numerous and long-lived, so frequent collections free nothing.
GC_THRESHOLD = 200_000
# A query thread needs the GIL a few times, briefly, and would wait a whole interval each time.
SWITCH_INTERVAL_SECONDS = 0.0002

_lock = threading.Lock()  # guards the two variables below
_active_run_count = 0
_restore_stack = ExitStack()


@contextmanager
def tune_process() -> Iterator[None]:
    """Apply the settings that generation needs, for the duration of the block.

    Blocks may overlap in several threads. The first to start applies the settings, and the last to
    end restores the earlier values.
    """
    global _active_run_count, _restore_stack
    with _lock:
        if not _active_run_count:
            _restore_stack = _apply_settings()
        _active_run_count += 1
    try:
        yield
    finally:
        with _lock:
            _active_run_count -= 1
            if not _active_run_count:
                _restore_stack.close()


def _apply_settings() -> ExitStack:
    """Apply all settings, and return a stack whose `close` restores them."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            stack.enter_context(_interrupt_system_calls_on_sigint())
        stack.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(GC_THRESHOLD)
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
        # The streaming engine is slower on thousands of small frames.
        stack.enter_context(pl.Config(engine_affinity="in-memory"))
        return stack.pop_all()


@contextmanager
def _interrupt_system_calls_on_sigint() -> Iterator[None]:
    """Clear the SA_RESTART that Polars sets, so that Ctrl-C ends a wait for a thread at once."""
    restore_native_action = save_native_sigint_action()
    python_handler = signal.getsignal(signal.SIGINT)
    signal.siginterrupt(signal.SIGINT, True)
    try:
        yield
    finally:
        # If the application has installed another handler in the meantime, that one stays.
        if signal.getsignal(signal.SIGINT) is python_handler:
            restore_native_action()
