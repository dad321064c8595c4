"""Tests of splitting VQA-RAD by image."""

import pytest

from generator.storage.records import read_records
from generator.vqa_rad.importer import import_vqa_rad
from generator.vqa_rad.splits import SplitLeakage
from tests.support.vqa_rad import build_row, write_question_file


@pytest.mark.parametrize("seed", range(5))
def test_images_with_shared_link_or_case_get_same_split(tmp_path, seed):
    rows = [
        build_row(0, "a", qid_linked_id="shared"),
        build_row(1, "b", qid_linked_id="shared", phrase_type="test_para"),
        build_row(2, "b", image_case_url="case"),
        build_row(3, "c", image_case_url="case", phrase_type="test_freeform"),
        *(build_row(i, i) for i in range(4, 10)),
    ]
    report = import_vqa_rad(write_question_file(tmp_path, rows), tmp_path / "out", seed=seed)
    split_by_id = {record["id"]: record["split"] for record in read_records(tmp_path / "out")}
    assert len({split_by_id[qid] for qid in "0123"}) == 1
    assert set(split_by_id.values()) == {"train", "valid", "test"}
    assert report.published_leak == SplitLeakage(
        test_images=2, images_in_train=1, test_questions=2, linked_to_train=1
    )


def test_new_split_removes_leakage_of_published_split(real_data, tmp_path):
    report = import_vqa_rad(real_data / "vqa-rad", tmp_path / "out", framed=True)
    assert (report.published_leak.images_in_train, report.published_leak.test_images) == (202, 203)
    records = list(read_records(tmp_path / "out"))
    assert len(records) == 3515
    for field in ("image_name", "qid_linked_id"):
        value_split_pairs = {(record[field], record["split"]) for record in records}
        assert len(value_split_pairs) == len({record[field] for record in records})
    assert 0.08 < report.records["test"] / len(records) < 0.12
