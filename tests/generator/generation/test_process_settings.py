"""`generate` restores the process-wide settings that it changes."""

import ctypes
import gc
import os
import signal
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import polars as pl
import pytest

import ehrqa
from generator.generation.process_settings import GC_THRESHOLD, tune_process

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's struct sigaction")

SA_RESTART = 0x10000000


class Sigaction(ctypes.Structure):
    _fields_ = [
        ("handler", ctypes.c_void_p),
        ("mask", ctypes.c_char * 128),
        ("flags", ctypes.c_int),
        ("restorer", ctypes.c_void_p),
    ]


def read_sigint_action():
    action = Sigaction()
    assert ctypes.CDLL(None).sigaction(signal.SIGINT, None, ctypes.byref(action)) == 0
    return action


def read_process_state():
    action = read_sigint_action()
    wakeup_fd = signal.set_wakeup_fd(-1)
    signal.set_wakeup_fd(wakeup_fd)
    return {
        "sigint_action": (action.handler, action.flags),
        "handlers": {number: signal.getsignal(number) for number in signal.valid_signals()},
        "wakeup_fd": wakeup_fd,
        "signal_mask": signal.pthread_sigmask(signal.SIG_BLOCK, []),
        "gc": (gc.isenabled(), gc.get_threshold()),
        "switch_interval": sys.getswitchinterval(),
        "warning_filters": list(warnings.filters),
        "environment": dict(os.environ),
        "polars": pl.Config.state(),
    }


@pytest.fixture(params=[True, False], ids=["restart", "interrupt"])
def custom_settings(request, clinic_dataset):
    """Set values that are not the defaults. `clinic_dataset` has run the lazy imports."""
    with ExitStack() as stack:
        stack.callback(signal.siginterrupt, signal.SIGINT, True)
        signal.siginterrupt(signal.SIGINT, not request.param)
        stack.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(1234)
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(0.003)
        stack.enter_context(pl.Config(engine_affinity="streaming", tbl_rows=3))
        yield


def test_generate_restores_process_state(clinic, custom_settings, tmp_path):
    expected = read_process_state()
    options = {"source": clinic.map, "data": clinic.data, "templates": clinic.templates}
    ehrqa.generate(out=tmp_path / "out", n=20, progress=False, **options)
    assert read_process_state() == expected


def test_generate_restores_process_state_after_error(clinic, custom_settings, tmp_path):
    expected = read_process_state()
    with pytest.raises(ehrqa.EhrqaError, match="No selected template"):
        clinic.generate(tmp_path / "out", modality="note")
    assert read_process_state() == expected


def test_generate_leaves_no_thread_running(clinic, tmp_path):
    # A new process, because other tests' libraries start tqdm's monitor thread in this one.
    program = """
import sys, threading, ehrqa
ehrqa.generate(db=sys.argv[1], templates=sys.argv[2], n=20, out=sys.argv[3])
print(*(thread.name for thread in threading.enumerate()))
"""
    command = [sys.executable, "-c", program, clinic.db, clinic.templates, tmp_path / "out"]
    assert subprocess.check_output(command, text=True).split() == ["MainThread"]


def test_tune_process_restores_settings_after_last_overlapping_block(custom_settings):
    expected = read_process_state()
    first_block, second_block = ExitStack(), ExitStack()
    with ThreadPoolExecutor(1) as other_thread, first_block, second_block:
        first_block.enter_context(tune_process())
        other_thread.submit(second_block.enter_context, tune_process()).result()
        first_block.close()
        assert gc.get_threshold()[0] == GC_THRESHOLD
        assert not read_sigint_action().flags & SA_RESTART
        other_thread.submit(second_block.close).result()
    assert read_process_state() == expected


def test_tune_process_keeps_sigint_handler_installed_during_block():
    original_handler = signal.getsignal(signal.SIGINT)
    try:
        with tune_process():
            signal.signal(signal.SIGINT, signal.SIG_IGN)
        assert read_sigint_action().handler == signal.SIG_IGN
    finally:
        signal.signal(signal.SIGINT, original_handler)
