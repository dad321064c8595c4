import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

import ehrqa
from generator.evaluate.suite import cache, search
from generator.storage.database import open_database
from generator.storage.output_listing import CACHE_DIRECTORY_NAME
from generator.storage.records import read_records


@pytest.fixture
def out(clinic, tmp_path, monkeypatch):
    monkeypatch.setattr(search, "MAX_VARIANTS_PER_SHARD", 2)
    return clinic.generate(tmp_path / "out", n=40).folder


@pytest.fixture
def build_directories(monkeypatch):
    """The directory of each build, in order."""
    directories = []

    def build_suite(database, dialect, records, directory, *arguments, **options):
        directories.append(directory)
        return search.build_suite(database, dialect, records, directory, *arguments, **options)

    monkeypatch.setattr(cache, "build_suite", build_suite)
    return directories


def load_suite(out, record_count=None):
    records = list(read_records(out, ["test"]))[:record_count]
    with cache.open_suite(open_database(out), "sqlite", records, "test", jobs=1) as suite:
        assert all(variant.path.is_file() for variant in suite.variants)
        return suite


def test_concurrent_runs_share_one_private_suite(out, build_directories):
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(load_suite, [out, out])
    assert first == second == load_suite(out)
    assert len(build_directories) == 1
    assert stat.S_IMODE((out / CACHE_DIRECTORY_NAME).stat().st_mode) == 0o700


def test_damaged_or_stale_suite_is_rebuilt(out, build_directories):
    suite = load_suite(out)
    suite.variants[0].path.write_bytes(b"")
    assert load_suite(out) == suite
    assert len(load_suite(out, record_count=1).cases_by_question_id) == 1
    assert len(build_directories) == 3


def test_cache_is_ignored_by_verify_and_deleted_by_generate(out, clinic):
    load_suite(out)
    assert ehrqa.verify(out, jobs=1).ok
    clinic.generate(out, n=40, seed=1)
    assert not list(out.parent.rglob("*suite*"))


def test_read_only_dataset_gets_a_temporary_suite(out, build_directories, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions do not restrict root
    assert load_suite(out).variants
    assert not build_directories[0].is_relative_to(out)
    assert not build_directories[0].exists()


def test_interrupted_build_leaves_no_variant(out, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(cache, "_write_index", interrupt)
    with pytest.raises(KeyboardInterrupt):
        load_suite(out)
    assert not list((out / CACHE_DIRECTORY_NAME).rglob("*.sqlite"))
