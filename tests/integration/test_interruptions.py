"""An interrupted or failed command keeps the earlier output, and leaves no process running."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

import psutil
import pytest

import ehrqa

CLI_PROGRAM = "from generator.cli.app import main; main()"
SIGNALS = [signal.SIGKILL, signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
SLOW_TEMPLATE = """
- id: slow
  witness: {e: lab}
  slots: {patient: e.patient}
  question: Patient {{ patient }}?
  answer: number
  sql: SELECT MAX(e.value * a.result * b.result * c.result * d.result)
    FROM labs a, labs b, labs c, labs d, kind.lab AS e WHERE e.patient = {{ patient }}
"""


def read_directory(directory):
    files = (path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory): path.read_bytes() for path in files}


def wait_until(condition, timeout=120):
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def get_expected_exit_code(signal_number):
    return 1 if signal_number == signal.SIGINT else -signal_number


def list_live_processes(processes):
    live_processes = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                live_processes.append(process)
    return live_processes


@pytest.fixture
def out(clinic, tmp_path):
    """An earlier data set, to which the user has added a file."""
    directory = clinic.generate(tmp_path / "out", n=50).folder
    (directory / "notes.txt").write_text("mine")
    return directory


def start_generate(clinic, out, templates, **popen_options):
    arguments = ["generate", "--db", clinic.db, "--templates", templates, "-n", "20000", "-o", out]
    command = [sys.executable, "-c", CLI_PROGRAM, *map(str, arguments)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **popen_options)


@pytest.mark.parametrize("signal_number", SIGNALS[:3])
def test_generate_keeps_earlier_output_after_signal(clinic, out, tmp_path, signal_number):
    original_files = read_directory(out)
    (tmp_path / "slow.yaml").write_text(SLOW_TEMPLATE)
    with start_generate(clinic, out, tmp_path / "slow.yaml") as process:
        try:
            assert "Answering" in process.stderr.read(12)
            with pytest.raises(ehrqa.EhrqaError, match=r"(?i)another"):
                clinic.generate(out, n=50)
            time.sleep(0.5)
            assert psutil.Process(process.pid).children() == []
            process.send_signal(signal_number)
            stderr = process.communicate(timeout=30)[1]
        finally:
            process.kill()
    assert process.returncode == get_expected_exit_code(signal_number)
    assert signal_number == signal.SIGKILL or not list(tmp_path.glob(".*"))
    assert "Traceback" not in stderr
    assert signal_number == signal.SIGKILL or "Aborted" in stderr
    assert read_directory(out) == original_files
    assert clinic.generate(out, n=60).manifest.kept == 60
    assert (out / "notes.txt").read_text() == "mine"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out", "slow.yaml"]


def test_generate_keeps_earlier_output_at_file_size_limit(clinic, out):
    original_files = read_directory(out)

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3_000_000, 3_000_000))

    with start_generate(clinic, out, clinic.templates, preexec_fn=limit_file_size) as process:
        stderr = process.communicate(timeout=120)[1]
    assert process.returncode == 1
    assert "too large" in stderr
    assert "Traceback" not in stderr
    assert read_directory(out) == original_files


@pytest.mark.parametrize(
    ("filename", "corrupt", "message"),
    [
        ("train.duckdb", lambda content: b"not a database" * 999, "cannot be opened"),
        (
            "train.duckdb",
            lambda content: content[:20_000] + content[20_000:][::-1],
            "Build it again",
        ),
        ("database.json", lambda content: content[:100], "damaged"),
        ("test.sqlite", None, "missing from the database directory"),
    ],
)
def test_generate_rejects_corrupt_database(clinic, out, tmp_path, filename, corrupt, message):
    original_files = read_directory(out)
    path = shutil.copytree(clinic.db, tmp_path / "db") / filename
    if corrupt:
        path.write_bytes(corrupt(path.read_bytes()))
    else:
        path.unlink()
    with pytest.raises(ehrqa.EhrqaError, match=message):
        ehrqa.generate(db=path.parent, templates=clinic.templates, n=50, out=out, progress=False)
    assert read_directory(out) == original_files


def test_generate_on_dask_writes_same_bytes_after_worker_is_killed(clinic, tmp_path):
    from distributed import LocalCluster

    templates = tmp_path / "many.yaml"
    text = clinic.templates.read_text().replace(
        "- id: ", "- for_each: {n: [1, 2, 3, 4]}\n  id: x{{ n }}"
    )
    templates.write_text(
        text.replace("FROM kind.lab AS e", "FROM (SELECT {{ n }}) AS t, kind.lab AS e")
    )
    thread_output = clinic.generate(tmp_path / "threads", templates=templates, n=4000).folder
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    killed_workers = []

    def list_busy_workers():
        return [worker for worker in list(cluster.scheduler.workers.values()) if worker.processing]

    def kill_busy_worker():
        wait_until(lambda: cluster.scheduler.n_tasks > 2 and list_busy_workers())
        name = list_busy_workers()[0].name
        psutil.Process(cluster.workers[name].pid).kill()
        killed_workers.append(name)

    with cluster:
        killer_thread = threading.Thread(target=kill_busy_worker)
        killer_thread.start()
        options = {"templates": templates, "n": 4000, "scheduler": cluster.scheduler_address}
        dask_output = clinic.generate(tmp_path / "dask", **options).folder
        killer_thread.join()
    assert killed_workers
    assert read_directory(dask_output) == read_directory(thread_output)


@pytest.mark.parametrize("signal_number", SIGNALS)
def test_export_keeps_earlier_output_after_signal(out, tmp_path, signal_number):
    export_directory = tmp_path / "chat"
    ehrqa.export(out, "chat", export_directory)
    original_files = read_directory(export_directory)
    # The real exporter writes its files, and the signal comes before they replace the output.
    program = f"""
