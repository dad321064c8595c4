"""Tests of loading Chest ImaGenome's scene graph archive."""

import pytest

from templates.common.errors import EhrqaError
from tests.support.xray_sources import build_with_xrays, write_scene_graphs


@pytest.mark.parametrize(
    "text",
    [
        '{"attributes": [',
        '{"objects": []}',
        '{"attributes": [{"bbox_name": "left lung", "attributes": ["disease|yes|pneumonia"]}]}',
        '{"attributes": [{"bbox_name": "left lung", "attributes": [["pneumonia"]]}]}',
    ],
)
def test_load_graphs_rejects_malformed_graph(download_directory, text):
    write_scene_graphs(download_directory, silver=text)
    with pytest.raises(EhrqaError, match=r"silver_SceneGraph\.json is not a scene graph"):
        build_with_xrays(download_directory)


def test_create_graph_file_table_rejects_truncated_archive(download_directory):
    archive = download_directory / "imagenome/silver_dataset/scene_graph.zip"
    archive.write_bytes(archive.read_bytes()[:500])
    with pytest.raises(EhrqaError, match=r"scene_graph\.zip: the zip archive is corrupt"):
        build_with_xrays(download_directory)
