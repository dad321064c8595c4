"""The progress bar of every command."""

from typing import Any

from tqdm.std import TqdmDefaultWriteLock, tqdm  # type: ignore[attr-defined]


class ProgressBar(tqdm):  # type: ignore[type-arg]
    """A tqdm bar that leaves no thread or process behind."""

    # tqdm's monitor thread runs until the process exits. It only refreshes bars that skip
    # iterations, and with `miniters=1` a bar skips none.
    monitor_interval = 0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs.setdefault("miniters", 1)
        super().__init__(*args, **kwargs)


# tqdm's default lock includes a semaphore, which starts a helper process and leaks on a kill.
ProgressBar.set_lock(TqdmDefaultWriteLock.th_lock)
