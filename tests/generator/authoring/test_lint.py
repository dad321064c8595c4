import re
from pathlib import Path

import polars as pl
import pytest
from click.testing import CliRunner

import ehrqa
from generator.authoring import timed_engine
from generator.cli.app import ehrqa as cli
from templates.language.loader import load_templates
from tests.support.paths import DOCS_DIRECTORY

INVALID_TEMPLATES_PATH = Path(__file__).with_name("invalid_templates.yaml")
EXAMPLE_TABLES_DIRECTORY = DOCS_DIRECTORY / "own-data"

pytestmark = pytest.mark.usefixtures("few_builtin_templates")


def test_lint_reports_every_error_at_its_line_in_one_run(sample_database):
    expected_fragments = {
        (line_number, match[1]): match[2]
        for line_number, line in enumerate(INVALID_TEMPLATES_PATH.read_text().splitlines(), 1)
        if (match := re.search(r"# (error|warning): (.*)", line))
    }
    diagnostics = ehrqa.lint_templates(INVALID_TEMPLATES_PATH, db=sample_database)
    diagnostics = diagnostics.filter(~pl.col("message").str.starts_with("no example"))
    assert set(diagnostics["file"]) == {str(INVALID_TEMPLATES_PATH)}
    assert diagnostics.select("line", "severity").rows() == list(expected_fragments)
    for fragment, message in zip(expected_fragments.values(), diagnostics["message"], strict=True):
        assert fragment in message


def test_lint_command_reports_family_error_once_and_exits_with_1(sample_database, write_yaml):
    path = write_yaml("""
        id: "t.{{ kind }}"
        for_each: {kind: [lab, drug, vital]}
        question: How many {{ kind.nouns }}?
        answer: cuont
        sql: SELECT COUNT(*) FROM kind.{{ kind }} AS e""")
    result = CliRunner().invoke(
        cli, ["templates", "lint", str(path), "--db", sample_database.folder]
    )
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        f"{path}:4: error: unknown answer 'cuont'. Did you mean 'count'? [t.drug and 2 more]",
        "3 template(s) checked: 1 error(s), 0 warning(s).",
    ]


def test_lint_reports_query_that_exceeds_timeout(sample_database, write_yaml, monkeypatch):
    monkeypatch.setattr(timed_engine, "BATCH_TIMEOUT_SECONDS", 0.3)
    path = write_yaml("""
        id: t
        question: Q?
        answer: count
        sql: SELECT COUNT(*) FROM cost a, cost b, cost c, cost d
          WHERE a.cost + b.cost < c.cost * d.cost""")
    diagnostics = ehrqa.lint_templates(path, db=sample_database)
    ((line_number, message),) = diagnostics.select("line", "message").rows()
    assert line_number == 4
    assert "too slow to batch" in message


def test_lint_checks_schema_map_against_data(write_yaml):
    valid_map = ehrqa.draft_map(EXAMPLE_TABLES_DIRECTORY)
    diagnostics = ehrqa.lint_templates(write_yaml(valid_map), data=EXAMPLE_TABLES_DIRECTORY)
    assert "error" not in diagnostics["severity"]

    invalid_map = valid_map.replace("table: labs", "table: lbas")
    expected_line = next(i for i, line in enumerate(invalid_map.splitlines(), 1) if "lbas" in line)
    diagnostics = ehrqa.lint_templates(write_yaml(invalid_map), data=EXAMPLE_TABLES_DIRECTORY)
    assert diagnostics.select("line", "severity").rows() == [(expected_line, "error")]


def test_lint_warns_about_copy_of_builtin_template(sample_database, write_yaml):
    (builtin,) = load_templates(["lab.nth_value"])
    pack_text = builtin.file.path.read_text()
    path = write_yaml(re.sub(r"""(?m)^( *- id: ["']?)""", r"\1copy.", pack_text))
    diagnostics = ehrqa.lint_templates(path, db=sample_database)
    matches = diagnostics.filter(pl.col("message").str.contains("same as that of 'lab.nth_value'"))
    assert matches.select("severity", "templates").rows() == [("warning", ["copy.lab.nth_value"])]


def test_lint_reports_nothing_for_builtin_templates(sample_database):
    assert ehrqa.lint_templates("cohort.current.*", db=sample_database).is_empty()