import os, time
from generator.export.formats import chat
write_export = chat.write_export
def write_then_signal(dataset, directory):
    write_export(dataset, directory)
    (directory / "train.jsonl").write_text("half")
    os.kill(os.getpid(), {int(signal_number)})
    time.sleep(30)
chat.write_export = write_then_signal
{CLI_PROGRAM}"""
    arguments = ["export", out, "--format", "chat", "-o", export_directory]
    command = [sys.executable, "-c", program, *arguments]
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    assert process.returncode == get_expected_exit_code(signal_number)
    assert signal_number == signal.SIGKILL or not list(tmp_path.glob(".*"))
    assert "Traceback" not in process.stderr
    assert read_directory(export_directory) == original_files
    ehrqa.export(out, "chat", export_directory)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["chat", "out"]


@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGHUP])
def test_signal_to_process_group_leaves_no_file_or_pool_worker(tmp_path, signal_number):
    program = """
import functools, time, loky
from contextlib import closing
from pathlib import Path
from generator.sources.common.process_pool import LazyProcessPool
from generator.storage.atomic_output import open_output_directory
loky.cpu_count = lambda: 2
with open_output_directory(Path("out"), "database") as staging, closing(LazyProcessPool()) as pool:
    (staging / "patients.csv").write_text("1")
    for _ in pool.run_jobs([functools.partial(time.sleep, delay) for delay in [0] + [60] * 8]):
        print("started", flush=True)
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes) as process:
        try:
            assert process.stdout.readline() == "started\n"
            children = psutil.Process(process.pid).children()
            os.killpg(process.pid, signal_number)
            stderr = process.communicate(timeout=30)[1]
        finally:
            process.kill()
    assert (process.returncode, stderr) == (-signal_number, "")
    assert len(children) >= 2
    wait_until(lambda: not list_live_processes(children), timeout=10)
    assert list(tmp_path.iterdir()) == []


def test_sigterm_ends_descendants_of_ablation_command(clinic, tmp_path):
    pid_path = tmp_path / "pid"
    script = f"sleep 60 & echo $! > {pid_path}.new; mv {pid_path}.new {pid_path}; wait"
    arguments = [
        *("ablate", "--db", clinic.db, "--templates", clinic.templates, "-n", "50"),
        *("--template-counts", "all", "--seeds", "1", "-o", tmp_path / "out"),
        *("--command", f"sh -c '{script}' {{predictions}}"),
    ]
    with subprocess.Popen([sys.executable, "-c", CLI_PROGRAM, *arguments]) as process:
        try:
            wait_until(lambda: pid_path.exists() or process.poll() is not None)
            grandchild = psutil.Process(int(pid_path.read_text()))
            process.terminate()
            assert process.wait(timeout=30) == -signal.SIGTERM
        finally:
            process.kill()
    assert list_live_processes([grandchild]) == []
    assert list(tmp_path.iterdir()) == [pid_path]
