"""Build, generate and verify on the public demo databases."""

import pytest

from generator.build.builder import build
from generator.generation.generate import generate_dataset
from generator.generation.recipe import build_recipe
from generator.verify.verifier import verify

TEMPLATE_IDS = ["lab.nth_value", "drug.list", "diagnosis.had", "vital.aggregate", "patient.sex"]


@pytest.mark.parametrize(
    ("source", "directory_name"),
    [("mimic-iii", "mimic-iii-demo"), ("eicu", "eicu-demo"), ("omop", "omop-synthea27nj")],
)
def test_real_source_generates_questions_that_pass_verification(
    real_data, tmp_path, source, directory_name
):
    patient_count = 150 if source == "eicu" else 20  # few of the eICU demo's patients have labs
    build(
        source, real_data / directory_name, tmp_path / "db", patients=patient_count, progress=False
    )
    recipe = build_recipe(db=tmp_path / "db", templates=TEMPLATE_IDS, n=100, jobs=1)
    manifest = generate_dataset(recipe, tmp_path / "out", progress=False)
    used_ids = {template_id for template_id, summary in manifest.templates.items() if summary.kept}
    assert used_ids == set(TEMPLATE_IDS)
    assert verify(tmp_path / "out").ok
