import logging
import re
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from generator.cli.app import VERBOSE_OPTION, ehrqa
from tests.support.paths import PROJECT_ROOT

HEAVY_LIBRARIES = {"duckdb", "jinja2", "numpy", "polars", "pyarrow", "pydantic", "sqlglot", "tqdm"}
LOG_LINE_PATTERN = r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d,\d{3} (\w+) ehrqa\.test: message"

# Runs the command line, then prints the names of the imported modules to stderr.
LIST_IMPORTS_SCRIPT = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from generator.cli import main
main()
"""


def iter_commands(command):
    yield command
    for subcommand in getattr(command, "commands", {}).values():
        yield from iter_commands(subcommand)


def list_imported_modules(*arguments):
    command = [sys.executable, "-c", LIST_IMPORTS_SCRIPT, *arguments]
    result = subprocess.run(command, cwd=PROJECT_ROOT, capture_output=True, text=True, check=True)
    return set(result.stderr.split())


@pytest.fixture
def logging_command(monkeypatch):
    """Make `ehrqa sources list` log at two levels, to an ehrqa logger and to a library's."""

    def log_messages():
        for logger in map(logging.getLogger, ("ehrqa.test", "library")):
            logger.info("message")
            logger.debug("message")

    monkeypatch.setattr(ehrqa.commands["sources"].commands["list"], "callback", log_messages)


@pytest.mark.parametrize(
    ("arguments", "expected_levels"),
    [
        ("sources list", []),
        ("-v sources list", ["INFO"]),
        ("sources -v list", ["INFO"]),
        ("sources list --verbose", ["INFO"]),
        ("-vv sources list", ["INFO", "DEBUG"]),
        ("sources list -v -v", ["INFO", "DEBUG"]),
        ("-v sources list -v", ["INFO", "DEBUG"]),
    ],
)
def test_verbose_logs_only_ehrqa_records_to_stderr(logging_command, arguments, expected_levels):
    result = CliRunner().invoke(ehrqa, arguments)
    assert (result.exit_code, result.stdout) == (0, "")
    levels = [re.fullmatch(LOG_LINE_PATTERN, line)[1] for line in result.stderr.splitlines()]
    assert levels == expected_levels


@pytest.mark.parametrize("arguments", ["-v sources list", "-v", "-v unknown", "build -v"])
def test_verbose_restores_logger_after_command(arguments):
    CliRunner().invoke(ehrqa, arguments)
    logger = logging.getLogger("ehrqa")
    assert (logger.handlers, logger.level, logger.propagate) == ([], logging.NOTSET, True)


def test_every_command_accepts_verbose_and_has_help_for_every_option():
    for command in iter_commands(ehrqa):
        assert VERBOSE_OPTION in command.params
        assert command.help
        for parameter in command.params:
            if isinstance(parameter, click.Option):
                description = (parameter.help or "").partition("[default")[0]
                assert description, f"{command.name} {parameter.opts} has no help text"


def test_help_imports_no_heavy_library():
    assert list_imported_modules("--help") & HEAVY_LIBRARIES == set()


@pytest.mark.skipif(sys.platform != "linux", reason="redirects the cache with XDG_CACHE_HOME")
def test_cached_template_list_imports_no_heavy_library(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert "jinja2" in list_imported_modules("templates", "list")
    assert list_imported_modules("templates", "list") & HEAVY_LIBRARIES == set()
