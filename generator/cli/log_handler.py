"""The log output of `--verbose`: the "ehrqa" logger's records, on stderr, above progress bars."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from stages.common.progress import ProgressBar

LOG_FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"

_package_logger = logging.getLogger("ehrqa")


class _ProgressAwareHandler(logging.StreamHandler[TextIO]):
    """Erases the visible progress bars before it writes a record, and redraws them afterwards.

    `tqdm.write` is unsuitable: it also draws a bar whose `delay` has not elapsed, and tqdm never
    erases such a bar when it closes.
    """

    def emit(self, record: logging.LogRecord) -> None:
        with ProgressBar.get_lock():  # type: ignore[no-untyped-call]
            bars = _list_visible_bars()
            for bar in bars:
                bar.clear(nolock=True)
            super().emit(record)
            for bar in bars:
                bar.refresh(nolock=True)


def _list_visible_bars() -> list[ProgressBar]:
    # A bar has no `start_t` while another thread is still constructing it.
    return [
        bar
        for bar in ProgressBar._instances  # type: ignore[attr-defined]
        if hasattr(bar, "start_t") and bar.last_print_t >= bar.start_t + bar.delay
    ]


@contextmanager
def log_to_stderr() -> Iterator[None]:
    """Send the "ehrqa" logger's records to stderr only, and restore its configuration on exit."""
    handler = _ProgressAwareHandler(sys.stderr)
    handler.setFormatter(logging.Formatter(LOG_FORMAT))
    previous_level, previous_propagate = _package_logger.level, _package_logger.propagate
    _package_logger.addHandler(handler)
    # A root handler, which a user's `--vqa-function` could install, would repeat every record.
    _package_logger.propagate = False
    try:
        yield
    finally:
        _package_logger.removeHandler(handler)
        _package_logger.setLevel(previous_level)
        _package_logger.propagate = previous_propagate


def set_verbosity(verbosity: int) -> None:
    """Set the "ehrqa" logger's level: INFO if `verbosity` is 1, and DEBUG if it is higher."""
    _package_logger.setLevel(logging.DEBUG if verbosity > 1 else logging.INFO)
