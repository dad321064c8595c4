import json
import re
import shlex
import shutil
from pathlib import Path

from click.testing import CliRunner

from generator.cli.app import ehrqa
from tests.support.paths import DOCS_DIRECTORY


def read_tutorial_code_blocks():
    """Return the language and code of each fenced block in the page's Tutorial section."""
    page = (DOCS_DIRECTORY / "sources" / "own-data.md").read_text()
    section = page.split("## Tutorial")[1].split("\n## ")[0]
    return re.findall(r"```(\w+)\n(.*?)```", section, re.DOTALL)


def test_tutorial_commands_produce_a_verified_dataset(tmp_path, monkeypatch):
    shutil.copytree(DOCS_DIRECTORY / "own-data", tmp_path / "docs" / "own-data")
    monkeypatch.chdir(tmp_path)
    map_path = Path("clinic.yaml")
    for language, code in read_tutorial_code_blocks():
        if language == "yaml":  # the map after the reader has edited the draft
            draft_lines = map_path.read_text().splitlines()
            added_lines = [line for line in code.splitlines() if line not in draft_lines]
            assert added_lines == ["    where: class = 'inpatient'"]
            assert len(code.splitlines()) < 40
            map_path.write_text(code)
            continue
        for command in code.splitlines():
            result = CliRunner().invoke(ehrqa, shlex.split(command)[1:], catch_exceptions=False)
            assert result.exit_code == 0, result.output

    output_directory = Path("clinic-qa")
    records = [
        json.loads(line)
        for path in output_directory.glob("*.jsonl")
        for line in path.read_bytes().splitlines()
    ]
    assert len(records) == 200
    assert {record["db_id"] for record in records} == {"clinic"}
    # The map does not use the column of patient names, so it must not be published.
    for path in output_directory.rglob("*.sqlite"):
        assert b"Invented Person" not in path.read_bytes()
