"""The notices with which a plan explains a modality that has no questions."""

import pytest

from generator.generation.partitions import build_compile_target
from generator.generation.plan import build_plan
from generator.generation.recipe import build_recipe
from generator.generation.template_selection import select_templates
from generator.storage.database import open_database

MISSING_LABELS_TEXT = "the database has no image labels that support them"


def get_first_notice(clinic, selector, modality):
    recipe = build_recipe(templates=[clinic.templates, selector], modality=["table", modality])
    target = build_compile_target(open_database(clinic.db), "sqlite")
    return build_plan(recipe, select_templates(recipe), target).notices[0]


def test_build_plan_reports_missing_labels_for_builtin_image_templates(clinic):
    notice = get_first_notice(clinic, "image.*", "image")
    assert notice.startswith(f"No image questions: {MISSING_LABELS_TEXT} (the map has no kind '")


@pytest.mark.parametrize(
    ("modality", "sql", "reports_missing_labels"),
    [
        pytest.param("image", "SELECT COUNT(*) FROM kind.finding AS e", True, id="missing kind"),
        pytest.param("image", "SELECT COUNT(*) FROM kind.fnding AS e", False, id="misspelled kind"),
        pytest.param("image", "SELECT COUNT(e.unit) FROM kind.lab AS e", False, id="missing role"),
        pytest.param("image", "SELECT 1 {{ unsupported('no kind fits') }}", False, id="same words"),
        pytest.param("note", "SELECT COUNT(*) FROM kind.finding AS e", False, id="other modality"),
    ],
)
def test_build_plan_reports_missing_labels_only_for_missing_kind(
    clinic, tmp_path, modality, sql, reports_missing_labels
):
    path = tmp_path / "template.yaml"
    path.write_text(f"id: t\nmodality: {modality}\nquestion: Q?\nanswer: count\nsql: {sql}\n")
    notice = get_first_notice(clinic, path, modality)
    assert notice.startswith(f"No {modality} questions: ")
    assert str(path) in notice
    assert (MISSING_LABELS_TEXT in notice) == reports_missing_labels
