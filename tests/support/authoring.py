"""Fixtures for tests that write their own templates."""

import textwrap

import pytest

import ehrqa
from generator.authoring import cache_directory as cache_directory_module
from generator.authoring import template_linter
from templates.language.loader import load_templates


@pytest.fixture(scope="session")
def sample_database(tmp_path_factory):
    """A database of 40 sample patients, without notes."""
    directory = tmp_path_factory.mktemp("authoring") / "db"
    return ehrqa.build("sample", None, directory, patients=40, progress=False, modalities=["table"])


@pytest.fixture
def few_builtin_templates(monkeypatch):
    """Make `lint` look for duplicates among a few built-in templates, instead of all."""
    templates = load_templates(["lab.*", "drug.*"])
    monkeypatch.setattr(template_linter, "load_builtin_templates", lambda: templates)


@pytest.fixture
def write_yaml(tmp_path):
    """A function that dedents `text`, writes it to the file `name` and returns the path."""

    def write_file(text, name="my.yaml"):
        path = tmp_path / name
        path.write_text(textwrap.dedent(text).lstrip("\n"))
        return path

    return write_file


@pytest.fixture
def cache_directory(tmp_path, monkeypatch):
    """A path that replaces the user's cache directory. It does not exist yet."""
    directory = tmp_path / "cache"
    monkeypatch.setattr(cache_directory_module, "user_cache_path", lambda _: directory)
    return directory
