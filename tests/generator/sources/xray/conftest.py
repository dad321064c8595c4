"""Fixtures for the tests of MIMIC-CXR-JPG and Chest ImaGenome."""

import pytest

from tests.support.xray_sources import build_with_xrays, write_downloads


@pytest.fixture
def download_directory(tmp_path):
    return write_downloads(tmp_path)


@pytest.fixture(scope="session")
def database(tmp_path_factory):
    return build_with_xrays(write_downloads(tmp_path_factory.mktemp("cxr")))
