import subprocess
import sys
from pathlib import Path
from shutil import copytree
from unittest.mock import Mock

import pytest

from generator.authoring import sample_database as sample_database_module
from generator.authoring.sample_database import open_database_or_sample, read_build_inputs
from generator.authoring.source_digest import list_source_files
from tests.support.imports import find_imported_files
from tests.support.paths import PROJECT_ROOT

UNLISTED_MESSAGE = "add these paths to generator/build/inputs.txt"

# Builds the sample hospital, with X-rays and notes, and prints the path of each file that it opens.
TRACE_BUILD_SCRIPT = """
import sys
sys.addaudithook(lambda event, arguments: event == "open" and print(arguments[0]))
from generator.build.builder import build
build("sample", None, sys.argv[1], patients=10, progress=False)
"""


@pytest.fixture
def mock_build(sample_database, monkeypatch):
    def copy_database(_source, _data, out, progress):
        copytree(sample_database.folder, out, dirs_exist_ok=True)

    mock = Mock(side_effect=copy_database)
    monkeypatch.setattr(sample_database_module, "build", mock)
    return mock


def test_sample_database_is_rebuilt_only_after_inputs_change(
    cache_directory, mock_build, monkeypatch
):
    for _ in range(2):
        assert open_database_or_sample(None).folder == cache_directory / "sample"
    assert mock_build.call_count == 1
    monkeypatch.setattr(sample_database_module, "compute_source_digest", lambda _: "changed")
    open_database_or_sample(None)
    assert mock_build.call_count == 2


def test_build_inputs_exist():
    assert [path for path in read_build_inputs() if not (PROJECT_ROOT / path).exists()] == []


def test_build_inputs_cover_every_imported_module():
    modules = find_imported_files("generator.build.builder")
    assert PROJECT_ROOT / "generator/sources/eicu/reader.py" in modules  # a lazy import
    assert modules - set(list_source_files(read_build_inputs())) == set(), UNLISTED_MESSAGE


def test_build_inputs_cover_every_opened_data_file(tmp_path):
    command = [sys.executable, "-c", TRACE_BUILD_SCRIPT, tmp_path / "db"]
    output = subprocess.check_output(command, cwd=PROJECT_ROOT, text=True)
    packages = [PROJECT_ROOT / name for name in ("generator", "stages", "templates")]
    data_files = {
        path
        for path in map(Path, output.splitlines())
        if any(map(path.is_relative_to, packages))
        and path.suffix != ".py"
        and "__pycache__" not in path.parts
        and path.is_file()
    }
    assert PROJECT_ROOT / "templates/ontology.yaml" in data_files
    # The other sources' data files are not opened by this build.
    data_files |= {*PROJECT_ROOT.glob("templates/maps/**/*.yaml")}
    data_files |= {*PROJECT_ROOT.glob("generator/sources/**/*.sql")}
    assert data_files - set(list_source_files(read_build_inputs())) == set(), UNLISTED_MESSAGE
