"""Tests of the MIMIC-CXR-VQA export."""

import duckdb

from generator.export.formats import mimic_cxr_vqa
from generator.storage.records import read_records
from stages.common.splits import PARTITIONS, SPLITS
from tests.support.exports import read_json, run_generate


def fetch_label_rows(dataset_directory, query):
    rows = []
    for partition in PARTITIONS:
        labels_path = dataset_directory / f"labels/{partition}.duckdb"
        with duckdb.connect(labels_path, read_only=True) as connection:
            rows += connection.sql(query).fetchall()
    return rows


def read_exported_rows(directory):
    return [row for split in SPLITS for row in read_json(directory / f"{split}.json")]


def test_mimic_cxr_vqa_answers_agree_with_arguments_and_labels(vqa_dataset, tmp_path):
    mimic_cxr_vqa.write_export(vqa_dataset, tmp_path)
    rows = read_exported_rows(tmp_path)
    assert len(rows) == len(list(read_records(vqa_dataset)))
    patient_split_pairs = {(row["subject_id"], row["split"]) for row in rows}
    assert len(patient_split_pairs) == len({row["subject_id"] for row in rows})
    assert all((tmp_path / "files" / row["image_path"]).is_file() for row in rows)

    present_findings = set(
        fetch_label_rows(vqa_dataset, "SELECT image_id, region, finding FROM findings")
    )
    attributes_by_image = {
        image: {"viewpos": view, "gender": sex}
        for image, view, sex in fetch_label_rows(
            vqa_dataset, "SELECT image_id, viewposition, gender FROM studies"
        )
    }
    checked_cases = set()
    for row in (row for row in rows if row["semantic_type"] == "verify"):
        arguments = {slot: values for slot, values in row["template_arguments"].items() if values}
        signature = tuple((slot, len(values)) for slot, values in arguments.items())
        if signature == (("object", 1), ("attribute", 1)):
            region, finding = arguments["object"]["0"], arguments["attribute"]["0"]
            expected = (row["image_id"], region, finding) in present_findings
        elif row["content_type"] in ("plane", "gender"):
            [(slot, values)] = arguments.items()
            expected = attributes_by_image[row["image_id"]][slot] == values["0"]
        else:
            continue
        assert row["answer"] == ["yes" if expected else "no"]
        checked_cases.add((row["content_type"], expected))
    assert len(checked_cases) == 6


def test_mimic_cxr_vqa_export_does_not_copy_user_images(tmp_path):
    (tmp_path / "images").mkdir()
    (tmp_path / "images/0.png").write_bytes(b"a patient")
    (tmp_path / "labels.csv").write_text(
        "image,patient,edema\n" + "".join(f"{i}.png,{i},{i % 2}\n" for i in range(20))
    )
    source_options = ("--source", "image-labels", "--data", tmp_path / "labels.csv")
    run_generate(*source_options, "--modality", "vqa", "-n", 100, "-o", tmp_path / "out")
    (tmp_path / "export").mkdir()
    mimic_cxr_vqa.write_export(tmp_path / "out", tmp_path / "export")
    assert list(tmp_path.rglob("*.png")) == [tmp_path / "images/0.png"]
    rows = read_exported_rows(tmp_path / "export")
    assert {row["answer"][0] for row in rows} == {"yes", "no"}
    assert all(row["answer"] == [("no", "yes")[int(row["image_id"]) % 2]] for row in rows)
