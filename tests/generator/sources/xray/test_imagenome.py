"""Tests of deriving findings from Chest ImaGenome's annotations."""

import json
import shutil

from tests.support.xray_sources import build_with_xrays, fetch_rows, write_scene_graphs


def fetch_findings(database, image_id):
    return fetch_rows(
        database, f"SELECT region, finding FROM labels.findings WHERE image_id = '{image_id}'"
    )


def test_negation_in_child_region_keeps_finding_in_parent(database):
    assert fetch_findings(database, "midnight") == [("right lung", "lung opacity")]


def test_affirmation_propagates_to_parents_and_last_sentence_decides(database):
    assert fetch_findings(database, "tie-a") == [
        ("left hilar structures", "consolidation"),
        ("left hilar structures", "lung opacity"),
        ("left lung", "consolidation"),
        ("left lung", "lung opacity"),
    ]


def test_rare_finding_is_excluded_but_implies_its_parent(database):
    assert fetch_findings(database, "clinic") == [("left lung", "chest tube")]
    assert not fetch_rows(
        database, "FROM labels.vocabulary WHERE finding IN ('pigtail catheter', 'abnormal')"
    )


def test_technical_assessment_is_not_abnormal(database):
    query = "SELECT DISTINCT image_id FROM labels.findings WHERE abnormal = 0"
    assert fetch_rows(database, query) == [("emergency",)]


def test_verdicts_cover_every_finding_that_is_not_in_doubt(database):
    assert fetch_rows(
        database, "SELECT finding, present FROM labels.verdicts WHERE study_id = 52"
    ) == [
        ("chest tube", 0),
        ("consolidation", 1),
        ("low lung volumes", 0),
        ("lung opacity", 1),
    ]  # pneumonia is affirmed, but only in an excluded region


def test_gold_labels_replace_silver_and_assign_patient_to_test_split(database):
    assert fetch_findings(database, "gold") == [("right lung", "lung opacity")]
    assert fetch_findings(database, "silver") == [("left lung", "pneumonia")]
    assert "10000002" in database.description.patients["test"]


def test_width_ratios_truncate_boxes_prefer_gold_and_require_four_regions(database):
    query = "SELECT image_id, ct_ratio, mt_ratio FROM labels.studies WHERE study_id IN (50, 51, 61)"
    assert fetch_rows(database, query) == [
        ("clinic", None, None),
        ("gold", 80 / 200, 50 / 200),
        ("midnight", 110 / 200, 50 / 200),
    ]


def test_archive_without_semantics_uses_builtin_ontology(download_directory):
    archive = shutil.move(
        download_directory / "imagenome/silver_dataset/scene_graph.zip", download_directory / "cxr"
    )
    database = build_with_xrays(download_directory, imagenome=archive)
    assert ("left lung", "lung opacity") in fetch_findings(database, "tie-a")
    assert len(set(fetch_rows(database, "FROM labels.vocabulary"))) == 68


def format_graph(region, *labels):
    return json.dumps({"attributes": [{"bbox_name": region, "attributes": [labels]}]})


def test_study_is_published_only_if_its_graph_has_a_usable_label(download_directory):
    write_scene_graphs(
        download_directory,
        clinic='{"attributes": []}',
        emergency=format_graph("left lung"),
        midnight=format_graph("left lung", "nlp|yes|abnormal"),
        silver=format_graph("left lung", "nlp|yes|normal"),
    )
    database = build_with_xrays(download_directory)
    assert fetch_rows(database, "SELECT image_id, studyorder FROM tb_cxr") == [
        ("gold", 1),
        ("silver", 2),
        ("tie-a", 1),
    ]
    assert fetch_rows(database, "SELECT count(*) FROM labels.studies WHERE study_id = 50") == [
        (0,),
        (0,),
    ]
    rows_by_reason = {stats.reason: stats.rows for stats in database.description.irregularities}
    assert rows_by_reason["no usable labels"] == 3


def test_affirmed_finding_without_allowed_region_is_in_doubt(database):
    # The pigtail catheter of "clinic" is not in doubt, because its parent is present.
    assert fetch_rows(
        database, "SELECT image_id, finding, category FROM labels.uncertain_findings"
    ) == [
        ("midnight", "pneumonia", "disease"),
        ("tie-a", "pneumonia", "disease"),
    ]
