"""A dry run returns the paraphrase requests, and leaves the file system as it was."""

import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

import ehrqa
from generator.cli.app import ehrqa as cli
from generator.generation import recipe_database
from generator.generation.dry_run import DryRun


@pytest.fixture
def options(clinic, tmp_path):
    """The options of a dry run that has to build its database."""
    return {
        "source": str(clinic.map),
        "data": str(clinic.data),
        "templates": str(clinic.templates),
        "paraphrase": "tiny",
        "bank": str(tmp_path / "bank.yaml"),
        "out": str(tmp_path / "out"),
    }


def read_directory(directory):
    return {path: path.is_file() and path.read_bytes() for path in directory.rglob("*")}


@pytest.mark.parametrize("command", ["generate", "ablate"])
def test_dry_run_returns_what_command_prints_and_writes_nothing(options, tmp_path, command):
    result = getattr(ehrqa, command)(dry_run=True, progress=False, **options)
    assert isinstance(result, DryRun)
    assert "nothing was sent" in result.summary()

    flags = [f"--{name}={value}" for name, value in options.items()]
    invocation = CliRunner().invoke(cli, [command, "--dry-run", *flags])
    assert (invocation.exit_code, invocation.stdout) == (0, result.summary() + "\n")
    assert list(tmp_path.iterdir()) == []


def test_dry_run_can_be_set_in_recipe_file(options, tmp_path):
    recipe = tmp_path / "recipe.yaml"
    recipe.write_text("paraphrase: {model: tiny, dry_run: true}")
    assert isinstance(ehrqa.generate(recipe, progress=False, **options), DryRun)


def test_dry_run_requires_paraphrase_model(tmp_path):
    with pytest.raises(ehrqa.EhrqaError, match="--paraphrase MODEL"):
        ehrqa.generate(out=tmp_path / "out", dry_run=True)


def test_dry_run_builds_beside_output_and_keeps_earlier_dataset(
    clinic, options, tmp_path, monkeypatch
):
    clinic.generate(tmp_path / "out", n=20)
    original_files = read_directory(tmp_path)
    build_directories = []

    def record_build(source, data, directory, **build_options):
        build_directories.append(directory)
        return ehrqa.build(source, data, directory, **build_options)

    monkeypatch.setattr(recipe_database, "build", record_build)
    ehrqa.generate(dry_run=True, progress=False, **options)
    [build_directory] = build_directories
    assert build_directory.is_relative_to(tmp_path)
    assert not build_directory.is_relative_to(tmp_path / "out")
    assert read_directory(tmp_path) == original_files


@pytest.mark.parametrize("is_next_run_dry", [True, False])
def test_next_run_deletes_database_of_killed_dry_run(clinic, options, tmp_path, is_next_run_dry):
    program = f"""
import signal, ehrqa
from generator.generation import dry_run
dry_run.build_compile_target = lambda *_: signal.raise_signal(signal.SIGKILL)
ehrqa.generate(dry_run=True, progress=False, **{options!r})
"""
    process = subprocess.run([sys.executable, "-c", program], check=False)
    assert process.returncode == -signal.SIGKILL
    assert list(tmp_path.rglob("train.duckdb"))

    if is_next_run_dry:
        ehrqa.generate(dry_run=True, progress=False, **options)
    else:
        clinic.generate(tmp_path / "out", n=20)
    assert [path.name for path in tmp_path.iterdir()] == ([] if is_next_run_dry else ["out"])
