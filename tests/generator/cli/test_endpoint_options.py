"""Tests of the endpoint options, through the commands that call a vision model."""

import json
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner
from PIL import Image

from generator.cli.app import ehrqa
from tests.support import tiny_xrays
from tests.support.fake_endpoint import QUOTA_ERROR, FakeEndpoint
from tests.support.tiny_dataset import record


@pytest.mark.parametrize("command", ["answer", "evaluate"])
def test_vision_run_stops_at_exhausted_quota_and_resumes(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    with closing(sqlite3.connect("db.sqlite")) as connection:
        connection.executescript("\n".join(tiny_xrays.connect("sqlite").iterdump()))
    records = []
    for study_id in (501, 502, 503):
        Image.new("L", (4, 4), study_id % 256).save(f"{study_id}.png")
        query = f"SELECT func_vqa('Does the image show pneumonia?', {study_id})"
        records.append(record("test", str(study_id), "?", query, [1], "boolean", "t"))
    (tmp_path / "gold.json").write_text(json.dumps(records))
    predictions = {gold["id"]: gold["query"] for gold in records}
    (tmp_path / "sql.json").write_text(json.dumps(predictions))

    with FakeEndpoint(lambda _: QUOTA_ERROR if len(server.requests) == 3 else "Yes.") as server:
        arguments = [command, "gold.json", "--db", "db.sqlite", "--images", ".", "--jobs", "1"]
        arguments += ["-o", "answers.json"] if command == "answer" else ["sql.json"]
        arguments += ["--vqa-model", "m", "--base-url", server.url, "--max-tokens", "77"]
        assert "quota is exhausted" in str(CliRunner().invoke(ehrqa, arguments).exception)
        result = CliRunner().invoke(ehrqa, arguments)
    assert result.exit_code == 0
    assert ("to 3 questions" if command == "answer" else "3 correct") in result.output
    assert [request.body["max_tokens"] for request in server.requests] == [77] * 4
    assert not list(tmp_path.glob("*.replies"))


def test_endpoint_option_requires_model():
    result = CliRunner().invoke(ehrqa, ["baseline", "out", "-o", "p.json", "--max-tokens", "9"])
    assert "--max-tokens needs --model" in result.output
