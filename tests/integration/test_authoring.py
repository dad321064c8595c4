"""User-defined templates, from `ehrqa templates new` to a generated data set."""

import json
import re
import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

import ehrqa
from generator.cli.app import ehrqa as cli
from generator.sources.sample import raw_files
from tests.support.paths import DOCS_DIRECTORY

TUTORIAL_PATH = DOCS_DIRECTORY / "guides" / "write-templates.md"

pytestmark = pytest.mark.usefixtures("few_builtin_templates")


def run_commands(shell_block):
    """Run each `ehrqa` command, and return their output. One marked `# fails` must exit with 1."""
    output = ""
    for command in shell_block.splitlines():
        arguments = shlex.split(command, comments=True)[1:]
        result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
        assert result.exit_code == (1 if "# fails" in command else 0), result.output
        output += result.output
    return output


def test_tutorial_commands_print_documented_output(tmp_path, cache_directory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(raw_files, "DEFAULT_SAMPLE_PATIENT_COUNT", 30)
    output = ""
    for language, block in re.findall(r"```(\w+)\n(.*?)```", TUTORIAL_PATH.read_text(), re.DOTALL):
        if language == "yaml":
            file_name = block.split()[1]  # the block starts with the comment `# FILE_NAME`
            Path(file_name).write_text(block)
        elif language == "python":
            exec(block, {})
        elif language == "text":
            for expected_fragment in re.split(r" ?\.\.\. ?|\n", block):
                assert expected_fragment in output
        else:
            output = run_commands(block)
    records = ehrqa.load("out")
    assert len(records) == 300
    assert records["template_id"].n_unique() == 4


def test_generate_reports_each_excluded_user_template(sample_database, write_yaml, tmp_path):
    path = write_yaml("""
        - {id: base, question: Q1, answer: count, sql: SELECT COUNT(*) FROM kind.lab AS e}
        - {id: typo, question: Q2, answer: count, sql: SELECT COUNT(*) FROM kind.labs AS e}
        - {id: duplicate, question: Q3, answer: count, sql: SELECT COUNT(*) FROM kind.lab AS e}
        - {id: unanswerable, question: Q4, unanswerable: {reason: not_sql}}""")
    dataset = ehrqa.generate(out=tmp_path / "out", db=sample_database, templates=path, n=10)
    summary = dataset.summary()
    assert f"Left out typo: {path}:2: no map has the kind 'labs'. Did you mean 'lab'?" in summary
    assert "Left out duplicate: on this database its SQL is that of 'base'" in summary
    assert "Left out unanswerable: an unanswerable template needs --unanswerable" in summary


@pytest.mark.parametrize(
    ("sql", "expected_sql"),
    [
        (
            "SELECT MAX(value) FROM kind.vital WHERE item = 'heart rate'",
            "SELECT MAX(valuenum) FROM chartevents JOIN d_items USING (itemid) "
            "WHERE label = 'heart rate'",
        ),
        (
            "SELECT COUNT(*) AS value FROM kind.output AS e WHERE value > 100 ORDER BY value",
            "SELECT COUNT(*) FROM outputevents WHERE value > 100",
        ),
        (
            "WITH a AS (SELECT Patient FROM kind.admission "
            "EXCEPT SELECT patient FROM kind.icu_stay) SELECT COUNT(*) FROM a;",
            "SELECT COUNT(DISTINCT subject_id) FROM admissions "
            "WHERE subject_id NOT IN (SELECT subject_id FROM icustays)",
        ),
    ],
)
def test_unqualified_role_resolves_to_its_column(sample_database, write_yaml, sql, expected_sql):
    path = write_yaml(json.dumps({"id": "t", "question": "Q", "answer": "number", "sql": sql}))
    (record,) = ehrqa.preview_template(path, db=sample_database).records.to_dicts()
    partition = "test" if record["split"] == "test" else "train"
    with closing(sqlite3.connect(sample_database.get_sqlite_path(partition))) as connection:
        expected = connection.execute(expected_sql).fetchone()
    assert json.loads(record["answer"]) == list(expected)


def test_for_each_values_act_as_numbers_and_booleans(write_yaml):
    path = write_yaml("""
        id: "t.{{ days }}.{{ icu }}"
        for_each: {days: [2], icu: [yes, no]}
        question: Over {{ days | int * 24 }} hours{{ " in the ICU" if icu }}?
        answer: count
        sql: SELECT 1""")
    questions = ehrqa.list_templates(path)["question"].to_list()
    assert questions == ["Over 48 hours?", "Over 48 hours in the ICU?"]


def test_physical_time_columns_compare_as_times_on_sqlite(sample_database, write_yaml):
    path = write_yaml("""
        id: t
        witness: {a: {sql: SELECT admittime AS time FROM admissions}}
        slots: {window: {window: a}}
        question: How many stays began {{ window }}, by the start of 2 March 2105?
        answer: count
        sql: |
          SELECT COUNT(*) FROM admissions AS s
          WHERE {{ window("s.admittime") }} AND admittime <= '2105-03-02'
        examples:
          - tables:
              admissions: |
                admittime
                2105-02-28 23:59
                2105-03-02 00:00
                2105-03-02 00:01
            ask: [{answer: [2]}, {window: abs-month-in 2105-03, answer: [1]}]""")
    assert ehrqa.lint_templates(path, db=sample_database).rows() == []
