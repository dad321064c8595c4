"""Tests of the VQA-RAD export."""

from collections import defaultdict

from generator.export.formats import vqa_rad
from generator.storage.records import read_records
from generator.vqa_rad.importer import import_vqa_rad
from tests.support.exports import read_json


def test_vqa_rad_export_links_rewordings_and_can_be_imported(vqa_dataset, tmp_path):
    vqa_rad.write_export(vqa_dataset, tmp_path)
    rows_by_link_id = defaultdict(list)
    for row in read_json(tmp_path / vqa_rad.QUESTIONS_FILENAME):
        rows_by_link_id[row["qid_linked_id"]].append(row)
        assert (tmp_path / vqa_rad.IMAGE_DIRECTORY_NAME / row["image_name"]).is_file()
        assert row["answer_type"] == "CLOSED" or row["answer"] not in ("yes", "no")
    assert set(rows_by_link_id) == {record["id"] for record in read_records(vqa_dataset)}
    for first, second in rows_by_link_id.values():
        assert first["question"] != second["question"] == first["question_rephrase"]
        assert (first["answer"], first["image_name"]) == (second["answer"], second["image_name"])
    question_types = {first["question_type"] for first, _ in rows_by_link_id.values()}
    assert question_types >= {"PRES", "POS", "ABN", "SIZE", "PLANE", "COUNT", "OTHER"}

    leakage = import_vqa_rad(tmp_path, tmp_path / "again").published_leak
    assert leakage.test_images > 0
    assert leakage.images_in_train == 0
