"""The systems that an ablation trains in each run: the retrieval baseline, or a user's command."""

import re
import shlex
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

lazy import psutil

from generator.baselines import nearest_neighbor
from generator.baselines.predict import build_retrieval_index
from generator.baselines.retrieval import read_text_values
from generator.evaluate.entry_files import write_entries
from generator.storage.database import Database
from generator.storage.records import Record
from templates.common.errors import EhrqaError

PREDICTIONS_FILENAME = "predictions.json"
FILENAME_BY_PLACEHOLDER = {
    "train": "train.jsonl",
    "valid": "valid.jsonl",
    "questions": "questions.jsonl",
    "prompt": "prompt.txt",
    "predictions": PREDICTIONS_FILENAME,
}
MAX_DISPLAYED_LOG_LINES = 8
TERMINATION_TIMEOUT_SECONDS = 3  # between SIGTERM and SIGKILL

_PLACEHOLDER_PATTERN = re.compile(r"\{(\w+)\}")

# Takes a run's directory, its seed, its training records, and the test questions by id. Writes
# PREDICTIONS_FILENAME in that directory.
Predictor = Callable[[Path, int, list[Record], dict[str, str]], None]


def create_retrieval_predictor(database: Database) -> Predictor:
    """Create a predictor that runs the retrieval baseline with a `min_lead` of 0.

    A positive threshold for abstaining would have a different effect at each training size.
    """
    values_by_column = read_text_values(database, "test")

    def write_predictions(
        run_directory: Path, _seed: int, records: list[Record], question_by_id: dict[str, str]
    ) -> None:
        index = build_retrieval_index(records, values_by_column)
        query_by_id = {
            question_id: nearest_neighbor.predict_query(index, question, min_lead=0) or "null"
            for question_id, question in question_by_id.items()
        }
        write_entries(run_directory / PREDICTIONS_FILENAME, query_by_id)

    return write_predictions


def parse_command(command: str) -> list[str]:
    """Split `command` as a shell does. Raise `EhrqaError` if it lacks `{predictions}`."""
    try:
        arguments = shlex.split(command)
    except ValueError as error:
        raise EhrqaError(f"--command: {error}. Quote it as you would in a shell.") from None
    if "{predictions}" not in command:
        raise EhrqaError(
            "--command must write its predictions to {predictions}. It can also use the "
            "placeholders {train}, {valid}, {questions}, {prompt}, {database} and {seed}."
        )
    return arguments


def create_command_predictor(arguments: list[str], database: Database) -> Predictor:
    """Create a predictor that runs `arguments` with the placeholders filled in for each run.

    The predictor raises `EhrqaError` if the command fails or writes no predictions.
    """

    def write_predictions(run_directory: Path, seed: int, *_: object) -> None:
        value_by_placeholder = {
            placeholder: str((run_directory / filename).resolve())
            for placeholder, filename in FILENAME_BY_PLACEHOLDER.items()
        } | {"database": str(database.folder.resolve()), "seed": str(seed)}

        def fill_placeholder(match: re.Match[str]) -> str:
            return value_by_placeholder.get(match[1], match[0])

        command = [_PLACEHOLDER_PATTERN.sub(fill_placeholder, argument) for argument in arguments]
        _run_command(command, run_directory)

    return write_predictions


def _run_command(command: list[str], run_directory: Path) -> None:
    log_path = run_directory / "command.log"
    try:
        with log_path.open("wb") as log_file:
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log_file, stderr=log_file
            )
    except OSError as error:
        raise EhrqaError(f"--command: cannot start {command[0]}: {error.strerror}.") from None
    try:
        exit_code = process.wait()
    finally:
        if process.returncode is None:
            _terminate_process_tree(process.pid)
            process.wait()
    if exit_code or not (run_directory / PREDICTIONS_FILENAME).exists():
        log_lines = log_path.read_text(errors="replace").splitlines()[-MAX_DISPLAYED_LOG_LINES:]
        failure = f"exited with code {exit_code}" if exit_code else "wrote no predictions"
        message = f"--command {failure} in run {run_directory.name}."
        raise EhrqaError("\n  ".join([message, *log_lines]))


def _terminate_process_tree(pid: int) -> None:
    """Terminate the child process `pid` and its descendants, such as a shell script's trainer."""
    root = psutil.Process(pid)
    processes = [root, *root.children(recursive=True)]
    for process in processes:
        with suppress(psutil.Error):
            process.terminate()
    for process in psutil.wait_procs(processes, TERMINATION_TIMEOUT_SECONDS)[1]:
        with suppress(psutil.Error):
            process.kill()
