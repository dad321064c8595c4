"""Tests of attaching MIMIC-CXR-JPG's studies to MIMIC-IV."""

import duckdb
import pytest

from templates.common.errors import EhrqaError
from tests.support.xray_sources import build_with_xrays, fetch_rows


def test_study_table_has_one_labeled_frontal_image_per_study_in_consecutive_order(database):
    assert fetch_rows(
        database, "SELECT subject_id % 10, studyorder, study_id, image_id FROM tb_cxr"
    ) == [
        (1, 1, 50, "clinic"),
        (1, 2, 55, "emergency"),
        (1, 3, 51, "midnight"),
        (1, 4, 52, "tie-a"),
        (2, 1, 61, "gold"),
        (2, 2, 62, "silver"),
    ]
    assert database.description.left_out["tb_cxr"] == {
        "not a frontal image": 2,
        "another image of the study is kept": 3,
        "no scene graph": 1,
    }


def test_study_table_preserves_time_relative_to_linked_admission(database):
    query = """
        SELECT image_id, tb_cxr.hadm_id, (studydatetime - admittime)::VARCHAR
        FROM tb_cxr LEFT JOIN admissions USING (hadm_id) WHERE tb_cxr.subject_id = 10000001"""
    assert fetch_rows(database, query) == [
        ("clinic", None, None),
        ("emergency", 20000001, "-02:00:00"),
        ("midnight", 20000001, "16:05:12"),
        ("tie-a", 20000001, "2 days 15:59:59"),
    ]


def test_label_tables_match_study_table_after_time_shift(database):
    columns = "subject_id, hadm_id, study_id, studydatetime, studyorder"
    studies = fetch_rows(database, f"SELECT {columns} FROM tb_cxr")
    assert fetch_rows(database, f"SELECT {columns} FROM labels.studies") == studies
    assert fetch_rows(database, f"SELECT DISTINCT {columns} FROM labels.verdicts") == studies


def test_build_keeps_labels_out_of_published_database_and_references_images(database):
    with duckdb.connect(database.get_duckdb_path("test"), read_only=True) as connection:
        rows = connection.sql("SELECT column_name FROM duckdb_columns").fetchall()
    columns = {name for (name,) in rows}
    assert "study_id" in columns
    assert not columns & {"finding", "ct_ratio", "present"}
    assert database.images == database.folder.parent / "cxr"
    assert fetch_rows(database, "SELECT image_path FROM tb_cxr WHERE study_id = 61") == [
        ("files/p10/p10000002/s61/gold.jpg",)
    ]


def test_build_without_imagenome_has_studies_but_no_labels(download_directory):
    database = build_with_xrays(download_directory, imagenome=None)
    assert database.get_labels_path("train") is None
    assert {"study", "finding", "verdict"} & set(database.description.schema_map.kinds) == {"study"}
    assert ("unlabelled",) in fetch_rows(database, "SELECT image_id FROM tb_cxr")
    assert any("image templates are left out" in notice for notice in database.description.notices)


def test_build_with_imagenome_requires_cxr(download_directory):
    with pytest.raises(EhrqaError, match="needs --cxr"):
        build_with_xrays(download_directory, cxr=None)
