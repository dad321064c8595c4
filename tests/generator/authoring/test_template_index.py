from unittest.mock import Mock

import pytest

from generator.authoring import template_index
from generator.authoring.listing import load_template_summaries
from generator.authoring.source_digest import list_source_files
from generator.authoring.template_index import INDEX_FILENAME, INDEX_INPUTS, load_or_build_index
from generator.storage.atomic_output import open_output_file
from tests.support.imports import find_imported_files

SUMMARIES = [{"id": "a"}, {"id": "b"}]


@pytest.fixture
def index_path(cache_directory):
    return cache_directory / INDEX_FILENAME


@pytest.fixture
def build_summaries():
    return Mock(return_value=SUMMARIES)


def test_index_is_built_once(index_path, build_summaries):
    for _ in range(2):
        assert load_or_build_index(build_summaries) == SUMMARIES
    assert build_summaries.call_count == 1
    assert list(index_path.parent.iterdir()) == [index_path]


def test_index_equals_uncached_builtin_summaries(index_path):
    uncached_summaries = load_template_summaries([])
    assert index_path.exists()
    assert load_template_summaries([]) == uncached_summaries


@pytest.mark.parametrize("key_function", ["compute_source_digest", "version"])
def test_index_is_rebuilt_after_source_or_library_changes(
    index_path, build_summaries, monkeypatch, key_function
):
    load_or_build_index(lambda: ["stale"])
    monkeypatch.setattr(template_index, key_function, lambda _: "changed")
    assert load_or_build_index(build_summaries) == SUMMARIES


@pytest.mark.parametrize(
    "corrupt",
    [
        pytest.param(lambda content: b"", id="empty"),
        pytest.param(lambda content: content[:-5], id="truncated"),
        pytest.param(lambda content: b"\xff\xfe\n\x00", id="binary"),
        pytest.param(lambda content: content.replace(b'"b"', b'"c"'), id="valid JSON"),
    ],
)
def test_index_is_repaired_after_corruption(index_path, build_summaries, corrupt):
    load_or_build_index(build_summaries)
    content = index_path.read_bytes()
    index_path.write_bytes(corrupt(content))
    assert load_or_build_index(build_summaries) == SUMMARIES
    assert index_path.read_bytes() == content


def test_index_is_optional_if_cache_directory_is_unwritable(cache_directory, build_summaries):
    cache_directory.write_text("A file at this path makes it unwritable even for root.")
    assert load_or_build_index(build_summaries) == SUMMARIES


def test_index_is_optional_while_another_run_writes_it(index_path, build_summaries):
    with open_output_file(index_path, lambda _: True) as staging:
        staging.touch()
        assert load_or_build_index(build_summaries) == SUMMARIES


def test_index_inputs_cover_modules_that_compute_summaries():
    # The modules that only write the index file do not affect its content.
    modules = find_imported_files("generator.authoring.listing")
    modules -= find_imported_files("generator.storage.atomic_output")
    assert modules - set(list_source_files(INDEX_INPUTS)) == set()
