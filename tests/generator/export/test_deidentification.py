"""A release requires a source that is declared as de-identified."""

import json
import shutil

import pytest
from click.testing import CliRunner

import ehrqa
from generator.cli.app import ehrqa as cli
from templates.language.schema_map import load_builtin_map
from tests.support.paths import PROJECT_ROOT


def set_stored_source(dataset_directory, build_flags, *, has_key):
    path = dataset_directory / "database" / "database.json"
    description = json.loads(path.read_text())
    description |= {"source": "mimic-iv", "build_flags": build_flags}
    if not has_key:
        del description["schema_map"]["deidentified"]
    path.write_text(json.dumps(description))


@pytest.mark.parametrize("declaration", ["", "deidentified: true\n"])
def test_release_of_user_map_requires_declaration(tmp_path, output_directory, declaration):
    inputs = shutil.copytree(PROJECT_ROOT / "tests/compatibility/format-1", tmp_path / "inputs")
    (inputs / "map.yaml").write_text((inputs / "map.yaml").read_text() + declaration)
    dataset = ehrqa.generate(inputs / "recipe.yaml", out=tmp_path / "out", progress=False)
    arguments = ["export", str(dataset.folder), "--format", "release", "-o", str(output_directory)]
    if not declaration:
        with pytest.raises(ehrqa.EhrqaError, match="not declared as de-identified"):
            ehrqa.export(dataset, "release", output_directory)
        assert not output_directory.exists()
        arguments.append("--deidentified")
    assert CliRunner().invoke(cli, arguments).exit_code == 0
    assert (output_directory / "train.jsonl").stat().st_size


def test_only_builtin_maps_of_published_databases_are_deidentified():
    assert all(load_builtin_map(name).deidentified for name in ("mimic-iv", "mimic-iii", "eicu"))
    assert not load_builtin_map("omop").deidentified


@pytest.mark.parametrize("source", ["sample", "mimic-iv", "mimic-iii", "eicu", "nih-cxr14"])
def test_stored_published_source_without_key_is_released(
    write_tiny_dataset, output_directory, source
):
    dataset_directory = write_tiny_dataset()
    set_stored_source(dataset_directory, ["--source", source, "--seed", "0"], has_key=False)
    assert ehrqa.export(dataset_directory, "release", output_directory) == []


@pytest.mark.parametrize("source", ["omop", "image-labels", "mimic-iv.yaml"])
def test_stored_private_source_without_key_is_refused(write_tiny_dataset, output_directory, source):
    dataset_directory = write_tiny_dataset()
    set_stored_source(dataset_directory, ["--source", source, "--seed", "0"], has_key=False)
    with pytest.raises(ehrqa.EhrqaError, match="--deidentified"):
        ehrqa.export(dataset_directory, "release", output_directory)


def test_map_does_not_cover_notes_that_user_templates_can_quote(
    write_tiny_dataset, output_directory
):
    dataset_directory = write_tiny_dataset(recipe={"templates": ["mine.yaml"]})
    set_stored_source(dataset_directory, ["--source", "mimic-iv", "--notes", "PATH"], has_key=True)
    with pytest.raises(ehrqa.EhrqaError, match="notes from --notes"):
        ehrqa.export(dataset_directory, "release", output_directory)
    assert ehrqa.export(dataset_directory, "release", output_directory, deidentified=True) == []
