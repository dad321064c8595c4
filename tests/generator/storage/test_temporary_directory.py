"""Tests of the temporary directories that hold patient data."""

import signal
import subprocess
import sys
import tempfile

import pytest

from generator.storage.temporary_directory import open_temporary_directory


@pytest.fixture(autouse=True)
def redirect_temporary_files(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", None)


def signal_process_with_open_directory(signal_number):
    program = f"""
import signal
from generator.storage.temporary_directory import open_temporary_directory
with open_temporary_directory() as directory:
    (directory / "patients.csv").write_text("1")
    signal.raise_signal({signal_number})
"""
    assert subprocess.call([sys.executable, "-c", program]) == -signal_number


def test_directory_is_deleted_on_sigterm(tmp_path):
    signal_process_with_open_directory(signal.SIGTERM)
    assert list(tmp_path.iterdir()) == []


def test_next_run_deletes_directory_of_killed_run_but_not_of_live_run(tmp_path):
    with open_temporary_directory() as live_directory:
        signal_process_with_open_directory(signal.SIGKILL)
        (leftover,) = tmp_path.glob("*/patients.csv")
        assert leftover.parent.stat().st_mode & 0o777 == 0o700
        with open_temporary_directory():
            assert not leftover.exists()
        assert live_directory.is_dir()
    assert list(tmp_path.iterdir()) == []
