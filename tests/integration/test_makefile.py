"""The Makefile's lists of prerequisites agree with the code."""

import shutil
import subprocess

import pytest

from generator.authoring.sample_database import read_build_inputs
from generator.authoring.source_digest import list_source_files
from tests.support.imports import find_imported_files
from tests.support.paths import PROJECT_ROOT

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs make")


def read_make_variable(name):
    output = subprocess.check_output(
        ["make", "--silent", "-f", "Makefile", "-f", "-", "print-variable"],
        input=f"print-variable:\n\t@echo $({name})\n",
        cwd=PROJECT_ROOT,
        text=True,
    )
    return output.split()


def read_make_paths(name):
    return set(map(PROJECT_ROOT.joinpath, read_make_variable(name)))


def test_build_code_includes_every_build_input():
    assert read_make_paths("BUILD_CODE") >= set(list_source_files(read_build_inputs()))


def test_generation_code_includes_every_module_that_generation_imports():
    modules = find_imported_files("generator.cli.generate")
    assert modules - read_make_paths("GENERATION_CODE") == set()


def test_generation_code_excludes_non_generation_packages():
    generation_code = read_make_paths("GENERATION_CODE")
    for package in read_make_variable("NON_GENERATION_PACKAGES"):
        directory = PROJECT_ROOT / "generator" / package
        assert directory.is_dir()
        assert generation_code.isdisjoint(directory.rglob("*"))
