"""Building from the sample's raw files recovers the generated ground truth."""

import duckdb
import pytest
from PIL import Image

from generator.build.builder import build
from generator.sources.sample.raw_files import write_sample
from stages.common.splits import PARTITIONS
from templates.common.errors import EhrqaError
from templates.vqa.ontology import load_builtin_ontology


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    directory = tmp_path_factory.mktemp("sample") / "db"
    return build("sample", None, directory, patients=100, progress=False)


def query_partitions(get_partition_path, query):
    rows = []
    for partition in PARTITIONS:
        with duckdb.connect(get_partition_path(partition), read_only=True) as db:
            rows += db.sql(query).fetchall()
    return rows


def test_build_recovers_ground_truth_findings(sample_hospital, database):
    study_rows = query_partitions(database.get_duckdb_path, "SELECT study_id FROM tb_cxr")
    published_study_ids = {study_id for (study_id,) in study_rows}
    true_findings = sample_hospital.sql(
        "SELECT study_id, region, finding FROM study_finding JOIN study USING (study_key)"
    )
    expected_rows = {
        (study_id, *pair)
        for study_id, region, finding in true_findings.fetchall()
        for pair in load_builtin_ontology().get_implied_pairs(region, finding)
        if study_id in published_study_ids
    }
    actual_rows = query_partitions(
        database.get_labels_path, "SELECT study_id, region, finding FROM findings"
    )
    assert sorted(actual_rows) == sorted(expected_rows)
    assert len({region for _, region, _ in actual_rows}) == 36
    assert len({finding for _, _, finding in actual_rows}) == 68


def test_cardiothoracic_ratio_exceeds_half_exactly_when_heart_is_enlarged(database):
    query = """
        SELECT DISTINCT ct_ratio > 0.5, present FROM studies JOIN verdicts USING (study_id)
        WHERE finding = 'enlarged cardiac silhouette' AND ct_ratio IS NOT NULL
            AND studies.studyorder > 1"""
    assert set(query_partitions(database.get_labels_path, query)) == {(True, 1), (False, 0)}


def test_build_keeps_images_of_published_studies_only(database):
    rows = query_partitions(database.get_duckdb_path, "SELECT image_path FROM tb_cxr")
    expected_paths = {database.images / image_path for (image_path,) in rows}
    assert set(database.images.rglob("*.jpg")) == expected_paths
    with Image.open(min(expected_paths)) as image:
        assert image.size == (112, 112)


def test_build_accepts_sample_without_studies(tmp_path):
    database = build("sample", None, tmp_path / "db", patients=1, seed=9, progress=False)
    assert database.description.rows["patients"] == 1
    assert "study" not in database.description.schema_map.kinds


@pytest.mark.parametrize("patient_count", [0, -1])
def test_write_sample_rejects_patient_count_below_one(tmp_path, patient_count):
    with pytest.raises(EhrqaError, match=f"patients={patient_count}: expected"):
        write_sample(tmp_path / "raw", patient_count)
    assert list(tmp_path.iterdir()) == []
