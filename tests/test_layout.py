"""The rules of the package layout in docs/development.md."""

import ast
import subprocess
import sys

import pytest

from tests.support.paths import PROJECT_ROOT

STAGE_MODULES = ("pipeline", "selection", "visual", "operation", "time", "condition", "validation")


def iter_imported_names(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize(
    ("directory", "forbidden_modules"),
    [
        ("templates", ["stages", "generator", "ehrqa"]),
        ("stages", ["generator", "ehrqa"]),
        *(
            (f"stages/{package}", [f"stages.{stage}" for stage in (*STAGE_MODULES, "paraphrase")])
            for package in ("sampling", "execution", "rendering", "common")
        ),
        # verify is an independent check only if the runner shares no code with the batch engine.
        ("generator/runner", ["stages.execution"]),
        ("generator/neuralsql", ["stages.execution"]),
    ],
)
def test_package_does_not_import_forbidden_modules(directory, forbidden_modules):
    paths = list((PROJECT_ROOT / directory).rglob("*.py"))
    prefixes = tuple(f"{module}." for module in forbidden_modules)
    violations = [
        f"{path.name}: {name}"
        for path in paths
        for name in iter_imported_names(path)
        if f"{name}.".startswith(prefixes)
    ]
    assert paths
    assert violations == []


@pytest.mark.parametrize("package", ["generator", "stages", "templates"])
def test_init_files_hold_only_docstrings_and_reexports(package):
    statements = [
        f"{path}: {ast.unparse(node)}"
        for path in (PROJECT_ROOT / package).rglob("__init__.py")
        for node in ast.parse(path.read_bytes()).body[1:]
        if not isinstance(node, ast.ImportFrom) and not ast.unparse(node).startswith("__all__")
    ]
    assert statements == []


def test_top_level_modules_are_only_the_stages():
    def list_modules(package):
        return {path.stem for path in (PROJECT_ROOT / package).glob("*.py")} - {"__init__"}

    assert list_modules("stages") == set(STAGE_MODULES)
    assert list_modules("generator") == list_modules("templates") == set()


@pytest.mark.parametrize("name", ["commands", "full_size_build", "speed", "suite_survival"])
def test_benchmark_script_starts(name):
    script = PROJECT_ROOT / "benchmarks" / f"{name}.py"
    assert subprocess.check_output([sys.executable, script, "--help"]).startswith(b"usage:")
