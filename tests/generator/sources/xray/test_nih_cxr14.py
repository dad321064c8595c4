"""Tests of the NIH ChestX-ray14 source, on the real label file."""

import csv
import gzip

from generator.build.builder import build
from tests.support.xray_sources import fetch_label_rows


def test_nih_labels_match_source_file_and_have_no_regions_or_times(real_data, tmp_path):
    database = build("nih-cxr14", real_data / "nih-cxr14", tmp_path / "db", patients=2000)
    cohort = {
        patient for patient_ids in database.description.patients.values() for patient in patient_ids
    }
    with gzip.open(real_data / "nih-cxr14/Data_Entry_2017_v2020.csv.gz", "rt") as file:
        entries = [row for row in csv.DictReader(file) if row["Patient ID"] in cohort]

    def to_finding_name(label):
        return {"Effusion": "pleural effusion"}.get(label, label.lower().replace("_", " "))

    assert set(
        fetch_label_rows(database, "SELECT image_id, finding FROM verdicts WHERE present = 1")
    ) == {
        (row["Image Index"].removesuffix(".png"), to_finding_name(label))
        for row in entries
        for label in row["Finding Labels"].split("|")
        if label != "No Finding"
    }
    assert len(fetch_label_rows(database, "SELECT 1 FROM verdicts")) == 14 * len(entries)
    # The follow-up number gives the order. The file name disagrees in a fifth of the rows.
    sorted_entries = sorted(
        entries, key=lambda row: (int(row["Patient ID"]), int(row["Follow-up #"]))
    )
    studies = fetch_label_rows(database, "SELECT subject_id, studyorder, image_id FROM studies")
    assert [f"{image}.png" for *_, image in sorted(studies)] == [
        row["Image Index"] for row in sorted_entries
    ]
    kinds = database.description.schema_map.kinds
    assert "pair" not in kinds
    assert set(kinds["finding"].roles) == {"patient", "study", "image", "position", "item"}
    assert "time" not in kinds["study"].roles
