"""Fixtures for the tests of `ehrqa export`."""

import pytest

from tests.support.exports import run_generate


@pytest.fixture
def output_directory(tmp_path):
    """A path for the export, which does not exist yet."""
    return tmp_path / "export"


@pytest.fixture(scope="session")
def vqa_dataset(tmp_path_factory):
    """The directory of a data set of VQA questions about the sample hospital."""
    directory = tmp_path_factory.mktemp("vqa") / "out"
    run_generate("--patients", 30, "--modality", "vqa", "-n", 600, "-o", directory)
    return directory
