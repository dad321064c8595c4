import errno
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from generator.storage.atomic_output import (
    SCRATCH_DIRECTORY_NAME,
    open_output_directory,
    open_output_file,
    open_scratch_directory,
)
from generator.storage.output_listing import LISTING_FILENAME
from templates.common.errors import EhrqaError
from tests.support.paths import PROJECT_ROOT

OLD_FILES = {"a.txt": "old", "inner/b.txt": "old", "obsolete.txt": "old"}
NEW_FILES = {"a.txt": "new", "inner/b.txt": "new"}
USER_FILES = {"notes.txt": "user text", "inner/plots/one.png": "user image"}

# An exception that the block raises, and the type that the caller receives.
BLOCK_ERRORS = [
    (KeyboardInterrupt(), KeyboardInterrupt),
    (OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), EhrqaError),
    (RuntimeError("database or disk is full"), EhrqaError),
    (ValueError("a bug"), ValueError),
]


def write_files(directory, text_by_name):
    for name, text in text_by_name.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text)


def write_output(out, text_by_name, kind="data set"):
    with open_output_directory(out, kind) as staging:
        write_files(staging, text_by_name)


def read_files(directory):
    return {
        path.relative_to(directory).as_posix(): path.read_text()
        for path in directory.rglob("*")
        if path.is_file() and path.name != LISTING_FILENAME
    }


@pytest.fixture
def out(tmp_path):
    """An existing output directory that also contains user files."""
    write_output(tmp_path / "out", OLD_FILES)
    write_files(tmp_path / "out", USER_FILES)
    return tmp_path / "out"


def test_output_directory_replaces_listed_files_and_preserves_user_files(out):
    (out / "empty").mkdir()
    (out / "link").symlink_to("missing")
    out.chmod(0o700)
    for _ in range(2):
        write_output(out, NEW_FILES)
        assert read_files(out) == NEW_FILES | USER_FILES
    assert (out / "empty").is_dir()
    assert (out / "link").readlink() == Path("missing")
    assert out.stat().st_mode & 0o777 == 0o700
    assert list(out.parent.iterdir()) == [out]


def test_output_directory_preserves_user_files_without_hard_links(out, monkeypatch):
    def raise_permission_error(*_, **__):
        raise OSError(errno.EPERM, "hard links are unsupported")

    monkeypatch.setattr(os, "link", raise_permission_error)
    write_output(out, NEW_FILES)
    assert read_files(out) == NEW_FILES | USER_FILES


def test_output_directory_preserves_files_of_directory_without_listing(tmp_path):
    write_files(tmp_path / "out", USER_FILES)
    write_output(tmp_path / "out", NEW_FILES | {f"{SCRATCH_DIRECTORY_NAME}/data.tmp": "scratch"})
    assert read_files(tmp_path / "out") == NEW_FILES | USER_FILES


@pytest.mark.parametrize("output_file", ["notes.txt", "notes.txt/child", "inner/plots"])
def test_output_directory_never_replaces_user_file(out, output_file):
    with pytest.raises(EhrqaError, match="no record of writing this"):
        write_output(out, {output_file: "new"})
    assert read_files(out) == OLD_FILES | USER_FILES


def test_output_directory_reports_conflict_before_block_runs(out):
    with (
        pytest.raises(EhrqaError, match=r"one\.png"),
        open_output_directory(out, "data set", USER_FILES),
    ):
        pytest.fail("the block ran")


def test_output_directory_rejects_output_of_another_kind(out):
    with pytest.raises(EhrqaError, match="holds an earlier data set"):
        write_output(out, NEW_FILES, "export")
    assert read_files(out) == OLD_FILES | USER_FILES


def test_output_directory_rejects_file_and_working_directory(out, monkeypatch):
    with pytest.raises(EhrqaError, match="this is a file"):
        write_output(out / "notes.txt", NEW_FILES)
    with pytest.raises(EhrqaError, match="cannot write in"):
        write_output(out / "notes.txt" / "child", NEW_FILES)
    monkeypatch.chdir(out / "inner")
    with pytest.raises(EhrqaError, match="working directory"):
        write_output(out, NEW_FILES)


def test_output_directory_preserves_symlink_to_output(out):
    link = out.with_name("link")
    link.symlink_to(out)
    write_output(link, NEW_FILES)
    assert link.is_symlink()
    assert read_files(out) == NEW_FILES | USER_FILES


