"""Tests of the cleanup on SIGTERM and SIGHUP. Each program signals its own process."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from stages.common.signals import TERMINATION_SIGNALS, unwind_before_termination

PREAMBLE = """
import signal, time
from signal import SIGHUP, SIGTERM, raise_signal
from stages.common import signals
from stages.common.signals import unwind_before_termination
"""


def run_program(program):
    command = [sys.executable, "-u", "-c", PREAMBLE + program]
    process = subprocess.run(command, capture_output=True, text=True, check=False, timeout=30)
    assert process.stderr == ""
    return process.returncode, process.stdout.split()


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_outermost_block_finishes_cleanup_despite_repeated_signal(name):
    program = f"""
signal.signal(SIGHUP, signal.SIG_DFL)
with unwind_before_termination():
    try:
        with unwind_before_termination():
            raise_signal({name})
        print("continued")
    finally:
        raise_signal(SIGTERM)
        print("cleaned")
print("survived")
"""
    assert run_program(program) == (-signal.Signals[name], ["cleaned"])


@pytest.mark.parametrize(("run_exit_functions", "expected"), [(True, ["exited"]), (False, [])])
def test_exit_functions_run_only_on_request(run_exit_functions, expected):
    program = f"""
import atexit
atexit.register(print, "exited")
with unwind_before_termination(run_exit_functions={run_exit_functions}):
    raise_signal(SIGTERM)
"""
    assert run_program(program) == (-signal.SIGTERM, expected)


def test_blocked_cleanup_is_interrupted_again():
    program = """
signals.INTERRUPT_INTERVAL_SECONDS = 0.1
with unwind_before_termination():
    try:
        try:
            raise_signal(SIGTERM)
        finally:
            time.sleep(60)
    finally:
        print("cleaned")
"""
    assert run_program(program) == (-signal.SIGTERM, ["cleaned"])


def test_ignored_signal_and_application_handler_stay_in_effect():
    program = """
signal.signal(SIGHUP, signal.SIG_IGN)
signal.signal(SIGTERM, lambda *_: print("handled"))
with unwind_before_termination():
    raise_signal(SIGHUP)
    raise_signal(SIGTERM)
raise_signal(SIGTERM)
"""
    assert run_program(program) == (0, ["handled", "handled"])


def test_sigterm_interrupts_scratch_database_query(tmp_path):
    program = f"""
import os, pathlib, threading
from generator.sources.common.scratch_database import open_scratch_database
signal.signal(signal.SIGINT, signal.SIG_IGN)  # as in a background job
signals.INTERRUPT_INTERVAL_SECONDS = 60
with unwind_before_termination(), open_scratch_database(pathlib.Path({str(tmp_path)!r})) as db:
    threading.Timer(0.2, os.kill, (os.getpid(), SIGTERM)).start()
    db.execute("SELECT sum(hash(range)) FROM range(1000000000000)")
"""
    assert run_program(program) == (-signal.SIGTERM, [])


def test_handlers_are_restored_after_block_on_any_thread():
    def get_handlers():
        return list(map(signal.getsignal, TERMINATION_SIGNALS))

    original_handlers = get_handlers()
    guarded_get_handlers = unwind_before_termination()(get_handlers)
    assert guarded_get_handlers() != original_handlers
    assert get_handlers() == original_handlers
    with ThreadPoolExecutor(1) as executor:
        assert executor.submit(guarded_get_handlers).result() == original_handlers
