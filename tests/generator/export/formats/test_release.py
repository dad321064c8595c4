"""Tests of the release export, which has no answers and no databases."""

import json
import shlex

import pytest
from click.testing import CliRunner

from generator.cli.app import ehrqa
from generator.evaluate.restore import restore
from generator.export.registry import export
from generator.runner.answer_values import is_same_answer
from generator.storage.records import read_records
from generator.verify.verifier import verify
from templates.common.errors import EhrqaError
from tests.support.tiny_dataset import record


def test_release_readme_command_builds_database_that_restores_answers(
    generated_dataset, output_directory, tmp_path
):
    export(generated_dataset, "release", output_directory)
    readme_lines = (output_directory / "README.md").read_text().splitlines()
    command = next(line for line in readme_lines if line.startswith("ehrqa build"))
    arguments = shlex.split(command)[1:-1]  # without the program name and the output path
    assert CliRunner().invoke(ehrqa, [*arguments, str(tmp_path / "db")]).exit_code == 0
    restore(output_directory, tmp_path / "db", tmp_path / "out", jobs=1)
    for original, restored in zip(
        read_records(generated_dataset), read_records(tmp_path / "out"), strict=True
    ):
        assert is_same_answer(original.pop("answer"), restored.pop("answer"))
        assert original == restored
    conventions = (generated_dataset / "conventions.md").read_text()
    assert (tmp_path / "out/conventions.md").read_text() == conventions
    assert verify(tmp_path / "out", jobs=1).ok


def test_restoring_release_rejects_different_database(
    write_tiny_dataset, generated_dataset, tmp_path
):
    export(write_tiny_dataset(), "release", tmp_path / "release")
    with pytest.raises(EhrqaError, match="fingerprint"):
        restore(tmp_path / "release", generated_dataset, tmp_path / "out")


def test_release_contains_no_answer_or_private_value(write_tiny_dataset, output_directory):
    extra_fields = {"hint": "secret", "content_type": "presence", "para_model": "/secret/m"}
    original = record("test", "a", "Which?", "SELECT 1", ["secret"], "text", "t", **extra_fields)
    recipe = {
        "data": "/home/secret/mimic",
        "templates": ["/home/secret/my.yaml", "lab.*"],
        "paraphrase": {"model": "/secret/m", "base_url": "http://secret.example/v1"},
    }
    dataset_directory = write_tiny_dataset(
        [original],
        recipe=recipe,
        notices=["/home/secret lacks a table"],
        rows_left_out={"labs": {"not ward = 'secret'": 1}},
        templates_left_out={"t": "/home/secret/my.yaml:3: no kind"},
    )
    (notice,) = export(dataset_directory, "release", output_directory)
    assert "hint" in notice
    assert sorted(path.name for path in output_directory.glob("[!.]*")) == [
        *(
            "README.md",
            "conventions.md",
            "manifest.json",
            "test.jsonl",
            "train.jsonl",
            "valid.jsonl",
        )
    ]
    assert not [path for path in output_directory.iterdir() if "secret" in path.read_text()]
    released = json.loads((output_directory / "test.jsonl").read_text())
    assert released == {
        key: value for key, value in original.items() if key not in ("answer", "hint")
    } | {"para_model": "m"}


@pytest.mark.parametrize(("modality", "query"), [("note", "SELECT 1"), ("vqa", None)])
def test_release_rejects_records_that_queries_cannot_restore(
    write_tiny_dataset, tmp_path, modality, query
):
    original = record("test", "a", "Which?", query, ["x"], "text", "t", modality=modality)
    with pytest.raises(EhrqaError, match="Share the recipe"):
        export(write_tiny_dataset([original]), "release", tmp_path / "release")


def test_release_withholds_hint_only_of_templates_that_override_it(
    write_tiny_dataset, output_directory
):
    records = [
        record("test", name, "Which?", "SELECT 1", [1], "count", name, hint=name, difficulty="easy")
        for name in ("standard", "custom")
    ]
    overridden_fields = {"hint": ["custom"], "difficulty": []}
    dataset_directory = write_tiny_dataset(records, overridden_fields=overridden_fields)
    export(dataset_directory, "release", output_directory)
    released = list(read_records(output_directory, ["test"], require_answers=False))
    assert [entry.get("hint") for entry in released] == ["standard", None]
    assert [entry["difficulty"] for entry in released] == ["easy", "easy"]