@pytest.mark.parametrize("name", ["a.txt", "inner/b.txt", "obsolete.txt"])
def test_output_directory_rejects_edited_file_until_it_is_moved(out, name):
    status = (out / name).stat()
    (out / name).write_text("OLD")
    os.utime(out / name, ns=(status.st_atime_ns, status.st_mtime_ns))
    with pytest.raises(EhrqaError, match=f"{name}: edited"), open_output_directory(out, "data set"):
        pytest.fail("the block ran")
    (out / name).rename(out / "mine.txt")
    write_output(out, NEW_FILES)
    assert read_files(out) == NEW_FILES | USER_FILES | {"mine.txt": "OLD"}


def test_output_directory_keeps_edit_made_during_run(out):
    with pytest.raises(EhrqaError, match="edited"), open_output_directory(out, "data set"):
        (out / "a.txt").write_text("my edit")
    assert read_files(out) == OLD_FILES | USER_FILES | {"a.txt": "my edit"}
    assert list(out.parent.iterdir()) == [out]


def test_output_directory_replaces_touched_but_unchanged_file(out):
    os.utime(out / "a.txt", (time.time() + 60,) * 2)
    write_output(out, NEW_FILES)
    assert read_files(out) == NEW_FILES | USER_FILES


def test_output_directory_ignores_change_to_nested_listing(out):
    write_output(out, {f"data/{LISTING_FILENAME}": "old"})
    write_files(out, {f"data/{LISTING_FILENAME}": "with a report"})
    write_output(out, NEW_FILES)
    assert read_files(out) == NEW_FILES | USER_FILES


def test_listing_without_checksums_detects_edit_by_modification_time(out):
    (out / LISTING_FILENAME).write_text(json.dumps({"kind": "data set", "files": [*OLD_FILES]}))
    os.utime(out / "a.txt", (time.time() + 60,) * 2)
    with pytest.raises(EhrqaError, match=r"a\.txt: edited"):
        write_output(out, NEW_FILES)
    os.utime(out / "a.txt")
    write_output(out, NEW_FILES)


def test_output_file_replaces_earlier_output_only_if_unedited(tmp_path):
    path = tmp_path / "predictions.json"

    def write_output_file(text):
        with open_output_file(path, is_replaceable=lambda _: True) as staging:
            staging.write_text(text)

    write_output_file("first")
    write_output_file("second")
    assert path.read_text() == "second"
    path.write_text("my edit")
    with pytest.raises(EhrqaError, match="edited"):
        write_output_file("third")
    assert path.read_text() == "my edit"
    path.unlink()
    write_output_file("third")
    assert path.read_text() == "third"


def test_output_directory_rejects_concurrent_run(out):
    with open_output_directory(out, "data set") as staging:
        write_files(staging, NEW_FILES)
        with pytest.raises(EhrqaError, match="another ehrqa run"):
            write_output(out.parent / "out" / ".." / "out", OLD_FILES)
    assert read_files(out) == NEW_FILES | USER_FILES


@pytest.mark.parametrize(("error", "expected_type"), BLOCK_ERRORS)
def test_output_directory_is_unchanged_after_error(out, error, expected_type):
    with pytest.raises(expected_type), open_output_directory(out, "data set") as staging:
        write_files(staging, NEW_FILES)
        raise error
    assert read_files(out) == OLD_FILES | USER_FILES
    assert list(out.parent.iterdir()) == [out]


# Run number N replaces a copy of the output in a child process, which kills itself at its Nth call
# that changes the file system. The script ends when a run completes.
KILL_AT_EVERY_STEP_SCRIPT = """
import itertools, os, shutil, signal, sys
from pathlib import Path
from generator.storage import atomic_output, output_listing

original, swap_method, signal_number = Path(sys.argv[1]), sys.argv[2], int(sys.argv[3])
if swap_method != "exchange":
    atomic_output.ctypes.CDLL = lambda _: None
WRITE_EVENTS = {"os.rename", "os.link", "os.mkdir", "os.remove", "os.rmdir", "os.chmod"}
output_listing.OutputListing(kind="", files=[])  # build the validator once, before forking
for step in itertools.count():
    out = shutil.copytree(original, original.parent / str(step) / "out")
    if not (child_pid := os.fork()):
        call_counter = itertools.count()
        def kill_at_step(event, _):
            if event in WRITE_EVENTS and next(call_counter) == step:
                os.kill(os.getpid(), signal_number)
        sys.addaudithook(kill_at_step)
        with atomic_output.open_output_directory(out, "data set") as staging:
            (staging / "inner").mkdir()
            (staging / "a.txt").write_text("new")
            (staging / "inner/b.txt").write_text("new")
        os._exit(0)
    if not (status := os.waitpid(child_pid, 0)[1]):
        break
    assert status == signal_number
"""


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs fork and SIGKILL")
@pytest.mark.parametrize("swap_method", ["exchange", "two renames"])
def test_output_directory_is_complete_after_kill_at_any_step(out, swap_method):
    command = [
        sys.executable,
        "-c",
        KILL_AT_EVERY_STEP_SCRIPT,
        out,
        swap_method,
        str(signal.SIGKILL),
    ]
    subprocess.run(command, check=True, cwd=PROJECT_ROOT)
    outputs = [path / "out" for path in out.parent.iterdir() if path.name.isdigit()]
    states = []
    for output in outputs:
        if not output.exists():  # killed between the two renames; the next run restores it
            assert swap_method == "two renames" or sys.platform != "linux"
            with pytest.raises(ValueError), open_output_directory(output, "data set"):
                raise ValueError
        states.append(read_files(output))
        assert states[-1] in (OLD_FILES | USER_FILES, NEW_FILES | USER_FILES)
        write_output(output, {"c.txt": "next"})
        assert read_files(output) == {"c.txt": "next"} | USER_FILES
        assert list(output.parent.iterdir()) == [output]
    assert states.count(OLD_FILES | USER_FILES) > 3
    assert states.count(NEW_FILES | USER_FILES) > 3


