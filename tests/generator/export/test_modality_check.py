"""Tests of checking a data set's modality before an export."""

import pytest

from generator.export.formats import vqa_rad
from templates.common.errors import EhrqaError


def test_vqa_export_rejects_dataset_without_vqa_questions(vqa_dataset, tmp_path):
    manifest = (vqa_dataset / "manifest.json").read_text().replace('"vqa"', '"table"')
    (tmp_path / "manifest.json").write_text(manifest)
    with pytest.raises(EhrqaError, match="--modality vqa"):
        vqa_rad.write_export(tmp_path, tmp_path)
