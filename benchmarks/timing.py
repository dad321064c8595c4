"""Measure the wall time and peak memory of a whole command."""

import os
import resource
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

EHRQA = str(Path(sys.executable).with_name("ehrqa"))


@dataclass(frozen=True)
class Measurement:
    """The cost of one command."""

    seconds: float
    gigabytes: float  # the peak total of all its processes


def measure_command(*arguments: object) -> Measurement:
    """Run a command and return its cost. Exit with its stderr if it fails."""
    command, start = [str(argument) for argument in arguments], time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert process.stderr
    with ThreadPoolExecutor(1) as reader:
        stderr, peak_bytes = reader.submit(process.stderr.read), 0
        while not wait([stderr], timeout=0.25).done:
            peak_bytes = max(peak_bytes, _measure_resident_bytes(process.pid))
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed:\n{stderr.result().decode()[-2000:]}")
    # ru_maxrss covers one process only, but misses no peak between two samples. A child inherits
    # this process's value, so only a higher value is the child's.
    if usage.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss:
        peak_bytes = max(peak_bytes, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
    return Measurement(time.perf_counter() - start, peak_bytes / 1e9)


def _measure_resident_bytes(pid: int) -> int:
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        processes = (parent, *parent.children(recursive=True))
        return sum(process.memory_info().rss for process in processes)
    return 0