@pytest.mark.parametrize("swap_method", ["exchange", "two renames"])
def test_output_directory_has_no_hidden_sibling_after_sigterm_at_any_step(out, swap_method):
    arguments = [out, swap_method, str(signal.SIGTERM)]
    subprocess.run([sys.executable, "-c", KILL_AT_EVERY_STEP_SCRIPT, *arguments], check=True)
    outputs = [path / "out" for path in out.parent.iterdir() if path.name.isdigit()]
    assert len(outputs) > 10
    for output in outputs:
        assert list(output.parent.iterdir()) == [output]
        assert read_files(output) in (OLD_FILES | USER_FILES, NEW_FILES | USER_FILES)


def test_scratch_directory_is_private_hidden_sibling_and_creates_no_output(tmp_path):
    with open_scratch_directory(tmp_path / "out") as scratch:
        assert scratch == tmp_path / ".out.ehrqa-new"
        assert scratch.stat().st_mode & 0o777 == 0o700
        write_files(scratch, NEW_FILES)
    assert list(tmp_path.iterdir()) == []


def test_scratch_directory_deletes_killed_run_staging_and_preserves_output(out):
    write_files(out.with_name(".out.ehrqa-new"), {"partial.txt": "killed run"})
    with open_scratch_directory(out) as scratch:
        assert list(scratch.iterdir()) == []
        write_files(scratch, NEW_FILES)
    assert read_files(out) == OLD_FILES | USER_FILES
    assert list(out.parent.iterdir()) == [out]


@pytest.mark.parametrize(("error", "expected_type"), BLOCK_ERRORS)
def test_scratch_directory_is_deleted_after_error(out, error, expected_type):
    with pytest.raises(expected_type), open_scratch_directory(out) as scratch:
        write_files(scratch, NEW_FILES)
        raise error
    assert read_files(out) == OLD_FILES | USER_FILES
    assert list(out.parent.iterdir()) == [out]


def test_scratch_directory_shares_lock_with_output_directory(out):
    with open_scratch_directory(out), pytest.raises(EhrqaError, match="another ehrqa run"):
        write_output(out, NEW_FILES)
    with open_output_directory(out, "data set") as staging:
        write_files(staging, NEW_FILES)
        with pytest.raises(EhrqaError, match="another ehrqa run"), open_scratch_directory(out):
            pytest.fail("the block ran")
    assert read_files(out) == NEW_FILES | USER_FILES


def test_scratch_directory_leaves_interrupted_swap_for_next_run(out):
    out.rename(out.with_name(".out.ehrqa-old"))
    with open_scratch_directory(out):
        pass
    assert not out.exists()
    write_output(out, NEW_FILES)
    assert read_files(out) == NEW_FILES | USER_FILES


def test_output_file_is_replaced_atomically_and_only_if_replaceable(tmp_path):
    path = tmp_path / "answers.json"

    def is_json(existing_path):
        return existing_path.read_text().startswith("{")

    for text in ("{1}", "{2}"):
        with open_output_file(path, is_json) as staging:
            staging.write_text(text)
    with pytest.raises(KeyboardInterrupt), open_output_file(path, is_json) as staging:
        staging.write_text("{3")
        raise KeyboardInterrupt
    assert read_files(tmp_path) == {"answers.json": "{2}"}

    path.write_text("user text")
    with pytest.raises(EhrqaError, match="not an earlier output"), open_output_file(path, is_json):
        pytest.fail("the block ran")
    with pytest.raises(EhrqaError, match="not a regular file"), open_output_file(tmp_path, is_json):
        pytest.fail("the block ran")
    assert read_files(tmp_path) == {"answers.json": "user text"}
